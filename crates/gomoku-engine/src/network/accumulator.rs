//! The features of each point and their sums, brought up to date only when a position is evaluated.
//!
//! Each change to a point's lines gets a new slot on a stack, so undoing a move copies nothing.

use std::hint::black_box;
use std::sync::Arc;

use octoray_simd::{Arch, Simd, Vector};

use super::regions::{Blocks, Grid, ZERO_GRID};
use super::{FEATURE_ONE, FEATURES, Lanes, Network};
use crate::board::Point;

/// The most points whose rows one stone changes: four on each of eight rays.
pub(crate) const MAX_CHANGES: usize = 32;

/// One of a point's four rows was replaced.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub(crate) point: Point,
    pub(crate) previous_slot: u16,
    pub(crate) old_row: u16,
    pub(crate) new_row: u16,
}

/// What a move changed, for the board to fill in.
#[derive(Clone)]
pub(crate) struct Update {
    /// The point that the stone covers, and its slot.
    covered: (Point, u16),
    /// The changed points take the slots from this one on.
    pub(crate) first_slot: u16,
    pub(crate) changed: usize,
    pub(crate) changes: [Change; MAX_CHANGES],
}

#[derive(Clone)]
pub(crate) struct Accumulator {
    pub(super) network: Arc<Network>,
    pub(super) arch: Arch,
    moves: usize,
    /// One for each move. Later entries are kept for reuse.
    updates: Vec<Update>,
    /// The points' features before clipping. Slot 0 is a point with no stone in sight.
    pub(super) slots: Vec<Lanes>,
    /// The sum over points after each move, as far as it has been computed.
    sums: Vec<[i32; FEATURES]>,
    /// The sums by block when the last of those was computed.
    pub(super) blocks: Blocks,
    /// Scratch space for the policy.
    pub(super) grids: Box<[Grid; 2]>,
}

