//! The speech in WebVTT and SRT files, without cue numbers, times and styles.

use std::sync::LazyLock;

use regex::Regex;

use super::paragraphs::{lines, place};
use super::prose::Prose;

static TIMING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:[0-9]+:)?[0-9]{2}:[0-9]{2}[.,][0-9]{3}\s+-->\s+[0-9:.,]+(?:\s+\S+:\S+)*\s*$")
        .expect("the pattern is valid")
});
/// `<v Ann>`, whose name is captured, or any other tag.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<v(?:\.\S+)?\s+([^<>]+)>|</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}").expect("the pattern is valid")
});

/// The prose, if the text is a file of subtitles.
pub(super) fn prose(source: &str) -> Option<Prose> {
    let is_timed =
        source.trim_start().split(['\n', '\r']).take(3).any(|line| line.contains("-->") && TIMING.is_match(line));
    (source.starts_with("WEBVTT") || is_timed).then_some(())?;
    let (mut prose, mut voice, lines) = (Prose::default(), "", lines(source));
    let cues = lines.split(|line| line.trim().is_empty());
    for line in cues.flat_map(|cue| cue.iter().skip_while(|line| !TIMING.is_match(line)).skip(1)) {
        let (range, mut start) = (place(source, line), place(source, line).start);
        for tag in TAG.captures_iter(line) {
            let whole = place(source, &tag[0]);
            super::html::add(&mut prose, source, start..whole.start);
            start = whole.end;
            // A speaker's next cue goes on with the same sentence.
            if let Some(name) =
                tag.get(1).map(|name| name.as_str()).filter(|&name| name != std::mem::replace(&mut voice, name))
            {
                prose.text.push('\n');
                prose.copy(source, place(source, name));
                prose.put(":", whole.end - 1..whole.end);
                prose.text.push(' ');
            }
        }
        super::html::add(&mut prose, source, start..range.end);
        prose.text.push('\n');
    }
    Some(prose)
}
