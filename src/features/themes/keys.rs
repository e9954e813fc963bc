//! The columns that identify a row of a table, and the label.

use super::Theme;
use crate::features::feature::features;
use crate::features::value::{Label, Name, Text};

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// The name, with `_N` for a part N above 0
        "document", Keys: Name = Name(match m.document().part {
            None | Some(0) => m.document().name.as_str().into(),
            Some(_) => m.document().key().into(),
        });
        /// The document's genre
        "genre", Keys: Label = Label(m.document().genre.as_str().into());
        /// Which mentions the table numbers: `gold` or `detected`, and a checksum of the document's
        "numbering", Keys: Name = Name(m.prepared.numbering()[0].as_str().into());
        /// The row within the document, from 0
        "mention", Keys: usize = m.index;
        /// The gold entity, numbered from 0 within the document; null if none
        "entity", Keys: Option<usize> = m.entity.map(|entity| entity.index());
        /// In a resolver's output, the probability that it refers to what its chain's name refers to
        "confidence", Keys: Option<f32> = m.gold.and_then(|id| m.document()[id].confidence);
        /// The sentence that it starts in, from 0
        "sentence", Keys: usize = m.sentence.index();
        /// The first word's position; for a zero, that of the word beside it
        "start", Keys: usize = m.span.first.index();
        /// The last word's position
        "end", Keys: usize = m.span.last.index();
        /// The head's position
        "head", Keys: usize = m.head_word().index();
        /// The words that `score --match min` compares
        "min_span", Keys: Text = Text(m.prepared.min_spans()[m.index].as_str().into());
    },
    features! { pair of profiles |ana, ant, pair|
        /// The later mention; joins to `mention`
        "anaphor", Keys: usize = pair.ana.index;
        /// The earlier mention; joins to `mention`
        "antecedent", Keys: usize = pair.ant.index;
        /// Both have the same gold entity
        "coreferent", Keys: bool = ana.entity.is_some() && ana.entity == ant.entity;
    },
];
