//! Matching MegaMOO's own objects without calling into Python.
//!
//! Their `name` is a property written in Python, and calling it costs more than all the rest of a
//! match. So where `truename._layout` vouches for the class, each object's folded [`Name`] is kept
//! with the strings that it was made from. Nothing tells us of a rename, so at every match we check
//! that the object still holds those very strings. So after `sword.noun = "blade"`, the next match
//! finds another string under `noun`, asks the object through Python, and caches its new name.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use rustc_hash::FxHashMap;
use truename::internal::Phrase;
use truename::names::Name;

use super::Any;

/// The cache keeps its objects alive, so it is bounded.
const MOST_CACHED: usize = 8192;
/// A full table starts afresh after this many objects have found no room, so that it follows the
/// players about, and yet one very long list does not empty it at every match.
const MOST_UNCACHED: usize = 32 * MOST_CACHED;

#[derive(Default)]
struct Table {
    by_address: FxHashMap<usize, Cached>,
    uncached: usize,
    /// The class that was vouched for, with the `name` property that it had then.
    class: Option<(Py<PyType>, Py<PyAny>)>,
}

static TABLE: Mutex<Option<Box<Table>>> = Mutex::new(None);

/// One match's use of the table. It takes the table, so no lock is held while Python code runs.
pub struct NameCache<'py> {
    table: Box<Table>,
    keys: Keys<'py>,
    /// The last class that was not vouched for, since the next candidate is usually of the same.
    unknown_class: Option<Bound<'py, PyType>>,
}

struct Keys<'py> {
    properties: &'py Bound<'py, PyString>,
    name: &'py Bound<'py, PyString>,
    value: &'py Bound<'py, PyString>,
    noun: &'py Bound<'py, PyString>,
    aliases: &'py Bound<'py, PyString>,
}

struct Cached {
    name: Name,
    /// Held so that no other object gets its address.
    _object: Py<PyAny>,
    attributes: Py<PyDict>,
    properties: Py<PyDict>,
    /// Without one, the noun is the name.
    name_property: Option<Property>,
    noun: Py<PyString>,
    alias_list: Py<PyList>,
    aliases: Vec<Py<PyString>>,
}

struct Property {
    object: Py<PyAny>,
    attributes: Py<PyDict>,
    value: Py<PyString>,
}

impl<'py> NameCache<'py> {
    pub fn take(py: Python<'py>) -> Self {
        let keys = Keys {
            properties: intern!(py, "properties"),
            name: intern!(py, "name"),
            value: intern!(py, "value"),
            noun: intern!(py, "noun"),
            aliases: intern!(py, "aliases"),
        };
        let mut table = lock().take().unwrap_or_default();
        if let Some((class, name)) = &table.class
            && !class.bind(py).getattr(keys.name).is_ok_and(|now| now.is(name))
        {
            *table = Table::default();
        }
        Self { table, keys, unknown_class: None }
    }

    /// Whether the phrase matches the object, or `None` if only its attributes can tell.
    #[inline(always)]
    pub fn verdict(&mut self, object: &Any<'py>, phrase: &Phrase<'_>) -> PyResult<Option<bool>> {
        let is_vouched_for =
            |(class, _): &(Py<PyType>, _)| class.as_ptr() == object.get_type_ptr().cast();
        if !self.table.class.as_ref().is_some_and(is_vouched_for) && !self.vouch_for(object)? {
            return Ok(None);
        }
        match self.table.by_address.get(&object.as_ptr().addr()) {
            Some(cached) if cached.is_current(&self.keys) => {
                if !phrase.might_have_noun(&cached.name) {
                    return Ok(Some(false));
                }
                cached.verdict(object.py(), phrase)
            }
            _ => {
                self.table.keep(object, &self.keys);
                Ok(None)
            }
        }
    }

    #[cold]
    fn vouch_for(&mut self, object: &Any<'py>) -> PyResult<bool> {
        static TEST: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let class = object.get_type();
        if self.unknown_class.as_ref().is_some_and(|unknown_class| unknown_class.is(&class)) {
            return Ok(false);
        }
        let test = TEST.import(object.py(), "truename._layout", "is_known")?;
        let is_known = test.call1((&class,))?.is_truthy()?;
        if is_known {
            self.table.class = Some((class.clone().unbind(), class.getattr("name")?.unbind()));
        } else {
            self.unknown_class = Some(class);
        }
        Ok(is_known)
    }

    /// Hands the table back. One that is not, after an exception, is simply made again.
    pub fn put_back(self) {
        // Dropping what another thread put back can run Python code, so the lock goes first.
        let displaced = lock().replace(self.table);
        drop(displaced);
    }
}

