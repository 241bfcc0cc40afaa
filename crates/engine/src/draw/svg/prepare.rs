//! Takes the text and the pictures out of an SVG, which leaves a skeleton that many faces share.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use punchboard_base::diagnostic::{Diagnostics, Span, line_after};
use punchboard_base::units::{Size, mm};
use punchboard_scene::figure::Figure;
use punchboard_scene::{measure, node};
use roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashSet;
use simplecss::StyleSheet;

use super::inherited_paint::InheritedPaint;
use super::known_markup::Blank;
use super::skeleton::{Insert, PLACEHOLDER, PictureStandIn, Skeleton};
use super::skeleton_edits::SkeletonEdits;
use super::style::Style;
use super::text::{LINE_BREAK, RefillableText};
use super::viewport::Viewport;
use super::{Svg, expansion, flow, style, xml};
use crate::draw::Painter;
use crate::draw::link::Linked;

/// The features of a document that make text or pictures harder to set aside.
#[derive(Default)]
pub struct DocumentFeatures {
    pub uses: bool,
    pub holders: bool,
    pub filters: bool,
    pub relative_clips: bool,
}

pub struct Preparer<'a, 'p> {
    pub painter: &'p Painter,
    pub problems: &'p mut Diagnostics,
    pub svg: &'p Svg<'p>,
    pub document: &'a Document<'a>,
    pub source: &'a str,
    pub sheet: StyleSheet<'a>,
    /// What percentages are of.
    pub viewport: [f32; 2],
    pub has: DocumentFeatures,
    pub inserts: Vec<Insert>,
    /// The places of the text elements that are left to usvg, by their ids.
    pub origins: Vec<(String, Span)>,
    links: Vec<PictureStandIn>,
    /// Whether it is to find the places where another document may differ from this one.
    pub finds_blanks: bool,
    pub refillable_texts: Vec<RefillableText>,
    /// The shapes that text wraps in or flows round.
    pub frames: Vec<NodeId>,
    pub edits: SkeletonEdits,
    ids: OnceCell<xml::Ids<'a>>,
    /// The ids of the elements that a `use` copies.
    used_ids: FxHashSet<&'a str>,
    /// The parent of the last text, and its style.
    parent: Option<(Node<'a, 'a>, Style<'a>)>,
}

pub struct Prepared {
    pub skeleton: Skeleton,
    /// What goes into the skeleton's placeholders.
    pub inserts: Vec<Insert>,
    /// There are none unless they were asked for, and the document has no flow and no problem.
    pub blanks: Option<Vec<Blank>>,
}

/// Marks the line breaks that values bring into text, which XML would mix up with the template's
/// own.
pub fn keep_line_breaks(source: &str) -> Cow<'_, str> {
    const ESCAPED: &str = "&#10;";
    if !source.contains(ESCAPED) {
        return source.into();
    }
    let (mut kept, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(at) = rest.find('<') {
        let (text, tag) = rest.split_at(at);
        let is_code = kept
            .rsplit('<')
            .next()
            .is_some_and(|before: &str| before.starts_with("style"));
        kept += &if is_code {
            text.to_owned()
        } else {
            text.replace(ESCAPED, LINE_BREAK.encode_utf8(&mut [0; 4]))
        };
        let length = if tag.starts_with("<!") {
            1
        } else {
            xml::tag_length(tag.as_bytes())
        };
        kept += &tag[..length];
        rest = &tag[length..];
    }
    (kept + rest).into()
}

impl<'a, 'p> Preparer<'a, 'p> {
    pub fn run(
        painter: &'p Painter,
        svg: &'p Svg<'p>,
        document: &'a Document<'a>,
        viewport: &Viewport,
        finds_blanks: bool,
        problems: &'p mut Diagnostics,
    ) -> Result<Prepared, xml::SvgError> {
        let mut preparer = Self {
            painter,
            problems,
            svg,
            document,
            source: document.input_text(),
            sheet: StyleSheet::new(),
            viewport: [viewport.view.width(), viewport.view.height()],
            has: DocumentFeatures::default(),
            inserts: Vec::new(),
            origins: Vec::new(),
            links: Vec::new(),
            finds_blanks,
            refillable_texts: Vec::new(),
            frames: Vec::new(),
            edits: SkeletonEdits::default(),
            ids: OnceCell::new(),
            used_ids: FxHashSet::default(),
            parent: None,
        };
        let (found, flows) = preparer.survey();
        expansion::check_text(&found)?;
        if preparer.has.uses
            || preparer.has.holders
            || preparer.source.len() > punchboard_base::limits::PATH_BYTES
        {
            expansion::check(document, preparer.ids(), &preparer.sheet)?;
        }
        let has_faults = preparer.lint();
        preparer.resize(viewport);
        let has_labels = preparer.wrap_labelled();
        let mut measured_texts = Vec::new();
        for node in found {
            match xml::name(node) {
                "text" | "flowRoot" if flows.is_empty() => preparer.text(node),
                "text" | "flowRoot" => measured_texts.push(node),
                _ if !flows.is_empty() && flow::is_in_sample(node) => {}
                "use" => preparer.foreign_use(node),
                _ => preparer.image(node),
            }
        }
        if !flows.is_empty() {
            preparer.lay_out_flows(&flows, &measured_texts);
        }
        if has_labels {
            preparer.edits.sort();
        }
        let text = preparer.edits.applied(preparer.source);
        let has_blanks = finds_blanks && flows.is_empty() && preparer.problems.list().is_empty();
        Ok(Prepared {
            blanks: has_blanks.then(|| preparer.blanks(has_faults)),
            skeleton: Skeleton {
                text,
                links: preparer.links,
                origins: preparer.origins,
            },
            inserts: preparer.inserts,
        })
    }

