//! What crosses between Rust and Python: text, words that stand for variants, and failures.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use truename::internal::nearest;

pyo3::import_exception!(truename.errors, InternalError);
pyo3::import_exception!(truename.errors, RulebookError);

/// Runs library code. A panic would be a fault of ours, and must not end the host's server, as an
/// exception that `except Exception` misses would.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(InternalError::new_err(format!("a fault in truename: {text}")))
    })
}

/// Any `str`, even one with the lone surrogates that a badly decoded line may hold.
#[derive(Clone, Default)]
pub struct Text(pub String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(object.cast::<PyString>()?.to_string_lossy().into_owned()))
    }
}

/// The value that goes with a word. `what` names the argument, for the error.
pub fn one_of<T: Copy>(what: &str, word: &str, options: &[(&str, T)]) -> PyResult<T> {
    let found = options.iter().find(|(known, _)| *known == word);
    found.map(|(_, value)| *value).ok_or_else(|| {
        let known: Vec<&str> = options.iter().map(|(known, _)| *known).collect();
        PyValueError::new_err(format!("{what} must be one of {known:?}, not {word:?}"))
    })
}

/// The end of an error about an unknown name. It is empty unless a known one is near.
pub fn did_you_mean<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(unknown, known) {
        Some(near) => format!("; did you mean {near:?}?"),
        None => String::new(),
    }
}

/// Python's index for a byte offset.
pub fn characters_before(text: &str, at: usize) -> usize {
    text.char_indices().take_while(|(start, _)| *start < at).count()
}
