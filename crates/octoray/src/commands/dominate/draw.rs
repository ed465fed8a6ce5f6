//! Pictures of plans, of pieces, and of what each piece covers.

use anyhow::{Result, ensure};
use octoray_domination::{Board, Cell, Piece};
use octoray_grid::picture::{self, Mark, Picture, Tint};
use octoray_grid::{Direction, Square};

use super::territory;
use crate::common::{Album, PictureArgs};

/// Wider boards are of no use as text.
const MAX_TEXT_SIDE: u32 = 200;
/// A gallery stops at this many squares in all.
const MAX_GALLERY_SQUARES: usize = 1_000_000;
const COLOURS: usize = 8;

/// Refuses a picture of a graph before any work is done.
pub(super) fn check_drawable(board: &Board, picture: &PictureArgs) -> Result<()> {
    ensure!(board.graph().is_none() || !picture.wanted(), "--svg and --png cannot draw a graph");
    Ok(())
}

/// Whether the board is worth printing in a terminal.
pub(super) fn suits_text(board: &Board) -> bool {
    board.graph().is_none() && board.size().width.max(board.size().height) <= MAX_TEXT_SIDE
}

/// The plan with pieces on `squares`.
pub(super) fn pieces(board: &Board, squares: &[Square]) -> Picture {
    let size = board.size();
    let is_open = board.plan().is_some_and(|plan| plan.is_open());
    let mut picture = if is_open { Picture::chequered(size) } else { Picture::plan(size) };
    for square in size.squares() {
        match board.cell(square) {
            Cell::Wall => picture.wall(square),
            Cell::WatchOnly => picture.no_piece(square),
            Cell::StandOnly => picture.unwatched(square),
            _ => continue,
        };
    }
    let piece = match board.rules().piece {
        Piece::Rook => picture::Piece::Rook,
        Piece::Bishop => picture::Piece::Bishop,
        Piece::King => picture::Piece::King,
        Piece::Knight => picture::Piece::Knight,
        _ => picture::Piece::Queen,
    };
    for &square in squares {
        picture.piece(square, piece);
    }
    picture
}

/// [`pieces`], each with its rays, and each square in the colour of the nearest that covers it.
pub(super) fn coverage(board: &Board, squares: &[Square]) -> Picture {
    let size = board.size();
    let mut picture = pieces(board, squares);
    let owners = territory::owners(board, squares.iter().copied());
    let colours = colours(board, &owners, squares.len());
    for (square, owner) in size.squares().zip(owners) {
        if let Some(owner) = owner {
            picture.tint(square, Tint::Series(colours[owner]));
        } else if board.cell(square).needs_watching() {
            picture.tint(square, Tint::Bad).mark(square, Mark::Cross);
        }
    }
    for (&piece, &colour) in squares.iter().zip(&colours) {
        for end in ray_ends(board, piece) {
            picture.line(piece, end, Tint::Series(colour));
        }
    }
    picture
}

/// A colour for each piece, as far as can be unlike those of the squares beside its own.
fn colours(board: &Board, owners: &[Option<usize>], pieces: usize) -> Vec<usize> {
    let size = board.size();
    let mut neighbours = vec![Vec::new(); pieces];
    for (square, owner) in size.squares().zip(owners) {
        let around = Direction::ALL.into_iter().filter_map(|way| size.step(square, way));
        if let &Some(owner) = owner {
            let others = around.filter_map(|at| owners[size.index(at)]);
            neighbours[owner].extend(others.filter(|&other| other < owner));
        }
    }
    let mut colours: Vec<usize> = Vec::new();
    for (piece, earlier) in neighbours.iter().enumerate() {
        let clashes =
            |colour: &usize| earlier.iter().filter(|&&other| colours[other] == *colour).count();
        let candidates = (piece..piece + COLOURS).map(|colour| colour % COLOURS);
        colours.push(candidates.min_by_key(clashes).unwrap_or(0));
    }
    colours
}

/// The far end of each ray, up to the edge, or each square that a knight can jump to.
fn ray_ends(board: &Board, piece: Square) -> Vec<Square> {
    let mut seen = board.covered_by(piece);
    if board.rules().piece == Piece::Knight {
        seen.retain(|to| to.x.abs_diff(piece.x) * to.y.abs_diff(piece.y) == 2);
        return seen;
    }
    seen.sort_unstable();
    let end =
        |way| board.size().ray(piece, way).take_while(|at| seen.binary_search(at).is_ok()).last();
    Direction::ALL.into_iter().filter_map(end).collect()
}

/// An album for a list of placements on `board`.
pub(super) fn album<'a>(board: &Board, files: &'a PictureArgs) -> Result<Album<'a>> {
    check_drawable(board, files)?;
    Ok(Album::new(files, MAX_GALLERY_SQUARES / board.size().area()))
}

/// [`pieces`], with their `number` in a list below.
pub(super) fn numbered(board: &Board, squares: &[Square], number: u64) -> Picture {
    let mut picture = pieces(board, squares);
    picture.caption(number);
    picture
}
