//! Scenery: each line of a room's or a region's `scenery` table is a thing.
//!
//! ```text
//! In the room `quay`:  "wet cobbles, stones" = "Slick."
//!
//! id `quay/wet-cobbles`, name "the wet cobbles", alias "stones", pronoun "they", description "Slick."
//! ```

use truename::command::Flags;
use truename::internal::collapse_spaces;
use truename::names::fold;

use super::fields::Fields;
use super::keys::Sort;
use super::reader::Entry;
use super::texts::Usage;
use crate::state::{Definition, Value, memo};

const ARTICLES: [&str; 4] = ["a ", "an ", "the ", "some "];

fn phrases(line: Entry<'_>) -> impl Iterator<Item = String> {
    line.key
        .split(',')
        .map(|phrase| collapse_spaces(phrase.trim()))
        .filter(|phrase| !phrase.is_empty())
}

fn without_article(phrase: &str) -> &str {
    ARTICLES.iter().find_map(|article| phrase.strip_prefix(article)).unwrap_or(phrase)
}

/// `quay/wet-cobbles`, for `"wet cobbles, stones"` in the room `quay`.
pub(super) fn id(owner: &str, line: Entry<'_>) -> String {
    let first = phrases(line).next().unwrap_or_default();
    format!("{owner}/{}", fold(without_article(&first)).replace(' ', "-"))
}

impl Fields<'_, '_> {
    /// `owner` is the id of the room, or the name of the kind, that has this line.
    pub(super) fn scenery(&self, line: Entry<'_>, owner: &str, owners_sort: Sort) -> Definition {
        let mut definition = Definition { flags: Flags::SCENERY, ..Definition::default() };
        let mut phrases = phrases(line);
        let first = phrases.next().unwrap_or_default();
        if !first.contains(char::is_alphanumeric) {
            self.reader.report(line.at_key("empty", "scenery needs a word to name it"));
            return definition;
        }
        let is_bare = without_article(&first) == first && !first.starts_with(char::is_uppercase);
        let name = if is_bare { format!("the {first}") } else { first };
        let aliases = phrases.map(|phrase| Value::from(without_article(&phrase))).collect();
        let mut set = |key: &str, value| definition.properties.push((self.shared(key), value));
        if is_plural(&name) {
            set("pronoun", "they".into());
        }
        set("name", name.as_str().into());
        set("aliases", aliases);
        // A real thing of the same name is the likelier to be meant.
        set(memo::UNLIKELY, true.into());
        if let Some(description) = self.varying(line, &Usage::Prose) {
            set("description", description);
        }
        if owners_sort == Sort::Kind {
            set(memo::ROOMS, owner.into());
        } else {
            definition.location = self.outline.ids.get(owner).copied();
        }
        definition
    }
}

/// `the cobbles` and `the rows of nets`, but not `the glass` or `a pair of oars`.
fn is_plural(name: &str) -> bool {
    let noun = name.split(" of ").next().unwrap_or(name);
    let is_counted = name.starts_with("a ") || name.starts_with("an ");
    !is_counted
        && noun.ends_with('s')
        && !["ss", "us", "is", "'s"].iter().any(|end| noun.ends_with(end))
}
