//! What a rule is handed: an operator to read, and the results to fill in.

use std::ops::Deref;

use smallvec::{SmallVec, smallvec};

use super::int::{Int, Ints, volume};
use super::op::Op;
use super::violation::{Effect, Step, Stop, Violation, fault, refuse_if};
use super::wording::counted;
use crate::base::limits;
use crate::model::{Indices, TensorType};
use crate::ops::facts::{Count, Port};

/// The most results that options may ask for where the operator has no outputs to count.
const MOST_RESULTS: usize = 1 << 16;

/// An [`Op`], and what its rule has found so far.
pub struct Judged<'a> {
    op: Op<'a>,
    /// Whether the operator is yet to be built, and so may have no outputs.
    pub is_draft: bool,
    pub outcome: Outcome,
}

/// All that follows from one operator's inputs and options.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub results: SmallVec<[ResultFacts; 1]>,
    /// The multiply-accumulates of one run, unless a size that they depend on is unknown.
    pub macs: Option<u64>,
    /// A fatal violation is always the only one, and then nothing is known of the results.
    pub violations: Vec<Violation>,
}

#[derive(Clone, Debug, Default)]
pub struct ResultFacts {
    /// `None` where only the output itself can say, as for `CAST`.
    pub ty: Option<TensorType>,
    /// With -1 for an unknown size, or `None` for an unknown rank.
    pub shape: Option<Indices>,
    /// The position of the input whose quantization it must have.
    pub quantized_like: Option<usize>,
    /// The elements of a small tensor of integers, if any is known.
    pub values: Option<Ints>,
}

impl Outcome {
    /// The violation that stops the operator.
    pub fn failure(&self) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.is_fatal())
    }
}

impl<'a> Deref for Judged<'a> {
    type Target = Op<'a>;

    #[inline]
    fn deref(&self) -> &Op<'a> {
        &self.op
    }
}

impl<'a> Judged<'a> {
    pub fn new(op: Op<'a>, is_draft: bool) -> Self {
        let count = match (op.output_count(), op.def.results) {
            (0, Count::Exactly(count)) if is_draft => count,
            (0, Count::Any) if is_draft => 1,
            (count, _) => count,
        };
        let results = smallvec![ResultFacts::default(); count];
        let macs = if op.def.multiplies { None } else { Some(0) };
        Self { op, is_draft, outcome: Outcome { results, macs, violations: Vec::new() } }
    }

    /// Notes a violation that does no harm, and lets the rule go on.
    pub fn tolerate(&mut self, check: Step) {
        self.note(check, Effect::Runs);
    }

    /// Notes a violation that the kernel does not look for and that makes its numbers wrong. The
    /// rule goes on, since the shapes still hold.
    pub fn miscomputes_unless(&mut self, check: Step) {
        self.note(check, Effect::Miscomputes);
    }

    /// Fails on a violation if the kernel looks for it. Otherwise the kernel gives wrong numbers.
    pub fn enforce_if(&mut self, is_enforced: bool, check: Step) -> Step {
        if is_enforced {
            return check;
        }
        self.miscomputes_unless(check);
        Ok(())
    }

    /// Keeps only the first violation of a kind, since others often follow from it.
    fn note(&mut self, check: Step, effect: Effect) {
        let Err(Stop::Violation(violation)) = check else { return };
        let noted = &mut self.outcome.violations;
        if !noted.iter().any(|earlier| earlier.fault == violation.fault && earlier.effect >= effect)
        {
            noted.push(violation.with_effect(effect));
        }
    }

    pub fn result_count(&self) -> usize {
        self.outcome.results.len()
    }

    /// Checks the number of results of an op whose row allows any number. A draft without outputs
    /// gets that many. `why` names what decides the number, for the message.
    pub fn has_results(&mut self, count: impl Into<Int>, why: &str) -> Step {
        let (count, present) = (count.into(), self.output_count());
        if self.is_draft && present == 0 {
            let count = count.index().filter(|&count| count <= MOST_RESULTS);
            let count = count.ok_or_else(|| fault!(Operands, "{why} is out of range"))?;
            let first = self.outcome.results.first().cloned().unwrap_or_default();
            self.outcome.results.resize(count, first);
            return Ok(());
        }
        refuse_if!(
            count.differs(present),
            Operands,
            "it has {}, but {why} calls for {count}",
            counted(present, "output")
        )
    }

    /// Gives the shape of the first result.
    pub fn gives(&mut self, shape: &[Int]) -> Step {
        self.gives_at(0, shape)
    }

    pub fn gives_at(&mut self, position: usize, shape: &[Int]) -> Step {
        if limits::RANK.check(shape.len()).is_err() {
            return Err(Stop::Unknown);
        }
        let is_impossible = |size: &Int| size.is_below(0) || size.is_above(i32::MAX);
        refuse_if!(
            shape.iter().any(is_impossible) || volume(shape).is(i64::MAX),
            Shape,
            "{} would have the impossible shape {shape:?}",
            self.def.label(Port::Output(position))
        )?;
        let sizes: Indices = shape.iter().map(|size| size.get().unwrap_or(-1) as i32).collect();
        if let Some(result) = self.result(position) {
            result.shape = Some(sizes);
        }
        Ok(())
    }

    /// As [`Self::gives`], for an op whose kernel in TFLite Micro fails unless the stored shape of
    /// the output is this one.
    pub fn gives_exactly(&mut self, shape: &[Int]) -> Step {
        if self.is_micro()
            && let Some(output) = self.output(0)
        {
            let stored = &output.tensor.shape;
            refuse_if!(
                output.differs_from(shape),
                StoredShape(output),
                "{output} is stored with shape {stored:?}, but TFLite Micro insists on {shape:?}"
            )?;
        }
        self.gives(shape)
    }

    /// Gives every result the same shape.
    pub fn gives_all(&mut self, shape: &[Int]) -> Step {
        (0..self.result_count()).try_for_each(|position| self.gives_at(position, shape))
    }

    /// Gives a result's type where the options decide it.
    pub fn gives_type(&mut self, position: usize, ty: TensorType) {
        if let Some(result) = self.result(position) {
            result.ty = Some(ty);
        }
    }

    /// Gives the number of multiply-accumulates in one run.
    pub fn costs(&mut self, macs: Int) {
        self.outcome.macs = macs.get().and_then(|macs| macs.try_into().ok());
    }

    /// The shape that the rule has given to a result.
    pub fn result_shape(&self, position: usize) -> Step<Ints> {
        let result = self.outcome.results.get(position).and_then(|result| result.shape.as_ref());
        Ok(result.ok_or(Stop::Unknown)?.iter().map(|&size| Int::from_size(size)).collect())
    }

    fn result(&mut self, position: usize) -> Option<&mut ResultFacts> {
        self.outcome.results.get_mut(position)
    }
}
