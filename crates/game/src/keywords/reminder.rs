//! A keyword's explanation, with the values of its parameters put in.

use punchboard_base::diagnostic::suggest;

use super::pattern::{Part, Pattern, argument, parts};

/// Markdown in which `{n}` is a parameter's value, and `{n|card|cards}` a word that agrees with it.
#[derive(Debug)]
pub struct Reminder(Vec<Piece>);

#[derive(Debug)]
enum Piece {
    Text(String),
    Value(String),
    Agreeing {
        parameter: String,
        one: String,
        other: String,
    },
}

impl Reminder {
    /// Reads the explanation of the keyword `name`. The error is a fault and its remedy.
    pub fn parse(written: &str, name: &Pattern) -> Result<Self, (String, String)> {
        let remedy = "write a parameter as {n}, and a word that agrees with it as {n|card|cards}";
        let mut pieces = Vec::new();
        for part in parts(written).map_err(|fault| (fault, remedy.into()))? {
            let inside = match part {
                Part::Text(text) => {
                    pieces.push(Piece::Text(text));
                    continue;
                }
                Part::Parameter(inside) => inside,
            };
            let fields: Vec<_> = inside.split('|').collect();
            if !name.parameters().any(|known| known == fields[0]) {
                let add = || format!("add it to the name, as in `{} {{n}}`", name.words());
                return Err((
                    format!("uses `{{{}}}`, which the keyword's name lacks", fields[0]),
                    suggest(fields[0], name.parameters()).unwrap_or_else(add),
                ));
            }
            pieces.push(match fields[..] {
                [parameter] => Piece::Value(parameter.into()),
                [parameter, one, other] => Piece::Agreeing {
                    parameter: parameter.into(),
                    one: one.into(),
                    other: other.into(),
                },
                _ => return Err((format!("has `{{{inside}}}`"), remedy.into())),
            });
        }
        Ok(Self(pieces))
    }

    /// The Markdown with these values; none if it needs a value that is not given.
    pub fn filled(&self, arguments: &[(String, String)]) -> Option<String> {
        let mut markdown = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => markdown.push_str(text),
                Piece::Value(parameter) => {
                    for c in argument(arguments, parameter)?.chars() {
                        if "\\*_~`<[&".contains(c) {
                            markdown.push('\\');
                        }
                        markdown.push(c);
                    }
                }
                Piece::Agreeing {
                    parameter,
                    one,
                    other,
                } => {
                    let amount = argument(arguments, parameter)?;
                    let is_one = amount.trim_start_matches(['+', '-', '−']) == "1";
                    markdown.push_str(if is_one { one } else { other });
                }
            }
        }
        Some(markdown)
    }
}
