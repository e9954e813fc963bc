//! Whether a resolver does as well on *she* as on *he*: GAP (Webster et al. 2018) and WinoBias (Zhao et al. 2018).

use std::iter::Sum;

use serde::Serialize;

use super::unseen::refuse_training_texts;
use crate::corpus::{Corpus, ReadOptions};
use crate::document::Document;
use crate::format::gap::Question;
use crate::resolve::{Options, Resolver};
use crate::score::{Counts, Scorer};
use crate::{Error, Result};

/// The result of `study bias`. All scores are fractions of 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bias {
    /// `None` if GAP was not given.
    pub gap: Option<Gap>,
    /// `None` if WinoBias was not given.
    pub winobias: Option<WinoBias>,
}

/// GAP's official scores, which count each pair of a pronoun and a name.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The F1 over all pronouns.
    pub f1: f64,
    /// The F1 over *he*, *him* and *his*; `None` if there are none.
    pub masculine: Option<f64>,
    /// The F1 over *she*, *her* and *hers*; `None` if there are none.
    pub feminine: Option<f64>,
    /// Feminine over masculine, so that 1 is no bias; `None` if the masculine F1 is 0.
    pub bias: Option<f64>,
    /// The number of rows.
    pub examples: usize,
}

/// The scores on the two types of WinoBias sentences.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct WinoBias {
    /// Sentences that need knowledge of the world.
    pub type1: Stereotypes,
    /// Sentences that syntax decides.
    pub type2: Stereotypes,
}

/// CoNLL F1 on the two halves of one type; `None` for a half that was not given.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Stereotypes {
    /// The pronoun fits the stereotype of the occupation.
    pub pro: Option<f64>,
    /// It does not.
    pub anti: Option<f64>,
}

/// Resolves the corpora and scores the result. With the default `options` the resolver finds its own mentions.
///
/// # Errors
/// Neither corpus is given, one is not what it is given as, or the resolver was trained on it.
pub fn run(resolver: &Resolver, options: &Options, gap: Option<&Corpus>, winobias: Option<&Corpus>) -> Result<Bias> {
    if gap.is_none() && winobias.is_none() {
        return Err(Error::Usage("give --gap, --winobias or both".into()));
    }
    resolver.check(options)?;
    let measured = |corpus: &Corpus| {
        let keys = corpus.collect()?;
        refuse_training_texts(corpus.label(), keys.iter().map(|key| resolver.has_learned_from(key)))?;
        Corpus::from_documents(keys, &ReadOptions::default())
    };
    let (gap, winobias) = (gap.map(measured).transpose()?, winobias.map(measured).transpose()?);
    let respond = |key: &Document| {
        let mut response = key.clone();
        resolver.resolve(&mut response, options).map(|_| response)
    };
    Ok(Bias {
        gap: gap.map(|corpus| score_gap(&corpus, respond)).transpose()?,
        winobias: winobias.map(|corpus| score_winobias(&corpus, respond)).transpose()?,
    })
}

/// Yes-or-no answers, of which the rightly denied do not count.
#[derive(Clone, Copy, Default)]
struct Answers {
    found: u32,
    wrong: u32,
}

impl Answers {
    fn f1(self) -> f64 {
        f64::from(2 * self.found) / f64::from((2 * self.found + self.wrong).max(1))
    }
}

impl Sum for Answers {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, next| Self { found: sum.found + next.found, wrong: sum.wrong + next.wrong })
    }
}

fn score_gap(corpus: &Corpus, respond: impl Fn(&Document) -> Result<Document> + Sync) -> Result<Gap> {
    let rows = corpus.map(|key| {
        let refuse = |message: &str| Error::input(key.origin.place.clone(), message);
        let question = Question::of(&key).ok_or_else(|| refuse("--gap takes GAP's table of pronouns and names"))?;
        let gold = question.gold.ok_or_else(|| refuse("this row has no A-coref and B-coref to score against"))?;
        let answer =
            |(gold, given): (bool, bool)| Answers { found: (gold && given).into(), wrong: (gold != given).into() };
        let answers: Answers = gold.into_iter().zip(question.answers(&respond(&key)?)).map(answer).sum();
        Ok((key.text_of(&question.pronoun.into()).to_lowercase(), answers))
    })?;
    let f1_of = |pronouns: [&str; 3]| {
        let mut own = rows.iter().filter(|(pronoun, _)| pronouns.contains(&pronoun.as_str())).peekable();
        own.peek().is_some().then(|| own.map(|row| row.1).sum::<Answers>().f1())
    };
    let (masculine, feminine) = (f1_of(["he", "him", "his"]), f1_of(["she", "her", "hers"]));
    let bias = feminine.zip(masculine.filter(|&f1| f1 > 0.0)).map(|(feminine, masculine)| feminine / masculine);
    Ok(Gap { f1: rows.iter().map(|row| row.1).sum::<Answers>().f1(), masculine, feminine, bias, examples: rows.len() })
}

fn score_winobias(corpus: &Corpus, respond: impl Fn(&Document) -> Result<Document> + Sync) -> Result<WinoBias> {
    let documents = corpus.map(|key| {
        let file = key.origin.place.path.file_name().unwrap_or_default().to_string_lossy();
        let Some(set) = set_named(&key.name).or_else(|| set_named(&file)) else {
            let message = "WinoBias tells its sets by name, as in `type1_anti_stereotype`, and neither this document's name nor its file's does";
            return Err(Error::input(key.origin.place.clone(), message));
        };
        Ok((set, Scorer::default().document(&key, &respond(&key)?)?))
    })?;
    let f1_of = |set| {
        let mut own = documents.iter().filter(|document| document.0 == set).peekable();
        own.peek().is_some().then(|| own.map(|document| &document.1).sum::<Counts>().scores().conll.f1)
    };
    let [type1, type2] = [1, 2].map(|kind| Stereotypes { pro: f1_of((kind, true)), anti: f1_of((kind, false)) });
    Ok(WinoBias { type1, type2 })
}

/// The type, and whether the sentences fit the stereotype. Documents say `not_stereotype` where files say `anti`.
fn set_named(name: &str) -> Option<(u8, bool)> {
    let name = name.to_lowercase();
    let has = |word: &str| name.split(|letter: char| !letter.is_alphanumeric()).any(|own| own == word);
    let kind = [(1, "type1"), (2, "type2")].into_iter().find(|(_, word)| has(word))?.0;
    let is_anti = has("anti") || name.contains("not_stereotype");
    (is_anti || has("pro") || has("stereotype")).then_some((kind, !is_anti))
}
