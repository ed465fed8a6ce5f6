//! Which head judges a position. Only one runs, so more heads cost memory but no arithmetic.

use octoray_gomoku::{Color, Rule};

/// The most pressing threat on the board. These are the network's output buckets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    Quiet,
    /// The opponent could make an open four.
    FacingThree,
    /// The opponent could make a four and an open three at once.
    FacingFourThree,
    /// The mover can make a four, or two open threes.
    Attacking,
}

/// What chooses the head.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) rule: Rule,
    pub(crate) to_move: Color,
    pub(crate) situation: Situation,
}

impl Context {
    /// Freestyle, each side of Renju, standard, and Caro.
    pub(crate) const RULES: usize = 5;
    const SITUATIONS: usize = 4;
    pub(crate) const HEADS: usize = Self::RULES * Self::SITUATIONS;
    /// The terms that the heads are sums of: one for all, which also stands for freestyle's, one for
    /// each other rule, and one for each situation.
    pub(crate) const TERMS: usize = Self::RULES + Self::SITUATIONS;

    pub(crate) fn head(self) -> usize {
        let rule = match self.rule {
            Rule::Renju => 1 + self.to_move as usize,
            Rule::Standard => 3,
            Rule::Caro | Rule::CaroOverline => 4,
            _ => 0,
        };
        rule * Self::SITUATIONS + self.situation as usize
    }

    /// The numbers of the terms that add up to `head`.
    pub(crate) fn terms_of(head: usize) -> impl Iterator<Item = usize> {
        let (rule, situation) = (head / Self::SITUATIONS, head % Self::SITUATIONS);
        [0, Self::RULES + situation].into_iter().chain((rule > 0).then_some(rule))
    }
}
