//! The search's board: it keeps, for each empty point, what a stone of either colour would make there.

mod cell;
mod defence;
mod foul;
mod point;
mod ray;
mod scan;
mod shape;
mod tables;
#[cfg(test)]
mod tests;
mod threat;
mod update;

use std::sync::Arc;

use octoray_gomoku::{Color, Position, Rule};
use octoray_grid::{Size, Square};

use crate::network::{
    Accumulator, Context, Evaluation, MoveFeatures, Network, Situation, THREAT_COUNTS,
};
use cell::Cell;
use point::{MARGIN, STRIDE};
pub(crate) use point::{MAX_AREA, Point, PointMap, Points};
use ray::{EMPTY, WALL};
pub(crate) use ray::{ROWS, Ray};
pub(crate) use shape::Shape;
#[cfg(any(test, feature = "training"))]
pub(crate) use shape::{Classifier, Room};
use tables::Tables;
pub(crate) use threat::Threat;
use threat::ThreatCounts;
use update::Placed;

/// A position with incremental patterns, threats, hash and network features.
///
/// It does not notice the end of a game: stop before playing a point whose threat is a five.
#[derive(Clone)]
pub(crate) struct Board {
    size: Size,
    rule: Rule,
    tables: &'static Tables,
    to_move: Color,
    hash: u64,
    /// The points that are not blocked.
    area: usize,
    stone_count: usize,
    /// Two bits a point, for each line of each direction.
    lines: [[u64; 2 * STRIDE]; 4],
    /// A bit a point, for each row.
    vacant: [u32; STRIDE],
    stones: [u32; STRIDE],
    cells: Box<PointMap<Cell>>,
    /// A copy of the cells' threats, a byte a point, which can be scanned a row at a time.
    threats: Box<[PointMap<Threat>; 2]>,
    counts: [ThreatCounts; 2],
    /// The stones in order. Entries past `stone_count` are kept for reuse.
    placed: Vec<Placed>,
    /// How many of the placed stones came with the position.
    set_up: usize,
    /// The last two moves before the position that was set up, the latest first.
    moves_before: [Point; 2],
    accumulator: Accumulator,
    /// Moves that are not to be chosen at the root.
    pub(crate) excluded: Vec<Point>,
}

/// For each direction, which line holds `point` and where on it.
fn lines_through(point: Point) -> [(usize, usize); 4] {
    let (x, y) = (point.index() % STRIDE, point.index() / STRIDE);
    [(y, x), (x, y), (x + STRIDE - 1 - y, x), (x + y, x)]
}

