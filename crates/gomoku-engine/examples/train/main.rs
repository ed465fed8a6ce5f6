//! Trains the engine's network from its own games, and tunes its search. See docs/gomoku-training.md.

mod directory;
mod matches;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use directory::Directory;
use octoray_gomoku_engine::training::{Effort, FitOptions, Host, Ledger, Parameters, Plan, Run};

/// The crate's folder, which holds the embedded network and what it was made from.
const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Trains the Gomoku engine's network from its own games, and tunes its search.
#[derive(Parser)]
struct Options {
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<NonZero<usize>>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Makes generations, from where DIR left off or else from the embedded network
    Run {
        /// Where games, parameters and the ledger are kept
        dir: PathBuf,
        /// Stop after this generation [default: run until killed]
        #[arg(long)]
        until: Option<u32>,
        #[command(flatten)]
        plan: PlanOptions,
    },
    /// Copies DIR's best network and its ledger into the source tree
    Adopt { dir: PathBuf },
    /// Prints strength against games and processor time, as the source tree's ledger has them
    Curve,
    /// Plays two versions against each other
    Duel(matches::DuelOptions),
    /// Compares a version's winning chances with how its games against itself end
    Calibrate(matches::CalibrateOptions),
    /// Tunes the search's parameters by SPSA
    Tune(matches::TuneOptions),
}

#[derive(Args)]
struct PlanOptions {
    /// The games of self-play in each generation
    #[arg(long, default_value_t = 50_000)]
    games: u64,
    /// The nodes after which a search in self-play finishes its iteration
    #[arg(long, default_value_t = 800)]
    nodes: u64,
    /// How many positions from each such search's tree get a search of their own
    #[arg(long, default_value_t = 2)]
    branches: usize,
    /// The nodes for each of those
    #[arg(long, default_value_t = 300)]
    branch_nodes: u64,
    /// How many of the newest games are fitted
    #[arg(long, default_value_t = 60_000)]
    window: usize,
    /// How many times the fit goes through them
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The learning rate at the start of the fit
    #[arg(long, default_value_t = 0.0009)]
    rate: f32,
    /// The pairs of games in the promotion match
    #[arg(long, default_value_t = 500)]
    match_pairs: u64,
    /// The nodes for each move of that match
    #[arg(long, default_value_t = 2000)]
    match_nodes: u64,
}

fn main() -> Result<()> {
    let Options { threads, command } = Options::parse();
    let threads = threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    match command {
        Command::Run { dir, until, plan } => train(&dir, until, &plan, threads),
        Command::Adopt { dir } => adopt(&dir),
        Command::Curve => adopted_ledger().map(|ledger| println!("{ledger}")),
        Command::Duel(options) => matches::duel(&options, threads),
        Command::Calibrate(options) => matches::calibrate(&options, threads),
        Command::Tune(options) => matches::tune(&options, threads),
    }
}

fn train(dir: &Path, until: Option<u32>, options: &PlanOptions, threads: usize) -> Result<()> {
    let &PlanOptions { games, window, epochs, rate, match_pairs, match_nodes, .. } = options;
    let &PlanOptions { nodes, branches, branch_nodes, .. } = options;
    let effort = Effort { nodes, branches, branch_nodes };
    let fit = FitOptions { epochs, rate, threads };
    let batch = 250 * threads as u64;
    let plan = Plan { games, batch, effort, window, fit, match_pairs, match_nodes };
    let mut run = open(dir)?;
    while until.is_none_or(|until| run.ledger().last() < until) {
        run.advance(&plan)?;
        println!("{}", run.ledger());
    }
    Ok(())
}

fn adopt(dir: &Path) -> Result<()> {
    ensure!(dir.is_dir(), "there is no training run in {}", dir.display());
    let run = open(dir)?;
    let (ledger, champion, adopted) =
        (run.ledger().finished(), run.champion()?, adopted_ledger()?.last());
    ensure!(ledger.last() >= adopted, "the source tree already has generation {adopted}");
    let mut tree = Directory::create(CRATE.as_ref())?;
    tree.write("training/parameters.bin", &champion.to_bytes())?;
    tree.write("src/network/weights.bin", &champion.to_weights_file())?;
    tree.write("training/ledger.json", &ledger.to_bytes())?;
    println!("adopted generation {}; pin the bench's new node count", ledger.champion());
    Ok(())
}

fn open(dir: &Path) -> Result<Run<Directory>> {
    let parameters = read_parameters(&Path::new(CRATE).join("training/parameters.bin"))?;
    Ok(Run::open(Directory::create(dir)?, adopted_ledger()?, &parameters)?)
}

fn adopted_ledger() -> Result<Ledger> {
    let path = Path::new(CRATE).join("training/ledger.json");
    Ledger::from_bytes(&read(&path)?).with_context(|| format!("cannot read {}", path.display()))
}

fn read_parameters(path: &Path) -> Result<Parameters> {
    Parameters::from_bytes(&read(path)?).with_context(|| format!("cannot read {}", path.display()))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
