//! The commands, one line at a time.

use std::io::{self, Write};
use std::time::Instant;

use octoray_gomoku::{Color, Game, Position};
use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;

use super::list::List;
use super::stones::{Field, Stones};
use super::thinker::{Thinker, Turn};
use crate::{PlayerKind, Swap2Decision, wire};

/// The reply to a line, if it has one, or the text of an `ERROR`.
type Reply = Result<Option<String>, String>;

/// The commands that list points until `DONE`.
const LISTS: [&str; 3] = ["BOARD", "YXBOARD", "SWAP2BOARD"];
/// The commands that show a list's `DONE` to be missing.
const INTERRUPTIONS: [&str; 6] = ["START", "RECTSTART", "RESTART", "BEGIN", "TURN", "ABOUT"];

/// An engine's state in a conversation with a manager.
pub struct Session {
    thinker: Thinker,
    stones: Option<Stones>,
    list: Option<List>,
    last_reply: Option<Instant>,
}

impl Session {
    /// A session for a player of `kind`, whose random choices follow from `seed`.
    pub fn new(kind: PlayerKind, seed: u64) -> Self {
        Self { thinker: Thinker::new(kind, seed), stones: None, list: None, last_reply: None }
    }

    /// Searches on `threads` threads rather than one, until `INFO thread_num` says otherwise.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.thinker.options.threads = threads as u64;
        self
    }

    /// Obeys one `line` that came at `arrived`, and writes and flushes any reply. A search ends
    /// early on `stop`, which is how `yxstop` and `END` are given.
    pub fn handle(
        &mut self,
        line: &str,
        arrived: Instant,
        stop: &Cancel,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        // A script may send commands ahead. Each one's time starts when it can be taken up.
        let started = self.last_reply.map_or(arrived, |replied| replied.max(arrived));
        let mut turn = Turn { started, stop, output };
        let (word, rest) = wire::keyword(line);
        let interrupts = LISTS.iter().chain(&INTERRUPTIONS).any(|&it| it == word);
        if let Some(list) = self.list.take_if(|_| interrupts) {
            turn.say(&format!("ERROR {} was not ended by DONE", list.command))?;
        }
        let reply = if let Some(list) = self.list.take_if(|_| word == "DONE") {
            turn.started = list.opened;
            self.finish(list, &mut turn)
        } else if let Some(list) = self.list.as_mut().filter(|_| word != "INFO") {
            list.add(line);
            Ok(None)
        } else {
            self.command(&word, rest, &mut turn)
        };
        if let Some(reply) = reply.unwrap_or_else(|cause| Some(format!("ERROR {cause}"))) {
            turn.say(&reply)?;
            self.thinker.options.charge(turn.started.elapsed());
            self.last_reply = Some(Instant::now());
        }
        Ok(())
    }

    fn command(&mut self, word: &str, rest: &str, turn: &mut Turn) -> Reply {
        match word {
            "START" | "RECTSTART" => return self.start(size(rest)?),
            "RESTART" => return self.stones().map(|it| it.size).and_then(|size| self.start(size)),
            "BEGIN" => return self.think(None, turn),
            "TURN" => {
                let square = self.point(rest)?;
                self.stones()?.place(square, Field::Opponent)?;
                return self.think(None, turn);
            }
            "PLAY" => {
                let square = self.point(rest)?;
                self.stones()?.place(square, Field::Own)?;
                return Ok(Some(wire::point(square)));
            }
            "TAKEBACK" => {
                let square = self.point(rest)?;
                self.stones()?.remove(square)?;
                return Ok(Some("OK".to_owned()));
            }
            "YXNBEST" => {
                let lines = rest.parse().ok().filter(|&lines| lines > 0);
                let lines = lines.ok_or("expected a number of lines from 1")?;
                self.stones()?.take_the_side_to_move();
                return self.think(Some(lines), turn);
            }
            "YXSHOWFORBID" => return self.forbidden_points(),
            "ABOUT" => return Ok(Some(self.about())),
            "INFO" => self.info(rest, turn),
            "YXSHOWINFO" => self.thinker.options.verbose = true,
            "YXHASHCLEAR" => self.thinker.forget(),
            "" | "YXSTOP" | "END" => {}
            _ if LISTS.contains(&word) => {
                let stones = self.stones().map(|it| Stones::new(it.size));
                self.list = Some(List { command: word.to_owned(), opened: turn.started, stones });
            }
            _ => return Ok(Some(format!("UNKNOWN {word:.40} is not a command"))),
        }
        Ok(None)
    }

    fn stones(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn point(&mut self, text: &str) -> Result<Square, String> {
        match wire::numbers(text).as_deref() {
            Some(&[x, y]) => self.stones()?.point(x, y),
            _ => Err(format!("expected a point as x,y, not {text:?}")),
        }
    }

    fn start(&mut self, size: Size) -> Reply {
        Position::new(size, self.thinker.options.rule).map_err(|error| error.to_string())?;
        self.stones = Some(Stones::new(size));
        self.thinker.options.reset_clock();
        self.thinker.forget();
        self.thinker.prepare();
        Ok(Some("OK".to_owned()))
    }

    /// A manager reads nothing after `INFO`, and would take an `ERROR` for the next reply.
    fn info(&mut self, text: &str, turn: &mut Turn) {
        let (key, value) = wire::keyword(text);
        if let Err(cause) = self.thinker.options.set(&key, value) {
            turn.comment(&format!("ignored INFO {}: {cause}", key.to_lowercase()));
        }
        if self.stones.is_some() {
            self.thinker.prepare();
        }
    }

    fn about(&self) -> String {
        let name = match self.thinker.kind {
            PlayerKind::Level(crate::Level::MAX) => "Octoray".to_owned(),
            kind => format!("Octoray-{kind}"),
        };
        format!(r#"name="{name}", version="{}""#, env!("CARGO_PKG_VERSION"))
    }

    fn forbidden_points(&mut self) -> Reply {
        let rule = self.thinker.options.rule;
        let points = self.stones()?.as_played(rule)?.forbidden_points();
        let digits: String =
            points.iter().map(|(at, _)| format!("{:02}{:02}", at.x, at.y)).collect();
        Ok(Some(format!("FORBID {digits}.")))
    }

    fn finish(&mut self, list: List, turn: &mut Turn) -> Reply {
        let stones = list.stones?;
        if list.command == "SWAP2BOARD" {
            return self.swap2(&stones, turn);
        }
        self.stones = Some(stones);
        if list.command == "BOARD" { self.think(None, turn) } else { Ok(None) }
    }

    fn think(&mut self, lines: Option<usize>, turn: &mut Turn) -> Reply {
        let rule = self.thinker.options.rule;
        let position = self.stones()?.to_play(rule)?;
        let square = self.thinker.choose(&position, lines, turn).ok_or("the game is over")?;
        self.stones()?.place(square, Field::Own)?;
        Ok(Some(wire::point(square)))
    }

    fn swap2(&mut self, listed: &Stones, turn: &mut Turn) -> Reply {
        let (mut moves, rule) = (listed.squares(), self.thinker.options.rule);
        let replay = |moves: &[Square]| {
            Game::from_moves(moves, listed.size, rule).map_err(|it| it.to_string())
        };
        let decision = self.thinker.swap2(replay(&moves)?.position(), turn);
        let (own, reply) = match decision.ok_or("SWAP2BOARD takes 0, 3 or 5 stones")? {
            Swap2Decision::Take(Color::White) => (Color::White, None),
            Swap2Decision::Take(Color::Black) => (Color::Black, Some("SWAP".to_owned())),
            // If a TURN follows, the opponent took White.
            Swap2Decision::Place(stones) => {
                moves.extend(&stones);
                (Color::Black, Some(wire::points(&stones)))
            }
        };
        self.stones = Some(Stones::of(replay(&moves)?.position(), own));
        if reply.is_some() { Ok(reply) } else { self.think(None, turn) }
    }
}

fn size(text: &str) -> Result<Size, String> {
    let sides: Option<Vec<u32>> = wire::numbers(text)
        .and_then(|it| it.into_iter().map(|side| side.try_into().ok()).collect());
    match sides.as_deref() {
        Some(&[side]) => Ok(Size::square(side)),
        Some(&[width, height]) => Ok(Size::new(width, height)),
        _ => Err(format!("expected a board size, not {text:?}")),
    }
}
