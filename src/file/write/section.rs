//! A part of a flatbuffer that is built on its own and linked to the others afterwards.
//!
//! A flatbuffer is built back to front, so that all that a table points to already has its place.
//! Payloads stay outside, behind placeholders, and a large subgraph gets many sections.

use rustc_hash::FxHashMap;

use crate::base::{Payload, Result, limits};
use crate::model::schema::{Field, FieldDef, Kind, Table, UnionDef};

/// A place in a section, as a distance from its end.
pub type SectionPlace = usize;

/// Every section has this alignment and a size that is a multiple of it.
pub const ALIGNMENT: usize = 16;

/// What a placeholder is to refer to.
pub enum Referent {
    /// The tables of another section. The placeholder is the first of a run of offsets, one a
    /// table.
    Tables { section: usize },
    /// A vector of bytes, through an offset.
    Vector(Payload),
    /// Bytes after the flatbuffer, through a 64-bit position in the file.
    Appended(Payload),
}

#[derive(Default)]
pub struct Section {
    /// Zeros, and at the end the `len` bytes that have been written.
    buffer: Vec<u8>,
    len: usize,
    /// The slot and the distance from the table's end of each field of the open table.
    layout: Vec<[u16; 2]>,
    /// The vtable for each layout so far.
    vtables: FxHashMap<Vec<[u16; 2]>, SectionPlace>,
    empty_table: Option<SectionPlace>,
    links: Vec<(SectionPlace, Referent)>,
}

pub struct Finished {
    pub len: usize,
    /// Empty once they have been written.
    pub bytes: Vec<u8>,
    /// The places of the tables that another section lists.
    pub tables: Vec<u32>,
    /// Each placeholder, and what it is to refer to.
    pub links: Vec<(SectionPlace, Referent)>,
}

impl Section {
    /// A section with the table that `write` makes of each item.
    pub fn of<T>(items: &[T], write: impl Fn(&mut Self, &T) -> SectionPlace) -> Result<Finished> {
        const USUAL_TABLE_SIZE: usize = 160;
        let mut out = Self { buffer: vec![0; USUAL_TABLE_SIZE * items.len()], ..Self::default() };
        let mut tables = Vec::with_capacity(items.len());
        for item in items {
            tables.push(write(&mut out, item) as u32);
            limits::FLATBUFFER_BYTES.check(out.len)?;
        }
        out.prepend(0, ALIGNMENT);
        let Self { buffer, len, links, .. } = out;
        Ok(Finished { len, bytes: buffer[buffer.len() - len..].to_vec(), tables, links })
    }

    /// Room for `size` bytes that start at a multiple of `alignment`, which is a power of two.
    #[inline]
    fn prepend(&mut self, size: usize, alignment: usize) -> &mut [u8] {
        self.len = (self.len + size + alignment - 1) & !(alignment - 1);
        if self.len > self.buffer.len() {
            self.grow();
        }
        let start = self.buffer.len() - self.len;
        &mut self.buffer[start..][..size]
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = vec![0; 2 * self.len];
        larger[2 * self.len - self.buffer.len()..].copy_from_slice(&self.buffer);
        self.buffer = larger;
    }

    #[inline]
    fn number<T: Into<i64>>(&mut self, number: T) -> SectionPlace {
        let size = size_of::<T>();
        self.prepend(size, size).copy_from_slice(&number.into().to_le_bytes()[..size]);
        self.len
    }

    #[inline]
    fn offset(&mut self, target: SectionPlace) {
        self.number((self.len.next_multiple_of(4) + 4 - target) as u32);
    }

    /// A table without fields. It is written once and shared, since no tool can patch it in place.
    #[inline]
    pub fn empty_table(&mut self) -> SectionPlace {
        let place = self.empty_table.unwrap_or_else(|| self.table(|_| {}));
        *self.empty_table.insert(place)
    }

    #[inline]
    pub fn string(&mut self, text: &[u8]) -> SectionPlace {
        // A zero follows the text.
        self.prepend(text.len() + 1, 4)[..text.len()].copy_from_slice(text);
        self.number(text.len() as u32)
    }

