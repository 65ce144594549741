//! Makes the [`Outline`] of a whole module, or of one operator and the subgraphs that it runs.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{CallingRegion, Origin, Outline, positions};
use crate::base::{ByteString, Context, Payload, Result, invalid};
use crate::convert::derive::calls::{self, Callee};
use crate::convert::derive::operator::KnownOptions;
use crate::convert::derive::tensor::of_type;
use crate::ir::calls::SymbolTable;
use crate::ir::{Attribute, BlockId, EntryPoint, Module, OpId, Operator, Tensor, ValueId};
use crate::ir::{custom, dialect};
use crate::model::schema::tflite::BuiltinOperator;
use crate::model::{
    ABSENT, Buffer, OperatorCode, OperatorExtras, SignatureDef, StoredOperator, StoredTensor,
    Subgraph,
};
use crate::ops::names::attribute::{CUSTOM_CODE, CUSTOM_OPTION};

impl Outline {
    /// All subgraphs, numbered as a file numbers them.
    pub fn of(module: &Module) -> Result<Self> {
        module.entry()?;
        module.functions.iter().try_for_each(dialect::verify)?;
        let mut outliner = Outliner::new(module);
        for (function, block) in calls::subgraph_order(module, &Vec::from_iter(&module.functions)) {
            outliner.subgraph_index(function, block);
        }
        for signature in &module.signatures {
            if let EntryPoint::Function(name) = &signature.entry {
                let function = outliner.function_named(name)?;
                let subgraph = outliner.subgraph_index(function, module.functions[function].body());
                let signature = SignatureDef { subgraph: subgraph as u32, ..Default::default() };
                outliner.outline.model.signatures.push(signature);
            }
        }
        outliner.finish()
    }

    /// Subgraph 0 is the function at `position`. The subgraphs that it runs follow.
    pub fn of_function(module: &Module, position: usize) -> Result<Self> {
        let (mut outliner, function) = (Outliner::new(module), &module.functions[position]);
        dialect::verify(function)?;
        outliner.subgraph_index(position, function.body());
        outliner.finish()
    }

    /// Subgraph 0 has `operators`, which belong to one function, and takes all else that they read
    /// as its inputs. The subgraphs that they run follow.
    pub fn of_operators(
        module: &Module,
        function: usize,
        operators: &[Operator<'_>],
    ) -> Result<Self> {
        let mut outliner = Outliner::new(module);
        let block = module.functions[function].body();
        outliner.outline.origins.push(Origin {
            function,
            block,
            operators: vec![],
            values: vec![],
        });
        let mut graph = GraphOutline::default();
        for &operator in operators {
            outliner.add_operator(function, &mut graph, operator)?;
        }
        let Subgraph { tensors, operators, inputs, .. } = &mut graph.subgraph;
        let written: FxHashSet<_> =
            operators.iter().flat_map(|op| positions(&op.outputs)).collect();
        let is_input = |at: &usize| tensors[*at].buffer == 0 && !written.contains(at);
        inputs.extend((0..tensors.len()).filter(is_input).map(|at| at as i32));
        outliner.add_subgraph(graph);
        outliner.finish()
    }
}

/// One subgraph, to which tensors are added as they are met.
#[derive(Default)]
pub(super) struct GraphOutline {
    pub subgraph: Subgraph,
    operators: Vec<OpId>,
    values: Vec<Option<ValueId>>,
    indices: FxHashMap<ValueId, i32>,
}

impl GraphOutline {
    /// The index of a tensor, whose data goes to `buffers`. Buffer 0 must exist, and stays empty.
    pub fn index(&mut self, tensor: Option<Tensor<'_>>, buffers: &mut Vec<Buffer>) -> Result<i32> {
        let Some(tensor) = tensor else { return Ok(ABSENT) };
        if let Some(&index) = self.indices.get(&tensor.id()) {
            return Ok(index);
        }
        let stored = tensor.stored()?;
        let data = tensor.data(&stored)?;
        let mut buffer = 0;
        if !data.is_empty() {
            buffer = buffers.len() as u32;
            buffers.push(Buffer { data, ..Buffer::default() });
        }
        let index = self.push(StoredTensor { buffer, ..stored }, Some(tensor.id()));
        self.indices.insert(tensor.id(), index);
        Ok(index)
    }

