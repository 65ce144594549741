//! One tensor: its type and shape, and its value in the program.

use std::fmt;

use super::Source;
use crate::base::{Result, invalid, limits, unsupported};
use crate::eval::stablehlo::build::{Builder, HloValue, Shape, volume};
use crate::eval::stablehlo::state::{Storage, Variable};
use crate::ir::Type;
use crate::model::{self, Number, TensorType};
use crate::ops::infer::{Certainty, InferredTensor};

#[derive(Clone, Copy)]
pub struct SourceTensor<'a> {
    pub(super) source: &'a Source<'a>,
    pub index: usize,
    pub ty: TensorType,
    /// What its operator calls it, such as `filter`.
    label: &'static str,
}

impl<'a> Source<'a> {
    /// The tensor at an index, or `None` for the -1 of a tensor that is left out.
    pub fn tensor(&'a self, index: i32, label: &'static str) -> Option<SourceTensor<'a>> {
        let index = usize::try_from(index).ok().filter(|&index| index < self.values.len())?;
        let ty = self.program.inference.tensor(self.index, index).ty;
        Some(SourceTensor { source: self, index, ty, label })
    }
}

/// Its type and its shape.
impl<'a> SourceTensor<'a> {
    pub fn builder(self) -> &'a Builder {
        self.source.builder
    }

    pub(super) fn stored(self) -> &'a model::StoredTensor {
        &self.source.subgraph.tensors[self.index]
    }

    pub(super) fn inferred(self) -> InferredTensor<'a> {
        self.source.program.inference.tensor(self.source.index, self.index)
    }

    pub fn certainty(self) -> Certainty {
        self.inferred().certainty
    }

    /// Fails unless a program can hold the tensor. Rules only meet tensors that have passed.
    pub fn check(self) -> Result<()> {
        if self.ty.number() == Number::Opaque {
            return Err(unsupported!("{self} is {}, which StableHLO does not have", self.ty));
        }
        match self.inferred().shape {
            Some(shape) if shape.iter().all(|&size| size >= 0) => Ok(()),
            _ => Err(unsupported!("the shape of {self} is only known when the model runs")),
        }
    }

    /// The type of its elements in the program, where each takes at least a byte.
    pub fn element(self) -> TensorType {
        self.ty.unpacked()
    }

    pub fn program_type(self) -> Result<Type> {
        self.check()?;
        let ty = self.builder().ty(self.element(), &self.shape());
        self.builder().take_fault().map(|()| ty)
    }

    pub fn shape(self) -> Shape {
        self.inferred().shape.unwrap_or_default().iter().copied().map(i64::from).collect()
    }

    /// The shape of a tensor that must have rank `N`.
    pub fn sizes<const N: usize>(self) -> Result<[i64; N]> {
        self.shape()[..].try_into().map_err(|_| invalid!("{self} must have rank {N}"))
    }

    pub fn rank(self) -> usize {
        self.inferred().shape.map_or(0, <[i32]>::len)
    }

    pub fn count(self) -> i64 {
        volume(&self.shape())
    }

    /// One of its dimensions, given by a number that may count from the end.
    pub fn axis(self, number: i64) -> Result<usize> {
        let rank = self.rank() as i64;
        match (-rank..rank).contains(&number) {
            true => Ok(number.rem_euclid(rank) as usize),
            false => Err(invalid!("{self} has no dimension {number}")),
        }
    }

    /// The dimensions that the tensor `numbers` lists, in ascending order and each once.
    pub fn axes(self, numbers: Self) -> Result<Vec<usize>> {
        let axes = numbers.integers()?.into_iter().map(|number| self.axis(number));
        let mut axes = axes.collect::<Result<Vec<_>>>()?;
        axes.sort_unstable();
        axes.dedup();
        Ok(axes)
    }
}

