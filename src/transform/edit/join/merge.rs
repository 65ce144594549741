//! Moves what is left of the second module into the first.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pair;
use crate::base::{ByteString, Result, Warning, unsupported, warning};
use crate::convert::indexed;
use crate::ir::Module;
use crate::ir::record::ModelRecord;
use crate::model::keys;
use crate::model::schema::tflite::ExternalBufferGroup;
use crate::transform::edit::fresh::{FreshNames, renames};
use crate::transform::edit::strip;

impl Pair {
    pub(super) fn merge(self) -> Result<(Module, Vec<Warning>)> {
        let Self { modules: [mut joined, mut second], mut warnings } = self;
        joined.functions.append(&mut second.functions);
        merge_signatures(&mut joined, &mut second, &mut warnings);
        merge_metadata(&mut joined, &mut second, &mut warnings)?;
        merge_records(&mut joined.record, second.record, &mut warnings)?;
        joined.description = joined.description.or(second.description);
        strip::merge_buffers(&mut joined)?;
        Ok((joined, warnings))
    }
}

fn merge_signatures(joined: &mut Module, second: &mut Module, warnings: &mut Vec<Warning>) {
    let keys = |module: &Module| module.signatures.iter().map(|one| one.key.clone()).collect();
    let renames = renames(keys(joined), keys(second));
    for mut signature in second.signatures.drain(..) {
        if let Some(new) = renames.get(&signature.key) {
            let [old, shown] = [&signature.key, new].map(ByteString::abridged);
            warnings.push(warning!(
                Signature,
                "the second model's signature \"{old}\" is now \"{shown}\", as both have that key"
            ));
            signature.key = new.clone();
        }
        joined.signatures.push(signature);
    }
}

/// Of two different entries with one name, that of the second model gets a new name.
fn merge_metadata(
    joined: &mut Module,
    second: &mut Module,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    // This one allows a delegate to compute the whole model in 16 bits.
    let key = keys::REDUCED_PRECISION;
    if joined.metadata(key) != second.metadata(key) {
        return Err(unsupported!(
            "the metadata \"{key}\" does not hold for both models; `tflir edit --drop-metadata \
             {key}` drops it"
        ));
    }

    let own = joined.metadata.iter().rev().map(|entry| (entry.name.clone(), entry.data.clone()));
    let own: FxHashMap<_, _> = own.collect();
    let names = joined.metadata.iter().chain(&second.metadata).map(|entry| entry.name.clone());
    let mut fresh = FreshNames::besides(names);
    for mut entry in second.metadata.drain(..) {
        // Export works these out for the joined model.
        let is_derived =
            entry.name == keys::MIN_RUNTIME_VERSION || entry.name == keys::CONTROL_DEPENDENCIES;
        match own.get(&entry.name) {
            None => joined.metadata.push(entry),
            // Export writes one entry from the clauses of both models.
            Some(_) if indexed::holds_indices(&entry.name) => {}
            Some(data) if is_derived || *data == entry.data => {}
            Some(_) => {
                let name = fresh.claim(&entry.name);
                let [old, new] = [&entry.name, &name].map(ByteString::abridged);
                warnings.push(warning!(
                    Metadata,
                    "the second model's metadata \"{old}\" is now \"{new}\", as both have that name"
                ));
                entry.name = name;
                joined.metadata.push(entry);
            }
        }
    }
    for entry in &mut joined.metadata {
        // LiteRT ignores the entry unless it has a list for each subgraph.
        if entry.name == keys::CONTROL_DEPENDENCIES {
            entry.basis = None;
        }
    }
    // A buffer that only the older `metadata_buffer` list refers to is metadata too, and is kept.
    let (listed, orphans) = (&mut second.record.metadata_buffer, &mut second.record.orphans);
    let wanted: FxHashSet<_> = listed.iter().map(|&index| index as u32).collect();
    orphans.retain(|(index, _)| wanted.contains(index));
    let of_entries = joined.metadata.iter().filter_map(|entry| entry.buffer);
    let kept: FxHashSet<_> = of_entries.chain(orphans.iter().map(|(index, _)| *index)).collect();
    listed.retain(|&index| kept.contains(&(index as u32)));
    Ok(())
}

fn merge_records(
    joined: &mut ModelRecord,
    second: ModelRecord,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    joined.appended.extend(second.appended);
    joined.orphans.extend(second.orphans);
    joined.metadata_buffer.extend(second.metadata_buffer);

    // An operator names its program by the offset that this had in its own file.
    let own = joined.programs.iter().map(|program| (program.offset, program.data.clone()));
    let own: FxHashMap<_, _> = own.collect();
    for program in second.programs {
        match own.get(&program.offset) {
            None => joined.programs.push(program),
            Some(data) if *data == program.data => {}
            Some(_) => {
                return Err(unsupported!(
                    "both models have a program for an accelerator at offset {}; \
                     join them before they are compiled",
                    program.offset
                ));
            }
        }
    }
    joined.programs.sort_by_key(|program| (program.offset, program.data.len()));

    let own: FxHashSet<_> = joined.external_buffer_groups.iter().collect();
    for group in second.external_buffer_groups.iter().filter(|group| own.contains(group)) {
        let name = ByteString::from(group.bytes(ExternalBufferGroup::NAME)).abridged();
        // The parts of one model list the same ranges of the file.
        if joined.external_buffers != second.external_buffers {
            return Err(unsupported!(
                "both models keep other weights in a file named \"{name}\", and the joined model \
                 could read only one of the two"
            ));
        }
        warnings.push(warning!(
            Incomplete,
            "both models keep weights in \"{name}\", which must now be one file for both"
        ));
    }
    Ok(())
}
