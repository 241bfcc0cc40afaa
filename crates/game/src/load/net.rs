//! Net files: the flat shapes of things that fold, as expressions of a few measures.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;
use punchboard_base::diagnostic::{Code, Diagnostic, suggest};
use punchboard_base::files::read_text;
use punchboard_base::outline::{Outline, Shape, sides};
use punchboard_base::parallel::lock;
use punchboard_base::units::{Length, Point, Rect, Rotation, Size, mm};

use super::loader::Loader;
use super::setting::Setting;
use super::{Outcome, sizes};
use crate::document::{Entry, Node};
use crate::model::{Net, Panel};
use crate::value::{number, tidy};
use crate::{document, keys};

const BUILT_IN: &str = "punchboard:nets";
const FILE_KEYS: [&str; 7] = ["keys", "let", "outline", "panels", "glue", "folds", "slits"];
const PANEL_KEYS: [&str; 8] = [
    "name", "x", "y", "width", "height", "rotation", "outside", "spill",
];
/// What one evaluated net counts against the game's memory, per point and panel.
const PART_BYTES: u64 = 64;
/// How far two panels may overlap through rounding.
const PANEL_TOLERANCE: Length = mm(0.1);
/// How many panels of one net are compared with each other.
const COMPARED_PANELS: usize = 500;

/// The outline and the inside of the net that a component's `net` key describes.
pub fn read(loader: &Loader, net: &Setting) -> Outcome<(Outline, Net)> {
    let used = net
        .at("use")
        .given()
        .filter(|_| net.value.kind() == ValueKind::Map);
    let used = used.ok_or_else(|| {
        net.is_not(
            "a table with `use`",
            "write net = { use = \"die\", side = \"20mm\" }",
        )
    })?;
    let file = open(loader, &used)?;
    let mut names = arguments(loader, &file, net)?;
    for Entry { key, node, .. } in file.get("let").map_or(&[][..], |table| table.entries()) {
        let value = loader.evaluate(node, &Value::from_pairs(names.clone()))?;
        names.push((key.clone(), value));
    }
    let context = Value::from_pairs(names);
    let part = |key| {
        Ok(loader
            .setting(&file, key, &context)?
            .map(|list| list.elements())
            .unwrap_or_default())
    };
    let lines = |key| part(key)?.iter().map(line).collect::<Outcome<Vec<_>>>();
    let corners = loader.setting(&file, "outline", &context)?;
    let corners = corners
        .ok_or_else(|| keys::missing(&file, &FILE_KEYS, "outline", "the net", "[[0, 0], …]"))?;
    let inside = Net {
        panels: part("panels")?.iter().map(panel).collect::<Outcome<_>>()?,
        glue: part("glue")?.iter().map(polygon).collect::<Outcome<_>>()?,
        folds: lines("folds")?,
        slits: lines("slits")?,
    };
    warn_of_overlap(loader, &inside.panels, &file);
    let corners = polygon(&corners)?;
    let parts =
        corners.len() + inside.panels.len() + inside.folds.len() + inside.glue.concat().len();
    loader
        .engine
        .spend(0, parts as u64 * PART_BYTES, &net.span)?;
    move_to_origin(corners, inside, net)
}

/// Warns of the first two panels that lie on each other, since only one of them is printed there.
fn warn_of_overlap(loader: &Loader, panels: &[Panel], file: &Node) {
    let panels = &panels[..panels.len().min(COMPARED_PANELS)];
    for (place, later) in panels.iter().enumerate() {
        let overlaps = |earlier: &&Panel| overlap(earlier.area, later.area) > PANEL_TOLERANCE;
        let (Some(earlier), Some(list)) =
            (panels[..place].iter().find(overlaps), file.get("panels"))
        else {
            continue;
        };
        loader.report(Diagnostic::warning(
            Code::BadValue,
            list.element_span(place),
            format!("the panel `{}` overlaps the panel `{}`", later.name, earlier.name),
            "check their x, y, width and height; a panel's area is as it lies in the net, after its rotation",
        ));
        return;
    }
}

/// The shorter side of the area that two rectangles share; not above zero if they share none.
fn overlap(a: Rect, b: Rect) -> Length {
    let across = a.right().min(b.right()) - a.x.max(b.x);
    let down = a.bottom().min(b.bottom()) - a.y.max(b.y);
    across.min(down)
}

