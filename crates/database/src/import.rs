//! Adds games, in batches that each go in whole or not at all.

use anyhow::Result;
use octoray_api::gomoku::{IndexedGame, year_of};
use octoray_gomoku::Rule;
use octoray_gomoku::index::Key;
use octoray_gomoku::record::{Format, Record, Verdict};
use octoray_grid::text::fold;
use rusqlite::{Connection, Row, params};

use crate::Database;
use crate::facts::{Fact, Facts};
use crate::visit::Visit;

/// A batch ends at this many positions, which take 16 bytes each until then.
const BATCH_VISITS: usize = 8_000_000;
const CACHE_KIB: i64 = 128 << 10;

/// Whether a game was new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// It has been added.
    New,
    /// The database had it already.
    Duplicate,
}

/// An import under way. Dropping it leaves out the batch that was not [finished](Import::finish).
pub struct Import {
    connection: Connection,
    facts: Facts,
    visits: Vec<(Key, Visit)>,
}

/// What a record states of its game. What it leaves unsaid is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) black: String,
    pub(crate) white: String,
    pub(crate) event: String,
    pub(crate) round: String,
    pub(crate) date: String,
    result: String,
    rule: String,
}

impl Header {
    pub(crate) const COLUMNS: &str = "black, white, event, round, date, result, rule";

    pub(crate) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (black, white, event, round, date, result, rule) = row.try_into()?;
        Ok(Self { black, white, event, round, date, result, rule })
    }

    pub(crate) fn result(&self) -> Option<Verdict> {
        serde_json::from_value(self.result.as_str().into()).ok()
    }

    pub(crate) fn rule(&self) -> Option<Rule> {
        self.rule.parse().ok()
    }

    /// All that either states, unless they disagree.
    fn join(&self, other: &Self) -> Option<Self> {
        let join = |a: &String, b: &String| match (a.is_empty(), b.is_empty()) {
            (true, _) => Some(b.clone()),
            (_, is_blank) => (is_blank || searchable(a) == searchable(b)).then(|| a.clone()),
        };
        Some(Self {
            black: join(&self.black, &other.black)?,
            white: join(&self.white, &other.white)?,
            event: join(&self.event, &other.event)?,
            round: join(&self.round, &other.round)?,
            date: join(&self.date, &other.date)?,
            result: join(&self.result, &other.result)?,
            rule: join(&self.rule, &other.rule)?,
        })
    }
}

