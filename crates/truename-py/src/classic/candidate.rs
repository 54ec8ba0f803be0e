//! Matching one candidate, by its attributes as they are now.

use std::borrow::Cow;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use truename::internal::{Phrase, any_word_begins, begin_in_order, begins};

use super::Any;

pub struct Candidate<'a, 'py> {
    object: &'a Any<'py>,
    name: Any<'py>,
}

impl<'a, 'py> Candidate<'a, 'py> {
    pub fn read(object: &'a Any<'py>) -> PyResult<Self> {
        Ok(Self { object, name: object.getattr(intern!(object.py(), "name"))? })
    }

    pub fn matches(&self, phrase: &Phrase<'_>) -> PyResult<bool> {
        Ok(self.has_noun(phrase.noun())? && self.has_adjectives(phrase.adjectives())?)
    }

    pub fn has_noun(&self, token: &str) -> PyResult<bool> {
        let py = self.object.py();
        if any_word_begins(&self.text("name", &self.name)?, token) {
            return Ok(true);
        }
        let aliases = self.object.getattr(intern!(py, "aliases"))?;
        if aliases.is_truthy()? {
            for alias in aliases.try_iter()? {
                if begins(&self.text("aliases", &alias?)?, token) {
                    return Ok(true);
                }
            }
        }
        Ok(begins(&self.text("noun", &self.object.getattr(intern!(py, "noun"))?)?, token))
    }

    pub fn has_adjectives(&self, adjectives: &[&str]) -> PyResult<bool> {
        if begin_in_order(adjectives, self.text("name", &self.name)?.split_whitespace()) {
            return Ok(true);
        }
        let is_list =
            |all: &Any<'_>| all.is_instance_of::<PyList>() || all.is_instance_of::<PyTuple>();
        let Some(unshown) = self.unshown_adjectives()?.filter(is_list) else { return Ok(false) };
        let read = |word: PyResult<Any<'_>>| Ok(self.text("adjectives", &word?)?.into_owned());
        let words: Vec<String> = unshown.try_iter()?.map(read).collect::<PyResult<_>>()?;
        Ok(begin_in_order(adjectives, words.iter().map(String::as_str)))
    }

    /// The object's own MOO property, or else its attribute, which may be inherited.
    fn unshown_adjectives(&self) -> PyResult<Option<Any<'py>>> {
        let py = self.object.py();
        let adjectives = intern!(py, "adjectives");
        if let Some(properties) = self.object.getattr_opt(intern!(py, "properties"))?
            && let Ok(properties) = properties.cast::<PyDict>()
            && let Some(property) = properties.get_item(adjectives)?
            && let Some(value) = property.getattr_opt(intern!(py, "value"))?
        {
            return Ok(Some(value));
        }
        self.object.getattr_opt(adjectives)
    }

    /// `None` and other false values are empty.
    fn text<'v>(&self, field: &str, value: &'v Any<'_>) -> PyResult<Cow<'v, str>> {
        match value.cast::<PyString>() {
            Ok(text) => Ok(text.to_string_lossy()),
            Err(_) if !value.is_truthy()? => Ok("".into()),
            Err(_) => Err(PyTypeError::new_err(format!(
                "the {field} of {:?} must be text, not {value:?}",
                self.object
            ))),
        }
    }
}
