//! How the dialect spells a model's names, signatures and metadata as attributes, both ways.

use rustc_hash::{FxHashMap, FxHashSet};

use super::records::model::ListedMetadata;
use crate::base::{ByteString, Payload, Result, invalid};
use crate::convert::derive::Usage;
use crate::ir::{
    Arrangement, Attribute, Attributes, EntryPoint, Function, MetadataEntry, Module, PortTarget,
    SignatureEntry, SignaturePort, ValueId,
};
use crate::model::keys;

pub const FORMAT: &str = "tflir.format";
/// The version of how records are spelled, and of what export derives where there is none.
pub const FORMAT_VERSION: i32 = 1;
pub const DESCRIPTION: &str = "tfl.description";
pub const METADATA: &str = "tfl.metadata";
pub const SCHEMA_VERSION: &str = "tfl.schema_version";
pub const SAVED_MODEL: &str = "tf_saved_model.semantics";
pub const ENTRY_FUNCTION: &str = "tf.entry_function";
pub const EXPORTED_NAMES: &str = "tf_saved_model.exported_names";
pub const INDEX_PATH: &str = "tf_saved_model.index_path";
pub const SIDES: [&str; 2] = ["inputs", "outputs"];

/// The attributes of a function, of its arguments and of its results.
#[derive(Default)]
pub struct FunctionInterface {
    pub attributes: Attributes,
    /// The attributes of each argument, and of each result. A list may end before the last one.
    pub sides: [Vec<Attributes>; 2],
    /// The values whose exact names can be read back from `tf.entry_function`.
    pub named: FxHashSet<ValueId>,
}

/// The values of the arguments and of the results.
pub fn sides(function: &Function) -> [Vec<ValueId>; 2] {
    let outputs = function.outputs(function.body());
    // The result of a `quantfork.stats` is the same tensor as its operand. `Usage` finds that
    // operand but walks the whole function, so it is built only if an output needs it.
    let may_pass = |&value: &ValueId| {
        crate::ir::dialect::defined_by(function, value, crate::ops::OpRole::Stats).is_some()
    };
    let usage = if outputs.iter().any(may_pass) { Usage::of(function) } else { Usage::default() };
    [
        function.arguments(function.body()).to_vec(),
        outputs.iter().map(|&value| usage.source(value)).collect(),
    ]
}

pub fn joined(function: &Function, values: &[ValueId]) -> ByteString {
    let names = values.iter().map(|&value| function.name_of(value).map_or(&[][..], |name| name));
    names.collect::<Vec<_>>().join(&b',').into()
}

impl FunctionInterface {
    /// One for each function of `module`.
    pub fn all(module: &Module) -> Vec<Self> {
        let by_function = module.signatures.iter().filter_map(|signature| match &signature.entry {
            EntryPoint::Function(name) => Some((name, signature)),
            EntryPoint::Nowhere(_) => None,
        });
        let signatures: FxHashMap<_, _> = by_function.collect();
        let index = |function: &Function| function.block(function.body()).record.index;
        let has_order = module.layout == Arrangement::Recorded
            && module.functions.iter().any(|function| index(function) == Some(0));
        let interface = |function: &Function| {
            let is_placed = function.name == Module::MAIN || has_order && index(function).is_some();
            Self::of(function, signatures.get(&function.name).copied(), is_placed)
        };
        module.functions.iter().map(interface).collect()
    }

    /// `is_placed` says that a name or a record settles which subgraph the function becomes.
    fn of(function: &Function, signature: Option<&SignatureEntry>, is_placed: bool) -> Self {
        let mut interface = Self { attributes: function.attributes.clone(), ..Self::default() };
        if !function.is_entry {
            return interface;
        }
        let sides = sides(function);
        let (mut lists, mut unsaid) = (Vec::new(), Vec::new());
        for (side, values) in SIDES.into_iter().zip(&sides) {
            let names =
                values.iter().map(|&value| function.name_of(value).filter(|name| !name.is_empty()));
            if names.clone().any(|name| name.is_some()) {
                lists.push((side, joined(function, values).into()));
            }
            if names.clone().all(|name| {
                name.is_some_and(|name| !name.contains(&b',') && name == name.trim_ascii())
            }) {
                interface.named.extend(values);
            } else {
                unsaid.extend(values);
            }
        }
        // A value can be both an argument and a result. If either list is ambiguous, the parser
        // could take a wrong name from it, so the value does not count as named.
        for value in unsaid {
            interface.named.remove(value);
        }
        // A list without names still marks the function as an entry point.
        if lists.is_empty() && !is_placed {
            lists.push((SIDES[0], joined(function, &sides[0]).into()));
        }
        if !lists.is_empty() {
            interface.attributes.set(ENTRY_FUNCTION, lists.into_iter().collect::<Attributes>());
        }
        if let Some(signature) = signature {
            interface.attributes.set(EXPORTED_NAMES, Attribute::from_iter([signature.key.clone()]));
            for ((ports, values), paths) in [&signature.inputs, &signature.outputs]
                .into_iter()
                .zip(&sides)
                .zip(&mut interface.sides)
            {
                paths.resize(values.len(), Attributes::default());
                for SignaturePort { name, slot } in ports {
                    if let PortTarget::Position(position) = slot
                        && let Some(path) = paths.get_mut(*position as usize)
                    {
                        path.set(INDEX_PATH, Attribute::from_iter([name.clone()]));
                    }
                }
            }
        }
        interface
    }

