//! A playtest's figures for a terminal.

use punchboard_base::diagnostic::counted;
use punchboard_play::comparison::Difference;
use punchboard_play::statistics::{Share, Spread};
use punchboard_play::summary::{Measure, Run};

use crate::cli::table::Align::{Left, Right};
use crate::cli::table::{bar, one_line, percent, table};

fn heading(run: &Run) -> String {
    format!(
        "{}, {} by {} bots",
        counted(run.seats, "seat"),
        counted(run.games, "game"),
        run.bots
    )
}

pub fn run(run: &Run) -> String {
    let mut text = format!(
        "{}: {} finished, {} stuck, {} drawn\n",
        heading(run),
        run.finished,
        run.stuck,
        run.draws
    );
    let mut shares = vec![["", "count", "share", "95 % interval", ""].map(String::from)];
    shares.extend(
        run.win_shares
            .iter()
            .enumerate()
            .map(|(seat, wins)| share(&format!("wins of seat {seat}"), wins)),
    );
    let mut numbers = vec![
        ["", "least", "median", "mean", "most"].map(String::from),
        spread("moves", &run.moves),
    ];
    for (name, measure) in &run.measures {
        match measure {
            Measure::Number(figures) => numbers.push(spread(name, figures)),
            Measure::Share(times) => shares.push(share(name, times)),
            Measure::Tally { values } => shares.extend(
                values
                    .iter()
                    .map(|(value, times)| share(&format!("{name}: {value}"), times)),
            ),
            Measure::WinsBy { values } => shares.extend(
                values
                    .iter()
                    .map(|(value, wins)| share(&format!("wins by {name}: {value}"), wins)),
            ),
        }
    }
    if run.finished > 0 {
        text += &format!(
            "{}\n{}",
            table(&shares, [Left, Right, Right, Right, Left]),
            table(&numbers, [Left, Right, Right, Right, Right])
        );
    }
    let mut pieces = vec![["", "most in use", "printed"].map(String::from)];
    pieces.extend(run.in_use.iter().map(|(name, in_use)| {
        [
            format!("  {name}"),
            in_use.most.to_string(),
            in_use.printed.to_string(),
        ]
    }));
    if !run.in_use.is_empty() {
        text += &format!("\n{}", table(&pieces, [Left, Right, Right]));
    }
    text
}

fn share(name: &str, share: &Share) -> [String; 5] {
    let [low, high] = share.interval.map(|end| end * 100.0);
    [
        format!("  {name}"),
        share.count.to_string(),
        percent(share.share),
        format!("{low:.1} to {high:.1} %"),
        bar(share.share),
    ]
}

fn spread(name: &str, spread: &Spread) -> [String; 5] {
    [
        format!("  {name}"),
        spread.min.0.to_string(),
        spread.median.0.to_string(),
        format!("{:.1}", spread.mean),
        spread.max.0.to_string(),
    ]
}

pub fn comparison(run: &Run, settings: &[String], differences: &[Difference]) -> String {
    let mut rows = vec![[
        String::new(),
        "as it is".into(),
        one_line(&settings.join(" ")),
        String::new(),
    ]];
    rows.extend(differences.iter().map(|difference| {
        let [before, after] = [difference.before, difference.after].map(|value| {
            if difference.is_share {
                percent(value)
            } else {
                format!("{value:.1}")
            }
        });
        let verdict = if difference.is_real {
            "a real change"
        } else {
            "within noise"
        };
        [
            format!("  {}", difference.figure),
            before,
            after,
            verdict.into(),
        ]
    }));
    format!(
        "{}\n{}",
        heading(run),
        table(&rows, [Left, Right, Right, Left])
    )
}
