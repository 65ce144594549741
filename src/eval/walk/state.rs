//! What a model keeps from one sample to the next.
//!
//! As in the runtimes, a handle is a tensor whose one element is the number of a variable or a
//! table.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use crate::base::{Bytes, Result, invalid, limits};
use crate::eval::kernel::{Inputs, Outputs};
use crate::eval::value::Value;
use crate::model::options::HashtableOptions;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::{OperatorCode, StoredOperator, TensorType};

#[derive(Default)]
pub struct State {
    /// The subgraphs that `CALL_ONCE` has run.
    pub initialized: FxHashSet<i64>,
    /// The size of all variables and tables.
    pub bytes: usize,
    variables: FxHashMap<Variable, Value>,
    /// The number of the resource variable with each container and name.
    numbers: FxHashMap<[Bytes; 2], i32>,
    tables: FxHashMap<i32, HashTable>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable {
    /// A tensor that a recurrent op updates in place.
    Tensor {
        subgraph: usize,
        index: usize,
    },
    Resource(i32),
}

#[derive(Clone, Copy)]
pub enum TableOp {
    Open,
    Import,
    Find,
    Size,
}

/// From strings to integers, or the other way. Both are held as their bytes.
struct HashTable {
    key_type: TensorType,
    entries: FxHashMap<Vec<u8>, Vec<u8>>,
}

impl TableOp {
    pub fn of(code: &OperatorCode) -> Option<Self> {
        match code.builtin {
            HASHTABLE => Some(Self::Open),
            HASHTABLE_IMPORT => Some(Self::Import),
            HASHTABLE_FIND => Some(Self::Find),
            HASHTABLE_SIZE => Some(Self::Size),
            _ => None,
        }
    }
}

/// The number that the first input holds.
pub fn handle(inputs: &Inputs) -> Result<i32> {
    match *inputs.elements(0)? {
        [number] => Ok(number),
        _ => Err(invalid!("its first input is no handle")),
    }
}

impl State {
    pub fn read(&self, variable: Variable) -> Option<Value> {
        self.variables.get(&variable).cloned()
    }

    pub fn write(&mut self, variable: Variable, value: Value) {
        self.bytes += value.bytes();
        self.bytes -= self.variables.insert(variable, value).map_or(0, |old| old.bytes());
    }

    /// The handle on the variable that a `VAR_HANDLE` names.
    pub fn open_variable(&mut self, operator: &StoredOperator) -> Value {
        let next = self.numbers.len() as i32;
        Value::new(&[], vec![*self.numbers.entry(operator.variable_name()).or_insert(next)])
    }

    pub fn use_table(
        &mut self,
        op: TableOp,
        operator: &StoredOperator,
        inputs: &Inputs,
    ) -> Result<Outputs> {
        Ok(match op {
            TableOp::Open => {
                let number = operator.options_as::<HashtableOptions>().table_id;
                smallvec![Value::new(&[1], vec![number as i32])]
            }
            TableOp::Import => {
                self.import(handle(inputs)?, inputs.get(1)?, inputs.get(2)?)?;
                smallvec![]
            }
            TableOp::Find => {
                let table = self.tables.get(&handle(inputs)?);
                let table =
                    table.ok_or_else(|| invalid!("nothing has been imported into its table"))?;
                smallvec![table.find(inputs.get(1)?, inputs.get(2)?)?]
            }
            TableOp::Size => {
                let size = self.tables.get(&handle(inputs)?).map_or(0, |table| table.entries.len());
                smallvec![Value::new(&[1], vec![size as i64])]
            }
        })
    }

    /// Only the first import into a table counts, and the first entry with each key.
    fn import(&mut self, number: i32, keys: &Value, values: &Value) -> Result<()> {
        if keys.ty() == values.ty() || keys.shape() != values.shape() {
            return Err(invalid!("its keys and its values do not pair strings with integers"));
        }
        if let Entry::Vacant(place) = self.tables.entry(number) {
            let pairs = items(keys)?.into_iter().zip(items(values)?).rev();
            let entries = pairs.map(|(key, value)| (key.to_vec(), value.to_vec())).collect();
            place.insert(HashTable { key_type: keys.ty(), entries });
            self.bytes += keys.bytes() + values.bytes();
        }
        Ok(())
    }
}

impl HashTable {
    fn find(&self, keys: &Value, default: &Value) -> Result<Value> {
        let fits = keys.ty() == self.key_type && default.ty() != self.key_type;
        let missing = items(default)?.first().copied().filter(|_| fits);
        let missing =
            missing.ok_or_else(|| invalid!("its keys or its default do not fit its table"))?;
        let look_up = |key| self.entries.get(key).map_or(missing, Vec::as_slice);
        let found: Vec<_> = items(keys)?.into_iter().map(look_up).collect();
        limits::TENSOR_BYTES.check(found.iter().map(|item| item.len()).sum::<usize>())?;
        match default.ty() {
            TensorType::String => Value::from_strings(keys.shape(), &found),
            ty => Value::from_payload(ty, keys.shape(), &found.concat().into()),
        }
    }
}

/// The bytes of each element of a tensor of strings or of `INT64`.
fn items(value: &Value) -> Result<Vec<&[u8]>> {
    match value.ty() {
        TensorType::String => value.strings(),
        _ => Ok(value.elements::<i64>()?.iter().map(bytemuck::bytes_of).collect()),
    }
}
