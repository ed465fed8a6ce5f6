//! Gomoku records.

use octoray_api::gomoku::{Heading, IndexedGame};
use octoray_api::messages;
use octoray_gomoku::opening;
use octoray_gomoku::record::{self, Collection, Format, Options};
use pyo3::prelude::*;

use crate::convert::{self, OrRaise, to_python};
use crate::gomoku::Contest;

/// The games of one file.
#[pyclass(frozen, module = "octoray._native")]
pub(crate) struct Records(Collection);

#[pymethods]
impl Records {
    #[new]
    fn new(
        py: Python<'_>,
        data: &[u8],
        rule: Option<&str>,
        size: Option<&str>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let (rule, size) = (rule.map(str::parse).transpose(), size.map(str::parse).transpose());
        let options = Options::new(rule.or_raise()?, size.or_raise()?);
        let options = options.with_encoding(convert::encoding(encoding)?);
        let collection = py.detach(|| Collection::load(data, options)).or_raise()?;
        convert::warn(py, collection.warnings())?;
        Ok(Self(collection))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn open(&self, py: Python<'_>, index: usize) -> PyResult<Record> {
        let (record, warnings) = self.0.game(index).or_raise()?;
        convert::warn(py, &warnings)?;
        Ok(Record { record, format: self.0.format(), names_rule: self.0.names_rule(index) })
    }
}

/// One game or library.
#[pyclass(frozen, eq, module = "octoray._native")]
#[derive(PartialEq)]
pub(crate) struct Record {
    pub(crate) record: record::Record,
    /// The format that it was read from, which tells a library from a game.
    pub(crate) format: Format,
    /// Whether its rule is more than a default.
    pub(crate) names_rule: bool,
}

impl Record {
    /// `None` if it has no moves.
    pub(crate) fn indexed(&self) -> Option<IndexedGame> {
        IndexedGame::new(&self.record, 1, self.format)
    }
}

#[pymethods]
impl Record {
    fn heading(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        to_python(py, &Heading::from(&self.record.info))
    }

    fn main_line(&self) -> Contest {
        Contest::begin(opening::Contest::resume(&self.record.game()))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        write(py, &self.record, format)
    }

    fn library(&self, py: Python<'_>, encoding: Option<&str>) -> PyResult<Vec<u8>> {
        let (bytes, lost) = self.record.to_library(convert::encoding(encoding)?).or_raise()?;
        convert::warn(py, &lost)?;
        Ok(bytes)
    }

    fn merge(&self, py: Python<'_>, others: Vec<Py<Self>>) -> PyResult<Self> {
        let mut record = self.record.clone();
        for other in &others {
            py.detach(|| record.merge(&other.get().record)).or_raise()?;
            py.check_signals()?;
        }
        Ok(Self { record, format: Format::RenLib, names_rule: self.names_rule })
    }
}

pub(crate) fn write(py: Python<'_>, record: &record::Record, format: &str) -> PyResult<String> {
    let format = Format::from_extension(format).ok_or_else(messages::unknown_format).or_raise()?;
    let (text, lost) = record.export(format).or_raise()?;
    convert::warn(py, &lost)?;
    Ok(text)
}
