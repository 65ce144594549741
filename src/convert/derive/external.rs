//! `#tfl.external_buffer` and the tables of external buffers.

use rustc_hash::FxHashMap;

use crate::base::{ByteString, Result, invalid};
use crate::ir::Attribute;
use crate::model::schema::Table;
use crate::model::schema::tflite::{self, ExternalBuffer as B, ExternalBufferGroup as G};

/// New ids have the high bit set, so that none is 0, which means no buffer.
const FIRST_ID: u32 = 1 << 31;

pub const FIELDS: &[&str] = &["group_name", "offset", "length", "packing"];

/// A model's external buffers, found by id or by what they say.
pub struct ExternalBuffers {
    pub groups: Vec<Table>,
    pub buffers: Vec<Table>,
    by_id: FxHashMap<u32, Attribute>,
    ids: FxHashMap<Attribute, u32>,
    group_indices: FxHashMap<ByteString, u32>,
    next_id: u32,
}

impl ExternalBuffers {
    pub fn new(groups: &[Table], buffers: &[Table]) -> Self {
        let names: Vec<ByteString> =
            groups.iter().map(|group| group.bytes(G::NAME).into()).collect();
        let (mut by_id, mut ids) = (FxHashMap::default(), FxHashMap::default());
        for buffer in buffers {
            let id = buffer.int(B::ID) as u32;
            if id == 0 {
                continue;
            }
            let Some(group) = names.get(buffer.int(B::GROUP) as usize) else { continue };
            let fields = [
                ("group_name", group.clone().into()),
                ("offset", buffer.int(B::OFFSET).into()),
                ("length", buffer.int(B::LENGTH).into()),
                ("packing", Attribute::String(buffer.bytes(B::PACKING).into())),
            ];
            let attribute =
                by_id.entry(id).or_insert(Attribute::structure("tfl.external_buffer", fields));
            ids.entry(attribute.clone()).or_insert(id);
        }
        let group_indices = names.into_iter().zip(0..).collect();
        Self {
            groups: groups.to_vec(),
            buffers: buffers.to_vec(),
            by_id,
            ids,
            group_indices,
            next_id: FIRST_ID,
        }
    }

    /// The attribute that shows the buffer with this id.
    pub fn attribute(&self, id: u32) -> Option<&Attribute> {
        self.by_id.get(&id)
    }

    /// The id that export finds for `attribute` among the known buffers.
    pub fn known_id(&self, attribute: &Attribute) -> Option<u32> {
        self.ids.get(attribute).copied()
    }

    /// The id of the buffer that `attribute` shows, which is added if it is new.
    pub fn id(&mut self, attribute: &Attribute) -> Result<u32> {
        if let Some(id) = self.known_id(attribute) {
            return Ok(id);
        }
        let text = |name| attribute.field(name).and_then(Attribute::as_string);
        let number = |name| attribute.field(name).and_then(Attribute::as_integer);
        let (Some(group), Some(offset), Some(length)) =
            (text("group_name"), number("offset"), number("length"))
        else {
            return Err(invalid!(
                "an external buffer needs a `group_name`, an `offset` and a `length`"
            ));
        };
        if offset < 0 || length < 0 {
            return Err(invalid!(
                "the `offset` and the `length` of an external buffer must be from 0 to 2^63 - 1"
            ));
        }
        if attribute.field("packing").is_some() && text("packing").is_none() {
            return Err(invalid!("the `packing` of an external buffer must be a string"));
        }
        let group = *self.group_indices.entry(group.clone()).or_insert_with(|| {
            self.groups
                .push(Table::new(&tflite::ExternalBufferGroup).with(G::NAME, group.as_bytes()));
            self.groups.len() as u32 - 1
        });
        while self.by_id.contains_key(&self.next_id) {
            self.next_id = self.next_id.wrapping_add(1).max(1);
        }
        let id = self.next_id;
        let buffer = Table::new(&tflite::ExternalBuffer).with(B::ID, id).with(B::GROUP, group);
        let packing = text("packing").map(ByteString::as_bytes);
        self.buffers
            .push(buffer.with(B::OFFSET, offset).with(B::LENGTH, length).with(B::PACKING, packing));
        self.by_id.insert(id, attribute.clone());
        self.ids.insert(attribute.clone(), id);
        Ok(id)
    }
}
