//! How each item of a component is drawn and cut.

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Diagnostic, Severity, Span};
use punchboard_base::files::{Files, extension, is_picture};
use punchboard_base::outline::{Outline, Shape};
use punchboard_base::piece::Seams;
use punchboard_base::units::{Length, Rotation, Size, mm};
use rustc_hash::{FxHashMap, FxHashSet};

use super::loader::Loader;
use super::setting::Setting;
use super::{Outcome, drawn_shape, net, sizes};
use crate::document::{Content, Entry, Node};
use crate::item_table::ItemRow;
use crate::keys;
use crate::model::{Construction, FileRef, Net};
use crate::value::text;

/// The keys that decide a construction.
const KEYS: [&str; 8] = [
    "template", "back", "size", "shape", "radius", "seams", "net", "rotate",
];
/// How far a hexagon's stated height may be from its true one.
const HEX_TOLERANCE: Length = mm(0.1);

/// The value of each of [`KEYS`], if it has one.
type Settings = [Option<Setting<'static>>; KEYS.len()];

/// The construction of each item. Items that are made alike share one.
pub fn read(loader: &Loader, component: &Entry) -> Outcome<Arc<[Arc<Construction>]>> {
    let table = &component.node;
    let varies = KEYS.map(|key| table.get(key).is_some_and(|node| node.reads_item()));
    let fixed = KEYS.iter().zip(varies).map(|(key, varies)| match varies {
        true => Ok(None),
        false => loader.setting(table, key, &Value::from(())),
    });
    // Both are read before either can fail, so that one run reports the faults of both.
    let fixed = loader.all(fixed);
    let items = loader.item_table(component);
    let mut reader = ConstructionReader {
        loader,
        component,
        fixed: fixed?.try_into().unwrap_or_default(),
        varies,
        cache: FxHashMap::default(),
        compiled: FxHashSet::default(),
    };
    let items = items.inspect_err(|_| reader.check_fixed_settings())?;
    let constructions = items.records().iter().map(|item| reader.read_for(item));
    loader.all(constructions).map(Arc::from)
}

/// An item's table, if it is written out in the game file.
pub fn written_item<'c>(
    loader: &Loader,
    component: &'c Entry,
    record: &ItemRow,
) -> Option<&'c Arc<Node>> {
    let Content::List(nodes) = &loader.localise(component.node.get("items")?).content else {
        return None;
    };
    let place = |span: &Span| (span.line, span.columns.start);
    let at = nodes.partition_point(|node| place(&node.span) < place(&record.span));
    nodes.get(at).filter(|node| node.span == record.span)
}

struct ConstructionReader<'a> {
    loader: &'a Loader,
    component: &'a Entry,
    /// The settings that are the same for every item.
    fixed: Settings,
    /// Whether each setting is an expression that reads `item`.
    varies: [bool; KEYS.len()],
    /// The constructions so far, by the values of the settings that differ between items.
    cache: FxHashMap<String, Outcome<Arc<Construction>>>,
    /// The templates that were compiled.
    compiled: FxHashSet<Arc<str>>,
}

