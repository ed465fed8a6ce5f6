//! The lines of a tournament's journal, each in JSON: one for its terms, then one for each game.
//!
//! A fuzz target includes this file and the leaderboard's, so neither uses the rest of the program.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use octoray_gomoku::Termination;
use octoray_gomoku_engine::matches::{Fixture, Openings, Played, Terms};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

const FORMAT: u32 = 1;

/// The first line.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    /// The version of this format.
    octoray_tournament: u32,
    pub(super) seed: u64,
    /// Whatever must not change between runs, by the name of its option.
    terms: Map<String, Value>,
}

impl Header {
    /// `random_stones` is `None` if the openings come from a book or from Swap2.
    pub(super) fn new(
        commands: &[String],
        gauntlet: bool,
        terms: &Terms,
        random_stones: Option<usize>,
        seed: u64,
    ) -> Self {
        let book = match &terms.openings {
            Openings::Book(book) if random_stones.is_none() => {
                Some(Vec::from_iter(book.iter().map(ToString::to_string)))
            }
            _ => None,
        };
        let millis = |time: Duration| time.as_millis() as u64;
        let terms = [
            ("engines", json!(commands)),
            ("gauntlet", json!(gauntlet)),
            ("rule", json!(terms.board.rule())),
            ("size", json!(terms.board.size())),
            ("time", json!(millis(terms.move_time[0]))),
            ("game-time", json!(terms.game_time.map(millis))),
            ("increment", json!(millis(terms.increment))),
            ("draw-after", json!(terms.draw_after)),
            ("memory", json!(terms.memory)),
            ("info", json!(terms.info[0])),
            ("swap2", json!(matches!(terms.openings, Openings::Swap2))),
            ("random-stones", json!(random_stones)),
            ("openings", json!(book)),
        ];
        let terms = terms.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self { octoray_tournament: FORMAT, seed, terms }
    }

    pub(super) fn read(line: &[u8]) -> Result<Self> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let value: Value = serde_json::from_slice(line).unwrap_or_default();
        let format =
            value["octoray_tournament"].as_u64().context("it is not a tournament's journal")?;
        ensure!(format <= FORMAT.into(), "it has format {format}, which needs a later Octoray");
        serde_json::from_value(value).context("its first line is damaged")
    }

    /// An option that `now` sets otherwise. One that is not named here did not exist at the time.
    pub(super) fn changed_in(&self, now: &Self) -> Option<&str> {
        let differs = |(name, value): &(&String, &Value)| now.terms.get(*name) != Some(value);
        self.terms.iter().find(differs).map(|(name, _)| name.as_str())
    }
}

/// A finished game. Engines are numbered from 1, as on the command line.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The lower number first. The other arrays follow this order.
    pub(super) engines: [usize; 2],
    /// Its place among the games of these two, from 1.
    pub(super) game: u32,
    pub(super) black: usize,
    pub(super) winner: Option<usize>,
    termination: Termination,
    moves: String,
    pub(super) names: [Option<String>; 2],
    pub(super) turns: [u64; 2],
    pub(super) seconds: [f64; 2],
    pub(super) faults: Vec<Charge>,
}

/// A fault, and the engine that committed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Charge {
    pub(super) engine: usize,
    pub(super) kind: Value,
    pub(super) detail: String,
}

impl Entry {
    pub(super) fn new(fixture: Fixture, played: &Played) -> Self {
        let engines = fixture.engines.map(|engine| engine + 1);
        let charges = played.faults.iter().map(|fault| Charge {
            engine: engines[fault.engine],
            kind: json!(fault.kind),
            detail: fault.detail.clone(),
        });
        let times = played.move_times.each_ref();
        Self {
            engines,
            game: fixture.index + 1,
            black: engines[played.black],
            winner: played.winner().map(|side| engines[side]),
            termination: played.result.termination,
            moves: played.game.to_string(),
            names: played.names.clone(),
            turns: times.map(|times| times.len() as u64),
            seconds: times.map(|times| times.iter().sum::<Duration>().as_secs_f64()),
            faults: charges.collect(),
        }
    }

    /// `None` if the line is damaged.
    pub(super) fn read(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok().filter(|it: &Self| it.fixture().is_some())
    }

    /// Which game this is, unless the entry contradicts itself.
    pub(super) fn fixture(&self) -> Option<Fixture> {
        let mut named = self.winner.iter().chain(self.faults.iter().map(|it| &it.engine));
        let [first, second] = self.engines.map(|engine| engine.checked_sub(1));
        let fixture = Fixture { index: self.game.checked_sub(1)?, engines: [first?, second?] };
        named.all(|engine| self.engines.contains(engine)).then_some(fixture)
    }
}
