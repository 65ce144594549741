//! Quantized and calibrated element types.

use std::sync::Arc;

use smallvec::SmallVec;

use super::parser::Parser;
use super::types::plain;
use crate::base::string::Printable;
use crate::base::{Result, invalid, unsupported, warning};
use crate::ir::{ElementRepr, Float, Uniform};
use crate::model::{F32, Quantization, TensorType};

impl Parser<'_, '_> {
    fn plain_type(&mut self, what: &str, accept: fn(TensorType) -> bool) -> Result<TensorType> {
        let start = self.at;
        let word = self.word(what)?;
        // Quantized types spell `ui8` as `u8`.
        let ty = plain(word).or_else(|| plain(&[b"ui", word.strip_prefix(b"u")?].concat()));
        ty.filter(|&ty| accept(ty)).ok_or_else(|| {
            unsupported!("`{}` is not {what} that a model can hold", Printable(word)).at(start)
        })
    }

    /// A file holds a scale as an `f32`, however exactly the text gives it.
    #[inline]
    fn float(&mut self) -> Result<F32> {
        let (at, bits) = (self.at, self.literal()?.bits(TensorType::F64)?);
        let exact = Float { bits, ty: TensorType::F64 };
        let nearest = exact.to_f32().map_err(|error| error.at(at))?;
        if nearest == 0.0 && exact.value() != 0.0 {
            let exact = exact.value();
            return Err(
                invalid!("{exact:e} is too small for the f32 that a model stores it as").at(at)
            );
        }
        Ok(F32(nearest))
    }

    /// `<-127:127>` if it stands here, or else the full range of `storage`.
    ///
    /// A model stores no range. So any range gets a warning, except for the full one and the narrow
    /// one that weights use, which lacks the lowest value.
    fn storage_range(&mut self, storage: TensorType) -> Result<(i64, i64)> {
        let (at, full) = (self.at, storage.range());
        let range = if self.peek() == b'<' { self.range(Self::integer)? } else { full };
        if range != full && range != (full.0 + 1, full.1) {
            let (lowest, highest) = range;
            let warning = warning!(
                Quantization,
                "the range <{lowest}:{highest}> was ignored, since a model says only {storage}"
            );
            self.source.remarks.add(at, warning);
        }
        Ok(range)
    }

    /// The type that quantized integers stand for, which a model does not say.
    fn expressed_type(&mut self) -> Result<TensorType> {
        let (at, ty) = (self.at, self.plain_type("a float type", TensorType::is_float)?);
        if ty != TensorType::F32 {
            let name = ty.mlir_name();
            let warning =
                warning!(Quantization, "`{name}` was ignored, since scales are always f32");
            self.source.remarks.add(at, warning);
        }
        Ok(ty)
    }

    /// `<f32<-1.0:1.0>>`
    pub fn calibrated(&mut self) -> Result<ElementRepr> {
        self.expect("<")?;
        let expressed = self.plain_type("a float type", TensorType::is_float)?;
        let (min, max) = self.range(Self::float)?;
        self.expect(">").map(|()| ElementRepr::Calibrated { expressed, min, max })
    }

    fn range<T>(&mut self, bound: fn(&mut Self) -> Result<T>) -> Result<(T, T)> {
        self.expect("<")?;
        let lowest = bound(self)?;
        self.expect(":")?;
        let highest = bound(self)?;
        self.expect(">").map(|()| (lowest, highest))
    }

    /// `<i8<-127:127>:f32:0, {0.5:1,0.25}>` or `<i8:f32, 0.5:1>`
    pub fn uniform(&mut self) -> Result<Uniform> {
        self.expect("<")?;
        let storage = self.plain_type("an integer type", TensorType::is_integer)?;
        let range = self.storage_range(storage)?;
        self.expect(":")?;
        let expressed = self.expressed_type()?;
        let per_axis = self.eat(":");
        let dimension = if per_axis { self.integer()? } else { 0 };
        self.expect(",")?;
        let mut pairs = SmallVec::<[(F32, i64); 64]>::new();
        let mut pair = |parser: &mut Self| {
            pairs.push((parser.float()?, if parser.eat(":") { parser.integer()? } else { 0 }));
            Ok(())
        };
        if per_axis {
            self.expect("{").and_then(|()| self.list("}", pair))?
        } else {
            pair(self)?
        };
        if pairs.is_empty() {
            return Err(invalid!("a quantized type needs a scale").at(self.at));
        }
        self.expect(">")?;
        let scale = pairs.iter().map(|&(scale, _)| scale).collect();
        let zero_points = pairs.iter().map(|&(_, zero_point)| zero_point);
        if !zero_points.clone().eq(self.zero_points.iter().copied()) {
            self.zero_points = zero_points.collect();
        }
        let zero_point = Arc::clone(&self.zero_points);
        let parameters =
            Arc::new(Quantization { scale, zero_point, dimension, ..Quantization::default() });
        Ok(Uniform { storage, range, expressed, per_axis, parameters })
    }
}
