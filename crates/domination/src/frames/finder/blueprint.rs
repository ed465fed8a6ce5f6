//! Lines that cover the board, in the pattern of the best known placements.
//!
//! Every other row and column takes a queen. The squares that are left fall into two classes which
//! share no diagonal. Each class gets a central band of rising diagonals and the falling ones that
//! its corners then need. What remains is to put a queen on all those lines, four at a time.

use std::ops::Range;

use octoray_grid::{Size, Square};
use rand::Rng;

use super::Random;
use super::queens::{Line, Queens, line_count, lines_through};
use super::walk::Needs;
use crate::index_set::IndexSet;

/// The narrower band's share of the rising diagonals. The sums of squares of the queens' lines
/// balance only if `t³ + (1 - t)³ = 1/2`.
const NARROW_SHARE: f64 = 0.2113;

/// Which lines of a board hold a queen.
pub(super) struct Pattern {
    size: Size,
    /// Those of the columns and of the rows that do.
    parities: [u32; 2],
    narrow_class: u32,
    /// The `x - y` of the rising diagonals of each class.
    bands: [Range<f64>; 2],
}

impl Pattern {
    /// Each band's width is drawn from within about `spread` diagonals of the balance.
    pub(super) fn random(size: Size, spread: f64, random: &mut Random) -> Self {
        let [column_parity, row_parity, narrow_class] = [(); 3].map(|()| random.random_range(0..2));
        let reach = f64::from(size.width.max(size.height)) / 2.0;
        let narrow = reach * (NARROW_SHARE + random.random_range(-0.03..0.03));
        let narrow = narrow + random.random_range(-1.5..1.5);
        let centre = (f64::from(size.width) - f64::from(size.height)) / 2.0;
        let bands = [narrow, reach - narrow].map(|lines| {
            let middle = centre + random.random_range(-1.5..1.5);
            let lines =
                if spread > 0.0 { lines + random.random_range(-spread..spread) } else { lines };
            middle - 2.0 * lines..middle + 2.0 * lines
        });
        Self { size, parities: [column_parity, row_parity], narrow_class, bands }
    }

    /// The same, with both bands in the middle of the board.
    pub(super) fn centred(size: Size, spread: f64, random: &mut Random) -> Self {
        let pattern = Self::random(size, spread, random);
        let centre = (f64::from(size.width) - f64::from(size.height)) / 2.0;
        let centred = |band: Range<f64>| {
            let reach = (band.end - band.start) / 2.0;
            centre - reach..centre + reach
        };
        Self { bands: pattern.bands.map(centred), ..pattern }
    }

    /// The `x`, the `y`, the `x - y` and the `x + y` of its lines, each in ascending order.
    pub(super) fn lines(&self) -> [Vec<i32>; 4] {
        let (needed, [width, height]) =
            (self.needed(), [self.size.width, self.size.height].map(u32::cast_signed));
        let (both, starts) = (width + height, [0, width, width + height, 2 * (width + height)]);
        [0, 1, 2, 3].map(|family| {
            let lines = (0..[width, height, both, both][family])
                .filter(|at| needed[(starts[family] + at) as usize]);
            lines.map(|at| if family == 2 { at - height } else { at }).collect()
        })
    }

    fn needed(&self) -> Vec<bool> {
        let mut needed = vec![false; line_count(self.size)];
        let Size { width, height } = self.size;
        let [columns, rows] = [(0, width), (1, height)].map(|(axis, length)| {
            let parity = self.parities[axis];
            [parity, 1 - parity].map(|first| (first..length).step_by(2))
        });
        let ([taken_columns, bare_columns], [taken_rows, bare_rows]) = (columns, rows);
        taken_columns.for_each(|x| needed[x as usize] = true);
        taken_rows.for_each(|y| needed[(width + y) as usize] = true);
        for (x, y) in bare_rows.flat_map(|y| bare_columns.clone().map(move |x| (x, y))) {
            let [_, _, rising, falling] = lines_through(Square::new(x, y), self.size);
            let band = &self.bands[((x / 2 + y / 2 + self.narrow_class) % 2) as usize];
            let is_in_band = band.contains(&(f64::from(x) - f64::from(y)));
            needed[if is_in_band { rising } else { falling }] = true;
        }
        needed
    }
}

pub(super) struct Blueprint {
    size: Size,
    /// Zero for a line that needs no queen.
    weights: Vec<i64>,
    /// The weight of each line that is unmet, and zero for the others.
    gains: Vec<i64>,
    unmet: IndexSet,
}

impl Blueprint {
    pub(super) fn random(size: Size, random: &mut Random) -> Self {
        let weights: Vec<_> =
            Pattern::random(size, 0.0, random).needed().into_iter().map(i64::from).collect();
        let mut unmet = IndexSet::new(weights.len());
        for (line, &weight) in weights.iter().enumerate() {
            unmet.set(line as u32, weight > 0);
        }
        Self { size, gains: weights.clone(), weights, unmet }
    }
}

impl Needs for Blueprint {
    fn fewest_queens(&self) -> usize {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (straight, diagonal) = self.weights.split_at(width + height);
        let families = <[_; 2]>::from(straight.split_at(width))
            .into_iter()
            .chain(diagonal.chunks(width + height));
        families.map(|lines| lines.iter().filter(|&&weight| weight > 0).count()).fold(0, usize::max)
    }

    fn unmet(&self) -> usize {
        self.unmet.items().len()
    }

    fn lines_of(&self, index: usize) -> impl Iterator<Item = Line> {
        std::iter::once(self.unmet.items()[index] as Line)
    }

    fn gain(&self, site: Square) -> i64 {
        lines_through(site, self.size).iter().map(|&line| self.gains[line]).sum()
    }

    fn loss_on(&self, line: Line, queens: &Queens) -> i64 {
        if queens.on_line[line] == 1 { self.weights[line] } else { 0 }
    }

    fn update(&mut self, square: Square, queens: &Queens) {
        for line in lines_through(square, self.size) {
            self.gains[line] = if queens.on_line[line] == 0 { self.weights[line] } else { 0 };
            self.unmet.set(line as u32, self.gains[line] > 0);
        }
    }

    fn insist(&mut self) {
        for line in self.unmet.items().iter().map(|&it| it as Line) {
            self.weights[line] += 1;
            self.gains[line] += 1;
        }
    }
}
