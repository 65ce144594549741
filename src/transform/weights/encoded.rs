//! The constants that `TFLM_DECODE` ops unpack.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Payload, Result, unsupported};
use crate::ir::{Attribute, Function, Operator, Tensor, ValueId};
use crate::model::constant::decode::{self, Decoder};
use crate::model::{Array, StoredTensor};
use crate::ops::names::attribute;

/// The inputs of those ops in one function.
#[derive(Default)]
pub struct Decodings<'a> {
    /// For each constant that holds code, the table and the output of each op that reads it.
    by_code: FxHashMap<ValueId, Vec<(Tensor<'a>, Tensor<'a>)>>,
    tables: FxHashSet<ValueId>,
}

impl<'a> Decodings<'a> {
    pub fn of(function: &'a Function) -> Self {
        let mut decodings = Self::default();
        let operators = function.blocks().flat_map(|block| function.operators_in(block));
        for operator in operators.filter(is_decode) {
            for (position, output) in operator.outputs().enumerate() {
                let pair = operator.input(2 * position).zip(operator.input(2 * position + 1));
                let Some(((code, table), output)) = pair.zip(output) else { continue };
                decodings.by_code.entry(code.id()).or_default().push((table, output));
                decodings.tables.insert(table.id());
            }
        }
        decodings
    }

    pub fn is_table(&self, value: ValueId) -> bool {
        self.tables.contains(&value)
    }

    /// What `value` is unpacked to, if it holds the `code` of one of the ops.
    pub fn decode(&self, value: ValueId, code: &Payload) -> Option<Result<(StoredTensor, Array)>> {
        let (&(table, output), others) = self.by_code.get(&value)?.split_first()?;
        if others.iter().any(|other| other.0 != table || other.1.ty() != output.ty()) {
            return Some(Err(unsupported!("it is decoded in several ways")));
        }
        Some(decoded(code, table, output))
    }
}

fn decoded(code: &Payload, table: Tensor<'_>, output: Tensor<'_>) -> Result<(StoredTensor, Array)> {
    let output = output.stored()?;
    let array = Decoder::new(&table.data(&table.stored()?)?, output.ty)?.decode(code, &output)?;
    Ok((output, array))
}

fn is_decode(operator: &Operator<'_>) -> bool {
    let code = operator.operation().attribute(attribute::CUSTOM_CODE);
    code.and_then(Attribute::as_string).is_some_and(|code| *code == decode::OP)
}
