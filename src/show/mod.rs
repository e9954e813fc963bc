//! A text with its chains marked: for a terminal, for a notebook, or as a page with a viewer.

mod fragment;
mod layout;
pub(crate) mod page;
mod terminal;
pub(crate) mod viewer;

use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

pub use fragment::html;
pub use terminal::text;

use crate::corpus::Corpus;
use crate::document::{Document, Format};
use crate::input::{extension, uncompressed_name};
use crate::markup::{Html, html};
use crate::output::Output;
use crate::resolve::{Options, Resolver};
use crate::wording::shortened;
use crate::{Error, Result};

const LONGEST_CHAIN_NAME: usize = 60;

/// How [`write()`] shows a corpus.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Whether text gets a terminal's colours.
    pub colours: bool,
    /// Whether entities of one mention are left unmarked.
    pub drop_singletons: bool,
}

/// Writes every document with its chains: as one page that needs no other file if the path ends in `.html`, and
/// otherwise as text. Plain text has no chains, so it is first resolved with the built-in model.
pub fn write(corpus: &Corpus, path: impl AsRef<Path>, settings: &Settings) -> Result<()> {
    let path = path.as_ref();
    let is_page = match extension(uncompressed_name(path)).as_str() {
        "html" | "htm" => true,
        "txt" | "" => false,
        _ => return Err(Error::Usage(format!("{}: the name must end in .html or .txt", path.display()))),
    };
    let [opening, between, closing] = if is_page { frame(corpus) } else { ["", "\n", ""].map(String::from) };
    let (mut output, mut before, resolver) = (Output::create(path)?, &opening, OnceLock::new());
    let render = |mut document: Document| {
        if document.origin.format == Format::Text && document.mentions().is_empty() {
            built_in(&resolver)?.resolve(&mut document, &Options::default())?;
        }
        if settings.drop_singletons {
            document.drop_singletons();
        }
        Ok(if is_page {
            viewer::entry(&document, None, usize::MAX)
        } else {
            terminal::block(&document, settings.colours)
        })
    };
    corpus.for_each(render, |block| {
        write!(output, "{}{block}", std::mem::replace(&mut before, &between)).map_err(Error::io(path))
    })?;
    // An empty shard has no document.
    let unopened = if std::ptr::eq(before, &opening) { opening.as_str() } else { "" };
    write!(output, "{unopened}{closing}").map_err(Error::io(path))?;
    output.commit()
}

/// By entity, for a list.
fn chain_names(document: &Document) -> Vec<String> {
    let name = |name: &String| shortened(if name.is_empty() { layout::ZERO } else { name }, LONGEST_CHAIN_NAME);
    document.chain_names().iter().map(name).collect()
}

fn built_in(loaded: &OnceLock<Resolver>) -> Result<&Resolver> {
    if let Some(resolver) = loaded.get() {
        return Ok(resolver);
    }
    log::info!("plain text has no chains, so the built-in model finds them");
    Resolver::built_in().map(|resolver| loaded.get_or_init(|| resolver))
}

/// What stands before, between and after the documents of a page.
fn frame(corpus: &Corpus) -> [String; 3] {
    let [opening, closing] = viewer::frame(&[]);
    let head = page::head(corpus.title(), "");
    let heading = html!("<header class=\"compact\" data-theme-switch><h1>{}</h1></header>", corpus.title());
    let end = html!("{}</main>\n{}", closing, page::tail(Html::default(), ""));
    [html!("{}{}\n<main>{}", head, heading, opening).0, ",\n".into(), end.0]
}
