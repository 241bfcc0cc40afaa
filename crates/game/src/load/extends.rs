//! Expansions: a game file laid over that of the game which it `extends`.

use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::files::path::Steps;
use punchboard_base::files::{Bytes, Files, GAME_FILE, Source, extension, read_text};

use super::Outcome;
use crate::document::{self, Content, Entry, Node};

/// How many games may extend each other in a row.
const MOST_BASES: usize = 8;
/// What an expansion takes from its base's `[game]`.
const SHARED_ABOUT: [&str; 5] = ["languages", "designers", "theme", "rulebook", "words"];
/// The keys of a component that say which items it has.
const ITEM_KEYS: [&str; 13] = [
    "items",
    "data",
    "each",
    "total",
    "link",
    "sheet",
    "id_column",
    "count_column",
    "hidden_rows",
    "rich_text",
    "header_row",
    "delimiter",
    "encoding",
];
const PATH_KEYS: [&str; 5] = ["template", "back", "data", "use", "shape"];

/// A game that is extended.
pub struct Base {
    /// From the expansion's game file, with a slash at its end.
    folder: String,
    root: Node,
}

/// The game that this one extends, the game that that extends, and so on.
pub fn bases(files: &dyn Files, root: &Node) -> Outcome<Vec<Base>> {
    let mut bases: Vec<Base> = Vec::new();
    loop {
        let (folder, latest) = bases
            .last()
            .map_or(("", root), |base| (&base.folder, &base.root));
        let Some(named) = latest.get("game").and_then(|game| game.get("extends")) else {
            return Ok(bases);
        };
        let bad =
            |fault: &str, hint: &str| Diagnostic::error(Code::BadValue, &named.span, fault, hint);
        if bases.len() == MOST_BASES {
            return Err(bad(
                "these games extend each other without end",
                "remove `extends` from the base game",
            ));
        }
        let written = named
            .plain()
            .and_then(|path| path.as_str())
            .filter(|_| named.expression().is_none());
        let written = written
            .ok_or_else(|| bad("`extends` must be a plain path", "write it as \"../base\""))?;
        let path = format!(
            "{folder}{}",
            written.trim().replace('\\', "/").trim_end_matches('/')
        );
        let path = if extension(&path) == "toml" {
            path
        } else {
            format!("{path}/{GAME_FILE}")
        };
        let text =
            read_text(files, &path, &named.span).map_err(|error| with_root_hint(error, &path))?;
        let root = document::parse(&path, &text).map_err(|mut errors| errors.swap_remove(0))?;
        let folder = path[..path.rfind('/').map_or(0, |at| at + 1)].to_owned();
        bases.push(Base { folder, root });
    }
}

fn with_root_hint(error: Diagnostic, path: &str) -> Diagnostic {
    match Steps::parse(path) {
        Ok(Steps {
            absolute: false,
            up: up @ 1..,
            ..
        }) if error.0.code == Code::OutsideRoot => {
            let root = vec![".."; up].join("/");
            let hint = format!(
                "add `--root GAME/{root}`, where GAME is this game's folder; from inside it, `--root {root}`"
            );
            Diagnostic::error(
                Code::OutsideRoot,
                &error.0.span,
                error.0.fault.clone(),
                hint,
            )
        }
        _ => error,
    }
}

/// The same game, in which a file that it lacks is looked for in its bases.
pub fn with_base_files(source: &Source) -> Source {
    let start = Span::line(&*source.game_file, 1);
    let text = read_text(&*source.files, &source.game_file, &start).ok();
    let text = text.filter(|text| text.contains("extends"));
    // Reading the game reports whatever goes wrong here.
    let root = text.and_then(|text| document::parse(&source.game_file, &text).ok());
    let bases = root.and_then(|root| bases(&*source.files, &root).ok());
    let folders: Vec<_> = bases
        .into_iter()
        .flatten()
        .map(|base| base.folder)
        .collect();
    if folders.is_empty() {
        return source.clone();
    }
    let own = source.files.clone();
    Source {
        files: Arc::new(WithBases { own, folders }),
        ..source.clone()
    }
}

