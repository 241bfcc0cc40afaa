//! Lengths and the shapes made of them. Every unit is converted here and nowhere else.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

const MM_PER_INCH: f64 = 25.4;
const POINTS_PER_INCH: f64 = 72.0;

/// A distance on paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(f64);

/// A length of so many millimetres.
pub const fn mm(millimetres: f64) -> Length {
    Length(millimetres)
}

impl Length {
    pub const ZERO: Self = mm(0.0);
    /// Lengths that differ by less than this are the same length.
    pub const TOLERANCE: Self = mm(1e-4);

    pub const fn inches(inches: f64) -> Self {
        mm(inches * MM_PER_INCH)
    }

    pub const fn points(points: f64) -> Self {
        Self::inches(points / POINTS_PER_INCH)
    }

    pub const fn to_mm(self) -> f64 {
        self.0
    }

    pub const fn to_inches(self) -> f64 {
        self.0 / MM_PER_INCH
    }

    pub const fn to_points(self) -> f64 {
        self.to_inches() * POINTS_PER_INCH
    }

    /// The coordinate in a scene, whose unit is the millimetre.
    pub const fn to_scene(self) -> f32 {
        self.0 as f32
    }

    /// Millimetres to a ten-thousandth, as reports give them.
    pub fn rounded_mm(self) -> f64 {
        (self.0 * 1e4).round() / 1e4 + 0.0
    }

    pub fn min(self, other: Self) -> Self {
        mm(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        mm(self.0.max(other.0))
    }

    pub fn abs(self) -> Self {
        mm(self.0.abs())
    }

    /// Whether this is at most `room`; an exact fit counts.
    pub fn fits(self, room: Self) -> bool {
        self <= room + Self::TOLERANCE
    }
}

impl FromStr for Length {
    type Err = String;

    /// Reads `45mm`, `45 mm`, `4,5cm`, `2.5in` or `12pt`.
    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let number = lower.trim_end_matches(|c: char| c.is_alphabetic() || c == '"');
        let unit = &lower[number.len()..];
        let value = number
            .trim()
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|v| v.is_finite());
        match (value, unit) {
            (Some(value), "mm") => Ok(mm(value)),
            (Some(value), "cm") => Ok(mm(value * 10.0)),
            (Some(value), "in" | "inch" | "inches" | "\"") => Ok(Self::inches(value)),
            (Some(value), "pt") => Ok(Self::points(value)),
            (Some(0.0), "") => Ok(Self::ZERO),
            (Some(value), "") => Err(format!(
                "`{text}` has no unit; write `{value}mm`, or use cm, in or pt"
            )),
            _ => Err(format!(
                "`{text}` is not a length; write a number and mm, cm, in or pt, as in `45mm`"
            )),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} mm", hundredths(*self))
    }
}

fn hundredths(length: Length) -> f64 {
    (length.0 * 100.0).round() / 100.0 + 0.0
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        mm(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        mm(self.0 - other.0)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Length {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        mm(-self.0)
    }
}

impl Mul<f64> for Length {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        mm(self.0 * factor)
    }
}

impl Div<f64> for Length {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        mm(self.0 / divisor)
    }
}

impl Div for Length {
    type Output = f64;
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}

/// A place, measured right and down from a top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    pub const fn new(x: Length, y: Length) -> Self {
        Self { x, y }
    }

    /// The point half way to another.
    pub fn midway(self, other: Self) -> Self {
        Self::new((self.x + other.x) / 2.0, (self.y + other.y) / 2.0)
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub w: Length,
    pub h: Length,
}

impl Size {
    pub const fn new(w: Length, h: Length) -> Self {
        Self { w, h }
    }

    /// The size after a quarter turn.
    pub const fn turned(self) -> Self {
        Self::new(self.h, self.w)
    }

    /// The rectangle of this size whose corner is the origin.
    pub const fn rect(self) -> Rect {
        Rect::new(Length::ZERO, Length::ZERO, self.w, self.h)
    }

