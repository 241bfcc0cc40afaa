//! Files in a folder on disk, and never outside the root.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use punchboard_base::diagnostic::{Code, Diagnostic, Span, nearest};
use punchboard_base::files::path::{Refusal, Steps, join};
use punchboard_base::files::{Bytes, Files, is_litter};
use punchboard_base::limits;
use punchboard_base::parallel::lock;

/// A suggestion searches a whole folder, so only this many missing files get one.
const MOST_SUGGESTIONS: usize = 200;

/// The names in a folder, by their lower case.
type Listing = BTreeMap<String, String>;

/// A game's folder. Both paths are free of links.
pub struct Folder {
    folder: PathBuf,
    root: PathBuf,
    touched: Mutex<BTreeSet<PathBuf>>,
    listings: Mutex<BTreeMap<PathBuf, Arc<Listing>>>,
    missing_files: AtomicUsize,
}

impl Folder {
    pub fn new(folder: &Path, root: Option<&Path>, span: &Span) -> Result<Self, Diagnostic> {
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|why| unreadable(why).explain(&path.to_string_lossy(), span))
        };
        let (root, folder) = (real(root.unwrap_or(folder))?, real(folder)?);
        if !folder.starts_with(&root) {
            let hint = "give --root a folder that holds the game";
            return Err(Diagnostic::error(
                Code::OutsideRoot,
                span,
                "the game is outside --root",
                hint,
            ));
        }
        Ok(Self {
            folder,
            root,
            touched: Mutex::default(),
            listings: Mutex::default(),
            missing_files: 0.into(),
        })
    }

    /// Every place on disk that was read, listed or looked for so far.
    pub fn touched(&self) -> Vec<PathBuf> {
        lock(&self.touched).iter().cloned().collect()
    }

    /// The place on disk of a path. The disk is consulted only if the path as written stays
    /// inside the root.
    fn locate(&self, path: &str) -> Result<PathBuf, Refusal> {
        let steps = Steps::parse(path)?;
        let start = if steps.absolute {
            Some(Path::new("/"))
        } else {
            self.folder.ancestors().nth(steps.up)
        };
        let mut wanted = start.ok_or(Refusal::Outside)?.to_path_buf();
        wanted.extend(steps.names);
        let inside = wanted.strip_prefix(&self.root).or(Err(Refusal::Outside))?;
        let mut names = inside.iter().map(|name| name.to_string_lossy());
        let found = match wanted.canonicalize() {
            Ok(real) => self.require_inside_root(real),
            Err(_) => names.try_fold(self.root.clone(), |folder, name| {
                self.find_entry(&folder, &name)
            }),
        };
        let mut touched = lock(&self.touched);
        touched.extend(found.as_ref().ok().cloned());
        touched.insert(wanted.clone());
        found
    }

    /// The entry of a folder that has this name, in any letter case.
    fn find_entry(&self, folder: &Path, name: &str) -> Result<PathBuf, Refusal> {
        let mut entry = folder.join(name);
        if entry.symlink_metadata().is_err() {
            let known = Arc::clone(
                lock(&self.listings)
                    .entry(folder.into())
                    .or_insert_with(|| Arc::new(listing(folder))),
            );
            entry = folder.join(
                known
                    .get(&name.to_lowercase())
                    .ok_or_else(|| self.missing(name, &known))?,
            );
        }
        match entry.canonicalize() {
            Ok(real) => self.require_inside_root(real),
            Err(_) if entry.is_symlink() => Err(Refusal::LinkOutside),
            Err(why) => Err(unreadable(why)),
        }
    }

    fn require_inside_root(&self, real: PathBuf) -> Result<PathBuf, Refusal> {
        if real.starts_with(&self.root) {
            Ok(real)
        } else {
            Err(Refusal::LinkOutside)
        }
    }

    fn missing(&self, name: &str, known: &Listing) -> Refusal {
        if name.len() > 255
            || self.missing_files.fetch_add(1, Ordering::Relaxed) >= MOST_SUGGESTIONS
        {
            return Refusal::Missing(None);
        }
        let names = || known.values().map(String::as_str);
        let same_stem =
            names().find(|other| Path::new(other).file_stem() == Path::new(name).file_stem());
        Refusal::Missing(same_stem.or_else(|| nearest(name, names())).map(Into::into))
    }
}

impl Files for Folder {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic> {
        let bytes = self.locate(path).and_then(|real| contents(&real));
        bytes
            .map(Bytes::from)
            .map_err(|why| why.explain(path, asked_by))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(real) = self.locate(folder) else {
            return Vec::new();
        };
        names(&real)
            .filter(|name| !real.join(name).is_dir())
            .map(|name| join(folder, &name))
            .collect()
    }
}

/// The entry of a folder that has this lower-case name, in any letter case.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = Some(folder.join(name)).filter(|path| path.exists());
    exact.or_else(|| listing(folder).get(name).map(|name| folder.join(name)))
}

/// A whole file, within the limit on size.
pub fn contents(real: &Path) -> Result<Vec<u8>, Refusal> {
    // Opening a pipe would wait for ever, so the kind of file is checked first.
    let metadata = real.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Refusal::NotAFile);
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(Refusal::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = File::open(real).map_err(unreadable)?;
    file.take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        Err(Refusal::TooLarge)
    } else {
        Ok(bytes)
    }
}

/// The sorted names in a folder, without litter.
fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !is_litter(name))
        .collect::<BTreeSet<_>>()
        .into_iter()
}

fn listing(folder: &Path) -> Listing {
    names(folder)
        .map(|name| (name.to_lowercase(), name))
        .collect()
}

fn unreadable(why: io::Error) -> Refusal {
    match why.kind() {
        io::ErrorKind::NotFound => Refusal::Missing(None),
        kind => Refusal::Unreadable(kind.to_string()),
    }
}
