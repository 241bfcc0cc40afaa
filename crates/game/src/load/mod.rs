//! From the text of a game file to a [`Game`].

mod about;
mod assertions;
mod component;
mod construction;
mod drawn_shape;
mod extends;
mod items;
mod loader;
mod net;
mod pending_fields;
mod play;
mod rows;
mod setting;
mod sizes;
mod spreadsheet;
mod stack;
mod stray_fields;
mod tables;
mod tiles;
mod var_settings;

use std::sync::Arc;

use minijinja::Value;
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use punchboard_base::files::{Source, read_text};
use punchboard_base::limits;

pub use self::extends::with_base_files;
use self::loader::Loader;
use crate::document::{Content, Entry, Node};
use crate::game::Game;
use crate::item_table::ItemTable;
use crate::jinja::{Catalog, Engine};
use crate::language::Languages;
use crate::model::{Component, Construction, Edition};
use crate::overrides::{Override, RowChange};
use crate::rules::Rules;
use crate::value::carry;
use crate::var_setting::VarSetting;
use crate::{document, keys};

/// The newest format that this release reads.
const FORMAT: i64 = 1;

type Outcome<T> = Result<T, Diagnostic>;

/// Why a game could not be read at all.
#[derive(Debug)]
pub enum Unread {
    /// The call was wrong: a language that the game lacks, or a `--set` with no `=`.
    Usage(String),
    /// The game is at fault, and the diagnostics say how.
    Broken,
}

impl Game {
    /// Reads as much of the game as can be read. A component that cannot be is reported and left
    /// out.
    pub fn load(
        source: &Source,
        edition: &Edition,
        problems: &mut Diagnostics,
    ) -> Result<Self, Unread> {
        game(source, edition, problems)
    }
}

fn game(source: &Source, edition: &Edition, problems: &mut Diagnostics) -> Result<Game, Unread> {
    let overrides = edition.set.iter().map(|written| Override::parse(written));
    let overrides = overrides
        .collect::<Result<Vec<_>, _>>()
        .map_err(Unread::Usage)?;
    let (mut found, mut overridden) = (Diagnostics::default(), Vec::new());
    let game = stack::with_enough(|| {
        let (text, mut root) = read(source, &mut found).ok_or(Unread::Broken)?;
        let bases = found.ok(extends::bases(&*source.files, &root));
        let unprinted = extends::inherit(&mut root, bases.ok_or(Unread::Broken)?);
        let mut row_changes = Vec::new();
        for change in &overrides {
            if let Some(row_change) = change.as_row_change(&root) {
                overridden.push((row_change.value.span.clone(), change.written));
                row_changes.push(row_change);
            } else if let Some(span) = found.ok(change.apply(&mut root)) {
                overridden.push((span, change.written));
            }
        }
        load_document(
            source,
            edition,
            text,
            root,
            row_changes,
            &unprinted,
            &mut found,
        )
    });
    let mut found: Vec<Diagnostic> = found.into_iter().collect();
    found.sort_by_key(|problem| {
        (
            problem.file() != source.game_file,
            problem.file().to_string(),
            problem.line(),
        )
    });
    for problem in &mut found {
        if let Some((_, written)) = overridden.iter().rfind(|(span, _)| *span == problem.0.span) {
            problem
                .0
                .label
                .get_or_insert_with(|| format!("as changed by `--set {written}`"));
        }
    }
    problems.extend(found);
    game
}

fn read(source: &Source, problems: &mut Diagnostics) -> Option<(String, Node)> {
    let start = Span::line(source.game_file.as_str(), 1);
    let text = problems.ok(read_text(&*source.files, &source.game_file, &start))?;
    let parts = text.bytes().filter(|byte| b",=[{\n".contains(byte));
    if text.len() > limits::GAME_FILE_BYTES || parts.count() > limits::GAME_FILE_PARTS {
        let (megabytes, parts) = (limits::GAME_FILE_BYTES / 1_000_000, limits::GAME_FILE_PARTS);
        let fault = format!(
            "the game file is past the limit of {megabytes} MB, or of {parts} lines and values"
        );
        problems.push(Diagnostic::error(
            Code::Limit,
            &start,
            fault,
            "move the items into a spreadsheet",
        ));
        return None;
    }
    let root = document::parse(&source.game_file, &text)
        .map_err(|errors| problems.extend(errors))
        .ok()?;
    Some((text, root))
}

fn load_document(
    source: &Source,
    edition: &Edition,
    text: String,
    mut root: Node,
    row_changes: Vec<RowChange>,
    unprinted: &[Arc<str>],
    problems: &mut Diagnostics,
) -> Result<Game, Unread> {
    problems.ok(check_format(&root)).ok_or(Unread::Broken)?;
    if !check_tables(&mut root, problems) {
        return Err(Unread::Broken);
    }
    let mut languages = Languages::read(root.get("game"), problems);
    if let Some(wanted) = &edition.lang {
        languages.choose(wanted).map_err(Unread::Usage)?;
    }
    let loader = Loader::new(source, text, root, row_changes, languages, edition.ink);
    let game =
        var_settings::read(&loader).map(|settings| assemble(&loader, edition, settings, unprinted));
    problems.extend(loader.take_problems());
    game.ok_or(Unread::Broken)
}

