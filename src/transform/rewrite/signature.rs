//! A signature, with the tensors that its names stand for.

use std::fmt;

use super::Tensor;
use crate::base::ByteString;
use crate::ir::calls::SymbolTable;
use crate::ir::{self, EntryPoint, Function, Module, PortTarget, SignaturePort, ValueId};

/// A named entry point of a model, with a name for each of its inputs and outputs.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    signature: &'a ir::SignatureEntry,
    function: Option<&'a Function>,
}

impl Module {
    /// The signatures, in the order of the file.
    pub fn signatures(&self) -> impl ExactSizeIterator<Item = Signature<'_>> {
        let symbols = SymbolTable::of_module(self);
        self.signatures.iter().map(move |signature| {
            let position = match &signature.entry {
                EntryPoint::Function(name) => symbols.function(name),
                EntryPoint::Nowhere(_) => None,
            };
            Signature { signature, function: position.map(|position| &self.functions[position]) }
        })
    }
}

impl<'a> Signature<'a> {
    /// The name by which an application asks for it, such as `serving_default`.
    pub fn key(self) -> &'a ByteString {
        &self.signature.key
    }

    /// The function that it runs. In a damaged model there may be none.
    pub fn function(self) -> Option<&'a Function> {
        self.function
    }

    /// Its name for each input, and the tensor, unless that is no input of the function.
    pub fn inputs(self) -> impl ExactSizeIterator<Item = (&'a ByteString, Option<Tensor<'a>>)> {
        self.ports(&self.signature.inputs, |function| function.arguments(function.body()))
    }

    /// Its name for each output, and the tensor, unless that is no output of the function.
    pub fn outputs(self) -> impl ExactSizeIterator<Item = (&'a ByteString, Option<Tensor<'a>>)> {
        self.ports(&self.signature.outputs, |function| function.outputs(function.body()))
    }

    fn ports(
        self,
        ports: &'a [SignaturePort],
        side: fn(&Function) -> &[ValueId],
    ) -> impl ExactSizeIterator<Item = (&'a ByteString, Option<Tensor<'a>>)> {
        let tensor = move |slot| {
            let function = self.function?;
            let PortTarget::Position(position) = slot else { return None };
            function.tensor(*side(function).get(position as usize)?)
        };
        ports.iter().map(move |port| (&port.name, tensor(port.slot)))
    }
}

impl fmt::Debug for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Signature").field(self.key()).finish()
    }
}
