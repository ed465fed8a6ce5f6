//! Looks up a position, and gives a game back.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use octoray_api::gomoku::{Heading, keys};
use octoray_gomoku::index::Key;
use octoray_gomoku::record::{Collection, Options, Record, Verdict};
use octoray_gomoku::{Ply, Position, Rule};
use rusqlite::OptionalExtension;
use serde::Serialize;

use crate::Database;
use crate::facts::{Fact, Facts};
use crate::import::{header_of, searchable};
use crate::visit::{Visit, tag};

/// The first positions may have a note from every game.
const MOST_NOTES: usize = 20;

/// Which games count.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Each word is part of one player's name.
    pub player: Option<String>,
    /// Games that name no rule are freestyle.
    pub rule: Option<Rule>,
    /// Games without a date have the year 0.
    pub years: Option<RangeInclusive<u16>>,
}

/// Games, and how they ended.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All of them, with a result or without.
    pub games: u32,
    /// Those that Black won.
    pub black: u32,
    /// Those that White won.
    pub white: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// How often it occurs in libraries and variations, which are no games.
    pub variations: u32,
}

impl Tally {
    fn count(&mut self, visit: Visit, fact: Fact) {
        if !visit.is_played() {
            self.variations += 1;
            return;
        }
        self.games += 1;
        self.black += u32::from(fact.result == Some(Verdict::Black));
        self.white += u32::from(fact.result == Some(Verdict::White));
        self.draws += u32::from(fact.result == Some(Verdict::Draw));
    }
}

/// What the database knows of a position.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The games that reach it.
    #[serde(flatten)]
    pub tally: Tally,
    /// Some of the different comments on it.
    pub comments: Vec<String>,
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// Some of the games and libraries, the latest first.
    pub list: Vec<Listed>,
}

/// A move that was played from a position.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Continuation {
    /// The move, in the orientation that was asked about.
    pub square: Ply,
    /// The games that play it.
    #[serde(flatten)]
    pub tally: Tally,
    /// What libraries write on its point.
    pub labels: Vec<String>,
    /// Those on the position after it.
    pub comments: Vec<String>,
}

/// A game or a library that reaches a position.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// What [`Database::game`] takes.
    pub id: u32,
    /// The file that it came from.
    pub source: String,
    /// Its players, event and result.
    #[serde(flatten)]
    pub info: Heading,
}

impl Database {
    /// What was played from `position`, with up to `listed` of the games.
    pub fn find(&self, position: &Position, filter: &Filter, listed: usize) -> Result<Found> {
        let _snapshot = self.connection.unchecked_transaction()?;
        let (keys, facts) = (keys(position), Facts::load(&self.connection)?);
        let admits = self.admission(filter)?;
        let sql = "SELECT visits FROM positions WHERE key = ?";
        let visits: Option<Vec<u8>> =
            self.connection.query_row(sql, [keys.key as i64], |row| row.get(0)).optional()?;

        let (mut tally, mut by_next, mut games) =
            (Tally::default(), BTreeMap::<u32, Tally>::new(), Vec::new());
        let mut previous = None;
        for visit in Visit::all_in(&visits.unwrap_or_default()) {
            let fact = facts.get(visit.game());
            if admits(fact) {
                by_next.entry(visit.next).or_default().count(visit, fact);
                // Two passes, or a fork, bring one record here twice.
                let record = (visit.game(), visit.is_played());
                if previous.replace(record) != Some(record) {
                    tally.count(visit, fact);
                    games.push(Reverse((fact.year, visit.game())));
                }
            }
        }

        let notes = |key, next| self.notes(key, next, |game| admits(facts.get(game)));
        let mut moves = Vec::new();
        for (square, key) in keys.moves {
            let (tally, labels) = (by_next.get(&tag(key)).copied(), notes(keys.key, key)?);
            if tally.is_some() || !labels.is_empty() {
                moves.push(Continuation {
                    square,
                    tally: tally.unwrap_or_default(),
                    labels,
                    comments: notes(key, 0)?,
                });
            }
        }
        moves.sort_by_key(|it| Reverse((it.tally.games, it.tally.variations)));
        if games.len() > 2 * listed {
            games.select_nth_unstable(2 * listed);
            games.truncate(2 * listed);
        }
        games.sort_unstable();
        games.dedup();
        let list = games.into_iter().take(listed).map(|Reverse((_, id))| self.listed(id));
        Ok(Found {
            tally,
            comments: notes(keys.key, 0)?,
            moves,
            list: list.collect::<Result<_>>()?,
        })
    }

    /// The game or library with this `id`.
    pub fn game(&self, id: u32) -> Result<Record> {
        let sql = "SELECT sgf FROM games WHERE id = ?";
        let sgf: Option<String> =
            self.connection.query_row(sql, [id], |row| row.get(0)).optional()?;
        let sgf = sgf.with_context(|| format!("the database has no game {id}"))?;
        let options = Options::new(header_of(&self.connection, id)?.rule(), None);
        let (mut record, _) = Collection::load(sgf.as_bytes(), options)?.game(0)?;
        let mut info = self.listed(id)?.info;
        info.name = std::mem::take(&mut record.info.name);
        record.info = info.into();
        Ok(record)
    }

    fn admission(&self, filter: &Filter) -> Result<impl Fn(Fact) -> bool> {
        let Filter { player, rule, years } = filter.clone();
        let players = player.map(|name| self.players_named(&name)).transpose()?;
        Ok(move |fact: Fact| {
            rule.is_none_or(|rule| rule.code() == u32::from(fact.rule))
                && years.as_ref().is_none_or(|years| years.contains(&fact.year))
                && players
                    .as_ref()
                    .is_none_or(|ids| fact.players.iter().any(|id| ids.binary_search(id).is_ok()))
        })
    }

    /// Their ids, in order.
    fn players_named(&self, name: &str) -> Result<Vec<u32>> {
        let words: Vec<_> = name.split([' ', ',']).map(searchable).collect();
        let mut statement = self.connection.prepare("SELECT id, name FROM players ORDER BY id")?;
        let matching = statement.query_map([], |row| {
            let name = row.get_ref(1)?.as_str()?;
            words.iter().all(|word| name.contains(word)).then(|| row.get(0)).transpose()
        })?;
        Ok(matching.filter_map(Result::transpose).collect::<Result<_, _>>()?)
    }

    /// The different notes on a position, or with `next` on a move from it.
    fn notes(&self, key: Key, next: Key, admits: impl Fn(u32) -> bool) -> Result<Vec<String>> {
        let mut statement = self
            .connection
            .prepare_cached("SELECT game, text FROM notes WHERE key = ? AND next = ?")?;
        let (mut rows, mut texts) = (statement.query([key as i64, next as i64])?, Vec::new());
        while texts.len() < MOST_NOTES
            && let Some(row) = rows.next()?
        {
            if admits(row.get(0)?) {
                let text = row.get(1)?;
                if !texts.contains(&text) {
                    texts.push(text);
                }
            }
        }
        Ok(texts)
    }

    fn listed(&self, id: u32) -> Result<Listed> {
        let source =
            self.connection
                .query_row("SELECT source FROM games WHERE id = ?", [id], |row| row.get(0))?;
        let (header, mut info) = (header_of(&self.connection, id)?, Heading::default());
        (info.result, info.black, info.white) = (header.result(), header.black, header.white);
        (info.event, info.round, info.date) = (header.event, header.round, header.date);
        Ok(Listed { id, source, info })
    }
}
