//! The bundled fonts and the game's own, and the choice among them.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::files::{Bytes, Files, extension};
use svgtypes::FontFamily;

use crate::font::{Font, FontVariant, simplified};

const SANS: &str = "Source Sans 3";
const SERIF: &str = "Alegreya";

/// The fonts to try for each character, best first. It is never empty.
pub struct FontChain {
    pub fonts: Vec<Arc<Font>>,
    pub variant: FontVariant,
    /// The family that was asked for first, if there is no such font.
    pub replaced: Option<String>,
}

impl FontChain {
    #[inline]
    pub fn font_for(&self, c: char) -> Option<&Arc<Font>> {
        self.fonts.iter().find(|font| font.has(c))
    }

    /// The colour font for the first character of `text`, if a selector after it asks for an emoji.
    #[inline]
    pub fn emoji_font(&self, text: &str) -> Option<&Arc<Font>> {
        const EMOJI_SELECTOR: char = '\u{FE0F}';
        let mut characters = text.chars();
        let first = characters.next()?;
        if characters.next()? != EMOJI_SELECTOR {
            return None;
        }
        let mut colour_fonts = self.fonts.iter().filter(|font| font.has_colour);
        colour_fonts.find(|font| font.has(first))
    }
}

/// Every font that a game may use: its own, then the bundled ones.
pub struct Fonts(Vec<Arc<Font>>);

impl Fonts {
    pub fn load(files: &dyn Files, bundled: &[Bytes], problems: &mut Diagnostics) -> Self {
        let mut fonts = Vec::new();
        for path in files.list("fonts") {
            let span = Span::line(&*path, 1);
            let hint = "replace it with a TrueType or OpenType file (.ttf, .otf or .ttc)";
            match extension(&path).as_str() {
                "ttf" | "otf" | "ttc" | "otc" => {
                    let Some(bytes) = problems.ok(files.read(&path, &span)) else {
                        continue;
                    };
                    let found = Font::all_in(Arc::new(bytes));
                    if found.is_empty() {
                        let fault = format!("{path} cannot be read as a font");
                        problems.push(Diagnostic::error(Code::Syntax, &span, fault, hint));
                    }
                    fonts.extend(found);
                }
                "woff" | "woff2" => {
                    let fault = format!("{path} is a web font, and is not used");
                    problems.push(Diagnostic::warning(Code::FontReplaced, &span, fault, hint));
                }
                _ => {}
            }
        }
        fonts.extend(
            bundled
                .iter()
                .flat_map(|bytes| Font::all_in(Arc::new(bytes.clone()))),
        );
        Self(fonts.into_iter().map(Arc::new).collect())
    }

    /// The fonts for a CSS `font-family` list.
    pub fn chain(&self, families: &str, variant: FontVariant) -> FontChain {
        let first = family_names(families).next();
        let replaced = first
            .filter(|first| !first.is_empty() && self.named(first, variant).is_none())
            .map(str::to_owned);
        let mut fonts: Vec<_> = family_names(families)
            .filter_map(|name| self.named(name, variant))
            .collect();
        if fonts.is_empty() {
            fonts.extend(self.named(SANS, variant));
        }
        for font in &self.0 {
            if !fonts.iter().any(|chosen| chosen.family == font.family) {
                fonts.extend(self.named(&font.family, variant));
            }
        }
        FontChain {
            fonts,
            variant,
            replaced,
        }
    }

    /// Whether any family of a CSS `font-family` list is here.
    pub fn has_any(&self, families: &str) -> bool {
        family_names(families).any(|name| self.named(name, FontVariant::REGULAR).is_some())
    }

    /// The nearest variant of a family, or the font with that full or PostScript name.
    fn named(&self, name: &str, variant: FontVariant) -> Option<Arc<Font>> {
        let name = simplified(name);
        let name = match name.as_str() {
            "serif" => simplified(SERIF),
            "sansserif" | "sans" | "systemui" | "monospace" | "cursive" | "fantasy" => {
                simplified(SANS)
            }
            _ => name,
        };
        let nearest = |known: &dyn Fn(&Font) -> bool| {
            self.0
                .iter()
                .filter(|font| known(font))
                .min_by_key(|font| variant.distance(font.variant))
                .cloned()
        };
        nearest(&|font| font.family_names.contains(&name))
            .or_else(|| nearest(&|font| font.own_names.contains(&name)))
    }

    /// The families on offer, each once.
    pub fn families(&self) -> Vec<&str> {
        let mut families: Vec<_> = self.0.iter().map(|font| font.family.as_str()).collect();
        families.sort_unstable();
        families.dedup();
        families
    }

    pub fn by_key(&self, key: usvg::FontKey) -> Option<&Arc<Font>> {
        self.0.get(key.0 as usize)
    }

    fn key(&self, font: &Arc<Font>) -> Option<usvg::FontKey> {
        self.0
            .iter()
            .position(|known| Arc::ptr_eq(known, font))
            .map(|at| usvg::FontKey(at as u64))
    }

    fn chain_for(&self, font: &usvg::Font) -> FontChain {
        let name = |family: &FontFamily| match family {
            FontFamily::Named(name) => name.clone(),
            generic => generic.to_string(),
        };
        let families: Vec<_> = font.families().iter().map(name).collect();
        let italic = font.style() != usvg::FontStyle::Normal;
        self.chain(
            &families.join(","),
            FontVariant {
                weight: font.weight(),
                italic,
                ..FontVariant::REGULAR
            },
        )
    }
}

/// Design tools leave names such as `Source Sans 3` unquoted, which a strict CSS parser refuses.
fn family_names(families: &str) -> impl Iterator<Item = &str> {
    families
        .split(',')
        .map(|name| name.trim().trim_matches(['"', '\'']))
}

/// The same choice for the rare text that usvg lays out.
impl usvg::FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        self.key(self.chain_for(font).fonts.first()?)
    }

    fn select_fallback(
        &self,
        c: char,
        font: &usvg::Font,
        used: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        let chain = self.chain_for(font);
        chain
            .fonts
            .iter()
            .filter(|font| font.has(c))
            .filter_map(|font| self.key(font))
            .find(|key| !used.contains(key))
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        self.by_key(key).map(|font| usvg::FontData {
            data: font.bytes.clone(),
            index: font.index,
        })
    }
}
