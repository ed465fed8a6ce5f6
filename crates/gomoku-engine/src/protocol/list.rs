//! The points that follow `BOARD` and its like, a line each.

use std::time::Instant;

use super::stones::{Field, Stones};
use crate::wire;

/// A list that has not reached its `DONE`.
pub(super) struct List {
    pub(super) command: String,
    pub(super) opened: Instant,
    /// The points so far, or the first thing wrong with them.
    pub(super) stones: Result<Stones, String>,
}

impl List {
    pub(super) fn add(&mut self, line: &str) {
        let Ok(stones) = &mut self.stones else { return };
        let (x, y, field) = match (self.command == "SWAP2BOARD", wire::numbers(line).as_deref()) {
            // Some managers add a field to a Swap2 stone, though its place in the list says all.
            (true, Some(&[x, y] | &[x, y, 1 | 2])) | (false, Some(&[x, y, 1])) => {
                (x, y, Field::Own)
            }
            (false, Some(&[x, y, 2])) => (x, y, Field::Opponent),
            (false, Some(&[x, y, 3])) => (x, y, Field::Blocked),
            (_, Some([])) => return,
            (is_swap2, _) => {
                let form = if is_swap2 { "x,y" } else { "x,y,f with f from 1 to 3" };
                self.stones = Err(format!("expected {form}, not {line:?}"));
                return;
            }
        };
        if let Err(cause) = stones.point(x, y).and_then(|square| stones.place(square, field)) {
            self.stones = Err(cause);
        }
    }
}
