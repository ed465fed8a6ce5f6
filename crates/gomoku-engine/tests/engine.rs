//! The engine and its levels, through the public interface.

use octoray_gomoku::{Color, Game, Position, Rule};
use octoray_gomoku_engine::{Analysis, Engine, Level, Limits, Settings, bench};
use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;

const MIDDLE_GAME: &str = "c11d8f5e5e7d7d6f8";

fn engine(threads: usize, seed: u64) -> Engine {
    let mut settings = Settings::default();
    (settings.hash_bytes, settings.threads, settings.seed) = (1 << 20, threads, seed);
    Engine::new(settings)
}

fn position(moves: &str, side: u32, rule: Rule) -> Position {
    Game::parse(moves, Size::square(side), rule).unwrap().position().clone()
}

fn analyze(engine: &mut Engine, position: &Position, limits: &Limits) -> Analysis {
    engine.analyze(position, limits, &Cancel::new(), &mut |_| {})
}

fn levels() -> impl Iterator<Item = Level> {
    (1..).map_while(Level::new)
}

/// A whole game, in which every move must be legal.
fn play(levels: [Level; 2], mut position: Position, nodes: u64, seed: u64) -> Position {
    let mut engines = [engine(1, 2 * seed), engine(1, 2 * seed + 1)];
    while position.outcome().is_none() {
        let mover = position.to_move() as usize;
        let limits = Limits::for_nodes(nodes);
        let square = engines[mover].choose(&position, levels[mover], &limits, &Cancel::new());
        assert_eq!(position.check_move(square.unwrap()), Ok(()));
        position.play(square.unwrap()).unwrap();
    }
    position
}

/// A change that is meant to alter the search or the network changes this number, and its commit
/// gives the result of a match.
#[test]
fn the_bench_visits_the_same_nodes_everywhere() {
    assert_eq!(bench(), 692_782);
}

#[test]
fn every_level_has_a_legal_move_when_cancelled_at_once() {
    let cancel = Cancel::new();
    cancel.cancel();
    for moves in ["", MIDDLE_GAME, "f8a1g8a3h6a5h7a7"] {
        let position = position(moves, 15, Rule::Renju);
        for level in levels() {
            let square = engine(2, 1).choose(&position, level, &Limits::default(), &cancel);
            assert_eq!(position.check_move(square.unwrap()), Ok(()), "level {level}");
        }
    }
}

#[test]
fn a_forced_move_needs_no_limit() {
    let position = position("h8g8i8a1j8a3k8", 15, Rule::Freestyle);
    let square = engine(1, 1).choose(&position, Level::MAX, &Limits::default(), &Cancel::new());
    assert_eq!(square.unwrap().to_string(), "l8");
}

#[test]
fn best_lines_are_distinct_ordered_and_playable() {
    let mut limits = Limits::for_nodes(20_000);
    limits.lines = 4;
    for (&rule, threads) in Rule::ALL.iter().zip([1, 3].into_iter().cycle()) {
        let start = position("k13i11l11", 15, rule);
        let lines = analyze(&mut engine(threads, 1), &start, &limits).lines;
        let first_moves: std::collections::HashSet<_> =
            lines.iter().map(|it| it.moves[0]).collect();
        assert_eq!((lines.len(), first_moves.len()), (4, 4), "{rule}");
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score), "{rule}");
        for line in lines {
            let mut end = start.clone();
            line.moves.iter().for_each(|&square| end.play(square).unwrap());
        }
    }
}

#[test]
fn a_search_by_nodes_repeats_exactly() {
    let (position, mut engine) = (position(MIDDLE_GAME, 15, Rule::Freestyle), engine(1, 1));
    let first = analyze(&mut engine, &position, &Limits::for_nodes(5000));
    engine.clear();
    let second = analyze(&mut engine, &position, &Limits::for_nodes(5000));
    assert_eq!((first.lines, first.nodes), (second.lines, second.nodes));
}

#[test]
fn every_level_finishes_a_game_under_every_rule_on_any_board() {
    let boards = [5, 9, 15, 22].into_iter().cycle();
    let rules = Rule::ALL.iter().flat_map(|&rule| levels().map(move |level| (rule, level)));
    for ((rule, level), side) in rules.zip(boards) {
        let end = play([level, Level::MAX], position("", side, rule), 200, 1);
        assert_eq!(engine(1, 1).choose(&end, level, &Limits::default(), &Cancel::new()), None);
    }
}

#[test]
fn low_levels_vary_with_the_seed_and_repeat_from_it() {
    for level in levels().take(7) {
        let game = |seed| play([level; 2], position("h8", 15, Rule::Freestyle), 1500, seed);
        assert!(game(1) == game(1) && game(1) != game(2), "level {level}");
    }
}

#[test]
fn a_level_beats_the_one_three_below_it() {
    for (weak, strong) in levels().zip(levels().skip(3)).take(4) {
        let wins = (0..20).filter(|&seed| {
            let color = Color::ALL[seed as usize % 2];
            let mut players = [weak; 2];
            players[color as usize] = strong;
            let end = play(players, position("k13i11l11", 15, Rule::Freestyle), 1500, seed);
            end.outcome().unwrap().winner() == Some(color)
        });
        assert!(wins.count() >= 15, "level {strong} against {weak}");
    }
}

#[test]
fn the_last_moves_reach_the_search_and_impossible_ones_are_ignored() {
    let game = Game::parse(MIDDLE_GAME, Size::square(15), Rule::Freestyle).unwrap();
    let mut limits = Limits::default();
    (limits.depth, limits.lines) = (Some(6), 8);
    let after = |moves: &[Square]| {
        let cancel = Cancel::new();
        let analysis =
            engine(1, 1).analyze_after(game.position(), moves, &limits, &cancel, &mut |_| {});
        (analysis.lines, analysis.nodes)
    };
    assert_ne!(after(game.moves()), after(&[]));
    assert_eq!(after(game.moves()), after(&game.moves()[6..]));
    for wrong in [Square::new(0, 0), Square::new(900, 900), game.moves()[0]] {
        assert_eq!(after(&[wrong]), after(&[]));
    }
}

#[test]
fn a_kept_engine_searches_less_the_second_time() {
    let (position, mut engine) = (position(MIDDLE_GAME, 15, Rule::Freestyle), engine(1, 1));
    let mut limits = Limits::default();
    limits.depth = Some(8);
    let first = analyze(&mut engine, &position, &limits).nodes;
    assert!(analyze(&mut engine, &position, &limits).nodes < first);
}
