//! What a rule is handed: the operands and options to read, and the results to fill in.

use smallvec::SmallVec;

use super::wording::{counted, listed};
use super::{
    Arg, Effect, Int, Ints, Outcome, Port, ResultFacts, Runtime, Step, Stop, fault, refuse_if,
    volume,
};
use crate::base::limits;
use crate::model::flexbuffer::{self, Value};
use crate::model::schema::{Kind, Table, TableDef};
use crate::model::{Indices, TensorType};
use crate::ops::{Known, Node, OpDef};

/// The most results that options may ask for where the node has no outputs to count.
const MOST_RESULTS: usize = 1 << 16;

/// Dimension numbers or sizes from an option.
pub type OptionList = SmallVec<[i64; 6]>;

pub struct Op<'a> {
    pub def: &'a OpDef,
    pub runtime: Runtime,
    pub(super) node: Node<'a>,
    /// Whether the node is yet to be built, and so may have no outputs.
    pub(super) is_draft: bool,
    pub(super) outcome: Outcome,
}

/// Operands.
impl<'a> Op<'a> {
    /// The first `N` inputs, none of which may be left out.
    pub fn inputs<const N: usize>(&self) -> Step<[Arg<'a>; N]> {
        let mut inputs = [self.input(0)?; N];
        for (position, input) in inputs.iter_mut().enumerate().skip(1) {
            *input = self.input(position)?;
        }
        Ok(inputs)
    }

    pub fn input(&self, position: usize) -> Step<Arg<'a>> {
        self.optional(position).ok_or_else(|| self.left_out(Port::Input(position)))
    }

    #[inline]
    pub fn optional(&self, position: usize) -> Option<Arg<'a>> {
        let operand = self.node.input(position)?;
        let known = self.node.inferred(position).unwrap_or_else(|| Known::stored(operand));
        Some(Arg::new(self.def, Port::Input(position), operand, known))
    }

    pub fn input_count(&self) -> usize {
        self.node.input_count()
    }

    /// The inputs that are not left out.
    pub fn all_inputs(&self) -> impl Iterator<Item = Arg<'a>> {
        (0..self.input_count()).filter_map(|position| self.optional(position))
    }

    /// An output as it is stored, if the node has it.
    #[inline]
    pub fn output(&self, position: usize) -> Option<Arg<'a>> {
        let operand = self.node.output(position)?;
        Some(Arg::new(self.def, Port::Output(position), operand, Known::stored(operand)))
    }

    /// An output whose stored type or shape the rule needs, because the inputs and options do not
    /// decide it. The rule ends here if the node lacks that output.
    pub fn given_output(&self, position: usize) -> Step<Arg<'a>> {
        self.output(position).ok_or(Stop::Unknown)
    }

    pub fn all_outputs(&self) -> impl Iterator<Item = Arg<'a>> {
        (0..self.node.output_count()).filter_map(|position| self.output(position))
    }

    pub(super) fn at(&self, port: Port) -> Option<Arg<'a>> {
        match port {
            Port::Input(position) => self.optional(position),
            Port::Output(position) => self.output(position),
        }
    }

    pub fn intermediate_count(&self) -> usize {
        self.node.intermediate_count()
    }

    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    pub fn is_micro(&self) -> bool {
        self.runtime == Runtime::Micro
    }

    #[cold]
    pub(super) fn left_out(&self, port: Port) -> Stop {
        let message = format!("{} is left out, but the kernel needs it", self.def.label(port));
        Stop::violation(super::Fault::Operands, Some(port), message)
    }
}

/// Options, each by its slot in the table that the op's row names.
impl<'a> Op<'a> {
    pub fn options(&self) -> Option<&'a Table> {
        self.node.options(self.def.options?)
    }

    /// The options, for an op whose row names no table because export writes none.
    pub fn options_of(&self, table: &TableDef) -> Option<&'a Table> {
        self.node.options(table)
    }

    /// The value of an option. Without a table the runtime sees zero, whatever the default.
    pub fn option(&self, slot: u16) -> i64 {
        self.options().map_or(0, |table| table.int(slot))
    }

    pub fn flag(&self, slot: u16) -> bool {
        self.option(slot) != 0
    }

    pub fn float_option(&self, slot: u16) -> f32 {
        f32::from_bits(self.option(slot) as u32)
    }

    pub fn option_name(&self, slot: u16) -> &'static str {
        self.def.options.and_then(|table| table.field_at(slot)).map_or("", |field| field.name)
    }

    pub fn positive(&self, slot: u16) -> Step<i64> {
        let value = self.option(slot);
        refuse_if!(
            value <= 0,
            Option,
            "{} is {value}, but must be positive",
            self.option_name(slot)
        )?;
        Ok(value)
    }

    /// The value of an enum, which must be one of `accepted`.
    pub fn one_of(&self, slot: u16, accepted: &[i32]) -> Step<i32> {
        let value = self.option(slot);
        if let Some(&member) = accepted.iter().find(|&&member| i64::from(member) == value) {
            return Ok(member);
        }
        let kind = self.def.options.and_then(|table| table.field_at(slot)).map(|field| field.kind);
        let spell = |value: i64| match kind {
            Some(Kind::Enum(def)) => def.name_of(value).map_or(value.to_string(), str::to_owned),
            _ => value.to_string(),
        };
        let accepted = listed(accepted.iter().map(|&member| spell(member.into())), "or");
        Err(fault!(
            Option,
            "{} is {}, but must be {accepted}",
            self.option_name(slot),
            spell(value)
        ))
    }

    /// A vector of at most `most` numbers.
    pub fn list(&self, slot: u16, most: usize) -> Step<OptionList> {
        let Some(table) = self.options() else { return Ok(OptionList::new()) };
        let count = table.ints(slot).len();
        refuse_if!(
            count > most,
            Option,
            "{} has {count} entries, but may have at most {most}",
            self.option_name(slot)
        )?;
        Ok(table.ints(slot).collect())
    }

    /// The options of a custom op that keeps them in a flexbuffer.
    pub fn custom_options(&self) -> Step<Value> {
        let bytes = self.node.custom_options().map(|data| data.bytes()).unwrap_or_default();
        flexbuffer::decode(&bytes).map_err(|_| fault!(Option, "its options are no flexbuffer"))
    }
}

/// Results.
impl Op<'_> {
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
        let (count, present) = (count.into(), self.node.output_count());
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

    /// Gives the type that an option names, which must be `INT32` or `INT64`.
    pub fn gives_index_type(&mut self, position: usize, slot: u16) -> Step {
        let accepted = [TensorType::I32.code(), TensorType::I64.code()];
        let is_wide = self.one_of(slot, &accepted)? == TensorType::I64.code();
        let ty = if is_wide { TensorType::I64 } else { TensorType::I32 };
        self.gives_type(position, ty);
        Ok(())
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
