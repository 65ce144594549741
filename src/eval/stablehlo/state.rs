//! Variables, which a function takes as further arguments and gives back as further results.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::build::{Builder, Callee, HloValue, Values};
use crate::base::{ByteString, Result, limits, unsupported};
use crate::ir::{Type, ValueId};

/// The function of a subgraph. It takes its variables after the subgraph's inputs, and returns them
/// after the subgraph's outputs.
pub struct Converted {
    pub callee: Callee,
    /// The numbers of the variables that it uses, itself or through its calls.
    pub state: Vec<usize>,
    pub changes_state: bool,
}

/// Where a model keeps something from one run to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A tensor that a recurrent op updates in place.
    Tensor { subgraph: usize, index: usize },
    /// A resource variable, by the number that inference gave it.
    Resource(i64),
}

pub struct Variable {
    pub name: ByteString,
    pub ty: Type,
    /// What each element holds before anything is written.
    pub blank: i64,
}

/// The variables of a whole program, numbered in the order in which they are met.
#[derive(Default)]
pub struct Variables {
    numbers: RefCell<FxHashMap<Storage, usize>>,
    all: RefCell<Vec<Variable>>,
    /// The names that `VAR_HANDLE` gives.
    pub shared_names: RefCell<FxHashMap<Storage, ByteString>>,
    /// How many variables have been passed to calls, loops and branches so far, for a limit.
    passed: Cell<u64>,
}

impl Variables {
    /// The number of the variable in `storage`. The first use adds `variable`, and each later use
    /// must have the same type.
    pub fn number(&self, storage: Storage, mut variable: Variable) -> Result<usize> {
        let mut all = self.all.borrow_mut();
        let number = *self.numbers.borrow_mut().entry(storage).or_insert(all.len());
        match all.get(number) {
            Some(known) if known.ty == variable.ty => {}
            Some(_) => return Err(unsupported!("its variable changes its type or its shape")),
            None => {
                variable.name =
                    self.shared_names.borrow_mut().remove(&storage).unwrap_or(variable.name);
                all.push(variable);
            }
        }
        Ok(number)
    }
}

/// What the variables hold at the end of the function under construction.
pub struct State<'a> {
    variables: &'a Variables,
    builder: &'a Builder,
    /// Whether a variable starts with its blank value, as in `@init`, or else as an argument.
    starts_blank: bool,
    current: RefCell<FxHashMap<usize, ValueId>>,
    /// The variables that were used so far, in order.
    used: RefCell<Vec<usize>>,
    has_changed: Cell<bool>,
}

impl<'a> State<'a> {
    /// The state of a function that gets a new argument for each variable when it first uses it.
    pub fn passed(variables: &'a Variables, builder: &'a Builder) -> Self {
        Self { starts_blank: false, ..Self::blank(variables, builder) }
    }

    /// The state of `@init`, in which each variable starts with its blank value.
    pub fn blank(variables: &'a Variables, builder: &'a Builder) -> Self {
        let (current, used, has_changed) = Default::default();
        Self { variables, builder, starts_blank: true, current, used, has_changed }
    }

    pub fn used(&self) -> Vec<usize> {
        self.used.borrow().clone()
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed.get()
    }

    pub fn read(&self, number: usize) -> HloValue<'a> {
        let first = || {
            let Variable { name, ty, blank } = &self.variables.all.borrow()[number];
            self.used.borrow_mut().push(number);
            if self.starts_blank {
                return self.builder.splat(ty, *blank).id;
            }
            let argument = self.builder.argument(ty.clone());
            argument.name(name);
            argument.id
        };
        self.builder.value(*self.current.borrow_mut().entry(number).or_insert_with(first))
    }

    pub fn write(&self, number: usize, value: HloValue<'_>) {
        if !value.has_type(&self.read(number).ty()) {
            self.builder.fail(unsupported!("its variable changes its type or its shape"));
        }
        self.current.borrow_mut().insert(number, value.id);
        self.has_changed.set(true);
    }

    /// The current values of the variables `numbers`, to pass to a call, a loop or a branch.
    pub fn values(&self, numbers: &[usize]) -> Values<'a> {
        self.variables.passed.update(|passed| passed + numbers.len() as u64);
        if let Err(error) = limits::PASSED_VARIABLES.check(self.variables.passed.get()) {
            self.builder.fail(error);
        }
        numbers.iter().map(|&number| self.read(number)).collect()
    }

    /// `values` ends with a new value for each of the variables `numbers`. Writes those, and gives
    /// the values before them.
    pub fn take_back(&self, numbers: &[usize], mut values: Values<'a>) -> Values<'a> {
        let last = values.drain(values.len().saturating_sub(numbers.len())..);
        numbers.iter().zip(last).for_each(|(&number, value)| self.write(number, value));
        values
    }

    /// Calls the function of a subgraph with its state, and gives the subgraph's own results.
    pub fn call(&self, function: &Converted, arguments: &[HloValue<'a>]) -> Values<'a> {
        let had_changed = self.has_changed();
        let arguments = [arguments, &self.values(&function.state)].concat();
        let results =
            self.take_back(&function.state, self.builder.call(&function.callee, &arguments));
        self.has_changed.set(had_changed || function.changes_state);
        results
    }

    /// Runs `build` inside a region, where the variables `numbers` start out as `values`. Gives its
    /// results, followed by the last values of those variables. Afterwards the variables hold what
    /// they held before, since a region's values cannot be used outside of it.
    pub fn within(
        &self,
        numbers: &[usize],
        values: &[HloValue<'a>],
        build: impl FnOnce() -> Values<'a>,
    ) -> Values<'a> {
        let outside = self.values(numbers);
        let hold = |values: &[HloValue<'_>]| {
            let ids = values.iter().map(|value| value.id);
            self.current.borrow_mut().extend(numbers.iter().copied().zip(ids));
        };
        hold(values);
        let mut results = build();
        results.extend(self.values(numbers));
        hold(&outside);
        results
    }
}
