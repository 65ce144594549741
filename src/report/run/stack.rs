//! Gathers the samples of each tensor into one array, whose first axis counts them.
//!
//! Samples arrive one by one, and a file wants the arrays one by one. So what is too much for
//! memory waits in a temporary file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::runner::{Kept, Role};
use crate::base::{ByteString, Result, invalid, unsupported};
use crate::eval::entry::Port;
use crate::eval::samples::Origin;
use crate::model::{Array, TensorType};
use crate::report::Computed;

const MOST_HELD_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Stacks<'a> {
    by_slot: BTreeMap<usize, Stack<'a>>,
    /// Where the temporary file goes. Without it, all stays in memory.
    folder: Option<PathBuf>,
    file: Option<File>,
    held_bytes: usize,
}

pub struct Stack<'a> {
    pub role: Role,
    pub port: &'a Port,
    ty: TensorType,
    samples: usize,
    sample_shape: Vec<usize>,
    /// The offset and the length of each run of samples in the temporary file.
    spilled: Vec<(u64, usize)>,
    /// The samples after those.
    held: Vec<u8>,
    /// Strings stay in memory, since the last of them may decide how all are padded.
    strings: Vec<ByteString>,
}

impl<'a> Stacks<'a> {
    pub fn spilling_into(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    pub fn add(&mut self, origin: Origin<'_>, kept: &Kept<'a>) -> Result<()> {
        let Kept { slot, role, port, ref value } = *kept;
        let stack = self.by_slot.entry(slot).or_insert_with(|| Stack {
            role,
            port,
            ty: value.ty(),
            samples: 0,
            sample_shape: value.shape().to_vec(),
            spilled: Vec::new(),
            held: Vec::new(),
            strings: Vec::new(),
        });
        if stack.sample_shape != value.shape() {
            return Err(invalid!(
                "{} has the shape {:?} for the first sample and {:?} for {origin}, so no array can \
                 hold both; run such samples one at a time",
                port.name,
                stack.sample_shape,
                value.shape()
            ));
        }
        stack.samples += 1;
        match value.ty() {
            TensorType::String => {
                stack.strings.extend(value.strings()?.into_iter().map(Into::into))
            }
            ty if ty.bits().is_none() => {
                return Err(unsupported!("no array can hold {}, which is a {ty}", port.name));
            }
            _ => {
                stack.held.extend_from_slice(value.words());
                self.held_bytes += value.words::<u8>().len();
            }
        }
        if self.held_bytes > MOST_HELD_BYTES { self.spill() } else { Ok(()) }
    }

    fn spill(&mut self) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(folder)?),
        };
        for stack in self.by_slot.values_mut().filter(|stack| !stack.held.is_empty()) {
            stack.spilled.push((file.stream_position()?, stack.held.len()));
            file.write_all(&std::mem::take(&mut stack.held))?;
        }
        self.held_bytes = 0;
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Stack<'a>> {
        self.by_slot.values()
    }

    /// Gives `consume` the elements of `stack` as flat arrays, each of whole samples.
    pub fn read(
        &self,
        stack: &Stack<'_>,
        mut consume: impl FnMut(Array) -> Result<()>,
    ) -> Result<()> {
        let ty = stack.element_type();
        let mut part = |bytes: Vec<u8>| consume(Array::new(ty, &[bytes.len() / ty.size()], bytes)?);
        if let Some(mut file) = self.file.as_ref() {
            for &(offset, length) in &stack.spilled {
                let mut bytes = vec![0; length];
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                part(bytes)?;
            }
        }
        part(stack.padded_strings().unwrap_or_else(|| stack.held.clone()))
    }

    /// The name of each array. No two are alike, and each is safe in a zip file.
    pub fn names(&self) -> Vec<String> {
        let is_plain = |name: &&str| {
            !name.ends_with(".npy") && !name.contains(|c: char| c.is_control() || c == '\\')
        };
        let mut taken = FxHashSet::default();
        let name = |(slot, Stack { port, .. }): (&usize, &Stack<'_>)| {
            let own = port.name.to_str().filter(is_plain).map(str::to_owned);
            let others = [format!("@{}", port.tensor), format!("@{}#{slot}", port.tensor)];
            own.into_iter()
                .chain(others)
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default()
        };
        self.by_slot.iter().map(name).collect()
    }

    /// The arrays, none of which may have been spilled. Strings become bytes with one more axis.
    pub fn into_arrays(self) -> Result<Vec<Computed>> {
        let names = self.names();
        let array = |(name, stack): (String, Stack<'_>)| {
            let ty = stack.element_type();
            let shape: Vec<_> = stack.shape().into_iter().chain(stack.string_length()).collect();
            let array = Array::new(ty, &shape, stack.padded_strings().unwrap_or(stack.held))?;
            Ok(Computed { name, ty: stack.port.ty, array })
        };
        names.into_iter().zip(self.by_slot.into_values()).map(array).collect()
    }
}

impl Stack<'_> {
    pub fn shape(&self) -> Vec<usize> {
        [&[self.samples], &self.sample_shape[..]].concat()
    }

    /// The type of what [`Stacks::read`] gives.
    pub fn element_type(&self) -> TensorType {
        if self.ty == TensorType::String { TensorType::U8 } else { self.ty }
    }

    /// The length that all are padded to, if it holds strings.
    pub fn string_length(&self) -> Option<usize> {
        let longest = self.strings.iter().map(|text| text.len()).fold(1, usize::max);
        (self.ty == TensorType::String).then_some(longest)
    }

    fn padded_strings(&self) -> Option<Vec<u8>> {
        let length = self.string_length()?;
        let mut bytes = vec![0; self.strings.len() * length];
        for (place, text) in bytes.chunks_mut(length).zip(&self.strings) {
            place[..text.len()].copy_from_slice(text);
        }
        Some(bytes)
    }
}
