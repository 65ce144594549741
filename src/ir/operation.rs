//! The one generic operation, and the state that it is built from.

use std::num::NonZeroUsize;
use std::ops::Range;

use smallvec::SmallVec;

use super::record::OperatorRecord;
use super::{Attribute, Attributes, BlockId, Location, OpId, Type, ValueId};
use crate::base::ByteString;

/// Everything that makes an operation, gathered before it is added to a function.
///
/// ```
/// use tflir::TensorType;
/// use tflir::ir::{Function, OperationState, Type};
///
/// let ty = Type::tensor(TensorType::F32, &[4]);
/// let mut function = Function::new("main");
/// let x = function.add_argument(function.body(), ty.clone());
/// let add = OperationState::new("tfl.add")
///     .operands([x, x])
///     .attribute("fused_activation_function", "RELU")
///     .result_types([ty]);
/// let add = function.append(function.body(), add)?;
/// assert_eq!(function.users(x), [add]);
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OperationState {
    pub(crate) name: ByteString,
    pub(crate) operands: SmallVec<[ValueId; 4]>,
    pub(crate) result_types: SmallVec<[Type; 2]>,
    pub(crate) attributes: Attributes,
    pub(crate) regions: Vec<BlockId>,
    pub(crate) location: Location,
}

impl OperationState {
    /// Starts an operation with a name such as `tfl.add`.
    pub fn new(name: impl Into<ByteString>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds operands.
    pub fn operands(mut self, operands: impl IntoIterator<Item = ValueId>) -> Self {
        self.operands.extend(operands);
        self
    }

    /// Adds a result for each type.
    pub fn result_types(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.result_types.extend(types);
        self
    }

    /// Sets one attribute.
    pub fn attribute(mut self, name: impl Into<ByteString>, value: impl Into<Attribute>) -> Self {
        self.attributes.set(name, value);
        self
    }

    /// Replaces all attributes.
    pub fn attributes(self, attributes: Attributes) -> Self {
        Self { attributes, ..self }
    }

    /// Adds a region, which is a block from [`Function::add_block`](super::Function::add_block).
    pub fn region(mut self, block: BlockId) -> Self {
        self.regions.push(block);
        self
    }

    /// Sets the location.
    pub fn location(self, location: Location) -> Self {
        Self { location, ..self }
    }
}

/// An operation of any dialect, as a function holds it.
#[derive(Clone, Debug)]
pub struct Operation {
    pub(crate) name: ByteString,
    pub(super) operands: SmallVec<[ValueId; 4]>,
    pub(super) results: Range<u32>,
    pub(crate) attributes: Attributes,
    pub(super) regions: Box<[BlockId]>,
    pub(crate) location: Location,
    pub(crate) record: Option<Box<OperatorRecord>>,
    /// Where it stands in the text that it was parsed from.
    pub(crate) offset: Option<NonZeroUsize>,
    /// `None` once the operation is erased.
    pub(super) parent: Option<BlockId>,
    pub(super) previous: Option<OpId>,
    pub(super) next: Option<OpId>,
}

impl Operation {
    /// The name, such as `tfl.add`.
    pub fn name(&self) -> &ByteString {
        &self.name
    }

    /// The values that it reads.
    #[inline]
    pub fn operands(&self) -> &[ValueId] {
        &self.operands
    }

    /// The values that it defines.
    #[inline]
    pub fn results(
        &self,
    ) -> impl ExactSizeIterator<Item = ValueId> + DoubleEndedIterator + Clone + use<> {
        self.results.clone().map(|index| ValueId::new(index as usize))
    }

    /// One of the values that it defines.
    pub fn result(&self, index: usize) -> Option<ValueId> {
        self.results().nth(index)
    }

    /// The attributes.
    pub fn attributes(&self) -> &Attributes {
        &self.attributes
    }

    /// The attributes, to set and remove some.
    pub fn attributes_mut(&mut self) -> &mut Attributes {
        &mut self.attributes
    }

    /// The attribute with this name.
    #[inline]
    pub fn attribute(&self, name: impl AsRef<[u8]>) -> Option<&Attribute> {
        self.attributes.get(name)
    }

    /// The block of each region.
    pub fn regions(&self) -> &[BlockId] {
        &self.regions
    }

    /// Where it came from.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The block that it stands in, or `None` if it was erased.
    pub fn parent(&self) -> Option<BlockId> {
        self.parent
    }
}
