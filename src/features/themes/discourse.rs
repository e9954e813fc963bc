//! Who speaks, to whom, and in which quotation. The participant of *I* is its speaker, and that of *you* the addressee.

use super::Theme;
use crate::features::feature::features;
use crate::features::prepared::Site;
use crate::features::value::Match;

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// It stands between quotation marks
        "quoted", Discourse: bool = m.is_quoted();
        /// The corpus names its speaker
        "has_speaker", Speakers: bool = m.speaker.is_some();
        /// One of its proper nouns is in the name of someone who says I or is called you
        "names_a_speaker", Speakers: bool = m.wording().names.iter().any(|stem| m.prepared.repeats().speakers.contains(&stem));
    },
    features! { pair of speakers |ana, ant, pair|
        /// One voice says both: a named speaker, a quoted person, or else the narrator
        "same_speaker", Discourse: bool = ana == ant;
    },
    features! { pair of voices |ana, ant, pair|
        /// One voice says both, where a turn that is all quotation is its speaker's own and a quoted pronoun is nobody's
        "same_identified_speaker", Speakers: bool = ana.speaker == ant.speaker;
        /// How the people spoken to compare
        "addressee_agreement", Speakers: Match = Match::of(ana.addressee, ant.addressee);
        /// For I and you, how the people that they stand for compare
        "participant_agreement", Speakers: Match = Match::of(ana.participant, ant.participant);
        /// How often the speaker changes between them
        "turn_distance", Speakers: usize = ana.turn.abs_diff(ant.turn) as usize;
        /// How the quotations that they stand in compare
        "quotation_agreement", Speakers: Match = Match::of(pair.ana.quotation, pair.ant.quotation);
        /// One is I or you, and the other has a word of that person's name
        "names_speaker", Speakers: bool = ant.participant_name.shared_with(&pair.ana.wording().content) > 0
            || ana.participant_name.shared_with(&pair.ant.wording().content) > 0;
        /// One says the quotation that the other stands in
        "says_quotation", Speakers: bool = says(pair.ant, pair.ana) || says(pair.ana, pair.ant);
        /// One is I or you, and the other stands for that person, as a pronoun, by its head or as the one quoted
        "is_speaker", Speakers: bool = ana.participant.matches(ant.participant)
            || ana.participant_name.contains(pair.ant.wording().stem)
            || ant.participant_name.contains(pair.ana.wording().stem)
            || ana.participant.is_some() && says(pair.ant, pair.ana);
    },
];

#[inline]
fn says(speaker: Site, quoted: Site) -> bool {
    quoted.prepared.quoted_speaker(quoted.index) == Some(speaker.index)
}
