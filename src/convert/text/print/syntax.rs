//! The custom forms of operations. One that does not fit its form is printed in the generic one.

use super::attribute::convolution_layouts;
use super::printer::Printer;
use super::scope::FunctionContext;
use crate::ir::dialect::options::{CONVOLUTION_DIMENSIONS, DOT_DIMENSIONS};
use crate::ir::dialect::syntax;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, BlockId, Function, OpId, Operation};
use crate::ops::names::attribute;
use crate::ops::{OpRole, Syntax};

impl Printer<'_> {
    /// Prints an operation from its name on. Returns the operation whose record the line carries.
    pub fn custom_form(
        &mut self,
        scope: &FunctionContext<'_>,
        id: OpId,
        depth: usize,
    ) -> Option<OpId> {
        let (function, op) = (scope.function, scope.function.op(id));
        let def = op
            .def()
            .filter(|def| def.dialect.syntax != Syntax::Generic && op.name() == def.name)?;
        let takes_regions =
            matches!(def.dialect.syntax, Syntax::ControlNode | Syntax::Reduce | Syntax::While);
        if self.options.generic || takes_regions == op.regions().is_empty() {
            return None;
        }
        let mark = self.piece.text.len();
        // Directly in a function's body, MLIR leaves out the `func.` prefix.
        self.put(match def.name.strip_prefix("func.") {
            Some(short) if op.parent() == Some(function.body()) => short,
            _ => def.name,
        });
        let printed = match def.dialect.syntax {
            Syntax::ControlNode => self.control_node(scope, op, depth),
            // These forms have no room for the locations of their regions.
            Syntax::Reduce | Syntax::While if !self.options.plain => None,
            Syntax::Reduce => self.reduce(scope, op, depth).map(|()| id),
            Syntax::While => self.while_loop(scope, op, depth).map(|()| id),
            syntax => self.simple_form(scope, op, syntax).map(|()| id),
        };
        if printed.is_none() {
            self.rewind(mark);
        }
        printed
    }

    fn simple_form(
        &mut self,
        scope: &FunctionContext<'_>,
        op: &Operation,
        syntax: Syntax,
    ) -> Option<()> {
        let (operands, attributes) = (op.operands(), op.attributes());
        let types = || scope.types(operands.iter().copied());
        let only_result = if op.results().len() == 1 { op.result(0) } else { None };
        let result = only_result.map(|result| scope.function.type_of(result));
        let common =
            result.filter(|&result| !operands.is_empty() && types().all(|ty| ty == result));
        let space = if operands.is_empty() { "" } else { " " };
        match (syntax, common) {
            (Syntax::SameTypeOrGeneric | Syntax::SameTypeOrFunction, Some(ty)) => self
                .put(" ")
                .operands(scope, operands)
                .other_attributes(attributes, &[])
                .put(" : ")
                .ty(ty),
            (Syntax::SameTypeOrGeneric, None) => self.generic_form(scope, op, 0),
            (Syntax::SameTypeOrFunction, None) => self
                .put(space)
                .operands(scope, operands)
                .other_attributes(attributes, &[])
                .signature(scope, op),
            (Syntax::Return, _) if op.results().len() == 0 && attributes.is_empty() => self
                .put(space)
                .operands(scope, operands)
                .put(if operands.is_empty() { "" } else { " : " })
                .types(types()),
            (Syntax::Constant, _) if operands.is_empty() => {
                let value = op
                    .attribute(attribute::VALUE)?
                    .as_elements()
                    .filter(|value| Some(value.ty()) == result)?;
                self.other_attributes(attributes, &[attribute::VALUE]).put(" ").elements(value)
            }
            (Syntax::Call(callee), _) => {
                self.put(" ")
                    .symbol(op.attribute(callee)?.as_string()?)
                    .put("(")
                    .operands(scope, operands)
                    .put(")");
                self.other_attributes(attributes, &[callee]).signature(scope, op)
            }
            (Syntax::Composite, _) => {
                self.put(" ")
                    .string(op.attribute(syntax::NAME)?.as_string()?)
                    .put(space)
                    .operands(scope, operands);
                self.other_attributes(attributes, &[syntax::NAME]).signature(scope, op)
            }
            (Syntax::Keywords(keywords), _) => {
                self.put(space).operands(scope, operands);
                for (index, (keyword, name)) in keywords.iter().enumerate() {
                    self.put(if index == 0 && operands.is_empty() { " " } else { ", " })
                        .put(keyword)
                        .put(" = ")
                        .bare(op.attribute(name)?)?;
                }
                self.other_attributes(
                    attributes,
                    &keywords.iter().map(|(_, name)| *name).collect::<Vec<_>>(),
                );
                if operands.is_empty() {
                    self.put(" : ").ty(result?)
                } else {
                    self.signature(scope, op)
                }
            }
            (Syntax::Select, _) if operands.len() == 3 => {
                self.put(" ").operands(scope, operands).other_attributes(attributes, &[]);
                match result.filter(|&result| types().skip(1).all(|ty| ty == result)) {
                    Some(result) => self.put(" : ").types(types().take(1).chain([result])),
                    None => self.signature(scope, op),
                }
            }
            (Syntax::Compare, _) if operands.len() == 2 => {
                self.put(" ")
                    .case(op.attribute(syntax::COMPARISON[0])?)?
                    .put(", ")
                    .operands(scope, operands);
                if let Some(kind) = op.attribute(syntax::COMPARISON[1]) {
                    self.put(", ").case(kind)?;
                }
                self.other_attributes(attributes, &syntax::COMPARISON).signature(scope, op)
            }
            (Syntax::Slice, _) if operands.len() == 1 => {
                self.put(" ").operands(scope, operands).slice(op)?.signature(scope, op)
            }
            (Syntax::DotGeneral, _) if operands.len() == 2 => {
                self.put(" ").operands(scope, operands).dot(op)?.signature(scope, op)
            }
            (Syntax::Convolution, _) => self
                .put("(")
                .operands(scope, operands)
                .put(")")
                .convolution(op)?
                .signature(scope, op),
            _ => return None,
        };
        Some(())
    }

    fn case(&mut self, attribute: &Attribute) -> Option<&mut Self> {
        let DialectAttributeForm::Enum { case, .. } = attribute.dialect_shape()? else {
            return None;
        };
        Some(self.put(case))
    }

    /// A number, a list of numbers or the case of an enum, without its type.
    fn bare(&mut self, attribute: &Attribute) -> Option<&mut Self> {
        match attribute {
            Attribute::Integer(number, _) => Some(self.number(*number)),
            Attribute::Dialect(_) => self.case(attribute),
            _ => Some(self.numbers(&attribute.to_integers()?)),
        }
    }

    /// ` [start:limit:stride, …]`
    fn slice(&mut self, op: &Operation) -> Option<&mut Self> {
        let [starts, limits, strides] = syntax::SLICE.map(|name| op.attribute(name)?.to_integers());
        let (starts, limits, strides) = (starts?, limits?, strides?);
        if starts.len() != limits.len() || starts.len() != strides.len() {
            return None;
        }
        self.put(" [").list(
            starts.into_iter().zip(limits).zip(strides),
            |out, ((start, limit), stride)| {
                out.number(start).put(":").number(limit);
                if stride != 1 {
                    out.put(":").number(stride);
                }
                out
            },
        );
        Some(self.put("]").other_attributes(op.attributes(), &syntax::SLICE))
    }

    fn dot(&mut self, op: &Operation) -> Option<&mut Self> {
        let numbers = op.attribute(DOT_DIMENSIONS.attribute)?;
        for (keyword, fields) in
            syntax::DOT_KEYWORDS.into_iter().zip(DOT_DIMENSIONS.fields.chunks(2))
        {
            let [left, right] = [0, 1].map(|side| {
                numbers.field(fields[side]).map_or(Some(Vec::new()), Attribute::to_integers)
            });
            let (left, right) = (left?, right?);
            if keyword == syntax::DOT_KEYWORDS[1] || !left.is_empty() || !right.is_empty() {
                self.put(", ").put(keyword).put(" = ").numbers(&left).put(" x ").numbers(&right);
            }
        }
        if let Some(precisions) = op.attribute(syntax::PRECISION) {
            self.put(", precision = [");
            for (index, precision) in precisions.as_array()?.iter().enumerate() {
                self.put(if index > 0 { ", " } else { "" }).case(precision)?;
            }
            self.put("]");
        }
        Some(self.other_attributes(op.attributes(), &[DOT_DIMENSIONS.attribute, syntax::PRECISION]))
    }

    fn convolution(&mut self, op: &Operation) -> Option<&mut Self> {
        let DialectAttributeForm::Struct { fields, .. } =
            op.attribute(CONVOLUTION_DIMENSIONS.attribute)?.dialect_shape()?
        else {
            return None;
        };
        let mut window = Vec::new();
        for (keyword, name) in syntax::WINDOW {
            if let Some(numbers) = op.attribute(name) {
                window.push((keyword, numbers.to_integers()?));
            }
        }
        // The raw form of the dimensions has no end of its own, so only the generic form can hold it.
        let layouts = convolution_layouts(fields)?;
        self.put(" dim_numbers = ").put(layouts).put(", window = {").list(
            window,
            |out, (keyword, numbers)| {
                out.put(keyword).put(" = ");
                match keyword {
                    syntax::PAD => {
                        out.put("[").list(numbers.chunks(2), |out, pair| out.numbers(pair)).put("]")
                    }
                    syntax::REVERSE => out
                        .put("[")
                        .list(numbers, |out, flag| out.attribute(&(flag != 0).into()))
                        .put("]"),
                    _ => out.numbers(&numbers),
                }
            },
        );
        let said: Vec<_> = syntax::WINDOW
            .iter()
            .map(|(_, name)| *name)
            .chain([CONVOLUTION_DIMENSIONS.attribute])
            .collect();
        Some(self.put("}").other_attributes(op.attributes(), &said))
    }

    fn control_node(
        &mut self,
        scope: &FunctionContext<'_>,
        op: &Operation,
        depth: usize,
    ) -> Option<OpId> {
        let function = scope.function;
        let inner = only_op(function, op).filter(|&inner| {
            let forwards = scope
                .types(function.op(inner).results())
                .eq(scope.types(op.results()).take(op.results().len().saturating_sub(1)));
            forwards
                && op.attributes().is_empty()
                && op.results().len() > 0
                && function.arguments(op.regions()[0]).is_empty()
        })?;
        if !op.operands().is_empty() {
            self.put("(").operands(scope, op.operands()).put(")");
        }
        self.put(" controls ").string(function.op(inner).name()).generic_form(
            scope,
            function.op(inner),
            depth,
        );
        Some(inner)
    }

    fn reduce(&mut self, scope: &FunctionContext<'_>, op: &Operation, depth: usize) -> Option<()> {
        let function = scope.function;
        let &[body] = op.regions() else { return None };
        let (inputs, initial) = op.operands().split_at(op.operands().len() / 2);
        let arguments = function.arguments(body);
        let dimensions = op.attribute(syntax::DIMENSIONS)?.to_integers()?;
        let fits_form = !inputs.is_empty()
            && inputs.len() == initial.len()
            && arguments.len() == op.operands().len();
        if !fits_form {
            return None;
        }
        self.list(inputs.iter().zip(initial), |out, (&input, &initial)| {
            out.put("(").operand(scope, input).put(" init: ").operand(scope, initial).put(")")
        });
        let applied = only_op(function, op).map(|inner| function.op(inner)).filter(|inner| {
            let is_scalar = |ty: &crate::ir::Type| {
                ty.shape() == Some(&[]) && ty.element() == function.type_of(inputs[0]).element()
            };
            let is_commutative = inner
                .def()
                .is_some_and(|def| def.commutes && def.is_stablehlo() && inner.name() == def.name);
            is_commutative
                && inner.operands() == arguments
                && inputs.len() == 1
                && scope.types(arguments.iter().copied()).all(is_scalar)
        });
        if let Some(applied) = applied {
            self.put(" applies ").put(applied.name());
        }
        self.put(" across dimensions = ")
            .numbers(&dimensions)
            .other_attributes(op.attributes(), &[syntax::DIMENSIONS])
            .signature(scope, op);
        if applied.is_none() {
            self.line(depth).put(" reducer");
            for (&left, &right) in arguments.iter().zip(&arguments[inputs.len()..]) {
                self.put("(")
                    .argument(scope, body, left)
                    .put(", ")
                    .argument(scope, body, right)
                    .put(") ");
            }
            self.put(" ").region(scope, body, false, depth);
        }
        Some(())
    }

    fn while_loop(
        &mut self,
        scope: &FunctionContext<'_>,
        op: &Operation,
        depth: usize,
    ) -> Option<()> {
        let &[condition, body] = op.regions() else { return None };
        let types = || scope.types(op.operands().iter().copied());
        let matches = |block: BlockId| {
            scope.types(scope.function.arguments(block).iter().copied()).eq(types())
        };
        let fits_form = matches(condition)
            && matches(body)
            && scope.types(op.results()).eq(types())
            && op.attributes().is_empty();
        if !fits_form {
            return None;
        }
        self.put("(").list(
            scope.function.arguments(condition).iter().zip(op.operands()),
            |out, (&argument, &initial)| {
                out.operand(scope, argument).put(" = ").operand(scope, initial)
            },
        );
        self.put(if op.operands().is_empty() { ")" } else { ") : " }).types(types());
        self.line(depth)
            .put("cond ")
            .region(scope, condition, false, depth)
            .put(" do ")
            .region(scope, body, false, depth);
        Some(())
    }
}

/// The operation in the one region of `op`, if the region only hands on its results.
fn only_op(function: &Function, op: &Operation) -> Option<OpId> {
    let &[block] = op.regions() else { return None };
    function.wrapped(block).filter(|&inner| function.op(inner).role() != OpRole::ControlNode)
}