    /// The signature that the attributes say, with its inputs and outputs sorted by name.
    pub fn signature(&self, function: &ByteString) -> Option<SignatureEntry> {
        self.offered_signature(function).filter(has_ports)
    }

    /// Like [`Self::signature`], but it also gives a signature that has no inputs and no outputs.
    pub fn offered_signature(&self, function: &ByteString) -> Option<SignatureEntry> {
        let first = |attributes: &Attributes, name| {
            attributes.get(name)?.as_array()?.first()?.as_string().cloned()
        };
        let [inputs, outputs] = self.sides.each_ref().map(|paths| {
            let port = |(position, path)| {
                Some(SignaturePort {
                    name: first(path, INDEX_PATH)?,
                    slot: PortTarget::Position(position),
                })
            };
            let mut ports: Vec<_> = (0..).zip(paths).filter_map(port).collect();
            ports.sort_by(|a, b| a.name.cmp(&b.name));
            ports
        });
        Some(SignatureEntry {
            key: first(&self.attributes, EXPORTED_NAMES)?,
            entry: EntryPoint::Function(function.clone()),
            inputs,
            outputs,
            deprecated_tag: ByteString::default(),
        })
    }
}

pub fn has_ports(signature: &SignatureEntry) -> bool {
    !signature.inputs.is_empty() || !signature.outputs.is_empty()
}

/// Likely mistakes in `signatures`. Each message comes with the position of its signature.
pub fn flaws<'a>(
    signatures: impl Iterator<Item = (&'a Function, &'a SignatureEntry)>,
) -> Vec<(usize, String)> {
    let (mut keys, mut flaws) = (FxHashSet::default(), Vec::new());
    for (position, (function, signature)) in signatures.enumerate() {
        let mut add = |flaw: String| {
            flaws.push((position, format!("signature \"{}\" {flaw}", signature.key.abridged())));
        };
        if !keys.insert(&signature.key) {
            add("comes twice, and a runtime finds only one".into());
        }
        let counts = [function.arguments(function.body()), function.outputs(function.body())];
        let sides = SIDES.into_iter().zip([&signature.inputs, &signature.outputs]);
        for ((side, ports), count) in sides.zip(counts.map(<[_]>::len)) {
            if ports.len() != count {
                add(format!(
                    "has {} of the {count} {side}; each needs one `{INDEX_PATH}`",
                    ports.len()
                ));
            }
            if let Some([port, _]) = ports.windows(2).find(|pair| pair[0].name == pair[1].name) {
                let name = port.name.abridged();
                add(format!("has two {side} named \"{name}\", and a runtime finds only one"));
            }
        }
    }
    flaws
}

/// The value that `tfl.metadata` has for an entry, unless the dialect leaves it out.
fn shown(entry: &MetadataEntry, is_appended: bool) -> Option<ByteString> {
    match entry.name.to_str() {
        Some("" | keys::CONTROL_DEPENDENCIES | keys::DEBUG_METADATA) => None,
        Some(keys::KEEP_STABLEHLO_CONSTANT) => Some("true".into()),
        _ if is_appended => Some(ByteString::default()),
        _ => Some((*entry.data.bytes()).into()),
    }
}

/// The dictionary `tfl.metadata`, and for each entry what a record must add to it.
pub fn spell_metadata(module: &Module) -> (Attributes, Vec<ListedMetadata>) {
    let appended = &module.record.appended;
    let mut dictionary = FxHashMap::default();
    let listed = module.metadata.iter().map(|entry| {
        let is_appended = entry.buffer.is_some_and(|index| appended.binary_search(&index).is_ok());
        let value =
            if dictionary.contains_key(&entry.name) { None } else { shown(entry, is_appended) };
        let has_data = value.as_ref().is_none_or(|value| *value != entry.data.bytes());
        dictionary.extend(value.map(|value| (entry.name.clone(), value.into())));
        ListedMetadata { entry: entry.clone(), has_data }
    });
    let listed = listed.collect();
    (dictionary.into_iter().collect(), listed)
}

/// The entries in their recorded order, less those taken out of `dictionary`, then any new ones.
pub fn read_metadata(
    dictionary: &Attributes,
    listed: Vec<ListedMetadata>,
) -> Result<Vec<MetadataEntry>> {
    let content = |name: &ByteString, value: &Attribute| match value {
        Attribute::String(text) => Ok(Payload::from(text.to_vec())),
        _ => Err(invalid!("the value of `{name}` in {METADATA} must be a string")),
    };
    let mut entries = Vec::new();
    let mut seen = FxHashSet::default();
    for ListedMetadata { mut entry, has_data } in listed {
        let is_first = seen.insert(entry.name.clone());
        match dictionary.get(&entry.name) {
            // An edit has taken the entry out of the dictionary.
            None if !has_data || shown(&entry, true).is_some() => continue,
            // The dictionary has the data, or an edit has replaced its placeholder.
            Some(value)
                if is_first && (!has_data || value.as_string() != shown(&entry, true).as_ref()) =>
            {
                entry.data = content(&entry.name, value)?;
            }
            _ if !has_data => continue,
            _ => {}
        }
        entries.push(entry);
    }
    for (name, value) in dictionary.iter().filter(|(name, _)| !seen.contains(*name)) {
        entries.push(MetadataEntry {
            name: name.clone(),
            data: content(name, value)?,
            ..MetadataEntry::default()
        });
    }
    Ok(entries)
}
