//! The `punchboard` program.

fn main() {}
