//! The value and the policy of the accumulator's position.

use octoray_simd::{Routine, Simd, Vector};

use super::accumulator::each_vector;
use super::head::{Activations, FEATURE_BITS, horizontal_sum};
use super::regions::block_of;
use super::{
    Accumulator, Context, FEATURES, HIDDEN, INPUTS, MoveFeatures, POLICY_INPUTS, REGIONAL, RUN,
    SQUARES_SHIFT, SUM_SHIFT, THREAT_COUNTS,
};
use crate::board::Point;

/// The network's value of a position, and what the policy needs of it.
#[derive(Clone, Copy)]
pub(crate) struct Evaluation {
    /// The logarithm of the odds that the side to move wins.
    pub(crate) log_odds: f32,
    /// How far a search is likely to move those odds, as the logarithm of a multiple of the usual.
    pub(crate) volatility: f32,
    hidden: Activations<HIDDEN>,
}

impl Accumulator {
    /// `threats` are the board's [`threat_inputs`](crate::board::Board::threat_inputs).
    pub(crate) fn evaluate(
        &mut self,
        context: Context,
        threats: [i16; THREAT_COUNTS],
    ) -> Evaluation {
        self.arch.run(Evaluate { accumulator: self, context, threats })
    }

    /// The logits of moves, each given with its slot.
    pub(crate) fn policy(
        &mut self,
        context: Context,
        evaluation: &Evaluation,
        moves: impl Iterator<Item = (Point, u16, MoveFeatures)>,
        logits: &mut [i32],
    ) {
        self.arch.run(Policy { accumulator: self, context, evaluation, moves, logits });
    }
}

struct Evaluate<'a> {
    accumulator: &'a mut Accumulator,
    context: Context,
    threats: [i16; THREAT_COUNTS],
}

impl Routine for Evaluate<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Evaluation {
        let (mover, mut inputs) = (self.context.to_move as usize, Activations([0; INPUTS]));
        let (of_sums, rest) = inputs.0.split_at_mut(FEATURES);
        let (of_squares, of_threats) = rest.split_at_mut(REGIONAL);
        let narrow = |sum: i32| sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let sums = self.accumulator.sum(simd);
        turn::<RUN, _>(mover, sums, of_sums, |sum| narrow(sum >> SUM_SHIFT));
        turn::<RUN, _>(mover, &self.accumulator.blocks.squares(simd), of_squares, |squares| {
            narrow((squares >> (FEATURE_BITS + SQUARES_SHIFT)) as i32)
        });
        turn::<{ THREAT_COUNTS / 2 }, _>(mover, &self.threats, of_threats, |count| count);
        let head = self.accumulator.network.head(self.context);
        let hidden = head.hidden(simd, &inputs);
        let (log_odds, volatility) = head.verdict(simd, &hidden);
        Evaluation { log_odds, volatility, hidden }
    }
}

/// Converts numbers that come in runs of `N`, Black's and White's in turn, and puts the `mover`'s first.
/// Doing so again turns them back.
#[inline(always)]
fn turn<const N: usize, T: Copy>(mover: usize, from: &[T], to: &mut [i16], f: impl Fn(T) -> i16) {
    for (run, to) in to.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        let from = from.as_chunks::<N>().0[run ^ (mover % 2)];
        for i in 0..N {
            to[i] = f(from[i]);
        }
    }
}

struct Policy<'a, I> {
    accumulator: &'a mut Accumulator,
    context: Context,
    evaluation: &'a Evaluation,
    moves: I,
    logits: &'a mut [i32],
}

impl<I: Iterator<Item = (Point, u16, MoveFeatures)>> Routine for Policy<'_, I> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.accumulator.sum(simd);
        self.accumulator.blocks.surroundings(simd, &mut self.accumulator.grids);
        let (slots, [_, around]) = (&self.accumulator.slots[..], &*self.accumulator.grids);
        let head = self.accumulator.network.head(self.context);
        let for_mover = head.policy_weights(simd, &self.evaluation.hidden);
        let mut weights = Activations([0; POLICY_INPUTS]);
        turn::<RUN, _>(self.context.to_move as usize, &for_mover.0, &mut weights.0, |it| it);
        let (of_point, of_regions) = weights.pairs().split_at(FEATURES / 2);
        let lanes = S::Vector::LANES;
        for (logit, (point, slot, features)) in self.logits.iter_mut().zip(self.moves) {
            let (own, mut sum) = (&slots[usize::from(slot)], simd.broadcast(0));
            each_vector::<S>(
                #[inline(always)]
                |i| {
                    let weights = simd.load(&of_point[i * lanes..]);
                    sum = sum.wrapping_add(own.clipped(simd, i * lanes).dot16(weights));
                },
            );
            for i in 0..REGIONAL / 2 / lanes {
                let weights = simd.load(&of_regions[i * lanes..]);
                let regions = simd.load(&around[block_of(point)].0[i * lanes..]);
                sum = sum.wrapping_add(regions.dot16(weights));
            }
            *logit = head.logit(horizontal_sum(sum), features);
        }
    }
}
