//! Random operators of each kind that has a fast kernel.

use fastrand::Rng;

use super::case::{Case, Element, Operand};
use crate::model::TensorType::{self, F16, F32, I8, I16, I32, I64, U8};

const TYPES: [TensorType; 6] = [F32, F32, I8, I8, U8, I16];

fn one_of<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())]
}

/// Around the lengths of one vector, two, and four.
fn channels(random: &mut Rng) -> usize {
    one_of(&[1, 2, 3, 5, 8, 15, 16, 17, 24, 32, 35, 48, 64, 70], random)
}

/// Few channels get many pixels, so that there are several bands of them.
fn image(channels: usize, random: &mut Rng) -> [usize; 4] {
    let most = if channels < 6 && random.bool() { 48 } else { 9 };
    [random.usize(1..=2), random.usize(1..=most), random.usize(1..=most), channels]
}

fn activation(random: &mut Rng) -> String {
    let name = one_of(&["NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1"], random);
    format!("fused_activation_function = {name:?}")
}

fn window(is_dilated: bool, random: &mut Rng) -> String {
    let mut text = format!(
        "{}, padding = {:?}",
        activation(random),
        one_of(&["SAME", "SAME", "VALID"], random)
    );
    for side in ["h", "w"] {
        text += &format!(", stride_{side} = {} : i32", one_of(&[1, 1, 2, 3], random));
        if is_dilated {
            text += &format!(", dilation_{side}_factor = {} : i32", one_of(&[1, 1, 1, 2], random));
        }
    }
    text
}

fn taps(random: &mut Rng) -> [usize; 2] {
    one_of(&[[1, 1], [1, 1], [3, 3], [3, 3], [2, 2], [1, 4], [5, 2]], random)
}

/// An input, a filter whose output channels lie along `axis`, and a bias.
fn layer(
    op: &'static str,
    attributes: String,
    [input, filter]: [&[usize]; 2],
    axis: usize,
    random: &mut Rng,
) -> Case {
    let types = [
        (F32, F32, F32),
        (F32, I8, F32),
        (I8, I8, I32),
        (U8, U8, I32),
        (I16, I8, I64),
        (I16, I8, I32),
    ];
    let (ty, filter_type, bias_type) = one_of(&types, random);
    let (results, terms) = (filter[axis], filter.iter().product::<usize>() / filter[axis]);
    let (from, mut weights) =
        (Element::random(ty, 4.0, random), Element::random(filter_type, 1.0, random));
    if filter_type == I8 {
        (weights.zero_point, weights.axis) = (0, axis);
        if op != "batch_matmul" && random.bool() {
            weights.scales =
                (0..results).map(|_| weights.scales[0] * (0.5 + random.f32())).collect();
        }
    }
    let scales =
        from.scales.iter().flat_map(|from| weights.scales.iter().map(move |scale| from * scale));
    let bias = Element { scales: scales.collect(), ..Element::plain(bias_type) };
    let inputs = vec![
        from.filled(input, random),
        weights.filled(filter, random),
        bias.filled(&[results], random),
    ];
    Case::new(op, attributes, inputs, Element::random(ty, 8.0 * (terms as f32).sqrt(), random))
}

pub fn convolutions(random: &mut Rng) -> Case {
    let (groups, [height, width]) = (one_of(&[1, 1, 1, 2, 3], random), taps(random));
    let [depth, results] = [channels(random), channels(random)].map(|count| count.div_ceil(groups));
    let shapes = [&image(depth * groups, random)[..], &[results * groups, height, width, depth]];
    layer("conv_2d", window(true, random), shapes, 0, random)
}

pub fn depthwise_convolutions(random: &mut Rng) -> Case {
    let (count, multiplier, [height, width]) =
        (channels(random), one_of(&[1, 1, 1, 2], random), taps(random));
    let attributes = format!("{}, depth_multiplier = {multiplier} : i32", window(true, random));
    let shapes = [&image(count, random)[..], &[1, height, width, count * multiplier]];
    layer("depthwise_conv_2d", attributes, shapes, 3, random)
}

pub fn transposed_convolutions(random: &mut Rng) -> Case {
    let (results, [height, width]) = (channels(random).min(17), taps(random));
    let input @ [batch, rows, columns, depth] =
        image(channels(random).min(8), random).map(|size| size.min(20));
    let ([down, across], is_padded) = ([random.usize(1..=3), random.usize(1..=2)], random.bool());
    let mut grown = |size: usize, taps: usize, stride: usize| {
        (size - 1) * stride + if is_padded { 1 } else { taps } + random.usize(..stride)
    };
    let output = [batch, grown(rows, height, down), grown(columns, width, across), results];
    let padding = if is_padded { "SAME" } else { "VALID" };
    let attributes = format!(
        "{}, padding = {padding:?}, stride_h = {down} : i32, stride_w = {across} : i32",
        activation(random)
    );
    let mut case =
        layer("transpose_conv", attributes, [&input, &[results, height, width, depth]], 0, random);
    case.inputs.swap(0, 1);
    case.inputs.insert(0, Operand::list(&output));
    case
}

pub fn dense_layers(random: &mut Rng) -> Case {
    let (rows, depth) = (one_of(&[1, 1, 2, 7, 30, 250], random), channels(random));
    let attributes = format!(
        "{}, keep_num_dims = {}, weights_format = \"DEFAULT\", asymmetric_quantize_inputs = {}",
        activation(random),
        random.bool(),
        random.bool()
    );
    layer("fully_connected", attributes, [&[1, rows, depth], &[channels(random), depth]], 0, random)
}

