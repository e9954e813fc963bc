//! The frame of an HTML page that needs nothing else, with the viewer's script and styles.

use crate::chart;
use crate::markup::{Html, html};

/// The browser itself refuses any request that the page might make.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// Everything up to the contents of the body.
pub(crate) fn head(title: &str, more_styles: &'static str) -> Html {
    let styles = [&chart::style::themed(), include_str!("base.css"), include_str!("viewer.css"), more_styles];
    html!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n",
        POLICY,
        title,
        Html(styles.concat())
    )
}

/// Everything after the contents of the body.
pub(crate) fn tail(footnote: Html, more_script: &'static str) -> Html {
    let viewer = [include_str!("menu.js"), include_str!("sides.js"), include_str!("viewer.js")].concat();
    let scripts = [include_str!("base.js"), &viewer, more_script];
    html!(
        "<footer>Made by corefkit {}.{}</footer>\n<script>\n{}</script>\n</body>\n</html>\n",
        env!("CARGO_PKG_VERSION"),
        footnote,
        Html(scripts.concat())
    )
}
