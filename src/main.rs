//! The `punchboard` program.

fn main() -> std::process::ExitCode {
    punchboard::run_command_line()
}
