//! The network in floating point, and the gradient of its loss on one sample.

use bytemuck::Zeroable;

use super::Loss;
use super::linear::{add_scaled, affine, affine_backward, dot, part, product, relu};
use super::parameters::{Expanded, Row};
use super::samples::{Sample, SamplePoint};
use crate::network::{
    BLOCKS, FEATURES, HIDDEN, INPUTS, POLICY_INPUTS, REGIONAL, SQUARES_SHIFT, SUM_SHIFT, regions_of,
};

/// The weight of the policy's loss beside that of the value.
pub(super) const POLICY_WEIGHT: f32 = 0.15;
const SUM_SCALE: f32 = 1.0 / (1 << SUM_SHIFT) as f32;
const SQUARES_SCALE: f32 = 1.0 / (1 << SQUARES_SHIFT) as f32;
/// A move's logit takes the mean of its four regions.
const REGION_SHARE: f32 = 1.0 / 4.0;

/// How far a search usually moves the logarithm of the odds, which is a volatility of 0.
const USUAL_SWING: f32 = 0.7;
/// A wider swing counts as this, or the few wins that are found would outweigh all else.
const WIDEST_SWING: f32 = 2.5;

/// Regional features for each block, or for each region.
type Grid = [[f32; REGIONAL]; BLOCKS];

/// Everything that the network works out for one sample.
#[repr(C, align(64))]
pub(super) struct Pass {
    regions: Grid,
    pub(super) inputs: [f32; INPUTS],
    pub(super) first: [f32; HIDDEN],
    pub(super) second: [f32; HIDDEN],
    policy_weights: [f32; POLICY_INPUTS],
    points: Vec<Row>,
    pub(super) log_odds: f32,
    pub(super) volatility: f32,
    /// After [`Pass::loss`], how far the value is from its target, as a multiple of the usual.
    swing: f32,
    /// Each move's logit, and after [`Pass::loss`] its probability.
    pub(super) moves: Vec<f32>,
}

fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(1e-5, 1.0 - 1e-5);
    (chance / (1.0 - chance)).ln()
}

