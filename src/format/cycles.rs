//! Keeps dependencies free of cycles.

use crate::document::{Head, Word, WordId};

/// Room for the search, kept from one sentence to the next.
#[derive(Default)]
pub(super) struct Cycles(Vec<usize>);

impl Cycles {
    /// Cuts each cycle among a sentence's words, the first of which is word `first` of the document,
    /// and tells `on_cut` which of them lost which head.
    ///
    /// It walks up from each word, marking the way: a walk that meets its own mark has found a cycle.
    pub fn cut(&mut self, words: &mut [Word], first: usize, mut on_cut: impl FnMut(usize, WordId)) {
        if self.all_reach_a_root(words, first) {
            return;
        }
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
                    on_cut(at, head);
                    break;
                }
                at = head.index() - first;
            }
        }
    }

    /// A quick test for the usual case, with no branch on a path's length: each word takes its ancestor's ancestor.
    fn all_reach_a_root(&mut self, words: &[Word], first: usize) -> bool {
        // Words count from 1 here, and 0 stands above the roots.
        let above = &mut self.0;
        above.clear();
        above.push(0);
        above.extend(
            words.iter().map(|word| if let Head::Word(head) = word.head { head.index() - first + 1 } else { 0 }),
        );
        (0..3).any(|_| {
            (1..above.len()).fold(0, |left, at| {
                above[at] = above[above[above[above[at]]]];
                left | above[at]
            }) == 0
        })
    }
}
