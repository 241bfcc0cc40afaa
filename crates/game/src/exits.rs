//! The sides of a square or a hexagon that a tile's paths leave by.

/// The two shapes that have exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Compass {
    Square,
    Hex,
}

impl Compass {
    /// The names of the sides, clockwise.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Square => &["n", "e", "s", "w"],
            Self::Hex => &["ne", "e", "se", "sw", "w", "nw"],
        }
    }

    pub fn side(self, name: &str) -> Option<usize> {
        self.names()
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
    }

    /// Degrees clockwise from the right, from 0 up to 360.
    pub fn angle(self, side: usize) -> usize {
        let sides = self.names().len();
        (side + sides - 1) % sides * 360 / sides
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Exits {
    pub compass: Compass,
    sides: u8,
}

impl Exits {
    pub fn new(compass: Compass, sides: impl IntoIterator<Item = usize>) -> Self {
        Self {
            compass,
            sides: sides.into_iter().fold(0, |set, side| set | 1 << side),
        }
    }

    fn sides(self) -> impl Iterator<Item = usize> {
        (0..self.compass.names().len()).filter(move |side| self.sides & 1 << side != 0)
    }

    pub fn names(self) -> Vec<&'static str> {
        self.sides()
            .map(|side| self.compass.names()[side])
            .collect()
    }

    pub fn count(self) -> u32 {
        self.sides.count_ones()
    }

    /// The exits of `below` that are lost when this tile is laid over it in its best rotation.
    pub fn loses(self, below: Self) -> Self {
        if self.compass != below.compass {
            return below;
        }
        let all = self.compass.names().len();
        let turned = (0..all)
            .map(|steps| Self::new(self.compass, self.sides().map(|side| (side + steps) % all)));
        let lost = turned.map(|turned| Self {
            sides: below.sides & !turned.sides,
            ..below
        });
        lost.min_by_key(|lost| lost.count()).unwrap_or(below)
    }
}
