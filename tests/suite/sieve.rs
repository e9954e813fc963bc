//! Each of the sieve's rules, and what holds them back.

use corefkit::document::Document;
use corefkit::resolve::{Options, Reason, Resolver};

/// The sieve's links as `anaphor > antecedent: rule`. A line is a sentence, and `Name:` before it its speaker.
fn links(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(|line| line.split_once(':').unwrap_or(("", line))).collect();
    let mut document = Document::from_sentences("case", lines.iter().map(|(_, words)| words.split_whitespace()));
    for (sentence, (speaker, _)) in document.sentences.clone().iter().zip(&lines) {
        let speaker = document.text.add(speaker.trim());
        document.words[sentence.range()].iter_mut().for_each(|word| word.speaker = speaker);
    }
    let decisions = Resolver::sieve().resolve(&mut document, &Options::default()).unwrap();
    let describe = |decision: &corefkit::resolve::Decision| {
        let Reason::Rule(rule) = decision.reason else { panic!("{decision:?}") };
        format!("{} > {}: {rule}", document.text_of(&decision.anaphor), document.text_of(&decision.antecedent))
    };
    decisions.iter().map(describe).collect()
}

#[test]
fn speakers_keep_their_own_pronouns() {
    assert_eq!(
        links("Ann: I found the key .\nBob: I saw you .\nAnn: I know ."),
        ["you > I: same speaker", "I > you: same speaker"]
    );
    assert_eq!(links("Bob: The call is for Paula .\nPaula: I am busy ."), ["I > Paula: named speaker"]);
    assert_eq!(links("\" I am late , \" said Mary ."), ["Mary > I: named speaker"]);
}

#[test]
fn strings_match_whole_or_up_to_the_head() {
    assert_eq!(links("The bridge is new .\nCars use the bridge ."), ["the bridge > The bridge: exact match"]);
    assert_eq!(
        links("Police met the witness who saw the crash .\nThe witness was calm ."),
        ["The witness > the witness who saw the crash: relaxed string match"]
    );
}

#[test]
fn acronyms_and_demonyms_are_precise_constructs() {
    assert_eq!(links("The storm hit Los Angeles .\nRain is rare in LA ."), ["LA > Los Angeles: acronym"]);
    assert_eq!(links("The war hurt America .\nThe Americans were tired ."), ["The Americans > America: demonym"]);
}

#[test]
fn heads_match_under_looser_and_looser_conditions() {
    assert_eq!(links("Tom took a hard exam .\nThe exam was long ."), ["The exam > a hard exam: strict head match"]);
    assert_eq!(
        links("The prize went to Smith .\nThe crowd cheered for John Smith ."),
        ["John Smith > Smith: proper head match"]
    );
    assert_eq!(
        links("The prize went to John Smith .\nThe crowd likes John ."),
        ["John > John Smith: relaxed head match"]
    );
}

#[test]
fn new_modifiers_other_names_and_kinds_do_not_match() {
    for text in [
        "The red car stopped .\nThe blue car went on .",
        "The prize went to John Smith .\nThe crowd cheered for Mary Smith .",
        "The storm hit Virginia .\nRain is rare in West Virginia .",
        "A dog barked .\nA dog howled .",
        "The mayor of Leeds spoke .\nThe mayor of York left .",
    ] {
        assert_eq!(links(text), [""; 0], "{text}");
    }
}

#[test]
fn pronouns_agree_and_obey_binding() {
    assert_eq!(links("Mary met John .\nHe smiled .\nShe left ."), ["He > John: pronoun", "She > Mary: pronoun"]);
    assert_eq!(links("John hurt himself ."), ["himself > John: reflexive"]);
    assert_eq!(links("Peter came in .\nJohn hurt him ."), ["him > Peter: pronoun"]);
}

#[test]
fn a_pronoun_looks_back_three_sentences() {
    let after = |sentences| links(&format!("Mary came in .\n{}She left .", "Time passed .\n".repeat(sentences)));
    assert_eq!(after(2), ["She > Mary: pronoun"]);
    assert_eq!(after(3), [""; 0]);
}

#[test]
fn a_pronoun_agrees_with_the_whole_entity() {
    // "Kostunica" alone has no gender, but its entity has "Mr.".
    let found = links("Mary met Mr. Kostunica .\nKostunica spoke .\nShe left .");
    assert!(found.contains(&"She > Mary: pronoun".to_owned()), "{found:?}");
}
