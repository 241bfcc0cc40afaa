//! Pictures.
pub struct Picture;
