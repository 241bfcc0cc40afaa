//! The editor's session for a browser. `web/site/worker.js` is its only caller.

mod home;
mod on_demand;

use std::sync::Arc;

use punchboard_base::files::Bytes;
use punchboard_base::parallel::lock;
use punchboard_editor::{Checker, Session, answer, concerns, unzip};
use wasm_bindgen::prelude::*;

use self::home::MemoryHome;

/// Stands among the unread paths when all that was drawn may have changed.
const EVERYTHING: &str = "";

#[wasm_bindgen]
extern "C" {
    /// Takes a check's findings as JSON.
    pub type Listener;

    #[wasm_bindgen(method)]
    fn hear(listener: &Listener, findings: &str);
}

#[wasm_bindgen]
pub struct Engine {
    home: Arc<MemoryHome>,
    session: Session,
    checker: Checker,
    /// The paths that the script has set since the game was last read.
    unread: Vec<String>,
}

/// An answer as a server would give it. The content of a refusal is its message.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub status: u16,
    #[wasm_bindgen(js_name = mediaType)]
    pub media_type: String,
    pub content: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only a script calls it")]
    pub fn new() -> Self {
        let home = Arc::new(MemoryHome::new());
        Self {
            session: Session::new(home.clone(), Default::default(), false, String::new()),
            checker: Checker::default(),
            unread: Vec::new(),
            home,
        }
    }

    /// Takes one of the zips of fonts, templates and games that `web/build` writes. It counts from
    /// the next reading.
    #[wasm_bindgen(js_name = addShared)]
    pub fn add_shared(&mut self, zip: &[u8]) -> Result<(), JsError> {
        let files = unzip("the site's files", zip).map_err(|why| JsError::new(&why.message))?;
        self.home.add_shared(files);
        self.unread.push(EVERYTHING.into());
        Ok(())
    }

    /// Starts another session, with no files.
    pub fn reset(&mut self, run: String) {
        lock(&self.home.files).clear();
        self.session = Session::new(self.home.clone(), Default::default(), false, run);
        self.checker = Checker::default();
    }

    /// Gives a file this content, or removes it. It counts from the next reading.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, path: String, content: Option<Vec<u8>>) {
        self.home.set(&path, content.map(Bytes::from));
        self.unread.push(path);
    }

    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        lock(&self.home.files).get(path).map(|bytes| bytes.to_vec())
    }

    #[wasm_bindgen(js_name = sharedFile)]
    pub fn shared_file(&self, path: &str) -> Option<Vec<u8>> {
        lock(&self.home.shared)
            .get(path)
            .map(|bytes| bytes.to_vec())
    }

    /// The paths that edits have changed since this was last called.
    #[wasm_bindgen(js_name = takeEdited)]
    pub fn take_edited(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.home.edited))
    }

    /// Reads the game again. With another session's `order`, it becomes like that one.
    pub fn reload(&mut self, order: Option<String>) -> Result<(), JsError> {
        let unread = std::mem::take(&mut self.unread);
        let unread: Vec<&str> = unread.iter().map(String::as_str).collect();
        let has_changed = |path: &str| unread.contains(&EVERYTHING) || concerns(path, &unread);
        match order {
            Some(order) => self
                .session
                .follow(serde_json::from_str(&order)?, &has_changed),
            None => self.session.reload(&has_changed),
        }
        Ok(())
    }

    pub fn answer(&self, route: &str, body: Option<Vec<u8>>) -> Answer {
        let (status, media_type, content) =
            match answer(&self.session, route, body.map(Bytes::from)) {
                Ok(reply) if reply.content.is_empty() => (204, reply.media_type, Vec::new()),
                Ok(reply) => (200, reply.media_type, reply.content.into()),
                Err(refusal) => (refusal.reason as u16, "text/plain", refusal.message.into()),
            };
        Answer {
            status,
            media_type: media_type.into(),
            content,
        }
    }

    /// The JSON that makes another session like this one.
    pub fn order(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.session.order())?)
    }

    /// Runs the check, which another session then learns from.
    pub fn check(&mut self, listener: &Listener) {
        self.checker.run(&self.session, &|findings| {
            listener.hear(&serde_json::to_string(&findings).unwrap_or_default());
        });
    }

    pub fn learn(&self, findings: &str) -> Result<(), JsError> {
        self.session.learn(serde_json::from_str(findings)?);
        Ok(())
    }
}
