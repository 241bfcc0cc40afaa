//! The threads that run scripts, which need far more stack than others.

use std::sync::LazyLock;

use punchboard_base::limits;
use rayon::{ThreadPool, ThreadPoolBuilder};

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let threads = ThreadPoolBuilder::new().stack_size(limits::SCRIPT_STACK_BYTES);
    threads.build().expect("threads can be started")
});

pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    POOL.install(work)
}
