//! From frames of sound to the energy of each frequency.

use std::iter::once;

use smallvec::smallvec;

use super::fourier::real_spectrum;
use crate::base::{Result, invalid, limits};
use crate::eval::kernel::{Inputs, Kernel, Task, single};
use crate::eval::kernels::unruled::options::{CustomOptions, StoredOutput};

pub fn window(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (shift, output) = (CustomOptions::of(task)?.bits("shift")?, StoredOutput::at(0, task)?);
    Ok(single(move |inputs| {
        let weighted = |(&sample, &weight): (&i16, &i16)| {
            let product = (i32::from(sample) * i32::from(weight)) >> shift;
            product.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        output
            .fill(inputs.elements(0)?.iter().zip(inputs.elements(1)?.iter().cycle()).map(weighted))
    }))
}

/// Shifts the samples up as far as they fit, and gives that number of bits too.
pub fn auto_scale(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (output, shift_output) = (StoredOutput::at(0, task)?, StoredOutput::at(1, task)?);
    Ok(Box::new(move |inputs: &mut Inputs| {
        let samples = inputs.elements::<i16>(0)?;
        // The kernel keeps its peak in 16 bits, so a sample of -32768 makes it start over.
        let higher = |peak: i16, &sample: &i16| match i32::from(peak) {
            _ if sample > peak => sample,
            wide if -i32::from(sample) > wide => sample.wrapping_neg(),
            _ => peak,
        };
        let peak = samples.iter().fold(0, higher);
        let shift = if peak > 0 { peak.leading_zeros() - 1 } else { 0 };
        let scaled = output.fill(samples.iter().map(|sample| sample << shift))?;
        Ok(smallvec![scaled, shift_output.fill(once(shift as i32))?])
    }))
}

/// Gives the real and the imaginary part of each frequency in turn.
pub fn transform(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (length, output) =
        (CustomOptions::of(task)?.count("fft_length"), StoredOutput::at(0, task)?);
    let frame = task.input_shape(0).and_then(|shape| shape.last().copied()).unwrap_or(0);
    limits::LISTED_POSITIONS.check(length)?;
    if !length.is_power_of_two() || length < 4 || !(1..=length).contains(&frame) {
        return Err(invalid!(
            "fft_length is {length}, but must be a power of two that holds a frame"
        ));
    }
    Ok(single(move |inputs| {
        let frames = inputs.elements::<i16>(0)?.chunks(frame);
        limits::TENSOR_BYTES.check(frames.len() * length * size_of::<i16>())?;
        let spectrum =
            |frame: &[i16]| real_spectrum(&[frame, &vec![0; length - frame.len()]].concat());
        output.fill(frames.flat_map(spectrum).flatten())
    }))
}

/// The kernel writes nothing outside its range of frequencies. Here those are 0.
pub fn energy(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (options, output) = (CustomOptions::of(task)?, StoredOutput::at(0, task)?);
    let range = options.count("start_index")..options.count("end_index");
    Ok(single(move |inputs| {
        let energy = |(frequency, parts): (usize, &[i16; 2])| {
            let squares = parts.iter().map(|part| u32::from(part.unsigned_abs()).pow(2));
            if range.contains(&frequency) { squares.sum() } else { 0_u32 }
        };
        output.fill(inputs.elements(0)?.as_chunks().0.iter().enumerate().map(energy))
    }))
}
