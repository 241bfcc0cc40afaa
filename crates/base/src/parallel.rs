//! Work on all cores whose results and diagnostics still come in order.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::diagnostic::Diagnostics;

/// Results held at once for each thread: enough to keep it busy, few enough to bound memory.
const BATCH_PER_THREAD: usize = 16;
const LARGEST_BATCH: usize = 128;

/// Runs `make` for each index below `count` in parallel, and hands the results to `take` in order.
pub fn each<T: Send, E>(
    count: usize,
    problems: &mut Diagnostics,
    make: impl Fn(usize, &mut Diagnostics) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let batch = (BATCH_PER_THREAD * rayon::current_num_threads()).min(LARGEST_BATCH);
    for start in (0..count).step_by(batch) {
        let make = |index| {
            let mut found = Diagnostics::default();
            (make(index, &mut found), found)
        };
        let made: Vec<_> = (start..count.min(start + batch))
            .into_par_iter()
            .with_max_len(1)
            .map(make)
            .collect();
        for (result, found) in made {
            problems.extend(found);
            take(result)?;
        }
    }
    Ok(())
}

/// Locks a mutex whose data stays sound even if a thread died while holding it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
