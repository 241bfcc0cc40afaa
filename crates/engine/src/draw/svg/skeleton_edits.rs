//! The changes that make a document into its skeleton.

use std::ops::Range;

/// The order of edits that start at one offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// The end of a wrapper round what comes before.
    EndTag,
    /// Text that came from further on.
    Moved,
    /// The start of a wrapper round what comes after.
    StartTag,
    Replacement,
}

struct Edit {
    range: Range<usize>,
    kind: Kind,
    text: String,
}

#[derive(Default)]
pub struct SkeletonEdits(Vec<Edit>);

impl SkeletonEdits {
    /// Replaces a range. Edits inside it are then left out.
    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.add(range, Kind::Replacement, text);
    }

    /// Puts a range, with whatever edits it gets, between two tags.
    pub fn wrap(&mut self, range: Range<usize>, start_tag: String, end_tag: String) {
        self.add(range.start..range.start, Kind::StartTag, start_tag);
        self.add(range.end..range.end, Kind::EndTag, end_tag);
    }

    /// Moves a range of the source, with the edits that it has so far, to an earlier offset. It
    /// goes before what has been moved there already.
    pub fn move_before(&mut self, source: &str, range: Range<usize>, offset: usize) {
        let is_inside = |edit: &mut Edit| match edit.kind {
            Kind::EndTag => range.start < edit.range.start && edit.range.start <= range.end,
            _ => range.contains(&edit.range.start),
        };
        let mut inside = Self(self.0.extract_if(.., is_inside).collect());
        inside.sort();
        let text = inside.applied_within(source, range.clone());
        self.replace(range, String::new());
        self.0.insert(
            0,
            Edit {
                range: offset..offset,
                kind: Kind::Moved,
                text,
            },
        );
    }

    /// Puts the edits in the order of the source, if they were made in another.
    pub fn sort(&mut self) {
        self.0.sort_by_key(|edit| (edit.range.start, edit.kind));
    }

    /// The source with all the edits made.
    pub fn applied(&self, source: &str) -> String {
        self.applied_within(source, 0..source.len())
    }

    /// Where a range of the source starts once the edits are made; none if one of them touches it.
    pub fn offset_after(&self, range: &Range<usize>) -> Option<usize> {
        let (mut length, mut copied) = (0, 0);
        for edit in self
            .0
            .iter()
            .take_while(|edit| edit.range.start <= range.end)
        {
            if edit.range.start >= copied {
                length += edit.range.start - copied + edit.text.len();
                copied = edit.range.end;
            }
        }
        (copied < range.start).then(|| length + range.start - copied)
    }

    fn applied_within(&self, source: &str, range: Range<usize>) -> String {
        let (mut text, mut copied) = (String::with_capacity(range.len() + 256), range.start);
        for edit in &self.0 {
            // An edit that starts before `copied` lies inside an earlier one, or in an entity.
            if let Some(between) = source.get(copied..edit.range.start) {
                text.extend([between, &edit.text]);
                copied = edit.range.end;
            }
        }
        text + &source[copied..range.end]
    }

    fn add(&mut self, range: Range<usize>, kind: Kind, text: String) {
        self.0.push(Edit { range, kind, text });
    }
}
