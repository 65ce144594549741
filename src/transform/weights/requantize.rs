//! Rounds real values into quantized constants, under new scales where the old ones do not do.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constant::{Constant, Scaling};
use super::readers::{self, Bias, Freedom, Readers};
use super::scales::{self, Rescaling};
use super::store::{self, store};
use crate::base::{Context, Result, Warning, invalid, unsupported, warning};
use crate::ir::Module;
use crate::model::Array;
use crate::model::constant::{Affine, Encoding};

/// Gives constants, by their positions, the finite values `reals`. Those with the keys `changed`
/// have just been replaced.
pub fn requantize(
    module: &mut Module,
    constants: &[Constant],
    reals: BTreeMap<usize, Array>,
    rescaling: Rescaling,
    changed: &FxHashSet<String>,
) -> Result<Vec<Warning>> {
    if reals.is_empty() {
        return Ok(Vec::new());
    }
    let readers = Readers::new(constants);
    let by_key = constants.iter().map(|one| (one.key.as_str(), one)).collect();
    let mut job = Job { module, constants, by_key, reals, warnings: Vec::new() };
    let mut reasons = FxHashMap::default();
    for (position, constant) in constants.iter().enumerate() {
        // Scales that come with the values are meant for them.
        let has_given_scales = constant.scaling.holders().iter().any(|key| changed.contains(key));
        let rescaling = match rescaling {
            Rescaling::WhereNeeded if has_given_scales => Rescaling::WhereClipped,
            _ => rescaling,
        };
        match readers.freedom(job.module, constant) {
            Freedom::Free(biases) => {
                job.rescale(position, &biases, rescaling).within(|| constant.label())?;
            }
            Freedom::Follows => _ = reasons.insert(position, "its filter keeps its own".to_owned()),
            Freedom::Bound(reason) => {
                if rescaling == Rescaling::All && job.reals.contains_key(&position) {
                    let key = &constant.key;
                    job.warnings
                        .push(warning!(Quantization, "\"{key}\" keeps its scales: {reason}"));
                }
                reasons.insert(position, reason);
            }
        }
    }
    for (position, values) in std::mem::take(&mut job.reals) {
        let constant = &constants[position];
        let Some(affine) = constant.scaling.affine() else { continue };
        job.round(constant, affine, &values, reasons.get(&position)).within(|| constant.label())?;
    }
    Ok(job.warnings)
}

struct Job<'a> {
    module: &'a mut Module,
    constants: &'a [Constant],
    by_key: FxHashMap<&'a str, &'a Constant>,
    /// The values that are not stored yet.
    reals: BTreeMap<usize, Array>,
    warnings: Vec<Warning>,
}

impl Job<'_> {
    /// Stores a constant and its biases under new scales, if their new values call for that.
    fn rescale(&mut self, position: usize, biases: &[Bias], rescaling: Rescaling) -> Result<()> {
        let constant = &self.constants[position];
        let mut involved = biases.iter().map(|bias| bias.position).chain([position]);
        let is_changed = involved.any(|position| self.reals.contains_key(&position));
        let Some(affine) = constant.scaling.affine().filter(|_| is_changed) else { return Ok(()) };
        let old = affine.encodings();
        let mut new = match self.reals.get(&position) {
            Some(values) => {
                scales::choose(affine, values, &readers::steps(self.module, constant)?, rescaling)
            }
            None => old.clone(),
        };
        for bias in biases {
            let ty = self.constants[bias.position].tensor.ty;
            scales::make_room(&mut new, &self.values(bias.position)?, ty, bias.input_scale)
                .ok_or_else(|| invalid!("its bias does not have a value for each scale"))?;
        }
        scales::settle(&mut new, &old);
        if new == old {
            return Ok(());
        }
        if !new.iter().all(|encoding| encoding.scale.is_finite()) {
            return Err(unsupported!("its values or its bias need a scale that no float holds"));
        }

        let affine = match &constant.scaling {
            Scaling::Blockwise(.., holders) => self.set_block_scales(affine, &holders[0], &new)?,
            _ => store::set_encodings(self.module, constant, &new, None)?,
        };
        let values = self.values(position)?;
        self.reals.remove(&position);
        self.round(constant, &affine, &values, None)?;
        biases.iter().try_for_each(|bias| self.follow(bias, constant, &new))
    }

    fn set_block_scales(&mut self, old: &Affine, holder: &str, new: &[Encoding]) -> Result<Affine> {
        let (ty, mut affine) = (old.scales.ty(), old.clone());
        let bits = new.iter().map(|encoding| scales::rounded_up(encoding.scale, ty));
        affine.scales = Array::from_bits(ty, old.scales.shape(), bits)?;
        if !affine.scales.reals().all(f64::is_finite) {
            return Err(unsupported!("its values need a scale that is too large for {ty}"));
        }
        self.warnings.extend(store(self.module, self.by_key[holder], &affine.scales)?);
        Ok(affine)
    }

    /// Stores a bias under the scales that follow from those of its filter.
    fn follow(&mut self, bias: &Bias, filter: &Constant, encodings: &[Encoding]) -> Result<()> {
        let (mut constant, values) =
            (self.constants[bias.position].clone(), self.values(bias.position)?);
        let product =
            |one: &Encoding| Encoding { scale: one.scale * bias.input_scale, zero_point: 0 };
        let products: Vec<_> = encodings.iter().map(product).collect();
        if bias.is_shared {
            let key = format!("{}_for_{}", constant.key, filter.key);
            constant =
                store::split_off(self.module, &constant, key, bias.operands.iter().copied())?;
            store(self.module, &constant, constant.array()?)?;
        } else {
            self.reals.remove(&bias.position);
        }
        let affine = store::set_encodings(self.module, &constant, &products, Some(0))?;
        self.round(&constant, &affine, &values, None)
    }

    /// The real values that a constant is to hold.
    fn values(&self, position: usize) -> Result<Array> {
        let constant = &self.constants[position];
        let values = self.reals.get(&position).cloned().or_else(|| constant.reals());
        values.ok_or_else(|| invalid!("\"{}\" has no scales", constant.key))
    }

    /// Stores the nearest integers. `bound` is why the constant cannot get other scales.
    fn round(
        &mut self,
        constant: &Constant,
        affine: &Affine,
        values: &Array,
        bound: Option<&String>,
    ) -> Result<()> {
        let outside = affine.count_outside(values, &readers::steps(self.module, constant)?.allowed);
        if outside > 0 {
            let why = bound.map(|why| format!(", and its scales cannot change: {why}"));
            return Err(unsupported!(
                "{outside} of {} values are out of the range of \"{}\"{}",
                values.count(),
                constant.key,
                why.unwrap_or_default()
            ));
        }
        let old = constant.array()?;
        let new = affine.quantize(values, old.ty());
        if new != *old {
            self.warnings.extend(store(self.module, constant, &new)?);
        }
        Ok(())
    }
}
