//! Makes a structurally sound model of any bytes, as the JSON that `Model::from_json` reads.
//!
//! No runtime would run most of them: types and shapes need not agree, as import does not ask that.

pub mod choices;
mod operator;
mod table;
mod tensor;

use choices::Choices;
use serde_json::{Value as Json, json};

pub fn model(bytes: &[u8]) -> Json {
    model_with(bytes, 0)
}

/// A model whose first subgraph has more operators than the library gives to one task.
pub fn large_model(bytes: &[u8]) -> Json {
    model_with(bytes, 2100)
}

fn model_with(bytes: &[u8], extra_operators: usize) -> Json {
    let mut choices = Choices::new(bytes);
    let subgraph_count = 1 + choices.below(4);
    let mut builder = Builder { choices, subgraph_count, codes: vec![], buffers: vec![json!({})] };
    let mut subgraphs = vec![builder.subgraph(extra_operators)];
    subgraphs.extend((1..subgraph_count).map(|_| builder.subgraph(0)));
    let signatures = builder.signatures(&subgraphs);
    let metadata: Vec<_> = (0..builder.choices.below(3)).map(|_| builder.metadata()).collect();
    json!({
        "version": 3,
        "description": builder.choices.name(),
        "operator_codes": builder.codes,
        "subgraphs": subgraphs,
        "buffers": builder.buffers,
        "signature_defs": signatures,
        "metadata": metadata,
    })
}

struct Builder<'a> {
    choices: Choices<'a>,
    subgraph_count: usize,
    codes: Vec<Json>,
    buffers: Vec<Json>,
}

impl Builder<'_> {
    fn subgraph(&mut self, extra_operators: usize) -> Json {
        let mut tensors = Vec::new();
        let inputs = self.new_tensors(&mut tensors, 2);
        let operators: Vec<_> = (0..extra_operators + self.choices.below(6))
            .map(|_| self.operator(&mut tensors))
            .collect();
        let mut outputs = self.choices.up_to(2, |choices| choices.below(tensors.len()));
        outputs.retain(|&index| index < tensors.len());
        json!({
            "name": self.choices.name(),
            "tensors": tensors,
            "inputs": inputs,
            "outputs": outputs,
            "operators": operators,
        })
    }

    fn operator(&mut self, tensors: &mut Vec<Json>) -> Json {
        let (code, mut operator) = operator::operator(&mut self.choices, self.subgraph_count);
        let known = self.codes.iter().position(|known| *known == code);
        operator["opcode_index"] = json!(known.unwrap_or_else(|| push(&mut self.codes, code)));
        // An LSTM has 24 operands, and a bidirectional one 48. Their state comes late.
        let most_inputs = self.choices.pick(&[4, 4, 4, 4, 4, 4, 24, 48]);
        let input_count = self.choices.below(most_inputs + 1);
        operator["inputs"] = (0..input_count).map(|_| self.operand(tensors)).collect();
        operator["outputs"] = json!(self.new_tensors(tensors, 2));
        if self.choices.one_in(16) {
            operator["intermediates"] = json!(self.new_tensors(tensors, 5));
        }
        operator
    }

    /// An earlier tensor, a new constant, new state, or none.
    fn operand(&mut self, tensors: &mut Vec<Json>) -> Json {
        match self.choices.below(9) {
            ..5 if !tensors.is_empty() => json!(self.choices.below(tensors.len())),
            7 => json!(-1),
            8 => {
                let mut state = tensor::tensor(&mut self.choices, tensors.len());
                state["is_variable"] = json!(true);
                json!(push(tensors, state))
            }
            _ => {
                let mut constant = tensor::tensor(&mut self.choices, tensors.len());
                let data = tensor::data(&mut self.choices, &constant);
                constant["buffer"] = json!(self.buffer(data));
                json!(push(tensors, constant))
            }
        }
    }

    fn new_tensors(&mut self, tensors: &mut Vec<Json>, most: usize) -> Vec<usize> {
        self.choices.up_to(most, |choices| {
            let tensor = tensor::tensor(choices, tensors.len());
            push(tensors, tensor)
        })
    }

    /// Now and then the data goes after the flatbuffer, or another's buffer is shared instead.
    fn buffer(&mut self, data: Vec<u8>) -> usize {
        match self.choices.below(12) {
            10 => self.choices.below(self.buffers.len()),
            11 => push(&mut self.buffers, json!({ "data": data, "offset": 1 })),
            _ => push(&mut self.buffers, json!({ "data": data })),
        }
    }

    fn signatures(&mut self, subgraphs: &[Json]) -> Vec<Json> {
        self.choices.up_to(2, |choices| {
            let index = choices.below(subgraphs.len());
            let [inputs, outputs] = ["inputs", "outputs"].map(|side| {
                let tensors = subgraphs[index][side].as_array().into_iter().flatten();
                tensors.map(|at| json!({ "name": choices.name(), "tensor_index": at })).collect()
            });
            let (inputs, outputs): (Json, Json) = (inputs, outputs);
            let key = choices.name();
            json!({ "signature_key": key, "subgraph_index": index, "inputs": inputs, "outputs": outputs })
        })
    }

    fn metadata(&mut self) -> Json {
        const NAMES: &[&str] = &[
            "note",
            "min_runtime_version",
            "model_control_dependencies",
            "keep_stablehlo_constant",
            "OfflineMemoryAllocation",
            "debug_metadata",
            "TFLITE_METADATA",
        ];
        let data = self.choices.up_to(12, |choices| choices.below(4) as u8);
        json!({ "name": self.choices.pick(NAMES), "buffer": self.buffer(data) })
    }
}

fn push(list: &mut Vec<Json>, item: Json) -> usize {
    list.push(item);
    list.len() - 1
}
