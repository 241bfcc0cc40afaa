//! Runs a script's functions, within bounds and with no way out to files or a clock.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use punchboard_base::diagnostic::{Code, Diagnostic, Span};
use punchboard_base::limits;
use punchboard_base::playable::Playable;
use rhai::module_resolvers::DummyModuleResolver;
use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, EvalAltResult, FuncArgs, Scope};
use serde::de::DeserializeOwned;

use crate::chance::{Chance, Purpose};
use crate::helpers;

/// The functions that every script has, with their parameters.
const REQUIRED: [(&str, &str); 5] = [
    ("setup", "seats"),
    ("turn", ""),
    ("moves", ""),
    ("apply", "choice"),
    ("winners", ""),
];
/// So many steps pass between two looks at whether the work is still wanted.
const STEPS_BETWEEN_LOOKS: u64 = 256;

/// Says why work is no longer wanted, once it is not.
pub type Cancellation = Arc<dyn Fn() -> Option<Diagnostic> + Send + Sync>;

/// A compiled script. It stays on one thread.
pub struct Script {
    pub game: Arc<Playable>,
    engine: Engine,
    ast: AST,
    chance: Rc<Cell<Chance>>,
    cancellation: Cancellation,
}

/// A game at one moment.
#[derive(Clone)]
pub struct Position {
    pub(crate) state: Dynamic,
    pub seats: usize,
    pub seed: u64,
    /// How many moves have been made.
    pub moves: usize,
}

impl Position {
    pub fn chance(&self, purpose: Purpose) -> Chance {
        Chance::new(self.seed, self.moves, purpose)
    }
}

impl Script {
    pub fn new(game: Arc<Playable>, cancellation: Cancellation) -> Result<Self, Diagnostic> {
        let (mut engine, chance) = (Engine::new(), Rc::default());
        let is_cancelled = cancellation.clone();
        engine
            .set_module_resolver(DummyModuleResolver)
            .disable_symbol("eval")
            .set_fail_on_invalid_map_property(true)
            .set_max_operations(limits::SCRIPT_STEPS)
            .set_max_call_levels(limits::SCRIPT_CALLS)
            .set_max_expr_depths(256, 256)
            .set_max_array_size(limits::SCRIPT_VALUES)
            .set_max_map_size(limits::SCRIPT_VALUES)
            .set_max_string_size(limits::SCRIPT_TEXT_BYTES)
            .on_print(|_| {})
            .on_debug(|_, _, _| {})
            .on_progress(move |steps| {
                (steps % STEPS_BETWEEN_LOOKS == 0 && is_cancelled().is_some())
                    .then_some(Dynamic::UNIT)
            });
        helpers::register(&mut engine, &game, &chance);
        let ast = engine.compile(&game.script).map_err(|error| {
            Diagnostic::error(
                Code::Syntax,
                &span(&game, error.1),
                error.0.to_string(),
                "mend the script; its language is Rhai",
            )
        })?;
        let script = Self {
            game,
            engine,
            ast,
            chance,
            cancellation,
        };
        for (name, parameter) in REQUIRED {
            if !script.has(name, usize::from(!parameter.is_empty())) {
                let fault = format!("the script has no function {name}({parameter})");
                return Err(script.error(
                    name,
                    fault,
                    "a script needs setup(seats), turn(), moves(), apply(choice) and winners()",
                ));
            }
        }
        Ok(script)
    }

    pub fn has(&self, name: &str, parameters: usize) -> bool {
        self.ast
            .iter_functions()
            .any(|function| function.name == name && function.params.len() == parameters)
    }

    /// The line that defines a function.
    pub fn span_of(&self, function: &str) -> Span {
        let defines = |line: &str| {
            let rest = line
                .split_once("fn ")
                .and_then(|(_, rest)| rest.trim_start().strip_prefix(function));
            rest.is_some_and(|rest| rest.trim_start().starts_with('('))
        };
        let line = self.game.script.lines().position(defines).unwrap_or(0);
        Span::line(&*self.game.script_path, line as u32 + 1)
    }

