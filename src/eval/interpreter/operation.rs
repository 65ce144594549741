//! One operation as a primitive sees it while it is compiled: its types and its attributes.

use smallvec::{SmallVec, smallvec};

use crate::base::{Error, Result, invalid, limits, unsupported};
use crate::eval::kernel::Outputs;
use crate::eval::value::{Shape, Value, width};
use crate::ir::{self, Attribute, Type};
use crate::model::{Number, TensorType};

pub type Operands = SmallVec<[Value; 3]>;
pub type Axes = SmallVec<[usize; 4]>;

/// Computes the results of an operation from operands of the types that it was compiled for.
pub type Primitive = Box<dyn Fn(Operands) -> Result<Outputs> + Send + Sync>;

/// A primitive that has one result, and cannot fail.
pub fn primitive(compute: impl Fn(Operands) -> Value + Send + Sync + 'static) -> Primitive {
    Box::new(move |operands| Ok(smallvec![compute(operands)]))
}

/// The type of a value of a program.
#[derive(Clone, PartialEq)]
pub struct Shaped {
    pub ty: TensorType,
    pub shape: Shape,
}

impl Shaped {
    pub fn new(ty: TensorType, shape: Shape) -> Result<Self> {
        let bytes = shape.iter().fold(width(ty), |bytes, &size| bytes.saturating_mul(size.max(1)));
        limits::TENSOR_BYTES.check(bytes)?;
        Ok(Self { ty, shape })
    }

    pub fn of(ty: &Type) -> Result<Self> {
        let element = ty.storage().filter(|element| element.bits() >= Some(8));
        let sizes = |shape: &[i32]| shape.iter().map(|&size| size.try_into().ok()).collect();
        match element.zip(ty.shape().and_then(sizes)) {
            Some((element, shape)) => Self::new(element, shape),
            None => Err(unsupported!("a value has no fixed shape, or no whole bytes as elements")),
        }
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn is_complex(&self) -> bool {
        matches!(self.ty.number(), Number::Complex(_))
    }
}

pub struct Operation<'f> {
    /// Without its dialect.
    pub name: &'f str,
    pub operands: Vec<Shaped>,
    pub results: Vec<Shaped>,
    source: &'f ir::Operation,
}

impl<'f> Operation<'f> {
    pub fn new(function: &'f ir::Function, source: &'f ir::Operation) -> Result<Self> {
        let name = str::from_utf8(source.name()).unwrap_or_default();
        let shaped = |value| Shaped::of(function.type_of(value));
        Ok(Self {
            name: name.split_once('.').map_or(name, |(_dialect, own)| own),
            operands: source.operands().iter().copied().map(shaped).collect::<Result<_>>()?,
            results: source.results().map(shaped).collect::<Result<_>>()?,
            source,
        })
    }

    pub fn result(&self) -> &Shaped {
        &self.results[0]
    }

    /// Refuses the operation unless `is_sound`. A model's own StableHLO ops are not checked in full
    /// before they get here.
    pub fn require(&self, is_sound: bool) -> Result<()> {
        if is_sound { Ok(()) } else { Err(self.misfit()) }
    }

    pub fn misfit(&self) -> Error {
        invalid!("the options, types and shapes of its `{}` do not fit together", self.name)
    }

    /// An attribute, or a field of one such as `dimension_numbers`.
    pub fn attribute(&self, name: &str) -> Option<&'f Attribute> {
        let field = || self.source.attributes().iter().find_map(|(_, group)| group.field(name));
        self.source.attribute(name).or_else(field)
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.attribute(name)?.as_integer()
    }

    /// The member of an enum.
    pub fn case(&self, name: &str) -> &'f [u8] {
        self.attribute(name).and_then(Attribute::as_case).map_or(&[], |case| case)
    }

    /// A list of `count` numbers, with `default` for those that are left out.
    pub fn list(&self, name: &str, count: usize, default: i64) -> Vec<i64> {
        let mut numbers = self.integers(name);
        numbers.resize(count, default);
        numbers
    }

    fn integers(&self, name: &str) -> Vec<i64> {
        self.attribute(name).and_then(Attribute::to_integers).unwrap_or_default()
    }

    /// A dimension of a tensor that has `rank` of them. One that is left out is 0.
    pub fn axis(&self, name: &str, rank: usize) -> Result<usize> {
        self.checked_axis(self.integer(name).unwrap_or(0), rank)
    }

    /// A list of different dimensions of a tensor that has `rank` of them.
    pub fn axes(&self, name: &str, rank: usize) -> Result<Axes> {
        let mut axes = Axes::new();
        for number in self.integers(name) {
            let axis = self.checked_axis(number, rank)?;
            self.require(!axes.contains(&axis))?;
            axes.push(axis);
        }
        Ok(axes)
    }

    /// A negative number counts from the end.
    pub fn checked_axis(&self, number: i64, rank: usize) -> Result<usize> {
        let rank = rank as i64;
        self.require((-rank..rank).contains(&number))?;
        Ok(number.rem_euclid(rank) as usize)
    }
}

/// The dimensions below `rank` that are not among `axes`.
pub fn other_axes(axes: &[usize], rank: usize) -> Axes {
    (0..rank).filter(|axis| !axes.contains(axis)).collect()
}