    fn blanks(&mut self, has_hidden_faults: bool) -> Vec<Blank> {
        let attributes = self.changeable_attributes(has_hidden_faults).into_iter();
        let texts = self
            .refillable_texts
            .drain(..)
            .map(|text| Blank::Words(text.into()));
        let mut blanks: Vec<_> = attributes.map(Blank::Attribute).chain(texts).collect();
        blanks.sort_by_key(|blank| blank.range().start);
        blanks
    }

    /// Notes the style sheets and the features. It gives the texts and pictures, and the flows.
    fn survey(&mut self) -> (Vec<Node<'a, 'a>>, Vec<Node<'a, 'a>>) {
        let (mut found, mut flows) = (Vec::new(), Vec::new());
        let has_flows = self.mentions(flow::FLOW);
        for node in self.document.descendants().filter(Node::is_element) {
            let name = xml::name(node);
            let is_foreign =
                || xml::href(node).is_some_and(|link| !link.value().trim_start().starts_with('#'));
            match name {
                "style" => node
                    .children()
                    .filter_map(|text| text.text())
                    .for_each(|css| self.sheet.parse_more(css)),
                "text" | "flowRoot" | "image" => found.push(node),
                "feImage" | "use" if is_foreign() => found.push(node),
                "use" => {
                    let id = xml::href(node).and_then(|link| link.value().trim().strip_prefix('#'));
                    self.used_ids.extend(id);
                }
                "clipPath" => self.has.relative_clips |= node.has_attribute("clipPathUnits"),
                _ => {}
            }
            if has_flows && node.has_attribute(flow::FLOW) {
                flows.push(node);
            }
            self.has.uses |= name == "use";
            self.has.holders |= expansion::HOLDERS.contains(&name);
        }
        self.has.filters =
            self.mentions("filter") && (self.mentions("filter=") || self.mentions("filter:"));
        (found, flows)
    }

    pub(super) fn mentions(&self, word: &str) -> bool {
        self.source.contains(word)
    }

