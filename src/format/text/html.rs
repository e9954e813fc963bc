//! The prose of an HTML page, or of a scrap of one.

use std::ops::Range;
use std::sync::LazyLock;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use regex::Regex;

use super::prose::Prose;
use crate::lexicon::is_listed;

/// Their contents are not read.
const HIDDEN: &str = "script style title template noscript svg pre textarea";
/// These stand inside a sentence. Any other tag ends a paragraph.
const INLINE: &str =
    "a abbr b bdi cite code del dfn em font i img ins kbd mark q s small span strong sub sup time tt u var wbr";

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)</(?:p|div|a|b|i|em|strong|span|li|td|h[1-6]|body|html)>|<br\s*/?>|^\s*<(?:p|!doctype html)>";
    Regex::new(pattern).expect("the pattern is valid")
});
static ENTITY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"&#?[A-Za-z0-9]+;").expect("the pattern is valid"));

/// The prose, if the text has tags that only HTML has.
pub(super) fn prose(source: &str) -> Option<Prose> {
    (source.contains('<') && TAG.is_match(source)).then_some(())?;
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut prose, mut hidden) = (Prose::default(), 0_usize);
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), Some(true).filter(|_| !tag.self_closing)),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), Some(false)),
            Token::String(text) if hidden == 0 => {
                add(
                    &mut prose,
                    source,
                    source.floor_char_boundary(text.span.start)..source.floor_char_boundary(text.span.end),
                );
                continue;
            }
            _ => continue,
        };
        if let Some(opens) = opens.filter(|_| is_listed(HIDDEN, &name)) {
            hidden = if opens { hidden + 1 } else { hidden.saturating_sub(1) };
        }
        if name == "br" {
            prose.text.push('\n');
        } else if !is_listed(INLINE, &name) {
            prose.end_paragraph();
        }
    }
    Some(prose)
}

/// Adds a stretch between two tags. Its entities are decoded one by one, so that every other character keeps its place.
pub(super) fn add(prose: &mut Prose, source: &str, Range { mut start, end }: Range<usize>) {
    let offset = start;
    for entity in ENTITY.find_iter(source.get(start..end).unwrap_or_default()) {
        prose.copy(source, start..offset + entity.start());
        start = offset + entity.end();
        for Ok(token) in Tokenizer::new(entity.as_str()) {
            if let Token::String(text) = token {
                prose.put(&String::from_utf8_lossy(&text), offset + entity.start()..start);
            }
        }
    }
    prose.copy(source, start..end.max(start));
}
