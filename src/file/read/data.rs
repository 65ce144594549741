//! Reads buffers and custom options, which stand either in a vector or after the flatbuffer.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::view::{Reader, Tables, View};
use crate::base::{Error, Result};
use crate::file::layout::SHARED_FROM;
use crate::model::schema::tflite;
use crate::model::{Buffer, StoredModel};

pub enum Stored {
    Inline(Range<usize>),
    Appended(Range<usize>),
    /// The file ends before the data does. The caller returns the error if a kernel needs the data.
    CutOff(Error),
}

/// Finds the data of a buffer or of custom options, given the slots of its three fields. Runtimes
/// take the vector if it has data, and ignore the offset then.
#[inline]
pub fn locate(view: View<'_>, [vector, offset, size]: [u16; 3]) -> Result<Stored> {
    let (inline, start) = (view.locate(vector, 1)?.unwrap_or_default(), view.u64(offset)?);
    if start <= 1 || !inline.is_empty() {
        return Ok(Stored::Inline(inline));
    }
    let size = view.u64(size)?;
    match view.reader.range("the data", start, size) {
        _ if size == 0 => Ok(Stored::Inline(inline)),
        Ok(range) => Ok(Stored::Appended(range)),
        Err(error) if start.checked_add(size).is_some() => Ok(Stored::CutOff(error)),
        Err(error) => Err(error),
    }
}

/// The buffers whose data the file lacks, by index. They are read as empty.
#[derive(Default)]
pub struct CutOffBuffers(BTreeMap<u32, Error>);

pub fn buffers(reader: &Reader<'_>, tables: Tables) -> Result<(Vec<Buffer>, CutOffBuffers)> {
    use tflite::Buffer as B;
    let (mut seen, mut cut_off) = (FxHashSet::default(), CutOffBuffers::default());
    let buffers = tables.each(reader, &tflite::Buffer, "buffer", |index, view| {
        let (range, appended) = match locate(view, [B::DATA, B::OFFSET, B::SIZE])? {
            Stored::Inline(range) => (range, false),
            Stored::Appended(range) => (range, true),
            Stored::CutOff(error) => {
                view.reader.source.cut_off.add(format!("the data of buffer {index}"));
                cut_off.0.insert(index as u32, error);
                return Ok(Buffer::default());
            }
        };
        // Large buffers on the same range are written once, so only the first counts against the
        // budget.
        if range.len() < SHARED_FROM || seen.insert(range.clone()) {
            view.reader.spend(range.len())?;
        }
        Ok(Buffer { data: view.reader.share(range).into(), appended })
    })?;
    Ok((buffers, cut_off))
}

impl CutOffBuffers {
    /// Refuses a model in which a tensor uses one of these buffers. Buffer 0 does not count, since
    /// runtimes never read it.
    pub fn refuse_if_used(mut self, model: &StoredModel) -> Result<()> {
        self.0.remove(&0);
        if self.0.is_empty() {
            return Ok(());
        }
        let tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
        let used = tensors.map(|tensor| tensor.buffer).filter(|index| self.0.contains_key(index));
        match used.min().and_then(|index| self.0.remove_entry(&index)) {
            Some((index, error)) => Err(error.within(format!("buffer {index}"))),
            None => Ok(()),
        }
    }
}
