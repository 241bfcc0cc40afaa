//! The statistics as one page of charts, which needs no script and no other file.

use std::io::{self, Write};

use punchboard_base::SIGNATURE;
use punchboard_base::xml::escape;
use punchboard_game::stats::{ComponentStats, CrossTable, Distribution};

use super::{figures, heading, shown};
use crate::cli::table::percent;

const START: &str = "<!doctype html>\n<html lang=\"en\" data-page=\"stats\">";

pub fn is_page(bytes: &[u8]) -> bool {
    bytes.starts_with(START.as_bytes())
}

pub fn write(out: &mut dyn Write, title: &str, components: &[ComponentStats]) -> io::Result<()> {
    let (title, style) = (escape(title), include_str!("page.css"));
    writeln!(
        out,
        "{START}\n<!-- {SIGNATURE} -->\n<meta charset=\"utf-8\">"
    )?;
    writeln!(
        out,
        r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#
    )?;
    writeln!(
        out,
        "<title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>"
    )?;
    for stats in components {
        writeln!(
            out,
            "<h2>{}</h2>\n<div class=\"charts\">",
            escape(&heading(stats))
        )?;
        stats
            .fields
            .iter()
            .try_for_each(|field| bars(out, field, stats.draw))?;
        stats
            .cross_tables
            .iter()
            .try_for_each(|crossed| grid(out, crossed))?;
        writeln!(out, "</div>")?;
    }
    writeln!(out, "</html>")
}

fn bars(out: &mut dyn Write, field: &Distribution, draw: u64) -> io::Result<()> {
    writeln!(out, "<section><h3>{}</h3>", escape(&field.field))?;
    if let Some(most) = field.values.iter().map(|value| value.pieces).max() {
        writeln!(out, "<table><tr><td><td><th>Pieces<th>In a hand of {draw}")?;
        for value in &field.values {
            let (name, width) = (escape(shown(&value.value)), value.pieces * 100 / most);
            writeln!(
                out,
                r#"<tr><th>{name}<td class="bar"><div style="width:{width}%"></div><td>{}<td>{}"#,
                value.pieces,
                percent(value.chance)
            )?;
        }
        writeln!(out, "</table>")?;
    }
    if let Some(numbers) = &field.numbers {
        writeln!(out, "<p>{}</p>", figures(numbers))?;
    }
    writeln!(out, "</section>")
}

fn grid(out: &mut dyn Write, crossed: &CrossTable) -> io::Result<()> {
    let most = crossed
        .pieces
        .iter()
        .flatten()
        .max()
        .map_or(1, |most| *most.max(&1));
    writeln!(
        out,
        "<section><h3>{} by {}</h3>",
        escape(&crossed.row_field),
        escape(&crossed.column_field)
    )?;
    write!(out, "<table class=\"grid\"><tr><td>")?;
    crossed
        .columns
        .iter()
        .try_for_each(|column| write!(out, "<th>{}", escape(shown(column))))?;
    for (row, pieces) in crossed.rows.iter().zip(&crossed.pieces) {
        write!(out, "\n<tr><th>{}", escape(shown(row)))?;
        for count in pieces {
            write!(
                out,
                r#"<td style="background:rgb(47 127 173 / {}%)">{count}"#,
                count * 55 / most
            )?;
        }
    }
    writeln!(out, "\n</table></section>")
}
