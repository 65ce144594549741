//! Rounds each filter once, and fits it to its layer's inputs if those are known.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::filter::Rounded;
use super::fit::fitted;
use super::{Filter, Layer, Moments};
use crate::transform::quantize::scheme::Grid;
use crate::transform::quantize::snapshot::OpAt;

/// The identity of a filter's floats, and how they form channels.
type Key = ((usize, usize), [usize; 2]);

#[derive(Clone, Default)]
pub struct Roundings {
    known: FxHashMap<OpAt, Arc<(Layer, Moments)>>,
    made: FxHashMap<Key, Vec<(Grid, Rounded)>>,
}

impl Roundings {
    pub fn learn(&mut self, at: OpAt, layer: Layer, mut moments: Moments) {
        moments.flush();
        if moments.count > 0 {
            self.made.remove(&key(&layer.filter));
            self.known.insert(at, Arc::new((layer, moments)));
        }
    }

    /// The layer at `at`, if it has been fitted.
    pub fn layer(&self, at: OpAt) -> Option<&Layer> {
        self.known.get(&at).map(|known| &known.0)
    }

    /// `least_scale` is given the position of a channel.
    pub fn of(
        &mut self,
        at: OpAt,
        filter: &Filter,
        grid: Grid,
        least_scale: impl Fn(usize) -> f32 + Sync,
    ) -> Rounded {
        let made = self.made.entry(key(filter)).or_default();
        if let Some((_, rounded)) = made.iter().find(|(own, _)| *own == grid) {
            return rounded.clone();
        }
        let rounded = match self.known.get(&at).map(|known| &**known) {
            Some((layer, moments)) => fitted(layer, moments, grid, least_scale),
            None => filter.rounded(grid, least_scale),
        };
        made.push((grid, rounded.clone()));
        rounded
    }
}

fn key(filter: &Filter) -> Key {
    (filter.data.identity(), [filter.units, filter.run])
}
