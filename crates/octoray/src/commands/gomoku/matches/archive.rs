//! The file of a match's games.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use octoray_gomoku::Color;
use octoray_gomoku::record::{Format, Record, Tree, Verdict};
use octoray_gomoku_engine::matches::Played;

/// An SGF collection that grows a game at a time, so that an interrupted match loses nothing.
pub(super) struct Archive {
    file: File,
    path: PathBuf,
}

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let is_sgf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        ensure!(is_sgf, "games are saved as SGF, so the name {} must end in .sgf", path.display());
        let file = File::options().create(true).append(true).open(path);
        Ok(Self { file: file.with_context(|| unwritable(path))?, path: path.to_owned() })
    }

    pub(super) fn add(&mut self, played: &Played, names: &[String; 2]) -> Result<()> {
        let mut record = Record::from_game(&played.game);
        record.info.black.clone_from(&names[played.engine(Color::Black)]);
        record.info.white.clone_from(&names[played.engine(Color::White)]);
        record.info.round = (played.index + 1).to_string();
        record.info.result = Some(match played.winner() {
            Some(engine) if engine == played.black => Verdict::Black,
            Some(_) => Verdict::White,
            None => Verdict::Draw,
        });
        let faults: Vec<_> = played.faults.iter().map(ToString::to_string).collect();
        record.tree.notes_mut(Tree::ROOT).comment = faults.join("\n");
        let (text, _) = record.write(Format::Sgf)?;
        self.append(&text).with_context(|| unwritable(&self.path))
    }

    /// Adds all of `text` or, as on a full disk, none of it.
    fn append(&mut self, text: &str) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        self.file.write_all(text.as_bytes()).inspect_err(|_| {
            // Windows does not let a handle that appends shorten the file.
            let _ = File::options().write(true).open(&self.path).and_then(|it| it.set_len(length));
        })
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
