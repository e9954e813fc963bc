//! Rows of CoNLL-U, whose cells are found in one way where they are tidy and short, and else in another.

use corefkit::document::{Head, WordId};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{conllu, entities, read};
use crate::support::{Scratch, seeded};

/// Mostly short, so that tabs fall on every place around the 64th and the 128th byte of a row.
fn cell() -> impl Strategy<Value = String> {
    let text = |most: usize| vec(prop::sample::select(&['a', '_', 'é', '|', '語'][..]), 1..most);
    prop_oneof![4 => Just(vec!['_']), 8 => text(8), 2 => text(30), 1 => text(90)].prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn cells_of_any_length_are_read(
        rows in vec([cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell()], 1..120),
        end in prop::sample::select(&["\n", "\r\n", " \n", "\t\n"][..]),
    ) {
        let line = |(head, cells): (usize, &[String; 8])| {
            format!("{}\t{}\t{head}\t{}{end}", head + 1, cells[..5].join("\t"), cells[5..].join("\t"))
        };
        let (scratch, text) = (Scratch::new(), String::from_iter(rows.iter().enumerate().map(line)));
        let document = &read(scratch.write("in.conllu", format!("# sent_id = 1\n{text}")).path("in.conllu"))[0];
        prop_assert_eq!(document.words.len(), rows.len());
        for (at, (word, cells)) in document.words.iter().zip(&rows).enumerate() {
            let found = [word.lemma, word.upos, word.xpos, word.feats, word.deprel, word.deps, word.carried];
            let filled = cells[1..].iter().map(|cell| if cell == "_" { "" } else { cell });
            prop_assert_eq!(&document[word.form], &cells[0]);
            prop_assert_eq!(Vec::from(found.map(|cell| &document[cell])), Vec::from_iter(filled));
            prop_assert_eq!(word.head, at.checked_sub(1).map_or(Head::Root, |head| Head::Word(WordId::new(head))));
        }
    }

    #[test]
    fn a_further_cell_is_a_fault_wherever_it_starts(length in 1..200_usize, blank_lines in 0..300_usize) {
        let row = format!("1 Ann 0 Note={}\tmore", "x".repeat(length));
        let text = conllu(&["# sent_id = 1", &row]) + &"\n".repeat(blank_lines);
        Scratch::new().write("in.conllu", text).run(&["stats", "in.conllu"]).fails(1, "in.conllu:2");
    }
}

#[test]
fn bad_heads_are_found_at_any_depth_and_anywhere_in_a_file() {
    for padding in [0, 300] {
        let refuses = |last_head: usize, message: &str| {
            let rows =
                Vec::from_iter((1..=300).map(|id| format!("{id} w {} _", if id < 300 { id + 1 } else { last_head })));
            let text = conllu(&Vec::from_iter(rows.iter().map(String::as_str))) + &"\n".repeat(padding);
            Scratch::new()
                .write("in.conllu", text)
                .run(&["stats", "in.conllu"])
                .fails(1, "in.conllu:300")
                .fails(1, message);
        };
        refuses(1, "the head `1` closes a cycle");
        refuses(300, "the head `300` closes a cycle");
        refuses(301, "the head `301` is no word of this sentence");
    }
}

#[test]
fn ids_of_any_length_keep_their_entities_apart() {
    let ids = ["e1", "e01", "e100001", "e1000001", "f1000001", "ee1000001"];
    let rows = Vec::from_iter((1..).zip(ids.iter().chain(&ids)).map(|(at, id)| format!("{at} {id} _ Entity=({id})")));
    let scratch = Scratch::new();
    let document =
        &read(scratch.write("in.conllu", conllu(&Vec::from_iter(rows.iter().map(String::as_str)))).path("in.conllu"))
            [0];
    assert_eq!(entities(document), ids.map(|id| [id, id]));
}
