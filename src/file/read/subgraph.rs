//! Reads the tensors and operators of a subgraph.

use std::sync::Arc;

use super::data::{self, Stored};
use super::generic;
use super::generic::Defaults::Dropped;
use super::indices::TensorRange;
use super::sharing::Sharing;
use super::view::View;
use crate::base::{Context, Result, invalid, limits, parallel};
use crate::model::TensorList::{Inputs, Intermediates, Outputs};
use crate::model::schema::tflite;
use crate::model::{
    F32, OperatorCode, OperatorExtras, Quantization, StoredOperator, StoredTensor, Subgraph,
    TensorExtras,
};

/// `codes` and `buffer_count` are the model's, which a subgraph refers to.
pub fn read(
    view: View<'_>,
    position: usize,
    codes: &[OperatorCode],
    buffer_count: usize,
) -> Result<Subgraph> {
    use tflite::SubGraph as S;
    let source = view.reader.source;
    let (tensors, operators) = (view.tables(S::TENSORS)?, view.tables(S::OPERATORS)?);
    let range = TensorRange { count: tensors.len, is_main: position == 0 };
    let read_tensors = |batch: &mut [StoredTensor], first: usize| {
        let (reader, mut sharing) = (source.reader(), Sharing::default());
        for (index, slot) in (first..).zip(&mut *batch) {
            let view = tensors.get(&reader, index, &tflite::Tensor);
            view.and_then(|view| tensor(&view, buffer_count, &mut sharing, slot))
                .within(|| format!("tensor {index}"))?;
        }
        sharing.finish(batch);
        Ok(())
    };
    let read_operators = |batch: &mut [StoredOperator], first: usize| {
        let (reader, mut sharing) = (source.reader(), Sharing::default());
        for (index, slot) in (first..).zip(batch) {
            let place = || format!("operator {index}");
            let view = operators.get(&reader, index, &tflite::Operator).within(place)?;
            slot.opcode_index = opcode_index(&view, codes.len()).within(place)?;
            let code = &codes[slot.opcode_index as usize];
            operator(&view, code, range, slot).within(|| format!("{} ({code})", place()))?;
            sharing.options(&mut slot.options);
        }
        Ok(())
    };
    let mut missing_tensors = Vec::new();
    let mut list = |slot, list| {
        let mut indices: Vec<_> = view.i32s(slot)?.collect();
        range.check(&mut indices, list, &mut missing_tensors).map(|()| indices)
    };
    Ok(Subgraph {
        name: view.string(S::NAME)?,
        inputs: list(S::INPUTS, Inputs)?,
        outputs: list(S::OUTPUTS, Outputs)?,
        missing_tensors,
        debug_metadata_index: debug_index(&view, S::DEBUG_METADATA_INDEX)?,
        tensors: parallel::build(tensors.len, read_tensors)?.0,
        operators: parallel::build(operators.len, read_operators)?.0,
    })
}

fn debug_index(view: &View<'_>, slot: u16) -> Result<Option<i32>> {
    Ok(view.i32(slot)?.filter(|&index| index != -1))
}

fn buffer_index(view: &View<'_>, count: usize) -> Result<u32> {
    match view.u32(tflite::Tensor::BUFFER)? {
        index if (index as usize) < count => Ok(index),
        index => Err(invalid!("its data is buffer {index}, but there are only {count}")),
    }
}

/// Reads a tensor into `out`. The name goes to `sharing`, which sets it after the batch.
#[inline]
fn tensor<'a>(
    view: &View<'a>,
    buffer_count: usize,
    sharing: &mut Sharing<'a>,
    out: &mut StoredTensor,
) -> Result<()> {
    use tflite::Tensor as T;
    let parameters = view.table(T::QUANTIZATION, &tflite::QuantizationParameters)?;
    sharing.names.push(view.vector::<1>(T::NAME)?.as_flattened());
    out.ty = StoredTensor::known_type(view.u8(T::TYPE)?.into())?;
    out.shape = view.i32s(T::SHAPE)?.collect();
    out.shape_signature = view.i32s(T::SHAPE_SIGNATURE)?.collect();
    limits::RANK.check(out.shape.len().max(out.shape_signature.len()))?;
    out.has_rank = view.u8(T::HAS_RANK)? != 0;
    out.is_variable = view.u8(T::IS_VARIABLE)? != 0;
    out.buffer = buffer_index(view, buffer_count)?;
    out.omits_empty_quantization = parameters.is_none();
    if let Some(view) = parameters.filter(|view| !view.is_empty()) {
        out.quantization = quantization(view, sharing).within(|| "quantization")?;
    }
    if view.has(T::SPARSITY) || view.has(T::VARIANT_TENSORS) || view.has(T::EXTERNAL_BUFFER) {
        out.extras = tensor_extras(*view)?.boxed();
    }
    Ok(())
}

