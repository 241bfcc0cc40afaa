//! The player of games' scripts, as a module that a browser fetches only when a game is played.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

/// Answers a request about a game, both in JSON. The page ends work that it no longer wants by ending the worker.
#[wasm_bindgen]
pub fn answer(game: &str, request: &str) -> Result<String, JsError> {
    punchboard_play::answer(game.as_bytes(), request.as_bytes(), Arc::new(|| None))
        .map_err(|why| JsError::new(&why))
}
