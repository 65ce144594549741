//! The choice of vector instructions, and the plain loops that the compiler turns into them.

use fearless_simd::Level;

/// The numbers of 32 bits in a vector. Processors with shorter registers take several for it.
pub const LANES: usize = 16;

/// How many elements go through a series of loops at a time, so that they stay in the first cache.
pub const BLOCK: usize = 2048;

/// The best instructions of this processor.
#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = TESTED_LEVEL.get() {
        return level;
    }
    Level::new()
}

#[cfg(test)]
thread_local! {
    /// Lets a test run the code for an older processor.
    pub static TESTED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Evaluates an expression in code that is compiled for the best instructions of this processor.
///
/// Only what is inlined into the expression gets those instructions, hence the `#[inline(always)]`
/// on the functions that it calls.
macro_rules! vectorized {
    ($body:expr) => {
        fearless_simd::dispatch!($crate::eval::kernels::loops::vectors::level(), _simd => $body)
    };
}
pub(crate) use vectorized;

/// Replaces each number with `function` of it.
#[inline(always)]
pub fn update<T: Copy>(numbers: &mut [T], function: impl Fn(T) -> T) {
    for number in numbers {
        *number = function(*number);
    }
}

/// Writes `function` of each input to the output at its position.
#[inline(always)]
pub fn map<T: Copy, U>(inputs: &[T], outputs: &mut [U], function: impl Fn(T) -> U) {
    for (output, &input) in outputs.iter_mut().zip(inputs) {
        *output = function(input);
    }
}

/// Combines each total with the input at its position.
#[inline(always)]
pub fn accumulate<T: Copy, U: Copy>(totals: &mut [T], inputs: &[U], combine: impl Fn(T, U) -> T) {
    for (total, &input) in totals.iter_mut().zip(inputs) {
        *total = combine(*total, input);
    }
}

/// Combines all inputs, in an order that suits vectors. `start` may enter any number of times.
#[inline(always)]
pub fn fold<T: Copy>(inputs: &[T], start: T, combine: impl Fn(T, T) -> T + Copy) -> T {
    let (vectors, rest) = inputs.as_chunks::<LANES>();
    let mut total = start;
    if !vectors.is_empty() {
        let mut totals = [start; LANES];
        for vector in vectors {
            accumulate(&mut totals, vector, combine);
        }
        for half in [8, 4, 2, 1] {
            let (low, high) = totals.split_at_mut(half);
            accumulate(low, high, combine);
        }
        total = totals[0];
    }
    for &input in rest {
        total = combine(total, input);
    }
    total
}

/// Keeps `holder` unless `challenger` is greater. So if either is NaN, it gives `holder`.
#[inline(always)]
pub fn greater<T: PartialOrd>(holder: T, challenger: T) -> T {
    if challenger > holder { challenger } else { holder }
}

/// Keeps `holder` unless `challenger` is less.
#[inline(always)]
pub fn lesser<T: PartialOrd>(holder: T, challenger: T) -> T {
    if challenger < holder { challenger } else { holder }
}

/// Clamps a number, and lets NaN pass. Unlike `f32::clamp` it cannot panic, so loops vectorize.
#[inline(always)]
pub fn clamp<T: PartialOrd>(number: T, [lowest, highest]: [T; 2]) -> T {
    lesser(greater(number, lowest), highest)
}

/// Adding this to a float below 2^22 rounds it to an integer, which the low bits of the sum hold.
pub const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Converts a whole number, and limits it to ±2^21. NaN gives the lower limit. Unlike `as`, this
/// takes only a few vector instructions.
#[inline(always)]
pub fn to_integer(whole: f32) -> i32 {
    const MOST: f32 = (1 << 21) as f32;
    let limited = lesser(MOST, greater(-MOST, whole));
    (limited + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Lengthens a vector by `count` zeros, and gives those. A result that grows by a block at a time
/// is cleared in the cache, where clearing all of it first would be another pass through memory.
pub fn grow<T: Copy + Default>(all: &mut Vec<T>, count: usize) -> &mut [T] {
    let start = all.len();
    all.resize(start + count, T::default());
    &mut all[start..]
}

/// Repeats a parameter of each channel until a loop over them all is long, and ends with a whole
/// vector if that takes few repetitions.
pub fn repeated<T: Copy>(channels: &[T]) -> Vec<T> {
    let count = channels.len().max(1);
    let whole = LANES >> count.trailing_zeros().min(LANES.ilog2());
    let times =
        if count < BLOCK / 4 { (BLOCK / 4).div_ceil(count).next_multiple_of(whole) } else { 1 };
    channels.repeat(times)
}
