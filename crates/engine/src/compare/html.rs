//! One self-contained page that shows each changed piece before and after.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use punchboard_base::SIGNATURE;
use punchboard_base::diagnostic::Diagnostics;
use punchboard_base::digest::Digest;
use punchboard_base::piece::{PieceId, Side};
use punchboard_render::svg;
use quick_xml::escape::escape;

use super::changes::Change;
use super::record::ItemRecord;
use super::version::Version;
use crate::draw::Painter;

const STYLE: &str = include_str!("page.css");
/// Changes after so many are told in words alone, so that the page still opens.
const MOST_PICTURED: usize = 300;

/// What stands before the digest that a page ends with.
const DIGEST_COMMENT: &str = "<!-- digest ";

/// Whether these bytes are a page that [`write()`] wrote, and nobody has edited since.
///
/// The first release wrote no digest, so there is no telling for its pages.
pub fn is_page(bytes: &[u8]) -> bool {
    match memchr::memmem::rfind(bytes, DIGEST_COMMENT.as_bytes()) {
        Some(end) => bytes[end..] == *digest_comment(&bytes[..end]).as_bytes(),
        None => bytes.starts_with(b"<!doctype html>") && bytes.ends_with(b"</main>\n</html>\n"),
    }
}

fn digest_comment(page: &[u8]) -> String {
    format!("{DIGEST_COMMENT}{} -->\n", Digest::of(page))
}

/// Writes the page. `names` are the two sides as they were asked for, and `summary` counts the
/// changes.
pub fn write(
    out: &mut dyn Write,
    versions: &[Version; 2],
    names: [&str; 2],
    summary: &str,
    changes: &[Change],
) -> io::Result<()> {
    let mut page = Vec::new();
    write_html(&mut page, versions, names, summary, changes)?;
    out.write_all(&page)?;
    out.write_all(digest_comment(&page).as_bytes())
}

fn write_html(
    out: &mut dyn Write,
    versions: &[Version; 2],
    names: [&str; 2],
    summary: &str,
    changes: &[Change],
) -> io::Result<()> {
    let painters = versions
        .each_ref()
        .map(|version| version.job.as_ref().map(|job| &job.painter));
    let game = versions.iter().rev().find_map(Version::game);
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
    for (name, _) in [old, new]
        .iter()
        .zip(&painters)
        .filter(|(_, painter)| painter.is_none())
    {
        writeln!(
            out,
            "<p class=\"aside\"><code>{name}</code> is a kit, so its pieces are described and not pictured.</p>"
        )?;
    }
    if changes.len() > MOST_PICTURED {
        writeln!(
            out,
            "<p class=\"aside\">Only the first {MOST_PICTURED} changes are pictured.</p>"
        )?;
    }
    writeln!(out, "</header>\n<main>")?;
    let article = |at: usize, _: &mut Diagnostics| {
        article(&changes[at], Some(painters).filter(|_| at < MOST_PICTURED))
    };
    punchboard_base::parallel::each(
        changes.len(),
        &mut Diagnostics::default(),
        article,
        |text| out.write_all(text.as_bytes()),
    )?;
    writeln!(out, "</main>\n</html>")
}

fn article(change: &Change, painters: Option<[Option<&Painter>; 2]>) -> String {
    let (kind, title) = (change.kind(), change.title());
    let phrases: String = change
        .phrases()
        .iter()
        .map(|phrase| format!("<li>{}</li>", escape(phrase)))
        .collect();
    let sides = if change.art.is_empty() {
        &[(Side::Front, 1)][..]
    } else {
        &change.art
    };
    let pair = |&(side, copy): &(Side, u32)| {
        let [old, new] = painters?;
        let (before, after) = (
            figure(old, change.old, side, copy, "Before"),
            figure(new, change.new, side, copy, "After"),
        );
        old.or(new)
            .map(|_| format!("<div class=\"pair\">{before}{after}</div>\n"))
    };
    let pairs: String = sides.iter().filter_map(pair).collect();
    format!(
        "<article class=\"{kind}\">\n<h2>{}</h2>\n<ul>{phrases}</ul>\n{pairs}</article>\n",
        escape(&title)
    )
}

fn figure(
    painter: Option<&Painter>,
    item: Option<&ItemRecord>,
    side: Side,
    copy: u32,
    when: &str,
) -> String {
    let lack = |why: &str| format!("<p class=\"lack\">{why}</p>");
    let picture = match (item, painter.zip(item.and_then(|item| item.piece))) {
        (None, _) => lack("not in the game"),
        (_, None) => lack("no picture"),
        (_, Some((painter, first))) => {
            let face =
                painter.cut_out(PieceId { copy, ..first }, side, &mut Diagnostics::default());
            face.map_or_else(
                || lack("blank"),
                |face| {
                    let data = BASE64.encode(svg::document(&face.drawing.nodes, face.size.rect()));
                    format!("<img alt=\"{when}\" loading=\"lazy\" src=\"data:image/svg+xml;base64,{data}\">")
                },
            )
        }
    };
    format!(
        "<figure>{picture}<figcaption>{when}, {}</figcaption></figure>",
        side.name()
    )
}
