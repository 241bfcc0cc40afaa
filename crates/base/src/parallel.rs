//! Work on all cores whose results and diagnostics still come in order.

use std::sync::atomic::{AtomicUsize, Ordering};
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
    take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    each_until_full(count, problems, || false, make, take)
}

/// The same, but while `is_full`, no thread starts on a further index before the results so far are
/// taken. Nothing is made while a result is taken.
pub fn each_until_full<T: Send, E>(
    count: usize,
    problems: &mut Diagnostics,
    is_full: impl Fn() -> bool + Sync,
    make: impl Fn(usize, &mut Diagnostics) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let threads = rayon::current_num_threads();
    let mut start = 0;
    while start < count {
        let end = count.min(start + (BATCH_PER_THREAD * threads).min(LARGEST_BATCH));
        let next = AtomicUsize::new(start);
        let work = |_| {
            let mut made = Vec::new();
            while made.is_empty() || !is_full() {
                let (index, mut found) =
                    (next.fetch_add(1, Ordering::Relaxed), Diagnostics::default());
                if index >= end {
                    break;
                }
                made.push((index, make(index, &mut found), found));
            }
            made
        };
        let mut made: Vec<_> = (0..threads)
            .into_par_iter()
            .with_max_len(1)
            .flat_map_iter(work)
            .collect();
        made.sort_unstable_by_key(|(index, ..)| *index);
        start += made.len();
        for (_, result, found) in made {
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
