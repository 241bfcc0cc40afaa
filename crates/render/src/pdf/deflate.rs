//! Compresses bytes in the zlib format, as a `FlateDecode` stream holds them.

#[cfg(not(target_family = "wasm"))]
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    use std::cell::RefCell;

    use libdeflater::{CompressionLvl, Compressor};

    thread_local! {
        // Making one for each page would take longer than the page, and fragment the heap.
        static COMPRESSOR: RefCell<Compressor> =
            RefCell::new(Compressor::new(CompressionLvl::default()));
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        let mut deflated = vec![0; compressor.zlib_compress_bound(bytes.len())];
        let length = compressor
            .zlib_compress(bytes, &mut deflated)
            .expect("the bound leaves room");
        deflated[..length].to_vec()
    })
}

#[cfg(target_family = "wasm")]
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;

    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .expect("memory can be written to")
}
