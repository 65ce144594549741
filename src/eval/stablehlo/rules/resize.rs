//! Resizing of images. Which rows and columns a result comes from is worked out in advance.

use crate::base::{Result, limits, unsupported};
use crate::eval::stablehlo::build::{HloValue, Literal};
use crate::eval::stablehlo::fixed::Wide;
use crate::eval::stablehlo::source::Lowering;
use crate::model::TensorType::{self, F32, I8, I16, I32, I64, U8};
use crate::ops::Op;

/// The bits of fraction in a position, for the kernels of signed integers.
const FRACTION_BITS: i64 = 10;

/// The height or the width of an image, before and after.
#[derive(Clone, Copy)]
pub struct ImageSide {
    axis: usize,
    pub from: i64,
    pub to: i64,
    aligns_corners: bool,
    has_half_pixels: bool,
}

/// The two neighbors of a position, and the share that each has in it.
struct Neighbors {
    positions: [i64; 2],
    shares: [Literal; 2],
}

impl ImageSide {
    fn both(op: &Lowering<'_>) -> Result<[Self; 2]> {
        Self::of(op, op.input(0)?.sizes()?, op.output()?.sizes()?)
    }

    /// The height and the width of images that go from the shape `from` to the shape `to`.
    pub fn of(op: &Op<'_>, from: [i64; 4], to: [i64; 4]) -> Result<[Self; 2]> {
        limits::LISTED_POSITIONS.check(to[1].max(to[2]))?;
        let (aligns_corners, has_half_pixels) = (op.aligns_corners(), op.has_half_pixel_centers());
        Ok([1, 2].map(|axis| Self {
            axis,
            from: from[axis],
            to: to[axis],
            aligns_corners,
            has_half_pixels,
        }))
    }

    /// The distance in the input between two elements of the output, as a quotient.
    fn ratio(self) -> (i64, i64) {
        let shorter = i64::from(self.aligns_corners && self.to > 1);
        (self.from - shorter, self.to - shorter)
    }

    /// Where an element of the output lies in the input. With half pixels, 0 is the outer edge.
    fn position(self, index: i64) -> f32 {
        let (from, to) = self.ratio();
        let offset = if self.has_half_pixels { 0.5 } else { 0.0 };
        (index as f32 + offset) * (from as f32 / to as f32)
    }

    fn nearest(self, index: i64) -> i64 {
        let position = self.position(index);
        let position = if self.aligns_corners { position.round() } else { position };
        (position as i64).min(self.from - 1)
    }

    /// The two neighbors of an element of the output, and their shares.
    pub fn float_neighbors(self, index: i64) -> ([i64; 2], [f32; 2]) {
        let position = self.position(index) - if self.has_half_pixels { 0.5 } else { 0.0 };
        let first = position.floor().max(0.0);
        let positions = [first as i64, (position.ceil() as i64).min(self.from - 1)];
        (positions, [1.0 - (position - first), position - first])
    }

    fn neighbors(self, index: i64) -> Neighbors {
        let (positions, shares) = self.float_neighbors(index);
        Neighbors { positions, shares: shares.map(Literal::from) }
    }

    fn integer_neighbors(self, index: i64) -> Neighbors {
        let one = 1 << FRACTION_BITS;
        let (from, to) = self.ratio();
        let step = (one * from + to / 2) / to;
        let position = index * step + if self.has_half_pixels { step / 2 - one / 2 } else { 0 };
        let first = (position / one).max(0);
        let positions = [first, ((position + one - 1) / one).min(self.from - 1)];
        let share = position - first * one;
        Neighbors { positions, shares: [one - share, share].map(Literal::from) }
    }

    /// For both neighbors, their positions and their shares, which broadcast against an image.
    fn tables<'a>(
        self,
        op: &Lowering<'a>,
        element: TensorType,
    ) -> [(HloValue<'a>, HloValue<'a>); 2] {
        let of = if element == F32 { Self::neighbors } else { Self::integer_neighbors };
        let all: Vec<_> = (0..self.to).map(|index| of(self, index)).collect();
        let shape = &[self.to, 1, 1][..4 - self.axis];
        [0, 1].map(|which| {
            let positions = op.builder.list(I32, all.iter().map(|one| one.positions[which]));
            (positions, op.builder.table(element, shape, all.iter().map(|one| one.shares[which])))
        })
    }
}

pub fn nearest_neighbor<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let resize = |image: HloValue<'a>, side: ImageSide| {
        let positions = (0..side.to).map(|index| side.nearest(index));
        image.take(side.axis, op.builder.table(I32, &[side.to], positions))
    };
    Ok(ImageSide::both(op)?.into_iter().fold(op.input(0)?.value(), resize))
}

pub fn bilinear<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    let element = match input.ty {
        F32 | U8 => F32,
        I8 | I16 => I64,
        other => return Err(unsupported!("{input} is {other}")),
    };
    let [rows, columns] = ImageSide::both(op)?.map(|side| side.tables(op, element));
    let lines = rows.map(|(positions, _)| input.value().convert(element).take(1, positions));
    let term = |row: usize, column: usize| {
        let term = lines[row].take(2, columns[column].0) * rows[row].1 * columns[column].1;
        // No term reaches 1024, so the `min` changes no value. It keeps a compiler from fusing the
        // product with the sum, which rounds differently and could change a byte.
        if input.ty == U8 { term.min(1024) } else { term }
    };
    let sum = term(0, 0) + term(1, 0) + term(0, 1) + term(1, 1);
    Ok(match input.ty {
        F32 => sum,
        U8 => (sum + 0.5).convert(I32).convert(U8),
        _ => output.narrow(Wide::from(sum).shift_rounding_away(2 * FRACTION_BITS)),
    })
}
