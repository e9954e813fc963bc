//! Results on stdout. A closed pipe is an error like any other, which `main` ends quietly.

use std::fmt;
use std::path::Path;

use crate::{Result, output};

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