    /// A vector of numbers, each as wide as its type.
    #[inline]
    pub fn vector<T: Into<i64> + Copy>(&mut self, numbers: &[T]) -> SectionPlace {
        self.vector_from(numbers.iter().copied())
    }

    #[inline]
    pub fn vector_from<T: Into<i64>>(
        &mut self,
        numbers: impl ExactSizeIterator<Item = T>,
    ) -> SectionPlace {
        let (count, size) = (numbers.len(), size_of::<T>());
        let room = self.prepend(count * size, size.max(4));
        for (bytes, number) in room.chunks_exact_mut(size).zip(numbers) {
            bytes.copy_from_slice(&number.into().to_le_bytes()[..size]);
        }
        self.number(count as u32)
    }

    /// A vector of offsets to the table or string that `write` makes of each item.
    pub fn each<T>(
        &mut self,
        items: &[T],
        mut write: impl FnMut(&mut Self, &T) -> SectionPlace,
    ) -> SectionPlace {
        let places: Vec<_> = items.iter().map(|item| write(self, item)).collect();
        places.into_iter().rev().for_each(|place| self.offset(place));
        self.number(items.len() as u32)
    }

    /// A vector of placeholders for `count` tables that other sections hold, `each` to a section.
    /// The numbers of those sections are taken from `sections`.
    pub fn linked_tables(
        &mut self,
        count: usize,
        each: usize,
        sections: impl Iterator<Item = usize>,
    ) -> SectionPlace {
        self.prepend(4 * count, 4);
        for (first, section) in (0..count).step_by(each).zip(sections) {
            self.links.push((self.len - 4 * first, Referent::Tables { section }));
        }
        self.number(count as u32)
    }

    /// A table with the fields that `fill` adds.
    #[inline]
    pub fn table(&mut self, fill: impl FnOnce(&mut Fields<'_>)) -> SectionPlace {
        let end = self.len;
        fill(&mut Fields { section: self, end });
        self.close_table(end)
    }

    /// Puts the distance to its vtable before the open table. Equal layouts share a vtable.
    fn close_table(&mut self, end: SectionPlace) -> SectionPlace {
        let table = self.number(0i32);
        let size = (table - end) as u16;
        // This last entry is no field. It tells apart the tables that differ only in padding.
        self.layout.push([0, size]);
        let vtable = self.vtables.get(&self.layout).copied().unwrap_or_else(|| self.vtable(size));
        self.layout.clear();
        let start = self.buffer.len() - table;
        let distance = vtable.wrapping_sub(table) as i32;
        self.buffer[start..start + 4].copy_from_slice(&distance.to_le_bytes());
        table
    }

    #[cold]
    fn vtable(&mut self, table_size: u16) -> SectionPlace {
        let fields = &self.layout[..self.layout.len() - 1];
        let slot_count = fields.iter().map(|[slot, _]| slot + 1).max().unwrap_or(0);
        let mut entries = vec![4 + 2 * slot_count, table_size];
        entries.resize(2 + usize::from(slot_count), 0);
        for &[slot, from_end] in fields {
            entries[2 + usize::from(slot)] = table_size - from_end;
        }
        for entry in entries.into_iter().rev() {
            self.number(entry);
        }
        self.vtables.insert(self.layout.clone(), self.len);
        self.len
    }

    /// Any table, by its descriptor.
    pub fn generic(&mut self, table: &Table) -> SectionPlace {
        if table.is_empty() {
            return self.empty_table();
        }
        let children: smallvec::SmallVec<[_; 8]> =
            table.present().map(|(def, value)| self.child(def, value)).collect();
        self.table(|fields| {
            for ((def, value), (tags, child)) in table.present().zip(children) {
                match (def.kind, def.kind.scalar().map(|scalar| scalar.size()), value) {
                    (Kind::Union(union), ..) => _ = fields.union(def.slot, union, value, child),
                    (_, Some(1), &Field::Scalar(number)) => fields.always(def.slot, number as u8),
                    (_, Some(2), &Field::Scalar(number)) => fields.always(def.slot, number as u16),
                    (_, Some(4), &Field::Scalar(number)) => fields.always(def.slot, number as u32),
                    (_, _, &Field::Scalar(number)) => fields.always(def.slot, number),
                    _ => {
                        fields.offset(def.slot.saturating_sub(1), tags);
                        fields.offset(def.slot, child);
                    }
                }
            }
        })
    }

    /// The table of a union, if it has one.
    #[inline]
    pub fn member(&mut self, value: &Field) -> Option<SectionPlace> {
        value.as_table().map(|table| self.generic(table))
    }

    /// Writes what a field points to. Returns the place of the tags, which only a vector of unions
    /// has, and the place of the value.
    fn child(
        &mut self,
        def: &FieldDef,
        value: &Field,
    ) -> (Option<SectionPlace>, Option<SectionPlace>) {
        match (def.kind, value) {
            (Kind::String, Field::Bytes(text)) => (None, Some(self.string(text))),
            (_, Field::Strings(all)) => (None, Some(self.each(all, |out, text| out.string(text)))),
            (kind, Field::Bytes(bytes)) => {
                let size = kind.scalar().map_or(1, |scalar| scalar.size());
                self.prepend(bytes.len(), def.align.max(size).max(4)).copy_from_slice(bytes);
                (None, Some(self.number((bytes.len() / size) as u32)))
            }
            (Kind::Unions(union), Field::Tables(tables)) => {
                let tags = tables.iter().map(|table| union.tag_of(table.def()).unwrap_or(0));
                (Some(self.vector_from(tags)), Some(self.each(tables, Self::generic)))
            }
            (_, Field::Tables(tables)) => (None, Some(self.each(tables, Self::generic))),
            _ => (None, self.member(value)),
        }
    }
}

/// The table under construction.
pub struct Fields<'a> {
    section: &'a mut Section,
    end: SectionPlace,
}

