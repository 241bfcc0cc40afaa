//! One self-contained page that shows each changed piece before and after.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use quick_xml::escape::escape;

use super::changes::Change;
use super::record::Entry;
use super::version::Version;
use crate::diagnostic::Diagnostics;
use crate::draw::Painter;
use crate::draw::markup;
use crate::game::{PieceId, Side};
use crate::output::SIGNATURE;

const STYLE: &str = include_str!("page.css");
/// Changes after so many are told in words alone, so that the page still opens.
const MOST_PICTURED: usize = 300;

/// Writes the page. `names` are the two sides as they were asked for, and `summary` counts the changes.
pub fn write(
    out: &mut dyn Write,
    versions: &[Version; 2],
    names: [&str; 2],
    summary: &str,
    changes: &[Change],
) -> io::Result<()> {
    let painter = |side: usize| {
        versions[side].game.as_ref().map(|game| Painter::new(game, &mut Diagnostics::default()))
    };
    let painters = [0, 1].map(painter);
    let game = versions.iter().rev().find_map(|version| version.game.as_ref());
    let title = escape(game.map_or(&versions[1].record.settings.game, |game| &game.about.title));
    let [old, new] = names.map(escape);
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"generator\" content=\"{SIGNATURE}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>What changed in {title}</title>\n<style>\n{STYLE}</style>\n\
         <header><h1>What changed in {title}</h1>\n\
         <p><code>{old}</code> → <code>{new}</code></p>\n<p>{summary}</p>\n"
    )?;
    for (name, _) in [old, new].iter().zip(&painters).filter(|(_, painter)| painter.is_none()) {
        writeln!(
            out,
            "<p class=\"aside\"><code>{name}</code> is a kit, so its pieces are described and not pictured.</p>"
        )?;
    }
    if changes.len() > MOST_PICTURED {
        writeln!(out, "<p class=\"aside\">Only the first {MOST_PICTURED} changes are pictured.</p>")?;
    }
    writeln!(out, "</header>\n<main>")?;
    let article = |at: usize, _: &mut Diagnostics| {
        article(&changes[at], Some(&painters).filter(|_| at < MOST_PICTURED))
    };
    crate::parallel::each(changes.len(), &mut Diagnostics::default(), article, |text| {
        out.write_all(text.as_bytes())
    })?;
    writeln!(out, "</main>\n</html>")
}

fn article(change: &Change, painters: Option<&[Option<Painter>; 2]>) -> String {
    let (kind, title) = (change.kind(), change.title());
    let phrases: String =
        change.phrases().iter().map(|phrase| format!("<li>{}</li>", escape(phrase))).collect();
    let sides = if change.art.is_empty() { &[(Side::Front, 1)][..] } else { &change.art };
    let pair = |&(side, copy): &(Side, u32)| {
        let [old, new] = painters?.each_ref().map(Option::as_ref);
        let (before, after) =
            (figure(old, change.old, side, copy, "Before"), figure(new, change.new, side, copy, "After"));
        old.or(new).map(|_| format!("<div class=\"pair\">{before}{after}</div>\n"))
    };
    let pairs: String = sides.iter().filter_map(pair).collect();
    format!(
        "<article class=\"{kind}\">\n<h2>{}</h2>\n<ul>{phrases}</ul>\n{pairs}</article>\n",
        escape(&title)
    )
}

fn figure(painter: Option<&Painter>, entry: Option<&Entry>, side: Side, copy: u32, when: &str) -> String {
    let lack = |why: &str| format!("<p class=\"lack\">{why}</p>");
    let picture = match (entry, painter.zip(entry.and_then(|entry| entry.piece))) {
        (None, _) => lack("not in the game"),
        (_, None) => lack("no picture"),
        (_, Some((painter, first))) => {
            let face = painter.cut_out(PieceId { copy, ..first }, side, &mut Diagnostics::default());
            face.map_or_else(
                || lack("blank"),
                |face| {
                    let data = BASE64.encode(markup::document(&face.drawing.nodes, face.size.rect()));
                    format!("<img alt=\"{when}\" loading=\"lazy\" src=\"data:image/svg+xml;base64,{data}\">")
                },
            )
        }
    };
    format!("<figure>{picture}<figcaption>{when}, {}</figcaption></figure>", side.name())
}
