//! Reading vectors as GloVe, word2vec and fastText save them.

use std::io::{BufRead, Cursor, Read};
use std::path::Path;

use crate::input::cr_into_lf;
use crate::{Error, Place, Result};

/// Beyond this many words, only the wanted ones are kept. These files list frequent words first.
const COMMON_WORDS: usize = 100_000;
const MAX_WIDTH: usize = 8_192;

/// Words and their vectors, a row each.
pub(super) struct WordTable {
    pub words: Vec<String>,
    width: usize,
    pub values: Vec<f32>,
}

/// Reads a text file, with or without a first line that gives its size, or word2vec's binary form.
pub(super) fn read(path: &Path, mut source: impl BufRead, wanted: impl Fn(&str) -> bool) -> Result<WordTable> {
    let mut opening = Vec::new();
    source.read_until(b'\n', &mut opening).map_err(Error::io(path))?;
    if opening.starts_with(b"PK\x03\x04") {
        return Err(Error::input(Place::file(path), "this is a zip archive: unpack it, and give one of its files"));
    }
    // Where lines end in a carriage return alone, this has been the whole file.
    if opening.trim_ascii().contains(&b'\r') {
        cr_into_lf(&mut opening);
    }
    let mut source = Cursor::new(std::mem::take(&mut opening)).chain(source);
    source.read_until(b'\n', &mut opening).map_err(Error::io(path))?;
    let size = declared_size(&opening);
    if size.is_some() {
        opening.clear();
        source.read_until(b'\n', &mut opening).map_err(Error::io(path))?;
    }
    let binary = !looks_like_text(&opening);
    let source = Cursor::new(opening).chain(source);
    let table = WordTable { words: Vec::new(), width: size.map_or(0, |(_, width)| width), values: Vec::new() };
    let mut reader = Reader { path, table, wanted };
    match size {
        Some((_, width)) if !(1..=MAX_WIDTH).contains(&width) => {
            return Err(Error::input(Place::line(path, 1), format!("vectors cannot have {width} dimensions")));
        }
        Some((count, _)) if binary => reader.binary(source, count)?,
        _ => reader.text(source, size.map(|(count, _)| count))?,
    }
    if reader.table.words.is_empty() {
        return Err(Error::input(Place::file(path), "holds no word vectors"));
    }
    Ok(reader.table)
}

fn declared_size(line: &[u8]) -> Option<(usize, usize)> {
    match str::from_utf8(line).ok()?.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        [count, width] => count.parse().ok().zip(width.parse().ok()),
        _ => None,
    }
}

fn looks_like_text(line: &[u8]) -> bool {
    let numbers = line.iter().position(u8::is_ascii_whitespace).map_or(&[][..], |end| line[end..].trim_ascii());
    let printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    line.trim_ascii().is_empty() || (numbers.iter().any(u8::is_ascii_digit) && numbers.iter().all(printable))
}

struct Reader<'a, F> {
    path: &'a Path,
    table: WordTable,
    wanted: F,
}

impl<F: Fn(&str) -> bool> Reader<'_, F> {
    fn keeps(&self, word: &str) -> bool {
        self.table.words.len() < COMMON_WORDS || (self.wanted)(word)
    }

    fn text(&mut self, source: impl BufRead, promised: Option<usize>) -> Result<()> {
        let mut count = 0;
        for (line, number) in source.split(b'\n').zip(1 + u64::from(promised.is_some())..) {
            let line = line.map_err(Error::io(self.path))?;
            count += usize::from(!line.trim_ascii().is_empty());
            self.text_line(&String::from_utf8_lossy(&line))
                .map_err(|message| Error::input(Place::line(self.path, number), message))?;
        }
        match promised {
            Some(promised) if count < promised => {
                let message = format!("holds {count} vectors, but its first line promises {promised}");
                Err(Error::input(Place::file(self.path), message))
            }
            _ => Ok(()),
        }
    }

    fn text_line(&mut self, line: &str) -> Result<(), String> {
        if !line.split_ascii_whitespace().next().is_some_and(|word| self.keeps(word)) {
            return Ok(());
        }
        let fields: Vec<_> = line.split_ascii_whitespace().collect();
        if self.table.width == 0 {
            self.table.width = (fields.len() - 1).clamp(1, MAX_WIDTH);
        }
        let width = self.table.width;
        let number = |field: &str| field.parse::<f32>().ok().filter(|value| value.is_finite());
        // Some of GloVe's words hold spaces, so the numbers are counted from the right.
        let (word, numbers) = fields.split_at(fields.len().saturating_sub(width));
        if word.is_empty() || word[1..].iter().all(|field| number(field).is_some()) && word.len() > 1 {
            return Err(format!("expected a word and {width} numbers, found {} fields", fields.len()));
        }
        for field in numbers {
            self.table.values.push(number(field).ok_or_else(|| format!("`{field}` is not a number"))?);
        }
        self.table.words.push(word.join(" "));
        Ok(())
    }

    fn binary(&mut self, mut source: impl BufRead, count: usize) -> Result<()> {
        let mut bytes = vec![0; self.table.width * size_of::<f32>()];
        for number in 1..=count {
            let fault = |what: &str| Error::input(Place::file(self.path), format!("vector {number} of {count} {what}"));
            let mut word = Vec::new();
            source.read_until(b' ', &mut word).map_err(Error::io(self.path))?;
            source.read_exact(&mut bytes).map_err(|_| fault("is cut short"))?;
            let word = String::from_utf8_lossy(word.trim_ascii());
            if self.keeps(&word) {
                let values = bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value));
                if !values.clone().all(f32::is_finite) {
                    return Err(fault("holds something that is not a number"));
                }
                self.table.values.extend(values);
                self.table.words.push(word.into_owned());
            }
        }
        Ok(())
    }
}
