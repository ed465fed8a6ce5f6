use anyhow::Result;
use octoray_grid::picture::{Gallery, Picture};

use super::{PictureArgs, output};

/// The first boards of a list, kept for a gallery if one is wanted.
pub(crate) struct Album<'a> {
    files: &'a PictureArgs,
    room: usize,
    pictures: Vec<Picture>,
    offered: u64,
}

impl<'a> Album<'a> {
    /// An album of at most `room` boards, or as many as a gallery takes.
    pub(crate) fn new(files: &'a PictureArgs, room: usize) -> Self {
        Self { files, room: room.min(Gallery::MAX_PICTURES), pictures: Vec::new(), offered: 0 }
    }

    /// Counts a board. If it is to be kept, `draw` is given its number, from 1.
    pub(crate) fn add(&mut self, draw: impl FnOnce(u64) -> Picture) {
        self.offered += 1;
        if self.files.wanted() && self.pictures.len() < self.room {
            self.pictures.push(draw(self.offered));
        }
    }

    pub(crate) fn save(self, title: &str) -> Result<()> {
        let (kept, offered) = (self.pictures.len() as u64, self.offered);
        if self.files.wanted() && kept < offered {
            output::warn(format_args!("the picture shows the first {kept} of {offered} boards"));
        }
        self.files.save(|| Gallery::new(self.pictures).title(title).svg())
    }
}
