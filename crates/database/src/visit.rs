//! One passage of a record through a position.

use octoray_gomoku::index::Key;

const IS_VARIATION: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    /// The game's id, and [`IS_VARIATION`].
    game: u32,
    /// The [`tag`] of the next position, or 0 where the line ends.
    pub(crate) next: u32,
}

/// Enough of a key to tell one position's successors apart.
pub(crate) fn tag(key: Key) -> u32 {
    (key as u32).max(1)
}

impl Visit {
    pub(crate) fn new(game: u32, is_played: bool, next: Option<Key>) -> Self {
        Self { game: if is_played { game } else { game | IS_VARIATION }, next: next.map_or(0, tag) }
    }

    pub(crate) fn game(self) -> u32 {
        self.game & !IS_VARIATION
    }

    /// Whether it is on a game's main line, and not in a variation or a library.
    pub(crate) fn is_played(self) -> bool {
        self.game & IS_VARIATION == 0
    }

    pub(crate) fn to_bytes(self) -> [u8; 8] {
        (u64::from(self.next) << 32 | u64::from(self.game)).to_le_bytes()
    }

    pub(crate) fn all_in(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let words = bytes.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it));
        words.map(|word| Self { game: word as u32, next: (word >> 32) as u32 })
    }
}
