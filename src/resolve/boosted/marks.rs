//! Which kinds of mention a further corpus puts into chains as the first one does. It teaches nothing of the others.

use rustc_hash::FxHashMap;

use crate::features::{Prepared, Site};
use crate::mention::{FineType, MentionType, SemanticClass};
use crate::resolve::rules::sieve;

/// A corpus marks a kind if it puts it into chains at least this often, against the first corpus.
const LEAST_RATIO: f32 = 0.6;

/// The fine type, whether it is a possessive pronoun, and whether it is a person.
type Kind = (FineType, bool, bool);

fn kind(mention: Site) -> Kind {
    let is_pronoun = mention.kind == MentionType::Pronominal;
    (mention.fine_type, is_pronoun && mention.possessive, !is_pronoun && mention.class == SemanticClass::Person)
}

/// By kind, the share of a corpus's mentions that are in a chain.
pub(super) struct Marks(FxHashMap<Kind, f32>);

impl Marks {
    pub fn of<'a>(corpus: impl IntoIterator<Item = &'a Prepared>) -> Self {
        let mut counts = FxHashMap::<Kind, [f32; 2]>::default();
        for prepared in corpus {
            let (sizes, entities) = (prepared.document.coreference().entity_sizes(), prepared.entities_by_head());
            for (mention, _) in prepared.sites().zip(sieve::usual_mentions(prepared)).filter(|(_, is_usual)| *is_usual)
            {
                let [in_chain, all] = counts.entry(kind(mention)).or_default();
                *in_chain += f32::from(entities[mention.index].is_some_and(|entity| sizes[entity.index()] > 1));
                *all += 1.0;
            }
        }
        Self(counts.into_iter().map(|(kind, [in_chain, all])| (kind, in_chain / all)).collect())
    }

    /// Keeps the kinds that this corpus marks as the first one does.
    pub fn shared_with(mut self, first: &Self) -> Self {
        self.0.retain(|kind, share| *share > 0.0 && *share >= LEAST_RATIO * first.0.get(kind).unwrap_or(&1.0));
        self
    }

    pub fn has(&self, mention: Site) -> bool {
        self.0.contains_key(&kind(mention))
    }
}
