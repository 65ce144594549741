//! A part of a flatbuffer that is built on its own and linked to the others afterwards.
//!
//! A `FlatBufferBuilder` holds all that it writes in memory and cannot force an alignment. So
//! payloads stay outside it, behind placeholders, and large subgraphs get many builders.

use flatbuffers::{
    FlatBufferBuilder, Push, TableFinishedWIPOffset, WIPOffset, field_index_to_field_offset,
};
use rustc_hash::FxHashMap;

use crate::base::Payload;
use crate::model::schema::{Field, FieldDef, Kind, Table, UnionDef};

/// A place in a section, as a distance from its end: builders write back to front.
pub type SectionPlace = u32;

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

pub struct Section {
    builder: FlatBufferBuilder<'static>,
    links: Vec<(SectionPlace, Referent)>,
    empty_table: Option<SectionPlace>,
    /// By their length.
    zeros: FxHashMap<usize, SectionPlace>,
}

pub struct Finished {
    pub len: usize,
    /// Empty once they have been written.
    pub bytes: Vec<u8>,
    /// The tables that another section lists.
    pub tables: Vec<SectionPlace>,
    /// Each placeholder, and what it is to refer to.
    pub links: Vec<(SectionPlace, Referent)>,
}

impl Section {
    pub fn with_capacity(bytes: usize) -> Self {
        Self {
            builder: FlatBufferBuilder::with_capacity(bytes),
            links: Vec::new(),
            empty_table: None,
            zeros: FxHashMap::default(),
        }
    }

    fn here(&self) -> SectionPlace {
        self.builder.unfinished_data().len() as SectionPlace
    }

    pub fn finish(mut self, tables: Vec<SectionPlace>) -> Finished {
        while !(self.here() as usize).is_multiple_of(ALIGNMENT) {
            self.builder.push(0u8);
        }
        // The builder's buffer is far larger than its content. Copying the content out frees that
        // memory for the next builder.
        let bytes = self.builder.unfinished_data().to_vec();
        Finished { len: bytes.len(), bytes, tables, links: self.links }
    }

    /// A table without fields. It is written once and shared, since no tool can patch it in place.
    pub fn empty_table(&mut self) -> SectionPlace {
        let place = self.empty_table.unwrap_or_else(|| self.table(|_| {}));
        *self.empty_table.insert(place)
    }

    /// A vector of 64-bit zeros. It is written once and shared.
    pub fn zeros(&mut self, count: usize) -> SectionPlace {
        let write = || self.builder.create_vector(&vec![0_i64; count]).value();
        *self.zeros.entry(count).or_insert_with(write)
    }

    pub fn string(&mut self, text: &[u8]) -> SectionPlace {
        self.builder.create_byte_string(text).value()
    }

    pub fn vector<T: Push<Output = T> + 'static>(&mut self, elements: &[T]) -> SectionPlace {
        self.builder.create_vector(elements).value()
    }

    pub fn vector_from<T: Push<Output: 'static>>(
        &mut self,
        elements: impl ExactSizeIterator<Item = T> + DoubleEndedIterator,
    ) -> SectionPlace {
        self.builder.create_vector_from_iter(elements).value()
    }

    pub fn tables(&mut self, places: &[SectionPlace]) -> SectionPlace {
        self.vector_from(places.iter().map(|&place| offset(place)))
    }

    /// A vector of placeholders for `count` tables that other sections hold, `each` to a section.
    /// The numbers of those sections are taken from `sections`.
    pub fn linked_tables(
        &mut self,
        count: usize,
        each: usize,
        sections: impl Iterator<Item = usize>,
    ) -> SectionPlace {
        let vector = self.vector(&vec![0u32; count]);
        for (first, section) in (0..count).step_by(each).zip(sections) {
            self.links.push((vector - 4 - 4 * first as SectionPlace, Referent::Tables { section }));
        }
        vector
    }

    /// A table with the fields that `fill` adds.
    #[inline]
    pub fn table(&mut self, fill: impl FnOnce(&mut Fields<'_>)) -> SectionPlace {
        let start = self.builder.start_table();
        fill(&mut Fields(self));
        self.builder.end_table(start).value()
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

    pub fn generic_tables(&mut self, tables: &[Table]) -> SectionPlace {
        let places: Vec<_> = tables.iter().map(|table| self.generic(table)).collect();
        self.tables(&places)
    }

    /// The table of a union, if it has one.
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
            (_, Field::Strings(strings)) => {
                let places: Vec<_> = strings.iter().map(|text| self.string(text)).collect();
                (None, Some(self.tables(&places)))
            }
            (kind, Field::Bytes(bytes)) => {
                let size = kind.scalar().map_or(1, |scalar| scalar.size());
                (None, Some(self.aligned_vector(bytes, size, def.align)))
            }
            (Kind::Unions(union), Field::Tables(tables)) => {
                let tags = tables.iter().map(|table| union.tag_of(table.def()).unwrap_or(0));
                (Some(self.vector_from(tags)), Some(self.generic_tables(tables)))
            }
            (_, Field::Tables(tables)) => (None, Some(self.generic_tables(tables))),
            _ => (None, self.member(value)),
        }
    }

    fn aligned_vector(&mut self, bytes: &[u8], element_size: usize, align: usize) -> SectionPlace {
        let align = align.max(element_size).max(4);
        while !(self.here() as usize + bytes.len()).is_multiple_of(align) {
            self.builder.push(0u8);
        }
        let place = self.vector(bytes);
        // The builder counted bytes, and the vector is to count elements.
        let count = (bytes.len() / element_size) as u32;
        let (buffer, head) = self.builder.mut_finished_buffer();
        buffer[head..head + 4].copy_from_slice(&count.to_le_bytes());
        place
    }
}

fn offset(place: SectionPlace) -> WIPOffset<TableFinishedWIPOffset> {
    WIPOffset::new(place)
}

/// The table under construction.
pub struct Fields<'a>(&'a mut Section);

impl Fields<'_> {
    #[inline]
    pub fn always<T: Push>(&mut self, slot: u16, value: T) {
        self.0.builder.push_slot_always(field_index_to_field_offset(slot), value);
    }

    /// A scalar whose default is zero.
    #[inline]
    pub fn scalar<T: Push + PartialEq + Default>(&mut self, slot: u16, value: T) {
        self.optional(slot, Some(value).filter(|value| *value != T::default()));
    }

    #[inline]
    pub fn optional<T: Push>(&mut self, slot: u16, value: Option<T>) {
        if let Some(value) = value {
            self.always(slot, value);
        }
    }

    #[inline]
    pub fn offset(&mut self, slot: u16, place: impl Into<Option<SectionPlace>>) {
        self.optional(slot, place.into().map(offset));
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
            self.always(size, data.len() as u64);
            self.always(position, 0u64);
            Referent::Appended(data.clone())
        } else {
            self.always(vector, 0u32);
            Referent::Vector(data.clone())
        };
        self.0.links.push((self.0.here(), target));
    }
}
