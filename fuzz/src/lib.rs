//! What must hold of each parser, whatever its input. Each function is one fuzz target.

mod boards;
mod engine;
mod journal;
mod records;
mod tournament;

pub use boards::{diagram, fen, graph, plan, queens_board, square_list, squares, text};
pub use engine::{openings, protocol};
pub use journal::journal;
pub use records::{ccgc, link, moves, pgn, pos, position, psq, rec, renlib, rif, sav, sgf, status};
pub use tournament::tournament;
