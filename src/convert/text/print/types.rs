//! Types.

use super::printer::Printer;
use crate::convert::text::float;
use crate::ir::{ElementRepr, Type, TypeKind, Uniform};
use crate::model::{F32, Number, TensorType};

impl Printer<'_> {
    /// A value's type is printed at each use, and can hold thousands of scales.
    pub fn ty(&mut self, ty: &Type) -> &mut Self {
        if let Some((range, _)) = self.types.get(&ty.identity()) {
            self.piece.text.extend_from_within(range.clone());
            return self;
        }
        let start = self.piece.text.len();
        match ty.kind() {
            TypeKind::None => self.put("none"),
            TypeKind::Control => self.put("!tfl.control"),
            TypeKind::Scalar(element) => self.element(element),
            TypeKind::Tensor(None, element) => self.put("tensor<*x").element(element).put(">"),
            TypeKind::Tensor(Some(shape), element) => {
                self.put("tensor<");
                for &size in shape {
                    self.dimension(size.into()).put("x");
                }
                self.element(element).put(">")
            }
        };
        self.types.insert(ty.identity(), (start..self.piece.text.len(), ty.clone()));
        self
    }

    pub fn dimension(&mut self, size: i64) -> &mut Self {
        if size < 0 { self.put("?") } else { self.number(size) }
    }

    pub fn types<'t>(&mut self, types: impl IntoIterator<Item = &'t Type>) -> &mut Self {
        self.list(types, |out, ty| out.ty(ty))
    }

    /// `(inputs) -> results`
    pub fn function_type<'t>(
        &mut self,
        inputs: impl Iterator<Item = &'t Type>,
        results: impl ExactSizeIterator<Item = &'t Type>,
    ) -> &mut Self {
        self.put("(").types(inputs).put(") -> ");
        if results.len() == 1 { self.types(results) } else { self.put("(").types(results).put(")") }
    }

    fn element(&mut self, element: &ElementRepr) -> &mut Self {
        match element {
            ElementRepr::Plain(storage) => self.put(storage.mlir_name()),
            ElementRepr::Named(name, _) => self.put(name),
            ElementRepr::Handle(storage, subtypes) => {
                self.put(storage.mlir_name()).put("<").types(&**subtypes).put(">")
            }
            ElementRepr::Calibrated { expressed, min, max } => self
                .put("!quant.calibrated<")
                .put(expressed.mlir_name())
                .put("<")
                .double(*min)
                .put(":")
                .double(*max)
                .put(">>"),
            ElementRepr::Uniform(uniform) => self.uniform(uniform),
        }
    }

    fn uniform(
        &mut self,
        Uniform { storage, range, expressed, per_axis, parameters }: &Uniform,
    ) -> &mut Self {
        let sign = if storage.number() == Number::Unsigned { "u" } else { "i" };
        self.put("!quant.uniform<").put(sign).number(storage.bits().unwrap_or(0));
        if *range != storage.range() {
            self.put("<").number(range.0).put(":").number(range.1).put(">");
        }
        self.put(":").put(expressed.mlir_name());
        if *per_axis {
            self.put(":").number(parameters.dimension).put(", {")
        } else {
            self.put(", ")
        };
        for (index, (&scale, &zero_point)) in
            parameters.scale.iter().zip(parameters.zero_point.iter()).enumerate()
        {
            if index > 0 {
                self.put(",");
            }
            self.double(scale);
            if zero_point != 0 {
                self.put(":").number(zero_point);
            }
        }
        self.put(if *per_axis { "}>" } else { ">" })
    }

    /// Quantized types hold doubles, though a file has only floats.
    fn double(&mut self, F32(value): F32) -> &mut Self {
        float::write(&mut self.piece.text, TensorType::F64, f64::from(value).to_bits());
        self
    }
}
