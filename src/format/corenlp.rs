//! Reads the XML output of Stanford CoreNLP.

use std::fmt::Write;

use super::cells::number;
use super::collect::Collector;
use super::cycles::Cycles;
use super::descriptor::{Descriptor, Holds, Notation};
use super::findings::{Findings, quoted};
use super::penn;
use super::reading::Excerpt;
use super::sniff::Opening;
use super::xml::{Element, Xml};
use crate::document::{Attribute, Document, Format, Head, Mention, Name, Node, Span, Str, Word, WordId};
use crate::{Error, Place, Result};

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Corenlp,
    notation: Notation::Xml,
    opens_with: |opening| matches!(opening, Opening::Xml(start) if start.has("<root>") && start.has("<sentences")),
    holds: &[Holds::Entities, Holds::Tags],
    read,
    ..Descriptor::BASIC
};

const INTERPRETED: [&str; 5] = ["word", "lemma", "POS", "NER", "Speaker"];

fn read(Excerpt { text, path, name, .. }: Excerpt, findings: &mut Findings) -> Result<Option<Document>> {
    let xml = Xml::parse(&text, path)?;
    let mut documents = xml.root().children_named("document");
    let (Some(element), None) = (documents.next(), documents.next()) else {
        return Err(Error::input(Place::line(path, xml.root().line()), "CoreNLP's XML has one <document> in its root"));
    };
    // CoreNLP names its output after the text, so the file's name is the document's own.
    let id = element.text_of("docId").trim_end_matches(".txt");
    let document = Document::carrying(Format::Corenlp, if id.is_empty() { name } else { id });
    let mut reader = Reader { document, findings, sentences: Vec::new() };
    element.children_named("sentences").flat_map(Element::children).for_each(|sentence| reader.sentence(sentence));
    reader.coreference(element);
    Ok(Some(reader.document))
}

struct Reader<'f> {
    document: Document,
    findings: &'f mut Findings,
    /// The words of each `<sentence>`, which may have none.
    sentences: Vec<std::ops::Range<usize>>,
}

