//! What a user can ask for, and the forms that an operator may take for it.

use std::fmt;
use std::str::FromStr;

use crate::base::typo::listing;
use crate::base::{Error, invalid};
use crate::model::TensorType::{self, I4, I8, I16};

/// What [`Model::quantize`](crate::Model::quantize) makes of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// Weights of 8 bits with a scale for each channel, and activations of 8 bits. It needs samples.
    Int8,
    /// The same weights, and activations of 16 bits. It needs samples.
    Int16x8,
    /// Weights of 8 bits, and float activations.
    DynamicInt8,
    /// Weights of 4 bits, and float activations.
    DynamicInt4,
    /// Weights of `FLOAT16`, which a runtime widens as it loads them.
    Float16,
    /// Plain floats throughout.
    Float32,
}

/// The types that one operator computes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Activations of this type, and any weights on this grid.
    Integer(TensorType, Grid),
    /// A concatenation that joins 8-bit tensors in 16 bits, so that each keeps its steps.
    WideJoin,
    Hybrid(Grid),
    Half,
}

/// The integers that weights are rounded to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub ty: TensorType,
    pub is_per_channel: bool,
}

impl Scheme {
    /// Every scheme.
    pub const ALL: &[Self] = &[
        Self::Int8,
        Self::Int16x8,
        Self::DynamicInt8,
        Self::DynamicInt4,
        Self::Float16,
        Self::Float32,
    ];

    /// The name that `--to` takes, such as `dynamic-int8`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Int8 => "int8",
            Self::Int16x8 => "int16x8",
            Self::DynamicInt8 => "dynamic-int8",
            Self::DynamicInt4 => "dynamic-int4",
            Self::Float16 => "float16",
            Self::Float32 => "float32",
        }
    }

    /// Whether it quantizes activations, whose ranges only samples can tell.
    pub fn needs_samples(self) -> bool {
        matches!(self, Self::Int8 | Self::Int16x8)
    }

    /// The forms to try for an operator, the best first.
    pub(super) fn forms(self) -> Vec<Form> {
        let grids = |ty| [true, false].map(|is_per_channel| Grid { ty, is_per_channel });
        let hybrid = |ty| grids(ty).map(Form::Hybrid);
        let integer = |ty| grids(I8).map(|grid| Form::Integer(ty, grid));
        match self {
            Self::Int8 => [integer(I8), hybrid(I8)].concat(),
            Self::Int16x8 => [integer(I16), hybrid(I8)].concat(),
            Self::DynamicInt8 => hybrid(I8).into(),
            Self::DynamicInt4 => [hybrid(I4), hybrid(I8)].concat(),
            Self::Float16 => vec![Form::Half],
            Self::Float32 => Vec::new(),
        }
    }

    /// The schemes for a layer that loses too much, the smallest first.
    pub(super) fn finer(self) -> &'static [Self] {
        match self {
            Self::Int8 => &[Self::Int16x8, Self::Float32],
            Self::DynamicInt4 => &[Self::DynamicInt8, Self::Float32],
            _ => &[Self::Float32],
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|scheme| scheme.name() == name).ok_or_else(|| {
            invalid!("\"{name}\" is none of {}", listing(Self::ALL.iter().map(Self::to_string)))
        })
    }
}

impl Form {
    /// The type of its activations, unless they are floats.
    pub fn activations(self) -> Option<TensorType> {
        match self {
            Self::Integer(ty, _) => Some(ty),
            Self::WideJoin => Some(I16),
            Self::Hybrid(_) | Self::Half => None,
        }
    }

    pub fn scheme(self) -> Scheme {
        match self {
            Self::Integer(I8, _) => Scheme::Int8,
            Self::Integer(..) | Self::WideJoin => Scheme::Int16x8,
            Self::Hybrid(Grid { ty: I4, .. }) => Scheme::DynamicInt4,
            Self::Hybrid(_) => Scheme::DynamicInt8,
            Self::Half => Scheme::Float16,
        }
    }
}

impl Grid {
    /// The integers lie from minus this to this. Some kernels misread the one below.
    pub fn highest(self) -> f32 {
        self.ty.range().1 as f32
    }
}
