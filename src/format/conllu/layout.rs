//! The fields of an opening bracket, as `# global.Entity` declares them.

use crate::document::{Attribute, Str};
use crate::format::cells::split;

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
    #[inline]
    pub fn read(&self, body: &'a str, strings: &mut Strings<'a>, attributes: &mut Vec<Attribute>) -> Opening<'a> {
        let has_escapes = split(strings.source, body, b'%').nth(1).is_some();
        let values = split(strings.source, body, b'-');
        let keep = |strings: &mut Strings, value| {
            if has_escapes { strings.unescaped(value) } else { Str::within(strings.source, value) }
        };
        let mut opening = Opening::default();
        let mut start = 0;
        for (index, (&field, value)) in self.0.iter().zip(values).enumerate() {
            // The last field keeps any further hyphens.
            let value = if index + 1 < self.0.len() { value } else { &body[start..] };
            start += value.len() + 1;
            match field {
                _ if value.is_empty() => {}
                Field::Id => opening.id = value,
                Field::Type => opening.entity_type = keep(strings, value),
                Field::Head => opening.head = value,
                Field::MinSpan => opening.min_span = value,
                Field::Named(_) => {
                    attributes.push(Attribute { name: strings.fields[index], value: keep(strings, value) })
                }
                Field::Other => {
                    for item in value.split(',').filter(|item| !item.is_empty()) {
                        match item.split_once(':').unwrap_or((item, "")) {
                            ("minspan", numbers) => opening.min_span = numbers,
                            (OWN_TYPE, value) => opening.entity_type = keep(strings, value),
                            (name, value) => {
                                attributes.push(Attribute { name: keep(strings, name), value: keep(strings, value) });
                            }
                        }
                    }
                }
            }
        }
        opening
    }
}

/// The fields that the model interprets.
#[derive(Default)]
pub(super) struct Opening<'a> {
    pub id: &'a str,
    pub entity_type: Str,
    pub head: &'a str,
    pub min_span: &'a str,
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

    /// `value` is a slice of the source.
    pub fn unescaped(&mut self, value: &str) -> Str {
        if !value.contains('%') {
            return Str::within(self.source, value);
        }
        self.append(&percent_encoding::percent_decode_str(value).decode_utf8().unwrap_or(value.into()))
    }

    fn append(&mut self, string: &str) -> Str {
        let start = self.source.len() + self.appended.len();
        self.appended.push_str(string);
        Str::at(start, self.source.len() + self.appended.len())
    }
}
