//! A small chart for each experiment, in one SVG image.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::{COMPARED, Curve, MetricStudy};
use crate::{Error, Result};

const PANEL: (u32, u32) = (320, 260);
const COLUMNS: usize = 4;
const LEGEND_HEIGHT: u32 = 40;
const LEGEND_STEP: i32 = 100;
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours. Curves often coincide, so each is drawn thinner than the one under it.
const PENS: [(RGBColor, u32); 6] = [
    (RGBColor(230, 159, 0), 7),
    (RGBColor(86, 180, 233), 5),
    (RGBColor(0, 158, 115), 3),
    (RGBColor(204, 121, 167), 3),
    (RGBColor(0, 114, 178), 2),
    (RGBColor(0, 0, 0), 1),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl MetricStudy {
    pub fn to_svg(&self) -> Result<String> {
        let columns = self.experiments.len().clamp(2, COLUMNS);
        let rows = self.experiments.len().div_ceil(columns);
        let mut svg = String::new();
        let size = (PANEL.0 * columns as u32, PANEL.1 * rows as u32 + LEGEND_HEIGHT);
        let drawn = self.draw(SVGBackend::with_string(&mut svg, size).into_drawing_area(), (rows, columns));
        drawn.map_err(|error| Error::Data(format!("cannot draw the chart: {error}")))?;
        Ok(svg)
    }

    fn draw(&self, image: Area, grid: (usize, usize)) -> Drawn {
        image.fill(&WHITE)?;
        let (legend, panels) = image.split_vertically(LEGEND_HEIGHT);
        for (index, (metric, (colour, width))) in (0..).zip(COMPARED.iter().zip(PENS)) {
            let x = 20 + index * LEGEND_STEP;
            legend.draw(&PathElement::new([(x, 20), (x + 24, 20)], colour.stroke_width(width)))?;
            legend.draw(&Text::new(metric.to_string(), (x + 30, 14), (FONT, 16)))?;
        }
        panels.split_evenly(grid).iter().zip(&self.experiments).try_for_each(|(area, curve)| panel(area, curve))?;
        image.present()
    }
}

fn panel(area: &Area, curve: &Curve) -> Drawn {
    let (title, degree) = curve.experiment.caption();
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 17))
        .margin(12)
        .x_label_area_size(38)
        .y_label_area_size(42)
        .build_cartesian_2d(0.0..100.0, 0.0..100.0)?;
    let whole = |value: &f64| format!("{value:.0}");
    (chart.configure_mesh().max_light_lines(0).bold_line_style(RGBColor(228, 228, 228)).label_style((FONT, 14)))
        .x_labels(6)
        .y_labels(6)
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .x_desc(format!("{degree}, %"))
        .y_desc("F1")
        .draw()?;
    for (metric, (colour, width)) in COMPARED.into_iter().zip(PENS) {
        let points = curve.points.iter().map(|point| (100.0 * point.share, 100.0 * point.scores.f1(metric)));
        chart.draw_series(LineSeries::new(points, colour.stroke_width(width)))?;
    }
    Ok(())
}
