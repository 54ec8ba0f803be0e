//! A rulebook. Entries cross as their ids.

mod tree;

use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::exceptions::{PyKeyError, PyOSError, PyValueError};
use pyo3::prelude::*;
use truename::internal::{Graph, slug};
use truename::names::Diagnostic;
use truename::rules::{Character, EntryId, Origin, Query, Resolution, Verdict};
use truename_books::Files;

use crate::boundary::{RulebookError, Text, guarded};
pub use tree::Tree;

/// The publisher and source of the book in which some words are written.
#[derive(FromPyObject)]
struct Citing(String, String);

impl Citing {
    fn with<T>(&self, work: impl FnOnce(Origin<'_>) -> PyResult<T>) -> PyResult<T> {
        let (publisher, source) = (&slug(&self.0), &slug(&self.1));
        guarded(|| work(Origin { publisher, source, ..Origin::default() }))
    }
}

#[derive(IntoPyObject)]
struct Facts<'a> {
    name: &'a str,
    kind: &'a str,
    publisher: &'a str,
    source: &'a str,
    aliases: &'a [String],
}

/// The id, file, message and rendering of a diagnostic.
type DiagnosticTuple = (&'static str, String, String, String);

/// What linking the book's own text finds.
struct Findings {
    links: Vec<Vec<(String, EntryId)>>,
    warnings: Vec<DiagnosticTuple>,
}

#[pyclass(frozen, module = "truename._native")]
pub struct Book {
    files: Files,
    book: truename_books::Book,
    graph: OnceLock<Graph>,
    findings: OnceLock<Findings>,
}

/// Runs parallel work while other Python threads go on. The pool ends with it, because a child
/// that Python forked would wait for ever on the threads of a lasting one.
fn in_pool<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    py.detach(|| guarded(|| pool.install(work)))
}

fn diagnostic_tuples(files: &Files, diagnostics: &[Diagnostic]) -> Vec<DiagnosticTuple> {
    let tuple = |one: &Diagnostic| {
        (one.id, one.file.clone(), one.message.clone(), files.render(one, false))
    };
    diagnostics.iter().map(tuple).collect()
}

impl Book {
    fn load(files: Files) -> PyResult<Self> {
        let book = truename_books::Book::load(&files)
            .map_err(|errors| RulebookError::new_err((diagnostic_tuples(&files, &errors),)))?;
        Ok(Self { files, book, graph: OnceLock::new(), findings: OnceLock::new() })
    }

    fn entry(&self, id: &str) -> PyResult<EntryId> {
        self.book.rules().with_id(id).ok_or_else(|| PyKeyError::new_err(id.to_owned()))
    }

    fn ids(&self, entries: impl IntoIterator<Item = EntryId>) -> Vec<&str> {
        entries.into_iter().map(|entry| self.book.rules().id(entry)).collect()
    }

    /// One id if it was found, and several if it is ambiguous.
    fn meanings(&self, resolution: &Resolution) -> Vec<&str> {
        match resolution {
            Resolution::Ambiguous(entries) => self.ids(entries.iter().copied()),
            other => self.ids(other.found()),
        }
    }

    fn findings(&self, py: Python<'_>) -> PyResult<&Findings> {
        if let Some(findings) = self.findings.get() {
            return Ok(findings);
        }
        let findings = in_pool(py, || {
            let linked = self.book.link();
            let links = |entry| linked.links(entry).map(|(words, to)| (words.into(), to)).collect();
            let links = self.book.rules().entries().map(links).collect();
            Ok(Findings { links, warnings: diagnostic_tuples(&self.files, &linked.warnings()) })
        })?;
        Ok(self.findings.get_or_init(|| findings))
    }
}

