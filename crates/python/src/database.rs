//! The position database.

use std::fmt::Display;
use std::path::PathBuf;

use octoray_database::{self as database, Filter, Import, Sighting};
use octoray_gomoku::record::Format;
use pyo3::prelude::*;

use crate::convert::{OrRaise, invalid_input, to_python};
use crate::gomoku::Contest;
use crate::records::Record;

/// Each call opens the file for itself, so any thread may make one.
#[pyclass(frozen, module = "octoray._native")]
pub(crate) struct Database(PathBuf);

/// Does `work` without the interpreter's lock.
fn detached<T: Send, E: Display + Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> PyResult<T> {
    py.detach(work).or_else(|error| invalid_input(py, format!("{error:#}"), "python.database"))
}

#[pymethods]
impl Database {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        detached(py, || database::Database::create(&path))?;
        Ok(Self(std::path::absolute(path)?))
    }

    /// Takes records, each with its source's name. Returns how many were new, known and empty.
    fn add(&self, py: Python<'_>, records: &Bound<'_, PyAny>) -> PyResult<(usize, usize, usize)> {
        let mut import = detached(py, || Import::begin(database::Database::open(&self.0)?))?;
        let (mut added, mut duplicates, mut empty) = (0, 0, 0);
        for item in records.try_iter()? {
            let (record, source): (Py<Record>, String) = match item {
                Ok(item) => item.extract()?,
                // What was read before a bad file or Ctrl-C is kept.
                Err(error) => return detached(py, || import.finish()).and(Err(error)),
            };
            let record = record.get();
            let add = |game| import.add(&game, &record.record, record.names_rule, &source);
            match detached(py, || record.indexed().map(add).transpose())? {
                Some(Sighting::New) => added += 1,
                Some(Sighting::Duplicate) => duplicates += 1,
                None => empty += 1,
            }
        }
        detached(py, || import.finish())?;
        Ok((added, duplicates, empty))
    }

    fn find(
        &self,
        py: Python<'_>,
        game: &Contest,
        player: Option<String>,
        rule: Option<&str>,
        years: Option<(u16, u16)>,
        listed: usize,
    ) -> PyResult<Py<PyAny>> {
        let (position, mut filter) = (game.contest.position(), Filter::default());
        (filter.player, filter.years) = (player, years.map(|(first, last)| first..=last));
        filter.rule = rule.map(str::parse).transpose().or_raise()?;
        let find = || database::Database::open(&self.0)?.find(position, &filter, listed);
        to_python(py, &detached(py, find)?)
    }

    fn game(&self, py: Python<'_>, id: u32) -> PyResult<Record> {
        let record = detached(py, || database::Database::open(&self.0)?.game(id))?;
        Ok(Record { record, format: Format::Sgf, names_rule: true })
    }
}
