//! The pages of a PDF as drawings.
//!
//! A reader of PDF is large, and a browser fetches it only once it is needed. That is why the engine
//! is handed one.

use serde::{Deserialize, Serialize};

/// The error says why the file cannot be read, and what to do.
pub type PdfReader = fn(&[u8]) -> Result<Vec<PdfPage>, String>;

/// One page. Its measures are points.
#[derive(Serialize, Deserialize)]
pub struct PdfPage {
    pub svg: String,
    pub size: [f64; 2],
    /// The page's trim box, if it has one that lies in its middle.
    pub trim: Option<[f64; 2]>,
}