struct WithBases {
    own: Arc<dyn Files>,
    folders: Vec<String>,
}

impl Files for WithBases {
    fn read(&self, path: &str, asked_by: &Span) -> Result<Bytes, Diagnostic> {
        self.own.read(path, asked_by).or_else(|error| {
            let folders = self
                .folders
                .iter()
                .filter(|_| error.0.code == Code::MissingFile);
            let mut found =
                folders.map(|folder| self.own.read(&format!("{folder}{path}"), asked_by));
            found.find_map(Result::ok).ok_or(error)
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut paths = self.own.list(folder);
        for base in self.folders.iter().filter(|_| !folder.contains(':')) {
            let listed = self.own.list(&format!("{base}{folder}"));
            let names = listed.iter().filter_map(|path| path.rsplit('/').next());
            paths.extend(names.map(|name| format!("{folder}/{name}")));
        }
        paths.sort();
        paths.dedup();
        paths
    }
}

/// Adds what a game takes from its bases. It gives the components that only they have, which can
/// be counted but are not printed.
pub fn inherit(root: &mut Node, bases: Vec<Base>) -> Vec<Arc<str>> {
    let mut unprinted = Vec::new();
    for Base { folder, root: base } in bases {
        for entry in base.entries() {
            let mut entry = entry.clone();
            let table = Arc::make_mut(&mut entry.node);
            match &*entry.key {
                "game" => keep(table, |key| SHARED_ABOUT.contains(&key)),
                "vars" | "settings" => {}
                "tables" => prefix_paths(table, &folder),
                "components" => {
                    prefix_paths(table, &folder);
                    let own = root.get("components");
                    for component in entries(table) {
                        match own.and_then(|own| own.get(&component.key)) {
                            Some(_) => keep(Arc::make_mut(&mut component.node), |key| {
                                !ITEM_KEYS.contains(&key)
                            }),
                            None => unprinted.push(component.key.clone()),
                        }
                    }
                }
                _ => continue,
            }
            fill_in(root, entry);
        }
    }
    unprinted
}

fn entries(table: &mut Node) -> &mut [Entry] {
    match &mut table.content {
        Content::Table(entries) => entries,
        _ => &mut [],
    }
}

fn keep(table: &mut Node, is_kept: impl Fn(&str) -> bool) {
    if let Content::Table(entries) = &mut table.content {
        entries.retain(|entry| is_kept(&entry.key));
    }
}

/// Gives a table an entry that it lacks, or else the keys that its own entry lacks.
fn fill_in(table: &mut Node, from: Entry) {
    let Content::Table(entries) = &mut table.content else {
        return;
    };
    match entries.iter_mut().find(|own| own.key == from.key) {
        None => entries.push(from),
        Some(own) => {
            for inner in from.node.entries() {
                fill_in(Arc::make_mut(&mut own.node), inner.clone());
            }
        }
    }
}

/// Makes the files that a base names its own, even where the expansion has one of the same name.
fn prefix_paths(node: &mut Node, folder: &str) {
    match &mut node.content {
        Content::Plain(_) => {}
        Content::List(nodes) => nodes
            .iter_mut()
            .for_each(|node| prefix_paths(Arc::make_mut(node), folder)),
        Content::Table(entries) => {
            for Entry { key, node, .. } in entries {
                let path = node.plain().and_then(|path| path.as_str());
                let is_file = |path: &&str| {
                    PATH_KEYS.contains(&&**key)
                        && !path.contains([':', '{', ' '])
                        && !extension(path).is_empty()
                };
                match path.filter(is_file).map(|path| format!("{folder}{path}")) {
                    Some(path) => Arc::make_mut(node).content = Content::Plain(path.into()),
                    None => prefix_paths(Arc::make_mut(node), folder),
                }
            }
        }
    }
}
