//! `stats`: counts, genres and shards.

use serde_json::json;

use crate::support::Scratch;

fn document(name: &str) -> String {
    format!(
        "#begin document ({name}); part 000\n\
         x 0 0 Wren (1)\nx 0 1 fed -\nx 0 2 her (1)|(2\nx 0 3 goats 2)\n\n#end document\n"
    )
}

#[test]
fn counts_by_genre() {
    let scratch = Scratch::new();
    scratch.write("a.conll", ["nw/a", "nw/b", "GUM_bio_c", "d"].map(document).concat());
    let stats = scratch.run(&["stats", "a.conll", "--json"]).json();
    let expected = json!({"documents": 4, "sentences": 4, "words": 16, "mentions": 12, "entities": 8,
        "singletons": 4, "discontinuous": 0, "zeros": 0});
    assert_eq!(stats["total"], expected);
    assert_eq!(["nw", "bio", "unknown"].map(|genre| stats["genres"][genre]["documents"].as_u64()), [2, 1, 1].map(Some));

    let stats = scratch.run(&["stats", "a.conll", "--json", "--genre-pattern", "([a-d])$"]).json();
    assert_eq!(stats["genres"].as_object().unwrap().keys().collect::<Vec<_>>(), ["a", "b", "c", "d"]);
}

#[test]
fn shards_divide_the_documents() {
    let scratch = Scratch::new();
    scratch.write("a.conll", (0..90).map(|number| document(&format!("nw/{number}"))).collect::<String>());
    let sizes = ["1/3", "2/3", "3/3"].map(|shard| {
        scratch.run(&["stats", "a.conll", "--json", "--shard", shard]).json()["total"]["documents"].as_u64().unwrap()
    });
    assert_eq!(sizes.iter().sum::<u64>(), 90);
    assert!(sizes.iter().all(|&size| size >= 15), "{sizes:?}");
    scratch.run(&["stats", "a.conll", "--shard", "4/3"]).fails(2, "I/N");
}
