//! A TrueType font of blank glyphs, which carries the searchable text of a font without outlines.

const UNITS_PER_EM: u16 = 1000;

/// A font with one glyph for each of these advances, in thousandths of an em.
pub fn with_advances(advances: &[u16]) -> Vec<u8> {
    let count = advances.len() as u16;
    let widest = advances.iter().copied().max().unwrap_or(0);
    // Each table is a list of 16-bit words, which are 0 but for those that are set.
    let table = |length: usize, set: &[(usize, u16)]| {
        let mut words = vec![0; length];
        set.iter().for_each(|&(at, word)| words[at] = word);
        words
    };
    let version = (0, 1);
    let [magic_high, magic_low] = [(6, 0x5F0F), (7, 0x3CF5)];
    let head = table(27, &[version, magic_high, magic_low, (9, UNITS_PER_EM)]);
    let [ascent, caret_rise] = [(2, UNITS_PER_EM), (9, 1)];
    let hhea = table(18, &[version, ascent, (5, widest), caret_rise, (17, count)]);
    let hmtx = advances.iter().flat_map(|advance| [*advance, 0]).collect();
    assemble(&[
        (b"glyf", table(2, &[])),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"loca", table(advances.len() + 1, &[])),
        (b"maxp", table(16, &[version, (2, count)])),
    ])
}

/// A font file of four to seven tables, which are in the order of their tags.
fn assemble(tables: &[(&[u8; 4], Vec<u16>)]) -> Vec<u8> {
    let count = tables.len() as u16;
    let header = [1, 0, count, 64, 2, count * 16 - 64];
    let mut directory: Vec<u8> = header.into_iter().flat_map(u16::to_be_bytes).collect();
    let data_start = directory.len() + 16 * tables.len();
    let mut data = Vec::new();
    for (tag, words) in tables {
        let start = data.len();
        data.extend(words.iter().flat_map(|word| word.to_be_bytes()));
        data.resize(data.len().next_multiple_of(4), 0);
        let longs = data[start..].as_chunks().0.iter();
        let checksum = longs.fold(0, |sum, long| u32::from_be_bytes(*long).wrapping_add(sum));
        let (offset, length) = ((data_start + start) as u32, 2 * words.len() as u32);
        directory.extend(*tag);
        directory.extend([checksum, offset, length].map(u32::to_be_bytes).concat());
    }
    [directory, data].concat()
}
