//! What is known of the tensors and operators of one subgraph, stored compactly.

use std::collections::BTreeMap;
use std::ops::Range;

use super::value::{InferredValue, TensorMarks, is_static};
use super::{Certainty, InferredTensor};
use crate::model::{Buffer, Subgraph, TensorType};
use crate::ops::{Int, Known, Operand, StoredTensors, Tensors, Violation};

pub struct SubgraphFacts<'a> {
    stored: StoredTensors<'a>,
    tensors: Vec<TensorFacts>,
    /// The pool of inferred shapes that differ from the stored ones.
    sizes: Vec<i32>,
    /// The pool of computed elements.
    elements: Vec<Int>,
    /// Pairs of an operator and its multiply-accumulates, sorted by operator. Those that cost 0 are
    /// left out.
    macs: Vec<(usize, Option<u64>)>,
    violations: BTreeMap<usize, Vec<Violation>>,
}

#[derive(Clone, Copy)]
struct TensorFacts {
    ty: TensorType,
    marks: TensorMarks,
    shape: ShapeSource,
    elements: Option<Span>,
}

#[derive(Clone, Copy)]
enum ShapeSource {
    Stored,
    Unranked,
    Own(Span),
}

/// A range of `sizes` or of `elements`. The narrow fields are enough, because ranks and computed
/// tensors are small, and a pool is smaller than its file.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    len: u8,
}

impl Span {
    fn push<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Option<Self> {
        let span = Self { start: pool.len().try_into().ok()?, len: items.len().try_into().ok()? };
        pool.extend_from_slice(items);
        Some(span)
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

impl<'a> SubgraphFacts<'a> {
    pub fn new(subgraph: &'a Subgraph, buffers: &'a [Buffer]) -> Self {
        Self {
            stored: StoredTensors { subgraph, buffers },
            tensors: Vec::new(),
            sizes: Vec::new(),
            elements: Vec::new(),
            macs: Vec::new(),
            violations: BTreeMap::new(),
        }
    }

    pub fn subgraph(&self) -> &'a Subgraph {
        self.stored.subgraph
    }

    /// Starts a walk: every tensor is as it is stored. The violations of earlier walks are kept,
    /// since each holds for some call of the subgraph.
    pub fn reset(&mut self) {
        self.sizes.clear();
        self.elements.clear();
        self.macs.clear();
        self.tensors.clear();
        self.tensors.extend(self.stored.subgraph.tensors.iter().map(|tensor| TensorFacts {
            ty: tensor.ty,
            marks: TensorMarks::CLEAN,
            shape: ShapeSource::Stored,
            elements: None,
        }));
    }

    fn position(&self, index: i32) -> Option<usize> {
        usize::try_from(index).ok().filter(|&position| position < self.tensors.len())
    }

    #[inline]
    pub fn tensor(&self, position: usize) -> InferredTensor<'_> {
        let TensorFacts { ty, marks, shape, elements } = self.tensors[position];
        let shape = match shape {
            ShapeSource::Stored => Some(&self.stored.subgraph.tensors[position].shape[..]),
            ShapeSource::Unranked => None,
            ShapeSource::Own(span) => Some(&self.sizes[span.range()]),
        };
        let values = elements.map(|span| &self.elements[span.range()]);
        InferredTensor { ty, shape, certainty: marks.certainty, values }
    }

    pub fn marks(&self, index: i32) -> TensorMarks {
        self.position(index).map_or(TensorMarks::CLEAN, |position| self.tensors[position].marks)
    }

    pub fn suspect(&mut self, index: i32) {
        if let Some(position) = self.position(index) {
            self.tensors[position].marks.is_suspect = true;
        }
    }

    /// A copy of what is known of a tensor, with the elements of a small constant too.
    pub fn value(&self, index: i32) -> Option<InferredValue> {
        let InferredTensor { ty, shape, values, .. } = self.tensor(self.position(index)?);
        let elements = values.map(Into::into).or_else(|| self.operand(index)?.small_integers());
        Some(InferredValue { ty, shape: shape.map(Into::into), elements, marks: self.marks(index) })
    }

    pub fn set(&mut self, index: i32, value: &InferredValue) {
        let Some(position) = self.position(index) else { return };
        let shape = match value.shape.as_deref() {
            Some(shape) if *shape == *self.stored.subgraph.tensors[position].shape => {
                ShapeSource::Stored
            }
            Some(shape) => {
                Span::push(&mut self.sizes, shape).map_or(ShapeSource::Unranked, ShapeSource::Own)
            }
            None => ShapeSource::Unranked,
        };
        let certainty = match value.shape.as_deref().is_some_and(is_static) {
            true => Certainty::Known,
            false => value.marks.certainty.max(Certainty::DependsOnData),
        };
        let elements = value.elements.as_ref().and_then(|all| Span::push(&mut self.elements, all));
        let marks = TensorMarks { certainty, ..value.marks };
        self.tensors[position] = TensorFacts { ty: value.ty, marks, shape, elements };
    }

    pub fn set_macs(&mut self, operator: usize, macs: Option<u64>) {
        if macs != Some(0) {
            self.macs.push((operator, macs));
        }
    }

    pub fn macs(&self, operator: usize) -> Option<u64> {
        let found = self.macs.binary_search_by_key(&operator, |&(operator, _)| operator);
        found.map_or(Some(0), |entry| self.macs[entry].1)
    }

    /// Notes the violations of an operator. They replace those of an earlier walk only if they have
    /// a worse effect.
    pub fn report(&mut self, operator: usize, violations: Vec<Violation>) {
        let worst = |violations: &[Violation]| violations.iter().map(|found| found.effect).max();
        let earlier = self.violations.get(&operator).and_then(|earlier| worst(earlier));
        if worst(&violations) > earlier {
            self.violations.insert(operator, violations);
        }
    }

    pub fn violations(&self) -> impl Iterator<Item = (usize, &Violation)> {
        let all = self.violations.iter();
        all.flat_map(|(&operator, found)| found.iter().map(move |violation| (operator, violation)))
    }
}

impl Tensors for SubgraphFacts<'_> {
    #[inline]
    fn operand(&self, index: i32) -> Option<Operand<'_>> {
        self.stored.operand(index)
    }

    #[inline]
    fn inferred(&self, index: i32) -> Option<Known<'_>> {
        let InferredTensor { ty, shape, values, .. } = self.tensor(self.position(index)?);
        Some(Known { ty, shape, values })
    }
}
