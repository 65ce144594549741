//! The lines that open and close a function.

use super::printer::Printer;
use super::scope::FunctionContext;
use crate::convert::text::records::Writer;
use crate::ir::{Attribute, Attributes};

impl Printer<'_> {
    pub fn function_start(&mut self, scope: &FunctionContext<'_>) {
        let (function, interface) = (scope.function, scope.interface);
        let (body, none) = (function.body(), Attributes::default());
        let (arguments, outputs) = (function.arguments(body), function.outputs(body));
        let attributes =
            |side: usize, position: usize| interface.sides[side].get(position).unwrap_or(&none);
        let has_attributes =
            |side: usize| interface.sides[side].iter().any(|attributes| !attributes.is_empty());
        self.line(1);
        if self.options.generic {
            let list = |side: usize| interface.sides[side].iter().cloned().collect::<Attribute>();
            self.put("\"func.func\"() <{");
            if has_attributes(0) {
                self.put("arg_attrs = ").attribute(&list(0)).put(", ");
            }
            self.put("function_type = ").function_type(
                scope.types(arguments.iter().copied()),
                scope.types(outputs.iter().copied()),
            );
            if has_attributes(1) {
                self.put(", res_attrs = ").attribute(&list(1));
            }
            self.put(", sym_name = ").string(&function.name).put(if function.is_private {
                ", sym_visibility = \"private\""
            } else {
                ""
            });
            return self.put("}> ({").block_label(scope, body, 1);
        }

        self.put(if function.is_private { "func.func private " } else { "func.func " })
            .symbol(&function.name);
        self.put("(").list(arguments.iter().enumerate(), |out, (position, &argument)| {
            out.operand(scope, argument).put(": ").ty(function.type_of(argument));
            out.other_attributes(attributes(0, position), &[])
                .argument_location(scope, body, argument)
        });
        let (open, close) = match outputs.len() {
            0 => (")", ""),
            1 if !has_attributes(1) => (") -> ", ""),
            _ => (") -> (", ")"),
        };
        self.put(open).list(outputs.iter().enumerate(), |out, (position, &output)| {
            out.ty(function.type_of(output)).other_attributes(attributes(1, position), &[])
        });
        self.put(close).put(if interface.attributes.is_empty() { "" } else { " attributes" });
        self.other_attributes(&interface.attributes, &[]).put(" {");
    }

    pub fn function_end(&mut self, scope: &FunctionContext<'_>) {
        self.line(1).put("}");
        if self.options.generic {
            self.put(")").other_attributes(&scope.interface.attributes, &[]).put(" : () -> ()");
        }
        self.trailing_location(Writer::default(), &scope.function.location, scope.aliases);
    }
}
