//! Cuts JSON into documents: an object a line, or objects that were pretty-printed or put in a list.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::descriptor::FindEnd;
use super::findings::Findings;
use super::json::{self, VERSION_KEY};
use super::jsonlines::{self, Ends};
use super::offsets;
use super::reading::{Excerpt, ReadSettings};
use crate::Result;
use crate::document::{Document, Format};
use crate::input::line_ends;

pub(super) fn cut(start: &[u8], _: &ReadSettings) -> FindEnd {
    end_of_object(start)
}

/// A file may have an object a line, which is far cheaper to cut.
pub(crate) fn end_of_object(start: &[u8]) -> FindEnd {
    if is_by_line(start) { end_of_first_line } else { end_of_first_object }
}

fn is_by_line(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    let line_end = memchr::memchr(b'\n', start).unwrap_or(start.len());
    let next_is_object = start[line_end..].trim_ascii_start().first().is_none_or(|&byte| matches!(byte, b'{' | b'n'));
    !start.starts_with(b"[") && next_is_object
}

pub(super) fn end_of_first_line(bytes: &[u8]) -> Option<usize> {
    memchr::memchr(b'\n', bytes).map(|line_end| line_end + 1)
}

fn end_of_first_object(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    let closes_object = |&byte: &u8| {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string => {
                depth = depth.saturating_sub(1);
                return depth == 0;
            }
            _ => {}
        }
        false
    };
    bytes.iter().position(closes_object).map(|last| last + 1)
}

/// The JSON with quotes around each integer that 64 bits cannot hold, which would else be rounded.
pub(crate) fn exact(source: &str) -> Cow<'_, str> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["[0-9]{19}", r#""(?:[^"\\]|\\.)*"|-?[0-9][-+.0-9eE]*"#]
            .map(|pattern| Regex::new(pattern).expect("it is valid"))
    });
    let [long, token] = &*PATTERNS;
    if !long.is_match(source) {
        return source.into();
    }
    token.replace_all(source, |found: &Captures| {
        let (token, is_digits) = (&found[0], |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()));
        let fits = token.parse::<i64>().is_ok() || token.parse::<u64>().is_ok();
        if is_digits(token.trim_start_matches('-')) && !fits { format!("\"{token}\"") } else { token.into() }
    })
}

/// How to read `jsonlines`, or `None` for the native format.
type Dialect = Option<(Ends, bool)>;

/// Reads `jsonlines` or `offsets`. One file may hold both.
pub(super) fn read_either(excerpt: Excerpt, findings: &mut Findings) -> Result<Option<Document>> {
    let document = read(&excerpt, Some((excerpt.settings.ends, excerpt.settings.predicted)), findings);
    let has_offsets = document.as_ref().is_some_and(|document| document.origin.format == Format::Offsets);
    findings.format = Some(if has_offsets { Format::Offsets } else { Format::Jsonlines });
    Ok(document)
}

/// Reads the document in a block, if it has one.
pub(super) fn read(excerpt: &Excerpt, dialect: Dialect, findings: &mut Findings) -> Option<Document> {
    let &Excerpt { text: ref block, name, first_line, .. } = excerpt;
    let object = block.trim_start_matches(|c: char| c.is_whitespace() || "\u{FEFF}[],".contains(c));
    let line = first_line + line_ends(&block.as_bytes()[..block.len() - object.len()]);
    let object = if dialect.is_some() { exact(object) } else { object.into() };
    let read = match (object.trim_end(), dialect) {
        ("", _) => return None,
        ("null", _) => {
            findings.warning(line, "a stray line `null`", "stray lines skipped");
            return None;
        }
        (source, None) => json::read(source, line, findings),
        (source, Some(dialect)) => match serde_json::from_str(source) {
            Ok(Value::Object(object)) if object.contains_key(VERSION_KEY) => json::read(source, line, findings),
            Ok(Value::Object(object)) if offsets::label_studio::is_task(&object) => {
                offsets::label_studio::as_offsets(object, dialect.1, findings)
                    .and_then(|object| offsets::read(object, name, false, line, findings))
            }
            Ok(Value::Object(object)) if super::text::messages::is_chat(&object) => {
                findings.lacks_coreference = true;
                super::text::messages::read(object, name)
            }
            Ok(Value::Object(object)) if offsets::holds_offsets(&object) => {
                offsets::read(object, name, dialect.1, line, findings)
            }
            Ok(Value::Object(object)) => jsonlines::read(object, source, dialect, line, findings),
            Ok(_) => Err("this is no JSON object".into()),
            Err(error) => {
                let problem = error.to_string();
                let problem = problem.rsplit_once(" at line ").map_or(&*problem, |(problem, _)| problem);
                let message = format!("broken JSON at column {}: {problem}", error.column());
                findings.fault(line + error.line().saturating_sub(1) as u64, message, "documents skipped");
                return None;
            }
        },
    };
    read.map_err(|problem| findings.fault(line, problem, "documents skipped")).ok()
}
