//! The dense form of a sparse constant, which is worked out whenever a part of it is read.
//!
//! A sparse tensor is a tree with a level for each dimension, and one more for each dimension of a
//! block. Its buffer holds the leaves in order.

use crate::base::{Payload, Result, invalid, limits};
use crate::schema::Table;
use crate::schema::tflite::{DimensionMetadata, DimensionType, Int32Vector, SparsityParameters};
use crate::stablehlo::build::volume;

struct Level {
    /// The index on this level of the element at a dense position is `position / step % size`.
    step: usize,
    size: usize,
    /// `None` if every node has all its children.
    children: Option<Children>,
}

/// The children of node `n` are those from `starts[n]` up to `starts[n + 1]`.
struct Children {
    starts: Vec<usize>,
    indices: Vec<usize>,
}

/// `data` holds elements of `width` bytes, and `shape` has at least one.
pub fn densify(sparsity: &Table, shape: &[i64], data: Payload, width: usize) -> Result<Payload> {
    let size = (volume(shape) as u64).saturating_mul(width as u64);
    limits::densified(data.len()).check(size)?;
    let levels =
        levels(sparsity, shape).filter(|levels| leaves(levels) == Some(data.len() / width));
    let levels =
        levels.ok_or_else(|| invalid!("its sparse constant is damaged or out of order"))?;
    Ok(Payload::computed(size as usize, move |start: usize, out: &mut [u8]| {
        let positions = start / width..(start + out.len()).div_ceil(width);
        let mut elements = vec![0; positions.len() * width];
        for (position, element) in positions.zip(elements.chunks_mut(width)) {
            if let Some(leaf) = levels.iter().try_fold(0, |node, level| level.child(node, position))
            {
                data.read(leaf * width, element);
            }
        }
        out.copy_from_slice(&elements[start % width..][..out.len()]);
    }))
}

impl Level {
    /// The child of `node` that leads to a dense position, unless only zeros lie that way.
    fn child(&self, node: usize, position: usize) -> Option<usize> {
        let index = position / self.step % self.size;
        let Some(Children { starts, indices }) = &self.children else {
            return Some(node * self.size + index);
        };
        Some(starts[node] + indices[starts[node]..starts[node + 1]].binary_search(&index).ok()?)
    }
}

fn levels(sparsity: &Table, shape: &[i64]) -> Option<Vec<Level>> {
    let order = numbers(sparsity, SparsityParameters::TRAVERSAL_ORDER)?;
    let blocked = numbers(sparsity, SparsityParameters::BLOCK_MAP)?;
    let metadata = sparsity.tables(SparsityParameters::DIM_METADATA);
    let (rank, count) = (shape.len(), shape.len() + blocked.len());
    // The runtime reads the order of the dimensions of a block correctly only if it is plain.
    let is_plain = blocked.is_sorted_by(|a, b| a < b)
        && blocked.last().is_none_or(|&last| last < rank)
        && [order.len(), metadata.len()] == [count; 2]
        && (0..rank).all(|axis| order[..rank].contains(&axis))
        && order[rank..].iter().copied().eq(rank..count);
    if !is_plain {
        return None;
    }
    // The step and the size of each dimension, and then of each dimension of a block.
    let whole = |axis: usize| (volume(&shape[axis + 1..]) as usize, shape[axis] as usize);
    let mut dimensions: Vec<_> = (0..rank).map(whole).collect();
    for (&axis, block) in blocked.iter().zip(&metadata[rank..]) {
        let (step, size) = dimensions[axis];
        let block = usize::try_from(block.int(DimensionMetadata::DENSE_SIZE)).ok()?;
        if size.checked_rem(block)? != 0 {
            return None;
        }
        dimensions[axis] = (step * block, size / block);
        dimensions.push((step, block));
    }
    order.iter().zip(metadata).map(|(&axis, metadata)| level(metadata, dimensions[axis])).collect()
}

fn level(metadata: &Table, (step, size): (usize, usize)) -> Option<Level> {
    if metadata.int(DimensionMetadata::FORMAT) == i64::from(DimensionType::DENSE) {
        let fits = metadata.int(DimensionMetadata::DENSE_SIZE) == size as i64;
        return fits.then_some(Level { step, size, children: None });
    }
    // Vectors of all three widths have their numbers in the same slot.
    let vector = |slot| numbers(metadata.get(slot).as_table()?, Int32Vector::VALUES);
    let starts = vector(DimensionMetadata::ARRAY_SEGMENTS)?;
    let indices = vector(DimensionMetadata::ARRAY_INDICES)?;
    let is_sound = |pair: &[usize]| {
        let siblings = indices.get(pair[0]..pair[1]);
        siblings.is_some_and(|all| all.is_sorted_by(|a, b| a < b) && all.last() < Some(&size))
    };
    let fits = starts.first() == Some(&0) && starts.windows(2).all(is_sound);
    fits.then_some(Level { step, size, children: Some(Children { starts, indices }) })
}

/// The number of leaves, if each level has an entry for every node of the one above it.
fn leaves(levels: &[Level]) -> Option<usize> {
    levels.iter().try_fold(1, |nodes: usize, level| match &level.children {
        Some(children) => children.starts.get(nodes).copied(),
        None => nodes.checked_mul(level.size),
    })
}

fn numbers(table: &Table, slot: u16) -> Option<Vec<usize>> {
    table.ints(slot).map(|number| number.try_into().ok()).collect()
}
