//! Generated documents go to every format and back.

use std::collections::BTreeSet;

use corefkit::document::{Document, Format, Span};
use corefkit::format::{Loss, Losses};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::{WRITABLE, contents, read, write};
use crate::support::{Scratch, seeded};

const WORDS: [&str; 14] = ["a", "owl", "(", "2)", "|", "#", "_", "-", "*", "<&\">", "Žluť", "10 000", "-LRB-", "null"];
const VALUES: [&str; 6] = ["", "", "person", "a-b(c)", "x|y=50%", "p,q:r"];
const ENTITIES: usize = 4;

/// The shape of a mention: an entity, two or four ends, a type, and whether it is a zero instead.
type Shape = (usize, Vec<Index>, &'static str, bool);

fn mention((entity, ends, value, is_zero): &Shape, words: usize) -> Value {
    let mut ends: Vec<_> = ends.iter().map(|end| end.index(words)).collect();
    ends.sort_unstable();
    let spans: Vec<_> = ends.chunks_exact(2).filter(|_| !is_zero).collect();
    let empty_nodes = if *is_zero { vec![0] } else { vec![] };
    json!({"entity": entity, "spans": spans, "empty_nodes": empty_nodes, "entity_type": value, "attributes": [["note", value]]})
}

prop_compose! {
    /// A line of the native format.
    fn native_line()(
        sentences in vec(vec((select(&WORDS[..]), select(&["", "Ann", "Bo Ek"][..])), 1..6), 1..4),
        shapes in vec((0..ENTITIES, vec(any::<Index>(), 2..5), select(&VALUES[..]), prop::bool::weighted(0.1)), 0..9),
        links in vec((any::<Index>(), 0..ENTITIES, any::<bool>()), 0..3),
    ) -> String {
        let (forms, speakers): (Vec<_>, Vec<_>) = sentences.iter().flatten().copied().unzip();
        let link = |(anaphor, antecedent, bridges): &(Index, usize, bool)| {
            let kind = if *bridges { "bridging" } else { "split_antecedent" };
            json!({"kind": kind, "anaphor": anaphor.index(shapes.len()), "antecedent": antecedent})
        };
        json!({
            "corefkit": 1,
            "name": "news/a text",
            "sentences": sentences.iter().map(Vec::len).collect::<Vec<_>>(),
            "words": {"form": forms, "speaker": speakers},
            "empty_nodes": [{"sentence": 0, "words_before": 1, "ordinal": 1, "word": {}}],
            "entities": vec![""; ENTITIES],
            "mentions": shapes.iter().map(|shape| mention(shape, forms.len())).collect::<Vec<_>>(),
            "links": links.iter().filter(|_| !shapes.is_empty()).map(link).collect::<Vec<_>>(),
        })
        .to_string()
    }
}

fn count(losses: &Losses, kinds: &[Loss]) -> usize {
    losses.iter().filter(|(loss, _)| kinds.contains(loss)).map(|(_, count)| count as usize).sum()
}

/// Each entity as a set of its mentions' words, each with the type if asked for.
fn clusters(document: &Document, typed: bool) -> Vec<BTreeSet<(Vec<Span>, &str)>> {
    let mut clusters = vec![BTreeSet::new(); document.coreference().entities.len()];
    for mention in document.mentions() {
        let entity_type = if typed { &document[mention.entity_type] } else { "" };
        clusters[mention.entity.index()].insert((mention.extent.spans().to_vec(), entity_type));
    }
    clusters.sort();
    clusters
}

/// The entities are equal, or the losses account for every mention and link that is gone.
pub(super) fn assert_equal_or_reported(before: &[Document], after: &[Document], losses: &Losses, format: Format) {
    let total = |documents: &[Document], of: fn(&Document) -> usize| documents.iter().map(of).sum::<usize>();
    let dropped = count(losses, &[Loss::Zeros, Loss::Merged, Loss::Crossing]);
    let mentions = |document: &Document| document.mentions().len();
    assert_eq!(total(before, mentions), total(after, mentions) + dropped, "{format}");
    let links = |document: &Document| document.coreference().links.len();
    let cut = count(losses, &[Loss::Bridging, Loss::SplitAntecedents]);
    assert_eq!(total(before, links), total(after, links) + cut, "{format}");
    assert_eq!(before.len(), after.len(), "{format}");
    for (before, after) in before.iter().zip(after) {
        let spans = |document: &Document| document.sentences.iter().map(|sentence| sentence.span).collect::<Vec<_>>();
        assert_eq!(spans(before), spans(after), "{format}");
        if dropped + count(losses, &[Loss::Gaps]) == 0 {
            let typed = count(losses, &[Loss::EntityTypes]) == 0;
            assert_eq!(clusters(before, typed), clusters(after, typed), "{format}");
        }
        let respelled = count(losses, &[Loss::Spaces]) > 0;
        let words = |document: &Document| -> Vec<_> {
            let text = |value: &str| if respelled { value.replace(char::is_whitespace, "_") } else { value.into() };
            document.words.iter().map(|word| [word.form, word.speaker].map(|value| text(&document[value]))).collect()
        };
        assert_eq!(words(before), words(after), "{format}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_format_keeps_the_entities_or_reports_the_loss(line in native_line()) {
        let scratch = Scratch::new();
        let original = read(scratch.write("in.json", line).path("in.json"));
        for format in WRITABLE {
            let path = |step: &str| scratch.path(&format!("{format}-{step}"));
            let losses = write(&original, format, path("first"));
            let copy = read(path("first"));
            assert_equal_or_reported(&original, &copy, &losses, format);

            prop_assert!(write(&copy, format, path("again")).is_empty(), "{format} to itself");
            prop_assert_eq!(contents(path("first")), contents(path("again")));

            write(&copy, Format::Json, path("native"));
            write(&read(path("native")), format, path("through"));
            prop_assert_eq!(contents(path("first")), contents(path("through")));
        }
    }
}
