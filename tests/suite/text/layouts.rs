//! Transcripts, e-mail, Markdown, news and files with something on each line.

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::document::{Document, Format, Sentence, Span};
use corefkit::format::Lines;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Scratch, seeded};

fn read(name: &str, text: &str, lines: Option<Lines>) -> Vec<Document> {
    let mut options = ReadOptions::default();
    options.lines = lines;
    Corpus::from_string(name, text, &options).unwrap().collect().unwrap()
}

/// Sentences between bars, each after its speaker in braces.
fn shown(document: &Document) -> String {
    let show = |sentence: &Sentence| match &document[document[sentence.span.first].speaker] {
        "" => document.text_of(&sentence.span.into()),
        speaker => format!("{{{speaker}}} {}", document.text_of(&sentence.span.into())),
    };
    document.sentences.iter().map(show).collect::<Vec<_>>().join(" | ")
}

fn split(text: &str) -> String {
    shown(&read("-", text, None)[0])
}

#[test]
fn a_label_sets_the_speaker_and_ends_a_sentence() {
    for (text, expected) in [
        (
            "ANN: I row\nBo Lind: and I\nswim\nAnn:Good",
            "{ANN} ANN : | {ANN} I row | {Bo Lind} Bo Lind : | {Bo Lind} and I swim | {ANN} Ann : | {ANN} Good",
        ),
        ("[00:01:05] Ann: Hi", "{Ann} [ 00:01:05 ] Ann : | {Ann} Hi"),
        ("Ann (10:32 AM): Hi", "{Ann} Ann ( 10:32 AM ) : | {Ann} Hi"),
        ("3/5/24, 10:32 - Ann: Hi", "{Ann} 3/5/24 , 10:32 - Ann : | {Ann} Hi"),
        ("zed_9: my go\nkit: your go", "{zed_9} zed_9 : | {zed_9} my go | {kit} kit : | {kit} your go"),
        ("ANN: I left.\nNote: it rained.", "{ANN} ANN : | {ANN} I left . | {ANN} Note : it rained ."),
    ] {
        assert_eq!(split(text), expected);
        assert_eq!(split(&text.replace('\n', "\r\n")), expected);
    }
}

#[test]
fn a_colon_in_prose_makes_no_speaker() {
    for text in [
        "I left.\nNote: I was late.\n\nNote: I was wet.",
        "She said: I am late.\nHe said: I know.",
        "Paris: A History\nIt starts on an island.",
        "Colour: red\nWeight: two pounds",
        "Pros: I like it.\nCons: I broke it.",
        "From: the top of the hill",
        "https://example.org/a\nhttps://example.org/b",
    ] {
        assert!(!split(text).contains('{'), "{}", split(text));
    }
}

#[test]
fn a_mail_header_gives_speaker_and_addressee() {
    let text = "From: \"Ann Lee\" <ann@example.org>\nTo: Bo\nSubject: Oars\n\nI have yours.\n\nFrom: Bo\nTo: Ann Lee\n\nWho has?";
    let document = &read("mail.txt", text, None)[0];
    assert!(shown(document).contains("| {Ann Lee} Subject : Oars | {Ann Lee} I have yours . | {Bo} From : Bo |"));
    assert!(document[document.sentences[3].comments].contains("# addressee = Bo\n"));
}

#[test]
fn datelines_headlines_and_symbols_stand_apart() {
    for (text, expected) in [
        ("LONDON (Reuters) - Barclays said no.", "LONDON ( Reuters ) - | Barclays said no ."),
        ("NEW YORK, May 3 (AP) — Ann won.", "NEW YORK , May 3 ( AP ) — | Ann won ."),
        ("(CNN) -- Ann won.", "( CNN ) -- | Ann won ."),
        ("NATO-Russia talks end", "NATO - Russia talks end"),
        ("Rovers 2 1 Wanderers after extra time", "Rovers 2 1 Wanderers after extra time"),
        ("1 in 5 adults now owns 2 or more cars", "1 in 5 adults now owns 2 or more cars"),
        (
            "Go🇳🇴🇸🇪 1\u{FE0F}\u{20E3}2\u{FE0F}\u{20E3}now #\u{FE0F}\u{20E3}",
            "Go 🇳🇴 🇸🇪 1\u{FE0F}\u{20E3} 2\u{FE0F}\u{20E3} now #\u{FE0F}\u{20E3}",
        ),
    ] {
        assert_eq!(split(text), expected);
    }
}

