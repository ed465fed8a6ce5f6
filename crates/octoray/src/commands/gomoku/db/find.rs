//! `gomoku db find`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use octoray_database::{Database, Filter, Found, Listed, Tally};

use crate::commands::gomoku::list::describe;
use crate::commands::gomoku::source::GameSource;
use crate::common::args::number;
use crate::common::{Context, Status, output};

/// How much of a move's comment fits in its row.
const COMMENT_WIDTH: usize = 48;

const EXAMPLES: &str = "\
Examples:
  octoray gomoku db find club.db h8h9i9
  octoray gomoku db find club.db game.sgf --player meritee --year 1990-2005
  octoray gomoku db find club.db h8 --rule renju --json

--rule also leaves out the games under any other rule.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The database
    db: PathBuf,
    #[command(flatten)]
    source: GameSource,
    /// Only the games of players whose names hold these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the games of a year, or of years such as 2010-2019
    #[arg(long, value_name = "YEARS", value_parser = years)]
    year: Option<RangeInclusive<u16>>,
    /// How many of the games to list, the latest first
    #[arg(long, value_name = "N", value_parser = number(0..=1_000_000usize), default_value = "10")]
    list: usize,
}

fn years(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let year = |text: &str, open| {
        if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
    };
    let range = year(first, 1).zip(year(last, u16::MAX)).map(|(first, last)| first.max(1)..=last);
    range.filter(|it| !it.is_empty()).ok_or("expected a year, or years such as 2010-2019 or 2010-")
}

pub(crate) fn run(args: &Args, ctx: &Context) -> Result<Status> {
    let database = Database::open(&args.db)?;
    let mut filter = Filter::default();
    (filter.player, filter.years) = (args.player.clone(), args.year.clone());
    filter.rule = args.source.board.rule;
    let found = database.find(args.source.load()?.position(), &filter, args.list)?;
    if ctx.json() { output::json(&found) } else { output::line(text(&found)) }?;
    Ok(Status::Done)
}

fn text(found: &Found) -> String {
    if found.tally.games + found.tally.variations == 0 {
        return "No game or library has this position.".to_owned();
    }
    let mut rows =
        vec!["move    games   Black   White   draws".to_owned(), row("all", found.tally, "")];
    for it in &found.moves {
        let headline = it.comments.iter().filter_map(|comment| comment.lines().next()).take(1);
        let notes: Vec<_> = it.labels.iter().map(String::as_str).chain(headline).collect();
        rows.push(row(&it.square.to_string(), it.tally, &notes.join(": ")));
    }
    let comments = found.comments.iter().flat_map(|comment| comment.lines().map(str::to_owned));
    let games = found.list.iter().map(|Listed { id, source, info, .. }| {
        let title = Some(describe(info)).filter(|it| !it.is_empty());
        format!("{id:>7}  {}", title.as_ref().unwrap_or(source))
    });
    for section in [Vec::from_iter(comments), Vec::from_iter(games)] {
        rows.extend((!section.is_empty()).then(String::new).into_iter().chain(section));
    }
    // A comment must not drive the terminal.
    Vec::from_iter(rows.iter().map(|row| row.replace(char::is_control, " "))).join("\n")
}

fn row(name: &str, Tally { games, black, white, draws, .. }: Tally, note: &str) -> String {
    let row = format!("{name:<5}{games:>8}{black:>8}{white:>8}{draws:>8}  {note:.COMMENT_WIDTH$}");
    row.trim_end().to_owned()
}