fn open(loader: &Loader, used: &Setting) -> Outcome<Arc<Node>> {
    let (name, files) = (used.path()?.path, &*loader.engine.sources.files);
    let path = if name.contains('.') {
        name.to_string()
    } else {
        format!("{BUILT_IN}/{name}.toml")
    };
    let read = || {
        let built_in = files.list(BUILT_IN);
        let names = built_in
            .iter()
            .filter_map(|path| path.rsplit('/').next()?.strip_suffix(".toml"));
        if !name.contains('.') && !names.clone().any(|known| *known == *name) {
            let hint = suggest(&name, names).unwrap_or("give the path of a net file".into());
            return Err(used.bad(format!("there is no net called `{name}`"), hint));
        }
        let text = read_text(files, &path, &used.span)?;
        let file = document::parse(&path, &text).map_err(|mut errors| errors.swap_remove(0))?;
        match keys::unknown(&file, &FILE_KEYS).into_iter().next() {
            Some((error, _)) => Err(error),
            None => Ok(Arc::new(file)),
        }
    };
    lock(&loader.nets)
        .entry(path.clone())
        .or_insert_with(read)
        .clone()
}

/// The values of the keys that the net file declares, with lengths as numbers of millimetres.
fn arguments(loader: &Loader, file: &Node, net: &Setting) -> Outcome<Vec<(Arc<str>, Value)>> {
    let declared = file.get("keys").map_or(&[][..], |table| table.entries());
    net.only_keys(
        &std::iter::once("use")
            .chain(declared.iter().map(|entry| &*entry.key))
            .collect::<Vec<_>>(),
    )?;
    let millimetres = |length: Length| number(tidy(length.to_mm()));
    let argument = |Entry { key, node, .. }: &Entry| {
        let kind = node
            .get("kind")
            .unwrap_or(node)
            .plain()
            .and_then(Value::as_str)
            .unwrap_or_default();
        let default = loader.setting(node, "default", &Value::from(()))?;
        let given = net.at(key).given().or(default).ok_or_else(|| {
            net.bad(
                format!("this net needs `{key}`"),
                format!("add `{key}`, which is a {kind}"),
            )
        })?;
        let zero = || given.is_not("above zero", "nothing can be folded from it");
        let value = match kind {
            "length" if given.length()? <= Length::ZERO => return Err(zero()),
            "length" => millimetres(given.length()?),
            "allowance" => millimetres(given.length()?),
            "components" => contents(loader, &given)?,
            "count" if given.whole()? == 0 => return Err(zero()),
            "count" => given.whole()?.into(),
            "number" => number(given.number()?),
            "size" => {
                let size = sizes::read(&given)?;
                Value::from_pairs([
                    ("width", millimetres(size.w)),
                    ("height", millimetres(size.h)),
                ])
            }
            _ => {
                let hint = "use length, allowance, size, count, number or components";
                return Err(Diagnostic::error(
                    Code::BadValue,
                    &node.span,
                    "this is not a kind of key",
                    hint,
                ));
            }
        };
        Ok((key.clone(), value))
    };
    declared.iter().map(argument).collect()
}

/// The number of pieces of each named component, and the longest sides among them.
fn contents(loader: &Loader, ids: &Setting) -> Outcome<Value> {
    let measures = |id: String| {
        let component = loader.component(&id).ok_or_else(|| {
            let known = loader.table("components").entries().iter();
            let hint = suggest(&id, known.map(|entry| &*entry.key));
            ids.bad(
                format!("there is no component `{id}`"),
                hint.unwrap_or("give a component's id".into()),
            )
        })?;
        let (items, makes) = (
            loader.item_table(component)?,
            loader.constructions(component)?,
        );
        let sizes = || makes.iter().map(|make| make.outline.size);
        let most = |side: fn(Size) -> Length| {
            number(tidy(sizes().map(side).fold(mm(1.0), Length::max).to_mm()))
        };
        let count: u64 = items
            .records()
            .iter()
            .map(|item| u64::from(item.count))
            .sum();
        Ok(Value::from_pairs([
            ("short", most(|size| size.w.min(size.h))),
            ("long", most(|size| size.w.max(size.h))),
            ("count", count.into()),
        ]))
    };
    let all = ids.texts()?.into_iter().map(measures);
    Ok(all.collect::<Outcome<Vec<_>>>()?.into())
}

