//! Print settings as text, by name. Flags, saved printers, game files and the editor all give them
//! in this form.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use punchboard_base::diagnostic::{choose, suggest};
use punchboard_base::limits;
use punchboard_base::units::{Length, Point, Size, mm};
use serde::{Deserialize, Serialize};

use crate::print::{Print, offset, paper};

const MOST_COPIES: u32 = 10_000;
/// The most columns or rows of a fixed grid.
const MOST_LINES: u32 = 200;

/// The settings that were chosen. The others are left to the game, or else stay as usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct PrintChoices(BTreeMap<String, String>);

impl PrintChoices {
    /// The error says what the setting takes.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        Print::default().set(key, value)?;
        self.0.insert(key.into(), value.into());
        Ok(())
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|key, _| is_kept(key));
    }

    /// Lays other choices over these.
    pub fn extend(&mut self, others: &Self) {
        self.0.extend(others.0.clone());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    /// The usual settings, with these choices in their place.
    pub fn print(&self) -> Print {
        let mut print = Print::default();
        for (key, value) in self.iter() {
            print
                .set(key, value)
                .expect("each choice was tried when it was made");
        }
        print
    }
}

impl TryFrom<BTreeMap<String, String>> for PrintChoices {
    type Error = String;

    fn try_from(given: BTreeMap<String, String>) -> Result<Self, String> {
        let mut choices = Self::default();
        for (key, value) in &given {
            choices.set(key, value)?;
        }
        Ok(choices)
    }
}

impl Print {
    /// Changes one setting. The error says what it takes.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let text = text.trim();
        let given = Some(text).filter(|text| !matches!(*text, "" | "none"));
        match key {
            "paper" => self.set_paper(paper(text)?, self.is_landscape()),
            "landscape" => self.set_paper(self.upright_paper(), truth(text)?),
            "margin" => self.margin = text.parse()?,
            "sides" => self.sides = text.parse()?,
            "back_offset" => self.back_offset = offset(text)?,
            "back_skew" => self.back_skew = skew(text)?,
            "scale" => self.scale = scale(text)?,
            "hexes" => self.hexes = text.parse()?,
            "registration" => self.registration = truth(text)?,
            "registration_inset" => self.registration_marks.inset = length(text, 0.0..=50.0)?,
            "registration_size" => self.registration_marks.size = length(text, 5.0..=50.0)?,
            "registration_corners" => self.registration_marks.corners = whole(text, 3..=4)?,
            "flaps" => self.flaps = truth(text)?,
            "gap" => self.gap = gap(text)?,
            "bleed" => self.bleed = text.parse()?,
            "grid" => self.grid = given.map(grid).transpose()?,
            "origin" => self.origin = given.map(offset).transpose()?,
            "skip" => self.skip = given.map(slots).transpose()?.unwrap_or_default(),
            "marks" => self.marks = text.parse()?,
            "mark_length" => self.mark_length = length(text, 1.0..=100.0)?,
            "back_marks" => self.back_marks = truth(text)?,
            "order" => self.order = text.parse()?,
            "one_sided_file" => self.one_sided_file = truth(text)?,
            "cover" => self.cover = truth(text)?,
            "copies" => self.copies = whole(text, 1..=MOST_COPIES)?,
            "dpi" => self.dpi = given.map(|dpi| whole(dpi, 1..=limits::DPI)).transpose()?,
            _ => {
                let hint = suggest(key, self.values().into_iter().map(|(key, _)| key));
                return Err(format!(
                    "`{key}` is not a print setting; {}",
                    hint.unwrap_or_default()
                ));
            }
        }
        Ok(())
    }

    fn set_paper(&mut self, upright: Size, is_landscape: bool) {
        self.paper = if is_landscape {
            upright.turned()
        } else {
            upright
        };
    }

    /// Every setting, as [`Self::set`] takes it.
    pub fn values(&self) -> Vec<(&'static str, String)> {
        let length = |length: Length| format!("{}mm", length.rounded_mm());
        let pair = |Point { x, y }: Point| format!("{},{}", length(x), length(y));
        let percent = |scale: f64| format!("{}%", (scale * 1e5).round() / 1e3);
        let gap = if self.gap.w == self.gap.h {
            length(self.gap.w)
        } else {
            pair(Point::new(self.gap.w, self.gap.h))
        };
        let skip: Vec<_> = self.skip.iter().map(u32::to_string).collect();
        let (paper, marks) = (self.upright_paper(), self.registration_marks);
        vec![
            (
                "paper",
                format!("{}x{}", paper.w.rounded_mm(), length(paper.h)),
            ),
            ("landscape", self.is_landscape().to_string()),
            ("margin", length(self.margin)),
            ("sides", self.sides.name().into()),
            ("back_offset", pair(self.back_offset)),
            ("back_skew", self.back_skew.to_string()),
            ("scale", self.scale.map(percent).join(",")),
            ("hexes", self.hexes.name().into()),
            ("registration", self.registration.to_string()),
            ("registration_inset", length(marks.inset)),
            ("registration_size", length(marks.size)),
            ("registration_corners", marks.corners.to_string()),
            ("flaps", self.flaps.to_string()),
            ("gap", gap),
            ("bleed", self.bleed.name().into()),
            (
                "grid",
                self.grid
                    .map(|[x, y]| format!("{x}x{y}"))
                    .unwrap_or_default(),
            ),
            ("origin", self.origin.map(pair).unwrap_or_default()),
            ("skip", skip.join(",")),
            ("marks", self.marks.name().into()),
            ("mark_length", length(self.mark_length)),
            ("back_marks", self.back_marks.to_string()),
            ("order", self.order.name().into()),
            ("one_sided_file", self.one_sided_file.to_string()),
            ("cover", self.cover.to_string()),
            ("copies", self.copies.to_string()),
            (
                "dpi",
                self.dpi.map(|dpi| dpi.to_string()).unwrap_or_default(),
            ),
        ]
    }

    /// The settings in which it differs from `other`.
    pub fn differences(
        &self,
        other: &Self,
    ) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let pairs = self.values().into_iter().zip(other.values());
        pairs.filter_map(|(own, other)| (own != other).then_some(own))
    }

    /// The flags that choose it, given its paper.
    pub fn flags(&self) -> Vec<String> {
        let usual = Self {
            paper: self.upright_paper(),
            ..Self::default()
        };
        let flag = |(key, value): (&str, String)| match &*value {
            "true" => format!("--{}", key.replace('_', "-")),
            "false" => format!("--no-{key}"),
            _ => format!("--{} {value}", key.replace('_', "-")),
        };
        self.differences(&usual).map(flag).collect()
    }
}

