//! The order in which a runtime goes through a model, if it takes each branch and loop once.

use super::CallGraph;
use crate::model::StoredModel;

/// An operator is given by its subgraph and its position there.
#[derive(Clone, Copy)]
pub enum RunEvent {
    Enter(usize),
    Start((usize, usize)),
    /// It follows the events of the subgraphs that the operator calls.
    Finish((usize, usize)),
    Leave(usize),
}

/// The events of running each of `roots` in turn. They never end if calls form a cycle.
pub fn run_events(
    model: &StoredModel,
    calls: &CallGraph<usize>,
    roots: impl DoubleEndedIterator<Item = usize>,
) -> impl Iterator<Item = RunEvent> {
    let start_or_leave = |graph: usize, operator: usize| {
        if operator < model.subgraphs[graph].operators.len() {
            RunEvent::Start((graph, operator))
        } else {
            RunEvent::Leave(graph)
        }
    };
    let mut pending: Vec<_> = roots.rev().map(RunEvent::Enter).collect();
    std::iter::from_fn(move || {
        let event = pending.pop()?;
        match event {
            RunEvent::Enter(graph) => pending.push(start_or_leave(graph, 0)),
            RunEvent::Start((graph, operator)) => {
                let sites = calls.calls_from(graph);
                let [first, end] =
                    [operator, operator + 1].map(|op| sites.partition_point(|site| site.op < op));
                pending.push(RunEvent::Finish((graph, operator)));
                pending.extend(
                    sites[first..end].iter().rev().map(|site| RunEvent::Enter(site.callee)),
                );
            }
            RunEvent::Finish((graph, operator)) => {
                pending.push(start_or_leave(graph, operator + 1))
            }
            RunEvent::Leave(_) => {}
        }
        Some(event)
    })
}
