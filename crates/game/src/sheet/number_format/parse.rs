//! Reads a format code as sections of tokens.

/// The tokens of a section that writes a number or a text.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Literal(char),
    /// A place for a digit. Where there is none, `0` shows a zero, `?` a space and `#` nothing.
    Digit(char),
    Point,
    Slash,
    Exponent {
        letter: char,
        shows_plus: bool,
    },
    General,
    Text,
}

impl Token {
    pub fn is_digit(&self) -> bool {
        matches!(self, Self::Digit(_))
    }

    /// Writes a token that stands for no part of the value.
    pub fn write_literally(&self, text: &mut String) {
        match self {
            Self::Literal(character) => text.push(*character),
            Self::Point => text.push('.'),
            Self::Slash => text.push('/'),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Below(f64),
    AtMost(f64),
    Equal(f64),
    Unequal(f64),
    AtLeast(f64),
    Above(f64),
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let number = text.trim_start_matches(['<', '=', '>']);
        let limit = number.trim().parse().ok()?;
        match &text[..text.len() - number.len()] {
            "<" => Some(Self::Below(limit)),
            "<=" => Some(Self::AtMost(limit)),
            "=" => Some(Self::Equal(limit)),
            "<>" => Some(Self::Unequal(limit)),
            ">=" => Some(Self::AtLeast(limit)),
            ">" => Some(Self::Above(limit)),
            _ => None,
        }
    }

    pub fn holds(self, number: f64) -> bool {
        match self {
            Self::Below(limit) => number < limit,
            Self::AtMost(limit) => number <= limit,
            Self::Equal(limit) => number == limit,
            Self::Unequal(limit) => number != limit,
            Self::AtLeast(limit) => number >= limit,
            Self::Above(limit) => number > limit,
        }
    }

    pub fn holds_only_below_zero(self) -> bool {
        match self {
            Self::Below(limit) => limit <= 0.0,
            Self::AtMost(limit) | Self::Equal(limit) => limit < 0.0,
            _ => false,
        }
    }
}

/// The part of a format between two semicolons.
#[derive(Default)]
pub struct Section {
    pub tokens: Vec<Token>,
    pub condition: Option<Condition>,
    /// The number is multiplied by ten to this power: 2 for `%`, and -3 for each comma that
    /// follows the digits.
    pub power_of_ten: i32,
    pub groups_thousands: bool,
    pub is_date: bool,
    /// The section as ssfmt reads it, if it is a date or a time.
    pub date: Option<ssfmt::NumberFormat>,
}

pub struct Format {
    /// The sections for numbers, which are usually for positive ones, negative ones and zero.
    pub numbers: Vec<Section>,
    pub text: Option<Section>,
}

impl Format {
    pub fn parse(code: &str) -> Self {
        let mut numbers = Vec::new();
        let mut rest = Some(code);
        while let Some(code) = rest {
            let (section, after) = Section::parse(code);
            numbers.push(section);
            rest = after;
        }
        numbers.truncate(4);
        let has_four = numbers.len() == 4;
        let text = numbers.pop_if(|last| has_four || last.tokens.contains(&Token::Text));
        Self { numbers, text }
    }
}

impl Section {
    /// Reads one section, and gives what follows its semicolon.
    fn parse(code: &str) -> (Self, Option<&str>) {
        let (mut section, mut rest) = (Self::default(), code);
        while !rest.is_empty() && !rest.starts_with(';') {
            rest = section.read_token(rest);
        }
        let own_code = &code[..code.len() - rest.len()];
        // ssfmt overflows on more places than a second has nanoseconds, and can panic on `General`.
        let places = section
            .tokens
            .iter()
            .filter(|token| token.is_digit())
            .count();
        if section.is_date && places < 10 && !own_code.to_lowercase().contains("general") {
            let date = ssfmt::NumberFormat::parse(own_code).ok();
            section.date = date.filter(ssfmt::NumberFormat::is_date_format);
        }
        (section, rest.strip_prefix(';'))
    }

    /// Reads the token at the start of `code`, and gives the rest.
    fn read_token<'a>(&mut self, code: &'a str) -> &'a str {
        if let Some((word, rest)) = code.split_at_checked("general".len())
            && word.eq_ignore_ascii_case("general")
        {
            self.tokens.push(Token::General);
            return rest;
        }
        let mut characters = code.chars();
        let Some(character) = characters.next() else {
            return code;
        };
        let rest = characters.as_str();
        match character {
            '"' => {
                let (quoted, rest) = rest.split_once('"').unwrap_or((rest, ""));
                self.tokens.extend(quoted.chars().map(Token::Literal));
                return rest;
            }
            '[' => {
                let (inside, rest) = rest.split_once(']').unwrap_or((rest, ""));
                self.read_brackets(inside);
                return rest;
            }
            '\\' => self.tokens.extend(characters.next().map(Token::Literal)),
            // This leaves a space as wide as the next character.
            '_' => self
                .tokens
                .extend(characters.next().map(|_| Token::Literal(' '))),
            // This fills the cell's width with the next character.
            '*' => drop(characters.next()),
            'E' | 'e' if rest.starts_with(['+', '-']) => self.tokens.push(Token::Exponent {
                letter: character,
                shows_plus: characters.next() == Some('+'),
            }),
            ',' if self.tokens.last().is_some_and(Token::is_digit) => self.read_comma(rest),
            '0' | '#' | '?' => self.tokens.push(Token::Digit(character)),
            '.' => self.tokens.push(Token::Point),
            '/' => self.tokens.push(Token::Slash),
            '@' => self.tokens.push(Token::Text),
            other => self.read_unquoted(other),
        }
        characters.as_str()
    }

    /// Brackets hold a condition, a currency, elapsed time, or something unseen such as a colour.
    fn read_brackets(&mut self, inside: &str) {
        if let Some(currency_and_locale) = inside.strip_prefix('$') {
            let currency = currency_and_locale.split('-').next().unwrap_or_default();
            self.tokens.extend(currency.chars().map(Token::Literal));
        } else if let Some(condition) = Condition::parse(inside) {
            self.condition = Some(condition);
        } else if !inside.is_empty() && inside.chars().all(|c| "hmsHMS".contains(c)) {
            self.is_date = true;
        }
    }

    fn read_comma(&mut self, rest: &str) {
        if !rest.trim_start_matches(',').starts_with(['0', '#', '?']) {
            self.power_of_ten -= 3;
        } else if !self.tokens.contains(&Token::Point) {
            self.groups_thousands = true;
        }
    }

    fn read_unquoted(&mut self, character: char) {
        if character == '%' && !self.tokens.contains(&Token::Literal('%')) {
            self.power_of_ten += 2;
        }
        let has_number = self
            .tokens
            .iter()
            .any(|token| token.is_digit() || *token == Token::General);
        if !has_number && "ymdhsYMDHS".contains(character) {
            self.is_date = true;
        }
        self.tokens.push(Token::Literal(character));
    }
}
