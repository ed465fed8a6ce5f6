//! The `octoray` command as a function, so that the Python package can offer it too.

mod cli;
mod commands;
mod common;
mod engines;
mod server;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

/// Runs a command line, whose first word is the program's name, and returns its exit status.
///
/// It takes over the process's signals, and may end the process. `program` is the file that starts
/// the command again, where that is not this process's own.
pub fn main(arguments: Vec<OsString>, program: Option<PathBuf>) -> u8 {
    if let Some(program) = program {
        common::program::set(program);
    }
    let code = common::status::exit_code(cli::run(arguments));
    // Only a program written in Rust does this by itself as it ends.
    let _ = std::io::stdout().flush();
    code
}
