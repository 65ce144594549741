//! The options by which an operator names subgraphs.

use crate::model::schema::Table;

/// A field of the options that holds subgraph indices, and how the IR shows them.
#[derive(Clone, Copy, Debug)]
pub struct Call(pub u16, pub Shown);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// An attribute with a function's symbol.
    Symbol(&'static str),
    /// An attribute with a function's name as a string.
    Name(&'static str),
    /// An attribute with a list of symbols.
    Symbols(&'static str),
    /// A region that only calls a function.
    CallingRegion,
    /// A region that holds the subgraph itself.
    Region,
    /// A list of indices, each shown as a region that holds its subgraph.
    Regions,
}

impl Call {
    pub fn is_list(self) -> bool {
        matches!(self.1, Shown::Symbols(_) | Shown::Regions)
    }

    pub fn attribute(self) -> Option<&'static str> {
        match self.1 {
            Shown::Symbol(name) | Shown::Name(name) | Shown::Symbols(name) => Some(name),
            Shown::CallingRegion | Shown::Region | Shown::Regions => None,
        }
    }

    pub fn indices(self, options: &Table) -> Vec<i64> {
        if self.is_list() { options.ints(self.0).collect() } else { vec![options.int(self.0)] }
    }
}

/// How an op connects to other parts of the model, which a rule for one operator cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It has no such connection, or its subgraphs do not take its inputs and give its results. The
    /// body of a reduction is an example.
    Plain,
    /// Its subgraph takes its inputs and gives its results.
    Call,
    /// Its first input chooses a subgraph, which takes the others.
    Branch,
    /// It runs its body again and again on the body's own results, while its condition gives true.
    Loop,
    NamesVariable,
    ReadsVariable,
    WritesVariable,
}
