//! The incremental board against the plain rules, on crowded random positions.

use octoray_gomoku::{Color, Position, Rule, Setup};
use octoray_grid::{Size, Square};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Board, Cell, Point, Threat, lines_through};

/// Calls `check` at each step of random games in which nobody makes five and moves are often taken back.
fn for_random_positions(games: u64, mut check: impl FnMut(&Position, &mut Board)) {
    for seed in 0..games {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let size = Size::new(random.random_range(5..=9), random.random_range(6..=9));
        let mut setup = Setup::new(size, Rule::ALL[seed as usize % Rule::ALL.len()]);
        setup.blocked.extend((seed % 3 == 0).then_some(Square::new(2, 3)));
        let mut history = vec![Position::from_setup(&setup).unwrap()];
        let mut board = Board::new(&history[0]);
        for _ in 0..size.area() * 2 / 3 {
            let mut position = history.last().unwrap().clone();
            let moves: Vec<_> = position
                .legal_moves()
                .filter(|&at| !position.would_win(at, position.to_move()))
                .collect();
            let Some(&square) = moves.choose(&mut random) else { break };
            if history.len() > 1 && random.random_bool(0.1) {
                history.pop();
                board.undo();
            } else {
                position.play(square).unwrap();
                history.push(position);
                board.play(square.into());
            }
            check(history.last().unwrap(), &mut board);
        }
    }
}

fn squares(points: &[Point]) -> Vec<Square> {
    let mut squares: Vec<_> = points.iter().map(|point| point.square()).collect();
    squares.sort_by_key(|square| (square.y, square.x));
    squares
}

fn after(position: &Position, square: Square) -> Position {
    let mut next = position.clone();
    next.play(square).unwrap();
    next
}

fn fives(position: &Position, color: Color) -> Vec<Square> {
    position.size().squares().filter(|&at| position.would_win(at, color)).collect()
}

fn plain_blocks(position: &Position) -> Vec<Square> {
    let threats = fives(position, position.to_move().opponent());
    let stops = |next: Position| threats.iter().all(|&at| !next.would_win(at, next.to_move()));
    position.legal_moves().filter(|&at| stops(after(position, at))).collect()
}

#[test]
fn fives_and_forbidden_points_follow_the_rules() {
    let mut forbidden = 0;
    for_random_positions(400, |position, board| {
        for color in Color::ALL {
            assert_eq!(squares(&board.points_with(color, Threat::Five)), fives(position, color));
        }
        for &point in &board.empty_points() {
            let expected = position.forbidden(point.square()).is_some();
            assert_eq!(board.is_forbidden(Color::Black, point), expected, "{position:?}");
            forbidden += u32::from(expected);
        }
    });
    assert!(forbidden > 100);
}

#[test]
fn blocks_are_the_moves_that_stop_every_five() {
    let mut checked = 0;
    for_random_positions(200, |position, board| {
        if board.has(position.to_move().opponent(), Threat::Five) {
            assert_eq!(squares(&board.blocks()), plain_blocks(position), "{position:?}");
            checked += 1;
        }
    });
    assert!(checked > 100);
}

#[test]
fn an_open_four_cannot_be_blocked() {
    let mut checked = 0;
    for_random_positions(200, |position, board| {
        let mover = position.to_move();
        if !board.has(mover, Threat::Five) {
            for square in squares(&board.legal_points_with(mover, Threat::OpenFour)) {
                assert_eq!(plain_blocks(&after(position, square)), [], "{square} in {position:?}");
                checked += 1;
            }
        }
    });
    assert!(checked > 100);
}

#[test]
fn defences_are_fours_and_the_moves_that_leave_no_open_four() {
    let mut checked = 0;
    for_random_positions(300, |position, board| {
        let (mover, opponent) = (position.to_move(), position.to_move().opponent());
        if !board.can_open_four(opponent)
            || board.has(opponent, Threat::Five)
            || board.has_fouls(opponent)
        {
            return;
        }
        let defends = |&square: &Square| {
            let is_four = board.threat(mover, square.into()) >= Threat::Four;
            board.play(square.into());
            let is_safe = !board.can_open_four(opponent);
            board.undo();
            is_four || is_safe
        };
        let expected: Vec<_> = position.legal_moves().filter(defends).collect();
        assert_eq!(squares(&board.defences()), expected, "{position:?}");
        checked += 1;
    });
    assert!(checked > 100);
}

#[test]
fn playing_and_undoing_leaves_what_a_fresh_board_has() {
    for_random_positions(60, |position, board| {
        let mut fresh = Board::new(position);
        assert_eq!((board.hash(), board.counts), (fresh.hash(), fresh.counts));
        assert!(board.threats.iter().zip(fresh.threats.iter()).all(|(a, b)| a.0 == b.0));
        assert_eq!(board.evaluate().log_odds, fresh.evaluate().log_odds);
    });
}

#[test]
fn each_points_shapes_and_rows_are_those_of_its_lines() {
    for_random_positions(300, |position, board| {
        for &point in &board.empty_points() {
            let (kept, mut fresh) = (board.cells[point], Cell::default());
            for (direction, (line, at)) in lines_through(point).into_iter().enumerate() {
                let pattern = board.tables.pattern(board.lines[direction][line], at);
                fresh.set(direction, pattern, board.tables);
                let shapes = |cell: Cell| [0, 1].map(|color| cell.shape(color, direction));
                assert_eq!(shapes(kept), shapes(fresh), "{} in {position:?}", point.square());
            }
            assert_eq!((kept.rows, kept.threats), (fresh.rows, fresh.threats));
        }
    });
}

#[test]
fn every_instruction_set_gives_the_network_the_same_bits() {
    for_random_positions(10, |_, board| {
        let points = board.empty_points();
        let mut outputs = octoray_simd::Arch::available().map(|arch| {
            board.accumulator.use_arch(arch);
            let (evaluation, mut logits) = (board.evaluate(), vec![0; points.len()]);
            board.policy(&evaluation, &points, &mut logits);
            (evaluation.log_odds, evaluation.volatility, logits)
        });
        let first = outputs.next().unwrap();
        assert!(outputs.all(|output| output == first));
    });
}
