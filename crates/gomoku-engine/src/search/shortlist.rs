//! The moves that the policy likes best, packed so that the transposition table can keep them.
//!
//! Iterative deepening comes back to most nodes many times, and few need any other move.

use crate::board::Point;
use crate::network::NAT;

const CAPACITY: usize = 27;
/// Gaps are kept in steps of this size, in the six bits above a point.
const STEP: i32 = NAT / 8;
const POINT_BITS: u32 = 10;
/// The gaps, in steps, at which the list may end. It takes the widest that it has room for.
const REACHES: [i32; 7] = [63, 48, 40, 32, 24, 16, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shortlist {
    /// The moves, and last their number, the reach, and whether any move is left out.
    slots: [u16; CAPACITY + 1],
}

impl Shortlist {
    pub(super) const WORDS: usize = size_of::<Self>() / size_of::<u64>();

    pub(super) fn new(moves: &[Point], logits: &[i32]) -> Self {
        let best = logits.iter().copied().fold(i32::MIN, i32::max);
        let steps = |logit: i32| (best - logit + STEP / 2) as u32 / STEP as u32;
        let within = |reach: i32| {
            let least = best.saturating_sub(reach * STEP - STEP / 2);
            logits.iter().map(|&logit| u32::from(logit > least)).sum::<u32>() as usize
        };
        let reach = REACHES.into_iter().find(|&reach| within(reach) <= CAPACITY).unwrap_or(1);
        let (mut slots, mut count) = ([0; CAPACITY + 1], 0);
        for (point, &logit) in moves.iter().zip(logits) {
            slots[count] = (steps(logit) << POINT_BITS) as u16 | point.index() as u16;
            count += usize::from((steps(logit) < reach as u32) & (count < CAPACITY));
        }
        slots[CAPACITY] = count as u16 | (reach as u16) << 8 | u16::from(count < moves.len()) << 15;
        Self { slots }
    }

    /// Each move, and how far its logit is below the best.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Point, i32)> {
        let slots = self.slots.iter().take(usize::from(self.slots[CAPACITY] & 0xff));
        slots.map(|&slot| (Point::from_index(slot.into()), i32::from(slot >> POINT_BITS) * STEP))
    }

    /// How many times likelier all the moves are than the best alone, in 256ths.
    pub(super) fn total_odds(&self) -> i32 {
        static BY_STEPS: [i32; 64] = {
            let (mut odds, mut steps, mut exact) = ([0; 64], 0, 256.0);
            while steps < odds.len() {
                // A step is an eighth of a nat.
                (odds[steps], exact) = (exact as i32, exact * 0.8825);
                steps += 1;
            }
            odds
        };
        self.moves().map(|(_, gap)| BY_STEPS[(gap / STEP) as usize]).sum()
    }

    /// About the least gap of the moves that were left out, if any were.
    pub(super) fn gap_of_the_rest(&self) -> Option<i32> {
        let header = self.slots[CAPACITY];
        (header >> 15 != 0).then_some(i32::from(header >> 8 & 63) * STEP)
    }

    pub(super) fn to_words(self) -> [u64; Self::WORDS] {
        bytemuck::cast(self.slots)
    }

    pub(super) fn from_words(words: [u64; Self::WORDS]) -> Self {
        Self { slots: bytemuck::cast(words) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_holds_the_best_moves_and_says_whether_there_are_others(
            logits in prop::collection::vec(-500..500, 0..120),
        ) {
            let moves: Vec<_> = (0..logits.len()).map(Point::from_index).collect();
            let list = Shortlist::from_words(Shortlist::new(&moves, &logits).to_words());
            let gap = |point: Point| logits.iter().max().unwrap() - logits[point.index()];
            prop_assert!(list.moves().all(|(point, kept)| (kept - gap(point)).abs() <= STEP / 2));
            for &point in moves.iter().filter(|&&point| list.moves().all(|it| it.0 != point)) {
                prop_assert!(gap(point) >= list.gap_of_the_rest().unwrap() - STEP / 2);
            }
            let odds: f64 = list.moves().map(|it| (-f64::from(it.1) / f64::from(NAT)).exp()).sum();
            prop_assert!((f64::from(list.total_odds()) - 256.0 * odds).abs() <= CAPACITY as f64);
            prop_assert_eq!(list.gap_of_the_rest().is_none(), list.moves().count() == moves.len());
        }
    }
}
