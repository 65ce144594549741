//! Types.

use smallvec::SmallVec;

use super::parser::Parser;
use crate::base::string::Printable;
use crate::base::{ByteString, Result, invalid, limits, unsupported, warning};
use crate::ir::{ElementRepr, Type, TypeKind};
use crate::model::{Dimensions, Indices, TensorType};

/// Types that a file has no exact name for, and what it stores them as.
const NAMED: &[(&str, TensorType)] = &[
    ("!tf_type.qint8", TensorType::I8),
    ("!tf_type.qint16", TensorType::I16),
    ("!tf_type.qint32", TensorType::I32),
    ("!tf_type.quint8", TensorType::U8),
    ("!tf_type.quint16", TensorType::U16),
    ("si8", TensorType::I8),
    ("si16", TensorType::I16),
    ("si32", TensorType::I32),
    ("si64", TensorType::I64),
    ("index", TensorType::I64),
];

pub type TypeList = SmallVec<[Type; 4]>;

pub fn plain(name: &[u8]) -> Option<TensorType> {
    TensorType::ALL.iter().copied().find(|ty| ty.mlir_name().as_bytes() == name)
}

/// Whether `name` is a type whose elements a model can store.
pub fn is_known(name: &[u8]) -> bool {
    plain(name).is_some() || NAMED.iter().any(|(known, _)| known.as_bytes() == name)
}

