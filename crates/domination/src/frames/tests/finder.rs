use std::time::Duration;

use octoray_grid::{Size, Square};
use octoray_jobs::Cancel;

use super::is_valid;
use super::published::squares;
use crate::frames::improve;

/// Asserts that every report is valid and better than the last, and that one meets `target`.
fn assert_reaches(size: Size, independent: bool, target: u32) {
    // The seed fixes the steps. The limit only turns an endless search into a failure.
    let cancel = Cancel::new().after(Duration::from_secs(300));
    let mut best = usize::MAX;
    improve(size, independent, 1, target..u32::MAX, &cancel, &mut |set: &[Square]| {
        assert!(set.len() < best && is_valid(set, size, independent), "{size}");
        best = set.len();
    });
    assert!(best <= target as usize, "{best} queens on {size}");
}

#[test]
fn it_comes_within_one_of_every_known_minimum() {
    for (side, independent, minimum, _) in squares() {
        assert_reaches(Size::square(side), independent, minimum + 1);
    }
}

#[test]
fn p_covers_reach_the_published_values() {
    for side in [33, 45, 57, 69] {
        assert_reaches(Size::square(side), false, side.div_ceil(2));
    }
    assert_reaches(Size::square(47), true, 26);
    assert_reaches(Size::square(117), true, 61);
    assert_reaches(Size::square(129), false, 65);
}

#[test]
fn it_handles_large_and_thin_boards() {
    assert_reaches(Size::square(200), false, 108);
    assert_reaches(Size::square(120), true, 75);
    assert_reaches(Size::new(60, 40), false, 32);
    for (width, height) in [(1, 1), (1, 300), (300, 2), (3, 40)] {
        assert_reaches(Size::new(width, height), true, width.min(height));
    }
}

#[test]
fn it_reports_a_placement_even_if_cancelled_at_once() {
    let (size, cancel, mut reports) = (Size::new(50, 70), Cancel::new(), Vec::new());
    cancel.cancel();
    improve(size, true, 0, 0..u32::MAX, &cancel, &mut |set| {
        reports.push(is_valid(set, size, true))
    });
    assert_eq!(reports, [true]);
}
