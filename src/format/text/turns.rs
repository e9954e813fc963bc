//! Who speaks: the turns of a transcript or a chat, and the headers of an e-mail.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::paragraphs::{between, lines};
use crate::lexicon::is_listed;
use crate::lexicon::lists;

/// Words that stand before a colon at the start of a line, and name nobody.
const HEADINGS: &str = "note notes nb n.b. ps p.s. warning caution important tip hint update updated edit correction
    example examples summary abstract conclusion conclusions introduction background result results method methods
    source sources title subject topic date time location place address phone tel fax email e-mail website url link
    price cost rating pros cons verdict ingredients directions instructions step chapter part section figure fig. table
    scene act setting photo image caption credit related see also re cc bcc from to sent by error info debug warn todo
    status name type description keywords tags category author authors problem solution reason goal objective agenda
    attendees present participants duration disclaimer definition first second third finally however total breaking
    remember reminder attention version day http https";
/// Speakers that have no name.
const ROLES: &str = "q a user assistant agent customer client caller operator interviewer interviewee host guest
    moderator narrator doctor patient teacher student speaker me you";
const FIRST_AND_SECOND_PERSON: &str = "i me my you your we";
const PARTICLES: &str = "de del der di da van von la le al bin of";
const MAIL_HEADERS: &str = "from to cc bcc subject date sent reply-to message-id mime-version content-type attachments";
/// A label's colon comes within this many bytes of the line's start.
const LONGEST_LABEL: usize = 120;
/// A text with more bytes than this for each label is prose that happens to have some.
const LONGEST_MEAN_TURN: usize = 5_000;

const STAMP: &str = concat!(
    r"[\[(]?(?:[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4},?[ T])?",
    r"[0-9]{1,2}(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?(?:\s?[AaPp]\.?[Mm]\.?)?(?:\s*-+>?\s*[0-9]{1,2}:[0-9:.,]+)?[\])]?"
);
const NAME: &str = r#"\+[0-9][0-9 ()-]{6,18}[0-9]|[^\s:()\[\]<>,"“”!?;]+(?: [^\s:()\[\]<>,"“”!?;]+){0,3}?"#;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let aside = r"\([^()]*\)|\[[^\[\]]*\]";
    let label = format!(r"^\s*(?:>>\s*)?(?:({STAMP})\s*(?:[-–]\s+)?)?\[?({NAME})\]?\s*(?:({STAMP})|{aside})?\s*:");
    Regex::new(&format!("({label})(?:[^0-9/:)]|$)")).expect("the pattern is valid")
});
/// A name and a time on a line of their own, as meeting recorders write them. Its groups are those of [`LABEL`].
static BARE_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"^(\s*(?:({STAMP})\s+)?\[?({NAME})\]?(?:\s+({STAMP}))?)\s*$")).expect("the pattern is valid")
});
/// `On Mon, 3 May 2021 at 9:14, Ann Lee <ann@example.org> wrote:`, with the sender.
static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[>\s]*On [^<]*[0-9](?:\s?[AaPp][Mm])?,? ([^<]+(?:<[^<>]*>)?) wrote:\s*$")
        .expect("the pattern is valid")
});

/// Who says something, and to whom; empty where that is not known.
#[derive(Clone, Copy, Default)]
pub(super) struct Voice<'a> {
    pub speaker: &'a str,
    pub addressee: &'a str,
}

/// A stretch of the text in one voice.
pub(super) struct Turn<'a> {
    /// `NAME:` with its time stamp, or the lines of an e-mail's header.
    pub labels: Vec<&'a str>,
    pub body: &'a str,
    pub voice: Voice<'a>,
}

/// The turns, which together hold all of the text but white space. The first is what comes before any label.
pub(super) fn split(text: &str) -> Vec<Turn<'_>> {
    let mut turns = vec![Turn { labels: Vec::new(), body: text, voice: Voice::default() }];
    if !text.contains(':') {
        return turns;
    }
    let lines = lines(text);
    let mut openings = mail_headers(&lines);
    if openings.is_empty() {
        openings = speaker_labels(text, &lines);
    }
    add_quoted_messages(&lines, &mut openings);
    for (labels, voice) in openings {
        let last = turns.len() - 1;
        turns[last].body = between(text, &turns[last].body[..0], labels[0]);
        let body = between(text, labels[labels.len() - 1], &text[text.len()..]);
        turns.push(Turn { labels, body, voice });
    }
    turns
}

