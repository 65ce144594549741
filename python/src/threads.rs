//! Where long calls run: without the GIL, on threads of this process.

use std::sync::{Arc, Mutex, PoisonError};
use std::{io, mem, process};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{Failure, Result};

/// The id of the process that started the pool, and the pool. The mutex is only locked under the
/// GIL, so Python cannot fork while it is held.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

/// Runs `work` while other Python threads go on.
///
/// Every call that can reach `rayon` must come through here. Otherwise it would use `rayon`'s
/// global pool, whose threads a forked child lacks and would wait for forever.
pub fn compute<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = pool(py)?;
    Ok(py.detach(|| pool.install(work)))
}

/// [`compute`] for work that can fail.
pub fn run<T: Send, E: Into<Failure> + Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> Result<T> {
    compute(py, work)?.map_err(Into::into)
}

fn pool(_attached: Python<'_>) -> PyResult<Arc<ThreadPool>> {
    let mut current = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = current.as_ref().filter(|(owner, _)| *owner == process::id()) {
        return Ok(Arc::clone(pool));
    }
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("tflir-{index}"));
    let pool = Arc::new(builder.build().map_err(io::Error::other)?);
    // Dropping the parent's pool would take locks that its threads may have held at the fork.
    mem::forget(current.replace((process::id(), Arc::clone(&pool))));
    Ok(pool)
}