fn points(list: &Setting) -> Outcome<Vec<Point>> {
    let point = |point: &Setting| match &point.elements()[..] {
        [x, y] => Ok(Point::new(mm(x.number()?), mm(y.number()?))),
        _ => Err(point.is_not("made of points", "write a point as [x, y], in millimetres")),
    };
    list.elements().iter().map(point).collect()
}

fn line(setting: &Setting) -> Outcome<[Point; 2]> {
    points(setting)?
        .try_into()
        .map_err(|_| setting.bad("a line needs two points", "write [[x, y], [x, y]]"))
}

/// The corners, clockwise and each once.
fn polygon(setting: &Setting) -> Outcome<Vec<Point>> {
    let mut corners = points(setting)?;
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    let area: f64 = sides(&corners)
        .map(|[a, b]| a.x.to_mm() * b.y.to_mm() - b.x.to_mm() * a.y.to_mm())
        .sum();
    if !area.is_normal() {
        return Err(setting.bad(
            format!("`{}` encloses nothing", setting.key),
            "give at least three corners",
        ));
    }
    if area < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

fn panel(table: &Setting) -> Outcome<Panel> {
    table.only_keys(&PANEL_KEYS)?;
    let [x, y, w, h] = ["x", "y", "width", "height"].map(|key| table.at(key).number().map(mm));
    let area = Rect::new(x?, y?, w?, h?);
    let quarters = table
        .at("rotation")
        .given()
        .map_or(Ok(0.0), |degrees| degrees.number())?
        / 90.0;
    if quarters.fract() != 0.0 || area.w.min(area.h) <= Length::ZERO {
        let hint = "give it a width and a height above zero, and a rotation of 0, 90, 180 or 270";
        return Err(table.bad("a panel must be an upright rectangle", hint));
    }
    Ok(Panel {
        name: table.at("name").text()?,
        spill: mm(table
            .at("spill")
            .given()
            .map_or(Ok(0.0), |spill| spill.number())?),
        area,
        rotation: Rotation::quarters((quarters % 4.0) as i32),
        outside: table
            .at("outside")
            .given()
            .map_or(Ok(true), |outside| outside.truth())?,
    })
}

/// Moves everything so that the outline's bounding box starts at the origin.
fn move_to_origin(
    mut corners: Vec<Point>,
    mut net: Net,
    setting: &Setting,
) -> Outcome<(Outline, Net)> {
    let extreme = |pick: fn(Length, Length) -> Length| {
        corners.iter().fold(corners[0], |so_far, p| {
            Point::new(pick(so_far.x, p.x), pick(so_far.y, p.y))
        })
    };
    let (origin, end) = (extreme(Length::min), extreme(Length::max));
    let size = Size::new(
        setting.within_limit(end.x - origin.x)?,
        setting.within_limit(end.y - origin.y)?,
    );
    let is_within =
        |p: Point| origin.x.fits(p.x) && origin.y.fits(p.y) && p.x.fits(end.x) && p.y.fits(end.y);
    let mut is_faulty = net.panels.is_empty();
    for Panel { area, .. } in &mut net.panels {
        is_faulty |= !is_within(Point::new(area.x, area.y))
            || !is_within(Point::new(area.right(), area.bottom()));
        (area.x, area.y) = (area.x - origin.x, area.y - origin.y);
    }
    let lines = net.folds.iter_mut().chain(&mut net.slits).flatten();
    for point in corners
        .iter_mut()
        .chain(net.glue.iter_mut().flatten())
        .chain(lines)
    {
        is_faulty |= !is_within(*point);
        *point = Point::new(point.x - origin.x, point.y - origin.y);
    }
    if is_faulty {
        let hint = "check the measures here, and the coordinates in the net file";
        return Err(setting.bad(
            "the net has no panel, or a part of it lies outside its outline",
            hint,
        ));
    }
    Ok((
        Outline {
            shape: Shape::Polygon(corners.into()),
            size,
        },
        net,
    ))
}
