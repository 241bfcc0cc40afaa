//! No crate's top-level modules import each other in a cycle. Cargo sees to the crates themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The modules that each module imports.
use crate::support::files_of_type;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// A file's code without its comments and its tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests.lines().map(str::trim);
    lines.filter(|line| !line.starts_with("//")).collect()
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first name of each path in `a::b` or in `{a::b, c::{d, e}}`, at the start of the text.
fn first_names(text: &str) -> Vec<&str> {
    if !text.starts_with('{') {
        return text.split(|letter| !is_in_name(letter)).take(1).collect();
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, letter) in text.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (letter, depth) {
            (_, 0) => break,
            ('{' | ',', 1) => names.extend(first_names(text[at + 1..].trim_start())),
            _ => {}
        }
    }
    names
}

/// The module that each name comes from which `lib.rs` imports.
fn reexports(source: &Path) -> BTreeMap<String, String> {
    let mut homes = BTreeMap::new();
    for statement in code(&source.join("lib.rs")).split(';') {
        let Some((_, path)) = statement.split_once("use ") else {
            continue;
        };
        let path = path
            .trim_start_matches("self::")
            .trim_start_matches("crate::");
        let mut names = path.split(|letter| !is_in_name(letter));
        let module = names.next().unwrap();
        for name in names.filter(|name| !name.is_empty()) {
            homes.insert(name.to_owned(), module.to_owned());
        }
    }
    homes
}

fn imports(source: &Path) -> Imports {
    let homes = reexports(source);
    let is_module = |name: &str| {
        let path = source.join(name);
        path.is_dir() || path.with_extension("rs").is_file()
    };
    let mut imports = Imports::new();
    for file in files_of_type(source, "rs") {
        let path = file.strip_prefix(source).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).collect();
        let module = parts[0];
        if ["lib", "main"].contains(&module) || parts.contains(&"tests") {
            continue;
        }
        let depth = parts.len() - usize::from(parts.ends_with(&["mod"]));
        let code = code(&file).replace(&"super::".repeat(depth), "crate::");
        for name in code.split("crate::").skip(1).flat_map(first_names) {
            let home = match homes.get(name) {
                Some(home) if !is_module(name) => home,
                _ => name,
            };
            if home != module && !home.is_empty() && is_module(home) {
                let imported = imports.entry(module.into()).or_default();
                imported.insert(home.into());
            }
        }
    }
    imports
}

/// What is left after removing, again and again, the modules that cannot be part of a cycle.
fn cycles(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|module, imported| {
            imported.retain(|other| before.contains_key(other));
            !imported.is_empty() && before.values().any(|others| others.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap();
    let found: Vec<_> = crates
        .map(|entry| entry.unwrap().path())
        .chain([root.to_owned()])
        .map(|folder| (cycles(imports(&folder.join("src"))), folder))
        .filter(|(cycles, _)| !cycles.is_empty())
        .collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_cycle_is_found_through_braces_super_and_reexports() {
    let work = crate::support::WorkFolder::empty();
    work.write("lib.rs", "pub use self::a::{Other, Thing};");
    work.write("a.rs", "use crate::{d::{x, y}, b::z};");
    work.write("b/inner.rs", "use super::super::c::w;");
    work.write("c/mod.rs", "use crate::Thing;");
    work.write("d.rs", "// use crate::a;");
    let found = cycles(imports(&work.path("")));
    assert_eq!(Vec::from_iter(found.keys()), ["a", "b", "c"]);
}
