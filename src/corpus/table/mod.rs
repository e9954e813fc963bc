//! Tables with a text in each row: CSV, TSV, JSON lines, Parquet and Arrow, a row at a time.

mod delimited;

use std::path::Path;

use serde_json::{Map, Value};

use super::ReadOptions;
use crate::format::findings::quoted;
use crate::format::json_values;
use crate::input::{self, InputStream};
use crate::{Error, Place, Result};

/// How much of a file is searched for its header.
const SAMPLE_BYTES: usize = 64 << 10;
/// A message names at most this many columns.
const LISTED: usize = 20;

pub(crate) type Cells = Map<String, Value>;
pub(super) type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// A row as its file has it.
pub(super) struct Row {
    /// Its line or, where there are no lines, its number.
    pub line: u64,
    /// Or else what is wrong with it.
    pub cells: Result<Cells, String>,
}

/// Which columns of a table matter.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    text: String,
    id: Option<String>,
}

/// A row as a document needs it.
pub(super) struct TextRow {
    pub text: String,
    /// Empty if it has none.
    pub id: String,
    pub others: Cells,
}

impl Columns {
    pub fn of(options: &ReadOptions) -> Result<Option<Self>> {
        match (options.text_column.clone(), options.id_column.clone()) {
            (None, Some(_)) => Err(Error::Usage("--id-column needs --text-column".into())),
            (text, id) => Ok(text.map(|text| Self { text, id })),
        }
    }

    /// The table's own names for the two columns.
    fn find<'a>(&self, names: &[&'a str]) -> Result<(&'a str, Option<&'a str>), String> {
        let find = |flag: &str, wanted: &str| {
            let found =
                names.iter().find(|name| **name == wanted).or_else(|| names.iter().find(|name| is_named(name, wanted)));
            found
                .copied()
                .ok_or_else(|| format!("{flag}: there is no column {}, only {}", quoted(wanted), listed(names)))
        };
        Ok((find("--text-column", &self.text)?, self.id.as_deref().map(|id| find("--id-column", id)).transpose()?))
    }

    pub fn check(&self, names: &[impl AsRef<str>], place: Place) -> Result<()> {
        let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        self.find(&names).map(drop).map_err(|message| Error::input(place, message))
    }

    /// A row's text, without taking it out.
    pub fn text_in<'a>(&self, cells: &'a Cells) -> Option<&'a str> {
        cells.get(&self.text).or_else(|| Some(cells.iter().find(|(name, _)| is_named(name, &self.text))?.1))?.as_str()
    }

    pub fn divide(&self, mut cells: Cells) -> Result<TextRow, String> {
        let (text, id) = self.find(&cells.keys().map(String::as_str).collect::<Vec<_>>())?;
        let (text, id) = (text.to_owned(), id.map(str::to_owned));
        let spelled = |name: &str, cell: Option<Value>| match cell.unwrap_or_default() {
            Value::String(text) => Ok(text),
            Value::Null => Ok(String::new()),
            Value::Array(_) | Value::Object(_) => {
                Err(format!("{} holds a list, an object or bytes, not a text", quoted(name)))
            }
            other => Ok(other.to_string()),
        };
        let id = match id {
            Some(id) if id == text => spelled(&id, cells.get(&id).cloned())?,
            Some(id) => spelled(&id, cells.shift_remove(&id))?,
            None => String::new(),
        };
        Ok(TextRow { text: spelled(&text, cells.shift_remove(&text))?, id: id.trim().into(), others: cells })
    }
}

fn is_named(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

fn listed(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = names.iter().take(LISTED).map(|name| quoted(name.as_ref())).collect();
    shown.join(", ") + if names.len() > LISTED { " and more" } else { "" }
}

/// In a folder, only files with such a name are read as tables.
pub(super) fn has_table_name(path: &Path) -> bool {
    let extension = input::extension(input::uncompressed_name(path));
    "csv tsv tab jsonl ndjson jsonlines parquet arrow feather".split(' ').any(|known| known == extension)
}

fn is_json(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    start.strip_prefix(b"[").unwrap_or(start).trim_ascii_start().starts_with(b"{")
}

pub(super) fn open(path: &Path, mut source: InputStream, columns: &Columns) -> Result<Rows> {
    let start = source.peek(SAMPLE_BYTES)?;
    #[cfg(feature = "frames")]
    if let Some(format) = input::columnar::Format::of(start) {
        let table = input::columnar::ColumnarFile::open(path, source, format)?;
        columns.check(&table.names(), Place::file(path))?;
        return Ok(Box::new((1..).zip(table.rows()).map(|(line, cells)| Ok(Row { line, cells: Ok(cells?) }))));
    }
    if is_json(start) {
        source.end_lines_in_lf()?;
        return objects(path, source);
    }
    delimited::rows(path, source, columns)
}

fn objects(path: &Path, mut source: InputStream) -> Result<Rows> {
    let end = json_values::end_of_object(source.peek(SAMPLE_BYTES)?);
    let path = path.to_owned();
    let blocks = std::iter::from_fn(move || source.next_block(end).transpose());
    let row = move |block: input::Block| {
        let (line, cells) = match input::shared_text(&block.bytes, &path, block.first_line) {
            Ok(text) => {
                let object = text.trim_start_matches(|lead: char| lead.is_whitespace() || "\u{FEFF}[],".contains(lead));
                let line = block.first_line + input::line_ends(&text.as_bytes()[..text.len() - object.len()]);
                let parsed =
                    serde_json::from_str(&json_values::exact(Some(object).filter(|object| !object.is_empty())?));
                (line, parsed.map_err(|error| format!("this row is no JSON object: {error}")))
            }
            Err(Error::Input { message, .. }) => (block.first_line, Err(message)),
            Err(error) => return Some(Err(error)),
        };
        Some(Ok(Row { line, cells }))
    };
    Ok(Box::new(blocks.filter_map(move |block| block.map(&row).unwrap_or_else(|error| Some(Err(error))))))
}

/// The columns of a file that is no corpus and starts like a table of JSON objects or of delimited cells.
pub(super) fn columns_in(path: &Path, start: &[u8]) -> Option<Vec<String>> {
    if !is_json(start) {
        return delimited::header_in(path, start);
    }
    let first = &start[memchr::memchr(b'{', start)?..];
    let object = serde_json::Deserializer::from_slice(first).into_iter::<Cells>().next()?.ok()?;
    let is_flat = |cell: &Value| !cell.as_array().is_some_and(|list| list.iter().any(Value::is_array));
    let has_words = object.contains_key("sentences") || object.contains_key("tokens");
    (object.values().any(Value::is_string) && object.values().all(is_flat) && !has_words)
        .then(|| object.keys().cloned().collect())
}

/// For a table that was named without `--text-column`.
pub(super) fn needs_flag(path: &Path, names: &[impl AsRef<str>]) -> Error {
    let message = format!(
        "this looks like a table, not a corpus: if each row has a text, name its column with --text-column; \
         the columns are {}",
        listed(names)
    );
    Error::input(Place::line(path, 1), message)
}
