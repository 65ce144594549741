//! Functions without a body. A model has no place for one, so nothing may refer to it.

use rustc_hash::FxHashMap;

use super::ast::{ParsedOp, builtin};
use super::remarks::Remarks;
use crate::base::{ByteString, Result, unsupported, warning};
use crate::ir::{Attribute, Function};

/// The offset of each declaration in the text, by the name of its function.
pub struct Declarations(FxHashMap<ByteString, usize>);

impl Declarations {
    /// Takes the declarations out of the operations of a module.
    pub fn take(ops: &mut Vec<ParsedOp<'_>>, remarks: &Remarks) -> Result<Self> {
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
        ops.retain(|op| !is_declaration(op));
        Ok(Self(declared))
    }

    pub fn refuse_uses(&self, functions: &[Function]) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let mut symbols = Vec::new();
        for function in functions {
            let of_ops = function.walk().map(|op| function.op(op).attributes());
            for (_, value) in of_ops.chain([&function.attributes]).flat_map(|all| all.iter()) {
                value.collect_symbols(&mut symbols);
            }
        }
        match symbols.iter().find_map(|name| self.0.get_key_value(name)) {
            Some((name, &at)) => Err(needs_body(name, "the text refers to it").at(at)),
            None => Ok(()),
        }
    }
}

/// In the generic form, a declaration has a region with no block in it.
fn is_declaration(op: &ParsedOp<'_>) -> bool {
    op.name == builtin::FUNCTION
        && op.regions.iter().all(|body| body.ops.is_empty() && body.arguments.is_empty())
}

fn needs_body(name: &ByteString, reason: &str) -> crate::base::Error {
    unsupported!("@{name} needs a body, since {reason} and a model cannot run code outside it")
}
