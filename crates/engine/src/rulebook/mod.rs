//! Sets a game's Markdown rules as pages.
//!
//! `parse` reads the Markdown as elements, and `strips` draws those as strips that cannot be cut.
//! `pages` has the layout crate choose where pages end, and stacks the strips on them.

mod booklet;
mod design;
mod ornaments;
mod pages;
mod parse;
mod strip;
mod strips;
mod typed_words;
mod words;

use std::io::{self, Write};

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::units::Size;
use punchboard_game::{Scope, is_markdown};
use punchboard_scene::page::{Info, Page};
use punchboard_scene::resolution;

use self::design::PageDesign;
use self::strips::StripBuilder;
use crate::draw::Painter;

/// The rules, ready to write as a PDF.
pub struct Rulebook {
    pub pages: Vec<Page>,
    pub info: Info,
}

impl Rulebook {
    /// Sets the rules on `paper`. There is none if the game has no rules, or if they cannot be
    /// read.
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
        let elements = problems.ok(parse::elements(&rendered.text, &origin))?;

        let design = problems.ok(PageDesign::new(painter, paper, &rules.span))?;
        let mut builder = StripBuilder::new(painter, &design, problems);
        let (mut strips, mut body) = builder.document(&elements);
        if game.about.rulebook.has_contents {
            // The list is as tall whatever its numbers are, so a first try tells what they are.
            let mut numbers = vec![0; body.len()];
            let trial = [
                strips.clone(),
                builder.contents(&body, &numbers),
                body.clone(),
            ]
            .concat();
            numbers = pages::numbers(&trial, &design).split_off(trial.len() - body.len());
            strips.extend(builder.contents(&body, &numbers));
        }
        strips.append(&mut body);
        let (pages, bookmarks) = pages::stack(&strips, &mut builder);
        let info = Info {
            title: builder.running_title(),
            authors: game.about.designers.clone(),
            language: game.about.language.clone(),
            bookmarks,
            ..Info::default()
        };
        Some(Self { pages, info })
    }

    /// Writes it with no picture at more than `dpi`.
    pub fn write(
        &self,
        out: &mut dyn Write,
        dpi: Option<u32>,
        problems: &mut Diagnostics,
    ) -> io::Result<()> {
        let page = |index: usize, _: &mut Diagnostics| {
            let mut page = self.pages[index].clone();
            if let Some(dpi) = dpi {
                page.nodes = resolution::limited(page.nodes, dpi.into());
            }
            Ok(page)
        };
        punchboard_render::pdf::write(out, &self.info, self.pages.len(), page, problems)
    }
}
