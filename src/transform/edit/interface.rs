//! Changes the arguments or the results of an entry point, and all that describes them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Side, card};
use crate::base::{Result, Warning, unsupported};
use crate::file::metadata::NewPort;
use crate::ir::calls::CallGraph;
use crate::ir::{
    EntryPoint, Function, Module, OpId, PortTarget, SignatureEntry, SignaturePort, ValueId,
};
use crate::transform::rewrite::{Rewriter, Tensor};

impl Side {
    pub fn values(self, function: &Function) -> &[ValueId] {
        match self {
            Self::Input => function.arguments(function.body()),
            Self::Output => function.outputs(function.body()),
        }
    }

    /// Names an input or an output for a message.
    pub fn mention(self, tensor: Tensor<'_>) -> String {
        let name = tensor.name().cloned().unwrap_or_default();
        format!("{} \"{}\"", self.name(), name.abridged_tensor_name())
    }

    pub fn ports(self, signature: &SignatureEntry) -> &[SignaturePort] {
        match self {
            Self::Input => &signature.inputs,
            Self::Output => &signature.outputs,
        }
    }

    pub fn ports_mut(self, signature: &mut SignatureEntry) -> &mut Vec<SignaturePort> {
        match self {
            Self::Input => &mut signature.inputs,
            Self::Output => &mut signature.outputs,
        }
    }
}

/// For each function, whether a runtime can be asked to call it.
pub fn entries(module: &Module) -> Vec<bool> {
    let offered = module.signatures.iter().filter_map(|signature| match &signature.entry {
        EntryPoint::Function(name) => Some(name),
        EntryPoint::Nowhere(_) => None,
    });
    let (offered, first): (FxHashSet<_>, _) = (offered.collect(), module.entry_index());
    let functions = module.functions.iter().enumerate();
    functions.map(|(at, f)| f.is_entry || Some(at) == first || offered.contains(&f.name)).collect()
}

/// Fails if another function calls the entry point at `position`, whose types are to change.
pub fn require_uncalled(module: &Module, calls: &CallGraph<OpId>, position: usize) -> Result<()> {
    let Some(site) = calls.calls_to(position).first() else { return Ok(()) };
    let [name, caller] = [position, site.caller].map(|at| module.functions[at].name());
    Err(unsupported!(
        "\"{caller}\" calls the entry point \"{name}\", so its inputs and outputs must stay as \
         they are"
    ))
}

/// Makes `values` the arguments or the results of the function at `position`.
pub fn replace(
    module: &mut Module,
    position: usize,
    side: Side,
    values: &[ValueId],
) -> Result<Vec<Warning>> {
    let function = &module.functions[position];
    if side.values(function) == values {
        return Ok(Vec::new());
    }
    let places = places(function, side, values);
    let old_count = side.values(function).len();
    let entry = EntryPoint::Function(function.name.clone());
    let mut rewriter = Rewriter::new(module, position);
    match side {
        Side::Input => rewriter.set_inputs(values),
        Side::Output => rewriter.set_outputs(values),
    }
    for signature in module.signatures.iter_mut().filter(|signature| signature.entry == entry) {
        follow(side.ports_mut(signature), side, &places);
    }
    let is_described = module.entry_index() == Some(position);
    if is_described { card::follow_ports(module, side, old_count, &places) } else { Ok(Vec::new()) }
}

/// A port for each tensor on one side of a function, named after it.
pub fn new_ports(function: &Function, side: Side) -> Vec<SignaturePort> {
    let mut places = places(function, side, side.values(function));
    places.iter_mut().for_each(|place| place.origin = None);
    let mut ports = Vec::new();
    follow(&mut ports, side, &places);
    ports
}

fn places(function: &Function, side: Side, values: &[ValueId]) -> Vec<NewPort> {
    let own = |value| function.tensor(value).map_or(value, Tensor::id);
    // A list can hold one tensor several times, and then each keeps its own origin.
    let mut origins: FxHashMap<_, Vec<u32>> = FxHashMap::default();
    for (position, &value) in side.values(function).iter().enumerate().rev() {
        origins.entry(own(value)).or_default().push(position as u32);
    }
    let place = |value: ValueId| NewPort {
        origin: origins.get_mut(&value).and_then(Vec::pop),
        name: function.name_of(value).cloned().unwrap_or_default(),
    };
    values.iter().map(|&value| own(value)).map(place).collect()
}

/// Moves the ports whose tensors stay, drops the others, and adds one for each new tensor.
fn follow(ports: &mut Vec<SignaturePort>, side: Side, places: &[NewPort]) {
    let moves = (0..).zip(places).filter_map(|(new, place)| Some((place.origin?, new)));
    let moves: FxHashMap<u32, u32> = moves.collect();
    ports.retain_mut(|port| match &mut port.slot {
        PortTarget::Position(position) => {
            let Some(&new) = moves.get(position) else { return false };
            *position = new;
            true
        }
        PortTarget::Tensor(_) => true,
    });
    let mut taken: FxHashSet<_> = ports.iter().map(|port| port.name.clone()).collect();
    for (position, place) in (0..).zip(places).filter(|(_, place)| place.origin.is_none()) {
        // Bindings read a signature's names as text.
        let own = place.name.to_str().filter(|name| !name.is_empty());
        let mut name = own.map_or_else(|| format!("{}_{position}", side.name()), str::to_owned);
        while !taken.insert(name.as_str().into()) {
            name = format!("{name}_{position}");
        }
        ports.push(SignaturePort { name: name.into(), slot: PortTarget::Position(position) });
    }
}
