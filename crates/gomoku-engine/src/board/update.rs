//! Placing and lifting a stone: the work that the search repeats most.

use arrayvec::ArrayVec;
use multiversion::multiversion;
use octoray_gomoku::Color;

use super::cell::Cell;
use super::ray::{NETWORK_REACH, REACH};
use super::{Board, EMPTY, Point, STRIDE, Threat, ThreatCounts, WALL, key, lines_through};
use crate::network::{Change, MAX_CHANGES};

/// The low bit of each two-bit code in a packed line.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// A stone, and what lifting it must restore.
#[derive(Clone)]
pub(super) struct Placed {
    pub(super) point: Point,
    color: Color,
    covered: Cell,
    counts: [ThreatCounts; 2],
    /// What the points that the accumulator lists as changed held before.
    cells: [Cell; MAX_CHANGES],
    /// The same for the points whose shapes may have changed beyond the network's sight.
    far: ArrayVec<(Point, Cell), 8>,
}

impl Placed {
    fn blank() -> Self {
        Self {
            point: Point::NONE,
            color: Color::Black,
            covered: Cell::default(),
            counts: Default::default(),
            cells: [Cell::default(); MAX_CHANGES],
            far: ArrayVec::new(),
        }
    }
}

impl Board {
    /// Switches `point` between empty and the state with the two-bit `code`.
    #[inline(always)]
    pub(super) fn toggle(&mut self, point: Point, code: u64) {
        for (lines, (line, at)) in self.lines.iter_mut().zip(lines_through(point)) {
            lines[line] ^= (code ^ EMPTY) << (2 * at);
        }
        let (row, bit) = (point.index() / STRIDE, 1 << (point.index() % STRIDE));
        self.vacant[row] ^= bit;
        self.stones[row] ^= if code == WALL { 0 } else { bit };
        self.hash ^= key(point, code);
    }

    pub(super) fn place(&mut self, point: Point, color: Color) {
        debug_assert!(self.is_empty(point));
        if self.placed.len() == self.stone_count {
            self.placed.push(Placed::blank());
        }
        place(self, point, color);
    }

    pub(super) fn lift(&mut self) {
        self.stone_count -= 1;
        let placed = &self.placed[self.stone_count];
        let (cells, [black, white]) = (&mut *self.cells, &mut *self.threats);
        let mut restore = |point: Point, cell: &Cell| {
            cells[point] = *cell;
            (black[point], white[point]) = (cell.threats[0], cell.threats[1]);
        };
        restore(placed.point, &placed.covered);
        for (change, cell) in self.accumulator.last_changes().iter().zip(&placed.cells) {
            restore(change.point, cell);
        }
        placed.far.iter().for_each(|(point, cell)| restore(*point, cell));
        self.counts = placed.counts;
        self.toggle(placed.point, 1 + placed.color as u64);
        self.accumulator.undo_move();
    }
}

#[multiversion(targets("x86_64+bmi1+bmi2"))]
fn place(board: &mut Board, point: Point, color: Color) {
    board.toggle(point, 1 + color as u64);
    let placed = &mut board.placed[board.stone_count];
    board.stone_count += 1;
    let (tables, cells, [black, white]) = (board.tables, &mut *board.cells, &mut *board.threats);
    (placed.point, placed.color, placed.covered, placed.counts) =
        (point, color, cells[point], board.counts);
    let update = board.accumulator.begin_move((point, placed.covered.slot));
    let mut counts = board.counts;
    let mut note_threats = |point: Point, (to_black, to_white): (Threat, Threat)| {
        counts[0].replace(std::mem::replace(&mut black[point], to_black), to_black);
        counts[1].replace(std::mem::replace(&mut white[point], to_white), to_white);
    };
    note_threats(point, (Threat::None, Threat::None));

    let (reach, first_slot, mut changed) = (NETWORK_REACH, update.first_slot, 0);
    let lines = lines_through(point);
    macro_rules! along {
        ($($direction:literal)*) => {$(
            let (line, at) = lines[$direction];
            // The places from the farthest one in reach on, after the five that its pattern needs.
            // Those that wrap round lie outside the walls, where no pattern reads.
            let near = board.lines[$direction][line].rotate_left(10).rotate_right(2 * (at - reach) as u32);
            let mut empty = !(near | near >> 1) >> 10 & LOW_BITS & ((4 << (4 * reach)) - 1);
            let farthest = point.along($direction, -(reach as i32));
            while empty != 0 {
                let bit = empty.trailing_zeros();
                empty &= empty - 1;
                let (other, pattern) =
                    (farthest.along($direction, bit as i32 / 2), tables.pattern_of((near >> bit) as usize));
                let cell = &mut cells[other];
                placed.cells[changed] = *cell;
                update.changes[changed] = Change { point: other, previous_slot: cell.slot, old_row: cell.rows[$direction], new_row: pattern.row };
                cell.slot = first_slot + changed as u16;
                note_threats(other, cell.set($direction, pattern, tables));
                changed += 1;
            }
        )*};
    }
    // A loop for each direction turns its shifts into constants.
    along!(0 1 2 3);
    placed.far.clear();
    if tables.reach == REACH {
        let mut rays = rays_to_fifth_points(&board.lines, lines);
        while rays != 0 {
            let ray = rays.trailing_zeros() as usize;
            rays &= rays - 1;
            let (direction, steps) = (ray / 2, [-1, 1][ray % 2] * REACH as i32);
            let (line, at) = lines[direction];
            let pattern = tables
                .pattern(board.lines[direction][line], at.wrapping_add_signed(steps as isize));
            let other = point.along(direction, steps);
            placed.far.push((other, cells[other]));
            note_threats(other, cells[other].set(direction, pattern, tables));
        }
    }
    (update.changed, board.counts) = (changed, counts);
}

/// A bit for each of a stone's eight rays on which it may change the fifth point's shapes. That point
/// is empty, and the four between could be part of a five: they hold stones of just one colour.
#[inline(always)]
fn rays_to_fifth_points(lines: &[[u64; 2 * STRIDE]; 4], through: [(usize, usize); 4]) -> u32 {
    let mut rays = 0;
    for (direction, (line, at)) in through.into_iter().enumerate() {
        let near = lines[direction][line] >> (2 * (at - REACH));
        for (side, (fifth, between)) in [(0, 1), (2 * REACH, REACH + 1)].into_iter().enumerate() {
            let between = near >> (2 * between) & 0xff;
            let has_one_color = (between & LOW_BITS != 0) != (between & !LOW_BITS != 0);
            let is_open = near >> (2 * fifth) & 3 == EMPTY;
            rays |= u32::from(has_one_color & is_open) << (2 * direction + side);
        }
    }
    rays
}
