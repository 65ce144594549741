//! The Fourier transform of 16-bit integers, with the roundings of TFLite Micro's.
//!
//! Each stage divides by its radix, so the spectrum is that of the signal divided by its length.

use std::f64::consts::TAU;

/// The real and the imaginary part of a number with 15 bits of fraction.
type Fixed = [i16; 2];

const ONE: i32 = i16::MAX as i32;

/// The first half of the spectrum of real samples, whose number is a power of two and at least 4.
pub fn real_spectrum(samples: &[i16]) -> Vec<Fixed> {
    // Even samples are taken for real parts and odd ones for imaginary parts, and told apart later.
    let mixed = spectrum(samples.as_chunks().0);
    let count = mixed.len();
    let mut bins = vec![[0; 2]; count + 1];
    let [even, odd] = divided(mixed[0], 2);
    (bins[0][0], bins[count][0]) = (even.wrapping_add(odd), even.wrapping_sub(odd));
    for bin in 1..=count / 2 {
        let [real, imaginary] = mixed[count - bin];
        let [own, mirrored] = [mixed[bin], [real, imaginary.wrapping_neg()]].map(|z| divided(z, 2));
        let evens = plus(own, mirrored).map(i32::from);
        let turn = root(bin as f64 / (2 * count) as f64 + 0.25);
        let odds = times(plus(own, quarter_turns(mirrored, 2)), turn).map(i32::from);
        let halved = |parts: [i32; 2]| parts.map(|part| (part >> 1) as i16);
        bins[bin] = halved([evens[0] + odds[0], evens[1] + odds[1]]);
        bins[count - bin] = halved([evens[0] - odds[0], odds[1] - evens[1]]);
    }
    bins
}

fn spectrum(signal: &[Fixed]) -> Vec<Fixed> {
    let (count, radix) = (signal.len(), signal.len().min(4));
    if count == 1 {
        return signal.to_vec();
    }
    let (mut bins, length) = (vec![[0; 2]; count], count / radix);
    for phase in 0..radix {
        let part: Vec<_> = signal[phase..].iter().step_by(radix).copied().collect();
        for (bin, &term) in spectrum(&part).iter().enumerate() {
            let mut term = divided(term, radix as i32);
            // Even a product with 1 rounds, since 1 is not exact.
            if phase > 0 {
                term = times(term, root((phase * bin) as f64 / count as f64));
            }
            for (copy, sum) in bins[bin..].iter_mut().step_by(length).enumerate() {
                *sum = plus(*sum, quarter_turns(term, phase * copy * 4 / radix));
            }
        }
    }
    bins
}

/// The point of the unit circle that lies `share` of a full turn clockwise from 1.
fn root(share: f64) -> Fixed {
    let (sine, cosine) = libm::sincos(-TAU * share);
    [cosine, sine].map(|part| (part * f64::from(ONE) + 0.5).floor() as i16)
}

fn quarter_turns(number: Fixed, count: usize) -> Fixed {
    (0..count % 4).fold(number, |[real, imaginary], _| [imaginary, real.wrapping_neg()])
}

fn plus([a, b]: Fixed, [c, d]: Fixed) -> Fixed {
    [a.wrapping_add(c), b.wrapping_add(d)]
}

fn times(left: Fixed, right: Fixed) -> Fixed {
    let ([a, b], [c, d]) = (left.map(i32::from), right.map(i32::from));
    [a * c - b * d, a * d + b * c].map(rounded)
}

fn divided(number: Fixed, divisor: i32) -> Fixed {
    number.map(|part| rounded(i32::from(part) * (ONE / divisor)))
}

/// Drops the 15 further bits of fraction that a product has.
fn rounded(product: i32) -> i16 {
    (product.wrapping_add(1 << 14) >> 15) as i16
}
