//! Checked views of a flatbuffer's tables and vectors.
//!
//! The `flatbuffers` verifier cannot stand in for this: it rejects names that are not UTF-8, tags
//! without a table and loosely aligned empty vectors, all of which LiteRT accepts, and it overlooks
//! fields that the schema lacks.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::notes::Notes;
use crate::base::limits::{self, Limit};
use crate::base::{ByteString, Bytes, Context, Error, Result, invalid};
use crate::model::schema::TableDef;
use crate::model::{Unread, newer_schema};

/// A flatbuffer, and what has been read of it by all threads.
pub struct Flatbuffer<'a> {
    pub bytes: &'a Bytes,
    budget: Limit,
    spent: AtomicU64,
    extent: AtomicUsize,
    /// What the schema lacks, if that is to be passed over and not refused.
    unknown: Option<Notes>,
    /// Data past the end of the file that the model can do without.
    pub cut_off: Notes,
}

impl<'a> Flatbuffer<'a> {
    pub fn new(bytes: &'a Bytes) -> Self {
        Self {
            bytes,
            budget: limits::expansion(bytes.len()),
            spent: AtomicU64::new(0),
            extent: AtomicUsize::new(0),
            unknown: None,
            cut_off: Notes::default(),
        }
    }

    /// A source whose readers pass over the fields and union members that the schema lacks.
    pub fn lenient(bytes: &'a Bytes) -> Self {
        Self { unknown: Some(Notes::default()), ..Self::new(bytes) }
    }

    /// Notes `what` the schema lacks if the source is lenient, and refuses it otherwise.
    #[cold]
    pub fn meet_unknown(&self, what: String, at: usize) -> Result<()> {
        let Some(unknown) = &self.unknown else { return Err(newer_schema(&what).at(at)) };
        unknown.add(what);
        Ok(())
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader {
            source: self,
            data: self.bytes,
            unreported: Cell::new(0),
            allowance: Cell::new(0),
            extent: Cell::new(0),
        }
    }

    /// Checks the budget, and gives the end of all that was read and a list of what was skipped.
    /// Every reader must have been dropped, since a reader adds its counts then.
    pub fn finish(self) -> Result<(usize, Unread)> {
        self.budget.check(self.spent.into_inner())?;
        let unread = Unread {
            unknown: self.unknown.unwrap_or_default().finish("the file has further parts"),
            cut_off: self.cut_off.finish("further data"),
        };
        Ok((self.extent.into_inner(), unread))
    }
}

/// One thread's access to a [`Flatbuffer`].
pub struct Reader<'a> {
    pub source: &'a Flatbuffer<'a>,
    data: &'a [u8],
    unreported: Cell<usize>,
    /// How many bytes this reader may spend before it checks the shared budget. This is 0 at first,
    /// or else many short-lived readers could pass the budget without ever checking it.
    allowance: Cell<usize>,
    extent: Cell<usize>,
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.source.spent.fetch_add(self.unreported.get() as u64, Relaxed);
        self.source.extent.fetch_max(self.extent.get(), Relaxed);
    }
}

