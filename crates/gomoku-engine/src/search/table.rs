//! The transposition table that all threads share, without locks.
//!
//! It keeps three things of a position: what a search found, the static evaluation, and the policy's
//! [`Shortlist`]. The first two are one atomic word each, and the third has a checksum.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::{Line, Memory};
use super::shortlist::Shortlist;
use crate::board::Point;

const KEY_BITS: u32 = 25;
/// A bucket has so many entries, and then as many static evaluations.
const BUCKET_ENTRIES: usize = 4;
const EVAL_KEY_BITS: u32 = 42;
/// A search gains little from more room than this for each of its nodes, and loses by cache misses.
const BYTES_PER_NODE: u64 = 128;
const AGES: u64 = 8;
const SCORE_OFFSET: i32 = 1 << 13;
pub(super) const MAX_VOLATILITY: i32 = 31;

/// What a stored score says of the true one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Bound {
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

impl Bound {
    /// The bound that a search of the window from `alpha` to `beta` gives with `score`.
    pub(super) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Entry {
    pub(super) best: Point,
    pub(super) score: i32,
    /// From 0 to 1023.
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

impl Entry {
    fn pack(self, key: u64, age: u64) -> u64 {
        let (depth, score) = (self.depth.clamp(0, 1023) as u64, (self.score + SCORE_OFFSET) as u64);
        key | (self.best.index() as u64) << 25
            | depth << 35
            | score << 45
            | (self.bound as u64) << 59
            | age << 61
    }

    fn unpack(word: u64) -> Self {
        Self {
            best: Point::from_index((word >> 25) as usize),
            depth: (word >> 35 & 1023) as i32,
            score: (word >> 45 & 0x3fff) as i32 - SCORE_OFFSET,
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper]
                [(word >> 59 & 3) as usize],
        }
    }

    /// Whether this entry alone shows that the score lies outside the window, or what it is.
    pub(super) fn settles(self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }
}

/// What is known of a position without a search.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct StaticEval {
    pub(super) score: i32,
    /// In sixteenths of a doubling of the usual, up to [`MAX_VOLATILITY`] either way.
    pub(super) volatility: i32,
    /// Whether the opponent could make an open four.
    pub(super) threatened: bool,
    /// Whether the search by fours is known to fail.
    pub(super) has_no_vcf: bool,
}

impl StaticEval {
    fn pack(self, hash: u64) -> u64 {
        let flags = u64::from(self.threatened) | u64::from(self.has_no_vcf) << 1;
        let (volatility, score) = (self.volatility + MAX_VOLATILITY, self.score + SCORE_OFFSET);
        hash << (64 - EVAL_KEY_BITS) | (volatility as u64) << 16 | (score as u64) << 2 | flags
    }

    fn unpack(word: u64, hash: u64) -> Option<Self> {
        (word >> (64 - EVAL_KEY_BITS) == hash % (1 << EVAL_KEY_BITS)).then_some(Self {
            score: (word >> 2 & 0x3fff) as i32 - SCORE_OFFSET,
            volatility: (word >> 16 & 63) as i32 - MAX_VOLATILITY,
            threatened: word & 1 != 0,
            has_no_vcf: word & 2 != 0,
        })
    }
}

/// What the table has for a position.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) entry: Option<Entry>,
    pub(super) eval: Option<StaticEval>,
}

pub(crate) struct Table {
    /// Two buckets for each shortlist.
    buckets: Memory,
    shortlists: Memory,
    /// How many searches have used the table.
    searches: AtomicU64,
}

fn key_of(bits: u64) -> u64 {
    bits & ((1 << KEY_BITS) - 1)
}

impl Table {
    /// A table of at most `bytes`. It is ready at once, and [`Table::make_room`] puts it to use.
    pub(crate) fn new(bytes: usize) -> Self {
        let (buckets, shortlists) = (Memory::new(bytes / 3 * 2), Memory::new(bytes / 3));
        Self { buckets, shortlists, searches: AtomicU64::new(0) }
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.shortlists.clear();
        self.searches = AtomicU64::new(0);
    }

    /// Uses as much of the table as suits a search of `nodes`, and never less than before.
    ///
    /// Growing loses what was stored, so it goes by powers of two. The search is then so much longer
    /// than those before it that they are soon repeated.
    pub(crate) fn make_room(&mut self, nodes: u64) {
        let bytes = nodes.saturating_mul(BYTES_PER_NODE).checked_next_power_of_two();
        let bytes = bytes.and_then(|bytes| usize::try_from(bytes).ok()).unwrap_or(usize::MAX);
        self.buckets.grow(bytes);
        self.shortlists.grow(bytes / 2);
    }

