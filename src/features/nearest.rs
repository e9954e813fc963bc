//! The four "nearest" features of the thesis's section 8.4, in one pass over the mentions.

use rustc_hash::FxHashMap;

use super::Flag;
use super::strings::Strings;
use crate::mention::{Profile, Relation};

/// The flags, in the order of the antecedents in [`find`]'s result.
pub(super) const FLAGS: [Flag; 4] =
    [Flag::NearestCompatible, Flag::NearestCompatibleSubject, Flag::NearestCompatibleObject, Flag::NearestHeadMatch];

/// For each mention and each of [`FLAGS`], the antecedent that has it.
pub(super) fn find(profiles: &[Profile], strings: &Strings) -> Vec<[Option<u32>; 4]> {
    let [mut any, mut subjects, mut objects] = [(); 3].map(|()| Latest::default());
    let mut by_head: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    let mut nearest = Vec::with_capacity(profiles.len());
    for (profile, anaphor) in profiles.iter().zip(0..) {
        let same_head = strings.head(anaphor as usize).and_then(|head| {
            let earlier = by_head.entry(head).or_default();
            let found = earlier.iter().copied().rfind(|&other| strings.modifiers_fit(anaphor as usize, other as usize));
            earlier.push(anaphor);
            found
        });
        let [compatible, subject, object] =
            [&any, &subjects, &objects].map(|latest| latest.agreeing(profile, profiles));
        nearest.push([compatible, subject, object, same_head]);

        any.note(anaphor, profiles);
        if profile.relation.is_subject() {
            subjects.note(anaphor, profiles);
        } else if profile.relation == Relation::Obj {
            objects.note(anaphor, profiles);
        }
    }
    nearest
}

/// The latest mention with each combination of gender, number and animacy, in text order. There are few of those.
#[derive(Default)]
struct Latest(Vec<u32>);

impl Latest {
    fn agreeing(&self, anaphor: &Profile, profiles: &[Profile]) -> Option<u32> {
        self.0.iter().copied().rfind(|&earlier| anaphor.agrees_with(&profiles[earlier as usize]))
    }

    fn note(&mut self, mention: u32, profiles: &[Profile]) {
        let traits = |mention: u32| {
            let profile = &profiles[mention as usize];
            (profile.gender, profile.number, profile.animacy)
        };
        self.0.retain(|&earlier| traits(earlier) != traits(mention));
        self.0.push(mention);
    }
}
