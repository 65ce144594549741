//! How one tensor depends on the batch, and how it can be changed to suit one of its readers.

use super::placement::{Batch, Placement};
use crate::base::{Result, unsupported};
use crate::ir::Elements;
use crate::model::{Indices, TensorType};
use crate::ops::infer::InferredTensor;
use crate::ops::{Ints, Operand};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Dependence {
    /// It keeps its shape and its elements, and all samples share it.
    #[default]
    None,
    OnSamples(Placement),
    /// It is computed from a shape, and these are its new elements.
    OnBatchSize(Ints),
}

/// A change to a tensor that only one of its readers sees. The shapes in it are the old ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fix {
    /// The reader gets this in its place.
    Constant(Elements),
    /// Each sample gets a copy.
    Repeat { shape: Indices, to: Placement },
    /// The samples go to another place.
    Move { shape: Indices, from: Placement, to: Placement },
}

/// A tensor as one reader is to get it.
#[derive(Clone)]
pub struct Traced<'a> {
    pub stored: Operand<'a>,
    /// What it was with the old batch size.
    pub old: InferredTensor<'a>,
    /// What it is after `fixes`.
    pub dependence: Dependence,
    pub fixes: Vec<Fix>,
}

impl<'a> Traced<'a> {
    pub fn placement(&self) -> Option<Placement> {
        match self.dependence {
            Dependence::OnSamples(placement) => Some(placement),
            _ => None,
        }
    }

    pub fn old_shape(&self) -> Result<&'a [i32]> {
        self.old.shape.ok_or_else(|| {
            let name = self.stored.tensor.name.abridged();
            unsupported!("the samples cannot be followed, since \"{name}\" has an unknown rank")
        })
    }

    /// The old elements of a small tensor of integers, if all are known.
    pub fn old_values(&self) -> Option<Vec<i64>> {
        let values = self.old.values.map(Ints::from).or_else(|| self.stored.small_integers())?;
        values.iter().map(|value| value.get()).collect()
    }

    /// Gives each sample its own part of the tensor, at this place.
    pub fn place(&mut self, batch: Batch, to: Placement) -> Result<()> {
        if self.placement() == Some(to) {
            return Ok(());
        }
        self.freeze(batch)?;
        let shape = Indices::from_slice(self.old_shape()?);
        let from = self.placement();
        if !batch.fits(&shape, to) || from.is_some() && batch.old > 1 {
            return Err(unsupported!(
                "the samples cannot be laid along dimension {} of \"{}\", which has shape {shape:?}",
                to.axis,
                self.stored.tensor.name.abridged()
            ));
        }
        self.fixes.push(match from {
            Some(from) => Fix::Move { shape, from, to },
            None => Fix::Repeat { shape, to },
        });
        self.dependence = Dependence::OnSamples(to);
        Ok(())
    }

    /// Takes a single sample to `shape`, which is its own with sizes of 1 in front, and lays the
    /// samples along the first of those.
    pub fn lift(&mut self, shape: &'a [i32]) -> Option<()> {
        let added = shape.len().checked_sub(self.old.shape?.len())?;
        let own = self.placement()?;
        let from = Placement { axis: own.axis + added, ..own };
        self.fixes.push(Fix::Move { shape: shape.into(), from, to: Placement::FIRST });
        (self.old.shape, self.dependence) = (Some(shape), Dependence::OnSamples(Placement::FIRST));
        Some(())
    }

    /// Replaces a tensor that is computed from the batch size by a constant with its old elements.
    /// Fails unless the old batch size is 1, since only then are those the elements for one sample.
    pub fn freeze(&mut self, batch: Batch) -> Result<()> {
        if !matches!(self.dependence, Dependence::OnBatchSize(_)) {
            return Ok(());
        }
        let values = if batch.old == 1 { self.old_values() } else { None };
        let Some(values) = values else {
            let name = self.stored.tensor.name.abridged();
            return Err(unsupported!(
                "it computes with \"{name}\", which depends on the batch size"
            ));
        };
        self.replace(self.old.ty, self.old_shape()?, &values);
        self.dependence = Dependence::None;
        Ok(())
    }

    pub fn replace(&mut self, ty: TensorType, shape: &[i32], values: &[i64]) {
        self.fixes = vec![Fix::Constant(Elements::from_raw(ty, shape, values.iter().copied()))];
        self.dependence = Dependence::OnBatchSize(values.iter().map(|&v| v.into()).collect());
    }
}
