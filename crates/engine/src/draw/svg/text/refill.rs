//! Sets other words in a text element that has been read once.

use std::ops::Range;

use punchboard_base::diagnostic::Span;
use punchboard_layout::text::format::StyledText;
use punchboard_layout::text::placed::Placed;
use punchboard_layout::text::shaped::ShapedText;
use punchboard_scene::shaping::Typesetter;

use super::fit::Fitter;
use super::words::{CharacterRules, WordWriter};
use super::{GlyphRun, TextElement, TextSetting};
use crate::draw::svg::prepare::Preparer;
use crate::draw::svg::skeleton::Insert;
use crate::draw::svg::xml;

/// A text element with one stretch of words, whose place in the skeleton is the same for any words.
pub struct RefillableText {
    /// Where its words stand in the document.
    pub range: Range<usize>,
    /// The index of the insert that holds its glyphs.
    pub insert: usize,
    setting: TextSetting,
    rules: CharacterRules,
    origin: Option<Span>,
}

impl RefillableText {
    /// The glyphs of other words. There are none if nothing shows, or if there is a problem to report.
    pub fn set(&self, words: &str, typesetter: &Typesetter) -> Option<Vec<GlyphRun>> {
        let (setting, content) = (&self.setting, &self.setting.content);
        let words = self.rules.with_allowed_hyphens(self.rules.recased(words));
        let mut styled = StyledText::default();
        WordWriter::new().add_words(&mut styled, &words, self.rules, 0, None);
        let mut shaper = typesetter.shaper();
        let shaped = [ShapedText::new(
            &styled,
            &content.formats,
            setting.rtl,
            &mut shaper,
        )];
        drop(shaper);
        let fitter = Fitter {
            setting,
            shaped: &shaped,
        };
        let fitted = fitter.fit(&setting.room);
        if !shaped[0].missing.is_empty() || (fitted.overflow.is_some() && self.origin.is_some()) {
            return None;
        }
        let run = |placed| {
            let Placed::Glyphs(glyphs) = placed else {
                return None;
            };
            let decoration = &content.paints[0].decoration;
            let mut run = GlyphRun::new(glyphs, &content.formats[0], decoration, None);
            run.text.origin.clone_from(&self.origin);
            Some(run)
        };
        let placed = fitter.place(&fitted);
        let mut runs = Vec::with_capacity(placed.len());
        runs.extend(placed.into_iter().filter_map(run));
        (!runs.is_empty()).then_some(runs)
    }
}

impl<'a> Preparer<'a, '_> {
    /// The element that was just written, with its inserts from `insert` on, if it is refillable.
    pub(super) fn refillable(
        &self,
        element: TextElement<'a>,
        insert: usize,
    ) -> Option<RefillableText> {
        let content = &element.setting.content;
        let rules = content.sole_rules?;
        let mut texts = element.node.descendants().filter(|node| node.is_text());
        let (words, second) = (texts.next()?, texts.next());
        let is_one_stretch = second.is_none()
            && content.chunks.len() == 1
            && content.formats.len() == 1
            && matches!(self.inserts[insert..], [Insert::Runs(_)]);
        let stands_alone = !content.places_glyphs
            && !content.paints[0].uses_paint_server
            && !element.setting.is_vertical()
            && !self.needs_shapes(&element);
        // The parser joins an entity or a CDATA section to the text beside it.
        let start = words.range().start;
        let end = start + self.source[start..].find('<')?;
        let is_as_written = start > element.node.range().start
            && self.source[end..].starts_with("</")
            && self.source[..start].ends_with('>')
            && words.text() == xml::plain_characters(&self.source[start..end]).as_deref();
        (is_one_stretch && stands_alone && is_as_written).then(|| RefillableText {
            range: start..end,
            insert,
            rules,
            origin: element.origin(),
            setting: element.setting,
        })
    }
}
