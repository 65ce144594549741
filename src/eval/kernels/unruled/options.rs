//! What the kernels of custom ops read from their operator.

use crate::base::{Result, invalid};
use crate::eval::kernel::{Inputs, Task};
use crate::eval::kernels::quantized::stored;
use crate::eval::value::{Element, Shape, Value};
use crate::model::TensorType::{self, F16, I8, I16, U8};
use crate::model::flexbuffer;

/// The entries of a flexbuffer. As in the runtime, each can be read as any kind of number.
pub struct CustomOptions(flexbuffer::Value);

impl CustomOptions {
    pub fn of(task: &Task<'_>) -> Result<Self> {
        task.op.custom_options().map(Self).map_err(|_| invalid!("its options are no flexbuffer"))
    }

    pub fn optional(&self, key: &str) -> Option<f64> {
        let entry = self.0.get(key)?;
        let integer = || entry.as_i64().or(entry.as_bool().map(i64::from));
        entry.as_f64().or_else(|| integer().map(|number| number as f64))
    }

    /// A missing entry is 0.
    pub fn float(&self, key: &str) -> f32 {
        self.optional(key).unwrap_or(0.0) as f32
    }

    /// A negative number is 0 too.
    pub fn count(&self, key: &str) -> usize {
        self.optional(key).unwrap_or(0.0) as usize
    }

    /// The length of a shift of 32-bit numbers.
    pub fn bits(&self, key: &str) -> Result<u32> {
        match self.optional(key).unwrap_or(0.0) {
            bits @ 0.0..32.0 => Ok(bits as u32),
            bits => Err(invalid!("{key} is {bits}, but must be from 0 to 31")),
        }
    }

    pub fn flag(&self, key: &str) -> bool {
        self.count(key) != 0
    }
}

/// Reads an input as the real numbers that it stands for.
#[derive(Clone, Copy)]
pub struct RealInput {
    position: usize,
    pub scale: f32,
    zero_point: i16,
}

impl RealInput {
    pub fn at(position: usize, task: &Task<'_>) -> Self {
        let input = task.op.optional(position);
        let (scale, zero_point) =
            input.map_or((0.0, 0), |input| (input.scale(), input.zero_point()));
        Self { position, scale, zero_point: zero_point as i16 }
    }

    pub fn read(self, inputs: &Inputs) -> Result<Value> {
        let input = inputs.get(self.position)?;
        let reals = match input.ty() {
            I8 | U8 | I16 => {
                let mut reals = vec![0.0; input.count()];
                stored(input).read_real(0, &mut reals, self.scale, self.zero_point.into());
                reals
            }
            F16 => input.words::<half::f16>().iter().map(|half| half.to_f32()).collect(),
            _ => return Ok(input.clone()),
        };
        Ok(Value::new(input.shape(), reals))
    }
}

/// The stored type and shape of an output, for an op whose results no rule infers.
pub struct StoredOutput {
    ty: TensorType,
    shape: Shape,
}

impl StoredOutput {
    pub fn at(position: usize, task: &Task<'_>) -> Result<Self> {
        let found = task.op.output(position).zip(task.output_shapes.get(position));
        let (output, shape) = found.ok_or_else(|| invalid!("it has no output {position}"))?;
        Ok(Self { ty: output.ty, shape: shape.clone() })
    }

    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn fill<T: Element>(&self, elements: impl Iterator<Item = T>) -> Result<Value> {
        let (Self { ty, shape }, elements) = (self, Vec::from_iter(elements));
        if (*ty, self.count()) != (T::TYPE, elements.len()) {
            let (given, count) = (T::TYPE, elements.len());
            return Err(invalid!(
                "an output is {ty}{shape:?}, but the op gives {count} of {given}"
            ));
        }
        Ok(Value::new(shape, elements))
    }
}
