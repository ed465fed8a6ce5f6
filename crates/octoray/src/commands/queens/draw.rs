//! Pictures of boards and solutions, and the options that ask for them.

use std::io::Write;

use anyhow::{Result, ensure};
use octoray_grid::Size;
use octoray_grid::picture::{Mark, Picture, Piece, Tint};
use octoray_queens::{Board, Clash, Solution};

use crate::common::{Album, Context, PictureArgs, output};

/// A caption longer than a solution of this side would not fit under its board.
const MAX_CAPTIONED_SIDE: u32 = 32;

/// The ways to see a result as a board.
#[derive(Debug, clap::Args)]
pub(super) struct Drawing {
    /// Draw each board in the terminal too
    #[arg(long, alias = "board")]
    boards: bool,
    #[command(flatten)]
    files: PictureArgs,
}

impl Drawing {
    /// Refuses, before any search, a board that is too large for what was asked.
    pub(super) fn check_side(&self, side: u32) -> Result<()> {
        let limit = Picture::MAX_SIDE;
        let wanted = self.boards || self.files.wanted();
        ensure!(!wanted || side <= limit, "only boards up to {limit}x{limit} can be drawn");
        Ok(())
    }

    /// Shows and saves the one board of a result.
    pub(super) fn show(&self, ctx: &Context, picture: impl Fn() -> Picture) -> Result<()> {
        if self.boards && !ctx.json() {
            output::line(picture().text())?;
        }
        self.files.save(|| picture().svg())
    }

    /// Starts on a result of many boards.
    pub(super) fn album(&self) -> Album<'_> {
        Album::new(&self.files, usize::MAX)
    }

    /// Shows one of many boards as it comes, and offers it to the album.
    pub(super) fn show_next(
        &self,
        ctx: &Context,
        out: &mut impl Write,
        album: &mut Album<'_>,
        picture: impl Fn() -> Picture,
    ) -> Result<()> {
        if self.boards && !ctx.json() {
            writeln!(out, "{}\n", picture().text())?;
        }
        album.add(|_| picture());
        Ok(())
    }
}

pub(super) fn solution(solution: &Solution) -> Picture {
    let mut picture = Picture::chequered(Size::square(solution.side()));
    for queen in solution.squares() {
        picture.piece(queen, Piece::Queen);
    }
    if solution.side() <= MAX_CAPTIONED_SIDE {
        picture.caption(solution);
    }
    picture
}

/// The board as given, with its clashes in red and the queens that a `completion` adds in green.
pub(super) fn board(board: &Board, clashes: &[Clash], completion: Option<&Solution>) -> Picture {
    let size = Size::square(board.side());
    let mut picture = Picture::chequered(size);
    let is_placed = |square| board.queens().binary_search(&square).is_ok();
    for square in size.squares().filter(|&it| board.forbids(it) && !is_placed(it)) {
        picture.wall(square);
    }
    for &queen in board.queens() {
        picture.piece(queen, Piece::Queen);
    }
    for added in completion.into_iter().flat_map(Solution::squares).filter(|&it| !is_placed(it)) {
        picture.piece(added, Piece::Queen).tint(added, Tint::Good);
    }
    for clash in clashes {
        for &queen in &clash.squares {
            picture.tint(queen, Tint::Bad).mark(queen, Mark::Ring);
        }
        if let [from, to] = clash.squares[..] {
            picture.line(from, to, Tint::Bad);
        }
    }
    picture
}
