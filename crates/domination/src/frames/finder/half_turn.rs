//! [p-covers](super::p_cover) that a half turn leaves as they are, on boards with a central square.
//!
//! The queens come in pairs, so the exact cover is half the size, and far more often filled. A line
//! and its image are named here by their distance from the central line of their direction.

use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;
use rand::Rng;

use super::Random;
use super::blueprint::Pattern;
use super::p_cover::{DRAWS, FALLING, Lines, NODES, PATTERNS, RISING, SPREAD, agree_in_parity};
use crate::frames::quota::{Quota, central_lines};

/// A dominating set of exactly so many `queens`, if this attempt finds one.
pub(super) fn attempt(
    size: Size,
    independent: bool,
    queens: usize,
    random: &mut Random,
    cancel: &Cancel,
) -> Option<Vec<Square>> {
    let draw = Draw { size, independent, queens };
    let pairs = (0..PATTERNS).find_map(|_| {
        let needed = draw.folded(Pattern::centred(size, SPREAD, random).lines())?;
        (0..DRAWS).find_map(|_| draw.completed(&needed, random))
    })?;
    let half = Quota::folded(size, &pairs).fill_by_guess(NODES, random, cancel)?;
    let image = |&Square { x, y }: &Square| Square::new(size.width - 1 - x, size.height - 1 - y);
    let centre = (queens % 2 == 1).then(|| Square::new(size.width / 2, size.height / 2));
    Some(half.iter().flat_map(|it| [*it, image(it)]).chain(centre).collect())
}

struct Draw {
    size: Size,
    independent: bool,
    queens: usize,
}

impl Draw {
    /// The distances of `lines`, but for those that a central queen takes. `None` if the pairs of
    /// queens cannot take them all.
    fn folded(&self, mut lines: Lines) -> Option<Lines> {
        for (family, centre) in lines.iter_mut().zip(central_lines(self.size)) {
            family.iter_mut().for_each(|line| *line = (*line - centre).abs());
            family.retain(|&distance| distance > 0 || self.queens.is_multiple_of(2));
            family.sort_unstable();
            family.dedup();
        }
        let fits = |family: &Vec<i32>| {
            family.len() <= self.queens / 2 && !(self.independent && family.contains(&0))
        };
        lines.iter().all(fits).then_some(lines)
    }

    /// The `needed` distances and spare ones, if this draw obeys the identities that all queens do.
    fn completed(&self, needed: &Lines, random: &mut Random) -> Option<Lines> {
        let [x, y, ..] = central_lines(self.size);
        let (pairs, farthest, mut lines) = (self.queens / 2, [x, y, x + y, x + y], needed.clone());
        let order = if random.random() { [0, 1, RISING, FALLING] } else { [0, 1, FALLING, RISING] };
        let mut spare = order.map(|it| std::iter::repeat_n(it, pairs - needed[it].len()));
        let mut spare = spare.iter_mut().flatten().peekable();
        while let Some(family) = spare.next() {
            // The last line follows from the squares.
            let distance = match spare.peek() {
                Some(_) => random.random_range(0..=farthest[family]),
                None => (imbalance(&lines) / -WEIGHTS[family]).checked_isqrt()? as i32,
            };
            let is_shared = distance == 0 || lines[family].contains(&distance);
            (distance <= farthest[family] && !(self.independent && is_shared)).then_some(())?;
            lines[family].push(distance);
        }
        (imbalance(&lines) == 0).then_some(())?;
        let both = |family: &Vec<i32>| family.iter().flat_map(|&it| [it, -it]).collect();
        agree_in_parity(&lines.each_ref().map(both)).then_some(lines)
    }
}

/// Every queen has `2x² + 2y² - (x - y)² - (x + y)² = 0`.
const WEIGHTS: [i64; 4] = [2, 2, -1, -1];

fn imbalance(lines: &Lines) -> i64 {
    let squares = |family: &Vec<i32>| family.iter().map(|&it| i64::from(it).pow(2)).sum::<i64>();
    lines.iter().zip(WEIGHTS).map(|(family, weight)| weight * squares(family)).sum()
}
