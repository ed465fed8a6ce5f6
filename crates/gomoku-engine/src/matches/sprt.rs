//! The test that ends a match as soon as its result is clear.

use serde::Serialize;

use super::statistics::{Standings, expected_score};

/// A sequential probability ratio test between two Elo differences, with 5% error either way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprt {
    /// The difference under the null hypothesis.
    pub elo0: f64,
    /// The larger difference under the alternative.
    pub elo1: f64,
}

/// The hypothesis that an [`Sprt`] accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The difference is `elo0` rather than `elo1`.
    H0,
    /// The difference is `elo1` rather than `elo0`.
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979;

    /// A test, if `elo0` is below `elo1` and both are finite.
    pub fn new(elo0: f64, elo1: f64) -> Option<Self> {
        (elo0.is_finite() && elo1.is_finite() && elo0 < elo1).then_some(Self { elo0, elo1 })
    }

    /// The log-likelihood ratio over the finished pairs, by the normal approximation.
    pub fn llr(&self, standings: &Standings) -> f64 {
        let (mean, variance) = standings.pair_moments();
        let (null, alternative) = (expected_score(self.elo0), expected_score(self.elo1));
        let pairs = f64::from(standings.pairs.iter().sum::<u32>());
        pairs * (alternative - null) * (2.0 * mean - null - alternative) / (2.0 * variance)
    }

    /// The verdict, once there is one.
    pub fn verdict(&self, standings: &Standings) -> Option<Verdict> {
        let llr = self.llr(standings);
        (llr.abs() >= Self::BOUND).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::matches::statistics::tests::simulate;

    #[test]
    fn the_sequential_test_errs_about_5_times_in_100() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let sprt = Sprt::new(0.0, 40.0).unwrap();
        for (truth, right) in [(0.0, Verdict::H0), (40.0, Verdict::H1)] {
            let errs = |_: &u32| {
                let mut standings = Standings::default();
                while sprt.verdict(&standings).is_none() {
                    simulate(&mut standings, truth, &mut rng);
                }
                sprt.verdict(&standings) != Some(right)
            };
            let errors = (0..400).filter(errs).count();
            assert!((8..=32).contains(&errors), "{errors}");
        }
    }
}
