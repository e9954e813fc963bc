//! Writes a document's words and markables.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::files::{Files, LEVELS, Own, Shared};
use super::scheme::Scheme;
use super::words::{CELLS, DEPENDS_ON, cells};
use super::{ENTITY_TYPE, HEAD, MIN_SPAN, RELATION, UNSET, copy};
use crate::document::{Document, Format, Head, LinkKind, Mention, Node, Span, Str, UNKNOWN_GENRE, WordId};
use crate::format::loss::{Loss, Losses};
use crate::format::naming::file_stem;
use crate::format::writing::flat::without;
use crate::format::xml::{is_forbidden, push_escaped};

pub(in crate::format) fn render(document: &Document, losses: &mut Losses) -> Files {
    if let Some(files) = copy::unchanged(document) {
        return files;
    }
    if document.carried_format == Format::Mmax {
        losses.add_carried(document);
    }
    use Loss::*;
    losses.add_layers(document, &[Zeros, EmptyNodes, MultiwordTokens, EnhancedDependencies, Comments]);
    let mut writer = Writer { document, losses, out: String::new(), attributes: BTreeSet::new() };
    let levels = [
        writer.mentions(),
        writer.level(LEVELS[1], document.sentences.iter().map(|sentence| (sentence.span, Str::EMPTY))),
        writer.level(LEVELS[2], document.phrases.iter().map(|phrase| (phrase.span, phrase.label))),
        writer.level(LEVELS[3], document.names.iter().map(|name| (name.span, name.label))),
    ];
    let own = Own::Generated { about: writer.about(), words: writer.words(), levels };
    Files { stem: file_stem(&document.key()), folder: "".into(), shared: Shared::Generated(writer.attributes), own }
}

struct Writer<'a> {
    document: &'a Document,
    losses: &'a mut Losses,
    out: String,
    /// The names of the attributes that mentions got.
    attributes: BTreeSet<String>,
}

