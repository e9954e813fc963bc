//! What the labels of a transcript or an e-mail, and the user's names, settle whatever a model would say.

use rustc_hash::FxHashMap;

use crate::document::Label;
use crate::features::Prepared;
use crate::lexicon::Key;
use crate::mention::{FineType, MentionType, Usage};
use crate::resolve::link::{Clusters, Link, Reason};

/// With more people than this, a name in the text is not compared with each of them.
const MOST_NAMED: usize = 50;

/// Links each label to the same person's labels, name, *I* and *you*. A model's links stay where they agree with that.
pub(crate) fn settle(prepared: &Prepared, links: Vec<Link>) -> Vec<Link> {
    let labels = prepared.document.labels();
    if labels.is_empty() && prepared.known.is_empty() {
        return links;
    }
    let mut people = people(prepared, &labels);
    let is_settled: Vec<_> = people.iter().map(Option::is_some).collect();
    add_known(prepared, &links, &mut people);
    let (mut settled, mut latest) = (Vec::new(), FxHashMap::default());
    for (anaphor, person) in people.iter().enumerate() {
        let antecedent = person.and_then(|person| latest.insert(person, anaphor));
        let rule = if prepared.cast().known(anaphor).is_some() { "known name" } else { Reason::SPEAKER_LABEL };
        settled.extend(antecedent.map(|antecedent| Link { anaphor, antecedent, reason: Reason::Rule(rule) }));
    }
    let mut clusters = Clusters::from_links(prepared.len(), &settled);
    for link in links {
        let (ours, theirs) = (clusters.find(link.anaphor), clusters.find(link.antecedent));
        let is_needless = is_settled[link.anaphor] && prepared.mentions[link.antecedent].kind != MentionType::Proper;
        if !is_needless && (people[ours].is_none() || people[theirs].is_none()) {
            people[clusters.join(ours, theirs)] = people[ours].or(people[theirs]);
            settled.push(link);
        }
    }
    settled
}

/// Gives one span of each known name its row: that which the model has linked, else the longest. A labelled person
/// who has a known name is that row too.
fn add_known(prepared: &Prepared, links: &[Link], people: &mut [Option<Key>]) {
    let (mut by_head, mut rows) = (FxHashMap::default(), FxHashMap::default());
    let settled = (0..prepared.len()).filter(|&mention| people[mention].is_some());
    let linked = links.iter().flat_map(|link| [link.anaphor, link.antecedent]);
    for mention in settled.chain(linked).chain(0..prepared.len()) {
        if let Some((row, _)) = prepared.cast().known(mention) {
            by_head.entry(prepared.mentions[mention].head).or_insert((mention, Key(row.into())));
            rows.extend(people[mention].map(|person| (person, Key(row.into()))));
        }
    }
    people.iter_mut().flatten().for_each(|person| *person = rows.get(person).copied().unwrap_or(*person));
    by_head.into_values().for_each(|(mention, row)| people[mention] = Some(row));
}

/// For each mention, the labelled person that it must stand for.
fn people(prepared: &Prepared, labels: &[Label]) -> Vec<Option<Key>> {
    let document = &prepared.document;
    let names: FxHashMap<Key, &str> = labels.iter().map(|label| (Key::of(label.person), label.person)).collect();
    let person = |index: usize| {
        let mention = &prepared.mentions[index];
        if let Ok(at) = labels.binary_search_by_key(&mention.span, |label| label.name) {
            return Some(Key::of(labels[at].person));
        }
        let participant = || Some(prepared.voices()[index].participant).filter(|key| names.contains_key(key));
        match mention.fine_type {
            FineType::I => participant(),
            // Among more people, the last speaker is only a guess.
            FineType::You if names.len() == 2 || document.addressee(&document[mention.sentence]).is_some() => {
                participant().filter(|_| mention.usage == Usage::Referring)
            }
            _ if mention.kind == MentionType::Proper && names.len() <= MOST_NAMED => {
                let spells = |name: &str| document.spelling(name, mention.span) == Some(mention.span);
                let mut named =
                    names.iter().filter(|(_, name)| spells(name) || name.split(' ').next().is_some_and(spells));
                named.next().filter(|_| named.next().is_none()).map(|(&key, _)| key)
            }
            _ => None,
        }
    };
    (0..prepared.len()).map(person).collect()
}
