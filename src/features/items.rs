//! Tests of `column=value` items on mentions and pairs: for a table's indicator columns and a resolver's added features.

use serde::{Deserialize, Serialize};

use super::column::{Column, Side};
use super::prepared::Prepared;
use super::reader::{Input, Reader};
use super::unit::Unit;
use super::value::Cell;
use crate::learn::ragged::Ragged;
use crate::mining::{Bin, FeatureValue};

/// The items of a column are looked up by code for so many of its texts, and tried one by one for the rest.
const LOOKED_UP: usize = 256;

/// Values of columns, each known by its position. The default is none.
///
/// A model stores each as `column=value`, where the name of a user's column ends in `@mention` or `@pair`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Items {
    names: Vec<FeatureValue>,
    /// In the order of a table.
    columns: Vec<Tested>,
}

/// A column with its items.
#[derive(Clone, Debug)]
struct Tested {
    side: Side,
    input: Input,
    tests: Vec<Test>,
}

#[derive(Clone, Debug)]
struct Test {
    id: u32,
    item: FeatureValue,
    /// The numbers that have the item.
    numbers: Option<Bin>,
}

impl Tested {
    #[inline]
    fn holding(&self, cell: Cell) -> impl Iterator<Item = u32> {
        let holds = move |test: &&Test| match cell {
            Cell::Null => false,
            Cell::Number(number) => test.numbers.is_some_and(|bin| bin.holds(number)),
            Cell::Text(text) => test.item.matches(text),
        };
        self.tests.iter().filter(holds).map(|test| test.id)
    }
}

impl Items {
    /// Adds the item that a column has this value.
    pub fn push(&mut self, (side, input): (Side, Input), value: &str) {
        let item = FeatureValue::new(&input.name_on(side), value);
        let test = Test { id: self.names.len() as u32, numbers: item.numbers(), item: item.clone() };
        self.names.push(item);
        match self.columns.binary_search_by(|column| (column.side, &column.input).cmp(&(side, &input))) {
            Ok(place) => self.columns[place].tests.push(test),
            Err(place) => self.columns.insert(place, Tested { side, input, tests: vec![test] }),
        }
    }

    /// Each item's column and value, by position.
    pub fn iter(&self) -> impl Iterator<Item = ((Side, Input), &str)> {
        let mut all: Vec<_> = self.columns.iter().flat_map(|of| of.tests.iter().map(move |test| (of, test))).collect();
        all.sort_by_key(|(_, test)| test.id);
        all.into_iter().map(|(column, test)| ((column.side, column.input.clone()), test.item.value()))
    }

    /// These items, then the others.
    pub fn and(&self, others: &Self) -> Self {
        let mut both = self.clone();
        others.iter().for_each(|(column, value)| both.push(column, value));
        both
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// `column=value`.
    pub fn name(&self, id: u32) -> &str {
        self.names[id as usize].as_str()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(FeatureValue::to_string)
    }

    /// The columns that the items are about, each with the positions of its items.
    pub fn columns(&self) -> impl Iterator<Item = (Side, &Input, Vec<u32>)> {
        self.columns.iter().map(|of| (of.side, &of.input, of.tests.iter().map(|test| test.id).collect()))
    }

    pub fn inputs(&self) -> impl Iterator<Item = (Side, Input)> {
        self.columns.iter().map(|column| (column.side, column.input.clone()))
    }

    pub fn reader(&self, prepared: &Prepared) -> ItemReader<'_> {
        self.reader_with(prepared, |input| Reader::new(input, prepared))
    }

    /// The same, for a caller that can read entity features too.
    pub(super) fn reader_with(&self, prepared: &Prepared, read: impl Fn(&Input) -> Reader) -> ItemReader<'_> {
        let (mut of_mentions, mut of_pairs) = ([Vec::new(), Vec::new()], Vec::new());
        for tested in &self.columns {
            let reader = read(&tested.input);
            let mut by_code = Ragged::default();
            (0..reader.text_codes().min(LOOKED_UP))
                .for_each(|code| by_code.push_row(tested.holding(reader.cell(code as u32))));
            of_mentions.get_mut(tested.side as usize).unwrap_or(&mut of_pairs).push(ColumnReader {
                tested,
                reader,
                by_code,
            });
        }
        let of_mentions = of_mentions.map(|columns| {
            let mut items = Ragged::default();
            for mention in 0..prepared.len() {
                columns.iter().for_each(|column| column.push_items(column.reader.of_mentions()[mention], &mut items));
                items.end_row();
            }
            items
        });
        ItemReader { of_mentions, of_pairs }
    }
}

