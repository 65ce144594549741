//! The operations of a block, parsed on all cores once the block turns out to be long.
//!
//! The text ahead is cut at line breaks, and each part is parsed on the guess that an operation of
//! this block starts there. A part counts only if the one before it ended exactly at its start, so
//! a wrong guess costs time and never changes the result. Meanwhile, the body of a function is built
//! from the parts before.

use super::ast::{Argument, Ops, ParsedOp, Region};
use super::body::Body;
use super::parser::Parser;
use crate::base::{Result, parallel};

/// The first this many bytes of a block are parsed on one core. After that, the guesses grow with
/// what has been read, so that the work lost to wrong ones stays in proportion.
const SHORT_BLOCK: usize = 64 << 10;
const PARTS: usize = 8;
const PART_OPS: usize = 1024;

/// Operations from `start` up to `end`.
struct ParsedRun<'t> {
    start: usize,
    end: usize,
    ops: Vec<ParsedOp<'t>>,
    expanded: usize,
}

impl<'t> Parser<'_, 't> {
    fn is_at_operation(&self) -> bool {
        matches!(self.peek(), b'%' | b'"' | b'_') || self.peek().is_ascii_alphabetic()
    }

    /// Parses operations until something else stands in the text. If there is a `body`, operations
    /// may be built into it along the way, and those are missing from the result.
    pub fn block(
        &mut self,
        arguments: Vec<Argument<'t>>,
        mut body: Option<&mut Body<'t>>,
    ) -> Result<Region<'t>> {
        let (start, mut count) = (self.at, 0);
        let mut parsed = Region { arguments, ops: Ops::default() };
        let mut alone_until = start + SHORT_BLOCK;
        while self.is_at_operation() {
            if let Some(horizon) = self.horizon {
                // This parser is a guess that has run into a long region. It gives up, so that the
                // region is not parsed several times over.
                if self.at > horizon {
                    return Err(self.expected("the end of a guess"));
                }
            } else if self.at >= alone_until {
                let (before, read) = (self.at, self.at - start);
                let op_size = read.div_ceil(count);
                let part = (read / PARTS).min(op_size * PART_OPS);
                let build = || match &mut body {
                    Some(body) => body.take_early(self.source, &mut parsed),
                    None => Ok(()),
                };
                let (built, runs) =
                    parallel::join(true, build, || self.guess(part, part / op_size));
                built?;
                for run in runs.into_iter().flatten() {
                    if run.start == self.at {
                        self.at = run.end;
                        self.spend(run.expanded)?;
                        count += run.ops.len();
                        parsed.ops.append(run.ops);
                    }
                }
                // Where guesses keep failing, as among regions, they are made less often.
                let is_whole = self.at - before >= part * PARTS;
                alone_until = self.at + if is_whole { 0 } else { part * PARTS / 2 };
                continue;
            }
            parsed.ops.push(self.operation()?);
            count += 1;
        }
        Ok(parsed)
    }

    /// Parses the next [`PARTS`] parts of `part` bytes each, in parallel. A part gives `None` if no
    /// line in it looks like the start of an operation of this block.
    fn guess(&self, part: usize, expected_ops: usize) -> Vec<Option<ParsedRun<'t>>> {
        let indent = self.text[..self.at]
            .iter()
            .rev()
            .take(SHORT_BLOCK)
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        let (source, region_depth, from) = (self.source, self.region_depth, self.at);
        let guess = |index: usize| {
            let (begin, end) = (from + index * part, from + (index + 1) * part);
            let start =
                if index == 0 { from } else { next_line(source.bytes, begin..end, indent)? };
            let mut parser = Parser::new(source, start);
            parser.region_depth = region_depth;
            parser.horizon = Some(end + part);
            parser.types.reserve(expected_ops / 2);
            let ops = Vec::with_capacity(expected_ops + expected_ops / 16);
            let mut run = ParsedRun { start: parser.at, end: parser.at, ops, expanded: 0 };
            while run.end < end && parser.is_at_operation() {
                let Ok(op) = parser.operation() else { break };
                run.ops.push(op);
                run.end = parser.at;
                run.expanded = parser.expanded;
            }
            Some(run)
        };
        parallel::map((0..PARTS).collect(), true, guess)
    }
}

/// The first position in `range` where something other than a bracket stands `indent` bytes into a line.
fn next_line(text: &[u8], range: std::ops::Range<usize>, indent: usize) -> Option<usize> {
    let from = range.start.saturating_sub(indent + 1);
    let breaks = memchr::memchr_iter(b'\n', text.get(from..range.end.min(text.len()))?);
    breaks.map(|at| from + at + 1).find_map(|line| {
        let depth = text[line..]
            .iter()
            .take(indent + 1)
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        (depth == indent && !matches!(text.get(line + depth), Some(b'}' | b'^' | b'\n' | b'\r')))
            .then_some(line + depth)
    })
}
