//! Damages the built-in games in many small ways, and expects the right code at the right line.

use std::collections::BTreeSet;

use crate::support::{GAMES, WorkFolder};

const SIDES: [&str; 4] = ["n", "e", "s", "w"];

/// Severity, code and line, as in `error count 145`.
type Found = BTreeSet<String>;

/// An editable copy of a built-in game.
struct Copy {
    work: WorkFolder,
    lines: Vec<String>,
}

impl Copy {
    fn of(name: &str) -> Self {
        let work = WorkFolder::empty();
        work.run(&format!("new g --from {name}")).ok();
        let lines = work.text("g/game.toml").lines().map(String::from).collect();
        Self { work, lines }
    }

    /// The lines, from 0, that start with these words.
    fn starting(&self, words: &str) -> Vec<usize> {
        (0..self.lines.len())
            .filter(|&at| self.lines[at].starts_with(words))
            .collect()
    }

    /// The line of a key of the component that `line` belongs to.
    fn component_key(&self, line: usize, key: &str) -> Option<usize> {
        let is_start = |at: &usize| self.lines[*at].matches('.').count() == 1;
        let start = self
            .starting("[components.")
            .into_iter()
            .filter(is_start)
            .rfind(|at| *at <= line)?;
        let mut keys =
            (start + 1..self.lines.len()).take_while(|&at| !self.lines[at].starts_with('['));
        keys.find(|&at| self.lines[at].starts_with(&format!("{key} = ")))
    }

    fn quoted(&self, line: usize) -> Vec<&str> {
        self.lines[line].split('"').skip(1).step_by(2).collect()
    }

    /// What a command finds with one line changed.
    fn with(&self, command: &str, line: usize, text: &str) -> Found {
        let mut lines = self.lines.clone();
        lines[line] = text.into();
        self.work.write("g/game.toml", lines.join("\n"));
        let run = self.work.run(&format!("{command} g --json"));
        let text =
            |problem: &serde_json::Value, key: &str| problem[key].as_str().unwrap().to_owned();
        let found = |problem| {
            format!(
                "{} {} {}",
                text(problem, "severity"),
                text(problem, "code"),
                problem["line"]
            )
        };
        let problems = run.diagnostics();
        let found: Found = problems.iter().map(found).collect();
        assert_eq!(
            run.status == 1,
            found.iter().any(|problem| problem.starts_with("error"))
        );
        found
    }

    /// The same, without the game's own assertions, which may notice the damage too.
    fn rules_with(&self, line: usize, text: &str) -> Found {
        self.with("list", line, text)
            .into_iter()
            .filter(|problem| !problem.starts_with("error check"))
            .collect()
    }
}

fn at(what: &str, line: usize) -> String {
    format!("{what} {}", line + 1)
}

/// The text before and after the number of `key = 12`, and that number.
fn number<'l>(line: &'l str, key: &str) -> Option<(&'l str, i64, &'l str)> {
    let start = line
        .find(&format!("{key} = "))
        .filter(|at| *at == 0 || line[..*at].ends_with(", "))?
        + key.len()
        + 3;
    let digits = line[start..].bytes().take_while(u8::is_ascii_digit).count();
    Some((
        &line[..start],
        line[start..start + digits].parse().ok()?,
        &line[start + digits..],
    ))
}

#[test]
fn each_count_and_total() {
    let mut miscounts = 0;
    for game in GAMES.map(Copy::of) {
        for (line, text) in game.lines.iter().enumerate() {
            let Some((before, count, after)) = number(text, "count").or(number(text, "total"))
            else {
                continue;
            };
            let bad = if line % 2 == 0 { "-1" } else { "1.5" };
            assert_eq!(
                game.rules_with(line, &format!("{before}{bad}{after}")),
                [at("error bad-value", line)].into()
            );
            let Some(total) = game.component_key(line, "total") else {
                continue;
            };
            for wrong in [count - 1, count + 1] {
                assert_eq!(
                    game.rules_with(line, &format!("{before}{wrong}{after}")),
                    [at("error count", total)].into()
                );
                miscounts += 1;
            }
        }
    }
    assert!(miscounts >= 22, "only {miscounts} counts were changed");
}

#[derive(Clone)]
struct Tile<'a> {
    id: &'a str,
    exits: Vec<&'a str>,
    replaces: Vec<&'a str>,
    exits_line: usize,
    replaces_line: usize,
}

