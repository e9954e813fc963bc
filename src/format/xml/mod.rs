//! An XML file as a flat list of elements. DTDs are never read, and their entities never expanded.

mod encoding;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use quick_xml::escape::unescape;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub(crate) use encoding::{declared_as_utf8, decode};

use crate::error::{Error, Place, Result};
use crate::input::line_ends;
use crate::limits::{DOCUMENT_ITEMS, XML_DEPTH};

pub(super) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// The elements of a file in preorder.
#[derive(Default)]
pub(super) struct Xml<'a> {
    nodes: Vec<Node<'a>>,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

struct Node<'a> {
    name: &'a str,
    attributes: Range<usize>,
    text: Cow<'a, str>,
    line: u64,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'x> {
    xml: &'x Xml<'x>,
    index: usize,
}

impl<'a> Xml<'a> {
    pub fn parse(source: &'a str, path: &Path) -> Result<Self> {
        let mut reader = Reader::from_str(source);
        let mut xml = Self::default();
        let mut open = Vec::new();
        let (mut line, mut counted) = (1, 0);
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, source.len());
            line += line_ends(&source.as_bytes()[counted..position]);
            counted = position;
            let fault = |message: String| Error::input(Place::line(path, line), message);
            match reader.read_event().map_err(|error| fault(format!("broken XML: {error}")))? {
                Event::Eof => break,
                event => xml.take(event, source, line, &mut open).map_err(fault)?,
            }
        }
        if let Some(node) = open.last().map(|&index| &xml.nodes[index]) {
            let message = format!("<{}> is never closed: the file may be cut short", node.name);
            return Err(Error::input(Place::line(path, node.line), message));
        }
        if xml.nodes.is_empty() {
            return Err(Error::input(Place::line(path, 1), "no XML element found"));
        }
        Ok(xml)
    }

    pub fn root(&self) -> Element<'_> {
        Element { xml: self, index: 0 }
    }

    fn take(&mut self, event: Event<'a>, source: &'a str, line: u64, open: &mut Vec<usize>) -> Result<(), String> {
        match event {
            Event::Start(_) if open.len() >= XML_DEPTH => {
                return Err(format!("elements nest deeper than the limit of {XML_DEPTH}"));
            }
            Event::Start(_) | Event::Empty(_) if open.is_empty() && !self.nodes.is_empty() => {
                return Err("broken XML: a second root element".into());
            }
            Event::Start(tag) => {
                open.push(self.nodes.len());
                self.add_element(&tag, source, line)?;
            }
            Event::Empty(tag) => self.add_element(&tag, source, line)?,
            Event::End(_) => {
                if let Some(index) = open.pop() {
                    self.nodes[index].end = self.nodes.len();
                }
            }
            Event::Text(text) => self.add_text(open, text.into_inner()),
            Event::CData(text) => self.add_text(open, text.into_inner()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let text = unescape(&reference).map_err(|_| {
                    format!("the entity {reference} is not expanded: write the character itself, or its number")
                })?;
                self.add_text(open, Cow::Owned(text.into_owned()));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_element(&mut self, tag: &BytesStart, source: &'a str, line: u64) -> Result<(), String> {
        if self.nodes.len().max(self.attributes.len()) >= DOCUMENT_ITEMS {
            return Err(format!("the file has more elements or attributes than the limit of {DOCUMENT_ITEMS}"));
        }
        // The tag borrows from the source, but its type does not lend that lifetime out.
        let start = tag.as_ptr().addr() - source.as_ptr().addr();
        let content = &source[start..start + tag.len()];
        let name = &content[..tag.name().0.len()];
        let first = self.attributes.len();
        for attribute in Attributes::new(content, name.len()) {
            let attribute = attribute.map_err(|error| format!("broken attribute in <{name}>: {error}"))?;
            let value = (attribute.normalized_value(XmlVersion::Implicit1_0))
                .map_err(|error| format!("broken value of {} in <{name}>: {error}", attribute.key.0))?;
            self.attributes.push((attribute.key.0, value));
        }
        let (attributes, end) = (first..self.attributes.len(), self.nodes.len() + 1);
        self.nodes.push(Node { name, attributes, text: Cow::Borrowed(""), line, end });
        Ok(())
    }

    /// Only the text before an element's first child is kept: no corpus format mixes the two.
    fn add_text(&mut self, open: &[usize], text: Cow<'a, str>) {
        if let Some(&index) = open.last().filter(|&&index| index + 1 == self.nodes.len()) {
            self.nodes[index].text += text;
        }
    }
}

impl<'x> Element<'x> {
    fn node(self) -> &'x Node<'x> {
        &self.xml.nodes[self.index]
    }

    pub fn name(self) -> &'x str {
        self.node().name
    }

    pub fn line(self) -> u64 {
        self.node().line
    }

    /// The text, without the white space around it.
    pub fn text(self) -> &'x str {
        self.node().text.trim_ascii()
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'x str, &'x str)> {
        self.xml.attributes[self.node().attributes.clone()].iter().map(|(name, value)| (*name, &**value))
    }

    pub fn attribute(self, name: &str) -> Option<&'x str> {
        self.attributes().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index| (index < self.node().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.node().end))
    }

    pub fn children_named(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children_named(name).next()
    }

    /// The text of a child, or nothing.
    pub fn text_of(self, name: &str) -> &'x str {
        self.child(name).map_or("", Self::text)
    }
}

/// Whether XML 1.0 has no way to write the character.
pub(super) fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// Appends text, escaped for an element or a quoted attribute.
pub(super) fn push_escaped(out: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\t' => out.push_str("&#9;"),
            '\n' => out.push_str("&#10;"),
            '\r' => out.push_str("&#13;"),
            _ => out.push(character),
        }
    }
}
