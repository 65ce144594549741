//! Where the elements that a sparse constant stores stand in its dense shape.

use std::sync::Arc;

use super::WeightArray;
use crate::model::schema::Table;
use crate::model::schema::tflite::{self, DimensionMetadata, DimensionType, SparsityParameters};

/// A tree with a level for each dimension and each dimension of a block. The nodes of a level are
/// numbered in the order of the file, and those of the last level are the stored elements.
#[derive(Clone)]
pub struct Pattern {
    levels: Arc<[SparseLevel]>,
    shape: Vec<u64>,
    dense_count: usize,
    pub stored_count: usize,
}

struct SparseLevel {
    /// How many coordinates there are along this level.
    extent: usize,
    /// How far apart neighbouring coordinates are in the dense array.
    stride: usize,
    /// `None` if each node of the level above has a child at every coordinate.
    rows: Option<Rows>,
}

/// The children of each node of the level above.
struct Rows {
    /// For each such node its first child, and then the number of all children.
    starts: Vec<usize>,
    coordinates: Vec<usize>,
    /// The children of each node, sorted by coordinate. A file may list them in any order.
    sorted: Vec<usize>,
}

impl Pattern {
    /// `None` if the parameters do not fit the shape or each other.
    pub fn new(parameters: &Table, shape: &[u64]) -> Option<Self> {
        let order = sizes(parameters, SparsityParameters::TRAVERSAL_ORDER)?;
        let blocked = sizes(parameters, SparsityParameters::BLOCK_MAP)?;
        let dimensions = parameters.tables(SparsityParameters::DIM_METADATA);
        let mut ascending = order.clone();
        ascending.sort_unstable();
        if !ascending.into_iter().eq(0..shape.len() + blocked.len())
            || dimensions.len() != order.len()
            || blocked.len() > shape.len()
        {
            return None;
        }

        // The extent and the stride of each dimension, and after those of each block dimension.
        let (mut axes, mut dense_count) = (vec![(0, 0); shape.len()], 1usize);
        for (axis, &size) in axes.iter_mut().zip(shape).rev() {
            *axis = (usize::try_from(size).ok()?, dense_count);
            dense_count = dense_count.checked_mul(axis.0)?;
        }
        for &axis in &blocked {
            let level = order.iter().position(|&own| own == axes.len())?;
            let size =
                usize::try_from(dimensions[level].int(DimensionMetadata::DENSE_SIZE)).ok()?;
            let (extent, stride) = *axes[..shape.len()].get(axis)?;
            if extent.checked_rem(size)? != 0 {
                return None;
            }
            axes[axis] = (extent / size, stride.checked_mul(size)?);
            axes.push((size, stride));
        }

        let (mut levels, mut node_count) = (Vec::new(), 1usize);
        for (&axis, dimension) in order.iter().zip(dimensions) {
            let (extent, stride) = axes[axis];
            let rows =
                if dimension.int(DimensionMetadata::FORMAT) == i64::from(DimensionType::DENSE) {
                    node_count = node_count.checked_mul(extent)?;
                    None
                } else {
                    let rows = Rows::new(dimension, node_count, extent)?;
                    node_count = rows.coordinates.len();
                    Some(rows)
                };
            levels.push(SparseLevel { extent, stride, rows });
        }
        let shape = shape.to_vec();
        Some(Self { levels: levels.into(), shape, dense_count, stored_count: node_count })
    }

    /// Which stored element is the dense one at `index`, if any is.
    pub fn find(&self, index: usize) -> Option<usize> {
        self.levels.iter().try_fold(0, |parent, SparseLevel { extent, stride, rows }| {
            let coordinate = index / stride % extent;
            let Some(rows) = rows else { return Some(parent * extent + coordinate) };
            let children = &rows.sorted[rows.starts[parent]..rows.starts[parent + 1]];
            let found = children.binary_search_by_key(&coordinate, |&own| rows.coordinates[own]);
            Some(children[found.ok()?])
        })
    }

    /// The reverse of [`Self::find`].
    fn dense_index(&self, stored: usize) -> usize {
        let (mut node, mut index) = (stored, 0);
        for SparseLevel { extent, stride, rows } in self.levels.iter().rev() {
            index += stride * rows.as_ref().map_or(node % extent, |rows| rows.coordinates[node]);
            node = match rows {
                Some(rows) => rows.starts.partition_point(|&start| start <= node) - 1,
                None => node / extent,
            };
        }
        index
    }

    /// The dense array, with zero bits wherever nothing is stored, as a runtime fills it.
    pub fn spread(&self, stored: &WeightArray) -> WeightArray {
        let pattern = self.clone();
        let data = stored.pick(self.dense_count, move |index| pattern.find(index));
        WeightArray { ty: stored.ty, shape: self.shape.clone(), data }
    }

    /// The elements of a dense array that are stored.
    pub fn gather(&self, dense: &WeightArray) -> WeightArray {
        let pattern = self.clone();
        let data = dense.pick(self.stored_count, move |stored| Some(pattern.dense_index(stored)));
        WeightArray { ty: dense.ty, shape: vec![self.stored_count as u64], data }
    }
}

impl Rows {
    fn new(dimension: &Table, parent_count: usize, extent: usize) -> Option<Self> {
        // Each member of the union `SparseIndexVector` has its values in the same slot.
        let list = |slot| sizes(dimension.get(slot).as_table()?, tflite::Int32Vector::VALUES);
        let starts = list(DimensionMetadata::ARRAY_SEGMENTS)?;
        let coordinates = list(DimensionMetadata::ARRAY_INDICES)?;
        let is_sound = starts.len().checked_sub(1) == Some(parent_count)
            && starts.is_sorted()
            && (starts[0], starts[parent_count]) == (0, coordinates.len())
            && coordinates.iter().all(|&coordinate| coordinate < extent);
        if !is_sound {
            return None;
        }
        let mut sorted: Vec<_> = (0..coordinates.len()).collect();
        for row in starts.windows(2) {
            let children = &mut sorted[row[0]..row[1]];
            children.sort_unstable_by_key(|&child| coordinates[child]);
            if children.windows(2).any(|pair| coordinates[pair[0]] == coordinates[pair[1]]) {
                return None;
            }
        }
        Some(Self { starts, coordinates, sorted })
    }
}

fn sizes(table: &Table, slot: u16) -> Option<Vec<usize>> {
    table.ints(slot).map(|size| size.try_into().ok()).collect()
}
