//! The way of quantized numbers into a kernel and out of it. In between they have 32 bits, and are
//! centered: their zero point is taken off.

use super::vectors::{clamp, grow, map, vectorized};

/// The stored integers of a tensor.
#[derive(Clone, Copy)]
pub enum Stored<'a> {
    I8(&'a [i8]),
    U8(&'a [u8]),
    I16(&'a [i16]),
}

impl Stored<'_> {
    /// Fills `outputs` with `function` of the integers from `start` on.
    pub fn read<T>(self, start: usize, outputs: &mut [T], function: impl Fn(i32) -> T) {
        vectorized!(match self {
            Self::I8(all) => map(&all[start..], outputs, |stored| function(stored.into())),
            Self::U8(all) => map(&all[start..], outputs, |stored| function(stored.into())),
            Self::I16(all) => map(&all[start..], outputs, |stored| function(stored.into())),
        });
    }

    pub fn read_centered(self, start: usize, outputs: &mut [i32], zero_point: i32) {
        self.read(start, outputs, move |stored| stored - zero_point);
    }

    pub fn read_real(self, start: usize, outputs: &mut [f32], scale: f32, zero_point: i32) {
        self.read(start, outputs, move |stored| (stored - zero_point) as f32 * scale);
    }
}

/// The zero point of a result, and the lowest and the highest integer that it may hold.
#[derive(Clone, Copy)]
pub struct Target {
    pub zero_point: i32,
    pub limits: [i32; 2],
}

impl Target {
    /// Appends centered numbers to the stored integers of a result.
    pub fn store(self, centered: &[i32], result: &mut Narrowed) {
        let (zero_point, count) = (self.zero_point, centered.len());
        let limits = self.limits.map(|limit| limit - zero_point);
        let encode = move |number: i32| clamp(number, limits) + zero_point;
        match result {
            Narrowed::Bytes(all) => {
                let stored = grow(all, count);
                vectorized!(map(centered, stored, move |number| encode(number) as u8));
            }
            Narrowed::Shorts(all) => {
                let stored = grow(all, count);
                vectorized!(map(centered, stored, move |number| encode(number) as i16));
            }
        }
    }
}

/// The stored integers of a result. Signed bytes have the same bits as unsigned ones.
pub enum Narrowed {
    Bytes(Vec<u8>),
    Shorts(Vec<i16>),
}
