//! Charts of labelled rows, narrow enough for a phone. The style sheet gives them the theme's colours.

use super::markup::{Html, html};
use crate::report::wording::{percent, points, shortened};
use crate::score::Interval;

const WIDTH: f64 = 380.0;
const RIGHT: f64 = 346.0;
const LETTER: f64 = 6.2;
const LINE: f64 = 18.0;
const LONGEST_LABEL: usize = 20;
const LONGEST_TIP: usize = 80;
/// How many series colours the style sheet has.
const COLOURS: usize = 6;

/// How the series of a chart are coloured.
#[derive(Clone, Copy)]
pub(super) enum Palette {
    Categories,
    /// From light to dark, for bins.
    Ordered,
}

/// A label, and a value for each series.
pub(super) type Row<T> = (String, Vec<T>);

/// A legend, then rows from the top down.
struct Canvas {
    body: Html,
    palette: Palette,
    /// Where the plot begins.
    left: f64,
    top: f64,
}

impl Canvas {
    fn new<T>(series: &[&str], rows: &[Row<T>], palette: Palette) -> Self {
        let longest = rows.iter().map(|(label, _)| label.chars().count().min(LONGEST_LABEL)).max().unwrap_or(0);
        let mut canvas = Self { body: Html::default(), palette, left: longest as f64 * LETTER + 14.0, top: 0.0 };
        let mut x = 0.0;
        for (index, name) in series.iter().enumerate() {
            let name = shortened(name, 2 * LONGEST_LABEL);
            let width = name.chars().count() as f64 * LETTER + 26.0;
            if x + width > WIDTH + 12.0 {
                (x, canvas.top) = (0.0, canvas.top + LINE);
            }
            canvas.rectangle(index, [x, canvas.top + 3.0, 10.0, 10.0], &name);
            canvas.text("label", x + 14.0, canvas.top + 8.0, &name);
            x += width;
        }
        canvas.top += LINE + 8.0;
        canvas
    }

    fn colour(&self, series: usize) -> Html {
        match self.palette {
            Palette::Categories => html!("c{}", series % COLOURS),
            Palette::Ordered => html!("s{}", series),
        }
    }

    fn rectangle(&mut self, series: usize, [x, y, width, height]: [f64; 4], tip: &str) {
        self.body.push(html!(
            "<rect class=\"mark {}\" x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" rx=\"1.5\"><title>{}</title></rect>",
            self.colour(series), x, y, width, height, tip
        ));
    }

    fn text(&mut self, class: &str, x: f64, y: f64, text: &str) {
        self.body.push(html!("<text class=\"{}\" x=\"{:.1}\" y=\"{:.1}\" dy=\".35em\">{}</text>", class, x, y, text));
    }

    fn line(&mut self, class: Html, [x1, y1, x2, y2]: [f64; 4]) {
        self.body.push(html!(
            "<line class=\"{}\" x1=\"{:.1}\" y1=\"{:.1}\" x2=\"{:.1}\" y2=\"{:.1}\"/>",
            class,
            x1,
            y1,
            x2,
            y2
        ));
    }

    /// Labels the next row, and returns where it begins.
    fn row(&mut self, label: &str, height: f64, gap: f64) -> f64 {
        let top = self.top;
        self.text("label end", self.left - 8.0, top + height / 2.0, &shortened(label, LONGEST_LABEL));
        self.top += height + gap;
        top
    }

    /// Grid lines behind the next `height` units, with a label below each.
    fn axis(&mut self, height: f64, ticks: impl Iterator<Item = (f64, String)>) {
        for (x, label) in ticks {
            self.line(html!("grid"), [x, self.top - 3.0, x, self.top + height]);
            self.text("value middle", x, self.top + height + 9.0, &label);
        }
    }

    fn finish(self, title: &str, below: f64) -> Html {
        svg(title, WIDTH, self.top + below, self.body)
    }
}

pub(super) fn svg(title: &str, width: f64, height: f64, body: Html) -> Html {
    html!(
        "<svg class=\"chart\" role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {:.0} {:.0}\">{}</svg>",
        title,
        width,
        height,
        body
    )
}

/// Shares of 1, as a group of bars for each row.
pub(super) fn bars(title: &str, series: &[&str], rows: &[Row<Option<f64>>]) -> Html {
    let (bar, gap) = if rows.len() > 6 { (9.0, 8.0) } else { (15.0, 12.0) };
    let mut canvas = Canvas::new(series, rows, Palette::Categories);
    let (left, span, height) = (canvas.left, RIGHT - canvas.left, bar * series.len() as f64);
    let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| (left + share * span, percent(share)));
    canvas.axis((height + gap) * rows.len() as f64, ticks.into_iter());
    for (label, values) in rows {
        let label = &shortened(label, LONGEST_TIP);
        let top = canvas.row(label, height, gap);
        for (index, value) in values.iter().enumerate() {
            let (y, width) = (top + index as f64 * bar, value.unwrap_or(0.0) * span);
            let shown = value.map_or("–".into(), percent);
            canvas.rectangle(index, [left, y, width, bar - 1.0], &format!("{label}, {}: {shown}", series[index]));
            canvas.text("value", left + width + 3.0, y + (bar - 1.0) / 2.0, &shown);
        }
    }
    canvas.finish(title, LINE)
}

