//! Variants of a format that some programs insist on.

use super::penn;
use crate::document::{Document, Format, Phrase, Str, UNKNOWN_GENRE};
use crate::{Error, Result};

crate::choices! {
    /// Whose scripts an output is meant for.
    #[non_exhaustive]
    pub enum Dialect {
        /// conll2012 or jsonlines as e2e-coref and wl-coref read them: OntoNotes' names, genres and parse column
        E2e = "e2e",
        /// inline as `<m> Ann | 1 </m>`, in place of CRAC's `Ann|[e1]`
        Tags = "tags",
    }
}

impl Dialect {
    pub(crate) fn check(self, format: Format) -> Result<()> {
        let (needs, formats) = match self {
            Self::E2e => (super::Holds::Ontonotes, "conll2012 and jsonlines"),
            Self::Tags => (super::Holds::Marks, "inline"),
        };
        (format.holds(needs).then_some(()))
            .ok_or_else(|| Error::Usage(format!("--dialect {self} is for {formats}, not {format}")))
    }
}

/// The genres of OntoNotes, which these resolvers take from the first two letters of a name, with other corpora's
/// names for similar texts. The first is for all the rest.
const GENRES: [(&str, &[&str]); 7] = [
    ("nw", &[]),
    ("bc", &["interview", "speech", "podcast", "court", "vlog"]),
    ("bn", &[]),
    ("mz", &["academic", "bio", "essay", "fiction", "textbook", "voyage"]),
    ("pt", &["bible"]),
    ("tc", &["conversation"]),
    ("wb", &["answers", "email", "letter", "newsgroup", "reddit", "reviews", "weblog", "whow"]),
];

const ESCAPES: [(&str, &str); 2] = [("(", "-LRB-"), (")", "-RRB-")];

/// A copy of the document that is written as OntoNotes is. It carries nothing in its source's notation.
pub(super) fn like_ontonotes(document: &Document, format: Format) -> Document {
    let mut copy = document.clone();
    (copy.name, copy.part, copy.carried_format) = (name(document), document.part.or(Some(0)), Format::Json);
    copy.genre = UNKNOWN_GENRE.into();
    copy.carried.clear();
    for word in &mut copy.words {
        word.carried = Str::EMPTY;
        if let Some((_, escape)) = ESCAPES.iter().find(|(bracket, _)| *bracket == &document[word.form]) {
            word.form = copy.text.add(escape);
        }
    }
    if format == Format::Conll2012 {
        if copy.name.matches('/').count() < 3 {
            log::warn!("wl-coref's script passes over documents whose names have fewer than three folders");
        }
        let top = copy.text.add("TOP");
        copy.phrases.clear();
        for span in document.sentences.iter().map(|sentence| sentence.span) {
            // The writer needs only the order of the phrases, and not their parents.
            let own = penn::phrases_of(document, span);
            copy.phrases.extend(own.is_empty().then_some(Phrase { label: top, span, parent: None }));
            copy.phrases.extend(own);
        }
    }
    copy
}

/// The name without spaces. One with no genre of OntoNotes gets three folders before it, as wl-coref expects.
fn name(document: &Document) -> String {
    let name = document.name.replace(char::is_whitespace, "_");
    if name.split_once('/').is_some_and(|(folder, _)| GENRES.iter().any(|(genre, _)| *genre == folder)) {
        return name;
    }
    let own = document.genre.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let (genre, _) = GENRES.iter().find(|(genre, like)| *genre == own || like.contains(&&*own)).unwrap_or(&GENRES[0]);
    format!("{genre}/{}/00/{name}", if own.is_empty() { UNKNOWN_GENRE } else { &own })
}
