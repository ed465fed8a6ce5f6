//! An efficiently updatable neural network (NNUE) with a value head and a policy head.
//!
//! Each line through an empty point selects a row of weights. The point's features are the clipped
//! sum of its four rows, so a move changes only the points in line with it. A head reads the sum over
//! all points, and how the features bunch in [`regions`]. It gives a winning chance, how volatile
//! that is, and the weights with which the features of a point and of the regions round it make the
//! logit of a move there.

mod accumulator;
mod context;
mod head;
mod inference;
mod move_features;
mod regions;
mod weights;

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use crate::board::{Ray, Threat};
pub(crate) use accumulator::{Accumulator, Change, MAX_CHANGES};
pub(crate) use context::{Context, Situation};
use head::QuantizedHead;
pub(crate) use inference::Evaluation;
pub(crate) use move_features::MoveFeatures;
#[cfg(any(test, feature = "training"))]
pub(crate) use regions::{BLOCKS, block_of, regions_of};
pub use weights::NetworkError;
pub(crate) use weights::{Head, Weights};

/// The features of a point as one colour sees them.
pub(crate) const VIEW: usize = 64;
/// Both colours' views, in the order of [`interleaved`].
pub(crate) const FEATURES: usize = 2 * VIEW;
/// The first so many features are also summed by region.
pub(crate) const REGIONAL: usize = 2 * RUN;
/// The colours' features alternate in runs of this length.
pub(crate) const RUN: usize = 16;
/// How many points have each threat, for each colour.
pub(crate) const THREAT_COUNTS: usize = 2 * Threat::COUNT;
/// What a head reads: the sums over points, the sums of the regions' squares, and the threat counts.
pub(crate) const INPUTS: usize = FEATURES + REGIONAL + THREAT_COUNTS;
/// Those two kinds of sum are divided by two to these powers.
pub(crate) const SUM_SHIFT: u32 = 2;
pub(crate) const SQUARES_SHIFT: u32 = 5;
/// What a move's logit weighs: its point's features, and the mean of its regions'.
pub(crate) const POLICY_INPUTS: usize = FEATURES + REGIONAL;
/// The width of a head's hidden layers.
pub(crate) const HIDDEN: usize = 32;
/// The quantised value of an activation of 1, which is a point's feature's ceiling.
pub(crate) const FEATURE_ONE: i16 = 512;
/// Policy logits are logarithms of odds; this is a factor of e.
pub(crate) const NAT: i32 = 64;

/// One colour's view of a line, quantised.
pub(crate) type View = [i16; VIEW];

/// Quantised features in pairs, aligned for vector loads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Lanes([u32; FEATURES / 2]);

/// Two views as one row, a [`RUN`] of each in turn.
#[inline(always)]
pub(crate) fn interleaved<T: Pod>(own: &[T; VIEW], other: &[T; VIEW]) -> [T; FEATURES] {
    let mut row = [T::zeroed(); FEATURES];
    for (run, features) in row.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        *features = [own, other][run % 2].as_chunks().0[run / 2];
    }
    row
}

/// The weights with which the engine judges positions, laid out for speed.
pub struct Network {
    /// Black's view comes first.
    rows: Vec<Lanes>,
    /// Never positive, so that a point with no stone in sight has no features, on any size of board.
    bias: Lanes,
    heads: Vec<QuantizedHead>,
}

impl Network {
    /// The weights that the engine ships with.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(weights::EMBEDDED).expect("the embedded weights are valid"),
            )
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads weights as the trainer saves them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Ok(Self::new(&Weights::from_bytes(bytes)?))
    }

    pub(crate) fn new(Weights { rows, bias, heads }: &Weights) -> Self {
        let both = |(black, white): (&View, u16)| {
            bytemuck::cast(interleaved(black, &rows[usize::from(white)]))
        };
        Self {
            rows: rows.iter().zip(recolored_rows()).map(both).collect(),
            bias: bytemuck::cast(interleaved(bias, bias)),
            heads: Head::sums(heads).map(|head| QuantizedHead::new(&head)).collect(),
        }
    }

    #[inline(always)]
    fn head(&self, context: Context) -> &QuantizedHead {
        &self.heads[context.head()]
    }
}

/// For each row, the row of the same line with black and white exchanged.
pub(crate) fn recolored_rows() -> Vec<u16> {
    Ray::pairs().iter().map(|[a, b]| a.recolored().row(&b.recolored())).collect()
}