    /// Makes the root as large as its viewBox, so that usvg scales nothing.
    fn resize(&mut self, viewport: &Viewport) {
        let root = self.document.root_element();
        let [width, height] = self.viewport;
        let after_name =
            self.source[root.range()].find(|c: char| c.is_whitespace() || c == '>' || c == '/');
        let at = root.range().start + after_name.unwrap_or(0);
        let (x, y) = (viewport.view.x(), viewport.view.y());
        if root
            .attributes()
            .any(|attribute| matches!(attribute.name(), "width" | "height"))
            || !root.has_attribute("viewBox")
        {
            self.replace(at..at, format!(r#" viewBox="{x} {y} {width} {height}""#));
            let sizes = root.attributes().filter(|a| {
                a.namespace().is_none() && matches!(a.name(), "width" | "height" | "viewBox")
            });
            sizes.for_each(|attribute| self.replace(attribute.range(), String::new()));
        }
    }

    fn image(&mut self, node: Node<'a, 'a>) {
        let Some(link) = xml::href(node) else { return };
        let declared = style::declared(node, &self.sheet);
        let style = self.inherited(node).child(&declared);
        let (span, href) = (self.span(node), link.value().trim());
        let paint = &match xml::name(node) {
            "use" => InheritedPaint::of_use(node, &self.sheet),
            _ => InheritedPaint::default(),
        };
        let shown = !style.hidden && !href.is_empty();
        let linked = shown
            .then(|| {
                self.painter
                    .link(href, paint, self.svg, &span, self.problems)
            })
            .flatten();
        let smooth = !matches!(
            style::value(&declared, "image-rendering"),
            Some("optimizeSpeed" | "pixelated" | "crisp-edges")
        );
        let fits_as_symbol = xml::name(node) == "use" && !node.has_attribute("preserveAspectRatio");
        let aspect_ratio = linked
            .as_ref()
            .and_then(|linked| linked.aspect_ratio.as_deref())
            .filter(|_| fits_as_symbol)
            .map(punchboard_base::xml::escape)
            .map_or(String::new(), |ratio| {
                format!(" preserveAspectRatio=\"{ratio}\"")
            });
        let name = linked.map_or_else(String::new, |linked| {
            self.picture_placeholder(&linked, smooth, &span)
        });
        self.replace(link.range(), format!("href=\"{name}\"{aspect_ratio}"));
    }

    /// Fills a placeholder with a picture, and gives the address that stands for it.
    fn picture_placeholder(&mut self, linked: &Linked, smooth: bool, span: &Span) -> String {
        let scale = linked.units_per_mm;
        let size = linked.figure.size * f64::from(scale);
        let mut node = node::Node::moved(
            node::Transform::from_scale(scale, scale),
            vec![linked.figure.node()],
        );
        if let Some(picture) = &linked.pixels {
            let image = node::Image {
                picture: picture.clone(),
                smooth,
                origin: Some(span.clone()),
            };
            node = node::Node::moved(picture.upright().2, vec![node::Node::Image(image)]);
        }
        self.stand_in(node, size)
    }

    /// Fills a placeholder with an icon that is already in place, and gives the element that stands
    /// for it.
    pub fn icon_placeholder(&mut self, icon: node::Node, exact: bool) -> String {
        let Some(at) = measure::bounds(std::slice::from_ref(&icon)).filter(|_| exact) else {
            self.inserts.push(Insert::Picture(icon));
            return format!(
                r#"<path id="{PLACEHOLDER}{}" d="M0 0h1v1z" style="fill:#000;marker:none"/>"#,
                self.inserts.len() - 1
            );
        };
        let home = node::Node::moved(
            node::Transform::from_translate(-at.x(), -at.y()),
            vec![icon],
        );
        let name = self.stand_in(
            home,
            Size::new(mm(at.width().into()), mm(at.height().into())),
        );
        format!(r#"<image x="{}" y="{}" href="{name}"/>"#, at.x(), at.y())
    }

    fn stand_in(&mut self, node: node::Node, size: Size) -> String {
        // A filter needs the picture itself; otherwise its size will do.
        let content = self
            .has
            .filters
            .then(|| node::Drawing::new(vec![node.clone()]));
        self.links.push(PictureStandIn {
            placeholder: self.inserts.len(),
            size,
            content,
        });
        self.inserts.push(Insert::Picture(node));
        format!("{PLACEHOLDER}{}", self.links.len() - 1)
    }

    /// The picture for `:name:` or for a path; none for a name that is no icon.
    pub fn icon(&mut self, icon: &str, node: Node<'a, 'a>, span: &Span) -> Option<Figure> {
        let path = match icon
            .strip_prefix(':')
            .and_then(|rest| rest.strip_suffix(':'))
        {
            Some(name) => self.painter.icon_path(name, span, self.problems)?,
            None => icon,
        };
        let mut link = |paint| {
            self.painter
                .link(path, &paint, self.svg, span, self.problems)
        };
        let plain = link(InheritedPaint::default())?;
        if !plain.uses_current_colour {
            return Some(plain.figure);
        }
        link(InheritedPaint::of_text(node, &self.sheet)).map(|linked| linked.figure)
    }

    /// A `use` of another file is drawn as an `image` that inherits its paint.
    fn foreign_use(&mut self, node: Node<'a, 'a>) {
        let mut names = xml::local_name_ranges(node);
        if let Some(in_start_tag) = names.next() {
            self.replace(in_start_tag, "image".into());
        }
        self.image(node);
        if let Some(in_end_tag) = names.next() {
            self.replace(in_end_tag, "image".into());
        }
    }

    /// Whether a `use` copies an element or one round it. usvg drops the ids in a copy, and with
    /// them its placeholders.
    pub fn is_copied(&self, node: Node) -> bool {
        let mut ids = node.ancestors().filter_map(|outer| outer.attribute("id"));
        self.has.uses && ids.any(|id| self.used_ids.contains(id))
    }

    pub fn ids(&self) -> &xml::Ids<'a> {
        self.ids.get_or_init(|| xml::ids(self.document))
    }

    /// The style that an element gets from its parent.
    pub fn inherited(&mut self, node: Node<'a, 'a>) -> Style<'a> {
        let Some(parent) = node.parent_element() else {
            return Style::default();
        };
        if let Some((_, style)) = self.parent.as_ref().filter(|(known, _)| *known == parent) {
            return style.clone();
        }
        let style = self
            .inherited(parent)
            .child(&style::declared(parent, &self.sheet));
        self.parent = Some((parent, style.clone()));
        style
    }

    /// Where an element stands in the game's files.
    pub fn span(&self, node: Node) -> Span {
        let marked = node.attribute("data-at").and_then(|at| at.split_once(':'));
        match marked.and_then(|(line, path)| Some((line.parse().ok()?, path))) {
            Some((line, path)) if path == &*self.svg.file.path => {
                Span::line(self.svg.file.path.clone(), line)
            }
            Some((line, path)) => Span::line(path, line),
            None => self.span_of_line(line_after(&self.source[..node.range().start])),
        }
    }

    /// The place in the game's files that gave a line of the document.
    pub fn span_of_line(&self, line: u32) -> Span {
        self.painter.origin(self.svg, line)
    }

    pub fn replace(&mut self, range: Range<usize>, with: String) {
        self.edits.replace(range, with);
    }
}
