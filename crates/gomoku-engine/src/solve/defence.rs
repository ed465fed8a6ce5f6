//! The defender's replies. A proof is sound only because each legal reply is either searched or
//! shown here to lose to the threat that stands.

use octoray_jobs::Cancelled;

use super::WinKind;
use super::node::{Edge, Node, Pending};
use super::prover::{Prover, UNBOUNDED};
use super::vcf::Scope;
use crate::board::{Point, Points, Shape, Threat};

/// How many replies to a quiet move are searched before the rest are replayed.
const FIRST_REPLIES: usize = 6;

/// The legal replies to a threat.
pub(super) struct Replies {
    pub(super) likely: Points,
    /// Whether every other reply is known to lose.
    pub(super) complete: bool,
}

impl Prover {
    pub(super) fn expand_defence(&mut self, kind: WinKind) -> Result<Node, Cancelled> {
        if self.is_defence_safe() {
            return Ok(Node::success());
        }
        let replies = self.replies(if self.thorough { Scope::ALL } else { Scope::Quick })?;
        if replies.is_none() && !self.may_be_slow(kind)? || self.fours(Scope::Quick)?.is_some() {
            return Ok(Node::success());
        }
        let Some(replies) = replies else {
            let (numbers, pending_work) = self.appraise(&[]).1.of_pass();
            let pass = Edge { point: Point::NONE, numbers };
            return Ok(Node { pending: Pending::All, pending_work, ..Node::with(vec![pass]) });
        };
        let pending = if replies.complete { Pending::Nothing } else { Pending::Rest };
        Ok(Node { pending, ..Node::with(self.weigh(&replies.likely)) })
    }

    /// Whether a move that threatens no win by fours in the moves left can still be part of a win.
    fn may_be_slow(&mut self, kind: WinKind) -> Result<bool, Cancelled> {
        Ok(match kind {
            _ if self.left < 3 => false,
            WinKind::QuietThreats => true,
            // It may threaten a longer one, and yet win sooner by threats.
            _ if self.thorough && self.left != UNBOUNDED => {
                self.after(Point::NONE, |prover| prover.fours(Scope::ALL))?.is_some()
            }
            _ => false,
        })
    }

    /// Whether the defender, who is to move, makes five, or the game is drawn or has taken too long.
    pub(super) fn is_defence_safe(&mut self) -> bool {
        self.board.has(self.board.to_move(), Threat::Five) || self.board.is_full() || self.left == 0
    }

    /// The replies to the attacker's four or threat to win by fours, if there is one. The defender
    /// must not be [safe](Self::is_defence_safe).
    pub(super) fn replies(&mut self, scope: Scope) -> Result<Option<Replies>, Cancelled> {
        if self.board.has(self.attacker, Threat::Five) {
            let likely = self.board.blocks().into_iter().collect();
            return Ok(Some(Replies { likely, complete: true }));
        }
        if self.left > 1 && self.board.can_open_four(self.attacker) {
            let fours = self.board.legal_points_with(self.attacker, Threat::OpenFour);
            let complete = !fours.iter().any(|&four| self.is_nearly_forbidden(four));
            return Ok(Some(Replies { likely: self.board.defences(), complete }));
        }
        let Some(line) = self.after(Point::NONE, |prover| prover.fours_in_time(scope))? else {
            return Ok(None);
        };
        let mut replies = self.spoilers_of(&line);
        self.board.drop_forbidden(self.attacker.opponent(), &mut replies.likely);
        Ok(Some(replies))
    }

    /// Whether a far stone of White's could make `point` forbidden to the attacker. It adds nothing to
    /// Black's lines, so all that it can do is to turn a false three into a real one.
    fn is_nearly_forbidden(&self, point: Point) -> bool {
        let threes = self.board.shapes(self.attacker, point).into_iter();
        self.board.has_fouls(self.attacker)
            && threes.filter(|&it| it == Shape::OpenThree).count() > 1
    }

    /// The points that the attacker's `line` of fours needs, and those where a stone would give the
    /// defender a four at some stage of it. The line goes through unchanged after any other reply,
    /// unless a five can be stopped from outside it, or the line turns on a forbidden point.
    fn spoilers_of(&mut self, line: &[Point]) -> Replies {
        let defender = self.attacker.opponent();
        let (mut points, mut complete) = (line.to_vec(), self.board.rule().closed_five_wins());
        self.board.pass();
        for &point in line {
            if self.board.to_move() == self.attacker {
                complete &= !self.is_nearly_forbidden(point);
                points.extend(self.board.points_with(defender, Threat::Four));
            }
            self.board.play(point);
        }
        let fives = self.board.points_with(self.attacker, Threat::Five);
        if self.board.has_fouls(defender) {
            complete &= fives.len() > 1;
            // A stone that would be a foul by now may be legal if it is played first.
            let mut fouls = self.board.empty_points();
            fouls.retain(|at| self.board.shapes(defender, *at).iter().any(|&it| it >= Shape::Four));
            points.extend(fouls);
        }
        points.extend(fives);
        line.iter().for_each(|_| self.board.undo());
        self.board.pass();
        points.sort_unstable();
        points.dedup();
        Replies { likely: points.into_iter().collect(), complete }
    }

    /// Replaces the beaten replies of `node` with the next batch.
    pub(super) fn take_on_pending(&mut self, node: &mut Node) -> Result<(), Cancelled> {
        let mut replies = self.legal_replies();
        node.pending_work = 0;
        if node.pending == Pending::All {
            // The best replies come first, since one of them may spare us all the rest.
            let mut edges = self.weigh(&replies);
            edges.sort_by_key(|edge| edge.numbers.proof);
            edges.truncate(FIRST_REPLIES);
            (node.edges, node.pending) = (edges, Pending::Rest);
            return Ok(());
        }
        let mut open = Points::new();
        replies.retain(|reply| node.edges.iter().all(|edge| edge.point != *reply));
        for reply in replies {
            let twin = self.twin_after(reply);
            if !self.after(reply, |prover| prover.replay(twin.unwrap_or_default()))? {
                open.push(reply);
            }
        }
        (node.edges, node.pending) = (self.weigh(&open), Pending::Nothing);
        Ok(())
    }

    pub(super) fn legal_replies(&mut self) -> Points {
        let mut replies = self.board.empty_points();
        self.board.drop_forbidden(self.attacker.opponent(), &mut replies);
        replies
    }

    fn weigh(&mut self, replies: &[Point]) -> Vec<Edge> {
        if replies.is_empty() {
            return Vec::new();
        }
        let (gaps, difficulty) = self.appraise(replies);
        let edge = |(&point, gap)| Edge { point, numbers: difficulty.of_defence(gap) };
        replies.iter().zip(gaps).map(edge).collect()
    }
}
