use std::sync::Arc;

use proptest::prelude::*;
use punchboard_base::playable::Playable;
use serde_json::{Value, json};

use crate::comparison::compare;
use crate::playtest::Trial;
use crate::summary::Run;
use crate::{Cancellation, Script, answer};

/// Players take one or two from a heap in turn, and whoever takes the last wins.
const NIM: &str = "
fn setup(seats) { #{ heap: vars().heap, turn: 0, seats: seats } }
fn turn() { this.turn }
fn moves() { if this.heap > 1 { [1, 2] } else { [1] } }
fn apply(n) { this.heap -= n; this.turn = (this.turn + 1) % this.seats; }
fn winners() { if this.heap == 0 { [(this.turn + this.seats - 1) % this.seats] } }
";

fn never() -> Cancellation {
    Arc::new(|| None)
}

fn game(script: &str, heap: i64) -> Arc<Playable> {
    Arc::new(Playable {
        script_path: "play.rhai".into(),
        script: script.into(),
        most_moves: 100,
        vars: json!({ "heap": heap }),
        ..Playable::default()
    })
}

fn run(game: &Arc<Playable>, bots: &str, seed: u64, games: usize) -> Run {
    let trial = Trial {
        seats: 2,
        bots: bots.parse().unwrap(),
        seed,
    };
    let outcomes = trial.play(game, 0..games, &never(), || {}).unwrap();
    Run::new(
        &Script::new(game.clone(), never()).unwrap(),
        &trial,
        &outcomes,
    )
    .unwrap()
}

/// The value of some statements.
fn value(code: &str) -> Value {
    let script = Script::new(game(&format!("{NIM} fn probe() {{ {code} }}"), 1), never()).unwrap();
    let position = script.setup(2, 1).unwrap();
    script
        .describe("probe", &position, Vec::new())
        .unwrap()
        .unwrap()
}

#[test]
fn the_search_wins_every_game_that_can_be_won() {
    assert_eq!(run(&game(NIM, 10), "search", 1, 10).wins, [10, 0]);
    assert_eq!(run(&game(NIM, 9), "random,search", 1, 10).wins, [0, 10]);
}

#[test]
fn noise_is_told_apart_from_a_change() {
    let is_real = |heap, seed| {
        let differences = compare(
            &run(&game(NIM, 10), "random", 1000, 200),
            &run(&game(NIM, heap), "random", seed, 200),
        );
        differences.iter().any(|difference| difference.is_real)
    };
    assert!((0..20).filter(|seed| is_real(10, *seed)).count() <= 2);
    assert!(is_real(11, 0));
}

#[test]
fn a_script_is_bounded_and_its_errors_have_their_line() {
    let faults = [
        ("loop {}", "steps"),
        ("this.apply(n);", "deep"),
        ("let a = [1]; loop { a += a; }", "holds more"),
        ("let s = \"x\"; loop { s += s; }", "too much text"),
        ("import \"game\" as g;", "not found"),
        ("sleep(100);", "no clock"),
        ("this.haep -= this.hep;", "hep"),
        ("pieces(\"cards\");", "no component"),
        ("let b = square_board(3, 3); b[9] = 1;", "no cell 9"),
    ];
    for (code, reason) in faults {
        let game = game(&NIM.replace("this.heap -= n;", code), 9);
        let play = move || {
            Trial {
                seats: 2,
                bots: "random".parse().unwrap(),
                seed: 1,
            }
            .replay(&Script::new(game, never()).unwrap(), 1)
        };
        let thread =
            std::thread::Builder::new().stack_size(punchboard_base::limits::SCRIPT_STACK_BYTES);
        let error = thread.spawn(play).unwrap().join().unwrap().unwrap_err();
        assert!(
            error.message().contains(reason) && (error.file(), error.line()) == ("play.rhai", 5),
            "{code}: {error}"
        );
    }
}

#[test]
fn a_record_stops_at_its_first_illegal_move() {
    let game = serde_json::to_vec(&*game(NIM, 3)).unwrap();
    let sight = |moves: Value| {
        let request = json!({ "ask": "sight", "seat": 1, "record": { "seats": 2, "seed": 1, "moves": moves } });
        let answer = answer(&game, request.to_string().as_bytes(), never()).unwrap();
        serde_json::from_str::<Value>(&answer).unwrap()["answer"].take()
    };
    assert_eq!(sight(json!([2, 1]))["winners"], json!([1]));
    let stopped = sight(json!([2, 2, 1]));
    assert_eq!(
        (&stopped["played"], &stopped["choices"][0]["move"]),
        (&json!(1), &json!(1))
    );
    assert_eq!(sight(json!([]))["choices"], json!([]));
}

#[test]
fn tiles_connect_only_where_both_are_open() {
    // A straight runs east from the corner into a bend that turns south.
    let board = r#"let b = square_board(3, 3); b[0] = b.openings(["e", "w"]); b[1] = b.openings(["w", "s"]); b[2] = 15;"#;
    assert_eq!(
        value(&format!(
            "{board} [b.path(0), b.joined(1), b.fits(5, 0), b.widenings(14)]"
        )),
        json!([[0, 1], [0], [[4, 5]], [[0, 14], [0, 11], [1, 14], [1, 13]]])
    );
    assert_eq!(
        value(&format!(
            "{board} [b.cost(0, 2, #{{}}), b.cost(0, 2, #{{ wall: 9 }}), b.route(0, 2, #{{ empty: 0 }})]"
        )),
        json!([null, 11, [0, 1, 4, 5, 2]])
    );
}

#[test]
fn patterns_know_their_threats() {
    let code = "let p = patterns(4); p.add([0, 1, 2]); p.add([1, 2, 3]); p[1] = 0; p[2] = 0; p[3] = 1;
        let before = [p.completing(0), p.completing(1), p.completed(0)]; p[0] = 0; before + [p.completed(0)]";
    assert_eq!(value(code), json!([[0], [], [], [0, 1, 2]]));
}

proptest! {
    #![proptest_config(punchboard_base::testing::seeded(18, 24))]

    #[test]
    fn a_hexagons_neighbours_lie_one_width_away_and_lead_back(rows in prop::collection::vec(1..7i64, 1..6)) {
        let code = format!("let b = hex_board({rows:?}); let wrong = 0;
            for c in 0..b.len() {{ for side in 0..6 {{ let n = b.step(c, side); if n < 0 {{ continue; }}
                let p = b.centre(c); let q = b.centre(n);
                if b.step(n, (side + 3) % 6) != c || b.distance(c, n) != 1 || abs(hypot(p[0] - q[0], p[1] - q[1]) - 1.0) > 0.001 {{ wrong += 1; }}
            }} }}
            [wrong, b.len(), b.route(0, b.len() - 1, #{{ empty: 0 }}).len() > 0]");
        prop_assert_eq!(value(&code), json!([0, rows.iter().sum::<i64>(), true]));
    }
}
