//! Small models, one to a line, as the files in `testdata/rules` spell them.
//!
//! ```text
//! + CONV_2D f32[1,4,4,2] f32[3,2,2,2]=1 f32[3]=0 -> f32[1,4,4,3] Conv2DOptions stride_w=1 stride_h=1
//! ```
//!
//! - The first sign says what `check` must find; see [`Verdict`]. `micro` may follow it.
//! - An operator is its op, its inputs, `->`, its outputs, and then a table of options and fields.
//!   An op that the schema lacks is a custom one. Its fields follow `Map`.
//! - `;` separates operators, and `|` subgraphs.
//! - A tensor is `name:type[sizes]@scale/zero_point=values`, of which only the type and the sizes
//!   are needed. Values repeat to fill a constant. A size of `?` is dynamic. A last `!` makes a
//!   variable, and a last `%` a sparse tensor. A name alone is that tensor again, and `_` is none.
//! - A subgraph takes each tensor that nothing else gives a value, and gives the outputs of its
//!   last operator, or the tensors after the op `RETURN`.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use tflir::flexbuffer::Value;

use crate::schema::generated::model as schema;

macro_rules! families {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../testdata/", $folder, "/", $name, ".txt")))),*]
    };
}

/// The name and the text of each file.
pub const FAMILIES: &[(&str, &str)] = families!["rules":
    "activation",
    "binary",
    "control",
    "creation",
    "custom",
    "indexing",
    "layout",
    "micro",
    "recurrent",
    "reduction",
    "spatial",
    "stablehlo",
    "unary",
    "values",
    "weighted"
];

/// The same for `tflir stablehlo`, where the sign only says whether a case is refused.
pub const STABLEHLO_FAMILIES: &[(&str, &str)] = families!["stablehlo":
    "activation", "binary", "control", "creation", "indexing", "layout", "recurrent", "reduction",
    "spatial", "stablehlo", "unary", "weighted"
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `+`: the rules pass it, and infer the stored shapes of the last operator's outputs.
    Inferred,
    /// `?`: the rules pass it, but those shapes are not known before it runs.
    Open,
    /// `~`: the rules only warn.
    Doubtful,
    /// `-`: the rules give one error, since a kernel refuses it or gives wrong numbers.
    Refused,
}

pub struct Case {
    pub line: &'static str,
    pub verdict: Verdict,
    pub is_micro: bool,
    /// The op of the last operator of the first subgraph.
    pub op: &'static str,
    pub model: Json,
}

pub fn lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub fn case(line: &'static str) -> Case {
    let (sign, rest) = line.split_at(2);
    let verdict = match sign {
        "+ " => Verdict::Inferred,
        "? " => Verdict::Open,
        "~ " => Verdict::Doubtful,
        "- " => Verdict::Refused,
        _ => panic!("no verdict: {line}"),
    };
    let text = rest.trim_start_matches("micro ");
    let mut builder = Builder { buffers: vec![json!({})], ..Builder::default() };
    let subgraphs: Vec<_> = text.split(" | ").map(|subgraph| builder.subgraph(subgraph)).collect();
    let last = text.split(" | ").next().and_then(|main| main.rsplit(" ; ").next());
    Case {
        line,
        verdict,
        is_micro: text != rest,
        op: last.and_then(|operator| operator.split(' ').next()).unwrap(),
        model: json!({
            "version": 3,
            "operator_codes": builder.codes,
            "subgraphs": subgraphs,
            "buffers": builder.buffers,
        }),
    }
}

#[derive(Default)]
struct Builder<'a> {
    codes: Vec<Json>,
    buffers: Vec<Json>,
    tensors: Vec<Json>,
    inputs: Vec<i64>,
    names: HashMap<&'a str, i64>,
}

impl<'a> Builder<'a> {
    fn subgraph(&mut self, text: &'a str) -> Json {
        let (mut operators, mut outputs) = (Vec::new(), Vec::new());
        for operator in text.split(" ; ") {
            let (op, rest) = operator.split_once(' ').unwrap_or((operator, ""));
            let (inputs, rest) = rest.split_once("->").unwrap_or((rest, ""));
            let inputs: Vec<_> =
                inputs.split_whitespace().map(|word| self.tensor(word, true)).collect();
            if op == "RETURN" {
                outputs = inputs;
                continue;
            }
            let words: Vec<_> = rest.split_whitespace().collect();
            let table = words.iter().position(|word| word.starts_with(char::is_uppercase));
            let (results, options) = words.split_at(table.unwrap_or(words.len()));
            outputs = results.iter().map(|word| self.tensor(word, false)).collect();
            let mut operator = self::options(options);
            operator["opcode_index"] = json!(self.codes.len());
            (operator["inputs"], operator["outputs"]) = (json!(inputs), json!(outputs));
            operators.push(operator);
            self.codes.push(code(op));
        }
        self.names.clear();
        let (tensors, inputs) =
            (std::mem::take(&mut self.tensors), std::mem::take(&mut self.inputs));
        json!({ "tensors": tensors, "inputs": inputs, "outputs": outputs, "operators": operators })
    }

