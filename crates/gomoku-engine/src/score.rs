use std::fmt;

/// Making five at the root would score this, less one for each ply.
pub(crate) const WIN: i32 = 8000;
/// Scores from here up tell the distance to a five.
pub(crate) const DECIDED: i32 = 7000;
/// The network's verdicts are clipped to this.
pub(crate) const MAX_EVALUATION: i32 = 2400;
/// The score for the network's odds of e to 1.
pub(crate) const PER_NAT: f32 = 200.0;
/// The score at which games really end e to 1. A search picks the best of many rough verdicts, and
/// so is surer than it should be. `train calibrate` measures this.
const CALIBRATED_PER_NAT: f64 = 220.0;

/// What a position is worth to the side to move. Higher is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The expected result, from 0 for a loss to 1 for a win; a draw is a half.
    pub fn win_chance(self) -> f64 {
        self.chance(CALIBRATED_PER_NAT)
    }

    /// The expected result, if a score of `per_nat` stands for odds of e to 1.
    pub(crate) fn chance(self, per_nat: f64) -> f64 {
        match self.plies_to_five() {
            Some(plies) => f64::from(plies > 0),
            None => 1.0 / (1.0 + (-f64::from(self.0) / per_nat).exp()),
        }
    }

    /// The moves, of both sides, to a five that the search sees: positive if the side to move makes it.
    ///
    /// The search is selective, so this is an expectation and no proof.
    pub fn plies_to_five(self) -> Option<i32> {
        (self.0.abs() >= DECIDED).then(|| self.0.signum() * (WIN - self.0.abs()))
    }

    /// The score as a number: 0 is even, and each 220 multiplies the odds by e.
    pub fn points(self) -> i32 {
        self.0
    }
}

impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_five() {
            Some(plies @ 1..) => format!("five in {plies}"),
            Some(plies) => format!("loses in {}", -plies),
            None => format!("{:.0}%", 100.0 * self.win_chance()),
        })
    }
}
