//! Linear algebra in floating point, written so that it vectorises.

/// `sum += scale * row`
#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, row: &[f32; N]) {
    // Working on a copy shows the compiler that the two do not overlap.
    let mut result = *sum;
    for i in 0..N {
        result[i] += scale * row[i];
    }
    *sum = result;
}

/// The products of the numbers in the same places.
#[inline(always)]
pub(super) fn product<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    let mut result = *a;
    for i in 0..N {
        result[i] *= b[i];
    }
    result
}

/// A dot product, whose length is a multiple of sixteen.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for i in 0..16 {
            lanes[i] += a[i] * b[i];
        }
    }
    // If it sees the sums below, the compiler gives up vectorising those above.
    let lanes = std::hint::black_box(lanes);
    let quarter = |i: usize| (lanes[i] + lanes[i + 4]) + (lanes[i + 8] + lanes[i + 12]);
    (quarter(0) + quarter(1)) + (quarter(2) + quarter(3))
}

/// The `N` numbers from `start` on.
#[inline(always)]
pub(super) fn part<const N: usize>(values: &[f32], start: usize) -> &[f32; N] {
    values[start..].first_chunk().expect("the part lies inside")
}

/// A layer whose `matrix` has a row for each input, and then a row of biases.
#[inline(always)]
pub(super) fn affine<const IN: usize, const OUT: usize>(
    matrix: &[[f32; OUT]],
    input: &[f32; IN],
) -> [f32; OUT] {
    let mut output = matrix[IN];
    for (&input, row) in input.iter().zip(matrix) {
        add_scaled(&mut output, input, row);
    }
    output
}

/// Takes a gradient back through [`affine`]: adds to the matrix's, and returns the input's.
/// That is left at zero for an input of zero, which an activation has cut off.
#[inline(always)]
pub(super) fn affine_backward<const IN: usize, const OUT: usize>(
    matrix: &[[f32; OUT]],
    input: &[f32; IN],
    by_output: &[f32; OUT],
    by_matrix: &mut [[f32; OUT]],
) -> [f32; IN] {
    let mut by_input = [0.0; IN];
    add_scaled(&mut by_matrix[IN], 1.0, by_output);
    for i in 0..IN {
        if input[i] != 0.0 {
            add_scaled(&mut by_matrix[i], input[i], by_output);
            by_input[i] = dot(&matrix[i], by_output);
        }
    }
    by_input
}

#[inline(always)]
pub(super) fn relu<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}
