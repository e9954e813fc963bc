//! The pages of the columns that fill a table of pairs: flags, labels and small numbers.
//!
//! polars looks for runs one cell at a time, which would take a third of `features`. A table of pairs rather repeats
//! whole stretches of rows, and zstd finds both if each code has whole bytes. So the cells are copied as they are.

use polars::prelude::{PolarsResult, polars_bail};
use polars_arrow::array::{Array, BooleanArray, Int32Array, PrimitiveArray};
use polars_arrow::bitmap::Bitmap;
use polars_arrow::types::NativeType;
use polars_parquet::parquet::CowBuffer;
use polars_parquet::parquet::encoding::uleb128;
use polars_parquet::parquet::page::{DataPage, DataPageHeader, DataPageHeaderV1, DictPage};
use polars_parquet::parquet::schema::Repetition;
use polars_parquet::parquet::schema::types::PrimitiveType;
use polars_parquet::write::{Encoding, Page, WriteOptions, array_to_page_simple, write_def_levels};

/// A column of one row group.
pub(super) struct Chunk<'a> {
    pub cells: &'a dyn Array,
    pub stored: &'a PrimitiveType,
    pub options: WriteOptions,
}

/// Each method gives `None` for cells that it has no quicker way for.
impl Chunk<'_> {
    pub fn flags(&self) -> PolarsResult<Option<Vec<Page>>> {
        let Some(flags) = self.cells.as_any().downcast_ref::<BooleanArray>() else { return Ok(None) };
        let flags = match flags.validity() {
            Some(validity) => validity.true_idx_iter().map(|row| flags.value(row)).collect(),
            None => flags.values().clone(),
        };
        let held = [(flags.unset_bits() > 0).then_some(false), (flags.set_bits() > 0).then_some(true)];
        let values = self.plain(&BooleanArray::from_slice(Vec::from_iter(held.into_iter().flatten())))?;
        let mut buffer = self.levels()?;
        buffer.extend(bytes_of(&flags));
        Ok(Some(vec![self.data_page(buffer, Encoding::Plain, &values)]))
    }

    /// As codes in a dictionary of all numbers from the lowest to the highest.
    pub fn small_numbers(&self) -> PolarsResult<Option<Vec<Page>>> {
        let Some(numbers) = self.valid::<i32>() else { return Ok(None) };
        let (low, high) = numbers.iter().fold((i32::MAX, i32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let (range, values) = (high.abs_diff(low) as usize, || Int32Array::from_values(low..=high));
        match range {
            _ if numbers.is_empty() || range > numbers.len() / 8 => Ok(None),
            ..=0xFF => self.coded(&values(), numbers.iter().map(|number| (number - low) as u8).collect()),
            0x100..=0xFFFF => self.coded(&values(), numbers.iter().map(|number| (number - low) as u16).collect()),
            _ => Ok(None),
        }
    }

    /// The cells are codes of `labels`, in any width.
    pub fn labels(&self, labels: &dyn Array) -> PolarsResult<Option<Vec<Page>>> {
        match self.valid::<i8>() {
            Some(codes) => self.coded(labels, codes),
            None if let Some(codes) = self.valid::<i16>() => self.coded(labels, codes),
            None if labels.len() <= 0xFF => {
                self.coded(labels, self.valid::<i32>().iter().flatten().map(|&code| code as u8).collect())
            }
            None => self.coded(labels, self.valid::<i32>().unwrap_or_default()),
        }
    }

    fn coded<T: NativeType>(&self, values: &dyn Array, mut codes: Vec<T>) -> PolarsResult<Option<Vec<Page>>> {
        if codes.is_empty() {
            return Ok(None);
        }
        codes.resize(codes.len().next_multiple_of(8), T::default());
        let (mut plain, mut buffer) = (self.plain(values)?, self.levels()?);
        buffer.push(8 * size_of::<T>() as u8);
        open_packed_run(&mut buffer, codes.len() / 8);
        let start = buffer.len();
        buffer.resize(start + size_of_val(&codes[..]), 0);
        for (bytes, code) in buffer[start..].chunks_exact_mut(size_of::<T>()).zip(codes) {
            bytes.copy_from_slice(code.to_le_bytes().as_ref());
        }
        let dictionary = DictPage::new(CowBuffer::Owned(std::mem::take(plain.buffer_mut())), values.len(), false);
        Ok(Some(vec![Page::Dict(dictionary), self.data_page(buffer, Encoding::RleDictionary, &plain)]))
    }

    /// The cells that are not null, if they are of this type.
    fn valid<T: NativeType>(&self) -> Option<Vec<T>> {
        let cells = self.cells.as_any().downcast_ref::<PrimitiveArray<T>>()?;
        let Some(validity) = cells.validity() else { return Some(cells.values()[..].to_vec()) };
        let mut valid = Vec::with_capacity(cells.len());
        for (eight, bits) in cells.values().chunks(8).zip(bytes_of(validity)) {
            match bits {
                u8::MAX => valid.extend_from_slice(eight),
                0 => {}
                _ => valid.extend((0..eight.len()).filter(|at| bits >> at & 1 == 1).map(|at| eight[at])),
            }
        }
        Some(valid)
    }

    /// The start of a page, which says where the nulls are.
    fn levels(&self) -> PolarsResult<Vec<u8>> {
        let mut buffer = Vec::new();
        let Some(validity) = self.cells.validity() else {
            return write_def_levels(&mut buffer, true, None, self.cells.len(), self.options.version).map(|()| buffer);
        };
        open_packed_run(&mut buffer, validity.len().div_ceil(8));
        buffer.extend(bytes_of(validity));
        Ok([&(buffer.len() as u32).to_le_bytes(), &buffer[..]].concat())
    }

    /// A column's distinct values as polars writes them, with their statistics.
    fn plain(&self, values: &dyn Array) -> PolarsResult<DataPage> {
        let mut stored = self.stored.clone();
        stored.field_info.repetition = Repetition::Required;
        match array_to_page_simple(values, stored, self.options, Encoding::Plain)? {
            Page::Data(page) => Ok(page),
            Page::Dict(_) => polars_bail!(ComputeError: "plain values have no dictionary"),
        }
    }

    fn data_page(&self, buffer: Vec<u8>, encoding: Encoding, values: &DataPage) -> Page {
        let DataPageHeader::V1(plain) = values.header() else { unreachable!("the file has pages of version 1") };
        let mut header =
            DataPageHeaderV1 { num_values: self.cells.len() as i32, encoding: encoding.into(), ..plain.clone() };
        header.statistics.iter_mut().for_each(|it| it.null_count = Some(self.cells.null_count() as i64));
        let mut descriptor = values.descriptor.clone();
        descriptor.primitive_type = self.stored.clone();
        Page::Data(DataPage::new(DataPageHeader::V1(header), CowBuffer::Owned(buffer), descriptor, self.cells.len()))
    }
}

/// The header of so many groups of eight values, in Parquet's hybrid of runs and packed bits.
fn open_packed_run(buffer: &mut Vec<u8>, groups: usize) {
    let mut header = [0; 10];
    let length = uleb128::encode(2 * groups as u64 + 1, &mut header);
    buffer.extend(&header[..length]);
}

fn bytes_of(bits: &Bitmap) -> impl Iterator<Item = u8> {
    let chunks = bits.chunks::<u8>();
    let rest = (chunks.remainder_len() > 0).then(|| chunks.remainder());
    chunks.chain(rest)
}
