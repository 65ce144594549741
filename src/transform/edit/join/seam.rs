//! Which outputs of the first model feed which inputs of the second, and whether they can.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Half;
use crate::base::typo::listing;
use crate::base::{Context, Result, invalid, unsupported};
use crate::ir::calls::CallGraph;
use crate::ir::{Function, Module, Type};
use crate::transform::edit::Side;
use crate::transform::edit::select::Names;
use crate::transform::rewrite::Tensor;

/// An output of the first model and the input of the second that it feeds, by their positions.
#[derive(Clone, Copy)]
pub struct Link {
    pub output: usize,
    pub input: usize,
}

/// An input or an output of one of the two models.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    pub half: Half,
    pub position: usize,
}

pub struct Seam {
    /// There is at least one.
    pub links: Vec<Link>,
    /// Whether an input now gets another size than the one that its model stores.
    pub changes_shapes: bool,
    inputs: Vec<Edge>,
    outputs: Vec<Edge>,
}

impl Seam {
    pub fn between(modules: [&Module; 2], connections: &[(&str, &str)]) -> Result<Self> {
        let first = entry(modules[0]).within(|| Half::First.to_string())?;
        let second = entry(modules[1]).within(|| Half::Second.to_string())?;
        let links = match connections {
            [] => in_order(first, second)?,
            _ => as_named(modules, connections)?,
        };
        let (mut used, mut fed) = (FxHashSet::default(), FxHashSet::default());
        let mut changes_shapes = false;
        for &Link { output, input } in &links {
            let source = tensor(first, Side::Output, output)?;
            let target = tensor(second, Side::Input, input)?;
            if !fed.insert(input) {
                let target = Side::Input.mention(target);
                return Err(invalid!("{target} of the second model is connected twice"));
            }
            used.insert(output);
            require_fit(source, target)?;
            changes_shapes |= source.stored()?.shape != target.stored()?.shape;
        }

        let edges = |half, function, side: Side, taken: &FxHashSet<usize>| -> Vec<_> {
            let open = (0..side.values(function).len()).filter(|at| !taken.contains(at));
            open.map(|position| Edge { half, position }).collect()
        };
        let none = FxHashSet::default();
        let mut inputs = edges(Half::First, first, Side::Input, &none);
        inputs.extend(edges(Half::Second, second, Side::Input, &fed));
        let mut outputs = edges(Half::Second, second, Side::Output, &none);
        outputs.extend(edges(Half::First, first, Side::Output, &used));
        Ok(Self { links, changes_shapes, inputs, outputs })
    }

    /// Where each input or output of the chain comes from.
    pub fn edges(&self, side: Side) -> &[Edge] {
        match side {
            Side::Input => &self.inputs,
            Side::Output => &self.outputs,
        }
    }
}

fn entry(module: &Module) -> Result<&Function> {
    let (entry, calls) = (module.entry()?, CallGraph::of_module(module));
    match module.entry_index().and_then(|position| calls.calls_to(position).first()) {
        Some(site) => Err(unsupported!(
            "\"{}\" calls subgraph 0, so its inputs and outputs must stay as they are",
            module.functions[site.caller].name()
        )),
        None => Ok(entry),
    }
}

fn tensor(function: &Function, side: Side, position: usize) -> Result<Tensor<'_>> {
    let tensor = function.tensor(side.values(function)[position]);
    tensor.ok_or_else(|| invalid!("{} {position} is left out, so it cannot be joined", side.name()))
}

fn in_order(first: &Function, second: &Function) -> Result<Vec<Link>> {
    let count = Side::Output.values(first).len();
    if count > 0 && count == Side::Input.values(second).len() {
        return Ok((0..count).map(|position| Link { output: position, input: position }).collect());
    }
    Err(invalid!(
        "the first model has {}, and the second has {}; \
         `--connect OUTPUT=INPUT` says which belong together",
        inventory(first, Side::Output),
        inventory(second, Side::Input)
    ))
}

/// As in `2 outputs ("boxes", "scores")`.
fn inventory(function: &Function, side: Side) -> String {
    let name = |&value| {
        let name = function.tensor(value).and_then(Tensor::name).cloned().unwrap_or_default();
        format!("\"{}\"", name.abridged_tensor_name())
    };
    let (values, noun) = (side.values(function), side.name());
    match values.len() {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun} ({})", name(&values[0])),
        count => format!("{count} {noun}s ({})", listing(values.iter().map(name))),
    }
}

fn as_named(modules: [&Module; 2], connections: &[(&str, &str)]) -> Result<Vec<Link>> {
    let (outputs, inputs): (Vec<_>, Vec<_>) = connections.iter().copied().unzip();
    let outputs = positions(modules[0], Side::Output, &outputs).within(|| Half::First.to_string());
    let inputs = positions(modules[1], Side::Input, &inputs).within(|| Half::Second.to_string());
    Ok(outputs?.into_iter().zip(inputs?).map(|(output, input)| Link { output, input }).collect())
}

/// The place of each of the `wanted` tensors on one side of subgraph 0.
fn positions(module: &Module, side: Side, wanted: &[&str]) -> Result<Vec<usize>> {
    let (entry, names) = (module.entry()?, Names::of(module));
    let entry_index = module.entry_index();
    let places: FxHashMap<_, _> = (side.values(entry).iter().enumerate().rev())
        .filter_map(|(position, &value)| Some((entry.tensor(value)?.id(), position)))
        .collect();
    let position = |name: &&str| {
        let tensor = &names.tensors[names.find(name)?[0].tensor];
        let found = tensor.values.iter().find_map(|value| places.get(value));
        match found {
            Some(&position) if Some(tensor.function) == entry_index => Ok(position),
            _ => Err(invalid!(
                "the tensor {tensor} is no {} of subgraph 0, which has {}",
                side.name(),
                inventory(entry, side)
            )),
        }
    };
    wanted.iter().map(position).collect()
}

fn require_fit(source: Tensor<'_>, target: Tensor<'_>) -> Result<()> {
    let (from, to) = (source.ty(), target.ty());
    let (output, input) = (Side::Output.mention(source), Side::Input.mention(target));
    if target.is_variable() {
        return Err(unsupported!("{input} of the second model is state that operators update"));
    }
    let kind = |ty: &Type| (ty.storage(), ty.uniform().is_some());
    let hint = if kind(from) != kind(to) {
        let has_scale = from.uniform().is_some() || to.uniform().is_some();
        if has_scale { "; `tflir edit --io-type` converts a quantized one" } else { "" }
    } else if !shapes_agree(from, to) {
        "; `tflir edit --input-shape` changes an input's shape"
    } else {
        return Ok(());
    };
    Err(invalid!(
        "{output} of the first model is {}, but {input} of the second is {}{hint}",
        described(from),
        described(to)
    ))
}

/// What is dynamic or unknown agrees with anything.
fn shapes_agree(one: &Type, other: &Type) -> bool {
    let Some((one, other)) = one.shape().zip(other.shape()) else { return true };
    let agree = |(&a, &b): (&i32, &i32)| a == b || a == Type::DYNAMIC || b == Type::DYNAMIC;
    one.len() == other.len() && one.iter().zip(other).all(agree)
}

/// As in `quantized INT8 [1, 10]`.
fn described(ty: &Type) -> String {
    let quantized = if ty.uniform().is_some() { "quantized " } else { "" };
    let shape = ty.shape().map_or_else(|| "of any shape".to_owned(), |shape| format!("{shape:?}"));
    format!("{quantized}{} {shape}", ty.storage().unwrap_or_default())
}
