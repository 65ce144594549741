//! A float module, what the samples have shown of it, and the narrow modules that follow from that.

use rustc_hash::FxHashSet;

use super::bench::{Bench, Share};
use super::convert::narrowed;
use super::encodings::Encodings;
use super::equalize::equalize;
use super::filters::Roundings;
use super::hazards::hazard;
use super::plan::Plan;
use super::ranges::Ranges;
use super::scheme::Scheme;
use super::snapshot::{OpAt, Snapshot};
use crate::base::Result;
use crate::ir::Module;
use crate::model::StoredOperator;
use crate::model::schema::tflite::BuiltinOperator::FULLY_CONNECTED;
use crate::ops::{Runtime, RuntimeVersion};
use crate::report::analysis::{Graph, xnnpack_objection};
use crate::transform::optimize::{Kernels, objection};

pub struct Job<'a> {
    pub scheme: Scheme,
    pub kernels: Kernels,
    /// Whether the float operators that `kernels` lack are to be rewritten.
    pub repairs: bool,
    pub skip: &'a [String],
    pub min_snr: Option<f64>,
    /// Whether the inputs and outputs are to become integers afterwards.
    pub has_integer_edges: bool,
    pub bench: Option<&'a Bench<'a>>,
}

pub struct Quantizer<'a> {
    pub float: Module,
    pub ranges: Ranges,
    pub roundings: Roundings,
    pub bench: Option<&'a Bench<'a>>,
    kernels: Kernels,
}

impl<'a> Quantizer<'a> {
    pub fn calibrated(mut float: Module, job: &Job<'a>, skipped: &FxHashSet<OpAt>) -> Result<Self> {
        let has_integers = !matches!(job.scheme, Scheme::Float16 | Scheme::Float32);
        let samples = job.bench.filter(|bench| has_integers && !bench.is_noise);
        if let Some(bench) = samples.filter(|_| job.scheme == Scheme::Int8) {
            equalize(&mut float, bench, skipped)?;
        }
        let (ranges, roundings) = Default::default();
        let mut quantizer =
            Self { float, ranges, roundings, bench: job.bench, kernels: job.kernels };
        samples.map(|bench| quantizer.calibrate(bench, job.scheme.needs_samples())).transpose()?;
        Ok(quantizer)
    }

    pub fn build(&mut self, plan: &Plan) -> Result<Module> {
        let encodings = Encodings::choose(&self.float, plan, &mut self.ranges);
        narrowed(&self.float, plan, &encodings, &mut self.roundings)
    }

    /// Lets each operator fall back until it has a form that all runtimes take.
    pub fn settle(&mut self, mut plan: Plan) -> Result<Plan> {
        loop {
            let module = self.build(&plan)?;
            let objections = self.objections(&module, &plan)?;
            if objections.is_empty() {
                return Ok(plan);
            }
            objections.into_iter().for_each(|(at, objection)| plan.fall_back(at, objection));
        }
    }

    /// What any runtime holds against each operator that `plan` has changed.
    pub fn objections(&self, module: &Module, plan: &Plan) -> Result<Vec<(OpAt, String)>> {
        let snapshot = Snapshot::of(module)?;
        let changed = snapshot.operators().filter(|&(at, ..)| plan.form(at).is_some());
        let objections = changed.filter_map(|(at, graph, operator)| {
            let found = objection(graph, operator, Runtime::LiteRt)
                .or_else(|| xnnpack_objection(graph, operator))
                .or_else(|| self.kernels.objection(graph, operator))
                .or_else(|| untried(self.kernels.release?, graph, operator))
                .or_else(|| {
                    let [float, narrow] =
                        [&self.float, module].map(|it| it.functions[at.0].operator(at.1));
                    hazard(plan, at, [float?, narrow?]).map(str::to_owned)
                });
            Some((at, found?))
        });
        Ok(objections.collect())
    }

    /// The signal-to-noise ratio of the worst output. It is infinite without samples.
    pub fn snr(&self, module: &Module, share: Share) -> Result<f64> {
        let Some(bench) = self.bench else { return Ok(f64::INFINITY) };
        let outputs = bench.quality(&Snapshot::of(module)?.tables, share)?;
        Ok(outputs.iter().map(|output| output.snr).fold(f64::INFINITY, f64::min))
    }
}

/// Dense layers gained a scale for each unit without a new version, before the oldest release that
/// the tables were held against.
fn untried(release: RuntimeVersion, graph: Graph<'_>, operator: &StoredOperator) -> Option<String> {
    const OLDEST_TRIED: RuntimeVersion = RuntimeVersion::new(2, 14, 0);
    let filter = graph.subgraph.tensor(*operator.inputs.get(1)?)?;
    let is_per_unit = filter.quantization.as_ref()?.scale.len() > 1;
    (is_per_unit && graph.model.code(operator).builtin == FULLY_CONNECTED && release < OLDEST_TRIED)
        .then(|| format!("{release} may not read a scale for each unit"))
}
