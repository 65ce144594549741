//! Brings up to date what regions repeat of the shapes outside them.

use rustc_hash::FxHashMap;

use super::outline::{CallingRegion, Outline};
use crate::ir::{BlockId, Function, Module, Type};

/// A region that only calls a function, as those of `tfl.while` do, has that function's types.
pub fn follow_callees(module: &mut Module, outline: &Outline) {
    for &CallingRegion { function, block, callee } in &outline.calling_regions {
        let callee = &module.functions[callee];
        let [arguments, results] = [Function::arguments, Function::outputs].map(|side| {
            Vec::from_iter(side(callee, callee.body()).iter().map(|&it| callee.type_of(it).clone()))
        });
        let function = &mut module.functions[function];
        let Some(call) = function.wrapped(block).map(|op| function.op(op)) else { continue };
        let arguments = function.arguments(block).iter().copied().zip(arguments);
        let pairs: Vec<(_, Type)> = arguments.chain(call.results().zip(results)).collect();
        for (value, ty) in pairs {
            if let Some(shape) = ty.shape() {
                function.set_type(value, function.type_of(value).with_shape(shape));
            }
        }
    }
}

/// The sizes and the dimensions of tensors, by their function, their block and their recorded index.
pub type Resized<'a> = FxHashMap<(usize, BlockId, u32), (&'a [i32], &'a [i32])>;

/// Resizes the inputs by which regions take outer values. Those inputs have no values of their own,
/// and are kept as spare tensors.
pub fn follow_captures(module: &mut Module, outline: &Outline, mut resized: Resized<'_>) {
    let mut regions: Vec<_> = outline.origins.iter().map(|it| (it.function, it.block)).collect();
    // A region passes its own inputs on to those in it, so the outer ones come first.
    regions.sort_by_cached_key(|&(function, block)| {
        let function = &module.functions[function];
        function.parent_op(block).map(|op| function.enclosing_ops(op).count())
    });
    for (position, block) in regions {
        let function = &mut module.functions[position];
        let Some((outer, pairs)) = captures(function, block) else { continue };
        for (passed, spare) in pairs {
            if let Some(&shape) = resized.get(&(position, outer, passed)) {
                resized.insert((position, block, spare), shape);
            }
        }
        for spare in &mut function.block_mut(block).record.spares {
            if let Some((sizes, dimensions)) = resized.get(&(position, block, spare.index)) {
                spare.tensor.set_shape(sizes, dimensions);
            }
        }
    }
}

/// The block around a region, and the recorded index of each tensor that it passes to the region
/// with that of the spare tensor which takes it.
fn captures(function: &Function, region: BlockId) -> Option<(BlockId, Vec<(u32, u32)>)> {
    let owner = function.operator(function.parent_op(region)?)?;
    let passed = owner.op.record()?.passed.as_ref()?;
    let pairs = passed.iter().zip(function.block(region).record.captures.as_ref()?);
    Some((owner.block()?, pairs.map(|(&passed, &spare)| (passed as u32, spare as u32)).collect()))
}
