//! A template stops at the first field that no item has. This finds the later ones, so that one run
//! reports them all.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::diagnostic::{Diagnostic, nearest};
use punchboard_base::parallel::lock;
use punchboard_base::piece::{PieceId, Side};

use super::{Game, Scope};
use crate::item_table::ItemRow;
use crate::jinja::missing_field;
use crate::model::FileRef;

/// How many further unknown fields are looked for in one template.
const MOST: usize = 20;

/// A file, a line, and the field that is named there.
type Mention = (Arc<str>, u32, String);

/// The render of the first piece that failed at each mention of an unknown field.
#[derive(Default)]
pub struct UnknownFields(Mutex<BTreeMap<Mention, FailedRender>>);

#[derive(Clone)]
struct FailedRender {
    template: FileRef,
    face: (PieceId, Side),
    extra: Vec<(&'static str, Value)>,
}

impl UnknownFields {
    pub fn note(&self, error: &Diagnostic, template: &FileRef, scope: &Scope) {
        let (Some(field), Some(face)) = (missing_field(error), scope.face) else {
            return;
        };
        let render = || FailedRender {
            template: template.clone(),
            face,
            extra: scope.extra.to_vec(),
        };
        let mut known = lock(&self.0);
        let first = known
            .entry((error.0.span.file.clone(), error.line(), field.into()))
            .or_insert_with(render);
        if face.0 < first.face.0 {
            *first = render();
        }
    }

    /// The errors that come after those at which the templates stopped.
    pub fn further(&self, game: &Game) -> Vec<Diagnostic> {
        let known = lock(&self.0).clone();
        known
            .into_iter()
            .flat_map(|((.., field), render)| render.errors_behind(game, field))
            .collect()
    }
}

impl FailedRender {
    /// Runs the template again and again, each time with a stand-in for one more field.
    fn errors_behind(mut self, game: &Game, first: String) -> Vec<Diagnostic> {
        let (piece, mut fields, mut errors) = (self.face.0, vec![first], Vec::new());
        let Some(item) = game.item(piece).value.downcast_object::<ItemRow>() else {
            return errors;
        };
        while errors.len() < MOST {
            let corrected = CorrectedItem {
                item: item.clone(),
                fields: fields.clone(),
            };
            self.extra
                .insert(0, ("item", Value::from_object(corrected)));
            let scope = Scope {
                face: Some(self.face),
                extra: &self.extra,
            };
            let Err(error) = game.run(&self.template, &scope) else {
                break;
            };
            let Some(field) = missing_field(&error) else {
                break;
            };
            fields.push(field.into());
            errors.push(error.piece(&game.component(piece).id, &item.id));
        }
        errors
    }
}

/// An item in which each of some fields is taken for the one that was probably meant.
#[derive(Debug)]
struct CorrectedItem {
    item: Arc<ItemRow>,
    fields: Vec<String>,
}

impl Object for CorrectedItem {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let Some(field) = self.fields.iter().find(|field| key.as_str() == Some(field)) else {
            return self.item.get_value(key);
        };
        let meant =
            nearest(field, self.item.columns.names()).and_then(|name| self.item.field(name));
        Some(meant.cloned().unwrap_or(1.into()))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.item.columns.names().map(Value::from).collect())
    }
}
