//! Iterative deepening at the root, for one best line or several.

use super::moves::Picker;
use super::node::{Node, SEEMS_LOST, Task};
use super::selectivity::Choice;
use super::{Clock, PLY, Searcher, candidates};
use crate::board::{Board, Point, Points, Threat};
use crate::score::{DECIDED, MAX_EVALUATION, WIN};
use crate::{Analysis, Limits, Line, Score};

const MAX_DEPTH: u32 = 60;
/// Once a five is in sight, this many more iterations look for a quicker one or a longer defence.
const ITERATIONS_AFTER_DECISION: u32 = 4;
const ASPIRATION: i32 = 30;

/// The legal moves worth searching. There is one unless the game is over.
pub(crate) fn root_moves(board: &mut Board) -> Points {
    let (mover, opponent) = (board.to_move(), board.to_move().opponent());
    let choices: [&dyn Fn(&mut Board) -> Points; 6] = [
        &|board| board.points_with(mover, Threat::Five),
        &|board| board.blocks().into_iter().collect(),
        // From here on a four that cannot be stopped may stand; lose with dignity.
        &|board| board.points_with(opponent, Threat::Five),
        &|board| {
            let threatened = board.can_open_four(opponent);
            candidates(board, threatened)
        },
        &|board| board.points_with(opponent, Threat::OpenFour),
        &|board| board.empty_points(),
    ];
    let mut legal = choices.iter().map(|choice| {
        let mut moves = choice(board);
        board.drop_forbidden(mover, &mut moves);
        moves.retain(|point| !board.excluded.contains(point));
        moves
    });
    legal.find(|moves| !moves.is_empty()).unwrap_or_default()
}

struct RootMove {
    point: Point,
    gap: i32,
    score: i32,
    /// What its last search returned, which unless it raised alpha is only an upper bound.
    bound: Option<i32>,
    /// The moves after it, last first.
    line: Vec<Point>,
}

