//! `TFLite_Detection_PostProcess`: decodes a box for each anchor, and keeps the best of them.

use std::cmp::Ordering;

use smallvec::smallvec;

use super::boxes::{Corners, overlap};
use super::options::{CustomOptions, RealInput};
use crate::base::{Result, invalid, limits};
use crate::eval::kernel::{Inputs, Kernel, Outputs, Task};
use crate::eval::value::Value;

const USUAL_DETECTIONS_PER_CLASS: usize = 100;

struct Detector {
    inputs: [RealInput; 3],
    /// What the offsets of a center (y, x) and the logarithms of a size are divided by.
    scales: [f64; 4],
    classes: usize,
    most_boxes: usize,
    classes_per_box: usize,
    /// If there is one, each class gets a search of its own for this many boxes.
    boxes_per_class: Option<usize>,
    least_score: f32,
    most_overlap: f32,
}

#[derive(Clone, Copy)]
struct Detection {
    anchor: usize,
    class: usize,
    score: f32,
}

pub fn prepare(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let options = CustomOptions::of(task)?;
    let most_boxes = options.count("max_detections");
    let per_class = options
        .optional("detections_per_class")
        .map_or(USUAL_DETECTIONS_PER_CLASS, |count| count as usize);
    let detector = Detector {
        inputs: [0, 1, 2].map(|position| RealInput::at(position, task)),
        scales: ["y_scale", "x_scale", "h_scale", "w_scale"].map(|key| options.float(key).into()),
        classes: options.count("num_classes"),
        most_boxes,
        classes_per_box: options.count("max_classes_per_detection"),
        boxes_per_class: options.flag("use_regular_nms").then_some(per_class.min(most_boxes)),
        least_score: options.float("nms_score_threshold"),
        most_overlap: options.float("nms_iou_threshold"),
    };
    if !(detector.most_overlap > 0.0 && detector.most_overlap <= 1.0) {
        return Err(invalid!(
            "nms_iou_threshold is {}, but must be above 0 and at most 1",
            detector.most_overlap
        ));
    }
    if [detector.classes, detector.classes_per_box, detector.boxes_per_class.unwrap_or(1)]
        .contains(&0)
    {
        return Err(invalid!("its numbers of classes and of detections must be positive"));
    }
    Ok(Box::new(detector))
}

impl Kernel for Detector {
    fn run(&self, inputs: &mut Inputs) -> Result<Outputs> {
        let [encodings, scores, anchors] = self.inputs.map(|input| input.read(inputs));
        let (boxes, scores) = (self.decode(&encodings?, &anchors?)?, scores?);
        limits::OPERATOR_STEPS.check(scores.count().saturating_mul(self.most_boxes))?;
        // A row may start with the score of the background.
        let rows = scores.elements::<f32>()?.chunks(row_length(&scores));
        let rows: Vec<_> = rows.map(|row| &row[row.len() - self.classes..]).collect();
        let (found, pitch) = match self.boxes_per_class {
            Some(count) => (self.class_by_class(&boxes, &rows, count), 1),
            None => (self.by_best_class(&boxes, &rows), self.classes_per_box),
        };

        // LiteRT leaves the places that it has no detection for as they were. Here they are zero.
        let room = self.most_boxes * self.classes_per_box;
        let (mut corners, mut classes, mut scores) =
            (vec![[0.0; 4]; room], vec![0.0; room], vec![0.0; room]);
        for (rank, detections) in found.iter().enumerate() {
            for (place, &Detection { anchor, class, score }) in (rank * pitch..).zip(detections) {
                (corners[place], classes[place], scores[place]) =
                    (boxes[anchor], class as f32, score);
            }
        }
        Ok(smallvec![
            Value::new(&[1, room, 4], corners.into_flattened()),
            Value::new(&[1, room], classes),
            Value::new(&[1, room], scores),
            Value::new(&[1], vec![found.len() as f32]),
        ])
    }
}

impl Detector {
    /// An anchor is a center and a size. An encoding moves the one and stretches the other.
    fn decode(&self, encodings: &Value, anchors: &Value) -> Result<Vec<Corners>> {
        let rows = encodings.elements::<f32>()?.chunks(row_length(encodings));
        let anchors = anchors.elements::<f32>()?.as_chunks::<4>().0;
        let decode = |(index, (encoding, anchor)): (usize, (&[f32], &[f32; 4]))| {
            let [(top, bottom), (left, right)] = [0, 1].map(|axis| {
                let [offset, stretch] =
                    [axis, axis + 2].map(|at| f64::from(encoding[at]) / self.scales[at]);
                let size = f64::from(anchor[axis + 2]);
                let center = (offset * size + f64::from(anchor[axis])) as f32;
                let reach = (0.5 * libm::exp(stretch) * size) as f32;
                (center - reach, center + reach)
            });
            if top > bottom || left > right {
                return Err(invalid!("anchor {index} has a negative size"));
            }
            Ok([top, left, bottom, right])
        };
        rows.zip(anchors).enumerate().map(decode).collect()
    }

    /// For each box that is kept, its best classes.
    fn by_best_class(&self, boxes: &[Corners], rows: &[&[f32]]) -> Vec<Vec<Detection>> {
        let best = |anchor| detections(anchor, rows[anchor]).min_by(best_first);
        let kept = self.suppress(boxes, (0..rows.len()).filter_map(best), self.most_boxes);
        let best_classes = |Detection { anchor, .. }| {
            let mut classes: Vec<_> = detections(anchor, rows[anchor]).collect();
            classes.sort_by(best_first);
            classes.truncate(self.classes_per_box);
            classes
        };
        kept.into_iter().map(best_classes).collect()
    }

    /// The best of all that the classes keep, each on its own.
    fn class_by_class(
        &self,
        boxes: &[Corners],
        rows: &[&[f32]],
        count: usize,
    ) -> Vec<Vec<Detection>> {
        let of_class = |class: usize| {
            let all = rows.iter().enumerate().map(|(anchor, row)| Detection {
                anchor,
                class,
                score: row[class],
            });
            self.suppress(boxes, all, count)
        };
        let mut kept: Vec<_> = (0..self.classes).flat_map(of_class).collect();
        kept.sort_by(best_first);
        kept.into_iter().take(self.most_boxes).map(|detection| vec![detection]).collect()
    }

    /// Up to `most` of the best candidates, without those that overlap a better one too much.
    fn suppress(
        &self,
        boxes: &[Corners],
        candidates: impl Iterator<Item = Detection>,
        most: usize,
    ) -> Vec<Detection> {
        let mut candidates: Vec<_> =
            candidates.filter(|one| one.score >= self.least_score).collect();
        candidates.sort_by(best_first);
        let mut kept = Vec::<Detection>::new();
        for candidate in candidates {
            if kept.len() == most {
                break;
            }
            let hides = |better: &Detection| {
                overlap(boxes[better.anchor], boxes[candidate.anchor]) > self.most_overlap
            };
            if !kept.iter().any(hides) {
                kept.push(candidate);
            }
        }
        kept
    }
}

fn row_length(rows: &Value) -> usize {
    rows.shape().last().map_or(1, |&length| length.max(1))
}

fn detections(anchor: usize, scores: &[f32]) -> impl Iterator<Item = Detection> {
    scores.iter().enumerate().map(move |(class, &score)| Detection { anchor, class, score })
}

/// NaN comes last.
fn best_first(first: &Detection, second: &Detection) -> Ordering {
    let by_nan = || first.score.is_nan().cmp(&second.score.is_nan());
    second.score.partial_cmp(&first.score).unwrap_or_else(by_nan)
}
