//! Games of the engine against itself, with the searches' scores as labels.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use octoray_gomoku::{Position, Rule};
use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::games::{Branch, PlayedGame, SCORES_KEPT, Scores, Turn};
use super::{Network, Tuning};
use crate::board::{Board, Point, Threat};
use crate::level::by_instinct;
use crate::search::{Searcher, Shared, Table, Vcf, immediate_win, root_moves};

/// Longer games are mostly filling in, and teach little.
const MAX_MOVES: usize = 110;
/// How often a move is drawn from the policy and not searched, so that games also go on after faults.
const EXPLORATION: f64 = 0.06;
/// Branches are taken only where the score is nearer to even than this, since elsewhere a wrong
/// verdict seldom changes the result.
const IN_DOUBT: i16 = 500;
/// The rules and sides of board that are played, each with its share of the games.
const VARIANTS: [(Rule, u32, u32); 6] = [
    (Rule::Freestyle, 15, 36),
    (Rule::Freestyle, 20, 20),
    (Rule::Standard, 15, 10),
    (Rule::Renju, 15, 28),
    (Rule::Caro, 15, 4),
    (Rule::CaroOverline, 15, 2),
];

/// An opening that is the most even of so many tries is about level.
pub(super) const LEVEL_TRIES: usize = 10;
/// One of so many often favours a side, as the empty board does.
const UNEVEN_TRIES: usize = 3;

/// How much a game searches. Each search ends with the iteration that passes its nodes.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The nodes for each move.
    pub nodes: u64,
    /// How many positions from each move's tree get a search of their own. A tree is full of faulty
    /// positions that no game reaches, and the network must judge those too.
    pub branches: usize,
    /// The nodes for each of those.
    pub branch_nodes: u64,
}

/// The game that `seed` decides.
pub fn self_play(network: &Arc<Network>, effort: Effort, seed: u64) -> PlayedGame {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (rule, side) = random_variant(&mut random);
    let tries = if random.random() { LEVEL_TRIES } else { UNEVEN_TRIES };
    let (start, opening) = opening(network, rule, side, tries, &mut random);
    let unsearched = |point: Point| Turn { played: point.into(), scores: Vec::new() };
    let mut turns: Vec<_> = opening.iter().map(|&square| unsearched(square.into())).collect();
    // Both sides use one table, so each search builds on the last.
    let nodes = effort.nodes + effort.branches as u64 * effort.branch_nodes;
    let mut table = Table::new(1024 * nodes as usize);
    table.make_room(u64::MAX);
    let shared = Shared {
        table: &table,
        tuning: Tuning::default(),
        cancel: Cancel::new(),
        nodes: AtomicU64::new(0),
        node_limit: u64::MAX,
    };
    let board = Board::with_network(&start, Arc::clone(network)).after(&start, &opening);
    let (mut searcher, mut branches) = (Searcher::new(&shared, board), Vec::new());
    let winner = loop {
        let board = searcher.board();
        let (mover, moves) = (board.to_move(), root_moves(board));
        if wins_by_fours(board) {
            break Some(mover);
        } else if turns.len() >= MAX_MOVES || moves.is_empty() {
            break None;
        }
        let turn = if board.has(mover.opponent(), Threat::Five) && moves.len() == 1 {
            unsearched(moves[0])
        } else {
            table.new_search();
            let (scores, tree) = scores_and_tree(&mut searcher, effort.nodes);
            if scores[0].1.abs() < IN_DOUBT {
                for line in tree.choose_multiple(&mut random, effort.branches) {
                    branches.extend(branch(&mut searcher, turns.len(), line, effort.branch_nodes));
                }
            }
            let explored = random
                .random_bool(EXPLORATION)
                .then(|| by_instinct(searcher.board(), &moves, 1.5, &mut random));
            Turn { played: explored.flatten().map_or(scores[0].0, Into::into), scores }
        };
        searcher.board().play(turn.played.into());
        turns.push(turn);
    };
    PlayedGame { rule, side, nodes: effort.nodes, turns, winner, branches }
}

fn scores_of(searcher: &mut Searcher, nodes: u64) -> Scores {
    let kept = searcher.score_moves(nodes).into_iter().take(SCORES_KEPT);
    kept.map(|(point, score)| (point.into(), score as i16)).collect()
}

/// The scores, and the moves to each position that the network judged on the way.
fn scores_and_tree(searcher: &mut Searcher, nodes: u64) -> (Scores, Vec<Vec<Point>>) {
    searcher.judged = Some(Vec::new());
    (scores_of(searcher, nodes), searcher.judged.take().unwrap_or_default())
}

/// Searches the position after `line`, unless it is decided without the network.
fn branch(searcher: &mut Searcher, turns: usize, line: &[Point], nodes: u64) -> Option<Branch> {
    line.iter().for_each(|&point| searcher.board().play(point));
    let is_open = !wins_by_fours(searcher.board()) && !root_moves(searcher.board()).is_empty();
    let scores = is_open.then(|| scores_of(searcher, nodes));
    line.iter().for_each(|_| searcher.board().undo());
    Some(Branch { turns, moves: line.iter().map(|&point| point.into()).collect(), scores: scores? })
}

/// A rule and a side of board.
pub(super) fn random_variant(random: &mut impl Rng) -> (Rule, u32) {
    let &(rule, side, _) = VARIANTS.choose_weighted(random, |it| it.2).expect("there are variants");
    (rule, side)
}

/// Whether the side to move has a win that the search would find without the network.
pub(super) fn wins_by_fours(board: &mut Board) -> bool {
    let mover = board.to_move();
    board.has(mover, Threat::Five)
        || !board.has(mover.opponent(), Threat::Five)
            && (immediate_win(board).is_some() || Vcf::search(board).0.is_some())
}

/// A few stones scattered round some point: the most even of several `tries`.
pub(super) fn opening(
    network: &Arc<Network>,
    rule: Rule,
    side: u32,
    tries: usize,
    random: &mut impl Rng,
) -> (Position, Vec<Square>) {
    let tries = (0..tries).map(|_| {
        let mut position = Position::new(Size::square(side), rule).expect("the size is allowed");
        let radius = random.random_range(2..=4);
        let mut near = |at: u32, radius: u32| {
            random.random_range(at.saturating_sub(radius)..side.min(at + radius + 1))
        };
        let centre = [(); 2].map(|()| near(side / 2, side / 2 - 1));
        let mut squares: Vec<_> = (0..near(4, 3))
            .map(|_| Square::new(near(centre[0], radius), near(centre[1], radius)))
            .collect();
        squares
            .retain(|&square| position.check_move(square).is_ok() && position.play(square).is_ok());
        (
            Board::with_network(&position, Arc::clone(network)).evaluate().log_odds.abs(),
            position,
            squares,
        )
    });
    let (_, position, squares) = tries.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are tries");
    (position, squares)
}
