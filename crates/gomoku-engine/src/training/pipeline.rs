//! The training loop: self-play, a fit, and a match that decides whether the new network is kept.
//!
//! Every step follows from its seeds and is saved before the ledger counts it. So a run that is
//! killed anywhere goes on to the same result, and repeats only the step that it was in.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use octoray_jobs::pool;

use super::ledger::{Generation, MatchResult};
use super::{
    Contestant, Duel, Effort, FitOptions, Ledger, Parameters, PlayedGame, Tuning, decode_games,
    encode_games, fit, measure, self_play,
};

const LEDGER: &str = "ledger.json";
/// One game in so many is kept out of the fit, to measure it.
const HELD_OUT: usize = 50;

/// What a run needs from the system.
pub trait Host {
    /// The file called `name`, if there is one.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the file called `name`, wholly or not at all.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// The processor time that all threads have used.
    fn cpu_time(&self) -> Duration;
    /// Shows a line of progress.
    fn report(&mut self, line: &str);
}

/// How each generation is made.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// How many games the champion plays against itself, and how many go in one file.
    pub games: u64,
    /// See `games`.
    pub batch: u64,
    /// How much those games search. A generation that was begun keeps its own.
    pub effort: Effort,
    /// How many of the newest games are fitted.
    pub window: usize,
    /// How they are fitted. Its threads also play the games.
    pub fit: FitOptions,
    /// The pairs of games in the promotion match.
    pub match_pairs: u64,
    /// The nodes for each move of that match.
    pub match_nodes: u64,
}

/// A training run, whose state is all in its host's files.
pub struct Run<H> {
    host: H,
    ledger: Ledger,
    /// The processor time that the ledger has been told of.
    counted: Duration,
}

fn games_file(generation: u32, batch: u64) -> String {
    format!("games-{generation:03}-{batch:05}.bin")
}

fn parameters_file(generation: u32) -> String {
    format!("parameters-{generation:03}.bin")
}

fn damaged(name: &str, problem: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{name}: {problem}"))
}

/// Seeds that no other batch, match or generation has.
fn seeds(generation: u32, first: u64, count: u64) -> Vec<u64> {
    (first..first + count).map(|index| u64::from(generation) << 40 | index).collect()
}

impl<H: Host> Run<H> {
    /// Goes on from the host's files. Where it has none, it starts from `ledger`, whose champion has
    /// the `parameters`.
    pub fn open(mut host: H, ledger: Ledger, parameters: &Parameters) -> io::Result<Self> {
        let ledger = match host.read(LEDGER)? {
            Some(bytes) => Ledger::from_bytes(&bytes).map_err(|error| damaged(LEDGER, error))?,
            None => {
                host.write(&parameters_file(ledger.champion()), &parameters.to_bytes())?;
                host.write(LEDGER, &ledger.to_bytes())?;
                ledger
            }
        };
        Ok(Self { counted: host.cpu_time(), host, ledger })
    }

    /// The generations so far.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The best parameters so far.
    pub fn champion(&self) -> io::Result<Parameters> {
        let name = parameters_file(self.ledger.champion());
        self.read_parameters(&name)?.ok_or_else(|| damaged(&name, "the file is missing"))
    }

    /// Makes one more generation, or finishes the one in hand.
    pub fn advance(&mut self, plan: &Plan) -> io::Result<()> {
        let number = self.ledger.last() + 1;
        let new = Generation { number, nodes: plan.effort.nodes, ..Generation::default() };
        let mut generation = self.ledger.unfinished.clone().unwrap_or(new);
        let champion = self.champion()?;
        let candidate = match self.read_parameters(&parameters_file(number))? {
            Some(candidate) => candidate,
            None => {
                self.play(plan, &champion, &mut generation)?;
                self.fit(plan, &champion, &mut generation)?
            }
        };
        let result = promotion_match(plan, [&candidate, &champion], number);
        // A lead of one standard error: a wrong promotion costs little, and the next fit mends it.
        (generation.result, generation.promoted) = (Some(result), 2 * result.elo > result.error);
        self.count_time(&mut generation);
        self.ledger.unfinished = None;
        self.ledger.generations.push(generation);
        self.host.write(LEDGER, &self.ledger.to_bytes())
    }

