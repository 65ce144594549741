//! Attributes.

use smallvec::SmallVec;

use super::parser::{Parser, is_word};
use crate::base::string::Printable;
use crate::base::{ByteString, Error, Result, invalid};
use crate::convert::text::{records, tensor_proto};
use crate::ir::dialect::options::CONVOLUTION_DIMENSIONS;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Attributes, Elements, ElementsForm, Float, Type};
use crate::model::{Number, TensorType};
use crate::ops::names::{self, attribute};

impl Parser<'_, '_> {
    pub fn attribute(&mut self) -> Result<Attribute> {
        match self.peek() {
            b'"' => {
                let text = self.string()?;
                // A string may say its type, which nothing here depends on.
                if self.eat(":") { self.ty().map(|_| text.into()) } else { Ok(text.into()) }
            }
            b'-' | b'0'..=b'9' => self.number(),
            b'@' => match self.symbol()? {
                outer if self.rest().starts_with(b"::") => self.nested_symbol(outer),
                name => Ok(Attribute::Symbol(name)),
            },
            b'[' => self.nested(|parser| {
                Ok(Attribute::Array(parser.collect("[", "]", Self::attribute)?.into()))
            }),
            b'{' => self.nested(Self::new_dictionary).map(Attribute::from),
            b'#' => self.nested(Self::dialect_attribute),
            b'(' => {
                let (inputs, results) = self.function_type()?;
                Ok([inputs, results]
                    .into_iter()
                    .map(|types| types.into_iter().collect::<Attribute>())
                    .collect())
            }
            _ if self.eat_keyword("true") => Ok(true.into()),
            _ if self.eat_keyword("false") => Ok(false.into()),
            _ if self.eat_keyword("unit") => Ok(Attribute::Unit),
            _ if self.eat_keyword("dense") => self.dense(),
            _ if self.eat_keyword("dense_resource") => self.resource().map(Attribute::from),
            _ if self.eat_keyword("array") => self.dense_array(),
            byte if is_word(byte) || byte == b'!' => match self.foreign_attribute()? {
                Some(foreign) => Ok(foreign),
                None => self.ty().map(Attribute::from),
            },
            _ => Err(self.expected("an attribute")),
        }
    }

    fn scalar_type(&mut self) -> Result<TensorType> {
        let at = self.at;
        let ty = self.ty()?;
        let storage = ty.storage().filter(|storage| {
            !ty.is_tensor() && !matches!(storage.number(), Number::Opaque | Number::Complex(_))
        });
        storage.ok_or_else(|| invalid!("expected the type of a number").at(at))
    }

    fn number(&mut self) -> Result<Attribute> {
        let start = self.at;
        let literal = self.literal()?;
        let ty = if !self.eat(":") {
            literal.default_type()
        } else if let Some(foreign) = self.foreign_number(start) {
            return Ok(foreign);
        } else {
            self.scalar_type()?
        };
        let bits = self.stored_bits(literal, ty)?;
        Ok(match ty.number() {
            Number::Float { .. } => Attribute::Float(Float { bits, ty }),
            Number::Bool => (bits != 0).into(),
            _ => Attribute::Integer(ty.integer(bits), ty),
        })
    }

    /// `<i64: 1, 2>`
    fn dense_array(&mut self) -> Result<Attribute> {
        self.expect("<")?;
        let storage = self.scalar_type()?;
        let (mut bytes, mut count) = (Vec::new(), 0i32);
        self.eat(":");
        self.list(">", |parser| {
            parser.number_into(storage, &mut bytes).map(|()| count = count.saturating_add(1))
        })?;
        Ok(Attribute::DenseArray(
            Elements::from_unpacked(Type::tensor(storage, &[count]), bytes.into()).into(),
        ))
    }

    /// The attributes of an operation, if a `{` stands here. Most dictionaries are short and occur
    /// many times, so they are cached by their text.
    pub fn optional_dictionary(&mut self) -> Result<Attributes> {
        const LONGEST_REMEMBERED: usize = 320;
        const MOST_REMEMBERED: usize = 1024;
        let rest = self.rest();
        if !rest.starts_with(b"{") {
            return Ok(Attributes::default());
        }
        let head = &rest[1..rest.len().min(LONGEST_REMEMBERED)];
        let spelling = memchr::memchr2(b'}', b'{', head)
            .filter(|&end| head[end] == b'}')
            .map(|end| &rest[..end + 2]);
        if let Some(spelling) = spelling
            && let Some(known) = self.dictionaries.get(spelling).cloned()
        {
            self.advance(spelling.len());
            return Ok(known);
        }
        let (start, expanded) = (self.at, self.expanded);
        let entries = self.nested(Self::new_dictionary)?;
        // The first `}` may have been inside a string. A dictionary that drew on the budget is not
        // cached either, since each use of it must count.
        if let Some(spelling) = spelling
            && spelling == self.text[start..self.at].trim_ascii_end()
            && self.expanded == expanded
            && self.dictionaries.len() < MOST_REMEMBERED
        {
            self.dictionaries.insert(spelling, entries.clone());
        }
        Ok(entries)
    }

