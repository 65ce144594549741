//! What each op computes, for the cases in `testdata/stablehlo` and `testdata/running`.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use tflir::TensorType::{Bf16, Bool, Complex64, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32};
use tflir::report::{Computed, TensorInfo};
use tflir::{Array, Element, Model, Result, RunOptions, Samples, TensorType, Tensors};

use crate::fuzzing::notation::{self, Case, STABLEHLO_FAMILIES, Verdict};
use crate::schema::generated::model::BuiltinOperator;
use crate::support::{expect, from_json};

const OTHERS: (&str, &str) = ("others", include_str!("../../testdata/running/others.txt"));
/// The second sample meets the state that the first one left.
const SAMPLES: usize = 2;
const MOST_SHOWN: usize = 40;
/// An integer may be an index or a divisor. It gets the first of these ranges that its op takes.
const INTEGER_RANGES: [[i64; 2]; 3] = [[-9, 9], [0, 1], [1, 1]];

/// The cases of each family. One that only StableHLO refuses is left out.
fn families() -> impl Iterator<Item = (&'static str, Vec<Case>)> {
    STABLEHLO_FAMILIES.iter().copied().chain([OTHERS]).map(|(family, text)| {
        let cases = notation::lines(text).map(notation::case);
        let is_wanted = |case: &Case| family == OTHERS.0 || case.verdict != Verdict::Refused;
        (family, cases.filter(is_wanted).collect())
    })
}

fn input(tensor: &TensorInfo, [lowest, highest]: [i64; 2], random: &mut Rng) -> Result<Array> {
    let sizes = tensor.shape.iter().map(|&size| usize::try_from(size).unwrap_or(1));
    let shape: Vec<_> = [SAMPLES].into_iter().chain(sizes).collect();
    let count: usize = shape.iter().product();
    let mut floats =
        |count| -> Vec<_> { (0..count).map(|_| random.i32(-128..=128) as f32 / 64.0).collect() };
    match tensor.ty {
        F16 | Bf16 | F32 | F64 => Array::from_slice(&shape, &floats(count)),
        Complex64 => {
            let parts = floats(2 * count);
            Array::new(Complex64, &shape, parts.into_iter().flat_map(f32::to_le_bytes).collect())
        }
        Bool => Array::new(Bool, &shape, (0..count).map(|_| random.u8(0..2)).collect()),
        TensorType::String => {
            let sentences = (0..count).flat_map(|index| format!("a big {index} cat").into_bytes());
            Array::new(U8, &[&shape[..], &[11]].concat(), sentences.collect())
        }
        ty @ (I8 | U8 | I16) if tensor.quantization.is_some() => {
            let size = count * ty.bits().unwrap() / 8;
            Array::new(ty, &shape, (0..size).map(|_| random.u8(..)).collect())
        }
        _ => {
            let integers: Vec<_> = (0..count).map(|_| random.i64(lowest..=highest)).collect();
            Array::from_slice(&shape, &integers)
        }
    }
}

/// Gives the outputs and then the inputs. The model and these arrays are also saved as `file`, for
/// `tools/check_runs.py` to hold against the real runtime.
fn run(model: &Model, case: &Case, range: [i64; 2], file: &Path) -> Result<Vec<Computed>> {
    let (inputs, mut random) = (&model.inspect().subgraphs[0].inputs, Rng::with_seed(0));
    let names: Vec<_> = inputs.iter().map(|one| format!("@{}", one.site.tensor.unwrap())).collect();
    let arrays = inputs.iter().map(|tensor| input(tensor, range, &mut random));
    let samples = Samples::from_arrays(names.iter().zip(arrays.collect::<Result<Vec<_>>>()?));
    let mut options = RunOptions::default();
    (options.tensors, options.micro) = (Tensors::Named(names), case.is_micro);
    let (computed, _warnings) = model.run_with(&samples, &options)?;
    model.write_run(file.with_extension("npz"), &samples, &options)?;
    model.write(file.with_extension("tflite"))?;
    Ok(computed)
}

