//! What a runtime refuses as it parses the options of an operator. It does so for every subgraph,
//! before any kernel sees its operands.

use super::options::{at_most, one_of};
use crate::model::options::{
    BucketizeOptions, CastOptions, ElementType, FullyConnectedOptions,
    FullyConnectedOptionsWeightsFormat, HashtableOptions, LSTMKernelType, LSTMOptions, List,
    ReduceWindowFunction, ReduceWindowOptions, ReshapeOptions, ShapeOptions, SqueezeOptions,
    StableHLOCompositeOptions, StablehloCaseOptions, StablehloGatherOptions, StablehloPadOptions,
    StablehloReduceWindowOptions, StablehloScatterOptions,
};
use crate::ops::view::{Judged, Step, refuse_if};

/// The room that the runtime has for a list of dimensions.
const MOST_DIMENSIONS: usize = 8;
const MOST_BRANCHES: usize = 20;

pub fn arg_extreme(op: &mut Judged<'_>) -> Step {
    is_type("output_type", op.position_type())
}

pub fn shape(op: &mut Judged<'_>) -> Step {
    is_type("out_type", op.options::<ShapeOptions>().out_type)
}

pub fn cast(op: &mut Judged<'_>) -> Step {
    let options: CastOptions = op.options();
    is_type("in_data_type", options.in_data_type)?;
    is_type("out_data_type", options.out_data_type)
}

pub fn hashtable(op: &mut Judged<'_>) -> Step {
    let options: HashtableOptions = op.options();
    is_type("key_dtype", options.key_dtype)?;
    is_type("value_dtype", options.value_dtype)
}

pub fn bias_type(op: &mut Judged<'_>) -> Step {
    is_type("quantized_bias_type", op.bias_type())
}

pub fn fully_connected(op: &mut Judged<'_>) -> Step {
    use FullyConnectedOptionsWeightsFormat::{Default, Shuffled4x16int8};
    let options: FullyConnectedOptions = op.options();
    one_of("weights_format", options.weights_format, &[Default, Shuffled4x16int8])?;
    bias_type(op)
}

pub fn lstm(op: &mut Judged<'_>) -> Step {
    has_options(op)?;
    let options: LSTMOptions = op.options();
    one_of("kernel_type", options.kernel_type, &[LSTMKernelType::Full, LSTMKernelType::Basic])?;
    Ok(())
}

pub fn reshape(op: &mut Judged<'_>) -> Step {
    lists_fit([op.options::<ReshapeOptions>().new_shape])
}

pub fn squeeze(op: &mut Judged<'_>) -> Step {
    lists_fit([op.options::<SqueezeOptions>().squeeze_dims])
}

pub fn bucketize(op: &mut Judged<'_>) -> Step {
    has_list(op, &op.options::<BucketizeOptions>().boundaries)
}

pub fn reduce_window(op: &mut Judged<'_>) -> Step {
    use ReduceWindowFunction::{Add, All, Any, Maximum, Minimum, Mul};
    if op.options_table().is_some() {
        let function = op.options::<ReduceWindowOptions>().reduce_function;
        one_of("reduce_function", function, &[Add, Mul, Minimum, Maximum, All, Any])?;
    }
    Ok(())
}

pub fn stablehlo_gather(op: &mut Judged<'_>) -> Step {
    let options: StablehloGatherOptions = op.options();
    lists_fit([options.offset_dims, options.collapsed_slice_dims])?;
    lists_fit([options.start_index_map, options.slice_sizes])
}

pub fn stablehlo_scatter(op: &mut Judged<'_>) -> Step {
    let options: StablehloScatterOptions = op.options();
    lists_fit([options.update_window_dims, options.inserted_window_dims])?;
    lists_fit([options.scatter_dims_to_operand_dims])
}

pub fn stablehlo_case(op: &mut Judged<'_>) -> Step {
    has_options(op)?;
    let branches = op.options::<StablehloCaseOptions>().branch_subgraph_indices;
    has_list(op, &branches)?;
    at_most(MOST_BRANCHES, &branches)?;
    Ok(())
}

pub fn stablehlo_composite(op: &mut Judged<'_>) -> Step {
    has_options(op)?;
    let options: StableHLOCompositeOptions = op.options();
    has_field(op, "name", options.name.is_some())?;
    has_field(op, "composite_attributes", options.composite_attributes.is_some())
}

pub fn stablehlo_pad(op: &mut Judged<'_>) -> Step {
    has_options(op)?;
    let StablehloPadOptions { edge_padding_low, edge_padding_high, interior_padding } =
        op.options();
    for list in [&edge_padding_low, &edge_padding_high, &interior_padding] {
        has_list(op, list)?;
    }
    let rank = at_most(MOST_DIMENSIONS, &edge_padding_low)?.len();
    has_length(&edge_padding_high, rank)?;
    has_length(&interior_padding, rank)
}

pub fn stablehlo_reduce_window(op: &mut Judged<'_>) -> Step {
    has_options(op)?;
    let options: StablehloReduceWindowOptions = op.options();
    let rank = at_most(MOST_DIMENSIONS, &options.window_dimensions)?.len();
    refuse_if!(rank == 0 && !op.is_draft, Option, "window_dimensions is empty")?;
    for (list, wanted) in [
        (options.window_strides, rank),
        (options.base_dilations, rank),
        (options.window_dilations, rank),
        (options.padding, 2 * rank),
    ] {
        if list.len() > 0 {
            has_length(&list, wanted)?;
        }
    }
    Ok(())
}

fn is_type(name: &str, code: ElementType) -> Step {
    refuse_if!(code.known().is_none(), Option, "{name} is {code}, which stands for no type")
}

fn lists_fit<const N: usize>(lists: [List<i64>; N]) -> Step {
    lists.iter().try_for_each(|list| at_most(MOST_DIMENSIONS, list).map(drop))
}

fn has_length(list: &List<i64>, wanted: usize) -> Step {
    let (name, found) = (list.name, list.len());
    refuse_if!(found != wanted, Option, "{name} has length {found}, but must have length {wanted}")
}

fn has_options(op: &Judged<'_>) -> Step {
    let name = op.def.options.map_or("", |table| table.name);
    refuse_if!(op.options_table().is_none() && !op.is_draft, Option, "it has no {name}")
}

fn has_list<T>(op: &Judged<'_>, list: &List<T>) -> Step {
    has_field(op, list.name, !list.is_absent())
}

/// Checks that the options, if there are any, have a string or a vector. An empty one counts.
fn has_field(op: &Judged<'_>, name: &str, is_present: bool) -> Step {
    let is_lacking = !is_present && op.options_table().is_some() && !op.is_draft;
    refuse_if!(is_lacking, Option, "it lacks the option {name}")
}
