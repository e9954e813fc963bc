//! The names under which stored models and patterns know some features.

/// Each former name with today's. The first four were twins of the feature that stands for them.
const RENAMED: [(&str, &str); 12] = [
    ("head_stem_match", "stem_match"),
    ("within_span", "nested"),
    ("tag_preceding", "tag_prev1"),
    ("tag_following", "tag_next1"),
    ("text_match", "normalised_match"),
    ("head_form_match", "normalised_head_match"),
    ("head_in_words", "head_in_content_words"),
    ("words_contained", "content_words_contained"),
    ("abbreviation", "acronym_of_content_words"),
    ("one_inside_other", "nested_either_way"),
    ("same_voice", "same_identified_speaker"),
    ("agrees", "compatible_attributes_and_person"),
];

pub(super) fn current(name: &str) -> &str {
    RENAMED.iter().find(|(former, _)| *former == name).map_or(name, |(_, current)| current)
}
