//! The trainer: sets of puzzles, tries and hints, a player's progress, and the lesson.

use octoray_gomoku::index::Key;
use octoray_gomoku::record::{Collection, Options};
use octoray_gomoku::{Color, Position, Rule};
use octoray_gomoku_engine::puzzle::{self, Attempt, Card, Grade, Hint, Progress, Puzzle, Task};
use octoray_grid::{Message, Size, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::players::Build;
use super::{OpenRequest, Start};
use crate::{Context, Result, Warnings, messages};

/// `docs/gomoku-puzzles.md` has the commands that make this file.
const BUILT_IN: &[u8] = include_bytes!("built-in.sgf");

/// The puzzles that come with Octoray.
pub fn built_in_puzzles() -> Result<Vec<Puzzle>> {
    Ok(puzzles_of(&Collection::load(BUILT_IN, Options::default())?)?.0)
}

/// Each problem of `collection`, and what is doubtful in them. Having none is an error.
pub fn puzzles_of(collection: &Collection) -> Result<(Vec<Puzzle>, Vec<Message>)> {
    let (mut puzzles, mut warnings) = (Vec::new(), Vec::new());
    for at in 0..collection.len() {
        let puzzle = collection.game(at).and_then(|(record, doubts)| {
            warnings.extend(doubts.into_iter().map(|it| messages::of_game(at + 1, it)));
            Puzzle::from_record(&record).ok_or_else(messages::not_a_problem)
        });
        match puzzle {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(fault) => warnings.push(messages::of_game(at + 1, fault)),
        }
    }
    puzzle::tell_apart(&mut puzzles);
    match warnings.last() {
        Some(fault) if puzzles.is_empty() => Err(fault.clone().into()),
        _ => Ok((puzzles, warnings)),
    }
}

/// A position, with the keys that a game's request has.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagram {
    /// The board.
    pub size: Size,
    /// What wins.
    pub rule: Rule,
    /// The stones, and whose turn it is.
    pub setup: Start,
}

impl From<&Position> for Diagram {
    fn from(position: &Position) -> Self {
        let of = |side| position.stones().filter(|it| it.1 == side).map(|it| it.0).collect();
        let setup = Start {
            black: of(Color::Black),
            white: of(Color::White),
            to_move: Some(position.to_move()),
        };
        Self { size: position.size(), rule: position.rule(), setup }
    }
}

/// A puzzle, without its solution.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Problem {
    /// Where it starts.
    pub diagram: Diagram,
    /// What the side to move must do.
    pub task: Task,
    /// Its key and rating.
    pub card: Card,
    /// Whom it suits, if it has a rating.
    pub grade: Option<Grade>,
    /// What its author says of it.
    pub comment: String,
}

/// A set of puzzles.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Problems {
    /// At least one.
    pub problems: Vec<Problem>,
    /// What was skipped or guessed.
    #[serde(flatten)]
    pub warnings: Warnings,
}

impl Problems {
    /// `puzzles` as a reply.
    pub fn new(puzzles: Vec<Puzzle>, warnings: Vec<Message>) -> Self {
        let problem = |puzzle: Puzzle| Problem {
            diagram: Diagram::from(&puzzle.position),
            task: puzzle.task,
            card: puzzle.card(),
            grade: puzzle.rating.map(Grade::of),
            comment: puzzle.comment,
        };
        Self {
            problems: puzzles.into_iter().map(problem).collect(),
            warnings: warnings.into_iter().collect(),
        }
    }
}

/// Reads a file of problems in any record format.
pub fn open_problems(bytes: &[u8], request: &OpenRequest) -> Result<Problems> {
    let collection = Collection::load(bytes, request.options()?)?;
    let (puzzles, warnings) = puzzles_of(&collection)?;
    Ok(Problems::new(puzzles, [collection.warnings(), &warnings].concat()))
}

/// A move in a puzzle.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AttemptRequest {
    /// What it should do.
    pub task: Task,
    /// The move.
    pub square: Square,
}

/// Judges `square` by `task`, and gives the computer's answer to it.
pub fn attempt(
    position: &Position,
    task: Task,
    square: Square,
    ctx: &Context<'_>,
) -> Result<Attempt> {
    position.check_move(square)?;
    Ok(judge(ctx).lend_engine(ctx, |engine| {
        puzzle::attempt(engine, position, task, square, &ctx.cancel)
    })??)
}

/// What hints are wanted for.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HintRequest {
    /// What the side to move must do.
    pub task: Task,
}

/// The hints for `task` in `position`.
pub fn hint(position: &Position, task: Task, ctx: &Context<'_>) -> Result<Hint> {
    let hint = judge(ctx)
        .lend_engine(ctx, |engine| puzzle::hint(engine, position, task, &ctx.cancel))??;
    Ok(hint.ok_or_else(messages::no_turn)?)
}

/// The same move always gets the same verdict.
fn judge(ctx: &Context<'_>) -> Build {
    Build::analyst(ctx).repeatable()
}

/// A player's progress, and what has happened since.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TrainRequest {
    /// As the last reply gave it, or else a new player's.
    pub progress: Option<Progress>,
    /// A result to add to it.
    pub result: Option<PuzzleResult>,
    /// The puzzles to choose the next from.
    pub set: Vec<Card>,
    /// The key of the one that was shown last.
    pub last: Option<Key>,
}

/// How a puzzle went.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PuzzleResult {
    /// Which it was.
    pub card: Card,
    /// Whether it was solved without a wrong move.
    pub solved: bool,
    /// How many hints were taken.
    pub hints: u8,
}

/// Where a player stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Training {
    /// What to keep for the next request.
    pub progress: Progress,
    /// The player's grade.
    pub grade: Grade,
    /// The place in the set of the puzzle to try next, from 0, unless all are solved.
    pub next: Option<usize>,
}

/// Adds a result to a player's progress, and chooses the next puzzle.
pub fn train(request: TrainRequest, ctx: &Context<'_>) -> Result<Training> {
    let mut progress = request.progress.unwrap_or_default();
    progress.check()?;
    if let Some(PuzzleResult { card, solved, hints }) = request.result {
        progress.record(card, solved, hints);
    }
    let next = progress.next(&request.set, request.last, ctx.seed);
    Ok(Training { grade: Grade::of(progress.rating), progress, next })
}

/// One step of the lesson.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Exercise {
    /// What is on the board.
    pub diagram: Diagram,
    /// What it teaches, and which point it asks for.
    pub question: Message,
    /// The points that are right.
    pub answers: Vec<Square>,
    /// Whether the answer is played, and not only pointed out.
    pub is_played: bool,
    /// What to remember.
    pub moral: Message,
}

/// The lesson on fours, threes and forbidden points.
pub fn lesson() -> Vec<Exercise> {
    let exercise = |puzzle::Exercise { position, question, answers, is_played, moral, .. }| {
        Exercise { diagram: Diagram::from(&position), question, answers, is_played, moral }
    };
    puzzle::lesson().into_iter().map(exercise).collect()
}
