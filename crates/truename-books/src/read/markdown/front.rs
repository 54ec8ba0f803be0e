//! A Markdown file's front matter, in YAML between `---` lines or in TOML between `+++` lines.

use std::ops::Range;

use granit_parser::{Event, Parser, ScanError};

use crate::document::{Builder, Field, Mistake, RunOrigin};

/// Each key, with those above it before a dot, and each of its values.
type Pairs = Vec<(String, String)>;

/// Reads a file's front matter, and returns where its text begins.
pub fn read(source: &str, builder: &mut Builder) -> usize {
    let Some((fence, body, end)) = find(source) else { return 0 };
    let origin = RunOrigin::bytes(fence.clone());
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

/// The opening fence, what lies between the two, and the end of the second.
pub fn find(source: &str) -> Option<(Range<usize>, Range<usize>, usize)> {
    let lines = source.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line.trim_end(), *end - line.len()..*end))
    });
    let mut lines = lines.skip_while(|(line, _)| line.is_empty());
    let (fence, opening) = lines.next().filter(|(line, _)| matches!(*line, "---" | "+++"))?;
    let (_, closing) = lines.find(|&(line, _)| line == fence || (line, fence) == ("...", "---"))?;
    let body = opening.end..closing.start;
    // Text between two rules has no key on its first line.
    let mut content = source[body.clone()].lines().map(str::trim).filter(|line| !line.is_empty());
    let has_key = match content.clone().find(|line| !line.starts_with('#')) {
        Some(first) => fence == "+++" || first.contains(':'),
        None => content.all(|comment| !comment.starts_with("##")),
    };
    has_key.then_some((opening.start..opening.start + fence.len(), body, closing.end))
}

/// One bad key spoils no other.
pub fn read_yaml(yaml: &str, pairs: &mut Pairs) -> Result<(), String> {
    let Err(error) = parse_yaml(yaml, pairs) else { return Ok(()) };
    pairs.clear();
    let is_key = |at: &usize| yaml[*at..].starts_with(char::is_alphanumeric);
    let starts = yaml.match_indices('\n').map(|(at, _)| at + 1).filter(is_key);
    let mut start = 0;
    for end in starts.chain([yaml.len()]) {
        let (part, count) = (&yaml[start..end], pairs.len());
        if parse_yaml(part, pairs).is_err() {
            pairs.truncate(count);
            // Its author most likely meant all that follows the first colon.
            let whole = part.split_once(": ").filter(|(_, value)| !value.trim().contains('\n'));
            let whole = whole.filter(|(_, value)| value.starts_with(char::is_alphanumeric));
            pairs.extend(whole.map(|(key, value)| (key.to_owned(), value.trim().to_owned())));
        }
        start = end;
    }
    Err(error.to_string().split(" at ").next().unwrap_or_default().to_owned())
}

enum Open {
    /// With the key whose value comes next, once that is read.
    Mapping(Option<String>),
    List,
}

/// Lists are flattened, since YAML takes an unquoted `[[Rogue]]` for a list in a list.
fn parse_yaml(yaml: &str, pairs: &mut Pairs) -> Result<(), ScanError> {
    let mut open: Vec<Open> = Vec::new();
    for event in Parser::new_from_str(yaml) {
        match event?.0 {
            Event::MappingStart { .. } => open.push(Open::Mapping(None)),
            Event::SequenceStart { .. } => open.push(Open::List),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                open.pop();
                end_value(&mut open);
            }
            Event::Alias { .. } => end_value(&mut open),
            Event::Scalar { value, .. } => {
                if let Some(Open::Mapping(key @ None)) = open.last_mut() {
                    *key = Some(value.into_owned());
                    continue;
                }
                if !matches!(value.trim(), "" | "~" | "null") {
                    pairs.push((path(&open), value.trim().to_owned()));
                }
                end_value(&mut open);
            }
            _ => {}
        }
    }
    Ok(())
}

fn end_value(open: &mut [Open]) {
    if let Some(Open::Mapping(key)) = open.last_mut() {
        // A key that is itself a mapping, as in a template's `{{title}}`, has no name.
        *key = if key.is_some() { None } else { Some(String::new()) };
    }
}

fn path(open: &[Open]) -> String {
    let keys = open.iter().filter_map(|one| match one {
        Open::Mapping(key) => key.as_deref(),
        Open::List => None,
    });
    keys.collect::<Vec<_>>().join(".")
}

fn read_toml(text: &str, pairs: &mut Pairs) -> Result<(), String> {
    let mut read = |text: &str| {
        let table: toml::Table =
            toml::from_str(text).map_err(|error| error.message().to_owned())?;
        table.iter().for_each(|(key, value)| add_toml(key, value, pairs));
        Ok(())
    };
    let outcome = read(text);
    if outcome.is_err() {
        // One bad line spoils no other key at the top, such as `draft`.
        text.lines().take_while(|line| !line.starts_with('[')).for_each(|line| drop(read(line)));
    }
    outcome
}

fn add_toml(path: &str, value: &toml::Value, pairs: &mut Pairs) {
    match value {
        toml::Value::String(text) => pairs.push((path.to_owned(), text.clone())),
        toml::Value::Array(items) => items.iter().for_each(|item| add_toml(path, item, pairs)),
        toml::Value::Table(table) => {
            table.iter().for_each(|(key, value)| add_toml(&format!("{path}.{key}"), value, pairs));
        }
        other => pairs.push((path.to_owned(), other.to_string())),
    }
}
