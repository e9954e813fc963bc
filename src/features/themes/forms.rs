//! The words themselves. A learner memorises them, which is the thesis's warning.

use std::borrow::Cow;

use super::Theme;
use crate::document::{Node, WordId};
use crate::features::feature::features;
use crate::features::prepared::Site;
use crate::features::value::{Label, Text, Value, Values};

pub(super) const FEATURES: Theme = &[features! { mention |m|
    /// The words, joined by spaces
    "text", Words: Text = if m.extent.is_zero() { head_text(m) } else { Text(m.document().text_of(&m.extent).into()) };
    /// The head word
    "head_text", Words: Text = head_text(m);
    /// The words in lower case
    "phrase_form", Forms: Phrase = Phrase(m);
    /// The head in lower case
    "head_form", Forms: Form = Form(m, Some(m.head_word()));
    /// The first word in lower case
    "first_form", Forms: Form = Form(m, Some(m.span.first));
    /// The last word in lower case
    "last_form", Forms: Form = Form(m, Some(m.span.last));
    /// The word before it in its sentence, in lower case
    "preceding_form", Forms: Form = Form(m, m.beside()[0]);
    /// The word after it in its sentence, in lower case
    "following_form", Forms: Form = Form(m, m.beside()[1]);
    /// Its governor in lower case
    "governor_form", Forms: Form = Form(m, m.wording().governor);
    /// The genre of its document
    "document_genre", Forms: Label = Label(m.document().genre.as_str().into());
}];

fn head_text(m: Site) -> Text {
    let document = m.document();
    Text(match m.head {
        Node::Word(word) => document.form(word).into(),
        Node::Empty(node) => document[document[node].word.form].into(),
    })
}

/// A word that may be absent. Forms that differ only in full stops and apostrophes have one code.
struct Form<'a>(Site<'a>, Option<WordId>);

impl<'a> Value<'a> for Form<'a> {
    const VALUES: Values = Values::Words;

    fn code(self) -> u32 {
        self.1.map_or(0, |word| self.0.words().form(word).short())
    }

    fn spell(self) -> Cow<'a, str> {
        self.1.map_or("none", |word| self.0.words().lower(word)).into()
    }
}

/// Phrases that `normalised_match` finds equal have one code.
struct Phrase<'a>(Site<'a>);

impl<'a> Value<'a> for Phrase<'a> {
    const VALUES: Values = Values::Words;

    fn code(self) -> u32 {
        self.0.wording().text.short()
    }

    fn spell(self) -> Cow<'a, str> {
        self.0.document().text_of(&self.0.extent).to_lowercase().into()
    }
}
