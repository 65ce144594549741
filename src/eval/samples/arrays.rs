//! Cuts an array for each input into samples. Only one sample is read at a time.

use std::io::{Cursor, Read};

use super::convert;
use crate::base::typo::listing;
use crate::base::{Bytes, Context, Result, invalid, limits};
use crate::eval::Value;
use crate::eval::entry::{Entry, Port};
use crate::file::npy::{self, Dtype, Header};
use crate::file::zip::Archive;
use crate::file::{self, StoredMember};
use crate::model::array::volume;
use crate::model::{Array, TensorType};

/// An array that has yet to be read.
pub enum Stored {
    Npy(Bytes),
    Member(StoredMember),
    Array(Array),
}

/// The arrays of an `.npz` file, by their names.
pub fn in_npz(bytes: &Bytes) -> Result<Vec<(String, Stored)>> {
    let named = |member: &StoredMember| {
        let name = member.name.strip_suffix(b".npy").unwrap_or(&member.name);
        (String::from_utf8_lossy(name).into_owned(), Stored::Member(member.clone()))
    };
    Ok(Archive::read(bytes)?.files().map(named).collect())
}

/// A column of samples for each input.
pub struct Columns {
    columns: Vec<Column>,
    /// The number of samples in each.
    pub count: usize,
}

struct Column {
    header: Header,
    /// At the first element that has not been read.
    data: Box<dyn Read>,
    sample_shape: Vec<usize>,
    count: usize,
}

impl Columns {
    /// Checks the names, types and shapes of `arrays`, and reads no elements.
    pub fn open(arrays: &[(String, Stored)], entry: &Entry<'_>, inputs: &[Port]) -> Result<Self> {
        let tensors = arrays.iter().map(|(name, _)| input_for(name, entry, inputs));
        let tensors = tensors.collect::<Result<Vec<_>>>()?;
        let mut columns = Vec::new();
        for input in inputs {
            let given = arrays.iter().zip(&tensors).filter(|(_, tensor)| **tensor == input.tensor);
            let name = &input.name;
            columns.push(match given.collect::<Vec<_>>()[..] {
                [((_, array), _)] => {
                    Column::open(array, input).within(|| format!("input {name}"))?
                }
                [] => {
                    return Err(invalid!(
                        "there is no array for {name}; the model takes {}",
                        expected(inputs)
                    ));
                }
                _ => return Err(invalid!("there are several arrays for the input {name}")),
            });
        }
        let count = columns.first().map_or(1, |first| first.count);
        if let Some(odd) = columns.iter().position(|column| column.count != count) {
            let (first, other, other_count) =
                (&inputs[0].name, &inputs[odd].name, columns[odd].count);
            return Err(invalid!(
                "each input needs as many samples, but {first} has {count} and {other} has \
                 {other_count}"
            ));
        }
        // An empty array fits a dynamic axis, but a run on nothing else shows nothing.
        let is_emptied = |(column, input): (&Column, &Port)| {
            column.sample_shape.contains(&0) && !input.shape.contains(&0)
        };
        let is_empty = !columns.is_empty() && columns.iter().zip(inputs).all(is_emptied);
        Ok(Self { columns, count: if is_empty { 0 } else { count } })
    }

    pub fn next_sample(&mut self) -> Result<Vec<Value>> {
        self.columns.iter_mut().map(Column::next_sample).collect()
    }
}

/// The tensor of the input that the array `name` is for.
fn input_for(name: &str, entry: &Entry<'_>, inputs: &[Port]) -> Result<usize> {
    let mut readings = entry.readings(name);
    readings.retain(|&tensor| inputs.iter().any(|input| input.tensor == tensor));
    // NumPy calls the arrays that it was given no names for `arr_0`, `arr_1` and so on.
    let position = name.strip_prefix("arr_").and_then(|number| number.parse::<usize>().ok());
    match (&readings[..], position.and_then(|position| inputs.get(position))) {
        ([tensor], _) | ([], Some(Port { tensor, .. })) => Ok(*tensor),
        ([], None) => Err(invalid!(
            "the array \"{name}\" is for no input; the model takes {}",
            expected(inputs)
        )),
        _ => entry.find(name),
    }
}

