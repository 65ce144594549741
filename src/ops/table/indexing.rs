//! Ops that read or write at positions which a tensor gives.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Exactly;
use crate::ops::OpDef;
use crate::ops::batch::{ANYWHERE, GATHERED, GATHERED_ND};
use crate::ops::definition::op;
use crate::ops::rules::{indexing, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(GATHER, "tfl.gather").operands(&["params", "indices"]).options(&GatherOptions)
        .rule(indexing::gather).evaluates(values::gather).version(versions::gather)
        .batches(GATHERED).moves_values()
        .types(types![
            (T, INDEX | I16) -> (T);
            where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL | STRING | I4
        ])
        .sets_result_type()
        .micro("AddGather", with_int32(F32 | I8)).keeps(40),
    op(GATHER_ND, "tfl.gather_nd").operands(&["params", "indices"])
        .rule(indexing::gather_nd).version(versions::gather_nd).batches(GATHERED_ND).moves_values()
        .types(types![
            (T, INDEX | I16) -> (T);
            where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL | STRING
        ])
        .sets_result_type()
        .micro("AddGatherNd", with_int32(F32 | I8)).keeps(32),
    op(SCATTER_ND, "tfl.scatter_nd").operands(&["indices", "updates", "shape"])
        .options(&ScatterNdOptions)
        .rule(indexing::scatter_nd).moves_values()
        .stays_float("its kernel fills in zeros, whatever the zero point")
        .types(types![(I32, T, I32) -> (T); where T: F32 | I8 | U8 | I32 | I64 | BOOL])
        .sets_result_type(),
    op(SPARSE_TO_DENSE, "tfl.sparse_to_dense")
        .operands(&["indices", "output_shape", "values", "default_value"])
        .rule(indexing::sparse_to_dense).version(versions::sparse_to_dense).moves_values()
        .types(types![(INDEX, INDEX, T) -> (T); where T: F32 | I8 | U8 | I32 | I64])
        .sets_result_type(),
    op(ONE_HOT, "tfl.one_hot").operands(&["indices", "depth", "on_value", "off_value"])
        .options(&OneHotOptions)
        .rule(indexing::one_hot).batches(ANYWHERE).moves_values()
        .types(types![(INDEX, I32, T) -> (T); where T: F32 | I8 | U8 | I32 | I64 | BOOL])
        .tolerates(types![(INDEX, ANY, T) -> (T); where T: F32 | I8 | U8 | I32 | I64 | BOOL])
        .sets_result_type(),
    op(WHERE, "tfl.where").operands(&["condition"])
        .rule(indexing::where_true).version(versions::where_).ignores_scales()
        .types(types![(F32 | I8 | U8 | I32 | I64 | U32 | BOOL) -> (I64)]).sets_result_type(),
    op(EMBEDDING_LOOKUP, "tfl.embedding_lookup").operands(&["lookup", "value"])
        .narrow_weights("value")
        .rule(indexing::embedding_lookup).version(versions::embedding_lookup).batches(ANYWHERE)
        .channel_axis(0)
        .types(types![(I32, T) -> (T); (I32, I8 | U8 | I4 | I2) -> (F32 | F16); where T: ANY])
        .tolerates(types![(I32, ANY) -> (ANY)])
        .micro("AddEmbeddingLookup", types![
            (I32, T) -> (T);
            (I32, I8) -> (F32);
            where T: F32 | I8
        ]).keeps(48),
    op(EMBEDDING_LOOKUP_SPARSE, "tfl.embedding_lookup_sparse")
        .operands(&["ids", "indices", "dense_shape", "weights", "value"])
        .options(&EmbeddingLookupSparseOptions)
        .rule(indexing::embedding_lookup_sparse)
        .types(types![(I32, I32, I32, F32) -> (F32)])
        .tolerates(types![(I32, I32, I32, F32, ANY) -> (F32)]),
    op(HASHTABLE_LOOKUP, "tfl.hashtable_lookup").operands(&["lookup", "keys", "values"])
        .results(Exactly(2))
        .rule(indexing::hashtable_lookup).batches(ANYWHERE).moves_values()
        .types(types![(I32, I32, T) -> (T, U8); where T: ANY]),
    op(LSH_PROJECTION, "tfl.lsh_projection").operands(&["hash", "input", "weight"])
        .optional(&["weight"]).options(&LSHProjectionOptions)
        .rule(indexing::lsh_projection)
        .types(types![(F32, ANY, F32) -> (I32)]).tolerates(types![(ANY) -> (ANY)]),
    op(SKIP_GRAM, "tfl.skip_gram").operands(&["input"]).options(&SkipGramOptions)
        .rule(indexing::skip_gram)
        .types(same(STRING)),
    op(CONCAT_EMBEDDINGS, "tfl.concat_embeddings").variadic("inputs")
        .options(&ConcatEmbeddingsOptions)
        .rule(indexing::concat_embeddings),
];
