//! Feature templates, and the hashed features that they give for a choice.

use serde::{Deserialize, Serialize};

use crate::features::Side;
use crate::learn::hashed::{Slot, fold};
use crate::resolve::pairwise::atom::Atom;
use crate::resolve::pairwise::description::{Description, KINDS, Pair};

/// Keys start from one of these, so that the three sorts of feature do not meet.
const LINK: u64 = 0x243f_6a88_85a3_08d3;
const NO_LINK: u64 = 0x1319_8a2e_0370_7344;
const ITEM: u64 = 0xa409_3822_299f_31d0;

/// Each template is a conjunction of atoms, and gives one feature for every combination of their values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Templates {
    /// These are also conjoined with the anaphor's kind, and with both mentions' kinds (Durrett and Klein 2013).
    pub by_kind: Vec<Vec<Atom>>,
    pub plain: Vec<Vec<Atom>>,
}

/// Where a feature comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Template(&'a [Atom]),
    Item(u32),
}

impl Templates {
    /// Visits the features of linking a pair.
    #[inline]
    pub(super) fn of_link<'a>(&'a self, pair: Pair, mut visit: impl FnMut(Origin<'a>, Slot)) {
        let with_anaphor = anaphor_variant(pair.description, pair.anaphor);
        let with_both = with_anaphor + 1 + pair.description.kind(pair.antecedent);
        let slot = |number: usize, atoms: &[Atom]| {
            Slot::of(atoms.iter().fold(fold(LINK, number as u32), |key, &atom| fold(key, pair.value(atom))))
        };
        let mut visit_variants = |origin, slot: Slot| {
            visit(origin, slot);
            visit(origin, slot.variant(with_anaphor));
            visit(origin, slot.variant(with_both));
        };
        for (number, atoms) in self.by_kind.iter().enumerate() {
            visit_variants(Origin::Template(atoms), slot(number, atoms));
        }
        pair.items().for_each(|id| visit_variants(Origin::Item(id), Slot::of(fold(ITEM, id))));
        for (number, atoms) in self.plain.iter().enumerate() {
            visit(Origin::Template(atoms), slot(self.by_kind.len() + number, atoms));
        }
    }

    /// Visits the features of having no antecedent: those of the templates that read only the anaphor.
    pub(super) fn of_no_link(&self, description: &Description, anaphor: usize, mut visit: impl FnMut(Slot)) {
        let read = |key, atom: &Atom| {
            (atom.side == Side::Anaphor).then(|| fold(key, description.property(anaphor, atom.feature)))
        };
        for (number, atoms) in self.all().enumerate() {
            if let Some(slot) = atoms.iter().try_fold(fold(NO_LINK, number as u32), read).map(Slot::of) {
                visit(slot);
                if number < self.by_kind.len() {
                    visit(slot.variant(anaphor_variant(description, anaphor)));
                }
            }
        }
    }

    pub fn atoms(&self) -> Vec<Atom> {
        self.all().flatten().copied().collect()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &[Atom]> {
        self.by_kind.iter().chain(&self.plain).map(Vec::as_slice)
    }
}

/// Each kind of anaphor has a variant of its own, followed by one for each kind of antecedent.
fn anaphor_variant(description: &Description, anaphor: usize) -> u32 {
    1 + description.kind(anaphor) * (KINDS + 1)
}

/// The name of a conjunction.
pub(super) fn conjoin(parts: impl Iterator<Item = String>) -> String {
    let name = parts.collect::<Vec<_>>().join(" & ");
    if name.is_empty() { "mention_kinds".into() } else { name }
}
