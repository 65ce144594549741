//! Writes the arrays of a run as NumPy's `savez` does.

use std::io::Write;

use super::stack::Stacks;
use crate::base::Result;
use crate::file::npy::{self, Dtype};
use crate::file::zip::{Archive, Writer};

pub fn write(stacks: &Stacks<'_>, out: &mut impl Write) -> Result<()> {
    let mut archive = Writer::succeeding(&Archive::default(), out)?;
    for (name, stack) in stacks.names().iter().zip(stacks.iter()) {
        let dtype = stack.string_length().map_or(Dtype::Number(stack.element_type()), Dtype::Bytes);
        // The types that NumPy lacks are all narrow floats, and are widened.
        let code = dtype.code();
        archive.add(format!("{name}.npy").as_bytes(), &|out| {
            npy::write_header(out, code.as_deref().unwrap_or("f4"), &stack.shape())?;
            stacks.read(stack, |part| {
                let part = if code.is_some() { part } else { part.widened() };
                Ok(out.payload(part.data())?)
            })
        })?;
    }
    archive.finish().map(drop)
}
