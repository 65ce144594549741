//! From the energy of each frequency to the loudness of a few bands.

use smallvec::smallvec;

use crate::base::{Result, invalid};
use crate::eval::kernel::{Inputs, Kernel, Task, single};
use crate::eval::kernels::unruled::options::{CustomOptions, StoredOutput};

/// Each band is a triangle. It rises over one stretch of frequencies, and falls over the next.
pub fn filter_bank(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let output = StoredOutput::at(0, task)?;
    Ok(single(move |inputs| {
        let energies = inputs.elements::<u32>(0)?;
        let list = |position| inputs.elements::<i16>(position);
        let (falling, rising, stretches) = (list(1)?, list(2)?, [list(3)?, list(4)?, list(5)?]);
        let slope = |weights: &[i16], stretch: usize| {
            let [frequency, weight, width] =
                stretches.map(|list| usize::try_from(*list.get(stretch)?).ok());
            let energies = energies.get(frequency?..)?.get(..width?)?;
            let terms = energies.iter().zip(weights.get(weight?..)?.get(..width?)?);
            Some(terms.map(|(&energy, &weight)| i64::from(energy) * i64::from(weight)).sum::<i64>())
        };
        let band = |band| Some(slope(rising, band)?.wrapping_add(slope(falling, band + 1)?) as u64);
        let bands: Option<Vec<_>> = (0..output.count()).map(band).collect();
        output.fill(bands.ok_or_else(|| invalid!("a band lies outside its inputs"))?.into_iter())
    }))
}

/// Rounds each root, and undoes the shift that the samples got before their transform.
pub fn square_root(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let output = StoredOutput::at(0, task)?;
    Ok(single(move |inputs| {
        let &[shift @ 0..32] = inputs.elements::<i32>(1)? else {
            return Err(invalid!("its shift must be one number from 0 to 31"));
        };
        let root = |&energy: &u64| {
            let below = energy.isqrt();
            let nearest = below + u64::from(energy - below * below > below);
            let most = if energy >> 32 == 0 { u16::MAX.into() } else { u32::MAX };
            nearest.min(most.into()) as u32 >> shift
        };
        output.fill(inputs.elements(0)?.iter().map(root))
    }))
}

/// Takes a running mean of each band for its noise. Gives what is left without that, and the noise.
pub fn noise_reduction(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let options = CustomOptions::of(task)?;
    let (output, noise_output) = (StoredOutput::at(0, task)?, StoredOutput::at(1, task)?);
    let factor = |key: &str| u128::from(options.count(key) as u32);
    // Even and odd bands each have their shares of the new level and of the old mean.
    let shares = ["", "alternate_"].map(|prefix| {
        ["smoothing", "one_minus_smoothing"].map(|key| factor(&format!("{prefix}{key}")))
    });
    let (headroom, fraction) =
        (options.bits("smoothing_bits")?, options.bits("spectral_subtraction_bits")?);
    let (least_share, is_capped) = (factor("min_signal_remaining"), options.flag("clamping"));
    Ok(Box::new(move |inputs: &mut Inputs| {
        let earlier = inputs.optional(1).map_or(Ok(&[][..]), |noise| noise.elements::<u32>())?;
        let clean = |(band, &level): (usize, &u32)| {
            let ([new, old], raised) = (shares[band % 2], level << headroom);
            let before = earlier.get(band).copied().unwrap_or(0);
            let noise = ((new * u128::from(raised) + old * u128::from(before)) >> fraction) as u32;
            let least = ((least_share * u128::from(level)) >> fraction) as u32;
            let left = least.max(raised.saturating_sub(noise) >> headroom);
            (left, if is_capped { noise.min(raised) } else { noise })
        };
        let (left, noise): (Vec<_>, Vec<_>) =
            inputs.elements(0)?.iter().enumerate().map(clean).unzip();
        Ok(smallvec![output.fill(left.into_iter())?, noise_output.fill(noise.into_iter())?])
    }))
}

/// Multiplies each band by a gain that falls with its noise, and then damps what is faint.
pub fn gain_control(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    /// A ratio of 2, with 12 bits of fraction. The curve is a parabola below it, and straight above.
    const KNEE: u32 = 2 << 12;
    let (shift, output) = (CustomOptions::of(task)?.bits("snr_shift")?, StoredOutput::at(0, task)?);
    Ok(single(move |inputs| {
        let table = inputs.elements(2)?;
        let controlled = |(&level, &noise): (&u32, &u32)| {
            let ratio =
                ((u64::from(level) * u64::from(gain(table, noise)? as u32)) >> shift) as u32;
            Some(if ratio < KNEE { ratio.pow(2) >> 20 } else { (ratio >> 6) - 64 })
        };
        let bands = inputs.elements(0)?.iter().zip(inputs.elements(1)?);
        let bands: Option<Vec<_>> = bands.map(controlled).collect();
        output.fill(bands.ok_or_else(|| invalid!("its table of gains is too short"))?.into_iter())
    }))
}

/// The table has the gains for 0 and 1, and then a parabola for each octave, in four places.
fn gain(table: &[i16], noise: u32) -> Option<i16> {
    if noise <= 2 {
        return table.get(noise as usize).copied();
    }
    let start = 4 * noise.ilog2() as usize - 2;
    let [constant, linear, square] = table.get(start..)?.first_chunk()?.map(i32::from);
    let place = within_octave(noise, 10);
    let slope = (linear << 5) + ((square * place) >> 5);
    Some((constant + (slope.wrapping_mul(place).wrapping_add(1 << 14) >> 15)) as i16)
}

pub fn logarithm(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    const ONE: f64 = 65536.0;
    let (options, output) = (CustomOptions::of(task)?, StoredOutput::at(0, task)?);
    let (shift, scale) =
        (options.bits("input_correction_bits")?, options.count("output_scale") as u32);
    // Within an octave, the binary logarithm is a straight line and this bulge, in 128 segments.
    let bulge = |segment: i32| {
        let place = f64::from(segment) / 128.0;
        ((libm::log2(1.0 + place) - place) * ONE).round() as i32
    };
    let scaled = move |level: u32| {
        let place = within_octave(level, 16);
        let [start, end] = [place >> 9, (place >> 9) + 1].map(bulge);
        let fraction = place + start + (((end - start) * (place % 512)) >> 16);
        let binary = (u64::from(level.ilog2()) << 16) + fraction as u64;
        let natural = (binary * (std::f64::consts::LN_2 * ONE) as u64 + (1 << 15)) >> 16;
        (scale.wrapping_mul(natural as u32).wrapping_add(1 << 15) >> 16).min(i16::MAX as u32) as i16
    };
    Ok(single(move |inputs| {
        let levels = inputs.elements::<u32>(0)?.iter().map(|level| level << shift);
        output.fill(levels.map(|level| if level > 1 { scaled(level) } else { 0 }))
    }))
}

/// The `bits` bits that follow the highest one of a positive number.
fn within_octave(number: u32, bits: u32) -> i32 {
    (number << number.leading_zeros() << 1 >> (u32::BITS - bits)) as i32
}
