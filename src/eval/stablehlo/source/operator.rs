//! One operator: its tensors, its options, and the subgraphs that it runs.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Source, SourceTensor};
use crate::base::{Result, Warning, invalid};
use crate::eval::stablehlo::build::{Builder, HloValue, Shape};
use crate::eval::stablehlo::program::Converted;
use crate::ir::Attributes;
use crate::ir::dialect;
use crate::model::{self, OperatorCode};
use crate::ops::{self, Cut, Node, OpDef};
use crate::transform::rewrite::Options;

pub struct SourceOperator<'a> {
    pub source: &'a Source<'a>,
    pub builder: &'a Builder,
    pub code: &'a OperatorCode,
    pub def: &'static OpDef,
    stored: &'a model::StoredOperator,
    options: Options,
}

/// Tensors.
impl<'a> SourceOperator<'a> {
    pub fn new(source: &'a Source<'a>, position: usize) -> Self {
        let stored = &source.subgraph.operators[position];
        let code = source.program.model.code(stored);
        let def = ops::for_operator(code, &stored.options);
        let options = Options::stored(def, &stored.options);
        Self { source, builder: source.builder, code, def, stored, options }
    }

    /// The input at a position, unless it is left out.
    pub fn optional(&self, position: usize) -> Option<SourceTensor<'a>> {
        let label = self.def.operands.name(position).unwrap_or("input");
        self.source.tensor(*self.stored.inputs.get(position)?, label)
    }

    pub fn input(&self, position: usize) -> Result<SourceTensor<'a>> {
        let missing = || invalid!("{} is left out", self.def.operands.label(position));
        self.optional(position).ok_or_else(missing)
    }

    /// The first `N` inputs, none of which may be left out.
    pub fn inputs<const N: usize>(&self) -> Result<[SourceTensor<'a>; N]> {
        let mut inputs = [self.input(0)?; N];
        for (position, input) in inputs.iter_mut().enumerate().skip(1) {
            *input = self.input(position)?;
        }
        Ok(inputs)
    }

    /// The values of the first `N` inputs.
    pub fn values<const N: usize>(&self) -> Result<[HloValue<'a>; N]> {
        Ok(self.inputs()?.map(SourceTensor::value))
    }

    /// The input with a name such as `fw_bias`, unless it is left out.
    pub fn named(&self, name: &str) -> Option<SourceTensor<'a>> {
        self.optional(self.def.operands.position(name)?)
    }

    /// The inputs that are not left out.
    pub fn all_inputs(&self) -> impl Iterator<Item = SourceTensor<'a>> {
        (0..self.stored.inputs.len()).filter_map(|position| self.optional(position))
    }

    pub fn all_outputs(&self) -> impl Iterator<Item = SourceTensor<'a>> {
        self.stored.outputs.iter().filter_map(|&index| self.source.tensor(index, "output"))
    }

    /// The first output.
    pub fn output(&self) -> Result<SourceTensor<'a>> {
        self.all_outputs().next().ok_or_else(|| invalid!("it has no output"))
    }

    /// The shape of the first output.
    pub fn shape(&self) -> Shape {
        self.all_outputs().next().map(SourceTensor::shape).unwrap_or_default()
    }

    /// One of the tensors that only hold scales for an LSTM.
    pub fn intermediate(&self, position: usize) -> Result<SourceTensor<'a>> {
        let index = self.stored.intermediates().get(position);
        let tensor = index.and_then(|&index| self.source.tensor(index, "an intermediate tensor"));
        tensor.ok_or_else(|| invalid!("intermediate tensor {position} is missing"))
    }

    /// Adds a warning, unless another operator has given the same.
    pub fn warn(&self, warning: Warning) {
        let mut warnings = self.source.program.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// What a strided slice takes from each dimension.
    pub fn cuts(&self) -> Result<SmallVec<[Cut; 4]>> {
        let tensors = self.source.program.inference.tensors(self.source.index);
        let cuts = ops::strided_cuts(self.def, Node::new(self.stored, tensors));
        cuts.ok_or_else(|| invalid!("its bounds are not known"))
    }
}

/// Options. Where an operator has no table of them, a kernel reads each as zero.
impl SourceOperator<'_> {
    pub fn has_option(&self, name: &str) -> bool {
        self.def.options.is_some_and(|table| table.field(name).is_some())
    }

    pub fn int(&self, name: &str) -> i64 {
        self.option(name, Options::int).unwrap_or_default()
    }

    pub fn float(&self, name: &str) -> f32 {
        self.option(name, Options::float).unwrap_or_default()
    }

    pub fn floats(&self, name: &str) -> Vec<f32> {
        self.option(name, Options::floats).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.option(name, Options::flag).unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> &[u8] {
        self.option(name, Options::text).unwrap_or_default()
    }

    /// The name of an enum option's value. It is `None` if the operator has no table of options, or
    /// if the schema has no name for the value.
    pub fn case(&self, name: &str) -> Option<&'static str> {
        self.option(name, Options::case)
    }

    fn option<'s, T>(&'s self, name: &str, read: fn(&'s Options, &str) -> Option<T>) -> Option<T> {
        debug_assert!(self.has_option(name), "{} has no option {name}", self.def.name);
        read(&self.options, name)
    }

    /// The options as the attributes of the op in its dialect.
    pub fn attributes(&self) -> Attributes {
        dialect::options::to_attributes(self.def, &self.stored.options, false).into_iter().collect()
    }
}

/// Subgraphs.
impl SourceOperator<'_> {
    /// The indices of the subgraphs that it runs. A negative index wraps to one that no subgraph
    /// has.
    pub fn subgraphs(&self) -> Vec<usize> {
        let indices =
            if self.def.calls.is_empty() { Vec::new() } else { ops::callees(&self.stored.options) };
        indices.into_iter().map(|index| index as usize).collect()
    }

    /// The functions of those subgraphs.
    pub fn callees(&self) -> Result<Vec<Rc<Converted>>> {
        let function = |index| {
            let function = self.source.program.function(index)?;
            function.ok_or_else(|| invalid!("subgraph {index} was refused"))
        };
        self.subgraphs().into_iter().map(function).collect()
    }

    /// The same, for an op that runs `N` subgraphs.
    pub fn each_callee<const N: usize>(&self) -> Result<[Rc<Converted>; N]> {
        self.callees()?.try_into().map_err(|_| invalid!("its options do not name its subgraphs"))
    }
}
