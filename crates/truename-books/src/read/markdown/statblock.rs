//! The YAML of Obsidian's Fantasy Statblocks plugin, as labelled lines of Markdown.
//!
//! `speed: 30 feet` becomes the line *Speed*, and each `name` with its `desc` becomes one too.

use truename::internal::{capitalise, key};

use super::front::read_yaml;

/// Keys that only tell the plugin how to draw the block.
const LAYOUT_KEYS: [&str; 11] = [
    "layout",
    "columns",
    "forcecolumns",
    "columnwidth",
    "columnheight",
    "dice",
    "render",
    "bestiary",
    "image",
    "token",
    "name",
];

/// What the plugin calls the numbers in a list of six.
const SCORES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];

pub struct Line {
    pub label: String,
    /// In Markdown.
    pub text: String,
}

/// Its lines, or nothing if it is not YAML that says anything.
pub fn lines(yaml: &str) -> Option<Vec<Line>> {
    let mut pairs = Vec::new();
    // What is wrong with one key spoils no other.
    read_yaml(yaml, &mut pairs).ok();
    pairs.retain(|(path, _)| !path.is_empty() && !LAYOUT_KEYS.contains(&&*path.to_lowercase()));
    let names = pairs.iter().filter(|(path, _)| path.ends_with(".name"));
    let names: Vec<String> = names.map(|(_, name)| key(name)).collect();
    let mut lines: Vec<Line> = Vec::new();
    let mut is_after_name = false;
    for group in pairs.chunk_by(|one, next| label(&one.0) == label(&next.0)) {
        let path = &group[0].0;
        let values: Vec<&str> = group.iter().map(|(_, value)| value.as_str()).collect();
        match lines.last_mut() {
            _ if path.ends_with(".name") => {
                let named = |name: &&str| Line { label: name.to_string(), text: String::new() };
                lines.extend(values.iter().map(named));
            }
            Some(line) if is_after_name && path.ends_with(".desc") => line.text = values.join(" "),
            // The plugin keeps a bare number for its tracker, beside the line that it shows.
            _ if names.contains(&key(path)) && values[0].parse::<f64>().is_ok() => {}
            _ => lines.push(Line { label: label(path), text: listed(&values) }),
        }
        is_after_name = path.ends_with(".name");
    }
    (!lines.is_empty()).then_some(lines)
}

/// `trait_03` is *Trait*, and `abilityMods` is *Ability mods*.
fn label(path: &str) -> String {
    let mut words = String::new();
    for letter in path.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_').chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(if matches!(letter, '_' | '.') { ' ' } else { letter });
    }
    if words.len() <= 2 { words.to_uppercase() } else { capitalise(&words.to_lowercase()) }
}

fn listed(values: &[&str]) -> String {
    if values.len() != SCORES.len() || values.iter().any(|value| value.parse::<i32>().is_err()) {
        return values.join(", ");
    }
    let scores = SCORES.iter().zip(values).map(|(score, value)| format!("{score} {value}"));
    scores.collect::<Vec<_>>().join(", ")
}
