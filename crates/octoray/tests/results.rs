//! Checks the placements in `results/` against its table, without the search that found them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use octoray_certificate::Claim;
use octoray_domination::{Board, check};
use octoray_grid::{Size, Square, Symmetry, parse_squares};

type Set = Vec<Square>;

struct Row {
    size: Size,
    independent: bool,
    pieces: usize,
    sets: usize,
    classes: usize,
    /// One placement of each class.
    listed: Vec<Set>,
}

fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../results").join(name);
    std::fs::read_to_string(path).unwrap()
}

fn rows() -> Vec<Row> {
    let table = read("domination.tsv");
    assert_eq!(table.lines().next(), Some("n\tindependent\tpieces\tsets\tclasses\tcpu_seconds"));
    let row = |line: &str| {
        let numbers: Vec<usize> = line.split('\t').take(5).map(|it| it.parse().unwrap()).collect();
        let [side, independent, pieces, sets, classes] = numbers.try_into().unwrap();
        let size = Size::square(side as u32);
        let file = read(&format!("domination/{side}{}.txt", ["", "-independent"][independent]));
        let listed = file.lines().map(|line| parse_squares(line, size).unwrap()).collect();
        Row { size, independent: independent == 1, pieces, sets, classes, listed }
    };
    let rows: Vec<_> = table.lines().skip(1).map(row).collect();
    assert!(rows.len() >= 5);
    rows
}

fn sorted(squares: impl IntoIterator<Item = Square>) -> Set {
    BTreeSet::from_iter(squares).into_iter().collect()
}

fn images(set: &[Square], size: Size) -> impl Iterator<Item = Set> {
    Symmetry::of(size).map(move |symmetry| sorted(set.iter().map(|&it| symmetry.apply(it, size))))
}

fn sees(one: Square, other: Square) -> bool {
    let (dx, dy) = (one.x.abs_diff(other.x), one.y.abs_diff(other.y));
    dx == 0 || dy == 0 || dx == dy
}

fn is_independent(set: &[Square]) -> bool {
    (0..set.len()).all(|index| set[..index].iter().all(|&other| !sees(set[index], other)))
}

impl Row {
    fn all_sets(&self) -> BTreeSet<Set> {
        self.listed.iter().flat_map(|set| images(set, self.size)).collect()
    }
}

#[test]
fn the_placements_are_valid_and_add_up_to_the_table() {
    for row in rows() {
        let board = Board::queens(row.size).unwrap();
        for set in &row.listed {
            let verdict = check(&board, set).unwrap();
            assert!(verdict.dominating && (verdict.independent || !row.independent), "{set:?}");
            assert_eq!(sorted(set.clone()).len(), row.pieces);
        }
        let classes: BTreeSet<_> =
            row.listed.iter().map(|set| images(set, row.size).min()).collect();
        let counts = (row.listed.len(), classes.len(), row.all_sets().len());
        assert_eq!(counts, (row.classes, row.classes, row.sets), "{}", row.size);
    }
}

#[test]
fn the_independent_sets_are_those_among_the_ordinary_ones() {
    let rows = rows();
    let mut compared = 0;
    for (all, some) in rows.iter().flat_map(|all| rows.iter().map(move |some| (all, some))) {
        if !all.independent
            && some.independent
            && (all.size, all.pieces) == (some.size, some.pieces)
        {
            let mut expected = all.all_sets();
            expected.retain(|set| is_independent(set));
            assert!(expected == some.all_sets(), "{}", all.size);
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
fn moving_one_queen_leads_to_no_unlisted_set() {
    for row in rows() {
        let sets = row.all_sets();
        // A sample keeps this quick on the longest lists.
        for set in row.listed.iter().step_by(row.classes.div_ceil(100)) {
            for moved in 0..set.len() {
                let mut others = set.clone();
                others.remove(moved);
                let is_bare = |&square: &Square| others.iter().all(|&queen| !sees(queen, square));
                let bare: Vec<_> = row.size.squares().filter(is_bare).collect();
                for site in row.size.squares().filter(|&site| bare.iter().all(|&it| sees(site, it)))
                {
                    let next = sorted(others.iter().copied().chain([site]));
                    let counts = !row.independent || is_independent(&next);
                    assert_eq!(sets.contains(&next), counts, "{next:?}");
                }
            }
        }
    }
}

#[test]
fn the_rectangles_have_placements_and_grow_by_a_queen_a_line_at_most() {
    let (table, mut minima) = (read("rectangles.tsv"), BTreeMap::new());
    for line in table.lines().skip(1) {
        let [height, width, pieces, squares] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let size = Size::new(width.parse().unwrap(), height.parse().unwrap());
        let set = parse_squares(squares, size).unwrap();
        assert!(check(&Board::queens(size).unwrap(), &set).unwrap().dominating, "{size}");
        assert_eq!(set.len().to_string(), pieces);
        minima.insert((size.width, size.height), set.len());
    }
    assert!(minima.len() > 100);
    // One more queen covers a further row and column.
    for (&(width, height), &pieces) in &minima {
        for smaller in [(width - 1, height), (width, height - 1), (width - 1, height - 1)] {
            assert!(minima.get(&smaller).is_none_or(|&it| pieces <= it + 1), "{width}x{height}");
        }
    }
}

#[test]
fn the_b_files_repeat_the_table() {
    type Column = fn(&Row) -> usize;
    let (sets, classes): (Column, Column) = (|row| row.sets, |row| row.classes);
    for (name, independent, column) in [
        ("b002564", false, sets),
        ("b002563", false, classes),
        ("b002568", true, sets),
        ("b002567", true, classes),
    ] {
        let file = read(&format!("oeis/{name}.txt"));
        let terms = Vec::from_iter(file.lines().filter(|line| !line.starts_with('#')));
        let rows = rows().into_iter().filter(|row| row.independent == independent);
        // A b-file has no gaps, so it may end before the table does.
        for row in rows.filter(|row| row.size.width as usize <= terms.len()) {
            let side = row.size.width as usize;
            assert_eq!(terms[side - 1], format!("{side} {}", column(&row)), "{name}");
        }
        assert!(terms.len() >= 28);
    }
}

#[test]
fn the_log_of_66x66_has_every_box_and_34_queens_do() {
    let log = read("domination/66-checked.tsv");
    let accepted = log.lines().filter(|line| line.ends_with("\tVERIFIED"));
    let cases = BTreeSet::from_iter(accepted.map(|line| line.split('\t').next().unwrap()));
    for it in Claim::new(66, 33).unwrap().boxes() {
        assert!(cases.contains(&*format!("box-{}-{}", it.width, it.height)));
    }
    let size = Size::square(66);
    let set = parse_squares(&read("domination/66.txt"), size).unwrap();
    assert!(set.len() == 34 && check(&Board::queens(size).unwrap(), &set).unwrap().dominating);
}
