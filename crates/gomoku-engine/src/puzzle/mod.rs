//! Puzzles: finding them in games, judging a player's moves, and giving hints.

mod attempt;
mod hint;
mod lesson;
mod mine;
mod progress;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use octoray_gomoku::index::{self, Key};
use octoray_gomoku::record::{Record, Tree};
use octoray_gomoku::{Game, Ply, Position};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use attempt::{Attempt, Outcome, attempt};
pub use hint::{Hint, hint};
pub use lesson::{Exercise, lesson};
pub use mine::{mine, self_play};
pub use progress::{Card, Progress};

use crate::{Judgement, MoveReview};

/// Our own SGF properties, for the task and the rating.
const TASK: &str = "XG";
const RATING: &str = "XR";

/// What the side to move must do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Task {
    /// Force five in a row.
    #[default]
    Win,
    /// Leave the opponent no win by continuous threats.
    Defend,
    /// Play a move that the engine finds no fault with.
    Improve,
}

impl Task {
    const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Defend => "defend",
            Self::Improve => "improve",
        }
    }
}

/// Whom a puzzle suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// A child who has just learnt the rules: a rating below 600.
    First,
    /// Below 1,000.
    Beginner,
    /// Below 1,400.
    Club,
    /// Below 1,900.
    Strong,
    /// A dan player.
    Dan,
}

impl Grade {
    /// The grade of a rating.
    pub const fn of(rating: u16) -> Self {
        match rating {
            ..600 => Self::First,
            600..1000 => Self::Beginner,
            1000..1400 => Self::Club,
            1400..1900 => Self::Strong,
            _ => Self::Dan,
        }
    }
}

/// A position and a task.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Where it starts.
    pub position: Position,
    /// What the side to move must do.
    pub task: Task,
    /// How hard it is, on the scale of [`Progress::rating`].
    pub rating: Option<u16>,
    /// What its author says of it.
    pub comment: String,
    /// One way to solve it, if one is known. Others are accepted too.
    pub solution: Vec<Ply>,
    /// How many earlier puzzles of its set have the same stones.
    repeats: u64,
}

/// Gives each puzzle of a `set` a key of its own, though some have the same stones, as when one
/// position is set under two rules. The first of those keeps its key.
pub fn tell_apart(set: &mut [Puzzle]) {
    let mut seen = HashMap::new();
    for puzzle in set {
        let count = seen.entry(index::key(&puzzle.position)).or_default();
        puzzle.repeats = *count;
        *count += 1;
    }
}

impl Puzzle {
    fn new(position: Position, task: Task, rating: Option<u16>, solution: Vec<Ply>) -> Self {
        Self { position, task, rating, comment: String::new(), solution, repeats: 0 }
    }

    /// The problem that `record` sets, unless its position is empty or finished.
    ///
    /// If it begins with set-up stones, they are the problem and its moves are the solution.
    /// Otherwise the problem is the position after its moves.
    pub fn from_record(record: &Record) -> Option<Self> {
        let (game, notes) = (record.game(), record.tree.notes(Tree::ROOT));
        let (position, solution) = match game.origin().stones().next() {
            Some(_) => (game.origin(), game.plies()),
            None => (game.position(), &[][..]),
        };
        let named = |task: &Task| notes.values(TASK).any(|name| name == task.name());
        let task = [Task::Defend, Task::Improve].into_iter().find(named).unwrap_or_default();
        let rating = notes.values(RATING).find_map(|text| text.parse().ok());
        let comment = [record.info.name.as_str(), &notes.comment].join("\n").trim().to_owned();
        (position.outcome().is_none() && position.stones().next().is_some())
            .then(|| Self { comment, ..Self::new(position.clone(), task, rating, solution.into()) })
    }

    /// The record that [`Puzzle::from_record`] reads back.
    pub fn to_record(&self) -> Record {
        let mut game = Game::from_position(self.position.clone());
        let _ = self.solution.iter().try_for_each(|&ply| game.play_ply(ply));
        let mut record = Record::from_game(&game);
        record.info.result = None;
        let notes = record.tree.notes_mut(Tree::ROOT);
        notes.comment.clone_from(&self.comment);
        let rating = self.rating.map(|rating| (RATING, rating.to_string()));
        for (name, value) in [(TASK, self.task.name().to_owned())].into_iter().chain(rating) {
            notes.keep_property(name.into(), vec![value]).expect("SGF has no use for these names");
        }
        record
    }

    /// A second chance at each blunder and missed win that a review found in `game`.
    pub fn from_review(game: &Game, reviews: &[MoveReview<Ply>]) -> Vec<Self> {
        let puzzle = |review: &MoveReview<Ply>| {
            let task = match review.judgement {
                Judgement::MissedWin => Task::Win,
                Judgement::Blunder => Task::Improve,
                _ => return None,
            };
            let plies = game.plies().get(..review.number - 1)?.iter().copied();
            let position = Game::from_plies(game.origin().clone(), plies).ok()?.position().clone();
            let solution = position.with_forced_passes(&review.line);
            Some(Self::new(position, task, None, solution))
        };
        reviews.iter().filter_map(puzzle).collect()
    }

    /// What tells it from other puzzles, in any orientation.
    pub fn key(&self) -> Key {
        index::key(&self.position) + self.repeats
    }

    /// What [`Progress`] needs to know of it.
    pub fn card(&self) -> Card {
        Card { key: self.key(), rating: self.rating }
    }
}
