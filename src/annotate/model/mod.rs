//! The trained annotator and its file. Each part is unpacked when it is first used.

mod cues;
mod embeddings;
mod example;
mod lemmatiser;
mod morphology;
mod namer;
mod network;
mod perceptron;
mod training;
mod v1;
mod vectors;
mod weights;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::example::{Example, Gold};
use self::lemmatiser::Lemmatiser;
use self::morphology::Morphology;
use self::namer::Namer;
pub(super) use self::network::Capitals;
use self::network::Network;
use self::training::{count_words, inventory};
use self::vectors::Vectors;
use super::Dependency;
use super::names::Class;
use super::token::Token;
use crate::document::{Document, Span, Str, Word};
use crate::output::versioned::Kind;
use crate::{Error, Result, input, output};

/// Any change to a part's fields or features is a new version.
const FILE: Kind = Kind { name: "annotator", version: 2 };

/// A tagger, a lemmatiser, a dependency parser and a finder of names for one language.
pub struct Annotator {
    /// For messages.
    path: PathBuf,
    header: Header,
    models: Models,
    morphology: Stored<Morphology>,
    lemmatiser: Option<Stored<Lemmatiser>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    credits: Vec<String>,
    sentences: usize,
    words: usize,
    english: bool,
    column: TagColumn,
    /// In order.
    tags: Vec<String>,
}

/// The column that the tagger fills and the other parts read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum TagColumn {
    Xpos,
    Upos,
}

impl TagColumn {
    pub fn of(self, word: &Word) -> Str {
        if self == Self::Xpos { word.xpos } else { word.upos }
    }

    pub fn of_mut(self, word: &mut Word) -> &mut Str {
        if self == Self::Xpos { &mut word.xpos } else { &mut word.upos }
    }

    pub fn tokens(self, document: &Document, span: Span) -> Vec<Token<'_>> {
        span.words().map(|word| Token::new(document.form(word), &document[self.of(&document[word])])).collect()
    }
}

/// The parts that differ between the versions of the file.
enum Models {
    V1 { tagger: Stored<v1::Tagger>, parser: Stored<v1::Parser>, namer: Option<Stored<v1::Namer>> },
    V2 { network: Stored<Network>, vectors: Stored<Vectors>, namer: Option<Stored<Namer>> },
}

/// The tags and dependencies of a sentence's words. Either may be empty.
#[derive(Clone, Default)]
pub(super) struct Syntax<'a> {
    pub tags: Vec<&'a str>,
    pub dependencies: Vec<Dependency<'a>>,
}

trait Component: DeserializeOwned {
    /// Whether its sizes are such that it cannot index out of bounds.
    fn is_sound(&self) -> bool;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Stored<T> {
    #[serde(with = "crate::learn::bytes")]
    packed: Vec<u8>,
    #[serde(skip, default = "OnceLock::new")]
    unpacked: OnceLock<Result<T, String>>,
}

impl<T: Component> Stored<T> {
    fn new(part: &T) -> Result<Self>
    where
        T: Serialize,
    {
        Ok(Self { packed: FILE.store(&(), part)?, unpacked: OnceLock::new() })
    }

    fn sum(&self) -> &[u8] {
        self.packed.last_chunk::<4>().map_or(&[], |sum| sum)
    }

    fn get(&self, path: &Path) -> Result<&T> {
        let unpack = || {
            let file = FILE.open(&self.packed, path)?;
            let part: T = file.body()?;
            if part.is_sound() { Ok(part) } else { Err(file.damaged("the sizes of a part do not fit together")) }
        };
        let unpacked = self.unpacked.get_or_init(|| unpack().map_err(|error| error.to_string()));
        unpacked.as_ref().map_err(|message| Error::Data(message.clone()))
    }
}

impl Annotator {
    /// The built-in model, trained on the UD English Web Treebank and GUM.
    pub fn english() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../../models/english.annotator"), Path::new("the built-in annotator"))
    }

