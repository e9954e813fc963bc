//! Plain text: paragraphs, sentences and words, split by rule as the English UD treebanks split them.
//!
//! The spacing is kept in CoNLL-U's notation: `# newpar`, `# text` and `SpaceAfter=No`.

mod paragraphs;
mod sentences;
mod words;

use std::fmt::Write;

use crate::document::{Document, Format, Str, Text, Word};

/// A word, as a slice of the text.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    space_after: bool,
}

/// The document of a text; `name` goes into its comments.
pub(crate) fn read(source: &str, name: &str) -> Document {
    let mut document = Document::default();
    document.text = Text::from_source(source.to_owned());
    document.carried_format = Format::Conllu;
    let no_space = document.text.add("SpaceAfter=No");
    let id = name.replace(|letter: char| letter == '/' || words::is_space(letter), "_");
    let mut opening = format!("# newdoc id = {}\n", name.replace(char::is_control, "_"));
    for paragraph in paragraphs::split(source) {
        let tokens = words::split(paragraph);
        opening.push_str("# newpar\n");
        for sentence in sentences::split(&tokens) {
            document.words.extend(sentence.iter().map(|token| Word {
                form: Str::within(source, token.text),
                carried: if token.space_after { Str::EMPTY } else { no_space },
                ..Word::default()
            }));
            let mut comments = std::mem::take(&mut opening);
            let _ =
                writeln!(comments, "# sent_id = {id}-{}\n# text = {}", document.sentences.len() + 1, join(sentence));
            let comments = document.text.add(&comments);
            document.end_sentence(comments);
        }
    }
    document
}

fn join(tokens: &[Token]) -> String {
    let mut text: String =
        tokens.iter().flat_map(|token| [token.text, if token.space_after { " " } else { "" }]).collect();
    text.truncate(text.trim_end().len());
    text
}
