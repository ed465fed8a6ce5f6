//! The puzzles that come with Octoray.

use std::collections::HashSet;
use std::time::Duration;

use octoray_api::gomoku::built_in_puzzles;
use octoray_gomoku::Rule;
use octoray_gomoku::index::key;
use octoray_gomoku_engine::puzzle::{Grade, Task};
use octoray_gomoku_engine::{Solved, WinKind, solve};
use octoray_jobs::Cancel;

#[test]
fn there_are_a_thousand_of_every_rule_task_and_grade() {
    let puzzles = built_in_puzzles().unwrap();
    assert!(HashSet::<_>::from_iter(puzzles.iter().map(|it| key(&it.position))).len() >= 1000);
    for rule in [Rule::Freestyle, Rule::Renju] {
        let of_rule = || puzzles.iter().filter(|it| it.position.rule() == rule);
        assert!(of_rule().filter(|it| it.task == Task::Defend).count() >= 50);
        for grade in [Grade::First, Grade::Beginner, Grade::Club, Grade::Strong, Grade::Dan] {
            assert!(
                of_rule().filter(|it| it.rating.map(Grade::of) == Some(grade)).count() >= 30,
                "{rule} {grade:?}"
            );
        }
    }
}

#[test]
fn the_same_stones_under_two_rules_are_two_puzzles() {
    let puzzles = built_in_puzzles().unwrap();
    let keys = HashSet::<_>::from_iter(puzzles.iter().map(|it| it.key()));
    let positions = HashSet::from_iter(puzzles.iter().map(|it| key(&it.position)));
    assert_eq!(keys.len(), puzzles.len());
    // Stored progress names a puzzle by its position's key.
    assert!(keys.is_superset(&positions) && positions.len() < keys.len());
}

#[test]
fn each_is_proved() {
    for puzzle in built_in_puzzles().unwrap() {
        let verdict = |position: &_| {
            solve(position, WinKind::Threats, &Cancel::new().after(Duration::from_secs(120)))
                .verdict
        };
        let mut position = puzzle.position.clone();
        if puzzle.task == Task::Defend {
            let mut defended = position.clone();
            defended.play_ply(puzzle.solution[0]).unwrap();
            assert_eq!(verdict(&defended), Solved::None, "{puzzle:?}");
            position.pass();
        }
        assert!(matches!(verdict(&position), Solved::Win(_)), "{puzzle:?}");
    }
}
