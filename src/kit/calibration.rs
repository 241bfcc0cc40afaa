//! The printer test.