type Opening<'a> = (Vec<&'a str>, Voice<'a>);

/// The header of each message of a thread.
fn mail_headers<'a>(lines: &[&'a str]) -> Vec<Opening<'a>> {
    let field = |line: &'a str| {
        let (name, value) = line.split_once(':')?;
        is_listed(MAIL_HEADERS, name.trim()).then(|| (name.trim(), value.trim()))
    };
    let header = |block: &[&'a str]| {
        let fields = || block.iter().filter_map(|line| field(line));
        let value = |wanted: &str| fields().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value);
        let voice = Voice { speaker: mailbox_name(value("from")?), addressee: value("to").map_or("", mailbox_name) };
        (block.len() > 1 || voice.speaker.contains('@') || value("from")?.contains('@'))
            .then(|| (block.to_vec(), voice))
    };
    lines.chunk_by(|line, next| field(line).is_some() && field(next).is_some()).filter_map(header).collect()
}

/// Adds the earlier messages that a reply quotes. After their `>` lines the reply's own sender goes on.
fn add_quoted_messages<'a>(lines: &[&'a str], openings: &mut Vec<Opening<'a>>) {
    let start = |text: &str| text.as_ptr().addr();
    let depth =
        |line: &str| line.chars().take_while(|letter| matches!(letter, '>' | ' ')).filter(|&mark| mark == '>').count();
    // By depth of `>` marks, from 1, who wrote what stands there.
    let (mut senders, mut current, mut added) = (Vec::<&str>::new(), 0, Vec::new());
    for &line in lines.iter().filter(|line| !line.trim_matches(['>', ' ']).is_empty()) {
        let own = openings[..openings.partition_point(|(labels, _)| start(labels[0]) <= start(line))].last();
        if own.is_some_and(|(labels, _)| start(line) <= start(labels[labels.len() - 1])) {
            continue;
        }
        if let Some(found) =
            line.trim_end().ends_with("wrote:").then(|| ATTRIBUTION.captures(line)).flatten().and_then(|it| it.get(1))
        {
            senders.truncate(depth(line));
            senders.push(mailbox_name(found.as_str()));
            current = senders.len();
            added.push((vec![line], Voice { speaker: senders[current - 1], addressee: "" }));
        } else if depth(line).min(senders.len()) != current {
            current = depth(line).min(senders.len());
            let quoted = current.checked_sub(1).map(|at| Voice { speaker: senders[at], addressee: "" });
            added.push((vec![&line[..0]], quoted.or(own.map(|(_, voice)| *voice)).unwrap_or_default()));
        }
    }
    openings.extend(added);
    openings.sort_by_key(|(labels, _)| start(labels[0]));
}

/// `Ann Lee` of `"Ann Lee" <ann@example.org>`. A list of several people stays whole.
fn mailbox_name(value: &str) -> &str {
    let name = value.split(['<', '[']).next().unwrap_or(value).trim().trim_matches(['"', '\'']);
    match name {
        _ if value.matches('@').count() > 1 => value,
        "" => value.trim_matches(['<', '>']),
        _ => name,
    }
}

/// A line's start that may name a speaker.
struct Label<'a> {
    text: &'a str,
    name: &'a str,
    has_stamp: bool,
    /// What the rest of the line says.
    said: &'a str,
}

