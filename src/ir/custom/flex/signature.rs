//! What follows from an op's row: segment sizes, implicit attributes and result types.

use super::dtype::DataType;
use crate::base::{Result, invalid};
use crate::ir::dialect::tf::{OpSide, Retype, Segment, TfOp};
use crate::ir::{Attribute, Attributes, ElementRepr, Function, OperationState, Type, TypeKind};
use crate::model::TensorType;

/// Adds the segment sizes that the dialect demands of some ops.
pub fn add_segment_sizes(op: &TfOp, state: &mut OperationState) -> Result<()> {
    for side in OpSide::BOTH {
        let name = side.sizes_attribute();
        if op.has_property(name.as_bytes()) {
            let count = [state.operands.len(), state.result_types.len()][side as usize];
            let sizes = segment_sizes(op, side, count, &state.attributes);
            let sizes = sizes.ok_or_else(|| misfit(side, count))?;
            let sizes = sizes.into_iter().map(|size| size as i64);
            state.attributes.set(name, Attribute::dense_array(TensorType::I32, sizes));
        }
    }
    Ok(())
}

fn misfit(side: OpSide, count: usize) -> crate::base::Error {
    let noun = if side == OpSide::Operands { "operands" } else { "results" };
    invalid!("the op's signature and attributes do not account for {count} {noun}")
}

#[derive(Clone, Copy)]
enum SegmentSize {
    Known(usize),
    /// The attribute of this name would give the size, but it is missing.
    Open(&'static str),
}

/// How many of the `count` operands or results each segment has, or `None` if the attributes leave
/// that open or contradict `count`.
fn segment_sizes(
    op: &TfOp,
    side: OpSide,
    count: usize,
    attributes: &Attributes,
) -> Option<Vec<usize>> {
    let listed = attributes.get(side.sizes_attribute()).and_then(Attribute::to_integers);
    let size = |(index, segment): (usize, Segment)| {
        let (name, given) = match segment {
            Segment::One { .. } | Segment::Handle { .. } => return SegmentSize::Known(1),
            Segment::Many { count, .. } => {
                (count, attributes.get(count).and_then(Attribute::as_integer))
            }
            Segment::List { types } => {
                let list = attributes.get(types).and_then(Attribute::as_array);
                (types, list.map(|list| list.len() as i64))
            }
        };
        let size = given.or_else(|| listed.as_ref()?.get(index).copied());
        match size.and_then(|size| usize::try_from(size).ok()) {
            Some(size) => SegmentSize::Known(size),
            None => SegmentSize::Open(name),
        }
    };
    let sizes: Vec<_> = op.segments(side).enumerate().map(size).collect();
    let (mut rest, mut open) = (count, Vec::new());
    for &size in &sizes {
        match size {
            SegmentSize::Known(size) => rest = rest.checked_sub(size)?,
            SegmentSize::Open(name) => open.push(name),
        }
    }
    // Open segments that depend on the same attribute have the same size, so they share the rest.
    let share = rest.checked_div(open.len()).unwrap_or(0);
    let is_settled = rest == 0 || open.iter().all(|&name| name == open[0]);
    if !is_settled || share * open.len() != rest {
        return None;
    }
    let settled = |size| match size {
        SegmentSize::Known(size) => size,
        SegmentSize::Open(_) => share,
    };
    Some(sizes.into_iter().map(settled).collect())
}

/// The attributes of `state`, and those that its types imply and it does not spell out.
pub fn with_implicit_attributes(
    op: &TfOp,
    state: &OperationState,
    function: &Function,
    remarks: &mut Vec<String>,
) -> Attributes {
    let operands: Vec<_> = state.operands.iter().map(|&v| function.type_of(v).clone()).collect();
    let mut attributes = state.attributes.clone();
    for (side, mut types) in OpSide::BOTH.into_iter().zip([&operands[..], &state.result_types[..]])
    {
        let Some(sizes) = segment_sizes(op, side, types.len(), &attributes) else {
            remarks.push(misfit(side, types.len()).to_string());
            continue;
        };
        let name = side.sizes_attribute();
        let listed = attributes.get(name).map(Attribute::to_integers);
        if listed.is_some_and(|listed| listed != Some(sizes.iter().map(|&n| n as i64).collect())) {
            remarks.push(format!("the attribute `{name}` does not match the op, and was ignored"));
        }
        for (segment, size) in op.segments(side).zip(sizes) {
            let run = types.split_off(..size).unwrap_or_default();
            for (name, implied) in implied(segment, run).into_iter().flatten() {
                match attributes.get(name) {
                    None => attributes.set(name, implied),
                    Some(given) if contradicts(given, &implied) => {
                        remarks.push(format!("the attribute `{name}` does not match the types"));
                    }
                    Some(_) => {}
                }
            }
        }
    }
    remarks.dedup();
    attributes
}

fn implied(segment: Segment, types: &[Type]) -> [Option<(&'static str, Attribute)>; 2] {
    let dtype = |ty: &Type| {
        let dtype = DataType::for_element(ty.element()?)?;
        Some(Attribute::from(Type::new(TypeKind::Scalar(dtype.element()))))
    };
    let first = types.first().and_then(dtype);
    match segment {
        Segment::One { ty } => [ty.zip(first), None],
        Segment::Many { count, ty } => [ty.zip(first), Some((count, (types.len() as i64).into()))],
        Segment::List { types: name } => {
            [Some(name).zip(types.iter().map(dtype).collect::<Option<Attribute>>()), None]
        }
        Segment::Handle { content } => match types.first().and_then(Type::element) {
            Some(ElementRepr::Handle(_, held)) => {
                [Some(content).zip(held.first().and_then(dtype)), None]
            }
            _ => [None, None],
        },
    }
}

/// Whether an attribute names another type than the tensors imply. Only storage types are compared,
/// since a file stores quantized types as plain integers. A resource fits any type, since older
/// files store handles as integers too.
fn contradicts(given: &Attribute, implied: &Attribute) -> bool {
    match (given, implied) {
        (Attribute::Type(given), Attribute::Type(implied)) => {
            given.storage() != implied.storage() && given.storage() != Some(TensorType::Resource)
        }
        (Attribute::Array(given), Attribute::Array(implied)) => {
            given.iter().zip(implied.iter()).any(|(given, implied)| contradicts(given, implied))
        }
        _ => false,
    }
}

/// The result types that TensorFlow gives an op whose file has `stored` ones.
pub fn retyped(op: &TfOp, stored: &[Type]) -> impl Iterator<Item = Type> {
    stored.iter().enumerate().map(|(index, ty)| match (op.retyped.get(index), ty.storage()) {
        (Some(Retype::Resource), Some(TensorType::I32)) => {
            ty.with_element(ElementRepr::Plain(TensorType::Resource))
        }
        (Some(Retype::Scalar), Some(TensorType::F32)) => Type::tensor(TensorType::F32, &[]),
        (Some(Retype::Quantized), Some(storage)) if ty.uniform().is_none() => {
            let dtype = DataType::quantized_from(storage);
            dtype.map_or_else(|| ty.clone(), |dtype| ty.with_element(dtype.element()))
        }
        _ => ty.clone(),
    })
}
