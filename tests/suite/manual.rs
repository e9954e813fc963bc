//! The manual's commands run, its links lead somewhere, and the code keeps to its table of layers.

use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::{Scratch, project};

fn files_under(folder: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(project(folder)).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// Runs a page's `corefkit` commands in order, and returns the folder that they ran in.
fn run_page(page: &str) -> Scratch {
    let text = read(project(page)).replace("\\\n", " ");
    let blocks = text.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let commands: Vec<_> = blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("corefkit ")).collect();
    assert!(!commands.is_empty(), "{page} has no commands");
    let scratch = Scratch::new();
    for command in commands {
        let words = command.split_whitespace().take_while(|word| *word != "#");
        let words: Vec<_> = words.map(|word| word.replace("corpora/", &project("corpora/"))).collect();
        scratch.run(&words.iter().map(String::as_str).collect::<Vec<_>>()).ok();
    }
    scratch
}

#[test]
fn the_tutorial_leads_from_a_corpus_to_a_report() {
    let scratch = run_page("docs/tutorial.md");
    let patterns: serde_json::Value = serde_json::from_str(&scratch.read("patterns.json")).unwrap();
    let groups = patterns["groups"].as_array().unwrap();
    let value = groups.iter().find_map(|group| group["feature_values"][0].as_str()).unwrap();
    assert!(scratch.read("report.html").contains(value));
}

#[test]
fn the_commands_on_the_sample_run() {
    for page in ["README.md", "docs/text.md", "docs/tables.md", "docs/robustness.md", "docs/diagnosis.md"] {
        run_page(page);
    }
}

#[test]
fn the_readme_shows_the_answers_that_it_gets() {
    let page = read(project("README.md"));
    let shown: Vec<_> =
        Regex::new(r#"\$ echo "(.*)" \| corefkit (.*)\n(.*\n)"#).unwrap().captures_iter(&page).collect();
    assert!(!shown.is_empty());
    for example in shown {
        let scratch = Scratch::new();
        let input = std::fs::File::open(scratch.write("in", format!("{}\n", &example[1])).path("in")).unwrap();
        let output = scratch.command(&example[2].split(' ').collect::<Vec<_>>()).stdin(input).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), example[3]);
    }
}

#[test]
fn help_lists_each_command_in_one_group() {
    let scratch = Scratch::new();
    let names = |pattern: &str, text: &str| {
        let mut names: Vec<_> =
            Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].replace('\\', "")).collect();
        names.sort();
        names
    };
    let help = scratch.run(&["--help"]).ok().stdout;
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    assert!(list.starts_with(" Find coreference in text\n  resolve "), "{list}");
    // The manual page lists the commands without the groups.
    let commands = names(r"(?m)^corefkit\\-(.+)\(1\)$", &scratch.run(&["man"]).ok().stdout);
    assert_eq!(names(r"(?m)^  (\S+)", &list.replace("\n  help ", "\n   ")), commands);
    let completions = scratch.run(&["completions", "fish"]).ok().stdout;
    assert!(commands.iter().all(|name| completions.contains(&format!("-a \"{name}\""))));
}

#[test]
fn short_help_fits_a_screen_and_long_help_has_all() {
    let scratch = Scratch::new();
    for command in ["resolve", "train", "score", "mine", "report", "features", "diagnose", "convert"] {
        let [short, long] = ["-h", "--help"].map(|flag| scratch.run(&[command, flag]).ok().stdout);
        assert!(short.lines().count() <= 50 && !short.contains("--encoding"), "{short}");
        assert!(long.contains("--encoding") && long.contains("Examples:"), "{long}");
    }
}

#[test]
fn links_lead_to_files_and_their_headings() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let letters = heading.trim_start_matches('#').trim().replace(' ', "-").to_lowercase();
        letters.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let others =
        ["README.md", "CHANGELOG.md", "corpora/README.md", "models/README.md"].map(|page| project(page).into());
    let pages = files_under("docs").into_iter().chain(others);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for found in link.captures_iter(&read(&page)) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |name| read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == name);
            let leads_there = target.exists() && found.get(2).is_none_or(|name| has(name.as_str()));
            assert!(leads_there, "{} has the link {}", page.display(), &found[0]);
        }
    }
}

#[test]
fn imports_follow_the_layers() {
    let page = read(project("docs/architecture.md"));
    let rows = page.lines().map(|line| line.split('|').collect::<Vec<_>>());
    let rows = rows.filter(|cells| cells.len() > 3 && cells[1].trim().parse::<u8>().is_ok());
    let order: Vec<_> = rows.flat_map(|cells| cells[2].split('`').skip(1).step_by(2)).collect();
    let rank = |module: &str| order.iter().position(|listed| *listed == module);

    let import = Regex::new(r"\bcrate::(\w+|\{[^;]*;)").unwrap();
    let leading_name = Regex::new(r"(?:^|[{,])\s*(\w+)").unwrap();
    let library = Regex::new(r"(?m)^\s*(?:pub )?use (polars|candle)").unwrap();
    for file in files_under("src").iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
        let top = file.strip_prefix(project("src")).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        if matches!(module, "lib" | "main") {
            continue;
        }
        let own = rank(module).unwrap_or_else(|| panic!("`{module}` is not in the table of layers"));
        let source = read(file);
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        for imported in import.captures_iter(&code) {
            for name in leading_name.captures_iter(&imported[1]) {
                assert!(rank(&name[1]).is_none_or(|other| other <= own), "{} imports {}", file.display(), &name[1]);
            }
        }
        for imported in library.captures_iter(&code) {
            // Reading a corpus from Parquet takes polars' decoders, and no data frame.
            let module = if file.starts_with(project("src/input/columnar")) { "frame" } else { module };
            let importers: &[_] = if &imported[1] == "polars" { &["frame"] } else { &["pretrained", "resolve"] };
            assert!(importers.contains(&module), "{}", file.display());
        }
    }
}
