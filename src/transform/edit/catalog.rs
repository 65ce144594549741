//! The tensors of a module as its file lists them, each with what stands for it in the IR.

use std::fmt;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{ByteString, Payload, Result, invalid};
use crate::convert::derive;
use crate::ir::clauses::Palette;
use crate::ir::record::{UNRECORDED, ValueRole};
use crate::ir::{BlockId, Function, Module, ValueId};
use crate::model::StoredTensor;

/// A subgraph and a tensor in it, by the indices that they had in the imported file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub subgraph: u32,
    pub tensor: u32,
}

#[derive(Clone)]
pub struct Listed {
    /// The position of the function in the module.
    pub function: usize,
    pub block: BlockId,
    pub address: Option<Address>,
    pub name: ByteString,
    /// In the order of their definitions. A spare tensor has none.
    pub values: SmallVec<[ValueId; 1]>,
    /// The position among the spare tensors of the block.
    pub spare: Option<usize>,
}

pub fn tensors(module: &Module) -> Vec<Listed> {
    let mut listed = Vec::new();
    for (position, function) in module.functions.iter().enumerate() {
        function.blocks().for_each(|block| list(position, function, block, &mut listed));
    }
    listed
}

fn list(position: usize, function: &Function, block: BlockId, listed: &mut Vec<Listed>) {
    let record = &function.block(block).record;
    let new = |index: Option<u32>, name| Listed {
        function: position,
        block,
        address: record.index.zip(index).map(|(subgraph, tensor)| Address { subgraph, tensor }),
        name,
        values: SmallVec::new(),
        spare: None,
    };
    let mut by_index = FxHashMap::default();
    for id in function.values_in(block) {
        let value = function.value(id);
        let is_constant = || derive::tensor::constant(function, id).is_some();
        if value.record.role == ValueRole::Added || value.name.is_none() && !is_constant() {
            continue;
        }
        let name = value.name.clone().unwrap_or_default();
        let is_again = value.record.role == ValueRole::Again;
        let earlier = if is_again { value.record.index() } else { None };
        let at = match earlier.and_then(|index| by_index.get(&index)) {
            Some(&at) => at,
            None => {
                by_index.extend(value.record.index().map(|index| (index, listed.len())));
                listed.push(new(value.record.index(), name));
                listed.len() - 1
            }
        };
        listed[at].values.push(id);
    }
    listed.extend(record.spares.iter().enumerate().map(|(at, spare)| Listed {
        spare: Some(at),
        ..new(Some(spare.index), spare.tensor.name.clone())
    }));
}

impl Listed {
    pub fn rename(&mut self, module: &mut Module, name: ByteString) {
        let function = &mut module.functions[self.function];
        self.values.iter().for_each(|&value| function.set_name(value, name.clone()));
        if let Some(at) = self.spare {
            function.block_mut(self.block).record.spares[at].tensor.name = name.clone();
        }
        self.name = name;
    }

    /// The recorded index of the buffer.
    pub fn buffer(&self, module: &Module) -> Option<u32> {
        let function = &module.functions[self.function];
        match self.spare {
            Some(at) => Some(function.block(self.block).record.spares[at].tensor.buffer),
            None => function.value(self.values[0]).record.buffer(),
        }
    }

    /// With `None`, export gives the tensor a new buffer.
    pub fn set_buffer(&self, module: &mut Module, buffer: Option<u32>) {
        let function = &mut module.functions[self.function];
        self.values.iter().for_each(|&value| function.value_mut(value).record.set_buffer(buffer));
        if let Some(at) = self.spare {
            let spare = &mut function.block_mut(self.block).record.spares[at];
            spare.tensor.buffer = buffer.unwrap_or(UNRECORDED);
        }
    }

    /// The tensor that export would write, and the content of its buffer.
    pub fn stored(&self, module: &Module) -> Result<(StoredTensor, Payload)> {
        let function = &module.functions[self.function];
        if let Some(at) = self.spare {
            let spare = &function.block(self.block).record.spares[at];
            return Ok((spare.tensor.clone(), spare.data.clone()));
        }
        let tensor = function.tensor(self.values[0]).ok_or_else(|| invalid!("it is no tensor"))?;
        let stored = tensor.stored()?;
        tensor.data(&stored).map(|data| (stored, data))
    }

    /// The table of values, if the tensor was compressed in its file.
    pub fn palette<'a>(&self, module: &'a Module) -> Option<&'a Palette> {
        let function = &module.functions[self.function];
        match self.spare {
            Some(at) => function.block(self.block).record.spares[at].clauses.palette.as_deref(),
            None => function.overrides(self.values[0])?.clauses.palette.as_deref(),
        }
    }

    pub fn change_palette(&self, module: &mut Module, change: impl Fn(&mut Option<Box<Palette>>)) {
        let function = &mut module.functions[self.function];
        for &value in &self.values {
            function.change_overrides(value, |overrides| change(&mut overrides.clauses.palette));
        }
        if let Some(at) = self.spare {
            change(&mut function.block_mut(self.block).record.spares[at].clauses.palette);
        }
    }

    /// Whether no operator writes the tensor and no caller passes it.
    pub fn is_constant(&self, module: &Module) -> bool {
        let function = &module.functions[self.function];
        self.values.iter().all(|&value| derive::tensor::constant(function, value).is_some())
    }
}

impl Address {
    /// Reads `TENSOR` or `SUBGRAPH:TENSOR`.
    pub fn parse(text: &str) -> Option<Self> {
        let (subgraph, tensor) = text.split_once(':').unwrap_or(("0", text));
        Some(Self { subgraph: subgraph.parse().ok()?, tensor: tensor.parse().ok()? })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subgraph {
            0 => write!(f, "@{}", self.tensor),
            subgraph => write!(f, "@{subgraph}:{}", self.tensor),
        }
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&label(&self.name, self.address))
    }
}

/// Names a tensor for a message.
pub fn label(name: &ByteString, address: Option<Address>) -> String {
    address.map_or_else(|| format!("\"{name}\""), |address| format!("\"{name}\" ({address})"))
}
