//! The few moves that answer a four or an open three.

use arrayvec::ArrayVec;
use octoray_gomoku::Color;

use super::{Board, Point, Points, Shape, Threat, lines_through};

/// The answers to a four: its gap, and in Caro also an end whose other end is closed.
pub(crate) type Blocks = ArrayVec<Point, 3>;

impl Board {
    /// The legal points where `color` has the threat `least` or a higher one.
    pub(crate) fn legal_points_with(&mut self, color: Color, least: Threat) -> Points {
        let mut points = self.points_with(color, least);
        self.drop_forbidden(color, &mut points);
        points
    }

    /// Whether `color` has a legal move that makes an open four, two fours or a five.
    pub(crate) fn can_open_four(&mut self, color: Color) -> bool {
        self.has(color, Threat::OpenFour)
            && (!self.has_fouls(color)
                || !self.legal_points_with(color, Threat::OpenFour).is_empty())
    }

    /// The legal moves that leave the opponent, who has a four, no five. None means a loss.
    pub(crate) fn blocks(&mut self) -> Blocks {
        let (mut fives, mut blocks) = (Points::new(), Blocks::new());
        self.for_points_with(self.to_move.opponent(), Threat::Five, |point| fives.push(point));
        if !self.rule.closed_five_wins() {
            // Closing the far end works too.
            blocks.extend(self.spoilers(&fives, Threat::Five));
        } else if let [five] = fives[..]
            && !self.is_forbidden(self.to_move, five)
        {
            blocks.push(five);
        }
        blocks
    }

    /// The legal moves that spoil each open four that the opponent could make, and one's own fours.
    ///
    /// In Renju a white stone elsewhere can, very rarely, turn Black's open four into a foul; a proof
    /// must try those moves too.
    pub(crate) fn defences(&mut self) -> Points {
        let mover = self.to_move;
        let targets = self.legal_points_with(mover.opponent(), Threat::OpenFour);
        let mut points = self.spoilers(&targets, Threat::OpenFour);
        points.retain(|point| self.threat(mover, *point) < Threat::Four);
        points.extend(self.points_with(mover, Threat::Four));
        self.drop_forbidden(mover, &mut points);
        points
    }

    /// The points where the mover's stone lowers the opponent's threat on every target below `threat`.
    fn spoilers(&self, targets: &[Point], threat: Threat) -> Points {
        let mut points = Points::new();
        let Some(&first) = targets.first() else { return points };
        points.push(first);
        for (line, shape) in self.shapes(self.to_move.opponent(), first).into_iter().enumerate() {
            if shape >= Shape::Four {
                let around =
                    (-5..=5).filter(|&steps| steps != 0).map(|steps| first.along(line, steps));
                points.extend(around.filter(|&point| self.is_empty(point)));
            }
        }
        points.retain(|point| {
            targets.iter().all(|&target| self.threat_after(*point, target) < threat)
        });
        points
    }

    /// The opponent's threat on `target` once the mover has played `point`.
    fn threat_after(&self, point: Point, target: Point) -> Threat {
        if point == target {
            return Threat::None;
        }
        let mut cell = self.cells[target];
        let pairs = lines_through(point).into_iter().zip(lines_through(target));
        for (direction, ((line, at), (target_line, target_at))) in pairs.enumerate() {
            if line == target_line {
                let changed = self.lines[direction][line] | (1 + self.to_move as u64) << (2 * at);
                cell.set(direction, self.tables.pattern(changed, target_at), self.tables);
            }
        }
        cell.threats[self.to_move.opponent() as usize]
    }
}
