//! `NON_MAX_SUPPRESSION_V4` and `V5`: the best boxes, without those that overlap a better one.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use smallvec::smallvec;

use super::boxes::{Corners, overlap};
use crate::base::{Result, invalid, limits};
use crate::eval::kernel::{Inputs, Kernel, Outputs, Task};
use crate::eval::value::Value;

#[derive(PartialEq)]
struct Candidate {
    score: f32,
    index: usize,
    /// How many of the chosen boxes have had their effect on the score.
    compared: usize,
}

impl Eq for Candidate {}

/// Among equal scores the first box wins. In LiteRT that is up to the C++ library.
impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score.total_cmp(&other.score).then(Reverse(self.index).cmp(&Reverse(other.index)))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn prepare(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let is_soft = task.op.input_count() == 6;
    let most = task.output_shape().and_then(|shape| shape.first().copied()).unwrap_or(0);
    Ok(Box::new(move |inputs: &mut Inputs| {
        let scalar = |position| {
            let first = inputs.elements::<f32>(position)?.first();
            first.copied().ok_or_else(|| invalid!("input {position} is empty"))
        };
        let sigma = if is_soft { scalar(5)? } else { 0.0 };
        if sigma < 0.0 {
            return Err(invalid!("soft_nms_sigma is {sigma}, but must not be negative"));
        }
        let rules = Rules { most, too_close: scalar(3)?, too_weak: scalar(4)?, sigma };
        let chosen = rules.choose(inputs.elements(0)?.as_chunks().0, inputs.elements(1)?)?;

        let (mut indices, mut scores): (Vec<_>, Vec<_>) =
            chosen.iter().map(|&(index, score)| (index as i32, score)).unzip();
        indices.resize(most, 0);
        scores.resize(most, 0.0);
        let mut outputs: Outputs = smallvec![Value::new(&[most], indices)];
        outputs.extend(is_soft.then(|| Value::new(&[most], scores)));
        outputs.push(Value::new(&[], vec![chosen.len() as i32]));
        Ok(outputs)
    }))
}

struct Rules {
    most: usize,
    /// A box is dropped if it overlaps a chosen one this much, or if its score is no more than that.
    too_close: f32,
    too_weak: f32,
    /// If it is positive, a smaller overlap lowers the score along a bell curve of this variance.
    sigma: f32,
}

impl Rules {
    /// The index and the final score of each chosen box.
    fn choose(&self, boxes: &[Corners], scores: &[f32]) -> Result<Vec<(usize, f32)>> {
        // Any two opposite corners describe a box.
        let upright =
            |&[y1, x1, y2, x2]: &Corners| [y1.min(y2), x1.min(x2), y1.max(y2), x1.max(x2)];
        let boxes: Vec<_> = boxes.iter().map(upright).collect();
        let all = scores.iter().enumerate().map(|(index, &score)| Candidate {
            score,
            index,
            compared: 0,
        });
        let mut waiting: BinaryHeap<_> =
            all.filter(|candidate| candidate.score > self.too_weak).collect();
        let wanted = self.most.min(waiting.len());
        limits::OPERATOR_STEPS.check(wanted.saturating_mul(waiting.len()))?;

        let mut chosen = Vec::<(usize, f32)>::new();
        while chosen.len() < wanted
            && let Some(Candidate { score, index, compared }) = waiting.pop()
        {
            let rivals = chosen[compared..].iter().rev();
            let overlaps = rivals.map(|&(rival, _)| overlap(boxes[index], boxes[rival]));
            let Some(lowered) = self.lowered(score, overlaps) else { continue };
            // A chosen box waits again too, as in LiteRT. Only an empty one can be chosen twice.
            waiting.push(Candidate { score: lowered, index, compared: chosen.len() });
            if lowered == score {
                chosen.push((index, score));
            }
        }
        Ok(chosen)
    }

    /// What is left of a score after some overlaps, unless those drop its box.
    fn lowered(&self, score: f32, mut overlaps: impl Iterator<Item = f32>) -> Option<f32> {
        overlaps.try_fold(score, |mut score, overlap| {
            if overlap >= self.too_close {
                return None;
            }
            if self.sigma > 0.0 {
                score *= libm::expf(-0.5 / self.sigma * overlap * overlap);
            }
            (score > self.too_weak).then_some(score)
        })
    }
}
