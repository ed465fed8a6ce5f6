//! Matches of the Gomoku engine against other engines, and of each level against the one below.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::octoray::Octoray;
use crate::{measure, table};

/// The rule, the board's side, the seconds for a move and the number of games.
type Terms = (&'static str, u32, f64, u32);

const USUAL: Terms = ("freestyle", 15, 0.1, 200);
const FURTHER: [Terms; 4] = [
    ("standard", 15, 0.1, 100),
    ("renju", 15, 0.1, 100),
    ("freestyle", 20, 0.1, 100),
    ("freestyle", 15, 1.0, 50),
];
const BETWEEN_LEVELS: Terms = ("freestyle", 15, 0.1, 60);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A book of 100 balanced openings
    openings: PathBuf,
    /// A Gomocup engine to play on the usual terms: freestyle, 15x15, 100 ms; may be repeated
    #[arg(long, value_name = "PATH")]
    peer: Vec<OsString>,
    /// An engine to play on those terms, and under other rules, on 20x20 and at 1 s
    #[arg(long, value_name = "PATH")]
    rival: Option<OsString>,
    /// Save each match's games in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, octoray: &Octoray) -> Result<()> {
    let opponents = args.rival.iter().chain(&args.peer).cloned().chain(["line".into()]);
    let usual = opponents.map(|opponent| (10, opponent, USUAL));
    let levels = (2..=10).map(|level| (level, (level - 1).to_string().into(), BETWEEN_LEVELS));
    let further = args.rival.iter().flat_map(|rival| FURTHER.map(|it| (10, rival.clone(), it)));
    let terms = ["Level", "Opponent", "Rule", "Board", "Move, s"];
    let result = ["Won", "Lost", "Drawn", "Score", "Elo", "Slowest, s", "Faults"];
    table::header(&[&terms[..], &result].concat());
    for (number, (level, opponent, terms)) in usual.chain(levels).chain(further).enumerate() {
        let mut command = octoray.command()?;
        command.args(["gomoku", "match", &level.to_string()]).arg(&opponent);
        command.arg("--openings").arg(&args.openings);
        if let Some(folder) = &args.save {
            command.arg("--save").arg(folder.join(format!("match-{}.sgf", number + 1)));
        }
        let name = std::path::Path::new(&opponent).file_name().unwrap_or(&opponent);
        let players = [level.to_string(), name.display().to_string()];
        table::row(&[&players[..], &play(command, terms)?].concat());
    }
    Ok(())
}

/// The cells that give a match's terms and result.
fn play(mut command: Command, (rule, side, seconds, games): Terms) -> Result<Vec<String>> {
    let options = format!("--rule={rule} --size={side} --time={seconds} --games={games}");
    command.args(options.split(' ')).args(["--seed=1", "--json"]);
    let result: Value = serde_json::from_str(&measure::best_of(1, &mut command)?.stdout)?;
    let number = |value: &Value| value.as_f64().with_context(|| format!("bad result {result}"));
    let elo = match (result["elo_low"].as_f64(), result["elo_high"].as_f64()) {
        (Some(low), Some(high)) => {
            format!("{:+.0} ({low:+.0} to {high:+.0})", number(&result["elo"])?)
        }
        (Some(low), None) => format!("above {low:+.0}"),
        (None, _) => format!("below {:+.0}", number(&result["elo_high"])?),
    };
    let faults = result["faults"].as_array().context("no list of faults")?;
    let faults_of = |engine: u32| faults.iter().filter(|it| it["engine"] == engine).count();
    Ok(vec![
        rule.to_owned(),
        format!("{side}x{side}"),
        seconds.to_string(),
        result["wins"].to_string(),
        result["losses"].to_string(),
        result["draws"].to_string(),
        format!("{:.1}%", 100.0 * number(&result["score"])?),
        elo,
        format!("{:.3}", number(&result["slowest"][0])?),
        format!("{} and {}", faults_of(1), faults_of(2)),
    ])
}
