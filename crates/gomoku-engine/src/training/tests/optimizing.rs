use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::super::dormant::Activity;
use super::super::soap::Axes;
use super::*;
use crate::network::{HIDDEN, Head, INPUTS};

fn numbers(head: &Head) -> &[f32] {
    bytemuck::cast_slice(std::slice::from_ref(head))
}

fn random_head(random: &mut impl Rng) -> [Head; 1] {
    let mut heads = [bytemuck::Zeroable::zeroed()];
    bytemuck::cast_slice_mut::<_, f32>(&mut heads).fill_with(|| random.random_range(-1.0..1.0));
    heads
}

fn are_close([a]: &[Head; 1], [b]: &[Head; 1]) -> bool {
    numbers(a).iter().zip(numbers(b)).all(|(a, b)| (a - b).abs() < 1e-3)
}

#[test]
fn a_head_stays_the_same_head_as_the_axes_turn() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut axes, head) = (Axes::new(), random_head(&mut random));
    let mut carried = head;
    for _ in 0..3 {
        axes.observe(&mut random_head(&mut random)[0]);
        axes.turn().apply(&mut carried);
        let mut turned = head;
        axes.onto.apply(&mut turned);
        assert!(are_close(&turned, &carried) && !are_close(&turned, &head));
        axes.back.apply(&mut turned);
        assert!(are_close(&turned, &head));
    }
}

#[test]
fn the_gradient_of_one_position_lies_along_one_axis() {
    let mut gradient = random_head(&mut Xoshiro256PlusPlus::seed_from_u64(2));
    let errors = gradient[0].first[0];
    for (input, row) in gradient[0].first.iter_mut().enumerate() {
        *row = errors.map(|error| error * (1 + input % 3) as f32);
    }
    let mut axes = Axes::new();
    axes.observe(&mut gradient[0]);
    axes.turn();
    axes.onto.apply(&mut gradient);
    assert_eq!(gradient[0].first.as_flattened().iter().filter(|it| it.abs() > 0.01).count(), 1);
}

#[test]
fn recycling_wakes_dormant_units_and_hardly_changes_the_loss() {
    let (games, mut parameters) = (games(12), adopted_parameters());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    // So few games never call on some units, which are then recycled with their small effect.
    Activity::new(&parameters, &games).recycle(&mut parameters, &mut random);
    (parameters.heads[0].first[INPUTS][3], parameters.heads[0].second[HIDDEN][5]) = (-1e3, -1e3);
    let (activity, before) = (Activity::new(&parameters, &games), measure(&parameters, &games));
    let [first, second] = activity.dormant();
    assert!(first.contains(&3) && second.contains(&5));

    activity.recycle(&mut parameters, &mut random);
    assert_eq!(Activity::new(&parameters, &games).dormant().map(|units| units.len()), [0, 0]);
    let after = measure(&parameters, &games);
    for (before, after) in [(before.value, after.value), (before.policy, after.policy)] {
        assert!((after / before - 1.0).abs() < 1e-3, "{before}, then {after}");
    }
}
