//! Finished functions, and calls of them.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Builder, Consumer, HloValue, Values, operation};
use crate::base::{ByteString, Result, invalid};
use crate::ir::{Attribute, Attributes, Function, Type};
use crate::model::{Indices, TensorType};
use crate::ops::names::{self, attribute};

/// What the builders of one module share.
pub struct Library {
    pub(super) consumer: Consumer,
    types: RefCell<FxHashMap<(TensorType, Indices), Type>>,
    helpers: RefCell<FxHashMap<HelperKey, Rc<Callee>>>,
    dots: RefCell<FxHashMap<DotAxes, Attributes>>,
    functions: RefCell<Vec<Function>>,
}

/// The number of batch dimensions of a product, and for each operand the dimension that is summed.
type DotAxes = (usize, [usize; 2]);

/// The name of a helper, its parameter, and the identities of the types of its arguments.
type HelperKey = (&'static str, i64, SmallVec<[usize; 4]>);

/// Computes the result of a helper from its arguments and its parameter.
pub type Helper = for<'b> fn(&[HloValue<'b>], i64) -> HloValue<'b>;

/// What it takes to call a function.
pub struct Callee {
    attributes: Attributes,
    pub arguments: Vec<Type>,
    pub results: Vec<Type>,
}

impl Library {
    pub fn new(consumer: Consumer) -> Self {
        let (types, helpers, dots, functions) = Default::default();
        Self { consumer, types, helpers, dots, functions }
    }

    pub(super) fn ty(&self, element: TensorType, sizes: Indices) -> Type {
        let mut types = self.types.borrow_mut();
        let entry = types.entry((element, sizes));
        entry.or_insert_with_key(|(_, sizes)| Type::tensor(element, sizes)).clone()
    }

    /// Lets products share their attributes, which take far more memory than an operation.
    pub(super) fn dot_attributes(
        &self,
        axes: DotAxes,
        make: impl FnOnce() -> Attributes,
    ) -> Attributes {
        self.dots.borrow_mut().entry(axes).or_insert_with(make).clone()
    }

    /// The public functions, and then the private ones in the order in which they were finished.
    pub fn take_functions(&self) -> Vec<Function> {
        let mut functions = self.functions.take();
        functions.sort_by_key(|function| function.is_private);
        functions
    }
}

impl Builder {
    /// Ends the function with `results`, and adds it to the library.
    pub fn finish(&self, name: ByteString, is_private: bool, results: &[HloValue<'_>]) -> Callee {
        self.emit(operation(names::RETURN, results));
        let results = results.iter().map(|result| result.ty()).collect();
        let mut function = self.function.replace(Function::new(""));
        let arguments = function.arguments(function.body()).iter();
        let arguments = arguments.map(|&argument| function.type_of(argument).clone()).collect();
        let attributes = [(attribute::CALLEE, Attribute::Symbol(name.clone()))];
        function.name = name;
        function.is_private = is_private;
        self.library.functions.borrow_mut().push(function);
        Callee { attributes: attributes.into_iter().collect(), arguments, results }
    }

    pub fn call(&self, callee: &Callee, arguments: &[HloValue<'_>]) -> Values<'_> {
        let fits = |(argument, ty): (&HloValue<'_>, _)| argument.has_type(ty);
        if arguments.len() != callee.arguments.len()
            || !arguments.iter().zip(&callee.arguments).all(fits)
        {
            self.fail(invalid!("it passes other types or shapes than its subgraph takes"));
        }
        let call = operation(names::CALL, arguments).attributes(callee.attributes.clone());
        self.emit(call.result_types(callee.results.iter().cloned()))
    }

    /// Calls a private function whose body `helper` builds. All calls with the same name, parameter
    /// and argument types share one function, so a long expression is only written once.
    pub fn outlined(
        &self,
        name: &'static str,
        parameter: i64,
        arguments: &[HloValue<'_>],
        helper: Helper,
    ) -> HloValue<'_> {
        match self.helper(name, parameter, arguments, helper) {
            Ok(callee) => self.call(&callee, arguments)[0],
            Err(fault) => self.fail(fault),
        }
    }

    fn helper(
        &self,
        name: &'static str,
        parameter: i64,
        arguments: &[HloValue<'_>],
        helper: Helper,
    ) -> Result<Rc<Callee>> {
        let types = arguments.iter().map(|argument| argument.ty().identity()).collect();
        let key = (name, parameter, types);
        if let Some(known) = self.library.helpers.borrow().get(&key) {
            return Ok(Rc::clone(known));
        }
        let inner = Self::new(&self.library);
        let own: Values<'_> = arguments.iter().map(|outer| inner.argument(outer.ty())).collect();
        let result = helper(&own, parameter);
        inner.take_fault()?;
        let number = self.library.helpers.borrow().len();
        let callee = Rc::new(inner.finish(format!("{name}_{number}").into(), true, &[result]));
        self.library.helpers.borrow_mut().insert(key, Rc::clone(&callee));
        Ok(callee)
    }
}

impl HloValue<'_> {
    /// The same tensor, which XLA must store rather than compute again inside each of its readers.
    ///
    /// It is a call that may not be inlined, since XLA for CPUs drops an `optimization_barrier`
    /// before it fuses operations.
    pub fn stored(self) -> Self {
        if self.builder.is_for_interpreter() {
            return self;
        }
        let identity = match self.builder.helper("stored", 0, &[self], |own, _| own[0]) {
            Ok(identity) => identity,
            Err(fault) => return self.builder.fail(fault),
        };
        let hints = Attributes::from_iter([("inlineable", Attribute::String("false".into()))]);
        let call = operation(names::CALL, &[self]).attributes(identity.attributes.clone());
        let call = call.attribute("mhlo.frontend_attributes", Attribute::Dictionary(hints));
        self.builder.emit_one(call, self.ty())
    }
}
