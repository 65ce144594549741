//! Finds the tensor of a running subgraph that a person means, by the spellings of `tflir edit`.

use super::subgraph::Entry;
use crate::base::typo::{listing, nearest};
use crate::base::{Result, invalid};

impl Entry<'_> {
    /// The tensor that `name` stands for.
    pub fn find(&self, name: &str) -> Result<usize> {
        match self.readings(name)[..] {
            [tensor] => Ok(tensor),
            [] if name.starts_with(['@', '#']) => {
                Err(invalid!("there is no tensor {name} in subgraph {}", self.index))
            }
            [] => {
                let ports = self.inputs.iter().chain(&self.outputs).map(|port| &port.name);
                let known = ports.chain(self.subgraph().tensors.iter().map(|tensor| &tensor.name));
                Err(invalid!("no tensor is named \"{name}\"{}", nearest(name, known)))
            }
            ref several => {
                let choices = listing(several.iter().map(|tensor| format!("@{tensor}")));
                Err(invalid!("\"{name}\" is ambiguous; say which of these you mean: {choices}"))
            }
        }
    }

    /// The tensors that `name` could stand for, in ascending order.
    pub fn readings(&self, name: &str) -> Vec<usize> {
        if let Some(tensor) = name.strip_prefix(['@', '#']).and_then(|rest| self.address(rest)) {
            return vec![tensor];
        }
        let tensors = self.subgraph().tensors.iter().enumerate();
        let mut found: Vec<_> =
            tensors.filter(|(_, tensor)| tensor.name == name).map(|(index, _)| index).collect();
        found.extend(self.in_signature(name));
        if found.is_empty() {
            found.extend(self.address(name));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Reads `TENSOR` or `SUBGRAPH:TENSOR`.
    fn address(&self, text: &str) -> Option<usize> {
        let tensor = text.strip_prefix(&format!("{}:", self.index)).unwrap_or(text);
        tensor.parse().ok().filter(|&tensor| tensor < self.subgraph().tensors.len())
    }

    /// Reads `NAME`, `KEY:NAME`, `KEY:input:NAME` or `KEY:output:NAME`.
    fn in_signature(&self, text: &str) -> Vec<usize> {
        let Some(signature) = self.signature else { return Vec::new() };
        let text = text.as_bytes();
        let after_key = text.strip_prefix(&*signature.key).and_then(|rest| rest.strip_prefix(b":"));
        let mut found = Vec::new();
        for (side, ports) in [("input:", &signature.inputs), ("output:", &signature.outputs)] {
            let after_side = after_key.and_then(|rest| rest.strip_prefix(side.as_bytes()));
            let spellings = [Some(text), after_key, after_side];
            let named = ports.iter().filter(|port| spellings.contains(&Some(&*port.name)));
            found.extend(named.map(|port| port.tensor as usize));
        }
        found.retain(|&tensor| tensor < self.subgraph().tensors.len());
        found
    }
}
