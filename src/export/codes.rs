//! Builds the table of op codes.

use rustc_hash::FxHashMap;

use super::subgraph::Draft;
use crate::ir::record::ModelRecord;
use crate::model::OperatorCode;

/// Gives every operator its entry. Entries stand in their recorded order, then by first use.
pub fn assign(drafts: &mut [Draft<'_>], record: Option<&ModelRecord>) -> Vec<OperatorCode> {
    let mut table: Vec<OperatorCode> = Vec::new();
    let mut indices = FxHashMap::default();
    for draft in drafts.iter_mut() {
        for (operator, code) in draft.subgraph.operators.iter_mut().zip(&draft.codes) {
            // LiteRT's converter has one entry for a kind of op, at the highest version needed.
            let key = (code.builtin, &code.custom, record.map(|_| code.version));
            let index = *indices.entry(key).or_insert(table.len());
            match table.get_mut(index) {
                Some(entry) => entry.version = entry.version.max(code.version),
                None => table.push(code.clone()),
            }
            operator.opcode_index = index as u32;
        }
    }
    match record.map(|record| &record.operator_codes[..]) {
        Some(recorded @ [_, ..]) => reorder(drafts, &table, recorded),
        _ => table,
    }
}

fn reorder(
    drafts: &mut [Draft<'_>],
    used: &[OperatorCode],
    recorded: &[(OperatorCode, bool)],
) -> Vec<OperatorCode> {
    let mut unplaced: FxHashMap<_, _> = used.iter().zip(0..).collect();
    let (mut table, mut moves) = (Vec::new(), vec![0; used.len()]);
    let entries = recorded.iter().map(|(code, was_unused)| (code, *was_unused));
    for (code, was_unused) in entries.chain(used.iter().map(|code| (code, false))) {
        // An entry that an edit left without users goes, since a runtime may refuse it.
        if !was_unused {
            let Some(old) = unplaced.remove(code) else { continue };
            moves[old] = table.len() as u32;
        }
        table.push(code.clone());
    }
    for operator in drafts.iter_mut().flat_map(|draft| &mut draft.subgraph.operators) {
        operator.opcode_index = moves[operator.opcode_index as usize];
    }
    table
}
