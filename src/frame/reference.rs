//! The registry for programs and for people: its list, the table schemas and the feature reference.

use serde_json::{Value, json};

use super::batch::Kind;
use super::schema::{self, ColumnSource, kind_of};
use crate::Result;
use crate::features::{Column, Extra, FeatureId, Group, Unit};

/// Every feature, as `corefkit schema features` lists it.
pub fn registry() -> Value {
    let entry = |feature: FeatureId| {
        let mut entry = json!({
            "name": feature.name,
            "revision": feature.revision,
            "unit": feature.unit().name(),
            "type": type_name(feature),
            "group": feature.group.name(),
            "meaning": feature.meaning,
        });
        add_details(&mut entry, feature);
        entry
    };
    FeatureId::revisions().map(entry).collect()
}

/// Every column that the mention table can have.
pub(crate) fn mention_schema() -> Result<Value> {
    let columns = |chosen: &[Column]| schema::mention_columns(chosen, &Extra::default());
    Ok(table_schema("mentions", &columns(&Column::all())?, &columns(&[])?))
}

/// Every column that the pair table can have.
pub(crate) fn pair_schema() -> Result<Value> {
    let columns = |chosen: &[Column]| schema::pair_columns(chosen, &Extra::default());
    Ok(table_schema("pairs", &columns(&Column::all())?, &columns(&Column::defaults())?))
}

fn table_schema(table: &str, all: &[ColumnSource], defaults: &[ColumnSource]) -> Value {
    let entry = |column: &ColumnSource| {
        let (name, feature) = (&column.field.name, column.input.feature()?);
        let mut entry = json!({
            "name": name,
            "type": type_name(feature),
            "default": defaults.iter().any(|default| default.field.name == *name),
            "meaning": feature.meaning,
        });
        if feature.group != Group::Keys {
            entry["group"] = feature.group.name().into();
            add_details(&mut entry, feature);
        }
        Some(entry)
    };
    json!({"table": table, "columns": all.iter().filter_map(entry).collect::<Vec<_>>()})
}

fn add_details(entry: &mut Value, feature: FeatureId) {
    entry["needs"] = feature.needs.map(|layer| layer.to_string()).into();
    if let Some(values) = values(feature) {
        entry["values"] = values.into();
    }
}

fn values(feature: FeatureId) -> Option<Vec<&'static str>> {
    Some(feature.values.names()?.iter().copied().chain(feature.optional.then_some("none")).collect())
}

/// The reference page, in Markdown.
pub(crate) fn reference() -> Result<String> {
    let keys = |columns: Vec<ColumnSource>| {
        columns.into_iter().filter_map(|column| column.input.feature()).filter(|key| key.group == Group::Keys)
    };
    let of = |unit: Unit| FeatureId::revisions().filter(move |feature| feature.unit() == unit);
    Ok(format!(
        "# Feature reference\n\n\
         `corefkit schema reference` prints this page from the feature registry, and `corefkit schema features` prints \
         it as JSON.\n[Tables](tables.md) says how to choose among the features. A column is null where a document lacks \
         the layer that it needs,\nand a number or boolean is null where the question does not arise. A mention's \
         content words are its nouns, adjectives,\nnumbers and full verbs. An anaphor's candidates are the antecedents \
         that it has rows for.\n\n\
         ## Mentions\n\n\
         The pair table has each column that belongs to a group twice, as `ana_NAME` and `ant_NAME`.\n\n{}\n\
         ## Pairs\n\n{}\n\
         ## Entities\n\n\
         These describe the entities that a resolver has built when it comes to the anaphor, so only \
         `features --for-model` writes them.\n\n{}",
        markdown(keys(schema::mention_columns(&[], &Extra::default())?).chain(of(Unit::Mention))),
        markdown(keys(schema::pair_columns(&[], &Extra::default())?).chain(of(Unit::Pair))),
        markdown(of(Unit::Entity)),
    ))
}

fn markdown(features: impl Iterator<Item = FeatureId>) -> String {
    /// Longer lists, which are those of tags and relations, are left to `schema features`.
    const LISTED: usize = 20;
    let rows = features.map(|feature| {
        let group = if feature.group == Group::Keys { "" } else { feature.group.name() };
        let needs = feature.needs.map(|layer| layer.to_string()).unwrap_or_default();
        let values = values(feature).filter(|values| values.len() <= LISTED);
        let values = values.map(|values| format!(": `{}`", values.join("`, `"))).unwrap_or_default();
        format!("| `{feature}` | {} | {group} | {needs} | {}{values} |\n", type_name(feature), feature.meaning)
    });
    format!("| column | type | group | needs | meaning |\n|---|---|---|---|---|\n{}", rows.collect::<String>())
}

fn type_name(feature: FeatureId) -> &'static str {
    match kind_of(feature.values) {
        Kind::Flag => "boolean",
        Kind::Int32 | Kind::Int64 => "integer",
        Kind::Float => "number",
        Kind::Text => "string",
        Kind::Category8 | Kind::Category16 | Kind::Category32 => "category",
    }
}
