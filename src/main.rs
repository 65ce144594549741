//! The `tflir` binary.

use std::process::ExitCode;

/// A large graph is millions of small allocations on several threads. This takes them from huge
/// pages, which spares most of the page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    tflir::cli::run(std::env::args_os())
}
