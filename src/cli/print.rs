//! Results on stdout. A closed pipe is an error like any other, which `main` ends quietly.

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use clap::{Arg, ArgMatches, Command};

use crate::score::{Interval, percent};
use crate::{Error, Result, input, output};

/// The commands that print tables and have no `--style` of their own.
const WITH_TABLES: &str =
    "stats compare errors diagnose agree challenge overlap mine patterns split study evaluate-annotator";

/// The value of `--style`, which holds for every table of a run.
static STYLE: OnceLock<String> = OnceLock::new();

pub(super) fn with_style(command: Command) -> Command {
    let style = Arg::new("style").long("style").value_name("STYLE").value_parser(["table", "markdown", "latex"]);
    let style = style.global(true).help("How tables are printed [default: table]").help_heading(None);
    if WITH_TABLES.split(' ').any(|name| name == command.get_name()) { command.arg(style) } else { command }
}

pub(super) fn choose_style(matches: &ArgMatches) {
    let chosen = matches.subcommand().and_then(|(_, own)| own.try_get_raw("style").ok()??.next());
    chosen.into_iter().for_each(|style| drop(STYLE.set(style.to_string_lossy().into())));
}

/// Whether a table goes to standard output, where it leaves no room for a summary.
pub(super) fn takes_stdout(table: Option<&Path>, is_json: bool) -> Result<bool> {
    match table.is_some_and(input::is_standard_stream) {
        true if is_json => Err(Error::Usage("--json and `-o -` cannot both have standard output".into())),
        takes_stdout => Ok(takes_stdout),
    }
}

pub(super) fn json(value: &impl serde::Serialize) -> Result<()> {
    output::write_json(Path::new("-"), value)
}

/// Prints a text for people; it brings its own line ends.
pub(super) fn text(text: impl fmt::Display) -> Result<()> {
    output::write_file(Path::new("-"), crate::printable(&text.to_string()).as_bytes())
}

/// For a command whose exit status is a verdict, which a reader that leaves early must not change.
pub(super) fn unless_closed(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}

/// In points.
pub(super) fn interval(interval: Interval) -> String {
    format!("[{}, {}]", percent(interval.low), percent(interval.high))
}

/// A table for people: columns of numbers are aligned right, others left.
pub(super) struct Grid {
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut grid = Self { rows: Vec::new() };
        grid.row(header);
        grid
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        // A corpus's text must not steer the terminal.
        self.rows.push(cells.into_iter().map(|cell| cell.to_string().replace(char::is_control, " ")).collect());
    }

    /// Each row as wide as the table.
    fn escaped(&self, width: usize, escape: fn(char) -> String) -> impl Iterator<Item = Vec<String>> {
        let cell =
            move |cell: Option<&String>| cell.into_iter().flat_map(|cell| cell.trim().chars()).map(escape).collect();
        self.rows.iter().map(move |row| (0..width).map(|index| cell(row.get(index))).collect())
    }

    fn as_markdown(&self, to_right: &[bool], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escape = |letter| format!("{}{letter}", if r"\`*_[]<>|&~$".contains(letter) { r"\" } else { "" });
        for (index, row) in self.escaped(to_right.len(), escape).enumerate() {
            writeln!(f, "| {} |", row.join(" | "))?;
            if index == 0 {
                writeln!(
                    f,
                    "|{}",
                    String::from_iter(to_right.iter().map(|&right| if right { "--:|" } else { "---|" }))
                )?;
            }
        }
        Ok(())
    }

    /// With the rules of the package booktabs.
    fn as_latex(&self, to_right: &[bool], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escape = |letter| match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!(r"\{letter}"),
            '\\' => r"\textbackslash{}".into(),
            '~' | '^' => format!(r"\{letter}{{}}"),
            '<' | '>' | '|' => format!("${letter}$"),
            '[' | '*' => format!("{{{letter}}}"),
            '−' => "$-$".into(),
            '³' => "$^3$".into(),
            'φ' => r"$\phi$".into(),
            'α' => r"$\alpha$".into(),
            '←' => r"$\leftarrow$".into(),
            '±' => r"$\pm$".into(),
            _ => letter.into(),
        };
        let columns = String::from_iter(to_right.iter().map(|&right| if right { 'r' } else { 'l' }));
        writeln!(f, "\\begin{{tabular}}{{{columns}}}\n\\toprule")?;
        for (index, row) in self.escaped(to_right.len(), escape).enumerate() {
            writeln!(f, "{} \\\\{}", row.join(" & "), if index == 0 { "\n\\midrule" } else { "" })?;
        }
        writeln!(f, "\\bottomrule\n\\end{{tabular}}")
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &String> {
        self.rows.iter().filter_map(move |row| row.get(index))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_figure = |cell: &String| {
            let digits = cell.trim_start_matches(['-', '+', '−', '<', '[', ' ']);
            digits.is_empty() || digits.starts_with(|first: char| first.is_ascii_digit())
        };
        let layout: Vec<_> = (0..self.rows.iter().map(Vec::len).max().unwrap_or(0))
            .map(|index| {
                let width = self.column(index).map(|cell| cell.chars().count()).max().unwrap_or(0);
                (width, self.column(index).skip(1).all(is_figure))
            })
            .collect();
        let to_right: Vec<_> = layout.iter().map(|&(_, right)| right).collect();
        match STYLE.get().map(String::as_str) {
            Some("markdown") => return self.as_markdown(&to_right, f),
            Some("latex") => return self.as_latex(&to_right, f),
            _ => {}
        }
        for row in &self.rows {
            let cells = row.iter().zip(&layout).map(|(cell, &(width, right))| match right {
                true => format!("{cell:>width$}"),
                false => format!("{cell:<width$}"),
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