impl Accumulator {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self {
            slots: vec![network.bias],
            network,
            arch: Arch::best(),
            moves: 0,
            updates: Vec::new(),
            sums: vec![[0; FEATURES]],
            blocks: Blocks::new(),
            grids: Box::new([ZERO_GRID; 2]),
        }
    }

    /// Forgets what was computed, to compute it again with `arch`.
    #[cfg(test)]
    pub(crate) fn use_arch(&mut self, arch: Arch) {
        self.arch = arch;
        self.sums.truncate(1);
    }

    #[inline(always)]
    pub(crate) fn begin_move(&mut self, covered: (Point, u16)) -> &mut Update {
        if self.updates.len() == self.moves {
            let changes = [Change::default(); MAX_CHANGES];
            self.updates.push(Update { covered, first_slot: 0, changed: 0, changes });
        }
        let first_slot = self.slots_after(self.moves);
        let update = &mut self.updates[self.moves];
        self.moves += 1;
        (update.covered, update.first_slot) = (covered, first_slot);
        update
    }

    /// What the last move changed.
    #[inline(always)]
    pub(crate) fn last_changes(&self) -> &[Change] {
        let update = &self.updates[self.moves - 1];
        &update.changes[..update.changed]
    }

    pub(crate) fn undo_move(&mut self) {
        self.moves -= 1;
        self.sums.truncate(self.moves + 1);
    }

    fn slots_after(&self, moves: usize) -> u16 {
        self.updates[..moves].last().map_or(1, |last| last.first_slot + last.changed as u16)
    }

    /// Brings the slots and the blocks up to date, and returns the sum over points.
    #[inline(always)]
    pub(super) fn sum<S: Simd>(&mut self, simd: S) -> &[i32; FEATURES] {
        let needed = usize::from(self.slots_after(self.moves));
        if self.slots.len() < needed {
            self.slots.resize(needed, self.network.bias);
        }
        // A move changes a block for each slot that it takes, and one for the point that it covers.
        let summed = self.sums.len() - 1;
        let changes = |moves: usize| usize::from(self.slots_after(moves)) - 1 + moves;
        let new_changes = changes(summed)..changes(self.moves);
        let mut blocks = self.blocks.redo(new_changes);
        let (rows, slots, lanes) = (&self.network.rows[..], &mut self.slots[..], S::Vector::LANES);
        for index in summed..self.moves {
            let update = &self.updates[index];
            // A move changes at most 33 points, so the gain fits 16 bits.
            let mut gains = [simd.broadcast(0); FEATURES / 4];
            let gains = &mut gains[..FEATURES / 2 / lanes];
            // A browser has too few registers for them, and spills far more unless they stay in memory.
            let gains = if cfg!(target_arch = "wasm32") { black_box(gains) } else { gains };
            let gains = &mut gains[..FEATURES / 2 / lanes];
            let covered = &slots[usize::from(update.covered.1)];
            each_vector::<S>(
                #[inline(always)]
                |i| gains[i] = simd.broadcast(0).wrapping_sub16(covered.clipped(simd, i * lanes)),
            );
            blocks.add(simd, update.covered.0, gains);
            for (slot, change) in update.slots_and_changes() {
                let (earlier, later) = slots.split_at_mut(slot);
                let (before, after) = (&earlier[usize::from(change.previous_slot)], &mut later[0]);
                let (old, new) =
                    (&rows[usize::from(change.old_row)], &rows[usize::from(change.new_row)]);
                let mut own = [simd.broadcast(0); FEATURES / 4];
                each_vector::<S>(
                    #[inline(always)]
                    |i| {
                        let at = i * lanes;
                        let was = simd.load(&before.0[at..]);
                        let is = was
                            .wrapping_sub16(simd.load(&old.0[at..]))
                            .wrapping_add16(simd.load(&new.0[at..]));
                        is.store(&mut after.0[at..]);
                        own[i] = clip(simd, is).wrapping_sub16(clip(simd, was));
                        gains[i] = gains[i].wrapping_add16(own[i]);
                    },
                );
                blocks.add(simd, change.point, &own);
            }
            let (mut pairs, mut sum) = ([0; FEATURES / 2], self.sums[index]);
            each_vector::<S>(
                #[inline(always)]
                |i| gains[i].store(&mut pairs[i * lanes..]),
            );
            for (sum, &gain) in sum.iter_mut().zip(bytemuck::cast_slice::<_, i16>(&pairs)) {
                *sum = sum.wrapping_add(gain.into());
            }
            self.sums.push(sum);
        }
        &self.sums[self.moves]
    }
}

impl Update {
    #[inline(always)]
    fn slots_and_changes(&self) -> impl Iterator<Item = (usize, &Change)> {
        (usize::from(self.first_slot)..).zip(&self.changes[..self.changed])
    }
}

impl Lanes {
    /// A point's features, from pair number `at` on.
    #[inline(always)]
    pub(super) fn clipped<S: Simd>(&self, simd: S, at: usize) -> S::Vector {
        clip(simd, simd.load(&self.0[at..]))
    }
}

/// Visits the number of each vector of a point's features.
///
/// The compiler would leave this a loop for narrow vectors, with its sums in memory and not in registers.
#[inline(always)]
pub(super) fn each_vector<S: Simd>(mut visit: impl FnMut(usize)) {
    const UNROLLED: usize = 16;
    let count = FEATURES / 2 / S::Vector::LANES;
    macro_rules! unrolled {
        ($($i:literal)*) => {$(
            if $i < count {
                visit($i);
            }
        )*};
    }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    (UNROLLED..count).for_each(visit);
}

/// The clipped ReLU.
#[inline(always)]
fn clip<S: Simd>(simd: S, features: S::Vector) -> S::Vector {
    features.max16(simd.broadcast(0)).min16(simd.broadcast(FEATURE_ONE as u32 * 0x1_0001))
}
