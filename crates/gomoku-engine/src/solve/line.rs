//! Reads the main line out of a finished proof.

use std::cmp::Reverse;

use octoray_grid::Square;
use octoray_jobs::Cancel;

use super::prover::{Prover, UNBOUNDED};
use super::vcf::Scope;
use super::{Effort, WinKind};
use crate::board::{Point, Points, Threat};

/// The positions that may be spent on shortening a win by fours.
const SHORTENING_NODES: u64 = 20_000;
/// The positions that may be spent on whether a defence loses sooner than another, if there is time.
const RESISTANCE_NODES: u64 = 10_000;
const HURRIED_NODES: u64 = 300;
/// How many defences are compared at each turn.
const DEFENCES: usize = 12;

impl Prover {
    /// The moves down to the five, from a position that is proved won. They stay on the board.
    pub(super) fn winning_line(&mut self, kind: WinKind) -> Vec<Square> {
        let mut line = Vec::new();
        loop {
            if self.board.to_move() != self.attacker {
                let reply = match self.left {
                    UNBOUNDED => self.longest_defence().map(|(reply, _)| reply),
                    _ => self.stubborn_defence(kind),
                };
                let reply = reply.or_else(|| self.token_defence());
                match reply {
                    Some(reply) => self.board.play(reply),
                    None => self.board.pass(),
                }
                line.extend(reply);
            }
            if let Some(&five) = self.board.points_with(self.attacker, Threat::Five).first() {
                return line.into_iter().chain([five]).map(Point::square).collect();
            }
            let attack = self.winning_move();
            self.spend_move();
            self.board.play(attack);
            line.push(attack);
        }
    }

    /// The attacker's move in a position that the proof covers, and where it has no five yet.
    pub(super) fn winning_move(&mut self) -> Point {
        let recorded = self.known_win();
        if let Some(win) = recorded.filter(|win| !win.by_fours) {
            return win.point;
        }
        let shortest = self.aside(SHORTENING_NODES, |it| {
            (1..it.left).map_while(|fours| it.fours(Scope::Within(fours)).ok()).flatten().next()
        });
        let any = |it: &mut Self| {
            let scopes = [Scope::Quick, Scope::Patient, Scope::ALL];
            scopes.into_iter().find_map(|scope| Some(it.fours_in_time(scope).ok()??[0]))
        };
        (shortest.map(|line| line[0]).or(recorded.map(|win| win.point)))
            .or_else(|| self.aside(u64::MAX, any))
            .expect("what the proof left unrecorded is won by fours")
    }

    /// The proof is finished, so `look` gets its own `nodes` in place of the search's limits.
    fn aside<T>(&mut self, nodes: u64, look: impl FnOnce(&mut Self) -> T) -> T {
        let search = std::mem::replace(&mut self.effort, Effort::new(nodes, &Cancel::new()));
        let result = look(self);
        self.effort = search;
        result
    }

    /// A reply that makes the attacker use all the moves left. If none does, fewer are left.
    fn stubborn_defence(&mut self, kind: WinKind) -> Option<Point> {
        let plies =
            |it: &Self, reply| it.wins.get(&it.board.hash_after(reply)).map(|win| win.plies);
        let mut replies = self.plausible_replies().to_vec();
        replies.sort_by_key(|&it| Reverse((plies(self, it), self.board.threat(self.attacker, it))));
        replies.truncate(DEFENCES);
        let nodes =
            if self.effort.cancel.is_cancelled() { HURRIED_NODES } else { RESISTANCE_NODES };
        self.thorough = false;
        while self.left > 1 && !replies.is_empty() {
            let mut doubtful = None;
            for &reply in &replies {
                let sooner = |it: &mut Self| it.within(it.left - 1, |it| it.try_for(kind, nodes));
                match self.aside(4 * nodes, |it| it.after(reply, sooner)) {
                    Ok(Some(true)) => {}
                    Ok(Some(false)) => return Some(reply),
                    _ => doubtful = doubtful.or(Some(reply)),
                }
            }
            if doubtful.is_some() {
                return doubtful;
            }
            self.left -= 1;
        }
        replies.first().copied()
    }

    /// The legal replies, less those that ignore a four or an open three.
    fn plausible_replies(&mut self) -> Points {
        if self.board.has(self.attacker, Threat::Five) {
            self.board.blocks().into_iter().collect()
        } else if self.board.can_open_four(self.attacker) {
            self.board.defences()
        } else {
            self.legal_replies()
        }
    }

    /// Of the defender's replies whose defeat is recorded, the slowest, and the moves left after it.
    pub(super) fn longest_defence(&mut self) -> Option<(Point, u16)> {
        let replies = self.plausible_replies();
        let recorded =
            |&reply: &Point| Some((reply, self.wins.get(&self.board.hash_after(reply))?.plies));
        replies.iter().filter_map(recorded).max_by_key(|&(_, plies)| plies)
    }

    /// A legal reply where none was played out: a block if there is one, or else the attacker's best point.
    /// With none, the defender passes.
    fn token_defence(&mut self) -> Option<Point> {
        let blocks = self.board.has(self.attacker, Threat::Five).then(|| self.board.blocks());
        let block = blocks.and_then(|blocks| blocks.first().copied());
        let nearest = || {
            self.legal_replies()
                .into_iter()
                .max_by_key(|&point| self.board.threat(self.attacker, point))
        };
        block.or_else(nearest)
    }
}
