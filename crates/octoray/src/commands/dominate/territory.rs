//! How a placement shares out the board.

use octoray_domination::Board;
use octoray_grid::Square;

/// For each square, the index of the nearest of `pieces` that covers it. The earlier wins a tie.
pub(crate) fn owners(board: &Board, pieces: impl Iterator<Item = Square>) -> Vec<Option<usize>> {
    let mut nearest = vec![None; board.size().area()];
    for (index, piece) in pieces.enumerate() {
        for seen in board.covered_by(piece) {
            let claim = (piece.x.abs_diff(seen.x).pow(2) + piece.y.abs_diff(seen.y).pow(2), index);
            let held = &mut nearest[board.size().index(seen)];
            *held = Some(held.map_or(claim, |held| claim.min(held)));
        }
    }
    nearest.into_iter().map(|claim| claim.map(|(_, index)| index)).collect()
}
