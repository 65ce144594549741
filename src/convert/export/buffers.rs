//! Builds the table of buffers.

use super::draft::Draft;
use super::plan::ExportPlan;
use super::source::BufferContent;
use crate::base::duplicates::first_equals;
use crate::base::{Context, Payload, Result, limits};
use crate::convert::derive::external::ExternalBuffers;
use crate::convert::indexed::Clauses;
use crate::ir::clauses::Palette;
use crate::ir::dialect;
use crate::ir::record::{ModelRecord, UNRECORDED};
use crate::model::{self, Buffer, StoredModel, StoredTensor};

pub fn link_external(
    plan: &ExportPlan<'_>,
    draft: &mut Draft<'_>,
    external: &mut ExternalBuffers,
) -> Result<()> {
    let function = plan.functions[draft.origins.function];
    for &(index, attribute) in &draft.external {
        let tensor = &mut draft.subgraph.tensors[index];
        // Several external buffers can have equal attributes, and the recorded id chooses among
        // them. It is kept only while its buffer still matches the constant's attribute.
        if external.attribute(tensor.external_buffer()) != Some(attribute) {
            let id = external
                .id(attribute)
                .within(|| dialect::describe_value(function, draft.origins.tensors[index]))
                .within(|| dialect::describe_function(function))?;
            tensor.extras.get_or_insert_default().external_buffer = id;
        }
        if tensor.buffer == UNRECORDED {
            tensor.buffer = 0;
        }
    }
    Ok(())
}

fn contents<'a>(drafts: &'a [Draft<'_>]) -> impl Iterator<Item = &'a BufferContent<'a>> {
    drafts.iter().flat_map(|draft| draft.contents.iter().flatten()).map(|(_, content)| content)
}

/// Every tensor of the model, with the content of its buffer if it has any.
fn tensors<'a>(
    subgraphs: &'a mut [model::Subgraph],
    drafts: &'a [Draft<'_>],
) -> impl Iterator<Item = (&'a mut StoredTensor, Option<&'a BufferContent<'a>>)> {
    subgraphs.iter_mut().zip(drafts).flat_map(|(subgraph, draft)| {
        let mut contents = draft.contents.iter().flatten().peekable();
        (0..).zip(&mut subgraph.tensors).map(move |(index, tensor)| {
            (tensor, contents.next_if(|(owner, _)| *owner == index).map(|(_, content)| content))
        })
    })
}

/// Limits the total size of splat constants. One line of text can stand for gigabytes of them.
pub fn check_splats(drafts: &[Draft<'_>]) -> Result<()> {
    let splats = contents(drafts).filter(|content| content.data.is_splat());
    limits::ALL_SPLAT_BYTES.check(splats.map(|splat| splat.data.len() as u64).sum::<u64>())
}

/// A tensor, a metadata entry, a palette or an orphan that wants the buffer with a recorded index.
struct Claim<'a> {
    recorded: u32,
    data: &'a Payload,
    /// Where the index that it gets is to be written.
    assigned: &'a mut u32,
    is_tensor: bool,
}

