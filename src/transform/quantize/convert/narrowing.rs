//! Gives each operator the form that a plan has for it.

use super::lstm;
use super::retyper::{Retyper, quantized};
use crate::base::{Result, invalid};
use crate::ir::{Elements, Module, Operator, Tensor, Type};
use crate::model::TensorType::{self, F16, F32, I8, I16, I32, I64};
use crate::model::constant::Encoding;
use crate::transform::quantize::eligibility::is_large_constant;
use crate::transform::quantize::encodings::{Encodings, keeps_scale};
use crate::transform::quantize::filters::{Filter, Roundings, weight_operands};
use crate::transform::quantize::plan::Plan;
use crate::transform::quantize::ranges::{extent, is_computed_float, spanning};
use crate::transform::quantize::scheme::{Form, Grid};
use crate::transform::quantize::snapshot::OpAt;

/// No bias gets more steps than this, with activations of 8 and of 16 bits. That leaves a kernel's sum
/// room for the products.
const LARGEST_BIAS: [f32; 2] = [(1_u64 << 29) as f32, (1_u64 << 37) as f32];
const ASYMMETRIC_INPUTS: &str = "asymmetric_quantize_inputs";

pub fn narrowed(
    float: &Module,
    plan: &Plan,
    encodings: &Encodings,
    roundings: &mut Roundings,
) -> Result<Module> {
    Retyper::run(float, |retyper, function, op| {
        let mut task = Task { retyper, at: (function, op.id()), op, encodings, roundings };
        match plan.form(task.at) {
            None => Ok(()),
            Some(Form::Half) => task.halve(),
            Some(Form::Hybrid(grid)) => task.make_hybrid(grid),
            Some(Form::Integer(ty, grid)) => task.make_integer(ty, ty, Some(grid)),
            Some(Form::WideJoin) => task.make_integer(I16, I8, None),
        }
    })
}

struct Task<'a, 'r, 'm> {
    retyper: &'a mut Retyper<'r, 'm>,
    at: OpAt,
    op: Operator<'a>,
    encodings: &'a Encodings,
    roundings: &'a mut Roundings,
}

