//! Which runtimes have a kernel for an op, and how each kernel behaves.

use super::release::RuntimeVersion;
use super::types::Kernel;

/// Whose kernels an operator is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runtime {
    #[default]
    LiteRt,
    Micro,
}

/// An op's kernel in LiteRT.
#[derive(Clone, Copy, Debug)]
pub struct LiteRt {
    /// The combinations of types that it has code for.
    pub types: Option<Kernel>,
    /// Further types that it does not refuse, but reads or writes as another type.
    pub tolerated: Option<Kernel>,
    /// It overwrites the types of its outputs, instead of checking them.
    pub sets_result_type: bool,
    /// It goes by the stored shape of its output, if that is stored in full.
    pub trusts_stored_shape: bool,
    /// It prepares every subgraph but the first as a branch, named in the options or not.
    pub claims_all_subgraphs: bool,
}

impl LiteRt {
    pub(super) const UNCHECKED: Self = Self {
        types: None,
        tolerated: None,
        sets_result_type: false,
        trusts_stored_shape: false,
        claims_all_subgraphs: false,
    };
}

/// An op's kernel in TFLite Micro.
#[derive(Clone, Copy, Debug)]
pub struct Micro {
    /// The method of `MicroMutableOpResolver` that registers it, such as `AddConv2D`.
    pub method: &'static str,
    pub types: Kernel,
}

/// Who ships the kernel of a custom op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// The app, or TFLite Micro alone.
    Elsewhere,
    /// Every build of LiteRT. The release is the first that does, if that is a recent one.
    Stock(Option<RuntimeVersion>),
    /// Only a build for its accelerator. The op's program holds the offsets of its tensors, and
    /// it takes memory to work in by the inputs at these positions, which nothing writes.
    Accelerator(&'static [usize]),
}

impl Provider {
    pub fn is_accelerator(self) -> bool {
        matches!(self, Self::Accelerator(_))
    }

    pub fn scratch_inputs(self) -> &'static [usize] {
        if let Self::Accelerator(inputs) = self { inputs } else { &[] }
    }
}
