//! The braces after a heading or a span, in pandoc's syntax.
//!
//! ```text
//! {.feat #smith AKA="Forge Priest"}  ->  class feat, id smith, and the pair (aka, Forge Priest)
//! ```

use serde::{Deserialize, Serialize};

/// Word curls quotes as they are typed, and not always the right way.
const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attributes {
    pub classes: Vec<String>,
    pub id: Option<String>,
    /// Keys are in lower case.
    pub pairs: Vec<(String, String)>,
}

impl Attributes {
    /// Whether what stands in some braces is meant as attributes, and is not just words.
    fn are_meant(inside: &str) -> bool {
        inside.trim_start().starts_with(['.', '#']) || inside.contains('=')
    }

    /// Reads what stands between the braces. The error says what is wrong.
    pub fn parse(inside: &str) -> Result<Self, String> {
        let mut attributes = Self::default();
        let mut rest = inside.trim();
        while !rest.is_empty() {
            let ends_word = |letter: char| letter.is_whitespace() || letter == '=';
            let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
            rest = after.trim_start();
            if let Some(after) = rest.strip_prefix('=') {
                let (value, after) = split_value(after.trim_start())?;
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
    pub fn add(&mut self, mut other: Self) {
        other.classes.append(&mut self.classes);
        self.classes = other.classes;
        self.id = other.id.or(self.id.take());
        self.pairs.append(&mut other.pairs);
    }

    /// Every value of a key, in order.
    pub fn all(&self, key: &str) -> Vec<String> {
        self.pairs.iter().filter(|(own, _)| own == key).map(|(_, value)| value.clone()).collect()
    }

    /// The last value of a key.
    pub fn last(&self, key: &str) -> Option<String> {
        let (_, value) = self.pairs.iter().rfind(|(own, _)| own == key)?;
        Some(value.clone())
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
    // In `[Bane]{.spell}` they are the span's, and in `{{a=b}}` a template's.
    if words.ends_with([']', '{']) || !Attributes::are_meant(inside) {
        return (text, Ok(Attributes::default()));
    }
    let attributes = match inside.strip_suffix('}') {
        Some(inside) => Attributes::parse(inside),
        None => Err("the braces must close at the end of the heading".to_owned()),
    };
    (words.trim_end(), attributes)
}

/// The value with which some text begins, without its quotes, and the rest of the text.
fn split_value(text: &str) -> Result<(&str, &str), String> {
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