impl<'a> Task<'a, '_, '_> {
    fn inputs(&self) -> impl Iterator<Item = (usize, Tensor<'a>)> + use<'a> {
        self.op.inputs().enumerate().filter_map(|(position, input)| Some((position, input?)))
    }

    fn halve(&mut self) -> Result<()> {
        for (position, input) in self.inputs().filter(|&(_, input)| is_large_constant(input)) {
            let Some(floats) = input.array()? else { continue };
            let ty = input.ty().with_element_of(&Type::unranked(F16));
            let halves = Elements::unchecked(ty, floats.rounded_to(F16).data().clone());
            let halves = self.retyper.successor(self.op, position, halves)?;
            self.retyper.feed(self.op, position, halves, &Type::unranked(F32))?;
        }
        Ok(())
    }

    fn make_hybrid(&mut self, grid: Grid) -> Result<()> {
        // After a `RELU`, a symmetric range would leave half of the steps unused. Any other needs the
        // sum of each channel.
        if self.op.options()?.flag(ASYMMETRIC_INPUTS).is_some() {
            let mut filters =
                weight_operands(self.op).filter_map(|at| Filter::of(self.op.input(at)?, 0));
            let are_summed = filters.all(|filter| !filter.has_wrapping_sum(grid));
            self.retyper.rewriter.set_attribute(self.op.id(), ASYMMETRIC_INPUTS, are_summed)?;
        }
        self.set_weights(grid, None).map(drop)
    }

    /// Computed tensors get the type `ty`, and other constants than weights the type `stored`.
    fn make_integer(
        &mut self,
        ty: TensorType,
        stored: TensorType,
        grid: Option<Grid>,
    ) -> Result<()> {
        let (op, function, encodings) = (self.op, self.at.0, self.encodings);
        let own = |tensor: Option<Tensor<'_>>| encodings.of((function, tensor?.id()), ty);
        let (result, input) = (own(op.output(0)), own(op.input_named("input")));
        let done = match grid.zip(input) {
            Some((grid, input)) => self.set_weights(grid, Some((ty, input.scale)))?,
            None => Vec::new(),
        };
        let common = result.filter(|_| keeps_scale(op));
        for (position, input) in
            self.inputs().filter(|(at, it)| it.is_float() && !done.contains(at))
        {
            let wanted = common.or(own(Some(input)));
            let source = match input.floats() {
                Some(floats) => {
                    let stored =
                        if op.def.operands.is_narrow_weights(position) { I8 } else { stored };
                    let encoding = common.filter(|_| stored == ty);
                    let encoding = encoding
                        .unwrap_or_else(|| spanning(extent(floats.iter().copied()), stored));
                    self.retyper.successor(
                        op,
                        position,
                        constant(input, &floats, stored, encoding)?,
                    )?
                }
                None if is_computed_float(input) => input.id(),
                None => continue,
            };
            match wanted {
                Some(wanted) => self.retyper.feed(op, position, source, &quantized(ty, wanted)?)?,
                None => self.retyper.rewriter.set_input(op.id(), position, source)?,
            }
        }
        if let Some(result) = result.filter(|_| op.def.operands.has_state()) {
            lstm::set_states(self.retyper.rewriter, op, &quantized(ty, result)?)?;
        }
        for output in op.outputs().flatten() {
            if let Some(encoding) = own(Some(output)) {
                self.retyper.retype(op, output, &quantized(ty, encoding)?)?;
            }
        }
        Ok(())
    }

    /// Sets the weights and their biases, and gives their positions. `input` is the type and the scale
    /// of the layer's input, unless that stays float.
    fn set_weights(&mut self, grid: Grid, input: Option<(TensorType, f32)>) -> Result<Vec<usize>> {
        let (op, mut done) = (self.op, Vec::new());
        let axis = op.def.quantizing.channel_axis.unwrap_or(0);
        for position in weight_operands(op) {
            let Some(weights) = op.input(position) else { continue };
            let filter = Filter::of(weights, axis)
                .ok_or_else(|| invalid!("its weights have no channels"))?;
            let name = op.input_name(position).unwrap_or_default();
            let bias_position = op.def.biases.iter().find(|bias| bias.weights.contains(&name));
            let bias_position = bias_position.and_then(|bias| op.def.operands.position(bias.name));
            let bias = bias_position.and_then(|position| op.input(position)?.floats());
            let least_scale = |unit: usize| {
                let (&bias, (ty, scale)) = bias.as_ref()?.get(unit).zip(input)?;
                Some(bias.abs() / scale / LARGEST_BIAS[usize::from(ty == I16)])
            };
            let least_scale = |unit| least_scale(unit).unwrap_or(0.0);
            let rounded = self.roundings.of(self.at, &filter, grid, least_scale);
            let ty = scaled(
                weights.ty(),
                grid.ty,
                &rounded.scales,
                grid.is_per_channel.then_some(axis),
            )?;
            self.retyper.set_constant(
                op,
                position,
                Elements::from_unpacked(ty, rounded.integers),
            )?;
            done.push(position);

            let is_changed = rounded.bias.is_some() || input.is_some();
            if let Some((position, bias)) =
                bias_position.zip(rounded.bias.or(bias)).filter(|_| is_changed)
            {
                let elements = match input {
                    Some((ty, scale)) => integer_bias(&bias, ty, scale, &rounded.scales, grid)?,
                    None => Elements::from_f32(&[bias.len() as i32], &bias)?,
                };
                self.retyper.set_constant(op, position, elements)?;
                done.push(position);
            }
        }
        Ok(done)
    }
}

/// A tensor of the shape of `like`, with symmetric integers.
fn scaled(like: &Type, ty: TensorType, scales: &[f32], axis: Option<usize>) -> Result<Type> {
    let parameters: Vec<_> = scales.iter().map(|&scale| (scale, 0)).collect();
    Ok(like.with_element_of(&Type::unranked(ty).quantized(&parameters, axis.map(|it| it as u32))?))
}

/// A bias has the scale of the products that it is added to.
fn integer_bias(
    bias: &[f32],
    input: TensorType,
    scale: f32,
    of_filter: &[f32],
    grid: Grid,
) -> Result<Elements> {
    let (ty, scales) = (
        if input == I8 { I32 } else { I64 },
        Vec::from_iter(of_filter.iter().map(|it| it * scale)),
    );
    let integer = |(&bias, &scale): (&f32, &f32)| {
        ((f64::from(bias) / f64::from(scale)).round() as i64)
            .clamp(ty.range().0 / 2, ty.range().1 / 2)
    };
    let elements = Elements::from_raw(
        ty,
        &[bias.len() as i32],
        bias.iter().zip(scales.iter().cycle()).map(integer),
    );
    let ty = scaled(elements.ty(), ty, &scales, grid.is_per_channel.then_some(0))?;
    Ok(elements.with_type(ty))
}

fn constant(
    old: Tensor<'_>,
    floats: &[f32],
    ty: TensorType,
    encoding: Encoding,
) -> Result<Elements> {
    let integers =
        floats.iter().map(|&float| encoding.nearest(float).clamp(ty.range().0, ty.range().1));
    let elements = Elements::from_raw(ty, old.sizes().unwrap_or_default(), integers);
    Ok(elements.with_type(old.ty().with_element_of(&quantized(ty, encoding)?)))
}
