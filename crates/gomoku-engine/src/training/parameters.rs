//! What is learned, and how it becomes a network.
//!
//! Most lines are rare, so a row is learned as a sum: a part of its own, and parts shared with all
//! lines that have the same shapes, or that look the same to one colour. Likewise each head is a sum
//! of terms for its rule and its situation.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use octoray_gomoku::{Color, Rule};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::linear::add_scaled;
use super::{Network, NetworkError};
use crate::board::{Classifier, ROWS, Ray, Room, Shape, Threat};
use crate::network::{
    Context, FEATURE_ONE, FEATURES, Head, MoveFeatures, RUN, VIEW, Weights, interleaved,
    recolored_rows,
};

const TAG: &[u8] = b"octoray parameters 5\n";
/// Files of this version end before the terms for situations.
const TAG_4: &[u8] = b"octoray parameters 4\n";
const SHAPE_PAIRS: usize = Shape::ALL.len().pow(2);
const ROOM_PAIRS: usize = 32 * 32;
/// Each row's own part, the shared parts, and last the bias.
const PARTS: usize = ROWS + SHAPE_PAIRS + 2 * ROOM_PAIRS + 1;
/// Four rows and the bias must add up inside 16 bits.
const MAX_WEIGHT: f32 = 12.0;

/// Weights in training, or anything of their layout: gradients, and the optimiser's averages.
#[derive(Clone)]
pub struct Parameters {
    pub(super) parts: Vec<[f32; VIEW]>,
    pub(super) heads: Vec<Head>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; FEATURES]);

/// The parameters with their sums worked out: a network before quantisation, or its gradient.
pub(super) struct Expanded {
    pub(super) rows: Vec<Row>,
    pub(super) bias: [f32; FEATURES],
    pub(super) heads: Vec<Head>,
}

/// Which parts make up each row.
pub(super) struct Layout {
    parts: Vec<Option<[usize; 4]>>,
    recolored: Vec<u16>,
}

impl Layout {
    pub(super) fn new() -> Self {
        let mut classifier = Classifier::new(Rule::Freestyle, Color::Black);
        let parts = Ray::pairs().into_iter().map(|rays| {
            let rooms = Color::ALL.map(|color| rays.map(|ray| Room::new(&ray, color)));
            let [own_shape, other_shape] = rooms.map(|line| classifier.shape(line) as usize);
            let [own, other] =
                rooms.map(|[a, b]| 32 * a.number().max(b.number()) + a.number().min(b.number()));
            let row = usize::from(rays[0].row(&rays[1]));
            let shared = ROWS + SHAPE_PAIRS;
            (row != 0).then_some([
                row,
                ROWS + own_shape * Shape::ALL.len() + other_shape,
                shared + own,
                shared + ROOM_PAIRS + other,
            ])
        });
        Self { parts: parts.collect(), recolored: recolored_rows() }
    }
}

impl Expanded {
    pub(super) fn zero() -> Self {
        Self {
            rows: vec![Row([0.0; FEATURES]); ROWS],
            bias: [0.0; FEATURES],
            heads: vec![Head::zeroed(); Context::HEADS],
        }
    }

    pub(super) fn clear(&mut self) {
        self.rows.fill(Row([0.0; FEATURES]));
        self.bias.fill(0.0);
        self.heads.fill(Head::zeroed());
    }
}

/// The mover's view in `row` if `side` is 0, and the opponent's if it is 1.
#[inline(always)]
fn view(row: &[f32; FEATURES], side: usize) -> [f32; VIEW] {
    let mut view = [0.0; VIEW];
    for (run, features) in view.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        *features = row.as_chunks().0[2 * run + side];
    }
    view
}

impl Parameters {
    pub(super) fn zero() -> Self {
        Self { parts: vec![[0.0; VIEW]; PARTS], heads: vec![Head::zeroed(); Context::TERMS] }
    }

    /// Small random weights, which know only that a bigger threat is worth a look.
    pub fn random(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut fill =
            |weights: &mut [f32], size: f32| weights.fill_with(|| random.random_range(-size..size));
        let mut new = Self::zero();
        fill(new.parts[ROWS..ROWS + SHAPE_PAIRS].as_flattened_mut(), 0.2);
        new.parts[PARTS - 1].fill(-0.05);
        let head = &mut new.heads[0];
        fill(head.first.as_flattened_mut(), 0.15);
        fill(head.second.as_flattened_mut(), 0.25);
        fill(&mut head.value, 0.05);
        fill(head.policy.as_flattened_mut(), 0.02);
        for own in Threat::ALL {
            for other in Threat::ALL {
                head.bonuses[MoveFeatures::of_threats(own, other)] =
                    0.5 * (own as u8 + other as u8) as f32;
            }
        }
        new
    }

