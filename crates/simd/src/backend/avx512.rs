//! Sixteen lanes. It needs only AVX-512 F and BW, which every AVX-512 server has.
//!
//! With `ICELAKE` it also uses VPOPCNTDQ, BITALG, VBMI2 and GFNI, which came with Ice Lake and Zen 4.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{NIBBLE_ONES, NIBBLE_REVERSED, NIBBLE_TWOS, SWAP_BYTES, inlined, intrinsics};
use crate::{Simd, Vector};

#[derive(Clone, Copy, Debug)]
pub struct Avx512<const ICELAKE: bool>(());

#[derive(Clone, Copy, Debug)]
pub struct Zmm<const ICELAKE: bool>(__m512i);

impl<const ICELAKE: bool> Avx512<ICELAKE> {
    pub(crate) fn detect() -> Option<Self> {
        // To the compiler, AVX-512 implies FMA and F16C.
        let detected = Avx2::detect().is_some()
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c")
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw");
        let is_icelake = is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("gfni");
        (detected && (is_icelake || !ICELAKE)).then_some(Self(()))
    }
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
#[target_feature(enable = "avx512vpopcntdq,avx512bitalg,avx512vbmi2,gfni")]
fn enabled_for_icelake<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl<const ICELAKE: bool> Simd for Avx512<ICELAKE> {
    type Vector = Zmm<ICELAKE>;
    type Line = [Self::Vector; 1];

    const HAS_POPCOUNT: bool = ICELAKE;

    inlined! {
        fn line_from_fn(self, vector: impl Fn(usize) -> Self::Vector) -> Self::Line { [vector(0)] }
    }

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` has found every feature that the chosen function turns on.
        unsafe { if ICELAKE { enabled_for_icelake(work) } else { enabled(work) } }
    }

    intrinsics! {
        fn broadcast(self, lane: u32) -> Self::Vector { Zmm(_mm512_set1_epi32(lane as i32)) }
        fn broadcast64(self, lane: u64) -> Self::Vector { Zmm(_mm512_set1_epi64(lane as i64)) }

        fn load(self, lanes: &[u32]) -> Self::Vector {
            Zmm(_mm512_loadu_si512(lanes[..16].as_ptr().cast()))
        }

        fn load_wide(self, lanes: &[u64]) -> Self::Vector {
            Zmm(_mm512_loadu_si512(lanes[..8].as_ptr().cast()))
        }

        fn any(self, line: Self::Line) -> bool { _mm512_test_epi32_mask(line[0].0, line[0].0) != 0 }

        fn add_products(
            self, line: Self::Line, a: [Self::Line; 2], b: [Self::Line; 2],
        ) -> (Self::Line, Self::Line) {
            // A carry shows as a bit that one of the two additions has cleared.
            const XOR_PRODUCT: i32 = 0x6a;
            const CLEARED: i32 = 0x74;
            let first = _mm512_ternarylogic_epi64::<XOR_PRODUCT>(a[0][0].0, a[1][0].0, line[0].0);
            let sums = _mm512_ternarylogic_epi64::<XOR_PRODUCT>(b[0][0].0, b[1][0].0, first);
            ([Zmm(sums)], [Zmm(_mm512_ternarylogic_epi64::<CLEARED>(line[0].0, first, sums))])
        }

        fn add16(self, a: Self::Line, b: Self::Line) -> Self::Line {
            [Zmm(_mm512_adds_epu16(a[0].0, b[0].0))]
        }

        fn sub16(self, a: Self::Line, b: Self::Line) -> Self::Line {
            [Zmm(_mm512_subs_epu16(a[0].0, b[0].0))]
        }

        fn shift_left16(self, line: Self::Line, bits: u32) -> Self::Line {
            [Zmm(_mm512_sll_epi16(line[0].0, _mm_cvtsi32_si128(bits as i32)))]
        }

        fn shift_each16(self, line: Self::Line, bits: Self::Line) -> Self::Line {
            [Zmm(_mm512_sllv_epi16(line[0].0, bits[0].0))]
        }

        fn rotate_each16(self, line: Self::Line, bits: Self::Line) -> Self::Line {
            if ICELAKE {
                return [Zmm(_mm512_shldv_epi16(line[0].0, line[0].0, bits[0].0))];
            }
            // A distance of 16 would cost a blend. Shifting by 0 both ways does no harm.
            let rest = _mm512_sub_epi16(_mm512_setzero_si512(), bits[0].0);
            let high = _mm512_srlv_epi16(line[0].0, _mm512_and_si512(rest, _mm512_set1_epi16(15)));
            self.or(self.shift_each16(line, bits), [Zmm(high)])
        }

        fn low_bits16(self, counts: Self::Line) -> Self::Line {
            let all = self.broadcast(u32::MAX);
            [all.and_not(Zmm(_mm512_sllv_epi16(all.0, counts[0].0)))]
        }

        fn ones16(self, line: Self::Line) -> Self::Line {
            if ICELAKE {
                return [Zmm(_mm512_popcnt_epi16(line[0].0))];
            }
            [Zmm(_mm512_maddubs_epi16(line[0].ones_in_bytes(), _mm512_set1_epi8(1)))]
        }

        fn ones_and_twos16(self, ones: Self::Line, twos: Self::Line) -> Self::Line {
            if ICELAKE {
                return self.add16(self.ones16(ones), self.shift_left(self.ones16(twos), 1));
            }
            let (low, high) = twos[0].look_up_nibbles(NIBBLE_TWOS);
            let bytes = _mm512_add_epi8(ones[0].ones_in_bytes(), _mm512_add_epi8(low.0, high.0));
            [Zmm(_mm512_maddubs_epi16(bytes, _mm512_set1_epi8(1)))]
        }
    }
}

impl<const ICELAKE: bool> Zmm<ICELAKE> {
    intrinsics! {
        /// The same sixteen bytes in every quarter.
        fn table(self, bytes: [u8; 16]) -> __m512i {
            _mm512_broadcast_i32x4(_mm_loadu_si128(bytes.as_ptr().cast()))
        }

        /// The entries of `table` for the low and for the high half of every byte.
        fn look_up_nibbles(self, table: [u8; 16]) -> (Self, Self) {
            let (table, nibble) = (self.table(table), Self(_mm512_set1_epi8(0x0f)));
            let low = _mm512_shuffle_epi8(table, self.and(nibble).0);
            (Self(low), Self(_mm512_shuffle_epi8(table, self.shift_right(4).and(nibble).0)))
        }

        fn ones_in_bytes(self) -> __m512i {
            let (low, high) = self.look_up_nibbles(NIBBLE_ONES);
            _mm512_add_epi8(low.0, high.0)
        }
    }
}

impl<const ICELAKE: bool> Vector for Zmm<ICELAKE> {
    const LANES: usize = 16;

    intrinsics! {
        fn store(self, out: &mut [u32]) { _mm512_storeu_si512(out[..16].as_mut_ptr().cast(), self.0) }

        // Compressing straight to memory is very slow on Zen 4, so both go through a register.
        fn compress(self, mask: u32, out: &mut [u32]) {
            Self(_mm512_mask_compress_epi32(self.0, mask as u16, self.0)).store(out)
        }

        fn compress64(self, mask: u32, out: &mut [u64]) {
            let packed = _mm512_mask_compress_epi64(self.0, mask as u8, self.0);
            _mm512_storeu_si512(out[..8].as_mut_ptr().cast(), packed)
        }

        fn unzip(self, other: Self) -> (Self, Self) {
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = _mm512_or_si512(even, _mm512_set1_epi32(1));
            let lower = _mm512_permutex2var_epi32(self.0, even, other.0);
            (Self(lower), Self(_mm512_permutex2var_epi32(self.0, odd, other.0)))
        }

        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }

        fn blend(self, a: Self, b: Self) -> Self {
            const FIRST_CHOOSES: i32 = 0xca;
            Self(_mm512_ternarylogic_epi64::<FIRST_CHOOSES>(self.0, a.0, b.0))
        }

        fn full_add(self, b: Self, c: Self) -> (Self, Self) {
            // The majority follows from the parity and two inputs, which saves copying a register.
            const PARITY: i32 = 0x96;
            const MAJORITY: i32 = 0xd4;
            let sums = _mm512_ternarylogic_epi64::<PARITY>(self.0, b.0, c.0);
            (Self(sums), Self(_mm512_ternarylogic_epi64::<MAJORITY>(b.0, c.0, sums)))
        }

        fn wrapping_add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn wrapping_sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        fn wrapping_mul(self, other: Self) -> Self { Self(_mm512_mullo_epi32(self.0, other.0)) }
        fn wrapping_add16(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn wrapping_sub16(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
        fn min16(self, other: Self) -> Self { Self(_mm512_min_epi16(self.0, other.0)) }
        fn max16(self, other: Self) -> Self { Self(_mm512_max_epi16(self.0, other.0)) }
        fn dot16(self, other: Self) -> Self { Self(_mm512_madd_epi16(self.0, other.0)) }

        fn shift_left(self, bits: u32) -> Self {
            Self(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(bits as i32)))
        }

        fn shift_right(self, bits: u32) -> Self {
            Self(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32)))
        }

        fn count_ones(self) -> Self {
            if ICELAKE {
                return Self(_mm512_popcnt_epi32(self.0));
            }
            let pairs = _mm512_maddubs_epi16(self.ones_in_bytes(), _mm512_set1_epi8(1));
            Self(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
        }

        fn reverse_bits(self) -> Self {
            let swapped = Self(_mm512_shuffle_epi8(self.0, self.table(SWAP_BYTES)));
            if ICELAKE {
                let bit_order = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
                return Self(_mm512_gf2p8affine_epi64_epi8::<0>(swapped.0, bit_order));
            }
            let (low, high) = swapped.look_up_nibbles(NIBBLE_REVERSED);
            low.shift_left(4).or(high)
        }

        fn le_mask(self, other: Self) -> u32 { _mm512_cmple_epi32_mask(self.0, other.0).into() }
        fn zero_mask(self) -> u32 { _mm512_testn_epi32_mask(self.0, self.0).into() }
        fn zero_mask64(self) -> u32 { _mm512_testn_epi64_mask(self.0, self.0).into() }

        fn or_if_le(self, bits: Self, small: Self, large: Self) -> Self {
            Self(_mm512_mask_or_epi32(self.0, small.le_mask(large) as u16, self.0, bits.0))
        }

        fn reduce_or(self, mask: u32) -> u32 {
            _mm512_mask_reduce_or_epi32(mask as u16, self.0) as u32
        }

        fn shift_left64(self, bits: u32) -> Self {
            Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn shift_right64(self, bits: u32) -> Self {
            Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn rotate_right64(self, bits: u64) -> Self {
            Self(_mm512_rorv_epi64(self.0, _mm512_set1_epi64(bits as i64)))
        }

        fn add_ones64(self, other: Self) -> Self {
            if ICELAKE {
                return Self(_mm512_add_epi64(self.0, _mm512_popcnt_epi64(other.0)));
            }
            let ones = _mm512_sad_epu8(other.ones_in_bytes(), _mm512_setzero_si512());
            Self(_mm512_add_epi64(self.0, ones))
        }

        fn sum64(self) -> u64 { _mm512_reduce_add_epi64(self.0) as u64 }
    }
}
