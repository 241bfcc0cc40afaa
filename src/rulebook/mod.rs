//! Sets a game's Markdown rules as pages.
//!
//! `parse` reads the Markdown as blocks, `set` draws those as strips that cannot be cut, `breaks` chooses
//! where pages end from the strips' heights alone, and `pages` stacks them.

mod breaks;
mod design;
mod pages;
mod parse;
mod set;
mod shapes;
mod strip;
mod words;

use minijinja::Value;

use self::design::Design;
use self::set::Setter;
use crate::diagnostic::{Diagnostics, Span};
use crate::draw::Painter;
use crate::export::pdf::{Info, Page};
use crate::game::Scope;
use crate::units::Size;

/// The rules, ready to write as a PDF.
pub struct Rulebook {
    pub pages: Vec<Page>,
    pub info: Info,
}

impl Rulebook {
    /// Sets the rules on `paper`. There is none if the game has no rules, or if they cannot be read.
    pub fn set(painter: &Painter, paper: Size, problems: &mut Diagnostics) -> Option<Self> {
        let game = painter.game;
        let rules = game.about.rules.as_ref()?;
        let list = Value::from_function(|| Value::from_safe_string(parse::COMPONENT_LIST.into()));
        let scope = Scope { face: None, extra: &[("component_list", list)] };
        let rendered = problems.ok(game.render(rules, &scope))?;
        let starts: Vec<usize> = rendered.text.match_indices('\n').map(|(at, _)| at).collect();
        let origin =
            |offset| Span::line(rules.path.clone(), starts.partition_point(|&at| at < offset) as u32 + 1);
        let blocks = problems.ok(parse::blocks(&rendered.text, &origin))?;

        let design = problems.ok(Design::new(game, paper, &rules.span))?;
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
