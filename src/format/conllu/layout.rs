//! The fields of an opening bracket, as `# global.Entity` declares them.

use crate::document::{Attribute, Str};
use crate::format::search::{Positions, first_of, split};

/// CorefUD's fields, which also hold where a file declares none.
pub(super) const STANDARD: &str = "eid-etype-head-other";

/// The field that names what a mention refers to, such as a page of Wikipedia.
const IDENTITY: &str = "identity";
/// Among the other attributes: the mention's type, where that is not its entity's or not one of CorefUD's.
pub(super) const OWN_TYPE: &str = "etype";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field<'a> {
    Id,
    Type,
    Head,
    MinSpan,
    /// Any attributes, as `name:value,name:value`.
    Other,
    Named(&'a str),
}

pub(super) struct Layout<'a>(Vec<Field<'a>>);

impl<'a> Layout<'a> {
    pub fn new(declared: &'a str) -> Self {
        let field = |name| match name {
            "eid" | "GRP" => Field::Id,
            "etype" | "entity" => Field::Type,
            "head" => Field::Head,
            "minspan" => Field::MinSpan,
            "other" => Field::Other,
            _ => Field::Named(name),
        };
        let mut fields: Vec<_> = declared.split('-').map(field).collect();
        if !fields.contains(&Field::Id) && matches!(fields[0], Field::Named(name) if name != IDENTITY) {
            fields[0] = Field::Id;
        }
        Self(fields)
    }

    pub fn fields(&self) -> &[Field<'a>] {
        &self.0
    }

    pub fn has(&self, field: Field) -> bool {
        self.0.contains(&field)
    }

    /// What an opening bracket has in a field, as it is written.
    pub fn value(&self, body: &'a str, field: Field) -> Option<&'a str> {
        let index = self.0.iter().position(|&own| own == field)?;
        body.splitn(self.0.len(), '-').nth(index).filter(|value| !value.is_empty())
    }

    /// What tells a mention's entity where there are no ids.
    pub fn identity(&self, body: &'a str) -> Option<&'a str> {
        self.value(body, Field::Named(IDENTITY))
    }

    /// Takes an opening bracket apart, and appends its attributes.
    #[inline(always)]
    pub fn read(&self, body: &'a str, strings: &mut Strings<'a>, attributes: &mut Vec<Attribute>) -> Opening {
        let (source, first_attribute) = (strings.source, attributes.len());
        let offset = body.as_ptr().addr() - source.as_ptr().addr();
        let (mut hyphens, mut opening, mut start) = (Positions::within(source, body, b'-'), Opening::default(), 0);
        for (index, (field, &name)) in self.0.iter().zip(&strings.fields).enumerate() {
            // The last field keeps any further hyphens.
            let end = hyphens.next().filter(|_| index + 1 < self.0.len()).unwrap_or(body.len());
            let value = Str::at(offset + start, offset + end);
            match field {
                _ if value.is_empty() => {}
                Field::Named(_) => attributes.push(Attribute { name, value }),
                Field::Id => opening.id = value,
                Field::Type => opening.entity_type = value,
                Field::Head => opening.head = value,
                Field::MinSpan => opening.min_span = value,
                Field::Other => opening = read_others(value.read(source), source, opening, attributes),
            }
            start = body.len().min(end + 1);
        }
        if first_of(source, body, [b'%']).is_some() {
            opening.entity_type = strings.unescaped(opening.entity_type);
            for Attribute { name, value } in &mut attributes[first_attribute..] {
                (*name, *value) = (strings.unescaped(*name), strings.unescaped(*value));
            }
        }
        opening
    }
}

/// Reads `name:value,name:value`, a slice of `source`.
#[inline(never)]
fn read_others(list: &str, source: &str, mut opening: Opening, attributes: &mut Vec<Attribute>) -> Opening {
    for item in split(source, list, b',').filter(|item| !item.is_empty()) {
        let (name, value) = first_of(source, item, [b':']).map_or((item, ""), |at| (&item[..at], &item[at + 1..]));
        let value = Str::within(source, value);
        match name {
            "minspan" => opening.min_span = value,
            OWN_TYPE => opening.entity_type = value,
            _ => attributes.push(Attribute { name: Str::within(source, name), value }),
        }
    }
    opening
}

/// The fields that the model interprets.
#[derive(Default)]
pub(super) struct Opening {
    pub id: Str,
    pub entity_type: Str,
    pub head: Str,
    pub min_span: Str,
}

/// A document's source, and the unescaped values that will follow it in the document's buffer.
pub(super) struct Strings<'a> {
    pub source: &'a str,
    pub appended: String,
    /// The names of the layout's fields, which an earlier document may have declared.
    fields: Vec<Str>,
}

impl<'a> Strings<'a> {
    pub fn new(source: &'a str, layout: &Layout) -> Self {
        let mut strings = Self { source, appended: String::new(), fields: Vec::new() };
        strings.name_fields(layout);
        strings
    }

    pub fn name_fields(&mut self, layout: &Layout) {
        let name = |field: &Field| if let Field::Named(name) = field { self.append(name) } else { Str::EMPTY };
        self.fields = layout.0.iter().map(name).collect();
    }

    /// What does not lie in the source has no escapes.
    pub fn unescaped(&mut self, piece: Str) -> Str {
        let Some(value) = self.source.get(piece.range()).filter(|value| value.contains('%')) else { return piece };
        self.append(&percent_encoding::percent_decode_str(value).decode_utf8().unwrap_or(value.into()))
    }

    fn append(&mut self, string: &str) -> Str {
        let start = self.source.len() + self.appended.len();
        self.appended.push_str(string);
        Str::at(start, self.source.len() + self.appended.len())
    }
}
