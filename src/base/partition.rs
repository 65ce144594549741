//! Sets of numbers that can be joined.

/// At first each number is a set of its own.
#[derive(Default)]
pub struct Partition {
    parents: Vec<usize>,
}

impl Partition {
    /// Adds `count` numbers, and gives the first.
    pub fn add(&mut self, count: usize) -> usize {
        let first = self.parents.len();
        self.parents.extend(first..first + count);
        first
    }

    pub fn count(&self) -> usize {
        self.parents.len()
    }

    /// The lowest number of the set that has `number`.
    pub fn leader(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.parents[first.max(second)] = first.min(second);
    }
}
