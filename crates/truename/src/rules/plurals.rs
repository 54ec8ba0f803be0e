//! The plurals of a name of several words: `rings of fire`, for `ring of fire`.

use crate::names::english::ends_head;
use crate::names::plurals;

/// The plurals of a lower-case name, inflected at its head noun.
pub(super) fn plurals_of(name: &str) -> Vec<String> {
    let end = end_of_head(name);
    let start = name[..end].trim_end_matches(char::is_alphabetic).len();
    // A number or a lone letter, as in `summon monster i`, is no noun.
    if end - start < 2 {
        return Vec::new();
    }
    let mut forms = plurals::of(&name[start..end]);
    if end - start < name.len() {
        for form in &mut forms {
            *form = [&name[..start], form, &name[end..]].concat();
        }
    }
    forms
}

/// The length of a name, less any ending such as ` of fire`.
fn end_of_head(name: &str) -> usize {
    let mut words = name.split(' ');
    let mut end = words.next().unwrap_or_default().len();
    for word in words.take_while(|word| !ends_head(word)) {
        end += 1 + word.len();
    }
    end
}
