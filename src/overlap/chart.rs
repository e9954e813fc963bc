//! Grouped bars, as in the thesis's figures 5.1 and 5.2.

use std::cmp::Reverse;
use std::path::Path;

use super::{Overlap, Row, Unit};
use crate::Result;
use crate::chart::{self, Chart, Figure};

/// A picture of more genres would be too tall to open.
const MOST_ROWS: usize = 100;

impl Overlap {
    /// An SVG picture with a panel for each unit.
    pub fn chart(&self) -> Result<String> {
        Ok(self.figure().to_svg())
    }

    /// Writes that picture to a file whose name ends in `.svg` or `.png`.
    pub fn save_chart(&self, path: impl AsRef<Path>) -> Result<()> {
        self.figure().save(path.as_ref())
    }

    fn figure(&self) -> Figure {
        let panel = |unit| {
            let mut rows = self.rows_of(unit);
            let (total, genres) = (rows.pop(), rows.len());
            rows.sort_by_key(|row| Reverse(row.mentions));
            rows.truncate(MOST_ROWS);
            rows.sort_by_key(|row| &row.genre);
            let mut chart = bars(unit, rows.into_iter().chain(total));
            if genres > MOST_ROWS {
                chart.title += &format!(": the {MOST_ROWS} largest of {genres} genres");
            }
            chart
        };
        Figure::new(self.units().into_iter().map(panel), 2)
    }
}

pub(crate) fn bars<'a>(unit: Unit, rows: impl Iterator<Item = &'a Row>) -> Chart {
    let values = |row: &Row| row.measured_ratios().into();
    let rows: Vec<_> = rows.map(|row| (row.genre.clone(), values(row))).collect();
    let title = format!("Test mention {}s seen in training", unit.to_string().replace('-', " "));
    chart::bars(&title, &["in genre", "out of genre", "overall"], &rows)
}
