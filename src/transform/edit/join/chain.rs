//! Makes one function of the two entry points, with one signature.

use rustc_hash::{FxHashMap, FxHashSet};

use super::seam::{Edge, Link, Seam};
use super::{Half, Pair};
use crate::base::{ByteString, Context, Result, Warning, warning};
use crate::ir::{EntryPoint, Function, Module, PortTarget, SignatureEntry, SignaturePort, ValueId};
use crate::transform::edit::fresh::FreshNames;
use crate::transform::edit::{Side, catalog, offer};
use crate::transform::rewrite::{Rewriter, Tensor};

/// Moves the second's entry point into the first's. Its tensors are numbered from `offset` on.
pub fn link(pair: &mut Pair, seam: &Seam, offset: usize) -> Result<()> {
    link_signatures(pair, seam);
    let [module, second] = &mut pair.modules;
    let tail = second.functions.remove(0);

    let feed = |&link: &Link| source(&mut Rewriter::new(module, 0), &tail, link);
    let sources: Vec<_> = seam.links.iter().map(feed).collect::<Result<_>>()?;
    let head = &mut module.functions[0];
    let counts = Side::BOTH.map(|side| side.values(head).len());
    head.absorb(&tail);
    let value = |function: &Function, side: Side, Edge { half, position }| {
        let start = if half == Half::First { 0 } else { counts[side as usize] };
        let value = side.values(function)[start + position];
        function.tensor(value).map_or(value, Tensor::id)
    };

    let mut rewriter = Rewriter::new(module, 0);
    for (link, source) in seam.links.iter().zip(sources) {
        let input = Edge { half: Half::Second, position: link.input };
        rewriter.replace_uses(value(rewriter.function(), Side::Input, input), source)?;
    }
    let [inputs, outputs]: [Vec<_>; 2] = Side::BOTH.map(|side| {
        seam.edges(side).iter().map(|&edge| value(rewriter.function(), side, edge)).collect()
    });
    rewriter.set_outputs(&outputs);
    rewriter.set_inputs(&inputs);
    pair.warnings.extend(separate_tensors(module, offset));
    Ok(())
}

/// The tensor that feeds an input of `tail`: the linked output, requantized if its scale differs.
fn source(rewriter: &mut Rewriter<'_>, tail: &Function, link: Link) -> Result<ValueId> {
    let output = rewriter.tensor(Side::Output.values(rewriter.function())[link.output])?;
    let input = Side::Input.values(tail)[link.input];
    let (ty, name) = (tail.type_of(input), tail.name_of(input).cloned().unwrap_or_default());
    let is_along_same_axis = output.ty().quantized_dimension() == ty.quantized_dimension();
    if is_along_same_axis && output.ty().quantization().eq(ty.quantization()) {
        return Ok(output.id());
    }
    let (output, mention) = (output.id(), Side::Output.mention(output));
    let name_for_message = name.abridged_tensor_name();
    let place = || format!("requantizing {mention} for input \"{name_for_message}\"");
    let requantized = rewriter.convert(output, ty, None).within(place)?;
    rewriter.set_name(requantized, name)?;
    Ok(requantized)
}

/// The chain has the key of the first's signature, or else that of the second's.
fn link_signatures(Pair { modules, warnings }: &mut Pair, seam: &Seam) {
    let [head, tail] =
        modules.each_ref().map(|one| offer::named_after_tensors(&one.functions[0], "".into()));
    let [first, second] = modules;
    let mut of_tail = second.signatures.extract_if(.., |one| one.entry == tail.entry);
    let (tail_signature, others) = (of_tail.next(), of_tail.collect::<Vec<_>>());

    let mut keys = FxHashSet::default();
    for signature in first.signatures.iter_mut().filter(|one| one.entry == head.entry) {
        let halves = [&*signature, tail_signature.as_ref().unwrap_or(&tail)];
        *signature = chained(halves, signature, &head.entry, seam, warnings);
        keys.insert(signature.key.clone());
    }
    if keys.is_empty()
        && let Some(signature) = &tail_signature
    {
        keys.insert(signature.key.clone());
        let adopted = chained([&head, signature], signature, &head.entry, seam, warnings);
        second.signatures.insert(0, adopted);
        first.functions[0].is_entry = true;
    }
    for SignatureEntry { key, .. } in tail_signature.iter().chain(&others) {
        if !keys.contains(key) {
            let key = key.abridged();
            warnings.push(warning!(
                Signature,
                "the second model's key \"{key}\" was dropped: the chain already has one"
            ));
        }
    }
}