    pub fn push(&mut self, tensor: StoredTensor, value: Option<ValueId>) -> i32 {
        self.subgraph.tensors.push(tensor);
        self.values.push(value);
        self.values.len() as i32 - 1
    }
}

struct Outliner<'m> {
    module: &'m Module,
    /// The origins that have no subgraph yet are the ones that are still to be outlined.
    outline: Outline,
    subgraphs: FxHashMap<(usize, BlockId), usize>,
    codes: FxHashMap<OperatorCode, u32>,
    passed: FxHashMap<(usize, OpId), Rc<[ValueId]>>,
    symbols: OnceCell<SymbolTable<'m>>,
    options: KnownOptions,
}

impl<'m> Outliner<'m> {
    fn new(module: &'m Module) -> Self {
        let mut outline = Outline::default();
        outline.model.buffers.push(Buffer::default());
        let (subgraphs, codes, passed, symbols, options) = Default::default();
        Self { module, outline, subgraphs, codes, passed, symbols, options }
    }

    fn finish(mut self) -> Result<Outline> {
        while let Some(next) = self.outline.origins.get(self.outline.model.subgraphs.len()) {
            let function = &self.module.functions[next.function];
            let graph = self.outline_block(next.function, next.block);
            self.add_subgraph(graph.within(|| dialect::describe_function(function))?);
        }
        Ok(self.outline)
    }

    fn add_subgraph(&mut self, graph: GraphOutline) {
        let origin = &mut self.outline.origins[self.outline.model.subgraphs.len()];
        (origin.operators, origin.values) = (graph.operators, graph.values);
        self.outline.model.subgraphs.push(graph.subgraph);
    }

    fn subgraph_index(&mut self, function: usize, block: BlockId) -> usize {
        let origins = &mut self.outline.origins;
        *self.subgraphs.entry((function, block)).or_insert_with(|| {
            origins.push(Origin { function, block, operators: vec![], values: vec![] });
            origins.len() - 1
        })
    }

    fn function_named(&self, name: &ByteString) -> Result<usize> {
        let symbols = self.symbols.get_or_init(|| SymbolTable::of_module(self.module));
        symbols.function(name).ok_or_else(|| invalid!("there is no function @{name}"))
    }

    fn outline_block(&mut self, position: usize, block: BlockId) -> Result<GraphOutline> {
        let function = &self.module.functions[position];
        let mut graph = GraphOutline::default();
        graph.subgraph.inputs = self.indices(position, &mut graph, function.arguments(block))?;
        if let Some(owner) = function.parent_op(block).and_then(|op| function.operator(op)) {
            for &value in self.passed_by(position, owner).iter() {
                let index = graph.push(of_type(function.type_of(value))?, None);
                graph.indices.insert(value, index);
                graph.subgraph.inputs.push(index);
            }
        }
        for operator in function.operators_in(block) {
            self.add_operator(position, &mut graph, operator)
                .within(|| dialect::describe(function, operator.outer()))?;
        }
        graph.subgraph.outputs = self.indices(position, &mut graph, function.outputs(block))?;
        Ok(graph)
    }

    fn indices<List: FromIterator<i32>>(
        &mut self,
        function: usize,
        graph: &mut GraphOutline,
        values: &[ValueId],
    ) -> Result<List> {
        let (function, buffers) =
            (&self.module.functions[function], &mut self.outline.model.buffers);
        values.iter().map(|&value| graph.index(function.tensor(value), buffers)).collect()
    }

