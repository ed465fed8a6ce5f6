//! Victories by continuous fours (VCF), with the line that shows them.

use std::cmp::Reverse;

use octoray_jobs::Cancelled;

use super::Effort;
use super::prover::Prover;
use crate::board::{Board, Point, Points, Threat};

const REFUTED_SLOTS: usize = 1 << 20;
/// A slot holds a hash, and in its low byte the most fours that were tried there.
const DEPTH_MASK: u64 = 0xff;

/// Which sequences of fours are tried.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// A few, in which each four builds on the last. It can miss a win.
    Quick,
    /// The same, but many more.
    Patient,
    /// All of at most this many fours.
    Within(u8),
}

impl Scope {
    /// More fours than any board has room for.
    pub(super) const ALL: Self = Self::Within(u8::MAX);

    fn most_tries(self) -> u64 {
        match self {
            Self::Quick => 30,
            Self::Patient => 20_000,
            Self::Within(_) => u64::MAX,
        }
    }
}

/// Positions known to have no win by fours. New ones push out old ones.
#[derive(Default)]
pub(super) struct Refuted(Vec<u64>);

impl Refuted {
    fn contains(&self, hash: u64, fours: u8) -> bool {
        let slot = self.0.get(Self::index(hash));
        slot.is_some_and(|slot| slot ^ hash <= DEPTH_MASK && slot & DEPTH_MASK >= fours.into())
    }

    fn insert(&mut self, hash: u64, fours: u8) {
        if self.0.is_empty() {
            self.0 = vec![0; REFUTED_SLOTS];
        }
        self.0[Self::index(hash)] = hash & !DEPTH_MASK | u64::from(fours);
    }

    fn index(hash: u64) -> usize {
        hash as usize % REFUTED_SLOTS
    }
}

/// Both sides' moves, the last first. It ends at a five, or at a four that cannot be stopped.
type Reversed = Vec<Point>;

impl Prover {
    /// A win by fours for the side to move: both sides' moves, down to a five or to a four that
    /// cannot be stopped.
    pub(super) fn fours(&mut self, scope: Scope) -> Result<Option<Vec<Point>>, Cancelled> {
        let Self { board, effort, refuted, .. } = self;
        let mut line = Vcf { board, effort, refuted, tried: 0 }.attack(scope, None)?;
        line.iter_mut().for_each(|line| line.reverse());
        Ok(line)
    }
}

struct Vcf<'a> {
    board: &'a mut Board,
    effort: &'a mut Effort,
    refuted: &'a mut Refuted,
    tried: u64,
}

impl Vcf<'_> {
    fn attack(
        &mut self,
        scope: Scope,
        previous: Option<Point>,
    ) -> Result<Option<Reversed>, Cancelled> {
        let (attacker, hash) = (self.board.to_move(), self.board.hash());
        if self.board.has(attacker, Threat::Five) {
            return Ok(Some(vec![self.board.points_with(attacker, Threat::Five)[0]]));
        }
        let rest = match scope {
            _ if !self.board.has(attacker, Threat::Four) => return Ok(None),
            Scope::Within(0) => return Ok(None),
            Scope::Within(fours) if self.refuted.contains(hash, fours) => return Ok(None),
            Scope::Quick | Scope::Patient | Scope::Within(u8::MAX) => scope,
            Scope::Within(fours) => Scope::Within(fours - 1),
        };
        let is_forced = self.board.has(attacker.opponent(), Threat::Five);
        for four in self.candidates(scope, previous, is_forced) {
            if self.tried >= scope.most_tries() {
                break;
            }
            self.tried += 1;
            self.effort.visit()?;
            self.board.play(four);
            let line = self.defend(rest, four);
            self.board.undo();
            if let Some(mut line) = line? {
                line.push(four);
                return Ok(Some(line));
            }
        }
        if let Scope::Within(fours) = scope {
            self.refuted.insert(hash, fours);
        }
        Ok(None)
    }

    fn candidates(&mut self, scope: Scope, previous: Option<Point>, is_forced: bool) -> Points {
        let board = &mut *self.board;
        let attacker = board.to_move();
        if is_forced {
            let mut blocks = Points::from_iter(board.blocks());
            blocks.retain(|point| board.threat(attacker, *point) >= Threat::Four);
            return blocks;
        }
        let mut fours = board.legal_points_with(attacker, Threat::Four);
        let follows =
            |point: Point| previous.is_none_or(|previous| point.is_in_line_with(previous));
        if !matches!(scope, Scope::Within(_)) {
            fours.retain(|point| {
                follows(*point) || board.threat(attacker, *point) >= Threat::FourThree
            });
        }
        fours.sort_unstable_by_key(|&point| {
            (Reverse((board.threat(attacker, point), follows(point))), point)
        });
        fours
    }

    /// The longest line that the blocks lead to, if all of them lose.
    fn defend(&mut self, scope: Scope, four: Point) -> Result<Option<Reversed>, Cancelled> {
        let blocks = self.board.blocks();
        if self.board.is_full() {
            return Ok(None);
        }
        let mut longest = Vec::new();
        for &block in &blocks {
            self.board.play(block);
            let line = self.attack(scope, Some(four));
            self.board.undo();
            let Some(mut line) = line? else { return Ok(None) };
            line.push(block);
            longest = std::cmp::max_by_key(longest, line, Vec::len);
        }
        Ok(Some(longest))
    }
}

/// The moves of both sides from the start of a line of fours to the five.
pub(super) fn plies(line: &[Point]) -> u16 {
    line.len() as u16 + 2
}

/// At most how many of those are the attacker's.
pub(super) fn moves(line: &[Point]) -> u8 {
    u8::try_from(plies(line).div_ceil(2)).unwrap_or(u8::MAX)
}
