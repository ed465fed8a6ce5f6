//! How well the winning chances that the engine shows agree with how its games end.

use std::fmt;

use crate::Score;

/// The scores given in some games, each with the result for the side that gave it.
pub struct Calibration {
    pub(super) games: Vec<Vec<(Score, f64)>>,
}

/// The positions whose chances lay in one tenth of the range.
pub(super) struct Tenth {
    pub(super) positions: usize,
    /// Their mean chance, and their mean result.
    pub(super) chance: f64,
    pub(super) result: f64,
    /// The standard error of that result, given that the positions of one game share theirs.
    pub(super) error: f64,
}

impl Calibration {
    /// Tenth number `index`, from 0, unless no position fell in it.
    pub(super) fn tenth(&self, index: usize) -> Option<Tenth> {
        let is_in = |it: &&(Score, f64)| ((10.0 * it.0.win_chance()) as usize).min(9) == index;
        let games = || self.games.iter().map(|game| game.iter().filter(is_in));
        let positions = games().flatten().count();
        let mean = |sum: f64| sum / positions as f64;
        let chance = mean(games().flatten().map(|it| it.0.win_chance()).sum());
        let result = mean(games().flatten().map(|it| it.1).sum());
        let surprises = games().map(|game| game.map(|it| it.1 - result).sum::<f64>());
        let error = mean(surprises.map(|it| it * it).sum::<f64>().sqrt());
        (positions > 0).then_some(Tenth { positions, chance, result, error })
    }

    /// The score for odds of e to 1 that has the least Brier score, to the nearest ten.
    /// The likelihood would hang on the few games that are thrown away from a won position.
    fn best_scale(&self) -> u32 {
        let loss = |scale: u32| -> f64 {
            let positions = self.games.iter().flatten();
            positions.map(|(score, result)| (score.chance(scale.into()) - result).powi(2)).sum()
        };
        let losses = (50..=600).step_by(10).map(|scale| (scale, loss(scale)));
        losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0)
    }
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "positions  chance shown  real score  standard error")?;
        for tenth in (0..10).filter_map(|index| self.tenth(index)) {
            let [chance, result, error] =
                [tenth.chance, tenth.result, tenth.error].map(|it| 100.0 * it);
            writeln!(f, "{:9}  {chance:11.1}%  {result:9.1}%  {error:14.1}", tenth.positions)?;
        }
        write!(f, "the best fit has odds of e to 1 at a score of {}", self.best_scale())
    }
}
