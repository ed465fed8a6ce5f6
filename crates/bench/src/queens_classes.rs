//! The count by four classes on a sample of its units, beside another program on the same row sets.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use octoray_jobs::{Cancel, Workload};
use octoray_queens::count::{Count, Kernel, Method};

use crate::{measure, table};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[arg(long, value_delimiter = ',', default_value = "22,24,26")]
    sizes: Vec<u32>,
    /// The units of each size, evenly spaced
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u64).range(1..))]
    units: u64,
    #[arg(long, default_value_t = Kernel::best())]
    kernel: Kernel,
    /// A program that takes N and some row sets, as decimal bit masks, and counts their solutions
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// The peer gets one in this many of a unit's row sets, and its time is scaled up
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    peer_step: u8,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    table::header(&[
        "N",
        "CPU s of the sample",
        "of the whole count",
        "MiB",
        "times the peer's speed",
    ]);
    for &size in &args.sizes {
        let count = Count::new(size)?.with_method(Method::Classes).with_kernel(args.kernel)?;
        let (mut worker, mut seconds, mut peer_seconds) = (count.worker(), 0.0, 0.0);
        for place in 0..args.units {
            let unit = (2 * place + 1) * count.units() / (2 * args.units);
            let before = measure::own_usage()?.0;
            worker.run(unit, &Cancel::new())?;
            seconds += measure::own_usage()?.0 - before;
            let rows = count.row_sets(unit);
            if let Some(peer) = args.peer.as_ref().filter(|_| !rows.is_empty()) {
                // A unit's first row set is not typical, so each unit starts somewhere else.
                let step = usize::from(args.peer_step).min(rows.len());
                let chosen = rows[place as usize % step..].iter().step_by(step);
                let scale = rows.len() as f64 / chosen.len() as f64;
                let mut command = Command::new(peer);
                command.arg(size.to_string()).args(chosen.map(u32::to_string));
                peer_seconds += scale * measure::best_of(1, &mut command)?.cpu_seconds;
            }
        }
        table::row(&[
            size.to_string(),
            format!("{seconds:.2}"),
            format!("{:.2e}", seconds * count.units() as f64 / args.units as f64),
            (worker.memory() >> 20).to_string(),
            args.peer.as_ref().map_or(String::new(), |_| format!("{:.1}", peer_seconds / seconds)),
        ]);
    }
    Ok(())
}