    fn new_dictionary(&mut self) -> Result<Attributes> {
        let start = self.at;
        let mut entries = SmallVec::<[(ByteString, Attribute); 4]>::new();
        let mut unless_unsigned = None;
        self.expect("{")?;
        self.list("}", |parser| {
            let name = if parser.peek() == b'#' {
                parser.versioned_key()?
            } else {
                parser.name("the name of an attribute")?
            };
            let value = match parser.eat("=") {
                true if parser.is_at_keyword("dense") => parser.signless(&mut unless_unsigned)?,
                true => parser.attribute()?,
                false => Attribute::Unit,
            };
            parser.pay_for_splats(&name, &value)?;
            entries.push((name, value));
            Ok(())
        })?;
        if let Some(error) = unless_unsigned
            && !entries.iter().any(|(name, value)| is_unsigned_type(name, value))
        {
            return Err(error);
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(invalid!("the attribute `{}` is given twice", pair[0].0).at(start)),
            None => Ok(entries.into_iter().collect()),
        }
    }

    /// Parses a `dense<…>`, and if that fails, tries again with its integers read as unsigned.
    ///
    /// The value of a quantized constant has a signed type even if the `qtype` beside it is
    /// unsigned. After a second try, `error` holds why the first failed. The caller reports that
    /// unless it finds an unsigned `qtype`.
    fn signless(&mut self, error: &mut Option<Error>) -> Result<Attribute> {
        let start = self.at;
        self.attribute().or_else(|as_signed| {
            // The literal's type can hold further attributes. During a second try, they get no
            // second try of their own, or the time would double with each level.
            if std::mem::replace(&mut self.is_unsigned, true) {
                return Err(as_signed);
            }
            self.at = start;
            let as_unsigned = self.attribute();
            self.is_unsigned = false;
            error.get_or_insert(as_signed);
            as_unsigned
        })
    }

    /// Counts the full size of the splats in `value` against the budget, since they may be expanded
    /// in memory. Weights are exempt, because they are streamed.
    fn pay_for_splats(&mut self, name: &ByteString, value: &Attribute) -> Result<()> {
        const STREAMED: [&str; 4] = [
            attribute::VALUE,
            attribute::COMPRESSED_DATA,
            records::model::DATA,
            records::tensor::DATA,
        ];
        match value {
            Attribute::Elements(elements) if elements.form == ElementsForm::Splat => {
                let is_streamed = STREAMED.iter().any(|streamed| name == streamed);
                let is_expanded = !is_streamed && elements.is_modest();
                self.spend(if is_expanded { elements.data.len() } else { 0 })
            }
            Attribute::Array(items) => {
                items.iter().try_for_each(|item| self.pay_for_splats(name, item))
            }
            _ => Ok(()),
        }
    }

    fn versioned_key(&mut self) -> Result<ByteString> {
        let at = self.at;
        self.attribute()?
            .as_string()
            .cloned()
            .ok_or_else(|| invalid!("a key must be a string").at(at))
    }

    fn dialect_attribute(&mut self) -> Result<Attribute> {
        let start = self.at;
        let name = self.sigil_name(b'#', "an attribute")?;
        if self.peek() != b'<' {
            return match self.source.attribute_aliases.get(name) {
                Some(alias) => self.expand(alias),
                None if name.contains(&b'.') => {
                    Ok(DialectAttributeForm::Verbatim([b"#", name].concat().into()).into())
                }
                None => {
                    Err(invalid!("the attribute #{} is not defined before this", Printable(name))
                        .at(start))
                }
            };
        }
        let bracket = self.at;
        let Some(full_name) = self.opaque_form(name) else { return self.dialect_body(start, name) };
        if self.peek() != b'<' {
            return self.verbatim(start, bracket);
        }
        let attribute = self.dialect_body(start, &full_name)?;
        if matches!(attribute.dialect_shape(), Some(DialectAttributeForm::Verbatim(_))) {
            return self.verbatim(start, bracket);
        }
        self.expect(">").map(|()| attribute)
    }