/// `text` without regard to case, width, spacing or punctuation.
pub(crate) fn searchable(text: &str) -> String {
    fold(text).to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

impl Import {
    /// Holds the database against other imports.
    pub fn begin(Database { connection }: Database) -> Result<Self> {
        connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
        connection.execute_batch("BEGIN IMMEDIATE")?;
        Ok(Self { facts: Facts::load(&connection)?, connection, visits: Vec::new() })
    }

    /// Adds `game`, which is `record` from the file `source`.
    ///
    /// It is a duplicate of a game with the same lines, in any orientation, unless their headers
    /// disagree. Whatever more a duplicate states or notes is kept.
    pub fn add(
        &mut self,
        game: &IndexedGame,
        record: &Record,
        names_rule: bool,
        source: &str,
    ) -> Result<Sighting> {
        let info = game.info.clone();
        let result = serde_json::to_value(info.result)?.as_str().unwrap_or_default().to_owned();
        let rule = if names_rule { game.rule.name() } else { "" }.to_owned();
        let header = Header {
            black: info.black,
            white: info.white,
            event: info.event,
            round: info.round,
            date: info.date,
            result,
            rule,
        };
        let (id, header, sighting) = match self.twin(game.index.print, &header)? {
            Some((id, header)) => (id, header, Sighting::Duplicate),
            None => (self.insert(game, record, source)?, header, Sighting::New),
        };
        self.describe(id, &header)?;
        let mut note =
            self.connection.prepare_cached("INSERT OR IGNORE INTO notes VALUES (?, ?, ?, ?)")?;
        for it in &game.index.notes {
            note.execute(params![it.key as i64, it.next.unwrap_or(0) as i64, id, it.text])?;
        }
        drop(note);
        if self.visits.len() >= BATCH_VISITS {
            self.commit()?;
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
            self.facts = Facts::load(&self.connection)?;
        }
        Ok(sighting)
    }

    /// Stores the last batch.
    pub fn finish(mut self) -> Result<()> {
        self.commit()
    }

    fn twin(&self, print: Key, header: &Header) -> Result<Option<(u32, Header)>> {
        let mut ids = self.connection.prepare_cached("SELECT id FROM games WHERE print = ?")?;
        for id in ids.query_map([print as i64], |row| row.get(0))? {
            let id = id?;
            if let Some(joined) = header_of(&self.connection, id)?.join(header) {
                return Ok(Some((id, joined)));
            }
        }
        Ok(None)
    }

    fn insert(&mut self, game: &IndexedGame, record: &Record, source: &str) -> Result<u32> {
        let sql = "INSERT INTO games VALUES (NULL, ?, ?, '', '', '', '', '', '', '', ?)";
        let (sgf, _) = record.export(Format::Sgf)?;
        let id = self.connection.prepare_cached(sql)?.insert(params![
            game.index.print as i64,
            source,
            sgf
        ])?;
        let id = u32::try_from(id)?;
        for (number, line) in game.index.lines.iter().enumerate() {
            let is_played = game.is_played && number == 0;
            let visit =
                |at: usize| (line[at], Visit::new(id, is_played, line.get(at + 1).copied()));
            self.visits.extend((0..line.len()).map(visit));
        }
        Ok(id)
    }

    fn describe(&mut self, id: u32, header: &Header) -> Result<()> {
        let Header { black, white, event, round, date, result, rule } = header;
        let sql =
            format!("UPDATE games SET ({}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?", Header::COLUMNS);
        self.connection
            .prepare_cached(&sql)?
            .execute(params![black, white, event, round, date, result, rule, id])?;
        let players = [self.player(black)?, self.player(white)?];
        let (rule, year) =
            (header.rule().unwrap_or_default().code() as u8, year_of(date).unwrap_or(0));
        self.facts.set(id, Fact { result: header.result(), rule, year, players });
        Ok(())
    }

    fn player(&self, name: &str) -> Result<u32> {
        let name = [searchable(name)];
        self.connection
            .prepare_cached("INSERT OR IGNORE INTO players (name) VALUES (?)")?
            .execute(name.clone())?;
        Ok(self
            .connection
            .prepare_cached("SELECT id FROM players WHERE name = ?")?
            .query_row(name, |row| row.get(0))?)
    }

    /// In the order of their keys, positions go in several times faster.
    fn commit(&mut self) -> Result<()> {
        let mut visits = std::mem::take(&mut self.visits);
        visits.sort_unstable();
        visits.dedup();
        let mut append = self.connection.prepare(
            "INSERT INTO positions VALUES (?, ?)
             ON CONFLICT DO UPDATE SET visits = CAST(visits || excluded.visits AS BLOB)",
        )?;
        for same in visits.chunk_by(|a, b| a.0 == b.0) {
            let bytes: Vec<_> = same.iter().flat_map(|(_, visit)| visit.to_bytes()).collect();
            append.execute(params![same[0].0 as i64, bytes])?;
        }
        self.facts.save(&self.connection)?;
        Ok(self.connection.execute_batch("COMMIT")?)
    }
}

pub(crate) fn header_of(connection: &Connection, id: u32) -> Result<Header> {
    let sql = format!("SELECT {} FROM games WHERE id = ?", Header::COLUMNS);
    Ok(connection.prepare_cached(&sql)?.query_row([id], Header::read)?)
}
