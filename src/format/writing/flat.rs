//! The rules for formats in which a mention is one run of words and a value is one cell.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::document::{Document, EntityId, Mention, Span};
use crate::format::loss::{Loss, Losses};

/// The mentions as plain spans, in text order: gaps are filled and zeros are left out.
pub(in crate::format) fn plain_spans(document: &Document, losses: &mut Losses) -> Vec<(Span, EntityId)> {
    losses.add_layers(document, &[Loss::EntityTypes]);
    plain_mentions(document, losses).into_iter().map(|(span, mention)| (span, mention.entity)).collect()
}

/// The same for a format that has a place for their types.
pub(in crate::format) fn plain_mentions<'d>(document: &'d Document, losses: &mut Losses) -> Vec<(Span, &'d Mention)> {
    use Loss::*;
    losses.add_layers(document, &[Zeros, Gaps, Bridging, SplitAntecedents, Heads, MinSpans, Attributes]);
    let mut spans: Vec<_> =
        document.mentions().iter().filter_map(|mention| Some((mention.extent.hull()?, mention))).collect();
    let count = spans.len();
    let mut seen = FxHashSet::default();
    spans.retain(|&(span, mention)| seen.insert((span, mention.entity)));
    losses.add(Merged, count - spans.len());
    spans
}

/// The value with `_` for each character that is `reserved`.
#[inline]
pub(in crate::format) fn without<'a>(
    reserved: impl Fn(char) -> bool,
    value: &'a str,
    losses: &mut Losses,
) -> Cow<'a, str> {
    let Some(found) = value.chars().find(|&character| reserved(character)) else {
        return Cow::Borrowed(value);
    };
    losses.add(if found.is_whitespace() { Loss::Spaces } else { Loss::Characters }, 1);
    Cow::Owned(value.replace(reserved, "_"))
}

/// Whether the character would end a cell or a line.
pub(in crate::format) fn breaks_cell(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r')
}
