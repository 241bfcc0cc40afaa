//! Compresses bytes in the zlib format, as a `FlateDecode` stream holds them.

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    compress(bytes, Effort::Usual)
}

/// For the samples of pictures, where more effort takes long and gains little.
pub fn deflate_quickly(bytes: &[u8]) -> Vec<u8> {
    compress(bytes, Effort::Least)
}

/// The levels of zlib.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    Least = 1,
    Usual = 4,
}

#[cfg(not(target_family = "wasm"))]
fn compress(bytes: &[u8], effort: Effort) -> Vec<u8> {
    use std::cell::RefCell;

    use libdeflater::{CompressionLvl, Compressor};

    fn compressor(effort: Effort) -> RefCell<Compressor> {
        Compressor::new(CompressionLvl::new(effort as i32).expect("zlib has this level")).into()
    }
    thread_local! {
        // Making one for each page would take longer than the page, and fragment the heap.
        static USUAL: RefCell<Compressor> = compressor(Effort::Usual);
        static LEAST: RefCell<Compressor> = compressor(Effort::Least);
    }
    let compressor = if effort == Effort::Usual {
        &USUAL
    } else {
        &LEAST
    };
    compressor.with_borrow_mut(|compressor| {
        let mut deflated = vec![0; compressor.zlib_compress_bound(bytes.len())];
        let length = compressor
            .zlib_compress(bytes, &mut deflated)
            .expect("the bound leaves room");
        deflated[..length].to_vec()
    })
}

#[cfg(target_family = "wasm")]
fn compress(bytes: &[u8], effort: Effort) -> Vec<u8> {
    use std::io::Write;

    let level = flate2::Compression::new(effort as u32);
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), level);
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .expect("memory can be written to")
}
