//! Reads an operand as if it had the larger shape of the result, a block at a time.

use super::vectors::BLOCK;

/// Where the elements of a result lie in one operand.
pub struct Broadcast {
    /// The size of each dimension and the operand's stride along it, the fastest first. Neighbors
    /// that both repeat the operand, or that both advance in it, are merged. The first stride is 0
    /// or 1.
    dimensions: Vec<(usize, usize)>,
    /// After this many elements of the result, the same elements of the operand come again.
    period: usize,
    count: usize,
}

impl Broadcast {
    /// `from` must broadcast to `to`, which must not be empty.
    pub fn new(from: &[usize], to: &[usize]) -> Self {
        let mut dimensions: Vec<(usize, usize)> = Vec::new();
        let (mut own_sizes, mut next_stride) = (from.iter().rev(), 1);
        for &size in to.iter().rev() {
            let own_size = own_sizes.next().copied().unwrap_or(1);
            let stride = if own_size == 1 { 0 } else { next_stride };
            next_stride *= own_size;
            match dimensions.last_mut() {
                _ if size == 1 => {}
                Some((merged, inner)) if (*inner == 0) == (stride == 0) => *merged *= size,
                _ => dimensions.push((size, stride)),
            }
        }
        dimensions.pop_if(|&mut (_, stride)| stride == 0);
        let period = dimensions.iter().map(|&(size, _)| size).product();
        Self { dimensions, period, count: to.iter().product() }
    }

    /// The operand's position for a position of the result.
    pub fn position(&self, mut index: usize) -> usize {
        let mut position = 0;
        for &(size, stride) in &self.dimensions {
            position += index % size * stride;
            index /= size;
        }
        position
    }

    /// All the elements of the result.
    pub fn spread<T: Copy>(&self, elements: &[T]) -> Vec<T> {
        let mut period = Vec::with_capacity(self.period);
        self.expand(elements, 0, self.period, &mut period);
        if self.period == self.count { period } else { period.repeat(self.count / self.period) }
    }

    pub fn reader<'a, T: Copy>(&'a self, elements: &'a [T]) -> Reader<'a, T> {
        Reader { broadcast: self, elements, buffer: Vec::new() }
    }

    /// Appends `count` elements of the result, from `start` on.
    fn expand<T: Copy>(&self, elements: &[T], mut start: usize, count: usize, all: &mut Vec<T>) {
        let (length, stride) = self.dimensions.first().copied().unwrap_or((1, 0));
        let (row_count, row_stride) = self.dimensions.get(1).copied().unwrap_or((1, 0));
        let end = start + count;
        while start < end {
            // Finding a position takes divisions, so the rows of a plane follow from its first.
            let mut column = start % length;
            let mut first = self.position(start - column);
            for _ in start / length % row_count..row_count {
                let taken = (length - column).min(end - start);
                if stride == 0 {
                    all.resize(all.len() + taken, elements[first]);
                } else {
                    all.extend_from_slice(&elements[first + column..][..taken]);
                }
                (start, column, first) = (start + taken, 0, first + row_stride);
                if start == end {
                    break;
                }
            }
        }
    }
}

pub struct Reader<'a, T> {
    broadcast: &'a Broadcast,
    elements: &'a [T],
    buffer: Vec<T>,
}

impl<T: Copy> Reader<'_, T> {
    /// The operand's elements for `count` elements of the result, which are at most a [`BLOCK`].
    pub fn read(&mut self, start: usize, count: usize) -> &[T] {
        let Broadcast { period, count: total, .. } = *self.broadcast;
        let phase = if start < period { start } else { start % period };
        if self.elements.len() == period && phase + count <= period {
            return &self.elements[phase..][..count];
        }
        if period > BLOCK {
            self.buffer.clear();
            self.broadcast.expand(self.elements, start, count, &mut self.buffer);
            return &self.buffer;
        }
        // A short period is laid out once, often enough for a block to start anywhere in it.
        if self.buffer.is_empty() {
            let length = total.min(period + BLOCK);
            self.buffer.reserve_exact(length);
            self.broadcast.expand(self.elements, 0, period, &mut self.buffer);
            while self.buffer.len() < length {
                self.buffer.extend_from_within(..self.buffer.len().min(length - self.buffer.len()));
            }
        }
        &self.buffer[phase..][..count]
    }
}
