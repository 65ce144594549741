//! Finds what a person means by a name, or says what comes closest.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::catalog::{self, Address, Listed};
use super::{Side, interface};
use crate::base::typo::{listing, nearest};
use crate::base::{ByteString, Error, Result, invalid};
use crate::ir::calls::SymbolTable;
use crate::ir::{EntryPoint, Module, PortTarget};
use crate::transform::rewrite::Tensor;

/// `inspect` shows an index after `#`, which a shell takes for the start of a comment.
const INDEX_MARKS: [char; 2] = ['@', '#'];

/// An input or an output of a signature, by its positions in the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PortId {
    pub signature: usize,
    pub side: Side,
    pub position: usize,
}

/// One reading of a name: a tensor, or a signature's name for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    /// The position in [`Names::tensors`].
    pub tensor: usize,
    pub port: Option<PortId>,
}

pub struct Names<'a> {
    module: &'a Module,
    pub tensors: Vec<Listed>,
    /// For each function, whether a runtime calls it.
    entries: Vec<bool>,
    by_address: FxHashMap<Address, usize>,
    by_name: FxHashMap<ByteString, SmallVec<[Meaning; 1]>>,
    ports_by_tensor: FxHashMap<usize, Vec<PortId>>,
    /// The position of each signature.
    by_key: FxHashMap<&'a [u8], usize>,
}

impl<'a> Names<'a> {
    pub fn of(module: &'a Module) -> Self {
        let tensors = catalog::tensors(module);
        let addresses = tensors.iter().enumerate().rev();
        let keys = module.signatures.iter().enumerate().rev();
        let mut names = Self {
            module,
            entries: interface::entries(module),
            by_address: addresses.filter_map(|(at, tensor)| Some((tensor.address?, at))).collect(),
            by_name: FxHashMap::default(),
            ports_by_tensor: FxHashMap::default(),
            by_key: keys.map(|(at, signature)| (signature.key.as_bytes(), at)).collect(),
            tensors,
        };
        for (tensor, Listed { name, .. }) in names.tensors.iter().enumerate() {
            names.by_name.entry(name.clone()).or_default().push(Meaning { tensor, port: None });
        }
        names.add_ports();
        names
    }

    fn add_ports(&mut self) {
        let module = self.module;
        let by_value: FxHashMap<_, _> = (self.tensors.iter().enumerate())
            .filter(|(_, tensor)| self.entries[tensor.function])
            .flat_map(|(at, tensor)| tensor.values.iter().map(move |&v| ((tensor.function, v), at)))
            .collect();
        let symbols = SymbolTable::of_module(module);
        for (index, signature) in module.signatures.iter().enumerate() {
            let EntryPoint::Function(name) = &signature.entry else { continue };
            let Some(at) = symbols.function(name) else { continue };
            let function = &module.functions[at];
            let subgraph = function.block(function.body()).record.index;
            for side in Side::BOTH {
                for (position, port) in side.ports(signature).iter().enumerate() {
                    let tensor = match port.slot {
                        PortTarget::Position(slot) => (side.values(function).get(slot as usize))
                            .and_then(|&value| by_value.get(&(at, function.tensor(value)?.id()))),
                        PortTarget::Tensor(tensor) => subgraph.and_then(|subgraph| {
                            self.by_address.get(&Address { subgraph, tensor })
                        }),
                    };
                    let id = PortId { signature: index, side, position };
                    if let Some(&tensor) = tensor {
                        self.ports_by_tensor.entry(tensor).or_default().push(id);
                    }
                    let meaning = tensor.map(|&tensor| Meaning { tensor, port: Some(id) });
                    self.by_name.entry(port.name.clone()).or_default().extend(meaning);
                }
            }
        }
    }

    /// The readings of `name`, which all agree on the tensor.
    pub fn find(&self, name: &str) -> Result<Vec<Meaning>> {
        let mut meanings = self.readings(name);
        // A loop's body often repeats the names of its caller.
        if meanings.iter().any(|meaning| self.is_in_entry(meaning.tensor)) {
            meanings.retain(|meaning| self.is_in_entry(meaning.tensor));
        }
        let Some(first) = meanings.first() else { return Err(self.unknown(name)) };
        if meanings.iter().all(|meaning| meaning.tensor == first.tensor) {
            return Ok(meanings);
        }
        let choices = listing(meanings.iter().map(|&meaning| self.spelling(meaning)));
        Err(invalid!("\"{name}\" is ambiguous; say which of these you mean: {choices}"))
    }