fn numbers(array: &Array) -> Vec<String> {
    fn all<T: Element + Debug>(array: &Array) -> Vec<String> {
        let bytes = array.bytes().into_owned();
        let flat = Array::new(T::TYPE, &[bytes.len() / size_of::<T>()], bytes).unwrap();
        flat.values::<T>().unwrap().map(|number| format!("{number:?}")).collect()
    }
    let array = array.widened();
    match array.ty() {
        F32 | Complex64 => all::<f32>(&array),
        F64 => all::<f64>(&array),
        I8 => all::<i8>(&array),
        I16 => all::<i16>(&array),
        I32 => all::<i32>(&array),
        I64 => all::<i64>(&array),
        U8 | Bool => all::<u8>(&array),
        U16 => all::<u16>(&array),
        U32 => all::<u32>(&array),
        ty => panic!("no case has {ty}"),
    }
}

fn show(label: &str, Computed { name, ty, array, .. }: &Computed) -> String {
    let elements = match ty {
        TensorType::String => {
            let (bytes, length) = (array.bytes(), array.shape()[array.shape().len() - 1]);
            let text = |item| format!("{:?}", String::from_utf8_lossy(item).trim_end_matches('\0'));
            bytes.chunks(length).map(text).collect()
        }
        _ => numbers(array),
    };
    // The end of the last sample depends on all state.
    let shown = &elements[elements.len().saturating_sub(MOST_SHOWN)..];
    let cut = if shown.len() < elements.len() { "... " } else { "" };
    format!("  {label} {name} {ty}{:?} {cut}{}\n", array.shape(), shown.join(" "))
}

/// The last digits of a float depend on the processor, so one that is close takes the old spelling.
fn with_old_digits(actual: &str, name: &str) -> String {
    let old = fs::read_to_string(Path::new("testdata/expected").join(name)).unwrap_or_default();
    let mut old_words = old.split_inclusive([' ', '\n']);
    let float =
        |word: &str| word.trim_end().parse::<f32>().ok().filter(|_| word.contains(['.', 'e']));
    let is_close = |was: f32, is: f32| (is - was).abs() <= 1e-5 * was.abs().max(1.0);
    let ends_line = |word: &str| word.ends_with('\n');
    let respell =
        |word| match old_words.next().and_then(|old| Some((old, float(old)?, float(word)?))) {
            Some((old, was, is)) if is_close(was, is) && ends_line(old) == ends_line(word) => old,
            _ => word,
        };
    actual.split_inclusive([' ', '\n']).map(respell).collect()
}

#[test]
fn each_case_gives_its_values_or_its_error() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("running");
    fs::create_dir_all(&folder).unwrap();
    let mut misjudged = String::new();
    for (family, cases) in families() {
        let mut transcript = String::new();
        for (number, case) in cases.iter().enumerate() {
            let model = from_json(&case.model).unwrap_or_else(|e| panic!("{}: {e}", case.line));
            let runtime = if case.is_micro { "micro" } else { "litert" };
            let file = folder.join(format!("{runtime}_{family}_{number}"));
            let tries = INTEGER_RANGES.iter().map(|&range| run(&model, case, range, &file));
            let mut failure = None;
            let found = tries.filter_map(|tried| tried.map_err(|e| failure = Some(e)).ok()).next();
            let mut lines = format!("{}\n", case.line);
            if let Some(computed) = &found {
                let count = model.inspect().subgraphs[0].outputs.len();
                let (outputs, inputs) = computed.split_at(count);
                lines.extend(inputs.iter().map(|input| show("in ", input)));
                lines.extend(outputs.iter().map(|output| show("out", output)));
            } else {
                lines += &format!("  error: {}\n", failure.unwrap());
            }
            if found.is_none() != (case.verdict == Verdict::Refused) {
                misjudged += &lines;
            }
            transcript += &lines;
        }
        let name = format!("running/{family}.txt");
        expect(&name, &with_old_digits(&transcript, &name));
    }
    assert!(misjudged.is_empty(), "\n{misjudged}");
}

#[test]
fn every_op_runs_in_some_case_or_is_documented_as_refused() {
    let cases = families().flat_map(|(_, cases)| cases);
    let running = cases.filter(|case| case.verdict != Verdict::Refused);
    let running: BTreeSet<_> = running.flat_map(|case| case.line.split(' ')).collect();
    let (_, table) =
        include_str!("../../docs/guides/running.md").split_once("| Ops | Why |").unwrap();
    let table = table.lines().skip(1).take_while(|line| line.starts_with('|'));
    let refused: BTreeSet<_> = table.flat_map(|row| row.split('`')).collect();
    let is_wrong = |op: &&&str| running.contains(*op) == refused.contains(*op);
    let wrong: Vec<_> = BuiltinOperator.members.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "these ops are in neither list, or in both: {wrong:?}");
}
