//! A whole model in the IR.

use std::borrow::Cow;
use std::path::PathBuf;

use super::baseline::Baseline;
use super::record::ModelRecord;
use super::{Attributes, Function, Location};
use crate::base::digest::Fingerprint;
use crate::base::{ByteString, Bytes, Payload, Result, Warning, invalid};
use crate::file::Sources;
use crate::model::keys;

/// A model as functions of operations: what is walked, changed, printed and exported.
#[derive(Clone, Debug)]
pub struct Module {
    pub(crate) functions: Vec<Function>,
    /// The functions that the running transaction has removed, and may have to put back.
    pub(crate) removed: Vec<Function>,
    pub(crate) signatures: Vec<SignatureEntry>,
    pub(crate) metadata: Vec<MetadataEntry>,
    pub(crate) description: Option<ByteString>,
    pub(crate) schema_version: Option<u32>,
    pub(crate) layout: Arrangement,
    pub(crate) record: ModelRecord,
    pub(crate) baseline: Baseline,
    /// The module's own name, attributes and location mean nothing to a model. They are kept for
    /// going from text to text.
    pub(crate) symbol: Option<ByteString>,
    pub(crate) attributes: Attributes,
    pub(crate) location: Location,
    /// The text that it was parsed from and its name, so that later errors can give a line.
    pub(crate) text: Option<(Bytes, Option<PathBuf>)>,
    pub(crate) parse_warnings: Vec<Warning>,
    pub(crate) sources: Sources,
}

/// How export arranges what the operations do not decide: buffers, op codes, names and metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrangement {
    /// As the records of an imported file say.
    Recorded,
    /// As LiteRT's converter would, for a module that was built or that another tool printed.
    Converter,
}

/// A named entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SignatureEntry {
    pub key: ByteString,
    pub entry: EntryPoint,
    pub inputs: Vec<SignaturePort>,
    pub outputs: Vec<SignaturePort>,
    pub deprecated_tag: ByteString,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EntryPoint {
    Function(ByteString),
    /// A subgraph index that is out of range.
    Nowhere(u32),
}

