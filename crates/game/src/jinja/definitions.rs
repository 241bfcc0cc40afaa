//! Finds a misspelt name where it is defined, when every use of it is spelt rightly.

use minijinja::machinery::{Token, tokenize};
use punchboard_base::diagnostic::{Code, Diagnostic, Span, nearest};
use rustc_hash::FxHashMap;

/// How one name appears in all of a game's templates.
#[derive(Default)]
struct Appearances {
    /// The first `macro` or `set` that defines it.
    definition: Option<Span>,
    uses: usize,
}

/// The error for a name that is used several times and defined nowhere, if a name close to it is
/// defined and never used. `sources` are the paths and texts of the templates.
pub fn misspelt<'s>(
    missing: &str,
    sources: impl Iterator<Item = (&'s str, &'s str)>,
) -> Option<Diagnostic> {
    let mut names = FxHashMap::<&str, Appearances>::default();
    for (path, source) in sources {
        let mut previous = [None, None];
        for (token, span) in tokenize(source, false, Default::default()).map_while(Result::ok) {
            if let Token::Ident(name) = token {
                let appearances = names.entry(name).or_default();
                if let [Some(Token::BlockStart), Some(Token::Ident("macro" | "set"))] = previous {
                    let place = Span::line(path, span.start_line.into());
                    appearances.definition.get_or_insert(place);
                } else {
                    appearances.uses += 1;
                }
            }
            previous = [previous[1].take(), Some(token)];
        }
    }
    let wanted = names.get(missing)?;
    if wanted.definition.is_some() || wanted.uses < 2 {
        return None;
    }
    let unused = names.iter().filter(|(_, name)| name.uses == 0);
    let written = nearest(missing, unused.map(|(name, _)| *name))?;
    let fault = format!(
        "`{written}` is defined here and never used, while `{missing}` is used and never defined"
    );
    Some(Diagnostic::error(
        Code::Template,
        names[written].definition.as_ref()?,
        fault,
        format!("did you mean `{missing}`?"),
    ))
}
