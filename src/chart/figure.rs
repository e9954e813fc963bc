//! Charts under their titles, as one image file.

use std::path::Path;

use super::{Chart, style};
use crate::input::{extension, is_standard_stream, uncompressed_name};
use crate::markup::{Html, html};
use crate::wording::wrapped;
use crate::{Error, Result, output};

const MARGIN: f64 = 18.0;
const TITLE_LINE: f64 = 17.0;
const TITLE_LETTERS: usize = 46;
const FONTS: &str = "Inter, Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

#[derive(Clone, Copy)]
pub(crate) enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    /// The format that a name ends in, before any `.gz` or `.zst`. Standard output gets SVG.
    pub fn of(path: &Path) -> Result<Self> {
        match extension(uncompressed_name(path)).as_str() {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            _ if is_standard_stream(path) => Ok(Self::Svg),
            _ => Err(Error::Usage(format!("{}: a chart's name must end in .svg or .png", path.display()))),
        }
    }
}

pub(crate) struct Figure {
    charts: Vec<Chart>,
    columns: usize,
}

impl Figure {
    /// The charts go from left to right, and then down.
    pub fn new(charts: impl IntoIterator<Item = Chart>, columns: usize) -> Self {
        Self { charts: charts.into_iter().collect(), columns: columns.max(1) }
    }

    /// Writes the format that the name ends in.
    pub fn save(&self, path: &Path) -> Result<()> {
        let bytes = match ImageFormat::of(path)? {
            ImageFormat::Svg => self.to_svg().into_bytes(),
            ImageFormat::Png => png(&self.to_svg())
                .map_err(|cause| Error::Data(format!("{}: {cause}; write an .svg file instead", path.display())))?,
        };
        output::write_file(path, &bytes)
    }

    pub fn to_svg(&self) -> String {
        let (mut body, mut width, mut top) = (Html::default(), 2.0 * MARGIN, MARGIN);
        for row in self.charts.chunks(self.columns) {
            let titles: Vec<_> = row.iter().map(|chart| wrapped(&chart.title, TITLE_LETTERS)).collect();
            let heading = titles.iter().map(Vec::len).max().unwrap_or(0) as f64 * TITLE_LINE + 6.0;
            let mut left = MARGIN;
            for (chart, title) in row.iter().zip(titles) {
                for (index, line) in title.iter().enumerate() {
                    let y = top + index as f64 * TITLE_LINE + 11.0;
                    body.push(html!("<text class=\"title\" x=\"{:.1}\" y=\"{:.1}\">{}</text>", left, y, line));
                }
                body.push(html!("<g transform=\"translate({:.1} {:.1})\">{}</g>\n", left, top + heading, chart.body));
                left += chart.width + MARGIN;
            }
            width = width.max(left);
            top += heading + row.iter().map(|chart| chart.height).fold(0.0, f64::max) + MARGIN;
        }
        let svg = html!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" width=\"{0:.0}\" height=\"{1:.0}\" \
             viewBox=\"0 0 {0:.0} {1:.0}\" font-family=\"{2}\">\n<style>\n{3}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{4}</svg>\n",
            width,
            top,
            FONTS,
            Html(style::light()),
            body
        );
        svg.0
    }
}

#[cfg(not(feature = "png"))]
fn png(_: &str) -> Result<Vec<u8>, &str> {
    Err("this build lacks the cargo feature `png`")
}

#[cfg(feature = "png")]
fn png(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    use resvg::{tiny_skia, usvg};

    /// Enough for print.
    const PIXELS_PER_UNIT: f32 = 2.5;
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_system_fonts();
    let any = fonts.faces().find_map(|face| face.families.first()).ok_or("no font is installed to draw labels with")?;
    // Without a family that it can find, text would silently be left out.
    fonts.set_sans_serif_family(any.0.clone());
    let font = &usvg::FontdbResolver::new(move || fonts);
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers { font, ..Default::default() })?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|units| (units * PIXELS_PER_UNIT) as u32);
    let mut image = tiny_skia::Pixmap::new(width, height).ok_or("the chart is too large")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT), &mut image.as_mut());
    Ok(image.encode_png()?)
}