    /// The rectangle of this size whose middle is a point.
    pub fn around(self, centre: Point) -> Rect {
        Rect::new(
            centre.x - self.w / 2.0,
            centre.y - self.h / 2.0,
            self.w,
            self.h,
        )
    }

    /// In square millimetres.
    pub fn area(self) -> f64 {
        self.w.0 * self.h.0
    }

    /// The largest factor at which it still fits `room`.
    pub fn scale_to_fit(self, room: Self) -> f64 {
        (room.w / self.w).min(room.h / self.h)
    }
}

impl Mul<f64> for Size {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.w * factor, self.h * factor)
    }
}

impl FromStr for Size {
    type Err = String;

    /// Reads `330x483mm` or `2.5in x 3.5in`.
    fn from_str(text: &str) -> Result<Self, String> {
        let Some((w, h)) = text.split_once(['x', 'X', '×']) else {
            return Err(format!(
                "`{text}` is not a size; write a width and a height, as in `50x70mm`"
            ));
        };
        let h = h.trim();
        let unit = &h[h.trim_end_matches(char::is_alphabetic).len()..];
        let height = h.parse()?;
        let width = w
            .parse()
            .or_else(|problem| format!("{w}{unit}").parse().or(Err(problem)))?;
        Ok(Self::new(width, height))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x {}", hundredths(self.w), self.h)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: Length,
    pub y: Length,
    pub w: Length,
    pub h: Length,
}

impl Rect {
    pub const fn new(x: Length, y: Length, w: Length, h: Length) -> Self {
        Self { x, y, w, h }
    }

    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    pub fn right(self) -> Length {
        self.x + self.w
    }

    pub fn bottom(self) -> Length {
        self.y + self.h
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// The top left corner.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            (self.x, self.y),
            (right, self.y),
            (right, bottom),
            (self.x, bottom),
        ]
        .map(|(x, y)| Point::new(x, y))
    }

    /// The rectangle with every side moved out by `by`.
    pub fn grown(self, by: Length) -> Self {
        Self::new(
            self.x - by,
            self.y - by,
            self.w + by * 2.0,
            self.h + by * 2.0,
        )
    }
}

impl Mul<f64> for Rect {
    type Output = Self;
    /// Scales it about the origin.
    fn mul(self, factor: f64) -> Self {
        Self::new(
            self.x * factor,
            self.y * factor,
            self.w * factor,
            self.h * factor,
        )
    }
}

/// A clockwise turn by right angles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    #[default]
    R0,
    R90,
    R180,
    R270,
}

impl Rotation {
    /// The turn by so many right angles, anticlockwise if negative.
    pub const fn quarters(quarters: i32) -> Self {
        [Self::R0, Self::R90, Self::R180, Self::R270][quarters.rem_euclid(4) as usize]
    }

    pub const fn degrees(self) -> u16 {
        self as u16 * 90
    }

    /// The size of something after this turn.
    pub const fn apply(self, size: Size) -> Size {
        match self {
            Self::R0 | Self::R180 => size,
            Self::R90 | Self::R270 => size.turned(),
        }
    }
}

impl Add for Rotation {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::quarters(self as i32 + other as i32)
    }
}

impl Neg for Rotation {
    type Output = Self;
    fn neg(self) -> Self {
        Self::quarters(-(self as i32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_type_them() {
        let cases = [
            ("45mm", 45.0),
            ("45 MM", 45.0),
            ("4,5cm", 45.0),
            ("2.5in", 63.5),
            ("72pt", 25.4),
        ];
        for (text, millimetres) in cases {
            assert_eq!(
                text.parse::<Length>().unwrap().rounded_mm(),
                millimetres,
                "{text}"
            );
        }
        for text in ["45", "mm", "45px", "NaNmm", "1e999mm", "1,2,3mm", ""] {
            assert!(text.parse::<Length>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_size_lends_its_last_unit_to_the_width() {
        assert_eq!("33x48.3cm".parse(), Ok(Size::new(mm(330.0), mm(483.0))));
        assert_eq!("1in × 20mm".parse(), Ok(Size::new(mm(25.4), mm(20.0))));
    }
}
