//! Integers that share a byte. The first stands in the lowest bits, and spare bits are zero.

/// The number of `bits` bits that starts at bit `start` of `word`.
#[inline]
pub fn get(word: u64, bits: usize, start: usize) -> u64 {
    let mask = u64::MAX >> (64 - bits);
    (word >> start) & mask
}

/// The byte that holds the low `bits` bits of each of `numbers`.
#[inline]
pub fn join(numbers: &[u8], bits: usize) -> u8 {
    let low_bits = |number: u8| get(number.into(), bits, 0) as u8;
    numbers.iter().rev().fold(0, |byte, &number| (byte << bits) | low_bits(number))
}

/// The signed integer that the low `bits` bits of `stored` stand for.
#[inline]
pub fn signed(stored: u64, bits: usize) -> i64 {
    let unused = 64 - bits;
    (stored << unused).cast_signed() >> unused
}
