//! What each elementwise primitive computes. None of these functions can fail.

use std::cmp::Ordering;
use std::sync::Arc;

use super::words::{Widened, Word};
use crate::model::{Number, TensorType};

/// Fills its first argument with a result for each place of the operands. The results are yet to be
/// narrowed to their type.
pub type Function = Arc<dyn Fn(&mut [Word], &[&[Word]]) + Send + Sync>;

fn unary<T: Widened, R: Widened>(apply: impl Fn(T) -> R + Send + Sync + 'static) -> Function {
    Arc::new(move |results, operands| {
        for (result, &x) in results.iter_mut().zip(operands[0]) {
            *result = apply(T::from_word(x)).to_word();
        }
    })
}

fn binary<T: Widened, R: Widened>(apply: impl Fn(T, T) -> R + Send + Sync + 'static) -> Function {
    Arc::new(move |results, operands| {
        for ((result, &x), &y) in results.iter_mut().zip(operands[0]).zip(operands[1]) {
            *result = apply(T::from_word(x), T::from_word(y)).to_word();
        }
    })
}

fn ternary<T: Widened>(apply: impl Fn(T, T, T) -> T + Send + Sync + 'static) -> Function {
    Arc::new(move |results, operands| {
        let operands = operands[0].iter().zip(operands[1]).zip(operands[2]);
        for (result, ((&x, &y), &z)) in results.iter_mut().zip(operands) {
            *result = apply(T::from_word(x), T::from_word(y), T::from_word(z)).to_word();
        }
    })
}

/// The primitive `name` for operands of type `ty`, if it is elementwise and takes that type.
pub fn find(name: &str, ty: TensorType) -> Option<Function> {
    if name == "select" {
        return Some(ternary(|is_true: u64, yes, no| if is_true != 0 { yes } else { no }));
    }
    let bits = 8 * ty.size() as u32;
    match ty.number() {
        Number::Float { .. } => of_floats(name).or_else(|| elementary(name).map(unary)),
        Number::Signed => of_signed(name).or_else(|| of_integers(name, bits)),
        Number::Unsigned => of_unsigned(name).or_else(|| of_integers(name, bits)),
        Number::Bool => of_bools(name),
        Number::Complex(_) | Number::Opaque => None,
    }
}

fn of_floats(name: &str) -> Option<Function> {
    let greater = |x: f64, y: f64| if x > y || x.is_nan() { x } else { y };
    let lesser = |x: f64, y: f64| if x < y || x.is_nan() { x } else { y };
    Some(match name {
        "add" => binary(|x: f64, y| x + y),
        "subtract" => binary(|x: f64, y| x - y),
        "multiply" => binary(|x: f64, y| x * y),
        "divide" => binary(|x: f64, y| x / y),
        "remainder" => binary(|x: f64, y| x % y),
        "power" => binary(libm::pow),
        "atan2" => binary(libm::atan2),
        "maximum" => binary(greater),
        "minimum" => binary(lesser),
        "clamp" => ternary(move |lowest, x, highest| lesser(highest, greater(lowest, x))),
        "negate" => unary(|x: f64| -x),
        "abs" => unary(f64::abs),
        _ => return None,
    })
}

/// `libm` gives the same bits on every machine, unlike the system's library.
fn elementary(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "sign" => |x| if x == 0.0 { x } else { x.signum() },
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "round_nearest_afz" => f64::round,
        "round_nearest_even" => f64::round_ties_even,
        "sqrt" => f64::sqrt,
        "rsqrt" => |x| 1.0 / x.sqrt(),
        "cbrt" => libm::cbrt,
        "exponential" => libm::exp,
        "exponential_minus_one" => libm::expm1,
        "log" => libm::log,
        "logistic" => |x| 1.0 / (1.0 + libm::exp(-x)),
        "tanh" => libm::tanh,
        "sine" => libm::sin,
        "cosine" => libm::cos,
        _ => return None,
    })
}

fn of_signed(name: &str) -> Option<Function> {
    Some(match name {
        "divide" => binary(|x: i64, y| if y == 0 { -1 } else { x.wrapping_div(y) }),
        "remainder" => binary(|x: i64, y| if y == 0 { x } else { x.wrapping_rem(y) }),
        "power" => binary(|x: i64, y| match (x, y) {
            (-1 | 1, _) | (_, 0..) => power(x.to_word(), y.unsigned_abs()),
            _ => 0,
        }),
        "maximum" => binary(i64::max),
        "minimum" => binary(i64::min),
        "clamp" => ternary(|lowest, x: i64, highest| x.max(lowest).min(highest)),
        "abs" => unary(i64::wrapping_abs),
        "sign" => unary(i64::signum),
        _ => return None,
    })
}