    /// The annotator that `--annotator` names: `english`, or a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        if path.as_ref() == Path::new("english") { Self::english() } else { Self::load(path) }
    }

    /// Reads a file that [`save`](Self::save) wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&input::read_bytes(path.as_ref())?, path.as_ref())
    }

    /// Writes the model to one versioned file. One of version 1 is only read.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let Self { header, morphology, lemmatiser, models: Models::V2 { network, vectors, namer }, .. } = self else {
            return Err(Error::Usage(format!("{} is of version 1: copy the file instead", self.path.display())));
        };
        output::write_file(path.as_ref(), &FILE.store(header, &(network, vectors, morphology, lemmatiser, namer))?)
    }

    fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self> {
        let file = FILE.open(bytes, path)?;
        let (models, morphology, lemmatiser) = if file.version == 1 {
            let (tagger, parser, morphology, lemmatiser, namer) = file.body()?;
            (Models::V1 { tagger, parser, namer }, morphology, lemmatiser)
        } else {
            let (network, vectors, morphology, lemmatiser, namer) = file.body()?;
            (Models::V2 { network, vectors, namer }, morphology, lemmatiser)
        };
        Ok(Self { path: path.into(), header: file.header()?, models, morphology, lemmatiser })
    }

    /// Each packed part ends in its own checksum, so those stand for the parts.
    pub(super) fn checksum(&self) -> u32 {
        let (first, second, namer) = match &self.models {
            Models::V1 { tagger, parser, namer } => (tagger.sum(), parser.sum(), namer.as_ref().map(Stored::sum)),
            Models::V2 { network, vectors, namer } => (network.sum(), vectors.sum(), namer.as_ref().map(Stored::sum)),
        };
        let lemmatiser = self.lemmatiser.as_ref().map_or(&[][..], Stored::sum);
        crc32fast::hash(&[first, second, self.morphology.sum(), lemmatiser, namer.unwrap_or_default()].concat())
    }

    pub(super) fn is_english(&self) -> bool {
        self.header.english
    }

    pub(super) fn column(&self) -> TagColumn {
        self.header.column
    }

    /// A sentence with tags that the parts know: the corpus's own where possible.
    pub(super) fn tokens<'a>(&'a self, document: &'a Document, sentence: Span) -> Result<Vec<Token<'a>>> {
        let mut tokens = self.column().tokens(document, sentence);
        let is_known = |token: &Token| self.header.tags.binary_search_by(|tag| tag.as_str().cmp(token.tag)).is_ok();
        let unknown = tokens.iter().filter(|token| !is_known(token)).count();
        if unknown > 0 {
            let is_another_tag_set = 2 * unknown > tokens.len();
            let predicted = self.tag(document, &[sentence], &Capitals::default(), false)?.swap_remove(0).tags;
            for (token, tag) in
                tokens.iter_mut().zip(predicted).filter(|(token, _)| is_another_tag_set || !is_known(token))
            {
                token.tag = tag;
            }
        }
        Ok(tokens)
    }

    /// The tags of some sentences. With `parse`, their dependencies too, if those come from the same pass.
    pub(super) fn tag(
        &self,
        document: &Document,
        sentences: &[Span],
        capitals: &Capitals,
        parse: bool,
    ) -> Result<Vec<Syntax<'_>>> {
        let sentences = sentences.iter().map(|&sentence| self.column().tokens(document, sentence));
        match &self.models {
            Models::V1 { tagger, .. } => {
                let tagger = tagger.get(&self.path)?;
                Ok(sentences.map(|tokens| Syntax { tags: tagger.tag(&tokens), ..Syntax::default() }).collect())
            }
            Models::V2 { network, vectors, .. } => {
                let (network, vectors) = (network.get(&self.path)?, vectors.get(&self.path)?);
                Ok(network.analyse(&sentences.collect::<Vec<_>>(), capitals, vectors, parse))
            }
        }
    }

    /// The dependencies of some sentences.
    pub(super) fn parse<'a>(
        &'a self,
        document: &Document,
        sentences: &[Span],
        capitals: &Capitals,
    ) -> Result<Vec<Vec<Dependency<'a>>>> {
        match &self.models {
            Models::V1 { parser, .. } => {
                let parser = parser.get(&self.path)?;
                sentences.iter().map(|&sentence| Ok(parser.parse(&self.tokens(document, sentence)?))).collect()
            }
            Models::V2 { .. } => {
                Ok(self.tag(document, sentences, capitals, true)?.into_iter().map(|it| it.dependencies).collect())
            }
        }
    }

    pub(super) fn morphology(&self) -> Result<&Morphology> {
        self.morphology.get(&self.path)
    }

    pub(super) fn lemmatiser(&self) -> Result<Option<&Lemmatiser>> {
        self.lemmatiser.as_ref().map(|part| part.get(&self.path)).transpose()
    }

    pub(super) fn knows_names(&self) -> bool {
        matches!(self.models, Models::V1 { namer: Some(_), .. } | Models::V2 { namer: Some(_), .. })
    }

    /// The class of each name among a whole document's tokens.
    pub(super) fn classify(&self, document: &Document, tokens: &[Token], names: &[Span]) -> Result<Vec<Class>> {
        Ok(match &self.models {
            Models::V1 { namer: Some(namer), .. } => namer.get(&self.path)?.classify(tokens, names),
            Models::V2 { namer: Some(namer), vectors, .. } if !names.is_empty() => {
                namer.get(&self.path)?.classify(document, tokens, names, vectors.get(&self.path)?)
            }
            _ => vec![Class::Other; names.len()],
        })
    }
}

impl fmt::Debug for Annotator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Annotator").field("path", &self.path).field("header", &self.header).finish_non_exhaustive()
    }
}
