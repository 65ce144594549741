//! Checks lists of tensor indices.

use crate::base::{Result, invalid};
use crate::model::{ABSENT, MissingTensor, TensorList};

/// The tensors that the indices in one subgraph can name.
#[derive(Clone, Copy)]
pub struct TensorRange {
    pub count: usize,
    pub is_main: bool,
}

impl TensorRange {
    /// Leaves each of `indices` in range or absent. Any other goes to `missing`.
    #[inline]
    pub fn check(
        self,
        indices: &mut [i32],
        list: TensorList,
        missing: &mut Vec<MissingTensor>,
    ) -> Result<()> {
        if indices.iter().any(|&index| self.lacks(index)) {
            self.set_aside(indices, list, missing)?;
        }
        Ok(())
    }

    #[inline]
    fn lacks(self, index: i32) -> bool {
        index != ABSENT && index as usize >= self.count
    }

    /// Moves each index that names no tensor to `missing`, or refuses it.
    ///
    /// LiteRT never checks intermediates, and checks inputs and outputs only in a subgraph that it
    /// runs. The main subgraph always runs, so only a bad input or output there is an error.
    #[cold]
    fn set_aside(
        self,
        indices: &mut [i32],
        list: TensorList,
        missing: &mut Vec<MissingTensor>,
    ) -> Result<()> {
        for (position, index) in (0..).zip(indices).filter(|(_, index)| self.lacks(**index)) {
            if self.is_main && list != TensorList::Intermediates {
                let (noun, count) = (list.noun(), self.count);
                return Err(invalid!(
                    "{noun} {position} is tensor {index}, but there are only {count}"
                ));
            }
            missing.push(MissingTensor { list, position, index: std::mem::replace(index, ABSENT) });
        }
        Ok(())
    }
}
