//! The cost of running another program.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// What one run printed and cost.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) stdout: String,
    /// The exit status, unless a signal ended it.
    pub(crate) code: Option<i32>,
    /// User and system time, of all its threads and of the children that it waited for.
    pub(crate) cpu_seconds: f64,
    pub(crate) wall_seconds: f64,
    pub(crate) peak_mib: f64,
}

/// Runs `command` to its end, whatever its exit status.
pub(crate) fn run(command: &mut Command) -> Result<Run> {
    // On Linux a child starts with its parent's peak memory, which this resets.
    #[cfg(target_os = "linux")]
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let began = Instant::now();
    let spawned = command.stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot start {command:?}"))?;
    let mut stdout = Vec::new();
    child.stdout.take().context("no pipe")?.read_to_end(&mut stdout)?;
    let (code, cpu_seconds, peak_mib) = wait(child)?;
    let wall_seconds = began.elapsed().as_secs_f64();
    let stdout = String::from_utf8_lossy(&stdout).into_owned();
    Ok(Run { stdout, code, cpu_seconds, wall_seconds, peak_mib })
}

/// The run that took least CPU time out of `repeats`, each of which must succeed.
pub(crate) fn best_of(repeats: usize, command: &mut Command) -> Result<Run> {
    let mut runs = Vec::new();
    for _ in 0..repeats {
        // Its remarks would break up the table, so they are shown only when it fails.
        let remarks = tempfile::NamedTempFile::new()?;
        let run = run(command.stderr(remarks.reopen()?))?;
        let remarks = String::from_utf8_lossy(&std::fs::read(remarks)?).into_owned();
        ensure!(run.code == Some(0), "{command:?} ended with status {:?}\n{remarks}", run.code);
        runs.push(run);
    }
    runs.into_iter().min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).context("no runs")
}

/// The exit status, CPU seconds and peak MiB.
#[cfg(unix)]
fn wait(child: Child) -> Result<(Option<i32>, f64, f64)> {
    // SAFETY: an rusage is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    let mut status = 0;
    // SAFETY: both pointers are to live values, and nothing else waits for this child.
    let waited = unsafe { libc::wait4(child.id().try_into()?, &mut status, 0, &mut usage) };
    ensure!(waited > 0, std::io::Error::last_os_error());
    let (cpu_seconds, peak_mib) = cost(&usage);
    Ok((libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)), cpu_seconds, peak_mib))
}

/// The CPU seconds and peak MiB of this process so far.
#[cfg(unix)]
pub(crate) fn own_usage() -> Result<(f64, f64)> {
    // SAFETY: an rusage is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live value.
    let failed = unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) } != 0;
    ensure!(!failed, std::io::Error::last_os_error());
    Ok(cost(&usage))
}

#[cfg(unix)]
fn cost(usage: &libc::rusage) -> (f64, f64) {
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 * 1e-6;
    let per_mib = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    (seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss as f64 / per_mib)
}

#[cfg(not(unix))]
pub(crate) fn own_usage() -> Result<(f64, f64)> {
    anyhow::bail!("measuring CPU time needs a Unix system")
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> Result<(Option<i32>, f64, f64)> {
    child.wait()?;
    anyhow::bail!("measuring another program's CPU time needs a Unix system")
}