    /// The ports that a rename by the tensor's name would reach, or all of a nameless tensor's.
    pub fn namesakes(&self, tensor: usize) -> impl Iterator<Item = Meaning> {
        let name = &self.tensors[tensor].name;
        let ports = self.ports_by_tensor.get(&tensor).into_iter().flatten();
        let is_namesake = move |&&PortId { signature, side, position }: &&PortId| {
            name.is_empty()
                || side.ports(&self.module.signatures[signature])[position].name == *name
        };
        ports.filter(is_namesake).map(move |&port| Meaning { tensor, port: Some(port) })
    }

    fn readings(&self, name: &str) -> Vec<Meaning> {
        let at = |text: &str| {
            let tensor = *self.by_address.get(&Address::parse(text)?)?;
            Some(vec![Meaning { tensor, port: None }])
        };
        let named = || Some(self.by_name.get(name.as_bytes())?.to_vec());
        (name.strip_prefix(INDEX_MARKS).and_then(at))
            .or_else(named)
            .or_else(|| self.qualified(name))
            .or_else(|| at(name))
            .unwrap_or_default()
    }

    /// Reads `KEY:NAME`, `KEY:input:NAME` or `KEY:output:NAME`. A key may hold colons too.
    fn qualified(&self, text: &str) -> Option<Vec<Meaning>> {
        text.match_indices(':').find_map(|(colon, _)| {
            let (signature, rest) =
                (*self.by_key.get(&text.as_bytes()[..colon])?, &text[colon + 1..]);
            let ports = |name: &str, side: Option<Side>| {
                let fits = |port: PortId| {
                    port.signature == signature && side.is_none_or(|side| side == port.side)
                };
                let meanings = self.by_name.get(name.as_bytes())?.iter().copied();
                let found: Vec<_> = meanings.filter(|one| one.port.is_some_and(fits)).collect();
                (!found.is_empty()).then_some(found)
            };
            let sided =
                |side: Side| ports(rest.strip_prefix(side.name())?.strip_prefix(':')?, Some(side));
            ports(rest, None).or_else(|| Side::BOTH.into_iter().find_map(sided))
        })
    }

    /// Whether the tensor stands directly in a function that a runtime calls.
    pub fn is_in_entry(&self, tensor: usize) -> bool {
        let Listed { function, block, .. } = self.tensors[tensor];
        self.entries[function] && block == self.module.functions[function].body()
    }

    fn spelling(&self, Meaning { tensor, port }: Meaning) -> String {
        let Some(PortId { signature, side, position }) = port else {
            let tensor = &self.tensors[tensor];
            return tensor
                .address
                .map_or_else(|| tensor.to_string(), |address| address.to_string());
        };
        let signature = &self.module.signatures[signature];
        format!("{}:{}:{}", signature.key, side.name(), side.ports(signature)[position].name)
    }

    fn unknown(&self, name: &str) -> Error {
        match Address::parse(name.trim_start_matches(INDEX_MARKS)) {
            Some(Address { subgraph, tensor }) => {
                invalid!("there is no tensor {tensor} in subgraph {subgraph}")
            }
            None => invalid!("no tensor is named \"{name}\"{}", nearest(name, self.by_name.keys())),
        }
    }
}

/// Whether `name` has any reading, even an ambiguous one.
pub fn has_tensor(module: &Module, name: &str) -> bool {
    !Names::of(module).readings(name).is_empty()
}

/// For each tensor of `module`, a name or an address that [`Names::find`] leads back to it.
pub fn spell(module: &Module, tensors: &[Tensor<'_>]) -> Result<Vec<String>> {
    let names = Names::of(module);
    let mut positions = FxHashMap::default();
    for (position, listed) in names.tensors.iter().enumerate() {
        let function = std::ptr::from_ref(&module.functions[listed.function]);
        positions.extend(listed.values.iter().map(|&value| ((function, value), position)));
    }
    let spell = |tensor: &Tensor<'_>| {
        let position = *positions.get(&(std::ptr::from_ref(tensor.function), tensor.id()))?;
        let Listed { name, address, .. } = &names.tensors[position];
        let candidates = [name.to_str().map(str::to_owned), address.map(|at| at.to_string())];
        let leads_back = |text: &String| names.find(text).is_ok_and(|m| m[0].tensor == position);
        candidates.into_iter().flatten().find(leads_back)
    };
    let refusal = |tensor: &Tensor<'_>| match tensor.name() {
        Some(name) => invalid!("the name \"{name}\" does not single out the tensor; rename it"),
        None => invalid!("a tensor of @{} has no name; give it one", tensor.function.name),
    };
    tensors.iter().map(|tensor| spell(tensor).ok_or_else(|| refusal(tensor))).collect()
}