    /// An error in what a function gives.
    pub fn error(
        &self,
        function: &str,
        fault: impl Into<String>,
        hint: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(Code::Script, &self.span_of(function), fault, hint)
    }

    pub fn cancelled(&self) -> Result<(), Diagnostic> {
        (self.cancellation)().map_or(Ok(()), Err)
    }

    fn call(
        &self,
        name: &str,
        state: &mut Dynamic,
        arguments: impl FuncArgs,
        chance: Chance,
    ) -> Result<Dynamic, Diagnostic> {
        self.chance.set(chance);
        let options = CallFnOptions::new().bind_this_ptr(state);
        let called = self.engine.call_fn_with_options(
            options,
            &mut Scope::new(),
            &self.ast,
            name,
            arguments,
        );
        called
            .map(Dynamic::flatten)
            .map_err(|error| self.explain(name, *error))
    }

    fn explain(&self, function: &str, mut error: EvalAltResult) -> Diagnostic {
        let mut place = error.position();
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
            error = *inner;
            place = Some(error.position())
                .filter(|inner| !inner.is_none())
                .unwrap_or(place);
        }
        let span = if place.is_none() {
            self.span_of(function)
        } else {
            span(&self.game, place)
        };
        let (code, fault, hint) = match error.clear_position() {
            EvalAltResult::ErrorTerminated(..) if let Err(why) = self.cancelled() => return why,
            EvalAltResult::ErrorTooManyOperations(_) => (
                Code::Limit,
                format!(
                    "{function}() takes more than {} steps",
                    limits::SCRIPT_STEPS
                ),
                "look for a loop that never ends",
            ),
            EvalAltResult::ErrorStackOverflow(_) => (
                Code::Limit,
                format!(
                    "functions call each other more than {} deep",
                    limits::SCRIPT_CALLS
                ),
                "look for a function that calls itself for ever",
            ),
            EvalAltResult::ErrorDataTooLarge(..) => (
                Code::Limit,
                format!(
                    "a value holds more than {} others, or too much text",
                    limits::SCRIPT_VALUES
                ),
                "keep ids in the state, in place of whole pieces",
            ),
            EvalAltResult::ErrorUnboundThis(_) => (
                Code::Script,
                "`this` is not set in this function".into(),
                "call it as this.name(), which hands the state on",
            ),
            EvalAltResult::ErrorRuntime(thrown, _) => (
                Code::Script,
                thrown.to_string(),
                "mend the script, or the data that it reads",
            ),
            other => (Code::Script, other.to_string(), "mend the script"),
        };
        Diagnostic::error(code, &span, fault, hint)
    }

    pub fn setup(&self, seats: usize, seed: u64) -> Result<Position, Diagnostic> {
        let state = self.call(
            "setup",
            &mut Dynamic::default(),
            (seats as i64,),
            Chance::new(seed, 0, Purpose::Game),
        )?;
        if state.is_unit() {
            return Err(self.error(
                "setup",
                "setup() gives no state",
                "end it with the state, and no `;`, as in #{ turn: 0 }",
            ));
        }
        Ok(Position {
            state,
            seats,
            seed,
            moves: 0,
        })
    }

    /// Calls a function that only reads the state.
    pub fn ask(&self, name: &str, position: &mut Position) -> Result<Dynamic, Diagnostic> {
        let chance = position.chance(Purpose::Look);
        self.call(name, &mut position.state, (), chance)
    }

    fn seat(&self, function: &str, value: &Dynamic, seats: usize) -> Result<usize, Diagnostic> {
        let seat = value
            .as_int()
            .ok()
            .and_then(|seat| usize::try_from(seat).ok());
        seat.filter(|seat| *seat < seats).ok_or_else(|| {
            self.error(
                function,
                format!("{function}() gives {value:?}, which is no seat"),
                format!("seats count from 0 to {}", seats - 1),
            )
        })
    }

    fn list(&self, function: &str, value: Dynamic, hint: &str) -> Result<Array, Diagnostic> {
        value.into_array().map_err(|kind| {
            self.error(
                function,
                format!("{function}() gives a value of type {kind}"),
                hint,
            )
        })
    }

    pub fn turn(&self, position: &mut Position) -> Result<usize, Diagnostic> {
        self.seat("turn", &self.ask("turn", position)?, position.seats)
    }

    pub fn moves(&self, position: &mut Position) -> Result<Array, Diagnostic> {
        self.list(
            "moves",
            self.ask("moves", position)?,
            "give a list of the legal moves",
        )
    }

    /// None while play goes on.
    pub fn winners(&self, position: &mut Position) -> Result<Option<Vec<usize>>, Diagnostic> {
        let winners = self.ask("winners", position)?;
        if winners.is_unit() {
            return Ok(None);
        }
        let winners = self.list(
            "winners",
            winners,
            "give () while play goes on, and then a list of seats",
        )?;
        let winners = winners
            .iter()
            .map(|seat| self.seat("winners", seat, position.seats));
        let mut winners = winners.collect::<Result<Vec<_>, _>>()?;
        winners.sort_unstable();
        winners.dedup();
        Ok(Some(winners))
    }

    /// Makes a move, and says whether chance had a part in it.
    pub fn apply(&self, position: &mut Position, choice: Dynamic) -> Result<bool, Diagnostic> {
        position.moves += 1;
        let chance = position.chance(Purpose::Game);
        drop(self.call("apply", &mut position.state, (choice,), chance)?);
        Ok(self.chance.get().was_used())
    }

    /// Calls an optional function on a copy of the state, which it may therefore change freely.
    pub fn consult(
        &self,
        name: &str,
        position: &Position,
        arguments: impl FuncArgs,
        chance: Chance,
    ) -> Result<Dynamic, Diagnostic> {
        self.call(name, &mut position.state.clone(), arguments, chance)
    }

    /// What an optional function says about a position, if the script has it.
    pub fn describe<T: DeserializeOwned>(
        &self,
        name: &str,
        position: &Position,
        arguments: Vec<Dynamic>,
    ) -> Result<Option<T>, Diagnostic> {
        if !self.has(name, arguments.len()) {
            return Ok(None);
        }
        let value = self.consult(name, position, arguments, position.chance(Purpose::Look))?;
        self.plain(name, &value)
    }

    /// A function's value as plain data.
    pub fn plain<T: DeserializeOwned>(
        &self,
        function: &str,
        value: &Dynamic,
    ) -> Result<T, Diagnostic> {
        let wrong = |why: String| {
            self.error(
                function,
                format!("what {function}() gives cannot be used: {why}"),
                "docs/playtesting.md describes each function",
            )
        };
        let json: serde_json::Value =
            rhai::serde::from_dynamic(value).map_err(|why| wrong(why.to_string()))?;
        serde_json::from_value(json).map_err(|why| wrong(why.to_string()))
    }
}

fn span(game: &Playable, place: rhai::Position) -> Span {
    Span::line(&*game.script_path, place.line().unwrap_or(1) as u32)
}

/// Whether two moves are the same.
pub fn same(a: &Dynamic, b: &Dynamic) -> bool {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        return a == b;
    }
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        return a.len() == b.len() && a.iter().zip(&*b).all(|(a, b)| same(a, b));
    }
    if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        return a.len() == b.len() && a.iter().zip(&*b).all(|(a, b)| a.0 == b.0 && same(a.1, b.1));
    }
    if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        return *a == *b;
    }
    // JSON, which stores moves, has neither characters nor a difference between 2 and 2.0.
    let kind = |value: &Dynamic| (value.is_string() || value.is_char(), value.is_unit());
    let text = |value: &Dynamic| {
        value
            .as_float()
            .map_or_else(|_| value.to_string(), |number| number.to_string())
    };
    kind(a) == kind(b) && text(a) == text(b)
}
