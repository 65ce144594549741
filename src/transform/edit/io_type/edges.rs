//! Adds, removes and changes the conversions at the edges of one function: its inputs and outputs.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{ByteString, Context, Result, Warning, invalid, warning};
use crate::ir::{OpId, Type, ValueId};
use crate::model::TensorType::{self, I8, I16, U8};
use crate::ops::names;
use crate::transform::edit::Side;
use crate::transform::edit::elements::{self, are_equal, covering, is_convertible, is_float};
use crate::transform::edit::fresh::FreshNames;
use crate::transform::rewrite::{Operator, Rewriter, Tensor};

/// Converts each input and output that has a scale, or that is converted to or from one.
pub fn convert(rewriter: &mut Rewriter<'_>, target: TensorType) -> Result<Vec<Warning>> {
    let function = rewriter.function();
    let names = function.values_in(function.body()).filter_map(|value| function.name_of(value));
    let mut edges = Edges {
        names: FreshNames::besides(names.cloned()),
        target,
        successors: FxHashMap::default(),
        promoted: FxHashSet::default(),
        warnings: Vec::new(),
        rewriter,
    };
    for side in Side::BOTH {
        edges.convert_side(side)?;
    }
    Ok(edges.warnings)
}

struct Edges<'r, 'm> {
    rewriter: &'r mut Rewriter<'m>,
    target: TensorType,
    names: FreshNames,
    /// The tensor that is to take the place of each of these among the outputs.
    successors: FxHashMap<ValueId, ValueId>,
    /// The inner tensors that are to become outputs.
    promoted: FxHashSet<ValueId>,
    warnings: Vec<Warning>,
}

/// A `QUANTIZE` or `DEQUANTIZE`, which gives the same real values in another element type.
#[derive(Clone, Copy)]
struct Conversion<'a> {
    op: OpId,
    input: Tensor<'a>,
    output: Tensor<'a>,
}

impl<'a> Conversion<'a> {
    fn of(operator: Operator<'a>) -> Option<Self> {
        let (input, output) = (operator.input(0)?, operator.output(0)?);
        let converts = operator.name() == names::QUANTIZE || operator.name() == names::DEQUANTIZE;
        let is_plain = is_convertible(input.ty()) && is_convertible(output.ty());
        // One in a branch runs only when the branch does.
        let is_local = input.block() == output.block();
        (converts && is_plain && is_local).then_some(Self { op: operator.id(), input, output })
    }
}

impl Edges<'_, '_> {
    fn convert_side(&mut self, side: Side) -> Result<()> {
        let mut seen = FxHashSet::default();
        for value in side.values(self.rewriter.function()).to_vec() {
            let Some(tensor) = self.rewriter.function().tensor(value) else { continue };
            let (id, ty) = (tensor.id(), tensor.ty());
            let is_due = ty.storage() != Some(self.target) && is_convertible(ty);
            if is_due && !tensor.is_variable() && seen.insert(id) {
                let mention = side.mention(tensor);
                match side {
                    Side::Input => self.input(id).within(|| mention)?,
                    Side::Output => self.output(id).within(|| mention)?,
                }
            }
        }
        self.hand_over_outputs()
    }

    fn input(&mut self, id: ValueId) -> Result<()> {
        let input = self.rewriter.tensor(id)?;
        let (old, is_output) = (input.ty().clone(), input.is_output());
        // No operator copies floats, so a float output has to stay behind its conversion.
        let is_needed = |one: &Conversion<'_>| {
            self.target.is_float() && is_float(one.output.ty()) && one.output.is_output()
        };
        let conversions = input.users().filter_map(Conversion::of).filter(|one| !is_needed(one));
        let conversions: Vec<_> =
            conversions.map(|one| (one.op, one.output.id(), one.output.ty().clone())).collect();
        let has_other_users = input.users().count() > conversions.len();

        let mut wanted = conversions.iter().map(|(_, _, ty)| ty);
        let widest = wanted.clone().max_by(|a, b| elements::span(a).total_cmp(&elements::span(b)));
        let is_unanimous = !has_other_users
            && !is_output
            && widest.is_some_and(|widest| wanted.all(|ty| are_equal(ty, widest)));
        let model = match widest {
            Some(widest) if is_unanimous && widest.storage() == Some(self.target) => widest,
            Some(widest) if is_float(&old) => widest,
            _ => &old,
        };
        let Some(new) = covering(model, self.target) else { return Ok(()) };
        let mention = Side::Input.mention(input);
        if is_float(&old) && !is_unanimous {
            self.warnings.push(warning!(
                Quantization,
                "{mention} is also used as floats or at another scale, which now get rounded values"
            ));
        }
        self.warn_if_narrowed(&mention, model);

