//! A selective principal variation search, in which the network's policy decides what is
//! reduced or dropped.

mod clock;
mod memory;
mod moves;
mod node;
mod root;
mod selectivity;
mod shortlist;
mod table;
mod tuning;
mod vcf;

use std::f32::consts::LN_2;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use octoray_jobs::Cancel;

use crate::board::{Board, Point};
use crate::network::Evaluation;
use crate::score::{DECIDED, MAX_EVALUATION, PER_NAT, WIN};
pub(crate) use clock::Clock;
use moves::Refutations;
pub(crate) use moves::candidates;
pub(crate) use root::root_moves;
pub(crate) use table::Table;
use table::{Entry, MAX_VOLATILITY, Probe, StaticEval};
pub use tuning::Tuning;
pub(crate) use vcf::{Vcf, immediate_win};

/// Depths are counted in sixteenths of a ply.
const PLY: i32 = 16;
const MAX_PLY: usize = 120;
/// How many nodes pass between looks at the clock.
const NODES_PER_CHECK: u64 = 128;

/// What the threads of one search have in common.
pub(crate) struct Shared<'a> {
    pub(crate) table: &'a Table,
    pub(crate) tuning: Tuning,
    pub(crate) cancel: Cancel,
    pub(crate) nodes: AtomicU64,
    pub(crate) node_limit: u64,
}

/// One thread's search.
pub(crate) struct Searcher<'a> {
    shared: &'a Shared<'a>,
    tuning: Tuning,
    board: Board,
    ply: usize,
    /// The best line from each ply, last move first.
    lines: Vec<Vec<Point>>,
    refutations: Box<Refutations>,
    unreported_nodes: u64,
    stopped: bool,
    /// If training asks for them, the moves from the root to each position that the network judged.
    #[cfg(any(test, feature = "training"))]
    pub(crate) judged: Option<Vec<Vec<Point>>>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(shared: &'a Shared<'a>, board: Board) -> Self {
        Self {
            shared,
            tuning: shared.tuning,
            board,
            ply: 0,
            lines: vec![Vec::new(); MAX_PLY + 2],
            refutations: Box::default(),
            unreported_nodes: 0,
            stopped: false,
            #[cfg(any(test, feature = "training"))]
            judged: None,
        }
    }

    fn count_nodes(&mut self, nodes: u64) {
        self.unreported_nodes += nodes;
        if self.unreported_nodes >= NODES_PER_CHECK {
            self.stopped |=
                self.report_nodes() >= self.shared.node_limit || self.shared.cancel.is_cancelled();
        }
    }

    /// Adds this thread's latest nodes to the total, and returns it.
    fn report_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.unreported_nodes);
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// Makes `point` and the line just found after it the best line from this ply.
    fn extend_line(&mut self, point: Point) {
        self.lines.swap(self.ply, self.ply + 1);
        self.lines[self.ply].push(point);
    }

    /// The score for making five `plies` from here.
    fn win_in(&self, plies: i32) -> i32 {
        WIN - self.ply as i32 - plies
    }

    /// What the network's `evaluation` of this position tells the search.
    fn static_eval(&mut self, evaluation: &Evaluation) -> StaticEval {
        let volatility = (evaluation.volatility * 16.0 / LN_2) as i32;
        let volatility = volatility.clamp(-MAX_VOLATILITY, MAX_VOLATILITY);
        let discount = self.tuning.volatility_discount * volatility / 16;
        let score = (evaluation.log_odds * PER_NAT) as i32 - discount;
        StaticEval {
            score: score.clamp(-MAX_EVALUATION, MAX_EVALUATION),
            volatility,
            threatened: self.board.can_open_four(self.board.to_move().opponent()),
            has_no_vcf: !Vcf::may_win(&self.board),
        }
    }

    // The table counts the plies to a five from its own position, and the search from the root.
    #[inline(always)]
    fn probe(&self, hash: u64) -> Probe {
        let known = self.shared.table.probe(hash);
        let from_root =
            |entry: Entry| Entry { score: shifted(entry.score, -(self.ply as i32)), ..entry };
        Probe { entry: known.entry.map(from_root), ..known }
    }

    fn store(&self, entry: Entry) {
        let score = shifted(entry.score, self.ply as i32);
        self.shared.table.store(self.board.hash(), Entry { score, ..entry });
    }
}

fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
