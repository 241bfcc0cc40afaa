//! Copies of templates in which each part carries its number, which its drawing then keeps.

use std::sync::Arc;

use punchboard_base::diagnostic::{Diagnostic, Span};
use punchboard_base::files::{Bytes, Files, Source};
use punchboard_engine::draw::svg::{LABEL, xml};
use punchboard_scene::measure;
use punchboard_scene::node::{Node, Transform};
use serde_json::{Value, json};

use super::parts::is_part;
use super::template::{Template, elements};

/// What is added to a template's path to name its copy.
const SUFFIX: &str = "#parts";

pub fn labelled_path(path: &str) -> String {
    format!("{path}{SUFFIX}")
}

/// Whether a problem lies in a copy. The template itself has the same one.
pub fn is_about_labels(problem: &Value) -> bool {
    problem["file"]
        .as_str()
        .is_some_and(|file| file.ends_with(SUFFIX))
}

/// The same game, whose files include the copies.
pub fn with_labelled_templates(source: Source) -> Source {
    Source {
        files: Arc::new(Labelling(source.files.clone())),
        ..source
    }
}

/// Where each drawn part lies: its box in its parent's units, and their matrix to millimetres.
///
/// A part that a loop repeats has several places.
pub fn places(nodes: &[Node]) -> Vec<Value> {
    let mut places = Vec::new();
    add_places(nodes, Transform::identity(), &mut places);
    places
}

fn add_places(nodes: &[Node], to_card: Transform, places: &mut Vec<Value>) {
    for node in nodes {
        let Node::Group(group) = node else {
            continue;
        };
        if let Some(part) = group.label
            && let Some(area) = measure::bounds(&group.children)
        {
            let Transform {
                sx,
                ky,
                kx,
                sy,
                tx,
                ty,
            } = to_card;
            places.push(json!({
                "part": part,
                "area": [area.x(), area.y(), area.width(), area.height()],
                "matrix": [sx, ky, kx, sy, tx, ty],
            }));
        }
        add_places(&group.children, to_card.pre_concat(group.transform), places);
    }
}

struct Labelling(Arc<dyn Files>);

impl Files for Labelling {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic> {
        let Some(original) = path.strip_suffix(SUFFIX) else {
            return self.0.read(path, asked_by);
        };
        let bytes = self.0.read(original, asked_by)?;
        Ok(labelled(&bytes).map_or(bytes, Bytes::from))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}

fn labelled(bytes: &[u8]) -> Option<String> {
    let mut template = Template::read(bytes)?;
    let document = template.parse().ok()?;
    let mut splices = Vec::new();
    for (part, node) in elements(&document).enumerate().skip(1) {
        if is_part(node) {
            let at = xml::tag_name_range(node).end;
            splices.push((at..at, format!(r#" {LABEL}="{part}""#)));
        }
    }
    // The root cannot be put in a group, so an unseen shape shows where its units lie.
    let inside = xml::content_range(document.root_element());
    if !inside.is_empty() {
        let shape =
            format!(r#"<path {LABEL}="0" d="M0 0h1v1z" style="fill:#000;fill-opacity:0"/>"#);
        splices.push((inside.end..inside.end, shape));
    }
    template.splice(splices);
    Some(template.text)
}