impl ConstructionReader<'_> {
    fn read_for(&mut self, record: &Arc<ItemRow>) -> Outcome<Arc<Construction>> {
        let (loader, component) = (self.loader, self.component);
        let name_item = |error| loader.report_for_item(error, &component.key, &record.id);
        let (mut differing, mut cache_key) = (Vec::new(), String::new());
        for (place, key) in KEYS.into_iter().enumerate() {
            let setting = match self.own(record, key) {
                Some(own) => Some(own),
                None if !self.varies[place] => continue,
                None => {
                    let context = Value::from_pairs([("item", record.value())]);
                    loader
                        .setting(&component.node, key, &context)
                        .map_err(name_item)?
                }
            };
            let value = setting.as_ref().map(|given| text(&given.value));
            cache_key += &format!("{place}{}\0", value.unwrap_or_default());
            differing.push((place, setting));
        }
        if !self.cache.contains_key(&cache_key) {
            let mut settings = self.fixed.clone();
            for (place, setting) in differing {
                settings[place] = setting;
            }
            let construction = self.construction(&settings).map(Arc::new);
            self.cache.insert(cache_key.clone(), construction);
        }
        let construction = self.cache[&cache_key].clone();
        if cache_key.is_empty() {
            // A fault in the settings that all items share is no one item's.
            return construction;
        }
        construction.map_err(name_item)
    }

    /// The item's own `template`, `back` or `rotate`. A spreadsheet's column of that name may hold
    /// a card's text, so a cell counts only if it names an SVG file, or a picture where the
    /// component has no template.
    fn own(&self, record: &ItemRow, key: &'static str) -> Option<Setting<'static>> {
        let value = record
            .field(key)
            .filter(|_| matches!(key, "template" | "back" | "rotate"))?;
        if key == "rotate" {
            let setting = Setting::new(key, value.clone(), &record.span).given();
            return setting.filter(|setting| setting.number().is_ok());
        }
        let written =
            written_item(self.loader, self.component, record).and_then(|table| table.get(key));
        let is_file = || {
            let path = value.as_str().unwrap_or_default().trim();
            extension(path) == "svg"
                || (is_picture(path) && self.component.node.get("template").is_none())
        };
        let span = written.map_or(&record.span, |node| &node.span);
        (written.is_some() || is_file() || *value == Value::from(false))
            .then(|| Setting::new(key, value.clone(), span))
    }

    /// Reports what is wrong with the settings that need no item, when the items cannot be read.
    fn check_fixed_settings(&mut self) {
        let settings = self.fixed.clone();
        for template in settings[..2]
            .iter()
            .flatten()
            .filter(|setting| setting.value.is_true())
        {
            self.loader.ok(self.template(template));
        }
        if !self.varies[2..].contains(&true) && self.component.node.is_table() {
            self.loader.ok(self.cut(&settings));
        }
    }

    fn construction(&mut self, settings: &Settings) -> Outcome<Construction> {
        let [front, back, .., seams, _, rotate] = settings;
        let report = |error| self.loader.report(error);
        let cut = self.cut(settings).map_err(report);
        let front = match front {
            Some(front) => self.template(front),
            None => Err(self.missing("template", "\"card.svg\"")),
        };
        let back = back
            .as_ref()
            .filter(|back| back.value.is_true())
            .map(|back| self.template(back))
            .transpose();
        let (front, back) = (
            front.map_err(|error| self.loader.report(error)),
            back.map_err(|error| self.loader.report(error)),
        );
        let (outline, net) = cut?;
        let seams = seams
            .as_ref()
            .map(|seams| read_seams(seams, outline.size))
            .transpose()?
            .unwrap_or_default();
        Ok(Construction {
            rotation: self.rotation(rotate.as_ref(), net.is_some())?,
            outline,
            front: front?,
            back: back?,
            seams,
            net,
        })
    }

    /// A game whose own templates or expressions read `item.rotate` turns its art itself.
    fn rotation(&self, rotate: Option<&Setting>, is_net: bool) -> Outcome<Rotation> {
        let is_key = self.component.node.get("rotate").is_some();
        let Some(rotate) =
            rotate.filter(|_| is_key || !(is_net || self.loader.reads_field("rotate")))
        else {
            return Ok(Rotation::R0);
        };
        let quarters = rotate.number()? / 90.0;
        match (quarters.fract() == 0.0, is_net, is_key) {
            (true, false, _) => Ok(Rotation::quarters((quarters % 4.0) as i32)),
            (_, true, _) => Err(rotate.bad("a net cannot be turned", "remove `rotate`")),
            (false, _, true) => Err(rotate.is_not("a right angle", "write 0, 90, 180 or 270")),
            (false, _, false) => {
                let mut warning = rotate.is_not("a right angle", "write 0, 90, 180 or 270");
                warning.0.severity = Severity::Warning;
                self.loader.report(warning);
                Ok(Rotation::R0)
            }
        }
    }

    fn missing(&self, key: &str, example: &str) -> Diagnostic {
        keys::missing(
            &self.component.node,
            &keys::names(keys::COMPONENT),
            key,
            &self.component.key,
            example,
        )
    }

    /// A template that is missing or does not compile is reported, but its component stays usable.
    fn template(&mut self, setting: &Setting) -> Outcome<FileRef> {
        let template = setting.path()?;
        if !is_picture(&template.path) && self.compiled.insert(template.path.clone()) {
            self.loader.ok(self.loader.engine.compile(&template));
        }
        Ok(template)
    }

    fn cut(&self, settings: &Settings) -> Outcome<(Outline, Option<Net>)> {
        let [_, _, size, shape, radius, _, net, _] = settings;
        let table = &self.component.node;
        keys::check_spelling(table, &keys::names(keys::COMPONENT), &["shape", "net"])?;
        let Some(net) = net else {
            let size = size
                .as_ref()
                .ok_or_else(|| self.missing("size", "\"poker\""))?;
            return Ok((
                outline(
                    &*self.loader.engine.sources.files,
                    size,
                    shape.as_ref(),
                    radius.as_ref(),
                )?,
                None,
            ));
        };
        if let Some(other) = [size, shape, radius].into_iter().flatten().next() {
            return Err(other.bad(
                format!("a net has its own {}", other.key),
                format!("remove `{}`", other.key),
            ));
        }
        net::read(self.loader, net).map(|(outline, net)| (outline, Some(net)))
    }
}

