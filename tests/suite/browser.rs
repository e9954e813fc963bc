//! The pages' script, run in a browser. `CHROMIUM` names the program, if it is not `chromium`.

use std::process::Command;

use crate::marked::conll;
use crate::support::Scratch;

#[test]
#[ignore = "needs Chromium"]
fn the_viewer_follows_errors_on_a_desktop_and_a_phone() {
    let far = "Rain fell . ".repeat(60);
    let text =
        |[bo, he]: [u8; 2]| conll("d", &format!("[1 Ann ] met [{bo} Bo ] . [1 She ] sang . {far} [{he} He ] left ."));
    let scratch = Scratch::new();
    scratch.write("key", text([2, 2])).write("wrong", text([2, 1])).write("merged", text([1, 1]));
    scratch.run(&["report", "--test", "key", "--response", "wrong", "merged", "-o", "page.html"]).ok();
    use_page(&scratch, "");
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_of_a_story_has_its_cast_its_speakers_and_its_doubts() {
    let text = format!("Bram met Zoë. \"I sing,\" she said. {}He left.", "Rain fell.\n\n".repeat(60));
    let he = text.chars().count() - 8;
    let story = serde_json::json!({
        "id": "a story",
        "text": text,
        "clusters": [[[0, 4], [he, he + 2]], [[9, 12], [15, 16], [24, 27]]],
        "confidence": [[1, 0.3], [1, 0.9, 0.9]],
        "quotations": [{"span": [14, 23], "speaker": 1, "confidence": 0.9}],
    });
    let scratch = Scratch::new();
    scratch.write("in.jsonl", format!("{{\"id\": \"first\", \"text\": \"Snow fell.\", \"clusters\": []}}\n{story}\n"));
    scratch.run(&["show", "in.jsonl", "-o", "page.html"]).ok();
    use_page(&scratch, "#document=a%20story");
}

fn use_page(scratch: &Scratch, fragment: &str) {
    scratch.write("page.html", scratch.read("page.html") + "<script>" + include_str!("browser.js") + "</script>");
    for size in ["1280,800", "390,800"] {
        let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        browser.args([
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--no-first-run",
            "--dump-dom",
        ]);
        browser.args(["--disable-component-update", "--disable-sync", &format!("--window-size={size}")]);
        browser.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
        // SAFETY: it only reads the process's user id. Chromium has no sandbox for the superuser.
        #[cfg(unix)]
        browser.args((unsafe { libc::geteuid() } == 0).then_some("--no-sandbox"));
        browser.arg(format!("file://{}{fragment}", scratch.path("page.html").display()));
        let page = String::from_utf8(browser.output().unwrap().stdout).unwrap();
        assert_eq!(page.split(['\n', '<']).find(|line| line.starts_with("title>")), Some("title>passed"), "at {size}");
    }
}
