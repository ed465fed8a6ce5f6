//! Regions, through which the network sees what lies near what.
//!
//! The board is cut into blocks two points square, and a region is two blocks square, so each point
//! lies in four regions. The grid repeats after sixteen points, which gives every board the same
//! number; points that far apart are seldom both in play.

use std::ops::Range;
use std::slice::IterMut;

use octoray_simd::{Simd, Vector};

use super::REGIONAL;
use crate::board::Point;

const ACROSS: usize = 8;
/// There are as many regions as blocks.
pub(crate) const BLOCKS: usize = ACROSS * ACROSS;
const PAIRS: usize = REGIONAL / 2;

#[inline(always)]
pub(crate) fn block_of(point: Point) -> usize {
    let (x, y) = point.coordinates();
    y / 2 % ACROSS * ACROSS + x / 2 % ACROSS
}

/// The regions that hold `block`.
#[cfg(any(test, feature = "training"))]
#[inline(always)]
pub(crate) fn regions_of(block: usize) -> [usize; 4] {
    let (x, y) = (block % ACROSS, block / ACROSS);
    let region = |x: usize, y: usize| y % ACROSS * ACROSS + x % ACROSS;
    [region(x, y), region(x + 1, y), region(x, y + 1), region(x + 1, y + 1)]
}

/// A sum of regional features, in pairs.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums(pub(super) [u32; PAIRS]);

/// Sums for each block, or for each region.
pub(super) type Grid = [Sums; BLOCKS];

pub(super) const ZERO_GRID: Grid = [Sums([0; PAIRS]); BLOCKS];

/// The sums of the points' regional features by block.
#[derive(Clone)]
pub(super) struct Blocks {
    sums: Box<Grid>,
    /// How many changes have been made. For each, these have its block and what that held before.
    changes: usize,
    changed: Vec<u8>,
    before: Vec<Sums>,
}

/// Room for some changes to the blocks, so that the loop which makes them never allocates.
pub(super) struct Changes<'a> {
    sums: &'a mut Grid,
    changed: IterMut<'a, u8>,
    before: IterMut<'a, Sums>,
}

impl Changes<'_> {
    /// Adds `gains` to the block of `point`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, point: Point, gains: &[S::Vector]) {
        let log = self.changed.next().zip(self.before.next());
        let (changed, before) = log.expect("there is room for every change");
        let sums = &mut self.sums[block_of(point)];
        (*changed, *before) = (block_of(point) as u8, *sums);
        for (sums, &gain) in sums.0.chunks_exact_mut(S::Vector::LANES).zip(gains) {
            simd.load(sums).wrapping_add16(gain).store(sums);
        }
    }
}

impl Blocks {
    pub(super) fn new() -> Self {
        Self { sums: Box::new(ZERO_GRID), changes: 0, changed: Vec::new(), before: Vec::new() }
    }

    /// Takes back the changes from the first of these numbers on. The caller must make all of them anew.
    #[inline(always)]
    pub(super) fn redo(&mut self, numbers: Range<usize>) -> Changes<'_> {
        let undone = numbers.start..std::mem::replace(&mut self.changes, numbers.end);
        for (&block, before) in self.changed[undone.clone()].iter().zip(&self.before[undone]).rev()
        {
            self.sums[usize::from(block) % BLOCKS] = *before;
        }
        if self.changed.len() < numbers.end {
            self.changed.resize(numbers.end, 0);
            self.before.resize(numbers.end, ZERO_GRID[0]);
        }
        let changed = self.changed[numbers.clone()].iter_mut();
        Changes { sums: &mut self.sums, changed, before: self.before[numbers].iter_mut() }
    }

    /// For each feature, the sum over regions of its square, which grows as the feature bunches.
    #[inline(always)]
    pub(super) fn squares<S: Simd>(&self, simd: S) -> [u32; REGIONAL] {
        let (mut of_firsts, mut of_pairs) = ([0; PAIRS], [0; PAIRS]);
        for at in (0..PAIRS).step_by(S::Vector::LANES) {
            let (mut firsts, mut pairs) = (simd.broadcast(0), simd.broadcast(0));
            two_by_two(
                simd,
                &self.sums,
                at,
                #[inline(always)]
                |_, region| {
                    firsts = firsts.wrapping_add(region.dot16(region.and(simd.broadcast(0xffff))));
                    pairs = pairs.wrapping_add(region.dot16(region));
                },
            );
            firsts.store(&mut of_firsts[at..]);
            pairs.store(&mut of_pairs[at..]);
        }
        let mut squares = [[0; 2]; PAIRS];
        for (pair, squares) in squares.iter_mut().enumerate() {
            *squares = [of_firsts[pair], of_pairs[pair].wrapping_sub(of_firsts[pair])];
        }
        bytemuck::cast(squares)
    }

    /// For each block, the sum of the four regions that hold it. `regions` is scratch space.
    #[inline(always)]
    pub(super) fn surroundings<S: Simd>(&self, simd: S, [regions, around]: &mut [Grid; 2]) {
        for at in (0..PAIRS).step_by(S::Vector::LANES) {
            two_by_two(
                simd,
                &self.sums,
                at,
                #[inline(always)]
                |[x, y], sum| sum.store(&mut regions[y * ACROSS + x].0[at..]),
            );
            two_by_two(
                simd,
                regions,
                at,
                #[inline(always)]
                |[x, y], sum| {
                    let block = (y + ACROSS - 1) % ACROSS * ACROSS + (x + ACROSS - 1) % ACROSS;
                    sum.store(&mut around[block].0[at..]);
                },
            );
        }
    }
}

/// Visits each column and row with the sum of the four cells that end there, from pair `at` on.
#[inline(always)]
fn two_by_two<S: Simd>(
    simd: S,
    grid: &Grid,
    at: usize,
    mut visit: impl FnMut([usize; 2], S::Vector),
) {
    let mut above = [simd.broadcast(0); ACROSS];
    // The first round only fills `above`, from the last row.
    for round in 0..=ACROSS {
        let y = (round + ACROSS - 1) % ACROSS;
        let mut left = simd.load(&grid[y * ACROSS + ACROSS - 1].0[at..]);
        for (x, above) in above.iter_mut().enumerate() {
            let cell = simd.load(&grid[y * ACROSS + x].0[at..]);
            let both = cell.wrapping_add16(left);
            if round > 0 {
                visit([x, y], both.wrapping_add16(*above));
            }
            (left, *above) = (cell, both);
        }
    }
}
