//! Each op with weights as one kind of layer.

use crate::base::Result;
use crate::eval::interpreter::View;
use crate::eval::kernel::{Inputs, Kernel, Task, single};
use crate::eval::kernels::images::windows;
use crate::eval::kernels::loops::broadcast::Broadcast;
use crate::eval::kernels::loops::convolution::{Geometry, Product};
use crate::eval::stablehlo::RowSpread;
use crate::eval::value::{Shape, Value};
use crate::model::TensorType::{I16, U8};
use crate::model::options::{
    BatchMatMulOptions, FullyConnectedOptions, FullyConnectedOptionsWeightsFormat,
};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::Arg;

pub struct Layer {
    pub product: Product,
    /// The shape of the output.
    pub shape: Shape,
    /// The positions of the input and of the bias. The filter is at [`FILTER`].
    pub input: usize,
    pub bias: usize,
    /// The order of dimensions in which the product reads the input, if it is not the stored one.
    input_order: Option<Vec<usize>>,
    /// The dimension of the filter that becomes the last one of the output.
    channel_axis: usize,
    /// The zero point of the filter, or 0 if the kernel ignores it.
    pub filter_zero_point: i64,
    /// Whether the kernel brings its sums to the scale of the output in floats of 64 bits.
    pub rescales_in_floats: bool,
    /// How a kernel with integer weights rounds a float input to 8 bits, and how many elements share
    /// a scale. `None` leaves such weights to the rule.
    pub rounding: Option<(RowSpread, usize)>,
}

pub const FILTER: usize = 1;

impl Layer {
    pub fn of(code: i32, task: &Task<'_>) -> Option<Self> {
        let layer = match code {
            FULLY_CONNECTED => Self::fully_connected(task),
            BATCH_MATMUL => Self::batch_matmul(task),
            TRANSPOSE_CONV => Self::transposed(task),
            _ => Self::convolution(code == DEPTHWISE_CONV_2D, task),
        }?;
        let fits = |bias: Shape| bias.iter().product::<usize>() == layer.channels();
        task.input_shape(layer.bias).is_none_or(fits).then_some(layer)
    }

    /// A layer as most convolutions are.
    fn plain(product: Product, task: &Task<'_>) -> Option<Self> {
        let filter = task.op.optional(FILTER)?;
        Some(Self {
            product,
            shape: task.output_shape()?,
            input: 0,
            bias: 2,
            input_order: None,
            channel_axis: 0,
            filter_zero_point: if filter.ty == U8 { filter.zero_point() } else { 0 },
            rescales_in_floats: false,
            rounding: None,
        })
    }

    fn convolution(is_depthwise: bool, task: &Task<'_>) -> Option<Self> {
        let (from, to, filter) =
            (task.input_shape(0)?, task.output_shape()?, task.op.optional(FILTER)?);
        let (&[batch, _, _, channels], &[_, _, _, results]) = (&from[..], &to[..]) else {
            return None;
        };
        let [first, height, width, last] = task.input_shape(FILTER)?[..] else { return None };
        let (groups, strides, is_whole) = if is_depthwise {
            (channels, [1, results, 0], [first, last] == [1, results])
        } else {
            (
                channels / last,
                [height * width * last, last, 1],
                first == results && channels % last == 0,
            )
        };
        if !is_whole || results % groups != 0 {
            return None;
        }
        let [rows, columns] = windows(task.op, [height, width], &from, &to)?;
        let geometry = Geometry { batch, rows, columns, channels, results, groups };
        let scales = filter.affine().map_or(&[][..], |affine| &affine.scale);
        let spread = if is_depthwise {
            (scales.len() == results).then_some(RowSpread::Asymmetric)
        } else if groups > 1 || scales.iter().any(|scale| scale.0 != scales[0].0) {
            Some(RowSpread::Asymmetric)
        } else {
            Some(RowSpread::Symmetric)
        };
        Some(Self {
            channel_axis: if is_depthwise { 3 } else { 0 },
            rounding: spread.zip(Some(from[1..].iter().product())),
            ..Self::plain(Product::new(geometry, strides)?, task)?
        })
    }

    fn transposed(task: &Task<'_>) -> Option<Self> {
        let (from, to) = (task.input_shape(2)?, task.output_shape()?);
        let (&[batch, _, _, results], &[output_batch, _, _, channels]) = (&from[..], &to[..])
        else {
            return None;
        };
        let [first, height, width, last] = task.input_shape(FILTER)?[..] else { return None };
        if [output_batch, first, last] != [batch, channels, results] {
            return None;
        }
        let [rows, columns] = windows(task.op, [height, width], &to, &from)?;
        let back = Geometry { batch, rows, columns, channels, results, groups: 1 };
        Some(Self {
            input: 2,
            bias: 3,
            rounding: Some((RowSpread::Asymmetric, from[1..].iter().product())),
            ..Self::plain(Product::transposed(back)?, task)?
        })
    }

