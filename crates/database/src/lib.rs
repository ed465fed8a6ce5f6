//! A position database, in one SQLite file. `docs/gomoku-database.md` describes its tables.
//!
//! ```
//! use octoray_api::gomoku::IndexedGame;
//! use octoray_database::{Database, Filter, Import};
//! use octoray_gomoku::record::{Collection, Format, Options};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("club.db");
//! let (record, _) = Collection::load(b"(;GM[4];B[hh];W[hg])", Options::default())?.game(0)?;
//! let game = IndexedGame::new(&record, 1, Format::Sgf).expect("it has moves");
//!
//! let mut import = Import::begin(Database::create(&path)?)?;
//! import.add(&game, &record, false, "club.sgf")?;
//! import.finish()?;
//! let found = Database::open(&path)?.find(record.game().position(), &Filter::default(), 10)?;
//! assert_eq!(found.tally.games, 1);
//! # anyhow::Ok(())
//! ```

mod facts;
mod import;
mod search;
mod visit;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

pub use import::{Import, Sighting};
pub use search::{Continuation, Filter, Found, Listed, Tally};

/// "OcRy", which tells our files from those of other programs.
const APPLICATION_ID: u32 = 0x4f63_5279;
const VERSION: u32 = 1;
/// How long to wait for another program's import to finish a batch.
const PATIENCE: Duration = Duration::from_secs(60);

const SCHEMA: &str = "
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, print INTEGER NOT NULL, source TEXT NOT NULL,
        black TEXT NOT NULL, white TEXT NOT NULL, event TEXT NOT NULL, round TEXT NOT NULL,
        date TEXT NOT NULL, result TEXT NOT NULL, rule TEXT NOT NULL, sgf TEXT NOT NULL
    );
    CREATE INDEX games_by_print ON games (print);
    CREATE TABLE positions (key INTEGER PRIMARY KEY, visits BLOB NOT NULL);
    CREATE TABLE notes (
        key INTEGER NOT NULL, next INTEGER NOT NULL, game INTEGER NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (key, next, game, text)
    ) WITHOUT ROWID;
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
    CREATE TABLE facts (bytes BLOB NOT NULL);
    INSERT INTO facts VALUES (x'');
";

/// An open database.
pub struct Database {
    connection: Connection,
}

impl Database {
    /// Opens the database at `path`, or makes one if there is no file.
    pub fn create(path: &Path) -> Result<Self> {
        Self::connect(path, OpenFlags::SQLITE_OPEN_CREATE)
    }

    /// Opens the database at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(
            path.exists(),
            "there is no database {}: make it with `octoray gomoku db add`",
            path.display()
        );
        Self::connect(path, OpenFlags::empty())
    }

    /// Even a reader asks to write, since it may have an interrupted import to roll back.
    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let connect = || {
            // A relative name could mean something else to SQLite, as `:memory:` does.
            let connection = Connection::open_with_flags(
                std::path::absolute(path)?,
                flags | OpenFlags::SQLITE_OPEN_READ_WRITE,
            )?;
            connection.busy_timeout(PATIENCE)?;
            let mut database = Self { connection };
            database.check_version().map(|()| database)
        };
        connect().with_context(|| format!("cannot open {}", path.display()))
    }

    fn check_version(&mut self) -> Result<()> {
        if header(&self.connection)? == [0; 3] {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if header(&transaction)? == [0; 3] {
                transaction.execute_batch(SCHEMA)?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            transaction.commit()?;
        }
        match header(&self.connection)? {
            [APPLICATION_ID, VERSION, _] => Ok(()),
            [APPLICATION_ID, version, _] => {
                bail!("it has version {version}, and needs a newer Octoray")
            }
            _ => bail!("it is another program's database"),
        }
    }
}

/// Whose file it is, its version, and how often its tables have changed.
fn header(connection: &Connection) -> Result<[u32; 3]> {
    let read = |name| match connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0)) {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            bail!("it is not a database; the database comes first, and then the games")
        }
        value => Ok(value? as u32),
    };
    Ok([read("application_id")?, read("user_version")?, read("schema_version")?])
}
