//! The custom forms of operations.

use super::ast::{Annotation, Argument, ParsedName, ParsedOp, ParsedOperand, Region};
use super::operation::give_types;
use super::parser::Parser;
use super::types::TypeList;
use crate::base::string::Printable;
use crate::base::{ByteString, Result, invalid};
use crate::ir::dialect::options::{CONVOLUTION_DIMENSIONS, DOT_DIMENSIONS, case_attribute};
use crate::ir::dialect::syntax;
use crate::ir::{Attribute, ElementRepr, Elements, Type, TypeKind};
use crate::model::TensorType;
use crate::model::schema::{EnumDef, tflite};
use crate::ops;
use crate::ops::Syntax;
use crate::ops::names::{self, attribute};

/// Names for values that a custom form implies. No text can spell them.
const IMPLIED: [ParsedName<'static>; 3] =
    [ParsedName::Word(b" result"), ParsedName::Word(b" left"), ParsedName::Word(b" right")];

impl<'t> Parser<'_, 't> {
    /// All that follows `name`.
    pub fn custom_form(&mut self, name: &[u8], op: &mut ParsedOp<'t>) -> Result<()> {
        let def = ops::for_name(name).or_else(|| ops::for_name(&[b"func.", name].concat()));
        let Some(def) =
            def.filter(|def| def.dialect.syntax != Syntax::Generic && !names::is_vhlo(name))
        else {
            return Err(invalid!(
                "`{0}` has no short form; write it as \"{0}\"(…) : (…) -> …",
                Printable(name)
            )
            .at(op.at));
        };
        op.name = ByteString::from_static(def.name);
        match def.dialect.syntax {
            Syntax::Generic | Syntax::SameTypeOrGeneric if self.peek() == b'(' => {
                return self.generic_form(op);
            }
            Syntax::Return => return self.returned(op),
            Syntax::Constant => return self.constant(op),
            Syntax::ControlNode => return self.control_node(op),
            Syntax::Reduce => return self.reduce(op),
            Syntax::While => return self.while_loop(op),
            Syntax::Generic
            | Syntax::SameTypeOrGeneric
            | Syntax::SameTypeOrFunction
            | Syntax::Select => self.operands(op)?,
            Syntax::Call(callee) => {
                let symbol = self.symbol()?;
                op.attributes.set(
                    callee,
                    if def.is_stablehlo() { symbol.into() } else { Attribute::Symbol(symbol) },
                );
                self.operand_list(&mut op.operands)?;
            }
            Syntax::Composite => {
                op.attributes.set(syntax::NAME, self.string()?);
                self.operands(op)?;
            }
            Syntax::Keywords(keywords) => self.keywords(op, keywords)?,
            Syntax::Compare => self.compare(op)?,
            Syntax::Slice => self.slice(op)?,
            Syntax::DotGeneral => self.dot(op)?,
            Syntax::Convolution => self.convolution(op)?,
        }
        self.more_attributes(op)?;
        self.expect(":")?;
        if self.peek() == b'(' {
            return self.function_type_of(op);
        }
        // One type stands for all, except that a select gives its condition's first.
        let (at, types) = (self.at, self.types()?);
        let (first, last) = (&types[0], &types[types.len() - 1]);
        if types[1..].iter().any(|ty| ty != last) {
            return Err(invalid!("write types that differ as `(inputs) -> result`").at(at));
        }
        op.result_types.push(last.clone());
        give_types(
            op,
            (0..op.operands.len())
                .map(|index| if index == 0 { first } else { last })
                .cloned()
                .collect(),
        )
    }

    /// `%a, %b`, and a comma after them if there is one.
    fn operands(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        while self.peek() == b'%' {
            op.operands.push(self.operand()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn returned(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.more_attributes(op)?;
        self.operands(op)?;
        self.more_attributes(op)?;
        if op.operands.is_empty() {
            return Ok(());
        }
        self.expect(":")?;
        let at = self.at;
        give_types(op, self.types()?).map_err(|error| error.at(at))
    }

    fn constant(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.more_attributes(op)?;
        let at = self.at;
        let value = self.attribute()?;
        let elements = value
            .as_elements()
            .ok_or_else(|| invalid!("a constant in a model must be a tensor").at(at))?;
        if op.attributes.get(attribute::VALUE).is_some_and(|earlier| *earlier != value) {
            return Err(invalid!("the attribute `value` is given twice").at(at));
        }
        op.result_types.push(elements.ty().clone());
        op.attributes.set(attribute::VALUE, value);
        Ok(())
    }

    fn case(&mut self, def: &'static EnumDef) -> Result<Attribute> {
        let at = self.at;
        let word = self.word("a case")?;
        case_attribute(def, word).ok_or_else(|| {
            invalid!("`{}` is none of the cases that can stand here", Printable(word)).at(at)
        })
    }

    fn dense_integers(&mut self) -> Result<Attribute> {
        Ok(Attribute::dense_array(TensorType::I64, self.integers()?))
    }

    fn keywords(&mut self, op: &mut ParsedOp<'t>, keywords: &[(&str, &'static str)]) -> Result<()> {
        self.operands(op)?;
        for &(keyword, name) in keywords {
            self.expect_keyword(keyword)?;
            self.expect("=")?;
            let value = match self.peek() {
                b'[' => self.dense_integers()?,
                b'A'..=b'Z' => self.case(&tflite::RngAlgorithm)?,
                _ => self.integer::<i64>()?.into(),
            };
            op.attributes.set(name, value);
            self.eat(",");
        }
        Ok(())
    }

    fn compare(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        op.attributes.set(syntax::COMPARISON[0], self.case(&tflite::StablehloComparisonDirection)?);
        self.expect(",")?;
        self.operands(op)?;
        if self.peek().is_ascii_uppercase() {
            op.attributes.set(syntax::COMPARISON[1], self.case(&tflite::StablehloComparisonType)?);
        }
        Ok(())
    }

    fn slice(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.operands(op)?;
        let ranges = self.collect("[", "]", |parser| {
            let start = parser.integer()?;
            parser.expect(":")?;
            Ok([start, parser.integer()?, if parser.eat(":") { parser.integer()? } else { 1 }])
        })?;
        for (part, name) in syntax::SLICE.into_iter().enumerate() {
            op.attributes.set(
                name,
                Attribute::dense_array(TensorType::I64, ranges.iter().map(|range| range[part])),
            );
        }
        Ok(())
    }

    fn dot(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.operands(op)?;
        let mut fields = Vec::new();
        for (keyword, names) in
            syntax::DOT_KEYWORDS.into_iter().zip(DOT_DIMENSIONS.fields.chunks(2))
        {
            if self.eat_keyword(keyword) {
                for (&name, before) in names.iter().zip(["=", "x"]) {
                    self.expect(before)?;
                    let list = self.integers()?;
                    if !list.is_empty() {
                        fields.push((name, list.into_iter().collect()));
                    }
                }
                self.eat(",");
            }
        }
        op.attributes
            .set(DOT_DIMENSIONS.attribute, Attribute::structure(DOT_DIMENSIONS.name, fields));
        if self.eat_keyword("precision") {
            self.expect("=")?;
            let precisions =
                self.collect("[", "]", |parser| parser.case(&tflite::StablehloPrecisionConfig))?;
            op.attributes.set(syntax::PRECISION, Attribute::from_iter(precisions));
        }
        Ok(())
    }

    fn convolution(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.operand_list(&mut op.operands)?;
        ["dim_numbers", "="].into_iter().try_for_each(|token| self.expect(token))?;
        op.attributes.set(CONVOLUTION_DIMENSIONS.attribute, self.convolution_dimensions()?);
        [",", "window", "=", "{"].into_iter().try_for_each(|token| self.expect(token))?;
        self.list("}", |parser| {
            let entry = syntax::WINDOW.into_iter().find(|(keyword, _)| parser.eat_keyword(keyword));
            let (keyword, name) =
                entry.ok_or_else(|| parser.expected("a property of the window"))?;
            parser.expect("=")?;
            let value = match keyword {
                syntax::PAD => {
                    let at = parser.at;
                    let pairs = parser.collect("[", "]", Self::integers)?;
                    if pairs.iter().any(|pair| pair.len() != 2) {
                        return Err(
                            invalid!("each dimension needs a low and a high padding").at(at)
                        );
                    }
                    Elements::from_raw(TensorType::I64, &[pairs.len() as i32, 2], pairs.concat())
                        .into()
                }
                syntax::REVERSE => {
                    let flags =
                        parser.collect("[", "]", |parser| parser.element_bits(TensorType::Bool))?;
                    Attribute::dense_array(
                        TensorType::Bool,
                        flags.into_iter().map(|flag| flag as i64),
                    )
                }
                _ => parser.dense_integers()?,
            };
            op.attributes.set(name, value);
            Ok(())
        })
    }

    fn control_node(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        if self.peek() == b'(' {
            self.operand_list(&mut op.operands)?;
        }
        let region = if self.eat_keyword("controls") {
            let mut inner = ParsedOp { at: self.at, name: self.string()?, ..ParsedOp::default() };
            self.generic_form(&mut inner)?;
            forwarding(Vec::new(), inner, names::YIELD)
        } else {
            let region = self.region(Vec::new())?;
            self.more_attributes(op)?;
            region
        };
        let yielded = region.ops.iter().next_back().into_iter().flat_map(|end| &end.operands);
        op.result_types.extend(
            yielded.filter_map(|operand| operand.ty.clone()).chain([Type::new(TypeKind::Control)]),
        );
        op.regions.push(region);
        Ok(())
    }

    fn reduce(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        let mut initial = Vec::new();
        while self.eat("(") {
            op.operands.push(self.operand()?);
            ["init", ":"].into_iter().try_for_each(|token| self.expect(token))?;
            initial.push(self.operand()?);
            self.expect(")")?;
            self.eat(",");
        }
        op.operands.extend(initial);
        let applied =
            if self.eat_keyword("applies") { Some(self.word("an operation")?) } else { None };
        ["across", "dimensions", "="].into_iter().try_for_each(|token| self.expect(token))?;
        op.attributes.set(syntax::DIMENSIONS, self.dense_integers()?);
        self.more_attributes(op)?;
        self.signature(op)?;
        let region = match applied {
            Some(name) => applying(op, name),
            None => {
                self.expect_keyword("reducer")?;
                let mut sides = [Vec::new(), Vec::new()];
                while self.peek() == b'(' {
                    let pair = self.collect("(", ")", |parser| parser.argument(&mut None))?;
                    pair.into_iter()
                        .enumerate()
                        .for_each(|(index, argument)| sides[index % 2].push(argument));
                }
                self.region(sides.concat())?
            }
        };
        op.regions.push(region);
        Ok(())
    }

    fn while_loop(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        let names = self.collect("(", ")", |parser| {
            let name = parser.value_name()?;
            parser.expect("=")?;
            op.operands.push(parser.operand()?);
            Ok(name)
        })?;
        let types = if self.eat(":") { self.types()? } else { TypeList::new() };
        give_types(op, types.clone()).map_err(|error| error.at(op.at))?;
        if self.eat_keyword("attributes") {
            self.more_attributes(op)?;
        }
        let arguments: Vec<_> = names
            .into_iter()
            .zip(&types)
            .map(|(name, ty)| argument(op.at, name, ty.clone()))
            .collect();
        for keyword in ["cond", "do"] {
            self.expect_keyword(keyword)?;
            op.regions.push(self.region(arguments.clone())?);
        }
        op.result_types = types.into_iter().collect();
        Ok(())
    }
}

fn argument<'t>(at: usize, name: ParsedName<'t>, ty: Type) -> Argument<'t> {
    Argument { at, name, ty, annotation: Annotation::default() }
}

