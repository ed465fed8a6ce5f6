//! Self-play, fitting, matches and tuning: the parts of the `train` example.
//!
//! This module serves the project's own trainer. It changes with the network, and is not part of
//! the library's stable interface.

mod backpropagation;
mod calibration;
mod dormant;
mod duel;
mod factorial;
mod fit;
mod games;
mod ledger;
mod linear;
mod optimizer;
mod parameters;
mod pipeline;
mod samples;
mod self_play;
mod soap;
mod spsa;
#[cfg(test)]
mod tests;

pub use crate::network::{Network, NetworkError};
pub use crate::search::Tuning;
pub use calibration::Calibration;
pub use duel::{Contestant, Duel};
pub use factorial::Factorial;
pub use fit::{FitOptions, Loss, fit, measure};
pub use games::{PlayedGame, decode_games, encode_games};
pub use ledger::Ledger;
pub use parameters::Parameters;
pub use pipeline::{Host, Plan, Run};
pub use self_play::{Effort, self_play};
pub use spsa::Spsa;
