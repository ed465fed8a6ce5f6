//! The axes along which Adam moves a head's weights, as in SOAP (Shampoo with Adam).
//!
//! A head's inputs are all positive and rise and fall together, so a step that suits the direction
//! they share is far too short for the rest. Along the eigenvectors of the gradient's covariance,
//! each direction gets a step of its own size.

use nalgebra::{DMatrix, DMatrixViewMut};

use crate::network::{HIDDEN, Head, POLICY_INPUTS};

/// How much of a covariance is left after a step.
const MEMORY: f32 = 0.97;
/// A covariance that is not made of numbers would keep the search for its eigenvectors going.
const MOST_ITERATIONS: usize = 10_000;

/// A head's matrices. The bonuses have little to do with each other, and are left as they are.
fn matrices(head: &mut Head) -> [DMatrixViewMut<'_, f32>; 5] {
    [
        (head.first.as_flattened_mut(), HIDDEN),
        (head.second.as_flattened_mut(), HIDDEN),
        (&mut head.value[..], HIDDEN),
        (head.volatility.as_flattened_mut(), 2 * HIDDEN),
        (head.policy.as_flattened_mut(), POLICY_INPUTS),
    ]
    .map(|(weights, rows)| DMatrixViewMut::from_slice(weights, rows, weights.len() / rows))
}

/// Two square matrices for each of a head's, one for its left side and one for its right.
#[derive(Clone)]
pub(super) struct Sides([[DMatrix<f32>; 2]; 5]);

impl Sides {
    fn new(square: impl Fn(usize) -> DMatrix<f32>) -> Self {
        let mut head = bytemuck::Zeroable::zeroed();
        Self(matrices(&mut head).map(|matrix| [matrix.nrows(), matrix.ncols()].map(&square)))
    }

    fn map(&self, f: impl Fn(&DMatrix<f32>) -> DMatrix<f32>) -> Self {
        Self(self.0.each_ref().map(|sides| sides.each_ref().map(&f)))
    }

    fn zip(&self, other: &Self, f: impl Fn(&DMatrix<f32>, &DMatrix<f32>) -> DMatrix<f32>) -> Self {
        Self(std::array::from_fn(|at| [0, 1].map(|side| f(&self.0[at][side], &other.0[at][side]))))
    }

    /// Each number's square, which takes variances where `self` takes means.
    pub(super) fn squared(&self) -> Self {
        self.map(|matrix| matrix.component_mul(matrix))
    }

    /// Multiplies each matrix of `heads` from both sides.
    pub(super) fn apply(&self, heads: &mut [Head]) {
        for head in heads {
            for (mut matrix, [left, right]) in matrices(head).into_iter().zip(&self.0) {
                let product = right * (left * &matrix).transpose();
                matrix.tr_copy_from(&product);
            }
        }
    }
}

pub(super) struct Axes {
    covariances: Sides,
    /// From a head's own coordinates to those along the axes.
    pub(super) onto: Sides,
    /// The way back.
    pub(super) back: Sides,
}

impl Axes {
    pub(super) fn new() -> Self {
        let identity = Sides::new(|size| DMatrix::identity(size, size));
        let covariances = Sides::new(|size| DMatrix::zeros(size, size));
        Self { covariances, onto: identity.clone(), back: identity }
    }

    /// Adds one step's `gradient` to the covariances.
    pub(super) fn observe(&mut self, gradient: &mut Head) {
        for (matrix, [left, right]) in matrices(gradient).iter().zip(&mut self.covariances.0) {
            let transposed = matrix.transpose();
            left.gemm(1.0, matrix, &transposed, MEMORY);
            right.gemm(1.0, &transposed, matrix, MEMORY);
        }
    }

    /// Turns the axes to the covariances' eigenvectors, and returns the way from the old to the new.
    pub(super) fn turn(&mut self) -> Sides {
        let back = self.covariances.zip(&self.back, |covariance, old| {
            // The eigenvalues span more orders of magnitude than single precision has.
            let found =
                covariance.map(f64::from).try_symmetric_eigen(f64::EPSILON, MOST_ITERATIONS);
            found.map_or_else(|| old.clone(), |found| found.eigenvectors.cast())
        });
        self.onto = back.map(DMatrix::transpose);
        self.onto.zip(&std::mem::replace(&mut self.back, back), |onto, old| onto * old)
    }
}
