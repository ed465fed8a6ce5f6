//! The journal of a tournament, whose reader is part of the command line.

#[allow(dead_code, reason = "what only a running tournament uses")]
#[path = "../../crates/octoray/src/commands/gomoku/matches/tournament/leaderboard.rs"]
mod leaderboard;
#[allow(dead_code, reason = "what only a running tournament uses")]
#[path = "../../crates/octoray/src/commands/gomoku/matches/tournament/lines.rs"]
mod lines;

use leaderboard::Leaderboard;
use lines::{Entry, Header};
use octoray_gomoku_engine::matches::Pairing;

/// Whatever games a journal holds, they read the same once written, and make a table that adds up.
pub fn tournament(bytes: &[u8]) {
    const ENGINES: [&str; 3] = ["line", "1", "5"];
    let mut table = Leaderboard::new(&ENGINES.map(str::to_owned), Pairing::RoundRobin);
    for line in bytes.split(|&byte| byte == b'\n') {
        if let Ok(header) = Header::read(line) {
            assert_eq!(header.changed_in(&header), None);
        }
        let Some(entry) = Entry::read(line) else { continue };
        let written = serde_json::to_vec(&entry).expect("an entry is plain data");
        let again = Entry::read(&written).expect("what is written can be read");
        assert_eq!((again.fixture(), again.winner), (entry.fixture(), entry.winner));
        if entry.fixture().is_some_and(|fixture| table.is_scheduled(&fixture, 100)) {
            table.add(&entry);
        }
    }
    let played = (0..ENGINES.len()).map(|engine| u64::from(table.cross.total(engine).games()));
    assert_eq!(played.sum::<u64>(), 2 * table.games);
    assert!(table.json(300).is_object());
    assert!(!table.text(300).contains(|it: char| it.is_control() && it != '\n'));
}