impl Searcher<'_> {
    /// Searches ever deeper until a limit is reached, reporting after each iteration.
    pub(crate) fn deepen(
        &mut self,
        limits: &Limits,
        clock: &Clock,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let node = self.root_node();
        let mut moves = self.rated_root_moves(&node);
        let wanted = limits.lines.max(1).min(moves.len());
        let (mut completed, mut steady, mut decided) = (0, 0, 0);
        while wanted > 0 && completed < limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let (old_best, old_score) = (moves[0].point, moves[0].score);
            for rank in 0..wanted {
                self.aspire(&mut moves[rank..], &node, completed as i32 + 1);
                if self.stopped {
                    return self.analysis(&moves[..wanted], completed, clock);
                }
                moves[..=rank].sort_by_key(|root| -root.score);
            }
            completed += 1;
            report(&self.analysis(&moves[..wanted], completed, clock));
            steady = if moves[0].point == old_best { steady + 1 } else { 0 };
            let is_decided = moves[..wanted].iter().all(|root| root.score.abs() >= DECIDED);
            decided = if is_decided { decided + 1 } else { 0 };
            if decided > ITERATIONS_AFTER_DECISION
                || !clock.allows_deeper(steady, old_score - moves[0].score)
            {
                break;
            }
        }
        self.analysis(&moves[..wanted], completed, clock)
    }

    /// The best move and its score, then the others that were searched, by the upper bounds on
    /// theirs. It ends with the iteration that passes `nodes`.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn score_moves(&mut self, nodes: u64) -> Vec<(Point, i32)> {
        let (node, enough) = (self.root_node(), self.report_nodes() + nodes);
        let mut moves = self.rated_root_moves(&node);
        for depth in 1..=MAX_DEPTH {
            self.aspire(&mut moves, &node, depth as i32);
            if self.report_nodes() >= enough || moves[0].score.abs() >= DECIDED {
                break;
            }
        }
        let best = moves[0].score;
        let mut scores: Vec<_> =
            moves.iter().filter_map(|root| Some((root.point, root.bound?.min(best)))).collect();
        scores.sort_by_key(|&(_, score)| -score);
        scores
    }

    #[cfg(any(test, feature = "training"))]
    pub(crate) fn board(&mut self) -> &mut Board {
        &mut self.board
    }

    fn root_node(&mut self) -> Node {
        let evaluation = self.board.evaluate();
        Node::new(self.static_eval(&evaluation), None, Some(evaluation))
    }

    fn rated_root_moves(&mut self, node: &Node) -> Vec<RootMove> {
        let (mover, mut picker) = (self.board.to_move(), Picker::new());
        let moves = root_moves(&mut self.board);
        self.pick_all(node, &moves, None, &mut picker);
        let rated = std::iter::from_fn(|| picker.next());
        let mut moves: Vec<_> = rated
            .map(|(point, gap)| RootMove {
                point,
                gap,
                score: node.estimate,
                bound: None,
                line: Vec::new(),
            })
            .collect();
        // A move that wins by fours, or did best in an earlier search, must not wait its turn.
        let faces_four = self.board.has(mover.opponent(), Threat::Five);
        let winner = if faces_four { None } else { super::Vcf::search(&mut self.board).0 };
        let open_four =
            moves.iter().find(|root| self.board.threat(mover, root.point) >= Threat::OpenFour);
        let known = open_four.map(|root| root.point).or(winner.map(|(point, _)| point));
        let first = known.or_else(|| self.probe(self.board.hash()).entry.map(|entry| entry.best));
        moves.sort_by_key(|root| Some(root.point) != first);
        moves
    }

    /// Brings the best of `moves` to the front, trying aspiration windows round its last score first.
    fn aspire(&mut self, moves: &mut [RootMove], node: &Node, depth: i32) {
        let last = moves[0].score;
        let mut width = if depth < 4 || last.abs() > MAX_EVALUATION {
            2 * WIN
        } else {
            ASPIRATION + last.abs() / 8
        };
        let (mut alpha, mut beta) = ((last - width).max(-WIN), (last + width).min(WIN));
        loop {
            let score = self.search_root(
                moves,
                node,
                Task { alpha, beta, depth: depth * PLY, cut_node: false },
            );
            width *= 2;
            if self.stopped || alpha < score && score < beta {
                return;
            } else if score <= alpha {
                alpha = if score - width < -MAX_EVALUATION { -WIN } else { score - width };
            } else {
                beta = if score + width > MAX_EVALUATION { WIN } else { score + width };
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], node: &Node, mut task: Task) -> i32 {
        let mut best = -WIN;
        let likeliest = moves.iter().map(|root| root.gap).min().unwrap_or(0);
        for number in 0..moves.len() {
            let point = moves[number].point;
            let choice = Choice {
                point,
                number: number as i32,
                gap: moves[number].gap - likeliest,
                extension: 0,
            };
            let wider = Task { depth: task.depth + PLY, ..task };
            if best > SEEMS_LOST && self.late_move_prunes(wider, node, choice, best) {
                continue;
            }
            self.lines[1].clear();
            let is_five = self.board.threat(self.board.to_move(), point) == Threat::Five;
            let score = if is_five { self.win_in(1) } else { self.search_move(task, node, choice) };
            if self.stopped {
                break;
            }
            best = best.max(score);
            moves[number].bound = Some(score);
            if score > task.alpha {
                moves[number].score = score;
                moves[number].line.clone_from(&self.lines[1]);
                moves[..=number].rotate_right(1);
                task.alpha = score;
            }
            if score >= task.beta {
                break;
            }
        }
        best
    }

    fn analysis(&mut self, moves: &[RootMove], depth: u32, clock: &Clock) -> Analysis {
        let line = |root: &RootMove| Line {
            score: Score(root.score),
            moves: [&root.point]
                .into_iter()
                .chain(root.line.iter().rev())
                .map(|point| point.square())
                .collect(),
        };
        let mut lines: Vec<_> = moves.iter().map(line).collect();
        lines.sort_by_key(|line| -line.score);
        Analysis { lines, depth, nodes: self.report_nodes(), elapsed: clock.elapsed(), pass: None }
    }
}
