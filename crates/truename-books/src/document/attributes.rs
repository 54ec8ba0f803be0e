//! The braces after a heading or a span: `{.feat aka="Forge Priest"}`.

use serde::{Deserialize, Serialize};

pub const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attributes {
    pub classes: Vec<String>,
    pub id: Option<String>,
    /// Keys are in lower case.
    pub pairs: Vec<(String, String)>,
}

impl Attributes {
    /// Whether what stands in some braces is meant as attributes, and is not just words.
    pub fn are_meant(inside: &str) -> bool {
        inside.trim_start().starts_with(['.', '#']) || inside.contains('=')
    }

    /// Reads what stands between the braces. The error says what is wrong.
    pub fn parse(inside: &str) -> Result<Self, String> {
        let mut attributes = Self::default();
        let mut rest = inside.trim();
        while !rest.is_empty() {
            let (word, after) = rest.split_at(
                rest.find(|letter: char| letter.is_whitespace() || letter == '=')
                    .unwrap_or(rest.len()),
            );
            rest = after.trim_start();
            if let Some(after) = rest.strip_prefix('=') {
                let (value, after) = value(after.trim_start())?;
                attributes.pairs.push((word.to_lowercase(), value.to_owned()));
                rest = after.trim_start();
            } else if let Some(class) = word.strip_prefix('.') {
                attributes.classes.push(class.to_owned());
            } else if let Some(id) = word.strip_prefix('#') {
                attributes.id = Some(id.to_owned());
            } else {
                return Err(format!(
                    "`{word}` is neither a `.kind` nor a `key=value`; a kind of several words takes hyphens, and a value of several words takes quotes"
                ));
            }
        }
        Ok(attributes)
    }

    /// Adds what other braces say. Their kinds come first.
    pub fn add(&mut self, other: Self) {
        self.classes.splice(..0, other.classes);
        self.id = other.id.or(self.id.take());
        self.pairs.extend(other.pairs);
    }

    pub fn all(&self, key: &str) -> Vec<String> {
        self.pairs.iter().filter(|(own, _)| own == key).map(|(_, value)| value.clone()).collect()
    }

    pub fn last(&self, key: &str) -> Option<String> {
        self.all(key).pop()
    }
}

/// A heading's words, and what the braces after them say. The error says what is wrong with those.
pub fn split_heading(text: &str) -> (&str, Result<Attributes, String>) {
    let text = text.trim_end();
    let Some((words, inside)) = text.rsplit_once('{') else {
        return (text, Ok(Attributes::default()));
    };
    // Kramdown and MkDocs put a colon after the brace. Their classes are for style sheets.
    if let Some(inside) = inside.strip_prefix(':').and_then(|rest| rest.strip_suffix('}')) {
        let id = Attributes::parse(inside).ok().and_then(|attributes| attributes.id);
        return (words.trim_end(), Ok(Attributes { id, ..Attributes::default() }));
    }
    if words.ends_with([']', '{']) || !Attributes::are_meant(inside) {
        return (text, Ok(Attributes::default()));
    }
    let attributes = match inside.strip_suffix('}') {
        Some(inside) => Attributes::parse(inside),
        None => Err("the braces must close at the end of the heading".to_owned()),
    };
    (words.trim_end(), attributes)
}

fn value(text: &str) -> Result<(&str, &str), String> {
    let unclosed = || "a quote is never closed".to_owned();
    if let Some(quoted) = text.strip_prefix(QUOTES) {
        quoted.split_once(QUOTES).ok_or_else(unclosed)
    } else if let Some(quoted) = text.strip_prefix('\'') {
        quoted.split_once('\'').ok_or_else(unclosed)
    } else {
        Ok(text.split_once(char::is_whitespace).unwrap_or((text, "")))
    }
}

/// Whether a class is `.no-link`, which is no kind.
pub fn is_exemption(class: &str) -> bool {
    truename::internal::key(class).replace(' ', "") == "nolink"
}
