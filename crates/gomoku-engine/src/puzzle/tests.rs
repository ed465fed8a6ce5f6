use octoray_gomoku::record::{Collection, Format, Options};
use octoray_gomoku::{Game, Position, Rule};
use octoray_grid::{Size, format_squares};
use octoray_jobs::Cancel;

use super::*;
use crate::{Engine, Settings, Solved, WinKind, solve};

fn judge(position: &Position, task: Task, square: &str) -> Attempt {
    let mut engine = Engine::new(Settings::default());
    attempt(&mut engine, position, task, square.parse().unwrap(), &Cancel::new()).unwrap()
}

fn position(moves: &str) -> Position {
    Game::parse(moves, Size::square(15), Rule::Freestyle).unwrap().position().clone()
}

#[test]
fn the_lesson_has_the_answers_that_its_text_speaks_of() {
    let answers = lesson().into_iter().map(|mut it| {
        it.answers.sort();
        format_squares(&it.answers)
    });
    let expected = ["j8", "h8", "f8 j8", "h5 h9", "e8 h8 j8", "i8", "h8", "h8", "h8", "h8", "i7"];
    assert_eq!(Vec::from_iter(answers), expected);
}

#[test]
fn any_move_that_works_is_accepted() {
    let three = position("h8 a1 i8 a3 j8 a5");
    for (square, outcome) in [("g8", Outcome::GoesOn), ("k8", Outcome::GoesOn)] {
        assert_eq!(judge(&three, Task::Win, square).outcome, outcome);
    }
    let threatened = position("h8 h9 i8 i7 j8");
    assert_eq!(
        judge(&position("h8 g8 i8 a1 j8 a3 k8"), Task::Defend, "l8").outcome,
        Outcome::Solved
    );
    let careless = judge(&threatened, Task::Defend, "a1");
    assert_eq!((careless.outcome, careless.reply.len()), (Outcome::Fails, 3));
    assert_eq!(judge(&threatened, Task::Improve, "a1").outcome, Outcome::Fails);
    assert_eq!(judge(&position("h8 b2 i8 b3 j8 b4"), Task::Win, "o15").outcome, Outcome::Fails);
}

#[test]
fn mined_puzzles_are_proved_survive_a_file_and_yield_to_their_hints() {
    let (cancel, mut engine) = (Cancel::new(), Engine::new(Settings::default()));
    let mut tasks = Vec::new();
    let has_both = |tasks: &[Task]| tasks.contains(&Task::Win) && tasks.contains(&Task::Defend);
    for (seed, rule) in (0..40).zip([Rule::Freestyle, Rule::Renju].into_iter().cycle()) {
        // Which games hold a defence changes with the network.
        if seed >= 6 && has_both(&tasks) {
            break;
        }
        let game =
            self_play(&Position::new(Size::square(15), rule).unwrap(), seed, &cancel).unwrap();
        for puzzle in mine(&game, &cancel).unwrap() {
            let (text, _) = puzzle.to_record().export(Format::Sgf).unwrap();
            let (record, _) =
                Collection::load(text.as_bytes(), Options::default()).unwrap().game(0).unwrap();
            assert_eq!(Puzzle::from_record(&record).as_ref(), Some(&puzzle));

            let (mut position, task) = (puzzle.position, puzzle.task);
            let mut outcome = Outcome::GoesOn;
            while outcome == Outcome::GoesOn {
                let Hint { area: [low, high], square, .. } =
                    hint(&mut engine, &position, task, &cancel).unwrap().unwrap();
                assert!(
                    (low.x..=high.x).contains(&square.x) && (low.y..=high.y).contains(&square.y)
                );
                let verdict = attempt(&mut engine, &position, task, square, &cancel).unwrap();
                position.play(square).unwrap();
                verdict.reply.iter().for_each(|&ply| position.play_ply(ply).unwrap());
                outcome = verdict.outcome;
            }
            assert_eq!(outcome, Outcome::Solved, "{text}");
            assert_eq!(solve(&position, WinKind::Threats, &cancel).verdict, Solved::None);
            tasks.push(task);
        }
    }
    assert!(has_both(&tasks));
}

#[test]
fn the_trainer_finds_a_players_level() {
    let set: Vec<_> =
        (1..=500).map(|key| Card { key, rating: Some(200 + 5 * key as u16) }).collect();
    for level in [400, 1200, 2000] {
        let (mut progress, mut last) = (Progress::default(), None);
        for seed in 0..30 {
            let card = set[progress.next(&set, last, seed).unwrap()];
            assert_ne!(progress.result(card), Some(true));
            progress.record(card, card.rating < Some(level), 0);
            last = Some(card.key);
        }
        assert!(progress.rating.abs_diff(level) < 100, "{} for {level}", progress.rating);
    }
}

#[test]
fn an_unrated_set_comes_in_order_and_its_failures_come_again() {
    let set = [1, 2, 3].map(|key| Card { key, rating: None });
    let (mut progress, mut order) = (Progress::default(), Vec::new());
    while let Some(at) = progress.next(&set, order.last().copied(), 0) {
        progress.record(set[at], order.len() != 1, 0);
        order.push(set[at].key);
    }
    assert_eq!((order, progress.rating), (vec![1, 2, 3, 2], Progress::default().rating));
}
