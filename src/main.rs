//! The `punchboard` program.

/// With glibc's allocator, a long deck of paintings fragments the heap, which then keeps growing.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    punchboard::run_command_line()
}
