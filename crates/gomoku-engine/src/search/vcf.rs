//! Wins that need little search: those on the board already, and those by continuous fours.

use crate::board::{Board, Point, Points, Threat};

/// A search by fours gives up after this many, since it runs at nearly every node.
const FOURS_TRIED: u32 = 60;

/// The plies to a five that the side to move, who faces no four, can force with its next move.
pub(crate) fn immediate_win(board: &mut Board) -> Option<i32> {
    let mover = board.to_move();
    if board.can_open_four(mover) {
        return Some(3);
    }
    // The block of a four-three cannot be a four itself if the opponent has none to make.
    let is_plain = board.rule().closed_five_wins() && !board.has_fouls(mover);
    let wins = is_plain
        && board.has(mover, Threat::FourThree)
        && !board.has(mover.opponent(), Threat::Four);
    wins.then_some(5)
}

/// A quick search for a victory by continuous fours (VCF).
/// It misses those whose fours do not build on each other.
pub(crate) struct Vcf<'a> {
    board: &'a mut Board,
    tried: u32,
}

impl<'a> Vcf<'a> {
    /// The first move and the plies to five, if found, and the number of fours tried.
    /// The side to move must face no four.
    pub(crate) fn search(board: &'a mut Board) -> (Option<(Point, i32)>, u32) {
        let mut fours = Self { board, tried: 0 };
        (fours.attack(None), fours.tried)
    }

    /// Whether the side to move has any four that a search might try.
    pub(crate) fn may_win(board: &Board) -> bool {
        let attacker = board.to_move();
        board.has(attacker, Threat::FourPlus)
            || board.has_fouls(attacker.opponent()) && board.has(attacker, Threat::Four)
    }

    /// The fours that lead on from `previous`, and against Black in Renju those whose block may be forbidden.
    fn find_fours(&mut self, previous: Option<Point>, fours: &mut Points) {
        let (attacker, mut traps) = (self.board.to_move(), Points::new());
        // A four's block is another point where the attacker would make a four.
        if self.board.has_fouls(attacker.opponent()) {
            self.board.for_points_with(attacker, Threat::Four, |point| traps.push(point));
            traps.retain(|point| self.board.is_forbidden(attacker.opponent(), *point));
        }
        let least = if traps.is_empty() { Threat::FourPlus } else { Threat::Four };
        self.board.for_points_with(attacker, least, |point| {
            let leads_on = self.board.threat(attacker, point) >= Threat::FourPlus
                && previous.is_none_or(|previous| point.is_in_line_with(previous));
            if leads_on || traps.iter().any(|&trap| trap != point && trap.is_in_line_with(point)) {
                fours.push(point);
            }
        });
        self.board.drop_forbidden(attacker, fours);
    }

    fn attack(&mut self, previous: Option<Point>) -> Option<(Point, i32)> {
        let attacker = self.board.to_move();
        if !Self::may_win(self.board) {
            return None;
        }
        let mut moves = Points::new();
        self.find_fours(previous, &mut moves);
        moves.sort_unstable_by_key(|&point| {
            (std::cmp::Reverse(self.board.threat(attacker, point)), point)
        });
        moves.iter().find_map(|&point| Some((point, self.try_four(point, point)?)))
    }

    fn try_four(&mut self, four: Point, anchor: Point) -> Option<i32> {
        if self.tried >= FOURS_TRIED {
            return None;
        }
        self.tried += 1;
        self.board.play(four);
        let longest = self.board.blocks().iter().try_fold(1, |longest, &block| {
            self.board.play(block);
            let plies = self.after_block(anchor);
            self.board.undo();
            Some(longest.max(plies?))
        });
        self.board.undo();
        longest.map(|plies| plies + 2)
    }

    fn after_block(&mut self, anchor: Point) -> Option<i32> {
        let attacker = self.board.to_move();
        if !self.board.has(attacker.opponent(), Threat::Five) {
            return immediate_win(self.board).or_else(|| Some(self.attack(Some(anchor))?.1));
        }
        let mut blocks = self.board.blocks();
        blocks.retain(|point| self.board.threat(attacker, *point) >= Threat::Four);
        blocks.iter().find_map(|&block| self.try_four(block, anchor))
    }
}

#[cfg(test)]
mod tests {
    use octoray_gomoku::{Game, Rule};
    use octoray_grid::Size;

    use super::*;

    #[test]
    fn in_renju_a_lone_four_wins_if_its_block_is_forbidden() {
        // White has h3 to h5, closed at h2. Black's h7 would make two threes, or two fours.
        for moves in ["h2h3f7h4g7h5i8a1j9o1a15", "h2h3e7h4f7h5g7d7i8l11j9a1k10"] {
            let first_move = |rule| {
                let game = Game::parse(moves, Size::square(15), rule).unwrap();
                let (win, _) = Vcf::search(&mut Board::new(game.position()));
                win.map(|(point, plies)| (point.square().to_string(), plies))
            };
            assert_eq!(first_move(Rule::Renju), Some(("h6".to_owned(), 3)), "{moves}");
            assert_eq!(first_move(Rule::Freestyle), None, "{moves}");
        }
    }
}
