//! Runs the rule of an op on an operation that is not built yet, to infer its result types.

use super::outliner::GraphOutline;
use crate::base::{Context, Result, invalid};
use crate::convert::derive;
use crate::ir::dialect::options;
use crate::ir::{Attribute, Function, OperationState, Type, TypeKind, ValueId};
use crate::model::{Buffer, OperatorExtras, StoredOperator, TensorType};
use crate::ops::names::attribute;
use crate::ops::{self, OpDef, OpRole, ResultFacts, StoredTensors};
use crate::transform::rewrite::validation;

impl OperationState {
    /// Gives the operation the result types that its op's rule infers, or says which rule it breaks.
    ///
    /// Shapes follow from the operands, from the attributes and from the values of constants. What
    /// cannot be known is dynamic or unranked. Where the op leaves the element type or the scale to
    /// its author, as `tfl.cast` or a quantized convolution does, give result types of any shape
    /// first: their elements are kept.
    ///
    /// ```
    /// use tflir::TensorType::F32;
    /// use tflir::ir::{Function, OperationState, Type};
    ///
    /// let mut function = Function::new("main");
    /// let x = function.add_argument(function.body(), Type::tensor(F32, &[2, -1]));
    /// let pack = OperationState::new("tfl.pack").operands([x, x, x]);
    /// let pack = pack.attribute("axis", 1).attribute("values_count", 3);
    /// let pack = function.append(function.body(), pack.infer_result_types(&function)?)?;
    /// let packed = function.op(pack).result(0).unwrap();
    /// assert_eq!(function.type_of(packed).to_string(), "tensor<2x3x?xf32>");
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn infer_result_types(mut self, function: &Function) -> Result<Self> {
        self.result_types = infer(function, &self).within(|| &self.name)?.into();
        Ok(self)
    }
}

fn infer(function: &Function, state: &OperationState) -> Result<Vec<Type>> {
    let def =
        row_with_rule(state).ok_or_else(|| invalid!("it has no rule; give its result types"))?;
    state
        .attributes
        .iter()
        .try_for_each(|(name, _)| validation::check_name(state.name.def(), name))?;
    let given = |position: usize| state.result_types.get(position);
    // Only ops that give indices have an option for the type of a result.
    let storage = |position| given(position).map_or(Some(TensorType::I32), Type::storage);
    let options = options::from_attributes(def, &state.attributes, storage)?;
    let custom_options =
        state.attributes.get(attribute::CUSTOM_OPTION).and_then(Attribute::as_payload);
    let custom_options = custom_options.cloned().unwrap_or_default();
    let extras = OperatorExtras { custom_options, ..OperatorExtras::default() }.boxed();

    let mut operator = StoredOperator { options, extras, ..StoredOperator::default() };
    let (mut graph, mut buffers) = (GraphOutline::default(), vec![Buffer::default()]);
    let input = |&operand: &ValueId| {
        let tensor = function.tensor(operand);
        let is_left_out = function.values.get(operand.index()).is_some_and(|it| it.ty.is_none());
        if tensor.is_none() && !is_left_out {
            return Err(invalid!("{operand:?} is no tensor of @{}", function.name));
        }
        graph.index(tensor, &mut buffers)
    };
    operator.inputs = state.operands.iter().map(input).collect::<Result<_>>()?;
    let output = |ty| Ok(graph.push(derive::tensor::of_type(&with_shape(ty, None))?, None));
    operator.outputs = state.result_types.iter().map(output).collect::<Result<_>>()?;

    let tensors = StoredTensors { subgraph: &graph.subgraph, buffers: &buffers };
    let outcome = ops::judge_draft(def, &operator, &tensors);
    if let Some(violation) = outcome.failure() {
        return Err(invalid!("{}", violation.message));
    }
    let results = outcome.results.iter().enumerate();
    results.map(|(position, facts)| result_type(function, state, position, facts)).collect()
}

fn row_with_rule(state: &OperationState) -> Option<&'static OpDef> {
    let def = state.name.def()?;
    match def.role {
        OpRole::Builtin => Some(def),
        OpRole::Custom => {
            ops::for_custom_code(state.attributes.get(attribute::CUSTOM_CODE)?.as_string()?)
        }
        _ => None,
    }
}

fn result_type(
    function: &Function,
    state: &OperationState,
    position: usize,
    facts: &ResultFacts,
) -> Result<Type> {
    let operand = |position: usize| Some(function.type_of(*state.operands.get(position)?));
    let like = state.result_types.get(position).or_else(|| operand(facts.quantized_like?));
    let like = like.filter(|like| facts.ty.is_none_or(|ty| like.storage() == Some(ty)));
    let element = match (like, facts.ty) {
        (Some(like), _) => like.clone(),
        (None, Some(ty)) => {
            let mut operands = (0..state.operands.len()).filter_map(operand);
            if operands.any(|input| input.uniform().is_some() && input.storage() == Some(ty)) {
                return Err(invalid!("result {position} needs a scale; give it a quantized type"));
            }
            Type::unranked(ty)
        }
        (None, None) => {
            return Err(invalid!("only its author knows the type of result {position}; give it"));
        }
    };
    Ok(with_shape(&element, facts.shape.as_deref()))
}

fn with_shape(ty: &Type, shape: Option<&[i32]>) -> Type {
    let shape = shape.map(Into::into);
    ty.element()
        .map_or_else(Type::none, |element| Type::new(TypeKind::Tensor(shape, element.clone())))
}
