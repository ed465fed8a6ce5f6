//! A tournament's standings and cross table, for people and as JSON.

use octoray_gomoku_engine::matches::{CrossTable, Fixture, Pairing, Played, Rating};
use serde_json::{Value, json};

use super::lines::{Charge, Entry};

/// How many faults the text names. JSON has them all.
const SHOWN_FAULTS: usize = 20;

pub(super) struct Leaderboard {
    pub(super) cross: CrossTable,
    pub(super) games: u64,
    entrants: Vec<Entrant>,
    /// Each with the opponent and the game's number between the two, all from 1.
    faults: Vec<(Charge, usize, u32)>,
}

#[derive(Default)]
struct Entrant {
    command: String,
    /// What it calls itself.
    name: Option<String>,
    turns: u64,
    seconds: f64,
}

impl Entrant {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.command)
    }

    fn mean_time(&self) -> Option<f64> {
        (self.turns > 0).then(|| self.seconds / self.turns as f64)
    }
}

impl Leaderboard {
    pub(super) fn new(commands: &[String], pairing: Pairing) -> Self {
        let entrant = |command: &String| Entrant { command: command.clone(), ..Entrant::default() };
        let cross = CrossTable::new(commands.len(), pairing);
        Self {
            cross,
            games: 0,
            entrants: commands.iter().map(entrant).collect(),
            faults: Vec::new(),
        }
    }

    pub(super) fn is_scheduled(&self, fixture: &Fixture, games: u32) -> bool {
        fixture.index < games && self.cross.pairs().contains(&fixture.engines)
    }

    /// Counts a game that [is scheduled](Leaderboard::is_scheduled).
    pub(super) fn add(&mut self, entry: &Entry) {
        let engines = entry.engines.map(|number| number - 1);
        let side = |number| usize::from(number != entry.engines[0]);
        self.cross.add(engines, entry.winner.map(side));
        self.games += 1;
        for (side, engine) in engines.into_iter().enumerate() {
            let entrant = &mut self.entrants[engine];
            entrant.name = entry.names[side].clone().or(entrant.name.take());
            entrant.turns = entrant.turns.saturating_add(entry.turns[side]);
            entrant.seconds += entry.seconds[side];
        }
        let placed = |it: &Charge| (it.clone(), entry.engines[1 - side(it.engine)], entry.game);
        self.faults.extend(entry.faults.iter().map(placed));
    }

    /// Two builds of one engine give the same name, and are told apart by their numbers.
    pub(super) fn name(&self, engine: usize) -> String {
        let name = self.entrants[engine].name();
        let is_shared = self.entrants.iter().filter(|it| it.name() == name).count() > 1;
        let name = name.replace(char::is_control, " ");
        if is_shared { format!("{name} #{}", engine + 1) } else { name }
    }

    /// How the latest game went.
    pub(super) fn running(&self, entry: &Entry, played: &Played, total: u64) -> String {
        let white = entry.engines[1 - played.black];
        let [black, white] = [entry.black, white].map(|number| self.name(number - 1));
        let (result, moves) = (played.result, played.game.plies().len());
        let mut line = format!(
            "game {} of {total}, {black} against {white}: {result}, {moves} moves",
            self.games
        );
        line.extend(entry.faults.iter().map(|it| format!("; {}", self.charge(it))));
        line
    }

