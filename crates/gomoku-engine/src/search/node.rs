//! One node below the root.

use arrayvec::ArrayVec;

use super::moves::Picker;
use super::selectivity::Choice;
use super::table::{Bound, Entry, Probe, StaticEval};
use super::{MAX_PLY, PLY, Searcher, Vcf, candidates, immediate_win};
use crate::board::{Point, Threat};
use crate::network::Evaluation;
use crate::score::{DECIDED, MAX_EVALUATION};

/// The score where every move tried loses, but some were dropped untried.
pub(super) const SEEMS_LOST: i32 = -MAX_EVALUATION - 200;

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    /// Whether the score is expected to reach beta.
    pub(super) cut_node: bool,
}

impl Task {
    /// Whether the exact score is wanted, as on the principal variation.
    pub(super) fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same question for the opponent.
    pub(super) fn reply(self, depth: i32) -> Self {
        let cut_node = !self.is_pv() && !self.cut_node;
        Self { alpha: -self.beta, beta: -self.alpha, depth, cut_node }
    }
}

/// What is known of a position before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The network's output, unless the table made it needless.
    pub(super) evaluation: Option<Evaluation>,
    /// The static evaluation, or the table's score where that is better informed.
    pub(super) estimate: i32,
    /// How deep the search was that raised the estimate, if one did.
    pub(super) raised_at: i32,
    /// Whether the opponent could make an open four.
    pub(super) threatened: bool,
    /// See [`StaticEval::volatility`].
    pub(super) volatility: i32,
    /// Its [`Searcher::doubt_cost`], once the policy is known.
    pub(super) doubt: i32,
}

impl Node {
    pub(super) fn new(
        eval: StaticEval,
        entry: Option<Entry>,
        evaluation: Option<Evaluation>,
    ) -> Self {
        let better = entry.filter(|entry| entry.settles(eval.score, eval.score));
        let estimate = better.map_or(eval.score, |entry| entry.score);
        let raised_at = better.filter(|_| estimate >= eval.score).map_or(0, |entry| entry.depth);
        let StaticEval { threatened, volatility, .. } = eval;
        Self { evaluation, estimate, raised_at, threatened, volatility, doubt: 0 }
    }
}

/// A move that is put on the board only once the table cannot answer for it.
pub(super) struct Child {
    point: Point,
    is_played: bool,
}

impl Child {
    pub(super) fn new(point: Point) -> Self {
        Self { point, is_played: false }
    }
}

/// The move that a node tries before it rates the others.
#[derive(Clone, Copy)]
enum First {
    None,
    Try { point: Point, extension: i32 },
    Skip(Point),
}

