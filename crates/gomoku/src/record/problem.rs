//! What can go wrong in reading and writing, and the limits on input.

use super::Format;

/// The largest file that is read, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The most moves, setup stones and other properties in one file.
pub const MAX_NODES: usize = 20_000_000;
/// The most games in one file.
pub const MAX_GAMES: usize = 2_000_000;
/// The longest line of play, and the deepest nesting of variations or XML elements.
pub const MAX_DEPTH: usize = 10_000;

/// Why a record could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The text breaks its format.
    #[error("line {line}: {cause}")]
    Syntax {
        /// The place, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A RenLib library breaks its format.
    #[error("byte {offset} of the RenLib library: {cause}")]
    Library {
        /// The place, from 0.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The content is none of the formats.
    #[error("not a Gomoku record (a move string, .psq, SGF, RIF XML or RenLib .lib): {0}")]
    Unrecognised(String),
    /// The bytes are not text in any encoding.
    #[error(transparent)]
    Text(#[from] octoray_grid::text::TextError),
    /// A name was given that a kept SGF property cannot have.
    #[error("{0:?} is not the name of an SGF property that Octoray only keeps")]
    Property(String),
    /// The file holds no game.
    #[error("there is no game in it")]
    Empty,
    /// A stated limit is passed.
    #[error("over the limit of {limit} {unit}")]
    Limit {
        /// The most that is allowed.
        limit: usize,
        /// What is counted.
        unit: &'static str,
    },
    /// The game asked for is not in the file.
    #[error("there is no game {number}: the last is game {count}")]
    NoSuchGame {
        /// The game asked for, from 1.
        number: usize,
        /// How many there are.
        count: usize,
    },
    /// The board or its first stones break the rules.
    #[error(transparent)]
    Rules(#[from] crate::Error),
    /// The format is read but not written.
    #[error("{0} can be read but not written: use SGF, which holds as much")]
    ReadOnly(Format),
}

impl RecordError {
    /// A fault at byte `offset` of `text`.
    pub(super) fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = text.bytes().take(offset);
        Self::Syntax { line: before.filter(|&it| it == b'\n').count() + 1, cause: cause.into() }
    }
}

/// Something that was left out in reading or writing a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A move breaks the rules or cannot be read, so its line stops before it.
    #[error(
        "move {number}{}: {cause}; the {} stops before it",
        if *in_variation { " of a variation" } else { "" },
        if *in_variation { "variation" } else { "game" }
    )]
    IllegalMove {
        /// The move's place in its line, from 1.
        number: usize,
        /// Whether that line is off the main line.
        in_variation: bool,
        /// What is wrong with it.
        cause: String,
    },
    /// Further illegal moves, too many to list.
    #[error("{0} more variations stop before an illegal move")]
    MoreIllegalMoves(usize),
    /// Text above the record was skipped.
    #[error("skipped the title {0:?}")]
    Title(String),
    /// The file ends in the middle of a game.
    #[error("the file ends early, so the last game may be incomplete")]
    Truncated,
    /// Bytes follow the end of a library's tree.
    #[error("ignored {0} {unit} after the end of the library", unit = if *.0 == 1 { "byte" } else { "bytes" })]
    TrailingBytes(usize),
    /// The record names a rule that we do not know.
    #[error("unknown rule {0:?}; playing freestyle")]
    UnknownRule(String),
    /// The format written has no place for part of the record.
    #[error("{format} cannot hold {what}")]
    Lost {
        /// The format written.
        format: Format,
        /// What was left out or changed.
        what: String,
    },
}

pub(super) fn within(count: usize, limit: usize, unit: &'static str) -> Result<(), RecordError> {
    if count > limit { Err(RecordError::Limit { limit, unit }) } else { Ok(()) }
}

/// The start of `text`, short enough to quote.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().lines().next().unwrap_or_default().chars().take(40).collect()
}
