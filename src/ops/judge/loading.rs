//! What a runtime refuses as it parses the options of an operator. It does so for every subgraph,
//! before any kernel sees its operands.

use super::{Op, Step, Stop, fault, refuse_if};
use crate::model::TensorType;
use crate::model::schema::tflite::{self, *};
use crate::model::schema::{Kind, Table, TableDef};

/// The room that the runtime has for a list of dimensions.
const MOST_DIMENSIONS: usize = 8;
const MOST_BRANCHES: usize = 20;

pub fn check(op: &Op<'_>) -> Step {
    parse(op).map_err(Stop::at_load)
}

fn parse(op: &Op<'_>) -> Step {
    use BuiltinOperator::*;
    match op.def.code {
        Some(ARG_MAX | ARG_MIN | CONV_2D | HASHTABLE | SHAPE | TRANSPOSE_CONV) => {
            names_known_types(op.options())
        }
        Some(CAST) => names_known_types(op.options_of(&CastOptions)),
        Some(FULLY_CONNECTED) => {
            use FullyConnectedOptionsWeightsFormat::{DEFAULT, SHUFFLED4x16INT8};
            op.one_of(FullyConnectedOptions::WEIGHTS_FORMAT, &[DEFAULT, SHUFFLED4x16INT8])?;
            names_known_types(op.options())
        }
        Some(LSTM) => {
            has_options(op)?;
            let kernels = [LSTMKernelType::FULL, LSTMKernelType::BASIC];
            op.one_of(LSTMOptions::KERNEL_TYPE, &kernels).map(drop)
        }
        Some(RESHAPE) => lists_fit(op.options_of(&ReshapeOptions), MOST_DIMENSIONS),
        Some(SQUEEZE | STABLEHLO_GATHER | STABLEHLO_SCATTER) => {
            lists_fit(op.options(), MOST_DIMENSIONS)
        }
        Some(BUCKETIZE) => has_fields(op, &[BucketizeOptions::BOUNDARIES]),
        Some(REDUCE_WINDOW) if op.options().is_some() => {
            use ReduceWindowFunction::{ADD, ALL, ANY, MAXIMUM, MINIMUM, MUL};
            let functions = [ADD, MUL, MINIMUM, MAXIMUM, ALL, ANY];
            op.one_of(ReduceWindowOptions::REDUCE_FUNCTION, &functions).map(drop)
        }
        Some(STABLEHLO_CASE) => {
            has_options(op)?;
            has_fields(op, &[StablehloCaseOptions::BRANCH_SUBGRAPH_INDICES])?;
            lists_fit(op.options(), MOST_BRANCHES)
        }
        Some(STABLEHLO_COMPOSITE) => {
            use StableHLOCompositeOptions::{COMPOSITE_ATTRIBUTES, NAME};
            has_options(op)?;
            has_fields(op, &[NAME, COMPOSITE_ATTRIBUTES])
        }
        Some(STABLEHLO_PAD) => pad(op),
        Some(STABLEHLO_REDUCE_WINDOW) => reduce_window(op),
        _ => Ok(()),
    }
}

fn pad(op: &Op<'_>) -> Step {
    use StablehloPadOptions::*;
    has_options(op)?;
    has_fields(op, &[EDGE_PADDING_LOW, EDGE_PADDING_HIGH, INTERIOR_PADDING])?;
    let rank = op.list(EDGE_PADDING_LOW, MOST_DIMENSIONS)?.len();
    [EDGE_PADDING_HIGH, INTERIOR_PADDING]
        .into_iter()
        .try_for_each(|slot| has_length(op, slot, rank))
}

fn reduce_window(op: &Op<'_>) -> Step {
    use StablehloReduceWindowOptions::*;
    has_options(op)?;
    let rank = op.list(WINDOW_DIMENSIONS, MOST_DIMENSIONS)?.len();
    refuse_if!(rank == 0 && !op.is_draft, Option, "window_dimensions is empty")?;
    let lists = [(WINDOW_STRIDES, 1), (BASE_DILATIONS, 1), (WINDOW_DILATIONS, 1), (PADDING, 2)];
    let mut given = lists.into_iter().filter(|&(slot, _)| length(op, slot) > 0);
    given.try_for_each(|(slot, per_dimension)| has_length(op, slot, rank * per_dimension))
}

fn length(op: &Op<'_>, slot: u16) -> usize {
    op.options().map_or(0, |options| options.ints(slot).len())
}

fn has_length(op: &Op<'_>, slot: u16, wanted: usize) -> Step {
    let (name, found) = (op.option_name(slot), length(op, slot));
    refuse_if!(found != wanted, Option, "{name} has length {found}, but must have length {wanted}")
}

fn has_options(op: &Op<'_>) -> Step {
    let name = op.def.options.map_or("", |table: &TableDef| table.name);
    refuse_if!(op.options().is_none() && !op.is_draft, Option, "it has no {name}")
}

/// Checks that the options, if there are any, have these strings or vectors. Empty ones count.
fn has_fields(op: &Op<'_>, slots: &[u16]) -> Step {
    let Some(options) = op.options().filter(|_| !op.is_draft) else { return Ok(()) };
    match slots.iter().find(|&&slot| options.get(slot).is_absent()) {
        Some(&slot) => Err(fault!(Option, "it lacks the option {}", op.option_name(slot))),
        None => Ok(()),
    }
}

fn lists_fit(options: Option<&Table>, most: usize) -> Step {
    let Some(options) = options else { return Ok(()) };
    let fields = options.def().fields.iter();
    fields.filter(|field| matches!(field.kind, Kind::Scalars(_))).try_for_each(|field| {
        let (name, count) = (field.name, options.ints(field.slot).len());
        refuse_if!(count > most, Option, "{name} has {count} entries, but may have at most {most}")
    })
}

fn names_known_types(options: Option<&Table>) -> Step {
    let Some(options) = options else { return Ok(()) };
    let is_type = |kind| matches!(kind, Kind::Enum(def) if std::ptr::eq(def, &tflite::TensorType));
    options.def().fields.iter().filter(|field| is_type(field.kind)).try_for_each(|field| {
        let (name, code) = (field.name, options.int(field.slot));
        let is_unknown = TensorType::from_code(code).is_none();
        refuse_if!(is_unknown, Option, "{name} is {code}, which stands for no type")
    })
}
