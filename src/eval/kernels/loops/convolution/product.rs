//! All the sums of one layer: a convolution, a transposed one, or a batch of matrix products.

use super::plan::{Geometry, Plan};
use super::sums::{OnBand, Sums};
use super::tiles::spare_room;
use super::transposed::Scatter;
use super::weights::Filter;
use crate::eval::kernels::loops::broadcast::Broadcast;
use crate::eval::kernels::loops::vectors::level;

pub struct Product {
    plan: Plan,
    /// Those of a [`Filter`].
    strides: [usize; 3],
    kind: Kind,
}

enum Kind {
    Single,
    Transposed(Scatter),
    /// The number of products, and which matrix of the input and of the filter each one takes.
    Batched(usize, [Broadcast; 2]),
}

pub struct Packed<S: Sums> {
    /// One for each matrix of a batch.
    filters: Vec<S>,
    /// The bias of a transposed convolution, which its sums start from.
    bias: Vec<S::Sum>,
}

impl Product {
    /// `None` for sizes that would take memory out of all proportion.
    pub fn new(geometry: Geometry, strides: [usize; 3]) -> Option<Self> {
        Some(Self { plan: Plan::new(level(), geometry, 1)?, strides, kind: Kind::Single })
    }

    /// `back` leads from the output to the input.
    pub fn transposed(back: Geometry) -> Option<Self> {
        let scatter = Scatter(back);
        let product = Self::new(scatter.matrices(), [back.results, 0, 1])?;
        Some(Self { kind: Kind::Transposed(scatter), ..product })
    }

    pub fn batched(
        each: Geometry,
        strides: [usize; 3],
        count: usize,
        matrices: [Broadcast; 2],
    ) -> Option<Self> {
        let plan = Plan::new(level(), each, matrices[1].position(count - 1) + 1)?;
        Some(Self { plan, strides, kind: Kind::Batched(count, matrices) })
    }

    /// The size of the last dimension of the output.
    pub fn channels(&self) -> usize {
        match self.kind {
            Kind::Transposed(Scatter(back)) => back.channels,
            _ => self.plan.geometry.results,
        }
    }

    /// The most products in one sum.
    pub fn terms(&self) -> usize {
        match self.kind {
            Kind::Transposed(Scatter(back)) => back.taps() * back.results,
            _ => self.plan.geometry.taps() * self.plan.geometry.depth(),
        }
    }

    /// The capacity with which a vector takes all the sums without moving.
    pub fn room(&self) -> usize {
        let each = self.plan.geometry.output_count();
        match self.kind {
            Kind::Single => each + spare_room(&self.plan),
            Kind::Transposed(Scatter(back)) => back.input_count(),
            Kind::Batched(count, _) => count * each + spare_room(&self.plan),
        }
    }

    /// `bias` is empty, or has a number for each output channel.
    pub fn pack<S: Sums>(&self, filter: &[S::Weight], bias: &[S::Sum]) -> Packed<S> {
        let new = |elements: &[S::Weight], bias| {
            S::new(&self.plan, Filter { elements, strides: self.strides }, bias)
        };
        if let Kind::Transposed(scatter) = self.kind {
            let mut bias = bias.to_vec();
            bias.resize(self.channels(), S::Sum::default());
            return Packed { filters: vec![new(&scatter.rows(filter), &[])], bias };
        }
        let matrices = filter.chunks(self.terms() * self.channels());
        Packed { filters: matrices.map(|matrix| new(matrix, bias)).collect(), bias: Vec::new() }
    }

    /// Computes all the sums into `sums`, which must be empty. `on_band` sees whole pixels.
    pub fn run<S: Sums>(
        &self,
        Packed { filters, bias }: &Packed<S>,
        input: S::Input<'_>,
        sums: &mut Vec<S::Sum>,
        on_band: OnBand<'_, S::Sum>,
    ) {
        let plan = &self.plan;
        match &self.kind {
            Kind::Single => filters[0].run(plan, input, 0, sums, on_band),
            Kind::Batched(count, [inputs, matrices]) => {
                for index in 0..*count {
                    let first = inputs.position(index) * plan.geometry.input_count();
                    filters[matrices.position(index)].run(plan, input, first, sums, on_band);
                }
            }
            Kind::Transposed(scatter) => {
                *sums = bias.repeat(scatter.0.input_count() / bias.len());
                let mut pixel = 0;
                filters[0].run(plan, S::unbounded(input), 0, &mut Vec::new(), &mut |windows| {
                    scatter.add(&mut pixel, windows, sums, S::add);
                    windows.clear();
                });
                S::bound(input, sums);
                on_band(sums);
            }
        }
    }
}
