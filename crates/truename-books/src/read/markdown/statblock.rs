//! The YAML of Obsidian's Fantasy Statblocks plugin, as labelled lines of Markdown.
//!
//! ```text
//! speed: 30 feet             ->  Speed: 30 feet
//! stats: [9, 8, 7, 6, 5, 4]  ->  Stats: Str 9, Dex 8, Con 7, Int 6, Wis 5, Cha 4
//! traits:
//!   - name: Bite             ->  Bite: It bites.
//!     desc: It bites.
//! ```

use rustc_hash::FxHashSet;
use truename::internal::{capitalise, key};

use super::front_matter::read_yaml;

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

/// One line of a stat block.
pub struct Statistic {
    pub label: String,
    /// In Markdown.
    pub text: String,
}

/// Its lines, or nothing if it is not YAML that says anything.
pub fn statistics(yaml: &str) -> Option<Vec<Statistic>> {
    let mut pairs = Vec::new();
    // What is wrong with one key spoils no other.
    read_yaml(yaml, &mut pairs).ok();
    pairs.retain(|(path, _)| !path.is_empty() && !LAYOUT_KEYS.contains(&&*path.to_lowercase()));
    let names = pairs.iter().filter(|(path, _)| path.ends_with(".name"));
    let names: FxHashSet<String> = names.map(|(_, name)| key(name)).collect();
    // The plugin keeps a bare number for its tracker, beside the line that it shows.
    let is_for_tracker =
        |path, value: &str| names.contains(&key(path)) && value.parse::<f64>().is_ok();

    let mut lines: Vec<Statistic> = Vec::new();
    let mut is_after_name = false;
    for group in pairs.chunk_by(|one, next| label(&one.0) == label(&next.0)) {
        let path = &group[0].0;
        let values: Vec<&str> = group.iter().map(|(_, value)| value.as_str()).collect();
        if path.ends_with(".name") {
            for name in values {
                lines.push(Statistic { label: name.to_owned(), text: String::new() });
            }
        } else if is_after_name
            && path.ends_with(".desc")
            && let Some(named) = lines.last_mut()
        {
            named.text = values.join(" ");
        } else if !is_for_tracker(path, values[0]) {
            lines.push(Statistic { label: label(path), text: listed(&values) });
        }
        is_after_name = path.ends_with(".name");
    }
    if lines.is_empty() { None } else { Some(lines) }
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
    // `ac` and `hp` are initials.
    if words.len() <= 2 { words.to_uppercase() } else { capitalise(&words.to_lowercase()) }
}

/// Some values with commas between them. Six numbers are the ability scores.
fn listed(values: &[&str]) -> String {
    if values.len() != SCORES.len() || values.iter().any(|value| value.parse::<i32>().is_err()) {
        return values.join(", ");
    }
    let scores = SCORES.iter().zip(values).map(|(score, value)| format!("{score} {value}"));
    scores.collect::<Vec<_>>().join(", ")
}
