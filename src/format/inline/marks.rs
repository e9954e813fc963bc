//! Takes the marks out of a text, in each notation.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A text without its marks.
#[derive(Default)]
pub(super) struct Unmarked<'a> {
    pub text: String,
    /// The byte of the text before which each empty node stands, and its form.
    pub zeros: Vec<(usize, &'a str)>,
    pub mentions: Vec<Marked<'a>>,
    /// How many marks have no partner.
    pub unpaired: usize,
}

pub(super) struct Marked<'a> {
    pub chain: &'a str,
    pub bytes: Vec<Range<usize>>,
    pub zeros: Range<usize>,
}

/// A byte of the text, and how many zeros come before it.
type Place = (usize, usize);

impl<'a> Unmarked<'a> {
    fn here(&self) -> Place {
        (self.text.len(), self.zeros.len())
    }

    fn close(&mut self, chain: &'a str, (byte, zero): Place) {
        let bytes = std::iter::once(byte..self.text.len()).collect();
        self.mentions.push(Marked { chain, bytes, zeros: zero..self.zeros.len() });
    }

    /// `Her|[e1],[e2 oar|e2]`, where `##` starts an empty node.
    pub fn of_bars(line: &'a str) -> Self {
        let (mut unmarked, mut open) = (Self::default(), FxHashMap::<&str, Vec<Place>>::default());
        for token in line.split_whitespace() {
            let marked = token.rsplit_once('|').and_then(|(form, marks)| Some((form, bar_marks(marks)?)));
            let ((form, mut marks), start) = (marked.unwrap_or((token, Vec::new())), unmarked.here());
            match form.strip_prefix("##") {
                Some(form) => unmarked.zeros.push((start.0, form)),
                None => unmarked.text.extend([form, " "]),
            }
            // A mention that ends on this word has started before it.
            marks.sort_by_key(|&(_, opens, _)| opens);
            for (chain, opens, closes) in marks {
                match (opens, closes) {
                    (true, true) => unmarked.close(chain, start),
                    (true, false) => open.entry(chain).or_default().push(start),
                    _ => match open.get_mut(chain).and_then(Vec::pop) {
                        Some(start) => unmarked.close(chain, start),
                        None => unmarked.unpaired += 1,
                    },
                }
            }
        }
        unmarked.unpaired += open.values().map(Vec::len).sum::<usize>();
        unmarked
    }

    /// `<m> <m> Her | 1 </m> oar | 2 </m>`
    pub fn of_tags(line: &'a str) -> Self {
        let (mut unmarked, mut open) = (Self::default(), Vec::new());
        for (number, stretch) in line.split("<m>").enumerate() {
            open.extend((number > 0).then(|| unmarked.here()));
            for piece in stretch.split_inclusive("</m>") {
                let inside = piece.strip_suffix("</m>");
                let numbered =
                    inside.and_then(|inside| inside.rsplit_once('|')).map(|(words, chain)| (words, chain.trim()));
                let numbered = numbered.filter(|(_, chain)| !chain.is_empty() && !chain.contains(char::is_whitespace));
                unmarked.text.extend([numbered.map_or(inside.unwrap_or(piece), |(words, _)| words), " "]);
                match (numbered, inside.and_then(|_| open.pop())) {
                    (Some((_, chain)), Some(start)) => unmarked.close(chain, start),
                    _ => unmarked.unpaired += usize::from(inside.is_some()),
                }
            }
        }
        unmarked.unpaired += open.len();
        unmarked
    }

    /// `[[Her]1 oar]2`, with `[∅]1` for a zero and `…` at a gap. Brackets without a number are the text's own.
    pub fn of_brackets(text: &'a str) -> Self {
        let number = |end: usize| &text[end + 1..][..text[end + 1..].bytes().take_while(u8::is_ascii_digit).count()];
        let (mut unmarked, mut open, mut marks) = (Self::default(), Vec::new(), Vec::new());
        for (at, bracket) in text.match_indices(['[', ']']) {
            if bracket == "[" {
                open.push(at);
                continue;
            }
            match (open.pop(), number(at)) {
                (_, "") => {}
                (Some(start), chain) => marks.extend([(start, None), (at, Some(chain))]),
                (None, _) => {
                    unmarked.unpaired += 1;
                    marks.push((at, Some(number(at))));
                }
            }
        }
        unmarked.unpaired += open.len();
        marks.sort_unstable();
        let (mut end, mut open, mut paused) = (0, Vec::new(), FxHashMap::<&str, usize>::default());
        for (at, chain) in marks {
            let before = &text[end.min(at)..at];
            let Some(chain) = chain else {
                unmarked.text.push_str(before);
                let resumes = !paused.is_empty() && text[at + 1..].starts_with('…');
                open.push((unmarked.here(), resumes));
                end = at + 1 + if resumes { '…'.len_utf8() } else { 0 };
                continue;
            };
            end = at + 1 + chain.len();
            let pauses = before.ends_with('…') && text[end..].contains("[…");
            match before {
                "∅" => unmarked.zeros.push((unmarked.text.len(), "")),
                _ => unmarked.text.push_str(if pauses { before.trim_end_matches('…') } else { before }),
            }
            let Some((start, resumes)) = open.pop() else { continue };
            let mention = match resumes.then(|| paused.remove(chain)).flatten() {
                Some(mention) => {
                    unmarked.mentions[mention].bytes.push(start.0..unmarked.text.len());
                    mention
                }
                None => {
                    // `show` does not say that a zero among a mention's words is one of its nodes.
                    unmarked.close(chain, if before == "∅" { start } else { (start.0, unmarked.zeros.len()) });
                    unmarked.mentions.len() - 1
                }
            };
            paused.extend(pauses.then_some((chain, mention)));
        }
        unmarked.text.push_str(&text[end..]);
        unmarked
    }
}

/// Each mark's chain, whether it opens, and whether it closes. `None` if the bar is part of a word.
fn bar_marks(marks: &str) -> Option<Vec<(&str, bool, bool)>> {
    let mark = |mark| {
        let chain = str::trim_matches(mark, ['[', ']']);
        let is_chain =
            !chain.is_empty() && chain.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
        (is_chain && chain != mark).then_some((chain, mark.starts_with('['), mark.ends_with(']')))
    };
    marks
        .split(',')
        .filter(|mark| !mark.is_empty())
        .map(mark)
        .collect::<Option<Vec<_>>>()
        .filter(|marks| !marks.is_empty())
}
