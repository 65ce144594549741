//! The signatures that the functions offer, or that a record has in their place.

use rustc_hash::{FxHashMap, FxHashSet};

use super::heading::HeadingPlaces;
use super::source::SourceText;
use crate::base::{ByteString, Result, warning};
use crate::convert::text::interface::{self, EXPORTED_NAMES, FunctionInterface, INDEX_PATH};
use crate::convert::text::records::{EntryReader, model};
use crate::ir::{Attribute, Attributes, EntryPoint, Function, PortTarget, SignatureEntry};

/// The signature that the attributes of a function say, which may have no input or output.
///
/// `arguments` is where the function starts, and `heading` where its own attributes do.
pub fn offer(
    interface: &FunctionInterface,
    function: &Function,
    arguments: HeadingPlaces<'_>,
    heading: HeadingPlaces<'_>,
) -> Option<SignatureEntry> {
    check_single_name(&interface.attributes, EXPORTED_NAMES, heading);
    let mut ports = interface.sides.iter().flatten();
    for attributes in ports.clone() {
        arguments.warn_of_unknown(attributes, &[INDEX_PATH]);
        check_single_name(attributes, INDEX_PATH, arguments);
    }
    let signature = interface.offered_signature(&function.name);
    if signature.is_none() && ports.any(|attributes| attributes.get(INDEX_PATH).is_some()) {
        let warning =
            warning!(Signature, "it has no signature, since `{EXPORTED_NAMES}` gives no key");
        arguments.warn(INDEX_PATH, warning);
    }
    signature
}

fn check_single_name(attributes: &Attributes, name: &str, heading: HeadingPlaces<'_>) {
    match attributes.get(name).map(Attribute::as_array) {
        None | Some(Some([] | [Attribute::String(_)])) => {}
        Some(Some([Attribute::String(first), ..])) => {
            let first = first.abridged();
            heading
                .warn(name, warning!(Signature, "all of `{name}` after \"{first}\" was ignored"));
        }
        Some(_) => heading.warn_of_type(name, "a list with one string"),
    }
}

/// The signatures of the module: the recorded ones if no signature was edited since, and otherwise
/// those that the functions offer.
///
/// `offers` has an item for each of `functions`. `records` are those of the module at `module_at`.
pub fn settle(
    source: &SourceText<'_>,
    functions: &[Function],
    offers: &[Option<SignatureEntry>],
    records: &mut EntryReader<'_>,
    module_at: usize,
) -> Result<Vec<SignatureEntry>> {
    let offers = functions.iter().zip(offers).filter_map(|(f, offer)| Some((f, offer.as_ref()?)));
    let (full, empty): (Vec<_>, Vec<_>) =
        offers.partition(|(_, offer)| interface::has_ports(offer));
    let warn = |function: &Function, name, warning| {
        let at = function.text_start.unwrap_or(module_at);
        HeadingPlaces { source, function: Some(&function.name), at }.warn(name, warning);
    };
    let said: Vec<_> = full.iter().map(|&(_, offer)| offer.clone()).collect();
    let signatures = match model::read_signatures(records, &said)? {
        Some(recorded) if recorded.is_current => recorded.signatures,
        stale => {
            for (position, flaw) in interface::flaws(full.iter().copied()) {
                warn(full[position].0, INDEX_PATH, warning!(Signature, "{flaw}"));
            }
            for key in stale.iter().flat_map(|stale| lost_keys(&stale.signatures, &said)) {
                let warning = warning!(
                    Signature,
                    "signature \"{key}\" was dropped in whole or in part: only `tflir.signatures` \
                     has it, which lapses once a signature is edited"
                );
                source.remarks.add(module_at, warning);
            }
            said
        }
    };
    let keys: FxHashSet<_> = signatures.iter().map(|signature| &signature.key).collect();
    for (function, offer) in empty {
        // A converter also exports the name of a function that only initializes.
        if function.is_entry && !keys.contains(&offer.key) {
            let warning =
                warning!(Signature, "it has no signature, since nothing has a `{INDEX_PATH}`");
            warn(function, EXPORTED_NAMES, warning);
        }
    }
    Ok(signatures)
}

/// The keys of those `recorded` signatures that the attributes never showed in full.
fn lost_keys(recorded: &[SignatureEntry], said: &[SignatureEntry]) -> Vec<ByteString> {
    let function = |signature: &SignatureEntry| match &signature.entry {
        EntryPoint::Function(name) => Some(name.clone()),
        EntryPoint::Nowhere(_) => None,
    };
    // A function shows the last of its signatures.
    let shown: FxHashMap<_, _> = recorded.iter().map(|each| (function(each), &each.key)).collect();
    let keys: FxHashSet<_> = said.iter().map(|signature| &signature.key).collect();
    let is_lost = |signature: &&SignatureEntry| {
        let is_shown = function(signature).is_some()
            && interface::has_ports(signature)
            && shown[&function(signature)] == &signature.key;
        let mut ports = signature.inputs.iter().chain(&signature.outputs);
        !is_shown && !keys.contains(&signature.key)
            || ports.any(|port| matches!(port.slot, PortTarget::Tensor(_)))
    };
    recorded.iter().filter(is_lost).map(|signature| signature.key.abridged()).collect()
}
