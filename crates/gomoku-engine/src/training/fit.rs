//! Fitting the parameters to games, by Adam with decoupled weight decay (AdamW).

use std::fmt;
use std::sync::Mutex;

use multiversion::multiversion;
use octoray_jobs::pool;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::backpropagation::Pass;
use super::parameters::{Expanded, Layout};
use super::samples::{Sample, SamplePoint, Samples};
use super::{Parameters, PlayedGame};

/// The positions that each thread adds to a step.
const BATCH: usize = 1024;
/// How many games' positions each thread shuffles together.
const GAMES_AT_ONCE: usize = 2000;
const WARM_UP_STEPS: f32 = 50.0;
/// For each of [`Parameters::groups`], the share of the learning rate and the weight decay.
const GROUPS: [(f32, f32); 4] = [(0.1, 0.2), (1.0, 0.04), (1.0, 0.04), (0.3, 0.4)];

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

struct Adam {
    mean: Parameters,
    mean_square: Parameters,
    steps: i32,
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
    let mut adam = Adam { mean: Parameters::zero(), mean_square: Parameters::zero(), steps: 0 };
    let (layout, mut network, mut gradient) = (Layout::new(), Expanded::zero(), Parameters::zero());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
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
                let warmth = ((adam.steps + 1) as f32 / WARM_UP_STEPS).min(1.0);
                let left = (1.0 - games_done / all_games) as f32;
                let rate = options.rate * (threads as f32).sqrt() * warmth * left;
                descend(&mut adam, parameters, &mut gradient, rate);
                games_done += games.len() as f64 / steps as f64;
            }
        }
    }
    loss
}

/// The loss on `games`.
pub fn measure(parameters: &Parameters, games: &[PlayedGame]) -> Loss {
    let (mut network, mut samples) = (Expanded::zero(), Samples::new());
    parameters.expand(&Layout::new(), &mut network);
    games.iter().for_each(|game| samples.add_game(game));
    pass_over(&network, &samples.samples, &samples.points, None)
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

/// Takes one step, and clears `gradient`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn descend(adam: &mut Adam, parameters: &mut Parameters, gradient: &mut Parameters, rate: f32) {
    const BETA1: f32 = 0.9;
    const BETA2: f32 = 0.995;
    /// The gradient is a sum over the batch; this slows the weights that are seldom seen.
    const EPSILON: f32 = 1e-2;
    /// Added to each average so that it never decays into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-20;
    adam.steps += 1;
    let correction = (1.0 - BETA2.powi(adam.steps)).sqrt() / (1.0 - BETA1.powi(adam.steps));
    let averages = adam.mean.groups().into_iter().zip(adam.mean_square.groups());
    let groups = parameters.groups().into_iter().zip(gradient.groups()).zip(averages).zip(GROUPS);
    for (((weights, slopes), (means, squares)), (share, decay)) in groups {
        for (((weight, slope), mean), square) in
            weights.iter_mut().zip(slopes).zip(means).zip(squares)
        {
            *mean = BETA1 * *mean + (1.0 - BETA1) * *slope + FLOOR;
            *square = BETA2 * *square + (1.0 - BETA2) * *slope * *slope + FLOOR;
            *weight -=
                rate * share * (correction * *mean / (square.sqrt() + EPSILON) + decay * *weight);
            *slope = 0.0;
        }
    }
    parameters.constrain();
}