/// The finaliser of SplitMix64, which spares a table of random keys.
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const fn key(point: Point, code: u64) -> u64 {
    scramble((point.index() as u64 * 4 + code).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

const WHITE_TO_MOVE: u64 = scramble(u64::MAX);

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        Self::with_network(position, Network::embedded())
    }

    pub(crate) fn with_network(position: &Position, network: Arc<Network>) -> Self {
        let (size, rule) = (position.size(), position.rule());
        let mut board = Self {
            size,
            rule,
            tables: Tables::of(rule),
            to_move: position.to_move(),
            hash: scramble(rule as u64 + 1),
            area: 0,
            stone_count: 0,
            lines: [[u64::MAX; 2 * STRIDE]; 4],
            vacant: [0; STRIDE],
            stones: [0; STRIDE],
            cells: Box::default(),
            threats: Box::default(),
            counts: Default::default(),
            placed: Vec::new(),
            set_up: 0,
            moves_before: [Point::NONE; 2],
            accumulator: Accumulator::new(network),
            excluded: Vec::new(),
        };
        for square in size.squares().filter(|&square| !position.is_blocked(square)) {
            board.toggle(square.into(), WALL);
            board.area += 1;
        }
        position.stones().for_each(|(square, color)| board.place(square.into(), color));
        board.set_up = board.stone_count;
        board
    }

    /// Notes which `moves` led to `position`, which was set up. Those that cannot have are ignored.
    pub(crate) fn after(mut self, position: &Position, moves: &[Square]) -> Self {
        let movers = [position.to_move().opponent(), position.to_move()];
        let latest = moves.iter().rev().zip(movers).take_while(|&(&square, mover)| {
            position.size().contains(square) && position.stone(square) == Some(mover)
        });
        for (point, (&square, _)) in self.moves_before.iter_mut().zip(latest) {
            *point = square.into();
        }
        self
    }

    /// The last two moves, the latest first, as far as they are known.
    pub(crate) fn recent_moves(&self) -> [Point; 2] {
        match &self.placed[self.set_up..self.stone_count] {
            [] => self.moves_before,
            [last] => [last.point, self.moves_before[0]],
            [.., previous, last] => [last.point, previous.point],
        }
    }

    /// The last `count` stones that were placed, in order.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn last_moves(&self, count: usize) -> Vec<Point> {
        self.placed[self.stone_count - count..self.stone_count].iter().map(|it| it.point).collect()
    }

    /// The network's view of this position, for the side to move.
    pub(crate) fn evaluate(&mut self) -> Evaluation {
        self.accumulator.evaluate(self.context(), self.threat_inputs())
    }

    /// How many points have each threat, for Black and then White, as the network reads them.
    /// They tell it what its rows cannot: where the rule spoils a line.
    pub(crate) fn threat_inputs(&self) -> [i16; THREAT_COUNTS] {
        bytemuck::cast(self.counts.map(ThreatCounts::inputs))
    }

    /// The policy's logit for each move, given this position's `evaluation`. See [`crate::network::NAT`].
    pub(crate) fn policy(&mut self, evaluation: &Evaluation, moves: &[Point], logits: &mut [i32]) {
        let (context, recent, cells) = (self.context(), self.recent_moves(), &*self.cells);
        let mover = self.to_move as usize;
        let (own, other) = (&self.threats[mover], &self.threats[1 - mover]);
        let moves = moves
            .iter()
            .map(|&at| (at, cells[at].slot, MoveFeatures::new(at, [own[at], other[at]], recent)));
        self.accumulator.policy(context, evaluation, moves, logits);
    }

    pub(crate) fn context(&self) -> Context {
        let situation = if self.has(self.to_move.opponent(), Threat::OpenFour) {
            Situation::FacingThree
        } else if self.has(self.to_move.opponent(), Threat::FourThree) {
            Situation::FacingFourThree
        } else if self.has(self.to_move, Threat::DoubleThree) {
            Situation::Attacking
        } else {
            Situation::Quiet
        };
        Context { rule: self.rule, to_move: self.to_move, situation }
    }

    /// What the policy knows of `point` besides its lines.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn move_features(&self, point: Point, recent_moves: [Point; 2]) -> MoveFeatures {
        let threats =
            [self.to_move, self.to_move.opponent()].map(|color| self.threat(color, point));
        MoveFeatures::new(point, threats, recent_moves)
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash ^ if self.to_move == Color::White { WHITE_TO_MOVE } else { 0 }
    }

    /// The hash after the side to move plays `point`.
    pub(crate) fn hash_after(&self, point: Point) -> u64 {
        self.hash() ^ key(point, 1 + self.to_move as u64) ^ WHITE_TO_MOVE
    }

    pub(crate) fn is_full(&self) -> bool {
        self.stone_count == self.area
    }

    /// Whether `point` is on the board, unblocked and without a stone.
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.vacant[point.index() / STRIDE] >> (point.index() % STRIDE) & 1 != 0
    }

    /// What a stone of `color` would make on `point`. The point may still be forbidden.
    pub(crate) fn threat(&self, color: Color, point: Point) -> Threat {
        self.threats[color as usize][point]
    }

    /// Whether `color` has a point with the threat `least` or a higher one.
    pub(crate) fn has(&self, color: Color, least: Threat) -> bool {
        self.counts[color as usize].any_from(least)
    }

    /// What a stone of `color` on the empty `point` would make along each line.
    pub(crate) fn shapes(&self, color: Color, point: Point) -> [Shape; 4] {
        [0, 1, 2, 3].map(|direction| self.cells[point].shape(color as usize, direction))
    }

    /// The network's rows for the four lines through the empty `point`.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn rows(&self, point: Point) -> [u16; 4] {
        self.cells[point].rows
    }

    /// Plays the empty `point` for the side to move.
    pub(crate) fn play(&mut self, point: Point) {
        self.place(point, self.to_move);
        self.pass();
    }

    /// Takes back the last [`Board::play`].
    pub(crate) fn undo(&mut self) {
        self.lift();
        self.pass();
    }

    /// Hands the move to the other side. A second pass takes it back.
    pub(crate) fn pass(&mut self) {
        self.to_move = self.to_move.opponent();
    }
}
