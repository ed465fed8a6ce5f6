//! The attacker's moves. Leaving one out can hide a win, but never fakes one.

use octoray_gomoku::Rule;
use octoray_jobs::Cancelled;

use super::WinKind;
use super::guess::Attack;
use super::node::{Edge, Node};
use super::prover::Prover;
use super::vcf::Scope;
use crate::board::{Point, Points, Shape, Threat};

/// A quiet move that the network likes less than the best by more than this is not worth trying.
const WORST_QUIET_GAP: f32 = 5.0;
/// The gap of a move that won in the twin position.
const TWIN_GAP: f32 = -2.0;

impl Prover {
    pub(super) fn expand_attack(&mut self, kind: WinKind) -> Result<Node, Cancelled> {
        let twin = self.wins.get(&(self.board.hash() ^ self.twin)).copied();
        if self.win_by_fours(Scope::Quick)?
            || twin.is_some_and(|win| !win.by_fours) && self.replay(self.twin)?
        {
            return Ok(Node::success());
        }
        // With two moves left, the first must be a four.
        let moves = if self.left > 2 { self.attacks(kind) } else { Points::new() };
        if moves.is_empty() {
            return Ok(Node::failure());
        }
        let (gaps, difficulty) = self.appraise(&moves);
        let hint = twin.map(|win| win.point);
        let edges = moves.iter().zip(gaps).filter_map(|(&point, gap)| {
            let gap = if hint == Some(point) { TWIN_GAP } else { gap };
            let attack = self.classify(point);
            let is_tried = self.thorough
                || kind == WinKind::Threats
                || attack != Attack::Quiet
                || gap < WORST_QUIET_GAP;
            is_tried.then(|| Edge { point, numbers: difficulty.of_attack(attack, gap, self.depth) })
        });
        Ok(Node::with(edges.collect()))
    }

    fn attacks(&mut self, kind: WinKind) -> Points {
        let defender = self.attacker.opponent();
        if self.board.has(defender, Threat::Five) {
            return self.board.blocks().into_iter().collect();
        }
        let mut moves = if self.thorough {
            self.board.empty_points()
        } else if self.board.can_open_four(defender) {
            return self.board.defences();
        } else {
            self.board.nearby_points()
        };
        let least = match kind {
            // With three, it must prepare an open four, which only in Renju a weaker move can.
            _ if self.left == 3 && (!self.thorough || self.board.rule() != Rule::Renju) => {
                Shape::Three
            }
            // A weak move can threaten a win by fours, if other fours bring it the stones that it lacks.
            WinKind::Threats if !self.thorough => match self.board.has(self.attacker, Threat::Four)
            {
                true => Shape::Two,
                false => Shape::Three,
            },
            _ => Shape::Nothing,
        };
        moves.retain(|point| self.best_shape(*point) >= least);
        self.board.drop_forbidden(self.attacker, &mut moves);
        moves
    }

    fn classify(&self, point: Point) -> Attack {
        match self.best_shape(point) {
            _ if self.board.has(self.attacker.opponent(), Threat::Five) => Attack::Forcing,
            Shape::Four | Shape::OpenFour => Attack::Forcing,
            Shape::OpenThree => Attack::OpenThree,
            Shape::Three => Attack::Three,
            _ => Attack::Quiet,
        }
    }

    fn best_shape(&self, point: Point) -> Shape {
        self.board.shapes(self.attacker, point).into_iter().max().unwrap_or(Shape::Nothing)
    }
}
