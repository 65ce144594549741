//! The IR as text, printed in pieces on all cores and streamed in order.

mod attribute;
mod elements;
mod function;
mod local_scope;
mod location;
mod module;
mod names;
mod operation;
mod options;
mod printer;
mod scope;
mod stream;
mod syntax;
mod types;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

use location::Aliases;
pub use options::{PrintOptions, Weights};
use printer::Printer;
use scope::FunctionContext;

use super::interface::FunctionInterface;
use super::link::{LinkTarget, Placed, Sidecar};
use super::records::{described, indices};
use crate::base::output::Output;
use crate::base::{Context, Result, parallel};
use crate::ir::dialect;
use crate::ir::{Attribute, Location, Module, OpId, Type};
use crate::ops;

/// Consecutive operations of one function's body.
struct OperationRun {
    function: usize,
    ops: Range<usize>,
}

/// Prints to a stream. Linked weights are named from the current folder.
pub fn print(module: &Module, options: &PrintOptions, out: &mut Output<'_>) -> Result<()> {
    print_linked(module, options, link(module, options, None)?.as_ref(), out)
}

/// Prints to a file. If anything fails, the old text stays whole, and so do its linked weights.
pub fn write(module: &Module, options: &PrintOptions, path: &Path) -> Result<()> {
    let link = link(module, options, Some(path)).in_file(path)?;
    let placed = Output::to_file(path, |out| {
        print_linked(module, options, link.as_ref(), out)?;
        out.flush()?;
        link.and_then(|link| link.sidecar).map_or(Ok(Placed::default()), Sidecar::place)
    })?;
    placed.keep();
    Ok(())
}

fn link(
    module: &Module,
    options: &PrintOptions,
    path: Option<&Path>,
) -> Result<Option<LinkTarget>> {
    if options.weights == Weights::Linked { LinkTarget::create(module, path) } else { Ok(None) }
}

fn print_linked(
    module: &Module,
    options: &PrintOptions,
    link: Option<&LinkTarget>,
    out: &mut Output<'_>,
) -> Result<()> {
    let is_large = module.weight() > parallel::BATCH;
    let interfaces = FunctionInterface::all(module);
    let aliases = if options.plain && !options.locations {
        Aliases::default()
    } else if options.local_scope {
        local_scope::check_size(module)?;
        Aliases::default()
    } else {
        Aliases::of(module, options.plain)
    };
    let (verified, scopes) = parallel::join(
        is_large,
        || parallel::try_map(module.functions.iter().collect(), is_large, dialect::verify),
        || scopes(module, options, &interfaces, &aliases),
    );
    verified?;
    let bodies: Vec<Vec<OpId>> =
        module.functions.iter().map(|function| function.ops(function.body()).collect()).collect();
    let (jobs, size) = jobs(&scopes, &bodies, options);
    out.expect(size, &options.progress);

    let printer = || Printer::new(options, link.map(|link| &link.file));
    let print_job = |(runs, size): (Vec<OperationRun>, usize)| {
        let mut printer = printer();
        printer.piece.text.reserve(size);
        for OperationRun { function, ops } in runs {
            let (scope, body) = (&scopes[function], &bodies[function]);
            if ops.start == 0 {
                printer.function_start(scope);
            }
            body[ops.clone()].iter().for_each(|&op| printer.operation(scope, op, 2));
            if ops.end == body.len() {
                printer.function_end(scope);
            }
        }
        printer.piece
    };
    let frame = module::ModuleFrame::of(module, options, &interfaces);
    let mut resources = BTreeMap::new();
    let mut start = printer();
    start.module_start(module, &frame, &aliases, link);
    stream::write(out, start.piece, &mut resources)?;
    parallel::pipeline(jobs.into_iter(), print_job, |piece| {
        stream::write(out, piece, &mut resources)
    })?;
    let mut end = printer();
    end.module_end(module, frame, &aliases, resources);
    stream::write(out, end.piece, &mut BTreeMap::new())
}

