//! Runs an operator's rule with the old batch size or with the new one.

use super::placement::Batch;
use super::traced::{Dependence, Traced};
use crate::base::{Result, invalid};
use crate::model::{Indices, StoredOperator};
use crate::ops::{self, Fault, Known, Op, OpDef, Operand, ResultFacts, Runtime, Tensors};

/// The inputs or the outputs of an operator, with `None` for each that is left out.
pub type Ports<'a> = Vec<Option<Traced<'a>>>;

/// One operator, whose inputs can be changed on trial.
#[derive(Clone)]
pub struct Trial<'a> {
    pub batch: Batch,
    pub def: &'static OpDef,
    pub inputs: Ports<'a>,
    pub outputs: Ports<'a>,
    /// A copy of the operator with its own tensor index for each port, since two inputs that are
    /// the same tensor may get different fixes.
    operator: StoredOperator,
}

impl<'a> Trial<'a> {
    pub fn new(
        batch: Batch,
        def: &'static OpDef,
        operator: &StoredOperator,
        [inputs, outputs]: [Ports<'a>; 2],
    ) -> Self {
        let (split, end) = (inputs.len() as i32, (inputs.len() + outputs.len()) as i32);
        let mut operator = operator.clone();
        (operator.inputs, operator.outputs) = ((0..split).collect(), (split..end).collect());
        Self { batch, def, inputs, outputs, operator }
    }

    /// The inputs that are not left out, with their positions.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Traced<'a>)> + Clone {
        self.inputs.iter().enumerate().filter_map(|(at, input)| Some((at, input.as_ref()?)))
    }

    /// Asks something about the operator as it was.
    pub fn as_it_was<T>(&self, ask: impl FnOnce(&Op<'_>) -> T) -> T {
        let tensors = TrialTensors { trial: self, new_shapes: None };
        ask(&Op::new(self.def, &self.operator, &tensors))
    }

    /// The results that the rule gives for the new batch size.
    pub fn judge(&self) -> Result<Vec<ResultFacts>> {
        let new_shape = |input: &Option<Traced<'_>>| {
            let placed = input.as_ref().and_then(|input| input.old.shape.zip(input.placement()));
            placed.map(|(shape, placement)| self.batch.resized(shape, placement)).transpose()
        };
        let new_shapes = self.inputs.iter().map(new_shape).collect::<Result<_>>()?;
        let tensors = TrialTensors { trial: self, new_shapes: Some(new_shapes) };
        let outcome = ops::judge(self.def, &self.operator, &tensors, Runtime::LiteRt);
        // A wrong shape is refused even if the kernel does not check it. The kernel would then read
        // the elements of one sample for another.
        let mut violations = outcome.violations.iter();
        match violations.find(|found| found.is_fatal() || found.fault == Fault::Shape) {
            Some(violation) => Err(invalid!("{}", violation.message)),
            None => Ok(outcome.results.into_vec()),
        }
    }
}

struct TrialTensors<'t, 'a> {
    trial: &'t Trial<'a>,
    /// For each input, its new shape if it holds samples. `None` shows the operator as it was.
    new_shapes: Option<Vec<Option<Indices>>>,
}

impl Tensors for TrialTensors<'_, '_> {
    fn operand(&self, index: i32) -> Option<Operand<'_>> {
        let (Trial { inputs, outputs, .. }, index) = (self.trial, index as usize);
        let port = inputs.get(index).or_else(|| outputs.get(index - inputs.len()))?;
        Some(port.as_ref()?.stored)
    }

    fn inferred(&self, index: i32) -> Option<Known<'_>> {
        let Traced { old, dependence, .. } = self.trial.inputs.get(index as usize)?.as_ref()?;
        let known = Known { ty: old.ty, shape: old.shape, values: old.values };
        let Some(new_shapes) = &self.new_shapes else { return Some(known) };
        Some(match dependence {
            Dependence::None => known,
            Dependence::OnSamples(_) => {
                Known { shape: new_shapes[index as usize].as_deref(), values: None, ..known }
            }
            Dependence::OnBatchSize(values) => Known { values: Some(values), ..known },
        })
    }
}
