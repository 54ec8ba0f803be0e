//! What a title says of the entries under it.

use truename::names::plurals::singular;
use truename::rules::{Taxonomy, key};

/// The kind of an entry about which nothing more is known.
pub const PLAIN_KIND: &str = "entry";

/// The kind that a title such as `Combat Feats` names, for a file, a folder or a heading.
pub fn kind_in_title(title: &str, kinds: &Taxonomy) -> Option<String> {
    let title = key(title);
    let last = singular(title.rsplit(' ').next()?);
    if kinds.is_empty() {
        return last;
    }
    let endings =
        title.match_indices(' ').map(|(at, _)| &title[at + 1..]).filter(|_| last.is_some());
    let kind = [title.as_str()].into_iter().chain(endings).find_map(|words| kinds.find(words))?;
    Some(kinds.get(kind).name.clone())
}
