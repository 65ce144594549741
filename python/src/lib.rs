//! `tflir._native`: the library's calls, with arguments and results that Python can hold.
//!
//! None of this is public. The Python code in `python/tflir` gives it the form that users see, and
//! `_native.pyi` lists it for the type checker.

mod arrays;
mod attributes;
mod command;
mod custom_options;
mod errors;
mod function;
mod handles;
mod module;
mod names;
mod op;
mod reports;
mod running;
mod shrinking;
mod state;
mod tables;
mod threads;
mod types;
mod value;
mod weights;

/// The allocator of the `tflir` binary, which is faster on large graphs.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The part of the package that is written in Rust.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::Array,
        command::run_command,
        handles::{Function, Op, Value},
        module::Module,
        running::Samples,
        tables::{Input, Tables},
        types::{Type, dtype_names},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
