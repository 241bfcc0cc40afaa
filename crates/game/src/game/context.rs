//! The names that one run of a template sees.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use punchboard_base::piece::Side;
use punchboard_base::units::{Length, Size};

use super::{Game, Scope};
use crate::value::{number, tidy};

#[derive(Debug)]
pub struct Context {
    face: Option<Face>,
    extra: Vec<(&'static str, Value)>,
    copy_was_read: AtomicBool,
}

#[derive(Debug)]
struct Face {
    item: Value,
    copy: u32,
    piece: Value,
}

/// What a template sees as `piece`.
#[derive(Debug)]
struct Piece {
    size: Size,
    bleed: Length,
    shape: &'static str,
    side: Side,
    component: Value,
}

impl Context {
    pub fn new(game: &Game, scope: &Scope) -> Self {
        let face = scope.face.map(|(id, side)| {
            let (component, item) = (game.component(id), game.item(id));
            let shape = item.make.outline.shape.name();
            let (size, bleed) = (
                item.make.rotation_of(side).apply(item.make.outline.size),
                component.bleed,
            );
            let piece = Piece {
                size,
                bleed,
                shape,
                side,
                component: component.id.as_str().into(),
            };
            Face {
                item: item.value.clone(),
                copy: id.copy,
                piece: Value::from_object(piece),
            }
        });
        Self {
            face,
            extra: scope.extra.to_vec(),
            copy_was_read: AtomicBool::new(false),
        }
    }

    pub fn copy_was_read(&self) -> bool {
        self.copy_was_read.load(Ordering::Relaxed)
    }
}

impl Object for Context {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        if let Some((_, value)) = self.extra.iter().find(|(name, _)| *name == key) {
            return Some(value.clone());
        }
        let face = self.face.as_ref()?;
        match key {
            "item" => Some(face.item.clone()),
            "piece" => Some(face.piece.clone()),
            "copy" => {
                self.copy_was_read.store(true, Ordering::Relaxed);
                Some(face.copy.into())
            }
            _ => None,
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let of_face = self.face.iter().flat_map(|_| ["item", "copy", "piece"]);
        Enumerator::Values(
            of_face
                .chain(self.extra.iter().map(|(name, _)| *name))
                .map(Value::from)
                .collect(),
        )
    }
}

impl Object for Piece {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let millimetres = |length: Length| number(tidy(length.to_mm()));
        Some(match key.as_str()? {
            "width" => millimetres(self.size.w),
            "height" => millimetres(self.size.h),
            "bleed" => millimetres(self.bleed),
            "shape" => self.shape.into(),
            "side" => self.side.name().into(),
            "component" => self.component.clone(),
            _ => return None,
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&["width", "height", "bleed", "shape", "side", "component"])
    }
}
