mod optimizing;
mod resuming;

use std::sync::Arc;

use octoray_gomoku::{Game, Position, Rule};
use octoray_grid::Size;

use super::backpropagation::{POLICY_WEIGHT, Pass};
use super::fit::pass_over;
use super::games::Move;
use super::parameters::{Expanded, Layout};
use super::samples::{Sample, Samples, chance_of};
use super::*;
use crate::Score;
use crate::board::{Board, Point};
use crate::network::NAT;

fn games(count: u64) -> Vec<PlayedGame> {
    let effort = Effort { nodes: 30, branches: 1, branch_nodes: 10 };
    (0..count).map(|seed| self_play(&Network::embedded(), effort, seed)).collect()
}

fn adopted_parameters() -> Parameters {
    Parameters::from_bytes(include_bytes!("../../../training/parameters.bin")).unwrap()
}

fn adopted_ledger() -> Ledger {
    Ledger::from_bytes(include_bytes!("../../../training/ledger.json")).unwrap()
}

#[test]
fn fitting_lowers_every_loss_with_any_number_of_threads() {
    let games = games(80);
    let (seen, unseen) = games.split_at(60);
    for threads in [1, 3] {
        let mut parameters = Parameters::random(1);
        let losses = |parameters: &_| [seen, unseen].map(|games| measure(parameters, games));
        let before = losses(&parameters);
        fit(&mut parameters, seen, FitOptions { epochs: 5, rate: 0.004, threads }, 0);
        let after = losses(&parameters);
        // Each game has many moves but one result, so only the policy carries over from so few.
        assert!(after[0].value < before[0].value, "{}, then {}", before[0], after[0]);
        assert!(after[0].volatility < before[0].volatility, "{}, then {}", before[0], after[0]);
        assert!(after[1].policy < before[1].policy, "{}, then {}", before[1], after[1]);
    }
}

#[test]
fn the_gradient_predicts_the_change_in_loss() {
    let (samples, parameters) = (Samples::of(&games(6)), Parameters::random(2));
    let loss = |parameters: &Parameters, gradient: Option<&mut Expanded>| {
        let loss = pass_over(&parameters.expanded(), &samples.samples, &samples.points, gradient);
        loss.value + f64::from(POLICY_WEIGHT) * loss.policy
    };
    let (mut by_network, mut gradient) = (Expanded::zero(), Parameters::zero());
    loss(&parameters, Some(&mut by_network));
    gradient.gather(&Layout::new(), &by_network);
    // These follow a loss of their own.
    gradient.heads.iter_mut().for_each(|head| head.volatility = Default::default());
    for (group, slopes) in gradient.groups().into_iter().enumerate() {
        let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [up, down] = [1e-3, -1e-3].map(|step| {
            let mut moved = parameters.clone();
            moved.groups()[group]
                .iter_mut()
                .zip(&*slopes)
                .for_each(|(weight, slope)| *weight += step * slope / length);
            loss(&moved, None)
        });
        let ratio = (up - down) / 2e-3 / f64::from(length);
        assert!((ratio - 1.0).abs() < 0.05, "group {group}: {ratio}");
    }
}

#[test]
fn the_quantised_network_agrees_with_the_trainers() {
    let parameters = adopted_parameters();
    let (network, exact) = (Arc::new(parameters.quantized()), parameters.expanded());
    let openings = ["h8i9j7g9", "a1b2c1", "h8i9j7g9h9", "c11d8f5e5e7d7d6f8k3l4m3"];
    for (&rule, moves) in Rule::ALL.iter().flat_map(|rule| openings.map(|moves| (rule, moves))) {
        let game = Game::parse(moves, Size::square(15), rule).unwrap();
        let mut board = Board::with_network(game.position(), Arc::clone(&network))
            .after(game.position(), game.moves());
        let (mut samples, mut pass) = (Samples::new(), Pass::new());
        samples.add(&mut board, &[], 0.5);
        pass.forward(&exact, &samples.samples[0], &samples.points);

        let threatened = board.can_open_four(board.to_move().opponent());
        let (evaluation, points) =
            (board.evaluate(), crate::search::candidates(&mut board, threatened));
        let mut logits = vec![0; points.len()];
        board.policy(&evaluation, &points, &mut logits);
        assert!((evaluation.log_odds - pass.log_odds).abs() < 0.06, "{rule} {moves}");
        assert!((evaluation.volatility - pass.volatility).abs() < 0.06, "{rule} {moves}");
        assert_eq!(logits.len(), pass.moves.len());
        let fast = logits.iter().map(|&logit| logit as f32 / NAT as f32);
        let errors = Vec::from_iter(fast.zip(&pass.moves).map(|(fast, exact)| fast - exact));
        // The search reads only the gaps between logits, so the error that all share has its own bound.
        let shared = errors.iter().sum::<f32>() / errors.len() as f32;
        assert!(shared.abs() < 0.15, "{rule} {moves}: {shared}");
        assert!(errors.iter().all(|it| (it - shared).abs() < 0.15), "{rule} {moves}: {errors:?}");
    }
}

