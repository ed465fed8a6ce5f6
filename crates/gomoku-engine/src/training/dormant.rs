//! Recycling dormant units. A hidden unit that its activation always cuts off gets no gradient, so
//! it would cost the search time and do nothing for ever.

use rand::Rng;

use super::backpropagation::Pass;
use super::linear::dot;
use super::samples::Samples;
use super::{Parameters, PlayedGame};
use crate::network::{HIDDEN, INPUTS};

/// How many games' positions are looked at. Fewer could miss those that a unit is there for.
const GAMES: usize = 200;
/// A unit is dormant if it is active in less than one of so many positions.
const SELDOM: usize = 200;
/// The mean and the standard deviation of a recycled unit's sum.
const MEAN: f32 = 0.25;
const DEVIATION: f32 = 0.5;

/// What each layer of the heads holds in some positions.
#[derive(Default)]
pub(super) struct Activity {
    inputs: Vec<[f32; INPUTS]>,
    first: Vec<[f32; HIDDEN]>,
    second: Vec<[f32; HIDDEN]>,
}

impl Activity {
    pub(super) fn new(parameters: &Parameters, games: &[PlayedGame]) -> Self {
        let network = parameters.expanded();
        let samples = Samples::of(&games[..games.len().min(GAMES)]);
        let (mut pass, mut activity) = (Pass::new(), Self::default());
        for sample in &samples.samples {
            pass.forward(&network, sample, &samples.points[sample.points.clone()]);
            activity.inputs.push(pass.inputs);
            activity.first.push(pass.first);
            activity.second.push(pass.second);
        }
        activity
    }

    /// The dormant units of the first hidden layer, and of the second.
    pub(super) fn dormant(&self) -> [Vec<usize>; 2] {
        [&self.first, &self.second].map(|layer| {
            let active = |unit: usize| layer.iter().filter(|values| values[unit] > 0.0).count();
            (0..HIDDEN).filter(|&unit| active(unit) * SELDOM < layer.len()).collect()
        })
    }

    /// Gives each dormant unit new weights in and none out, so verdicts change only where it was active.
    pub(super) fn recycle(&self, parameters: &mut Parameters, random: &mut impl Rng) {
        let [first, second] = self.dormant();
        for unit in second {
            for head in &mut parameters.heads {
                head.second.iter_mut().for_each(|row| row[unit] = 0.0);
                (head.value[unit], head.volatility[1][unit]) = (0.0, 0.0);
            }
            draw_weights(&mut parameters.heads[0].second, unit, &self.first, random);
        }
        for unit in first {
            for head in &mut parameters.heads {
                head.first.iter_mut().for_each(|row| row[unit] = 0.0);
                head.second[unit].fill(0.0);
                head.policy[unit].fill(0.0);
                head.volatility[0][unit] = 0.0;
            }
            draw_weights(&mut parameters.heads[0].first, unit, &self.inputs, random);
        }
    }
}

/// Fills the column of `unit` at random, so that it is active for most of the `inputs`.
fn draw_weights<const IN: usize>(
    matrix: &mut [[f32; HIDDEN]],
    unit: usize,
    inputs: &[[f32; IN]],
    random: &mut impl Rng,
) {
    let weights: [f32; IN] = std::array::from_fn(|_| random.random_range(-1.0..1.0));
    let sums = Vec::from_iter(inputs.iter().map(|input| dot(input, &weights)));
    let mean = sums.iter().sum::<f32>() / sums.len() as f32;
    let variance = sums.iter().map(|sum| (sum - mean).powi(2)).sum::<f32>() / sums.len() as f32;
    // Inputs that hardly vary must not call for huge weights.
    let scale = DEVIATION / variance.sqrt().max(DEVIATION);
    matrix.iter_mut().zip(weights).for_each(|(row, weight)| row[unit] = scale * weight);
    matrix[IN][unit] = MEAN - scale * mean;
}