    /// The numbers of the rows' own parts, the shared parts, the term of all heads and the other terms.
    pub(super) fn groups(&mut self) -> [&mut [f32]; 4] {
        let (own, shared) = self.parts.split_at_mut(ROWS);
        let (first, others) = self.heads.split_at_mut(1);
        [
            own.as_flattened_mut(),
            shared.as_flattened_mut(),
            cast_slice_mut(first),
            cast_slice_mut(others),
        ]
    }

    /// Keeps the bias from turning positive, as the network requires.
    pub(super) fn constrain(&mut self) {
        self.parts[PARTS - 1].iter_mut().for_each(|bias| *bias = bias.clamp(-MAX_WEIGHT, 0.0));
    }

    /// The mover's view of each row.
    #[inline(always)]
    fn views(&self, layout: &Layout) -> Vec<[f32; VIEW]> {
        let mut views = vec![[0.0; VIEW]; ROWS];
        for (view, parts) in views.iter_mut().zip(&layout.parts) {
            for &part in parts.iter().flatten() {
                add_scaled(view, 1.0, &self.parts[part]);
            }
        }
        views
    }

    #[inline(always)]
    pub(super) fn expand(&self, layout: &Layout, into: &mut Expanded) {
        let views = self.views(layout);
        for ((row, view), &other) in into.rows.iter_mut().zip(&views).zip(&layout.recolored) {
            row.0 = interleaved(view, &views[usize::from(other)]);
        }
        into.bias = interleaved(&self.parts[PARTS - 1], &self.parts[PARTS - 1]);
        into.heads.clear();
        into.heads.extend(Head::sums(&self.heads));
    }

    pub(super) fn expanded(&self) -> Expanded {
        let mut network = Expanded::zero();
        self.expand(&Layout::new(), &mut network);
        network
    }

    /// Adds to this gradient what `expanded` says of each sum.
    #[inline(always)]
    pub(super) fn gather(&mut self, layout: &Layout, expanded: &Expanded) {
        for (row, parts) in layout.parts.iter().enumerate() {
            let Some(parts) = parts else { continue };
            let mut sum = view(&expanded.rows[row].0, 0);
            add_scaled(
                &mut sum,
                1.0,
                &view(&expanded.rows[usize::from(layout.recolored[row])].0, 1),
            );
            for &part in parts {
                add_scaled(&mut self.parts[part], 1.0, &sum);
            }
        }
        for side in 0..2 {
            add_scaled(&mut self.parts[PARTS - 1], 1.0, &view(&expanded.bias, side));
        }
        for (index, head) in expanded.heads.iter().enumerate() {
            Context::terms_of(index).for_each(|term| self.heads[term].add(head));
        }
    }

    fn weights(&self) -> Weights {
        let quantized = |view: [f32; VIEW]| {
            view.map(|it| {
                (it.clamp(-MAX_WEIGHT, MAX_WEIGHT) * f32::from(FEATURE_ONE)).round() as i16
            })
        };
        Weights {
            rows: self.views(&Layout::new()).into_iter().map(quantized).collect(),
            bias: quantized(self.parts[PARTS - 1]),
            heads: self.heads.clone(),
        }
    }

    /// The network that these parameters stand for.
    pub fn quantized(&self) -> Network {
        Network::new(&self.weights())
    }

    /// That network as the file that the engine embeds.
    pub fn to_weights_file(&self) -> Vec<u8> {
        self.weights().to_bytes()
    }

    /// The parameters as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.parts.as_flattened().iter().chain(cast_slice::<_, f32>(&self.heads));
        TAG.iter().copied().chain(numbers.flat_map(|number| number.to_le_bytes())).collect()
    }

    /// The inverse of [`Parameters::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut new = Self::zero();
        let body = [(TAG, Context::TERMS), (TAG_4, Context::RULES)].into_iter().find_map(
            |(tag, terms)| {
                let length = size_of_val(&new.parts[..]) + terms * size_of::<Head>();
                bytes.strip_prefix(tag).filter(|body| body.len() == length)
            },
        );
        let body = body.ok_or(NetworkError)?;
        for (number, &bytes) in new.groups().into_iter().flatten().zip(body.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        Ok(new)
    }
}
