//! What the names of the whole document settle. A name's bearer is the person or thing that all its aliases stand for.

use super::Theme;
use crate::features::feature::features;
use crate::features::value::{Match, Nearer};
use crate::features::view::Contrast;
use crate::mention::{Gender, Role};

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// The gender that a pronoun, a noun such as "sister", a title or the text's use of a name leaves no doubt of
        "firm_gender", Names: Gender = m.prepared.genders()[m.index];
        /// It is the name of a person
        "is_personal_name", Names: bool = m.prepared.cast().is_person(m.index);
        /// It names a person whom the text calls "they"
        "takes_they", Names: bool = m.prepared.cast().takes_they(m.index);
        /// The number of people or things that its name may stand for
        "name_bearers", Names: Option<usize> = m.prepared.cast().bearer_count(m.index);
        /// How often the document names its bearer, by any alias
        "bearer_uses", Names: Option<usize> = m.prepared.cast().uses(m.index);
    },
    features! { pair of genders |ana, ant, pair|
        /// How the firm genders compare
        "firm_gender_agreement", Names: Match = Match::of(*ana, *ant);
        /// How the bearers of the two names compare
        "bearer_agreement", Names: Match =
            Match::of(pair.prepared.cast().bearer(pair.ana.index), pair.prepared.cast().bearer(pair.ant.index));
        /// What keeps the two apart by their words alone
        "contrast", Names: Contrast = pair.prepared.contrast(pair.ana.index, pair.ant.index);
        /// The number of nearer candidates with the anaphor's firm gender
        "same_genders_between", Rivals: Nearer = Nearer(Match::of(*ana, *ant) == Match::Same);
        /// The number of nearer candidates that agree with the anaphor and are, like it, quoted or not
        "agreeing_in_voice_between", Rivals: Nearer =
            Nearer(pair.ana.is_quoted() == pair.ant.is_quoted() && ana.compatible(*ant) && pair.ana.agrees_with(&pair.ant));
        /// The number of such candidates that are subjects
        "subjects_in_voice_between", Rivals: Nearer = Nearer(
            pair.ant.role == Role::Subject
                && pair.ana.is_quoted() == pair.ant.is_quoted()
                && ana.compatible(*ant)
                && pair.ana.agrees_with(&pair.ant),
        );
    },
];