fn scopes<'a>(
    module: &'a Module,
    options: &PrintOptions,
    interfaces: &'a [FunctionInterface],
    aliases: &'a Aliases,
) -> Vec<FunctionContext<'a>> {
    let pinned = indices::pinned_functions(module);
    let mut counters = names::Counters::default();
    let scopes = module.functions.iter().zip(interfaces).rev().map(|(function, interface)| {
        let mut scope = FunctionContext::new(
            function,
            interface,
            aliases,
            names::assign(function, options.generic.then_some(&mut counters)),
        );
        if !options.plain {
            scope.choose_conventions(pinned.contains(function.name.as_bytes()));
        }
        scope
    });
    let mut scopes: Vec<_> = scopes.collect();
    scopes.reverse();
    if let Some((main, ports)) = module.entry_index().zip(described::values(module))
        && !options.plain
    {
        scopes[main].state_indices(ports.into_iter().flatten());
    }
    // A function without an index follows the one before it. The first always has one, so that a
    // function that is put before it does not become the entry point.
    let mut next = None;
    for scope in &mut scopes {
        let index = scope.function.block(scope.function.body()).record.index;
        scope.shows_index = index != next;
        next = index.and_then(|index| index.checked_add(1));
    }
    scopes
}

/// Divides the text into jobs, each with its likely size, and guesses the size of the whole.
fn jobs(
    scopes: &[FunctionContext<'_>],
    bodies: &[Vec<OpId>],
    options: &PrintOptions,
) -> (Vec<(Vec<OperationRun>, usize)>, u64) {
    const JOB: usize = 512 << 10;
    const LINE: usize = 256;
    const SCALE: usize = 72;
    let (mut jobs, mut runs, mut size, mut total) = (Vec::new(), Vec::new(), 0, 0);
    for (index, (scope, body)) in scopes.iter().zip(bodies).enumerate() {
        let mut start = 0;
        for (end, &op) in (1..).zip(body) {
            let op = scope.function.op(op);
            let scales = scope
                .types(op.results())
                .filter_map(Type::uniform)
                .map(|uniform| uniform.parameters.scale.len());
            let hex = if options.weights == Weights::Inline && op.operands().is_empty() {
                let value = op.attribute(ops::names::attribute::VALUE);
                value.and_then(Attribute::as_elements).map_or(0, |value| 2 * value.data.len())
            } else {
                0
            };
            let text = LINE + SCALE * scales.sum::<usize>();
            total += (text + hex) as u64;
            size += text + if hex < 2 * printer::DEFERRED { hex } else { 0 };
            if size >= JOB || end == body.len() {
                runs.push(OperationRun { function: index, ops: start..end });
                start = end;
            }
            if size >= JOB {
                jobs.push((std::mem::take(&mut runs), std::mem::take(&mut size) * 5 / 4));
            }
        }
    }
    jobs.push((runs, size));
    (jobs, total)
}

fn text(print: impl for<'p, 'a> FnOnce(&'p mut Printer<'a>) -> &'p mut Printer<'a>) -> String {
    let options = PrintOptions { plain: true, ..PrintOptions::default() };
    let mut printer = Printer::new(&options, None);
    print(&mut printer);
    let mut text = Vec::new();
    // Writing to a vector cannot fail.
    let _ =
        Output::to_writer(&mut text, |out| stream::write(out, printer.piece, &mut BTreeMap::new()));
    String::from_utf8_lossy(&text).into_owned()
}

pub fn type_text(ty: &Type) -> String {
    text(|out| out.ty(ty))
}

pub fn attribute_text(attribute: &Attribute) -> String {
    text(|out| out.attribute(attribute))
}

pub fn location_text(location: &Location) -> String {
    text(|out| out.put("loc(").spelled_location(location, &Aliases::default()).put(")"))
}
