//! Finds a template's parts, and changes them in its SVG.
//!
//! A part is an element, known by its place among the file's elements. Each change replaces only
//! the characters that it must, so the rest of the file stays as it was.

mod geometry;
pub mod labels;
mod new_parts;
pub mod parts;
mod properties;
mod structure;
mod template;
#[cfg(test)]
mod tests;

use serde::Deserialize;

pub use self::template::Template;
use crate::refusal::Refusal;

/// Left, top, width and height.
type Area = [f64; 4];

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Change {
    /// Sets an attribute or a style property, or removes it.
    Set {
        part: usize,
        name: String,
        value: Option<String>,
    },
    /// Sets the words of a text.
    Words {
        part: usize,
        text: String,
    },
    /// Moves and resizes a part from one box to another, both in its parent's units.
    Place {
        part: usize,
        from: Area,
        to: Area,
    },
    Add(new_parts::NewPart),
    Remove {
        part: usize,
    },
    Duplicate {
        part: usize,
    },
    /// Moves a part among the layers: into `parent`, below its child `before` or else on top.
    Reorder {
        part: usize,
        parent: usize,
        before: Option<usize>,
    },
    /// Puts parts of one parent into a new group, which may be a `column` or a `row`.
    Group {
        parts: Vec<usize>,
        flow: Option<String>,
    },
}

impl Change {
    pub fn apply(&self, template: &mut Template) -> Result<Option<usize>, Refusal> {
        match self {
            Self::Set { part, name, value } => {
                properties::set(template, *part, name, value.as_deref())?;
            }
            Self::Words { part, text } => properties::set_words(template, *part, text)?,
            Self::Place { part, from, to } => return geometry::place(template, *part, *from, *to),
            Self::Add(new) => return new.add(template).map(Some),
            Self::Remove { part } => structure::remove(template, *part)?,
            Self::Duplicate { part } => return structure::duplicate(template, *part).map(Some),
            Self::Reorder {
                part,
                parent,
                before,
            } => return structure::reorder(template, *part, *parent, *before).map(Some),
            Self::Group { parts, flow } => {
                return structure::group(template, parts, flow.as_deref()).map(Some);
            }
        }
        Ok(None)
    }
}
