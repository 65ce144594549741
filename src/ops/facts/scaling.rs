//! What a kernel does about the scales of its operands.

use super::types::TypeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scaling {
    /// Only the op's rule can say.
    Own,
    /// It computes with the stored integers, whatever they stand for.
    Ignored,
    /// It rescales its inputs, so they may have any scales, as long as the biases match.
    Any,
    /// It passes stored integers on, so the operands marked `T` need the same scale.
    Kept {
        /// The types for which it checks that.
        demanded: TypeSet,
        /// The types that are exempt, because it does rescale them.
        rescaled: TypeSet,
    },
}

impl Scaling {
    pub fn moves_values(self) -> bool {
        matches!(self, Self::Kept { .. })
    }
}

/// A bias. A quantized kernel adds it to the products of inputs and weights without rescaling, so
/// it must have the scale of those products.
#[derive(Clone, Copy, Debug)]
pub struct BiasOperand {
    pub name: &'static str,
    /// The operands that may hold those weights. The first one that is present counts.
    pub weights: &'static [&'static str],
}