    /// Marks what is stored as left by an earlier search, and so first to be replaced.
    pub(crate) fn new_search(&self) {
        self.searches.fetch_add(1, Relaxed);
    }

    fn bucket(&self, hash: u64) -> &[AtomicU64; BUCKET_ENTRIES] {
        &self.buckets.line(hash).as_chunks().0[0]
    }

    fn eval_slot(&self, hash: u64) -> &AtomicU64 {
        &self.buckets.line(hash)[BUCKET_ENTRIES + hash as usize % BUCKET_ENTRIES]
    }

    fn shortlist_line(&self, hash: u64) -> &Line {
        self.shortlists.line(hash)
    }

    /// Starts loading the bucket, to hide the wait behind other work.
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    pub(super) fn prefetch_shortlist(&self, hash: u64) {
        prefetch(self.shortlist_line(hash));
    }

    #[inline(always)]
    pub(super) fn probe(&self, hash: u64) -> Probe {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        Probe {
            entry: words.find(|&word| key_of(word) == key_of(hash) && word != 0).map(Entry::unpack),
            eval: StaticEval::unpack(self.eval_slot(hash).load(Relaxed), hash),
        }
    }

    pub(super) fn store_eval(&self, hash: u64, eval: StaticEval) {
        self.eval_slot(hash).store(eval.pack(hash), Relaxed);
    }

    pub(super) fn probe_shortlist(&self, hash: u64) -> Option<Shortlist> {
        let [stored, words @ ..] = self.shortlist_line(hash).each_ref().map(|it| it.load(Relaxed));
        (stored == checksum(hash, words)).then(|| Shortlist::from_words(words))
    }

    pub(super) fn store_shortlist(&self, hash: u64, shortlist: Shortlist) {
        let ([stored, slots @ ..], words) = (self.shortlist_line(hash), shortlist.to_words());
        stored.store(checksum(hash, words), Relaxed);
        slots.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
    }

    pub(super) fn store(&self, hash: u64, mut entry: Entry) {
        let (slots, age) = (self.bucket(hash), self.searches.load(Relaxed) % AGES);
        let words = slots.each_ref().map(|slot| slot.load(Relaxed));
        let staleness = |word: u64| (age.wrapping_sub(word >> 61) % AGES) as i32;
        let index = match words.iter().position(|&word| key_of(word) == key_of(hash)) {
            Some(index) => {
                let old = Entry::unpack(words[index]);
                if entry.bound != Bound::Exact
                    && staleness(words[index]) == 0
                    && old.depth > entry.depth + 3 * super::PLY
                {
                    return;
                }
                if entry.best == Point::NONE {
                    entry.best = old.best;
                }
                index
            }
            None => {
                let worth = |word| match word {
                    0 => i32::MIN,
                    _ => Entry::unpack(word).depth - 4 * super::PLY * staleness(word),
                };
                (0..slots.len()).min_by_key(|&index| worth(words[index])).unwrap_or(0)
            }
        };
        slots[index].store(entry.pack(key_of(hash), age), Relaxed);
    }
}

/// It fails for another position's shortlist, and for one that two threads wrote at once.
fn checksum(hash: u64, words: [u64; Shortlist::WORDS]) -> u64 {
    words.into_iter().fold(hash, u64::wrapping_add)
}

fn prefetch<T>(_line: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this hint, and the address is valid.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(_line).cast(), _MM_HINT_T0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::score::MAX_EVALUATION;

    proptest! {
        #[test]
        fn a_static_evaluation_reads_back_for_its_own_position_only(
            score in -MAX_EVALUATION..=MAX_EVALUATION,
            volatility in -MAX_VOLATILITY..=MAX_VOLATILITY,
            (threatened, has_no_vcf, hash) in any::<(bool, bool, u64)>(),
            bit in 0..EVAL_KEY_BITS,
        ) {
            let eval = StaticEval { score, volatility, threatened, has_no_vcf };
            prop_assert_eq!(StaticEval::unpack(eval.pack(hash), hash), Some(eval));
            prop_assert_eq!(StaticEval::unpack(eval.pack(hash), hash ^ 1 << bit), None);
        }
    }
}
