//! Tells which outputs score classes, what those are called, and which of them win.

use crate::base::ByteString;
use crate::eval::entry::{Entry, Port};
use crate::file::metadata::{self, Files};
use crate::model::schema::Table;
use crate::model::schema::card::{AssociatedFile, AssociatedFileType};
use crate::model::schema::tflite::BuiltinOperator as Op;

/// An output that gives each class a score, along its last axis.
pub struct Classifier {
    /// One for each class, or none.
    pub labels: Vec<ByteString>,
}

/// One item for each output of `entry`.
///
/// A row of numbers may as well be a box or an embedding. So it counts only if it has labels, is
/// the only output, or is made of probabilities.
pub fn classifiers(entry: &Entry<'_>) -> Vec<Option<Classifier>> {
    let files = Files::of(entry.model.trailer.as_ref()).unwrap_or_default();
    let (descriptions, probabilities) = (entry.output_descriptions(), probabilities(entry));
    let classifier = |(position, output): (usize, &Port)| {
        let count = class_count(&output.shape).filter(|_| output.is_real())?;
        let labels = descriptions.get(position).and_then(|table| labels(table, &files, count));
        let is_likely =
            labels.is_some() || entry.outputs.len() == 1 || probabilities[output.tensor];
        is_likely.then(|| Classifier { labels: labels.unwrap_or_default() })
    };
    entry.outputs.iter().enumerate().map(classifier).collect()
}

/// The number of classes, if `shape` has one row of them for each item of a batch.
pub fn class_count(shape: &[usize]) -> Option<usize> {
    let (&count, others) = shape.split_last()?;
    (count > 1 && others.iter().skip(1).all(|&size| size == 1)).then_some(count)
}

/// The positions of the `count` highest scores, the best first. Of equal scores the first wins, as
/// in `ARG_MAX`, and NaN never does.
pub fn best(scores: &[f64], count: usize) -> Vec<usize> {
    let mut best: Vec<usize> = Vec::with_capacity(count + 1);
    for (index, score) in scores.iter().enumerate().filter(|(_, score)| !score.is_nan()) {
        best.insert(best.partition_point(|&earlier| scores[earlier] >= *score), index);
        best.truncate(count);
    }
    best
}

/// The first file that has a label for each of `count` classes.
fn labels(description: &Table, files: &Files, count: usize) -> Option<Vec<ByteString>> {
    let names_classes = |file: &&Table| {
        file.int(AssociatedFile::TYPE) == i64::from(AssociatedFileType::TENSOR_AXIS_LABELS)
    };
    metadata::label_files(description).filter(names_classes).find_map(|file| {
        let content = files.get(file.bytes(AssociatedFile::NAME))?.read().ok()?;
        let text = metadata::plain_lines(&content);
        let lines = || text.split_inclusive(|&byte| byte == b'\n');
        let label = |line: &[u8]| ByteString::from(line.trim_ascii_end()).abridged();
        (lines().count() == count).then(|| lines().map(label).collect())
    })
}

/// For each tensor, whether a softmax or a sigmoid gave it its numbers.
fn probabilities(entry: &Entry<'_>) -> Vec<bool> {
    let mut found = vec![false; entry.subgraph().tensors.len()];
    for (position, tensor) in entry.written() {
        let operator = &entry.subgraph().operators[position];
        let input = operator.inputs.first().and_then(|&index| usize::try_from(index).ok());
        found[tensor] = match entry.model.code(operator).builtin {
            Op::SOFTMAX | Op::LOG_SOFTMAX | Op::LOGISTIC => true,
            Op::QUANTIZE | Op::DEQUANTIZE | Op::RESHAPE | Op::SQUEEZE => {
                input.is_some_and(|input| found[input])
            }
            _ => false,
        };
    }
    found
}