impl Reader<'_> {
    fn sentence(&mut self, sentence: Element) {
        let first = self.document.words.len();
        sentence.children_named("tokens").flat_map(Element::children).for_each(|token| self.token(token));
        self.sentences.push(first..self.document.words.len());
        if first == self.document.words.len() {
            return;
        }
        let span = Span::new(first, self.document.words.len() - 1);
        self.document.end_sentence(Str::EMPTY);
        if let Some(parse) = sentence.child("parse") {
            let Document { phrases, text, .. } = &mut self.document;
            if let Err(problem) = penn::read_tree(parse.text(), span, phrases, |label| text.add(label)) {
                self.findings.fault(
                    parse.line(),
                    format!("{problem}: {}", quoted(parse.text())),
                    "broken trees dropped",
                );
            }
        }
        // The basic style comes first and the most enhanced one last.
        let mut styles = sentence.children().filter(|child| child.name().ends_with("dependencies"));
        styles.next().into_iter().for_each(|basic| self.basic_dependencies(basic, span));
        styles.last().into_iter().for_each(|enhanced| self.enhanced_dependencies(enhanced, span));
    }

    fn token(&mut self, token: Element) {
        let document = &mut self.document;
        let id = WordId::new(document.words.len());
        let others = token.children().filter(|child| !INTERPRETED.contains(&child.name()));
        let carried = others.map(|child| format!("{}={}", child.name(), child.text())).collect::<Vec<_>>().join("|");
        // CoreNLP calls the narrator of any text PER0.
        let speaker = Some(token.text_of("Speaker")).filter(|&speaker| speaker != "PER0").unwrap_or_default();
        let values = [token.text_of("word"), token.text_of("lemma"), token.text_of("POS"), speaker, &carried];
        let [form, lemma, xpos, speaker, carried] = values.map(|value| document.text.add(value));
        document.words.push(Word { form, lemma, xpos, speaker, carried, ..Word::default() });

        let label = token.text_of("NER");
        let starts_sentence = id.index() == document.words_in_sentences();
        match document.names.last_mut() {
            _ if matches!(label, "" | "O") => {}
            Some(name) if !starts_sentence && name.span.last.0 + 1 == id.0 && document.text[name.label] == *label => {
                name.span.last = id;
            }
            _ => document.names.push(Name { label: document.text.add(label), span: Span { first: id, last: id } }),
        }
    }

    /// The governor, from 1 with 0 for the root, and the dependent's position. Copied nodes are no words.
    fn arc(&mut self, arc: Element, sentence: Span) -> Option<(usize, usize)> {
        let ends = ["governor", "dependent"].map(|end| arc.child(end));
        if ends.iter().flatten().any(|end| end.attribute("copy").is_some()) {
            return None;
        }
        let index = |end: Option<Element>| number(end?.attribute("idx")?).filter(|&at| at <= sentence.range().len());
        let found = index(ends[0]).zip(index(ends[1]).and_then(|dependent| dependent.checked_sub(1)));
        if found.is_none() {
            self.findings.fault(
                arc.line(),
                "an end of this dependency is no word of its sentence",
                "bad heads dropped",
            );
        }
        found
    }

    fn basic_dependencies(&mut self, style: Element, sentence: Span) {
        let first = sentence.first.index();
        for arc in style.children().filter(|arc| arc.attribute("extra").is_none()) {
            let Some((governor, dependent)) = self.arc(arc, sentence) else { continue };
            let word = &mut self.document.words[first + dependent];
            word.head = governor.checked_sub(1).map_or(Head::Root, |head| Head::Word(WordId::new(first + head)));
            word.deprel = self.document.text.add(arc.attribute("type").unwrap_or("dep"));
        }
        Cycles::default().cut(&mut self.document.words[sentence.range()], first, |at, _| {
            self.findings.fault(
                style.line(),
                format!("the head of word {} closes a cycle", at + 1),
                "bad heads dropped",
            );
        });
    }

    fn enhanced_dependencies(&mut self, style: Element, sentence: Span) {
        let arcs = style.children().filter_map(|arc| Some((self.arc(arc, sentence)?, arc.attribute("type")?)));
        let mut arcs: Vec<_> = arcs.map(|((governor, dependent), relation)| (dependent, governor, relation)).collect();
        arcs.sort_unstable();
        arcs.dedup();
        for of_word in arcs.chunk_by(|a, b| a.0 == b.0) {
            let mut cell = String::new();
            for (_, governor, relation) in of_word {
                let _ = write!(cell, "|{governor}:{relation}");
            }
            self.document.words[sentence.first.index() + of_word[0].0].deps = self.document.text.add(&cell[1..]);
        }
    }

    fn coreference(&mut self, document: Element) {
        let mut collector = Collector::default();
        let (name, value) = (self.document.text.add("representative"), self.document.text.add("true"));
        collector.layer.attributes.push(Attribute { name, value });
        for chain in document.children_named("coreference").flat_map(Element::children) {
            let entity = collector.layer.add_entity(Str::EMPTY);
            for element in chain.children_named("mention") {
                let Some((span, head)) = self.mention(element) else {
                    let message = format!("the mention {} lies outside the text", quoted(element.text_of("text")));
                    self.findings.fault(element.line(), message, "bad spans dropped");
                    continue;
                };
                let attributes = 0..u32::from(element.attribute("representative") == Some("true"));
                collector.add(Mention { head, attributes, ..Mention::new(entity, span) }, element.line());
            }
        }
        collector.finish().install(&mut self.document, self.findings);
    }

    fn mention(&self, mention: Element) -> Option<(Span, Option<Node>)> {
        let index = |name| number(mention.text_of(name))?.checked_sub(1);
        let words = self.sentences.get(index("sentence")?)?;
        let (start, end) = (words.start + index("start")?, words.start + index("end")?);
        let span = (start < end && end <= words.end).then(|| Span::new(start, end - 1))?;
        let head = index("head").map(|head| WordId::new(words.start + head)).filter(|&head| span.contains(head));
        Some((span, head.map(Node::Word)))
    }
}
