//! Gives one encoding to all tensors between which stored integers pass unchanged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use super::ranges::{
    Ranges, UNBOUNDED, computed_floats, extent, hull, is_computed_float, spanning, steps,
};
use super::snapshot::{OpAt, TensorAt, operators};
use crate::base::partition::Partition;
use crate::ir::{Module, Operator, Tensor};
use crate::model::TensorType;
use crate::model::constant::Encoding;
use crate::ops::Sensitivity;
use crate::transform::optimize::Clamp;

/// A tensor as one type of integers. Its readers may need it as several.
type Typed = (TensorAt, TensorType);

pub struct Encodings(FxHashMap<Typed, Encoding>);

/// Whether the float operands of `op` get the encoding of its result.
pub fn keeps_scale(op: Operator<'_>) -> bool {
    op.def.scaling.moves_values() || matches!(op.def.quantizing.sensitivity, Sensitivity::Clamps(_))
}

#[derive(Default)]
struct Groups<'m> {
    members: Vec<(Typed, Tensor<'m>)>,
    numbers: FxHashMap<Typed, usize>,
    partition: Partition,
    /// By the leader of each group: what a kernel demands, and the range that it needs so far.
    fixed: FxHashMap<usize, Encoding>,
    needed: Vec<(usize, [f32; 2])>,
    /// The readers whose result stands for all that they need of a member.
    passed_on: FxHashSet<(usize, OpAt)>,
}

impl Encodings {
    pub fn choose(module: &Module, plan: &Plan, ranges: &mut Ranges) -> Self {
        let mut groups = Groups::default();
        for (at, op) in operators(module) {
            if let Some(ty) = plan.form(at).and_then(|form| form.activations()) {
                groups.add(at, op, ty);
            }
        }
        for (number, &((at, ty), tensor)) in groups.members.iter().enumerate() {
            let readers =
                tensor.users().filter(|op| !groups.passed_on.contains(&(number, (at.0, op.id()))));
            let needs = readers.map(|reader| need(reader, at, ty, ranges));
            let is_state = tensor.producer().is_some_and(|op| op.def.operands.has_state());
            let own = (tensor.is_output() || is_state).then_some(UNBOUNDED);
            if let Some([lowest, highest]) = needs.chain(own).reduce(hull) {
                let [least, most] = bounds(tensor);
                let range = ranges.best((at, ty), tensor, [lowest.max(least), highest.min(most)]);
                groups.needed.push((number, range));
            }
        }
        let mut spans = vec![[0.0; 2]; groups.members.len()];
        for (number, range) in groups.needed {
            let span = &mut spans[groups.partition.leader(number)];
            *span = hull(*span, range);
        }
        let encoding = |(number, &(typed, _)): (usize, &(Typed, _))| {
            let leader = groups.partition.leader(number);
            let fixed = groups.fixed.get(&leader).copied();
            (typed, fixed.unwrap_or_else(|| spanning(spans[leader], typed.1)))
        };
        Self(groups.members.iter().enumerate().map(encoding).collect())
    }

    pub fn of(&self, at: TensorAt, ty: TensorType) -> Option<Encoding> {
        self.0.get(&(at, ty)).copied()
    }
}

impl<'m> Groups<'m> {
    fn add(&mut self, at: OpAt, op: Operator<'m>, ty: TensorType) {
        for tensor in computed_floats(op) {
            self.numbers.entry(((at.0, tensor.id()), ty)).or_insert_with_key(|&typed| {
                self.members.push((typed, tensor));
                self.partition.add(1)
            });
        }
        let number = |tensor: Tensor<'_>| self.numbers[&((at.0, tensor.id()), ty)];
        let results: Vec<_> =
            op.outputs().flatten().filter(|it| it.is_float()).map(number).collect();
        let Some(&result) = results.first() else { return };
        self.fixed.extend(op.def.quantizing.fixed_encoding(ty).map(|fixed| (result, fixed)));
        if !keeps_scale(op) {
            return;
        }
        results.iter().for_each(|&other| self.partition.join(result, other));
        let floats = op.inputs().flatten().filter(|input| input.is_float());
        let (computed, constants): (Vec<_>, Vec<_>) = floats.partition(|&it| is_computed_float(it));
        if computed.is_empty() {
            // Other samples may pick any other part of a table.
            let all = constants.iter().filter_map(|constant| constant.floats()).flatten();
            self.needed.push((result, extent(all)));
        }
        for &input in &computed {
            // An input that would lose by the range of the others is converted instead.
            let is_fixed = self.fixed.contains_key(&self.partition.leader(number(input)));
            let is_alone = computed.len() == 1;
            if is_alone && constants.is_empty() || !is_fixed && (is_alone || input.has_one_user()) {
                self.partition.join(number(input), result);
                if !matches!(op.def.quantizing.sensitivity, Sensitivity::Averages) {
                    self.passed_on.insert((number(input), at));
                }
            }
        }
    }
}

/// The values of a tensor that `reader` can tell apart.
fn need(reader: Operator<'_>, at: TensorAt, ty: TensorType, ranges: &Ranges) -> [f32; 2] {
    // `exp` of minus this is half a step of the result.
    let depth = libm::logf(2.0 * steps(ty));
    match reader.def.quantizing.sensitivity {
        Sensitivity::All | Sensitivity::Averages | Sensitivity::Jumps | Sensitivity::HasPole => {
            UNBOUNDED
        }
        Sensitivity::Clamps(range) => range,
        Sensitivity::Above(lowest) => [lowest, f32::INFINITY],
        Sensitivity::Saturates { slope } => [-depth / slope, depth / slope],
        Sensitivity::NearRowPeak => {
            let beta = reader.options().ok().and_then(|options| options.float("beta"));
            let lowest = ranges.spread(at).zip(beta.filter(|&beta| beta > 0.0));
            // All that is clipped adds to the sum of its row.
            let lowest = lowest.map(|(spread, beta)| {
                spread.lowest_row_peak - (depth + libm::logf(spread.row_length as f32)) / beta
            });
            [lowest.unwrap_or(f32::NEG_INFINITY), f32::INFINITY]
        }
    }
}

/// The range that no sample can leave.
fn bounds(tensor: Tensor<'_>) -> [f32; 2] {
    let Some(op) = tensor.producer() else { return UNBOUNDED };
    match (op.def.quantizing.sensitivity, Clamp::fused_in(op)) {
        (Sensitivity::Clamps(range), _) => range,
        _ if op.def.operands.has_state() => [-1.0, 1.0],
        (_, Some(Clamp(lowest, highest))) => [lowest, highest],
        _ => op.def.quantizing.fixed_range.unwrap_or(UNBOUNDED),
    }
}