        let name = self.inner_name(id)?;
        self.rewriter.set_elements_like(id, &new)?;
        if has_other_users {
            let function = self.rewriter.function();
            let first = function.operators_in(function.body()).next().map(Operator::id);
            let inner = self.rewriter.convert(id, &old, first)?;
            self.rewriter.set_name(inner, name)?;
            self.rewriter.replace_uses(id, inner)?;
            if is_output {
                self.successors.insert(inner, id);
            }
        }
        for (op, output, ty) in conversions {
            // An output keeps a tensor of its own, and with it its name.
            let is_idle = are_equal(&ty, &new) && !self.rewriter.tensor(output)?.is_output();
            let value = if is_idle { id } else { self.rewriter.convert(id, &ty, Some(op))? };
            self.rewriter.replace(op, &[value])?;
        }
        Ok(())
    }

    fn output(&mut self, id: ValueId) -> Result<()> {
        let output = self.rewriter.tensor(id)?;
        // Import shows a tensor without a writer as a constant without data.
        if output.constant().is_some_and(|data| !data.fits() && data.bytes().is_empty()) {
            return Err(invalid!("nothing writes it, so there is nothing to convert"));
        }
        let source = output.producer().and_then(Conversion::of).map_or(output, |one| one.input);
        let follows_source = source.ty().storage() == Some(self.target) || is_float(output.ty());
        let model = if follows_source { source.ty().clone() } else { output.ty().clone() };
        let Some(new) = covering(&model, self.target) else { return Ok(()) };

        let (is_ready, mention) = (are_equal(source.ty(), &new), Side::Output.mention(output));
        let is_inner = source.producer().is_some() && !source.is_output();
        let (source, source_type) = (source.id(), source.ty().clone());
        let successor = if is_ready && is_inner && self.promoted.insert(source) {
            source
        } else if is_ready && is_float(&new) {
            self.rewriter.convert(id, &new, None)?
        } else if (source_type.storage(), self.target) == (Some(I16), U8) {
            // The kernel has no code for this pair.
            let signed = covering(&new, I8).unwrap_or_default();
            let signed = self.rewriter.convert(source, &signed, None)?;
            let name = self.name_after(id, I8)?;
            self.rewriter.set_name(signed, name)?;
            self.rewriter.convert(signed, &new, None)?
        } else {
            self.rewriter.convert(source, &new, None)?
        };
        self.warn_if_narrowed(&mention, &model);
        let name = self.inner_name(id)?;
        self.rewriter.bequeath(id, successor, name)?;
        self.successors.insert(id, successor);
        Ok(())
    }

    /// Puts the successors among the outputs, and erases the conversions that are then unused.
    fn hand_over_outputs(&mut self) -> Result<()> {
        let (function, successors) = (self.rewriter.function(), &self.successors);
        let own = |&value: &ValueId| function.tensor(value).map_or(value, Tensor::id);
        let old: Vec<_> = Side::Output.values(function).iter().map(own).collect();
        let new: Vec<_> = old.iter().map(|old| *successors.get(old).unwrap_or(old)).collect();
        if new != old {
            self.rewriter.set_outputs(&new);
        }
        for old in old.into_iter().filter(|old| self.successors.remove(old).is_some()) {
            let tensor = self.rewriter.tensor(old)?;
            let conversion = tensor.producer().and_then(Conversion::of).map(|one| one.op);
            if let Some(op) = conversion
                && tensor.users().next().is_none()
            {
                self.rewriter.erase(op)?;
            }
        }
        Ok(())
    }

    fn warn_if_narrowed(&mut self, mention: &str, model: &Type) {
        if model.storage() == Some(I16) && !self.target.is_float() {
            self.warnings.push(warning!(
                Quantization,
                "{mention} keeps 8 of the 16 bits that the model computes with"
            ));
        }
    }

    /// A name for the inner tensor that keeps the present type of `edge`, such as `x_int8`.
    fn inner_name(&mut self, edge: ValueId) -> Result<ByteString> {
        self.name_after(edge, self.rewriter.tensor(edge)?.ty().storage().unwrap_or_default())
    }

    fn name_after(&mut self, edge: ValueId, storage: TensorType) -> Result<ByteString> {
        let name = self.rewriter.tensor(edge)?.name().cloned().unwrap_or_default();
        let suffix = format!("_{}", storage.name().to_lowercase());
        Ok(self.names.claim(&[&name, suffix.as_bytes()].concat()))
    }
}
