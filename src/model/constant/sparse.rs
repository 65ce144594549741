//! Where the elements that a sparse constant stores stand in its dense shape.
//!
//! The runtime checks only that the parts of the layout are there. Its kernels follow the indices
//! blindly, so a layout is refused here if one would go past the end of something.

use std::sync::Arc;

use super::shape_of;
use crate::base::{Error, Result, invalid};
use crate::model::array::volume;
use crate::model::schema::Table;
use crate::model::schema::tflite::{
    DimensionMetadata, DimensionType, Int32Vector, SparsityParameters,
};
use crate::model::{Array, StoredTensor};

/// A tree with a level for each dimension and each dimension of a block. The nodes of a level are
/// numbered in the order of the file, and those of the last level are the stored elements.
#[derive(Clone)]
pub struct SparseLayout {
    levels: Arc<[Level]>,
    shape: Vec<usize>,
    stored_count: usize,
}

struct Level {
    axis: Axis,
    children: Children,
}

/// The coordinates of a level: the positions along a dimension, its blocks, or those in a block.
#[derive(Clone, Copy)]
struct Axis {
    extent: usize,
    /// How far apart neighbouring coordinates are in the dense array.
    stride: usize,
    /// After how many elements of the dense array the coordinates start again.
    period: usize,
}

enum Children {
    /// Each node of the level above has one at each coordinate.
    Dense,
    Listed(Rows),
}

/// The children of each node of the level above.
struct Rows {
    /// For each such node its first child, and then the number of all children.
    starts: Vec<usize>,
    coordinates: Vec<usize>,
    /// The children of each node, sorted by coordinate. A file may list them in any order.
    sorted: Vec<usize>,
}

impl SparseLayout {
    /// The layout of a sparse tensor, or how it does not fit the shape or itself.
    pub fn of(tensor: &StoredTensor) -> Option<Result<Self>> {
        tensor.sparsity().map(|parameters| Self::new(parameters, shape_of(tensor)?))
    }

    fn new(parameters: &Table, shape: Vec<usize>) -> Result<Self> {
        let entries = parameters.tables(SparsityParameters::DIM_METADATA);
        let (mut levels, mut node_count) = (Vec::new(), 1usize);
        for (position, (entry, axis)) in entries.iter().zip(axes(parameters, &shape)?).enumerate() {
            let children = Children::new(entry, node_count, axis.extent).map_err(|why| {
                invalid!("entry {position} of its dim_metadata {}", why.message())
            })?;
            node_count = match &children {
                Children::Dense => node_count.saturating_mul(axis.extent),
                Children::Listed(rows) => rows.coordinates.len(),
            };
            levels.push(Level { axis, children });
        }
        Ok(Self { levels: levels.into(), shape, stored_count: node_count })
    }

    pub fn stored_count(&self) -> usize {
        self.stored_count
    }

    /// Which stored element is the dense one at `index`, if any is.
    pub fn find(&self, index: usize) -> Option<usize> {
        self.levels.iter().try_fold(0, |parent, Level { axis, children }| {
            let coordinate = index % axis.period / axis.stride;
            match children {
                // Blocks leave out the end of a dimension that their size does not divide.
                Children::Dense => {
                    (coordinate < axis.extent).then(|| parent * axis.extent + coordinate)
                }
                Children::Listed(rows) => {
                    let row = &rows.sorted[rows.starts[parent]..rows.starts[parent + 1]];
                    let found = row.binary_search_by_key(&coordinate, |&own| rows.coordinates[own]);
                    Some(row[found.ok()?])
                }
            }
        })
    }

    /// The reverse of [`Self::find`].
    fn dense_index(&self, stored: usize) -> usize {
        let (mut node, mut index) = (stored, 0);
        for Level { axis, children } in self.levels.iter().rev() {
            let (parent, coordinate) = match children {
                Children::Dense => (node / axis.extent, node % axis.extent),
                Children::Listed(rows) => (
                    rows.starts.partition_point(|&start| start <= node) - 1,
                    rows.coordinates[node],
                ),
            };
            (node, index) = (parent, index + coordinate * axis.stride);
        }
        index
    }

    /// The dense array, with zero bits wherever nothing is stored, as a runtime fills it.
    pub fn spread(&self, stored: &Array) -> Result<Array> {
        let repeats =
            |level: &Level| matches!(&level.children, Children::Listed(rows) if rows.has_repeats());
        if self.levels.iter().any(repeats) {
            // Some kernels add the values of one place up, and others keep the last.
            return Err(invalid!("its sparsity lists a place twice"));
        }
        let layout = self.clone();
        stored.pick(&self.shape, move |index| layout.find(index)).ok_or_else(too_large)
    }

    /// The elements of a dense array that are stored.
    pub fn gather(&self, dense: &Array) -> Result<Array> {
        let layout = self.clone();
        let choose = move |stored| Some(layout.dense_index(stored));
        dense.pick(&[self.stored_count], choose).ok_or_else(too_large)
    }
}

fn too_large() -> Error {
    invalid!("its shape is too large")
}

