//! The layers after pooling, in 16-bit integers, so that every instruction set gives the same bits.

use bytemuck::cast_slice;
use octoray_simd::{MAX_LANES, Simd, Vector};

use super::{FEATURE_ONE, FEATURES, HIDDEN, Head, INPUTS, MoveFeatures, NAT, POLICY_INPUTS};

/// A quantised weight of 1 is two to this power.
const WEIGHT_BITS: u32 = 11;
/// The same for the weights that the policy layer puts out, which need more range.
const POLICY_WEIGHT_BITS: u32 = 10;
pub(super) const FEATURE_BITS: u32 = FEATURE_ONE.ilog2();

/// 16-bit numbers that can also be read in pairs, as [`Vector::dot16`] takes them.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Activations<const N: usize>(pub(super) [i16; N]);

impl<const N: usize> Activations<N> {
    #[inline(always)]
    pub(super) fn pairs(&self) -> &[u32] {
        cast_slice(&self.0)
    }
}

/// A fully connected layer from `2 * PAIRS` inputs.
#[repr(C, align(64))]
struct Layer<const PAIRS: usize, const OUT: usize> {
    /// For each pair of inputs, each output's pair of weights.
    weights: [[u32; OUT]; PAIRS],
    biases: [u32; OUT],
}

fn quantized(weight: f32) -> i16 {
    (weight * (1 << WEIGHT_BITS) as f32).round() as i16
}

impl<const PAIRS: usize, const OUT: usize> Layer<PAIRS, OUT> {
    /// `weight` takes an input and an output. The input after the last gives the biases.
    fn new(weight: impl Fn(usize, usize) -> f32) -> Self {
        let pair = |pair: usize, out| {
            bytemuck::cast([2 * pair, 2 * pair + 1].map(|input| quantized(weight(input, out))))
        };
        let bias = |out| weight(2 * PAIRS, out) * (1 << (WEIGHT_BITS + FEATURE_BITS)) as f32;
        Self {
            weights: std::array::from_fn(|index| std::array::from_fn(|out| pair(index, out))),
            biases: std::array::from_fn(|out| bias(out).round() as i32 as u32),
        }
    }

    /// The outputs, divided by two to the power `shift` and clipped from `least` up.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &[u32], shift: u32, least: i16) -> Activations<OUT> {
        // So many outputs are summed at once: they fit the registers of every instruction set.
        const BLOCK: usize = 32;
        let (lanes, mut sums) = (S::Vector::LANES, [0u32; OUT]);
        for start in (0..OUT).step_by(BLOCK) {
            let mut vectors = [simd.broadcast(0); BLOCK / 2];
            let vectors = &mut vectors[..BLOCK / lanes];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = simd.load(&self.biases[start + index * lanes..]);
            }
            for (&pair, weights) in input.iter().zip(&self.weights) {
                let pair = simd.broadcast(pair);
                for (index, vector) in vectors.iter_mut().enumerate() {
                    let weights = simd.load(&weights[start + index * lanes..]);
                    *vector = vector.wrapping_add(pair.dot16(weights));
                }
            }
            for (index, vector) in vectors.iter().enumerate() {
                vector.store(&mut sums[start + index * lanes..]);
            }
        }
        let mut output = Activations([0; OUT]);
        for (output, sum) in output.0.iter_mut().zip(sums) {
            // Rounding down would lower every policy weight, and so the logits of crowded points.
            let rounded = sum.wrapping_add(1 << (shift - 1)) as i32 >> shift;
            *output = (rounded.clamp(i16::MIN.into(), i16::MAX.into()) as i16).max(least);
        }
        output
    }
}

/// A [`Head`] as the search uses it.
pub(super) struct QuantizedHead {
    first: Layer<{ INPUTS / 2 }, HIDDEN>,
    second: Layer<{ HIDDEN / 2 }, HIDDEN>,
    policy: Layer<{ HIDDEN / 2 }, POLICY_INPUTS>,
    value: Activations<HIDDEN>,
    volatility: [Activations<HIDDEN>; 2],
    bonuses: [i16; 256],
}

impl QuantizedHead {
    pub(super) fn new(head: &Head) -> Self {
        // The regions come as their sum, and the weights are for their mean.
        let share = |out: usize| if out < FEATURES { 1.0 } else { 0.25 };
        let mut bonuses = [0; 256];
        for (bonus, exact) in bonuses.iter_mut().zip(head.bonuses) {
            *bonus = (exact * NAT as f32).round() as i16;
        }
        Self {
            first: Layer::new(|input, out| head.first[input][out]),
            second: Layer::new(|input, out| head.second[input][out]),
            policy: Layer::new(|input, out| share(out) * head.policy[input][out]),
            value: Activations(head.value.map(quantized)),
            volatility: head.volatility.map(|weights| Activations(weights.map(quantized))),
            bonuses,
        }
    }

    /// The first hidden layer, which the value and the policy share.
    #[inline(always)]
    pub(super) fn hidden(
        &self,
        simd: impl Simd,
        inputs: &Activations<INPUTS>,
    ) -> Activations<HIDDEN> {
        self.first.apply(simd, inputs.pairs(), WEIGHT_BITS, 0)
    }

    /// The logarithm of the mover's odds, and the volatility.
    #[inline(always)]
    pub(super) fn verdict(&self, simd: impl Simd, hidden: &Activations<HIDDEN>) -> (f32, f32) {
        let second = self.second.apply(simd, hidden.pairs(), WEIGHT_BITS, 0);
        let [of_first, of_second] = &self.volatility;
        let volatility = weighed(simd, hidden, of_first) + weighed(simd, &second, of_second);
        (weighed(simd, &second, &self.value), volatility)
    }

    /// What each of a move's inputs adds to its logit in this position.
    #[inline(always)]
    pub(super) fn policy_weights(
        &self,
        simd: impl Simd,
        hidden: &Activations<HIDDEN>,
    ) -> Activations<POLICY_INPUTS> {
        let shift = WEIGHT_BITS + FEATURE_BITS - POLICY_WEIGHT_BITS;
        self.policy.apply(simd, hidden.pairs(), shift, i16::MIN)
    }

    /// A move's logit in [`NAT`]s, from the dot product of its inputs and the policy's weights.
    #[inline(always)]
    pub(super) fn logit(&self, product: i32, features: MoveFeatures) -> i32 {
        let [threats, last, previous] = features.indices();
        let bonus = |index: usize| i32::from(self.bonuses[index]);
        (product >> (POLICY_WEIGHT_BITS + FEATURE_BITS - NAT.ilog2()))
            + bonus(threats)
            + bonus(last)
            + bonus(previous)
    }
}

/// The dot product of a hidden layer and its quantised `weights`.
#[inline(always)]
fn weighed<S: Simd>(simd: S, layer: &Activations<HIDDEN>, weights: &Activations<HIDDEN>) -> f32 {
    let (lanes, mut sum) = (S::Vector::LANES, simd.broadcast(0));
    for index in 0..HIDDEN / 2 / lanes {
        let weights = simd.load(&weights.pairs()[index * lanes..]);
        sum = sum.wrapping_add(simd.load(&layer.pairs()[index * lanes..]).dot16(weights));
    }
    horizontal_sum(sum) as f32 / (1 << (WEIGHT_BITS + FEATURE_BITS)) as f32
}

#[inline(always)]
pub(super) fn horizontal_sum<V: Vector>(vector: V) -> i32 {
    let mut lanes = [0; MAX_LANES];
    vector.store(&mut lanes);
    lanes[..V::LANES].iter().fold(0u32, |sum, &lane| sum.wrapping_add(lane)) as i32
}