    fn tensor(&mut self, word: &'a str, is_read: bool) -> i64 {
        let Some((head, rest)) = word.split_once('[') else {
            return if word == "_" { -1 } else { self.names[word] };
        };
        let (name, ty) = head.split_once(':').unwrap_or(("", head));
        let (sizes, rest) = rest.split_once(']').unwrap();
        let sizes: Vec<i64> = items(sizes).map(|size| size.parse().unwrap_or(-1)).collect();
        let shape: Vec<_> = sizes.iter().map(|size| size.abs()).collect();
        let mut tensor = json!({ "type": type_name(ty), "shape": shape, "has_rank": true });
        if sizes != shape {
            tensor["shape_signature"] = json!(sizes);
        }
        let (is_variable, is_sparse) = (rest.ends_with('!'), rest.ends_with('%'));
        let rest = rest.trim_end_matches(['!', '%']);
        let (scales, values) = rest.split_once('=').unwrap_or((rest, ""));
        if let Some(scales) = scales.strip_prefix('@') {
            let pairs = items(scales).map(|pair| pair.split_once('/').unwrap_or((pair, "0")));
            let (scale, zero_point): (Vec<_>, Vec<_>) =
                pairs.map(|(a, b)| (value(a), value(b))).unzip();
            tensor["quantization"] = json!({ "scale": scale, "zero_point": zero_point });
        }
        if is_sparse {
            let levels: Vec<_> = shape.iter().map(|size| json!({ "dense_size": size })).collect();
            let order: Vec<_> = (0..shape.len()).collect();
            tensor["sparsity"] = json!({ "traversal_order": order, "dim_metadata": levels });
        }
        tensor["is_variable"] = json!(is_variable);
        let index = self.tensors.len() as i64;
        if !values.is_empty() {
            let elements = items(values).cycle().take(shape.iter().product::<i64>() as usize);
            let data: Vec<u8> = elements.flat_map(|element| bytes(ty, element)).collect();
            tensor["buffer"] = json!(self.buffers.len());
            self.buffers.push(json!({ "data": data }));
        } else if is_read && !is_variable {
            self.inputs.push(index);
        }
        self.names.insert(name, index);
        self.tensors.push(tensor);
        index
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split(',').filter(|item| !item.is_empty())
}

/// A number, a list or a truth as JSON spells it, or else the name of an enum's member.
fn value(text: &str) -> Json {
    serde_json::from_str(text).unwrap_or_else(|_| json!(text))
}

fn type_name(ty: &str) -> String {
    match ty.split_at(ty.find(|c: char| c.is_ascii_digit()).unwrap_or(0)) {
        ("f", bits) => format!("FLOAT{bits}"),
        ("i", bits) => format!("INT{bits}"),
        ("u", bits) => format!("UINT{bits}"),
        ("c", bits) => format!("COMPLEX{bits}"),
        _ => ty.to_uppercase(),
    }
}

fn bytes(ty: &str, element: &str) -> Vec<u8> {
    if ty == "f32" {
        return element.parse::<f32>().unwrap().to_le_bytes().into();
    }
    let width = ty[1..].parse().unwrap_or(8) / 8;
    element.parse::<i64>().unwrap().to_le_bytes()[..width].into()
}

fn code(op: &str) -> Json {
    match schema::BuiltinOperator.value_of(op) {
        // BROADCAST_TO has no first version.
        Some(code) => json!({
            "builtin_code": op,
            "deprecated_builtin_code": code.min(127),
            "version": if op == "BROADCAST_TO" { 2 } else { 1 },
        }),
        None => json!({ "builtin_code": "CUSTOM", "custom_code": op }),
    }
}

/// An operator that has only its options.
fn options(words: &[&str]) -> Json {
    let [table, fields @ ..] = words else { return json!({}) };
    let fields = fields.iter().map(|field| field.split_once('=').unwrap());
    let fields: Json = fields.map(|(name, text)| (name, value(text))).collect();
    if *table == "Map" {
        return json!({ "custom_options": Value::from_typed(&fields).unwrap().encode().unwrap() });
    }
    let is_first = schema::BuiltinOptions.member_named(table).is_some();
    let union = if is_first { "builtin_options" } else { "builtin_options_2" };
    json!({ format!("{union}_type"): table, union: fields })
}