fn truth(text: &str) -> Result<bool, String> {
    choose(text, "true or false", &[("true", true), ("false", false)])
}

fn whole(text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "`{text}` is not a whole number from {} to {}",
            range.start(),
            range.end()
        )
    })
}

fn length(text: &str, millimetres: RangeInclusive<f64>) -> Result<Length, String> {
    let length: Length = text.parse()?;
    if millimetres.contains(&length.to_mm()) {
        return Ok(length);
    }
    let [least, most] = [*millimetres.start(), *millimetres.end()].map(mm);
    Err(format!(
        "`{text}` is out of range; write a length from {least} to {most}"
    ))
}

/// A number with a decimal point or a decimal comma.
fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

fn skew(text: &str) -> Result<f64, String> {
    let degrees = decimal(text.trim_end_matches("deg").trim_end_matches('°'));
    degrees.filter(|degrees| degrees.abs() <= 3.0).ok_or_else(|| {
        format!("`{text}` is not a skew; write degrees from -3 to 3, as `punchboard calibrate` measures them")
    })
}

/// Reads `100.4%,99.8%`, or one percentage for both axes.
fn scale(text: &str) -> Result<[f64; 2], String> {
    let share = |percent: &str| {
        let percent = decimal(percent.trim_start_matches([',', ' ']))?;
        (95.0..=105.0).contains(&percent).then_some(percent / 100.0)
    };
    let shares = text
        .strip_suffix('%')
        .map(|both| both.split('%').map(share));
    match shares
        .and_then(Iterator::collect::<Option<Vec<_>>>)
        .as_deref()
    {
        Some(&[both]) => Ok([both; 2]),
        Some(&[x, y]) => Ok([x, y]),
        _ => Err(format!(
            "`{text}` is not a scale; write two percentages from 95% to 105%, as in 100.4%,99.8%"
        )),
    }
}

