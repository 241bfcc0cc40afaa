//! Bounds on what a game may ask for, set well above real use. docs/limits.md lists them.

use crate::units::{Length, mm};

/// Pieces in a game, copies included.
pub const PIECES: u64 = 200_000;
/// Pieces and parts of large pieces on the sheets of one kit.
pub const PARTS: usize = 400_000;
/// The longest side of a piece or of the paper.
pub const SIDE: Length = mm(5000.0);
/// Bytes in one file.
pub const FILE_BYTES: u64 = 100_000_000;
/// Bytes in a game file, which takes far more memory to read than a spreadsheet does.
pub const GAME_FILE_BYTES: usize = 20_000_000;
/// Lines and values in a game file, together.
pub const GAME_FILE_PARTS: usize = 1_500_000;
/// Pixels in one picture.
pub const PIXELS: u64 = 200_000_000;
/// Pixels to the inch in an export.
pub const DPI: u32 = 4800;
/// Levels of elements inside elements in an SVG.
pub const SVG_DEPTH: usize = 100;
/// Elements in one drawing, once every `use` is expanded.
pub const SVG_ELEMENTS: usize = 200_000;
/// Bytes of path data in one drawing, counted in the same way.
pub const PATH_BYTES: usize = 30_000_000;
/// Bytes of text in one drawing.
pub const TEXT_BYTES: usize = 200_000;
/// Levels of pictures inside pictures.
pub const PICTURE_DEPTH: usize = 6;
/// Levels of lists, boxes and emphasis inside each other in a rulebook.
pub const MARKDOWN_DEPTH: usize = 24;
/// Bytes in one part of a workbook, once unzipped.
pub const UNZIPPED_BYTES: u64 = 200_000_000;
/// Columns in a spreadsheet.
pub const SHEET_COLUMNS: usize = 1_000;
/// Cells in a spreadsheet, with the empty ones between them.
pub const SHEET_CELLS: usize = 4_000_000;
/// Steps of one template or expression; every 64 bytes of text that it makes are a step too.
pub const TEMPLATE_STEPS: u64 = 2_500_000;
/// Bytes inside the `{{ … }}` and `{% … %}` of one template.
pub const CODE_BYTES: usize = 2_000_000;
/// Operators and filters that one expression applies in a row.
pub const EXPRESSION_DEPTH: usize = 500;
/// Bytes that one `{{ … }}` prints.
pub const PRINTED_BYTES: usize = 10_000_000;
/// Bytes of one text that the `markdown` filter reads.
pub const RICH_TEXT_BYTES: usize = 100_000;
/// Steps of all the expressions in a game file together.
pub const GAME_STEPS: u64 = 40_000_000;
/// Bytes that the values of a game file's expressions and its items may take up together.
pub const VALUE_BYTES: u64 = 250_000_000;
/// Values in one list, those of the lists inside it included.
pub const LIST_LENGTH: usize = 1_000_000;
/// Levels of lists inside lists, and of vars that wait for other vars.
pub const VALUE_DEPTH: usize = 64;
/// Pixels that the filters of one drawing may take.
pub const FILTER_PIXELS: u64 = 400_000_000;
/// Pixels of one filter that cannot be applied in tiles.
pub const FILTER_PIXELS_AT_ONCE: u64 = 50_000_000;
/// How far anything in a drawing may lie from its corner.
pub const REACH: Length = mm(100_000_000.0);
/// Bytes in a kit's PDF or manifest that is read back.
pub const KIT_BYTES: u64 = 4_000_000_000;
/// Bytes that one stream of such a PDF is inflated to. Fingerprints of pages depend on it.
pub const STREAM_BYTES: usize = 250_000_000;
/// Bytes of stack for a thread that reads a game or draws it. A browser gives as much.
pub const STACK_BYTES: usize = 8 << 20;
/// Steps of one call of a script's function.
pub const SCRIPT_STEPS: u64 = 20_000_000;
/// Values in a script's state, or in any other one value, those inside it included.
pub const SCRIPT_VALUES: usize = 50_000;
/// Bytes of text in such a value.
pub const SCRIPT_TEXT_BYTES: usize = 2_000_000;
/// Levels of a script's functions that call each other.
pub const SCRIPT_CALLS: usize = 64;
/// Bytes of stack for a thread that runs a script, whose values may nest as deep as they are large.
pub const SCRIPT_STACK_BYTES: usize = 256 << 20;
/// Seats at a game.
pub const SEATS: usize = 32;