#[pymethods]
impl Book {
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        in_pool(py, || Self::load(Files::read(&path)))
    }

    #[staticmethod]
    fn from_texts(py: Python<'_>, texts: Vec<(String, String)>) -> PyResult<Self> {
        in_pool(py, || Self::load(Files::from_iter(texts)))
    }

    fn entries(&self) -> Vec<&str> {
        self.ids(self.book.entries())
    }

    fn facts(&self, id: &str) -> PyResult<Facts<'_>> {
        let (rules, entry) = (self.book.rules(), self.entry(id)?);
        let truename::rules::Entry { name, publisher, source, aliases, .. } = rules.entry(entry);
        Ok(Facts { name, kind: rules.kind_name(entry), publisher, source, aliases })
    }

    /// The entries that stand in a relation to one.
    fn related(&self, id: &str, relation: &str) -> PyResult<Vec<&str>> {
        let (rules, entry) = (self.book.rules(), self.entry(id)?);
        let graph = || self.graph.get_or_init(|| self.book.graph());
        guarded(|| match relation {
            "parent" => Ok(self.ids(rules.entry(entry).parent)),
            "members" => Ok(self.ids(rules.members(entry).iter().copied())),
            "needs" => Ok(self.ids(graph().needs(entry))),
            "leads_to" => Ok(self.ids(graph().leads_to(entry))),
            _ => Err(PyValueError::new_err(format!("there is no relation {relation:?}"))),
        })
    }

    fn links(&self, py: Python<'_>, id: &str) -> PyResult<Vec<(&str, &str)>> {
        let links = &self.findings(py)?.links[self.entry(id)?.index()];
        Ok(links.iter().map(|(words, to)| (words.as_str(), self.book.rules().id(*to))).collect())
    }

    fn warnings(&self, py: Python<'_>) -> PyResult<Vec<DiagnosticTuple>> {
        Ok(self.findings(py)?.warnings.clone())
    }

    fn find(
        &self,
        name: Text,
        kind: Option<&str>,
        hints: Vec<String>,
        citing: Citing,
    ) -> PyResult<Vec<&str>> {
        let rules = self.book.rules();
        citing.with(|from| {
            let unknown = |kind| PyValueError::new_err(format!("there is no kind {kind:?}"));
            let kind = kind.map(|kind| rules.taxonomy().find(kind).ok_or_else(|| unknown(kind)));
            let query = Query { name: &name.0, kind: kind.transpose()?, hints: &hints, from };
            Ok(self.meanings(&rules.search(&query).resolution))
        })
    }

    fn nearest(&self, name: Text) -> PyResult<Option<&str>> {
        let rules = self.book.rules();
        guarded(|| Ok(rules.nearest(&name.0).map(|entry| rules.id(entry))))
    }

    /// Each mention's start and end in characters, its meanings, and whether it is in a link.
    fn mentions(
        &self,
        text: &str,
        citing: Citing,
        only_linkable: bool,
    ) -> PyResult<Vec<(usize, usize, Vec<&str>, bool)>> {
        citing.with(|from| {
            let (mut bytes, mut characters) = (0, 0);
            let mut advance = |to: usize| {
                characters += text[std::mem::replace(&mut bytes, to)..to].chars().count();
                characters
            };
            let found = if only_linkable {
                self.book.linkable_mentions(text, from)
            } else {
                self.book.mentions(text, from)
            };
            let found = found.into_iter().map(|one| {
                let (start, end) = (advance(one.span.start), advance(one.span.end));
                (start, end, self.meanings(&one.resolution), one.linked)
            });
            Ok(found.collect())
        })
    }

    fn prerequisites(&self, id: &str) -> PyResult<Option<Tree>> {
        Ok(self.book.prerequisites(self.entry(id)?).cloned().map(Tree))
    }

    fn parse(&self, line: Text, citing: Citing) -> PyResult<Option<Tree>> {
        citing.with(|from| match self.book.parse(&line.0, from) {
            Ok(tree) => Ok(tree.map(Tree)),
            Err(limit) => Err(PyValueError::new_err(limit.to_string())),
        })
    }

    fn rank(&self, name: &str) -> PyResult<f64> {
        guarded(|| self.book.rank(name).map_err(PyValueError::new_err))
    }

    /// Whether a character meets a tree, if that is known, and what is left of the tree.
    fn check(
        &self,
        tree: &Tree,
        has: Vec<String>,
        numbers: Vec<(String, f64)>,
        citing: Citing,
    ) -> PyResult<(Option<bool>, Option<Tree>)> {
        let numbers = numbers.into_iter().map(|(name, number)| (name, Some(number)));
        let items = has.into_iter().map(|name| (name, None)).chain(numbers);
        citing.with(|from| {
            let mut character = Character::default();
            for (name, number) in items {
                let holding = self.book.holding(&name, number, from);
                holding
                    .map_err(|cause| PyValueError::new_err(format!("{name:?}: {cause}")))?
                    .give_to(&mut character);
            }
            Ok(match character.check(self.book.rules(), &tree.0) {
                Verdict::Met => (Some(true), None),
                Verdict::Unmet(missing) => (Some(false), Some(Tree(missing))),
                Verdict::Unknown(open) => (None, Some(Tree(open))),
            })
        })
    }
}
