//! A Markdown file's front matter, in YAML between `---` lines or in TOML between `+++` lines.
//!
//! It is flattened to pairs of a path and a value. If it is not valid, each key at its top is tried
//! alone, so that one bad line cannot hide a `draft: true`.
//!
//! ```text
//! aliases: [Top Hand, Rigger]    ->  (aliases, Top Hand), (aliases, Rigger)
//! prerequisites: { str: 13 }     ->  (prerequisites.str, 13)
//! Benefit: Choose: sink or swim  ->  (Benefit, Choose: sink or swim), with a warning
//! ```

use std::ops::Range;

use granit_parser::{Event, Parser};

use crate::document::{Builder, Field, Mistake, RunOrigin};

/// A key's path is copied for each of its values, so one of more bytes than this is refused.
const LONGEST_PATH: usize = 256;

/// Each key, with those above it before a dot, and each of its values.
type Pairs = Vec<(String, String)>;

/// Where a file's front matter is.
pub struct FrontMatter {
    /// The `---` or `+++` that opens it.
    fence: Range<usize>,
    body: Range<usize>,
    /// The byte after the line that closes it.
    pub end: usize,
}

/// Reads a file's front matter, and returns where its text begins.
pub fn read(source: &str, builder: &mut Builder) -> usize {
    let Some(FrontMatter { fence, body, end }) = find(source) else { return 0 };
    let origin = RunOrigin::bytes(fence.clone());
    // Text pasted from a page has spaces that do not break, which neither language takes for
    // spaces.
    let body = source[body].replace('\u{a0}', " ");
    let mut pairs = Pairs::new();
    let outcome = match &source[fence] {
        "+++" => read_toml(&body, &mut pairs),
        _ => read_yaml(&body, &mut pairs),
    };
    if let Err(cause) = outcome {
        let message =
            format!("some of the front matter is not valid, and was passed over: {cause}");
        let help = Some("put quotes round a value that holds a colon or a bracket".to_owned());
        builder.mistake(Mistake { id: "front-matter", message, help, origin });
    }
    let fields = pairs.into_iter().map(|(label, value)| Field { label, value, origin });
    builder.front_matter(fields.collect());
    end
}

pub fn find(source: &str) -> Option<FrontMatter> {
    let mut lines = lines_with_bytes(source).skip_while(|(line, _)| line.is_empty());
    let (fence, opening) = lines.next()?;
    let closers: &[&str] = match fence {
        "---" => &["---", "..."],
        "+++" => &["+++"],
        _ => return None,
    };
    let (_, closing) = lines.find(|(line, _)| closers.contains(line))?;
    let body = opening.end..closing.start;
    if is_text_between_rules(fence, &source[body.clone()]) {
        return None;
    }
    Some(FrontMatter { fence: opening.start..opening.start + fence.len(), body, end: closing.end })
}

/// Each line without the spaces at its end, and all its bytes.
fn lines_with_bytes(source: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut end = 0;
    source.split_inclusive('\n').map(move |line| {
        end += line.len();
        (line.trim_end(), end - line.len()..end)
    })
}

/// `---` is also a line across the page. Front matter begins with a key, after any comments.
fn is_text_between_rules(fence: &str, body: &str) -> bool {
    let mut lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    match lines.clone().find(|line| !line.starts_with('#')) {
        Some(first) => fence == "---" && !first.contains(':'),
        // Comments have one `#`, and most headings more.
        None => lines.any(|line| line.starts_with("##")),
    }
}

/// The end of any `key: value` lines at the top of a file, which some site generators take for
/// front matter though they have no fence.
pub fn bare_keys_end(source: &str) -> usize {
    let rest =
        source.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '_');
    if rest.len() == source.len() || !rest.starts_with(':') {
        return 0;
    }
    source.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum()
}

/// Reads all that it can. The error says what was first found wrong.
pub fn read_yaml(yaml: &str, pairs: &mut Pairs) -> Result<(), String> {
    let Err(cause) = parse_yaml(yaml, pairs) else { return Ok(()) };
    pairs.clear();
    let mut start = 0;
    for (line, bytes) in lines_with_bytes(yaml).skip(1) {
        if line.starts_with(char::is_alphanumeric) {
            read_one_key(&yaml[start..bytes.start], pairs);
            start = bytes.start;
        }
    }
    read_one_key(&yaml[start..], pairs);
    Err(cause)
}