/// Counts, as the parts of one full bar for each row.
pub(super) fn stacks(title: &str, series: &[&str], rows: &[Row<u64>], palette: Palette) -> Html {
    const BAR: f64 = 16.0;
    let mut canvas = Canvas::new(series, rows, palette);
    for (label, counts) in rows {
        let label = &shortened(label, LONGEST_TIP);
        let (top, total, mut x) = (canvas.row(label, BAR, 4.0), counts.iter().sum::<u64>(), canvas.left);
        for (index, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let share = count as f64 / total as f64;
            let width = share * (WIDTH - canvas.left);
            let tip = format!("{label}, {}: {count} ({})", series[index], percent(share));
            canvas.rectangle(index, [x, top, (width - 1.0).max(0.5), BAR], &tip);
            if width > 26.0 {
                let class = format!("value middle inside {}", canvas.colour(index).0);
                canvas.text(&class, x + width / 2.0, top + BAR / 2.0, &percent(share));
            }
            x += width;
        }
    }
    canvas.finish(title, 0.0)
}

/// Scores as dots, with their intervals where they have any. The axis covers only the range in use.
pub(super) fn dots(title: &str, series: &[&str], rows: &[Row<(f64, Option<Interval>)>]) -> Html {
    let (lane, gap) = if rows.len() > 6 { (10.0, 9.0) } else { (16.0, 14.0) };
    let range = |&(value, interval): &(f64, Option<Interval>)| {
        interval.map_or([value; 2], |it| [it.low.min(value), it.high.max(value)])
    };
    let ends = || rows.iter().flat_map(|(_, values)| values).flat_map(range);
    let (low, high) = (ends().fold(1.0, f64::min), ends().fold(0.0, f64::max));
    let step = if high - low > 0.5 {
        0.2
    } else if high - low > 0.2 {
        0.1
    } else {
        0.05
    };
    let last = (high / step).ceil().max(1.0);
    let first = (low / step).floor().min(last - 1.0);

    let mut canvas = Canvas::new(series, rows, Palette::Categories);
    let (left, height) = (canvas.left + 4.0, lane * series.len() as f64);
    let x = |score: f64| left + (score / step - first) / (last - first) * (RIGHT - left);
    let ticks = (first as u32..=last as u32).map(|tick| f64::from(tick) * step);
    canvas.axis((height + gap) * rows.len() as f64, ticks.map(|score| (x(score), format!("{:.0}", score * 100.0))));
    for (label, values) in rows {
        let label = &shortened(label, LONGEST_TIP);
        let top = canvas.row(label, height, gap);
        canvas.line(html!("grid"), [left, top + height + gap / 2.0, RIGHT, top + height + gap / 2.0]);
        for (index, dot) in values.iter().enumerate() {
            let (y, [low, high], colour) = (top + (index as f64 + 0.5) * lane, range(dot), canvas.colour(index));
            canvas.line(html!("whisker {}", colour), [x(low), y, x(high), y]);
            canvas.body.push(html!(
                "<circle class=\"mark {}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"4\"><title>{}, {}: {}</title></circle>",
                colour,
                x(dot.0),
                y,
                label,
                series[index],
                points(dot.0)
            ));
            canvas.text("value", x(high) + 7.0, y, &format!("{:.1}", dot.0 * 100.0));
        }
    }
    canvas.finish(title, LINE)
}

/// Shares of 1 as shaded cells. A cell whose row and column have one name is outlined.
pub(super) fn heat_map(title: &str, columns: &[&str], rows: &[Row<Option<f64>>]) -> Html {
    const CELL: [f64; 2] = [30.0, 22.0];
    let room = |longest: Option<usize>| longest.unwrap_or(0).min(LONGEST_LABEL) as f64 * LETTER;
    let left = room(rows.iter().map(|(label, _)| label.chars().count()).max()) + 14.0;
    let slant = room(columns.iter().map(|label| label.chars().count()).max()) * 0.72;
    let top = slant + 16.0;
    let highest = rows.iter().flat_map(|(_, values)| values).flatten().fold(0.01, |a: f64, &b| a.max(b));
    let mut body = Html::default();
    for (column, name) in columns.iter().enumerate() {
        let x = left + (column as f64 + 0.5) * CELL[0];
        let name = shortened(name, LONGEST_LABEL);
        body.push(html!(
            "<text class=\"label\" transform=\"translate({:.1} {:.1}) rotate(-45)\">{}</text>",
            x,
            top - 6.0,
            name
        ));
    }
    for (row, (label, values)) in rows.iter().enumerate() {
        let y = top + row as f64 * CELL[1];
        let (middle, short) = (y + CELL[1] / 2.0 - 1.0, shortened(label, LONGEST_LABEL));
        body.push(html!(
            "<text class=\"label end\" x=\"{:.1}\" y=\"{:.1}\" dy=\".35em\">{}</text>",
            left - 8.0,
            middle,
            short
        ));
        for (column, value) in values.iter().enumerate() {
            let Some(share) = *value else { continue };
            let (x, shade) = (left + column as f64 * CELL[0], (share / highest * 4.0).round() as usize);
            body.push(html!(
                "<rect class=\"mark s{}{}\" x=\"{:.1}\" y=\"{:.1}\" width=\"28\" height=\"20\" rx=\"2\"><title>{} in {}: {}</title></rect>\
                 <text class=\"value middle inside s{}\" x=\"{:.1}\" y=\"{:.1}\" dy=\".35em\">{:.0}</text>",
                shade, (columns[column] == label).then_some(" own"), x, y, short, shortened(columns[column], LONGEST_LABEL), percent(share),
                shade, x + 14.0, middle, share * 100.0
            ));
        }
    }
    let width = left + columns.len() as f64 * CELL[0] + slant;
    let chart = svg(title, width, top + rows.len() as f64 * CELL[1], body);
    html!(
        "<div class=\"scroll\"><div style=\"min-width:{:.0}px;max-width:{:.0}px\">{}</div></div>",
        width * 0.85,
        width * 1.2,
        chart
    )
}