impl Searcher<'_> {
    /// The score after `child`, for the side then to move. [`Searcher::leave`] must follow.
    ///
    /// Playing a move is most of a node's cost, and most nodes were met in the last iteration.
    pub(super) fn visit(&mut self, child: &mut Child, mut task: Task) -> i32 {
        self.count_nodes(1);
        task.depth = task.depth.max(0);
        if !child.is_played {
            if !task.is_pv() {
                self.ply += 1;
                self.lines[self.ply].clear();
                let score = self.cutoff(task, self.probe(self.board.hash_after(child.point)));
                self.ply -= 1;
                if let Some(score) = score {
                    return score;
                }
            }
            self.board.play(child.point);
            self.ply += 1;
            child.is_played = true;
        }
        self.search(task)
    }

    pub(super) fn leave(&mut self, child: Child) {
        if child.is_played {
            self.board.undo();
            self.ply -= 1;
        }
    }

    /// The score of the position. Once the search has been stopped, it means nothing.
    fn search(&mut self, task: Task) -> i32 {
        self.lines[self.ply].clear();
        let mover = self.board.to_move();
        if self.board.has(mover, Threat::Five) {
            return self.win_in(1);
        }
        if self.board.is_full() || self.ply >= MAX_PLY || self.stopped {
            return 0;
        }
        if self.board.has(mover.opponent(), Threat::Five) {
            return self.answer_four(task);
        }
        if let Some(plies) = immediate_win(&mut self.board) {
            return self.win_in(plies);
        }
        // Mate distance pruning.
        if task.alpha >= self.win_in(5) {
            return self.win_in(5);
        }
        self.search_quiet(task)
    }

    /// A forced reply uses no depth.
    fn answer_four(&mut self, mut task: Task) -> i32 {
        let mut best = -self.win_in(2);
        for &block in &self.board.blocks() {
            let mut child = Child::new(block);
            let score = -self.visit(&mut child, task.reply(task.depth));
            self.leave(child);
            if score > best {
                best = score;
                self.extend_line(block);
            }
            task.alpha = task.alpha.max(score);
            if task.alpha >= task.beta {
                break;
            }
        }
        best
    }

    /// The score of a position in which no four stands, if what is `known` of it is enough.
    #[inline(always)]
    fn cutoff(&self, task: Task, known: Probe) -> Option<i32> {
        if let Some(entry) = known.entry
            && !task.is_pv()
            && (entry.depth >= task.depth || entry.score.abs() >= DECIDED)
            && entry.settles(task.alpha, task.beta)
        {
            return Some(entry.score);
        }
        let eval = known.eval?;
        let node = Node::new(eval, known.entry, None);
        if self.reverse_futility_prunes(task, &node) {
            return Some(if task.depth > 0 {
                (node.estimate + task.beta) / 2
            } else {
                node.estimate
            });
        }
        let is_leaf = task.depth == 0 || self.razors(task, &node);
        (is_leaf && eval.has_no_vcf).then_some(node.estimate)
    }

    fn search_quiet(&mut self, mut task: Task) -> i32 {
        let (table, hash) = (self.shared.table, self.board.hash());
        if task.depth > 0 {
            table.prefetch_shortlist(hash);
        }
        let Probe { entry, eval } = self.probe(hash);
        let mut evaluation = None;
        let mut eval = eval.unwrap_or_else(|| {
            #[cfg(any(test, feature = "training"))]
            if let Some(judged) = &mut self.judged {
                judged.push(self.board.last_moves(self.ply));
            }
            let verdict = evaluation.insert(self.board.evaluate());
            let eval = self.static_eval(verdict);
            table.store_eval(hash, eval);
            eval
        });
        if let Some(score) = self.cutoff(task, Probe { entry, eval: Some(eval) }) {
            return score;
        }
        if !eval.has_no_vcf {
            if let Some(score) = self.win_by_fours() {
                return score;
            }
            eval.has_no_vcf = true;
            table.store_eval(hash, eval);
            if let Some(score) = self.cutoff(task, Probe { entry, eval: Some(eval) }) {
                return score;
            }
        }
        let node = Node::new(eval, entry, evaluation);
        let first = match entry.filter(|entry| self.board.is_empty(entry.best)) {
            Some(entry) => match self.singular_extension(task, &node, entry) {
                Ok(extension) => First::Try { point: entry.best, extension },
                Err(score) => return score,
            },
            None => {
                if task.depth >= 4 * PLY && (task.cut_node || task.is_pv()) {
                    task.depth -= self.tuning.internal_iterative_reduction;
                }
                First::None
            }
        };
        let (best, score) = self.try_moves(task, &node, first);
        if !self.stopped {
            let bound = Bound::of(score, task.alpha, task.beta);
            self.store(Entry { best, score, depth: task.depth, bound });
        }
        score
    }

    fn win_by_fours(&mut self) -> Option<i32> {
        let (win, tried) = Vcf::search(&mut self.board);
        self.count_nodes(tried.into());
        let (best, plies) = win?;
        let score = self.win_in(plies);
        self.store(Entry { best, score, depth: 0, bound: Bound::Exact });
        self.lines[self.ply].push(best);
        Some(score)
    }

    /// How much deeper to search the table's move because no other comes near it; or the node's
    /// score, if even another move reaches beta (multi-cut).
    fn singular_extension(&mut self, task: Task, node: &Node, entry: Entry) -> Result<i32, i32> {
        let is_trusted = entry.bound != Bound::Upper
            && entry.depth >= task.depth - 3 * PLY
            && entry.score.abs() < MAX_EVALUATION;
        if task.depth < self.tuning.singular_depth || !is_trusted {
            return Ok(0);
        }
        let beta = entry.score - self.tuning.singular_margin * task.depth / PLY;
        let others = Task { alpha: beta - 1, beta, depth: task.depth / 2, ..task };
        match self.try_moves(others, node, First::Skip(entry.best)).1 {
            score if score < beta => Ok(self.tuning.singular_extension),
            _ if beta >= task.beta => Err(beta),
            _ => Ok(0),
        }
    }

    /// The move that raised alpha, if any did, and the score.
    ///
    /// The moves come in stages: the table's, the policy's shortlist, and the rest.
    fn try_moves(&mut self, mut task: Task, node: &Node, first: First) -> (Point, i32) {
        let mover = self.board.to_move();
        let (mut best_move, mut best) = (Point::NONE, -self.win_in(4));
        let (mut pending, taken) = match first {
            First::None => (None, Point::NONE),
            First::Try { point, extension } => (Some((point, extension)), point),
            First::Skip(point) => (None, point),
        };
        let mut tried = ArrayVec::<Point, 16>::new();
        let (mut picker, mut has_the_rest) = (Picker::new(), false);
        let shortlist = self.pick_shortlist(node, &mut picker);
        let node = &Node { doubt: self.doubt_cost(&shortlist), ..*node };
        let mut number = 0;
        loop {
            let choice = if let Some((point, extension)) = pending.take() {
                Choice { point, number, gap: 0, extension }
            } else {
                match (picker.next(), shortlist.gap_of_the_rest()) {
                    (Some((point, _)), _) if point == taken => continue,
                    (Some((point, gap)), _) => Choice { point, number, gap, extension: 0 },
                    (None, Some(gap)) if !std::mem::replace(&mut has_the_rest, true) => {
                        let gap = picker.gap_at(gap);
                        let next = Choice { point: Point::NONE, number, gap, extension: 0 };
                        if self.late_move_prunes(task, node, next, best) {
                            return (best_move, best.max(SEEMS_LOST));
                        }
                        let moves = candidates(&mut self.board, node.threatened);
                        self.pick_all(node, &moves, Some(&shortlist), &mut picker);
                        continue;
                    }
                    (None, _) => break,
                }
            };
            if self.late_move_prunes(task, node, choice, best) {
                return (best_move, best.max(SEEMS_LOST));
            }
            if self.board.is_forbidden(mover, choice.point) {
                continue;
            }
            number += 1;
            let score = self.search_move(task, node, choice);
            best = best.max(score);
            if score > task.alpha {
                best_move = choice.point;
                if task.is_pv() {
                    self.extend_line(best_move);
                }
                task.alpha = score;
            }
            if score >= task.beta || self.stopped {
                self.update_history(node, choice.point, &tried, task.depth);
                break;
            }
            let _ = tried.try_push(choice.point);
        }
        (best_move, best)
    }
}
