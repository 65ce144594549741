//! Boxes of elements that lie a fixed distance apart along each dimension.
//!
//! Each primitive that only moves elements is a copy from one such box to another.

use bytemuck::Pod;
use smallvec::SmallVec;

use crate::eval::value::{Shape, Value, width};

/// Where the elements of a box lie among those of a tensor.
#[derive(Clone)]
pub struct View {
    pub start: isize,
    pub axes: SmallVec<[Axis; 4]>,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub size: usize,
    pub stride: isize,
}

impl Axis {
    /// A dimension along which the same elements repeat.
    pub fn repeating(size: usize) -> Self {
        Self { size, stride: 0 }
    }
}

impl View {
    /// A whole tensor.
    pub fn of(shape: &[usize]) -> Self {
        let mut axes: SmallVec<[Axis; 4]> =
            shape.iter().map(|&size| Axis { size, stride: 1 }).collect();
        for axis in (1..shape.len()).rev() {
            axes[axis - 1].stride = axes[axis].stride.wrapping_mul(shape[axis] as isize);
        }
        Self { start: 0, axes }
    }

    /// The first element, in each place of `shape`.
    pub fn repeating(shape: &[usize]) -> Self {
        Self { start: 0, axes: shape.iter().copied().map(Axis::repeating).collect() }
    }

    pub fn shape(&self) -> Shape {
        self.axes.iter().map(|axis| axis.size).collect()
    }

    /// Only the dimensions `kept`, in that order.
    pub fn along(&self, kept: &[usize]) -> Self {
        Self { start: self.start, axes: kept.iter().map(|&axis| self.axes[axis]).collect() }
    }

    /// Keeps `size` elements of a dimension, from `first` on and `step` apart.
    pub fn narrow(&mut self, axis: usize, first: usize, size: usize, step: isize) {
        let stride = self.axes[axis].stride;
        // Only a step that is never taken, or the start of an empty box, can overflow.
        self.start = self.start.wrapping_add(stride.wrapping_mul(first as isize));
        self.axes[axis] = Axis { size, stride: stride.wrapping_mul(step) };
    }

    /// The place of each element, the last dimension fastest.
    pub fn places(&self) -> impl Iterator<Item = isize> {
        (0..self.shape().iter().product()).map(|mut index: usize| {
            let mut place = self.start;
            for axis in self.axes.iter().rev() {
                place += (index % axis.size) as isize * axis.stride;
                index /= axis.size;
            }
            place
        })
    }

    /// The elements of this box of `source`.
    pub fn read(&self, source: &Value) -> Value {
        let shape = self.shape();
        let transfer = Transfer::new(self, &Self::of(&shape));
        if transfer.is_contiguous() && shape.iter().product::<usize>() == source.count() {
            return source.clone().reshaped(&shape);
        }
        let mut target = Value::zeros(source.ty(), &shape);
        transfer.run(source, self.start, &mut target, 0);
        target
    }

    /// Overwrites this box of `target` with all of `source`.
    pub fn write(&self, source: &Value, target: &mut Value) {
        Transfer::new(&Self::of(&self.shape()), self).run(source, 0, target, self.start);
    }
}

/// How to copy between two boxes of one shape, wherever they start.
pub struct Transfer {
    /// The loops, outermost first. Dimensions that follow on from each other share one.
    loops: SmallVec<[Loop; 4]>,
}

#[derive(Clone, Copy)]
struct Loop {
    count: usize,
    from: isize,
    to: isize,
}

impl Transfer {
    pub fn new(from: &View, to: &View) -> Self {
        let mut loops = SmallVec::<[Loop; 4]>::new();
        if from.axes.iter().any(|axis| axis.size == 0) {
            loops.push(Loop { count: 0, from: 0, to: 0 });
            return Self { loops };
        }
        for (from, to) in from.axes.iter().zip(&to.axes).filter(|(axis, _)| axis.size > 1) {
            let inner = Loop { count: from.size, from: from.stride, to: to.stride };
            let spans = (inner.from * inner.count as isize, inner.to * inner.count as isize);
            match loops.last_mut() {
                Some(outer) if (outer.from, outer.to) == spans => {
                    *outer = Loop { count: outer.count * inner.count, ..inner };
                }
                _ => loops.push(inner),
            }
        }
        Self { loops }
    }

    fn is_contiguous(&self) -> bool {
        matches!(self.loops[..], [] | [Loop { from: 1, to: 1, .. }])
    }

    /// Copies the box of `source` that starts at `from` to that of `target` at `to`.
    pub fn run(&self, source: &Value, from: isize, target: &mut Value, to: isize) {
        match width(source.ty()) {
            1 => copy::<u8>(&self.loops, source.words(), from, target.words_mut(), to),
            2 => copy::<u16>(&self.loops, source.words(), from, target.words_mut(), to),
            4 => copy::<u32>(&self.loops, source.words(), from, target.words_mut(), to),
            8 => copy::<[u32; 2]>(&self.loops, source.words(), from, target.words_mut(), to),
            _ => copy::<[u32; 4]>(&self.loops, source.words(), from, target.words_mut(), to),
        }
    }
}

fn copy<T: Pod>(loops: &[Loop], source: &[T], from: isize, target: &mut [T], to: isize) {
    let (first, place) = (from as usize, to as usize);
    match *loops {
        [] => target[place] = source[first],
        [Loop { count, from: 1, to: 1 }] => {
            target[place..][..count].copy_from_slice(&source[first..][..count]);
        }
        [Loop { count, from: 0, to: 1 }] => target[place..][..count].fill(source[first]),
        [only] => {
            for step in 0..only.count as isize {
                target[(to + step * only.to) as usize] = source[(from + step * only.from) as usize];
            }
        }
        [outer, ref inner @ ..] => {
            for step in 0..outer.count as isize {
                copy(inner, source, from + step * outer.from, target, to + step * outer.to);
            }
        }
    }
}
