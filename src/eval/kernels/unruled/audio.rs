//! The custom ops that turn sound into features.

use std::f64::consts::{PI, TAU};

use super::options::CustomOptions;
use crate::base::{Result, invalid, limits};
use crate::eval::fourier::Fourier;
use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::value::Value;

/// The least loudness of a band, so that it has a logarithm.
const SILENCE: f64 = 1e-12;

fn output_sizes(task: &Task<'_>) -> Result<[usize; 3]> {
    let sizes = task.output_shape().and_then(|shape| shape[..].try_into().ok());
    sizes.ok_or_else(|| invalid!("output must have 3 dimensions"))
}

/// The magnitude of each frequency in each frame, under a Hann window.
pub fn spectrogram(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (options, shape @ [channels, frames, frequencies]) =
        (CustomOptions::of(task)?, output_sizes(task)?);
    let (size, stride) = (options.count("window_size"), options.count("stride"));
    let (is_squared, length) = (options.flag("magnitude_squared"), size.next_power_of_two());
    let hann = |index| 0.5 - 0.5 * libm::cos(TAU * index as f64 / size as f64);
    let (window, fourier) = ((0..size).map(hann).collect::<Vec<_>>(), Fourier::new(length));
    Ok(single(move |inputs| {
        let (sound, mut results, mut signal) = (inputs.elements::<f32>(0)?, Vec::new(), Vec::new());
        for channel in 0..channels {
            for frame in 0..frames {
                let samples = sound[frame * stride * channels + channel..].iter().step_by(channels);
                signal.clear();
                signal.extend(
                    samples.zip(&window).map(|(&sample, share)| [f64::from(sample) * share, 0.0]),
                );
                signal.resize(length, [0.0; 2]);
                fourier.transform(&mut signal);
                let powers =
                    signal[..frequencies].iter().map(|[re, im]| (re * re + im * im) as f32);
                results.extend(powers.map(|power| if is_squared { power } else { power.sqrt() }));
            }
        }
        Ok(Value::new(&shape, results))
    }))
}

/// Mel-frequency cepstral coefficients: the cosine transform of the logarithms of the loudness in
/// some bands.
pub fn mfcc(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (options, shape @ [channels, frames, coefficients]) =
        (CustomOptions::of(task)?, output_sizes(task)?);
    let range =
        ["lower_frequency_limit", "upper_frequency_limit"].map(|key| options.count(key) as f64);
    let bands = options.count("filterbank_channel_count");
    if bands < coefficients || range[0] >= range[1] {
        return Err(invalid!(
            "it needs a range of frequencies, and a channel for each coefficient"
        ));
    }
    limits::TENSOR_BYTES.check(bands.saturating_mul(coefficients * size_of::<f64>()))?;
    limits::OPERATOR_STEPS.check((bands * coefficients).saturating_mul(channels * frames))?;
    let cosine = |index: usize| {
        let angle = (index / bands) as f64 * PI / bands as f64 * ((index % bands) as f64 + 0.5);
        (2.0 / bands as f64).sqrt() * libm::cos(angle)
    };
    let cosines: Vec<_> = (0..coefficients * bands).map(cosine).collect();
    Ok(single(move |inputs| {
        let (powers, rate) = (inputs.get(0)?, inputs.elements::<i32>(1)?[0]);
        let frequencies = powers.shape()[2];
        let (shares, mut results) = (band_shares(frequencies, rate, range, bands)?, Vec::new());
        for frame in powers.elements::<f32>()?.chunks(frequencies) {
            // With a band before the first and one after the last, which are not used.
            let mut loudness = vec![0.0; bands + 2];
            for &Share { frequency, band, share } in &shares {
                let magnitude = f64::from(frame[frequency]).sqrt();
                loudness[band] += magnitude * share;
                loudness[band + 1] += magnitude - magnitude * share;
            }
            let logarithm = |&sum: &f64| libm::log(if sum < SILENCE { SILENCE } else { sum });
            let logarithms: Vec<_> = loudness[1..=bands].iter().map(logarithm).collect();
            let coefficient =
                |row: &[f64]| row.iter().zip(&logarithms).map(|(a, b)| a * b).sum::<f64>() as f32;
            results.extend(cosines.chunks(bands).map(coefficient));
        }
        Ok(Value::new(&shape, results))
    }))
}

/// How much of a frequency goes to the band below it. The rest goes to the next band.
struct Share {
    frequency: usize,
    band: usize,
    share: f64,
}

/// The centers of the bands lie evenly on the mel scale.
fn band_shares(frequencies: usize, rate: i32, range: [f64; 2], bands: usize) -> Result<Vec<Share>> {
    let hertz_each = 0.5 * f64::from(rate) / (frequencies as f64 - 1.0);
    let (first, last) = ((1.5 + range[0] / hertz_each) as usize, (range[1] / hertz_each) as usize);
    if rate <= 0 || frequencies < 2 || last >= frequencies {
        return Err(invalid!(
            "a spectrogram at a sample rate of {rate} does not reach {} Hz",
            range[1]
        ));
    }
    let mel = |hertz: f64| 1127.0 * libm::log1p(hertz / 700.0);
    let [lowest, highest] = range.map(mel);
    let share = |frequency: usize| {
        let place =
            (mel(frequency as f64 * hertz_each) - lowest) / (highest - lowest) * (bands + 1) as f64;
        let band = (place as usize).min(bands);
        Share { frequency, band, share: (band + 1) as f64 - place }
    };
    Ok((first..=last).map(share).collect())
}