impl<'t> Parser<'_, 't> {
    pub fn ty(&mut self) -> Result<Type> {
        const MOST_REMEMBERED: usize = 4096;
        let Some(spelling) = self.tensor_spelling() else { return self.nested(Self::new_type) };
        if let Some(ty) = self.types.get(spelling).cloned() {
            self.advance(spelling.len());
            return Ok(ty);
        }
        let ty = self.nested(Self::new_type)?;
        if self.types.len() == MOST_REMEMBERED {
            self.types.clear();
        }
        // A comment or a string can hide brackets, so that the spelling is not that of the type.
        if memchr::memchr2(b'/', b'"', spelling).is_none() {
            self.types.insert(spelling, ty.clone());
        }
        Ok(ty)
    }

    /// The text of the tensor type that starts here, if it is on one line and holds no other.
    #[inline]
    fn tensor_spelling(&self) -> Option<&'t [u8]> {
        const START: &[u8] = b"tensor<";
        let rest = self.rest();
        let (mut open, mut opened) = (1, 0);
        for at in memchr::memchr3_iter(b'<', b'>', b'\n', rest.strip_prefix(START)?)
            .map(|at| at + START.len())
        {
            match rest[at] {
                b'<' if opened < 2 && !rest[..at].ends_with(b"tensor") => {
                    open += 1;
                    opened += 1;
                }
                // An arrow or a comparison, in the affine map of an encoding.
                b'>' if rest[..at].ends_with(b"-") || rest[at..].starts_with(b">=") => break,
                b'>' if open == 1 => return Some(&rest[..=at]),
                b'>' => open -= 1,
                _ => break,
            }
        }
        None
    }

    fn new_type(&mut self) -> Result<Type> {
        if self.eat_keyword("tensor") {
            self.expect("<")?;
            let shape = if self.eat("*") {
                self.expect("x")?;
                None
            } else {
                Some(self.dimensions()?)
            };
            let at = self.at;
            let element = match self.alias()? {
                Some(ty) if !ty.is_tensor() => ty
                    .element()
                    .cloned()
                    .ok_or_else(|| invalid!("this is no element type").at(at))?,
                Some(_) => return Err(invalid!("a tensor cannot hold tensors").at(at)),
                None => self.element()?,
            };
            if self.eat(",") {
                self.skip_encoding()?;
            }
            return self.expect(">").map(|()| Type::new(TypeKind::Tensor(shape, element)));
        }
        match self.alias()? {
            Some(ty) => Ok(ty),
            None if self.eat_keyword("none") => Ok(Type::none()),
            None if self.eat_keyword("!tfl.control") => Ok(Type::new(TypeKind::Control)),
            None => Ok(Type::new(TypeKind::Scalar(self.element()?))),
        }
    }

    /// An encoding, such as the bounds of dynamic sizes, has no place in a model.
    fn skip_encoding(&mut self) -> Result<()> {
        let at = self.at;
        self.attribute()?;
        let encoding = ByteString::from(self.text[at..self.at].trim_ascii_end()).abridged();
        let warning =
            warning!(Incomplete, "the tensor encoding `{encoding}` was dropped, here and below");
        self.source.remarks.add(at, warning);
        Ok(())
    }

    fn alias(&mut self) -> Result<Option<Type>> {
        let start = self.at;
        if self.peek() != b'!' {
            return Ok(None);
        }
        let name = self.sigil_name(b'!', "a type")?;
        if name.contains(&b'.') || self.peek() == b'<' {
            self.at = start;
            return Ok(None);
        }
        let alias = self.source.type_aliases.get(name);
        let alias = alias.ok_or_else(|| {
            invalid!("the type !{} is not defined before this", Printable(name)).at(start)
        })?;
        self.expand(alias).map(Some)
    }

    /// `2x?x`
    fn dimensions(&mut self) -> Result<Dimensions> {
        let mut shape = Indices::new();
        while let b'0'..=b'9' | b'?' = self.peek() {
            limits::RANK.check(shape.len() + 1).map_err(|error| error.at(self.at))?;
            let at = self.at;
            shape.push(
                self.dimension()?
                    .try_into()
                    .map_err(|_| invalid!("a dimension must fit in 32 bits").at(at))?,
            );
            self.expect("x")?;
        }
        Ok(shape[..].into())
    }

    /// A size or `?`. It does not use the parser for numbers, which would take `0x4` for hex and
    /// not for two dimensions.
    pub fn dimension(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(Type::DYNAMIC.into());
        }
        let digits = self.run(|byte| byte.is_ascii_digit());
        let size = std::str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        let size = size.ok_or_else(|| self.expected("a dimension"))?;
        self.advance(digits.len());
        Ok(size)
    }

    fn element(&mut self) -> Result<ElementRepr> {
        let start = self.at;
        let length = if self.peek() == b'!' {
            1 + self.sigil_name(b'!', "a type")?.len()
        } else {
            self.word("a type")?.len()
        };
        let name = &self.text[start..start + length];
        let bracket = self.at;
        let Some(full_name) = name.strip_prefix(b"!").and_then(|dialect| self.opaque_form(dialect))
        else {
            return self.element_named(start, name);
        };
        match self.element_named(start, &[b"!", &full_name[..]].concat())? {
            ElementRepr::Named(_, None) => {
                self.at = bracket;
                Ok(ElementRepr::Named(self.skip_brackets(start)?, None))
            }
            element => self.expect(">").map(|()| element),
        }
    }

    /// What follows the `name` of an element type that starts at `start`.
    fn element_named(&mut self, start: usize, name: &[u8]) -> Result<ElementRepr> {
        match (name, plain(name)) {
            (b"!quant.uniform", _) => self.uniform().map(ElementRepr::Uniform),
            (b"!quant.calibrated", _) => self.calibrated(),
            (b"complex", _) => {
                self.expect("<")?;
                let whole = plain(&[b"complex<", self.word("a type")?, b">"].concat());
                self.expect(">")?;
                whole
                    .map(ElementRepr::Plain)
                    .ok_or_else(|| unsupported!("a complex number must be of f32 or f64").at(start))
            }
            (_, Some(storage @ (TensorType::Resource | TensorType::Variant)))
                if self.peek() == b'<' =>
            {
                Ok(ElementRepr::Handle(storage, self.collect("<", ">", Self::ty)?.into()))
            }
            (_, Some(storage)) => Ok(ElementRepr::Plain(storage)),
            _ if name.starts_with(b"!") && self.peek() == b'<' => {
                Ok(ElementRepr::Named(self.skip_brackets(start)?, None))
            }
            _ => {
                let versioned =
                    name.strip_prefix(b"!vhlo.").and_then(|name| plain(name.strip_suffix(b"_v1")?));
                let storage = NAMED
                    .iter()
                    .find(|(known, _)| known.as_bytes() == name)
                    .map(|&(_, storage)| storage);
                match versioned {
                    Some(storage) => Ok(ElementRepr::Plain(storage)),
                    None if storage.is_some() || name.starts_with(b"!") => {
                        Ok(ElementRepr::Named(name.into(), storage))
                    }
                    None => Err(unsupported!(
                        "`{}` is not a type that a model can hold",
                        Printable(name)
                    )
                    .at(start)),
                }
            }
        }
    }

    /// One type or several between commas, without brackets.
    pub fn types(&mut self) -> Result<TypeList> {
        let mut types = TypeList::from_iter([self.ty()?]);
        while self.eat(",") {
            types.push(self.ty()?);
        }
        Ok(types)
    }

    /// `(inputs) -> result` or `(inputs) -> (results)`
    pub fn function_type(&mut self) -> Result<(TypeList, TypeList)> {
        let (mut inputs, mut results) = (TypeList::new(), TypeList::new());
        self.expect("(")?;
        self.list(")", |parser| parser.ty().map(|ty| inputs.push(ty)))?;
        self.expect("->")?;
        let mut result = |parser: &mut Self| parser.ty().map(|ty| results.push(ty));
        if self.eat("(") {
            self.list(")", result)?
        } else {
            result(self)?
        };
        Ok((inputs, results))
    }
}
