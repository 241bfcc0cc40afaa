//! The blank paper that lines and labels need beside a piece.

use punchboard_base::units::{Length, mm};

/// The blank that a line needs to run right round an outline.
pub const CLEARANCE: Length = mm(0.5);
/// The blank that the marks at the ends of a fold need.
pub const FOLD_CLEARANCE: Length = mm(3.0);
/// The height of a sheet's label.
pub const LABEL_HEIGHT: Length = mm(3.2);
