//! A Markdown file's front matter.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use truename::rules::key;

use super::fields::Field;

/// Read by type, so that `source: 1.10` keeps its spelling.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Codes {
    #[serde(alias = "Publisher", alias = "PUBLISHER")]
    publisher: Option<String>,
    #[serde(alias = "Source", alias = "SOURCE")]
    source: Option<String>,
}

#[derive(Debug, Default)]
pub struct FrontMatter {
    /// Where it begins in its file.
    pub start: usize,
    /// A list gives its field once for each item.
    pub fields: Vec<(Field, String)>,
    /// The kind that each level of heading is.
    pub headings: IndexMap<String, String>,
}

impl FrontMatter {
    /// Keys that mean nothing here are left to other tools. The error says what is wrong.
    pub fn parse(yaml: &str, start: usize) -> Result<Self, String> {
        let options = serde_saphyr::options! { strict_booleans: true };
        let keys: Option<IndexMap<String, Value>> =
            serde_saphyr::from_str_with_options(yaml, options).map_err(|error| {
                error.to_string().lines().next().unwrap_or_default().replace("error: ", "")
            })?;
        let mut front = Self { start, ..Self::default() };
        let codes: Codes = serde_saphyr::from_str(yaml).unwrap_or_default();
        for (name, code) in [("publisher", codes.publisher), ("source", codes.source)] {
            front.fields.extend(code.map(|code| (Field::Key(name), code)));
        }
        for (name, value) in keys.unwrap_or_default() {
            match (Field::called(&name), value) {
                (None, Value::Object(levels)) if key(&name) == "headings" => {
                    let kinds =
                        levels.into_iter().map(|(level, kind)| (level, texts(&kind).concat()));
                    front.headings = kinds.collect();
                }
                (Some(field), value) => {
                    front.fields.extend(texts(&value).into_iter().map(|text| (field, text)))
                }
                (None, _) => {}
            }
        }
        Ok(front)
    }

    pub fn all(&self, field: Field) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(own, _)| *own == field).map(|(_, text)| text.as_str())
    }

    pub fn first(&self, field: Field) -> Option<&str> {
        self.all(field).next()
    }
}

/// Lists are flattened, since YAML takes an unquoted `[[Rogue]]` for a list in a list.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) if text.trim().is_empty() => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Null | Value::Bool(_) | Value::Object(_) => Vec::new(),
    }
}

/// A value with a name for each wiki link: `Rogue`, for `[[Classes/Rogue|the rogue]]`.
pub fn without_links(value: &str) -> String {
    let mut parts = value.split("[[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (link, after) = part.split_once("]]").unwrap_or(("", part));
        let target = link.split('|').next().unwrap_or(link);
        plain.extend([target.rsplit(['/', '#']).next().unwrap_or(target), after]);
    }
    plain
}
