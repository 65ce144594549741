//! Whether weights stand in the flatbuffer or after it.

use super::dispatch;
use crate::model::{Buffer, Metadata, StoredModel, keys};

/// From this size on, buffers that share their bytes in the input share them in the output too.
/// Smaller ones get a copy each: they may be just equal constants that a parser happened to share.
pub(super) const SHARED_FROM: usize = 4096;

/// Where a file keeps its weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferLayout {
    /// Where they were, or after the flatbuffer if it would otherwise pass its limit of 2 GB.
    #[default]
    Auto,
    /// In the flatbuffer, which every runtime can read. A model over 2 GB is refused.
    Inline,
    /// After the flatbuffer, which runtimes can read from version 2.14 on.
    Appended,
}

/// Whether any weights or custom options stand after the flatbuffer.
pub fn has_appended(model: &StoredModel) -> bool {
    let mut extras = model.operators().filter_map(|operator| operator.extras.as_ref());
    model.buffers.iter().any(|buffer| buffer.appended)
        || extras.any(|extras| extras.custom_options_appended)
}

/// Moves all weights and custom options, and keeps the metadata that announces that in step.
pub fn move_buffers(model: &mut StoredModel, appended: bool) {
    let mut is_weights = vec![false; model.buffers.len()];
    let tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
    tensors.for_each(|tensor| is_weights[tensor.buffer as usize] = true);
    // Runtimes look for metadata only in the flatbuffer.
    model.metadata.iter().for_each(|entry| is_weights[entry.buffer as usize] = false);
    for (buffer, is_weights) in model.buffers.iter_mut().zip(is_weights) {
        buffer.appended = appended && !buffer.data.is_empty() && (is_weights || buffer.appended);
    }
    let operators = model.subgraphs.iter_mut().flat_map(|graph| &mut graph.operators);
    for operator in operators {
        // LiteRT looks for the place of an accelerator's program only in inline options.
        let may_move =
            !dispatch::runs_program(&model.operator_codes[operator.opcode_index as usize]);
        if let Some(extras) = &mut operator.extras {
            extras.custom_options_appended =
                appended && may_move && !extras.custom_options.is_empty();
        }
    }

    if !appended {
        remove_announcement(model);
    } else if model.metadata(keys::BUFFER_LOCATION).is_none() {
        model.buffers.resize_with(model.buffers.len().max(1), Buffer::default);
        model.metadata.push(Metadata {
            name: keys::BUFFER_LOCATION.into(),
            buffer: model.buffers.len() as u32,
        });
        model
            .buffers
            .push(Buffer { data: b"outside flatbuffers".to_vec().into(), appended: false });
    }
}

/// Removes the `buffer_location` entry. Its buffer goes too if it is the last one and is otherwise
/// unused, so that moving the weights out and back in leaves nothing behind.
fn remove_announcement(model: &mut StoredModel) {
    let last = model.buffers.len().saturating_sub(1) as u32;
    let holds_last = |model: &StoredModel| model.metadata.iter().any(|entry| entry.buffer == last);
    let was_held = holds_last(model);
    model.metadata.retain(|entry| entry.name != keys::BUFFER_LOCATION);
    let mut tensors = model.subgraphs.iter().flat_map(|graph| &graph.tensors);
    let is_used = holds_last(model)
        || model.metadata_buffer.contains(&(last as i32))
        || tensors.any(|tensor| tensor.buffer == last);
    if was_held && !is_used && last > 0 {
        model.buffers.pop();
    }
}
