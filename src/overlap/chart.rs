//! Grouped bars, as in the thesis's figures 5.1 and 5.2.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Overlap, Row, Unit};
use crate::{Error, Result};

/// Okabe and Ito's colours, which colour-blind readers tell apart.
const SERIES: [(&str, RGBColor); 3] = [
    ("in genre", RGBColor(0x00, 0x72, 0xB2)),
    ("out of genre", RGBColor(0xE6, 0x9F, 0x00)),
    ("overall", RGBColor(0x55, 0x55, 0x55)),
];
const FONT: &str = "sans-serif";
const PANEL_HEIGHT: u32 = 320;
const GROUP_WIDTH: u32 = 76;
const NARROWEST: u32 = 640;
const AXIS_WIDTH: u32 = 64;
const BAR_SHARE: f64 = 0.25;
const LONGEST_LABEL: usize = 12;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Overlap {
    /// An SVG picture with a panel for each unit.
    pub fn chart(&self) -> Result<String> {
        let units = self.units();
        let groups = (self.rows.len() / units.len().max(1)) as u32;
        let size = (NARROWEST.max(groups * GROUP_WIDTH + AXIS_WIDTH), PANEL_HEIGHT * units.len() as u32);
        let mut svg = String::new();
        let draw = |picture: DrawingArea<SVGBackend, Shift>| -> Drawn {
            picture.fill(&WHITE)?;
            for (area, &unit) in picture.split_evenly((units.len().max(1), 1)).iter().zip(&units) {
                panel(area, unit, &self.rows_of(unit))?;
            }
            picture.present()
        };
        draw(SVGBackend::with_string(&mut svg, size).into_drawing_area())
            .map_err(|error| Error::Data(format!("cannot draw the chart: {error}")))?;
        Ok(svg)
    }
}

fn panel(area: &DrawingArea<SVGBackend, Shift>, unit: Unit, rows: &[&Row]) -> Drawn {
    let title = format!("Test mention {}s seen in training", unit.to_string().replace('-', " "));
    area.draw_text(&title, &(FONT, 20).into(), (AXIS_WIDTH as i32, 12))?;
    legend(area)?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(66)
        .margin_right(12)
        .margin_bottom(36)
        .y_label_area_size(AXIS_WIDTH)
        .build_cartesian_2d(0.0..rows.len() as f64, 0.0..100.0)?;
    (chart.configure_mesh().disable_x_mesh().disable_x_axis())
        .y_labels(6)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.12))
        .label_style((FONT, 15))
        .y_label_formatter(&|percent| format!("{percent:.0}%"))
        .draw()?;

    let centred = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Center, VPos::Top));
    for (group, row) in rows.iter().enumerate() {
        let middle = group as f64 + 0.5;
        let bars = row.ratios().into_iter().flatten().zip(SERIES).zip([-1.5, -0.5, 0.5]);
        chart.draw_series(bars.map(|((ratio, (_, colour)), offset)| {
            let left = middle + offset * BAR_SHARE;
            Rectangle::new([(left, 0.0), (left + BAR_SHARE, 100.0 * ratio)], colour.filled())
        }))?;
        let label = Text::new(shortened(&row.genre), (0, 8), centred.clone());
        chart.plotting_area().draw(&(EmptyElement::at((middle, 0.0)) + label))?;
    }
    Ok(())
}

fn legend(area: &DrawingArea<SVGBackend, Shift>) -> Drawn {
    for ((name, colour), left) in SERIES.into_iter().zip((AXIS_WIDTH as i32..).step_by(120)) {
        area.draw(&Rectangle::new([(left, 38), (left + 12, 50)], colour.filled()))?;
        area.draw_text(name, &(FONT, 15).into(), (left + 18, 39))?;
    }
    Ok(())
}

/// XML cannot hold control characters, and a long name would run into its neighbours.
fn shortened(genre: &str) -> String {
    let mut label: String = genre.chars().filter(|c| !c.is_control()).take(LONGEST_LABEL).collect();
    if genre.chars().count() > LONGEST_LABEL {
        label.push('…');
    }
    label
}
