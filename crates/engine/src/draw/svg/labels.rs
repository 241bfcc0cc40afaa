//! Numbers on a template's elements, which their groups in the scene keep for an editor.

use punchboard_scene::node::Group;
use roxmltree::Node;

use super::prepare::Preparer;

/// The attribute that gives an element its number.
pub const LABEL: &str = "data-punchboard-part";
/// The start of the id of a group round such an element. The number follows.
const GROUP_ID: &str = "punchboard-part-";

/// The group without children that this id stands for, if it stands for one.
pub fn labelled_group(id: &str) -> Option<Group> {
    Some(Group {
        label: Some(id.strip_prefix(GROUP_ID)?.parse().ok()?),
        ..Group::of(Vec::new())
    })
}

impl Preparer<'_, '_> {
    /// Puts each element that has a number in a group of its own. It says whether there were any.
    pub(super) fn wrap_labelled(&mut self) -> bool {
        if !self.mentions(LABEL) {
            return false;
        }
        let number = |node: Node| node.attribute(LABEL)?.parse::<u32>().ok();
        for node in self.document.root_element().descendants().skip(1) {
            if let Some(number) = number(node) {
                let start_tag = format!(r#"<g id="{GROUP_ID}{number}">"#);
                self.edits.wrap(node.range(), start_tag, "</g>".into());
            }
        }
        true
    }
}
