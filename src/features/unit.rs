//! What a feature, or a user's column, is about.

crate::lexicon::category! {
    /// What a feature describes.
    pub(crate) enum Unit {
        #[default]
        Mention = "mention",
        Pair = "pair",
        /// An anaphor's entity and an antecedent's, as far as a resolver has built them.
        Entity = "entity",
    }
}
