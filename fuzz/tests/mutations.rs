//! Each target on seeded mutations of its seeds, which needs no fuzzer and repeats exactly.

use std::fs;
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const MUTANTS_PER_SEED: usize = 500;

fn mutate(seed: &[u8], random: &mut impl Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..=bytes.len());
        let end = bytes.len().min(at + random.random_range(0..3));
        let from = random.random_range(0..seed.len());
        let replacement = match random.random_range(0..4) {
            0 => vec![],
            1 => vec![random.random()],
            2 => vec![*b"019-, \n".choose(random).unwrap()],
            _ => seed[from..seed.len().min(from + 12)].to_vec(),
        };
        bytes.splice(at..end, replacement);
    }
    bytes
}

fn survives(name: &str, target: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
    for file in fs::read_dir(folder).unwrap() {
        let seed = fs::read(file.unwrap().path()).unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        target(&seed);
        for _ in 0..MUTANTS_PER_SEED {
            let bytes = mutate(&seed, &mut random);
            let survived = std::panic::catch_unwind(|| target(&bytes)).is_ok();
            assert!(survived, "{name} fails on b\"{}\"", bytes.escape_ascii());
        }
    }
}

macro_rules! tests {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            survives(stringify!($name), octoray_fuzz::$name);
        }
    )*};
}

tests!(text squares diagram queens_board plan graph moves);
tests!(square_list fen pgn ccgc link rec sav pos position status);
tests!(psq sgf rif renlib protocol openings journal tournament);
