//! Playing strengths. The low ones err as people do: they play the first move that looks good,
//! overlook the opponent's lines, and do not read far ahead.

use std::fmt;

use octoray_gomoku::Position;
use octoray_grid::Square;
use octoray_jobs::Cancel;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::{Board, Point, Points, Threat};
use crate::network::NAT;
use crate::score::MAX_EVALUATION;
use crate::search::root_moves;
use crate::{Engine, Limits};

/// A playing strength, from 1, which a child can beat, to 10, the engine's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The weakest level.
    pub const MIN: Self = Self(1);
    /// Full strength.
    pub const MAX: Self = Self(10);

    /// The level with this number, from 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        (Self::MIN.0..=Self::MAX.0).contains(&number).then_some(Self(number))
    }

    /// The number, from 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }

    /// How this level falls short of full strength, if it does.
    pub(crate) fn style(self) -> Option<Style> {
        Some(match self.0 {
            1 => Style::Instinct { temperature: 2.7, misses_three: 0.6, misses_four: 0.25 },
            2 => Style::Instinct { temperature: 2.0, misses_three: 0.3, misses_four: 0.06 },
            3 => Style::Instinct { temperature: 1.68, misses_three: 0.1, misses_four: 0.0 },
            4 => Style::Instinct { temperature: 1.23, misses_three: 0.02, misses_four: 0.0 },
            5 => Style::Instinct { temperature: 0.8, misses_three: 0.0, misses_four: 0.0 },
            6 => Style::Reading { nodes: 200, temperature: 190.0 },
            7 => Style::Reading { nodes: 270, temperature: 35.0 },
            8 => Style::Reading { nodes: 1_600, temperature: 20.0 },
            9 => Style::Reading { nodes: 7_700, temperature: 10.0 },
            _ => return None,
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    /// No search: a move that looks good, give or take `temperature` nats, with a chance of missing a threat.
    Instinct { temperature: f32, misses_three: f32, misses_four: f32 },
    /// A short search, then one of its best three moves, give or take `temperature` score points.
    Reading { nodes: u64, temperature: f32 },
}

impl Style {
    pub(crate) fn choose(
        self,
        engine: &mut Engine,
        position: &Position,
        moves: &[Square],
        limits: &Limits,
        cancel: &Cancel,
    ) -> Option<Square> {
        match self {
            Self::Instinct { temperature, misses_three, misses_four } => {
                let mut board = engine.board(position, moves);
                let faces_four = board.has(board.to_move().opponent(), Threat::Five);
                let misses = engine.random.random::<f32>()
                    < if faces_four { misses_four } else { misses_three };
                let moves = noticed_moves(&mut board, misses);
                by_instinct(&mut board, &moves, temperature, &mut engine.random).map(Point::square)
            }
            Self::Reading { nodes, temperature } => {
                let nodes = Some(limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
                let lines = match root_moves(&mut engine.board(position, moves))[..] {
                    [only] => return Some(only.square()),
                    _ => {
                        engine
                            .analyze_after(
                                position,
                                moves,
                                &Limits { nodes, lines: 3, ..*limits },
                                cancel,
                                &mut |_| {},
                            )
                            .lines
                    }
                };
                // A win in sight is not played with, or it might never be brought home.
                let temperature =
                    if lines.first()?.score.points() > MAX_EVALUATION { 0.0 } else { temperature };
                let scored = lines.iter().map(|line| (line.moves[0], line.score.points() as f32));
                let square = sample(scored, temperature, &mut engine.random)?;
                // Analysis gives each move in one orientation only.
                match Vec::from_iter(position.symmetries())[..] {
                    [_] => Some(square),
                    ref all => Some(all.choose(&mut engine.random)?.apply(square, position.size())),
                }
            }
        }
    }
}

/// The moves that come to mind. One who `misses` the opponent's threat sees all but its answers.
fn noticed_moves(board: &mut Board, misses: bool) -> Points {
    let (mover, opponent) = (board.to_move(), board.to_move().opponent());
    let sound = root_moves(board);
    if misses && board.has(opponent, Threat::OpenFour) && !board.has(mover, Threat::Five) {
        let mut others = board.nearby_points();
        others
            .retain(|point| !sound.contains(point) || board.threat(mover, *point) >= Threat::Four);
        board.drop_forbidden(mover, &mut others);
        if !others.is_empty() {
            return others;
        }
    }
    let mut winning = sound.clone();
    winning.retain(|point| board.threat(mover, *point) >= Threat::OpenFour);
    if winning.is_empty() { sound } else { winning }
}

/// One of `moves`, drawn by the network's logits. A `temperature` of 1 follows its probabilities.
pub(crate) fn by_instinct(
    board: &mut Board,
    moves: &[Point],
    temperature: f32,
    random: &mut impl Rng,
) -> Option<Point> {
    let evaluation = board.evaluate();
    let mut logits = vec![0; moves.len()];
    board.policy(&evaluation, moves, &mut logits);
    sample(
        moves.iter().zip(logits).map(|(&point, logit)| (point, logit as f32 / NAT as f32)),
        temperature,
        random,
    )
}

/// Draws from the softmax at `temperature`, by taking the best after adding Gumbel noise.
fn sample<T>(
    scored: impl Iterator<Item = (T, f32)>,
    temperature: f32,
    random: &mut impl Rng,
) -> Option<T> {
    let mut noise = || -(-random.random_range(f32::EPSILON..1.0).ln()).ln();
    let noisy = scored.map(|(item, score)| (item, score + temperature * noise()));
    noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}
