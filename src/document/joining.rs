//! Joins sentences, for tools that cannot hold a mention over a sentence break.

use super::{Document, Head, Sentence, SentenceId, WordId};

impl Document {
    /// Makes one sentence of all those that a mention reaches over, and returns how many breaks that removed.
    /// The roots of the later ones hang from the first root as `parataxis`.
    pub(crate) fn join_crossed_sentences(&mut self) -> usize {
        let mut hulls = self.coreference.mentions.iter().filter_map(|mention| mention.extent.hull()).peekable();
        let mut joined: Vec<Sentence> = Vec::with_capacity(self.sentences.len());
        let mut new_ids = Vec::with_capacity(self.sentences.len());
        let mut reach = WordId(0);
        for &sentence in &self.sentences {
            match joined.last_mut().filter(|_| reach >= sentence.span.first) {
                Some(open) => open.span.last = sentence.span.last,
                None => joined.push(sentence),
            }
            new_ids.push(SentenceId::new(joined.len() - 1));
            while let Some(hull) = hulls.next_if(|hull| hull.first <= sentence.span.last) {
                reach = reach.max(hull.last);
            }
        }
        let removed = self.sentences.len() - joined.len();
        if removed > 0 {
            self.empty_nodes.iter_mut().for_each(|node| node.sentence = new_ids[node.sentence.index()]);
            self.sentences = joined;
            self.keep_one_root_a_sentence();
        }
        removed
    }

    fn keep_one_root_a_sentence(&mut self) {
        let parataxis = self.text.add("parataxis");
        for sentence in &self.sentences {
            let words = sentence.span.words().zip(&mut self.words[sentence.range()]);
            let mut roots = words.filter(|(_, word)| word.head == Head::Root);
            let Some((first, _)) = roots.next() else { continue };
            roots.for_each(|(_, word)| (word.head, word.deprel) = (Head::Word(first), parataxis));
        }
    }
}
