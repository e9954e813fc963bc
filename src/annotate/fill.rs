//! Writes each computed layer into the cells that a document leaves empty.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::english::penn;
use super::model::{Capitals, TagColumn};
use super::token::tokens;
use super::{Annotator, Dependency, Mode, Settings, names, trees};
use crate::document::{Document, Head, Layer, Name, Span, Str, Text, Word, WordId};
use crate::{Error, Result};

pub(super) const FROM_TREES: &str = "dependencies are derived from the constituent trees";

/// How many sentences go to the tagger and parser together.
const GROUP: usize = 48;

/// Whether the document, or one of its sentences, lacks the layer.
pub(super) fn is_missing(document: &Document, layer: Layer) -> bool {
    let mut sentences = document.sentences.iter().map(|sentence| &document.words[sentence.range()]);
    match layer {
        Layer::Tags => sentences.any(|words| lacks(words, |word| word.xpos) || lacks(words, |word| word.upos)),
        Layer::Dependencies => sentences.any(lacks_heads),
        _ if document.derived.contains(&layer) => false,
        // OntoNotes gives the lemmas of a few words only.
        Layer::Lemmas => 2 * document.words.iter().filter(|word| word.lemma.is_empty()).count() > document.words.len(),
        _ => !document.has(layer),
    }
}

fn lacks(words: &[Word], cell: impl Fn(&Word) -> Str) -> bool {
    words.iter().all(|word| cell(word).is_empty())
}

fn lacks_heads(words: &[Word]) -> bool {
    words.iter().all(|word| word.head == Head::Unknown)
}

pub(super) struct Filler<'a> {
    settings: &'a Settings,
    /// The layers that came from the annotator.
    added: BTreeSet<Layer>,
}

