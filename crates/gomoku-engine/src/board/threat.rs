use super::shape::Shape;
use crate::network::FEATURE_ONE;

/// What a stone on an empty point would make, over all four lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Threat {
    /// Nothing that needs an answer. Black's overlines and double fours in Renju are here too.
    #[default]
    None,
    OpenThree,
    DoubleThree,
    Four,
    /// A four, and a closed three on another line, so that another four can follow.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours.
    OpenFour,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = 8;
    #[cfg(any(test, feature = "training"))]
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::None,
        Self::OpenThree,
        Self::DoubleThree,
        Self::Four,
        Self::FourPlus,
        Self::FourThree,
        Self::OpenFour,
        Self::Five,
    ];

    pub(super) fn of(shapes: [Shape; 4], has_fouls: bool) -> Self {
        let count = |wanted| shapes.iter().filter(|&&shape| shape == wanted).count();
        let fours = count(Shape::Four) + count(Shape::OpenFour);
        match (fours, count(Shape::OpenThree)) {
            _ if count(Shape::Five) > 0 => Self::Five,
            _ if has_fouls && (count(Shape::Foul) > 0 || fours > 1) => Self::None,
            _ if fours > 1 || count(Shape::OpenFour) > 0 => Self::OpenFour,
            (0, 0) => Self::None,
            (0, 1) => Self::OpenThree,
            (0, _) => Self::DoubleThree,
            (_, 0) if count(Shape::Three) > 0 => Self::FourPlus,
            (_, 0) => Self::Four,
            _ => Self::FourThree,
        }
    }
}

/// How many points have each threat, in nine bits apiece, so that one addition updates them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ThreatCounts(u64);

impl ThreatCounts {
    const ONE: [u64; Threat::COUNT] = [0, 1, 1 << 9, 1 << 18, 1 << 27, 1 << 36, 1 << 45, 1 << 54];

    pub(super) fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 - Self::ONE[old as usize] + Self::ONE[new as usize];
    }

    /// Each count as an activation, which reaches 1 at four points.
    pub(super) fn inputs(self) -> [i16; Threat::COUNT] {
        std::array::from_fn(|threat| {
            let count = self.0.checked_div(Self::ONE[threat]).unwrap_or(0) % (1 << 9);
            count.min(4) as i16 * (FEATURE_ONE / 4)
        })
    }

    pub(super) fn any_from(self, least: Threat) -> bool {
        self.0 >= Self::ONE[least as usize]
    }
}
