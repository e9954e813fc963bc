//! What makes a score mislead, or differ from the official scorer's, although both inputs are sound.

use super::settings::{Matching, Preset, Settings, Singletons};
use super::side::Side;
use crate::document::{Document, Mention};

/// What one side has, summed over documents.
#[derive(Clone, Copy, Default)]
pub(crate) struct Caveats {
    entities: usize,
    singletons: usize,
    /// Mentions of several words with no declared head.
    headless: usize,
    zeros: usize,
}

impl std::iter::Sum for Caveats {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, next| Self {
            entities: sum.entities + next.entities,
            singletons: sum.singletons + next.singletons,
            headless: sum.headless + next.headless,
            zeros: sum.zeros + next.zeros,
        })
    }
}

impl Caveats {
    pub fn of_key(key: &Document) -> Self {
        let lacks_head = |mention: &&Mention| mention.head.is_none() && mention.extent.words().nth(1).is_some();
        let zeros = key.mentions().iter().filter(|mention| mention.extent.is_zero()).count();
        Self::new(&key.coreference().entity_sizes(), key.mentions().iter().filter(lacks_head).count(), zeros)
    }

    /// A response in a format with no heads gets them when it is converted for the official scorer.
    pub fn of(response: &Side) -> Self {
        let headless = response.items.iter().filter(|item| !response.words_only && item.lacks_head());
        Self::new(
            &response.sizes(),
            headless.count(),
            response.items.iter().filter(|item| item.words.is_empty()).count(),
        )
    }

    fn new(sizes: &[u32], headless: usize, zeros: usize) -> Self {
        let count = |test: fn(u32) -> bool| sizes.iter().filter(|&&size| test(size)).count();
        Self { entities: count(|size| size > 0), singletons: count(|size| size == 1), headless, zeros }
    }

    pub fn has_singletons(self) -> bool {
        self.singletons > 0
    }

    /// Whether both have entities, and only one has singletons.
    pub fn differs_in_singletons(self, other: Self) -> bool {
        self.entities.min(other.entities) > 0 && self.has_singletons() != other.has_singletons()
    }

    /// Takes the key and a response, each with its name.
    pub fn warn([key, response]: [(&str, Self); 2], settings: &Settings) {
        if key.1.zeros > 0 && response.1.zeros == 0 {
            let (name, zeros) = (response.0, key.1.zeros);
            log::warn!("{name} has no zeros (dropped pronouns), so the key's {zeros} count as missed");
        }
        for ((name, side), (other_name, other)) in [(key, response), (response, key)] {
            let Self { singletons, headless, .. } = side;
            if settings.singletons == Singletons::Keep && singletons > 0 && side.differs_in_singletons(other) {
                log::warn!(
                    "{name} has singletons ({singletons}) and {other_name} has none, which lowers the scores; \
                     --singletons drop leaves them out"
                );
            }
            let reads_heads = matches!(settings.matching, Matching::Head | Matching::Partial);
            if settings.preset == Preset::Corefud && reads_heads && headless > 0 {
                log::warn!(
                    "{name} has mentions with no declared head ({headless}): corefkit takes the word nearest the root, \
                     but the CorefUD scorer takes the first word, and so gives other figures"
                );
            }
        }
    }
}