/// Its elements.
impl<'a> SourceTensor<'a> {
    /// What the tensor holds at this point of the function.
    pub fn value(self) -> HloValue<'a> {
        let builder = self.builder();
        if let Some(known) = self.source.values[self.index].get() {
            return builder.value(known);
        }
        let value = match self.stored().is_variable {
            true => self.own_variable().map(|number| self.source.state.read(number)),
            false => builder.outermost(|| self.constant()).inspect(|&value| self.define(value)),
        };
        value.unwrap_or_else(|error| builder.fail(error))
    }

    /// Makes `value` what the tensor holds from here on.
    pub fn define(self, value: HloValue<'_>) {
        if !value.has_type(&self.builder().ty(self.element(), &self.shape())) {
            let (element, shape) = (value.element(), value.shape());
            let wanted = format!("{} {:?}", self.ty, self.shape());
            self.builder().fail(invalid!("{self} is {wanted}, but would get {element} {shape:?}"));
        }
        value.name(&self.stored().name);
        let slot = &self.source.values[self.index];
        if !self.stored().is_variable || slot.get().is_some() {
            return slot.set(Some(value.id));
        }
        match self.own_variable() {
            Ok(number) => self.source.state.write(number, value),
            Err(error) => {
                self.builder().fail(error);
            }
        }
    }

    /// Makes it an argument of the function. An input that is also a variable is then a plain
    /// argument, and not part of the state.
    pub fn define_as_argument(self, ty: Type) {
        let argument = self.builder().argument(ty);
        argument.name(&self.stored().name);
        self.source.values[self.index].set(Some(argument.id));
    }

    /// Gives it some value after a refusal, so that later operators can still be tried.
    pub fn define_as_placeholder(self) {
        if let Ok(ty) = self.program_type() {
            self.define_as_argument(ty);
        }
    }

    fn own_variable(self) -> Result<usize> {
        self.variable(Storage::Tensor { subgraph: self.source.index, index: self.index })
    }

    /// The number of the variable in `storage`, which holds tensors like this one.
    pub fn variable(self, storage: Storage) -> Result<usize> {
        // The runtime clears a tensor of `INT8` to its zero point, and any other to zero bits.
        let blank = if self.ty == TensorType::I8 { self.zero_point() } else { 0 };
        let variable =
            Variable { name: self.stored().name.clone(), ty: self.program_type()?, blank };
        self.source.program.variables.number(storage, variable)
    }

    /// The variable that this handle stands for.
    pub fn resource(self) -> Result<Storage> {
        match self.computed().as_deref() {
            Some(&[number]) if self.ty == TensorType::Resource => Ok(Storage::Resource(number)),
            _ => Err(unsupported!("which variable it uses is only known when the model runs")),
        }
    }

    /// The elements, if inference has computed them all.
    pub(super) fn computed(self) -> Option<Vec<i64>> {
        self.inferred().values?.iter().map(|value| value.get()).collect()
    }

    pub fn reader_count(self) -> u32 {
        self.source.readers[self.index]
    }

    /// Whether nothing would notice if it were never written.
    pub fn is_unused(self) -> bool {
        self.reader_count() == 0 && !self.stored().is_variable
    }

    /// Whether its elements are known without running its operator.
    pub fn is_known(self) -> bool {
        !self.stored().is_variable && (self.count() == 0 || self.computed().is_some())
    }

    /// The elements of a list of sizes, axes or the like, which must be known in advance.
    pub fn integers(self) -> Result<Vec<i64>> {
        if let Some(computed) = self.computed() {
            return Ok(computed);
        }
        let is_fixed = self.is_constant() || self.count() == 0;
        if !is_fixed || !self.ty.is_integer() && self.ty != TensorType::Bool {
            return Err(unsupported!("{self} is only known when the model runs"));
        }
        limits::LISTED_POSITIONS.check(self.count())?;
        Ok(self.array()?.integers().collect())
    }

    /// The one element of such a list.
    pub fn integer(self) -> Result<i64> {
        match self.integers()?[..] {
            [number] => Ok(number),
            _ => Err(invalid!("{self} must have one element")),
        }
    }
}

impl fmt::Display for SourceTensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}
