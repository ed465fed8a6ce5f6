//! A step of the fit: Adam with decoupled weight decay (AdamW), along [`Axes`] for the heads.

use multiversion::multiversion;

use super::Parameters;
use super::soap::Axes;

/// For each of [`Parameters::groups`], the share of the learning rate and the weight decay.
const GROUPS: [(f32, f32); 4] = [(0.1, 0.2), (1.0, 0.04), (4.0, 0.04), (0.4, 0.4)];
const WARM_UP_STEPS: f32 = 50.0;
const STEPS_PER_TURN: i32 = 20;

pub(super) struct Optimizer {
    /// The gradient's running averages. Those of the heads are along the axes.
    mean: Parameters,
    mean_square: Parameters,
    axes: Axes,
    steps: i32,
}

impl Optimizer {
    pub(super) fn new() -> Self {
        let zero = Parameters::zero;
        Self { mean: zero(), mean_square: zero(), axes: Axes::new(), steps: 0 }
    }

    /// Takes one step, and clears `gradient`.
    pub(super) fn step(
        &mut self,
        parameters: &mut Parameters,
        gradient: &mut Parameters,
        rate: f32,
    ) {
        // Every position adds to the first term, so its axes serve all.
        self.axes.observe(&mut gradient.heads[0]);
        if self.steps % STEPS_PER_TURN == 0 {
            let turn = self.axes.turn();
            turn.apply(&mut self.mean.heads);
            turn.squared().apply(&mut self.mean_square.heads);
        }
        self.steps += 1;
        self.axes.onto.apply(&mut gradient.heads);
        to_direction(self, gradient);
        self.axes.back.apply(&mut gradient.heads);
        descend(parameters, gradient, rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0));
    }
}

/// Adds `gradient` to the averages, and replaces it with Adam's direction.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn to_direction(adam: &mut Optimizer, gradient: &mut Parameters) {
    const BETA1: f32 = 0.9;
    const BETA2: f32 = 0.98;
    /// The gradient is a sum over the batch; this slows the weights that are seldom seen.
    const EPSILON: f32 = 1e-2;
    /// Added to each average so that it never decays into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-20;
    let correction = (1.0 - BETA2.powi(adam.steps)).sqrt() / (1.0 - BETA1.powi(adam.steps));
    let averages = adam.mean.groups().into_iter().zip(adam.mean_square.groups());
    for (slopes, (means, squares)) in gradient.groups().into_iter().zip(averages) {
        for ((slope, mean), square) in slopes.iter_mut().zip(means).zip(squares) {
            *mean = BETA1 * *mean + (1.0 - BETA1) * *slope + FLOOR;
            *square = BETA2 * *square + (1.0 - BETA2) * *slope * *slope + FLOOR;
            *slope = correction * *mean / (square.sqrt() + EPSILON);
        }
    }
}

/// Moves against `direction`, and clears it.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn descend(parameters: &mut Parameters, direction: &mut Parameters, rate: f32) {
    let groups = parameters.groups().into_iter().zip(direction.groups()).zip(GROUPS);
    for ((weights, slopes), (share, decay)) in groups {
        for (weight, slope) in weights.iter_mut().zip(slopes) {
            *weight -= rate * share * (std::mem::take(slope) + decay * *weight);
        }
    }
    parameters.constrain();
}
