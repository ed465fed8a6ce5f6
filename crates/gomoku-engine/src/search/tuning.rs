//! The numbers that steer the search. Depths are in sixteenths of a ply, margins in score points,
//! and gaps in the units of policy logits.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $step:expr;)*) => {
        /// The search's margins and reductions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(any(test, feature = "training"))]
        impl Tuning {
            /// Each number with its name, and the size of a change worth trying.
            pub fn parameters(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// A position this far above beta is not searched: a base, a part for each ply, and more under threat.
    futility = -60, 40;
    futility_per_ply = 87, 20;
    futility_threatened = 140, 50;
    /// And more for each ply of an earlier search that found it better than its static evaluation.
    futility_per_searched_ply = 160, 60;
    /// A position this far below alpha is searched only for a win by fours.
    razor = 207, 90;
    razor_per_ply = 103, 40;
    /// Moves rated this far below the best are dropped; less far when the position is below alpha.
    gap = 55, 40;
    gap_per_ply = 45, 8;
    gap_per_deficit = 19, 12;
    /// Moves after this many sixteenths are dropped.
    count = 0, 20;
    count_per_ply = 20, 8;
    count_per_ply_squared = 6, 2;
    /// Reductions: by the logarithms of depth and move number, and for each nat of gap.
    late_reduction = 38, 14;
    gap_reduction = 11, 3;
    cut_reduction = 13, 8;
    pv_relief = 26, 8;
    four_reduction = 1, 8;
    three_relief = 12, 6;
    /// The depth that a four, an answer to an open three, and an open three use up.
    four_cost = 8, 4;
    defence_cost = 9, 4;
    three_cost = 9, 4;
    /// What each move uses up besides, for each bit by which the policy doubts its first choice.
    doubt_cost = 5, 3;
    /// For each doubling of a position's volatility: the depth that its moves get back, its wider
    /// futility margin, and its further sixteenths of moves.
    volatility_relief = 2, 2;
    futility_per_volatility = 50, 30;
    count_per_volatility = 10, 8;
    /// And what comes off its score, which rests on wins that the search has yet to find.
    volatility_discount = 20, 15;
    /// The best move is searched deeper if all others fall this far short for each ply.
    singular_depth = 128, 24;
    singular_margin = 16, 6;
    singular_extension = 11, 6;
    /// The depth taken off where the table has no move to try first.
    internal_iterative_reduction = 6, 8;
    /// What earlier refutations add to a move's rating.
    countermove_bonus = 70, 32;
    follow_up_bonus = 40, 24;
    history_weight = 100, 32;
}
