//! The section that holds the document viewer and its data.

use super::Section;
use super::markup::{Html, html};
use crate::report::Report;
use crate::report::viewer::{MOST_WORDS, embeddable};
use crate::report::wording::{count, counted};

pub(super) fn section(report: &Report) -> Option<Section> {
    let entries = report.viewer.entries();
    entries.first()?;
    let systems = embeddable(&report.systems.iter().map(|system| system.name.as_str()).collect());
    let data = Html(format!("{{\"systems\":{systems},\"documents\":[\n{}]}}", entries.join(",\n")));
    let errors = (!report.systems.is_empty()).then(|| {
        html!(
            "<span><span class=\"mention c0 opens closes unmatched\">dashed</span> only on this side</span>\
             <span><span class=\"flag\">?</span> link missed</span><span><span class=\"flag\">×</span> wrong link</span>"
        )
    });
    Some(Section {
        id: "documents",
        title: "Documents",
        lead: html!(
            "The viewer holds {} of the {}, each up to {} words.",
            count(entries.len() as u64),
            counted(report.viewer.offered as u64, "test document"),
            count(MOST_WORDS as u64),
        ),
        body: html!(
            "<div class=\"card\" id=\"viewer\"><div class=\"controls\"></div>\
             <div class=\"legend\"><span><span class=\"mention c0 opens closes\">mention<sub>1</sub></span> of chain 1</span>\
             <span><span class=\"mention alone opens closes\">grey</span> singleton</span>{}</div>\
             <div class=\"text-pane\"><noscript>The viewer needs JavaScript.</noscript></div>\
             <p id=\"explanation\" aria-live=\"polite\"></p></div>\n\
             <script type=\"application/json\" id=\"viewer-data\">{}</script>\n",
            errors,
            data
        ),
    })
}
