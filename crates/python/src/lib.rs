//! The native half of Octoray's Python package: [`octoray_api`] with plain values in and out.
//!
//! It is private to the package. `python/octoray/` makes a Python library of it, and
//! `_native.pyi` there describes it.

#![cfg(feature = "python")]

mod call;
mod cameras;
mod convert;
mod database;
mod domination;
mod drawing;
mod gomoku;
mod lazy;
mod queens;
mod records;

use std::ffi::OsString;
use std::path::PathBuf;

use octoray_grid::Square;
use pyo3::prelude::*;

use crate::convert::{OrRaise, from_python, to_python};

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>, program: PathBuf) -> u8 {
    py.detach(|| octoray::main(arguments, Some(program)))
}

#[pyfunction]
fn square_name(place: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(from_python::<Square>(place)?.to_string())
}

#[pyfunction]
fn square_place(py: Python<'_>, name: &str) -> PyResult<Py<PyAny>> {
    to_python(py, &name.parse::<Square>().or_raise()?)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        cameras::{CameraFloor, CameraSurvey},
        database::Database,
        domination::Floor,
        drawing::Drawing,
        gomoku::{Contest, puzzles},
        lazy::Lazy,
        main,
        queens::{
            QueensBoard, count_queens, draw_solution, find_queens, list_queens, trace_queens,
        },
        records::{Record, Records},
        square_name, square_place,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
