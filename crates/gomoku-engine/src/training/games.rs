//! Played games, and the file that holds a batch of them.
//!
//! A game keeps what its searches said and nothing of the network that played it, so any later
//! design of network can learn from it.

use octoray_gomoku::{Color, Position, Rule};
use octoray_grid::{Size, Square};
use serde::{Deserialize, Serialize};

use crate::board::Point;

const TAG: &[u8] = b"octoray games 2\n";
/// Files of this version end before the branches.
const TAG_1: &[u8] = b"octoray games 1\n";
/// How many moves' scores are kept for each position.
pub(super) const SCORES_KEPT: usize = 6;

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Move(u8, u8);

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self(point.square().x as u8, point.square().y as u8)
    }
}

impl From<Move> for Point {
    fn from(Move(x, y): Move) -> Self {
        Square::new(x.into(), y.into()).into()
    }
}

/// The best move and its score, then the runners-up with an upper bound on theirs.
pub(super) type Scores = Vec<(Move, i16)>;

/// A move of a game, and what was known when it was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turn {
    pub(super) played: Move,
    /// They are empty where there was no search.
    pub(super) scores: Scores,
}

/// A position from the tree of one of a game's searches, with the scores from a search of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Branch {
    /// It follows from so many of the game's turns, and then the `moves`.
    pub(super) turns: usize,
    pub(super) moves: Vec<Move>,
    pub(super) scores: Scores,
}

/// A game from the empty board, up to the position where a win by fours is found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    pub(super) rule: Rule,
    pub(super) side: u32,
    /// The effort behind each turn's scores.
    pub(super) nodes: u64,
    pub(super) turns: Vec<Turn>,
    pub(super) winner: Option<Color>,
    /// A file keeps them after all its games.
    #[serde(skip)]
    pub(super) branches: Vec<Branch>,
}

impl PlayedGame {
    pub(super) fn empty_position(&self) -> Position {
        Position::new(Size::square(self.side), self.rule).expect("the game was played")
    }

    /// Whether each move, and each that is scored, is to an empty point, and each branch has its place.
    fn can_be_replayed(&self) -> bool {
        let size = Size::square(self.side);
        let is_free = |stones: &[Move], at: Move| {
            size.contains(Square::new(at.0.into(), at.1.into())) && !stones.contains(&at)
        };
        let can_score =
            |stones: &[Move], scores: &Scores| scores.iter().all(|&(at, _)| is_free(stones, at));
        let played = Vec::from_iter(self.turns.iter().map(|turn| turn.played));
        let turn_fits = |(index, turn): (usize, &Turn)| {
            is_free(&played[..index], turn.played) && can_score(&played[..index], &turn.scores)
        };
        let branch_fits = |branch: &Branch| {
            let stones = [&played[..branch.turns], &branch.moves].concat();
            (branch.turns..stones.len()).all(|index| is_free(&stones[..index], stones[index]))
                && !branch.scores.is_empty()
                && can_score(&stones, &branch.scores)
        };
        Position::new(size, self.rule).is_ok()
            && self.turns.iter().enumerate().all(turn_fits)
            && self.branches.is_sorted_by_key(|branch| branch.turns)
            && self.branches.iter().all(|it| it.turns < played.len() && branch_fits(it))
    }
}

/// A batch of games as a file: a tag with the format's version, then postcard's encoding.
pub fn encode_games(games: &[PlayedGame]) -> Vec<u8> {
    let branches: Vec<_> = games.iter().map(|game| &game.branches).collect();
    postcard::to_extend(&(games, branches), TAG.to_vec()).expect("a vector has room")
}

/// The inverse of [`encode_games`]. It refuses games that cannot have been played.
pub fn decode_games(bytes: &[u8]) -> Option<Vec<PlayedGame>> {
    decode_unchecked(bytes).filter(|games| games.iter().all(PlayedGame::can_be_replayed))
}

fn decode_unchecked(bytes: &[u8]) -> Option<Vec<PlayedGame>> {
    if let Some(body) = bytes.strip_prefix(TAG_1) {
        return postcard::from_bytes(body).ok();
    }
    let (games, branches): (Vec<PlayedGame>, Vec<_>) =
        postcard::from_bytes(bytes.strip_prefix(TAG)?).ok()?;
    let join = |(game, branches)| PlayedGame { branches, ..game };
    (games.len() == branches.len()).then(|| games.into_iter().zip(branches).map(join).collect())
}
