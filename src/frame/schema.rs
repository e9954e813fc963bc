//! The columns of the mention and pair tables: those that identify a row, the registry's, and then the user's.

use super::batch::{Field, Kind};
use crate::features::{Column, Extra, ExtraKind, FeatureId, Group, Input, Side, Unit, Values};
use crate::{Error, Result};

const MENTION_OPENING: &str =
    "document genre mention entity sentence start end text head head_text min_span numbering confidence";

/// A column of a table, and where its values come from.
#[derive(Clone)]
pub(super) struct ColumnSource {
    pub field: Field,
    pub side: Side,
    pub input: Input,
}

impl ColumnSource {
    fn new(name: String, (side, input): (Side, Input), extra: &Extra) -> Self {
        let kind = match &input {
            Input::Feature(feature) => kind_of(feature.values),
            Input::Extra(_, name) => {
                match extra.columns().find(|column| column.name == *name).map(|column| column.kind) {
                    Some(ExtraKind::Flag) => Kind::Flag,
                    Some(ExtraKind::Integer) => Kind::Int32,
                    Some(ExtraKind::Number) => Kind::Float,
                    Some(ExtraKind::Category) | None => Kind::Category32,
                }
            }
        };
        Self { field: Field { name, kind }, side, input }
    }
}

pub(super) fn kind_of(values: Values) -> Kind {
    match values {
        Values::Flag => Kind::Flag,
        Values::Count => Kind::Int32,
        Values::Share => Kind::Float,
        Values::Closed(_) | Values::Match => Kind::Category8,
        Values::Labels => Kind::Category16,
        Values::Names => Kind::Category32,
        Values::Words => Kind::Text,
    }
}

/// The usual columns of the mention table, those of the `chosen` that describe a mention, and the user's.
pub(super) fn mention_columns(chosen: &[Column], extra: &Extra) -> Result<Vec<ColumnSource>> {
    if let Some(column) = extra.columns().find(|column| column.unit != Unit::Mention) {
        return Err(Error::Usage(format!(
            "the extra column `{}` is about pairs, and this table of mentions",
            column.name
        )));
    }
    let mut features = FeatureId::list(MENTION_OPENING);
    features.retain(|key| key.name != "confidence" || extra.columns().all(|column| column.name != key.name));
    for column in Column::defaults().iter().chain(chosen).filter(|column| column.side != Side::Pair) {
        if !features.contains(&column.feature) {
            features.push(column.feature);
        }
    }
    let inputs = features.into_iter().map(Input::Feature).chain(extra.columns().map(Input::from));
    distinct(inputs.map(|input| ColumnSource::new(input.to_string(), (Side::Anaphor, input), extra)).collect())
}

/// The keys of the pair table, the `chosen` columns, and the user's.
pub(super) fn pair_columns(chosen: &[Column], extra: &Extra) -> Result<Vec<ColumnSource>> {
    let ours = Column::keys().into_iter().chain(chosen.iter().copied()).map(Into::into);
    let source = |(side, input): (Side, Input)| ColumnSource::new(input.name_on(side), (side, input), extra);
    distinct(ours.chain(Input::all_of(extra)).map(source).collect())
}

/// Every column that can be asked for, but for ours that one of the user's hides.
pub(super) fn every_pair_column(extra: &Extra) -> Result<Vec<ColumnSource>> {
    let is_visible = |column: &Column| Input::named(&column.to_string(), extra) == Some((*column).into());
    pair_columns(&Column::all().into_iter().filter(is_visible).collect::<Vec<_>>(), extra)
}

fn distinct(columns: Vec<ColumnSource>) -> Result<Vec<ColumnSource>> {
    let is_repeated = |&at: &usize| columns[..at].iter().any(|earlier| earlier.field.name == columns[at].field.name);
    match (0..columns.len()).find(is_repeated) {
        Some(at) => {
            Err(Error::Data(format!("the table has a column `{}` already; rename yours", columns[at].field.name)))
        }
        None => Ok(columns),
    }
}

/// Drops the genre where a folder's name gives it.
pub(super) fn drop_genre(columns: &mut Vec<ColumnSource>) {
    columns.retain(|column| column.input.feature().is_none_or(|key| key.group != Group::Keys || key.name != "genre"));
}

pub(super) fn fields(columns: &[ColumnSource]) -> Vec<Field> {
    columns.iter().map(|column| column.field.clone()).collect()
}
