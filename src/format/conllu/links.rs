//! Reads `Bridge=` and `SplitAnte=`.

use super::layout::Strings;
use crate::document::{Link, LinkKind, MentionId, Str};
use crate::format::collect::Collector;
use crate::format::findings::{Findings, quoted};

/// A link whose antecedent may not have been read yet.
struct Pending<'a> {
    kind: LinkKind,
    anaphor: MentionId,
    antecedent: &'a str,
    relation: &'a str,
    line: u64,
}

#[derive(Default)]
pub(super) struct LinkReader<'a> {
    pending: Vec<Pending<'a>>,
    /// For each entity, the first of its mentions on the latest row that opens one, and that row's line.
    latest: Vec<(MentionId, u64)>,
}

impl<'a> LinkReader<'a> {
    #[inline]
    pub fn note_mention(&mut self, entity: usize, mention: MentionId, line: u64) {
        match self.latest.get_mut(entity) {
            Some(latest) if latest.1 != line => *latest = (mention, line),
            Some(_) => {}
            None => self.latest.push((mention, line)),
        }
    }

    /// Notes a list of `antecedent<anaphor:relation`.
    pub fn read(&mut self, kind: LinkKind, list: &'a str, collector: &Collector, line: u64, findings: &mut Findings) {
        for text in list.split(',') {
            let (ends, relation) = text.split_once(':').unwrap_or((text, ""));
            let link = ends.split_once('<').and_then(|(antecedent, anaphor)| {
                let (anaphor, _) = *self.latest.get(collector.known_entity(anaphor)?.index())?;
                Some(Pending { kind, anaphor, antecedent, relation, line })
            });
            match link {
                Some(link) => self.pending.push(link),
                None => {
                    findings.warning(line, format!("the link {} has no mention here", quoted(text)), "links skipped")
                }
            }
        }
    }

    pub fn finish(self, collector: &mut Collector, strings: &mut Strings, findings: &mut Findings) {
        for Pending { kind, anaphor, antecedent: label, relation, line } in self.pending {
            match collector.known_entity(label) {
                Some(antecedent) => {
                    collector.layer.links.push(Link {
                        kind,
                        anaphor,
                        antecedent,
                        relation: strings.unescaped(Str::within(strings.source, relation)),
                    });
                }
                None => {
                    findings.warning(line, format!("the linked entity {} is missing", quoted(label)), "links skipped")
                }
            }
        }
    }
}