/// The rule, stated a second way: lay the tile in each of its four positions, and look.
fn verdict(tiles: &[Tile]) -> Found {
    let keeps = |above: &Tile, below: &Tile| {
        let lies_open = |turns: usize, exit| {
            (0..4).any(|i| SIDES[(i + turns) % 4] == exit && above.exits.contains(&SIDES[i]))
        };
        (0..4).any(|turns| below.exits.iter().all(|exit| lies_open(turns, *exit)))
    };
    let judge = |tile: &Tile| {
        let (declared, others): (Vec<_>, Vec<_>) = tiles
            .iter()
            .partition(|other| tile.replaces.contains(&other.id));
        if declared.len() < tile.replaces.len() || !declared.iter().all(|below| keeps(tile, below))
        {
            return Some(at("error replacement", tile.replaces_line));
        }
        let is_left_out =
            |below: &&Tile| keeps(tile, below) && tile.exits.len() > below.exits.len();
        others
            .iter()
            .any(is_left_out)
            .then(|| at("warning replacement", tile.replaces_line))
    };
    tiles.iter().filter_map(judge).collect()
}

fn toggle<'a>(list: &mut Vec<&'a str>, word: &'a str) {
    match list.iter().position(|other| *other == word) {
        Some(at) => drop(list.remove(at)),
        None => list.push(word),
    }
}

#[test]
fn each_exit_and_replacement() {
    let game = Copy::of("hiperlaberinto");
    let tile = |(exits_line, replaces_line): (usize, usize)| {
        let id = game
            .starting("id = ")
            .into_iter()
            .rfind(|line| *line < exits_line)
            .unwrap();
        let [exits, replaces] = [exits_line, replaces_line].map(|line| game.quoted(line));
        Tile {
            id: game.quoted(id)[0],
            exits,
            replaces,
            exits_line,
            replaces_line,
        }
    };
    let tiles: Vec<Tile> = game
        .starting("exits = ")
        .into_iter()
        .zip(game.starting("replaces = "))
        .map(tile)
        .collect();
    assert_eq!((tiles.len(), verdict(&tiles)), (4, Found::new()));
    let mut noticed = 0;
    for place in 0..tiles.len() {
        for word in SIDES
            .into_iter()
            .chain(tiles.iter().map(|tile| tile.id))
            .chain(["bridge"])
        {
            let mut damaged = tiles.clone();
            let Tile {
                exits,
                replaces,
                exits_line,
                replaces_line,
                ..
            } = &mut damaged[place];
            let (key, list, line) = if SIDES.contains(&word) {
                ("exits", exits, *exits_line)
            } else {
                ("replaces", replaces, *replaces_line)
            };
            toggle(list, word);
            let text = format!("{key} = {list:?}");
            let wanted = verdict(&damaged);
            assert_eq!(
                game.rules_with(line, &text),
                wanted,
                "{}: {text}",
                tiles[place].id
            );
            noticed += usize::from(!wanted.is_empty());
        }
    }
    assert!(noticed >= 24, "only {noticed} changes broke the rule");
}

#[test]
fn each_assertion_can_fail() {
    for game in GAMES.map(Copy::of) {
        let one_line = |line: &usize| {
            !game.lines[*line].contains("\"\"\"") && game.lines[*line].ends_with('"')
        };
        let asserts: Vec<usize> = game
            .starting("assert = \"")
            .into_iter()
            .filter(one_line)
            .collect();
        assert!(!asserts.is_empty());
        for line in asserts {
            let expression = &game.lines[line]["assert = \"".len()..game.lines[line].len() - 1];
            let command = if expression.starts_with("run.") {
                "playtest --games 8 --seats 2"
            } else {
                "list"
            };
            let found = game.with(command, line, &format!("assert = \"not ({expression})\""));
            assert_eq!(found, [at("error check", line)].into(), "{expression}");
        }
    }
}

#[test]
fn each_hidden_back() {
    let mut backs = 0;
    for game in GAMES.map(Copy::of) {
        let mark = "<rect x='9' y='9' width='{{ 1 + random(item.id) }}' height='1'/></svg>";
        for hidden in game.starting("hidden = true") {
            let Some(back) = game.component_key(hidden, "back") else {
                continue;
            };
            let (path, id) = (
                format!("g/{}", game.quoted(back)[0]),
                game.lines[..back]
                    .iter()
                    .rfind(|line| line.starts_with('[')),
            );
            let whole = game.work.text(&path);
            game.work.write(
                &path,
                format!("{}{mark}", whole.rsplit_once("</svg>").unwrap().0),
            );
            let only = id
                .unwrap()
                .trim_start_matches("[components.")
                .trim_end_matches(']');
            let found = game.with(&format!("check --only {only}"), hidden, &game.lines[hidden]);
            assert_eq!(found, [at("error hidden-leak", hidden)].into(), "{path}");
            game.work.write(&path, whole);
            backs += 1;
        }
    }
    assert!(backs >= 4, "only {backs} backs were marked");
}
