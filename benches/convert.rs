//! Times convert, import and export beside a file copy, on models that it makes itself.
//!
//! `cargo bench` runs every workload; `cargo bench -- chain` those whose name holds a word.
//! Each graph comes in two sizes, so that anything worse than linear shows as a ratio above 10.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use tflir::ir::{Elements, Function, OperationState, Type, ValueId};
use tflir::{Input, Module, PrintOptions, TensorType};

const RUNS: usize = 3;

/// A name, the smaller of two sizes, and how to make the model.
type Workload = (&'static str, usize, fn(usize) -> Result<Module>);

/// The workload that is edited too.
const WIDE: &str = "inputs of one op";

/// The workload in which a pass infers shapes too.
const CHAIN: &str = "chain of equal names";

const WORKLOADS: [Workload; 7] = [
    ("layers", 5_000, |count| layers(count, 16)),
    ("weights", 6, |count| layers(count, 2048)),
    (CHAIN, 10_000, chain),
    ("users of one value", 10_000, users),
    ("buffers of equal size", 10_000, buffers),
    ("subgraphs", 1_000, subgraphs),
    (WIDE, 16_000, inputs_of_one_op),
];

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let folder = tempfile::tempdir()?;
    let [model, text, out] =
        ["model.tflite", "model.mlir", "out"].map(|name| folder.path().join(name));
    println!(
        "{:24}{:>8}{:>9}{:>9}{:>9}{:>9}{:>9}   (ms)",
        "workload", "size", "build", "convert", "import", "export", "copy"
    );
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    for (name, small, make) in WORKLOADS.into_iter().filter(|(name, ..)| wanted(name)) {
        for size in [small, 10 * small] {
            let times = [
                median(&model, || Ok(make(size)?.write(&model).map(drop)?))?,
                median(&out, || Ok(tflir::read(&model)?.write(&out).map(drop)?))?,
                median(&text, || {
                    Ok(tflir::read(&model)?.write_text(&text, &PrintOptions::default())?)
                })?,
                median(&out, || Ok(Module::parse(Input::map(&text)?)?.write(&out).map(drop)?))?,
                median(&out, || Ok(fs::copy(&model, &out).map(drop)?))?,
            ];
            let cells = times.map(|time| format!("{:9.1}", time.as_secs_f64() * 1e3)).concat();
            println!("{name:24}{size:8}{cells}");
            if name == WIDE {
                time_edits(&model, &out)?;
            } else if name == CHAIN {
                time_inference(&model, &out)?;
            }
        }
    }
    Ok(())
}

/// Times the edits that change every input of the model.
fn time_edits(model: &Path, out: &Path) -> Result<()> {
    let whole = tflir::read(model)?;
    let inputs: Vec<_> = whole.entry()?.input_tensors().flatten().collect();
    let inputs = whole.spell(&inputs)?;
    let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
    let mut passage = whole.clone();
    passage.cut(&inputs, &inputs)?;

    let io_type = median(out, || Ok(whole.clone().set_io_type(TensorType::F32).map(drop)?))?;
    let join = median(out, || Ok(passage.clone().join(&whole, &[]).map(drop)?))?;
    println!("{:32} --io-type {io_type:.1?}, join {join:.1?}", "");
    Ok(())
}

/// Times a pass that infers the shapes of the last 100 operators, however many come before them.
fn time_inference(model: &Path, out: &Path) -> Result<()> {
    let mut module = tflir::read(model)?;
    let operators: Vec<_> = module.entry()?.operators().map(|operator| operator.id()).collect();
    let last = &operators[operators.len() - 100..];
    let infer = || Ok(module.rewrite_function("main", |pass| pass.infer_shapes(last)).map(drop)?);
    println!("{:32} infer 100 operators {:.1?}", "", median(out, infer)?);
    Ok(())
}

fn median(output: &Path, mut job: impl FnMut() -> Result<()>) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        if output.exists() {
            fs::remove_file(output)?;
        }
        let start = Instant::now();
        job()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[RUNS / 2])
}

/// A function under construction, all of whose operations give one row of floats.
struct Graph {
    function: Function,
    row: Type,
    input: ValueId,
}

impl Graph {
    fn new(name: &str, width: i32) -> Self {
        let (mut function, row) = (Function::new(name), Type::tensor(TensorType::F32, &[1, width]));
        let input = function.add_argument(function.body(), row.clone());
        Self { function, row, input }
    }

