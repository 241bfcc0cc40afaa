//! The reader of PDF, as a module that a browser fetches only when it is given one.

use wasm_bindgen::prelude::*;

/// The pages, or why there are none, as JSON.
#[wasm_bindgen]
pub fn pages(pdf: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&punchboard_pdf_pages::read(pdf))?)
}
