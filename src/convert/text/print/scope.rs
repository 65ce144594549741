//! What must be known of a function before any part of it can be printed.

use rustc_hash::FxHashMap;

use super::location::Aliases;
use super::names::PrintedName;
use super::printer::Printer;
use crate::convert::text::interface::FunctionInterface;
use crate::convert::text::records::indices::{self, Conventions};
use crate::convert::text::records::tensor::Explicit;
use crate::convert::text::records::{self, Writer};
use crate::ir::{BlockId, Function, Location, OpId, Type, ValueId};

pub struct FunctionContext<'a> {
    pub function: &'a Function,
    pub interface: &'a FunctionInterface,
    pub aliases: &'a Aliases,
    pub names: Vec<PrintedName>,
    /// Whether the text must give the subgraph's index, because it does not follow from the index
    /// of the function before.
    pub shows_index: bool,
    explicit: Vec<Explicit>,
    conventions: FxHashMap<BlockId, Conventions>,
}

impl<'a> FunctionContext<'a> {
    pub fn new(
        function: &'a Function,
        interface: &'a FunctionInterface,
        aliases: &'a Aliases,
        names: Vec<PrintedName>,
    ) -> Self {
        Self {
            function,
            interface,
            aliases,
            names,
            shows_index: true,
            explicit: Vec::new(),
            conventions: FxHashMap::default(),
        }
    }

    /// Decides which recorded indices the text has to say.
    pub fn choose_conventions(&mut self, is_pinned: bool) {
        let function = self.function;
        self.explicit = vec![Explicit::default(); function.values.len()];
        for block in function.blocks() {
            self.conventions
                .insert(block, indices::choose(function, block, is_pinned, &mut self.explicit));
        }
    }

    /// Has the text say the indices of `values`, so that no edit of it shifts them.
    pub fn state_indices(&mut self, values: impl Iterator<Item = ValueId>) {
        values.for_each(|value| self.explicit[value.index()].index = true);
    }

    pub fn types(
        &self,
        values: impl IntoIterator<Item = ValueId, IntoIter: ExactSizeIterator>,
    ) -> impl ExactSizeIterator<Item = &'a Type> {
        let function = self.function;
        values.into_iter().map(move |value| function.type_of(value))
    }

    fn tensor_record(&self, out: &mut Writer, value: ValueId) {
        let data = self.function.value(value);
        let explicit = match data.name {
            Some(_) => self.explicit.get(value.index()).copied().unwrap_or_default(),
            // Conventions speak only of named values.
            None => Explicit { index: true, buffer: true, rank: data.record.unflagged_rank },
        };
        records::tensor::write(out, data.record, self.function.overrides(value), explicit);
    }
}

impl Printer<'_> {
    pub fn operand(&mut self, scope: &FunctionContext<'_>, value: ValueId) -> &mut Self {
        let name = &scope.names[value.index()];
        self.value_name(name);
        if name.group > 1 { self.put("#").number(name.member) } else { self }
    }

    pub fn value_name(&mut self, name: &PrintedName) -> &mut Self {
        self.put("%").put(name.stem);
        let is_bare = name.stem.is_empty() || name.stem == super::names::ARGUMENT;
        match name.number {
            Some(number) => self.put(if is_bare { "" } else { "_" }).number(number),
            None => self,
        }
    }

    pub fn operands(&mut self, scope: &FunctionContext<'_>, values: &[ValueId]) -> &mut Self {
        self.list(values, |out, &value| out.operand(scope, value))
    }

    /// The ` loc(…)` of an argument.
    pub fn argument_location(
        &mut self,
        scope: &FunctionContext<'_>,
        block: BlockId,
        argument: ValueId,
    ) -> &mut Self {
        if self.options.plain {
            let location = super::location::of_arguments(scope.function, block);
            return if self.options.locations {
                self.put(" loc(").spelled_location(location, scope.aliases).put(")")
            } else {
                self
            };
        }
        let mut record = Writer::default();
        scope.tensor_record(&mut record, argument);
        self.annotation(scope, record, &[argument], &Location::default())
    }

    /// The ` loc(…)` of `id`. A control node shares it with the operation that it wraps, `inner`.
    pub fn op_location(&mut self, scope: &FunctionContext<'_>, id: OpId, inner: OpId) -> &mut Self {
        let (function, op) = (scope.function, scope.function.op(id));
        if self.options.plain {
            return self.trailing_location(Writer::default(), op.location(), scope.aliases);
        }
        let mut record = Writer::default();
        if let Some(operator) = function.op(inner).record() {
            records::operator::write(&mut record, operator);
        }
        if let Some(block) = op.parent().filter(|&block| function.terminator(block) == Some(id)) {
            let conventions = scope.conventions.get(&block).copied().unwrap_or_default();
            records::subgraph::write(
                &mut record,
                &function.block(block).record,
                conventions,
                scope.shows_index || block != function.body(),
            );
        }
        let tensors: smallvec::SmallVec<[_; 2]> =
            op.results().filter(|&result| function.type_of(result).is_tensor()).collect();
        if let [only] = tensors[..] {
            scope.tensor_record(&mut record, only);
        } else {
            let each = tensors.iter().map(|&result| {
                let mut record = Writer::default();
                scope.tensor_record(&mut record, result);
                record.finish()
            });
            let each: Vec<_> = each.collect();
            if each.iter().any(|record| !record.is_empty()) {
                record.list(records::tensor::RESULTS, each);
            }
        }
        self.annotation(scope, record, &tensors, op.location())
    }

    /// `loc(fused<{records}>["name"(origin), …])`, or as little of that as says the same.
    fn annotation(
        &mut self,
        scope: &FunctionContext<'_>,
        mut record: Writer,
        tensors: &[ValueId],
        origin: &Location,
    ) -> &mut Self {
        let is_said = match tensors {
            [only] => origin.is_unknown() && scope.interface.named.contains(only),
            _ => false,
        };
        // A value without a recorded index comes from text without records. Its location is what
        // export derives a name from, so a name that `tf.entry_function` gives is not added to it.
        let needs_no_name = |value: &ValueId| {
            let data = scope.function.value(*value);
            data.name.is_none()
                || data.record.index().is_none() && scope.interface.named.contains(value)
        };
        if is_said || tensors.iter().all(needs_no_name) {
            return self.trailing_location(record, origin, scope.aliases);
        }
        let is_fused = !record.is_empty() || tensors.len() > 1;
        self.put(if is_fused { " loc(fused" } else { " loc(" });
        if !record.is_empty() {
            self.put("<").record(&record.finish()).put(">");
        }
        self.put(if is_fused { "[" } else { "" }).list(tensors, |out, &value| {
            match scope.function.name_of(value) {
                Some(name) => out.named_location(name, origin, scope.aliases),
                None => out.put("unknown"),
            }
        });
        self.put(if is_fused { "])" } else { ")" })
    }

    /// The ` loc(…)` of something that has no tensors to name.
    pub fn trailing_location(
        &mut self,
        mut record: Writer,
        origin: &Location,
        aliases: &Aliases,
    ) -> &mut Self {
        let is_shown =
            if self.options.plain { self.options.locations } else { !origin.is_unknown() };
        match record.is_empty() {
            true if is_shown => self.put(" loc(").location(origin, aliases).put(")"),
            true => self,
            false => self
                .put(" loc(fused<")
                .record(&record.finish())
                .put(">[")
                .location(origin, aliases)
                .put("])"),
        }
    }
}
