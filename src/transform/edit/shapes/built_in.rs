//! Refuses a new input shape that a model would run on, and regroup wrongly.
//!
//! A `RESHAPE` with a -1 in its target, and a `FULLY_CONNECTED` that flattens its input, take any
//! number of elements. All their other sizes are built in, so the open one takes up whatever is added.

use rustc_hash::FxHashMap;

use crate::base::{Error, Result, invalid};
use crate::ops::batch::Passage;
use crate::ops::infer::{Inference, is_static};
use crate::transform::rewrite::shapes::{OperatorIndex, Outline, positions};

/// A model with its old input shapes, and with the new ones.
pub struct Resizing<'a> {
    pub outline: &'a Outline,
    pub old: &'a Inference<'a>,
    pub new: &'a Inference<'a>,
}

/// The old and the new shape of a tensor, which are static and have one rank.
#[derive(Clone, Copy)]
struct Change<'a> {
    old: &'a [i32],
    new: &'a [i32],
}

/// An operator whose output grows along one dimension only, whichever ones of its input do.
#[derive(Clone, Copy)]
struct Regrouping<'a> {
    at: OperatorIndex,
    input: Change<'a>,
    output: Change<'a>,
    open_axis: usize,
}

impl<'a> Resizing<'a> {
    pub fn refuse_built_in_sizes(&self) -> Result<()> {
        let entries = self.outline.entries();
        for (subgraph, graph) in self.outline.model.subgraphs.iter().enumerate() {
            // For each tensor with a new first size, the operator that moved other sizes there.
            let mut spills = FxHashMap::default();
            for at in self.outline.operators_in(subgraph) {
                let (operator, regrouping) = (self.outline.operator(at), self.regrouping(at));
                if let Some(regrouping) = regrouping.filter(Regrouping::tears_rows) {
                    return Err(self.refusal(regrouping, "mix up the elements"));
                }
                let earlier = positions(&operator.inputs).find_map(|input| spills.get(&input));
                if let Some(spill) = earlier.copied().or(regrouping.filter(Regrouping::spills)) {
                    let outputs = positions(&operator.outputs);
                    let grown = outputs.filter(|&output| self.changes_first_size(subgraph, output));
                    spills.extend(grown.map(|output| (output, spill)));
                }
            }
            // Inside a model, a first dimension may well count the rows of all samples.
            let outputs =
                if entries.binary_search(&subgraph).is_ok() { &graph.outputs[..] } else { &[] };
            if let Some(&spill) = positions(outputs).find_map(|output| spills.get(&output)) {
                return Err(self.refusal(spill, "change the number of samples"));
            }
        }
        Ok(())
    }

    fn change(&self, subgraph: usize, tensor: usize) -> Option<Change<'a>> {
        let [old, new] = [self.old, self.new].map(|it| it.tensor(subgraph, tensor).shape);
        let (old, new) = old.zip(new)?;
        let is_comparable = old.len() == new.len() && is_static(old) && is_static(new);
        is_comparable.then_some(Change { old, new })
    }

    fn changes_first_size(&self, subgraph: usize, tensor: usize) -> bool {
        self.change(subgraph, tensor).is_some_and(|it| it.old.first() != it.new.first())
    }

    fn regrouping(&self, at: OperatorIndex) -> Option<Regrouping<'a>> {
        let (operator, passage) =
            (self.outline.operator(at), self.outline.def(at).batching?.passage);
        let mut inputs = positions(&operator.inputs);
        let input = self.change(at.subgraph, inputs.next()?)?;
        let output = self.change(at.subgraph, positions(&operator.outputs).next()?)?;
        // A target that the model computes from the new sizes has none built in.
        let follows_sizes = inputs.any(|target| {
            self.old.tensor(at.subgraph, target).values
                != self.new.tensor(at.subgraph, target).values
        });
        let mut open_axes = output.changed_axes();
        let open_axis = open_axes.next()?;
        let regroups = matches!(passage, Passage::Reshapes | Passage::Flattens)
            && !follows_sizes
            && open_axes.next().is_none();
        regroups.then_some(Regrouping { at, input, output, open_axis })
    }

    fn refusal(&self, regrouping: Regrouping<'_>, harm: &str) -> Error {
        let Regrouping { at, input, output, .. } = regrouping;
        let (from, old, new) = (input.new, output.old, output.new);
        let mut reason = format!(
            "it has the old size built in: it would make {new:?} of shape {from:?}, where it made \
             {old:?}, and so {harm}"
        );
        if let Some(pool) = self.collapser(at) {
            let name = self.outline.name(pool);
            reason += &format!("; {name} no longer reduces its input to one element a channel");
        }
        self.outline.error_at(at, invalid!("{reason}"))
    }

    /// The operator before `at` that reduced the resized dimensions to 1, and no longer does, as a
    /// pool whose window was the whole image.
    fn collapser(&self, at: OperatorIndex) -> Option<OperatorIndex> {
        let was_collapsed = |tensor: usize| {
            self.change(at.subgraph, tensor).is_some_and(|change| {
                change.old != change.new && change.changed_axes().all(|axis| change.old[axis] == 1)
            })
        };
        let data_of = |at| positions(&self.outline.operator(at).inputs).next();
        let mut tensor = data_of(at).filter(|&input| was_collapsed(input))?;
        for operator in (0..at.operator).rev() {
            let earlier = OperatorIndex { operator, ..at };
            if positions(&self.outline.operator(earlier).outputs).any(|output| output == tensor) {
                tensor = data_of(earlier)?;
                if !was_collapsed(tensor) {
                    return Some(earlier);
                }
            }
        }
        None
    }
}

impl Change<'_> {
    fn changed_axes(self) -> impl Iterator<Item = usize> {
        (0..self.old.len()).filter(move |&axis| self.old[axis] != self.new[axis])
    }
}

impl Regrouping<'_> {
    /// Whether a dimension that has a new size lay wholly within the sizes that are built in.
    fn tears_rows(&self) -> bool {
        let count =
            |sizes: &[i32]| sizes.iter().fold(1u64, |all, &it| all.saturating_mul(it as u64));
        let (input, output) = (self.input.old, self.output.old);
        let before = count(&output[..self.open_axis]);
        // This counts elements of the input, since a dense layer gives its rows another length.
        let after = count(input) / count(&output[..=self.open_axis]).max(1);
        self.input.changed_axes().any(|axis| {
            // A size of 1 at the edge of the open dimension may belong to either side.
            let covers =
                |built_in, needed| built_in > needed || built_in == needed && input[axis] > 1;
            covers(before, count(&input[..=axis])) || covers(after, count(&input[axis..]))
        })
    }

    /// Whether the first dimension counted the samples, and now takes up another dimension's change.
    fn spills(&self) -> bool {
        let (input, output) = (self.input, self.output);
        input.old.first() == output.old.first() && input.new.first() != output.new.first()
    }
}
