//! `gomoku db`

mod add;
mod find;

use std::path::PathBuf;

use anyhow::Result;
use octoray_database::Database;
use octoray_gomoku::record::Format;
use serde_json::json;

use super::convert::harmless;
use crate::common::args::number;
use crate::common::{Context, Status, output};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Add files and folders of records to a database, which is made if need be
    Add(add::Args),
    /// Show what was played from a position, in any orientation and move order
    Find(find::Args),
    /// Print one game of a database as SGF
    Game(GameArgs),
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  octoray gomoku db game club.db 1200 | octoray gomoku review -"
)]
pub(crate) struct GameArgs {
    /// The database
    db: PathBuf,
    /// The game's id, as `db find` lists it
    #[arg(value_parser = number(1..=u32::MAX))]
    id: u32,
}

pub(crate) fn run(command: Command, ctx: &Context) -> Result<Status> {
    match command {
        Command::Add(args) => add::run(&args, ctx),
        Command::Find(args) => find::run(&args, ctx),
        Command::Game(GameArgs { db, id }) => {
            let (text, _) = Database::open(&db)?.game(id)?.export(Format::Sgf)?;
            match ctx.json() {
                true => output::json(&json!({ "id": id, "text": text }))?,
                false => output::line(harmless(text.trim_end()))?,
            }
            Ok(Status::Done)
        }
    }
}
