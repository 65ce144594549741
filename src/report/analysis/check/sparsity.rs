//! Whether the parameters of a sparse tensor fit its shape, its data and each other.
//!
//! The runtime checks only that the parts are there. Its kernels follow the indices blindly.

use crate::base::Payload;
use crate::model::StoredTensor;
use crate::model::schema::Table;
use crate::model::schema::tflite::{
    DimensionMetadata, DimensionType, Int32Vector, SparsityParameters,
};
use crate::ops::counted;

/// What is wrong, if anything. `data` is `None` where the file does not hold it.
pub fn fault(tensor: &StoredTensor, data: Option<&Payload>) -> Option<String> {
    let count = match stored_count(tensor, tensor.sparsity()?) {
        Ok(count) => count,
        Err(message) => return Some(message),
    };
    let (needed, present) = (tensor.ty.buffer_size(count)?, data?.len() as u64);
    (present < needed).then(|| {
        format!("its indices call for {count} values in {needed} bytes, but it has {present}")
    })
}

/// The number of values that the indices stand for.
fn stored_count(tensor: &StoredTensor, sparsity: &Table) -> Result<u64, String> {
    let levels = sparsity.tables(SparsityParameters::DIM_METADATA);
    let mut count = 1;
    for (position, (level, size)) in levels.iter().zip(level_sizes(tensor, sparsity)?).enumerate() {
        count = descend(level, size, count)
            .map_err(|fault| format!("entry {position} of its dim_metadata {fault}"))?;
    }
    Ok(count)
}

/// The size of each dimension in the order of traversal. Those within a block come last.
fn level_sizes(tensor: &StoredTensor, sparsity: &Table) -> Result<Vec<i64>, String> {
    use SparsityParameters::*;
    let (levels, rank) = (sparsity.tables(DIM_METADATA), tensor.shape.len());
    let count = rank + sparsity.ints(BLOCK_MAP).len();
    if count > 2 * rank {
        return Err(format!("its block_map has more entries than its rank, {rank}"));
    }
    let lengths =
        [("traversal_order", sparsity.ints(TRAVERSAL_ORDER).len()), ("dim_metadata", levels.len())];
    if let Some((field, length)) = lengths.into_iter().find(|&(_, length)| length != count) {
        return Err(format!(
            "its {field} has {}, but needs {count}: one for each dimension and each block size",
            counted(length, "entry")
        ));
    }
    let order: Vec<i64> = sparsity.ints(TRAVERSAL_ORDER).collect();
    let level_of = |axis: usize| order.iter().position(|&listed| listed == axis as i64);
    let Some(level_of) = (0..count).map(level_of).collect::<Option<Vec<_>>>() else {
        return Err(format!("its traversal_order, {order:?}, does not list each dimension once"));
    };

    let mut sizes: Vec<i64> = tensor.shape.iter().map(|&size| size.into()).collect();
    for (block, axis) in sparsity.ints(BLOCK_MAP).enumerate() {
        let block_size = levels[level_of[rank + block]].int(DimensionMetadata::DENSE_SIZE);
        let size = usize::try_from(axis).ok().and_then(|axis| sizes[..rank].get_mut(axis));
        let size =
            size.ok_or_else(|| format!("its block_map names dimension {axis}, which it lacks"))?;
        if block_size < 1 || block_size > *size {
            return Err(format!(
                "dimension {axis} is {size}, but its blocks have size {block_size}"
            ));
        }
        *size /= block_size;
        sizes.push(block_size);
    }
    Ok(order.into_iter().map(|axis| sizes[axis as usize]).collect())
}

/// The number of places at one level, given that the level above has `parents`.
fn descend(level: &Table, size: i64, parents: u64) -> Result<u64, String> {
    use DimensionMetadata::*;
    let format = level.int(FORMAT);
    if format == i64::from(DimensionType::DENSE) {
        let stored = level.int(DENSE_SIZE);
        let count = u64::try_from(stored).ok().and_then(|stored| parents.checked_mul(stored));
        return match count {
            Some(count) if stored == size => Ok(count),
            _ => Err(format!("has size {stored}, but its dimension is {size}")),
        };
    }
    if format != i64::from(DimensionType::SPARSE_CSR) {
        return Err(format!("has the unknown format {format}"));
    }
    // All three types of vector keep their values in the same slot.
    let has_values = |vector: &&Table| !vector.get(Int32Vector::VALUES).is_absent();
    let vector = |slot| level.get(slot).as_table().filter(has_values);
    let (Some(segments), Some(indices)) = (vector(ARRAY_SEGMENTS), vector(ARRAY_INDICES)) else {
        return Err("lacks its segments or its indices".to_owned());
    };
    let [bounds, count] = [segments, indices].map(|vector| vector.ints(Int32Vector::VALUES).len());
    let segments = || segments.ints(Int32Vector::VALUES);
    if bounds as u64 != parents.saturating_add(1) {
        return Err(format!(
            "has {bounds} segment bounds, but needs one more than its {parents} rows"
        ));
    }
    if segments().next() != Some(0)
        || !segments().is_sorted()
        || segments().last() != Some(count as i64)
    {
        return Err(format!("has segments that do not ascend from 0 to its {count} indices"));
    }
    match indices.ints(Int32Vector::VALUES).find(|index| !(0..size).contains(index)) {
        Some(index) => Err(format!("has index {index}, but its dimension is {size}")),
        None => Ok(count as u64),
    }
}
