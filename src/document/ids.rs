//! Positions in a document's arrays.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// The id at an array index. The size limit of a document keeps it within 32 bits.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// The array index.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A word, counted from 0 through the document. Multiword tokens and empty nodes are not words.
    WordId;
    /// A sentence, counted from 0.
    SentenceId;
    /// An empty node, counted from 0 through the document.
    EmptyNodeId;
    /// A phrase of a constituent tree, in preorder through the document.
    PhraseId;
    /// A mention, in text order.
    MentionId;
    /// An entity, in the order of first mentions.
    EntityId;
}
