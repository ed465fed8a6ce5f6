//! The commands that play versions of the engine against each other.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use octoray_gomoku::{Position, Rule};
use octoray_gomoku_engine::matches::Standings;
use octoray_gomoku_engine::training::{Contestant, Duel, Factorial, Network, Spsa, Tuning};
use octoray_grid::Size;
use octoray_jobs::pool;

use crate::read_parameters;

/// How many trials SPSA plays between two updates.
const TRIALS_AT_ONCE: usize = 64;

#[derive(Args)]
pub(crate) struct DuelOptions {
    /// How it differs from the embedded engine, such as `network=PARAMETERS,nodes=5000,gap=90`
    first: String,
    /// The same for its opponent
    second: String,
    /// Measure each difference in the search's parameters on its own, all in the same games.
    /// Both sides then have the second's nodes and network
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    games: Games,
}

#[derive(Args)]
pub(crate) struct CalibrateOptions {
    /// The version that plays itself, written as for `duel`
    player: String,
    #[command(flatten)]
    games: Games,
}

#[derive(Args)]
pub(crate) struct TuneOptions {
    /// The version to start from, written as for `duel`
    start: String,
    /// How far a won game moves each parameter, as a share of its perturbation
    #[arg(long, default_value_t = 0.003)]
    rate: f64,
    #[command(flatten)]
    games: Games,
}

#[derive(Args)]
struct Games {
    /// How many random openings to play. Two versions play each with both colours
    #[arg(long, visible_alias = "openings", default_value_t = 500)]
    pairs: u64,
    /// The seed of the first opening
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only this rule [default: the mix of rules and boards of self-play]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board
    #[arg(long, default_value_t = 15, requires = "rule")]
    size: u32,
}

impl Games {
    fn seeds(&self) -> Vec<u64> {
        (0..self.pairs).map(|index| self.seed.wrapping_add(index)).collect()
    }

    fn variant(&self) -> Result<Option<(Rule, u32)>> {
        let Some(rule) = self.rule else { return Ok(None) };
        Position::new(Size::square(self.size), rule)?;
        Ok(Some((rule, self.size)))
    }
}

pub(crate) fn duel(options: &DuelOptions, threads: usize) -> Result<()> {
    let contestants = [contestant(&options.first)?, contestant(&options.second)?];
    let duel = Duel { contestants, variant: options.games.variant()? };
    if options.each {
        return each_difference(&duel, &options.games.seeds(), threads);
    }
    println!("{}", summary(&duel.play(&options.games.seeds(), threads))?);
    Ok(())
}

pub(crate) fn calibrate(options: &CalibrateOptions, threads: usize) -> Result<()> {
    let (player, variant) = (contestant(&options.player)?, options.games.variant()?);
    ensure!(options.games.pairs > 0, "no game was played");
    println!("{}", player.calibrate(variant, &options.games.seeds(), threads));
    Ok(())
}

fn each_difference(duel: &Duel, seeds: &[u64], threads: usize) -> Result<()> {
    let [new, old] = &duel.contestants;
    let mut factorial = Factorial::new(old.tuning, new.tuning);
    ensure!(!factorial.results().is_empty(), "the two have the same search parameters");
    let pairs = pool::map(threads, seeds, |&seed| {
        let contestants = factorial.rivals(seed).map(|tuning| Contestant { tuning, ..old.clone() });
        Duel { contestants, variant: duel.variant }.pair(seed)
    });
    seeds.iter().zip(pairs).for_each(|(&seed, winners)| factorial.add(seed, winners));
    for (name, standings) in factorial.results() {
        println!("{name}: {}", summary(standings)?);
    }
    Ok(())
}

fn summary(standings: &Standings) -> Result<String> {
    let (score, elo) = standings.score().zip(standings.elo()).context("no game was played")?;
    Ok(format!(
        "won {}, lost {}, drawn {}: {:.1}%, {:+.0} Elo ({:+.0} to {:+.0})",
        standings.wins,
        standings.losses,
        standings.draws,
        100.0 * score,
        elo.estimate,
        elo.low.unwrap_or(f64::NEG_INFINITY),
        elo.high.unwrap_or(f64::INFINITY),
    ))
}

/// Prints the parameters after each update, in the form from which another run can start.
pub(crate) fn tune(options: &TuneOptions, threads: usize) -> Result<()> {
    let (start, variant) = (contestant(&options.start)?, options.games.variant()?);
    let mut spsa = Spsa::new(start.tuning);
    for seeds in options.games.seeds().chunks(TRIALS_AT_ONCE) {
        let leads = pool::map(threads, seeds, |&seed| {
            let contestants =
                spsa.rivals(seed).map(|tuning| Contestant { tuning, ..start.clone() });
            let standings = Duel { contestants, variant }.play(&[seed], 1);
            f64::from(standings.wins) - f64::from(standings.losses)
        });
        seeds.iter().zip(leads).for_each(|(&seed, lead)| spsa.learn(seed, options.rate * lead));
        let mut tuning = spsa.tuning();
        let settings = tuning.parameters().into_iter().map(|it| format!("{}={}", it.0, it.1));
        println!("{}", Vec::from_iter(settings).join(","));
    }
    Ok(())
}

fn contestant(description: &str) -> Result<Contestant> {
    let mut contestant =
        Contestant { network: Network::embedded(), tuning: Tuning::default(), nodes: 5000 };
    for setting in description.split(',').filter(|setting| !setting.is_empty()) {
        match setting.split_once('=').with_context(|| format!("`{setting}` is not NAME=VALUE"))? {
            ("network", path) => {
                contestant.network = Arc::new(read_parameters(path.as_ref())?.quantized())
            }
            ("nodes", nodes) => contestant.nodes = nodes.parse().context("nodes")?,
            (name, value) => {
                let found = contestant.tuning.parameters().into_iter().find(|it| it.0 == name);
                *found.with_context(|| format!("there is no `{name}`"))?.1 =
                    value.parse().context(name.to_owned())?;
            }
        }
    }
    Ok(contestant)
}
