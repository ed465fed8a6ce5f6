//! Positions from games, in the form that the network reads, with what it should say of them.

use std::ops::Range;

use arrayvec::ArrayVec;
use octoray_gomoku::Color;

use super::games::{Move, PlayedGame, SCORES_KEPT};
use crate::board::{Board, Point, PointMap};
use crate::network::{FEATURE_ONE, MoveFeatures, THREAT_COUNTS, block_of, recolored_rows};
use crate::score::{MAX_EVALUATION, PER_NAT, Score};
use crate::search::candidates;

/// TD(λ): how much of a position's target comes from the next position's, and not from its own search.
const LAMBDA: f32 = 0.7;
/// The share of the policy's target that is spread over the moves by their scores. The rest goes to
/// the best move, since the others' scores are only upper bounds.
const SOFT_SHARE: f32 = 0.25;
/// The difference in score that divides a move's part of that share by e.
const SOFT_TEMPERATURE: f32 = 40.0;

/// An empty point, as the side to move sees it.
#[derive(Clone, Copy)]
pub(super) struct SamplePoint {
    pub(super) rows: [u16; 4],
    pub(super) block: u8,
    pub(super) features: MoveFeatures,
}

pub(super) struct Sample {
    /// The moves come first, then the other points with a stone in sight.
    pub(super) points: Range<usize>,
    pub(super) moves: usize,
    pub(super) threats: [f32; THREAT_COUNTS],
    pub(super) head: usize,
    /// The policy's target: moves by their index, the best first. It is empty where all lose.
    pub(super) policy: ArrayVec<(u16, f32), SCORES_KEPT>,
    pub(super) win_chance: f32,
}

pub(super) struct Samples {
    pub(super) samples: Vec<Sample>,
    pub(super) points: Vec<SamplePoint>,
    recolored: Vec<u16>,
}

impl Samples {
    pub(super) fn new() -> Self {
        Self { samples: Vec::new(), points: Vec::new(), recolored: recolored_rows() }
    }

    pub(super) fn of(games: &[PlayedGame]) -> Self {
        let mut samples = Self::new();
        games.iter().for_each(|game| samples.add_game(game));
        samples
    }

    pub(super) fn clear(&mut self) {
        self.samples.clear();
        self.points.clear();
    }

    pub(super) fn add_game(&mut self, game: &PlayedGame) {
        let mut board = Board::new(&game.empty_position());
        let mut branches = game.branches.iter().peekable();
        for (index, (turn, win_chance)) in game.turns.iter().zip(value_targets(game)).enumerate() {
            if !turn.scores.is_empty() {
                self.add(&mut board, &turn.scores, win_chance);
            }
            while let Some(branch) = branches.next_if(|it| it.turns == index) {
                branch.moves.iter().for_each(|&played| board.play(played.into()));
                self.add(&mut board, &branch.scores, chance_of(branch.scores[0].1));
                branch.moves.iter().for_each(|_| board.undo());
            }
            board.play(turn.played.into());
        }
    }

    pub(super) fn add(&mut self, board: &mut Board, scores: &[(Move, i16)], win_chance: f32) {
        let mover = board.to_move();
        let threatened = board.can_open_four(mover.opponent());
        let moves = candidates(board, threatened);
        let mut is_move = PointMap::<bool>::default();
        moves.iter().for_each(|&point| is_move[point] = true);
        let empty = board.empty_points();
        let others = empty.iter().filter(|&&point| !is_move[point] && board.rows(point) != [0; 4]);
        let (start, recent) = (self.points.len(), board.recent_moves());
        let as_mover =
            |row: u16| if mover == Color::Black { row } else { self.recolored[usize::from(row)] };
        self.points.extend(moves.iter().chain(others).map(|&at| SamplePoint {
            rows: board.rows(at).map(as_mover),
            block: block_of(at) as u8,
            features: board.move_features(at, recent),
        }));
        let mut threats = board.threat_inputs().map(|it| f32::from(it) / f32::from(FEATURE_ONE));
        threats.rotate_left(mover as usize * THREAT_COUNTS / 2);
        self.samples.push(Sample {
            points: start..self.points.len(),
            moves: moves.len(),
            threats,
            head: board.context().head(),
            policy: policy_target(&moves, scores),
            win_chance,
        });
    }
}

fn policy_target(moves: &[Point], scores: &[(Move, i16)]) -> ArrayVec<(u16, f32), SCORES_KEPT> {
    let best = scores.first().map(|it| it.1).filter(|&best| i32::from(best) >= -MAX_EVALUATION);
    let weighed = scores.iter().take(SCORES_KEPT).map_while(|&(played, score)| {
        let index = moves.iter().position(|&point| point == played.into())?;
        let shortfall = (f32::from(best?) - f32::from(score)) / SOFT_TEMPERATURE;
        (shortfall < 10.0).then(|| (index as u16, (-shortfall).exp()))
    });
    let mut target: ArrayVec<_, SCORES_KEPT> = weighed.collect();
    let total: f32 = target.iter().map(|it| it.1).sum();
    for (rank, (_, share)) in target.iter_mut().enumerate() {
        *share = SOFT_SHARE * *share / total + if rank == 0 { 1.0 - SOFT_SHARE } else { 0.0 };
    }
    target
}

pub(super) fn chance_of(score: i16) -> f32 {
    Score(score.into()).chance(PER_NAT.into()) as f32
}

/// For each move, the mover's chance: its search's score, blended with how the game went on.
fn value_targets(game: &PlayedGame) -> Vec<f32> {
    let mut blacks = game.winner.map_or(0.5, |winner| f32::from(winner == Color::Black));
    let mut targets = vec![0.0; game.turns.len()];
    for (index, turn) in game.turns.iter().enumerate().rev() {
        let as_mover = |chance: f32| if index % 2 == 0 { chance } else { 1.0 - chance };
        if let Some(&(best, score)) = turn.scores.first() {
            let is_open = turn.played == best && i32::from(score).abs() <= MAX_EVALUATION;
            let lambda = if is_open { LAMBDA } else { 0.0 };
            blacks = lambda * blacks + (1.0 - lambda) * as_mover(chance_of(score));
        }
        targets[index] = as_mover(blacks);
    }
    targets
}