/// The axis of each level, in the order of traversal.
fn axes(parameters: &Table, shape: &[usize]) -> Result<Vec<Axis>> {
    use SparsityParameters::{BLOCK_MAP, DIM_METADATA, TRAVERSAL_ORDER};
    let (entries, rank) = (parameters.tables(DIM_METADATA), shape.len());
    let count = rank + parameters.ints(BLOCK_MAP).len();
    if count > 2 * rank {
        return Err(invalid!("its block_map has more entries than its rank, {rank}"));
    }
    let order: Vec<i64> = parameters.ints(TRAVERSAL_ORDER).collect();
    let lengths = [("traversal_order", order.len()), ("dim_metadata", entries.len())];
    if let Some((field, length)) = lengths.into_iter().find(|&(_, length)| length != count) {
        return Err(invalid!(
            "its {field} has a length of {length}, but needs {count}: an entry for each dimension \
             and each block size"
        ));
    }
    let level_of = |axis: usize| order.iter().position(|&listed| listed == axis as i64);
    let Some(level_of) = (0..count).map(level_of).collect::<Option<Vec<_>>>() else {
        return Err(invalid!("its traversal_order, {order:?}, does not list each dimension once"));
    };

    let whole = |(dimension, &extent)| {
        let (stride, period) = (volume(&shape[dimension + 1..])?, volume(&shape[dimension..])?);
        Some(Axis { extent, stride, period })
    };
    let axes: Option<Vec<_>> = shape.iter().enumerate().map(whole).collect();
    let mut axes = axes.ok_or_else(too_large)?;
    for (block, dimension) in parameters.ints(BLOCK_MAP).enumerate() {
        let size = entries[level_of[rank + block]].int(DimensionMetadata::DENSE_SIZE);
        let Some(outer) = usize::try_from(dimension).ok().and_then(|at| axes[..rank].get_mut(at))
        else {
            return Err(invalid!("its block_map names dimension {dimension}, which it lacks"));
        };
        let Axis { extent, stride, period } = *outer;
        let Some(size) = usize::try_from(size).ok().filter(|size| (1..=extent).contains(size))
        else {
            return Err(invalid!(
                "dimension {dimension} is {extent}, but its blocks have size {size}"
            ));
        };
        *outer = Axis { extent: extent / size, stride: stride * size, period };
        axes.push(Axis { extent: size, stride, period: stride * size });
    }
    Ok(order.into_iter().map(|axis| axes[axis as usize]).collect())
}

impl Children {
    fn new(entry: &Table, parent_count: usize, extent: usize) -> Result<Self> {
        let format = entry.int(DimensionMetadata::FORMAT);
        if format == i64::from(DimensionType::SPARSE_CSR) {
            return Rows::new(entry, parent_count, extent).map(Self::Listed);
        }
        if format != i64::from(DimensionType::DENSE) {
            return Err(invalid!("has the unknown format {format}"));
        }
        let size = entry.int(DimensionMetadata::DENSE_SIZE);
        if size != extent as i64 {
            return Err(invalid!("has size {size}, but its dimension is {extent}"));
        }
        Ok(Self::Dense)
    }
}

impl Rows {
    fn new(entry: &Table, parent_count: usize, extent: usize) -> Result<Self> {
        // Each member of the union `SparseIndexVector` has its values in the same slot.
        let list = |slot| {
            let vector = entry.get(slot).as_table()?;
            let is_there = !vector.get(Int32Vector::VALUES).is_absent();
            is_there.then(|| vector.ints(Int32Vector::VALUES).collect())
        };
        let lists: [Option<Vec<i64>>; 2] =
            [DimensionMetadata::ARRAY_SEGMENTS, DimensionMetadata::ARRAY_INDICES].map(list);
        let [Some(starts), Some(coordinates)] = lists else {
            return Err(invalid!("lacks its segments or its indices"));
        };
        let (bounds, count) = (starts.len(), coordinates.len());
        if bounds.checked_sub(1) != Some(parent_count) {
            return Err(invalid!(
                "has {bounds} segment bounds, but needs one more than its {parent_count} rows"
            ));
        }
        if !starts.is_sorted() || (starts[0], starts[parent_count]) != (0, count as i64) {
            return Err(invalid!("has segments that do not ascend from 0 to its {count} indices"));
        }
        if let Some(index) = coordinates.iter().find(|index| !(0..extent as i64).contains(index)) {
            return Err(invalid!("has index {index}, but its dimension is {extent}"));
        }
        let [starts, coordinates]: [Vec<_>; 2] =
            [starts, coordinates].map(|list| list.into_iter().map(|n| n as usize).collect());
        let mut sorted: Vec<_> = (0..count).collect();
        for row in starts.windows(2) {
            sorted[row[0]..row[1]].sort_unstable_by_key(|&child| coordinates[child]);
        }
        Ok(Self { starts, coordinates, sorted })
    }

    fn has_repeats(&self) -> bool {
        let mut pairs =
            self.starts.windows(2).flat_map(|row| self.sorted[row[0]..row[1]].windows(2));
        pairs.any(|pair| self.coordinates[pair[0]] == self.coordinates[pair[1]])
    }
}
