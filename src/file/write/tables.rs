//! Writes the tables of a model into sections.

use super::section::{Finished, Section, SectionPlace};
use crate::base::{ByteString, Payload, Result, limits, parallel};
use crate::model::TensorList::{Inputs, Intermediates, Outputs};
use crate::model::schema::tflite::{self, BuiltinOperator};
use crate::model::schema::{Field, Table};
use crate::model::{
    Buffer, F32, OperatorCode, Quantization, SignatureDef, StoredModel, StoredOperator,
    StoredTensor, Subgraph, TensorMap,
};

/// Gives an operator's custom options as they are to be written.
pub type CustomOptions<'a> = &'a (dyn Fn(&StoredOperator) -> Option<Payload> + Sync);

/// A run of tables of one kind that shares a section.
#[derive(Clone, Copy)]
enum TableBatch<'a> {
    Tensors(&'a [StoredTensor]),
    Operators(&'a [StoredOperator]),
    Buffers(&'a [Buffer]),
}

/// Hands the sections of `model` to `take` in order. The first has the root as its only table.
pub fn sections(
    model: &StoredModel,
    custom_options: CustomOptions<'_>,
    mut take: impl FnMut(Finished) -> Result<()>,
) -> Result<()> {
    let mut batches = Vec::new();
    for subgraph in &model.subgraphs {
        batches.extend(subgraph.tensors.chunks(parallel::BATCH).map(TableBatch::Tensors));
        batches.extend(subgraph.operators.chunks(parallel::BATCH).map(TableBatch::Operators));
    }
    batches.extend(model.buffers.chunks(parallel::BATCH).map(TableBatch::Buffers));
    // The builder panics at its limit, so that is checked first.
    let large = model.weight() > parallel::BATCH;
    let sizes = parallel::map(batches.clone(), large, TableBatch::size_bound);
    let head_size = head_size_bound(model);
    limits::FLATBUFFER_BYTES.check(sizes.iter().sum::<u64>() + head_size)?;

    take(head(model, head_size as usize))?;
    let build = |(batch, size): (TableBatch<'_>, u64)| batch.build(size as usize, custom_options);
    let jobs = batches.into_iter().zip(sizes);
    if large { parallel::pipeline(jobs, build, take) } else { jobs.map(build).try_for_each(take) }
}

/// The section with all but the tensors, the operators and the buffers, which it links to.
fn head(model: &StoredModel, size_bound: usize) -> Finished {
    let mut out = Section::with_capacity(size_bound);
    let mut sections = 1..;
    let mut link =
        |out: &mut Section, count| out.linked_tables(count, parallel::BATCH, &mut sections);
    let subgraphs = model.subgraphs.iter().map(|graph| {
        let lists = [graph.tensors.len(), graph.operators.len()].map(|count| link(&mut out, count));
        subgraph(&mut out, graph, lists)
    });
    let subgraphs: Vec<_> = subgraphs.collect();
    let buffers = link(&mut out, model.buffers.len());
    let root = root(&mut out, model, &subgraphs, buffers);
    out.finish(vec![root])
}

/// An upper bound for a table, its vtable and the padding around its vectors.
const TABLE_BOUND: usize = 128;

fn head_size_bound(model: &StoredModel) -> u64 {
    let text = |text: &ByteString| TABLE_BOUND + text.len();
    let entries = |entries: &[TensorMap]| entries.iter().map(|e| text(&e.name)).sum::<usize>();
    let codes = model.operator_codes.iter().map(|code| text(&code.custom));
    let subgraphs = model.subgraphs.iter();
    let subgraphs = subgraphs.map(|g| text(&g.name) + 4 * (g.inputs.len() + g.outputs.len()));
    let signatures = model.signatures.iter().map(|signature| {
        let SignatureDef { key, deprecated_tag, inputs, outputs, .. } = signature;
        text(key) + text(deprecated_tag) + entries(inputs) + entries(outputs)
    });
    let metadata = model.stored_metadata().into_iter().map(|entry| text(&entry.name));
    let lists =
        4 * (model.weight() + model.metadata_buffer.len() + model.buffers.len()) + 2 * TABLE_BOUND;
    let parts = codes.chain(subgraphs).chain(signatures).chain(metadata);
    let parts = parts.chain(model.description.iter().map(text)).chain([lists]);
    parts.map(|size| size as u64).sum::<u64>()
        + generic_size(&model.external_buffers)
        + generic_size(&model.external_buffer_groups)
}

fn generic_size<'a>(tables: impl IntoIterator<Item = &'a Table>) -> u64 {
    tables.into_iter().map(|table| Field::from(table.clone()).encoded_size()).sum()
}

impl TableBatch<'_> {
    fn size_bound(self) -> u64 {
        let tensor = |tensor: &StoredTensor| {
            let quantization = tensor.quantization.as_ref().map_or(0, |q| {
                let words = q.min.len() + q.max.len() + q.scale.len() + 2 * q.zero_point.len();
                (TABLE_BOUND + 4 * words) as u64 + q.details.encoded_size()
            });
            let words = tensor.shape.len() + tensor.shape_signature.len();
            let extras =
                generic_size(tensor.sparsity().into_iter().chain(tensor.variant_tensors()));
            (TABLE_BOUND + tensor.name.len() + 4 * words) as u64 + quantization + extras
        };
        let operator = |op: &StoredOperator| {
            let words = op.inputs.len() + op.outputs.len() + op.intermediates().len();
            let extras = op.extras.as_ref().map_or(0, |extras| {
                extras.mutating_variable_inputs.len() as u64 + extras.second_options.encoded_size()
            });
            (TABLE_BOUND + 4 * words) as u64 + op.options.encoded_size() + extras
        };
        match self {
            Self::Tensors(tensors) => tensors.iter().map(tensor).sum(),
            Self::Operators(operators) => operators.iter().map(operator).sum(),
            Self::Buffers(buffers) => (TABLE_BOUND + 32 * buffers.len()) as u64,
        }
    }

    fn build(self, size_bound: usize, custom_options: CustomOptions<'_>) -> Finished {
        let mut out = Section::with_capacity(size_bound);
        let places = match self {
            Self::Tensors(tensors) => tensors.iter().map(|item| tensor(&mut out, item)).collect(),
            Self::Operators(operators) => {
                operators.iter().map(|op| operator(&mut out, op, custom_options(op))).collect()
            }
            Self::Buffers(buffers) => buffers.iter().map(|item| buffer(&mut out, item)).collect(),
        };
        out.finish(places)
    }
}

fn optional_string(out: &mut Section, text: &[u8]) -> Option<SectionPlace> {
    (!text.is_empty()).then(|| out.string(text))
}

fn optional_tables(out: &mut Section, tables: &[Table]) -> Option<SectionPlace> {
    (!tables.is_empty()).then(|| out.generic_tables(tables))
}

fn each<T>(
    out: &mut Section,
    items: &[T],
    write: impl Fn(&mut Section, &T) -> SectionPlace,
) -> SectionPlace {
    let places: Vec<_> = items.iter().map(|item| write(out, item)).collect();
    out.tables(&places)
}

fn root(
    out: &mut Section,
    model: &StoredModel,
    subgraphs: &[SectionPlace],
    buffers: SectionPlace,
) -> SectionPlace {
    use tflite::Model as M;
    let subgraphs = out.tables(subgraphs);
    let codes = each(out, &model.operator_codes, code);
    let description = model.description.as_ref().map(|text| out.string(text));
    let metadata_buffer = Some(&model.metadata_buffer).filter(|indices| !indices.is_empty());
    let metadata_buffer = metadata_buffer.map(|indices| out.vector(indices));
    let metadata = each(out, &model.stored_metadata(), |out, entry| {
        named_index(
            out,
            [tflite::Metadata::NAME, tflite::Metadata::BUFFER],
            &entry.name,
            entry.buffer,
        )
    });
    let signatures = each(out, &model.signatures, signature);
    let groups = optional_tables(out, &model.external_buffer_groups);
    let external_buffers = optional_tables(out, &model.external_buffers);
    out.table(|f| {
        f.scalar(M::VERSION, model.version);
        f.offset(M::OPERATOR_CODES, codes);
        f.offset(M::SUBGRAPHS, subgraphs);
        f.offset(M::DESCRIPTION, description);
        f.offset(M::BUFFERS, buffers);
        f.offset(M::METADATA_BUFFER, metadata_buffer);
        f.offset(M::METADATA, metadata);
        f.offset(M::SIGNATURE_DEFS, signatures);
        f.offset(M::EXTERNAL_BUFFER_GROUPS, groups);
        f.offset(M::EXTERNAL_BUFFERS, external_buffers);
    })
}

fn buffer(out: &mut Section, Buffer { data, appended }: &Buffer) -> SectionPlace {
    use tflite::Buffer as B;
    if data.is_empty() {
        out.empty_table()
    } else {
        out.table(|f| f.data([B::DATA, B::OFFSET, B::SIZE], data, *appended))
    }
}

fn named_index(out: &mut Section, slots: [u16; 2], name: &[u8], index: u32) -> SectionPlace {
    let name = out.string(name);
    out.table(|f| {
        f.offset(slots[0], name);
        f.scalar(slots[1], index);
    })
}

fn code(out: &mut Section, code: &OperatorCode) -> SectionPlace {
    use tflite::OperatorCode as C;
    let custom = optional_string(out, &code.custom);
    let narrow =
        code.builtin.clamp(i8::MIN.into(), BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES);
    out.table(|f| {
        f.scalar(C::BUILTIN_CODE, code.builtin);
        // LiteRT stores even the default version of a builtin, so that tools can patch it in place.
        if code.version != 1 || !code.is_custom() {
            f.always(C::VERSION, code.version);
        }
        f.offset(C::CUSTOM_CODE, custom);
        f.scalar(C::DEPRECATED_BUILTIN_CODE, narrow as i8);
    })
}

fn signature(out: &mut Section, signature: &SignatureDef) -> SectionPlace {
    use tflite::{SignatureDef as S, TensorMap as M};
    let entry = |out: &mut Section, entry: &TensorMap| {
        named_index(out, [M::NAME, M::TENSOR_INDEX], &entry.name, entry.tensor)
    };
    let inputs = each(out, &signature.inputs, entry);
    let outputs = each(out, &signature.outputs, entry);
    let key = out.string(&signature.key);
    let tag = optional_string(out, &signature.deprecated_tag);
    out.table(|f| {
        f.offset(S::INPUTS, inputs);
        f.offset(S::OUTPUTS, outputs);
        f.offset(S::SIGNATURE_KEY, key);
        f.offset(S::DEPRECATED_TAG, tag);
        f.scalar(S::SUBGRAPH_INDEX, signature.subgraph);
    })
}

fn subgraph(
    out: &mut Section,
    graph: &Subgraph,
    [tensors, operators]: [SectionPlace; 2],
) -> SectionPlace {
    use tflite::SubGraph as S;
    let inputs = out.vector(&Inputs.stored(&graph.inputs, &graph.missing_tensors));
    let outputs = out.vector(&Outputs.stored(&graph.outputs, &graph.missing_tensors));
    let name = optional_string(out, &graph.name);
    out.table(|f| {
        f.offset(S::TENSORS, tensors);
        f.offset(S::INPUTS, inputs);
        f.offset(S::OUTPUTS, outputs);
        f.offset(S::OPERATORS, operators);
        f.offset(S::NAME, name);
        f.optional(S::DEBUG_METADATA_INDEX, graph.debug_metadata_index);
    })
}

fn tensor(out: &mut Section, tensor: &StoredTensor) -> SectionPlace {
    use tflite::Tensor as T;
    let shape = out.vector(&tensor.shape);
    let signature = Some(&tensor.shape_signature).filter(|sizes| !sizes.is_empty());
    let signature = signature.map(|sizes| out.vector(sizes));
    // Some readers take a tensor's name without looking whether it has one.
    let name = out.string(&tensor.name);
    let quantization = match &tensor.quantization {
        Some(parameters) => Some(quantization(out, parameters)),
        None => (!tensor.omits_empty_quantization).then(|| out.empty_table()),
    };
    let sparsity = tensor.sparsity().map(|table| out.generic(table));
    let variants = optional_tables(out, tensor.variant_tensors());
    out.table(|f| {
        f.offset(T::SHAPE, shape);
        f.scalar(T::BUFFER, tensor.buffer);
        f.offset(T::NAME, name);
        f.offset(T::QUANTIZATION, quantization);
        f.offset(T::SPARSITY, sparsity);
        f.offset(T::SHAPE_SIGNATURE, signature);
        f.offset(T::VARIANT_TENSORS, variants);
        f.scalar(T::EXTERNAL_BUFFER, tensor.external_buffer());
        f.scalar(T::TYPE, tensor.ty.code() as i8);
        f.scalar(T::IS_VARIABLE, tensor.is_variable);
        f.scalar(T::HAS_RANK, tensor.has_rank);
    })
}

fn quantization(out: &mut Section, parameters: &Quantization) -> SectionPlace {
    use tflite::QuantizationParameters as Q;
    let Quantization { min, max, scale, zero_point, dimension, details } = parameters;
    // The zero points of a filter and its bias would take 16 bytes for each channel.
    let is_symmetric = zero_point.len() == scale.len() && zero_point.iter().all(|&it| it == 0);
    let [min, max, scale] = [min, max, scale].map(|floats| {
        (!floats.is_empty()).then(|| out.vector_from(floats.iter().map(|F32(float)| *float)))
    });
    let zero_point = match zero_point.len() {
        0 => None,
        count @ 2.. if is_symmetric => Some(out.zeros(count)),
        _ => Some(out.vector(zero_point)),
    };
    let details_table = out.member(details);
    out.table(|f| {
        f.offset(Q::MIN, min);
        f.offset(Q::MAX, max);
        f.offset(Q::SCALE, scale);
        f.offset(Q::ZERO_POINT, zero_point);
        f.scalar(Q::QUANTIZED_DIMENSION, *dimension);
        f.union(Q::DETAILS, &tflite::QuantizationDetails, details, details_table);
    })
}

fn operator(
    out: &mut Section,
    op: &StoredOperator,
    custom_options: Option<Payload>,
) -> SectionPlace {
    use tflite::Operator as O;
    let missing = op.missing_tensors();
    let inputs = out.vector(&Inputs.stored(&op.inputs, missing));
    let outputs = out.vector(&Outputs.stored(&op.outputs, missing));
    let options = out.member(&op.options);
    let extras = op.extras.as_ref().map(|extras| {
        let mutating = Some(&extras.mutating_variable_inputs).filter(|flags| !flags.is_empty());
        let mutating = mutating.map(|flags| out.vector(flags));
        let intermediates = extras.intermediates.as_ref();
        let intermediates =
            intermediates.map(|list| out.vector(&Intermediates.stored(list, missing)));
        (extras, mutating, intermediates, out.member(&extras.second_options))
    });
    out.table(|f| {
        if let Some((extras, mutating, intermediates, second)) = extras {
            let slots =
                [O::CUSTOM_OPTIONS, O::LARGE_CUSTOM_OPTIONS_OFFSET, O::LARGE_CUSTOM_OPTIONS_SIZE];
            f.data(slots, &custom_options.unwrap_or_default(), extras.custom_options_appended);
            f.offset(O::MUTATING_VARIABLE_INPUTS, mutating);
            f.offset(O::INTERMEDIATES, intermediates);
            f.union(O::BUILTIN_OPTIONS_2, &tflite::BuiltinOptions2, &extras.second_options, second);
            f.scalar(O::CUSTOM_OPTIONS_FORMAT, extras.custom_options_format);
        }
        f.scalar(O::OPCODE_INDEX, op.opcode_index);
        f.offset(O::INPUTS, inputs);
        f.offset(O::OUTPUTS, outputs);
        f.optional(O::DEBUG_METADATA_INDEX, op.debug_metadata_index);
        if !f.union(O::BUILTIN_OPTIONS, &tflite::BuiltinOptions, &op.options, options) {
            f.union(O::BUILTIN_OPTIONS_2, &tflite::BuiltinOptions2, &op.options, options);
        }
    })
}
