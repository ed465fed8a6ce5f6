//! Every operation, on every instruction set that runs here, against plain integer arithmetic.

use std::array::from_fn;

use octoray_simd::{Arch, MAX_LANES, Routine, Simd, Vector};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Three lines of words, rich in zeros, ties and signs, and a number for masks and distances.
#[derive(Clone, Copy, Debug)]
struct Case {
    lines: [[u32; 16]; 3],
    number: u32,
}

fn cases() -> impl Iterator<Item = Case> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..1000).map(move |_| {
        let mut word = |_| match random.random_range(0..4) {
            0 => 0,
            1 => [1, u32::MAX, 1 << 31][random.random_range(0..3)],
            _ => random.random(),
        };
        Case { lines: from_fn(|_| from_fn(&mut word)), number: random.random() }
    })
}

fn wide(words: [u32; 16]) -> [u64; 8] {
    from_fn(|i| u64::from(words[2 * i]) | u64::from(words[2 * i + 1]) << 32)
}

struct Vectors<const COUNTS_BITS: bool>(Case);

impl<const COUNTS_BITS: bool> Routine for Vectors<COUNTS_BITS> {
    type Output = ();
    const COUNTS_BITS: bool = COUNTS_BITS;

    fn run<S: Simd>(self, simd: S) {
        let Case { lines: [a, b, c], number } = self.0;
        let [x, y, z] = [a, b, c].map(|words| simd.load(&words));
        let (lanes, bits) = (0..S::Vector::LANES, number % 32);
        let check = |name, vector: S::Vector, expected: &dyn Fn(usize) -> u32| {
            let mut found = [0; MAX_LANES];
            vector.store(&mut found);
            assert!(lanes.clone().all(|i| found[i] == expected(i)), "{name} on {:?}", self.0);
        };
        let is_le = |a: u32, b: u32| a.cast_signed() <= b.cast_signed();
        check("broadcast", simd.broadcast(number), &|_| number);
        check("add", x.wrapping_add(y), &|i| a[i].wrapping_add(b[i]));
        check("sub", x.wrapping_sub(y), &|i| a[i].wrapping_sub(b[i]));
        let half = |lane: u32, shift: u32| i64::from((lane >> shift) as i16);
        let dot = |a, b| (half(a, 0) * half(b, 0) + half(a, 16) * half(b, 16)) as u32;
        let halves = |i: usize, combine: fn(i64, i64) -> i64| {
            let at =
                |shift| u32::from(combine(half(a[i], shift), half(b[i], shift)) as u16) << shift;
            at(0) | at(16)
        };
        check("add16", x.wrapping_add16(y), &|i| halves(i, |a, b| a + b));
        check("sub16", x.wrapping_sub16(y), &|i| halves(i, |a, b| a - b));
        check("min16", x.min16(y), &|i| halves(i, i64::min));
        check("max16", x.max16(y), &|i| halves(i, i64::max));
        check("dot16", x.dot16(y), &|i| dot(a[i], b[i]));
        check("mul", x.wrapping_mul(y), &|i| a[i].wrapping_mul(b[i]));
        check("shift_left", x.shift_left(bits), &|i| a[i] << bits);
        check("shift_right", x.shift_right(bits), &|i| a[i] >> bits);
        check("count_ones", x.count_ones(), &|i| a[i].count_ones());
        check("reverse_bits", x.reverse_bits(), &|i| a[i].reverse_bits());
        check("or_if_le", x.or_if_le(simd.broadcast(number), y, z), &|i| {
            if is_le(b[i], c[i]) { a[i] | number } else { a[i] }
        });

        let mask_of = |test: &dyn Fn(usize) -> bool| -> u32 {
            lanes.clone().map(|i| u32::from(test(i)) << i).sum()
        };
        assert_eq!(x.le_mask(y), mask_of(&|i| is_le(a[i], b[i])));
        assert_eq!(x.zero_mask(), mask_of(&|i| a[i] == 0));
        assert_eq!(x.zero_mask64(), mask_of(&|i| i < lanes.end / 2 && wide(a)[i] == 0));

        let mask = number % (1 << lanes.end);
        let chosen: Vec<_> = lanes.clone().filter(|i| mask >> i & 1 == 1).map(|i| a[i]).collect();
        let mut packed = [0; MAX_LANES];
        x.compress(mask, &mut packed);
        assert_eq!(packed[..chosen.len()], chosen);
        assert_eq!(x.reduce_or(mask), chosen.iter().fold(0, |all, word| all | word));
    }
}

struct Lines<const COUNTS_BITS: bool>(Case);

impl<const COUNTS_BITS: bool> Routine for Lines<COUNTS_BITS> {
    type Output = ();
    const COUNTS_BITS: bool = COUNTS_BITS;

