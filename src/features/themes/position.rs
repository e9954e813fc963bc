//! Where a mention stands, and how far apart two mentions are.

use super::Theme;
use crate::document::{Node, Span};
use crate::features::feature::features;
use crate::features::value::{Nearer, Text};
use crate::mention::Profile;

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// No earlier mention starts in its sentence
        "first_in_sentence", Discourse: bool = m.first_in_sentence;
        /// The number of words before it in its sentence
        "place_in_sentence", Position: usize = m.span.first.index() - m.sentence_span().first.index();
        /// The number of words after it in its sentence
        "words_to_sentence_end", Position: usize = m.sentence_span().last.index().saturating_sub(m.span.last.index());
        /// The number of words in its sentence
        "sentence_length", Position: usize = m.sentence_span().range().len();
        /// The number of sentences before its own, up to 8
        "sentence_number", Position: usize = m.sentence.index().min(8);
        /// Which fifth of the document's mentions it is in, from 0 to 4
        "fifth", Position: usize = 5 * m.index / m.prepared.len();
        /// Where it starts in the text of the `offsets` format, in code points
        "char_start", Source: usize = m.prepared.excerpts()[m.index].0.start;
        /// Where it ends in that text: the code point after its last
        "char_end", Source: usize = m.prepared.excerpts()[m.index].0.end;
        /// The mention in square brackets, with ten words of the text on either side
        "context", Source: Text = Text(m.prepared.excerpts()[m.index].1.as_str().into());
    },
    features! { pair of profiles |ana, ant, pair|
        /// The distance in sentences: 0 within a sentence, 1 for neighbouring sentences
        "sentence_distance", Distances: usize = ana.sentence.0.abs_diff(ant.sentence.0) as usize;
        /// The distance in mentions: anaphor − antecedent, so 1 for neighbouring mentions
        "mention_distance", Distances: usize = pair.ana.index - pair.ant.index;
        /// The anaphor lies inside the antecedent
        "nested", Discourse: bool =
            hull(ant).is_some_and(|outer| hull(ana).map_or(ana.span.first < outer.last, |inner| outer.covers(inner)));
        /// One lies inside the other, and neither is a zero
        "nested_either_way", Position: bool = pair.prepared.nested(pair.ana.index, pair.ant.index);
        /// The distance in words: from the antecedent's last to the anaphor's first, 1 if they touch, 0 if they overlap
        "word_distance", Position: usize = ana.span.first.index().saturating_sub(ant.span.last.index());
        /// The number of the anaphor's candidates that are nearer than this one
        "candidates_between", Rivals: Nearer = Nearer(true);
    },
    features! { pair of voices |ana, ant, pair|
        /// The distance in paragraphs: 0 within a paragraph, where the corpus marks paragraphs
        "paragraph_distance", Position: Option<usize> =
            (ana.paragraph > 0).then(|| ana.paragraph.abs_diff(ant.paragraph) as usize);
    },
];

/// From its first word to its last; a zero has none.
#[inline]
fn hull(mention: &Profile) -> Option<Span> {
    if matches!(mention.head, Node::Word(_)) { Some(mention.span) } else { mention.extent.hull() }
}
