//! What the entry points need: operators, functions, and whatever sets the state that they read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::interface;
use super::state::{self, KeptState, PlacedFunction};
use crate::ir::calls::CallGraph;
use crate::ir::{Function, Module, OpId, ValueId};
use crate::transform::rewrite::{Operator, Tensor, spares};

pub struct Liveness {
    /// For each function.
    pub functions: Vec<Needs>,
}

pub struct Needs {
    pub is_reached: bool,
    /// Whether its operators are judged one by one. Otherwise it needs them all.
    pub is_pruned: bool,
    operators: Vec<bool>,
    tensors: Vec<bool>,
}

impl Needs {
    /// Only an operator that stands directly in the body can be asked about.
    pub fn operator(&self, op: OpId) -> bool {
        self.operators[op.index()]
    }

    pub fn tensor(&self, value: ValueId) -> bool {
        self.tensors[value.index()]
    }
}

/// An operator that stands directly in the body of the function at this position.
type BodyOperator = (usize, OpId);

/// A step of the search. They are queued, since a chain can be too long for the stack.
enum Task {
    Reach(usize),
    Keep(BodyOperator),
    /// The operator sets state that is needed, so it stays if its function does.
    Want(BodyOperator),
    Read(usize, ValueId),
    Need(KeptState),
}

#[derive(Default)]
struct Search<'a> {
    placed: Vec<PlacedFunction<'a>>,
    needs: Vec<Needs>,
    tasks: Vec<Task>,
    /// The functions that each operator calls, itself or from its regions.
    callees: FxHashMap<BodyOperator, Vec<usize>>,
    /// The same, the other way round.
    callers: FxHashMap<usize, Vec<BodyOperator>>,
    /// For each state that is not yet needed, the operators that set it.
    writers: FxHashMap<KeptState, Vec<BodyOperator>>,
    /// For each function that is not yet reached, the operators that are wanted once it is.
    waiting: FxHashMap<usize, Vec<OpId>>,
    /// The functions that set state that is needed.
    effective: FxHashSet<usize>,
    /// The values that hold the scales of another.
    parameters: FxHashMap<(usize, ValueId), Vec<ValueId>>,
}

impl Liveness {
    /// Judges the operators of the entry points that are `pruned`, and those of initializers.
    pub fn of(module: &Module, pruned: impl Fn(usize) -> bool) -> Self {
        let mut search = Search::default();
        let (entries, calls) = (interface::entries(module), CallGraph::of_module(module));
        for (position, (function, is_entry)) in module.functions.iter().zip(entries).enumerate() {
            search.needs.push(Needs {
                is_reached: false,
                is_pruned: if is_entry { pruned(position) } else { is_initializer(function) },
                operators: vec![false; function.op_count()],
                tensors: vec![false; function.values.len()],
            });
            search.survey(PlacedFunction { position, function, is_entry }, &calls);
        }
        while let Some(task) = search.tasks.pop() {
            search.run(task);
        }
        Self { functions: search.needs }
    }
}

/// A function that takes and gives nothing is there only to set state.
fn is_initializer(function: &Function) -> bool {
    function.input_tensors().len() == 0 && function.output_tensors().len() == 0
}

impl<'a> Search<'a> {
    fn survey(&mut self, placed: PlacedFunction<'a>, calls: &CallGraph<OpId>) {
        let PlacedFunction { position, function, is_entry } = placed;
        self.placed.push(placed);
        self.tasks.extend(is_entry.then_some(Task::Reach(position)));
        for site in calls.calls_from(position) {
            let outermost = function.enclosing_ops(site.op).last();
            let Some(caller) = outermost.and_then(|op| function.operator(op)) else { continue };
            self.callees.entry((position, caller.id())).or_default().push(site.callee);
            self.callers.entry(site.callee).or_default().push((position, caller.id()));
        }
        let is_initializer = !is_entry && is_initializer(function);
        for outer in function.operators_in(function.body()) {
            for operator in outer.with_nested() {
                let written = placed.state_written_by(operator);
                // A custom op in an initializer may set up state that no handle leads to. Any other
                // op could rely on that, so it is always wanted.
                let is_untraced = written.is_empty() && operator.outputs().len() == 0;
                if is_initializer && is_untraced && state::is_opaque(operator) {
                    self.tasks.push(Task::Want((position, outer.id())));
                }
                for state in written {
                    self.writers.entry(state).or_default().push((position, outer.id()));
                }
            }
        }
        let parameters = spares::parameter_values(function).into_iter();
        self.parameters.extend(parameters.map(|(owner, values)| ((position, owner), values)));
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::Reach(position) => self.reach(position),
            Task::Keep(operator) => self.keep(operator),
            Task::Want(operator) => self.want(operator),
            Task::Read(position, value) => self.read(position, value),
            Task::Need(state) => {
                let writers = self.writers.remove(&state).unwrap_or_default();
                self.tasks.extend(writers.into_iter().map(Task::Want));
                if let KeptState::Resource(_) = state {
                    self.tasks.push(Task::Need(KeptState::AnyResource));
                }
            }
        }
    }

    fn reach(&mut self, position: usize) {
        let (needs, function) = (&mut self.needs[position], self.placed[position].function);
        if std::mem::replace(&mut needs.is_reached, true) {
            return;
        }
        let mut kept = self.waiting.remove(&position).unwrap_or_default();
        if !needs.is_pruned {
            kept.extend(function.operators_in(function.body()).map(Operator::id));
        }
        self.tasks.extend(kept.into_iter().map(|op| Task::Keep((position, op))));
        self.read_all(position, function.output_tensors().flatten());
    }

    fn keep(&mut self, key @ (position, op): BodyOperator) {
        if std::mem::replace(&mut self.needs[position].operators[op.index()], true) {
            return;
        }
        let Some(operator) = self.placed[position].function.operator(op) else { return };
        self.read_all(position, operator.reads());
        let callees = self.callees.remove(&key).unwrap_or_default();
        self.tasks.extend(callees.into_iter().map(Task::Reach));
        // An operator that stays writes all its outputs, with their scales.
        for output in operator.outputs().flatten() {
            self.read_parameters(position, output);
        }
    }

    fn want(&mut self, key @ (position, op): BodyOperator) {
        match self.needs[position].is_reached {
            true => self.tasks.push(Task::Keep(key)),
            false => self.waiting.entry(position).or_default().push(op),
        }
        if self.effective.insert(position) {
            let callers = self.callers.remove(&position).unwrap_or_default();
            self.tasks.extend(callers.into_iter().map(Task::Want));
        }
    }

    fn read(&mut self, position: usize, value: ValueId) {
        let placed = self.placed[position];
        let Some(tensor) = placed.function.tensor(value) else { return };
        if std::mem::replace(&mut self.needs[position].tensors[tensor.id().index()], true) {
            return;
        }
        let producer = tensor.producer().filter(|op| op.block() == Some(placed.function.body()));
        self.tasks.extend(producer.map(|op| Task::Keep((position, op.id()))));
        self.tasks.extend(placed.state_behind(tensor).map(Task::Need));
        self.read_parameters(position, tensor);
    }

    fn read_all(&mut self, position: usize, tensors: impl Iterator<Item = Tensor<'a>>) {
        self.tasks.extend(tensors.map(|tensor| Task::Read(position, tensor.id())));
    }

    fn read_parameters(&mut self, position: usize, tensor: Tensor<'_>) {
        let parameters = self.parameters.remove(&(position, tensor.id())).unwrap_or_default();
        self.tasks.extend(parameters.into_iter().map(|value| Task::Read(position, value)));
    }
}
