//! The functions that a script may call.

mod board;
mod paths;
mod patterns;
mod tiles;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use punchboard_base::diagnostic::suggest;
use punchboard_base::limits;
use punchboard_base::playable::Playable;
use rhai::{Array, Dynamic, Engine, EvalAltResult};
use serde_json::{Map, Value};

use crate::chance::Chance;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub fn register(engine: &mut Engine, game: &Arc<Playable>, chance: &Rc<Cell<Chance>>) {
    register_data(engine, game);
    register_chance(engine, chance);
    board::register(engine);
    tiles::register(engine);
    paths::register(engine);
    patterns::register(engine);
    const NO_CLOCK: &str = "a script has no clock to wait by";
    engine.register_fn("sleep", |_: i64| Outcome::<()>::Err(NO_CLOCK.into()));
    engine.register_fn("sleep", |_: f64| Outcome::<()>::Err(NO_CLOCK.into()));
}

fn register_data(engine: &mut Engine, game: &Arc<Playable>) {
    let (vars, language) = (
        rhai::serde::to_dynamic(&game.vars).unwrap_or_default(),
        game.language.clone(),
    );
    engine.register_fn("lang", move || language.clone());
    let all = vars.clone();
    engine.register_fn("vars", move || all.clone());
    engine.register_fn("vars", move |name: &str| -> Outcome<Dynamic> {
        let vars = vars.as_map_ref()?;
        let unknown = || unknown("var", name, vars.keys().map(|key| &**key));
        vars.get(name).cloned().ok_or_else(unknown)
    });
    let data = game.clone();
    engine.register_fn("items", move |id: &str| {
        rows("component", &data.components, id, |_| 1)
    });
    let data = game.clone();
    engine.register_fn("pieces", move |id: &str| {
        rows("component", &data.components, id, |item| {
            item["count"].as_u64().unwrap_or(0) as usize
        })
    });
    let data = game.clone();
    engine.register_fn("size", move |id: &str| -> Outcome<rhai::Map> {
        let [width, height] = *data
            .sizes
            .get(id)
            .ok_or_else(|| unknown("component", id, data.sizes.keys().map(|key| &**key)))?;
        Ok([
            ("width".into(), width.into()),
            ("height".into(), height.into()),
        ]
        .into())
    });
    let data = game.clone();
    engine.register_fn("table", move |id: &str| {
        rows("table", &data.tables, id, |_| 1)
    });
}

/// The rows with that id, each repeated so many `times`.
fn rows(
    kind: &str,
    all: &BTreeMap<String, Vec<Map<String, Value>>>,
    id: &str,
    times: impl Fn(&Map<String, Value>) -> usize,
) -> Outcome<Array> {
    let rows = all
        .get(id)
        .ok_or_else(|| unknown(kind, id, all.keys().map(|key| &**key)))?;
    if rows.iter().map(&times).sum::<usize>() > limits::SCRIPT_VALUES {
        return Err(format!(
            "{id} has more than {} pieces, which is too many to play with",
            limits::SCRIPT_VALUES
        )
        .into());
    }
    let mut repeated = Array::new();
    for row in rows {
        repeated.extend(std::iter::repeat_n(
            rhai::serde::to_dynamic(row)?,
            times(row),
        ));
    }
    Ok(repeated)
}

fn unknown<'k>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Box<EvalAltResult> {
    let hint = suggest(name, known)
        .map(|hint| format!("; {hint}"))
        .unwrap_or_default();
    format!("the game has no {kind} `{name}`{hint}").into()
}

fn register_chance(engine: &mut Engine, chance: &Rc<Cell<Chance>>) {
    let shared = chance.clone();
    engine.register_fn("random", move |choices: i64| -> Outcome<i64> {
        if choices < 1 {
            return Err(format!("random({choices}) has no number to choose from").into());
        }
        let mut chance = shared.get();
        let drawn = chance.below(usize::try_from(choices).unwrap_or(usize::MAX));
        shared.set(chance);
        Ok(drawn as i64)
    });
    let shared = chance.clone();
    engine.register_fn("shuffled", move |mut list: Array| {
        let mut chance = shared.get();
        chance.shuffle(&mut list);
        shared.set(chance);
        list
    });
}

fn numbers(list: &[Dynamic]) -> Outcome<Vec<i64>> {
    let number = |value: &Dynamic| {
        value
            .as_int()
            .map_err(|kind| format!("this takes whole numbers, and not a {kind}").into())
    };
    list.iter().map(number).collect()
}

/// A number as an index among so many things of a kind.
fn index(kind: &str, number: i64, count: usize) -> Outcome<usize> {
    let index = usize::try_from(number).ok().filter(|index| *index < count);
    index.ok_or_else(|| {
        format!(
            "there is no {kind} {number}: they count from 0 to {}",
            count as i64 - 1
        )
        .into()
    })
}

fn list(indexes: impl IntoIterator<Item = usize>) -> Array {
    indexes
        .into_iter()
        .map(|index| Dynamic::from_int(index as i64))
        .collect()
}
