//! The squares themselves as needs: slower than a blueprint, but open to every pattern.

use octoray_grid::{Size, Square};

use super::queens::{Line, Queens, line_count, lines_through, squares_on};
use super::walk::Needs;
use crate::index_set::IndexSet;

pub(super) struct Squares {
    size: Size,
    weights: Vec<i64>,
    /// The weight of the uncovered squares on each line.
    gains: Vec<i64>,
    unmet: IndexSet,
}

impl Squares {
    pub(super) fn new(size: Size) -> Self {
        let (weights, gains) = (vec![1; size.area()], vec![0; line_count(size)]);
        let mut squares = Self { size, weights, gains, unmet: IndexSet::new(size.area()) };
        size.squares().for_each(|square| squares.mark(square, true));
        squares
    }

    fn mark(&mut self, square: Square, is_uncovered: bool) {
        let index = self.size.index(square);
        if self.unmet.set(index as u32, is_uncovered) {
            let change = if is_uncovered { self.weights[index] } else { -self.weights[index] };
            lines_through(square, self.size).iter().for_each(|&line| self.gains[line] += change);
        }
    }
}

impl Needs for Squares {
    fn fewest_queens(&self) -> usize {
        1
    }

    fn unmet(&self) -> usize {
        self.unmet.items().len()
    }

    fn lines_of(&self, index: usize) -> impl Iterator<Item = Line> {
        lines_through(self.size.square_at(self.unmet.items()[index] as usize), self.size)
            .into_iter()
    }

    /// An uncovered site counts on all four of its lines, which does the search no harm.
    fn gain(&self, site: Square) -> i64 {
        lines_through(site, self.size).iter().map(|&line| self.gains[line]).sum()
    }

    fn loss_on(&self, line: Line, queens: &Queens) -> i64 {
        let only_here =
            squares_on(line, self.size).filter(|&square| queens.attacks_on(square) == 1);
        only_here.map(|square| self.weights[self.size.index(square)]).sum()
    }

    fn update(&mut self, square: Square, queens: &Queens) {
        let size = self.size;
        for seen in lines_through(square, size).into_iter().flat_map(|line| squares_on(line, size))
        {
            self.mark(seen, queens.attacks_on(seen) == 0);
        }
    }

    fn insist(&mut self) {
        for index in self.unmet.items().iter().map(|&it| it as usize) {
            self.weights[index] += 1;
            let lines = lines_through(self.size.square_at(index), self.size);
            lines.iter().for_each(|&line| self.gains[line] += 1);
        }
    }
}
