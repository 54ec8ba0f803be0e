//! The classic matcher over Python objects, with MegaMOO's signatures.

mod cache;
mod candidate;

use std::borrow::Cow;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use truename::command::classic;
use truename::internal::{Phrase, collapse_spaces};

use crate::boundary::{Text, guarded};
use cache::NameCache;
use candidate::Candidate;

type Any<'py> = Bound<'py, PyAny>;

/// MegaMOO takes any false value for an empty input, and passes `None` for a missing object.
fn typed<'a>(input: &'a Any<'_>) -> PyResult<Cow<'a, str>> {
    Ok(if input.is_truthy()? { input.cast::<PyString>()?.to_string_lossy() } else { "".into() })
}

/// Shows `visit` each candidate that the phrase matches, until it returns true, and gives that one.
fn find<'py>(
    phrase: &Phrase<'_>,
    candidates: &Any<'py>,
    mut visit: impl FnMut(&Any<'py>) -> PyResult<bool>,
) -> PyResult<Option<Any<'py>>> {
    if candidates.is_none() {
        return Ok(None);
    }
    let (mut cache, mut found) = (NameCache::take(candidates.py()), None);
    for object in candidates.try_iter()? {
        let object = object?;
        let is_match = match cache.verdict(&object, phrase)? {
            Some(is_match) => is_match,
            None => Candidate::read(&object)?.matches(phrase)?,
        };
        if is_match && visit(&object)? {
            found = Some(object);
            break;
        }
    }
    cache.put_back();
    Ok(found)
}

/// The match at the typed ordinal, or else at `ordinal`, of those that `counts` passes.
fn nth<'py>(
    input: &str,
    candidates: &Any<'py>,
    ordinal: Option<usize>,
    counts: impl Fn(&Any<'py>) -> PyResult<bool>,
) -> PyResult<Option<Any<'py>>> {
    let Some(phrase) = Phrase::parse(input) else { return Ok(None) };
    let Some(wanted) = phrase.ordinal.or(ordinal) else { return Ok(None) };
    let mut seen = 0;
    find(&phrase, candidates, |object| {
        seen += usize::from(counts(object)?);
        Ok(seen > wanted)
    })
}

fn is_held_by(object: &Any<'_>, player: &Any<'_>) -> PyResult<bool> {
    let py = object.py();
    let holder = object.getattr(intern!(py, "location"))?;
    let number =
        |of: &Any<'_>| Ok::<_, PyErr>(of.getattr_opt(intern!(py, "objnum"))?.map(Bound::unbind));
    match (number(&holder)?, number(player)?) {
        (Some(one), Some(other)) => one.bind(py).eq(other),
        _ => Ok(holder.is(player) || holder.eq(player)?),
    }
}

/// The matcher for player commands: "me", "here", "my ..." or a phrase.
///
/// Returns one of `candidates`, the player or their location, or else None.
#[pyfunction]
pub fn pmatch<'py>(
    inp: &Any<'py>,
    pobj: &Any<'py>,
    candidates: &Any<'py>,
) -> PyResult<Option<Any<'py>>> {
    guarded(|| {
        let input = typed(inp)?;
        let input = input.trim();
        match truename::internal::after_my(input) {
            Some(rest) => nth(rest, candidates, Some(0), |object| is_held_by(object, pobj)),
            None if input.eq_ignore_ascii_case("me") => Ok(Some(pobj.clone())),
            None if input.eq_ignore_ascii_case("here") => pobj.getattr("location").map(Some),
            None => nth(input, candidates, Some(0), |_| Ok(true)),
        }
    })
}

/// The candidate that a phrase names, with no keywords, or None.
///
/// `ordinal` counts from 0, and a typed ordinal overrides it.
#[pyfunction]
#[pyo3(name = "match", signature = (inp, candidates, ordinal=0))]
pub fn r#match<'py>(
    inp: &Any<'py>,
    candidates: &Any<'py>,
    ordinal: i64,
) -> PyResult<Option<Any<'py>>> {
    guarded(|| nth(&typed(inp)?, candidates, ordinal.try_into().ok(), |_| Ok(true)))
}

/// Every candidate that a phrase matches, in order. A typed ordinal is ignored.
#[pyfunction]
pub fn match_all<'py>(inp: &Any<'py>, candidates: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
    guarded(|| {
        let found = PyList::empty(inp.py());
        if let Some(phrase) = Phrase::parse(&typed(inp)?) {
            find(&phrase, candidates, |object| found.append(object).map(|()| false))?;
        }
        Ok(found)
    })
}

/// Whether `token` begins a word of the name other than an article, an alias or the noun.
#[pyfunction]
pub fn name_match(obj: &Any<'_>, token: Text) -> PyResult<bool> {
    guarded(|| Ok(!token.0.is_empty() && Candidate::read(obj)?.has_noun(&token.0)?))
}

/// Whether the adjectives begin words of the name, in order, or else those of `obj.adjectives`.
#[pyfunction]
pub fn adj_match(adjectives: Option<Vec<Text>>, obj: &Any<'_>) -> PyResult<bool> {
    let adjectives: Vec<&str> = adjectives.iter().flatten().map(|word| word.0.as_str()).collect();
    guarded(|| Candidate::read(obj)?.has_adjectives(&adjectives))
}

/// The index, from 0, that "first" to "twentieth", "2nd" or "2" names, or None.
#[pyfunction]
pub fn parse_ordinal(word: Text) -> PyResult<Option<usize>> {
    guarded(|| Ok(classic::parse_ordinal(&word.0)))
}

/// `text` without one leading "the", "a", "an" or "some".
#[pyfunction]
pub fn strip_articles(text: Text) -> PyResult<String> {
    guarded(|| Ok(classic::strip_articles(&text.0).to_owned()))
}

/// Whether `query` begins `target`, whatever their case, and has at least `minlen` characters.
#[pyfunction]
#[pyo3(signature = (target, query, minlen=0))]
pub fn smatch(target: Text, query: Text, minlen: i64) -> PyResult<bool> {
    guarded(|| Ok(classic::smatch(&target.0, &query.0, minlen.try_into().unwrap_or(0))))
}

/// The canonical preposition that `word` spells, or None: "onto" gives "on".
#[pyfunction]
pub fn prep_match(word: Text) -> PyResult<Option<&'static str>> {
    guarded(|| Ok(classic::prep_match(&word.0)))
}

/// Splits a command at its first preposition, into (before, prep, after).
///
/// `before` keeps the command word. With no preposition the result is (text, None, "").
#[pyfunction]
pub fn split_on_prep(text: Text) -> PyResult<(String, Option<&'static str>, String)> {
    guarded(|| {
        let split = classic::split_on_prep(&text.0);
        let before =
            if split.prep.is_some() { collapse_spaces(split.before) } else { text.0.clone() };
        Ok((before, split.prep, collapse_spaces(split.after)))
    })
}

#[pyfunction]
pub fn after_my(text: Text) -> PyResult<Option<String>> {
    guarded(|| Ok(truename::internal::after_my(text.0.trim()).map(str::to_owned)))
}