fn lock() -> MutexGuard<'static, Option<Box<Table>>> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    #[cold]
    fn keep(&mut self, object: &Any<'_>, keys: &Keys<'_>) {
        let address = object.as_ptr().addr();
        self.by_address.remove(&address);
        if self.by_address.len() < MOST_CACHED {
            self.by_address.extend(Cached::read(object, keys).map(|cached| (address, cached)));
        } else if self.uncached < MOST_UNCACHED {
            self.uncached += 1;
        } else {
            *self = Self::default();
        }
    }
}

impl Cached {
    /// `None` if anything about the object is unusual.
    fn read(object: &Any<'_>, keys: &Keys<'_>) -> Option<Self> {
        fn attributes_of<'py>(object: &Any<'py>) -> Option<Bound<'py, PyDict>> {
            object.getattr("__dict__").ok()?.cast_into_exact().ok()
        }
        let attributes = attributes_of(object)?;
        let field = |key| attributes.get_item(key).ok()?;
        let properties: Bound<PyDict> = field(keys.properties)?.cast_into_exact().ok()?;
        let noun: Bound<PyString> = field(keys.noun)?.cast_into_exact().ok()?;
        let alias_list: Bound<PyList> = field(keys.aliases)?.cast_into_exact().ok()?;
        let aliases = alias_list.iter().map(|alias| alias.cast_into_exact().ok());
        let aliases: Vec<Bound<PyString>> = aliases.collect::<Option<_>>()?;
        let (mut text, mut name_property) = (noun.clone(), None);
        if let Some(object) = properties.get_item(keys.name).ok()? {
            let attributes = attributes_of(&object)?;
            text = attributes.get_item(keys.value).ok()??.cast_into_exact().ok()?;
            let (object, attributes) = (object.unbind(), attributes.unbind());
            name_property = Some(Property { object, attributes, value: text.clone().unbind() });
        }
        let nouns = aliases.iter().chain([&noun]).map(|alias| alias.to_string_lossy());
        Some(Self {
            name: nouns
                .fold(Name::builder(text.to_string_lossy()), |name, noun| name.alias(noun))
                .build(),
            _object: object.clone().unbind(),
            attributes: attributes.unbind(),
            properties: properties.unbind(),
            name_property,
            noun: noun.unbind(),
            alias_list: alias_list.unbind(),
            aliases: aliases.into_iter().map(Bound::unbind).collect(),
        })
    }

    #[inline(always)]
    fn is_current(&self, keys: &Keys<'_>) -> bool {
        let py = keys.name.py();
        let has_same_name = || match &self.name_property {
            Some(Property { object, attributes, value }) => {
                holds(&self.properties, keys.name, object) && holds(attributes, keys.value, value)
            }
            None => matches!(self.properties.bind(py).contains(keys.name), Ok(false)),
        };
        let list = self.alias_list.bind(py);
        let is_listed =
            |(at, alias): (usize, &Py<_>)| list.get_item(at).is_ok_and(|now| now.is(alias));
        holds(&self.attributes, keys.properties, &self.properties)
            && has_same_name()
            && holds(&self.attributes, keys.noun, &self.noun)
            && holds(&self.attributes, keys.aliases, &self.alias_list)
            && list.len() == self.aliases.len()
            && self.aliases.iter().enumerate().all(is_listed)
    }

    #[inline(never)]
    fn verdict(&self, py: Python<'_>, phrase: &Phrase<'_>) -> PyResult<Option<bool>> {
        if phrase.matches(&self.name) {
            return Ok(Some(true));
        }
        if phrase.adjectives().is_empty() || self.lacks_adjectives(py)? {
            return Ok(Some(false));
        }
        Ok(None)
    }

    /// Whether the object is sure to have no `adjectives`. Asking it would raise, which is slow.
    fn lacks_adjectives(&self, py: Python<'_>) -> PyResult<bool> {
        let field = |name| self.attributes.bind(py).get_item(name);
        let adjectives = intern!(py, "adjectives");
        let is_resolved = field(intern!(py, "_inheritance_cache_valid"))?;
        if self.properties.bind(py).contains(adjectives)? {
            Ok(false)
        } else if is_resolved.map_or(Ok(false), |is| is.is_truthy())? {
            let inherited = field(intern!(py, "_resolved_properties"))?;
            let inherited = inherited.and_then(|all| all.cast_into_exact::<PyDict>().ok());
            inherited.map_or(Ok(false), |all| Ok(!all.contains(adjectives)?))
        } else {
            Ok(field(intern!(py, "_database"))?.is_some_and(|database| database.is_none()))
        }
    }
}

#[inline(always)]
fn holds<T>(dict: &Py<PyDict>, key: &Bound<'_, PyString>, value: &Py<T>) -> bool {
    matches!(dict.bind(key.py()).get_item(key), Ok(Some(now)) if now.as_ptr() == value.as_ptr())
}