#[test]
fn saved_parameters_read_back_and_cut_files_are_refused() {
    let bytes = Parameters::random(4).to_bytes();
    assert_eq!(Parameters::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    assert!(Parameters::from_bytes(&bytes[..bytes.len() - 4]).is_err());
    assert!(Network::from_bytes(&bytes).is_err());
}

#[test]
fn parameters_of_version_4_open_with_nothing_for_the_situations() {
    let bytes = Parameters::random(4).to_bytes();
    let body = bytes.strip_prefix(b"octoray parameters 5\n").unwrap();
    let old = [b"octoray parameters 4\n", &body[..2_680_576]].concat();
    assert!(Parameters::from_bytes(&old).unwrap().to_bytes() == bytes);
}

#[test]
fn the_embedded_weights_are_those_of_the_adopted_parameters_and_small() {
    let embedded = include_bytes!("../../network/weights.bin");
    assert!(adopted_parameters().to_weights_file() == embedded);
    assert!(embedded.len() < 3_000_000);
}

#[test]
fn games_read_back_and_a_file_of_each_version_opens() {
    let played = games(3);
    let bytes = encode_games(&played);
    assert_eq!(decode_games(&bytes), Some(played));
    assert_eq!(decode_games(&bytes[..bytes.len() - 1]), None);

    // Renju on 15x15 at 400 nodes: h8 unsearched, then i9 with a score of -30. Black won.
    let sample =
        b"octoray games 1\n\x01\x02\x0f\x90\x03\x02\x07\x07\x00\x08\x08\x01\x08\x08\x3b\x01\x00";
    let [game] = &decode_games(sample).unwrap()[..] else { panic!("there is one game") };
    assert_eq!((game.rule, game.side, game.nodes), (Rule::Renju, 15, 400));
    assert_eq!(game.turns[1].scores, [(game.turns[1].played, -30)]);
    assert_eq!(game.winner, Some(octoray_gomoku::Color::Black));

    // The same game with a branch: after its first turn and a1, i9 scores 500.
    let branches = b"\x01\x01\x01\x01\x00\x00\x01\x08\x08\xe8\x07";
    let sample = [b"octoray games 2\n", &sample[16..], branches].concat();
    let [newer] = &decode_games(&sample).unwrap()[..] else { panic!("there is one game") };
    let [branch] = &newer.branches[..] else { panic!("there is one branch") };
    assert_eq!(newer.turns, game.turns);
    assert_eq!((branch.turns, branch.moves.len()), (1, 1));
    assert_eq!(branch.scores, [(game.turns[1].played, 500)]);
}

#[test]
fn a_file_of_games_with_any_byte_damaged_is_refused_or_can_be_replayed() {
    let shortest = games(10).into_iter().filter(|game| !game.branches.is_empty());
    let bytes = encode_games(&[shortest.min_by_key(|game| game.turns.len()).unwrap()]);
    let (mut samples, mut read) = (Samples::new(), 0);
    for (at, damage) in (0..bytes.len()).flat_map(|at| [1, 4, 0x40].map(|damage| (at, damage))) {
        let mut damaged = bytes.clone();
        damaged[at] ^= damage;
        for game in decode_games(&damaged).unwrap_or_default() {
            samples.clear();
            samples.add_game(&game);
            read += 1;
        }
    }
    assert!(0 < read && read < 2 * bytes.len(), "{read} of {}", 3 * bytes.len());
}

/// Panics at an illegal move.
fn position_after(game: &PlayedGame, turns: usize, more: &[Move]) -> Position {
    let mut position = game.empty_position();
    for &played in game.turns[..turns].iter().map(|turn| &turn.played).chain(more) {
        let square = Point::from(played).square();
        assert_eq!(position.check_move(square), Ok(()));
        position.play(square).unwrap();
    }
    position
}

#[test]
fn each_branch_is_a_sample_of_the_position_that_its_moves_reach() {
    let games = games(20);
    assert!(games.iter().flat_map(|game| &game.branches).any(|branch| branch.moves.len() > 2));
    let summary = |samples: &Samples, sample: &Sample| {
        let rows = samples.points[sample.points.clone()].iter().map(|point| point.rows);
        (Vec::from_iter(rows), sample.policy.clone(), sample.win_chance)
    };
    for game in &games {
        let mut fast = Samples::new();
        fast.add_game(game);
        let found = Vec::from_iter(fast.samples.iter().map(|sample| summary(&fast, sample)));
        for branch in &game.branches {
            let (best, score) = branch.scores[0];
            let position = position_after(game, branch.turns, &branch.moves);
            assert_eq!(position.check_move(Point::from(best).square()), Ok(()));
            let (mut slow, chance) = (Samples::new(), chance_of(score));
            slow.add(&mut Board::new(&position), &branch.scores, chance);
            assert!(found.contains(&summary(&slow, &slow.samples[0])));
        }
    }
}

#[test]
fn self_play_covers_every_rule_with_legal_moves() {
    let games = games(120);
    for game in &games {
        position_after(game, game.turns.len(), &[]);
    }
    assert!(Rule::ALL.iter().all(|&rule| games.iter().any(|game| game.rule == rule)));
    assert!(games.iter().any(|game| game.side == 20));
}

#[test]
fn a_duel_finds_the_stronger_side() {
    let contestants = [Network::embedded(), Arc::new(Parameters::random(5).quantized())]
        .map(|network| Contestant { network, tuning: Tuning::default(), nodes: 200 });
    let standings = Duel { contestants, variant: None }.play(&[1, 2, 3, 4, 5], 2);
    assert!(standings.games() == 10 && standings.wins >= 9, "{standings:?}");
}

#[test]
fn a_factorial_match_credits_only_the_change_that_wins() {
    let value = |mut tuning: Tuning, name| {
        *tuning.parameters().into_iter().find(|it| it.0 == name).unwrap().1
    };
    let (old, mut new) = (Tuning::default(), Tuning::default());
    for (name, value, step) in new.parameters() {
        *value += if name == "razor" || name == "gap" { step } else { 0 };
    }
    let mut factorial = Factorial::new(old, new);
    for seed in 0..400 {
        let [first, second] = factorial.rivals(seed);
        assert_ne!(value(first, "gap"), value(second, "gap"));
        factorial.add(seed, [Some(usize::from(value(second, "razor") > value(first, "razor"))); 2]);
    }
    let [("razor", razor), ("gap", gap)] = factorial.results()[..] else { panic!("two differ") };
    assert_eq!((razor.wins, razor.losses), (800, 0));
    assert!(gap.games() == 800 && gap.wins.abs_diff(400) < 80, "{gap:?}");
}

#[test]
fn a_calibration_compares_each_tenth_with_its_results() {
    let game = |outcomes: &[(i32, f64)]| outcomes.iter().map(|it| (Score(it.0), it.1)).collect();
    let games = vec![game(&[(0, 1.0), (0, 1.0), (7990, 1.0), (-2000, 0.0)]), game(&[(0, 0.0); 2])];
    let calibration = Calibration { games };
    assert_eq!(
        [0, 1, 9].map(|it| calibration.tenth(it).map(|it| it.positions)),
        [Some(1), None, Some(1)]
    );
    let even = calibration.tenth(5).unwrap();
    assert_eq!((even.positions, even.chance, even.result), (4, 0.5, 0.5));
    // The error is that of two games, and not of four positions.
    assert!((even.error - 0.5 / 2f64.sqrt()).abs() < 1e-9, "{}", even.error);
}

#[test]
fn a_calibration_gives_each_side_its_own_result() {
    let player = Contestant { network: Network::embedded(), tuning: Tuning::default(), nodes: 300 };
    let calibration = player.calibrate(None, &Vec::from_iter(0..20), 2);
    let [lost, won] = [0, 9].map(|index| calibration.tenth(index).unwrap().result);
    assert!(lost < 0.25 && won > 0.75, "{calibration}");
}
