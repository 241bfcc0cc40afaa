//! A template stops at the first field that no item has. This finds the others, for the same report.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::diagnostic::{Diagnostic, nearest};
use punchboard_base::parallel::lock;
use punchboard_base::piece::{PieceId, Side};

use crate::jinja::missing_field;
use crate::stock::Record;
use crate::{FileRef, Game, Scope};

/// How many more are looked for in one template.
const MOST: usize = 20;

/// A file, a line, and the field that is named there.
type Slip = (Arc<str>, u32, String);

/// The first piece that ran into each such field.
#[derive(Default)]
pub struct Slips(Mutex<BTreeMap<Slip, Attempt>>);

#[derive(Clone)]
struct Attempt {
    template: FileRef,
    face: (PieceId, Side),
    extra: Vec<(&'static str, Value)>,
}

impl Slips {
    pub fn note(&self, error: &Diagnostic, template: &FileRef, scope: &Scope) {
        let (Some(field), Some(face)) = (missing_field(error), scope.face) else {
            return;
        };
        let attempt = || Attempt {
            template: template.clone(),
            face,
            extra: scope.extra.to_vec(),
        };
        let mut known = lock(&self.0);
        let first = known
            .entry((error.0.span.file.clone(), error.line(), field.into()))
            .or_insert_with(attempt);
        if face.0 < first.face.0 {
            *first = attempt();
        }
    }

    /// The errors that the ones so far have hidden.
    pub fn further(&self, game: &Game) -> Vec<Diagnostic> {
        let known = lock(&self.0).clone();
        known
            .into_iter()
            .flat_map(|((.., field), attempt)| attempt.look_past(game, field))
            .collect()
    }
}

impl Attempt {
    /// Runs the template again and again, each time with a stand-in for one more field.
    fn look_past(mut self, game: &Game, first: String) -> Vec<Diagnostic> {
        let (piece, mut fields, mut errors) = (self.face.0, vec![first], Vec::new());
        let Some(item) = game.item(piece).value.downcast_object::<Record>() else {
            return errors;
        };
        while errors.len() < MOST {
            let lenient = Lenient {
                item: item.clone(),
                fields: fields.clone(),
            };
            self.extra.insert(0, ("item", Value::from_object(lenient)));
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
struct Lenient {
    item: Arc<Record>,
    fields: Vec<String>,
}

impl Object for Lenient {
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
