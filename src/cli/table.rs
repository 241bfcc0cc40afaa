//! Rows and columns of text for a terminal.

/// The side of its column that a cell keeps to.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A line for each row, with every column as wide as its widest cell.
pub fn table<const N: usize>(rows: &[[String; N]], aligns: [Align; N]) -> String {
    let widest = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(widest);
    let cell = |((text, &width), align): ((&String, &usize), Align)| {
        let blank = " ".repeat(width - text.chars().count());
        match align {
            Align::Left => format!("{text}{blank}  "),
            Align::Right => format!("{blank}{text}  "),
        }
    };
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(&widths).zip(aligns).map(cell).collect();
        format!("{}\n", one_line(&cells).trim_end())
    };
    rows.iter().map(line).collect()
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