/// The inputs, as they follow "the model takes".
pub fn expected(inputs: &[Port]) -> String {
    if inputs.is_empty() {
        return "no inputs".to_owned();
    }
    let described = |input: &Port| format!("\"{}\" (@{}, {input})", input.name, input.tensor);
    listing(inputs.iter().map(described))
}

impl Column {
    fn open(array: &Stored, input: &Port) -> Result<Self> {
        let from_file = |mut data: Box<dyn Read>, size| -> Result<_> {
            Ok((Header::read(&mut data, size)?, data))
        };
        let (header, data) = match array {
            Stored::Npy(bytes) => from_file(file::stream(bytes)?, bytes.len() as u64)?,
            Stored::Member(member) => from_file(member.stream()?, member.size)?,
            Stored::Array(array) => {
                let data: Box<dyn Read> = Box::new(Cursor::new(array.data().to_plain()));
                (header_of(array, input), data)
            }
        };
        convert::check_type(header.dtype.ty(), input)?;
        let (count, sample_shape) = split(&header.shape, input)?;
        Ok(Self { header, data, sample_shape, count })
    }

    fn next_sample(&mut self) -> Result<Value> {
        if self.header.is_fortran {
            // Such an array interleaves its samples, so all of it is read at once.
            let all = self.read(volume(&self.header.shape))?;
            self.data = Box::new(Cursor::new(in_c_order(&all, &self.header)));
            self.header.is_fortran = false;
        }
        let (dtype, shape) = (self.header.dtype, self.sample_shape.clone());
        let mut bytes = self.read(volume(&shape))?;
        if self.header.is_big_endian {
            bytes.chunks_mut(dtype.word_size()).for_each(<[u8]>::reverse);
        }
        if let Dtype::Number(ty) = dtype {
            return Value::from_payload(ty, &shape, &bytes.into());
        }
        let strings: Vec<_> = bytes.chunks(dtype.size()).map(|item| text(item, dtype)).collect();
        Value::from_strings(&shape, &strings)
    }

    fn read(&mut self, elements: Option<usize>) -> Result<Vec<u8>> {
        let size = elements.unwrap_or(usize::MAX).saturating_mul(self.header.dtype.size());
        limits::SAMPLE_BYTES.check(size)?;
        npy::read_bytes(&mut self.data, size)
    }
}

/// An `Array` holds no strings, so bytes stand for them, with one more axis at the end.
fn header_of(array: &Array, input: &Port) -> Header {
    match (array.ty(), input.ty, array.shape()) {
        (TensorType::U8, TensorType::String, [shape @ .., length @ 1..=usize::MAX]) => {
            Header::plain(Dtype::Bytes(*length), shape.to_vec())
        }
        (ty, _, shape) => Header::plain(Dtype::Number(ty), shape.to_vec()),
    }
}

/// The number of samples in an array of `shape`, and the shape of each.
fn split(shape: &[usize], input: &Port) -> Result<(usize, Vec<usize>)> {
    if input.has_shape(shape) {
        return Ok((1, shape.to_vec()));
    }
    if let [count, rest @ ..] = shape {
        // A batch that is fixed at 1 can count the samples itself.
        for sample in [rest.to_vec(), [&[1], rest].concat()] {
            if input.has_shape(&sample) {
                return Ok((*count, sample));
            }
        }
    }
    Err(invalid!(
        "the array has the shape {shape:?}, but the input is {input}; one more axis in front may \
         count the samples"
    ))
}

fn in_c_order(fortran: &[u8], header: &Header) -> Vec<u8> {
    let size = header.dtype.size();
    let mut reordered = Vec::with_capacity(fortran.len());
    for index in 0..fortran.len() / size {
        let (mut rest, mut position) = (index, 0);
        for &extent in header.shape.iter().rev() {
            position = position * extent + rest % extent;
            rest /= extent;
        }
        reordered.extend(&fortran[position * size..][..size]);
    }
    reordered
}

/// One element of an array of text, as UTF-8 and without its padding.
fn text(item: &[u8], dtype: Dtype) -> Vec<u8> {
    let mut text = item.to_vec();
    if let Dtype::Unicode(_) = dtype {
        let points = item.as_chunks().0.iter().map(|&point| u32::from_le_bytes(point));
        let character = |point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
        text = points.map(character).collect::<String>().into_bytes();
    }
    text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    text
}
