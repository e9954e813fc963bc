//! The prose of a Markdown text.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::prose::Prose;

/// What a reader of the rendered page would read: no markup, addresses, code blocks, images or front matter.
pub(super) fn prose(source: &str) -> Prose {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut prose, mut hidden) = (Prose::default(), 0);
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_) | Tag::Image { .. }) => hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::Image) => hidden -= 1,
            _ if hidden > 0 => {}
            Event::Text(text) | Event::Code(text) => add(&mut prose, &text, source, range),
            Event::SoftBreak | Event::HardBreak => prose.text.push('\n'),
            Event::InlineHtml(tag) if tag.starts_with("<br") => prose.text.push(' '),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) => {}
            Event::Start(_) | Event::End(_) => prose.end_paragraph(),
            _ => {}
        }
    }
    prose
}

fn add(prose: &mut Prose, text: &str, source: &str, range: Range<usize>) {
    let is_entity = source[range.clone()].starts_with('&') && range.len() != text.len();
    match source[range.clone()].find(text).filter(|_| !is_entity).map(|at| range.start + at) {
        Some(start) => prose.copy(source, start..start + text.len()),
        None => prose.put(text, range),
    }
}