    pub(super) fn text(&self, total: u64) -> String {
        let ranking = self.ranking();
        let titles = ["", "Engine", "Elo", "±", "Games", "Points", "Score", "Time", "Faults"];
        let places = (1..=ranking.len()).map(|place| place.to_string());
        let mut rows = vec![Vec::from_iter(titles.map(String::from).into_iter().chain(places))];
        for (place, &(engine, rating)) in (1..).zip(&ranking) {
            let tally = self.cross.total(engine);
            let if_played = |text: String| if tally.games() > 0 { text } else { "-".to_owned() };
            let mut row = vec![
                format!("{place}"),
                self.name(engine),
                if_played(format!("{:+}", rating.elo.round() as i64)),
                if_played(format!("{:.0}", rating.margin)),
                tally.games().to_string(),
                tally.points().to_string(),
                if_played(format!("{:.1}%", 100.0 * tally.points() / f64::from(tally.games()))),
                self.entrants[engine].mean_time().map_or("-".to_owned(), |it| format!("{it:.3}")),
                self.fault_count(engine).to_string(),
            ];
            row.extend(ranking.iter().map(|&(opponent, _)| {
                let tally = self.cross.against(engine, opponent);
                if tally.games() > 0 { tally.points().to_string() } else { "-".to_owned() }
            }));
            rows.push(row);
        }
        let played = if self.games < total {
            format!("{} of {total}", self.games)
        } else {
            total.to_string()
        };
        let mut lines = aligned(&rows);
        lines.push(format!(
            "\n{played} games. Time is in seconds a move; a numbered column has the points against that place."
        ));
        lines.extend(self.faults.iter().take(SHOWN_FAULTS).map(|(charge, opponent, game)| {
            format!("  game {game} against {}: {}", self.name(opponent - 1), self.charge(charge))
        }));
        if self.faults.len() > SHOWN_FAULTS {
            lines.push(format!("  and {} more faults", self.faults.len() - SHOWN_FAULTS));
        }
        lines.join("\n")
    }

    pub(super) fn json(&self, total: u64) -> Value {
        let standing = |(rank, (engine, rating)): (usize, (usize, Rating))| {
            let (entrant, tally) = (&self.entrants[engine], self.cross.total(engine));
            let if_played = |value: f64| (tally.games() > 0).then_some(value);
            let opponents =
                (0..self.entrants.len()).map(|it| (it + 1, self.cross.against(engine, it)));
            let against = opponents.filter(|(_, it)| it.games() > 0).map(|(number, it)| {
                json!({ "engine": number, "wins": it.wins, "losses": it.losses, "draws": it.draws })
            });
            json!({
                "rank": rank,
                "engine": engine + 1,
                "name": self.name(engine),
                "command": entrant.command,
                "games": tally.games(),
                "wins": tally.wins,
                "losses": tally.losses,
                "draws": tally.draws,
                "points": tally.points(),
                "score": if_played(tally.points() / f64::from(tally.games())),
                "elo": if_played(rating.elo),
                "elo_low": if_played(rating.elo - rating.margin),
                "elo_high": if_played(rating.elo + rating.margin),
                "mean_time": entrant.mean_time(),
                "faults": self.fault_count(engine),
                "against": Vec::from_iter(against),
            })
        };
        let faults = self.faults.iter().map(|(Charge { engine, kind, detail }, opponent, game)| {
            json!({ "engine": engine, "opponent": opponent, "game": game, "kind": kind, "detail": detail })
        });
        json!({
            "games": self.games,
            "scheduled": total,
            "standings": Vec::from_iter((1..).zip(self.ranking()).map(standing)),
            "faults": Vec::from_iter(faults),
        })
    }

    /// The engines by rating, which in a finished round robin is also by points.
    fn ranking(&self) -> Vec<(usize, Rating)> {
        let mut ranking: Vec<_> = self.cross.ratings().into_iter().enumerate().collect();
        // Rounded, so that engines that tie keep the order of the command line.
        ranking.sort_by_key(|(_, rating)| -(1000.0 * rating.elo).round() as i64);
        ranking
    }

    fn fault_count(&self, engine: usize) -> usize {
        self.faults.iter().filter(|(charge, ..)| charge.engine == engine + 1).count()
    }

    fn charge(&self, charge: &Charge) -> String {
        let kind = charge.kind.as_str().unwrap_or_default();
        let name = self.name(charge.engine - 1);
        format!("{name} is charged with {kind} ({})", charge.detail).replace(char::is_control, " ")
    }
}

/// Pads the cells into columns: the names to the left, and all else to the right.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column == 1 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect()
}
