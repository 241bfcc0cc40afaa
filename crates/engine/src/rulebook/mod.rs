//! Sets a game's Markdown rules as pages.
//!
//! `parse` reads the Markdown as blocks, `set` draws those as strips that cannot be cut, `breaks` chooses
//! where pages end from the strips' heights alone, and `pages` stacks them.

mod design;
mod ornaments;
mod pages;
mod parse;
mod set;
mod strip;
mod words;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::units::Size;
use punchboard_game::{Scope, is_markdown};
use punchboard_scene::page::{Info, Page};

use self::design::Design;
use self::set::Setter;
use crate::draw::Painter;

/// The rules, ready to write as a PDF.
pub struct Rulebook {
    pub pages: Vec<Page>,
    pub info: Info,
}

impl Rulebook {
    /// Sets the rules on `paper`. There is none if the game has no rules, or if they cannot be read.
    pub fn set(painter: &Painter, paper: Size, problems: &mut Diagnostics) -> Option<Self> {
        let game = &*painter.game;
        let rules = game.about.rules.as_ref()?;
        if !is_markdown(&rules.path) {
            let fault = format!(
                "the rules must be a Markdown file, and `{}` is not one",
                rules.path
            );
            problems.push(Diagnostic::error(
                Code::BadValue,
                &rules.span,
                fault,
                "give it a name that ends in .md",
            ));
            return None;
        }
        let list = Value::from_function(|| Value::from_safe_string(parse::COMPONENT_LIST.into()));
        let scope = Scope {
            face: None,
            extra: &[("component_list", list)],
        };
        let rendered = problems.ok(game.render(rules, &scope))?;
        let origin = |offset| rendered.origins.at(offset).unwrap_or(&rules.span).clone();
        let blocks = problems.ok(parse::blocks(&rendered.text, &origin))?;

        let design = problems.ok(Design::new(painter, paper, &rules.span))?;
        let mut setter = Setter::new(painter, &design, problems);
        let strips = setter.document(&blocks);
        let (pages, bookmarks) = pages::stack(&strips, &mut setter);
        let info = Info {
            title: setter.running_title(),
            authors: game.about.designers.clone(),
            language: game.about.language.clone(),
            bookmarks,
            ..Info::default()
        };
        Some(Self { pages, info })
    }
}
