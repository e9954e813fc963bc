//! The section on seen and unseen mentions, after the thesis's tables 5.4 to 5.7.

use super::table::{Cell, HtmlTable};
use super::{Section, card, chart_card, row, tabs};
use crate::chart;
use crate::markup::{Html, html};
use crate::mention::MentionType;
use crate::overlap::Unit;
use crate::report::Report;
use crate::report::memorisation::{Memorisation, Recall, SeenLinks};
use crate::score::LinkOutcome;
use crate::wording::{count, percent, share};

type System<'a> = (&'a str, &'a Memorisation);

const VERDICTS: [(LinkOutcome, &str); 3] = [
    (LinkOutcome::Correct, "Correct links"),
    (LinkOutcome::Wrong, "Wrong links"),
    (LinkOutcome::Missing, "Missed links"),
];

pub(super) fn section(report: &Report) -> Option<Section> {
    let systems =
        report.systems.iter().filter_map(|system| Some((system.name.as_str(), system.memorisation.as_ref()?)));
    let systems: Vec<_> = systems.collect();
    systems.first()?;
    let details = systems.iter().map(|&system| {
        let matrices = row(VERDICTS.map(|(verdict, title)| matrix(system, verdict, title)));
        (system.0, html!("{}{}", matrices, row([recall_table(system)])))
    });
    let charted: Vec<_> =
        systems.iter().copied().chain(report.baseline.as_ref().map(|it| ("untrained rules", it))).collect();
    Some(Section {
        id: "memorisation",
        title: "Memorisation",
        lead: html!(
            "A system that leans on the training set’s words does better on mentions that it has seen, and its links repeat \
             known pairs of heads. Common words may simply be easier, so compare with the untrained rules, which are corefkit’s sieve."
        ),
        body: html!("{}{}", row([recall_chart(&charted), link_chart(&charted)]), tabs(details)),
    })
}

fn recall_chart(systems: &[System]) -> Html {
    let bars = |&(name, memorisation): &System| {
        let split = memorisation.recall[&Unit::Head];
        (name.into(), [split.seen, split.unseen].map(|recall| share(recall.resolved, recall.mentions)).into())
    };
    let (title, rows) = ("Recall on seen and unseen heads", systems.iter().map(bars).collect::<Vec<_>>());
    let note = "Share of the key’s coreferent mentions, pronouns aside, that get a correct link.";
    chart_card(&chart::bars(title, &["head seen in training", "head unseen"], &rows), note)
}

fn link_chart(systems: &[System]) -> Html {
    let bars = |&(name, memorisation): &System| {
        (name.into(), VERDICTS.map(|(verdict, _)| memorisation.links_without_pronouns(verdict).share()).into())
    };
    let (title, rows) = ("Links with a known head pair", systems.iter().map(bars).collect::<Vec<_>>());
    let note = "Share of the links without a pronoun whose two heads corefer in training.";
    chart_card(&chart::bars(title, &["correct", "wrong", "missed"], &rows), note)
}

fn matrix((name, memorisation): System, verdict: LinkOutcome, title: &str) -> Html {
    let kinds = [MentionType::Proper, MentionType::Nominal, MentionType::Pronominal].map(MentionType::name);
    let cell = |links: SeenLinks| match links.share() {
        Some(share) => Cell::figure(
            share,
            html!("<b>{}</b><br><span class=\"faint\">of {}</span>", percent(share), count(links.all)),
        ),
        None => Cell::absent(),
    };
    let line = |antecedent| {
        let links = |anaphor| memorisation.links_where(verdict, |ana, ant| (ana, ant) == (anaphor, antecedent));
        [Cell::text(antecedent)].into_iter().chain(kinds.map(links).map(cell)).collect()
    };
    let table = HtmlTable::new([""].into_iter().chain(kinds), kinds.map(line));
    let note = format!("{}: share with a known head pair, by antecedent (row) and anaphor (column).", name);
    card(title, &note, table.render())
}

fn recall_table((name, memorisation): System) -> Html {
    let line = |label: String, recall: Recall| {
        let [found, resolved] =
            [recall.found, recall.resolved].map(|count| Cell::percent(share(count, recall.mentions)));
        vec![Cell::text(&label), Cell::count(recall.mentions), found, resolved]
    };
    let rows = memorisation.recall.iter();
    let rows = rows.flat_map(|(unit, split)| {
        [line(format!("{unit} seen"), split.seen), line(format!("{unit} unseen"), split.unseen)]
    });
    let note = format!(
        "{}: found means that it has the mention; resolved, that it also links it to another of its chain.",
        name
    );
    card(
        "Recall, pronouns aside",
        &note,
        HtmlTable::new(["In training", "Mentions", "Found", "Resolved"], rows).render(),
    )
}
