//! Local search for queens that meet some needs. A need gains weight for as long as it is unmet.

use octoray_grid::{Size, Square};
use octoray_jobs::{Cancel, Cancelled};
use rand::Rng;

use super::Random;
use super::queens::{Line, Queens, line_count, lines_through, squares_on};

/// Things for queens to cover, which together imply that they dominate the board.
pub(super) trait Needs {
    /// A number of queens below which the needs cannot be met.
    fn fewest_queens(&self) -> usize;
    fn unmet(&self) -> usize;
    /// The lines on which a queen would meet the unmet need of that index.
    fn lines_of(&self, index: usize) -> impl Iterator<Item = Line>;
    /// The weight that a queen on `site` would add.
    fn gain(&self, site: Square) -> i64;
    /// The weight that would go unmet if `line` lost a queen.
    fn loss_on(&self, line: Line, queens: &Queens) -> i64;
    /// Takes note that a queen has come to or left `square`.
    fn update(&mut self, square: Square, queens: &Queens);
    /// Adds weight to every unmet need.
    fn insist(&mut self);
}

pub(super) struct Walk<N> {
    needs: N,
    queens: Queens,
    independent: bool,
    /// What is lost if a newcomer on each line evicts the queen that is there.
    evictions: Vec<i64>,
    /// The queen that came last, which may not leave at once.
    newest: Option<Square>,
    /// The squares just left, which may not be taken again at once.
    vacated: [Option<Square>; 2],
}

impl<N: Needs> Walk<N> {
    pub(super) fn new(size: Size, independent: bool, needs: N) -> Self {
        let (queens, evictions) = (Queens::new(size), vec![0; line_count(size)]);
        Self { needs, queens, independent, evictions, newest: None, vacated: [None; 2] }
    }

    pub(super) fn queens(&self) -> &Queens {
        &self.queens
    }

    /// Whether it met every need with at most `most` queens within so many steps.
    pub(super) fn run(
        &mut self,
        most: usize,
        steps: u64,
        random: &mut Random,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        for step in 0..steps {
            if self.needs.unmet() == 0 && self.queens.squares.len() <= most {
                return Ok(true);
            }
            if step % 64 == 0 {
                cancel.check()?;
            }
            while self.queens.squares.len() >= most {
                self.remove(self.least_useful(random));
            }
            if self.needs.unmet() > 0
                && let Some(site) = self.best_site(random)
            {
                self.add(site);
            }
            self.needs.insist();
        }
        Ok(false)
    }

    fn losses(&self, queen: Square) -> [i64; 4] {
        lines_through(queen, self.queens.size).map(|line| self.needs.loss_on(line, &self.queens))
    }

    fn least_useful(&self, random: &mut Random) -> usize {
        let squares = &self.queens.squares;
        let start = random.random_range(0..squares.len());
        let loss = |&index: &usize| {
            (Some(squares[index]) == self.newest, self.losses(squares[index]).iter().sum::<i64>())
        };
        (start..squares.len()).chain(0..start).min_by_key(loss).unwrap_or(start)
    }

    /// The best of the squares that would meet a random unmet need.
    fn best_site(&mut self, random: &mut Random) -> Option<Square> {
        let size = self.queens.size;
        if self.independent {
            self.evictions.fill(0);
            for &queen in &self.queens.squares {
                let losses = self.losses(queen);
                let loss: i64 = losses.iter().sum();
                for (line, kept) in lines_through(queen, size).into_iter().zip(losses) {
                    self.evictions[line] = loss - kept;
                }
            }
        }
        let (mut best, mut best_score, mut ties) = (None, i64::MIN, 0u32);
        for line in self.needs.lines_of(random.random_range(0..self.needs.unmet())) {
            for site in squares_on(line, size) {
                let mut score = self.needs.gain(site);
                if self.independent {
                    score -=
                        lines_through(site, size).iter().map(|&it| self.evictions[it]).sum::<i64>();
                }
                if score >= best_score && !self.vacated.contains(&Some(site)) {
                    ties = if score == best_score { ties + 1 } else { 1 };
                    best_score = score;
                    if random.random_range(0..ties) == 0 {
                        best = Some(site);
                    }
                }
            }
        }
        best
    }

    fn add(&mut self, site: Square) {
        let size = self.queens.size;
        let lines = lines_through(site, size);
        let attacks =
            |&queen: &Square| lines_through(queen, size).iter().zip(&lines).any(|(a, b)| a == b);
        while self.independent
            && let Some(index) = self.queens.squares.iter().position(attacks)
        {
            self.remove(index);
        }
        self.queens.add(site);
        self.needs.update(site, &self.queens);
        self.newest = Some(site);
    }

    fn remove(&mut self, index: usize) {
        let square = self.queens.remove(index);
        self.needs.update(square, &self.queens);
        self.vacated = [Some(square), self.vacated[0]];
    }
}
