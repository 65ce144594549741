//! Runs a model on each sample, and hands on the tensors that are wanted.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::output::Progress;
use crate::base::{Result, invalid};
use crate::eval::Value;
use crate::eval::entry::{Entry, Port};
use crate::eval::samples::{Feed, Origin, Series};

/// The inner tensors that a run keeps besides the outputs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tensors {
    /// None.
    #[default]
    None,
    /// All that operators compute from the inputs, in order.
    All,
    /// These, each named as for [`Module::cut`](crate::Module::cut).
    Named(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    Inner,
}

/// A value that a sample gave to a kept tensor.
pub struct Kept<'a> {
    /// Tells the kept tensors apart: the inputs come first, then the outputs, then inner tensors.
    pub slot: usize,
    pub role: Role,
    pub port: &'a Port,
    pub value: Value,
}

pub struct Run<'a> {
    pub entry: &'a Entry<'a>,
    pub feed: &'a Feed<'a>,
    inner: Vec<Port>,
    /// Whether a person named `inner`, and so must learn of any that gets no value.
    is_named: bool,
    progress: &'a Progress,
}

impl<'a> Run<'a> {
    pub fn new(
        entry: &'a Entry<'a>,
        feed: &'a Feed<'a>,
        tensors: &Tensors,
        progress: &'a Progress,
    ) -> Result<Self> {
        let has_elements = |&tensor: &usize| entry.has_elements(tensor);
        let mut inner = match tensors {
            Tensors::None => Vec::new(),
            Tensors::All => entry.written().map(|(_, index)| index).filter(has_elements).collect(),
            Tensors::Named(names) => {
                entry.blame(names.iter().map(|name| entry.find(name)).collect())?
            }
        };
        let mut seen: FxHashSet<_> = entry.outputs.iter().map(|output| output.tensor).collect();
        inner.retain(|&tensor| seen.insert(tensor));
        let inner = inner.into_iter().map(|tensor| Port::of(entry.subgraph(), tensor)).collect();
        Ok(Self { entry, feed, inner, is_named: *tensors != Tensors::All, progress })
    }

    /// Gives `consume` the inputs, the outputs and the inner tensors of each sample in turn.
    pub fn each_sample<'r>(
        &'r self,
        mut consume: impl FnMut(Origin<'_>, &[Kept<'r>]) -> Result<()>,
    ) -> Result<()> {
        let Self { entry, feed, progress, .. } = *self;
        let positions: FxHashMap<_, _> =
            self.inner.iter().enumerate().map(|(position, port)| (port.tensor, position)).collect();
        let results = entry.outputs.iter().chain(&self.inner);
        let series = Series {
            feed,
            is_linked: entry.evaluator.has_state(),
            result_bytes: results.map(Port::bytes).fold(0, usize::saturating_add),
            progress: &|done| progress.report(done, feed.count() as u64),
        };
        series.run(
            || entry.evaluator.session(),
            |session, origin, loaded| {
                let inputs = feed.fit(origin, &loaded, &entry.inputs)?;
                let mut inner = vec![None; self.inner.len()];
                let outputs = entry.run(session, inputs.clone(), &mut |tensor, value| {
                    if let Some(&position) = positions.get(&tensor) {
                        inner[position] = Some(value.clone());
                    }
                })?;
                self.label(inputs.into_iter().chain(outputs).map(Some).chain(inner))
            },
            |origin, kept| consume(origin, &kept),
        )
    }

    /// `values` has one item for each slot.
    fn label(&self, values: impl Iterator<Item = Option<Value>>) -> Result<Vec<Kept<'_>>> {
        let Entry { inputs, outputs, .. } = self.entry;
        let groups = [(Role::Input, inputs), (Role::Output, outputs), (Role::Inner, &self.inner)];
        let ports = groups.into_iter().flat_map(|(role, all)| all.iter().map(move |p| (role, p)));
        let mut kept = Vec::new();
        for (slot, ((role, port), value)) in ports.zip(values).enumerate() {
            if let Some(value) = value {
                kept.push(Kept { slot, role, port, value });
            } else if self.is_named {
                return self.entry.blame(Err(invalid!(
                    "\"{}\" is not computed from the inputs; `tflir weights` extracts constants",
                    port.name
                )));
            }
        }
        Ok(kept)
    }
}
