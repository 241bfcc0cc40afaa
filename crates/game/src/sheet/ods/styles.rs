//! The weight, slant and colour that an OpenDocument style gives to text.

use punchboard_base::colour::Rgb;
use rustc_hash::FxHashMap;

use crate::sheet::grid::Fault;
use crate::sheet::number_format::MOST_STYLES;
use crate::sheet::rich_text::TextStyle;
use crate::sheet::xml::{Tag, Xml};

/// How many parents of a style are followed, since they could form a circle.
const MOST_PARENTS: usize = 16;
/// The style of a cell that names none.
pub const DEFAULT_STYLE: &str = "Default";

/// The styles by name. There are none unless rich text is wanted.
#[derive(Default)]
pub struct Styles(FxHashMap<String, Style>);

/// What one style sets. It inherits the rest.
#[derive(Default)]
struct Style {
    parent: Option<String>,
    is_bold: Option<bool>,
    is_italic: Option<bool>,
    /// The inner value is none for the automatic colour.
    colour: Option<Option<Rgb>>,
}

impl Styles {
    /// Adds the styles that one part of the zip defines.
    pub fn add_from(&mut self, part: &str) -> Result<(), Fault> {
        let mut xml = Xml::new(part);
        while self.0.len() < MOST_STYLES
            && let Some(tag) = xml.element(0)?
            && tag.name() != "body"
        {
            if tag.name() != "style" || tag.get("family").is_some_and(|family| family == "graphic")
            {
                continue;
            }
            let mut style = Style {
                parent: tag.get("parent-style-name").map(Into::into),
                ..Style::default()
            };
            let depth = xml.depth;
            while let Some(child) = xml.element(depth)? {
                if child.name() == "text-properties" {
                    style.set_properties(&child);
                }
            }
            self.0
                .insert(tag.get("name").unwrap_or_default().into(), style);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How text looks in the named style, inside text that looks like `outer`.
    pub fn apply(&self, name: &str, outer: TextStyle) -> TextStyle {
        let colour_of = |name: &str| self.inherited(name, |style| style.colour);
        let style = TextStyle {
            is_bold: self
                .inherited(name, |style| style.is_bold)
                .unwrap_or(outer.is_bold),
            is_italic: self
                .inherited(name, |style| style.is_italic)
                .unwrap_or(outer.is_italic),
            colour: colour_of(name).unwrap_or(outer.colour),
        };
        style.without_usual_colour(colour_of(DEFAULT_STYLE).flatten())
    }

    fn inherited<T>(&self, name: &str, property: impl Fn(&Style) -> Option<T>) -> Option<T> {
        let parent_of = |style: &&Style| self.0.get(style.parent.as_ref()?);
        let ancestors = std::iter::successors(self.0.get(name), parent_of);
        ancestors.take(MOST_PARENTS).find_map(property)
    }
}

impl Style {
    fn set_properties(&mut self, tag: &Tag) {
        let is_heavy = |weight: &str| weight == "bold" || weight.parse().unwrap_or(0) >= 600;
        self.is_bold = tag.get("font-weight").map(|weight| is_heavy(&weight));
        self.is_italic = tag.get("font-style").map(|slant| slant != "normal");
        if tag.flag("use-window-font-color") == Some(true) {
            self.colour = Some(None);
        } else if let Some(colour) = tag.parsed::<svgtypes::Color>("color") {
            self.colour = Some(Some([colour.red, colour.green, colour.blue]));
        }
    }
}