impl<'a> Filler<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, added: BTreeSet::new() }
    }

    fn annotator(&self) -> Result<&'a Annotator> {
        static ENGLISH: LazyLock<Result<Annotator>> = LazyLock::new(Annotator::english);
        match &self.settings.annotator {
            Some(annotator) => Ok(annotator),
            None => ENGLISH.as_ref().map_err(|error| Error::Data(error.to_string())),
        }
    }

    pub fn fill(mut self, document: &mut Document, wanted: &BTreeSet<Layer>) -> Result<()> {
        let is_english = self.settings.annotator.as_ref().is_none_or(|annotator| annotator.is_english());
        let with_heads = wanted.contains(&Layer::Dependencies);
        let parsed = if wanted.contains(&Layer::Tags) { self.tags(document, with_heads)? } else { Vec::new() };
        if with_heads {
            if is_english && self.settings.mode != Mode::Always && from_trees(document) {
                log::info!("{FROM_TREES}");
            }
            self.dependencies(document, parsed)?;
        }
        let with_features = wanted.contains(&Layer::Morphology);
        if with_features || wanted.contains(&Layer::Tags) {
            let has_own_tags = is_english && !self.added.contains(&Layer::Tags) && has_penn_tags(document);
            if has_own_tags { from_penn_tags(document, with_features) } else { self.analyses(document, with_features)? }
        }
        if wanted.contains(&Layer::Lemmas) {
            self.lemmas(document)?;
        }
        if wanted.contains(&Layer::Names) {
            self.names(document)?;
        }
        self.report();
        document.derived.extend(self.added);
        Ok(())
    }

    fn report(&self) {
        if !self.added.is_empty() {
            let layers = Layer::list(&self.added);
            let annotator = if self.settings.annotator.is_some() { "given" } else { "built-in English" };
            log::info!("the {annotator} annotator adds {layers}");
        }
    }

    /// Returns the dependencies that were found along with the tags.
    fn tags(&mut self, document: &mut Document, with_heads: bool) -> Result<Computed<Dependency<'a>>> {
        let column = self.settings.annotator.as_ref().map_or(TagColumn::Xpos, |model| model.column());
        let is_bare = |words: &[Word]| lacks(words, |word| column.of(word));
        let tag = |group: &[Span], capitals: &Capitals| self.annotator()?.tag(document, group, capitals, with_heads);
        let (tagged, parsed): (Computed<_>, Computed<_>) = (each_group(document, is_bare, tag)?.into_iter())
            .map(|(span, syntax)| ((span, syntax.tags), (span, syntax.dependencies)))
            .unzip();
        self.added.extend((!tagged.is_empty()).then_some(Layer::Tags));
        store(document, tagged, |word, tag, strings| strings.fill(column.of_mut(word), tag));
        Ok(parsed)
    }

    fn dependencies(&mut self, document: &mut Document, mut known: Computed<Dependency<'a>>) -> Result<()> {
        self.added.extend(is_missing(document, Layer::Dependencies).then_some(Layer::Dependencies));
        known.retain(|(span, _)| lacks_heads(&document.words[span.range()]));
        store_dependencies(document, known);
        let parse = |group: &[Span], capitals: &Capitals| self.annotator()?.parse(document, group, capitals);
        let parsed = each_group(document, lacks_heads, parse)?;
        store_dependencies(document, parsed);
        Ok(())
    }

    /// The other tag column, and morphology.
    fn analyses(&mut self, document: &mut Document, with_features: bool) -> Result<()> {
        let annotator = self.annotator()?;
        let analysed = each_sentence(
            document,
            |_| true,
            |span| {
                let relations: Vec<&str> = span.words().map(|word| &document[document[word].deprel]).collect();
                Ok(annotator.morphology()?.analyse(&annotator.tokens(document, span)?, &relations))
            },
        )?;
        store(document, analysed, |word, analysis, strings| {
            let Some(analysis) = analysis else { return };
            strings.fill(&mut word.upos, &analysis.upos);
            strings.fill(&mut word.xpos, &analysis.xpos);
            if with_features {
                strings.fill(&mut word.feats, &analysis.feats);
            }
        });
        self.added.extend(with_features.then_some(Layer::Morphology));
        Ok(())
    }

    fn lemmas(&mut self, document: &mut Document) -> Result<()> {
        let annotator = self.annotator()?;
        let Some(lemmatiser) = annotator.lemmatiser()? else { return Ok(()) };
        let lemmas = each_sentence(
            document,
            |_| true,
            |span| Ok(annotator.tokens(document, span)?.iter().map(|token| lemmatiser.lemma(token)).collect()),
        )?;
        store(document, lemmas, |word, lemma: String, strings| {
            if word.lemma.is_empty() {
                word.lemma = if strings.text[word.form] == lemma { word.form } else { strings.text.add(&lemma) };
            }
        });
        self.added.insert(Layer::Lemmas);
        Ok(())
    }

    fn names(&mut self, document: &mut Document) -> Result<()> {
        let Some(names) = names::find(document, self.annotator()?)? else { return Ok(()) };
        let mut strings = Strings { text: &mut document.text, known: FxHashMap::default() };
        document.names = names.into_iter().map(|(span, label)| Name { label: strings.add(label), span }).collect();
        self.added.insert(Layer::Names);
        Ok(())
    }
}

/// Derives the dependencies of the sentences that have a tree and no heads; says whether there were any.
pub(super) fn from_trees(document: &mut Document) -> bool {
    if !document.has(Layer::Trees) {
        return false;
    }
    let derive = |span: Span| Some((span, trees::dependencies(document, span, &tokens(document, span))?));
    let derived: Vec<_> = sentences_that(document, lacks_heads).into_iter().filter_map(derive).collect();
    let found = !derived.is_empty();
    store_dependencies(document, derived);
    document.derived.extend(found.then_some(Layer::Dependencies));
    found
}

fn has_penn_tags(document: &Document) -> bool {
    let first_words = tokens(document, document.sentences[0].span);
    2 * first_words.iter().filter(|token| penn::universal_tag(token, "").is_empty()).count() <= first_words.len()
}