    fn fully_connected(task: &Task<'_>) -> Option<Self> {
        let (op, filter) = (task.op, task.op.optional(FILTER)?);
        let [results, depth] = task.input_shape(FILTER)?[..] else { return None };
        let [count, output_count] = [task.input_shape(0)?, task.output_shape()?]
            .map(|shape| shape.iter().product::<usize>());
        let format = op.options::<FullyConnectedOptions>().weights_format;
        let is_whole = count % depth == 0 && count / depth * results == output_count;
        if format != FullyConnectedOptionsWeightsFormat::Default || !is_whole {
            return None;
        }
        let product =
            Product::new(Geometry::of_matrices(count / depth, depth, results), [depth, 0, 1])?;
        Some(Self {
            filter_zero_point: filter.zero_point(),
            rescales_in_floats: !op.is_micro()
                && filter.ty != I16
                && filter.tensor.sparsity().is_none(),
            rounding: Some((RowSpread::of(&op), depth)),
            ..Self::plain(product, task)?
        })
    }

    fn batch_matmul(task: &Task<'_>) -> Option<Self> {
        let (op, left, right, to) =
            (task.op, task.input_shape(0)?, task.input_shape(1)?, task.output_shape()?);
        let BatchMatMulOptions { adj_x: is_left_flipped, adj_y: is_right_flipped, .. } =
            op.options();
        let (batch, &[rows, results]) = to.split_last_chunk()?;
        let (left_batch, left_sizes) = left.split_last_chunk::<2>()?;
        let (right_batch, _) = right.split_last_chunk::<2>()?;
        let depth = left_sizes[usize::from(!is_left_flipped)];
        if op.optional(0)?.ty.is_integer() && op.optional(FILTER)?.scale_count() > 1 {
            return None;
        }
        let strides = if is_right_flipped { [depth, 0, 1] } else { [1, 0, results] };
        let count = batch.iter().product::<usize>();
        let product = if right_batch.iter().all(|&size| size == 1) {
            Product::new(Geometry::of_matrices(count * rows, depth, results), strides)?
        } else {
            let spreads = [left_batch, right_batch].map(|own| Broadcast::new(own, batch));
            Product::batched(Geometry::of_matrices(rows, depth, results), strides, count, spreads)?
        };
        let last = left.len() - 1;
        Some(Self {
            input_order: is_left_flipped.then(|| (0..last - 1).chain([last, last - 1]).collect()),
            channel_axis: right_batch.len() + usize::from(!is_right_flipped),
            filter_zero_point: op.optional(FILTER)?.zero_point(),
            rounding: (!is_left_flipped).then_some((RowSpread::of(&op), depth)),
            ..Self::plain(product, task)?
        })
    }

    /// The size of the last dimension of the output.
    pub fn channels(&self) -> usize {
        self.product.channels()
    }

    /// The filter's one scale, or one for each channel of the output.
    pub fn scales(&self, filter: Arg<'_>) -> Option<Vec<f32>> {
        let affine = filter.affine().filter(|affine| affine.details.is_absent())?;
        let is_by_channel =
            affine.scale.len() == self.channels() && affine.dimension as usize == self.channel_axis;
        (affine.scale.len() == 1 || is_by_channel)
            .then(|| affine.scale.iter().map(|scale| scale.0).collect())
    }

    /// How many adjacent elements of the filter belong to one channel of the output.
    pub fn channel_run(&self, filter: &Value) -> usize {
        filter.shape()[self.channel_axis + 1..].iter().product()
    }

    /// Makes the kernel. `pack` lays out a filter and its bias, only once if they are constants, and
    /// `run` computes the output from those and an input.
    pub fn into_kernel<W: Send + Sync + 'static>(
        self,
        task: &Task<'_>,
        pack: impl Fn(&Self, &Value, Option<&Value>) -> Result<W> + Send + Sync + 'static,
        run: impl Fn(&Self, &W, Value) -> Value + Send + Sync + 'static,
    ) -> Option<Box<dyn Kernel>> {
        let bias = task.constant(self.bias);
        let has_fixed_bias = bias.is_some() || task.op.optional(self.bias).is_none();
        let filter = task.constant(FILTER).filter(|_| has_fixed_bias);
        let packed = filter.map(|filter| pack(&self, filter, bias)).transpose().ok()?;
        Some(single(move |inputs: &mut Inputs| {
            let mut input = inputs.take(self.input)?;
            if let Some(order) = &self.input_order {
                input = View::of(input.shape()).along(order).read(&input);
            }
            Ok(match &packed {
                Some(packed) => run(&self, packed, input),
                None => run(
                    &self,
                    &pack(&self, inputs.get(FILTER)?, inputs.optional(self.bias))?,
                    input,
                ),
            })
        }))
    }
}
