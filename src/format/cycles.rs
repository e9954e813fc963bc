//! Keeps dependencies free of cycles.

use crate::document::{Head, Word};

/// Room for the search, kept from one sentence to the next.
#[derive(Default)]
pub(super) struct Cycles(Vec<usize>);

impl Cycles {
    /// Cuts each cycle among a sentence's words, the first of which is word `first` of the document,
    /// and tells `on_cut` which of them lost its head.
    ///
    /// It walks up from each word, marking the way: a walk that meets its own mark has found a cycle.
    pub fn cut(&mut self, words: &mut [Word], first: usize, mut on_cut: impl FnMut(usize)) {
        let visits = &mut self.0;
        visits.clear();
        visits.resize(words.len(), usize::MAX);
        for walk in 0..words.len() {
            let mut at = walk;
            while visits[at] == usize::MAX {
                visits[at] = walk;
                let Head::Word(head) = words[at].head else { break };
                if visits[head.index() - first] == walk {
                    words[at].head = Head::Unknown;
                    on_cut(at);
                    break;
                }
                at = head.index() - first;
            }
        }
    }
}