    /// The outer values that the regions of an operator use, and that a file passes as inputs.
    fn passed_by(&mut self, position: usize, operator: Operator<'_>) -> Rc<[ValueId]> {
        let Operator { function, op, def, .. } = operator;
        if !def.dialect.captures() {
            return Rc::default();
        }
        let source = |value| function.tensor(value).map_or(value, Tensor::id);
        let find = || match calls::passed_to_calls(function, def, op) {
            Some(passed) => passed.into(),
            None => calls::captured(operator, source).into(),
        };
        Rc::clone(self.passed.entry((position, operator.id())).or_insert_with(find))
    }

    fn add_operator(
        &mut self,
        function: usize,
        graph: &mut GraphOutline,
        operator: Operator<'_>,
    ) -> Result<()> {
        let mut stored = StoredOperator::default();
        let mut operands = operator.op.operands();
        let (code, custom_options) = if custom::is_lifted(operator.op) {
            lowered(operator)?
        } else {
            let record = operator.current_record()?;
            operands = &operands[..operator.input_count_with(record)?];
            let recorded = record.and_then(|record| record.options.as_ref());
            stored.options = operator.options_with(recorded, &mut self.options)?.0;
            (operator.code()?, operator.custom_options()?.unwrap_or_default())
        };
        stored.inputs = self.indices(function, graph, operands)?;
        stored.outputs = self.indices(function, graph, &Vec::from_iter(operator.results()))?;
        if !operator.def.calls.is_empty() {
            let passed = self.passed_by(function, operator);
            stored.inputs = self.indices(function, graph, &[operands, &passed].concat())?;
            self.link_calls(function, operator, &mut stored)?;
        }
        let intermediates = intermediates(graph, operator)?;
        stored.extras =
            OperatorExtras { custom_options, intermediates, ..Default::default() }.boxed();

        let codes = &mut self.outline.model.operator_codes;
        stored.opcode_index = *self.codes.entry(code).or_insert_with_key(|code| {
            codes.push(code.clone());
            codes.len() as u32 - 1
        });
        graph.subgraph.operators.push(stored);
        graph.operators.push(operator.id());
        Ok(())
    }

    fn link_calls(
        &mut self,
        function: usize,
        operator: Operator<'_>,
        stored: &mut StoredOperator,
    ) -> Result<()> {
        let callees = calls::direct_callees(operator.function, operator.def, operator.op);
        for (&block, name) in operator.op.regions().iter().zip(callees) {
            if let Some(callee) = name.map(|name| self.function_named(name)).transpose()? {
                self.outline.calling_regions.push(CallingRegion { function, block, callee });
            }
        }
        calls::link(operator, &mut stored.options, |callee| match callee {
            Callee::Region(block) => Ok(self.subgraph_index(function, block)),
            Callee::Function(name) => {
                let callee = self.function_named(name)?;
                Ok(self.subgraph_index(callee, self.module.functions[callee].body()))
            }
        })
    }
}

/// The code and the options of the custom op that a lifted op stands for.
fn lowered(operator: Operator<'_>) -> Result<(OperatorCode, Payload)> {
    let attributes = custom::lowered(operator.function, operator.id())?.attributes;
    let custom = attributes.get(CUSTOM_CODE).and_then(Attribute::as_string).cloned();
    let options = attributes.get(CUSTOM_OPTION).and_then(Attribute::as_payload).cloned();
    let (builtin, custom) = (BuiltinOperator::CUSTOM, custom.unwrap_or_default());
    Ok((OperatorCode { builtin, custom, version: 1 }, options.unwrap_or_default()))
}

/// The intermediate tensors of an LSTM. Those that only a record has are left out, and still count.
fn intermediates(graph: &mut GraphOutline, operator: Operator<'_>) -> Result<Option<Vec<i32>>> {
    let shown = operator.intermediate_types().map(|(_, ty)| Ok(graph.push(of_type(ty)?, None)));
    let mut indices = shown.collect::<Result<Vec<_>>>()?;
    let recorded = operator.op.record().and_then(|record| record.intermediates.as_ref());
    indices.resize(indices.len().max(recorded.map_or(0, |(all, _)| all.len())), ABSENT);
    Ok((!indices.is_empty()).then_some(indices))
}
