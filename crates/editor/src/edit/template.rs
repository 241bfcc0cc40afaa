//! Shows a face's template on the real card, and writes the changes to it.

use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::piece::Side;
use punchboard_base::units::mm;
use punchboard_game::FileRef;
use serde::Deserialize;
use serde_json::{Value, json};

use super::pending::{Pending, version};
use crate::design::{Change, Template, labels, parts};
use crate::refusal::Refusal;
use crate::session::Session;
use crate::view::pictures;

/// How much of what lies beyond the cut is shown, in millimetres.
const MARGIN: f64 = 4.0;

/// One side of an item.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Face {
    name: String,
    side: Side,
}

/// The template of a face, with its parts and its picture if it can be designed.
pub fn describe(session: &Session, files: &Pending, face: &Face) -> Result<Value, Refusal> {
    let shown = session.shown().ok_or_else(Refusal::missing)?;
    let piece = shown.piece(&face.name, 1).ok_or_else(Refusal::missing)?;
    let (painter, item) = (&shown.job.painter, shown.job.game.item(piece));
    let file = item.make.template(face.side).ok_or_else(Refusal::missing)?;
    let (path, bytes) = files.existing(&file.path)?;
    let mut answer = json!({ "path": path, "version": version(&bytes), "parts": null });
    let Some(template) = Template::read(&bytes).filter(|_| item.make.net.is_none()) else {
        return Ok(answer);
    };
    answer["parts"] = parts::describe(&template.parse()?);
    answer["fonts"] = painter.typesetter().fonts.families().into();

    let labelled = FileRef {
        path: labels::labelled_path(&file.path).into(),
        span: file.span.clone(),
    };
    // The check reports the template's problems.
    let drawing = painter.face_from(&labelled, piece, face.side, &mut Diagnostics::default());
    if let Some(drawing) = drawing {
        let view = item.make.upright(face.side).size.rect().grown(mm(MARGIN));
        answer["svg"] = pictures::svg(&drawing.nodes, view).into();
        answer["places"] = labels::places(&drawing.nodes).into();
    }
    Ok(answer)
}

/// Makes the changes in turn. It gives the part that the last one made or moved among the layers.
pub fn change(
    files: &mut Pending,
    path: &str,
    changes: &[Change],
) -> Result<Option<usize>, Refusal> {
    let (path, bytes) = files.existing(path)?;
    let mut template = Template::read(&bytes)
        .ok_or_else(|| Refusal::failed(format!("{path} is a program; edit its code")))?;
    let mut placed = None;
    for change in changes {
        placed = change.apply(&mut template)?.or(placed);
    }
    template.parse()?;
    files.write(&path, Some(template.text))?;
    Ok(placed)
}