/// Universal tags, and morphology, by rule.
pub(super) fn from_penn_tags(document: &mut Document, with_features: bool) {
    let analyse = |span: Span| {
        let analyses = span.words().zip(tokens(document, span)).map(|(word, token)| {
            let relation = &document[document[word].deprel];
            (penn::universal_tag(&token, relation), if with_features { penn::morphology(&token, relation) } else { "" })
        });
        (span, analyses.collect())
    };
    let analysed = document.sentences.iter().map(|sentence| analyse(sentence.span)).collect();
    store(document, analysed, |word, (upos, feats), strings| {
        strings.fill(&mut word.upos, upos);
        strings.fill(&mut word.feats, feats);
    });
    document.derived.extend(with_features.then_some(Layer::Morphology));
}

/// A value for each word of some sentences.
type Computed<T> = Vec<(Span, Vec<T>)>;

fn sentences_that(document: &Document, test: impl Fn(&[Word]) -> bool) -> Vec<Span> {
    document.sentences.iter().map(|sentence| sentence.span).filter(|span| test(&document.words[span.range()])).collect()
}

fn each_sentence<T: Send>(
    document: &Document,
    is_needed: impl Fn(&[Word]) -> bool,
    compute: impl Fn(Span) -> Result<Vec<T>> + Sync,
) -> Result<Computed<T>> {
    let spans = sentences_that(document, is_needed);
    let compute = |span: Span| Ok((span, compute(span)?));
    if !document.is_long() {
        spans.into_iter().map(compute).collect()
    } else {
        spans.into_par_iter().map(compute).collect()
    }
}

/// Like [`each_sentence`], for sentences of about one length at a time.
fn each_group<T: Send>(
    document: &Document,
    is_needed: impl Fn(&[Word]) -> bool,
    compute: impl Fn(&[Span], &Capitals) -> Result<Vec<T>> + Sync,
) -> Result<Vec<(Span, T)>> {
    let mut spans = sentences_that(document, is_needed);
    if spans.is_empty() {
        return Ok(Vec::new());
    }
    spans.sort_by_key(|span| span.range().len());
    let capitals = Capitals::of(document);
    let compute = |group: &[Span]| compute(group, &capitals);
    let groups: Result<Vec<Vec<T>>> = if !document.is_long() {
        spans.chunks(GROUP).map(compute).collect()
    } else {
        spans.par_chunks(GROUP).with_max_len(1).map(compute).collect()
    };
    Ok(spans.into_iter().zip(groups?.into_iter().flatten()).collect())
}

fn store<'s, T>(document: &mut Document, computed: Computed<T>, write: impl Fn(&mut Word, T, &mut Strings<'_, 's>)) {
    let mut strings = Strings { text: &mut document.text, known: FxHashMap::default() };
    for (span, values) in computed {
        for (word, value) in document.words[span.range()].iter_mut().zip(values) {
            write(word, value, &mut strings);
        }
    }
}

fn store_dependencies(document: &mut Document, mut computed: Computed<Dependency>) {
    for (span, dependencies) in &mut computed {
        dependencies.iter_mut().filter_map(|word| word.head.as_mut()).for_each(|head| *head += span.first.index());
    }
    store(document, computed, |word, Dependency { head, relation }, strings| {
        word.head = head.map_or(Head::Root, |head| Head::Word(WordId::new(head)));
        word.deprel = strings.add(relation);
    });
}

/// Adds each distinct string to a document's text once.
struct Strings<'t, 's> {
    text: &'t mut Text,
    known: FxHashMap<&'s str, Str>,
}

impl<'s> Strings<'_, 's> {
    fn add(&mut self, string: &'s str) -> Str {
        *self.known.entry(string).or_insert_with(|| self.text.add(string))
    }

    fn fill(&mut self, cell: &mut Str, string: &'s str) {
        if cell.is_empty() && !string.is_empty() {
            *cell = self.add(string);
        }
    }
}
