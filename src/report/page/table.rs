//! Tables, which the page's script makes sortable.

use crate::markup::{Html, html};
use crate::report::points;
use crate::wording::{count, percent, shortened};

const LONGEST_TEXT: usize = 160;

pub(super) struct Cell {
    content: Html,
    /// What it sorts by, if it is a figure.
    value: Option<f64>,
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self::markup(html!("{}", shortened(text, LONGEST_TEXT)))
    }

    pub fn markup(content: Html) -> Self {
        Self { content, value: None }
    }

    pub fn figure(value: f64, content: Html) -> Self {
        Self { content, value: Some(value) }
    }

    pub fn count(number: u64) -> Self {
        Self::figure(number as f64, html!("{}", count(number)))
    }

    pub fn points(score: f64) -> Self {
        Self::figure(score, html!("{}", points(score)))
    }

    pub fn percent(share: Option<f64>) -> Self {
        share.map_or_else(Self::absent, |share| Self::figure(share, html!("{}", percent(share))))
    }

    pub fn decimal(value: Option<f64>) -> Self {
        value.map_or_else(Self::absent, |value| Self::figure(value, html!("{:.1}", value)))
    }

    pub fn absent() -> Self {
        Self::figure(-1.0, html!("<span class=\"faint\">–</span>"))
    }

    fn render(&self) -> Html {
        match self.value {
            Some(value) => html!("<td class=\"figure\" data-value=\"{:.6}\">{}</td>", value, self.content),
            None => html!("<td>{}</td>", self.content),
        }
    }
}

#[derive(Default)]
pub(super) struct HtmlTable {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
    /// A last row that stays in place.
    total: Option<Vec<Cell>>,
}

impl HtmlTable {
    pub fn new(header: impl IntoIterator<Item = impl ToString>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: rows.into_iter().collect(),
            total: None,
        }
    }

    pub fn with_total(self, total: Vec<Cell>) -> Self {
        Self { total: (self.rows.len() > 1).then_some(total), ..self }
    }

    pub fn render(&self) -> Html {
        let row = |cells: &Vec<Cell>| html!("<tr>{}</tr>", cells.iter().map(Cell::render).collect::<Html>());
        let heading = |(column, name): (usize, &String)| {
            let first = self.rows.first().or(self.total.as_ref()).and_then(|row| row.get(column));
            let class = if first.is_some_and(|cell| cell.value.is_some()) { "figure" } else { "text" };
            html!("<th scope=\"col\" class=\"{}\">{}</th>", class, name)
        };
        html!(
            "<div class=\"scroll\"><table><thead><tr>{}</tr></thead><tbody>{}</tbody>{}</table></div>\n",
            self.header.iter().enumerate().map(heading).collect::<Html>(),
            self.rows.iter().map(row).collect::<Html>(),
            self.total.as_ref().map(|total| html!("<tfoot>{}</tfoot>", row(total))),
        )
    }
}
