//! Which attributes of a markable link it to others.

use super::UNSET;
use crate::document::LinkKind;
use crate::format::xml::{Element, Xml};

const USUAL_SETS: [&str; 7] =
    ["coref_class", "coref_set", "coref_chain", "coreference_set", "corefclass", "member", "chain"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Markables with one value corefer.
    Set,
    /// It names markables that this one corefers with.
    Antecedent,
    /// It names markables that this one is related to in another way.
    Link(LinkKind),
}

/// The attributes that a level's scheme declares as sets and as pointers, in lower case.
#[derive(Default)]
pub(super) struct Scheme {
    sets: Vec<String>,
    pointers: Vec<String>,
}

impl Scheme {
    pub fn new(xml: &Xml) -> Self {
        let of_type = |wanted| {
            let attributes = xml.root().children().filter(|attribute| attribute.attribute("type") == Some(wanted));
            attributes.filter_map(|attribute| attribute.attribute("name")).map(str::to_lowercase).collect::<Vec<_>>()
        };
        let (mut sets, pointers) = (of_type("markable_set"), of_type("markable_pointer"));
        if sets.len() > 1 {
            sets.retain(|name| name.contains("coref") || name.contains("ident"));
        }
        Self { sets, pointers }
    }

    /// Where the scheme is silent, the attribute's name and value tell.
    pub fn role(&self, name: &str, value: &str) -> Option<Role> {
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        if self.sets.iter().any(|set| is(set)) || self.sets.is_empty() && USUAL_SETS.into_iter().any(is) {
            return Some(Role::Set);
        }
        let is_declared = self.pointers.iter().any(|pointer| is(pointer));
        if !is_declared && !value.contains("markable_") && value != UNSET {
            return None;
        }
        let name = name.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if says(&["bridg"]) {
            Some(Role::Link(LinkKind::Bridging))
        } else if says(&["split", "multiple", "plural"]) {
            Some(Role::Link(LinkKind::SplitAntecedent))
        } else {
            let is_the_only_link = is_declared && self.pointers.len() == 1 && self.sets.is_empty();
            (is_the_only_link || says(&["ante", "coref", "anaphor", "pointer", "ident"])).then_some(Role::Antecedent)
        }
    }

    pub fn links(&self, markable: Element) -> bool {
        markable.attributes().any(|(name, value)| self.role(name, value).is_some())
    }
}
