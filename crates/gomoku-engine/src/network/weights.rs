//! The weights file: a tag with the format's version, then little-endian rows, bias and heads.

use bytemuck::{Pod, Zeroable};

use super::{Context, HIDDEN, INPUTS, MoveFeatures, POLICY_INPUTS, VIEW, View};
use crate::board::ROWS;

pub(super) const EMBEDDED: &[u8] = include_bytes!("weights.bin");
const TAG: &[u8] = b"octoray network 5\n";
const VIEW_BYTES: usize = (ROWS + 1) * size_of::<View>();

/// The bytes are not a network that this version can read.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("not an Octoray network of format version 5")]
pub struct NetworkError;

/// The layers after pooling, which see the mover's features first. Each matrix has a row for each
/// input, and then a row of biases.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    pub(crate) first: [[f32; HIDDEN]; INPUTS + 1],
    pub(crate) second: [[f32; HIDDEN]; HIDDEN + 1],
    pub(crate) value: [f32; HIDDEN],
    /// From each hidden layer to the volatility.
    pub(crate) volatility: [[f32; HIDDEN]; 2],
    /// From the first hidden layer to the weights of a move's logit.
    pub(crate) policy: [[f32; POLICY_INPUTS]; HIDDEN + 1],
    pub(crate) bonuses: [f32; MoveFeatures::COUNT],
}

impl Head {
    /// Each context's head, from the terms that they share.
    pub(crate) fn sums(terms: &[Self]) -> impl Iterator<Item = Self> {
        (0..Context::HEADS).map(|head| {
            let mut sum = Self::zeroed();
            Context::terms_of(head).for_each(|term| sum.add(&terms[term]));
            sum
        })
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        let sums = bytemuck::cast_slice_mut::<_, f32>(std::slice::from_mut(self));
        let others = bytemuck::cast_slice::<_, f32>(std::slice::from_ref(other));
        sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
    }
}

/// A network as it is stored.
pub(crate) struct Weights {
    /// Black's view of each line. White's is Black's of the line with the colours exchanged.
    pub(crate) rows: Vec<View>,
    pub(crate) bias: View,
    /// The terms of [`Head::sums`].
    pub(crate) heads: Vec<Head>,
}

impl Weights {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let body = bytes.strip_prefix(TAG).ok_or(NetworkError)?;
        if body.len() != VIEW_BYTES + Context::TERMS * size_of::<Head>() {
            return Err(NetworkError);
        }
        let (views, heads) = body.split_at(VIEW_BYTES);
        let views: Vec<i16> =
            views.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        let heads: Vec<f32> =
            heads.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let (views, _) = views.as_chunks::<VIEW>();
        let heads = bytemuck::pod_collect_to_vec(&heads);
        Ok(Self { rows: views[..ROWS].to_vec(), bias: views[ROWS], heads })
    }

    #[cfg(any(test, feature = "training"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let views = self.rows.iter().chain([&self.bias]).flatten();
        let heads = bytemuck::cast_slice::<_, f32>(&self.heads).iter();
        let mut bytes = TAG.to_vec();
        bytes.extend(views.flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(heads.flat_map(|weight| weight.to_le_bytes()));
        bytes
    }
}
