//! Where the samples of a batch lie in a tensor.

use crate::base::{Result, invalid};
use crate::model::Indices;

/// The number of samples before and after the edit. The two differ.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub old: i32,
    pub new: i32,
}

/// Along dimension `axis` the samples take turns, each for `run` indices at a time.
///
/// Take `N` samples. In `[N, T, C]` the run is 1. Reshaped to `[N * T, C]` it is `T`. If the steps
/// come first, as in `[T * N, C]`, it is 1 again and each sample has `T` turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub axis: usize,
    pub run: i32,
}

/// All shapes that these methods take are the old ones, with -1 for an unknown size.
impl Batch {
    /// How many turns each sample has along the dimension. `None` if the placement does not fit.
    fn turns(self, shape: &[i32], placement: Placement) -> Option<i64> {
        let size = i64::from(*shape.get(placement.axis)?);
        quotient(size, i64::from(self.old) * i64::from(placement.run))
    }

    pub fn fits(self, shape: &[i32], placement: Placement) -> bool {
        self.turns(shape, placement).is_some()
    }

    /// How many turns each sample has in all of the tensor's memory.
    pub fn rounds(self, shape: &[i32], placement: Placement) -> Option<i64> {
        self.turns(shape, placement)?.checked_mul(count(&shape[..placement.axis])?)
    }

    /// The placement along `axis` that gives each sample so many turns in memory.
    pub fn with_rounds(self, shape: &[i32], axis: usize, rounds: i64) -> Option<Placement> {
        let turns = quotient(rounds, count(shape.get(..axis)?)?)?;
        let run = quotient((*shape.get(axis)?).into(), turns.checked_mul(self.old.into())?)?;
        Some(Placement { axis, run: run as i32 })
    }

    /// The placement along `axis` that gives each sample so many elements in one turn.
    pub fn with_stride(self, shape: &[i32], axis: usize, stride: i64) -> Option<Placement> {
        let run = quotient(stride, count(shape.get(axis + 1..)?)?)?;
        let placement = Placement { axis, run: run.try_into().ok()? };
        self.fits(shape, placement).then_some(placement)
    }

    /// The placement in which one sample follows the other along `axis`.
    pub fn in_order(self, shape: &[i32], axis: usize) -> Option<Placement> {
        let run = quotient((*shape.get(axis)?).into(), self.old.into())?;
        Some(Placement { axis, run: run as i32 })
    }

    /// The dimensions that samples can be moved to. With one sample, any of size 1 may be meant
    /// for the batch. With more, the model says where they lie.
    pub fn vacancies(self, shape: &[i32]) -> impl Iterator<Item = Placement> {
        let axes = (0..shape.len()).filter(move |&axis| self.old == 1 && shape[axis] == 1);
        axes.map(|axis| Placement { axis, run: 1 })
    }

    /// The new shape of a tensor whose placement fits.
    pub fn resized(self, shape: &[i32], placement: Placement) -> Result<Indices> {
        let mut shape = Indices::from_slice(shape);
        let size = (shape[placement.axis] / self.old).checked_mul(self.new);
        shape[placement.axis] = size.ok_or_else(|| {
            invalid!("a tensor of shape {shape:?} cannot grow to hold {} samples", self.new)
        })?;
        Ok(shape)
    }

    /// The only dimension in which two shapes differ, if it differs as the batch does.
    pub fn resized_axis(self, old: &[i32], new: &[i32]) -> Option<usize> {
        if old.len() != new.len() {
            return None;
        }
        let mut changed = (0..old.len()).filter(|&axis| new[axis] != old[axis]);
        let axis = changed.next()?;
        let [from, to] = [old[axis], new[axis]].map(i64::from);
        let is_proportional = from > 0 && from * i64::from(self.new) == to * i64::from(self.old);
        (is_proportional && changed.next().is_none()).then_some(axis)
    }
}

impl Placement {
    /// Each sample has one index of the first dimension.
    pub const FIRST: Self = Self { axis: 0, run: 1 };

    /// How many elements a sample has in one turn. The placement must fit.
    pub fn stride(self, shape: &[i32]) -> Option<i64> {
        count(&shape[self.axis + 1..])?.checked_mul(self.run.into())
    }
}

/// The number of elements, if all sizes are known and positive.
pub fn count(shape: &[i32]) -> Option<i64> {
    let multiply =
        |count: i64, &size: &i32| if size > 0 { count.checked_mul(size.into()) } else { None };
    shape.iter().try_fold(1, multiply)
}

/// The quotient of two positive numbers, if there is no remainder.
pub fn quotient(dividend: i64, divisor: i64) -> Option<i64> {
    (dividend > 0 && divisor > 0 && dividend % divisor == 0).then(|| dividend / divisor)
}

#[test]
fn a_reshape_keeps_the_turns_in_memory() {
    let batch = Batch { old: 2, new: 3 };
    let (shape, placement) = ([5, 2, 4], Placement { axis: 1, run: 1 });
    assert_eq!((batch.rounds(&shape, placement), placement.stride(&shape)), (Some(5), Some(4)));
    for found in [batch.with_rounds(&[10, 4], 0, 5), batch.with_stride(&[10, 4], 0, 4)] {
        assert_eq!(found, Some(Placement { axis: 0, run: 1 }));
    }
    assert_eq!(batch.with_rounds(&[5, 8], 1, 5), Some(Placement { axis: 1, run: 4 }));
    assert_eq!([0, 1].map(|axis| batch.with_rounds(&[8, 5], axis, 5)), [None, None]);
}
