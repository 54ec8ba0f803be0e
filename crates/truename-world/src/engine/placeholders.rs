//! Which placeholders a message may use, and what an author meant by one that means nothing.

use truename::command::Wording;
use truename::internal::nearest;
use truename::names::Diagnostic;

use crate::state::{CHOOSINGS, Node, PAUSE, STYLES, State, ThingId, walk};
use crate::suggest::suggesting;

/// What any message about an action may mention. Each may also start with a capital.
pub(crate) const ACTION_PLACEHOLDERS: [&str; 10] = [
    "actor",
    "direct",
    "indirect",
    "a direct",
    "a indirect",
    "their",
    "it",
    "they",
    "them",
    "themselves",
];

pub(crate) fn is_about_the_action(name: &str) -> bool {
    ACTION_PLACEHOLDERS.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Whether it is one of those that are no pronoun.
pub(crate) fn names_a_subject(name: &str) -> bool {
    let names = ["actor", "direct", "indirect", "a direct", "a indirect"];
    names.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Whether it gives the forms of a verb, as `take|takes/took` does. `/b` only closes a style.
pub(crate) fn is_a_verb(name: &str) -> bool {
    name.bytes().any(|byte| matches!(byte, b'|' | b'/')) && !name.starts_with('/')
}

/// The placeholders that a message may use, if there is one with this id. Those of an action go
/// only with the verbs' messages, and not with the parser's.
pub(crate) fn placeholders_for(wording: &Wording, id: &str) -> Option<Vec<String>> {
    let mut known = Vec::new();
    Wording::expand(wording.get(id)?, |name| {
        if !is_a_verb(name) {
            known.push(name.to_owned());
        }
        Some(String::new())
    });
    if Wording::english().get(id).is_none() {
        known.extend(ACTION_PLACEHOLDERS.map(str::to_owned));
    }
    Some(known)
}

/// Reads a template's markup. Returns its first mistake, as at `place`.
pub(crate) fn check_template(
    state: &mut State,
    template: &str,
    known: &[String],
    place: &Diagnostic,
) -> Option<Diagnostic> {
    let markup = state.load_markup(template)?;
    let is_action = known.iter().any(|name| name == "actor");
    let mut unknown = None;
    walk(&markup.nodes, &mut |node| {
        if unknown.is_none() {
            unknown = if is_action {
                unknown_in_action(state, node, known)
            } else {
                unknown_to_parser(node, known)
            };
        }
    });
    let name = unknown?;
    let message = format!("this message cannot use `{{{name}}}`");
    let diagnostic = Diagnostic { id: "unknown-placeholder", message, ..place.clone() };
    if is_action && let Some(help) = field_help(state, name) {
        return Some(diagnostic.help(help));
    }
    Some(suggesting(diagnostic, name, known.iter().map(String::as_str)))
}

/// A verb's message may have any markup, so only a field can be wrong.
fn unknown_in_action<'n>(state: &State, node: &'n Node, known: &[String]) -> Option<&'n str> {
    let Node::Field(name) = node else { return None };
    let is_known = known.iter().any(|own| own.eq_ignore_ascii_case(name));
    if is_known || is_a_verb(name) || is_computed(state, name) { None } else { Some(name) }
}

/// The parser fills in its messages itself, and knows only their own placeholders.
fn unknown_to_parser<'n>(node: &'n Node, known: &[String]) -> Option<&'n str> {
    match node {
        Node::Field(name) if !known.contains(name) => Some(name),
        Node::Styled(style, _) => Some(style.tag()),
        Node::Choice(..) => Some("…|…"),
        Node::Field(_) | Node::Text(_) | Node::Escaped(_) => None,
    }
}

/// Whether a field names a property of something, a script's function or a pause.
pub(crate) fn is_computed(state: &State, name: &str) -> bool {
    if name == PAUSE || state.function_fields().contains(name) {
        true
    } else if name.contains('.') {
        state.property_in_field(name, ThingId::WORLD, ThingId::PLAYER).is_some()
    } else {
        state.may_be_a_field(name)
    }
}

/// What was probably meant by a field that means nothing.
pub(crate) fn field_help(state: &State, name: &str) -> Option<String> {
    let tag = name.trim_start_matches('/');
    if STYLES.iter().any(|(own, _)| *own == tag) {
        return Some(format!("a style needs both `{{{tag}}}` and `{{/{tag}}}`"));
    }
    let first_word = format!("{}:", name.split(' ').next().unwrap_or_default());
    if name.contains(' ') && CHOOSINGS.iter().any(|(own, _)| *own == first_word) {
        return Some(format!("did you mean `{{{first_word} …}}`, with a colon?"));
    }
    if let Some((word, _)) = name.split_once(':') {
        let near = nearest(&format!("{}:", word.trim()), CHOOSINGS.map(|(own, _)| own))?;
        return Some(format!("did you mean `{{{near} …}}`?"));
    }
    let Some((id, property)) = name.rsplit_once('.') else { return nearest_field(state, name) };
    if id != "actor" && state.find(id).is_none() {
        let near = nearest(id, state.all().map(|thing| state.id(thing)))?;
        return Some(format!("did you mean the id `{near}`?"));
    }
    nearest_field(state, property)
        .or_else(|| Some(format!("nothing has or sets the property `{property}`")))
}

fn nearest_field(state: &State, word: &str) -> Option<String> {
    let properties = state.declared_properties().filter(|own| state.may_be_a_field(own));
    let functions = state.function_fields().iter().map(String::as_str);
    let near = nearest(word, properties.chain(functions).chain([PAUSE]))?;
    Some(format!("did you mean `{near}`?"))
}
