//! Reads the tensors and operators of a subgraph.

use std::sync::Arc;

use super::data::{self, Stored};
use super::generic::Defaults::Dropped;
use super::generic::{self};
use super::indices::TensorRange;
use super::sharing::Sharing;
use super::view::View;
use crate::base::{ByteString, Context, Result, invalid, limits, parallel};
use crate::model::TensorList::{Inputs, Intermediates, Outputs};
use crate::model::schema::tflite;
use crate::model::{
    F32, Indices, OperatorCode, OperatorExtras, Quantization, StoredModel, StoredOperator,
    StoredTensor, Subgraph, TensorExtras,
};

/// `model` holds the op codes and the buffers, which a subgraph refers to.
pub fn read(view: View<'_>, position: usize, model: &StoredModel) -> Result<Subgraph> {
    use tflite::SubGraph as S;
    let source = view.reader.source;
    let (tensors, operators) = (view.tables(S::TENSORS)?, view.tables(S::OPERATORS)?);
    let read_tensors = |batch: &mut [StoredTensor], first: usize| {
        let (reader, mut sharing) = (source.reader(), Sharing::default());
        for (index, slot) in (first..).zip(&mut *batch) {
            let view = tensors.get(&reader, index, &tflite::Tensor);
            let tensor = view.and_then(|view| tensor(view, model, &mut sharing));
            *slot = tensor.within(|| format!("tensor {index}"))?;
        }
        sharing.finish(batch);
        Ok(())
    };
    let range = TensorRange { count: tensors.len, is_main: position == 0 };
    let mut missing_tensors = Vec::new();
    Ok(Subgraph {
        name: view.string(S::NAME)?,
        inputs: range.list(view, S::INPUTS, Inputs, &mut missing_tensors)?.into_vec(),
        outputs: range.list(view, S::OUTPUTS, Outputs, &mut missing_tensors)?.into_vec(),
        missing_tensors,
        debug_metadata_index: debug_index(view, S::DEBUG_METADATA_INDEX)?,
        tensors: parallel::build_batches(tensors.len, read_tensors)?.0,
        operators: parallel::build(
            operators.len,
            || source.reader(),
            |reader, index| {
                let place = || format!("operator {index}");
                let view = operators.get(reader, index, &tflite::Operator).within(place)?;
                let opcode_index = opcode_index(view, model).within(place)?;
                let code = &model.operator_codes[opcode_index as usize];
                operator(view, opcode_index, code, range).within(|| format!("{} ({code})", place()))
            },
        )?,
    })
}

fn debug_index(view: View<'_>, slot: u16) -> Result<Option<i32>> {
    Ok(view.i32(slot)?.filter(|&index| index != -1))
}

fn buffer_index(view: View<'_>, count: usize) -> Result<u32> {
    match view.u32(tflite::Tensor::BUFFER)? {
        index if (index as usize) < count => Ok(index),
        index => Err(invalid!("its data is buffer {index}, but there are only {count}")),
    }
}

/// Reads a tensor without its name. The name goes to `sharing`, which sets it after the batch.
fn tensor<'a>(
    view: View<'a>,
    model: &StoredModel,
    sharing: &mut Sharing<'a>,
) -> Result<StoredTensor> {
    use tflite::Tensor as T;
    let dimensions = |slot| -> Result<Indices> {
        let sizes: Indices = view.i32s(slot)?;
        limits::RANK.check(sizes.len()).map(|()| sizes)
    };
    let parameters = view.table(T::QUANTIZATION, &tflite::QuantizationParameters)?;
    let has_extras = [T::SPARSITY, T::VARIANT_TENSORS, T::EXTERNAL_BUFFER].map(|s| view.has(s));
    sharing.names.push(view.vector::<1>(T::NAME)?.as_flattened());
    Ok(StoredTensor {
        name: ByteString::default(),
        ty: StoredTensor::known_type(view.u8(T::TYPE)?.into())?,
        shape: dimensions(T::SHAPE)?,
        shape_signature: dimensions(T::SHAPE_SIGNATURE)?,
        has_rank: view.u8(T::HAS_RANK)? != 0,
        is_variable: view.u8(T::IS_VARIABLE)? != 0,
        buffer: buffer_index(view, model.buffers.len())?,
        quantization: match parameters {
            Some(view) => quantization(view, sharing).within(|| "quantization")?,
            None => None,
        },
        omits_empty_quantization: parameters.is_none(),
        extras: if has_extras.contains(&true) { tensor_extras(view)?.boxed() } else { None },
    })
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
    if view.is_empty() {
        return Ok(None);
    }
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

fn opcode_index(view: View<'_>, model: &StoredModel) -> Result<u32> {
    let count = model.operator_codes.len();
    match view.u32(tflite::Operator::OPCODE_INDEX)? {
        index if (index as usize) < count => Ok(index),
        index => Err(invalid!("it has op code entry {index}, but there are only {count}")),
    }
}

fn operator(
    view: View<'_>,
    opcode_index: u32,
    code: &OperatorCode,
    range: TensorRange,
) -> Result<StoredOperator> {
    use tflite::Operator as O;
    let mut missing_tensors = Vec::new();
    let mut operator = StoredOperator {
        opcode_index,
        inputs: range.list(view, O::INPUTS, Inputs, &mut missing_tensors)?,
        outputs: range.list(view, O::OUTPUTS, Outputs, &mut missing_tensors)?,
        options: generic::union(view, O::BUILTIN_OPTIONS, &tflite::BuiltinOptions, Dropped)?,
        ..StoredOperator::default()
    };
    if !view.has_any_after(O::BUILTIN_OPTIONS) && missing_tensors.is_empty() {
        return Ok(operator);
    }
    let mut second_options =
        generic::union(view, O::BUILTIN_OPTIONS_2, &tflite::BuiltinOptions2, Dropped)?;
    if operator.options.is_absent() {
        std::mem::swap(&mut operator.options, &mut second_options);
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
    let intermediates = range.list(view, O::INTERMEDIATES, Intermediates, &mut missing_tensors)?;
    let extras = OperatorExtras {
        custom_options: view.reader.share(custom_options).into(),
        custom_options_appended,
        custom_options_format: view.u8(O::CUSTOM_OPTIONS_FORMAT)? as i8,
        mutating_variable_inputs: view.vector::<1>(O::MUTATING_VARIABLE_INPUTS)?.concat(),
        intermediates: (!intermediates.is_empty()).then(|| intermediates.into_vec()),
        second_options,
        missing_tensors,
    };
    let debug_metadata_index = debug_index(view, O::DEBUG_METADATA_INDEX)?;
    Ok(StoredOperator { debug_metadata_index, extras: extras.boxed(), ..operator })
}
