//! Elements of any real type, widened to 64 bits, so that each function exists in few types.
//!
//! A float becomes an `f64`. That has over twice the digits of the narrower floats, so a sum, a
//! product, a quotient or a root that is rounded back is the one that those would have given.

use bytemuck::Pod;

use crate::eval::value::Value;
use crate::model::TensorType::{self, *};

/// The bits of an `f64`, an `i64` or a `u64`. A bool is 0 or 1.
pub type Word = u64;

/// What a [`Word`] can be read as.
pub trait Widened: Copy {
    fn from_word(word: Word) -> Self;
    fn to_word(self) -> Word;
}

macro_rules! widened {
    ($($number:ty: $from_word:expr, $to_word:expr;)*) => {$(
        impl Widened for $number {
            fn from_word(word: Word) -> Self {
                $from_word(word)
            }

            fn to_word(self) -> Word {
                $to_word(self)
            }
        }
    )*};
}

widened! {
    f64: f64::from_bits, f64::to_bits;
    i64: u64::cast_signed, i64::cast_unsigned;
    u64: u64::from, u64::from;
    bool: |word| word != 0, u64::from;
}

/// Fills `words` with the elements of `value` from `start` on.
pub fn load(value: &Value, start: usize, words: &mut [Word]) {
    fn each<T: Pod>(value: &Value, start: usize, words: &mut [Word], widen: impl Fn(T) -> Word) {
        for (word, &element) in words.iter_mut().zip(&value.words()[start..]) {
            *word = widen(element);
        }
    }
    let ty = value.ty();
    match ty {
        I8 => each(value, start, words, |number: i8| number as Word),
        I16 => each(value, start, words, |number: i16| number as Word),
        I32 => each(value, start, words, |number: i32| number as Word),
        U8 | Bool => each::<u8>(value, start, words, Word::from),
        U16 => each::<u16>(value, start, words, Word::from),
        U32 => each::<u32>(value, start, words, Word::from),
        F32 => each(value, start, words, |number: f32| f64::from(number).to_word()),
        F16 | Bf16 => each(value, start, words, |bits: u16| ty.float(bits.into()).to_word()),
        F8E4M3Fn | F8E5M2 => each(value, start, words, |bits: u8| ty.float(bits.into()).to_word()),
        _ => each::<u64>(value, start, words, Word::from),
    }
}

/// The reverse of [`load`]. Floats are rounded, and integers wrap.
pub fn store(words: &[Word], value: &mut Value, start: usize) {
    fn each<T: Pod>(words: &[Word], value: &mut Value, start: usize, narrow: impl Fn(Word) -> T) {
        for (element, &word) in value.words_mut()[start..].iter_mut().zip(words) {
            *element = narrow(word);
        }
    }
    let ty = value.ty();
    let float_bits = |word| ty.float_bits(f64::from_word(word));
    match ty {
        I8 | U8 | Bool => each(words, value, start, |word| word as u8),
        I16 | U16 => each(words, value, start, |word| word as u16),
        I32 | U32 => each(words, value, start, |word| word as u32),
        F32 => each(words, value, start, |word| f64::from_word(word) as f32),
        F16 | Bf16 => each(words, value, start, |word| float_bits(word) as u16),
        F8E4M3Fn | F8E5M2 => each(words, value, start, |word| float_bits(word) as u8),
        _ => each(words, value, start, |word| word),
    }
}

/// Changes each word to what [`store`] and [`load`] would make of it.
pub fn narrow(words: &mut [Word], ty: TensorType) {
    fn each<T: Widened>(words: &mut [Word], change: impl Fn(T) -> T) {
        words.iter_mut().for_each(|word| *word = change(T::from_word(*word)).to_word());
    }
    let unused = 64 - 8 * ty.size();
    match ty {
        I8 | I16 | I32 => each(words, |number: i64| number << unused >> unused),
        U8 | U16 | U32 => each(words, |number: u64| number << unused >> unused),
        F32 => each(words, |number: f64| (number as f32).into()),
        F16 | Bf16 | F8E4M3Fn | F8E5M2 => each(words, |number| ty.float(ty.float_bits(number))),
        _ => {}
    }
}

pub fn load_all(value: &Value) -> Vec<Word> {
    let mut words = vec![0; value.count()];
    load(value, 0, &mut words);
    words
}

pub fn store_all(words: &[Word], ty: TensorType, shape: &[usize]) -> Value {
    let mut value = Value::zeros(ty, shape);
    store(words, &mut value, 0);
    value
}

/// One element of a tensor of integers or bools.
pub fn integer(value: &Value, index: usize) -> i64 {
    let mut word = [0];
    load(value, index, &mut word);
    if value.ty() == U64 { word[0].try_into().unwrap_or(i64::MAX) } else { word[0].cast_signed() }
}
