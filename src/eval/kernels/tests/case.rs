//! A model of one operator, with random inputs.

use fastrand::Rng;
use half::f16;

use crate::convert::export::{ExportOptions, export};
use crate::eval::Value;
use crate::ir::Module;
use crate::model::StoredModel;
use crate::model::TensorType::{self, F16, F32, I16, I32, I64, U8};

#[derive(Clone)]
pub struct Case {
    pub op: &'static str,
    pub attributes: String,
    pub inputs: Vec<Operand>,
    pub output: Element,
    output_shape: Option<Vec<usize>>,
}

#[derive(Clone)]
pub struct Operand {
    element: Element,
    value: Value,
}

/// The type of an element.
#[derive(Clone)]
pub struct Element {
    pub ty: TensorType,
    /// Empty for plain numbers. If there are several, they run along `axis`.
    pub scales: Vec<f32>,
    pub axis: usize,
    pub zero_point: i64,
}

impl Case {
    pub fn new(
        op: &'static str,
        attributes: String,
        inputs: Vec<Operand>,
        output: Element,
    ) -> Self {
        Self { op, attributes, inputs, output, output_shape: None }
    }

    pub fn is_layer(&self) -> bool {
        self.op.contains("conv") || self.op == "fully_connected"
    }

    pub fn values(&self) -> Vec<Value> {
        self.inputs.iter().map(|input| input.value.clone()).collect()
    }

    pub fn set_output_shape(&mut self, shape: &[usize]) {
        self.output_shape = Some(shape.to_vec());
    }

    /// The same function of one tensor, in another shape.
    pub fn reshaped(&self, shape: &[usize]) -> Self {
        let mut case = self.clone();
        case.inputs[0].value = Value::zeros(self.inputs[0].value.ty(), shape);
        case.set_output_shape(shape);
        case
    }

    pub fn text(&self) -> String {
        let Self { op, attributes, .. } = self;
        let types: Vec<_> =
            self.inputs.iter().map(|one| one.element.tensor(Some(one.value.shape()))).collect();
        let names: Vec<_> = (0..types.len()).map(|position| format!("%x{position}")).collect();
        let arguments: Vec<_> =
            names.iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")).collect();
        let [arguments, names, types] = [arguments, names, types].map(|list| list.join(", "));
        let output = self.output.tensor(self.output_shape.as_deref());
        format!(
            "func.func @main({arguments}) -> {output} {{
               %y = \"tfl.{op}\"({names}) {{{attributes}}} : ({types}) -> {output}
               return %y : {output}
             }}"
        )
    }

    pub fn model(&self) -> StoredModel {
        let text = self.text();
        let exported = Module::parse(text.as_str())
            .and_then(|module| export(&module, &ExportOptions::default()));
        exported.unwrap_or_else(|error| panic!("{error} in\n{text}")).0
    }
}

impl Element {
    pub fn plain(ty: TensorType) -> Self {
        Self { ty, scales: Vec::new(), axis: 0, zero_point: 0 }
    }

    /// Floats, or integers that stand for about as much as `reach` on either side of zero.
    pub fn random(ty: TensorType, reach: f32, random: &mut Rng) -> Self {
        if ty.is_float() {
            return Self::plain(ty);
        }
        let (least, most) = ty.range();
        let scale = reach * (0.5 + random.f32()) * 2.0 / (most - least) as f32;
        // Powers of two make results that lie just between two integers.
        let scale = if random.bool() { scale } else { scale.log2().round().exp2() };
        let zero_point = if ty == I16 { 0 } else { random.i64(least..=most) };
        Self { ty, scales: vec![scale], axis: 0, zero_point }
    }

    fn tensor(&self, shape: Option<&[usize]>) -> String {
        let sizes = shape
            .map_or("*x".to_owned(), |shape| shape.iter().map(|size| format!("{size}x")).collect());
        let letter = match self.ty {
            F16 | F32 => 'f',
            U8 => 'u',
            _ => 'i',
        };
        let (stored, zero_point) = (format!("{letter}{}", 8 * self.ty.size()), self.zero_point);
        let scales: Vec<_> = self
            .scales
            .iter()
            .map(|&scale| format!("{:.17e}:{zero_point}", f64::from(scale)))
            .collect();
        match &scales[..] {
            [] => format!("tensor<{sizes}{stored}>"),
            [scale] => format!("tensor<{sizes}!quant.uniform<{stored}:f32, {scale}>>"),
            _ => format!(
                "tensor<{sizes}!quant.uniform<{stored}:f32:{}, {{{}}}>>",
                self.axis,
                scales.join(",")
            ),
        }
    }

    /// Floats are within ±4, and integers of a bias are small.
    pub fn filled(self, shape: &[usize], random: &mut Rng) -> Operand {
        let places = 0..shape.iter().product::<usize>();
        let value = match self.ty {
            F32 => Value::new(shape, places.map(|_| 8.0 * random.f32() - 4.0).collect()),
            F16 => Value::new(shape, places.map(|_| f16::from_bits(random.u16(..))).collect()),
            I32 => Value::new(shape, places.map(|_| random.i32(-20_000..20_000)).collect()),
            I64 => Value::new(shape, places.map(|_| random.i64(-5_000_000..5_000_000)).collect()),
            ty => {
                let mut value = Value::zeros(ty, shape);
                random.fill(value.words_mut());
                value
            }
        };
        Operand { element: self, value }
    }
}

impl Operand {
    pub fn list(numbers: &[usize]) -> Self {
        let value =
            Value::new(&[numbers.len()], numbers.iter().map(|&number| number as i32).collect());
        Self { element: Element::plain(I32), value }
    }

    /// Now and then, puts zeros, infinities and NaN among floats.
    pub fn with_oddities(mut self, random: &mut Rng) -> Self {
        if self.value.ty() == F32 && random.bool() {
            let floats = self.value.words_mut();
            for odd in [0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
                floats[random.usize(..floats.len())] = odd;
            }
        }
        self
    }
}
