//! Look-up tables from packed lines to shapes and threats, built on first use for each rule.

use std::sync::OnceLock;

use octoray_gomoku::{Color, Rule};

use super::ray::{NETWORK_REACH, REACH, Ray};
use super::shape::{Classifier, Room, Shape};
use super::threat::Threat;

/// What one line means for the empty point at its centre.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Pattern {
    /// Black's shape, and 16 bits above it White's.
    pub(super) shapes: u32,
    pub(super) row: u16,
}

pub(super) struct Tables {
    /// How far along a line a stone can change a shape.
    pub(super) reach: usize,
    /// From the five points before and after the centre to two parts of an index into `patterns`.
    before: [u32; 1024],
    after: [u32; 1024],
    patterns: Vec<Pattern>,
    /// From four packed shapes to the threat, by colour.
    threats: [&'static [Threat; 1 << 16]; 2],
}

impl Tables {
    pub(super) fn of(rule: Rule) -> &'static Self {
        static BY_RULE: [OnceLock<Tables>; 8] = [const { OnceLock::new() }; 8];
        BY_RULE[rule as usize].get_or_init(|| Self::build(rule))
    }

    /// The pattern round place `at` of a packed line.
    pub(super) fn pattern(&self, line: u64, at: usize) -> Pattern {
        self.pattern_of((line >> (2 * (at - 5))) as usize)
    }

    /// The pattern of the first eleven places of a packed line.
    #[inline(always)]
    pub(super) fn pattern_of(&self, window: usize) -> Pattern {
        self.patterns[(self.before[window & 1023] + self.after[window >> 12 & 1023]) as usize]
    }

    pub(super) fn threat(&self, color: usize, shapes: u16) -> Threat {
        self.threats[color][usize::from(shapes)]
    }

    fn build(rule: Rule) -> Self {
        // Only where an overline or a closed end spoils a five does the fifth point matter.
        let reach = if rule == Rule::Freestyle { NETWORK_REACH } else { REACH };
        let number = |bits: usize, order: [usize; 5]| {
            Ray::from_codes(order.into_iter().map(|at| (bits >> (2 * at) & 3) as u64)).number(reach)
                as u32
        };
        Self {
            reach,
            before: std::array::from_fn(|bits| {
                number(bits, [4, 3, 2, 1, 0]) * Ray::count(reach) as u32
            }),
            after: std::array::from_fn(|bits| number(bits, [0, 1, 2, 3, 4])),
            patterns: patterns(rule, reach),
            threats: [threats(rule == Rule::Renju), threats(false)],
        }
    }
}

fn patterns(rule: Rule, reach: usize) -> Vec<Pattern> {
    let colors = [Color::Black, Color::White];
    let mut classifiers = colors.map(|color| Classifier::new(rule, color));
    let rays: Vec<_> = Ray::all(reach)
        .into_iter()
        .map(|ray| (ray, colors.map(|it| Room::new(&ray, it))))
        .collect();
    let mut patterns = Vec::with_capacity(rays.len().pow(2));
    for (before, rooms_before) in &rays {
        patterns.extend(rays.iter().map(|(after, rooms_after)| {
            let [black, white] = [0, 1].map(|color| {
                classifiers[color].shape([rooms_before[color], rooms_after[color]]) as u32
            });
            Pattern { shapes: black | white << 16, row: before.row(after) }
        }));
    }
    patterns
}

fn threats(has_fouls: bool) -> &'static [Threat; 1 << 16] {
    static BY_FOULS: [OnceLock<[Threat; 1 << 16]>; 2] = [const { OnceLock::new() }; 2];
    BY_FOULS[usize::from(has_fouls)].get_or_init(|| {
        std::array::from_fn(|bits| {
            Threat::of([0, 4, 8, 12].map(|at| Shape::from_bits(bits as u16 >> at)), has_fouls)
        })
    })
}