impl<'a> Reader<'a> {
    pub fn root(&'a self, def: &'static TableDef) -> Result<View<'a>> {
        self.table(self.follow(0)?, def)
    }

    /// Counts `bytes` against the budget, since one part can be referred to many times.
    #[inline]
    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.unreported.set(self.unreported.get().saturating_add(bytes));
        if self.unreported.get() < self.allowance.get() { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&self) -> Result<()> {
        const REPORT_AFTER: usize = 64 << 10;
        let unreported = self.unreported.take();
        self.allowance.set(REPORT_AFTER);
        let before = self.source.spent.fetch_add(unreported as u64, Relaxed);
        self.source.budget.check(before.saturating_add(unreported as u64))
    }

    /// The range of `len` bytes at `start`, if the file holds it.
    #[inline]
    pub fn range(&self, what: &str, start: u64, len: u64) -> Result<Range<usize>> {
        match start.checked_add(len) {
            Some(end) if end <= self.data.len() as u64 => {
                self.extent.set(self.extent.get().max(end as usize));
                Ok(start as usize..end as usize)
            }
            _ => Err(self.past_the_end(what, start, len)),
        }
    }

    #[cold]
    fn past_the_end(&self, what: &str, start: u64, len: u64) -> Error {
        let (end, size) = (u128::from(start) + u128::from(len), self.data.len());
        invalid!(
            "{what} ends at byte {end}, past the end of the file ({size}); is the download complete?"
        )
    }

    #[inline]
    fn array<const N: usize>(&self, what: &str, at: usize) -> Result<[u8; N]> {
        let bytes = self.data.get(at..).and_then(<[u8]>::first_chunk);
        bytes.copied().ok_or_else(|| self.past_the_end(what, at as u64, N as u64))
    }

    /// The position that the offset at `at` points to.
    #[inline]
    fn follow(&self, at: usize) -> Result<usize> {
        match u32::from_le_bytes(self.array("an offset", at)?) {
            0 => Err(points_to_itself(at)),
            offset => Ok(at.saturating_add(offset as usize)),
        }
    }

    /// Where the elements stand of the vector that the offset at `at` points to.
    #[inline]
    fn elements(&self, at: usize, element_size: usize) -> Result<Range<usize>> {
        let start = self.follow(at)?;
        let count = u32::from_le_bytes(self.array("it", start)?);
        self.range("it", start as u64 + 4, u64::from(count) * element_size as u64)
    }

    #[inline]
    fn table(&'a self, at: usize, def: &'static TableDef) -> Result<View<'a>> {
        let distance = i32::from_le_bytes(self.array("a table", at)?);
        let Ok(vtable) = usize::try_from(at as i64 - i64::from(distance)) else {
            return Err(no_vtable(def, at));
        };
        let [low, high, size @ ..] = self.array::<4>("a vtable", vtable)?;
        let vtable_size = u16::from_le_bytes([low, high]);
        let slots = &self.data[self.range("a vtable", vtable as u64, vtable_size.into())?];
        // Runtimes take a vtable that is too short for its own header as one without fields.
        let (slots, _) = slots.get(4..).unwrap_or_default().as_chunks::<2>();
        if slots.len() > def.slot_count() {
            self.meet_unknown_slots(at, def, slots)?;
        }
        let end = at + usize::from(u16::from_le_bytes(size)).max(4);
        self.extent.set(self.extent.get().max(end.min(self.data.len())));
        self.spend(8)?;
        Ok(View { reader: self, at, slots, def })
    }

    #[cold]
    fn meet_unknown_slots(&self, at: usize, def: &TableDef, slots: &[[u8; 2]]) -> Result<()> {
        for slot in (def.slot_count()..slots.len()).filter(|&slot| slots[slot] != [0, 0]) {
            let what = format!("table {} has a field in slot {slot}", def.name);
            self.source.meet_unknown(what, at)?;
        }
        self.spend(slots.len() - def.slot_count())
    }

    pub fn share(&self, range: Range<usize>) -> Bytes {
        self.source.bytes.slice(range).unwrap_or_default()
    }
}

#[cold]
fn points_to_itself(at: usize) -> Error {
    invalid!("an offset points to itself").at(at)
}

#[cold]
fn no_vtable(def: &TableDef, at: usize) -> Error {
    invalid!("the {} table has no sound vtable", def.name).at(at)
}

/// A table whose vtable has been checked.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub reader: &'a Reader<'a>,
    pub at: usize,
    pub def: &'static TableDef,
    slots: &'a [[u8; 2]],
}

/// The place of a vector of offsets to tables.
#[derive(Clone, Copy)]
pub struct Tables {
    start: usize,
    pub len: usize,
}

impl Tables {
    #[inline]
    pub fn get<'a>(
        self,
        reader: &'a Reader<'a>,
        index: usize,
        def: &'static TableDef,
    ) -> Result<View<'a>> {
        reader.table(reader.follow(self.start + 4 * index)?, def)
    }

    /// What `read` makes of each table. An error calls the table a `noun`.
    pub fn each<T>(
        self,
        reader: &Reader<'_>,
        def: &'static TableDef,
        noun: &str,
        mut read: impl FnMut(usize, View<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(self.len);
        for index in 0..self.len {
            let item = self.get(reader, index, def).and_then(|view| read(index, view));
            items.push(item.within(|| format!("{noun} {index}"))?);
        }
        Ok(items)
    }
}

impl<'a> View<'a> {
    #[inline]
    fn position(&self, slot: u16) -> Option<usize> {
        let offset = u16::from_le_bytes(*self.slots.get(usize::from(slot))?);
        (offset != 0).then(|| self.at + usize::from(offset))
    }

