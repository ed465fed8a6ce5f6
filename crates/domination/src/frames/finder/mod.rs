//! Good placements on open boards of any size, with no claim that they are the best.

mod blueprint;
mod half_turn;
mod p_cover;
mod queens;
mod squares;
mod walk;

use std::ops::{Range, RangeInclusive};

use octoray_grid::{Size, Square};
use octoray_jobs::{Cancel, Cancelled};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use blueprint::Blueprint;
use queens::Queens;
use squares::Squares;
use walk::{Needs, Walk};

type Random = Xoshiro256PlusPlus;

/// The longest side on which it pays to search square by square.
const SMALL_SIDE: u32 = 100;
/// The sides on which it pays to look for p-covers.
const P_COVER_SIDES: RangeInclusive<u32> = 25..=256;
/// Beyond this side, ever more of the p-covers that are tried are symmetric.
const LOPSIDED_SIDE: f64 = 100.0;

/// Reports a dominating set at once, and then each smaller one that it finds.
///
/// Returns when it has one of at most `wanted.start` queens, or on `cancel`. The caller has one of
/// `wanted.end` already.
pub(crate) fn improve(
    size: Size,
    independent: bool,
    seed: u64,
    wanted: Range<u32>,
    cancel: &Cancel,
    better: &mut dyn FnMut(&[Square]),
) {
    Finder::new(size, independent, seed, wanted, cancel, better).run(u64::MAX);
}

/// A dominating set of at most `target` queens, if one turns up in so many `rounds`.
pub(crate) fn find(
    size: Size,
    independent: bool,
    target: u32,
    rounds: u64,
    cancel: &Cancel,
) -> Option<Vec<Square>> {
    // A set with a queen to spare has a great many neighbours, which a list can go on with.
    let aim = if independent { target } else { target.saturating_sub(1) };
    let best = Finder::new(size, independent, 0, aim..u32::MAX, cancel, &mut |_| {}).run(rounds);
    (best.len() <= target as usize).then_some(best)
}

struct Finder<'a> {
    size: Size,
    independent: bool,
    target: usize,
    known: usize,
    best: Vec<Square>,
    random: Random,
    cancel: &'a Cancel,
    better: &'a mut dyn FnMut(&[Square]),
}

impl<'a> Finder<'a> {
    fn new(
        size: Size,
        independent: bool,
        seed: u64,
        wanted: Range<u32>,
        cancel: &'a Cancel,
        better: &'a mut dyn FnMut(&[Square]),
    ) -> Self {
        let (target, known) =
            (wanted.start.max(super::lower_bound(size)) as usize, wanted.end as usize);
        let random = Random::seed_from_u64(seed);
        Self { size, independent, target, known, best: Vec::new(), random, cancel, better }
    }

    /// The best set after at most so many `rounds`.
    fn run(mut self, rounds: u64) -> Vec<Square> {
        self.report(Queens::new(self.size).completed());
        for round in 0..rounds {
            if self.best.len() <= self.target || self.round(round).is_err() {
                break;
            }
        }
        self.best
    }

    fn report(&mut self, mut queens: Vec<Square>) {
        if self.best.is_empty() || queens.len() < self.best.len() {
            queens.sort_unstable();
            (self.better)(&queens);
            self.best = queens;
        }
    }

    /// One attempt from scratch. The stall limit follows the ruler sequence 1, 2, 1, 4, ...
    fn round(&mut self, round: u64) -> Result<(), Cancelled> {
        self.cancel.check()?;
        let side = self.size.width.max(self.size.height);
        if P_COVER_SIDES.contains(&side) && side - self.size.width.min(self.size.height) <= 2 {
            // The larger the board, the less the walk below has to offer.
            (0..side * side / 256).for_each(|_| self.try_p_cover(side));
        }
        let max_stall = (200 * u64::from(side)) << (round / 8 + 1).trailing_zeros();
        if round % 8 == 3 && side <= SMALL_SIDE {
            return self.shrink(Squares::new(self.size), max_stall / 2);
        }
        let blueprint = Blueprint::random(self.size, &mut self.random);
        self.shrink(blueprint, max_stall)
    }

    /// Aims at half the side or up to three more, since most boards have no p-cover of the fewest.
    fn try_p_cover(&mut self, side: u32) {
        let fewest = self.target.max(side.div_ceil(2) as usize);
        let useful = fewest..self.best.len().min(self.known).min(fewest + 4);
        if !useful.is_empty() {
            // Some boards have only lopsided covers, but on large ones those are too hard to fill.
            let is_lopsided = self.size.area().is_multiple_of(2)
                || self
                    .random
                    .random_bool(0.5 * (LOPSIDED_SIDE / f64::from(side)).min(1.0).powi(3));
            let attempt = if is_lopsided { p_cover::attempt } else { half_turn::attempt };
            let queens = self.random.random_range(useful);
            let found = attempt(self.size, self.independent, queens, &mut self.random, self.cancel);
            found.into_iter().for_each(|set| self.report(set));
        }
    }

    /// Meets `needs` with ever fewer queens, until `max_stall` steps bring no gain.
    fn shrink(&mut self, needs: impl Needs, max_stall: u64) -> Result<(), Cancelled> {
        let fewest = needs.fewest_queens().max(self.target);
        let mut walk = Walk::new(self.size, self.independent, needs);
        while self.best.len() > fewest {
            let met = walk.run(self.best.len() - 1, max_stall, &mut self.random, self.cancel)?;
            self.report(walk.queens().completed());
            if !met {
                break;
            }
        }
        Ok(())
    }
}
