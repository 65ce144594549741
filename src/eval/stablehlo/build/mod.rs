//! Builds functions of StableHLO operations from expressions such as `(x - 1) * y`.
//!
//! An expression cannot return an error. So if its operands do not fit, it stores the error in the
//! builder, as a *fault*, and gives a dummy value. The caller checks with `take_fault` afterwards.

mod calls;
mod constants;
mod elementwise;
mod indexing;
mod layout;
mod products;
mod regions;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use calls::{Callee, Library};
pub use constants::Literal;
pub use products::Window;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{ByteString, Error, Result, invalid, limits};
use crate::ir::{Attribute, BlockId, Function, OperationState, Type, ValueId};
use crate::model::TensorType;

pub type Shape = SmallVec<[i64; 6]>;
pub type Values<'b> = SmallVec<[HloValue<'b>; 2]>;

/// What runs the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consumer {
    /// XLA or IREE, which need workarounds, and cannot fail while they run.
    Compiler,
    /// tflir's own interpreter, which fails where a kernel does.
    Interpreter,
}

/// One function under construction.
pub struct Builder {
    library: Rc<Library>,
    function: RefCell<Function>,
    /// The block that new operations go to.
    block: Cell<BlockId>,
    /// The constants that repeat one element, by the identity of their type and by its bits.
    splats: RefCell<FxHashMap<(usize, u128), ValueId>>,
    fault: RefCell<Option<Error>>,
}

/// A tensor of the function under construction.
#[derive(Clone, Copy)]
pub struct HloValue<'b> {
    pub builder: &'b Builder,
    pub id: ValueId,
}

impl Builder {
    pub fn new(library: &Rc<Library>) -> Self {
        let function = Function::new("");
        Self {
            library: Rc::clone(library),
            block: function.body().into(),
            function: function.into(),
            splats: RefCell::default(),
            fault: RefCell::default(),
        }
    }

    pub fn is_for_interpreter(&self) -> bool {
        self.library.consumer == Consumer::Interpreter
    }

    /// Stores a fault, unless there is an earlier one, and gives a dummy value to go on with.
    #[cold]
    pub fn fail(&self, error: Error) -> HloValue<'_> {
        self.fault.borrow_mut().get_or_insert(error);
        self.scalar(TensorType::I32, 0)
    }

    /// Fails with the first fault since the last call, and clears it.
    pub fn take_fault(&self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// A tensor type. Equal types are one object, so their identities can be compared.
    pub fn ty(&self, element: TensorType, shape: &[i64]) -> Type {
        let sizes = shape.iter().map(|&size| i32::try_from(size).ok().filter(|&size| size >= 0));
        let fits = shape.len() as u64 <= limits::RANK.max && volume(shape) < i64::MAX;
        match sizes.collect::<Option<_>>() {
            Some(sizes) if fits => self.library.ty(element, sizes),
            _ => self.fail(invalid!("no tensor can have the shape {shape:?}")).ty(),
        }
    }

    pub fn value(&self, id: ValueId) -> HloValue<'_> {
        HloValue { builder: self, id }
    }

    /// Adds an argument to the function.
    pub fn argument(&self, ty: Type) -> HloValue<'_> {
        let mut function = self.function.borrow_mut();
        let body = function.body();
        self.value(function.add_argument(body, ty))
    }

    /// Adds an operation, and gives its results.
    pub fn emit(&self, state: OperationState) -> Values<'_> {
        let mut function = self.function.borrow_mut();
        let op = function.push(self.block.get(), state);
        function.op(op).results().map(|id| self.value(id)).collect()
    }

    /// Adds an operation with one result.
    pub fn emit_one(&self, state: OperationState, ty: Type) -> HloValue<'_> {
        self.emit(state.result_types([ty]))[0]
    }

    /// Runs `build` outside of all regions, so that every later operation can use its result.
    pub fn outermost<T>(&self, build: impl FnOnce() -> T) -> T {
        let body = self.function.borrow().body();
        self.within(body, build)
    }

    fn within<T>(&self, block: BlockId, build: impl FnOnce() -> T) -> T {
        let outer = self.block.replace(block);
        let result = build();
        self.block.set(outer);
        result
    }
}

impl HloValue<'_> {
    pub fn ty(self) -> Type {
        self.builder.function.borrow().type_of(self.id).clone()
    }

    pub fn element(self) -> TensorType {
        self.builder.function.borrow().type_of(self.id).storage().unwrap_or_default()
    }

    pub fn shape(self) -> Shape {
        let function = self.builder.function.borrow();
        let sizes = function.type_of(self.id).shape().unwrap_or_default();
        sizes.iter().copied().map(i64::from).collect()
    }

    pub fn rank(self) -> usize {
        self.shape().len()
    }

    /// The size of a dimension, or 1 beyond the last.
    pub fn size(self, axis: usize) -> i64 {
        self.shape().get(axis).copied().unwrap_or(1)
    }

    pub fn has_type(self, ty: &Type) -> bool {
        self.builder.function.borrow().type_of(self.id).identity() == ty.identity()
    }

    /// Gives the value a name for its location, unless it has one.
    pub fn name(self, name: &ByteString) {
        let mut function = self.builder.function.borrow_mut();
        if !name.is_empty() && function.name_of(self.id).is_none() {
            function.set_name(self.id, name.clone());
        }
    }

    /// Stores the fault that `operation` cannot be applied to this value, and gives a dummy value.
    #[cold]
    fn misfit(self, operation: &str) -> Self {
        let (element, shape) = (self.element(), self.shape());
        self.builder.fail(invalid!("a tensor of {element} {shape:?} does not fit {operation}"))
    }
}

/// Starts an operation.
pub fn operation(name: &'static str, operands: &[HloValue<'_>]) -> OperationState {
    let operands = operands.iter().map(|operand| operand.id);
    OperationState::new(ByteString::from_static(name)).operands(operands)
}

/// The number of elements in a shape. It saturates at `i64::MAX`.
pub fn volume(shape: &[i64]) -> i64 {
    shape.iter().copied().fold(1, i64::saturating_mul)
}

/// An attribute such as `array<i64: 1, 2>`.
pub fn array(numbers: impl IntoIterator<Item = i64>) -> Attribute {
    Attribute::dense_array(TensorType::I64, numbers)
}

fn axis_array(axes: &[usize]) -> Attribute {
    array(axes.iter().map(|&axis| axis as i64))
}

/// A list of dimensions, as a field of a struct attribute spells it.
fn axis_list(axes: impl IntoIterator<Item = usize>) -> Attribute {
    axes.into_iter().map(|axis| axis as i64).collect()
}
