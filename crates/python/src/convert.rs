//! Values, errors and warnings, between Rust and Python.

use octoray_api::{Error, ErrorKind, messages};
use octoray_grid::Message;
use octoray_grid::text::{self, Encoding};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const ERRORS: &str = "octoray._errors";

pub(crate) fn to_python(py: Python<'_>, value: &impl Serialize) -> PyResult<Py<PyAny>> {
    Ok(pythonize::pythonize(py, value)?.unbind())
}

pub(crate) fn from_python<T: DeserializeOwned>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    pythonize::depythonize(value).map_err(|error| messages::malformed(error.to_string())).or_raise()
}

/// Turns an error into the package's exception of its kind.
pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.or_else(|error| {
            let Error { kind, message, .. } = error.into();
            let class = match kind {
                ErrorKind::Impossible => "Impossible",
                ErrorKind::Cancelled => "OutOfTime",
                _ => "InvalidInput",
            };
            Python::attach(|py| {
                let class = py.import(ERRORS)?.getattr(class)?;
                Err(PyErr::from_value(class.call_method1("_of", (to_python(py, &message)?,))?))
            })
        })
    }
}

/// Raises `InvalidInput` for a cause that has no [`Message`].
pub(crate) fn invalid_input<T>(py: Python<'_>, text: String, code: &str) -> PyResult<T> {
    Err(PyErr::from_value(py.import(ERRORS)?.call_method1("InvalidInput", (text, code))?))
}

/// Issues each of `warnings` through Python's `warnings`.
pub(crate) fn warn(py: Python<'_>, warnings: &[Message]) -> PyResult<()> {
    py.import(ERRORS)?.call_method1("warn", (to_python(py, &warnings)?,)).map(drop)
}

pub(crate) fn encoding(name: Option<&str>) -> PyResult<Option<Encoding>> {
    name.map(str::parse).transpose().or_raise()
}

/// What `reader` makes of a file's text. Any warnings are issued.
pub(crate) fn read<T: Send>(
    py: Python<'_>,
    bytes: &[u8],
    encoding_name: Option<&str>,
    reader: impl FnOnce(&str) -> Result<(T, Vec<Message>), Message> + Send,
) -> PyResult<T> {
    let (text, guess) = text::decode_as(bytes, encoding(encoding_name)?).or_raise()?;
    warn(py, guess.as_slice())?;
    let (value, warnings) = py.detach(|| reader(&text)).or_raise()?;
    warn(py, &warnings)?;
    Ok(value)
}