    /// The bytes that the table and its vtable say they take.
    pub fn footprint(&self) -> [Range<usize>; 2] {
        let distance = self.reader.array("a table", self.at).map_or(0, i32::from_le_bytes);
        let vtable = (self.at as i64 - i64::from(distance)) as usize;
        let size = |at| self.reader.array("a vtable", at).map_or(0, u16::from_le_bytes).into();
        let (vtable_size, table_size): (usize, usize) = (size(vtable), size(vtable + 2));
        [self.at..self.at + table_size, vtable..vtable + vtable_size]
    }

    #[inline]
    pub fn has(&self, slot: u16) -> bool {
        self.position(slot).is_some()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(|offset| *offset == [0, 0])
    }

    #[inline]
    pub fn has_any_after(&self, slot: u16) -> bool {
        self.slots.iter().skip(usize::from(slot) + 1).any(|offset| *offset != [0, 0])
    }

    /// The `size` bytes of a scalar.
    #[inline]
    pub fn scalar(&self, slot: u16, size: usize) -> Result<Option<&'a [u8]>> {
        let Some(at) = self.position(slot) else { return Ok(None) };
        Ok(Some(&self.reader.data[self.reader.range("a field", at as u64, size as u64)?]))
    }

    #[inline]
    fn number<const N: usize>(&self, slot: u16) -> Result<Option<[u8; N]>> {
        Ok(self.scalar(slot, N)?.and_then(<[u8]>::first_chunk).copied())
    }

    #[inline]
    pub fn u8(&self, slot: u16) -> Result<u8> {
        Ok(self.number(slot)?.map_or(0, u8::from_le_bytes))
    }

    #[inline]
    pub fn u32(&self, slot: u16) -> Result<u32> {
        Ok(self.number(slot)?.map_or(0, u32::from_le_bytes))
    }

    #[inline]
    pub fn u64(&self, slot: u16) -> Result<u64> {
        Ok(self.number(slot)?.map_or(0, u64::from_le_bytes))
    }

    #[inline]
    pub fn i32(&self, slot: u16) -> Result<Option<i32>> {
        Ok(self.number(slot)?.map(i32::from_le_bytes))
    }

    /// Where the elements of a vector stand. A caller that reads them must [`Reader::spend`] their
    /// size.
    #[inline]
    pub fn locate(&self, slot: u16, element_size: usize) -> Result<Option<Range<usize>>> {
        let Some(at) = self.position(slot) else { return Ok(None) };
        self.reader.elements(at, element_size).map(Some).map_err(|error| self.in_field(error, slot))
    }

    #[cold]
    pub fn in_field(&self, error: Error, slot: u16) -> Error {
        error.within(self.def.field_at(slot).map_or("union tags", |field| field.name))
    }

    /// The elements of a vector of scalars.
    #[inline]
    pub fn vector<const N: usize>(&self, slot: u16) -> Result<&'a [[u8; N]]> {
        let Some(range) = self.locate(slot, N)? else { return Ok(&[]) };
        self.reader.spend(range.len())?;
        Ok(self.reader.data[range].as_chunks().0)
    }

    #[inline]
    pub fn i32s(&self, slot: u16) -> Result<impl ExactSizeIterator<Item = i32> + use<'a>> {
        Ok(self.vector(slot)?.iter().map(|bytes| i32::from_le_bytes(*bytes)))
    }

    #[inline]
    pub fn string(&self, slot: u16) -> Result<ByteString> {
        Ok(self.vector::<1>(slot)?.as_flattened().into())
    }

    pub fn strings(&self, slot: u16) -> Result<Vec<Bytes>> {
        let string = |at| {
            let range = self.reader.elements(at, 1).map_err(|error| self.in_field(error, slot))?;
            self.reader.spend(8 + range.len())?;
            Ok(self.reader.share(range))
        };
        self.locate(slot, 4)?.unwrap_or_default().step_by(4).map(string).collect()
    }

    #[inline]
    pub fn table(&self, slot: u16, def: &'static TableDef) -> Result<Option<View<'a>>> {
        let Some(at) = self.position(slot) else { return Ok(None) };
        let table = self.reader.follow(at).and_then(|at| self.reader.table(at, def));
        table.map(Some).map_err(|error| self.in_field(error, slot))
    }

    pub fn tables(&self, slot: u16) -> Result<Tables> {
        let range = self.locate(slot, 4)?.unwrap_or_default();
        self.reader.spend(range.len())?;
        Ok(Tables { start: range.start, len: range.len() / 4 })
    }
}
