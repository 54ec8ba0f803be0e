//! Reading the markup in an author's texts, once every property's name is known, and finding its mistakes.

use truename::names::Diagnostic;

use crate::engine::{
    ACTION_PLACEHOLDERS, check_template, field_help, is_about_the_action, is_computed,
    names_a_subject,
};
use crate::state::{CHOOSINGS, Node, PAUSE, State, ThingId, walk};

/// What a text is for, which settles what its braces may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Use {
    /// A description or the like. Braces that mean nothing are only text.
    Prose,
    /// A property, which some other text may show.
    Property,
    /// A reply, a topic or a message, with the placeholders that it may use.
    Template(Vec<String>),
    /// The status line, which is drawn again and again, and so can only show properties.
    Status,
}

impl Use {
    pub(super) fn action() -> Self {
        Self::Template(ACTION_PLACEHOLDERS.map(str::to_owned).into())
    }
}

/// A text with braces in it.
pub(super) struct Text {
    pub text: String,
    pub usage: Use,
    pub place: Diagnostic,
    /// The room or thing that it is written on.
    pub owner: Option<ThingId>,
}

/// Returns its mistakes.
pub(super) fn load(state: &mut State, text: &Text) -> Option<Diagnostic> {
    let Text { text, usage, place, owner } = text;
    match usage {
        Use::Template(known) => check_template(state, text, known, place),
        Use::Prose => check_prose(state, text, *owner, place),
        Use::Property => state.load_markup(text).and(None),
        Use::Status => check_status(state, text, place),
    }
}

/// Braces that are no markup are allowed, so this warns only of what looks like a slip.
fn check_prose(
    state: &mut State,
    text: &str,
    owner: Option<ThingId>,
    place: &Diagnostic,
) -> Option<Diagnostic> {
    let markup = state.load_markup(text);
    let mut choices = 0;
    walk(markup.as_ref().map_or(&[], |own| &own.nodes), &mut |node| {
        choices += usize::from(matches!(node, Node::Choice(..)));
    });
    let openings = CHOOSINGS.iter().map(|(word, _)| {
        text.matches(&format!("{{{word}")).count() - text.matches(&format!("{{{{{word}")).count()
    });
    if openings.sum::<usize>() > choices {
        let message = "a choice in this text has no closing brace".to_owned();
        return Some(
            Diagnostic { id: "unknown-placeholder", message, ..place.clone() }.as_warning(),
        );
    }
    let (markup, mut fault) = (markup?, None);
    walk(&markup.nodes, &mut |node| {
        let Node::Field(name) = node else { return };
        let is_a_bare_property = !name.contains('.') && state.may_be_a_field(name);
        let help = match owner.filter(|&owner| state.property(owner, name).is_none()) {
            _ if state.function_fields().contains(name) || is_about_the_action(name) => None,
            Some(owner) if is_a_bare_property => Some(format!(
                "give `{}` that property to start with, or name its owner, as in `{{world.{name}}}`",
                state.id(owner)
            )),
            _ if is_computed(state, name) => None,
            _ => field_help(state, name),
        };
        fault = fault.take().or(help.map(|help| (name, help)));
    });
    let (name, help) = fault?;
    let message = format!("`{{{name}}}` will be shown just as it is written");
    Some(Diagnostic { id: "unknown-placeholder", message, ..place.clone() }.help(help).as_warning())
}

fn check_status(state: &mut State, text: &str, place: &Diagnostic) -> Option<Diagnostic> {
    let markup = state.load_markup(text)?;
    let is_a_property = |name: &str| {
        name != PAUSE && !state.function_fields().contains(name) && is_computed(state, name)
    };
    let help = markup.nodes.iter().find_map(|node| match node {
        Node::Text(_) | Node::Escaped(_) => None,
        Node::Field(name) if is_a_property(name) => None,
        Node::Field(name) => Some(field_help(state, name)),
        Node::Styled(..) | Node::Choice(..) => Some(None),
    })?;
    let message = "the status line can show only properties".to_owned();
    let help =
        help.unwrap_or_else(|| "write them as `{world.score}` or `{actor.health}`".to_owned());
    Some(Diagnostic { id: "unknown-placeholder", message, ..place.clone() }.help(help))
}

/// Whether a text's braces do more than fill in a template's placeholders.
pub(super) fn has_markup(state: &State, text: &Text) -> bool {
    let (owner, is_prose) = (text.owner, text.usage == Use::Prose);
    let is_markup = |node: &Node| match node {
        Node::Text(_) => false,
        Node::Escaped(name) => {
            let owner = owner.unwrap_or(ThingId::WORLD);
            is_prose && (names_a_subject(name) || state.is_markup(name, owner, ThingId::PLAYER))
        }
        // In a script's template, such a name is nearly always one of its `values`.
        Node::Field(name) if !is_prose && !name.contains('.') && name != PAUSE => false,
        Node::Field(name) if !name.contains('.') && state.may_be_a_field(name) => {
            owner.is_none_or(|owner| state.property(owner, name).is_some())
                || state.function_fields().contains(name)
        }
        Node::Field(name) => (is_prose && names_a_subject(name)) || is_computed(state, name),
        Node::Styled(..) | Node::Choice(..) => true,
    };
    state.markup(&text.text).is_some_and(|markup| markup.nodes.iter().any(is_markup))
}
