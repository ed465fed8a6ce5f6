//! Matches between two networks or tunings, at fixed numbers of nodes and so without clocks.

use std::sync::Arc;

use octoray_gomoku::{Color, Rule};
use octoray_jobs::{Cancel, pool};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::self_play::{LEVEL_TRIES, opening, random_variant, wins_by_fours};
use super::{Calibration, Network, Tuning};
use crate::board::Threat;
use crate::matches::Standings;
use crate::search::root_moves;
use crate::{Engine, Limits, Score, Settings};

/// Games that last this long are hardly ever won.
const MAX_MOVES: usize = 160;

/// A version of the engine.
#[derive(Clone)]
pub struct Contestant {
    /// Its weights.
    pub network: Arc<Network>,
    /// Its search's parameters.
    pub tuning: Tuning,
    /// How many nodes it searches a move.
    pub nodes: u64,
}

impl Contestant {
    fn engine(&self) -> Engine {
        let hash_bytes = 512 * self.nodes as usize;
        let mut engine = Engine::new(Settings { hash_bytes, ..Settings::default() });
        (engine.network, engine.tuning) = (Arc::clone(&self.network), self.tuning);
        engine
    }

    /// Plays itself once from the opening of each seed, and compares its chances with the results.
    pub fn calibrate(
        &self,
        variant: Option<(Rule, u32)>,
        seeds: &[u64],
        threads: usize,
    ) -> Calibration {
        let games = pool::map(threads, seeds, |&seed| {
            let (winner, scores) = game([self; 2], variant, seed, Color::Black);
            let result = |mover| winner.map_or(0.5, |winner| f64::from(winner == mover));
            scores.into_iter().map(|(mover, score)| (score, result(mover))).collect()
        });
        Calibration { games }
    }
}

/// A match.
pub struct Duel {
    /// Results are from the first one's side.
    pub contestants: [Contestant; 2],
    /// The rule and the side of the board, or `None` for the mix that self-play uses.
    pub variant: Option<(Rule, u32)>,
}

impl Duel {
    /// Plays the opening of each seed with both colours.
    pub fn play(&self, seeds: &[u64], threads: usize) -> Standings {
        let pairs = pool::map(threads, seeds, |&seed| self.pair(seed));
        let mut standings = Standings::default();
        for (number, winner) in (0..).zip(pairs.into_iter().flatten()) {
            standings.add(number, winner);
        }
        standings
    }

    /// Which contestant wins the opening of `seed`, with the first as Black and then as White.
    pub fn pair(&self, seed: u64) -> [Option<usize>; 2] {
        Color::ALL.map(|color| game(self.contestants.each_ref(), self.variant, seed, color).0)
    }
}

/// Which contestant wins when the first has `color`, and each score with who gave it.
fn game(
    contestants: [&Contestant; 2],
    variant: Option<(Rule, u32)>,
    seed: u64,
    color: Color,
) -> (Option<usize>, Vec<(usize, Score)>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (rule, side) = variant.unwrap_or_else(|| random_variant(&mut random));
    let (mut position, mut moves) =
        opening(&contestants[1].network, rule, side, LEVEL_TRIES, &mut random);
    let mut engines = contestants.map(Contestant::engine);
    let (mut board, mut scores) = (engines[0].board(&position, &moves), Vec::new());
    loop {
        let mover = usize::from(board.to_move() != color);
        let choices = root_moves(&mut board);
        if wins_by_fours(&mut board) {
            return (Some(mover), scores);
        } else if moves.len() >= MAX_MOVES || choices.is_empty() {
            return (None, scores);
        }
        let square = if choices.len() == 1 && board.has(board.to_move().opponent(), Threat::Five) {
            choices[0].square()
        } else {
            let limits = Limits::for_nodes(contestants[mover].nodes);
            let analysis = engines[mover].analyze_after(
                &position,
                &moves,
                &limits,
                &Cancel::new(),
                &mut |_| {},
            );
            scores.push((mover, analysis.lines[0].score));
            analysis.lines[0].moves[0]
        };
        position.play(square).expect("the engine's moves are legal");
        board.play(square.into());
        moves.push(square);
    }
}