pub fn matrix_products(random: &mut Rng) -> Case {
    let (rows, depth, results) = (random.usize(1..20), channels(random), channels(random));
    let [is_left_flipped, is_right_flipped] = [random.bool(), random.bool()];
    let mut matrices = |is_flipped, [first, second]: [usize; 2]| {
        let batch: &[usize] = one_of(&[&[][..], &[3], &[2, 1], &[2, 3]], random);
        [batch, &if is_flipped { [second, first] } else { [first, second] }].concat()
    };
    let (left, right) =
        (matrices(is_left_flipped, [rows, depth]), matrices(is_right_flipped, [depth, results]));
    let attributes = format!("adj_x = {is_left_flipped}, adj_y = {is_right_flipped}");
    let axis = right.len() - 1 - usize::from(is_right_flipped);
    let mut case = layer("batch_matmul", attributes, [&left, &right], axis, random);
    case.inputs.pop();
    case
}

pub fn arithmetic(random: &mut Rng) -> Case {
    let fused = ["add", "add", "sub", "mul", "mul", "div"];
    let op = one_of(
        &[&fused[..], &["maximum", "minimum", "squared_difference", "prelu"]].concat(),
        random,
    );
    let (ty, shape) = (one_of(&TYPES, random), image(channels(random), random));
    let mut operand = |may_repeat: bool| {
        let repeats = may_repeat && random.bool();
        let own = shape.map(|size| if repeats && random.bool() { 1 } else { size });
        let own = &own[if repeats { random.usize(..=4) } else { 0 }..];
        Element::random(ty, 4.0, random).filled(own, random).with_oddities(random)
    };
    let inputs = vec![operand(op != "prelu"), operand(true)];
    let attributes = if fused.contains(&op) { activation(random) } else { String::new() };
    Case::new(op, attributes, inputs, Element::random(ty, 12.0, random))
}

pub fn functions(random: &mut Rng) -> Case {
    #[rustfmt::skip]
    let (op, attributes) = one_of(&[
        ("relu", ""), ("relu6", ""), ("relu_0_to_1", ""), ("relu_n1_to_1", ""), ("hard_swish", ""),
        ("leaky_relu", "alpha = 0.2 : f32"), ("logistic", ""), ("tanh", ""), ("elu", ""),
        ("gelu", "approximate = true"), ("gelu", "approximate = false"), ("abs", ""), ("neg", ""),
        ("square", ""), ("sqrt", ""), ("rsqrt", ""), ("exp", ""), ("log", ""),
    ], random);
    let ty = one_of(&[F32, F32, F32, F32, I8, I8, U8, I16], random);
    let shape = if ty == I16 { [1, 128, 128, 1] } else { image(channels(random), random) };
    let input = Element::random(ty, 4.0, random).filled(&shape, random).with_oddities(random);
    Case::new(op, attributes.to_owned(), vec![input], Element::random(ty, 4.0, random))
}

pub fn conversions(random: &mut Rng) -> Case {
    let (from, to) =
        (one_of(&[F32, F32, F16, I8, U8, I16], random), one_of(&[I8, U8, I16], random));
    let input = Element::random(from, 4.0, random).filled(&image(channels(random), random), random);
    if from == F16 || from != F32 && random.bool() {
        return Case::new("dequantize", String::new(), vec![input], Element::plain(F32));
    }
    Case::new("quantize", String::new(), vec![input], Element::random(to, 4.0, random))
}

pub fn pools(random: &mut Rng) -> Case {
    let (op, [height, width]) = (one_of(&["average_pool_2d", "max_pool_2d"], random), taps(random));
    let attributes = format!(
        "{}, filter_height = {height} : i32, filter_width = {width} : i32",
        window(false, random)
    );
    let element = Element::random(one_of(&TYPES, random), 4.0, random);
    let input = element.clone().filled(&image(channels(random), random), random);
    Case::new(op, attributes, vec![input.with_oddities(random)], element)
}

pub fn resizing(random: &mut Rng) -> Case {
    let (corners, centers) = one_of(&[(false, false), (true, false), (false, true)], random);
    let attributes = format!("align_corners = {corners}, half_pixel_centers = {centers}");
    let input = Element::plain(F32).filled(&image(channels(random), random), random);
    let size = Operand::list(&[random.usize(1..20), random.usize(1..20)]);
    Case::new("resize_bilinear", attributes, vec![input, size], Element::plain(F32))
}

pub fn sums(random: &mut Rng) -> Case {
    let (op, ty) = (one_of(&["mean", "sum"], random), one_of(&TYPES, random));
    let axes: &[usize] =
        one_of(&[&[1, 2][..], &[2, 1], &[3], &[1], &[0], &[0, 1, 2, 3], &[1, 3]], random);
    let input = Element::random(ty, 4.0, random).filled(&image(channels(random), random), random);
    let output = Element::random(ty, if op == "sum" { 100.0 } else { 4.0 }, random);
    Case::new(
        op,
        format!("keep_dims = {}", random.bool()),
        vec![input, Operand::list(axes)],
        output,
    )
}

pub fn softmax(random: &mut Rng) -> Case {
    let input = Element::plain(F32).filled(&image(channels(random), random), random);
    let attributes = format!("beta = {:.1} : f32", one_of(&[1.0, 0.5, 3.0], random));
    Case::new("softmax", attributes, vec![input.with_oddities(random)], Element::plain(F32))
}
