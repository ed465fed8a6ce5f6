//! Fitting the parameters to games.

use std::fmt;
use std::sync::Mutex;

use multiversion::multiversion;
use octoray_jobs::pool;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::backpropagation::Pass;
use super::dormant::Activity;
use super::optimizer::Optimizer;
use super::parameters::{Expanded, Layout};
use super::samples::{Sample, SamplePoint, Samples};
use super::{Parameters, PlayedGame};

/// The positions that each thread adds to a step.
const BATCH: usize = 1024;
/// How many games' positions each thread shuffles together.
const GAMES_AT_ONCE: usize = 2000;

/// How to fit.
#[derive(Clone, Copy, Debug)]
pub struct FitOptions {
    /// How many times to go through the games.
    pub epochs: usize,
    /// The learning rate for one thread's batch, which falls from this to nothing.
    pub rate: f32,
    /// How many threads share each step. More make the steps larger and fewer.
    pub threads: usize,
}

/// How far a network is from its targets, summed over positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub(super) positions: u64,
    pub(super) value: f64,
    pub(super) volatility: f64,
    /// The positions with a best move.
    pub(super) choices: u64,
    pub(super) policy: f64,
    pub(super) best_first: u64,
}

impl std::ops::AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.volatility += other.volatility;
        self.choices += other.choices;
        self.policy += other.policy;
        self.best_first += other.best_first;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, volatility] =
            [self.value, self.volatility].map(|it| it / self.positions as f64);
        let policy = self.policy / self.choices as f64;
        let first = 100.0 * self.best_first as f64 / self.choices as f64;
        write!(
            f,
            "{} positions, value loss {value:.4}, volatility loss {volatility:.4}, \
             policy loss {policy:.4}, best move first {first:.1}%",
            self.positions
        )
    }
}

/// One thread's positions, and the gradient on its last batch.
struct Shard {
    samples: Samples,
    gradient: Expanded,
}

/// Fits `parameters` to `games`, and returns the loss over the last epoch.
pub fn fit(
    parameters: &mut Parameters,
    games: &[PlayedGame],
    options: FitOptions,
    seed: u64,
) -> Loss {
    let threads = options.threads.max(1);
    let new_shard =
        |index| (index, Mutex::new(Shard { samples: Samples::new(), gradient: Expanded::zero() }));
    let mut shards: Vec<_> = (0..threads).map(new_shard).collect();
    let mut optimizer = Optimizer::new();
    let (layout, mut network, mut gradient) = (Layout::new(), Expanded::zero(), Parameters::zero());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Activity::new(parameters, games).recycle(parameters, &mut random);
    let (mut games, mut loss) = (games.iter().collect::<Vec<_>>(), Loss::default());
    let (mut games_done, all_games) = (0.0, (options.epochs * games.len()) as f64);
    for _ in 0..options.epochs {
        loss = Loss::default();
        games.shuffle(&mut random);
        for games in games.chunks(threads * GAMES_AT_ONCE) {
            let seed: u64 = random.random();
            let counts = pool::map(threads, &shards, |(index, shard)| {
                let samples = &mut shard.lock().expect("no thread panics").samples;
                samples.clear();
                games.iter().skip(*index).step_by(threads).for_each(|game| samples.add_game(game));
                samples
                    .samples
                    .shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed ^ *index as u64));
                samples.samples.len()
            });
            let steps = counts.iter().sum::<usize>().div_ceil(threads * BATCH);
            for step in 0..steps {
                expand(parameters, &layout, &mut network);
                let losses = pool::map(threads, &shards, |(index, shard)| {
                    let Shard { samples, gradient } = &mut *shard.lock().expect("no thread panics");
                    let batch = counts[*index] * step / steps..counts[*index] * (step + 1) / steps;
                    gradient.clear();
                    pass_over(&network, &samples.samples[batch], &samples.points, Some(gradient))
                });
                for ((_, shard), shard_loss) in shards.iter_mut().zip(losses) {
                    gather(
                        &mut gradient,
                        &layout,
                        &shard.get_mut().expect("no thread panics").gradient,
                    );
                    loss += shard_loss;
                }
                let left = (1.0 - games_done / all_games) as f32;
                let rate = options.rate * (threads as f32).sqrt() * left;
                optimizer.step(parameters, &mut gradient, rate);
                games_done += games.len() as f64 / steps as f64;
            }
        }
    }
    loss
}

/// The loss on `games`.
pub fn measure(parameters: &Parameters, games: &[PlayedGame]) -> Loss {
    let samples = Samples::of(games);
    pass_over(&parameters.expanded(), &samples.samples, &samples.points, None)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
pub(super) fn pass_over(
    network: &Expanded,
    batch: &[Sample],
    points: &[SamplePoint],
    gradient: Option<&mut Expanded>,
) -> Loss {
    let (mut pass, mut loss, mut gradient) = (Pass::new(), Loss::default(), gradient);
    for sample in batch {
        let points = &points[sample.points.clone()];
        pass.forward(network, sample, points);
        loss += pass.loss(sample);
        if let Some(gradient) = &mut gradient {
            pass.backward(network, sample, points, gradient);
        }
    }
    loss
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn expand(parameters: &Parameters, layout: &Layout, network: &mut Expanded) {
    parameters.expand(layout, network);
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn gather(gradient: &mut Parameters, layout: &Layout, by_network: &Expanded) {
    gradient.gather(layout, by_network);
}
