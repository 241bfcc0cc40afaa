//! The stack that a game is read on.
//!
//! One expression needs little. But a var can wait for another var from deep inside macros, and
//! that one for a third, so reading stops with an error well before the stack is used up.

use punchboard_base::limits::STACK_BYTES;

/// No further value is worked out once this much is in use. The rest is for the last expression.
const NESTING_BYTES: usize = 4 << 20;

/// Does some work on a thread whose stack is large enough, or on this one if there are no threads.
pub fn with_enough<T: Send>(mut work: impl FnMut() -> T + Send) -> T {
    let done = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, &mut work).ok()?;
        let result = thread.join();
        Some(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    done.unwrap_or_else(work)
}

/// Where the stack stood when reading began.
pub struct StackStart(usize);

impl StackStart {
    pub fn here() -> Self {
        let local = 0u8;
        Self(std::ptr::from_ref(std::hint::black_box(&local)).addr())
    }

    pub fn is_nearly_used_up(&self) -> bool {
        self.0.abs_diff(Self::here().0) > NESTING_BYTES
    }
}