    fn run<S: Simd>(self, simd: S) {
        let Case { lines, number } = self.0;
        let [a, b, c] = lines.map(wide);
        let [x, y, z] = [simd.load32(&lines[0]), simd.load64(&b), simd.load64(&c)];
        let words = |line| {
            let mut words = [0; 16];
            simd.store32(line, &mut words);
            words
        };
        let check = |name, line, expected: &dyn Fn(usize) -> u64| {
            assert_eq!(wide(words(line)), from_fn(expected), "{name} on {:?}", self.0);
        };
        let bits = number % 64;
        check("and", simd.and(x, y), &|i| a[i] & b[i]);
        check("or", simd.or(x, y), &|i| a[i] | b[i]);
        check("xor", simd.xor(x, y), &|i| a[i] ^ b[i]);
        check("and_not", simd.and_not(x, y), &|i| a[i] & !b[i]);
        check("blend", simd.blend(x, y, z), &|i| a[i] & b[i] | !a[i] & c[i]);
        check("sums", simd.full_add(x, y, z).0, &|i| a[i] ^ b[i] ^ c[i]);
        check("carries", simd.full_add(x, y, z).1, &|i| a[i] & b[i] | c[i] & (a[i] | b[i]));
        check("shift_left", simd.shift_left(x, bits), &|i| a[i] << bits);
        check("shift_right", simd.shift_right(x, bits), &|i| a[i] >> bits);
        check("rotate_right", simd.rotate_right(x, bits.into()), &|i| a[i].rotate_right(bits));
        check("add_ones", simd.add_ones(x, y), &|i| a[i].wrapping_add(b[i].count_ones().into()));
        assert_eq!(words(simd.splat(number)), [number; 16]);
        assert_eq!(simd.sum(x), a.into_iter().fold(0, u64::wrapping_add));

        let (sums, carries) = simd.add_products(x, [y, z], [x, simd.splat(number)]);
        let (first, second) = (|i: usize| b[i] & c[i], |i: usize| a[i] & wide([number; 16])[i]);
        check("product sums", sums, &|i| a[i] ^ first(i) ^ second(i));
        check("product carries", carries, &|i| a[i] & first(i) | second(i));
        assert_eq!(simd.nonzero_mask(x), (0..16).map(|i| u16::from(lines[0][i] != 0) << i).sum());
        assert!(!simd.any(simd.splat(0)));
        assert!(
            simd.any(simd.load32(&from_fn(|i| u32::from(i == number as usize % 16) << (bits / 2))))
        );

        let [p, q] = [x, y].map(|line| simd.lanes16(line));
        let check = |name, line, expected: &dyn Fn(usize) -> u16| {
            assert_eq!(simd.lanes16(line), from_fn(expected), "{name} on {:?}", self.0);
        };
        let (ones, masked) =
            (|lane: u16| lane.count_ones() as u16, |it| simd.and(y, simd.splat16(it)));
        assert_eq!(words(simd.load16(&p)), lines[0]);
        check("splat16", simd.splat16(number as u16), &|_| number as u16);
        check("shift_each16", simd.shift_each16(x, masked(15)), &|i| p[i] << (q[i] % 16));
        check("add16", simd.add16(x, y), &|i| p[i].saturating_add(q[i]));
        check("sub16", simd.sub16(x, y), &|i| p[i].saturating_sub(q[i]));
        check("shift_left16", simd.shift_left16(x, bits % 16), &|i| p[i] << (bits % 16));
        check("rotate_each16", simd.rotate_each16(x, masked(15)), &|i| {
            p[i].rotate_left(q[i].into())
        });
        check("low_bits16", simd.low_bits16(masked(0x9f)), &|i| {
            (0..(q[i] & 0x9f).min(16)).map(|bit| 1 << bit).sum()
        });
        check("ones16", simd.ones16(x), &|i| ones(p[i]));
        check("ones_and_twos16", simd.ones_and_twos16(x, y), &|i| ones(p[i]) + 2 * ones(q[i]));

        let (lower, upper) = simd.unzip(x, y);
        assert_eq!(words(lower), from_fn(|i| lines.as_flattened()[2 * i]));
        assert_eq!(words(upper), from_fn(|i| lines.as_flattened()[2 * i + 1]));

        for meeting in [false, true] {
            let (mut out, bit) = ([0; 16], 1 << (bits % 32));
            let len = simd.select32(x, bit, meeting, &mut out);
            let kept = lines[0].into_iter().filter(|key| (key & bit != 0) == meeting);
            assert_eq!(out[..len], kept.collect::<Vec<_>>());

            let (mut out, bit) = ([0; 8], 1 << bits);
            let len = simd.select64(x, bit, c[0], meeting, &mut out);
            let kept = a.into_iter().filter(|key| (key & bit != 0) == meeting);
            assert_eq!(out[..len], kept.map(|key| key | c[0]).collect::<Vec<_>>());
        }
    }
}

#[test]
fn vectors_act_lane_by_lane() {
    for arch in Arch::available() {
        for case in cases() {
            arch.run(Vectors::<false>(case));
            arch.run(Vectors::<true>(case));
        }
    }
}

#[test]
fn lines_act_lane_by_lane() {
    for arch in Arch::available() {
        for case in cases() {
            arch.run(Lines::<false>(case));
            arch.run(Lines::<true>(case));
        }
    }
}

#[test]
fn the_targets_own_instruction_set_comes_first_and_the_portable_one_last() {
    let names: Vec<_> = Arch::available().map(Arch::name).collect();
    assert_eq!((Arch::best().name(), names.last()), (names[0], Some(&"portable")));
    assert_eq!(names[0] == "neon", cfg!(target_arch = "aarch64"));
    assert_eq!(names[0] == "simd128", cfg!(target_feature = "simd128"));
}
