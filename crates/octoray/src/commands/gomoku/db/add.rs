//! `gomoku db add`

use anyhow::Result;
use octoray_api::gomoku::IndexedGame;
use octoray_database::{Database, Import, Sighting};
use serde::Serialize;

use crate::commands::gomoku::folders::{Read, Sources};
use crate::common::{Context, Destination, Status, Use, interrupt, output};

const EXAMPLES: &str = "\
Examples:
  octoray gomoku db add club.db renjunet.rif games/ openings.lib
  octoray gomoku db add club.db old-games/ --rule renju --encoding gbk";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("paths", |arg| arg.required(true)))]
pub(crate) struct Args {
    /// The database
    #[arg(value_parser = Use::Append.parser())]
    db: Destination,
    #[command(flatten)]
    sources: Sources,
}

#[derive(Default, Serialize)]
struct Report {
    added: usize,
    duplicates: usize,
    skipped: usize,
}

pub(crate) fn run(args: &Args, ctx: &Context) -> Result<Status> {
    let files = args.sources.files(&args.db)?;
    let (mut import, mut report) = (Import::begin(Database::create(&args.db)?)?, Report::default());
    let _saving = interrupt::postpone();
    let unread =
        args.sources.read(&files, ctx, |Read { record, number, format, names_rule, file }| {
            let Some(game) = IndexedGame::new(&record, number, format) else {
                output::warn(format_args!("{file}: game {number} has no moves, and is left out"));
                report.skipped += 1;
                return Ok(());
            };
            match import.add(&game, &record, names_rule, file)? {
                Sighting::New => report.added += 1,
                Sighting::Duplicate => report.duplicates += 1,
            }
            Ok(())
        })?;
    import.finish()?;
    report.skipped += unread;
    let Report { added, duplicates, skipped } = report;
    match ctx.json() {
        true => output::json(&report)?,
        false => output::line(format_args!(
            "Added: {added}. Duplicates: {duplicates}. Skipped: {skipped}."
        ))?,
    }
    Ok(Status::Done)
}