fn chained(
    halves: [&SignatureEntry; 2],
    keyed: &SignatureEntry,
    entry: &EntryPoint,
    seam: &Seam,
    warnings: &mut Vec<Warning>,
) -> SignatureEntry {
    let [inputs, outputs] = Side::BOTH.map(|side| ports(halves, side, seam, warnings));
    let (key, deprecated_tag) = (keyed.key.clone(), keyed.deprecated_tag.clone());
    SignatureEntry { key, entry: entry.clone(), inputs, outputs, deprecated_tag }
}

fn ports(
    halves: [&SignatureEntry; 2],
    side: Side,
    seam: &Seam,
    warnings: &mut Vec<Warning>,
) -> Vec<SignaturePort> {
    let places: FxHashMap<Edge, u32> = seam.edges(side).iter().copied().zip(0..).collect();
    let (mut ports, mut names) = ([Vec::new(), Vec::new()], FreshNames::default());
    for half in Half::BOTH {
        for SignaturePort { name: old, slot } in side.ports(halves[half as usize]) {
            let slot = match *slot {
                PortTarget::Position(at) => match places.get(&Edge { half, position: at as usize })
                {
                    Some(&place) => PortTarget::Position(place),
                    None => continue,
                },
                inner => inner,
            };
            let name = names.claim(old);
            if name != *old {
                warnings.push(renamed(&format!("the signature's {}", side.name()), old, &name));
            }
            ports[half as usize].push(SignaturePort { name, slot });
        }
    }
    if side == Side::Output {
        ports.reverse();
    }
    ports.concat()
}

/// Of two tensors with one name, an input or output keeps it, and else that of the first model.
fn separate_tensors(module: &mut Module, offset: usize) -> Vec<Warning> {
    let function = &module.functions[0];
    let edges = Side::BOTH.into_iter().flat_map(|side| side.values(function));
    let edges: FxHashSet<_> = edges.filter_map(|&edge| Some(function.tensor(edge)?.id())).collect();
    let is_edge = |tensor: &catalog::Listed| tensor.values.iter().any(|id| edges.contains(id));
    let is_second =
        |tensor: &catalog::Listed| tensor.address.is_none_or(|at| at.tensor as usize >= offset);
    let mut tensors = catalog::tensors(module);
    tensors.retain(|one| (one.function, one.block) == (0, function.body()) && !one.name.is_empty());
    tensors.sort_by_key(|tensor| (!is_edge(tensor), is_second(tensor)));

    let mut fresh = FreshNames::besides(tensors.iter().map(|tensor| tensor.name.clone()));
    let (mut owners, mut warnings) = (FxHashMap::default(), Vec::new());
    for mut tensor in tensors {
        // Only a clash between the models is mended. A name that one model has twice stays.
        let owner_is_second = *owners.entry(tensor.name.clone()).or_insert(is_second(&tensor));
        if owner_is_second != is_second(&tensor) {
            let name = fresh.claim(&tensor.name);
            if is_edge(&tensor) {
                warnings.push(renamed("the second model's tensor", &tensor.name, &name));
            }
            tensor.rename(module, name);
        }
    }
    warnings
}

fn renamed(what: &str, old: &ByteString, new: &ByteString) -> Warning {
    let [old, new] = [old, new].map(ByteString::abridged_tensor_name);
    warning!(Interface, "{what} \"{old}\" is now \"{new}\", as both models have that name")
}
