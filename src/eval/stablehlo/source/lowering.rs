//! An operator on its way into a program.

use std::ops::Deref;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Source, SourceTensor};
use crate::base::{Result, Warning, invalid};
use crate::eval::stablehlo::build::{Builder, HloValue, Shape};
use crate::eval::stablehlo::state::Converted;
use crate::ir::{Attributes, dialect};
use crate::model::OperatorCode;
use crate::ops::{self, Cut, Op, OpDef};

/// An [`Op`], whose operands are given as values of the program that is being built.
pub struct Lowering<'a> {
    op: Op<'a>,
    pub source: &'a Source<'a>,
    pub builder: &'a Builder,
    pub code: &'a OperatorCode,
    pub def: &'static OpDef,
}

impl<'a> Deref for Lowering<'a> {
    type Target = Op<'a>;

    fn deref(&self) -> &Op<'a> {
        &self.op
    }
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a Source<'a>, position: usize) -> Self {
        let operator = &source.subgraph.operators[position];
        let code = source.program.model.code(operator);
        let def = ops::for_operator(code, &operator.options);
        let op = Op::new(def, operator, source.program.inference.tensors(source.index));
        let op = op.on(source.program.runtime);
        Self { op, source, builder: source.builder, code, def }
    }

    /// The input at a position, unless it is left out.
    pub fn optional(&self, position: usize) -> Option<SourceTensor<'a>> {
        let label = self.def.operands.name(position).unwrap_or("input");
        self.source.tensor(*self.operator.inputs.get(position)?, label)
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
        (0..self.operator.inputs.len()).filter_map(|position| self.optional(position))
    }

    pub fn all_outputs(&self) -> impl Iterator<Item = SourceTensor<'a>> {
        self.operator.outputs.iter().filter_map(|&index| self.source.tensor(index, "output"))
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
        let index = self.operator.intermediates().get(position);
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
        let (cuts, _) =
            ops::strided_cuts(self).map_err(|_| invalid!("its bounds are not known"))?;
        Ok(cuts)
    }

    /// The options as the attributes of the op in its dialect.
    pub fn attributes(&self) -> Attributes {
        dialect::options::to_attributes(self.def, &self.operator.options, false)
            .into_iter()
            .collect()
    }
}

/// Subgraphs.
impl Lowering<'_> {
    /// The indices of the subgraphs that it runs. A negative index wraps to one that no subgraph
    /// has.
    pub fn subgraphs(&self) -> Vec<usize> {
        self.subgraph_indices().into_iter().map(|index| index as usize).collect()
    }

    /// The functions of those subgraphs.
    pub fn callees(&self) -> Result<Vec<Rc<Converted>>> {
        let function = |index| {
            let function = self.source.program.function(index);
            function.ok_or_else(|| invalid!("subgraph {index} was refused"))
        };
        self.subgraphs().into_iter().map(function).collect()
    }

    /// The same, for an op that runs `N` subgraphs.
    pub fn each_callee<const N: usize>(&self) -> Result<[Rc<Converted>; N]> {
        self.callees()?.try_into().map_err(|_| invalid!("its options do not name its subgraphs"))
    }
}
