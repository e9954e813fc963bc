//! Lists the commands in `--help` by task, which clap cannot do itself, and keeps `-h` short.

use clap::{Arg, Command};

const GROUPS: [(&str, &[&str]); 7] = [
    ("Find coreference in text", &["resolve", "entities", "quotations", "show", "annotate"]),
    ("Work with a corpus", &["stats", "validate", "convert", "split", "agree"]),
    ("Evaluate a system", &["score", "compare", "diagnose", "errors", "challenge", "perturb", "overlap", "report"]),
    ("Analyse features", &["tokens", "mentions", "features", "mine", "patterns"]),
    ("Build a resolver and experiment with it", &["train", "decode", "lexicon", "study"]),
    ("Build a tagger and parser", &["train-annotator", "evaluate-annotator"]),
    ("Look things up", &["schema", "completions", "man"]),
];

/// The options that many commands share. Only `--help` lists them, after the command's own.
const SHARED: [&str; 4] = ["Pairs of a corpus", "Resampling", "Annotation", "Reading"];

/// Leaves the shared options and the examples out of each command's `-h`.
pub(super) fn with_summaries(command: Command) -> Command {
    command.mut_subcommands(|own| {
        let is_shared = |option: &Arg| option.get_help_heading().is_some_and(|heading| SHARED.contains(&heading));
        let rest = if own.get_arguments().any(is_shared) { "examples and further options" } else { "examples" };
        let own = match own.get_after_help().cloned() {
            Some(examples) => own.after_long_help(examples).after_help(format!("--help has {rest}.")),
            None => own,
        };
        with_summaries(own.mut_args(|option| if is_shared(&option) { option.hide_short_help(true) } else { option }))
    })
}

pub(super) fn with_groups(command: Command) -> Command {
    let (header, literal) = (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let mut list = String::new();
    for line in commands_in_order(&command).lines() {
        // A line that continues a description has no name.
        let (name, about) = line.strip_prefix("  ").and_then(|line| line.split_once(' ')).unwrap_or((line, ""));
        if let Some((title, _)) = GROUPS.iter().find(|(_, names)| names[0] == name) {
            list += &format!(" {header}{title}{header:#}\n");
        }
        list += &format!("  {literal}{name}{literal:#} {about}\n");
    }
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{header}Commands:{header:#}\n{list}\n\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}

/// The names and descriptions, aligned and wrapped by clap.
fn commands_in_order(command: &Command) -> String {
    let listed = GROUPS.iter().flat_map(|(_, names)| *names).filter_map(|&name| {
        let about = command.find_subcommand(name)?.get_about()?;
        Some(Command::new(name).about(about.clone()))
    });
    let mut list = Command::new("corefkit").max_term_width(110).subcommands(listed).help_template("{subcommands}");
    list.render_help().to_string()
}
