//! A factorial match, which measures many changes to the search at once: in each pair of games, each
//! change goes to one side or the other at random. So every game counts towards every change.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Tuning;
use crate::matches::Standings;

/// A match of each parameter's new value against its old one.
pub struct Factorial {
    /// The old values, and the new.
    tunings: [Tuning; 2],
    /// For each parameter, from the side of its new value.
    standings: Vec<Standings>,
}

/// For each parameter in turn, which side of the trial with `seed` has the new value.
fn holders(seed: u64) -> impl Iterator<Item = usize> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    std::iter::repeat_with(move || random.random::<bool>().into())
}

impl Factorial {
    /// Measures each difference of `new` from `old`.
    pub fn new(mut old: Tuning, new: Tuning) -> Self {
        let standings = old.parameters().iter().map(|_| Standings::default()).collect();
        Self { tunings: [old, new], standings }
    }

    /// The two versions that meet in the trial with this `seed`.
    pub fn rivals(&self, seed: u64) -> [Tuning; 2] {
        [0, 1].map(|side| {
            let [mut mixed, mut new] = self.tunings;
            let both = mixed.parameters().into_iter().zip(new.parameters()).zip(holders(seed));
            for (((_, value, _), (_, changed, _)), holder) in both {
                *value = if holder == side { *changed } else { *value };
            }
            mixed
        })
    }

    /// Notes which rival won each of the two games of that trial.
    pub fn add(&mut self, seed: u64, winners: [Option<usize>; 2]) {
        for winner in winners {
            for (standings, holder) in self.standings.iter_mut().zip(holders(seed)) {
                standings.add(standings.games(), winner.map(|winner| winner ^ holder));
            }
        }
    }

    /// Each changed parameter's name, and how its new value has done.
    pub fn results(&self) -> Vec<(&'static str, &Standings)> {
        let [mut old, mut new] = self.tunings;
        let all = old.parameters().into_iter().zip(new.parameters()).zip(&self.standings);
        all.filter(|((old, new), _)| old.1 != new.1).map(|((old, _), it)| (old.0, it)).collect()
    }
}