impl Pass {
    pub(super) fn new() -> Self {
        Self {
            regions: Grid::zeroed(),
            inputs: [0.0; INPUTS],
            first: [0.0; HIDDEN],
            second: [0.0; HIDDEN],
            policy_weights: [0.0; POLICY_INPUTS],
            points: Vec::new(),
            log_odds: 0.0,
            volatility: 0.0,
            swing: 0.0,
            moves: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, network: &Expanded, sample: &Sample, points: &[SamplePoint]) {
        self.points.resize(self.points.len().max(points.len()), Row([0.0; FEATURES]));
        let (mut pooled, mut blocks) = ([0.0; FEATURES], Grid::zeroed());
        for (features, point) in self.points.iter_mut().zip(points) {
            let mut sum = network.bias;
            for row in point.rows {
                add_scaled(&mut sum, 1.0, &network.rows[usize::from(row)].0);
            }
            for feature in &mut sum {
                *feature = feature.clamp(0.0, 1.0);
            }
            add_scaled(&mut pooled, SUM_SCALE, &sum);
            add_scaled(&mut blocks[usize::from(point.block)], 1.0, part(&sum, 0));
            features.0 = sum;
        }
        self.regions = Grid::zeroed();
        for (block, sums) in blocks.iter().enumerate() {
            for region in regions_of(block) {
                add_scaled(&mut self.regions[region], 1.0, sums);
            }
        }
        let mut squares = [0.0; REGIONAL];
        for region in &self.regions {
            add_scaled(&mut squares, SQUARES_SCALE, &product(region, region));
        }
        self.inputs[..FEATURES].copy_from_slice(&pooled);
        self.inputs[FEATURES..][..REGIONAL].copy_from_slice(&squares);
        self.inputs[FEATURES + REGIONAL..].copy_from_slice(&sample.threats);

        let head = &network.heads[sample.head];
        self.first = relu(affine(&head.first, &self.inputs));
        self.second = relu(affine(&head.second, &self.first));
        self.log_odds = dot(&head.value, &self.second);
        self.volatility =
            dot(&head.volatility[0], &self.first) + dot(&head.volatility[1], &self.second);
        self.policy_weights = affine(&head.policy, &self.first);
        let mut of_regions = [0.0; BLOCKS];
        for (logit, region) in of_regions.iter_mut().zip(&self.regions) {
            *logit = REGION_SHARE * dot(region, part(&self.policy_weights, FEATURES));
        }
        let of_blocks: [f32; BLOCKS] =
            std::array::from_fn(|block| regions_of(block).iter().map(|&it| of_regions[it]).sum());
        self.moves.resize(sample.moves, 0.0);
        for ((logit, features), point) in self.moves.iter_mut().zip(&self.points).zip(points) {
            *logit = dot(&features.0, part(&self.policy_weights, 0))
                + of_blocks[usize::from(point.block)]
                + point.features.indices().iter().map(|&it| head.bonuses[it]).sum::<f32>();
        }
    }

    fn win_chance(&self) -> f32 {
        1.0 / (1.0 + (-self.log_odds).exp())
    }

    #[inline(always)]
    pub(super) fn loss(&mut self, sample: &Sample) -> Loss {
        let (chance, target) = (self.win_chance().clamp(1e-6, 1.0 - 1e-6), sample.win_chance);
        let value = -(target * chance.ln() + (1.0 - target) * (1.0 - chance).ln());
        self.swing = (log_odds(target) - log_odds(chance)).abs().min(WIDEST_SWING) / USUAL_SWING;
        // Poisson regression, whose best guess is the mean.
        let volatility = f64::from(self.volatility.exp() - self.swing * self.volatility);
        let mut loss = Loss { positions: 1, value: value.into(), volatility, ..Loss::default() };
        if let Some(&(best, _)) = sample.policy.first() {
            let top = self.moves.iter().copied().fold(f32::MIN, f32::max);
            loss.best_first = u64::from(self.moves[usize::from(best)] == top);
            self.moves.iter_mut().for_each(|logit| *logit = (*logit - top).max(-20.0).exp());
            let scale = 1.0 / self.moves.iter().sum::<f32>();
            self.moves.iter_mut().for_each(|odds| *odds *= scale);
            let surprise =
                |&(index, share): &(u16, f32)| -share * self.moves[usize::from(index)].ln();
            (loss.choices, loss.policy) =
                (1, sample.policy.iter().map(surprise).sum::<f32>().into());
        }
        loss
    }

    /// Adds the gradient of the loss, which must have been taken, to `gradient`.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        network: &Expanded,
        sample: &Sample,
        points: &[SamplePoint],
        gradient: &mut Expanded,
    ) {
        if sample.policy.is_empty() {
            self.moves.clear();
        }
        sample.policy.iter().for_each(|&(index, share)| self.moves[usize::from(index)] -= share);
        let (head, by_head) = (&network.heads[sample.head], &mut gradient.heads[sample.head]);
        let (mut by_point_weights, mut by_region_weights) = ([0.0; FEATURES], [0.0; REGIONAL]);
        let (mut block_errors, mut region_errors) = ([0.0; BLOCKS], [0.0; BLOCKS]);
        for ((error, features), point) in self.moves.iter_mut().zip(&self.points).zip(points) {
            *error *= POLICY_WEIGHT;
            add_scaled(&mut by_point_weights, *error, &features.0);
            point.features.indices().into_iter().for_each(|it| by_head.bonuses[it] += *error);
            block_errors[usize::from(point.block)] += *error;
        }
        for (block, error) in block_errors.into_iter().enumerate() {
            regions_of(block).iter().for_each(|&it| region_errors[it] += REGION_SHARE * error);
        }
        for (&error, region) in region_errors.iter().zip(&self.regions) {
            add_scaled(&mut by_region_weights, error, region);
        }
        let mut by_policy_weights = [0.0; POLICY_INPUTS];
        by_policy_weights[..FEATURES].copy_from_slice(&by_point_weights);
        by_policy_weights[FEATURES..].copy_from_slice(&by_region_weights);

        // The volatility only reads the hidden layers, so that it takes nothing from the value.
        let error = self.volatility.exp() - self.swing;
        add_scaled(&mut by_head.volatility[0], error, &self.first);
        add_scaled(&mut by_head.volatility[1], error, &self.second);

        let error = self.win_chance() - sample.win_chance;
        add_scaled(&mut by_head.value, error, &self.second);
        let by_second: [f32; HIDDEN] =
            std::array::from_fn(|i| if self.second[i] > 0.0 { error * head.value[i] } else { 0.0 });
        let mut by_first =
            affine_backward(&head.second, &self.first, &by_second, &mut by_head.second);
        let from_policy =
            affine_backward(&head.policy, &self.first, &by_policy_weights, &mut by_head.policy);
        add_scaled(&mut by_first, 1.0, &from_policy);
        let by_inputs = affine_backward(&head.first, &self.inputs, &by_first, &mut by_head.first);

        let (mut by_regions, mut by_blocks) = (Grid::zeroed(), Grid::zeroed());
        for ((by_region, region), error) in
            by_regions.iter_mut().zip(&self.regions).zip(region_errors)
        {
            add_scaled(by_region, error, part(&self.policy_weights, FEATURES));
            add_scaled(
                by_region,
                2.0 * SQUARES_SCALE,
                &product(region, part(&by_inputs, FEATURES)),
            );
        }
        for (block, by_block) in by_blocks.iter_mut().enumerate() {
            for region in regions_of(block) {
                add_scaled(by_block, 1.0, &by_regions[region]);
            }
        }
        let (mut by_bias, mut by_pooled) = ([0.0; FEATURES], [0.0; FEATURES]);
        add_scaled(&mut by_pooled, SUM_SCALE, part(&by_inputs, 0));
        for (index, (features, point)) in self.points.iter().zip(points).enumerate() {
            let (error, mut by_sum) = (self.moves.get(index).copied().unwrap_or(0.0), by_pooled);
            add_scaled(&mut by_sum, error, part(&self.policy_weights, 0));
            let by_regional = by_sum.first_chunk_mut().expect("the regional features come first");
            add_scaled(by_regional, 1.0, &by_blocks[usize::from(point.block)]);
            for (by_sum, &feature) in by_sum.iter_mut().zip(&features.0) {
                *by_sum = if (feature > 0.0) & (feature < 1.0) { *by_sum } else { 0.0 };
            }
            add_scaled(&mut by_bias, 1.0, &by_sum);
            for row in point.rows {
                add_scaled(&mut gradient.rows[usize::from(row)].0, 1.0, &by_sum);
            }
        }
        add_scaled(&mut gradient.bias, 1.0, &by_bias);
    }
}
