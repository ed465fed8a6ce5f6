//! The record of all training so far, from which the curve of strength against games is drawn.

use std::fmt;

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// Every generation, and how far the next has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    pub(super) generations: Vec<Generation>,
    /// The generation in hand, which has had no match yet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) unfinished: Option<Generation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Generation {
    pub(super) number: u32,
    /// The games played for it, and in how many files.
    pub(super) games: u64,
    pub(super) batches: u64,
    /// The nodes behind each move of those games.
    pub(super) nodes: u64,
    /// The branches for each move, and the nodes for each branch. Older ledgers have neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) branches: Option<(usize, u64)>,
    /// The processor time of its self-play, fit and match.
    pub(super) cpu_seconds: u64,
    /// Its match against the best network before it.
    pub(super) result: Option<MatchResult>,
    pub(super) promoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct MatchResult {
    pub(super) games: u32,
    pub(super) nodes: u64,
    /// The gain, and half the width of its 95% interval.
    pub(super) elo: i32,
    pub(super) error: i32,
}

impl Ledger {
    /// Reads the JSON of [`Ledger::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> serde_json::Result<Self> {
        let ledger: Self = serde_json::from_slice(bytes)?;
        if ledger.version != VERSION {
            let problem = format!("the ledger has version {}, and not {VERSION}", ledger.version);
            return Err(serde::de::Error::custom(problem));
        }
        Ok(ledger)
    }

    /// The ledger as JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("a ledger is plain data");
        bytes.push(b'\n');
        bytes
    }

    /// The number of the last generation that was promoted.
    pub fn champion(&self) -> u32 {
        self.generations.iter().rfind(|it| it.promoted).map_or(0, |it| it.number)
    }

    /// The number of the last generation that was finished.
    pub fn last(&self) -> u32 {
        self.generations.last().map_or(0, |it| it.number)
    }

    /// The ledger without the generation in hand.
    pub fn finished(&self) -> Self {
        Self { unfinished: None, ..self.clone() }
    }
}

/// The curve: running totals of games, processor time and the Elo of promoted networks.
impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "generation  games in all  CPU hours in all  Elo in all  match")?;
        let (mut games, mut seconds, mut elo) = (0, 0, 0);
        for generation in &self.generations {
            (games, seconds) = (games + generation.games, seconds + generation.cpu_seconds);
            elo += generation.result.filter(|_| generation.promoted).map_or(0, |it| it.elo);
            let (number, hours) = (generation.number, seconds as f64 / 3600.0);
            write!(f, "\n{number:10}  {games:12}  {hours:16.2}  {elo:10}")?;
            if let Some(MatchResult { games, nodes, elo, error }) = generation.result {
                let verdict = if generation.promoted { "promoted" } else { "rejected" };
                write!(f, "  {elo:+} ± {error} in {games} games at {nodes} nodes, {verdict}")?;
            }
        }
        Ok(())
    }
}
