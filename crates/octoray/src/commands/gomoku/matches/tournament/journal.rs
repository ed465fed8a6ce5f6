//! The file that lets a tournament carry on.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::super::appender::Appender;
use super::lines::{Entry, Header};
use crate::common::{files, output};

const MAX_BYTES: u64 = 1024 * files::MIB;

pub(super) struct Journal {
    file: Appender,
    name: String,
    header: Option<Header>,
    /// What followed the header when the file was opened.
    rest: Vec<u8>,
}

impl Journal {
    /// Opens or creates the file, and holds it against other runs. Nothing is written yet.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(path != "-", "a journal must be a file");
        let mut file = Appender::open(path)?;
        ensure!(file.lock(), "another tournament is using {name}");
        let mut bytes = file.read(MAX_BYTES)?;
        let rest = bytes.split_off(bytes.iter().position(|&it| it == b'\n').unwrap_or(bytes.len()));
        let header = (!bytes.is_empty() || !rest.is_empty())
            .then(|| Header::read(&bytes).with_context(|| name.clone()))
            .transpose()?;
        Ok(Self { file, name, header, rest })
    }

    pub(super) fn seed(&self) -> Option<u64> {
        Some(self.header.as_ref()?.seed)
    }

    /// The games so far of the tournament that `header` describes. A new journal begins with it.
    pub(super) fn resume(&mut self, header: &Header) -> Result<Vec<Entry>> {
        let Some(stored) = &self.header else {
            return self.append(header).map(|()| Vec::new());
        };
        if let Some(name) = stored.changed_in(header) {
            let what = if name == "engines" {
                "other engines".to_owned()
            } else {
                format!("another --{name}")
            };
            bail!("{} is the journal of a tournament with {what}", self.name);
        }
        if !self.rest.ends_with(b"\n") {
            self.file.append("\n")?;
        }
        let lines = (1..).zip(self.rest.split(|&byte| byte == b'\n'));
        let entries =
            lines.filter(|(_, line)| !line.trim_ascii().is_empty()).filter_map(|(number, line)| {
                let entry = Entry::read(line);
                if entry.is_none() {
                    output::warn(format_args!(
                        "{}: line {number} is damaged, and does not count",
                        self.name
                    ));
                }
                entry
            });
        Ok(entries.collect())
    }

    pub(super) fn add(&mut self, entry: &Entry) -> Result<()> {
        self.append(entry)
    }

    fn append(&mut self, line: &impl Serialize) -> Result<()> {
        self.file.append(&(serde_json::to_string(line)? + "\n"))
    }
}
