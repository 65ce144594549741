//! Operations in the generic form, and their regions.

use super::printer::Printer;
use super::scope::FunctionContext;
use crate::base::Payload;
use crate::convert::text::tensor_proto;
use crate::ir::dialect;
use crate::ir::{Attribute, BlockId, OpId, Operation};
use crate::ops::names;

impl Printer<'_> {
    /// An operation on a new line, `depth` levels in.
    pub fn operation(&mut self, scope: &FunctionContext<'_>, id: OpId, depth: usize) {
        let op = scope.function.op(id);
        self.line(depth);
        let groups =
            op.results().map(|result| &scope.names[result.index()]).filter(|name| name.member == 0);
        self.list(groups, |out, name| {
            out.value_name(name);
            if name.group > 1 {
                out.put(":").number(name.group);
            }
            out
        });
        if op.results().len() > 0 {
            self.put(" = ");
        }
        let inner = self.custom_form(scope, id, depth).unwrap_or_else(|| {
            self.string(op.name()).generic_form(scope, op, depth);
            id
        });
        self.op_location(scope, id, inner);
    }

    /// All that follows the name.
    pub fn generic_form(
        &mut self,
        scope: &FunctionContext<'_>,
        op: &Operation,
        depth: usize,
    ) -> &mut Self {
        let def = op.def();
        let is_property = |name: &[u8]| {
            def.map_or_else(
                || dialect::tf::is_property(op.name(), name),
                |def| dialect::declares(def, name),
            )
        };
        let (properties, others): (smallvec::SmallVec<[_; 8]>, smallvec::SmallVec<[_; 8]>) =
            op.attributes().iter().partition(|(name, _)| is_property(name));
        let value = match op.name() {
            name if names::is_vhlo(name) => Self::versioned,
            _ if self.options.plain && def.is_some_and(|def| def.dialect.complex_as_proto) => {
                Self::constant_value
            }
            _ => Self::attribute,
        };
        self.put("(").operands(scope, op.operands()).put(")");
        if !properties.is_empty() {
            self.put(" <").dictionary(properties.into_iter(), value).put(">");
        }
        if !op.regions().is_empty() {
            self.put(" (")
                .list(op.regions(), |out, &block| out.region(scope, block, true, depth))
                .put(")");
        }
        if !others.is_empty() {
            self.put(" ").dictionary(others.into_iter(), value);
        }
        self.signature(scope, op)
    }

    /// ` : (operand types) -> result types`
    pub fn signature(&mut self, scope: &FunctionContext<'_>, op: &Operation) -> &mut Self {
        self.put(" : ")
            .function_type(scope.types(op.operands().iter().copied()), scope.types(op.results()))
    }

    /// LiteRT prints a complex constant as a TensorProto.
    fn constant_value(&mut self, attribute: &Attribute) -> &mut Self {
        let elements = attribute
            .as_elements()
            .filter(|elements| elements.is_modest() && self.options.weights == Default::default());
        match elements.and_then(|elements| Some((tensor_proto::write(elements)?, elements.ty()))) {
            Some((proto, ty)) => self
                .put("#tf_type<tensor_proto : ")
                .hex("", &Payload::from(proto))
                .put("> : ")
                .ty(ty),
            None => self.attribute(attribute),
        }
    }

    pub fn region(
        &mut self,
        scope: &FunctionContext<'_>,
        block: BlockId,
        with_arguments: bool,
        depth: usize,
    ) -> &mut Self {
        self.put("{");
        if with_arguments {
            self.block_label(scope, block, depth);
        }
        scope.function.ops(block).for_each(|op| self.operation(scope, op, depth + 1));
        self.line(depth).put("}")
    }

    /// `^bb0(%arg0: type):`, unless the block has no arguments.
    pub fn block_label(&mut self, scope: &FunctionContext<'_>, block: BlockId, depth: usize) {
        let arguments = scope.function.arguments(block);
        if !arguments.is_empty() {
            self.line(depth)
                .put("^bb0(")
                .list(arguments, |out, &argument| out.argument(scope, block, argument))
                .put("):");
        }
    }

    pub fn argument(
        &mut self,
        scope: &FunctionContext<'_>,
        block: BlockId,
        argument: crate::ir::ValueId,
    ) -> &mut Self {
        self.operand(scope, argument)
            .put(": ")
            .ty(scope.function.type_of(argument))
            .argument_location(scope, block, argument)
    }
}
