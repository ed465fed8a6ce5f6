use std::ops::Index;

use crate::Vector;

/// Makes a line from an expression for its vector number `$i`.
macro_rules! each {
    ($simd:expr, |$i:pat_param| $vector:expr) => {
        $simd.line_from_fn(
            #[inline(always)]
            |$i| $vector,
        )
    };
}

/// An instruction set. Holding a value proves that the processor has it.
///
/// Its operations are fast only when inlined into [`Simd::vectorize`], so every function between
/// the two is marked `#[inline(always)]`.
pub trait Simd: Copy + Send + Sync + 'static {
    /// One register.
    type Vector: Vector;
    /// As many vectors as make a cache line: sixteen lanes of 32 bits, or eight of 64.
    type Line: Copy + Index<usize, Output = Self::Vector>;

    /// Whether [`Simd::ones16`] is one instruction.
    const HAS_POPCOUNT: bool = false;

    /// Runs `work` in a function that is compiled for this instruction set.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// A vector with `lane` in every lane.
    fn broadcast(self, lane: u32) -> Self::Vector;
    /// A vector with `lane` in every 64-bit lane.
    fn broadcast64(self, lane: u64) -> Self::Vector;
    /// The vector at the front of `lanes`.
    fn load(self, lanes: &[u32]) -> Self::Vector;
    /// The vector at the front of `lanes`.
    fn load_wide(self, lanes: &[u64]) -> Self::Vector;
    /// The line whose vector number `i` is `vector(i)`.
    fn line_from_fn(self, vector: impl Fn(usize) -> Self::Vector) -> Self::Line;

    /// A line with `lane` in every 32-bit lane.
    #[inline(always)]
    fn splat(self, lane: u32) -> Self::Line {
        each!(self, |_| self.broadcast(lane))
    }

    /// A line of 32-bit lanes.
    #[inline(always)]
    fn load32(self, lanes: &[u32; 16]) -> Self::Line {
        each!(self, |i| self.load(&lanes[i * Self::Vector::LANES..]))
    }

    /// A line of 64-bit lanes.
    #[inline(always)]
    fn load64(self, lanes: &[u64; 8]) -> Self::Line {
        each!(self, |i| self.load_wide(&lanes[i * Self::Vector::LANES / 2..]))
    }

    /// Writes a line as 32-bit lanes.
    #[inline(always)]
    fn store32(self, line: Self::Line, lanes: &mut [u32; 16]) {
        for i in 0..vectors::<Self>() {
            line[i].store(&mut lanes[i * Self::Vector::LANES..]);
        }
    }

    /// [`Vector::unzip`] on lines.
    #[inline(always)]
    fn unzip(self, a: Self::Line, b: Self::Line) -> (Self::Line, Self::Line) {
        (
            each!(self, |i| unzip_pair::<Self>(a, b, i).0),
            each!(self, |i| unzip_pair::<Self>(a, b, i).1),
        )
    }

    /// [`Vector::and`] on lines.
    #[inline(always)]
    fn and(self, a: Self::Line, b: Self::Line) -> Self::Line {
        each!(self, |i| a[i].and(b[i]))
    }

    /// [`Vector::or`] on lines.
    #[inline(always)]
    fn or(self, a: Self::Line, b: Self::Line) -> Self::Line {
        each!(self, |i| a[i].or(b[i]))
    }

    /// [`Vector::xor`] on lines.
    #[inline(always)]
    fn xor(self, a: Self::Line, b: Self::Line) -> Self::Line {
        each!(self, |i| a[i].xor(b[i]))
    }

    /// [`Vector::and_not`] on lines.
    #[inline(always)]
    fn and_not(self, a: Self::Line, b: Self::Line) -> Self::Line {
        each!(self, |i| a[i].and_not(b[i]))
    }

    /// [`Vector::blend`] on lines.
    #[inline(always)]
    fn blend(self, mask: Self::Line, a: Self::Line, b: Self::Line) -> Self::Line {
        each!(self, |i| mask[i].blend(a[i], b[i]))
    }

    /// [`Vector::full_add`] on lines.
    #[inline(always)]
    fn full_add(self, a: Self::Line, b: Self::Line, c: Self::Line) -> (Self::Line, Self::Line) {
        (each!(self, |i| a[i].full_add(b[i], c[i]).0), each!(self, |i| a[i].full_add(b[i], c[i]).1))
    }

    /// [`Vector::shift_left64`] on a line.
    #[inline(always)]
    fn shift_left(self, line: Self::Line, bits: u32) -> Self::Line {
        each!(self, |i| line[i].shift_left64(bits))
    }

    /// [`Vector::shift_right64`] on a line.
    #[inline(always)]
    fn shift_right(self, line: Self::Line, bits: u32) -> Self::Line {
        each!(self, |i| line[i].shift_right64(bits))
    }

    /// [`Vector::rotate_right64`] on a line.
    #[inline(always)]
    fn rotate_right(self, line: Self::Line, bits: u64) -> Self::Line {
        each!(self, |i| line[i].rotate_right64(bits))
    }

    /// [`Vector::add_ones64`] on lines.
    #[inline(always)]
    fn add_ones(self, counts: Self::Line, line: Self::Line) -> Self::Line {
        each!(self, |i| counts[i].add_ones64(line[i]))
    }

    /// [`Vector::sum64`] on a line.
    #[inline(always)]
    fn sum(self, line: Self::Line) -> u64 {
        let mut sum = 0u64;
        for i in 0..vectors::<Self>() {
            sum = sum.wrapping_add(line[i].sum64());
        }
        sum
    }

    /// Packs the `keys` that share none of `bits`, or if `meeting` the others, into the front of
    /// `out`, and returns how many they are. The rest of `out` may be overwritten.
    #[inline(always)]
    fn select32(self, keys: Self::Line, bits: u32, meeting: bool, out: &mut [u32; 16]) -> usize {
        let mut len = 0;
        for i in 0..vectors::<Self>() {
            let clear = keys[i].and(self.broadcast(bits)).zero_mask();
            let kept = if meeting { clear ^ ((1 << Self::Vector::LANES) - 1) } else { clear };
            keys[i].compress(kept, &mut out[len..]);
            len += kept.count_ones() as usize;
        }
        len
    }

    /// Like [`Simd::select32`], and sets the bits `added` in each key that it packs.
    #[inline(always)]
    fn select64(
        self,
        keys: Self::Line,
        bits: u64,
        added: u64,
        meeting: bool,
        out: &mut [u64; 8],
    ) -> usize {
        let mut len = 0;
        for i in 0..vectors::<Self>() {
            let clear = keys[i].and(self.broadcast64(bits)).zero_mask64();
            let kept = if meeting { clear ^ ((1 << (Self::Vector::LANES / 2)) - 1) } else { clear };
            keys[i].or(self.broadcast64(added)).compress64(kept, &mut out[len..]);
            len += kept.count_ones() as usize;
        }
        len
    }

    /// Whether any bit is set.
    #[inline(always)]
    fn any(self, line: Self::Line) -> bool {
        let mut all = line[0];
        for i in 1..vectors::<Self>() {
            all = all.or(line[i]);
        }
        all.zero_mask() != (1 << Self::Vector::LANES) - 1
    }

    /// Which 32-bit lanes have any bit set.
    #[inline(always)]
    fn nonzero_mask(self, line: Self::Line) -> u16 {
        let mut zeros = 0;
        for i in 0..vectors::<Self>() {
            zeros |= line[i].zero_mask() << (i * Self::Vector::LANES);
        }
        !zeros as u16
    }

    /// The sums and the carries of `line`, `a[0] & a[1]` and `b[0] & b[1]`, bit by bit.
    #[inline(always)]
    fn add_products(
        self,
        line: Self::Line,
        a: [Self::Line; 2],
        b: [Self::Line; 2],
    ) -> (Self::Line, Self::Line) {
        self.full_add(line, self.and(a[0], a[1]), self.and(b[0], b[1]))
    }

    /// A line with `lane` in every 16-bit lane.
    #[inline(always)]
    fn splat16(self, lane: u16) -> Self::Line {
        self.splat(u32::from(lane) * 0x0001_0001)
    }

    /// A line of 16-bit lanes.
    #[inline(always)]
    fn load16(self, lanes: &[u16; 32]) -> Self::Line {
        self.load32(&bytemuck::cast(*lanes))
    }

    /// The 16-bit lanes of a line.
    #[inline(always)]
    fn lanes16(self, line: Self::Line) -> [u16; 32] {
        let mut lanes = [0; 16];
        self.store32(line, &mut lanes);
        bytemuck::cast(lanes)
    }

    /// Adds 16-bit lanes. A sum that is too large sticks at 65,535.
    #[inline(always)]
    fn add16(self, a: Self::Line, b: Self::Line) -> Self::Line {
        zip16(self, a, b, u16::saturating_add)
    }

    /// Subtracts 16-bit lanes. A difference that would be negative sticks at 0.
    #[inline(always)]
    fn sub16(self, a: Self::Line, b: Self::Line) -> Self::Line {
        zip16(self, a, b, u16::saturating_sub)
    }

    /// Shifts each 16-bit lane, by fewer than 16 bits.
    #[inline(always)]
    fn shift_left16(self, line: Self::Line, bits: u32) -> Self::Line {
        self.and(self.shift_left(line, bits), self.splat16(u16::MAX << bits))
    }

    /// Shifts each 16-bit lane to the left by that lane of `bits`, which is less than 16.
    #[inline(always)]
    fn shift_each16(self, line: Self::Line, bits: Self::Line) -> Self::Line {
        // Few processors shift each lane its own way, but all can multiply.
        zip16(self, line, powers16(self, bits), u16::wrapping_mul)
    }

    /// Rotates each 16-bit lane to the left by that lane of `bits`, which is less than 16.
    #[inline(always)]
    fn rotate_each16(self, line: Self::Line, bits: Self::Line) -> Self::Line {
        let powers = powers16(self, bits);
        let high = zip16(self, line, powers, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16);
        self.or(zip16(self, line, powers, u16::wrapping_mul), high)
    }

    /// In each 16-bit lane, as many low bits as that lane of `counts` says, which is less than 256.
    #[inline(always)]
    fn low_bits16(self, counts: Self::Line) -> Self::Line {
        zip16(self, counts, counts, |count, _| !(u32::MAX << count.min(16)) as u16)
    }

    /// How many bits each 16-bit lane has set.
    #[inline(always)]
    fn ones16(self, line: Self::Line) -> Self::Line {
        zip16(self, line, line, |lane, _| lane.count_ones() as u16)
    }

    /// [`Simd::ones16`] of `ones`, and twice that of `twos`.
    #[inline(always)]
    fn ones_and_twos16(self, ones: Self::Line, twos: Self::Line) -> Self::Line {
        self.add16(self.ones16(ones), self.shift_left(self.ones16(twos), 1))
    }
}

/// Applies `operation` to each pair of 16-bit lanes. The compiler finds the instruction, if any.
#[inline(always)]
fn zip16<S: Simd>(simd: S, a: S::Line, b: S::Line, operation: impl Fn(u16, u16) -> u16) -> S::Line {
    let (mut a, b) = (simd.lanes16(a), simd.lanes16(b));
    for lane in 0..32 {
        a[lane] = operation(a[lane], b[lane]);
    }
    simd.load16(&a)
}

/// Two to the power of each 16-bit lane.
#[inline(always)]
fn powers16<S: Simd>(simd: S, bits: S::Line) -> S::Line {
    zip16(simd, bits, bits, |bits, _| 1 << (bits % 16))
}

/// How many vectors make a line.
#[inline(always)]
const fn vectors<S: Simd>() -> usize {
    16 / S::Vector::LANES
}

/// Unzips pair number `pair` of the vectors of `a` followed by those of `b`.
#[inline(always)]
fn unzip_pair<S: Simd>(a: S::Line, b: S::Line, pair: usize) -> (S::Vector, S::Vector) {
    let vector = |i| if i < vectors::<S>() { a[i] } else { b[i - vectors::<S>()] };
    vector(2 * pair).unzip(vector(2 * pair + 1))
}
