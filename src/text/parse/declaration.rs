//! Functions without a body. A model has no place for one, so nothing may refer to it.

use rustc_hash::FxHashMap;

use super::ast::{Op, builtin};
use super::remarks::Remarks;
use crate::base::{ByteString, Result, unsupported, warning};
use crate::ir::Attribute;

/// Takes the declarations out of the operations of a module.
pub fn remove(ops: &mut Vec<Op<'_>>, remarks: &Remarks) -> Result<()> {
    let mut declared = FxHashMap::default();
    for op in ops.iter().filter(|op| is_declaration(op)) {
        let name = op.attributes.get(builtin::NAME).and_then(Attribute::as_string);
        let name = name.cloned().unwrap_or_default();
        let visibility = op.attributes.get(builtin::VISIBILITY).and_then(Attribute::as_string);
        if visibility.is_none_or(|visibility| visibility == "public") {
            return Err(needs_body(&name, "it is public").at(op.at));
        }
        remarks.add(op.at, warning!(Incomplete, "@{name} was left out, since it has no body"));
        declared.insert(name, op.at);
    }
    if declared.is_empty() {
        return Ok(());
    }
    ops.retain(|op| !is_declaration(op));

    let mut symbols = Vec::new();
    ops.iter().for_each(|op| collect_symbols(op, &mut symbols));
    match symbols.iter().find_map(|name| declared.get_key_value(name)) {
        Some((name, &at)) => Err(needs_body(name, "the text refers to it").at(at)),
        None => Ok(()),
    }
}

/// In the generic form, a declaration has a region with no block in it.
fn is_declaration(op: &Op<'_>) -> bool {
    op.name == builtin::FUNCTION
        && op.regions.iter().all(|body| body.ops.is_empty() && body.arguments.is_empty())
}

fn collect_symbols(op: &Op<'_>, symbols: &mut Vec<ByteString>) {
    op.attributes.iter().for_each(|(_, value)| value.collect_symbols(symbols));
    let inner = op.regions.iter().flat_map(|region| region.ops.iter());
    inner.for_each(|op| collect_symbols(op, symbols));
}

fn needs_body(name: &ByteString, reason: &str) -> crate::base::Error {
    unsupported!("@{name} needs a body, since {reason} and a model cannot run code outside it")
}
