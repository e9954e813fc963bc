//! `agree`

use crate::marked::conll;
use crate::support::{Scratch, tsv_rows};

fn annotation(chains: [u8; 6]) -> String {
    conll(
        "d",
        &String::from_iter(chains.iter().zip("abcdef".chars()).map(|(chain, word)| format!("[{chain} {word} ] "))),
    )
}

#[test]
fn alpha_is_that_of_nltk() {
    let scratch = Scratch::new();
    for (name, chains) in [("a", [1, 2, 1, 2, 1, 3]), ("b", [1, 2, 1, 2, 2, 3]), ("c", [1, 2, 1, 2, 1, 2])] {
        scratch.write(name, annotation(chains));
    }
    let result = scratch.run(&["agree", "ann=a", "b", "c", "--json"]).json();
    // NLTK 3.10.4: `AnnotationTask` with `masi_distance`, and each mention's chain as its label.
    assert!((result["alpha"].as_f64().unwrap() - 0.291_046_952_464_275_25).abs() < 1e-12, "{result}");
    assert_eq!((&result["pairs"][0]["a"], &result["pairs"][2]["b"]), (&"ann".into(), &"c".into()));
    assert_eq!(result["pairs"][0]["conll"], scratch.run(&["score", "a", "b", "--json"]).json()["total"]["conll"]["f1"]);
    assert_eq!(scratch.run(&["agree", "x=a", "y=a", "--json"]).json()["alpha"], 1.0);
    scratch.run(&["agree", "a", "a"]).fails(2, "NAME=PATH");
}

#[test]
fn the_table_says_where_they_differ() {
    let scratch = Scratch::new();
    scratch.write("a", conll("d", "[1 Ann ] met [2 Eve ] . [1 She ] hid [3 it ] ."));
    scratch.write("b", conll("d", "[1 Ann ] met [2 Eve ] . [2 She ] hid it ."));
    let rows = tsv_rows(&scratch.run(&["agree", "a", "b", "-o", "-"]).ok().stdout);
    let said: Vec<_> =
        rows.iter().map(|row| ["text", "annotator", "marked", "ant_text"].map(|it| &*row[it]).join(" ")).collect();
    assert_eq!(said, ["She a true Ann", "She b true Eve", "it a true ", "it b false "]);
}