impl<'a> Label<'a> {
    fn of(line: &'a str) -> Option<Self> {
        memchr::memchr(b':', &line.as_bytes()[..line.len().min(LONGEST_LABEL)])?;
        let is_timed = |found: &regex::Captures| found.get(2).or(found.get(4)).is_some();
        let bare = || (line.len() < LONGEST_LABEL).then(|| BARE_LABEL.captures(line)).flatten().filter(is_timed);
        let found = LABEL.captures(&line[..line.floor_char_boundary(LONGEST_LABEL)]).or_else(bare)?;
        let (text, name) = (found.get(1)?.as_str(), found.get(3)?.as_str());
        let has_stamp = is_timed(&found);
        let is_heading = name.split(' ').all(|word| is_listed(HEADINGS, word) || !word.contains(char::is_alphabetic))
            || name.rsplit(' ').next().is_some_and(|last| is_listed("note notes warning update", last))
            || name.split_once(' ').is_some_and(|(first, _)| is_listed("chapter part act scene step section", first));
        let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '@') && !is_heading;
        let label = Self { text, name, has_stamp, said: &line[text.len()..] };
        // *Lunch at 12:30* has no colon either.
        (is_name && (text.ends_with(':') || label.is_capitalised()) || name.starts_with('+') && has_stamp)
            .then_some(label)
    }

    /// `She said:` is no name.
    fn is_capitalised(&self) -> bool {
        !self.name.starts_with(char::is_lowercase)
            && self.name.split(' ').all(|word| !word.starts_with(char::is_lowercase) || is_listed(PARTICLES, word))
    }

    fn is_in_capitals(&self) -> bool {
        !self.name.contains(char::is_lowercase)
    }

    fn names_a_person(&self) -> bool {
        let first = self.name.split(' ').next().unwrap_or_default().to_lowercase();
        is_listed(ROLES, &first)
            || is_listed("mr mrs ms dr prof", first.trim_end_matches('.'))
            || lists().first_name(&first).is_some()
    }

    fn is_personal(&self) -> bool {
        self.said.split(|letter: char| !letter.is_alphabetic()).any(|word| is_listed(FIRST_AND_SECOND_PERSON, word))
    }
}

/// The labels of a text that is a transcript; none for prose that has a colon here and there.
fn speaker_labels<'a>(text: &str, lines: &[&'a str]) -> Vec<Opening<'a>> {
    let mut labels: Vec<_> = lines.iter().filter_map(|line| Label::of(line)).collect();
    // A speaker is spelled as in the first label, and `ANN` is `Ann`.
    let mut speakers: FxHashMap<String, (&str, usize)> = FxHashMap::default();
    for label in &labels {
        speakers.entry(label.name.to_lowercase()).or_insert((label.name, 0)).1 += 1;
    }
    let speaker = |label: &Label| speakers[&label.name.to_lowercase()];
    let is_every_line = labels.len() == lines.iter().filter(|line| !line.trim().is_empty()).count();
    labels.retain(|label| {
        let is_handle = || !label.name.contains(' ') && (is_every_line || speaker(label).1 > 1);
        label.has_stamp || label.is_capitalised() || is_handle()
    });
    // A timetable has such lines too, but nobody speaks under them.
    let is_bare = |label: &Label| !label.text.ends_with(':');
    let speaks =
        || text.split(|letter: char| !letter.is_alphabetic()).any(|word| is_listed(FIRST_AND_SECOND_PERSON, word));
    let bare = labels.iter().filter(|label| is_bare(label)).count();
    if bare > 0 && (bare < 2 || bare < labels.len() - bare || is_every_line || !speaks()) {
        labels.retain(|label| !is_bare(label));
    }
    let is_transcript = match &labels[..] {
        [] => false,
        [only] => {
            let is_first = text.trim_start().starts_with(only.text.trim_start());
            is_first && (only.has_stamp || only.is_personal() && (only.is_in_capitals() || only.names_a_person()))
        }
        _ => {
            let is_telling = |label: &&Label| {
                label.has_stamp || speaker(label).1 > 1 || label.is_personal() || label.names_a_person()
            };
            2 * labels.iter().filter(is_telling).count() >= labels.len()
                && text.len() <= LONGEST_MEAN_TURN * labels.len()
        }
    };
    let opening = |label: &Label<'a>| (vec![label.text], Voice { speaker: speaker(label).0, addressee: "" });
    labels.iter().filter(|_| is_transcript).map(opening).collect()
}
