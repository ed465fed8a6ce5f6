use super::tables::{Pattern, Tables};
use super::{Shape, Threat};

/// What is known of an empty point. It is saved and restored as one vector.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Cell {
    /// The network's row for each line.
    pub(super) rows: [u16; 4],
    /// Black's four shapes in 16 bits, and then White's.
    shapes: u32,
    /// Where the accumulator keeps this point's features.
    pub(super) slot: u16,
    pub(super) threats: [Threat; 2],
}

impl Cell {
    pub(super) fn shape(self, color: usize, direction: usize) -> Shape {
        Shape::from_bits((self.shapes >> (16 * color + 4 * direction)) as u16)
    }

    /// Notes that the line in `direction` has become `pattern`, and returns Black's threat and White's.
    ///
    /// Reading them back from the cell would stall the processor, since they are written singly.
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        direction: usize,
        pattern: Pattern,
        tables: &Tables,
    ) -> (Threat, Threat) {
        let shift = 4 * direction;
        let shapes = self.shapes & !(0x000f_000f << shift) | pattern.shapes << shift;
        let (black, white) =
            (tables.threat(0, shapes as u16), tables.threat(1, (shapes >> 16) as u16));
        (self.shapes, self.rows[direction]) = (shapes, pattern.row);
        (self.threats[0], self.threats[1]) = (black, white);
        (black, white)
    }
}
