//! The names by which a Flex op refers to functions, and to resources that TensorFlow keeps.

use prost::Message;
use rustc_hash::FxHashMap;

use super::proto::{self, AttrEntry, AttrKind, AttrValue, NameAttrList, NodeDef};
use crate::base::{ByteString, Result, limits};
use crate::model::flexbuffer::{self, Value};

/// The attribute that names a variable or a table. Ops that give the same name share that resource.
const SHARED_NAME: &[u8] = b"shared_name";

/// The name of the resource that the Flex op with these options opens, if it has one.
pub fn resource(options: &[u8]) -> Option<ByteString> {
    let node = NodeDef::in_options(options).ok()?;
    let entry = node.attributes.iter().find(|entry| entry.name == SHARED_NAME)?;
    match proto::decode::<AttrValue>(&entry.value).ok()?.kind? {
        AttrKind::String(name) if !name.is_empty() => Some(name.into()),
        _ => None,
    }
}

/// Old names, each with the one that replaces it.
pub struct FlexNames<'a> {
    pub functions: &'a FxHashMap<ByteString, ByteString>,
    pub resources: &'a FxHashMap<ByteString, ByteString>,
}

impl FlexNames<'_> {
    /// The options of a Flex op with the new names, or `None` if they hold none of the old ones.
    pub fn apply(&self, options: &[u8]) -> Result<Option<Vec<u8>>> {
        let Ok(old) = NodeDef::in_options(options) else { return Ok(None) };
        let mut node = old.clone();
        self.in_entries(&mut node.attributes, 0)?;
        if node == old {
            return Ok(None);
        }
        let items = [Value::string(node.op.clone()), Value::string(node.encode_to_vec())];
        flexbuffer::encode(&Value::vector(items)).map(Some)
    }

    fn in_entries(&self, entries: &mut [AttrEntry], depth: usize) -> Result<()> {
        limits::TF_FUNCTION_DEPTH.check(depth)?;
        for entry in entries {
            let Ok(old) = proto::decode::<AttrValue>(&entry.value) else { continue };
            let mut value = old.clone();
            match &mut value.kind {
                Some(AttrKind::String(name)) if entry.name == SHARED_NAME => {
                    rename(self.resources, name);
                }
                Some(AttrKind::Function(function)) => self.in_function(function, depth)?,
                Some(AttrKind::List(list)) => {
                    list.functions.iter_mut().try_for_each(|one| self.in_function(one, depth))?;
                }
                _ => {}
            }
            if value != old {
                entry.value = value.encode_to_vec();
            }
        }
        Ok(())
    }

    fn in_function(&self, function: &mut NameAttrList, depth: usize) -> Result<()> {
        rename(self.functions, &mut function.name);
        self.in_entries(&mut function.attributes, depth + 1)
    }
}

fn rename(renames: &FxHashMap<ByteString, ByteString>, name: &mut Vec<u8>) {
    if let Some(new) = renames.get(name.as_slice()) {
        *name = new.to_vec();
    }
}