fn tensor_extras(view: View<'_>) -> Result<TensorExtras> {
    use tflite::Tensor as T;
    let sparsity = view.table(T::SPARSITY, &tflite::SparsityParameters)?;
    let variant = |_| Ok(&tflite::VariantSubType);
    Ok(TensorExtras {
        sparsity: sparsity.map(|view| generic::table(view, Dropped)).transpose()?,
        variant_tensors: generic::tables(view, T::VARIANT_TENSORS, Dropped, variant)?,
        external_buffer: view.u32(T::EXTERNAL_BUFFER)?,
    })
}

fn quantization(view: View<'_>, sharing: &mut Sharing<'_>) -> Result<Option<Arc<Quantization>>> {
    use tflite::QuantizationParameters as Q;
    let floats = |slot| -> Result<_> {
        Ok(view.vector(slot)?.iter().map(|bytes| F32(f32::from_le_bytes(*bytes))).collect())
    };
    let parameters = Quantization {
        min: floats(Q::MIN)?,
        max: floats(Q::MAX)?,
        scale: floats(Q::SCALE)?,
        zero_point: sharing.zero_points(view.vector(Q::ZERO_POINT)?),
        dimension: view.i32(Q::QUANTIZED_DIMENSION)?.unwrap_or(0),
        details: generic::union(view, Q::DETAILS, &tflite::QuantizationDetails, Dropped)?,
    };
    Ok(sharing.quantization(parameters))
}

fn opcode_index(view: &View<'_>, count: usize) -> Result<u32> {
    match view.u32(tflite::Operator::OPCODE_INDEX)? {
        index if (index as usize) < count => Ok(index),
        index => Err(invalid!("it has op code entry {index}, but there are only {count}")),
    }
}

/// Reads an operator into `out`, but for its op code.
#[inline]
fn operator(
    view: &View<'_>,
    code: &OperatorCode,
    range: TensorRange,
    out: &mut StoredOperator,
) -> Result<()> {
    use tflite::Operator as O;
    let mut missing_tensors = Vec::new();
    out.inputs = view.i32s(O::INPUTS)?.collect();
    range.check(&mut out.inputs, Inputs, &mut missing_tensors)?;
    out.outputs = view.i32s(O::OUTPUTS)?.collect();
    range.check(&mut out.outputs, Outputs, &mut missing_tensors)?;
    out.options = generic::union(*view, O::BUILTIN_OPTIONS, &tflite::BuiltinOptions, Dropped)?;
    if !view.has_any_after(O::BUILTIN_OPTIONS) && missing_tensors.is_empty() {
        return Ok(());
    }
    let view = *view;
    let mut second_options =
        generic::union(view, O::BUILTIN_OPTIONS_2, &tflite::BuiltinOptions2, Dropped)?;
    if out.options.is_absent() {
        std::mem::swap(&mut out.options, &mut second_options);
    }
    let custom_slots =
        [O::CUSTOM_OPTIONS, O::LARGE_CUSTOM_OPTIONS_OFFSET, O::LARGE_CUSTOM_OPTIONS_SIZE];
    let (custom_options, custom_options_appended) = match data::locate(view, custom_slots)? {
        Stored::Inline(range) => (range, false),
        Stored::Appended(range) => (range, true),
        Stored::CutOff(error) if code.is_custom() => return Err(error),
        Stored::CutOff(_) => {
            view.reader.source.cut_off.add(format!("the custom options of a builtin {code}"));
            (0..0, false)
        }
    };
    view.reader.spend(custom_options.len())?;
    let mut intermediates: Vec<_> = view.i32s(O::INTERMEDIATES)?.collect();
    range.check(&mut intermediates, Intermediates, &mut missing_tensors)?;
    let extras = OperatorExtras {
        custom_options: view.reader.share(custom_options).into(),
        custom_options_appended,
        custom_options_format: view.u8(O::CUSTOM_OPTIONS_FORMAT)? as i8,
        mutating_variable_inputs: view.vector::<1>(O::MUTATING_VARIABLE_INPUTS)?.concat(),
        intermediates: (!intermediates.is_empty()).then_some(intermediates),
        second_options,
        missing_tensors,
    };
    out.extras = extras.boxed();
    out.debug_metadata_index = debug_index(&view, O::DEBUG_METADATA_INDEX)?;
    Ok(())
}
