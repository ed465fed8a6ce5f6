//! What the search leaves out, and how deep it goes after each move.

use super::node::{Child, Node, SEEMS_LOST, Task};
use super::shortlist::Shortlist;
use super::{PLY, Searcher};
use crate::board::{Point, Threat};
use crate::network::NAT;
use crate::score::MAX_EVALUATION;

/// From this depth on, a node tries every move before it gives a position up.
const EXHAUSTIVE_DEPTH: i32 = 7 * PLY;

/// Every move uses up some depth, so that every line ends.
const LEAST_COST: i32 = 2;
/// The usual [`Shortlist::total_odds`].
const USUAL_ODDS: i32 = 640;

/// A move, and its place in the node's order.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) point: Point,
    /// How many moves were searched before it.
    pub(super) number: i32,
    /// How far its rating is below the best.
    pub(super) gap: i32,
    pub(super) extension: i32,
}

/// Sixteen times the binary logarithm, interpolated between powers of two.
fn log(value: i32) -> i32 {
    let whole = value.max(1).ilog2() as i32;
    16 * whole + (value.max(1) << 4 >> whole) - 16
}

impl Searcher<'_> {
    /// Reverse futility pruning (RFP): whether the position is so far above beta that it needs no
    /// search. At a leaf this is standing pat.
    pub(super) fn reverse_futility_prunes(&self, task: Task, node: &Node) -> bool {
        if task.depth == 0 {
            return node.estimate >= task.beta;
        }
        let tuning = &self.tuning;
        let margin = tuning.futility
            + tuning.futility_per_ply * task.depth / PLY
            + tuning.futility_per_searched_ply * node.raised_at.min(task.depth) / PLY
            + tuning.futility_per_volatility * node.volatility / 16
            + if node.threatened { tuning.futility_threatened } else { 0 };
        !task.is_pv()
            && task.beta >= -MAX_EVALUATION
            && (task.beta + margin..=MAX_EVALUATION).contains(&node.estimate)
    }

    /// Razoring: whether the position is so far below alpha that only a win by fours could help.
    pub(super) fn razors(&self, task: Task, node: &Node) -> bool {
        let margin = self.tuning.razor + self.tuning.razor_per_ply * task.depth / PLY;
        !task.is_pv() && task.alpha <= MAX_EVALUATION && node.estimate + margin <= task.alpha
    }

    /// The depth that each move uses up because the policy is unsure. It is negative where it is sure,
    /// so narrow lines are searched deeper than wide ones, as in realization probability search.
    pub(super) fn doubt_cost(&self, shortlist: &Shortlist) -> i32 {
        self.tuning.doubt_cost * (log(shortlist.total_odds()) - log(USUAL_ODDS)) / 16
    }

    /// Late move pruning (LMP): whether to drop this move and all after it.
    /// `best` is the best score so far.
    pub(super) fn late_move_prunes(
        &self,
        task: Task,
        node: &Node,
        choice: Choice,
        best: i32,
    ) -> bool {
        let mut depth = task.depth + if task.is_pv() { PLY } else { 0 };
        if choice.number == 0 {
            return false;
        } else if best <= SEEMS_LOST {
            if node.threatened || depth >= EXHAUSTIVE_DEPTH {
                return false;
            }
            depth += 2 * PLY;
        }
        let tuning = &self.tuning;
        let deficit = (task.alpha - node.estimate).clamp(-200, 400);
        let widest =
            tuning.gap + tuning.gap_per_ply * depth / PLY - tuning.gap_per_deficit * deficit / 128;
        let most = tuning.count
            + tuning.count_per_volatility * node.volatility / 16
            + (tuning.count_per_ply + tuning.count_per_ply_squared * depth / PLY) * depth / PLY;
        choice.gap > widest || 16 * choice.number >= most
    }

    /// Principal variation search (PVS) of one move: first reduced and with a null window, then in
    /// full if it surprises.
    pub(super) fn search_move(&mut self, task: Task, node: &Node, choice: Choice) -> i32 {
        let threat = self.board.threat(self.board.to_move(), choice.point);
        let relief = self.tuning.volatility_relief * node.volatility / 16;
        let cost = (self.cost(node, threat) + node.doubt - relief).max(LEAST_COST);
        let depth = task.depth + choice.extension - cost;
        let mut child = Child::new(choice.point);
        let mut score = task.alpha + 1;
        if choice.number > 0 {
            let scout = |depth, cut_node| Task {
                alpha: -task.alpha - 1,
                beta: -task.alpha,
                depth,
                cut_node,
            };
            let reduced = depth - self.reduction(task, choice, threat);
            score = -self.visit(&mut child, scout(reduced, true));
            if score > task.alpha && reduced < depth && depth > 0 {
                score = -self.visit(&mut child, scout(depth, !task.cut_node));
            }
        }
        if choice.number == 0 || task.is_pv() && score > task.alpha {
            score = -self.visit(&mut child, task.reply(depth));
        }
        self.leave(child);
        score
    }

    fn cost(&self, node: &Node, threat: Threat) -> i32 {
        match threat {
            _ if threat >= Threat::Four => self.tuning.four_cost,
            _ if node.threatened => self.tuning.defence_cost,
            Threat::None => PLY,
            _ => self.tuning.three_cost,
        }
    }

    /// Late move reductions (LMR).
    fn reduction(&self, task: Task, choice: Choice, threat: Threat) -> i32 {
        let tuning = &self.tuning;
        let lateness = (log(task.depth) - log(PLY)).max(0) * log(choice.number + 1);
        let reduction = tuning.late_reduction * lateness / 2048
            + tuning.gap_reduction * choice.gap / NAT
            + if task.cut_node { tuning.cut_reduction } else { 0 }
            + match threat {
                Threat::None => 0,
                Threat::OpenThree | Threat::DoubleThree => -tuning.three_relief,
                _ => tuning.four_reduction,
            }
            - if task.is_pv() { tuning.pv_relief } else { 0 };
        reduction.max(0)
    }
}
