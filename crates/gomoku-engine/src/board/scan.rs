//! Lists of points, found a row at a time.

use std::num::NonZero;
use std::ops::Range;

use octoray_gomoku::Color;
use octoray_grid::Square;

use super::{Board, MARGIN, Point, Points, STRIDE, Threat};

impl Board {
    /// The points where `color` has the threat `least` or a higher one, forbidden ones included.
    pub(crate) fn points_with(&self, color: Color, least: Threat) -> Points {
        let mut points = Points::new();
        self.for_points_with(color, least, |point| points.push(point));
        points
    }

    /// Visits the points of [`Board::points_with`], which spares the copy of a returned list.
    #[inline(always)]
    pub(crate) fn for_points_with(
        &self,
        color: Color,
        least: Threat,
        mut visit: impl FnMut(Point),
    ) {
        if self.has(color, least) {
            let (rows, _) = self.threats[color as usize].0.as_chunks::<STRIDE>();
            for y in self.row_range() {
                row_points(y, at_least(&rows[y], least)).for_each(&mut visit);
            }
        }
    }

    /// Every empty point.
    pub(crate) fn empty_points(&self) -> Points {
        let mut points = Points::new();
        self.row_range().for_each(|y| points.extend(row_points(y, self.vacant[y])));
        points
    }

    /// The empty points within two steps of a stone, or three along a line; failing those, the centre or any.
    pub(crate) fn nearby_points(&self) -> Points {
        let mut points = Points::new();
        for y in self.row_range() {
            let both = |rows: usize| self.stones[y - rows] | self.stones[y + rows];
            let (close, far) = (both(0) | both(1) | both(2), both(0) | both(3));
            let near = close
                | close << 1
                | close >> 1
                | close << 2
                | close >> 2
                | far
                | far << 3
                | far >> 3;
            points.extend(row_points(y, near & self.vacant[y]));
        }
        let centre = Point::from(Square::new(self.size.width / 2, self.size.height / 2));
        match (points.is_empty(), self.is_empty(centre)) {
            (true, true) => points.push(centre),
            (true, false) => points = self.empty_points(),
            (false, _) => {}
        }
        points
    }

    fn row_range(&self) -> Range<usize> {
        MARGIN..MARGIN + self.size.height as usize
    }
}

#[inline(always)]
fn row_points(y: usize, mut columns: u32) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let x = NonZero::new(columns)?.trailing_zeros() as usize;
        columns &= columns - 1;
        Some(Point::from_index(y * STRIDE + x))
    })
}

/// A bit for each threat of the row that is `least` or higher.
#[cfg(target_arch = "x86_64")]
fn at_least(row: &[Threat; STRIDE], least: Threat) -> u32 {
    use std::arch::x86_64::{_mm_cmpgt_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
    // SAFETY: every x86-64 has SSE2, and each load reads 16 one-byte threats inside the row.
    // The compiler does not find this form by itself, and it is several times faster.
    let half = |at: usize| unsafe {
        let threats = _mm_loadu_si128(row[at..at + 16].as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpgt_epi8(threats, _mm_set1_epi8(least as i8 - 1))) as u32
    };
    half(0) | half(16) << 16
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
fn at_least(row: &[Threat; STRIDE], least: Threat) -> u32 {
    use std::arch::wasm32::{u8x16_bitmask, u8x16_ge, u8x16_splat, v128_load};
    let half = |at: usize| {
        // SAFETY: the load reads 16 one-byte threats inside the row.
        let threats = unsafe { v128_load(row[at..at + 16].as_ptr().cast()) };
        u32::from(u8x16_bitmask(u8x16_ge(threats, u8x16_splat(least as u8))))
    };
    half(0) | half(16) << 16
}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128"))))]
fn at_least(row: &[Threat; STRIDE], least: Threat) -> u32 {
    row.iter().enumerate().fold(0, |bits, (x, &threat)| bits | u32::from(threat >= least) << x)
}
