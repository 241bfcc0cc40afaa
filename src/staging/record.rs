//! The hidden file that says what Punchboard wrote in an output folder, and with which bytes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use punchboard_base::digest::Digest;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

const FILE_NAME: &str = ".punchboard.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Content {
    format: u32,
    /// Each file's digest, by its path from the folder.
    files: BTreeMap<String, String>,
}

/// A folder's record. Other runs wait for as long as it is held.
pub struct Record {
    path: PathBuf,
    file: File,
    /// None if the folder has no record that can be read.
    files: Option<BTreeMap<String, String>>,
}

impl Record {
    pub fn lock(folder: &Path) -> io::Result<Self> {
        let path = folder.join(FILE_NAME);
        if path.symlink_metadata().is_ok_and(|about| !about.is_file()) {
            return Err(io::Error::other(format!(
                "{FILE_NAME} in it is not an ordinary file"
            )));
        }
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)?;
        // Some network drives have no locks. Writing to them must still work.
        let _ = file.lock();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let content = serde_json::from_slice::<Content>(&bytes)
            .ok()
            .filter(|content| content.format == FORMAT);
        let mut files = content.map(|content| content.files);
        if let Some(files) = &mut files {
            files.retain(|name, _| {
                Path::new(name)
                    .components()
                    .all(|step| matches!(step, Component::Normal(_)))
            });
        }
        Ok(Self { path, file, files })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.files.is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flatten().map(|(name, _)| name.as_str())
    }

    /// Whether a file was written with these bytes; none if it is not recorded at all.
    pub fn matches(&self, name: &str, digest: Digest) -> Option<bool> {
        Some(*self.files.as_ref()?.get(name)? == digest.to_string())
    }

    /// Writes the record again, in place, since a new file would not be the one that is locked.
    pub fn update(
        &mut self,
        forgotten: &[String],
        written: impl Iterator<Item = (String, Digest)>,
    ) -> io::Result<()> {
        let mut files = self.files.clone().unwrap_or_default();
        for name in forgotten {
            files.remove(name);
        }
        files.extend(written.map(|(name, digest)| (name, digest.to_string())));
        let bytes = serde_json::to_vec_pretty(&Content {
            format: FORMAT,
            files,
        })?;
        self.file.rewind()?;
        self.file.write_all(&bytes)?;
        self.file.set_len(bytes.len() as u64)
    }
}

impl Drop for Record {
    /// A run that changed nothing leaves no empty record behind.
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|about| about.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The digest of an ordinary file; none for a link, a folder or a file that cannot be read.
pub fn digest_of_file(path: &Path) -> Option<Digest> {
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    let mut digesting = Digesting::new(io::sink());
    io::copy(&mut File::open(path).ok()?, &mut digesting).ok()?;
    Some(digesting.digest())
}

/// Passes bytes on, and works out their digest.
pub struct Digesting<W> {
    out: W,
    hasher: Xxh3Default,
}

impl<W> Digesting<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            hasher: Xxh3Default::new(),
        }
    }

    pub fn digest(&self) -> Digest {
        Digest(self.hasher.digest128())
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.hasher.update(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
