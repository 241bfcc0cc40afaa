//! Rows and columns of text for a terminal.

/// The side of its column that a cell keeps to.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A line for each row, with every column as wide as its widest cell.
pub fn table(rows: &[impl AsRef<[String]>], aligns: impl AsRef<[Align]>) -> String {
    let (rows, aligns): (Vec<_>, _) = (rows.iter().map(AsRef::as_ref).collect(), aligns.as_ref());
    let widest = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..aligns.len()).map(widest).collect();
    let cell = |((text, &width), align): ((&String, &usize), Align)| {
        let blank = " ".repeat(width - text.chars().count());
        match align {
            Align::Left => format!("{text}{blank}  "),
            Align::Right => format!("{blank}{text}  "),
        }
    };
    let line = |row: &&[String]| {
        let cells: String = row
            .iter()
            .zip(&widths)
            .zip(aligns.iter().copied())
            .map(cell)
            .collect();
        format!("{}\n", one_line(&cells).trim_end())
    };
    rows.iter().map(line).collect()
}

/// A bar for a share from 0 to 1.
pub fn bar(share: f64) -> String {
    const WIDTH: f64 = 24.0;
    "█".repeat((share * WIDTH).ceil() as usize)
}

pub fn percent(share: f64) -> String {
    format!("{:.1} %", share * 100.0)
}

/// A designer's text without what would break a table or steer the terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_keep_to_their_sides_and_to_one_line() {
        let rows = [["é", "1", "a\nb"], ["long", "100", ""]].map(|row| row.map(String::from));
        assert_eq!(
            table(&rows, [Align::Left, Align::Right, Align::Left]),
            "é       1  a b\nlong  100\n"
        );
    }
}