    /// Up to `count` of the newest games, as far as their files are here.
    pub fn newest_games(&self, count: usize) -> io::Result<Vec<PlayedGame>> {
        let generations = self.ledger.generations.iter().chain(&self.ledger.unfinished);
        let names =
            generations.flat_map(|it| (0..it.batches).map(|batch| games_file(it.number, batch)));
        let mut games = Vec::new();
        for name in names.rev() {
            if games.len() >= count {
                break;
            } else if let Some(bytes) = self.host.read(&name)? {
                let problem = "damaged, or not Octoray games of format version 1 or 2";
                games.extend(decode_games(&bytes).ok_or_else(|| damaged(&name, problem))?);
            }
        }
        games.truncate(count);
        Ok(games)
    }

    fn play(
        &mut self,
        plan: &Plan,
        champion: &Parameters,
        generation: &mut Generation,
    ) -> io::Result<()> {
        let network = Arc::new(champion.quantized());
        let &mut (branches, branch_nodes) =
            generation.branches.get_or_insert((plan.effort.branches, plan.effort.branch_nodes));
        let effort = Effort { nodes: generation.nodes, branches, branch_nodes };
        while generation.games < plan.games {
            let count = plan.batch.clamp(1, plan.games - generation.games);
            let seeds = seeds(generation.number, generation.games, count);
            let games =
                pool::map(plan.fit.threads, &seeds, |&seed| self_play(&network, effort, seed));
            self.host
                .write(&games_file(generation.number, generation.batches), &encode_games(&games))?;
            generation.games += count;
            generation.batches += 1;
            self.save_progress(generation)?;
            let Generation { number, games, .. } = generation;
            self.host.report(&format!("generation {number}: {games} of {} games", plan.games));
        }
        Ok(())
    }

    fn fit(
        &mut self,
        plan: &Plan,
        champion: &Parameters,
        generation: &mut Generation,
    ) -> io::Result<Parameters> {
        let games = self.newest_games(plan.window)?;
        let (held_out, seen) = games.split_at(games.len() / HELD_OUT);
        let mut candidate = champion.clone();
        self.host.report(&format!("held out, before: {}", measure(champion, held_out)));
        let loss = fit(&mut candidate, seen, plan.fit, generation.number.into());
        self.host.report(&format!("fitted: {loss}"));
        self.host.report(&format!("held out, after: {}", measure(&candidate, held_out)));
        self.host.write(&parameters_file(generation.number), &candidate.to_bytes())?;
        self.save_progress(generation)?;
        Ok(candidate)
    }

    fn read_parameters(&self, name: &str) -> io::Result<Option<Parameters>> {
        let read =
            |bytes: Vec<u8>| Parameters::from_bytes(&bytes).map_err(|error| damaged(name, error));
        self.host.read(name)?.map(read).transpose()
    }

    fn count_time(&mut self, generation: &mut Generation) {
        let seconds = self.host.cpu_time().saturating_sub(self.counted).as_secs();
        generation.cpu_seconds += seconds;
        self.counted += Duration::from_secs(seconds);
    }

    fn save_progress(&mut self, generation: &mut Generation) -> io::Result<()> {
        self.count_time(generation);
        self.ledger.unfinished = Some(generation.clone());
        self.host.write(LEDGER, &self.ledger.to_bytes())
    }
}

fn promotion_match(plan: &Plan, rivals: [&Parameters; 2], generation: u32) -> MatchResult {
    let contestants = rivals.map(|parameters| Contestant {
        network: Arc::new(parameters.quantized()),
        tuning: Tuning::default(),
        nodes: plan.match_nodes,
    });
    let seeds = seeds(generation, 1 << 39, plan.match_pairs);
    let standings = Duel { contestants, variant: None }.play(&seeds, plan.fit.threads);
    let (elo, error) = standings.elo().map_or((0.0, 0.0), |elo| {
        let width = elo.high.unwrap_or(elo.estimate) - elo.low.unwrap_or(elo.estimate);
        (elo.estimate, width / 2.0)
    });
    let (games, nodes) = (standings.games(), plan.match_nodes);
    MatchResult { games, nodes, elo: elo.round() as i32, error: error.round() as i32 }
}
