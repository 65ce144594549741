//! What the entry points need: operations, functions, and whatever sets the state that they read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Calls, Site, nested};
use super::state::{self, Scope, State};
use super::{interface, spares};
use crate::derive::Usage;
use crate::ir::{Function, Module, OpId, TypeKind, ValueId};

pub struct Liveness {
    /// For each function.
    pub functions: Vec<Needs>,
}

pub struct Needs {
    pub is_reached: bool,
    /// Whether its operations are judged one by one. Otherwise it needs them all.
    pub is_pruned: bool,
    ops: Vec<bool>,
    values: Vec<bool>,
}

impl Needs {
    /// Only an operation that stands directly in the body can be asked about.
    pub fn op(&self, op: OpId) -> bool {
        self.ops[op.index()]
    }

    pub fn value(&self, value: ValueId) -> bool {
        self.values[value.index()]
    }
}

/// A step of the search. They are queued, since a chain can be too long for the stack.
enum Task {
    Reach(usize),
    Keep(Site),
    /// The operation sets state that is needed, so it stays if its function does.
    Want(Site),
    Read(usize, ValueId),
    Need(State),
}

struct Search<'a> {
    scopes: Vec<Scope<'a>>,
    calls: Calls,
    functions: Vec<Needs>,
    tasks: Vec<Task>,
    /// For each state that is not yet needed.
    writers: FxHashMap<State, Vec<Site>>,
    /// For each function, those that wait for it to be reached.
    wanted: Vec<Vec<OpId>>,
    /// The functions that set state that is needed.
    effective: FxHashSet<usize>,
    /// The values that hold the scales of another.
    parameters: FxHashMap<(usize, ValueId), Vec<ValueId>>,
}

impl Liveness {
    /// Judges the operations of the entry points that are `pruned`, and those of initializers.
    pub fn of(module: &Module, pruned: impl Fn(usize) -> bool) -> Self {
        let entries = interface::entries(module);
        let usages: Vec<_> = module.functions.iter().map(Usage::of).collect();
        let scopes = module.functions.iter().zip(&usages).enumerate().map(
            |(position, (function, usage))| Scope {
                position,
                function,
                usage,
                is_entry: entries[position],
            },
        );
        let needs = |scope: Scope<'_>| Needs {
            is_reached: false,
            is_pruned: if scope.is_entry {
                pruned(scope.position)
            } else {
                is_initializer(scope.function)
            },
            ops: vec![false; scope.function.op_count()],
            values: vec![false; scope.function.values.len()],
        };
        let mut search = Search {
            functions: scopes.clone().map(needs).collect(),
            scopes: scopes.collect(),
            calls: Calls::of(module),
            tasks: (0..entries.len()).filter(|&at| entries[at]).map(Task::Reach).collect(),
            writers: FxHashMap::default(),
            wanted: vec![Vec::new(); entries.len()],
            effective: FxHashSet::default(),
            parameters: FxHashMap::default(),
        };
        (0..entries.len()).for_each(|position| search.survey(position));
        while let Some(task) = search.tasks.pop() {
            search.run(task);
        }
        Self { functions: search.functions }
    }
}

/// A token orders two operations, but makes neither need the other.
pub fn is_token(function: &Function, value: ValueId) -> bool {
    *function.type_of(value).kind() == TypeKind::Control
}

/// A function that takes and gives nothing is there only to set state.
fn is_initializer(function: &Function) -> bool {
    function.arguments(function.body()).is_empty() && function.outputs(function.body()).is_empty()
}

impl Search<'_> {
    fn survey(&mut self, position: usize) {
        let scope @ Scope { function, .. } = self.scopes[position];
        let is_initializer = !scope.is_entry && is_initializer(function);
        for outer in function.ops(function.body()) {
            for op in nested(function, outer).map(|op| function.op(op)) {
                let mut is_traced = false;
                for state in scope.written_by(op) {
                    is_traced = true;
                    self.writers.entry(state).or_default().push((position, outer));
                }
                // What a custom op sets up without a handle, any other may rely on.
                if is_initializer && !is_traced && state::is_opaque(op) && op.results().len() == 0 {
                    self.tasks.push(Task::Want((position, outer)));
                }
            }
        }
        let parameters = spares::parameter_values(function, scope.usage);
        self.parameters.extend(parameters.into_iter().map(|(of, values)| ((position, of), values)));
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::Reach(position) => self.reach(position),
            Task::Keep(site) => self.keep(site),
            Task::Want(site) => self.want(site),
            Task::Read(position, value) => self.read(position, value),
            Task::Need(state) => {
                let writers = self.writers.remove(&state).unwrap_or_default();
                self.tasks.extend(writers.into_iter().map(Task::Want));
                if let State::Resource(_) = state {
                    self.tasks.push(Task::Need(State::AnyResource));
                }
            }
        }
    }

    fn reach(&mut self, position: usize) {
        let (needs, function) = (&mut self.functions[position], self.scopes[position].function);
        if std::mem::replace(&mut needs.is_reached, true) {
            return;
        }
        let mut roots = std::mem::take(&mut self.wanted[position]);
        match needs.is_pruned {
            true => roots.extend(function.terminator(function.body())),
            false => roots.extend(function.ops(function.body())),
        }
        self.tasks.extend(roots.into_iter().map(|op| Task::Keep((position, op))));
    }

    fn keep(&mut self, site @ (position, outer): Site) {
        if std::mem::replace(&mut self.functions[position].ops[outer.index()], true) {
            return;
        }
        let function = self.scopes[position].function;
        let operands = nested(function, outer).flat_map(|op| function.op(op).operands());
        let operands = operands.filter(|&&value| !is_token(function, value));
        self.tasks.extend(operands.map(|&value| Task::Read(position, value)));
        self.tasks.extend(self.calls.callees(site).iter().copied().map(Task::Reach));
        // An op that stays writes all its results, with their scales.
        for result in function.op(outer).results() {
            let parameters = self.parameters.remove(&(position, result)).unwrap_or_default();
            self.tasks.extend(parameters.into_iter().map(|value| Task::Read(position, value)));
        }
    }

    fn want(&mut self, site @ (position, op): Site) {
        match self.functions[position].is_reached {
            true => self.tasks.push(Task::Keep(site)),
            false => self.wanted[position].push(op),
        }
        if self.effective.insert(position) {
            self.tasks.extend(self.calls.callers[position].iter().copied().map(Task::Want));
        }
    }

    fn read(&mut self, position: usize, value: ValueId) {
        if std::mem::replace(&mut self.functions[position].values[value.index()], true) {
            return;
        }
        let scope @ Scope { function, .. } = self.scopes[position];
        let definition = function.definition(value);
        let outer = definition.filter(|&op| function.op(op).parent() == Some(function.body()));
        self.tasks.extend(outer.map(|op| Task::Keep((position, op))));
        self.tasks.extend(scope.behind(value).map(Task::Need));
        let parameters = self.parameters.remove(&(position, value)).unwrap_or_default();
        self.tasks.extend(parameters.into_iter().map(|value| Task::Read(position, value)));
    }
}