fn of_unsigned(name: &str) -> Option<Function> {
    Some(match name {
        "divide" => binary(|x: u64, y| x.checked_div(y).unwrap_or(u64::MAX)),
        "remainder" => binary(|x: u64, y| x.checked_rem(y).unwrap_or(x)),
        "power" => binary(power),
        "maximum" => binary(u64::max),
        "minimum" => binary(u64::min),
        "clamp" => ternary(|lowest, x: u64, highest| x.max(lowest).min(highest)),
        "abs" => unary(|x: u64| x),
        _ => return None,
    })
}

/// The functions that give the same `bits` bits for signed and for unsigned integers.
fn of_integers(name: &str, bits: u32) -> Option<Function> {
    let unused = 64 - bits;
    let mask = u64::MAX >> unused;
    Some(match name {
        "add" => binary(u64::wrapping_add),
        "subtract" => binary(u64::wrapping_sub),
        "multiply" => binary(u64::wrapping_mul),
        "negate" => unary(u64::wrapping_neg),
        "and" => binary(|x: u64, y| x & y),
        "or" => binary(|x: u64, y| x | y),
        "xor" => binary(|x: u64, y| x ^ y),
        "not" => unary(|x: u64| !x),
        "shift_left" => binary(|x: u64, y| if y < 64 { x << y } else { 0 }),
        "shift_right_logical" => binary(move |x: u64, y| if y < 64 { (x & mask) >> y } else { 0 }),
        "shift_right_arithmetic" => {
            binary(move |x: i64, y| x << unused >> unused >> y.to_word().min(63))
        }
        "count_leading_zeros" => {
            unary(move |x: u64| u64::from((x & mask).leading_zeros() - unused))
        }
        _ => return None,
    })
}

fn power(base: u64, exponent: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |so_far: u64, bit| {
        let square = so_far.wrapping_mul(so_far);
        if exponent >> bit & 1 == 1 { square.wrapping_mul(base) } else { square }
    })
}

fn of_bools(name: &str) -> Option<Function> {
    Some(match name {
        "or" | "add" | "maximum" => binary(|x: bool, y| x | y),
        "and" | "multiply" | "minimum" => binary(|x: bool, y| x & y),
        "xor" => binary(|x: bool, y| x ^ y),
        "not" => unary(|x: bool| !x),
        _ => return None,
    })
}

/// Compares by a direction such as `LT`. A total order also ranks NaN, and puts -0 before 0.
pub fn compare(direction: &[u8], ty: TensorType, is_total: bool) -> Option<Function> {
    let [if_less, if_equal, if_greater] = match direction {
        b"EQ" => [false, true, false],
        b"NE" => [true, false, true],
        b"LT" => [true, false, false],
        b"LE" => [true, true, false],
        b"GT" => [false, false, true],
        b"GE" => [false, true, true],
        _ => return None,
    };
    let holds = move |order: Ordering| {
        order.is_lt() & if_less | order.is_eq() & if_equal | order.is_gt() & if_greater
    };
    let if_unordered = direction == b"NE";
    Some(match ty.number() {
        Number::Float { .. } if is_total => binary(move |x: f64, y| holds(x.total_cmp(&y))),
        Number::Float { .. } => {
            binary(move |x: f64, y| x.partial_cmp(&y).map_or(if_unordered, holds))
        }
        Number::Signed => binary(move |x: i64, y| holds(x.cmp(&y))),
        _ => binary(move |x: u64, y| holds(x.cmp(&y))),
    })
}

/// A float that an integer type cannot hold saturates, and NaN becomes 0.
pub fn convert(from: TensorType, to: TensorType) -> Function {
    use Number::{Bool, Float, Signed};
    let (lowest, highest) = to.range();
    match (from.number(), to.number()) {
        (Float { .. }, Float { .. }) => unary(|x: f64| x),
        (Float { .. }, Bool) => unary(|x: f64| x != 0.0),
        (Float { .. }, _) if to == TensorType::U64 => unary(|x: f64| x as u64),
        (Float { .. }, _) => unary(move |x: f64| (x as i64).clamp(lowest, highest)),
        // An `f64` cannot hold every integer, so going through one would round twice.
        (Signed, _) if to == TensorType::F32 => unary(|x: i64| f64::from(x as f32)),
        (_, _) if to == TensorType::F32 => unary(|x: u64| f64::from(x as f32)),
        (Signed, Float { .. }) => unary(|x: i64| x as f64),
        (_, Float { .. }) => unary(|x: u64| x as f64),
        (_, Bool) => unary(|x: u64| x != 0),
        _ => unary(|x: u64| x),
    }
}
