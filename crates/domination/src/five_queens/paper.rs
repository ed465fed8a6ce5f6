//! What the paper prints. Everything else is computed from this.

use octoray_grid::Square;
use octoray_grid::Symmetry::{self, *};

/// The three basic solutions, each with the symmetries in the order of the paper's figures.
pub(super) const BASIC: [([u32; 5], [Symmetry; 8]); 3] = [
    (
        [44, 63, 56, 37, 25],
        [
            Identity,
            AntiTranspose,
            MirrorColumns,
            ThreeQuarterTurn,
            Transpose,
            HalfTurn,
            MirrorRows,
            QuarterTurn,
        ],
    ),
    (
        [44, 65, 36, 23, 52],
        [
            Identity,
            Transpose,
            MirrorRows,
            ThreeQuarterTurn,
            AntiTranspose,
            HalfTurn,
            MirrorColumns,
            QuarterTurn,
        ],
    ),
    (
        [44, 56, 37, 18, 25],
        [
            Identity,
            AntiTranspose,
            ThreeQuarterTurn,
            MirrorColumns,
            HalfTurn,
            Transpose,
            QuarterTurn,
            MirrorRows,
        ],
    ),
];

/// The first queen.
pub(super) const FIRST: u32 = 44;
/// The squares said to tie for the second queen.
pub(super) const SECOND: [u32; 6] = [63, 65, 56, 36, 67, 76];
/// The second queens said to lead to no solution.
pub(super) const DEAD_ENDS: [u32; 2] = [67, 76];

/// The square that the paper writes as two digits, column then row.
pub(super) fn square(digits: u32) -> Square {
    Square::new(digits / 10 - 1, digits % 10 - 1)
}

/// Queens in the paper's notation, such as `A44B63`, which suits boards up to 9x9.
pub fn notation(squares: &[Square]) -> String {
    ('A'..='Z').zip(squares).map(|(letter, &square)| lettered(letter, square)).collect()
}

/// One queen in the paper's notation.
pub(super) fn lettered(queen: char, square: Square) -> String {
    format!("{queen}{}{}", square.x + 1, square.y + 1)
}
