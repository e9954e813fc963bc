//! The section on mined patterns.

use super::table::{Cell, HtmlTable};
use super::{MOST_GENRES, Section, card, row, tabs};
use crate::markup::{Html, html};
use crate::mining::{Example, Excerpt, FeatureValue, GroupSummary, SummaryRow, Tested};
use crate::report::Report;
use crate::report::patterns::{PatternList, ShownPattern};
use crate::wording::{count, counted, percent, shortened};

const MOST_ITEMS: usize = 12;
const LONGEST_TEXT: usize = 120;
const EXAMPLES: usize = 2;

pub(super) fn section(report: &Report) -> Option<Section> {
    let list = report.patterns.as_ref()?;
    let groups = list.summary.groups.iter().filter(|group| !group.summary.is_empty());
    let (named, omitted) = (groups.clone().take(MOST_GENRES), groups.count().saturating_sub(MOST_GENRES));
    let name = |group: &GroupSummary| match &list.summary.by {
        Some(by) => shortened(&format!("{by}={}", group.group.as_deref().unwrap_or_default()), LONGEST_TEXT),
        None => "All pairs".into(),
    };
    let named: Vec<_> = named.map(|group| (name(group), group)).collect();
    Some(Section {
        id: "patterns",
        title: "Patterns",
        lead: html!(
            "Feature values that together tell whether two mentions corefer. One pattern stands for all that pick out \
             nearly the same pairs. Its lift is how many times more probable it makes its class.{}",
            (omitted > 0).then(|| format!(" The summaries of {} are left out.", counted(omitted as u64, "group")))
        ),
        body: html!(
            "{}{}",
            tabs(named.iter().map(|(name, group)| (name.as_str(), row([summary(name, group, &list.label)])))),
            row([strongest(list)])
        ),
    })
}

fn summary(name: &str, group: &GroupSummary, label: &str) -> Html {
    let title = format!("{name}: {} of {}", group.summary.len(), counted(group.patterns as u64, "pattern"));
    let note = format!("Mined from {}. An example gives the antecedent first.", counted(group.rows as u64, "row"));
    card(
        &title,
        &note,
        html!(
            "<ol class=\"patterns\" tabindex=\"0\">{}</ol>",
            Html::from_iter(group.summary.iter().map(|row| entry(row, label)))
        ),
    )
}

fn entry(row: &SummaryRow, label: &str) -> Html {
    let class = match (label, &*row.class) {
        ("coreferent", "true") => "pairs corefer".into(),
        ("coreferent", "false") => "pairs do not corefer".into(),
        (_, class) => shortened(&format!("rows have {label}={class}"), LONGEST_TEXT),
    };
    let (support, cover) = (count(row.support.into()), count(row.cover.into()));
    let figures = [
        Some(format!("{support} of {cover} {class}")),
        row.lift.map(|lift| format!("lift {lift:.*}", usize::from(lift < 10.0))),
        row.documents.map(|documents| counted(documents.into(), "document")),
        (row.similar > 0).then(|| counted(row.similar.into(), "similar pattern")),
    ];
    html!(
        "<li><div><b>{}</b><p>{}</p><p class=\"note\"><b>{}</b>: {}{}</p></div><div>{}</div></li>\n",
        shortened(&row.reading, 4 * LONGEST_TEXT),
        items(&row.items),
        percent(row.probability),
        Vec::from_iter(figures.into_iter().flatten()).join(" · "),
        row.test.map(verdict),
        row.examples.iter().filter_map(example).take(EXAMPLES).collect::<Html>()
    )
}

fn verdict(test: Tested) -> Html {
    let (class, verdict) = match test.holds {
        Some(true) => ("holds", "Holds on"),
        Some(false) => ("fails", "▲ Does not hold on"),
        None => ("rare", "Too rare to judge on"),
    };
    let (support, cover) = (count(test.support.into()), count(test.cover.into()));
    let share = test.probability.map(|share| format!(" ({})", percent(share)));
    html!("<br><span class=\"{}\">{} the test set: {} of {}{}</span>", class, verdict, support, cover, share)
}

fn example(example: &Example) -> Option<Html> {
    let quoted = |excerpt: &Option<Excerpt>| {
        let excerpt = excerpt.as_ref().filter(|excerpt| !excerpt.text.is_empty())?;
        let [before, text, after] =
            [&excerpt.before, &excerpt.text, &excerpt.after].map(|text| shortened(text, LONGEST_TEXT));
        Some(html!("{} <mark>{}</mark> {}", before, text, after))
    };
    Some(html!(
        "<div class=\"example\"><span class=\"faint\">{}</span><div>{}</div><div><span class=\"faint\">→</span> {}</div></div>",
        example.document.as_ref().map(|name| shortened(name, LONGEST_TEXT)),
        quoted(&example.antecedent)?,
        quoted(&example.anaphor)?
    ))
}

fn items(items: &[FeatureValue]) -> Html {
    let item = |item: &FeatureValue| html!("<code class=\"item\">{}</code> ", shortened(item.as_str(), LONGEST_TEXT));
    html!("{}{}", Html::from_iter(items.iter().take(MOST_ITEMS).map(item)), (items.len() > MOST_ITEMS).then_some("…"))
}

fn strongest(list: &PatternList) -> Html {
    let header = ["Group", "Pattern", "Class", "Cover", "Support", "Probability", "G²"];
    let skipped = usize::from(list.shown.iter().all(|shown| shown.group.is_none()));
    let table = HtmlTable::new(
        &header[skipped..],
        list.shown.iter().map(|shown| cells(shown).into_iter().skip(skipped).collect()),
    );
    let title = match list.shown.len() {
        shown if shown < list.mined => {
            format!("The {} strongest of {}", count(shown as u64), counted(list.mined as u64, "pattern"))
        }
        shown => format!("The whole list of {}", counted(shown as u64, "pattern")),
    };
    html!(
        "<details class=\"card\"><summary>{}</summary><p class=\"note\">Cover is the number of mined rows that have all the \
         items; support, how many of those have the class. Click a heading to sort.</p>\
         <div class=\"filtered tall\">{}</div></details>\n",
        title,
        table.render()
    )
}

fn cells(shown: &ShownPattern) -> [Cell; 7] {
    let pattern = &shown.pattern;
    [
        Cell::text(shown.group.as_deref().unwrap_or_default()),
        Cell::markup(items(&pattern.items)),
        Cell::text(&pattern.class),
        Cell::count(pattern.cover.into()),
        Cell::count(pattern.support.into()),
        Cell::figure(pattern.probability, html!("{:.3}", pattern.probability)),
        Cell::decimal(Some(pattern.g2)),
    ]
}
