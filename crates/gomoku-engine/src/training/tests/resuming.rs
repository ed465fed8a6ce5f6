//! The pipeline, on a host that dies when told to.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use super::{adopted_ledger, adopted_parameters};
use crate::training::{Effort, FitOptions, Host, Parameters, Plan, Run};

type Files = BTreeMap<String, Vec<u8>>;

const PLAN: Plan = Plan {
    games: 4,
    batch: 2,
    effort: Effort { nodes: 20, branches: 1, branch_nodes: 10 },
    window: 8,
    fit: FitOptions { epochs: 1, rate: 0.001, threads: 2 },
    match_pairs: 1,
    match_nodes: 20,
};

struct Mortal<'a> {
    files: &'a mut Files,
    writes_left: usize,
}

impl Host for Mortal<'_> {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.get(name).cloned())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.writes_left = self.writes_left.checked_sub(1).ok_or(io::ErrorKind::Interrupted)?;
        self.files.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn cpu_time(&self) -> Duration {
        Duration::ZERO
    }

    fn report(&mut self, _: &str) {}
}

/// Makes two generations after the embedded one, unless it dies first.
fn train(files: &mut Files, writes_left: usize) -> io::Result<()> {
    train_by(&PLAN, files, writes_left)
}

fn train_by(plan: &Plan, files: &mut Files, writes_left: usize) -> io::Result<()> {
    let mut run =
        Run::open(Mortal { files, writes_left }, adopted_ledger(), &adopted_parameters())?;
    while run.ledger().last() < adopted_ledger().last() + 2 {
        run.advance(plan)?;
    }
    Ok(())
}

#[test]
fn a_run_that_is_killed_at_any_write_ends_with_the_same_files() {
    let mut whole = Files::new();
    train(&mut whole, usize::MAX).unwrap();
    assert_eq!(whole.keys().filter(|name| name.starts_with("games")).count(), 4);
    for writes in 0.. {
        let mut files = Files::new();
        if train(&mut files, writes).is_ok() {
            assert!(writes > 12);
            break;
        }
        train(&mut files, usize::MAX).unwrap();
        assert!(files == whole, "killed after {writes} writes");
    }
}

#[test]
fn a_generation_that_was_begun_keeps_its_effort() {
    let (mut whole, mut files) = (Files::new(), Files::new());
    train(&mut whole, usize::MAX).unwrap();
    // Two writes open the run, and two more save its first batch.
    train(&mut files, 4).unwrap_err();
    let effort = Effort { nodes: 50, branches: 3, branch_nodes: 40 };
    train_by(&Plan { effort, ..PLAN }, &mut files, usize::MAX).unwrap();
    let second_batch = |after| format!("games-{:03}-00001.bin", adopted_ledger().last() + after);
    assert!(files[&second_batch(1)] == whole[&second_batch(1)]);
    assert!(files[&second_batch(2)] != whole[&second_batch(2)]);
}

#[test]
fn a_network_is_promoted_only_if_it_wins() {
    let (strong, weak) = (adopted_parameters(), Parameters::random(1));
    let next = adopted_ledger().last() + 1;
    for (champion, candidate, wins) in [(&strong, &weak, false), (&weak, &strong, true)] {
        let mut files = Files::from([(format!("parameters-{next:03}.bin"), candidate.to_bytes())]);
        let host = Mortal { files: &mut files, writes_left: usize::MAX };
        let mut run = Run::open(host, adopted_ledger(), champion).unwrap();
        run.advance(&Plan { match_pairs: 5, ..PLAN }).unwrap();
        assert_eq!(run.ledger().champion() == next, wins);
        assert!(run.champion().unwrap().to_bytes() == strong.to_bytes());
    }
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let mut files = Files::from([("ledger.json".to_owned(), b"{".to_vec())]);
    let error = train(&mut files, usize::MAX).unwrap_err();
    assert!(error.to_string().starts_with("ledger.json: "), "{error}");
    assert_eq!(files.into_values().collect::<Vec<_>>(), [b"{"]);
}
