//! The primitives that compute with complex numbers.

use super::formula::convert;
use super::operation::{Operation, Primitive, Shaped, primitive};
use crate::base::{Result, unsupported};
use crate::eval::fourier::{Complex, Fourier, minus, plus, times};
use crate::eval::value::{Value, width};
use crate::model::TensorType;

fn load(value: &Value) -> Vec<Complex> {
    match value.ty() {
        TensorType::Complex64 => {
            value.words().iter().map(|pair: &[f32; 2]| pair.map(f64::from)).collect()
        }
        TensorType::Complex128 => value.words().to_vec(),
        _ => convert(value, TensorType::F64).words().iter().map(|&real| [real, 0.0]).collect(),
    }
}

/// A real type gets the real parts.
fn store(numbers: &[Complex], Shaped { ty, shape }: &Shaped) -> Value {
    let parts_each = width(*ty) / width(ty.part());
    let parts: Vec<_> = numbers.iter().flat_map(|number| &number[..parts_each]).copied().collect();
    let parts = convert(&Value::new(&[parts.len()], parts), ty.part());
    let mut result = Value::zeros(*ty, shape);
    result.words_mut::<u8>().copy_from_slice(parts.words());
    result
}

pub fn elementwise(op: &Operation<'_>) -> Result<Primitive> {
    // A function of one operand ignores the second.
    let function: fn(Complex, Complex) -> Complex = match op.name {
        "convert" | "real" => |x, _| x,
        "imag" => |[_, imaginary], _| [imaginary, 0.0],
        "abs" => |[real, imaginary], _| [libm::hypot(real, imaginary), 0.0],
        "negate" => |[real, imaginary], _| [-real, -imaginary],
        "add" => plus,
        "subtract" => minus,
        "multiply" => times,
        name => return Err(unsupported!("tflir cannot compute `{name}` of complex numbers")),
    };
    let result = op.result().clone();
    Ok(primitive(move |operands| {
        let [left, right] = [0, operands.len() - 1].map(|position| load(&operands[position]));
        let numbers: Vec<_> = left.into_iter().zip(right).map(|(x, y)| function(x, y)).collect();
        store(&numbers, &result)
    }))
}

/// The transform of real matrices whose sizes are powers of two, which is all that a model has.
pub fn fft(op: &Operation<'_>) -> Result<Primitive> {
    let result = op.result().clone();
    let [.., height, width] = op.operands[0].shape[..] else { return Err(op.misfit()) };
    op.require(
        op.case("fft_type") == b"RFFT" && height.is_power_of_two() && width.is_power_of_two(),
    )?;
    let (kept, across, down) = (width / 2 + 1, Fourier::new(width), Fourier::new(height));
    Ok(primitive(move |operands| {
        let (mut spectra, mut column) = (Vec::with_capacity(result.count()), Vec::new());
        for matrix in load(&operands[0]).chunks_mut(height * width) {
            matrix.chunks_mut(width).for_each(|row| across.transform(row));
            for first in 0..kept {
                column.clear();
                column.extend(matrix[first..].iter().step_by(width));
                down.transform(&mut column);
                let places = matrix[first..].iter_mut().step_by(width);
                places.zip(&column).for_each(|(place, &number)| *place = number);
            }
            matrix.chunks(width).for_each(|row| spectra.extend_from_slice(&row[..kept]));
        }
        store(&spectra, &result)
    }))
}