/// An input or an output of a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SignaturePort {
    pub name: ByteString,
    pub slot: PortTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PortTarget {
    /// One of the function's arguments, or of its results.
    Position(u32),
    /// The recorded index of a tensor that is no argument or result. It may be out of range.
    Tensor(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MetadataEntry {
    pub name: ByteString,
    pub data: Payload,
    /// The recorded index of its buffer.
    pub buffer: Option<u32>,
    /// For an entry that describes the graph: a fingerprint of the graph that it was made for.
    pub basis: Option<Fingerprint>,
    /// For an entry that import split into clauses: a fingerprint of its data at that time. If the
    /// data has been replaced since, the clauses no longer stand for it.
    pub split: Option<Fingerprint>,
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl Module {
    /// The name of the function that a runtime calls by default.
    pub(crate) const MAIN: &str = "main";

    /// A module without functions.
    pub fn new() -> Self {
        Self {
            functions: Vec::new(),
            removed: Vec::new(),
            signatures: Vec::new(),
            metadata: Vec::new(),
            description: None,
            schema_version: None,
            layout: Arrangement::Converter,
            record: ModelRecord::default(),
            baseline: Baseline::default(),
            symbol: None,
            attributes: Attributes::default(),
            location: Location::default(),
            text: None,
            parse_warnings: Vec::new(),
            sources: Sources::default(),
        }
    }

    /// Notes that the module may differ from the imported model, so that export has to check it. A
    /// transaction does this, and so must any public method that changes a module outside of one.
    pub(crate) fn touch(&mut self) {
        self.baseline.is_untouched = false;
    }

    /// The functions.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// The functions, to change them.
    pub fn functions_mut(&mut self) -> &mut [Function] {
        self.touch();
        &mut self.functions
    }

    /// The function with this name.
    pub fn function(&self, name: impl AsRef<[u8]>) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// The function with this name, to change it.
    pub fn function_mut(&mut self, name: impl AsRef<[u8]>) -> Option<&mut Function> {
        self.functions_mut().iter_mut().find(|function| function.name == name)
    }

    /// Adds a function. The one named `main` is the entry point, unless the module has one.
    ///
    /// The function may be built, parsed, or taken from an imported module. It keeps its records.
    pub fn add_function(&mut self, mut function: Function) {
        self.touch();
        function.is_entry |= function.name == Self::MAIN;
        if function.block(function.body()).record.index.is_some() {
            self.use_records();
            if !self.functions.is_empty() {
                function.forget_place_in_file();
            }
        }
        self.functions.push(function);
    }

    /// Switches to [`Arrangement::Recorded`]. That adds no `min_runtime_version` entry by itself,
    /// as the converter's arrangement does, so the entry is added here.
    pub(crate) fn use_records(&mut self) {
        if std::mem::replace(&mut self.layout, Arrangement::Recorded) == Arrangement::Converter {
            // Export fills the entry in, as it does for one that is out of date.
            self.set_metadata(keys::MIN_RUNTIME_VERSION, Vec::new());
        }
    }

    /// Makes the function at `position` subgraph 0.
    pub(crate) fn make_first(&mut self, position: usize) {
        if self.entry_index() == Some(position) {
            return;
        }
        for (at, function) in self.functions.iter_mut().enumerate() {
            let body = function.body();
            if at == position || function.block(body).record.index == Some(0) {
                function.block_mut(body).record.index = (at == position).then_some(0);
            }
        }
    }

    /// Offers a function under a signature key, with a name for each argument and each result.
    pub fn add_signature(
        &mut self,
        key: &str,
        function: &str,
        inputs: &[&str],
        outputs: &[&str],
    ) -> Result<()> {
        if self.signatures.iter().any(|signature| signature.key == key) {
            return Err(invalid!("there already is a signature \"{key}\""));
        }
        let Some(target) = self.function_mut(function) else {
            return Err(invalid!("there is no function @{function}"));
        };
        let counts = (target.arguments(target.body()).len(), target.outputs(target.body()).len());
        if counts != (inputs.len(), outputs.len()) {
            return Err(invalid!(
                "@{function} has {} arguments and {} results",
                counts.0,
                counts.1
            ));
        }
        (target.is_entry, target.is_private) = (true, false);
        let ports = |names: &[&str]| {
            let port = |(position, &name): (u32, &&str)| SignaturePort {
                name: name.into(),
                slot: PortTarget::Position(position),
            };
            (0..).zip(names).map(port).collect()
        };
        self.signatures.push(SignatureEntry {
            key: key.into(),
            entry: EntryPoint::Function(function.into()),
            inputs: ports(inputs),
            outputs: ports(outputs),
            deprecated_tag: ByteString::default(),
        });
        Ok(())
    }

    /// The content of the first metadata entry with this name.
    pub fn metadata(&self, name: impl AsRef<[u8]>) -> Option<Cow<'_, [u8]>> {
        self.metadata.iter().find(|entry| entry.name == name).map(|entry| entry.data.bytes())
    }

    /// Adds a metadata entry, or replaces the content of the first one with this name.
    ///
    /// Export still updates or drops the entries that describe the graph, such as
    /// `min_runtime_version`.
    pub fn set_metadata(&mut self, name: impl Into<ByteString>, content: Vec<u8>) {
        self.touch();
        let (name, data) = (name.into(), content.into());
        match self.metadata.iter_mut().find(|entry| entry.name == name) {
            Some(entry) => entry.data = data,
            None => self.metadata.push(MetadataEntry { name, data, ..MetadataEntry::default() }),
        }
    }

    /// The position of the function that becomes subgraph 0.
    pub(crate) fn entry_index(&self) -> Option<usize> {
        let find = |test: fn(&Function) -> bool| self.functions.iter().position(test);
        find(|function| function.block(function.body()).record.index == Some(0))
            .or_else(|| find(|function| function.name == Self::MAIN))
            .or_else(|| find(|function| function.is_entry))
    }

    /// The function that a runtime calls by default: subgraph 0 of the model.
    pub fn entry(&self) -> Result<&Function> {
        Ok(&self.functions[self.entry_index().ok_or_else(no_entry)?])
    }

    /// The function that a runtime calls by default, to change it.
    pub fn entry_mut(&mut self) -> Result<&mut Function> {
        let index = self.entry_index().ok_or_else(no_entry)?;
        Ok(&mut self.functions_mut()[index])
    }

    /// The number of values: a measure of the work that the module takes.
    pub(crate) fn weight(&self) -> usize {
        self.functions.iter().map(|function| function.values.len()).sum()
    }
}

fn no_entry() -> crate::base::Error {
    invalid!("there is no entry point; name a function @main, or give it a tf.entry_function")
}
