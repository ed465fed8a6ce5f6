//! What a point sees in one direction, up to the edge or a blocked point.

use octoray_gomoku::Color;

/// The two-bit codes of a packed line. Stones are `1 + color`.
pub(super) const EMPTY: u64 = 0;
pub(super) const WALL: u64 = 3;

/// How far the network looks along a line.
pub(super) const NETWORK_REACH: usize = 4;
/// How far along a line a stone can change a shape, under any rule.
pub(super) const REACH: usize = NETWORK_REACH + 1;
/// How many rows the network's first layer has: one for each unordered pair of rays.
pub(crate) const ROWS: usize = Ray::count(NETWORK_REACH) * (Ray::count(NETWORK_REACH) + 1) / 2;

/// Up to five points, nearest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ray {
    stones: [Option<Color>; 5],
    len: usize,
}

impl Ray {
    /// How many rays have at most `reach` points.
    pub(crate) const fn count(reach: usize) -> usize {
        (3usize.pow(reach as u32 + 1) - 1) / 2
    }

    /// Every ray of at most `reach` points, in the order of [`Ray::number`].
    pub(crate) fn all(reach: usize) -> Vec<Self> {
        let of_length = |len: usize| {
            (0..3u64.pow(len as u32)).map(move |digits| {
                Self::from_codes((0..len as u32).map(|i| digits / 3u64.pow(i) % 3))
            })
        };
        (0..=reach).flat_map(of_length).collect()
    }

    pub(super) fn from_codes(codes: impl Iterator<Item = u64>) -> Self {
        let mut ray = Self::default();
        for code in codes.take_while(|&code| code != WALL) {
            ray.stones[ray.len] = [None, Some(Color::Black), Some(Color::White)][code as usize];
            ray.len += 1;
        }
        ray
    }

    pub(crate) fn stones(&self) -> &[Option<Color>] {
        &self.stones[..self.len]
    }

    /// The place of this ray, cut off after `reach` points, in [`Ray::all`].
    pub(super) fn number(&self, reach: usize) -> usize {
        let seen = &self.stones[..self.len.min(reach)];
        let digit = |stone: Option<Color>| stone.map_or(0, |color| 1 + color as usize);
        seen.iter().rev().fold(0, |number, &stone| 3 * number + digit(stone) + 1)
    }

    /// The network's row for a line made of two rays. Lines without stones share row 0.
    pub(crate) fn row(&self, other: &Self) -> u16 {
        let is_bare = |ray: &Self| ray.stones[..NETWORK_REACH].iter().all(Option::is_none);
        let (a, b) = (self.number(NETWORK_REACH), other.number(NETWORK_REACH));
        if is_bare(self) && is_bare(other) {
            0
        } else {
            (a.max(b) * (a.max(b) + 1) / 2 + a.min(b)) as u16
        }
    }

    /// The two rays of each row, in order.
    pub(crate) fn pairs() -> Vec<[Self; 2]> {
        let rays = Self::all(NETWORK_REACH);
        (0..rays.len())
            .flat_map(|a| (0..=a).map(move |b| (a, b)))
            .map(|(a, b)| [rays[a], rays[b]])
            .collect()
    }

    /// The same ray with black and white exchanged.
    pub(crate) fn recolored(self) -> Self {
        Self { stones: self.stones.map(|stone| stone.map(|color| color.opponent())), ..self }
    }
}