#[test]
fn markdown_gives_its_prose_and_offsets_into_the_source() {
    let text = "---\ntitle: x\n---\n# Oars\n**Ann**'s [boat](https://example.org) &amp; `oar`\nSank.\n\n```\ncode\n```\n- One\n- two";
    let document = &read("notes.md", text, None)[0];
    assert_eq!(shown(document), "Oars | Ann 's boat & oar Sank . | One | two");
    let surface = document.surface();
    assert_eq!(surface.text(), text);
    assert_eq!([1, 3, 4, 5].map(|at| surface.slice(Span::new(at, at))), ["Ann", "boat", "&amp;", "oar"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_markdown_gives_a_sound_document(text in r"x(\*|_|`|\[|\]\(u\)|\[\^a\]|: |&amp;|&#10;|&é|\\|<b>|\||-|#|>|!|é|a|B| |\t|\r|\n|\n\n){0,40}") {
        let mut options = ReadOptions::default();
        (options.format, options.markdown) = (Some(Format::Text), true);
        let document = Corpus::from_string("x", &text, &options).unwrap().collect().unwrap().remove(0);
        let copy = Document::from_bytes(&document.to_bytes()).unwrap();
        prop_assert_eq!(copy.surface().text().to_owned(), text);
    }
}

#[test]
fn a_line_may_be_a_sentence_or_a_text() {
    let text = "ann rows. she wins\r\nand rests\r\n\r\nbo swims\r\n";
    assert_eq!(shown(&read("a.txt", text, Some(Lines::Sentences))[0]), "ann rows . she wins | and rests | bo swims");
    let documents = read("a.txt", text, Some(Lines::Documents));
    let texts: Vec<_> =
        documents.iter().map(|document| format!("{} {}", document.name, document.surface().text())).collect();
    assert_eq!(texts, ["a-1 ann rows. she wins", "a-2 and rests", "a-4 bo swims"]);
}

#[test]
fn a_label_is_a_mention_of_the_one_who_says_i() {
    let scratch = Scratch::new();
    scratch.write("talk.txt", "[0:01] ANN: I sold my boat\n[0:05] zed9: I bet you did, Ann\n[0:09] ANN: I told you");
    scratch.write("mail.txt", "From: Ann Lee <ann@example.org>\nTo: Bob Dahl\n\nDear Bob,\n\nI found your oar.");
    for model in [&[][..], &["--model", "sieve"]] {
        let chains = |name| {
            scratch.run(&[&["resolve", name, "--to", "offsets"], model].concat()).json()["clusters_strings"].take()
        };
        assert_eq!(chains("talk.txt"), json!([["ANN", "I", "my", "you", "Ann", "ANN", "I"], ["zed9", "I", "you"]]));
        let mail = chains("mail.txt");
        assert_eq!(mail[0], json!(["Ann Lee", "I"]));
        assert_eq!((&mail[1][0], mail[1].as_array().unwrap().last().unwrap()), (&json!("Bob Dahl"), &json!("your")));
    }
}

#[test]
fn recorders_and_chat_exports_name_their_speakers() {
    for (text, expected) in [
        (
            "Ann Lee   0:03\nI row.\nBo Fox   0:08\nI sail.\n",
            "{Ann Lee} Ann Lee 0:03 | {Ann Lee} I row . | {Bo Fox} Bo Fox 0:08 | {Bo Fox} I sail .",
        ),
        (
            "[SPEAKER_00]: I row.\n[SPEAKER_01]: I sail.\n",
            "{SPEAKER_00} [ SPEAKER_00 ] : | {SPEAKER_00} I row . | {SPEAKER_01} [ SPEAKER_01 ] : | {SPEAKER_01} I sail .",
        ),
        (
            "WEBVTT\n\nNOTE a test\n\n1\n00:01.000 --> 00:02.000\n<v Ann>I sold\n\n00:02.000 --> 00:03.000 align:start\n<v Ann>my <i>canoe</i>.\n",
            "{Ann} Ann : | {Ann} I sold my canoe .",
        ),
        (
            "1\r\n00:00:01,000 --> 00:00:02,000\r\nAnn sold\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\nher canoe.\r\n",
            "Ann sold her canoe .",
        ),
        (
            r#"{"messages": [{"role": "user", "content": "I row."}, {"role": "assistant", "content": [{"text": "You do."}]}]}"#,
            "{user} user : | {user} I row . | {assistant} assistant : | {assistant} You do .",
        ),
        ("Lunch 12:30\nDinner 19:00\n", "Lunch 12:30 Dinner 19:00"),
    ] {
        assert_eq!(split(text), expected);
    }
    assert!(
        split("1/2/23, 11:11 - +44 7700 900123: I row\n1/2/23, 11:12 - +44 7700 900456: I sail")
            .ends_with("{+44 7700 900456} I sail")
    );
}

#[test]
fn a_reply_goes_on_after_the_message_that_it_quotes() {
    let mail = split(
        "From: Ann <a@example.org>\nTo: Bo <b@example.org>\n\nOn Mon, 3 May 2021, Bo <b@example.org> wrote:\n> I sail.\n\nI row.\n",
    );
    assert!(mail.ends_with("{Bo} > I sail . | {Ann} I row ."), "{mail}");
}

#[test]
fn markup_and_print_are_read_through_and_keep_their_places() {
    let book = "Title: Us\n*** START OF THE PROJECT GUTENBERG EBOOK US ***\n\nCHAPTER I.\n\nAnn rows.\n\n*** END OF THE PROJECT GUTENBERG EBOOK US ***\nYou may copy it.";
    for (text, words, last) in [
        (
            "<html><title>x</title><style>p{}</style><p>Zo&euml; <b>rows</b></p><p>far &amp; wide</p>",
            "Zoë rows | far & wide",
            "wide",
        ),
        ("A well-\nknown rower took cred-\nit", "A well - known rower took credit", "cred-\nit"),
        (book, "Ann rows .", "."),
    ] {
        let document = &read("-", text, None)[0];
        let (surface, end) = (document.surface(), document.words.len() - 1);
        assert_eq!((shown(document).as_str(), surface.text(), surface.slice(Span::new(end, end))), (words, text, last));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_words_of_any_marked_text_lie_in_order_in_it(
        opening in r"(WEBVTT\n\n00:01\.000 --> 00:02\.000\n|<p>|\*\*\* START OF THE PROJECT GUTENBERG X \*\*\*\n)?",
        rest in r"(é|ab|Cd| |\r|\n|\r\n|-\n|<v Zoë>|<br>|</p>|<|>|&amp;|&#x1F642;|&no;|<!--|<script>|\u{0}|CHAPTER I|> |On 3 May 2021, Bo wrote:|Bo 0:03){0,25}",
    ) {
        let text = opening + &rest;
        let document = Document::from_text("any", &text);
        let copy = Document::from_bytes(&document.to_bytes()).unwrap();
        prop_assert_eq!(copy.surface().text().to_owned(), text);
    }
}
