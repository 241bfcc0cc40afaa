//! The `punchboard` program.

/// Drawing a card makes hundreds of small allocations, which this serves faster than the system does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    punchboard::run_command_line()
}
