//! The tables against plain backtracking, and the units against the published numbers.

use std::time::Duration;

use octoray_jobs::{Cancel, Cancelled, Tally, Worker, Workload};
use octoray_simd::{Arch, Routine, Simd};
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::colour::{Colour, EVEN, ODD, Set, lines, sides};
use super::table::{Filler, LANES, Table, Wanted, products};
use super::{Counter, Limits, Units};
use crate::count::subsets::members;
use crate::count::tests::{PUBLISHED, on_each_kernel, total};
use crate::count::{Count, Method};

fn by_classes(size: u32) -> Count {
    Count::new(size).unwrap().with_method(Method::Classes).with_classes(true)
}

fn assert_published(count: &Count) {
    let (total, (solutions, classes, ..)) = (total(count), PUBLISHED[count.size() as usize - 1]);
    let found = (total.solutions, count.classes(total));
    assert_eq!(found, (solutions, Some(classes)), "{}, {}", count.size(), count.kernel);
}

#[test]
fn every_kernel_finds_the_published_counts() {
    for count in (1..=14).flat_map(on_each_kernel) {
        assert_published(&count.with_method(Method::Classes).with_classes(true));
    }
}

#[test]
fn the_best_kernel_counts_larger_boards() {
    [15, 16].map(by_classes).iter().for_each(assert_published);
}

#[test]
fn the_units_and_their_mirror_images_take_every_balanced_row_set() {
    for size in [9, 10, 11, 12] {
        let (count, board) = (by_classes(size), (1u32 << size) - 1);
        let mut taken: Vec<_> = (0..count.units()).flat_map(|it| count.row_sets(it)).collect();
        taken.extend(taken.clone().iter().map(|rows| rows.reverse_bits() >> (32 - size)));
        taken.extend(taken.clone().iter().filter(|_| size % 2 == 0).map(|rows| rows ^ board));
        taken.sort();
        taken.dedup();
        let even_rows = |rows: u32| (rows & 0x5555_5555).count_ones();
        let is_balanced = |&rows: &u32| even_rows(rows) == even_rows(rows >> 1) + size % 2;
        assert_eq!(taken, (0..=board).filter(is_balanced).collect::<Vec<_>>());
    }
}

#[test]
fn units_cut_into_parts_add_up() {
    for size in [11, 12, 13] {
        let (whole, parts) = (by_classes(size), Units::with_entries(size, 20));
        assert!(parts.len() > 2 * whole.units());
        assert_published(&Count { by_classes: Some(parts), ..whole });
    }
}

/// The ways to put a queen on each of `rows`, on one of that row's columns.
fn backtrack(rows: &[(u32, u64)], columns: u64, sums: u64, differences: u64) -> u32 {
    let Some((&(row, allowed), later)) = rows.split_first() else { return 1 };
    let place = |it: u32| {
        backtrack(
            later,
            columns | 1 << it,
            sums | 1 << (it + row),
            differences | 1 << (it + 32 - row),
        )
    };
    members(allowed & !(columns | sums >> row | differences >> (32 - row))).map(place).sum()
}

fn plain_entry(colour: Colour, sets: [Set; 2]) -> u32 {
    let rows = [EVEN, ODD].into_iter().flat_map(|class| {
        let columns = lines(sets[class], class).map(|it| 1 << it).sum();
        members(colour.rows[class]).map(move |row| (row, columns))
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|(row, _)| row.abs_diff(colour.size / 2));
    backtrack(&rows, 0, 0, 0)
}

/// Fills a table, and returns the entries of its first even set and those of its second.
struct Fill<'a>(Colour, &'a [Vec<Set>; 2], Limits);

impl Routine for Fill<'_> {
    type Output = [[u32; LANES]; 2];

    const COUNTS_BITS: bool = true;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let (Self(colour, columns, limits), mut table) = (self, Table::default());
        Filler::new(simd, limits)
            .fill(&mut table, &Wanted::new(colour, columns), &Cancel::new())
            .unwrap();
        [table.entries[0], table.entries[1]]
    }
}

const DENSE: Limits = Limits { is_sparse: Some(false), ..Limits::DEFAULT };
const SPARSE: Limits = Limits { is_sparse: Some(true), ..Limits::DEFAULT };

/// Compares six entries, on random columns, with plain backtracking. Returns their sum.
fn check_entries(colour: Colour, rng: &mut impl Rng) -> u32 {
    let columns = [(EVEN, 2), (ODD, 3)].map(|(class, sets)| {
        let (side, queens) = (sides(colour.size)[class], colour.rows[class].count_ones());
        let mut chosen = Vec::new();
        while chosen.len() < sets {
            let set = sample(rng, side as usize, queens as usize).iter().map(|it| 1 << it).sum();
            chosen.extend(Some(set).filter(|set| !chosen.contains(set)));
        }
        chosen
    });
    let plain = [0, 1].map(|slot| {
        let entry = |&odd| plain_entry(colour, [columns[EVEN][slot], odd]);
        std::array::from_fn(|lane| columns[ODD].get(lane).map_or(0, entry))
    });
    let on_each_kernel = Arch::available().flat_map(|arch| [(arch, DENSE), (arch, SPARSE)]);
    let cramped =
        [Limits { tree: 20_000, keys: 500, count: 3, ..DENSE }, Limits { codes: 9000, ..SPARSE }];
    for (arch, limits) in on_each_kernel.chain(cramped.map(|limits| (Arch::best(), limits))) {
        let found = arch.run(Fill(colour, &columns, limits));
        assert_eq!(found, plain, "{}, {limits:?}: {colour:?} on {columns:?}", arch.name());
    }
    plain.as_flattened().iter().sum()
}

