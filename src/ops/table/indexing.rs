//! Ops that read or write at positions which a tensor gives.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Exactly;
use crate::ops::OpDef;
use crate::ops::rules::{indexing, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(GATHER, "tfl.gather").operands(&["params", "indices"]).options(&GatherOptions).version(versions::gather)
        .rule(indexing::gather).sets_result_type().moves_values().evaluates(values::gather)
        .types(types![(T, INDEX | I16) -> (T); where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL | STRING | I4])
        .micro("AddGather", with_int32(F32 | I8)),
    op(GATHER_ND, "tfl.gather_nd").operands(&["params", "indices"]).version(versions::gather_nd)
        .rule(indexing::gather_nd).sets_result_type().moves_values()
        .types(types![(T, INDEX | I16) -> (T); where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL | STRING])
        .micro("AddGatherNd", with_int32(F32 | I8)),
    op(SCATTER_ND, "tfl.scatter_nd").operands(&["indices", "updates", "shape"]).options(&ScatterNdOptions)
        .rule(indexing::scatter_nd).sets_result_type().moves_values()
        .types(types![(I32, T, I32) -> (T); where T: F32 | I8 | U8 | I32 | I64 | BOOL]),
    op(SPARSE_TO_DENSE, "tfl.sparse_to_dense").operands(&["indices", "output_shape", "values", "default_value"]).version(versions::sparse_to_dense)
        .rule(indexing::sparse_to_dense).sets_result_type().moves_values()
        .types(types![(INDEX, INDEX, T) -> (T); where T: F32 | I8 | U8 | I32 | I64]),
    op(ONE_HOT, "tfl.one_hot").operands(&["indices", "depth", "on_value", "off_value"]).options(&OneHotOptions)
        .rule(indexing::one_hot).sets_result_type().moves_values()
        .types(types![(INDEX, I32, T) -> (T); where T: F32 | I8 | U8 | I32 | I64 | BOOL])
        .tolerates(types![(INDEX, ANY, T) -> (T); where T: F32 | I8 | U8 | I32 | I64 | BOOL]),
    op(WHERE, "tfl.where").operands(&["condition"]).version(versions::where_)
        .rule(indexing::where_true).sets_result_type()
        .types(types![(F32 | I8 | U8 | I32 | I64 | U32 | BOOL) -> (I64)]),
    op(EMBEDDING_LOOKUP, "tfl.embedding_lookup").operands(&["lookup", "value"]).narrow_weights("value").version(versions::embedding_lookup)
        .rule(indexing::embedding_lookup)
        .types(types![(I32, T) -> (T); (I32, I8 | U8 | I4 | I2) -> (F32 | F16); where T: ANY])
        .tolerates(types![(I32, ANY) -> (ANY)])
        .micro("AddEmbeddingLookup", types![(I32, T) -> (T); (I32, I8) -> (F32); where T: F32 | I8]),
    op(EMBEDDING_LOOKUP_SPARSE, "tfl.embedding_lookup_sparse").operands(&["ids", "indices", "dense_shape", "weights", "value"]).options(&EmbeddingLookupSparseOptions)
        .rule(indexing::embedding_lookup_sparse)
        .types(types![(I32, I32, I32, F32) -> (F32)])
        .tolerates(types![(I32, I32, I32, F32, ANY) -> (F32)]),
    op(HASHTABLE_LOOKUP, "tfl.hashtable_lookup").operands(&["lookup", "keys", "values"]).results(Exactly(2))
        .rule(indexing::hashtable_lookup).moves_values()
        .types(types![(I32, I32, T) -> (T, U8); where T: ANY]),
    op(LSH_PROJECTION, "tfl.lsh_projection").operands(&["hash", "input", "weight"]).optional(&["weight"]).options(&LSHProjectionOptions)
        .rule(indexing::lsh_projection)
        .types(types![(F32, ANY, F32) -> (I32)])
        .tolerates(types![(ANY) -> (ANY)]),
    op(SKIP_GRAM, "tfl.skip_gram").operands(&["input"]).options(&SkipGramOptions)
        .rule(indexing::skip_gram)
        .types(same(STRING)),
    op(CONCAT_EMBEDDINGS, "tfl.concat_embeddings").variadic("inputs").options(&ConcatEmbeddingsOptions)
        .rule(indexing::concat_embeddings),
];