fn gap(text: &str) -> Result<Size, String> {
    let Point { x, y } =
        offset(text).or_else(|_| text.parse().map(|both| Point::new(both, both)))?;
    if x.min(y) < Length::ZERO || x.max(y) > mm(100.0) {
        return Err(format!(
            "`{text}` is out of range; write a gap from 0 mm to 100 mm"
        ));
    }
    Ok(Size::new(x, y))
}

fn grid(text: &str) -> Result<[u32; 2], String> {
    let (columns, rows) = text
        .split_once(['x', 'X', '×'])
        .ok_or_else(|| format!("`{text}` is not a grid; write its columns and rows, as in 3x3"))?;
    Ok([
        whole(columns, 1..=MOST_LINES)?,
        whole(rows, 1..=MOST_LINES)?,
    ])
}

/// Reads `1,2,5-7`.
fn slots(text: &str) -> Result<Vec<u32>, String> {
    let mut slots = std::collections::BTreeSet::new();
    for run in text.split(',') {
        let (first, last) = run.split_once(['-', '–']).unwrap_or((run, run));
        let [first, last] = [first, last].map(|slot| whole(slot, 1..=MOST_LINES * MOST_LINES));
        match (first, last) {
            (Ok(first), Ok(last)) if first <= last => slots.extend(first..=last),
            _ => {
                return Err(format!(
                    "`{text}` is not a list of slots; count from 1 along the rows, as in 1,2,5-7"
                ));
            }
        }
    }
    Ok(slots.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(pairs: &[(&str, &str)]) -> Result<Print, String> {
        let mut print = Print::default();
        pairs
            .iter()
            .try_for_each(|(key, value)| print.set(key, value))?;
        Ok(print)
    }

    #[test]
    fn every_setting_is_stored_and_read_back() {
        let changed = [
            ("paper", "100x200mm"),
            ("landscape", "true"),
            ("margin", "5mm"),
            ("sides", "short"),
            ("back_offset", "1mm,-2mm"),
            ("back_skew", "-0.4"),
            ("scale", "100.5%,99%"),
            ("hexes", "honeycomb"),
            ("registration", "true"),
            ("registration_inset", "12mm"),
            ("registration_size", "9mm"),
            ("registration_corners", "4"),
            ("flaps", "true"),
            ("gap", "1mm,2mm"),
            ("bleed", "outer"),
            ("grid", "2x3"),
            ("origin", "9mm,8mm"),
            ("skip", "1,2,5"),
            ("marks", "lines"),
            ("mark_length", "3mm"),
            ("back_marks", "true"),
            ("order", "backs"),
            ("one_sided_file", "true"),
            ("cover", "false"),
            ("copies", "3"),
            ("dpi", "300"),
        ];
        let print = with(&changed).unwrap();
        assert_eq!(
            print.values(),
            changed.map(|(key, value)| (key, value.to_owned()))
        );
        assert_eq!(print.differences(&Print::default()).count(), changed.len());
        let stored = serde_json::to_string(&print).unwrap();
        assert_eq!(serde_json::from_str::<Print>(&stored).unwrap(), print);
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        let same = |key, a, b| assert_eq!(with(&[(key, a)]).unwrap(), with(&[(key, b)]).unwrap());
        same("scale", "100,5 %, 99,5 %", "100.5%,99.5%");
        same("scale", "101%", "101%,101%");
        same("gap", "1,5mm", "1.5mm,1.5mm");
        same("skip", "5-7, 1", "1,5,6,7");
        same("grid", "3 × 2", "3x2");
        same("back_skew", "-0,4°", "-0.4");
        let wrong = [
            ("scale", "1.004"),
            ("gap", "-1mm"),
            ("skip", "0"),
            ("skip", "3-1"),
            ("grid", "3"),
            ("copies", "0"),
            ("back_skew", "nan"),
        ];
        for pair in wrong {
            assert!(with(&[pair]).is_err(), "{pair:?}");
        }
    }
}
