//! The one generic operation, and the state that it is built from.

use std::ops::Range;

use smallvec::SmallVec;

use super::record::OperatorRecord;
use super::{Attribute, Attributes, BlockId, Location, OpId, OpName, Type, ValueId};
use crate::base::{ByteString, InlineList};
use crate::ops::{OpDef, OpRole, Spelling};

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
    pub(crate) name: OpName,
    pub(crate) operands: SmallVec<[ValueId; 4]>,
    pub(crate) result_types: SmallVec<[Type; 2]>,
    pub(crate) attributes: Attributes,
    pub(crate) regions: Vec<BlockId>,
    pub(crate) location: Location,
}

impl OperationState {
    /// Starts an operation with a name such as `tfl.add`.
    pub fn new(name: impl Into<ByteString>) -> Self {
        Self::named(OpName::new(name))
    }

    #[inline]
    pub(crate) fn named(name: OpName) -> Self {
        Self { name, ..Self::default() }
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
    spelling: Option<Spelling>,
    pub(super) operands: InlineList<ValueId, 3>,
    results: Range<u32>,
    pub(crate) attributes: Attributes,
    /// `None` once the operation is erased.
    pub(super) parent: Option<BlockId>,
    pub(super) previous: Option<OpId>,
    pub(super) next: Option<OpId>,
    rare: Option<Box<RareOperationParts>>,
}

/// What most operations lack. It stands apart to keep them small.
#[derive(Clone, Debug, Default)]
struct RareOperationParts {
    /// The name of an op that has no row.
    name: ByteString,
    regions: Box<[BlockId]>,
    location: Location,
    record: Option<Box<OperatorRecord>>,
}

static NO_NAME: ByteString = ByteString::from_static("");
static NO_LOCATION: Location = Location::UNKNOWN;

impl Operation {
    /// An operation that stands in no block yet. The result types of `state` are not looked at.
    #[inline]
    pub(super) fn new(state: OperationState, results: Range<u32>) -> Self {
        let OperationState { name, operands, attributes, regions, location, .. } = state;
        let (spelling, name) = match name {
            OpName::Known(spelling) => (Some(spelling), ByteString::default()),
            OpName::Other(name) => (None, name),
        };
        let is_rare = spelling.is_none() || !regions.is_empty() || !location.is_unknown();
        let rare = || RareOperationParts { name, regions: regions.into(), location, record: None };
        Self {
            spelling,
            operands: operands.as_slice().into(),
            results,
            attributes,
            parent: None,
            previous: None,
            next: None,
            rare: is_rare.then(|| Box::new(rare())),
        }
    }

    /// The name, such as `tfl.add`.
    #[inline]
    pub fn name(&self) -> &ByteString {
        match (self.spelling, &self.rare) {
            (Some(spelling), _) => spelling.name(),
            (None, Some(rare)) => &rare.name,
            (None, None) => &NO_NAME,
        }
    }

    /// The row of the op table. Most `tf.*` ops have none.
    #[inline]
    pub(crate) fn def(&self) -> Option<&'static OpDef> {
        self.spelling.map(Spelling::def)
    }

    #[inline]
    pub(crate) fn role(&self) -> OpRole {
        self.def().map_or(OpRole::Undeclared, |def| def.role)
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
    #[inline]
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
    #[inline]
    pub fn regions(&self) -> &[BlockId] {
        self.rare.as_ref().map_or(&[], |rare| &rare.regions)
    }

    /// Where it came from.
    pub fn location(&self) -> &Location {
        self.rare.as_ref().map_or(&NO_LOCATION, |rare| &rare.location)
    }

    /// The block that it stands in, or `None` if it was erased.
    pub fn parent(&self) -> Option<BlockId> {
        self.parent
    }

    /// What the file says of the operator, and the dialect cannot.
    #[inline]
    pub(crate) fn record(&self) -> Option<&OperatorRecord> {
        self.rare.as_ref()?.record.as_deref()
    }

    #[inline]
    pub(crate) fn set_name(&mut self, name: OpName) {
        match name {
            OpName::Known(spelling) => self.spelling = Some(spelling),
            OpName::Other(name) => (self.spelling, self.rare_mut().name) = (None, name),
        }
    }

    #[inline]
    pub(crate) fn set_location(&mut self, location: Location) {
        if self.rare.is_some() || !location.is_unknown() {
            self.rare_mut().location = location;
        }
    }

    #[inline]
    pub(crate) fn set_record(&mut self, record: Option<Box<OperatorRecord>>) {
        if self.rare.is_some() || record.is_some() {
            self.rare_mut().record = record;
        }
    }

    pub(super) fn take_regions(&mut self) -> Box<[BlockId]> {
        self.rare.as_mut().map(|rare| std::mem::take(&mut rare.regions)).unwrap_or_default()
    }

    fn rare_mut(&mut self) -> &mut RareOperationParts {
        self.rare.get_or_insert_default()
    }
}
