//! Which moves a node tries, and in what order: by the policy, and the countermove, follow-up
//! move and history heuristics.

use arrayvec::ArrayVec;

use super::Searcher;
use super::node::Node;
use super::shortlist::Shortlist;
use crate::board::{Board, MAX_AREA, Point, PointMap, Points};
use crate::network::NAT;

const HISTORY_LIMIT: i32 = 4096;
const LIKELY_GAP: i32 = 2 * NAT;

/// The moves worth a look where neither side has a four. `threatened` says that the opponent could
/// make an open four. Forbidden points may remain.
pub(crate) fn candidates(board: &mut Board, threatened: bool) -> Points {
    if threatened { board.defences() } else { board.nearby_points() }
}

/// Moves that refuted others lately, for each colour.
#[derive(Default)]
pub(super) struct Refutations {
    /// By the move that they answered.
    countermoves: [PointMap<Point>; 2],
    /// By the same side's move before, whose threat they may have carried out.
    follow_ups: [PointMap<Point>; 2],
    history: [PointMap<i16>; 2],
}

/// Rated moves, handed out best first. Most nodes want only a few, so they are not sorted.
pub(super) struct Picker {
    /// The rating in the high bits and the point in the low ten.
    keys: ArrayVec<i32, MAX_AREA>,
    /// The best policy logit rates 0 before the heuristics add to it.
    best_rating: i32,
}

impl Picker {
    pub(super) fn new() -> Self {
        Self { keys: ArrayVec::new(), best_rating: i32::MIN / 2 }
    }

    /// The best move left, and how far its rating is below the best of all.
    pub(super) fn next(&mut self) -> Option<(Point, i32)> {
        let key = self.keys.iter().copied().reduce(i32::max)?;
        self.keys.swap_remove(self.keys.iter().position(|&other| other == key)?);
        Some((Point::from_index(key as usize), self.best_rating - (key >> 10)))
    }

    /// How far below the best a move would rate whose logit is `gap` below the best.
    pub(super) fn gap_at(&self, gap: i32) -> i32 {
        self.best_rating + gap
    }
}

impl Searcher<'_> {
    /// The policy's logits. The network's hidden layer is worked out again if `node` lacks it.
    fn logits(&mut self, node: &Node, moves: &[Point], logits: &mut ArrayVec<i32, MAX_AREA>) {
        let evaluation = node.evaluation.unwrap_or_else(|| self.board.evaluate());
        logits.extend(std::iter::repeat_n(0, moves.len()));
        self.board.policy(&evaluation, moves, logits);
    }

    /// Puts the node's best moves in `picker`.
    pub(super) fn pick_shortlist(&mut self, node: &Node, picker: &mut Picker) -> Shortlist {
        let (table, hash) = (self.shared.table, self.board.hash());
        let shortlist = table.probe_shortlist(hash).unwrap_or_else(|| {
            let (moves, mut logits) =
                (candidates(&mut self.board, node.threatened), ArrayVec::new());
            self.logits(node, &moves, &mut logits);
            let shortlist = Shortlist::new(&moves, &logits);
            table.store_shortlist(hash, shortlist);
            shortlist
        });
        // Asking for the likely children together lets their cache misses overlap.
        for (point, _) in shortlist.moves().filter(|&(_, gap)| gap < LIKELY_GAP) {
            table.prefetch(self.board.hash_after(point));
        }
        self.rate(shortlist.moves(), picker);
        shortlist
    }

    /// Puts in `picker` those of `moves` that are not on the `shortlist`.
    pub(super) fn pick_all(
        &mut self,
        node: &Node,
        moves: &[Point],
        shortlist: Option<&Shortlist>,
        picker: &mut Picker,
    ) {
        let mut logits = ArrayVec::new();
        self.logits(node, moves, &mut logits);
        let best = logits.iter().copied().max().unwrap_or(0);
        let is_new = |point| shortlist.is_none_or(|list| list.moves().all(|it| it.0 != point));
        let gaps = moves.iter().zip(&logits).map(|(&point, logit)| (point, best - logit));
        self.rate(gaps.filter(|&(point, _)| is_new(point)), picker);
    }

    fn rate(&self, gaps: impl Iterator<Item = (Point, i32)>, picker: &mut Picker) {
        let (mover, [last, previous]) = (self.board.to_move() as usize, self.board.recent_moves());
        let history = &self.refutations.history[mover];
        let countermove = self.refutations.countermoves[mover][last];
        let follow_up = self.refutations.follow_ups[mover][previous];
        for (point, gap) in gaps {
            let remembered =
                (i32::from(history[point]) * self.tuning.history_weight) >> HISTORY_LIMIT.ilog2();
            let bonus = if point == countermove { self.tuning.countermove_bonus } else { 0 }
                + if point == follow_up { self.tuning.follow_up_bonus } else { 0 };
            let rating = remembered + bonus - gap;
            picker.keys.push(rating << 10 | point.index() as i32);
            picker.best_rating = picker.best_rating.max(rating);
        }
    }

    /// Remembers that `best` refuted the last move after `tried` had failed to.
    pub(super) fn update_history(&mut self, node: &Node, best: Point, tried: &[Point], depth: i32) {
        let (mover, [last, previous]) = (self.board.to_move() as usize, self.board.recent_moves());
        self.refutations.countermoves[mover][last] = best;
        self.refutations.follow_ups[mover][previous] = best;
        // A forced move says nothing of its point's worth elsewhere.
        if node.threatened {
            return;
        }
        let history = &mut self.refutations.history[mover];
        let size = (depth * 4).min(HISTORY_LIMIT / 4);
        // History gravity: the nearer an entry is to the limit, the less it moves towards it.
        let mut add = |point: Point, bonus: i32| {
            let old = i32::from(history[point]);
            history[point] = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
        };
        add(best, size);
        tried.iter().for_each(|&point| add(point, -size));
    }
}
