//! The parts of a file that lead nowhere, or that could not be read.

use super::Findings;
use super::reach::Reach;
use crate::base::sniff::Looks;
use crate::model::{MissingMetadata, MissingTensor, StoredModel, TensorList, keys};
use crate::report::analysis::graph::Graph;
use crate::report::{FindingKind, Severity, Site};

pub fn check(
    model: &StoredModel,
    file: Option<&[u8]>,
    is_micro: bool,
    reach: &Reach,
    findings: &mut Findings,
) {
    for message in model.unread.unknown_messages() {
        findings.warning(FindingKind::UnknownField, Site::default(), message);
    }
    for message in model.unread.cut_off_messages() {
        findings.warning(FindingKind::Buffer, Site::default(), message);
    }
    if file.is_some_and(|file| Looks::of(file) != Looks::Model) {
        let message = "the file lacks the identifier \"TFL3\", so LiteRT refuses it; \
                       `tflir convert` adds it";
        findings.add(
            Severity::error_if(!is_micro),
            FindingKind::Format,
            Site::default(),
            message.into(),
        );
    }
    for MissingMetadata { name, buffer, .. } in &model.missing_metadata {
        // TFLite Micro follows the index of an entry that it uses without checking it.
        let is_used = is_micro && *name == keys::OFFLINE_MEMORY_ALLOCATION;
        let name = name.abridged();
        let message = format!("the metadata \"{name}\" is buffer {buffer}, which does not exist");
        findings.add(Severity::error_if(is_used), FindingKind::Metadata, Site::default(), message);
    }
    for graph in Graph::all(model) {
        let Some(once_prepared) = reach.once_prepared(graph.index) else { continue };
        let mut report = |site, &MissingTensor { list, position, index }: &MissingTensor| {
            let is_ignored = list == TensorList::Intermediates && !is_micro;
            let severity = if is_ignored { Severity::Warning } else { once_prepared };
            let noun = list.noun();
            let message = format!("{noun} {position} is tensor {index}, which does not exist");
            findings.add(severity, FindingKind::Reference, site, message);
        };
        graph.subgraph.missing_tensors.iter().for_each(|one| report(graph.site(), one));
        for (position, operator) in graph.subgraph.operators.iter().enumerate() {
            for one in operator.missing_tensors() {
                report(graph.operator_site(position), one);
            }
        }
    }
}