#[test]
fn classes_with_more_rows_than_a_code_agree_with_plain_backtracking() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    // Nine rows and nine, then ten and nine, with most of them near the edges.
    for (size, rows) in [(28, 0x0ff1_80ff), (31, 0x7f81_81ff)] {
        let colour = Colour::new(size, [rows & 0x5555_5555, rows & 0xaaaa_aaaa]);
        assert!(colour.rows[EVEN].count_ones() > 8);
        assert!(check_entries(colour, &mut rng) > 0, "{size}");
    }
}

#[test]
fn table_entries_of_large_boards_agree_with_plain_backtracking() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for size in 17..=32 {
        let (units, mut placements) = (Units::new(size), 0);
        let plans = std::iter::repeat_with(|| units.plan(rng.random_range(0..units.len())));
        let is_quick = |colour: &Colour| colour.rows[EVEN].count_ones() <= size / 4 + 1;
        let plan = plans.flatten().find(|plan| plan.steps[0].iter().all(is_quick)).unwrap();
        for colour in plan.steps[rng.random_range(0..plan.steps.len())] {
            placements += check_entries(colour, &mut rng);
        }
        assert!(placements > 0, "{size}");
    }
}

struct Limited<'a>(&'a Count, Limits);

impl<'a> Routine for Limited<'a> {
    type Output = Box<dyn Worker + 'a>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let (Self(count, limits), units) = (&self, self.0.by_classes.as_ref().unwrap());
        Box::new(Counter { filler: Filler::new(simd, *limits), ..Counter::new(simd, count, units) })
    }
}

#[test]
fn no_way_to_fill_the_tables_changes_a_unit() {
    let cramped =
        [Limits { tree: 300, keys: 20, count: 3, ..DENSE }, Limits { codes: 500, ..SPARSE }];
    for count in [19, 20].map(by_classes) {
        for (roomy, cramped) in [DENSE, SPARSE].into_iter().zip(cramped) {
            let mut workers = [roomy, cramped].map(|it| Arch::best().run(Limited(&count, it)));
            for unit in (0..count.units()).step_by(count.units() as usize / 4) {
                let expected = count.worker().run(unit, &Cancel::new());
                for worker in &mut workers {
                    assert_eq!(worker.run(unit, &Cancel::new()), expected, "{cramped:?}");
                }
            }
            assert!(workers[1].memory() < workers[0].memory(), "{cramped:?}");
        }
    }
}

#[test]
#[should_panic(expected = "a table entry passed")]
fn entries_whose_products_might_overflow_are_not_multiplied() {
    products(&[[1; LANES]], &[[u32::MAX; LANES]]);
}

/// Journals rely on these. If they must change, so must `NUMBERING`.
#[test]
fn the_numbering_stays_as_it_is() {
    let counts: Vec<_> = (1..=32).map(by_classes).collect();
    let units: Vec<_> = counts.iter().map(Count::units).collect();
    let tally = |size: usize| {
        let count = &counts[size - 1];
        let tally = count.worker().run(count.units() / 3, &Cancel::new()).unwrap();
        (tally.solutions, tally.fixed)
    };
    assert_eq!(units[..16], [1, 1, 3, 3, 7, 4, 25, 13, 76, 21, 280, 70, 946, 134, 3555, 463]);
    assert_eq!(units[16..24], [12_778, 1075, 48_598, 3867, 180_874, 10_341, 693_602, 38_196]);
    assert_eq!(units[24..28], [2_633_424, 116_000, 10_159_080, 426_289]);
    assert_eq!(units[28..], [39_027_412, 2_507_814, 264_478_123, 27_329_313]);
    assert_eq!([12, 17, 18].map(tally), [(0, 2), (30_292, 0), (2_273_080, 0)]);
    assert_eq!([21, 22].map(tally), [(7_533_624, 0), (797_715_888, 562)]);
    assert!(counts.iter().all(|count| count.numbering() == 101));
}

#[test]
fn a_unit_of_the_largest_board_stops_when_asked() {
    let count = by_classes(32);
    let soon = Cancel::new().after(Duration::from_millis(30));
    let outcomes = (count.units() / 2..).map(|unit| count.worker().run(unit, &soon));
    let mut outcomes = outcomes.filter(|it| !matches!(it, Ok(Tally { solutions: 0, .. })));
    assert_eq!(outcomes.next(), Some(Err(Cancelled)));
}
