//! `gomoku tournament`

mod journal;
mod leaderboard;
mod lines;

use std::collections::HashSet;

use anyhow::{Result, ensure};
use journal::Journal;
use leaderboard::Leaderboard;
use lines::{Entry, Header};
use octoray_gomoku_engine::matches::{Pairing, Played, play_fixtures};

use super::roster::Roster;
use super::terms::{DEFAULT_GAMES, MAX_GAMES, TermsArgs};
use crate::common::args::number;
use crate::common::{Context, Destination, Progress, Status, Use, interrupt, output};

const MAX_ENGINES: usize = 64;

const EXAMPLES: &str = "\
Examples:
  octoray gomoku tournament line 3 5 7 --games 10 --time 0.1
  octoray gomoku tournament ./pbrain-mine 8 9 10 --gauntlet --openings book.txt
  octoray gomoku tournament ./a ./b ./c --games 200 --journal cup.jsonl --save cup.sgf

With --journal, the same line carries on a tournament that was stopped or killed.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The engines: command lines, or our players (line, or a level from 1 to 10)
    #[arg(value_name = "CMD", required = true, num_args = 2..)]
    commands: Vec<String>,
    /// Play only the first engine against each of the others, and not all against all
    #[arg(long)]
    gauntlet: bool,
    /// How many games each two engines play
    #[arg(long, value_name = "G", value_parser = number(1..=MAX_GAMES), default_value_t = DEFAULT_GAMES)]
    games: u32,
    /// Keep each result in this file as it comes, and carry on from the results already there
    #[arg(long, value_name = "FILE", value_parser = Use::Append.parser())]
    journal: Option<Destination>,
    #[command(flatten)]
    terms: TermsArgs,
}

pub(crate) fn run(args: Args, ctx: &Context) -> Result<Status> {
    ensure!(args.commands.len() <= MAX_ENGINES, "a tournament has at most {MAX_ENGINES} engines");
    let mut journal = args.journal.as_deref().map(Journal::open).transpose()?;
    // The journal's seed gives the same random openings again.
    let seed = journal.as_ref().and_then(Journal::seed).unwrap_or(ctx.seed());
    let terms = args.terms.terms(args.games, seed, ctx)?;
    let mut table = Leaderboard::new(
        &args.commands,
        if args.gauntlet { Pairing::Gauntlet } else { Pairing::RoundRobin },
    );
    let roster = Roster::new(&args.commands, &args.terms, ctx.seed())?;
    let mut archive = args.terms.archive()?;

    let mut done = HashSet::new();
    if let Some(journal) = &mut journal {
        let header =
            Header::new(&args.commands, args.gauntlet, &terms, args.terms.random_stones(), seed);
        for entry in journal.resume(&header)? {
            let is_due = |it: &_| table.is_scheduled(it, args.games) && done.insert(*it);
            if entry.fixture().filter(is_due).is_some() {
                table.add(&entry);
            }
        }
    }
    let total = table.cross.pairs().len() as u64 * u64::from(args.games);
    if !done.is_empty() {
        output::note(format_args!("Carrying on after {} of {total} games.", done.len()));
    }
    let fixtures = table.cross.fixtures(args.games).filter(|fixture| !done.contains(fixture));

    // Even an interrupted tournament ends its engines and gives its table.
    let _winding_up = interrupt::postpone();
    let (cancel, launch) = (ctx.cancel().child(), |engine| roster.launch(engine));
    let progress = Progress::resumed("tournament", table.games, total);
    let mut saved = Ok(());
    let finished =
        play_fixtures(&terms, fixtures, &launch, &cancel, &mut |fixture, played: &Played| {
            let entry = Entry::new(fixture, played);
            table.add(&entry);
            // A kill between the two repeats a game in the archive, which is better than losing it.
            let names = fixture.engines.map(|engine| table.name(engine));
            saved = (archive.as_mut().map_or(Ok(()), |archive| archive.add(played, &names)))
                .and_then(|()| journal.as_mut().map_or(Ok(()), |journal| journal.add(&entry)))
                .inspect_err(|_| cancel.cancel());
            progress.set(table.games);
            progress.suspend(|| output::note(table.running(&entry, played, total)));
        });
    drop(progress);

    if table.games > 0 {
        if ctx.json() {
            output::json(&table.json(total))
        } else {
            output::line(table.text(total))
        }?;
    }
    finished?;
    saved.map(|()| Status::Done)
}