impl Writer<'_> {
    fn text(&mut self, text: &str) {
        push_escaped(&mut self.out, &without(is_forbidden, text, self.losses));
    }

    fn attribute(&mut self, name: &str, value: &str) {
        let _ = write!(self.out, " {name}=\"");
        self.text(value);
        self.out.push('"');
    }

    fn filled_attribute(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.attribute(name, value);
        }
    }

    fn about(&mut self) -> String {
        let document = self.document;
        self.out.push_str("<document");
        self.attribute("name", &document.name);
        self.filled_attribute("part", &document.part.map(|part| part.to_string()).unwrap_or_default());
        self.filled_attribute("genre", if document.genre == UNKNOWN_GENRE { "" } else { &document.genre });
        std::mem::take(&mut self.out) + "/>\n"
    }

    fn words(&mut self) -> String {
        let document = self.document;
        for (index, word) in document.words.iter().enumerate() {
            let _ = write!(self.out, "<word id=\"word_{}\"", index + 1);
            for (name, value) in CELLS.into_iter().zip(cells(word)) {
                self.filled_attribute(name, &document[value]);
            }
            match word.head {
                Head::Unknown => {}
                Head::Root => self.attribute(DEPENDS_ON, "root"),
                Head::Word(head) => self.attribute(DEPENDS_ON, &word_id(head)),
            }
            self.out.push('>');
            let form = &document[word.form];
            // XML readers drop the white space around a word.
            let form =
                if form.trim_ascii() == form { form.into() } else { without(char::is_whitespace, form, self.losses) };
            self.text(if form.is_empty() { "_" } else { &form });
            self.out.push_str("</word>\n");
        }
        std::mem::take(&mut self.out)
    }

    fn open_markable(&mut self, level: &str, index: usize, spans: &[Span]) {
        let _ = write!(
            self.out,
            "<markable id=\"markable_{}\" span=\"{}\" mmax_level=\"{level}\"",
            index + 1,
            span_list(spans)
        );
    }

    fn level(&mut self, level: &str, spans: impl Iterator<Item = (Span, Str)>) -> String {
        for (index, (span, label)) in spans.enumerate() {
            self.open_markable(level, index, &[span]);
            self.filled_attribute("label", &self.document[label]);
            self.out.push_str("/>\n");
        }
        std::mem::take(&mut self.out)
    }

    fn mentions(&mut self) -> String {
        let coreference = self.document.coreference();
        // The markable that stands for each mention, and each entity's first markable and size.
        let mut markables = FxHashMap::default();
        let mut entities = vec![(None, 0); coreference.entities.len()];
        let mut written = Vec::new();
        for (index, mention) in coreference.mentions.iter().enumerate() {
            let is_zero = mention.extent.is_zero();
            written.push(!is_zero && markables.insert((mention.entity, mention.extent.spans()), index).is_none());
            self.losses.add(Loss::Merged, usize::from(!is_zero && !written[index]));
            let (first, size) = &mut entities[mention.entity.index()];
            (*first, *size) = (first.or(written[index].then_some(index)), *size + usize::from(written[index]));
        }
        let mut links = &coreference.links[..];
        for (index, mention) in coreference.mentions.iter().enumerate() {
            let own_links;
            (own_links, links) = links.split_at(links.partition_point(|link| link.anaphor.index() <= index));
            let mut pointers = [Vec::new(), Vec::new(), Vec::new()];
            for link in own_links {
                let is_bridging = link.kind == LinkKind::Bridging;
                match entities[link.antecedent.index()].0.filter(|_| written[index]) {
                    Some(target) => {
                        pointers[usize::from(is_bridging)].push(format!("markable_{}", target + 1));
                        let relation =
                            without(|character| character == ';', &self.document[link.relation], self.losses);
                        pointers[2].extend(is_bridging.then(|| relation.into_owned()));
                    }
                    None => self.losses.add(if is_bridging { Loss::Bridging } else { Loss::SplitAntecedents }, 1),
                }
            }
            if written[index] {
                self.open_markable(LEVELS[0], index, mention.extent.spans());
                let is_alone = entities[mention.entity.index()].1 == 1;
                self.attribute(
                    "coref_class",
                    &if is_alone { UNSET.into() } else { format!("set_{}", mention.entity.0) },
                );
                self.describe(mention, pointers.map(|values| values.join(";")));
                self.out.push_str("/>\n");
            }
        }
        std::mem::take(&mut self.out)
    }

    fn describe(&mut self, mention: &Mention, [split, bridging, relations]: [String; 3]) {
        let document = self.document;
        let head = match mention.head {
            Some(Node::Word(word)) => word_id(word),
            Some(Node::Empty(_)) => {
                self.losses.add(Loss::Heads, 1);
                String::new()
            }
            None => String::new(),
        };
        let interpreted = [
            (ENTITY_TYPE, &document[mention.entity_type]),
            (HEAD, &head),
            (MIN_SPAN, &span_list(mention.min_span.spans())),
            ("split_antecedent", &split),
            ("bridging_antecedent", &bridging),
            (RELATION, relations.trim_end_matches(';')),
        ];
        let mut used = BTreeSet::from(["id", "span", "mmax_level", "coref_class"].map(String::from));
        for (name, value) in interpreted {
            used.insert(name.into());
            if !value.is_empty() {
                self.declared_attribute(name, value);
            }
        }
        for attribute in document.coreference().attributes_of(mention) {
            let value = &document[attribute.value];
            let name = xml_name(&document[attribute.name], self.losses);
            // It must not be taken for one of the attributes above, nor for a link.
            if Scheme::default().role(&name, value).is_none() && used.insert(name.to_lowercase()) {
                self.declared_attribute(&name, value);
            } else {
                self.losses.add(Loss::Attributes, 1);
            }
        }
    }

    fn declared_attribute(&mut self, name: &str, value: &str) {
        if !self.attributes.contains(name) {
            self.attributes.insert(name.into());
        }
        self.attribute(name, value);
    }
}

fn word_id(word: WordId) -> String {
    format!("word_{}", word.0 + 1)
}

fn span_list(spans: &[Span]) -> String {
    let range = |span: &Span| match span.first == span.last {
        true => word_id(span.first),
        false => format!("{}..{}", word_id(span.first), word_id(span.last)),
    };
    spans.iter().map(range).collect::<Vec<_>>().join(",")
}

fn xml_name(name: &str, losses: &mut Losses) -> String {
    let name = without(|character| !character.is_alphanumeric() && !"_-.".contains(character), name, losses);
    if name.starts_with(char::is_alphabetic) && !name.starts_with("xmlns") { name.into() } else { format!("_{name}") }
}
