//! Bounds the depth of a template's syntax tree before it is parsed.
//!
//! MiniJinja bounds brackets inside brackets and blocks inside blocks. A row of operators or of
//! `elif`s deepens the tree too, and it parses, compiles and drops those by unbounded recursion.

use minijinja::machinery::{Token, tokenize};
use punchboard_base::diagnostic::{Code, Diagnostic, Span, line_after};
use punchboard_base::limits;

/// Each takes about a kilobyte of the stack, and a thread that draws may have only two megabytes.
const MOST_ELIFS: usize = 1500;
const WORD_OPERATORS: [&str; 6] = ["and", "or", "if", "is", "in", "not"];

/// Fails if a template is too deep. `place` gives the span of one of its lines.
pub fn check(source: &str, place: impl Fn(u32) -> Span) -> Result<(), Diagnostic> {
    let mut expression = ExpressionDepth::default();
    // The number of `elif`s so far, when each `if` that is still open began.
    let mut open_ifs = Vec::new();
    let mut elifs = 0;
    let mut starts_statement = false;
    // The parser stops at a token that cannot be read, and reports it.
    for (token, span) in tokenize(source, false, Default::default()).map_while(Result::ok) {
        match token {
            Token::Ident("if") if starts_statement => open_ifs.push(elifs),
            Token::Ident("elif") if starts_statement => elifs += 1,
            Token::Ident("endif") if starts_statement => elifs = open_ifs.pop().unwrap_or(elifs),
            _ => expression.read(&token),
        }
        starts_statement = matches!(token, Token::BlockStart);
        let (fault, hint) = if expression.depth() > limits::EXPRESSION_DEPTH {
            let most = limits::EXPRESSION_DEPTH;
            (
                format!("an expression applies more than {most} operators in a row"),
                "split it with `{% set %}`, or use a loop",
            )
        } else if elifs > MOST_ELIFS {
            (
                format!("there are more than {MOST_ELIFS} `elif`s in a row"),
                "look the value up in a table, or give each item a field for it",
            )
        } else {
            continue;
        };
        let span = place(line_after(&source[..span.start_offset as usize]));
        return Err(Diagnostic::error(Code::Limit, &span, fault, hint));
    }
    Ok(())
}

/// An upper bound on the depth of the expression that is being read.
#[derive(Default)]
struct ExpressionDepth {
    innermost: Level,
    /// The levels outside the brackets that are open.
    outer: Vec<Level>,
    outer_operators: usize,
}

/// What was read inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// The operators since the last comma.
    operators: usize,
    /// The depth of the deepest brackets since the last comma.
    deepest_operand: usize,
    /// The depth of the deepest element before the last comma.
    deepest_element: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.deepest_element
            .max(self.operators + self.deepest_operand)
    }
}

impl ExpressionDepth {
    fn depth(&self) -> usize {
        self.outer_operators + self.innermost.depth()
    }

    fn read(&mut self, token: &Token) {
        match token {
            Token::VariableStart | Token::BlockStart => *self = Self::default(),
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                self.innermost.operators += 1;
                self.outer_operators += self.innermost.operators;
                self.outer.push(std::mem::take(&mut self.innermost));
            }
            Token::ParenClose | Token::BracketClose | Token::BraceClose => {
                let inside = self.innermost.depth();
                self.innermost = self.outer.pop().unwrap_or_default();
                self.outer_operators -= self.innermost.operators;
                self.innermost.deepest_operand = self.innermost.deepest_operand.max(inside);
            }
            Token::Comma => {
                self.innermost = Level {
                    deepest_element: self.innermost.depth(),
                    ..Level::default()
                }
            }
            Token::Ident(word) if !WORD_OPERATORS.contains(word) => {}
            Token::TemplateData(_) | Token::VariableEnd | Token::BlockEnd => {}
            Token::Str(_) | Token::String(_) => {}
            Token::Int(_) | Token::Int128(_) | Token::Float(_) => {}
            _ => self.innermost.operators += 1,
        }
    }
}
