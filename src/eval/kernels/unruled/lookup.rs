//! The ops of text models that turn words into features.

use crate::base::{Result, invalid, limits};
use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::value::Value;
use crate::model::options::{
    CombinerType, EmbeddingLookupSparseOptions, LSHProjectionOptions, LSHProjectionType,
    SkipGramOptions,
};

/// Combines weighted rows of a table. Each has coordinates in a sparse tensor, and all but the last
/// of those say where in the result it goes.
pub fn sparse_embeddings(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let combiner = task.op.options::<EmbeddingLookupSparseOptions>().combiner;
    let shape = task.output_shape().unwrap_or_default();
    Ok(single(move |inputs| {
        let (ids, weights, table) =
            (inputs.elements::<i32>(0)?, inputs.elements::<f32>(3)?, inputs.get(4)?);
        let (rank, length) = (inputs.get(2)?.count(), table.shape()[1..].iter().product::<usize>());
        let outer =
            &shape[..rank.checked_sub(1).ok_or_else(|| invalid!("dense_shape is empty"))?];
        let mut lookups = Vec::with_capacity(ids.len());
        for ((&id, &weight), coordinates) in
            ids.iter().zip(weights).zip(inputs.elements(1)?.chunks(rank))
        {
            let row = position(&[id], &table.shape()[..1])?;
            lookups.push((
                position(coordinates, outer)?,
                &table.elements::<f32>()?[row * length..][..length],
                weight,
            ));
        }
        let mut results = vec![0.0_f32; shape.iter().product()];
        for group in lookups.chunk_by(|first, second| first.0 == second.0) {
            let sums = &mut results[group[0].0 * length..][..length];
            for &(_, row, weight) in group {
                sums.iter_mut().zip(row).for_each(|(sum, number)| *sum += number * weight);
            }
            let weights = group.iter().map(|&(.., weight)| weight);
            let divisor = match combiner {
                CombinerType::Mean => weights.sum(),
                CombinerType::Sqrtn => weights.map(|weight| weight * weight).sum::<f32>().sqrt(),
                _ => 1.0,
            };
            sums.iter_mut().for_each(|sum| *sum /= divisor);
        }
        Ok(Value::new(&shape, results))
    }))
}

/// Where the first coordinates lie in `shape`.
fn position(coordinates: &[i32], shape: &[usize]) -> Result<usize> {
    coordinates.iter().zip(shape).try_fold(0, |position, (&index, &size)| {
        let inside = usize::try_from(index).ok().filter(|&index| index < size);
        Ok(position * size
            + inside
                .ok_or_else(|| invalid!("index {index} is out of range for a size of {size}"))?)
    })
}

/// For each seed, a bit: whether the weighted fingerprints of the input's rows sum to more than 0.
pub fn lsh_projection(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let is_dense = task.op.options::<LSHProjectionOptions>().r#type == LSHProjectionType::Dense;
    Ok(single(move |inputs| {
        let (seeds, input) = (inputs.get(0)?, inputs.get(1)?);
        let weights = inputs.optional(2).map(Value::elements::<f32>).transpose()?;
        let (count, bytes) = (input.shape()[0], input.words::<u8>());
        limits::OPERATOR_STEPS.check(seeds.count().saturating_mul(bytes.len() + count))?;
        let bit = |seed: &f32| {
            let term = |row: usize| {
                let item = &bytes[row * (bytes.len() / count)..][..bytes.len() / count];
                let fingerprint = farmhash::fingerprint64(&[&seed.to_le_bytes(), item].concat());
                fingerprint as i64 as f64 * weights.map_or(1.0, |weights| weights[row].into())
            };
            i32::from((0..count).map(term).sum::<f64>() > 0.0)
        };
        let bits: Vec<_> = seeds.elements()?.iter().map(bit).collect();
        if is_dense {
            return Ok(Value::new(&[bits.len()], bits));
        }
        // The bits of each function form a number, which the function's own number leads.
        let (functions, length) = (seeds.shape()[0], seeds.shape()[1]);
        let number = |function: usize| {
            let own = bits[function * length..][..length]
                .iter()
                .fold(0, |number: i32, bit| number << 1 | bit);
            own.wrapping_add((function as i32).wrapping_shl(length as u32))
        };
        Ok(Value::new(&[functions], (0..functions).map(number).collect()))
    }))
}

/// The sequences of words of a sentence in which no more than a few are skipped at a time.
pub fn skip_gram(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let SkipGramOptions { ngram_size, max_skip_size, include_all_ngrams, .. } = task.op.options();
    let (Ok(size @ 1..), Ok(most_skipped)) =
        (usize::try_from(ngram_size), usize::try_from(max_skip_size))
    else {
        return Err(invalid!(
            "ngram_size must be positive, and max_skip_size must not be negative"
        ));
    };
    Ok(single(move |inputs| {
        let sentence = inputs.get(0)?.strings()?.first().copied().unwrap_or_default();
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
        let words: Vec<_> = sentence.split(is_space).filter(|word| !word.is_empty()).collect();
        let (mut grams, mut spelled) = (Vec::new(), 0);
        // A search in depth, which lists a sequence after all that start with it.
        let (mut chosen, mut next) = (Vec::<usize>::new(), 0);
        while words.len() >= size {
            let is_near = chosen.last().is_none_or(|last| next - last - 1 <= most_skipped);
            if chosen.len() < size && next < words.len() && is_near {
                chosen.push(next);
                next += 1;
                continue;
            }
            let Some(&last) = chosen.last() else { break };
            let gram = chosen.iter().map(|&word| words[word]).collect::<Vec<_>>().join(&b' ');
            // Those that are not kept count too, since they take time.
            spelled += gram.len() + size_of::<Vec<u8>>();
            limits::TENSOR_BYTES.check(spelled)?;
            if include_all_ngrams || chosen.len() == size {
                grams.push(gram);
            }
            chosen.pop();
            next = last + 1;
        }
        Value::from_strings(&[grams.len()], &grams)
    }))
}
