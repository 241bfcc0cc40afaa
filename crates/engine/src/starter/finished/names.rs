//! What a picture's name says: whose face it is, which side, and how many to print.

const BACKS: [&str; 8] = [
    "back",
    "cardback",
    "dos",
    "verso",
    "dorso",
    "reverso",
    "retro",
    "rückseite",
];
const FRONTS: [&str; 6] = ["front", "face", "recto", "frente", "fronte", "vorderseite"];
/// Words that may stand beside `back` in the name of a back that all cards share.
const WHOLE_DECK: [&str; 5] = ["", "card", "cards", "deck", "shared"];

#[derive(Debug, PartialEq)]
pub struct Named {
    /// Empty for the back that all cards share.
    pub card: String,
    pub is_back: bool,
    pub count: Option<u32>,
}

/// Reads a name that has no ending.
pub fn read(stem: &str) -> Named {
    let spaced = stem.replace('[', " [").replace(']', "] ");
    let mut words: Vec<&str> = spaced
        .split([' ', '_', '-', '.'])
        .filter(|word| !word.is_empty())
        .collect();
    let (mut is_back, mut count) = (false, None);
    while let Some(last) = words
        .last()
        .map(|word| word.trim_matches(['[', ']']).to_lowercase())
    {
        let in_brackets = words
            .last()
            .and_then(|word| word.strip_prefix('[')?.strip_suffix(']')?.parse().ok());
        if BACKS.contains(&&*last) && !is_back {
            is_back = true;
        } else if let Some(copies) = in_brackets
            .or(copies(&last))
            .filter(|_| count.is_none() && words.len() > 1)
        {
            count = Some(copies);
        } else if !(FRONTS.contains(&&*last) && words.len() > 1) {
            break;
        }
        words.pop();
    }
    if let [first, _, ..] = words[..]
        && count.is_none()
        && let Some(copies) = copies(&first.to_lowercase())
    {
        count = Some(copies);
        words.remove(0);
    }
    let card = words.join(" ");
    let is_shared = is_back && WHOLE_DECK.contains(&&*card.to_lowercase());
    Named {
        card: if is_shared { String::new() } else { card },
        is_back,
        count,
    }
}

/// The 3 of `x3` or `3x`.
fn copies(word: &str) -> Option<u32> {
    let digits = word
        .strip_prefix(['x', '×'])
        .or(word.strip_suffix(['x', '×']))?;
    digits.parse::<u16>().ok().map(u32::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_sides_and_counts() {
        for (stem, card, is_back, count) in [
            ("Red Fox", "Red Fox", false, None),
            ("fox_10", "fox 10", false, None),
            ("fox-front", "fox", false, None),
            ("fox-back", "fox", true, None),
            ("fox[face][3]", "fox", false, Some(3)),
            ("3x fox", "fox", false, Some(3)),
            ("fox x12", "fox", false, Some(12)),
            ("fox (2)", "fox (2)", false, None),
            ("Card Back", "", true, None),
            ("Backstab", "Backstab", false, None),
            ("x3", "x3", false, None),
        ] {
            assert_eq!(
                read(stem),
                Named {
                    card: card.into(),
                    is_back,
                    count
                },
                "{stem}"
            );
        }
    }
}
