//! The signatures, by the indices that their tensors have now.

use super::draft::Draft;
use super::plan::ExportPlan;
use crate::base::{Warning, warning};
use crate::ir::{EntryPoint, PortTarget, SignatureEntry, SignaturePort};
use crate::model::{SignatureDef, TensorMap};

pub fn export(
    plan: &ExportPlan<'_>,
    drafts: &[Draft<'_>],
    warnings: &mut Vec<Warning>,
) -> Vec<SignatureDef> {
    let mut exported: Vec<_> = plan
        .module
        .signatures
        .iter()
        .filter_map(|signature| one(plan, drafts, signature, warnings))
        .collect();
    if !plan.is_imported {
        exported.sort_by_key(|signature| signature.subgraph);
    }
    exported
}

fn one(
    plan: &ExportPlan<'_>,
    drafts: &[Draft<'_>],
    signature: &SignatureEntry,
    warnings: &mut Vec<Warning>,
) -> Option<SignatureDef> {
    let key = signature.key.abridged();
    let (subgraph, draft) = match &signature.entry {
        EntryPoint::Nowhere(index) => ((*index).max(drafts.len() as u32), None),
        EntryPoint::Function(name) => match plan.index_of(name) {
            Ok(index) => (index as u32, drafts.get(index)),
            Err(_) => {
                warnings.push(warning!(
                    Signature,
                    "signature \"{key}\" was dropped: there is no function @{name}"
                ));
                return None;
            }
        },
    };
    let mut entries = |ports: &[SignaturePort], tensors: Option<&Vec<i32>>| {
        let entry = |SignaturePort { name, slot }: &SignaturePort| {
            let tensor = match *slot {
                PortTarget::Position(position) => {
                    tensors.and_then(|tensors| tensors.get(position as usize).copied())
                }
                PortTarget::Tensor(index) => {
                    draft.map_or(Some(index as i32), |draft| draft.order.renumber(index as i32))
                }
            };
            if tensor.is_none() {
                warnings.push(warning!(
                    Signature,
                    "\"{name}\" was dropped from signature \"{key}\": its tensor is gone"
                ));
            }
            Some(TensorMap { name: name.clone(), tensor: tensor? as u32 })
        };
        ports.iter().filter_map(entry).collect()
    };
    Some(SignatureDef {
        key: signature.key.clone(),
        subgraph,
        inputs: entries(&signature.inputs, draft.map(|draft| &draft.subgraph.inputs)),
        outputs: entries(&signature.outputs, draft.map(|draft| &draft.subgraph.outputs)),
        deprecated_tag: signature.deprecated_tag.clone(),
    })
}