struct ColumnReader<'a> {
    tested: &'a Tested,
    reader: Reader,
    by_code: Ragged<u32>,
}

impl ColumnReader<'_> {
    #[inline]
    fn push_items(&self, code: u32, items: &mut Ragged<u32>) {
        if (code as usize) < self.by_code.len() {
            self.by_code[code as usize].iter().for_each(|&id| items.push(id));
        } else {
            self.tested.holding(self.reader.cell(code)).for_each(|id| items.push(id));
        }
    }
}

/// Finds the items that hold in one document, as their positions.
pub(crate) struct ItemReader<'a> {
    /// By side, then mention.
    of_mentions: [Ragged<u32>; 2],
    of_pairs: Vec<ColumnReader<'a>>,
}

impl ItemReader<'_> {
    /// Those of a mention as the anaphor or as the antecedent.
    #[inline]
    pub fn of_mention(&self, side: Side, mention: usize) -> &[u32] {
        &self.of_mentions[side as usize][mention]
    }

    /// By side, then mention, the items of a mention.
    pub fn into_mentions(self) -> [Ragged<u32>; 2] {
        self.of_mentions
    }

    /// Appends a row for each of an anaphor's candidates, which come nearest first, with the items about both mentions.
    pub fn of_pairs(&self, prepared: &Prepared, anaphor: usize, antecedents: &[u32], items: &mut Ragged<u32>) {
        let mut codes = Vec::with_capacity(self.of_pairs.len() * antecedents.len());
        self.of_pairs.iter().for_each(|column| column.reader.of_pairs(prepared, anaphor, antecedents, &mut codes));
        for position in 0..antecedents.len() {
            for (place, column) in self.of_pairs.iter().enumerate() {
                column.push_items(codes[place * antecedents.len() + position], items);
            }
            items.end_row();
        }
    }

    /// Visits every item of every candidate, with the candidate's position.
    pub fn for_each(
        &self,
        prepared: &Prepared,
        anaphor: usize,
        antecedents: &[u32],
        mut visit: impl FnMut(usize, u32),
    ) {
        let mut of_pairs = Ragged::default();
        self.of_pairs(prepared, anaphor, antecedents, &mut of_pairs);
        for (position, &antecedent) in antecedents.iter().enumerate() {
            let of_antecedent = self.of_mention(Side::Antecedent, antecedent as usize);
            for items in [self.of_mention(Side::Anaphor, anaphor), of_antecedent, &of_pairs[position]] {
                items.iter().for_each(|&id| visit(position, id));
            }
        }
    }
}

impl From<Items> for Vec<String> {
    fn from(items: Items) -> Self {
        let stored = |((side, input), value): ((Side, Input), &str)| match &input {
            Input::Feature(_) => format!("{}={value}", input.name_on(side)),
            Input::Extra(unit, _) => format!("{}@{unit}={value}", input.name_on(side)),
        };
        items.iter().map(stored).collect()
    }
}

impl TryFrom<Vec<String>> for Items {
    type Error = String;

    fn try_from(stored: Vec<String>) -> Result<Self, String> {
        let column =
            |name: &str| match name.rsplit_once('@').and_then(|(name, unit)| Some((name, Unit::from_name(unit)?))) {
                Some((name, Unit::Mention)) => {
                    Side::split(name).map(|(side, name)| (side, Input::Extra(Unit::Mention, name.into())))
                }
                Some((name, _)) => Some((Side::Pair, Input::Extra(Unit::Pair, name.into()))),
                None => Column::named(name).filter(|column| column.feature.is_for_models()).map(Into::into),
            };
        let mut items = Self::default();
        for item in stored {
            let item = FeatureValue::try_from(item)?;
            items.push(
                column(item.column()).ok_or_else(|| format!("no resolver reads `{}`", item.column()))?,
                item.value(),
            );
        }
        Ok(items)
    }
}
