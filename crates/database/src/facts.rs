//! What a look-up needs to know of every game, packed into one value.
//!
//! The first moves belong to nearly every game, and reading a row for each would take ten times as long.

use anyhow::Result;
use octoray_gomoku::record::Verdict;
use rusqlite::Connection;

const BYTES: usize = 12;
const RESULTS: [Option<Verdict>; 4] =
    [None, Some(Verdict::Black), Some(Verdict::White), Some(Verdict::Draw)];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fact {
    pub(crate) result: Option<Verdict>,
    /// Its number in the Gomocup protocol.
    pub(crate) rule: u8,
    /// 0 if it is not known.
    pub(crate) year: u16,
    /// Black and White, as the table of players numbers them.
    pub(crate) players: [u32; 2],
}

/// A [`Fact`] for each game, by its id.
pub(crate) struct Facts(Vec<u8>);

impl Facts {
    pub(crate) fn load(connection: &Connection) -> Result<Self> {
        Ok(Self(connection.query_row("SELECT bytes FROM facts", [], |row| row.get(0))?))
    }

    pub(crate) fn save(&self, connection: &Connection) -> Result<()> {
        Ok(connection.execute("UPDATE facts SET bytes = ?", [&self.0]).map(drop)?)
    }

    pub(crate) fn get(&self, game: u32) -> Fact {
        let Some(&bytes) = self.0.as_chunks::<BYTES>().0.get(game as usize) else {
            return Fact::default();
        };
        let word = |at: usize| {
            u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
        };
        let result = RESULTS[usize::from(bytes[0]) % RESULTS.len()];
        Fact { result, rule: bytes[1], year: (word(0) >> 16) as u16, players: [word(4), word(8)] }
    }

    pub(crate) fn set(
        &mut self,
        game: u32,
        Fact { result, rule, year, players: [black, white] }: Fact,
    ) {
        let start = game as usize * BYTES;
        self.0.resize(self.0.len().max(start + BYTES), 0);
        let result = RESULTS.iter().position(|&it| it == result).unwrap_or_default() as u8;
        let bytes =
            [&[result, rule][..], &year.to_le_bytes(), &black.to_le_bytes(), &white.to_le_bytes()];
        self.0[start..start + BYTES].copy_from_slice(&bytes.concat());
    }
}
