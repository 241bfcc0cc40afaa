//! Short decimal numbers for PDF and SVG.

use tiny_skia::Rect;

/// Appends a number rounded to so many decimals, with no needless zero and never an exponent.
#[inline]
pub fn push(out: &mut Vec<u8>, number: f32, decimals: u32) {
    const LARGEST: f64 = 1e9;
    let scaled = f64::from(number).clamp(-LARGEST, LARGEST) * f64::from(10u32.pow(decimals));
    let (mut digits, mut decimals) = ((scaled.abs() + 0.5) as u64, decimals as usize);
    if digits == 0 {
        return out.push(b'0');
    }
    while decimals > 0 && digits % 10 == 0 {
        (digits, decimals) = (digits / 10, decimals - 1);
    }
    let (mut text, mut start) = ([0; 24], 24);
    let mut prepend = |byte| {
        start -= 1;
        text[start] = byte;
    };
    while digits > 0 || decimals > 0 {
        prepend(b'0' + (digits % 10) as u8);
        if decimals == 1 {
            prepend(b'.');
        }
        (digits, decimals) = (digits / 10, decimals.saturating_sub(1));
    }
    if scaled < 0.0 {
        prepend(b'-');
    }
    out.extend_from_slice(&text[start..]);
}

/// The number as [`push`] writes it.
#[inline]
pub fn rounded(number: f32, decimals: u32) -> f32 {
    let scale = f64::from(10u32.pow(decimals));
    ((f64::from(number) * scale).round() / scale) as f32
}

/// The decimals that keep a length of about this size to a few parts in ten thousand.
pub fn decimals(size: f32) -> u32 {
    match size.abs() {
        20.0.. => 2,
        2.0.. => 3,
        0.2.. => 4,
        0.002.. => 6,
        _ => 9,
    }
}

/// The decimals for the points of a path with these bounds.
pub fn decimals_for(bounds: Rect) -> u32 {
    decimals(bounds.width().max(bounds.height()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short_and_plain() {
        let cases = [
            (0.0, "0"),
            (-0.0001, "0"),
            (0.05, ".05"),
            (-1.5, "-1.5"),
            (100.0, "100"),
            (9.9996, "10"),
        ];
        for (number, expected) in cases
            .into_iter()
            .chain([(f32::NAN, "0"), (1e30, "1000000000")])
        {
            let mut text = Vec::new();
            super::push(&mut text, number, 3);
            assert_eq!(text, expected.as_bytes(), "{number}");
        }
    }
}
