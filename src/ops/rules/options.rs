//! The checks that many rules make of an option. Each takes the option's name, for its message.

use std::fmt::Display;

use smallvec::SmallVec;

use crate::model::TensorType::{self, I32, I64};
use crate::model::options::{ActivationFunctionType, ElementType, List};
use crate::ops::view::wording::listed;
use crate::ops::view::{Op, Step, fault, refuse_if};

/// Dimension numbers or sizes from an option.
pub type Numbers = SmallVec<[i64; 6]>;

pub fn positive(name: &str, value: i64) -> Step<i64> {
    refuse_if!(value <= 0, Option, "{name} is {value}, but must be positive")?;
    Ok(value)
}

/// The one of `accepted` that `value` is.
pub fn one_of<V, T>(name: &str, value: V, accepted: &[T]) -> Step<T>
where
    V: PartialEq<T> + Display,
    T: Copy + Display,
{
    accepted.iter().copied().find(|member| value == *member).ok_or_else(|| {
        let accepted = listed(accepted.iter().map(T::to_string), "or");
        fault!(Option, "{name} is {value}, but must be {accepted}")
    })
}

pub fn index_type(name: &str, value: ElementType) -> Step<TensorType> {
    one_of(name, value, &[I32, I64])
}

pub fn activation_among(op: &Op<'_>, accepted: &[ActivationFunctionType]) -> Step {
    one_of("fused_activation_function", op.activation_option().unwrap_or_default(), accepted)?;
    Ok(())
}

pub fn no_activation(op: &Op<'_>) -> Step {
    activation_among(op, &[ActivationFunctionType::None])
}

pub fn at_most(most: usize, list: &List<i64>) -> Step<Numbers> {
    let (name, count) = (list.name, list.len());
    refuse_if!(count > most, Option, "{name} has {count} entries, but may have at most {most}")?;
    Ok(list.iter().collect())
}