    fn add(&mut self, state: OperationState, ty: Type) -> Result<ValueId> {
        let op = self.function.append(self.function.body(), state.result_types([ty]))?;
        self.function.op(op).result(0).ok_or_else(|| anyhow::anyhow!("the operation has no result"))
    }

    fn op(&mut self, name: &str, operands: &[ValueId]) -> Result<ValueId> {
        self.add(OperationState::new(name).operands(operands.iter().copied()), self.row.clone())
    }

    fn finish(mut self, output: ValueId, module: &mut Module) -> Result<()> {
        let body = self.function.body();
        self.function.append(body, OperationState::new("func.return").operands([output]))?;
        module.add_function(self.function);
        Ok(())
    }
}

/// A model of one function that applies `step` to its input `count` times.
fn repeated(
    count: usize,
    width: i32,
    mut step: impl FnMut(&mut Graph, ValueId, usize) -> Result<ValueId>,
) -> Result<Module> {
    let (mut module, mut graph) = (Module::new(), Graph::new("main", width));
    let input = graph.input;
    let output = (0..count).try_fold(input, |x, index| step(&mut graph, x, index))?;
    graph.finish(output, &mut module).map(|()| module)
}

fn noise(seed: usize, count: usize) -> impl Iterator<Item = u32> {
    (1..=count as u64).map(move |index| {
        ((index + seed as u64 * count as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
    })
}

/// `x = tanh(x + x @ w)`, with int8 weights that have a scale for each channel.
fn layers(count: usize, width: i32) -> Result<Module> {
    let storage = Type::tensor(TensorType::I8, &[width, width]);
    repeated(count, width, |graph, x, index| {
        let scales: Vec<_> =
            noise(index, width as usize).map(|n| (1e-5 + n as f32 / 4e12, 0)).collect();
        let ty = storage.quantized(&scales, Some(0))?;
        let bytes = noise(index, (width * width / 4) as usize).flat_map(u32::to_le_bytes).collect();
        let constant = OperationState::new("tfl.pseudo_qconst").attribute("qtype", ty.clone());
        let weights =
            graph.add(constant.attribute("value", Elements::new(storage.clone(), bytes)?), ty)?;
        let bias = graph.add(OperationState::new("tfl.no_value"), Type::none())?;
        let product = graph.op("tfl.fully_connected", &[x, weights, bias])?;
        let sum = graph.op("tfl.add", &[x, product])?;
        graph.op("tfl.tanh", &[sum])
    })
}

fn chain(count: usize) -> Result<Module> {
    repeated(count, 4, |graph, x, _| {
        graph.op("tfl.tanh", &[x]).inspect(|&y| graph.function.set_name(y, "same"))
    })
}

fn users(count: usize) -> Result<Module> {
    repeated(count, 4, |graph, x, _| graph.op("tfl.add", &[x, graph.input]))
}

/// The constants differ only in their last element.
fn buffers(count: usize) -> Result<Module> {
    repeated(count, 128, |graph, x, index| {
        let mut values = [0.5; 128];
        values[127] = index as f32;
        let constant = OperationState::new("tfl.pseudo_const")
            .attribute("value", Elements::from_f32(&[1, 128], &values)?);
        let constant = graph.add(constant, graph.row.clone())?;
        graph.op("tfl.add", &[x, constant])
    })
}

/// One quantized `CONCATENATION` of all the inputs.
fn inputs_of_one_op(count: usize) -> Result<Module> {
    let ty = |rows| Type::tensor(TensorType::I8, &[rows, 4]).quantized(&[(0.5, 0)], None);
    let (mut module, mut function) = (Module::new(), Function::new("main"));
    let (body, row) = (function.body(), ty(1)?);
    let inputs: Vec<_> = (0..count).map(|_| function.add_argument(body, row.clone())).collect();
    let mut graph = Graph { function, row, input: inputs[0] };
    let concatenation = OperationState::new("tfl.concatenation").operands(inputs);
    let output = graph.add(concatenation.attribute("axis", 0), ty(count as i32)?)?;
    graph.finish(output, &mut module).map(|()| module)
}

fn subgraphs(count: usize) -> Result<Module> {
    let mut module = chain(1)?;
    for index in 1..count {
        let mut graph = Graph::new(&format!("graph_{index}"), 4);
        let output = graph.op("tfl.tanh", &[graph.input])?;
        graph.finish(output, &mut module)?;
    }
    Ok(module)
}
