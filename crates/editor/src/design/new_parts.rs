//! The texts, pictures, shapes and flows that can be added to a template.

use kurbo::Rect;
use roxmltree::Document;
use serde::Deserialize;

use super::parts::is_holder;
use super::properties::plain_text;
use super::template::{Template, element, number, space_before, unused_id};
use super::{Area, geometry, structure};
use crate::refusal::Refusal;

const INK: &str = "#20232e";
const PAINT: &str = "#e9c877";
const FONT: &str = "Source Sans 3, sans-serif";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewPart {
    what: Kind,
    /// It goes on top of this part's children.
    parent: usize,
    /// In the root's units, as is `size`.
    area: Area,
    /// The size of any text.
    size: f64,
    /// A text's words, or a picture's path.
    #[serde(default)]
    content: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Text,
    Paragraph,
    Picture,
    Rectangle,
    Ellipse,
    Line,
    Column,
    Row,
}

impl NewPart {
    /// Adds the part, and gives its number.
    pub fn add(&self, template: &mut Template) -> Result<usize, Refusal> {
        let document = template.parse()?;
        let parent = Some(element(&document, self.parent)?).filter(|node| is_holder(*node));
        let parent = parent.ok_or(Refusal::wrong("only a group can hold parts"))?;
        let from_root = geometry::to_root(parent)?.inverse();
        let [x, y, width, height] = self.area;
        let area = from_root.transform_rect_bbox(Rect::new(x, y, x + width, y + height));
        let size = self.size * from_root.determinant().abs().sqrt();

        let sibling = parent.last_element_child().unwrap_or(parent);
        let space = space_before(&template.text, sibling.range().start);
        let is_in_flow = parent.has_attribute("data-flow");
        let (frame, markup) = self.markup(&document, area, size, is_in_flow);
        let frame = frame.map(|frame| frame + space).unwrap_or_default();
        let whole = format!("{frame}{}", markup.replace('\n', space));
        let (splice, offset) = structure::insertion(parent, None, &whole);
        let start = splice.0.start + offset + frame.len();
        template.splice(vec![splice]);
        template.part_from(start)
    }

    /// The markup of the part's frame, if it needs one, and its own.
    fn markup(
        &self,
        document: &Document,
        area: Rect,
        size: f64,
        is_in_flow: bool,
    ) -> (Option<String>, String) {
        let id = |stem| unused_id(document, stem, &[]);
        let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(number);
        let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
        let content = plain_text(&self.content);
        let (least, gap) = (number(size * 0.7), number(size / 2.0));
        let font = format!(
            r#"font-family="{FONT}" font-size="{}" fill="{INK}""#,
            number(size)
        );
        let baseline = number(area.y0 + size * 0.85);
        let text =
            |more: &str| format!(r#"<text x="{x}" y="{baseline}" {font}{more}>{content}</text>"#);
        let named = |stem| format!(r#" id="{}""#, id(stem));
        let wrapping = format!(r#" style="inline-size:{width}""#);
        let frame_id = id("frame");
        let frame =
            geometry::frame_markup(&frame_id, [area.x0, area.y0, area.width(), area.height()]);
        let frame = Some(frame).filter(|_| !is_in_flow);

        match self.what {
            Kind::Text => (None, text(&named("text"))),
            Kind::Paragraph if is_in_flow => (None, text(&(named("text") + &wrapping))),
            Kind::Paragraph => {
                let fit =
                    format!(r#"style="shape-inside:url(#{frame_id})" data-min-size="{least}""#);
                (
                    frame,
                    format!("<text{} {font} {fit}>{content}</text>", named("text")),
                )
            }
            Kind::Picture => {
                let link = document.root_element().lookup_namespace_uri(Some("xlink"));
                let href = link.map_or("href", |_| "xlink:href");
                let fit = r#"preserveAspectRatio="xMidYMid slice""#;
                let id = named("picture");
                (
                    None,
                    format!(r#"<image{id} {place} {fit} {href}="{content}"/>"#),
                )
            }
            Kind::Rectangle => (
                None,
                format!(r#"<rect{} {place} fill="{PAINT}"/>"#, named("box")),
            ),
            Kind::Ellipse => {
                let measures = [
                    area.center().x,
                    area.center().y,
                    area.width() / 2.0,
                    area.height() / 2.0,
                ];
                let [cx, cy, rx, ry] = measures.map(number);
                let place = format!(r#"cx="{cx}" cy="{cy}" rx="{rx}" ry="{ry}""#);
                (
                    None,
                    format!(r#"<ellipse{} {place} fill="{PAINT}"/>"#, named("disc")),
                )
            }
            Kind::Line => {
                let place = format!(
                    r#"x="{x}" y="{y}" width="{width}" height="{}""#,
                    number(size / 10.0)
                );
                (
                    None,
                    format!(r#"<rect{} {place} fill="{INK}"/>"#, named("line")),
                )
            }
            Kind::Column | Kind::Row => {
                let (flow, child) = match self.what {
                    Kind::Row => ("row", text("")),
                    _ => ("column", text(&wrapping)),
                };
                let mut settings = format!(r#"data-flow="{flow}" data-gap="{gap}""#);
                if frame.is_some() {
                    settings += &format!(r##" data-frame="#{frame_id}" data-min-size="{least}""##);
                }
                (
                    frame,
                    format!("<g{} {settings}>\n  {child}\n</g>", named(flow)),
                )
            }
        }
    }
}

/// About the size of running text in a template's units: a twentieth of its width.
pub fn usual_size(document: &Document) -> f64 {
    let view = document.root_element().attribute("viewBox");
    let view = view.and_then(|view| view.parse::<svgtypes::ViewBox>().ok());
    view.map_or(3.0, |view| view.w.min(view.h) / 20.0)
}
