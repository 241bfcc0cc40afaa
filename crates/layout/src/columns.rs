//! Columns of a page or a table, and how they share a width.

use punchboard_base::units::{Length, Rect};

/// A horizontal range of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    pub x: Length,
    pub w: Length,
}

impl Column {
    pub fn right(self) -> Length {
        self.x + self.w
    }

    pub fn middle(self) -> Length {
        self.x + self.w / 2.0
    }

    pub fn inset(self, left: Length, right: Length) -> Self {
        Self {
            x: self.x + left,
            w: self.w - left - right,
        }
    }

    /// A column of width `w` about the same middle.
    pub fn centred(self, w: Length) -> Self {
        Self {
            x: self.middle() - w / 2.0,
            w,
        }
    }

    pub fn rect(self, y: Length, h: Length) -> Rect {
        Rect::new(self.x, y, self.w, h)
    }
}

/// The widths that some content can use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// The width of its longest word.
    pub least: Length,
    /// Its width without wrapping.
    pub most: Length,
}

/// Shares `width` among columns. Short columns stay on one line, and the long ones wrap in what is
/// left.
pub fn share_width(extents: &[Extent], width: Length) -> Vec<Length> {
    let natural: Length = extents.iter().map(|extent| extent.most).sum();
    if natural.fits(width) {
        let spare = (width - natural) / extents.len() as f64;
        return extents.iter().map(|extent| extent.most + spare).collect();
    }
    // Widths grow with the square root of the content, which keeps rows low.
    let widths_at = |level: f64| {
        extents.iter().map(move |&Extent { least, most }| {
            let share = level * (most / natural).sqrt();
            (width * share).min(most).max(least)
        })
    };
    let (mut low, mut high) = (0.0, natural / width);
    for _ in 0..40 {
        let level = f64::midpoint(low, high);
        if widths_at(level).sum::<Length>() <= width {
            low = level
        } else {
            high = level
        }
    }
    widths_at(low).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use punchboard_base::units::mm;

    use super::*;

    fn extent(least: f64, most: f64) -> Extent {
        Extent {
            least: mm(least),
            most: mm(most),
        }
    }

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(5, 256))]

        #[test]
        fn columns_fill_the_table_and_cut_no_word(
            columns in prop::collection::vec((4.0..30.0, 0.0..400.0), 1..9),
            spare in 0.0..200.0,
        ) {
            let extents: Vec<_> =
                columns.iter().map(|&(word, more)| extent(word, word + more)).collect();
            let width = extents.iter().map(|extent| extent.least).sum::<Length>() + mm(spare);
            let widths = share_width(&extents, width);
            prop_assert!((widths.iter().copied().sum::<Length>() - width).abs() < mm(0.01));
            prop_assert!(extents.iter().zip(widths).all(|(extent, width)| extent.least.fits(width)));
        }
    }

    #[test]
    fn a_short_column_does_not_wrap_beside_a_long_one() {
        let widths = share_width(&[extent(12.0, 25.0), extent(20.0, 400.0)], mm(150.0));
        assert_eq!(widths[0], mm(25.0));
    }
}
