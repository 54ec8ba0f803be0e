//! Which placeholders a message may use.

use truename::command::Wording;

/// What any message about an action may mention. Each may also start with a capital.
pub(crate) const ACTION_PLACEHOLDERS: [&str; 7] =
    ["actor", "direct", "indirect", "a direct", "a indirect", "their", "it"];

/// The placeholders that a message may use, if there is one with this id.
pub(crate) fn placeholders_for(wording: &Wording, id: &str) -> Option<Vec<String>> {
    let mut known = placeholders(wording.get(id)?);
    known.retain(|name| !name.contains('|'));
    if Wording::english().get(id).is_none() {
        known.extend(ACTION_PLACEHOLDERS.map(str::to_owned));
    }
    Some(known)
}

/// The first placeholder in `template` that is not among those `known`.
pub(crate) fn unknown_placeholder(template: &str, known: &[&str]) -> Option<String> {
    let is_action = known.contains(&"actor");
    let is_known = |name: &String| match is_action {
        true => name.contains('|') || known.iter().any(|known| known.eq_ignore_ascii_case(name)),
        false => known.contains(&name.as_str()),
    };
    placeholders(template).into_iter().find(|name| !is_known(name))
}

fn placeholders(template: &str) -> Vec<String> {
    let mut names = Vec::new();
    Wording::expand(template, |name| {
        names.push(name.to_owned());
        Some(String::new())
    });
    names
}
