//! Counts, in each lane, the keys that each way to finish leaves alone.

use octoray_simd::Simd;

use super::planes::{ALIVE, Planes};
use super::tails::{Bundle, Leaf, Tails};

/// The most words that are probed at once. More would not stay in the first-level cache.
pub(super) const WORDS: usize = 4;

/// Any byte can number a half. The excess puts the rows in different sets of the cache.
const ROW: usize = 256 + 40;

/// For each word, and each first and second half of a leaf, the keys that leave its squares free.
pub(super) struct Prober<S: Simd>(Vec<[[S::Line; ROW]; 2]>);

impl<S: Simd> Prober<S> {
    pub(super) fn new(simd: S) -> Self {
        Self(vec![[[simd.splat(0); ROW]; 2]; WORDS])
    }

    /// Adds to `counts` the placements that a probe of `leaf` makes with a key in some `words`.
    #[inline(always)]
    pub(super) fn probe(
        &mut self,
        simd: S,
        (tails, leaf): (&Tails, &Leaf),
        planes: &Planes<S>,
        words: std::ops::Range<usize>,
        counts: &mut [S::Line],
    ) {
        match words.len() {
            1 => self.probe_words::<1>(simd, tails, leaf, planes, words.start, counts),
            2 => self.probe_words::<2>(simd, tails, leaf, planes, words.start, counts),
            3 => self.probe_words::<3>(simd, tails, leaf, planes, words.start, counts),
            _ => self.probe_words::<WORDS>(simd, tails, leaf, planes, words.start, counts),
        }
    }

    #[inline(always)]
    fn probe_words<const W: usize>(
        &mut self,
        simd: S,
        tails: &Tails,
        leaf: &Leaf,
        planes: &Planes<S>,
        first_word: usize,
        counts: &mut [S::Line],
    ) {
        let free: &mut [_; W] = self.0.first_chunk_mut().expect("there is a row for each word");
        let mut words = [planes.word(first_word); W];
        let mut alive = [simd.splat(0); W];
        for w in 0..W {
            words[w] = planes.word(first_word + w);
            alive[w] = words[w][ALIVE];
        }
        for (side, halves) in tails.halves(leaf).into_iter().enumerate() {
            for (half, &[a, b]) in (0..ROW).zip(halves) {
                for w in 0..W {
                    let both = simd.and(words[w][usize::from(a)], words[w][usize::from(b)]);
                    free[w][side][half] = simd.and(alive[w], both);
                }
            }
        }
        let (ones, twos, threes, fours) = tails.bundles(leaf);
        add_bundles(simd, free, ones, counts);
        add_bundles(simd, free, twos, counts);
        add_bundles(simd, free, threes, counts);
        add_bundles(simd, free, fours, counts);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// Counting bits is slow, so each bundle's `M * W` lines first go through carry-save adders. Few
/// bits are set, and a carry out of the twos is rare.
#[inline(always)]
fn add_bundles<S: Simd, const M: usize, const W: usize>(
    simd: S,
    free: &[[[S::Line; ROW]; 2]; W],
    bundles: &[Bundle<M>],
    counts: &mut [S::Line],
) {
    let (lines, zero) = (M * W, simd.splat(0));
    for &Bundle { slot, ref probes } in bundles {
        let factors = |line: usize| {
            if line >= lines {
                return [zero; 2];
            }
            let ([firsts, seconds], [first, second]) = (&free[line % W], probes[line / W]);
            [firsts[usize::from(first)], seconds[usize::from(second)]]
        };
        let [a, b] = factors(0);
        let (mut ones, mut twos, mut fours, mut any_four) = (simd.and(a, b), zero, [zero; 4], zero);
        if lines > 1 {
            (ones, twos) = simd.add_products(ones, factors(1), factors(2));
        }
        for (at, four) in fours.iter_mut().enumerate().take(lines / 4) {
            let line = 3 + 4 * at;
            let (x, mut y);
            ((ones, x), y) = (simd.add_products(ones, factors(line), factors(line + 1)), zero);
            if line + 2 < lines {
                (ones, y) = simd.add_products(ones, factors(line + 2), factors(line + 3));
            }
            (twos, *four) = simd.full_add(twos, x, y);
            any_four = simd.or(any_four, *four);
        }
        let count = &mut counts[usize::from(slot)];
        let found = if lines == 1 { simd.ones16(ones) } else { simd.ones_and_twos16(ones, twos) };
        *count = simd.add16(*count, found);
        if lines >= 4 && (S::HAS_POPCOUNT || simd.any(any_four)) {
            for &four in &fours[..lines / 4] {
                *count = simd.add16(*count, simd.shift_left16(simd.ones16(four), 2));
            }
        }
    }
}
