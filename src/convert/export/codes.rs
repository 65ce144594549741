//! Builds the table of op codes.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use crate::base::parallel;
use crate::ir::record::ModelRecord;
use crate::model::OperatorCode;

/// The codes that one batch of operators uses, in the order of first use.
#[derive(Default)]
pub struct BatchCodes(FxHashMap<OperatorCode, u32>);

impl BatchCodes {
    #[inline]
    pub fn index(&mut self, code: OperatorCode) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(code).or_insert(next)
    }

    pub fn into_table(self) -> Vec<OperatorCode> {
        let mut codes: Vec<_> = self.0.into_iter().collect();
        codes.sort_unstable_by_key(|&(_, index)| index);
        codes.into_iter().map(|(code, _)| code).collect()
    }
}

/// Gives every operator its entry. Entries stand in their recorded order, then by first use.
pub fn assign(drafts: &mut [Draft<'_>], record: Option<&ModelRecord>) -> Vec<OperatorCode> {
    let mut table: Vec<OperatorCode> = Vec::new();
    let mut indices = FxHashMap::default();
    let mut all_moves = Vec::new();
    for draft in drafts.iter_mut() {
        let batches = draft.subgraph.operators.chunks_mut(parallel::BATCH);
        for (operators, codes) in batches.zip(&draft.codes) {
            let mut moves = Vec::new();
            for code in codes {
                // LiteRT's converter has one entry for a kind of op, at the highest version needed.
                let key = (code.builtin, &code.custom, record.map(|_| code.version));
                let index = *indices.entry(key).or_insert(table.len());
                match table.get_mut(index) {
                    Some(entry) => entry.version = entry.version.max(code.version),
                    None => table.push(code.clone()),
                }
                moves.push(index as u32);
            }
            all_moves.push((operators, moves));
        }
    }
    let is_large = all_moves.iter().any(|(operators, _)| operators.len() == parallel::BATCH);
    parallel::map(all_moves, is_large, |(operators, moves)| {
        operators.iter_mut().for_each(|op| op.opcode_index = moves[op.opcode_index as usize]);
    });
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
