//! Writes lines to standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

static OUTPUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line of the result.
pub fn say(line: impl Display) {
    note_result(writeln!(io::stdout(), "{line}"));
}

/// Prints a line that is not part of the result.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Keeps the first failure to write the result. A reader that has had enough, as `head` does, is no
/// failure.
pub fn note_result(written: io::Result<()>) {
    if let Err(error) = written.and_then(|()| io::stdout().flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = OUTPUT_FAILURE.set(error);
    }
}

/// Why the result could not be written, if it could not.
pub fn output_failure() -> Option<&'static io::Error> {
    OUTPUT_FAILURE.get()
}
