//! Holds each fast kernel against the StableHLO rule of its op, on seeded random operators.

mod case;
mod families;

use fastrand::Rng;
use fearless_simd::Level;

use self::case::Case;
use super::fast_kernel;
use super::loops::vectors::TESTED_LEVEL;
use crate::eval::kernel::{Inputs, Task};
use crate::eval::{Evaluator, Value};
use crate::model::{StoredModel, TensorType};
use crate::ops::{self, Op, Runtime, StoredTensors};

/// `TFLIR_KERNEL_CASES` asks for another number of cases of each family.
const CASES: u64 = 60;

macro_rules! families {
    ($($family:ident),*) => {
        $(#[test]
        fn $family() {
            agrees_with_the_rule(families::$family);
        })*
    };
}

families!(
    convolutions,
    depthwise_convolutions,
    transposed_convolutions,
    dense_layers,
    matrix_products,
    arithmetic,
    functions,
    conversions,
    pools,
    resizing,
    sums,
    softmax
);

fn agrees_with_the_rule(family: fn(&mut Rng) -> Case) {
    let count = std::env::var("TFLIR_KERNEL_CASES").map_or(CASES, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..count {
        let random = &mut Rng::with_seed(seed);
        let mut case = family(random);
        let Some(output) = by_rule(&case.model(), Runtime::LiteRt, case.values()) else { continue };
        case.set_output_shape(output.shape());
        let model = case.model();
        compared += u64::from(compare(&case, &model, Runtime::LiteRt, &output, random));
        if let Some(output) = by_rule(&model, Runtime::Micro, case.values()) {
            compare(&case, &model, Runtime::Micro, &output, random);
        }
    }
    assert!(2 * compared > count, "only {compared} of {count} cases reach a fast kernel");
}

fn by_rule(model: &StoredModel, runtime: Runtime, inputs: Vec<Value>) -> Option<Value> {
    let evaluator = Evaluator::new(model, 0, runtime).ok()?.without_fast_kernels();
    evaluator.session().run(inputs, &mut |_, _| {}).ok()?.pop()
}

/// Tells whether there was a fast kernel to compare.
fn compare(
    case: &Case,
    model: &StoredModel,
    runtime: Runtime,
    wanted: &Value,
    random: &mut Rng,
) -> bool {
    let (subgraph, values) = (&model.subgraphs[0], case.values());
    let (operator, tensors) =
        (&subgraph.operators[0], StoredTensors { subgraph, buffers: &model.buffers });
    let (code, has_fixed_weights) = (model.code(operator), random.bool());
    let constant = |(position, value): (usize, &Value)| {
        let is_setting = value.ty() == TensorType::I32 && !case.is_layer();
        (is_setting || position > 0 && has_fixed_weights).then(|| value.clone())
    };
    let task = Task {
        op: Op::new(ops::for_kernel(code, &operator.options), operator, &tensors).on(runtime),
        output_shapes: &[wanted.shape().into()],
        constants: &values.iter().enumerate().map(constant).collect::<Vec<_>>(),
        by_rule: &|input| by_rule(&case.reshaped(input.shape()).model(), runtime, vec![input]),
    };
    levels().into_iter().all(|level| {
        TESTED_LEVEL.set(Some(level));
        let Some(kernel) = fast_kernel(code, &task).filter(|_| wanted.count() > 0) else {
            return false;
        };
        // A kernel may overwrite an input that nothing else refers to.
        let given = |value: &Value| {
            let mut value = value.clone();
            if random.bool() {
                value.words_mut::<u8>();
            }
            Some(value)
        };
        let got = kernel.run(&mut Inputs(values.iter().map(given).collect())).unwrap().remove(0);
        if let Some(difference) = difference(&got, wanted) {
            panic!("{difference}, for {runtime:?} with {level:?} in\n{}", case.text());
        }
        true
    })
}

/// The instructions of this processor, and those of its ancestors.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_avx2().map(Level::Avx2).into_iter().chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Integers must be equal, and floats close for the size of the result.
fn difference(got: &Value, wanted: &Value) -> Option<String> {
    if (got.ty(), got.shape()) != (wanted.ty(), wanted.shape()) {
        return Some(format!("{got:?} is not like {wanted:?}"));
    }
    let Ok(floats) = wanted.elements::<f32>() else {
        let mut bytes = got.words::<u8>().iter().zip(wanted.words::<u8>()).enumerate();
        return bytes
            .find(|(_, (got, wanted))| got != wanted)
            .map(|unequal| format!("byte {unequal:?}"));
    };
    let size =
        floats.iter().map(|float| float.abs()).filter(|&size| size < 1e30).fold(1.0, f32::max);
    let is_close = |got: f32, wanted: f32| {
        got == wanted || (got - wanted).abs() <= 2e-5 * size || got.is_nan() && wanted.is_nan()
    };
    let mut pairs = got.words::<f32>().iter().zip(floats).enumerate();
    pairs
        .find(|&(_, (&got, &wanted))| !is_close(got, wanted))
        .map(|unequal| format!("float {unequal:?}"))
}
