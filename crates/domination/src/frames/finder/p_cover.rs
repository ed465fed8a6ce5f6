//! p-covers, the pattern of the best known placements.
//!
//! A [blueprint](super::blueprint) names nearly all the lines that hold a queen. The few others are
//! drawn at random, but for the last, which the sums over the queens' lines leave no choice about.
//! Putting queens on exactly those lines is then an exact cover.

use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Random;
use super::blueprint::Pattern;
use crate::frames::quota::Quota;

/// The patterns that one attempt may draw, and the spare lines that it may draw for each.
pub(super) const PATTERNS: usize = 40;
pub(super) const DRAWS: usize = 600;
/// A pattern that balances is rare, so it is tried with this many sets of spare lines.
const FILLS: usize = 4;
/// Most sets of lines that the search does not fill at once, it would not fill in hours.
pub(super) const NODES: u64 = 4_000;
/// How far, in diagonals, the bands may stray from their balanced widths.
pub(super) const SPREAD: f64 = 4.0;

pub(super) const RISING: usize = 2;
pub(super) const FALLING: usize = 3;

/// The `x`, the `y`, the `x - y` and the `x + y` of the lines that hold a queen.
pub(super) type Lines = [Vec<i32>; 4];

/// A dominating set of exactly so many `queens`, if this attempt finds one.
pub(super) fn attempt(
    size: Size,
    independent: bool,
    queens: usize,
    random: &mut Random,
    cancel: &Cancel,
) -> Option<Vec<Square>> {
    let mut spares = Lines::default();
    let (draw, mut lines) =
        (0..PATTERNS).take_while(|_| !cancel.is_cancelled()).find_map(|_| {
            let needed = Pattern::random(size, SPREAD, random).lines();
            let fits = needed.iter().all(|family| family.len() <= queens);
            let draw = fits.then(|| Draw::new(size, independent, queens, needed, random))?;
            let lines = (0..DRAWS).find_map(|_| draw.lines(&mut spares, random))?;
            Some((draw, lines))
        })?;
    for _ in 0..FILLS {
        if let Some(set) = Quota::new(size, &lines).fill_by_guess(NODES, random, cancel) {
            return Some(set);
        }
        lines = (0..FILLS * DRAWS).find_map(|_| draw.lines(&mut spares, random))?;
    }
    None
}

struct Draw {
    independent: bool,
    needed: Lines,
    /// For each family: the least and the greatest value, how many lines are spare, and the sum
    /// and the sum of squares of those that are not.
    ranges: [(i32, i32); 4],
    /// The lines that a spare one is drawn from.
    pools: Lines,
    spare: [usize; 4],
    sums: [(i32, i64); 4],
}

impl Draw {
    fn new(
        size: Size,
        independent: bool,
        queens: usize,
        needed: Lines,
        random: &mut Random,
    ) -> Self {
        let (x, y) = (size.width.cast_signed() - 1, size.height.cast_signed() - 1);
        let sums = |family: &Vec<i32>| {
            (family.iter().sum(), family.iter().map(|&it| i64::from(it).pow(2)).sum())
        };
        let mut draw = Self {
            independent,
            pools: Lines::default(),
            ranges: [(0, x), (0, y), (-y, x), (0, x + y)],
            spare: needed.each_ref().map(|family| queens - family.len()),
            sums: needed.each_ref().map(sums),
            needed,
        };
        // Only a queen on a spare row or column can stand on the other colour.
        let is_one_colour = draw.spare[0] + draw.spare[1] == 0 || random.random();
        let colour = draw.needed[0][0] + draw.needed[1][0];
        draw.pools = [0, 1, 2, 3].map(|family| {
            let (least, greatest) = draw.ranges[family];
            let suits = |value: i32| family < RISING || !is_one_colour || (value + colour) % 2 == 0;
            let mut pool = Vec::from_iter(least..=greatest);
            pool.retain(|&value| suits(value) && draw.allows(family, value, &[]));
            pool
        });
        draw
    }

    /// The needed lines and spare ones, if this draw obeys the identities that all queens do.
    fn lines(&self, spares: &mut Lines, random: &mut Random) -> Option<Lines> {
        // One diagonal of each direction follows from the sums, and one more from the squares.
        let mut solved = [0, 0, self.spare[RISING].min(1), self.spare[FALLING].min(1)];
        let order = if random.random() { [RISING, FALLING] } else { [FALLING, RISING] };
        let pair = order.into_iter().find(|&family| self.spare[family] > 1);
        pair.into_iter().for_each(|family| solved[family] = 2);

        let mut sums = self.sums;
        spares.iter_mut().for_each(Vec::clear);
        for family in 0..4 {
            while spares[family].len() + solved[family] < self.spare[family] {
                let value = *self.pools[family].choose(random)?;
                (!self.independent || !spares[family].contains(&value)).then_some(())?;
                spares[family].push(value);
                sums[family] = (sums[family].0 + value, sums[family].1 + i64::from(value).pow(2));
            }
        }
        let [(x, xx), (y, yy), (rising, rr), (falling, ff)] = sums;
        let mut squares = 2 * (xx + yy) - rr - ff;
        let mut rests = [(RISING, x - y - rising), (FALLING, x + y - falling)];
        rests.sort_by_key(|&(family, _)| solved[family]);
        for (family, rest) in rests {
            let gap = (2 * squares - i64::from(rest).pow(2)).max(0).isqrt() as i32;
            let values =
                if solved[family] == 2 { [(rest + gap) / 2, (rest - gap) / 2] } else { [rest, 0] };
            let values = &values[..solved[family]];
            (values.iter().sum::<i32>() == rest).then_some(())?;
            for &value in values {
                self.allows(family, value, &spares[family]).then_some(())?;
                spares[family].push(value);
                squares -= i64::from(value).pow(2);
            }
        }
        (squares == 0).then_some(())?;
        let lines = [0, 1, 2, 3].map(|family| [&self.needed[family][..], &spares[family]].concat());
        agree_in_parity(&lines).then_some(lines)
    }

    fn allows(&self, family: usize, value: i32, spares: &[i32]) -> bool {
        let (least, greatest) = self.ranges[family];
        let is_used =
            || spares.contains(&value) || self.needed[family].binary_search(&value).is_ok();
        (least..=greatest).contains(&value) && !(self.independent && is_used())
    }
}

/// Whether queens could have these colours. Where all the columns are of one parity, and all the rows
/// too, the same holds of the board that those make.
pub(super) fn agree_in_parity([columns, rows, rising, falling]: &Lines) -> bool {
    let count = |values: &[i32], from: i32, mask: i32| {
        values.iter().filter(|&&it| (it - from) & mask == 0).count()
    };
    let (x, y) = (columns[0], rows[0]);
    let [same_x, same_y] = [count(columns, x, 1), count(rows, y, 1)];
    let same_colour = count(rising, x - y, 1);
    let queens = columns.len();
    same_colour == count(falling, x + y, 1)
        && (same_x.abs_diff(same_y)..=2 * queens - same_x - same_y)
            .contains(&(queens - same_colour))
        && (same_x + same_y < 2 * queens || count(rising, x - y, 3) == count(falling, x + y, 3))
}
