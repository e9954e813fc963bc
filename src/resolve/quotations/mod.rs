//! Direct speech, who says it and to whom. The speaker then decides *I* inside a quotation, and the addressee *you*.
//!
//! [`cues`] reads what the words around each quotation say, and [`turns`] weighs that over the whole conversation.

mod cues;
mod relink;
mod turns;

use rustc_hash::FxHashMap;

use self::cues::Speech;
use super::link::{Clusters, Link};
use crate::document::Span;
use crate::features::Prepared;
use crate::mention::{FineType, Gender, SemanticClass};

/// A stretch of direct speech. A speaker or an addressee is a mention of theirs, with the probability of being right.
#[derive(Clone, Copy)]
pub(crate) struct Attributed {
    pub span: Span,
    pub speaker: Option<(usize, f32)>,
    addressee: Option<(usize, f32)>,
    /// The pronoun in *she said*.
    pronoun: Option<usize>,
}

/// A document's entities, each named by its first mention.
struct People<'a> {
    prepared: &'a Prepared,
    /// By mention. One that is in no entity and names nobody has none.
    owners: Vec<Option<usize>>,
    genders: FxHashMap<usize, Gender>,
}

impl<'a> People<'a> {
    /// `in_use` says which mentions count.
    fn new(prepared: &'a Prepared, mut clusters: Clusters, in_use: &[bool]) -> Self {
        let owners: Vec<_> =
            (0..prepared.len()).map(|mention| in_use[mention].then(|| clusters.find(mention))).collect();
        let mut genders = FxHashMap::default();
        for (owner, &gender) in owners.iter().zip(prepared.genders()).filter(|(_, gender)| **gender != Gender::Unknown)
        {
            if let Some(owner) = *owner {
                genders.entry(owner).or_insert(gender);
            }
        }
        Self { prepared, owners, genders }
    }

    fn gender(&self, entity: usize) -> Gender {
        self.genders.get(&entity).copied().unwrap_or_default()
    }

    /// The entity of a mention that can stand for one speaker.
    fn person(&self, mention: usize) -> Option<usize> {
        let site = self.prepared.site(mention);
        let is_person = match site.fine_type {
            FineType::He | FineType::She | FineType::I => true,
            FineType::Proper | FineType::Definite | FineType::Indefinite => {
                self.prepared.cast().is_person(mention)
                    || site.class == SemanticClass::Person && site.number != crate::mention::Number::Plural
            }
            _ => false,
        };
        self.owners[mention].filter(|_| is_person)
    }
}

/// The quotations of a document whose entities are these clusters.
pub(crate) fn attribute(prepared: &Prepared, clusters: Clusters, in_use: &[bool]) -> Vec<Attributed> {
    let people = People::new(prepared, clusters, in_use);
    turns::decide(&people, &cues::read(&people))
}

/// The quotations of an English document, and its links as they are once the speakers have decided their pronouns.
pub(crate) fn settle(prepared: &Prepared, links: Vec<Link>) -> (Vec<Link>, Vec<Attributed>) {
    if prepared.grammar().is_universal()
        || !prepared.mentions.iter().any(|mention| mention.is_quoted()) && !cues::has_marks(prepared)
    {
        return (links, Vec::new());
    }
    let people = People::new(prepared, Clusters::from_links(prepared.len(), &links), &relink::in_use(prepared, &links));
    let speeches: Vec<Speech> = cues::read(&people);
    let quotations = turns::decide(&people, &speeches);
    let mut links = relink::pronouns(&people, links, &quotations);
    links.extend(relink::narrator(&people, &speeches, &quotations));
    (links, quotations)
}
