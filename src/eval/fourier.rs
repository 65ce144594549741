//! The discrete Fourier transform. It gives the same bits on every processor.

use std::f64::consts::TAU;

/// The real and the imaginary part.
pub type Complex = [f64; 2];

pub fn times([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

pub fn plus([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a + c, b + d]
}

pub fn minus([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a - c, b - d]
}

/// The transform of signals of one length, which is a power of two.
pub struct Fourier {
    /// The first half of the roots of unity.
    roots: Vec<Complex>,
}

impl Fourier {
    pub fn new(length: usize) -> Self {
        let root = |index| {
            let (sine, cosine) = libm::sincos(-TAU * index as f64 / length as f64);
            [cosine, sine]
        };
        Self { roots: (0..length / 2).map(root).collect() }
    }

    /// Replaces a signal with its spectrum.
    pub fn transform(&self, signal: &mut [Complex]) {
        let bits = signal.len().ilog2();
        for index in 1..signal.len() {
            let mirrored = index.reverse_bits() >> (usize::BITS - bits);
            if index < mirrored {
                signal.swap(index, mirrored);
            }
        }
        // Each round joins the spectra of the even and the odd elements to one of twice the length.
        for round in 0..bits {
            let (half, step) = (1 << round, self.roots.len() >> round);
            for pair in signal.chunks_exact_mut(2 * half) {
                let (evens, odds) = pair.split_at_mut(half);
                for (index, (even, odd)) in evens.iter_mut().zip(odds).enumerate() {
                    let turned = times(*odd, self.roots[index * step]);
                    (*even, *odd) = (plus(*even, turned), minus(*even, turned));
                }
            }
        }
    }
}
