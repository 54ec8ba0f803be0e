//! Reading TOML values of the expected sorts, and reporting those that are not.

use std::cell::RefCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use truename::internal::{WordKind, collapse_spaces, words};
use truename::names::Diagnostic;

use crate::state::Value;
use crate::suggest::suggesting;

/// Past this many diagnostics, no more time is spent looking for near misses.
const MOST_SUGGESTIONS: usize = 100;

/// A key with its value, and the file that they are in.
#[derive(Clone, Copy)]
pub(super) struct Entry<'d> {
    pub file: &'d str,
    pub key: &'d str,
    /// Where in the file the spans count from.
    offset: usize,
    /// Not a `Range`, which is not `Copy`.
    key_span: (usize, usize),
    pub value: &'d Spanned<DeValue<'d>>,
}

impl<'d> Entry<'d> {
    pub(super) fn all(
        file: &'d str,
        offset: usize,
        table: &'d DeTable<'d>,
    ) -> impl Iterator<Item = Self> {
        table.iter().map(move |(key, value)| Self {
            file,
            offset,
            key: key.get_ref(),
            key_span: (key.span().start, key.span().end),
            value,
        })
    }

    pub(super) fn key_span(&self) -> Range<usize> {
        self.offset + self.key_span.0..self.offset + self.key_span.1
    }

    pub(super) fn at_key(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(id, self.file, message).at(self.key_span())
    }

    pub(super) fn at_value(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        let Range { start, end } = self.value.span();
        Diagnostic::error(id, self.file, message).at(self.offset + start..self.offset + end)
    }

    /// The items of an array, or else the value itself.
    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        let items = match self.value.get_ref().as_array() {
            Some(array) => &array[..],
            None => std::slice::from_ref(self.value),
        };
        items.iter().map(move |value| Self { value, ..self })
    }

    pub(super) fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// One entry of a table, without complaint if it is not a table.
    pub(super) fn get(&self, key: &str) -> Option<Self> {
        Self::all(self.file, self.offset, self.value.get_ref().as_table()?)
            .find(|entry| entry.key == key)
    }
}

/// Collects the diagnostics of one load.
#[derive(Default)]
pub(super) struct Reader {
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Reader {
    pub(super) fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    /// Reports a word that is not among those `known`.
    pub(super) fn report_unknown<'k>(
        &self,
        diagnostic: Diagnostic,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) {
        let has_time = self.diagnostics.borrow().len() < MOST_SUGGESTIONS;
        self.report(if has_time { suggesting(diagnostic, word, known) } else { diagnostic });
    }

    pub(super) fn unknown_key(&self, entry: Entry<'_>, owner: &str, known: &[&str]) {
        let diagnostic = entry.at_key("unknown-key", format!("{owner} has no key `{}`", entry.key));
        self.report_unknown(diagnostic, entry.key, known.iter().copied());
    }

    pub(super) fn has_errors(&self) -> bool {
        super::has_errors(&self.diagnostics.borrow())
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics.into_inner()
    }

    /// Passes on what was `found`. If that is nothing, it reports that the value is not what was `wanted`.
    pub(super) fn expect<T>(&self, entry: Entry<'_>, found: Option<T>, wanted: &str) -> Option<T> {
        if found.is_none() {
            let actual = entry.value.get_ref().type_str();
            let article = if actual.starts_with(['a', 'i']) { "an" } else { "a" };
            self.report(entry.at_value(
                "wrong-type",
                format!("`{}` should be {wanted}, not {article} {actual}", entry.key),
            ));
        }
        found
    }

    pub(super) fn table<'d>(&self, entry: Entry<'d>) -> impl Iterator<Item = Entry<'d>> + use<'d> {
        let table = self.expect(entry, entry.value.get_ref().as_table(), "a table");
        table.into_iter().flat_map(move |table| Entry::all(entry.file, entry.offset, table))
    }

    pub(super) fn text<'d>(&self, entry: Entry<'d>) -> Option<&'d str> {
        self.expect(entry, entry.value.get_ref().as_str(), "text in quotes")
    }

    /// Text for one line, with its spacing tidied. It must have a word in it.
    pub(super) fn words(&self, entry: Entry<'_>) -> Option<String> {
        let text = collapse_spaces(self.text(entry)?);
        if words(&text).all(|word| word.kind != WordKind::Plain) {
            let message = format!("`{}` needs at least one word", entry.key);
            self.report(entry.at_value("empty", message));
            return None;
        }
        Some(text)
    }

    /// Text to be shown. A blank line ends a paragraph, and two spaces at the end of a line keep
    /// the break; other line breaks are only where the author's editor wrapped.
    pub(super) fn prose(&self, entry: Entry<'_>) -> Option<String> {
        let mut prose = String::new();
        let mut gap = "";
        for line in self.text(entry)?.trim().lines() {
            if line.trim().is_empty() {
                gap = "\n\n";
                continue;
            }
            prose.extend([gap, line.trim()]);
            gap = if line.ends_with("  ") { "\n" } else { " " };
        }
        Some(prose)
    }

    pub(super) fn truth(&self, entry: Entry<'_>) -> Option<bool> {
        self.expect(entry, entry.value.get_ref().as_bool(), "`true` or `false`")
    }

    /// Any value that a property can hold.
    pub(super) fn value(&self, entry: Entry<'_>) -> Option<Value> {
        let value = match entry.value.get_ref() {
            DeValue::String(text) => Some(Value::from(text.replace("\r\n", "\n").as_str())),
            DeValue::Boolean(truth) => Some(Value::Bool(*truth)),
            DeValue::Integer(written) => {
                let number = i64::from_str_radix(written.as_str(), written.radix()).ok();
                number.map(|number| Value::Number(number as f64))
            }
            DeValue::Float(written) => match written.as_str().parse::<f64>() {
                // A save could hold no other.
                Ok(number) if number.is_finite() => Some(Value::Number(number)),
                _ => None,
            },
            DeValue::Array(_) => Some(entry.items().filter_map(|item| self.value(item)).collect()),
            DeValue::Table(_) => {
                let pair = |inner: Entry<'_>| Some((inner.key.into(), self.value(inner)?));
                Some(Value::Table(self.table(entry).filter_map(pair).collect()))
            }
            DeValue::Datetime(_) => None,
        };
        self.expect(entry, value, "text, an ordinary number, `true`, `false`, a list or a table")
    }
}
