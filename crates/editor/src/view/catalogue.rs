//! All that the page lists of a game before anything is drawn.

use punchboard_base::outline::Outline;
use punchboard_base::piece::{PieceId, Side};
use punchboard_base::units::{Length, Rect, Rotation};
use punchboard_engine::kit::Kit;
use punchboard_game::{Construction, Game, Panel};
use punchboard_render::svg::path_data;
use punchboard_scene::geometry;
use serde_json::{Value, json};

use super::var_controls::VarControl;

pub fn write(game: &Game, items: &[PieceId], kit: Option<&Kit>, controls: &[VarControl]) -> Value {
    let components = items
        .chunk_by(|a, b| a.component == b.component)
        .map(|items| component(game, items));
    json!({
        "about": about(game),
        "components": components.collect::<Vec<_>>(),
        "pages": kit.map_or(0, Kit::page_count),
        "sheets": kit.map_or(0, Kit::sheet_count),
        "vars": controls,
    })
}

/// `COMPONENT/ITEM`, as diagnostics and `--only` have it.
pub fn name(game: &Game, piece: PieceId) -> String {
    join_name(&game.component(piece).id, &game.item(piece).id)
}

pub fn join_name(component: &str, item: &str) -> String {
    format!("{component}/{item}")
}

pub fn about(game: &Game) -> Value {
    let about = &game.about;
    json!({
        "id": about.id, "title": about.title, "tagline": about.tagline, "designers": about.designers,
        "players": about.players, "duration": about.duration, "pieces": game.pieces().count(),
        "language": about.language, "languages": about.languages, "hasRules": about.rules.is_some(),
        "seats": game.rules.play.as_ref().map(|play| &play.seats),
    })
}

fn component(game: &Game, pieces: &[PieceId]) -> Value {
    let component = game.component(pieces[0]);
    let mut makes: Vec<&Construction> = Vec::new();
    let item = |piece: &PieceId| {
        let item = game.item(*piece);
        if makes
            .last()
            .is_none_or(|last| !is_same_form(last, &item.make))
        {
            makes.push(&item.make);
        }
        json!({
            "name": name(game, *piece), "id": item.id, "label": item.label(), "count": item.count,
            "form": makes.len() - 1, "hasBack": item.make.back.is_some(), "fields": item.fields(),
            "isPlaced": item.is_placed(),
        })
    };
    let items: Vec<_> = pieces.iter().map(item).collect();
    let forms: Vec<_> = makes
        .iter()
        .map(|make| {
            let of = |outline| form(make, outline, component.bleed, component.safe);
            let mut whole = of(make.outline.clone());
            if make.rotation != Rotation::R0 {
                whole["front"] = of(make.upright(Side::Front));
            }
            whole["panels"] = make
                .net
                .iter()
                .flat_map(|net| &net.panels)
                .map(panel)
                .collect();
            whole["seams"] = json!(
                [&make.seams.x, &make.seams.y]
                    .map(|lines| Vec::from_iter(lines.iter().flatten().map(|at| at.rounded_mm())))
            );
            whole
        })
        .collect();
    json!({ "id": component.id, "name": component.name, "isHidden": component.hidden.is_some(), "forms": forms, "items": items })
}

fn is_same_form(a: &Construction, b: &Construction) -> bool {
    (&a.outline, &a.net, a.rotation, &a.seams) == (&b.outline, &b.net, b.rotation, &b.seams)
}

fn panel(panel: &Panel) -> Value {
    let Rect { x, y, w, h } = panel.area;
    let area = [x, y, w, h].map(Length::rounded_mm);
    json!({ "name": panel.name, "area": area, "rotation": panel.rotation.degrees() })
}

/// A piece's measures, and the paths of its overlays as seen from the front.
fn form(make: &Construction, outline: Outline, bleed: Length, safe: Length) -> Value {
    let size = outline.size;
    let line = |outside| path_data(&geometry::outline(&outline, outside));
    let has_safe_area =
        make.net.is_none() && safe > Length::ZERO && safe * 2.0 < size.w.min(size.h);
    json!({
        "width": size.w.rounded_mm(), "height": size.h.rounded_mm(), "shape": outline.shape.name(),
        "bleed": bleed.rounded_mm(),
        "lines": {
            "trim": line(Length::ZERO),
            "bleed": (bleed > Length::ZERO).then(|| line(bleed)),
            "safe": has_safe_area.then(|| line(-safe)),
            "fold": make.net.as_ref().and_then(|net| geometry::lines(&net.folds)).as_ref().map(path_data),
        },
    })
}