fn outline(
    files: &dyn Files,
    size: &Setting,
    shape: Option<&Setting>,
    radius: Option<&Setting>,
) -> Outcome<Outline> {
    let name = shape
        .map_or(Ok("rect".into()), Setting::text)?
        .to_lowercase();
    if let Some(shape) = shape.filter(|_| !keys::SHAPES.contains(&name.as_str())) {
        if let Some(radius) = radius {
            return Err(radius.bad(
                "only a rect has a `radius`",
                "round the corners in the drawing",
            ));
        }
        return drawn_shape::read(files, shape, size);
    }
    let Size { w, h } = sizes::read(size)?;
    let corner = radius.map_or(Ok(Length::ZERO), Setting::length)?;
    let most = if name == "rect" {
        w.min(h) / 2.0
    } else {
        Length::ZERO
    };
    if let Some(radius) = radius.filter(|_| !corner.fits(most)) {
        return Err(radius.bad(
            format!("the corners of this {name} cannot be so round"),
            format!("use at most {most}"),
        ));
    }
    let is_even = (w - h).abs().fits(Length::ZERO);
    match name.as_str() {
        "rect" => Ok(Outline {
            shape: Shape::Rect { radius: corner },
            size: Size::new(w, h),
        }),
        "circle" if is_even => Ok(Outline {
            shape: Shape::Circle,
            size: Size::new(w, h),
        }),
        "hex" if is_even || (Outline::hex(w).size.h - h).abs() < HEX_TOLERANCE => size
            .within_limit(Outline::hex(w).size.h)
            .map(|_| Outline::hex(w)),
        _ => Err(size.bad(
            format!("a {name} has one measure, not {}", Size::new(w, h)),
            "give one length: a circle's diameter, or a hexagon's width across the flats",
        )),
    }
}

fn read_seams(seams: &Setting, size: Size) -> Outcome<Seams> {
    seams.only_keys(&keys::names(keys::SEAMS))?;
    let along = |axis: &str, side: Length| {
        let Some(list) = seams.at(axis).given() else {
            return Ok(None);
        };
        let mut lengths = list
            .elements()
            .iter()
            .map(Setting::length)
            .collect::<Outcome<Vec<_>>>()?;
        if let Some(outside) = lengths.iter().find(|length| !length.fits(side)) {
            let fault = format!("the seam at {axis} = {outside} lies outside the piece");
            return Err(seams.bad(fault, format!("keep it below {side}")));
        }
        lengths.retain(|length| !length.fits(Length::ZERO) && !side.fits(*length));
        lengths.sort_by(|a, b| a.to_mm().total_cmp(&b.to_mm()));
        lengths.dedup();
        Ok(Some(lengths))
    };
    Ok(Seams {
        x: along("x", size.w)?,
        y: along("y", size.h)?,
    })
}