impl Fields<'_> {
    /// Says that what was written last is the field in `slot`.
    #[inline]
    fn note(&mut self, slot: u16) {
        self.section.layout.push([slot, (self.section.len - self.end) as u16]);
    }

    #[inline]
    pub fn always(&mut self, slot: u16, value: impl Into<i64>) {
        self.section.number(value);
        self.note(slot);
    }

    /// A scalar whose default is zero.
    #[inline]
    pub fn scalar(&mut self, slot: u16, value: impl Into<i64> + Copy) {
        self.optional(slot, Some(value).filter(|&value| value.into() != 0));
    }

    #[inline]
    pub fn optional(&mut self, slot: u16, value: Option<impl Into<i64>>) {
        if let Some(value) = value {
            self.always(slot, value);
        }
    }

    #[inline]
    pub fn offset(&mut self, slot: u16, place: impl Into<Option<SectionPlace>>) {
        if let Some(place) = place.into() {
            self.section.offset(place);
            self.note(slot);
        }
    }

    /// Adds `value`, whose table is at `place`, if it is a member of `union`. Returns whether so.
    #[inline]
    pub fn union(
        &mut self,
        slot: u16,
        union: &UnionDef,
        value: &Field,
        place: Option<SectionPlace>,
    ) -> bool {
        let Some(tag) = value.table_def().and_then(|def| union.tag_of(def)) else { return false };
        self.offset(slot, place);
        self.always(slot - 1, tag);
        true
    }

    /// Refers to `data`, either as a vector or by its position after the flatbuffer.
    pub fn data(&mut self, [vector, position, size]: [u16; 3], data: &Payload, appended: bool) {
        if data.is_empty() {
            return;
        }
        let target = if appended {
            self.always(size, data.len() as i64);
            self.always(position, 0i64);
            Referent::Appended(data.clone())
        } else {
            self.always(vector, 0u32);
            Referent::Vector(data.clone())
        };
        self.section.links.push((self.section.len, target));
    }
}
