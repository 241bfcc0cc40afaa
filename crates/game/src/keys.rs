//! The keys that each table of a game file takes. The checks and the schema come from these.

use punchboard_base::diagnostic::{Code, Diagnostic, nearest, suggest};

use crate::document::{Entry, Node};

/// A key of a table.
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
}

/// What a key holds. Any of these may also be an expression, or a table by language.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Texts,
    Path,
    Colour,
    Truth,
    /// A whole number, from 0.
    Whole,
    Length,
    Lengths,
    Size,
    OneOf(&'static [&'static str]),
    /// A list of any values, or a table of texts.
    Choices,
    /// A table whose keys are the designer's own.
    Free,
    /// A table with these keys and no others.
    Table(&'static [Key]),
    /// A table with these keys and any others.
    Open(&'static [Key]),
    List(&'static Kind),
    /// A truth value, or else this.
    TruthOr(&'static Kind),
    /// A table of these, by id.
    ById(&'static Kind),
}

const fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, kind, about }
}

pub const FILE: &[Key] = &[
    key("format", Kind::Whole, "The version of the file format: 1."),
    key(
        "game",
        Kind::Table(GAME),
        "What the game is called, and who made it.",
    ),
    key(
        "vars",
        Kind::Free,
        "Values that the art, the rules and the checks share.",
    ),
    key(
        "settings",
        Kind::ById(&Kind::Table(SETTING)),
        "The vars that players may change, by name.",
    ),
    key(
        "components",
        Kind::ById(&Kind::Table(COMPONENT)),
        "The kinds of pieces, by id.",
    ),
    key(
        "tables",
        Kind::ById(&Kind::Table(TABLE)),
        "Rows that are data and no pieces, such as factions or keywords, by id.",
    ),
    key(
        "checks",
        Kind::List(&Kind::Table(CHECK)),
        "Assertions that must hold before anything is printed.",
    ),
];

pub const SETTING: &[Key] = &[
    key("label", Kind::Text, "What the page calls it."),
    key("help", Kind::Text, "One sentence on what it changes."),
    key("min", Kind::Text, "The least number or length."),
    key("max", Kind::Text, "The greatest number or length."),
    key(
        "step",
        Kind::Text,
        "1 for whole numbers; counted from `min`.",
    ),
    key("unit", Kind::Text, "Shown beside the label."),
    key(
        "choices",
        Kind::Choices,
        "A list of values, or labels by value.",
    ),
    key(
        "fewest",
        Kind::Whole,
        "Makes it a list of at least so many.",
    ),
    key("most", Kind::Whole, "Makes it a list of at most so many."),
];

pub const GAME: &[Key] = &[
    key("id", Kind::Text, "Names the output folder."),
    key("title", Kind::Text, "The name that players see."),
    key(
        "languages",
        Kind::Texts,
        "Language codes; the first is the default.",
    ),
    key("rules", Kind::Path, "The rulebook, a Markdown file."),
    key(
        "tagline",
        Kind::Text,
        "One sentence for the kit's first page.",
    ),
    key("designers", Kind::Texts, "Who made the game."),
    key("players", Kind::Text, "How many may play, such as 2–4."),
    key("age", Kind::Text, "From what age, such as 12+."),
    key(
        "duration",
        Kind::Text,
        "How long a game takes, such as 45 min.",
    ),
    key(
        "cover",
        Kind::Path,
        "A template that pictures the game, 180 x 100 mm.",
    ),
    key(
        "extends",
        Kind::Path,
        "The folder of the game that this is an expansion of.",
    ),
    key(
        "rulebook",
        Kind::Table(RULEBOOK),
        "The rulebook's paper and layout.",
    ),
    key(
        "play",
        Kind::Table(PLAY),
        "The rules as a script, for `playtest` and the table.",
    ),
    key("print", Kind::Table(PRINT), "Its usual printing flags."),
    key(
        "words",
        Kind::Free,
        "In place of the kit's and the rulebook's own words.",
    ),
    key(
        "theme",
        Kind::Table(THEME),
        "Fonts and colours of the kit's first pages and the rulebook.",
    ),
];

pub const PLAY: &[Key] = &[
    key("script", Kind::Path, "The rules, in Rhai."),
    key("seats", Kind::List(&Kind::Whole), "The numbers of players."),
    key(
        "most_moves",
        Kind::Whole,
        "A game that takes more moves is stuck.",
    ),
    key(
        "checks",
        Kind::List(&Kind::Table(CHECK)),
        "Assertions about each `run` of a playtest.",
    ),
];

pub const PRINT: &[Key] = &[
    key("paper", Kind::Text, "A name such as letter, or a size."),
    key("landscape", Kind::Truth, "Pages that are wider than tall."),
    key("margin", Kind::Length, "The edge that stays blank."),
    key(
        "sides",
        Kind::OneOf(&["long", "short", "fold", "fronts"]),
        "How backs get behind their fronts.",
    ),
    key(
        "hexes",
        Kind::OneOf(&["straight", "honeycomb"]),
        "How hexagons lie.",
    ),
    key("registration", Kind::Truth, "A cutting machine's marks."),
    key(
        "registration_inset",
        Kind::Length,
        "Their distance from the edge.",
    ),
    key(
        "registration_size",
        Kind::Length,
        "The length of their arms.",
    ),
    key("registration_corners", Kind::Whole, "3 or 4."),
    key(
        "flaps",
        Kind::Truth,
        "Glue flaps on the parts of large pieces.",
    ),
    key("gap", Kind::Lengths, "The room between neighbours."),
    key(
        "bleed",
        Kind::OneOf(&["each", "outer", "none"]),
        "Where bleed is printed.",
    ),
    key("grid", Kind::Text, "Fixed columns and rows, such as 3x3."),
    key(
        "origin",
        Kind::Lengths,
        "The corner of the grid's first piece.",
    ),
    key(
        "marks",
        Kind::OneOf(&["corners", "lines", "edges", "none"]),
        "What shows where to cut.",
    ),
    key(
        "mark_length",
        Kind::Length,
        "How far a mark runs past the bleed.",
    ),
    key("back_marks", Kind::Truth, "Marks on the backs too."),
    key(
        "order",
        Kind::OneOf(&[
            "sheets",
            "fronts-first",
            "backs-reversed",
            "fronts",
            "backs",
        ]),
        "The order of the pages.",
    ),
    key(
        "one_sided_file",
        Kind::Truth,
        "A file of their own for one-sided sheets.",
    ),
    key(
        "cover",
        Kind::Truth,
        "Whether the kit has a cover and a tick list.",
    ),
    key("copies", Kind::Whole, "How many sets are printed."),
    key(
        "dpi",
        Kind::Whole,
        "The most pixels to the inch of any picture.",
    ),
];

pub const RULEBOOK: &[Key] = &[
    key(
        "paper",
        Kind::Size,
        "Its own page size, in place of the kit's.",
    ),
    key("columns", Kind::Whole, "1 or 2."),
    key(
        "contents",
        Kind::Truth,
        "Lists the sections with their pages.",
    ),
    key(
        "booklet",
        Kind::Truth,
        "Also writes it as a booklet to fold.",
    ),
];

pub const THEME: &[Key] = &[
    key("display_font", Kind::Text, "The font family of headings."),
    key("text_font", Kind::Text, "The font family of running text."),
    key("text_colour", Kind::Colour, "Running text, on white."),
    key(
        "accent_colour",
        Kind::Colour,
        "Headings and rules, on white.",
    ),
    key(
        "tint_colour",
        Kind::Colour,
        "A pale ground for boxes and table rows.",
    ),
];

pub const SHAPES: &[&str] = &["rect", "circle", "hex"];

pub const COMPONENT: &[Key] = &[
    key("name", Kind::Text, "What the kit and the rulebook call it."),
    key("note", Kind::Text, "A sentence on how to assemble it."),
    key(
        "size",
        Kind::Size,
        "Width and height, one length for both, or a name such as poker.",
    ),
    ROTATE,
    key(
        "shape",
        Kind::Text,
        "rect, circle, hex, a shape of the library such as meeple, or an SVG file.",
    ),
    key("radius", Kind::Length, "Rounds a rect's corners."),
    key("template", Kind::Path, "The SVG template of the front."),
    key("back", Kind::Path, "The SVG template of the back."),
    key(
        "bleed",
        Kind::Length,
        "Art printed beyond the cut; at 0mm neighbours share one cut.",
    ),
    key(
        "safe",
        Kind::Length,
        "Text nearer than this to a cut gets a warning.",
    ),
    key("total", Kind::Whole, "What the items must add up to."),
    key(
        "hidden",
        Kind::Truth,
        "Nobody may tell the items apart from behind.",
    ),
    key(
        "back_shows",
        Kind::Texts,
        "Fields in which a hidden component's backs may differ.",
    ),
    key(
        "items",
        Kind::List(&Kind::Open(ITEM)),
        "The items, or an expression that gives them.",
    ),
    key(
        "data",
        Kind::Path,
        "A spreadsheet with one item to a row: .csv, .tsv, .xlsx, .xls, .ods or .json.",
    ),
    SHEET,
    LINK,
    key(
        "id_column",
        Kind::TruthOr(&Kind::Text),
        "The column that holds each row's id, or false for none.",
    ),
    key(
        "count_column",
        Kind::TruthOr(&Kind::Text),
        "The column that holds each row's count, or false for none.",
    ),
    HIDDEN_ROWS,
    RICH_TEXT,
    HEADER_ROW,
    DELIMITER,
    ENCODING,
    DECIMAL,
    key(
        "each",
        Kind::Free,
        "Lists by field name; makes one item per combination.",
    ),
    key("count", Kind::Whole, "The count of items that give none."),
    key(
        "fields",
        Kind::Free,
        "Fields that every item gets, unless it has its own.",
    ),
    key(
        "seams",
        Kind::Table(SEAMS),
        "Where a piece larger than the paper may be split.",
    ),
    key(
        "net",
        Kind::Open(NET),
        "Makes a folded piece, in place of size.",
    ),
];

pub const TABLE: &[Key] = &[
    key("data", Kind::Path, "The spreadsheet that holds the rows."),
    key(
        "key",
        Kind::Text,
        "The column that tells the rows apart; by default the first.",
    ),
    SHEET,
    LINK,
    HIDDEN_ROWS,
    RICH_TEXT,
    HEADER_ROW,
    DELIMITER,
    ENCODING,
    DECIMAL,
];

// Components and tables share these keys, which say how a spreadsheet is read.
const LINK: Key = key(
    "link",
    Kind::Text,
    "The address of a published sheet, which the editor's Refresh copies into `data`.",
);
const SHEET: Key = key("sheet", Kind::Text, "Which sheet of the workbook to read.");
const HIDDEN_ROWS: Key = key(
    "hidden_rows",
    Kind::OneOf(&["keep", "skip"]),
    "Whether to read the rows that the workbook hides or filters out.",
);
const RICH_TEXT: Key = key(
    "rich_text",
    Kind::TruthOr(&Kind::Texts),
    "The columns whose bold, italics and colours are kept for the markdown filter.",
);
const HEADER_ROW: Key = key(
    "header_row",
    Kind::Whole,
    "The row of the column names, from 1, if it is guessed wrongly.",
);
const DELIMITER: Key = key(
    "delimiter",
    Kind::Text,
    "What parts the cells of a text file, if it is guessed wrongly.",
);
const ENCODING: Key = key(
    "encoding",
    Kind::Text,
    "The encoding of a text file, if it is guessed wrongly.",
);
const DECIMAL: Key = key(
    "decimal",
    Kind::OneOf(&[".", ","]),
    "The decimal mark of the sheet, if it is guessed wrongly.",
);

const ROTATE: Key = key(
    "rotate",
    Kind::Whole,
    "Turns the front clockwise: 90 for a landscape card.",
);

pub const ITEM: &[Key] = &[
    key("id", Kind::Text, "Unique in the component."),
    key("count", Kind::Whole, "Copies; 0 prints none."),
    key(
        "template",
        Kind::Path,
        "In place of the component's template.",
    ),
    key("back", Kind::Path, "In place of the component's back."),
    ROTATE,
    key(
        "exits",
        Kind::Texts,
        "n e s w on a rect; ne e se sw w nw on a hex.",
    ),
    key(
        "replaces",
        Kind::Texts,
        "Ids of the items that this one may be laid over.",
    ),
];

pub const SEAMS: &[Key] = &[
    key("x", Kind::Lengths, "Upright seams, measured from the left."),
    key("y", Kind::Lengths, "Level seams, measured from the top."),
];

const NET: &[Key] = &[key(
    "use",
    Kind::Text,
    "A built-in net, or the path of a net file.",
)];

pub const CHECK: &[Key] = &[
    key(
        "assert",
        Kind::Text,
        "An expression, without braces, that must be true.",
    ),
    key("message", Kind::Text, "What to say when it is not."),
    key(
        "for_each",
        Kind::Text,
        "A component or a table: the check runs on each of its rows.",
    ),
];

pub fn names(keys: &[Key]) -> Vec<&'static str> {
    keys.iter().map(|key| key.name).collect()
}

/// An error for each key of `table` that is not `known`, with the key that was probably meant.
pub fn unknown<'k>(table: &Node, known: &[&'k str]) -> Vec<(Diagnostic, Option<&'k str>)> {
    let mut errors = Vec::new();
    for Entry { key, span, .. } in table.entries() {
        if known.contains(&&**key) {
            continue;
        }
        let close = nearest(key, known.iter().copied());
        let fault = match close {
            Some(close) => format!("unknown key `{key}`, which is close to `{close}`"),
            None => format!("unknown key `{key}`"),
        };
        let hint = suggest(key, known.iter().copied())
            .unwrap_or_else(|| format!("remove it; the keys here are {}", known.join(", ")));
        let meant = close.filter(|close| table.get(close).is_none());
        errors.push((
            Diagnostic::error(Code::UnknownKey, span, fault, hint),
            meant,
        ));
    }
    errors
}

/// The error of a key that was probably meant to be one of `wanted`, if there is such a key.
pub fn misspelt(table: &Node, known: &[&str], wanted: &[&str]) -> Option<Diagnostic> {
    let mut unknown_keys = unknown(table, known).into_iter();
    unknown_keys
        .find(|(_, meant)| meant.is_some_and(|key| wanted.contains(&key)))
        .map(|(error, _)| error)
}

/// Fails if an unknown key was probably meant to be one of `wanted`.
pub fn check_spelling(table: &Node, known: &[&str], wanted: &[&str]) -> Result<(), Diagnostic> {
    misspelt(table, known, wanted).map_or(Ok(()), Err)
}

/// The error for a required key that `table` lacks. If it is only misspelt, that is the error.
pub fn missing(table: &Node, known: &[&str], key: &str, owner: &str, example: &str) -> Diagnostic {
    misspelt(table, known, &[key]).unwrap_or_else(|| {
        let (fault, hint) = (
            format!("{owner} has no `{key}`"),
            format!("add one, as in {key} = {example}"),
        );
        Diagnostic::error(Code::BadValue, &table.span, fault, hint)
    })
}
