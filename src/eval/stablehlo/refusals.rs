//! All that cannot be converted, gathered into one error.

use std::collections::BTreeMap;

use crate::base::{Error, ErrorKind};
use crate::model::OperatorCode;

#[derive(Default)]
pub struct Refusals {
    /// For each op and reason, the positions of the refused operators in each subgraph.
    operators: BTreeMap<(String, String), BTreeMap<usize, Vec<usize>>>,
    /// What is wrong with inputs and outputs of subgraphs.
    ports: Vec<String>,
    /// Refused inputs and outputs that an operator has probably caused. They are only shown if
    /// there is nothing else to show.
    consequences: Vec<String>,
    /// The tensors that `edit --outputs` should keep.
    cut: Vec<String>,
    is_past_limit: bool,
    /// The reason for the first refusal.
    first: Option<(ErrorKind, String)>,
}

impl Refusals {
    pub fn add_operator(
        &mut self,
        subgraph: usize,
        position: usize,
        code: &OperatorCode,
        why: &Error,
    ) {
        self.first.get_or_insert_with(|| (why.kind(), why.message().into()));
        self.is_past_limit |= why.kind() == ErrorKind::Limit;
        let places = self.operators.entry((code.to_string(), why.message().into())).or_default();
        places.entry(subgraph).or_default().push(position);
    }

    pub fn add_port(&mut self, subgraph: usize, tensor: usize, why: &Error, is_consequence: bool) {
        self.first.get_or_insert_with(|| (why.kind(), why.message().into()));
        let list = if is_consequence { &mut self.consequences } else { &mut self.ports };
        list.push(format!("tensor {tensor} of subgraph {subgraph}: {}", why.message()));
    }

    pub fn set_cut(&mut self, subgraph: usize, mut tensors: Vec<usize>) {
        tensors.sort_unstable();
        tensors.dedup();
        let prefix = if subgraph == 0 { String::new() } else { format!("{subgraph}:") };
        self.cut = tensors.iter().map(|tensor| format!("@{prefix}{tensor}")).collect();
    }

    /// Only the first reason, for a caller that names the operator itself.
    pub fn into_first(mut self) -> Error {
        match self.first.take() {
            Some((kind, message)) => Error::new(kind, message),
            None => self.into_error(),
        }
    }

    pub fn into_error(self) -> Error {
        let operators = self.operators.iter().map(|((op, why), places)| {
            let places: Vec<_> = places.iter().map(|(&graph, at)| place(graph, at)).collect();
            format!("{op} ({}): {why}", places.join(" and "))
        });
        let mut items: Vec<_> = operators.chain(self.ports).collect();
        if items.is_empty() {
            items = self.consequences;
        }
        let mut message = format!("cannot convert to StableHLO: {}", items.join("; "));
        if !self.cut.is_empty() {
            let tensors = self.cut.join(",");
            message += &format!("; `tflir edit --outputs {tensors}` keeps what comes before");
        }
        let kind = if self.is_past_limit { ErrorKind::Limit } else { ErrorKind::Unsupported };
        Error::new(kind, message)
    }
}

fn place(subgraph: usize, operators: &[usize]) -> String {
    let plural = if operators.len() == 1 { "" } else { "s" };
    let numbers: Vec<_> = operators.iter().map(usize::to_string).collect();
    format!("subgraph {subgraph}, operator{plural} {}", numbers.join(", "))
}