/// Lays the buffers out by their recorded indices.
///
/// Those that claim one index share a buffer as far as their data is equal. The rest, and those
/// without an index, get a buffer each at the end.
pub fn as_recorded(
    model: &mut StoredModel,
    drafts: &[Draft<'_>],
    metadata: Vec<crate::ir::MetadataEntry>,
    clauses: &mut Clauses,
    record: &ModelRecord,
) {
    let no_data = Payload::default();
    let entries = metadata.iter().map(|entry| model::Metadata {
        name: entry.name.clone(),
        buffer: entry.buffer.unwrap_or(UNRECORDED),
    });
    model.metadata = entries.collect();
    let mut orphans: Vec<_> = record.orphans.iter().map(|(index, _)| *index).collect();
    let of_tensors = tensors(&mut model.subgraphs, drafts).map(|(tensor, content)| {
        (&mut tensor.buffer, content.map_or(&no_data, |content| &content.data), true)
    });
    let of_metadata = model.metadata.iter_mut().zip(&metadata);
    let of_metadata = of_metadata.map(|(entry, source)| (&mut entry.buffer, &source.data, false));
    let of_orphans = orphans.iter_mut().zip(&record.orphans);
    let of_orphans = of_orphans.map(|(index, (_, data))| (index, data, false));
    let of_tables =
        clauses.palettes_mut().map(|Palette { buffer, values, .. }| (buffer, &*values, false));

    // Whatever has no data and refers to buffer 0 keeps that index. Buffer 0 must then stay empty,
    // even if an edit has given data to another of its users.
    let (mut claims, mut is_first_empty) = (Vec::new(), false);
    let all = of_tensors.chain(of_metadata).chain(of_orphans).chain(of_tables);
    all.for_each(|(assigned, data, is_tensor)| {
        if *assigned == 0 && data.is_empty() {
            is_first_empty = true;
        } else {
            claims.push(Claim { recorded: *assigned, data, assigned, is_tensor });
        }
    });
    let mut sorted: Vec<_> = (0..claims.len()).collect();
    sorted.sort_by_key(|&claim| claims[claim].recorded);

    // `taken` has the recorded index of each buffer. Those for `homeless` claims come after them.
    let (mut buffers, mut taken) = (Vec::with_capacity(claims.len() + 1), Vec::new());
    if is_first_empty || sorted.first().is_some_and(|&claim| claims[claim].recorded != 0) {
        buffers.push(Buffer::default());
        taken.push(0);
    }
    let mut homeless = Vec::new();
    for position in sorted {
        let Claim { recorded, data, ref mut assigned, .. } = claims[position];
        if recorded != UNRECORDED && taken.last() != Some(&recorded) {
            let appended = !data.is_empty() && record.appended.binary_search(&recorded).is_ok();
            buffers.push(Buffer { data: data.clone(), appended });
            taken.push(recorded);
        } else if recorded == UNRECORDED || buffers.last().is_none_or(|last| last.data != *data) {
            homeless.push(position);
            continue;
        }
        **assigned = buffers.len() as u32 - 1;
    }
    for position in homeless {
        let Claim { data, ref mut assigned, is_tensor, .. } = claims[position];
        **assigned = buffers.len() as u32;
        let appended = is_tensor && !data.is_empty() && !record.appended.is_empty();
        buffers.push(Buffer { data: data.clone(), appended });
    }

    let renumber = |&old: &i32| match taken.binary_search(&(old as u32)) {
        Ok(new) => Some(new as i32),
        Err(_) if old == 0 || old as usize >= buffers.len() => Some(old),
        Err(_) => None,
    };
    model.metadata_buffer = record.metadata_buffer.iter().filter_map(renumber).collect();
    model.buffers = buffers;
}

/// Lays the buffers out as LiteRT's converter does: an empty one, one a tensor, then the metadata.
pub fn in_order(
    model: &mut StoredModel,
    drafts: &[Draft<'_>],
    metadata: Vec<crate::ir::MetadataEntry>,
    share: bool,
) {
    let shareable = |content: &BufferContent<'_>| share && content.ty.is_some();
    let constants = contents(drafts).filter(|content| shareable(content));
    let constants: Vec<_> = constants.map(|content| (content.ty, &content.data)).collect();
    let mut firsts = first_equals(&constants).into_iter();
    // For each of `constants` so far, the buffer that holds its data.
    let mut homes = Vec::new();
    let mut buffers = vec![Buffer::default()];
    for (tensor, content) in tensors(&mut model.subgraphs, drafts) {
        let data = content.map(|content| content.data.clone()).unwrap_or_default();
        let own = (tensor.buffer != 0 || !data.is_empty()).then_some(buffers.len() as u32);
        let mut home = own;
        if content.is_some_and(shareable) {
            home = firsts.next().and_then(|first| *homes.get(first)?).or(own);
            homes.push(home);
        }
        if own.is_some() {
            tensor.buffer = if tensor.is_variable { 0 } else { home.unwrap_or(0) };
            // A tensor that shares a buffer leaves its own behind, empty.
            let data = if home == own { data } else { Payload::default() };
            buffers.push(Buffer { data, appended: false });
        }
    }
    for entry in metadata {
        model.metadata.push(model::Metadata { name: entry.name, buffer: buffers.len() as u32 });
        buffers.push(Buffer { data: entry.data, appended: false });
    }
    model.buffers = buffers;
}

/// Gives the palette of each compressed constant a buffer at the end.
pub fn append_tables(model: &mut StoredModel, clauses: &mut Clauses) {
    for palette in clauses.palettes_mut() {
        palette.buffer = model.buffers.len() as u32;
        model.buffers.push(Buffer { data: palette.values.clone(), appended: false });
    }
}
