//! What a change to a clustering does to its B³, without scoring the document again.

use smallvec::SmallVec;

use crate::document::EntityId;

/// How many mentions of each gold entity a set of mentions holds.
#[derive(Clone, Debug, Default)]
struct Makeup {
    size: i32,
    by_entity: SmallVec<[(EntityId, i32); 2]>,
}

impl Makeup {
    fn of(entity: Option<EntityId>) -> Self {
        Self { size: 1, by_entity: entity.map(|entity| (entity, 1)).into_iter().collect() }
    }

    fn plus(&self, other: &Self) -> Self {
        self.combined(other, 1)
    }

    fn minus(&self, part: &Self) -> Self {
        self.combined(part, -1)
    }

    fn combined(&self, other: &Self, sign: i32) -> Self {
        let mut result = Self { size: self.size + sign * other.size, by_entity: self.by_entity.clone() };
        for &(entity, count) in &other.by_entity {
            match result.by_entity.iter_mut().find(|(known, _)| *known == entity) {
                Some((_, sum)) => *sum += sign * count,
                None => result.by_entity.push((entity, count)),
            }
        }
        result
    }
}

/// The sums behind B³, over the clusters of two mentions or more.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    recall: f64,
    precision: f64,
    mentions: f64,
}

/// The B³ of a clustering that changes.
struct BCubed {
    entity_sizes: Vec<u32>,
    gold_mentions: f64,
    sums: Sums,
}

impl BCubed {
    /// Of mentions with these gold entities, each alone.
    fn new(entities: &[Option<EntityId>]) -> Self {
        let mut entity_sizes = Vec::new();
        for entity in entities.iter().flatten() {
            entity_sizes.resize(entity_sizes.len().max(entity.index() + 1), 0);
            entity_sizes[entity.index()] += 1;
        }
        let gold_mentions = f64::from(entity_sizes.iter().filter(|&&size| size > 1).sum::<u32>().max(1));
        Self { entity_sizes, gold_mentions, sums: Sums::default() }
    }

    /// Replaces some clusters by others.
    fn replace(&mut self, old: &[&Makeup], new: &[&Makeup]) {
        self.sums = self.sums_after(old, new);
    }

    /// The F1 that [`Self::replace`] would give, times the number of gold mentions, so that
    /// a decision weighs the same in a long document as in a short one.
    fn reward_after(&self, old: &[&Makeup], new: &[&Makeup]) -> f64 {
        let sums = self.sums_after(old, new);
        let (recall, precision) = (sums.recall / self.gold_mentions, sums.precision / sums.mentions.max(1.0));
        self.gold_mentions * 2.0 * recall * precision / (recall + precision).max(f64::EPSILON)
    }

    fn sums_after(&self, old: &[&Makeup], new: &[&Makeup]) -> Sums {
        let mut sums = self.sums;
        let signed = old.iter().map(|cluster| (cluster, -1.0)).chain(new.iter().map(|cluster| (cluster, 1.0)));
        for (cluster, sign) in signed.filter(|(cluster, _)| cluster.size > 1) {
            sums.mentions += sign * f64::from(cluster.size);
            for &(entity, count) in &cluster.by_entity {
                let entity_size = self.entity_sizes[entity.index()];
                if entity_size > 1 {
                    let overlap = sign * f64::from(count) * f64::from(count);
                    sums.recall += overlap / f64::from(entity_size);
                    sums.precision += overlap / f64::from(cluster.size);
                }
            }
        }
        sums
    }
}

/// The B³ of a forest of antecedents, and of the same forest with one link changed.
pub(super) struct LinkRewards {
    score: BCubed,
    /// By mention: it and all that hang from it.
    subtrees: Vec<Makeup>,
    roots: Vec<usize>,
}

impl LinkRewards {
    /// Given each mention's gold entity and chosen antecedent.
    pub fn new(entities: &[Option<EntityId>], antecedents: &[Option<usize>]) -> Self {
        let mut subtrees: Vec<_> = entities.iter().copied().map(Makeup::of).collect();
        let mut score = BCubed::new(entities);
        for (mention, antecedent) in antecedents.iter().enumerate().rev() {
            match *antecedent {
                Some(antecedent) => subtrees[antecedent] = subtrees[antecedent].plus(&subtrees[mention]),
                None => score.replace(&[], &[&subtrees[mention]]),
            }
        }
        let mut roots = Vec::with_capacity(antecedents.len());
        for (mention, antecedent) in antecedents.iter().enumerate() {
            roots.push(antecedent.map_or(mention, |antecedent| roots[antecedent]));
        }
        Self { score, subtrees, roots }
    }

    /// The reward if the anaphor took this earlier mention, or none, and all other links stayed.
    pub fn reward(&self, anaphor: usize, antecedent: Option<usize>) -> f64 {
        let (moved, home) = (&self.subtrees[anaphor], &self.subtrees[self.roots[anaphor]]);
        match antecedent.map(|antecedent| self.roots[antecedent]) {
            Some(root) if root == self.roots[anaphor] => self.score.reward_after(&[], &[]),
            Some(root) => {
                let target = &self.subtrees[root];
                self.score.reward_after(&[home, target], &[&home.minus(moved), &target.plus(moved)])
            }
            None => self.score.reward_after(&[home], &[&home.minus(moved), moved]),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::resolve::Clusters;
    use crate::score::Counts;

    const MENTIONS: usize = 12;

    fn chains(links: impl Iterator<Item = Option<usize>>) -> Vec<Vec<usize>> {
        let mut clusters = Clusters::new(MENTIONS);
        for (mention, other) in links.enumerate() {
            clusters.join(mention, other.unwrap_or(mention));
        }
        clusters.into_chains().into_iter().filter(|chain| chain.len() > 1).collect()
    }

    #[test]
    fn a_reward_is_the_scorers_b_cubed_after_the_change() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..200 {
            let entities: Vec<_> =
                (0..MENTIONS).map(|_| rng.random_range(0..5_u32).checked_sub(1).map(EntityId)).collect();
            let key =
                chains(entities.iter().map(|entity| entity.and(entities.iter().position(|other| other == entity))));
            let mut antecedents: Vec<_> =
                (0..MENTIONS).map(|mention| rng.random_range(0..=mention).checked_sub(1)).collect();
            let rewards = LinkRewards::new(&entities, &antecedents);

            let anaphor = rng.random_range(0..MENTIONS);
            antecedents[anaphor] = rng.random_range(0..=anaphor).checked_sub(1);
            let f1 = Counts::of(key.clone(), chains(antecedents.iter().copied())).scores().bcub.f1;
            assert!((rewards.reward(anaphor, antecedents[anaphor]) - f1 * key.concat().len() as f64).abs() < 1e-9);
        }
    }
}