    /// The `<…>` of the attribute `name`, which starts at `start`.
    fn dialect_body(&mut self, start: usize, name: &[u8]) -> Result<Attribute> {
        let bracket = self.at;
        self.advance(1);
        let attribute = match name {
            b"tfl" if self.eat_keyword("const_bytes") => {
                self.expect(":")?;
                let is_hex = self.rest().starts_with(b"\"0x");
                DialectAttributeForm::Bytes(if is_hex {
                    self.hex()?
                } else {
                    self.string()?.to_vec().into()
                })
                .into()
            }
            b"tf_type" if self.eat_keyword("tensor_proto") => return self.tensor_proto(),
            b"tf_type.shape" => self.tensor_shape()?,
            b"tf_type.func" | b"tf_type.placeholder" => {
                self.at = bracket;
                return Ok(DialectAttributeForm::Tuple {
                    name: name.into(),
                    items: self.collect("<", ">", Self::attribute)?,
                }
                .into());
            }
            _ if names::is_vhlo(name) => self.attribute()?,
            _ if name == CONVOLUTION_DIMENSIONS.name.as_bytes() => self.convolution_dimensions()?,
            _ if names::is_tfl(name) || names::is_stablehlo(name) => {
                match self.fields(name) {
                    Ok(fields) => fields,
                    // Some of StableHLO's attributes have a syntax of their own, and no use in a model.
                    Err(error) if names::is_tfl(name) => return Err(error),
                    Err(_) => return self.verbatim(start, bracket),
                }
            }
            _ => match (self.word(""), self.word(""), self.peek()) {
                (Ok(kind), Ok(case), b'>') => DialectAttributeForm::Enum {
                    dialect: name.into(),
                    kind: kind.into(),
                    case: case.into(),
                }
                .into(),
                _ => return self.verbatim(start, bracket),
            },
        };
        self.expect(">").map(|()| attribute)
    }

    fn verbatim(&mut self, start: usize, bracket: usize) -> Result<Attribute> {
        self.at = bracket;
        Ok(DialectAttributeForm::Verbatim(self.brackets_and_type(start)?).into())
    }

    /// `: "0x…"> : type`
    fn tensor_proto(&mut self) -> Result<Attribute> {
        self.expect(":")?;
        let at = self.at;
        let text = self.hex()?;
        self.expect(">")?;
        let (ty, _) = self.elements_type(false)?;
        Ok(tensor_proto::read(&text.bytes(), ty).map_err(|error| error.at(at))?.into())
    }

    /// `?x3`, `*` or nothing
    fn tensor_shape(&mut self) -> Result<Attribute> {
        if self.eat("*") {
            return Ok(DialectAttributeForm::Dimensions(None).into());
        }
        let mut sizes = Vec::new();
        while self.peek() != b'>' {
            sizes.push(self.dimension()?);
            self.eat("x");
        }
        Ok(DialectAttributeForm::Dimensions(Some(sizes)).into())
    }

    /// `key = value, …`, up to the closing bracket.
    fn fields(&mut self, name: &[u8]) -> Result<Attribute> {
        let mut fields = Vec::new();
        while self.peek() != b'>' {
            let key = self.word("the name of a field")?;
            self.expect("=")?;
            let mut structs = Vec::new();
            while self.eat("<") || self.eat("#tfl.dimension_metadata<") {
                structs.push(self.nested(|parser| parser.fields(b""))?);
                self.expect(">")?;
                self.eat(",");
            }
            let value = match self.peek() {
                _ if !structs.is_empty() => structs.into_iter().collect(),
                b'A'..=b'Z' => DialectAttributeForm::Keyword(self.word("a case")?.into()).into(),
                _ => self.attribute()?,
            };
            fields.push((key.into(), value));
            self.eat(",");
        }
        Ok(DialectAttributeForm::Struct { name: name.into(), fields }.into())
    }

    /// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, or `raw` and the fields.
    pub fn convolution_dimensions(&mut self) -> Result<Attribute> {
        let (name, names) = (CONVOLUTION_DIMENSIONS.name, CONVOLUTION_DIMENSIONS.fields);
        if self.eat_keyword("raw") {
            return self.fields(name.as_bytes());
        }
        let mut fields = Vec::new();
        for (before, letters) in [("", ["b", "f"]), ("x", ["i", "o"]), ("->", ["b", "f"])] {
            self.expect(before)?;
            let at = self.at;
            // The two letters come first, then the spatial dimensions by their numbers.
            let rank = |parser: &mut Self| match letters
                .iter()
                .position(|letter| parser.eat_keyword(letter))
            {
                Some(letter) => Ok(letter as i64),
                None => parser.integer::<u32>().map(|number| 2 + i64::from(number)),
            };
            let mut order: Vec<_> = self.collect("[", "]", rank)?.into_iter().zip(0i64..).collect();
            order.sort_unstable();
            if order.len() < 2 || !order.iter().map(|&(rank, _)| rank).eq(0..order.len() as i64) {
                return Err(invalid!(
                    "each of {}, {} and the spatial dimensions must stand once",
                    letters[0],
                    letters[1]
                )
                .at(at));
            }
            fields.extend([
                order[0].1.into(),
                order[1].1.into(),
                order[2..].iter().map(|&(_, position)| position).collect::<Attribute>(),
            ]);
        }
        Ok(Attribute::structure(name, names.iter().copied().zip(fields)))
    }
}

fn is_unsigned_type(name: &ByteString, value: &Attribute) -> bool {
    let storage = value.as_type().and_then(Type::storage);
    name == attribute::QUANTIZED_TYPE && storage.is_some_and(|ty| ty.number() == Number::Unsigned)
}