fn read_one_key(yaml: &str, pairs: &mut Pairs) {
    let known = pairs.len();
    if parse_yaml(yaml, pairs).is_ok() {
        return;
    }
    pairs.truncate(known);
    // Its author most likely meant all that follows the first colon.
    if let Some((key, value)) = yaml.split_once(": ")
        && value.starts_with(char::is_alphanumeric)
        && !value.trim().contains('\n')
    {
        pairs.push((key.to_owned(), value.trim().to_owned()));
    }
}

/// One of YAML's collections that has begun.
enum Collection {
    /// With the key whose value comes next, once that is read.
    Mapping(Option<String>),
    List,
}

/// Lists are flattened, since YAML takes an unquoted `[[Rogue]]` for a list in a list.
fn parse_yaml(yaml: &str, pairs: &mut Pairs) -> Result<(), String> {
    let mut open: Vec<Collection> = Vec::new();
    for event in Parser::new_from_str(yaml) {
        let (event, _) = event.map_err(|error| without_place(&error.to_string()))?;
        match event {
            Event::MappingStart { .. } => open.push(Collection::Mapping(None)),
            Event::SequenceStart { .. } => open.push(Collection::List),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                open.pop();
                end_value(&mut open);
            }
            Event::Alias { .. } => end_value(&mut open),
            Event::Scalar { value, .. } => {
                if let Some(Collection::Mapping(key @ None)) = open.last_mut() {
                    *key = Some(value.into_owned());
                    continue;
                }
                if !matches!(value.trim(), "" | "~" | "null") {
                    add_pair(&path(&open), value.trim(), pairs)?;
                }
                end_value(&mut open);
            }
            _ => {}
        }
    }
    Ok(())
}

/// The parser's line is not the file's, and would mislead.
fn without_place(error: &str) -> String {
    error.split(" at ").next().unwrap_or_default().to_owned()
}

fn add_pair(path: &str, value: &str, pairs: &mut Pairs) -> Result<(), String> {
    if path.len() > LONGEST_PATH {
        return Err(format!("a key is over the limit of {LONGEST_PATH} bytes"));
    }
    pairs.push((path.to_owned(), value.to_owned()));
    Ok(())
}

fn end_value(open: &mut [Collection]) {
    if let Some(Collection::Mapping(key)) = open.last_mut() {
        // A key that is itself a mapping, as in a template's `{{title}}`, has no name.
        *key = if key.is_some() { None } else { Some(String::new()) };
    }
}

fn path(open: &[Collection]) -> String {
    let keys = open.iter().filter_map(|one| match one {
        Collection::Mapping(key) => key.as_deref(),
        Collection::List => None,
    });
    keys.collect::<Vec<_>>().join(".")
}

/// Reads all that it can. The error says what was first found wrong.
fn read_toml(text: &str, pairs: &mut Pairs) -> Result<(), String> {
    let Err(cause) = parse_toml(text, pairs) else { return Ok(()) };
    pairs.clear();
    // The keys at the top end where the first table begins.
    for line in text.lines().take_while(|line| !line.starts_with('[')) {
        parse_toml(line, pairs).ok();
    }
    Err(cause)
}

fn parse_toml(text: &str, pairs: &mut Pairs) -> Result<(), String> {
    let table: toml::Table = toml::from_str(text).map_err(|error| error.message().to_owned())?;
    table.iter().try_for_each(|(key, value)| add_toml(key, value, pairs))
}

fn add_toml(path: &str, value: &toml::Value, pairs: &mut Pairs) -> Result<(), String> {
    match value {
        toml::Value::String(text) => add_pair(path, text, pairs),
        toml::Value::Array(items) => items.iter().try_for_each(|item| add_toml(path, item, pairs)),
        toml::Value::Table(table) => table
            .iter()
            .try_for_each(|(key, value)| add_toml(&format!("{path}.{key}"), value, pairs)),
        other => add_pair(path, &other.to_string(), pairs),
    }
}