fn check_format(root: &Node) -> Outcome<()> {
    let Some(format) = root.get("format") else {
        return Ok(());
    };
    let (fault, hint) = match format
        .plain()
        .filter(|value| value.is_integer())
        .and_then(Value::as_i64)
    {
        Some(FORMAT) => return Ok(()),
        Some(newer) if newer > FORMAT => (
            format!(
                "this game has format {newer}, which is newer than this Punchboard reads (format {FORMAT})"
            ),
            "update Punchboard".to_string(),
        ),
        _ => (
            "this is not a known format".into(),
            format!("write format = {FORMAT}"),
        ),
    };
    Err(Diagnostic::error(Code::BadValue, &format.span, fault, hint))
}

/// Adds any of the three main tables that is missing. Returns false if one is misspelt or is not a
/// table, since every later error would follow from that.
fn check_tables(root: &mut Node, problems: &mut Diagnostics) -> bool {
    let known = keys::names(keys::FILE);
    problems.extend(
        keys::unknown(root, &known)
            .into_iter()
            .map(|(error, _)| error),
    );
    let tables = ["game", "vars", "components"];
    let mut is_usable = keys::misspelt(root, &known, &tables).is_none();
    for key in tables {
        match root.get(key) {
            Some(table) if table.is_table() => {}
            Some(other) => {
                let hint = format!(
                    "start it with [{key}{}]",
                    if key == "components" { ".ID" } else { "" }
                );
                problems.push(Diagnostic::error(
                    Code::BadValue,
                    &other.span,
                    format!("`{key}` is not a table"),
                    hint,
                ));
                is_usable = false;
            }
            None => {
                let node = Arc::new(Node::new(Content::Table(Vec::new()), &root.span));
                if let Content::Table(entries) = &mut root.content {
                    entries.push(Entry {
                        key: key.into(),
                        span: root.span.clone(),
                        node,
                    });
                }
            }
        }
    }
    is_usable
}

fn assemble(
    loader: &Loader,
    edition: &Edition,
    settings: Vec<VarSetting>,
    unprinted: &[Arc<str>],
) -> Game {
    let (about, game) = about::read(loader);
    let vars = loader.table("vars").entries().iter().map(|entry| {
        let value = loader.shared(&entry.node, &format!("vars.{}", entry.key));
        (
            entry.key.clone(),
            value.unwrap_or_else(|error| carry(error).into()),
        )
    });
    let vars = Value::from_pairs(vars);
    tables::read_all(loader);
    let mut components = Vec::new();
    let mut unread = Vec::new();
    let mut rules = Rules::default();
    let mut catalog = Vec::new();
    for entry in loader.table("components").entries() {
        if !unprinted.contains(&entry.key) {
            let (component, component_rules) = component::read(loader, entry);
            match component {
                Some(component) => components.push(component),
                None => unread.push(entry.key.clone()),
            }
            rules.components.extend(component_rules);
        }
        catalog.push(CatalogEntry {
            id: entry.key.clone(),
            item_table: loader.item_table(entry),
            constructions: loader.constructions(entry),
        });
    }
    if unread.is_empty() {
        warn_if_empty(loader, &components, &about.span);
    }
    rules.assertions = assertions::read(loader, &loader.root);
    rules.play = play::read(loader);
    loader.warn_of_misspelt_fields();
    let globals = [
        ("game", game),
        ("vars", vars.clone()),
        ("ink", edition.ink.name().into()),
    ];
    let sources = loader.engine.sources.clone();
    let files = sources.files.clone();
    let engine = Engine::new(
        sources,
        Arc::new(catalog),
        &loader.tables,
        &loader.languages,
        globals,
    )
    .measuring_with(loader.text_measure.clone());
    Game {
        about,
        edition: edition.clone(),
        vars,
        settings,
        components,
        unread,
        tables: loader.tables.readable().collect(),
        sheets: loader.sheet_uses(),
        files,
        bundle: loader.bundle.clone(),
        rules,
        engine,
        unknown_fields: Default::default(),
        value_places: Default::default(),
    }
}

fn warn_if_empty(loader: &Loader, components: &[Component], span: &Span) {
    if components.iter().any(|component| component.count() > 0) {
        return;
    }
    let (fault, hint) = match components {
        [] => (
            "the game has no components",
            "add a [components.ID] table with a size and a template",
        ),
        _ => (
            "the game has no pieces",
            "give an item a count above 0, and each list in `each` a value",
        ),
    };
    loader.report(Diagnostic::warning(Code::BadValue, span, fault, hint));
}

/// A component as templates' functions find it, once the game is read.
struct CatalogEntry {
    id: Arc<str>,
    item_table: Outcome<Arc<ItemTable>>,
    constructions: Outcome<Arc<[Arc<Construction>]>>,
}

impl Catalog for Vec<CatalogEntry> {
    fn ids(&self) -> Vec<Arc<str>> {
        self.iter().map(|component| component.id.clone()).collect()
    }

    fn item_table(&self, id: &str) -> Option<Outcome<Arc<ItemTable>>> {
        self.iter()
            .find(|component| &*component.id == id)
            .map(|component| component.item_table.clone())
    }

    fn constructions(&self, id: &str) -> Option<Outcome<Arc<[Arc<Construction>]>>> {
        self.iter()
            .find(|component| &*component.id == id)
            .map(|component| component.constructions.clone())
    }
}
