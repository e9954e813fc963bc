//! The table schemas and the feature reference, generated from the catalogue.

use serde_json::{Value, json};

use super::batch::Kind;
use super::schema::{Description, MentionField, PairField};
use crate::features::{PairColumn, Values};

fn mention_columns() -> Vec<Description> {
    MentionField::all(&PairColumn::all().collect::<Vec<_>>()).into_iter().map(MentionField::describe).collect()
}

fn pair_columns() -> Vec<Description> {
    PairField::all(&PairColumn::all().collect::<Vec<_>>()).into_iter().map(PairField::describe).collect()
}

/// Every column that the mention table can have.
pub(crate) fn mention_schema() -> Value {
    schema("mentions", &mention_columns(), |column| column.field.name != "gold_type")
}

/// Every column that the pair table can have.
pub(crate) fn pair_schema() -> Value {
    schema("pairs", &pair_columns(), |column| column.feature.is_none_or(|feature| feature.group.is_default()))
}

fn schema(table: &str, columns: &[Description], is_default: impl Fn(&Description) -> bool) -> Value {
    let columns = columns.iter().map(|column| {
        let mut entry = json!({
            "name": column.field.name,
            "type": type_name(column.field.kind),
            "default": is_default(column),
            "meaning": column.meaning,
        });
        if let Some(feature) = column.feature {
            entry["group"] = feature.group.name().into();
            entry["needs"] = feature.needs.map(|layer| layer.to_string()).into();
            if let Values::Closed(values) = feature.values {
                entry["values"] = values.into();
            }
        }
        entry
    });
    json!({"table": table, "columns": columns.collect::<Vec<_>>()})
}

/// The reference page, in Markdown.
pub(crate) fn reference() -> String {
    let of_the_pair = |column: &Description| !["ana_", "ant_"].iter().any(|side| column.field.name.starts_with(side));
    format!(
        "# Feature reference\n\n\
         `corefkit schema reference` prints this page from the feature catalogue. [Tables](tables.md) says how to \
         write and read the tables.\nA column is null where a document lacks the layer that it needs.\n\n\
         ## Mentions\n\n\
         The pair table has each column that belongs to a group twice, as `ana_NAME` and `ant_NAME`.\n\n{}\n\
         ## Pairs\n\n{}",
        markdown(mention_columns().into_iter()),
        markdown(pair_columns().into_iter().filter(of_the_pair)),
    )
}

fn markdown(columns: impl Iterator<Item = Description>) -> String {
    let rows = columns.map(|Description { field, meaning, feature }| {
        let group = feature.map_or("", |feature| feature.group.name());
        let needs = feature.and_then(|feature| feature.needs).map(|layer| layer.to_string()).unwrap_or_default();
        let values = match feature.map(|feature| feature.values) {
            Some(Values::Closed(values)) => format!(": `{}`", values.join("`, `")),
            _ => String::new(),
        };
        format!("| `{}` | {} | {group} | {needs} | {meaning}{values} |\n", field.name, type_name(field.kind))
    });
    format!("| column | type | group | needs | meaning |\n|---|---|---|---|---|\n{}", rows.collect::<String>())
}

fn type_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Flag => "boolean",
        Kind::Int32 | Kind::Int64 => "integer",
        Kind::Float => "number",
        Kind::Text => "string",
        Kind::Category8 | Kind::Category16 | Kind::Category32 => "category",
    }
}