/// A region that holds `inner` and hands on its results.
fn forwarding<'t>(
    arguments: Vec<Argument<'t>>,
    mut inner: ParsedOp<'t>,
    terminator: &'static str,
) -> Region<'t> {
    inner.results.push((IMPLIED[0], inner.result_types.len() as u32));
    let operands = (0..).zip(&inner.result_types).map(|(member, ty)| ParsedOperand {
        at: inner.at,
        name: IMPLIED[0],
        member,
        ty: Some(ty.clone()),
    });
    let end = ParsedOp {
        at: inner.at,
        name: terminator.into(),
        operands: operands.collect(),
        ..ParsedOp::default()
    };
    Region { arguments, ops: vec![inner, end].into() }
}

/// The body of a reduce that applies one op to two scalars.
fn applying<'t>(reduce: &ParsedOp<'t>, name: &[u8]) -> Region<'t> {
    let element = reduce.operands.first().and_then(|input| input.ty.as_ref()?.element().cloned());
    let scalar = Type::new(TypeKind::Tensor(
        Some(Default::default()),
        element.unwrap_or(ElementRepr::Plain(TensorType::F32)),
    ));
    let operands = IMPLIED[1..]
        .iter()
        .map(|&name| ParsedOperand { at: reduce.at, name, member: 0, ty: None })
        .collect();
    let inner = ParsedOp {
        at: reduce.at,
        name: name.into(),
        operands,
        result_types: [scalar.clone()].into_iter().collect(),
        ..ParsedOp::default()
    };
    forwarding(
        IMPLIED[1..].iter().map(|&name| argument(reduce.at, name, scalar.clone())).collect(),
        inner,
        names::STABLEHLO_RETURN,
    )
}
