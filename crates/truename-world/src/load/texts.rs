//! Reading the markup in an author's texts, once every property's name is known, and finding its mistakes.

use truename::names::Diagnostic;

use crate::engine::{
    ACTION_PLACEHOLDERS, check_template, field_help, is_about_the_action, is_computed,
    names_a_subject,
};
use crate::state::{CHOOSINGS, LONGEST_MARKUP, Node, PAUSE, State, ThingId, walk};

/// What a text is for, which settles what its braces may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    /// A description or the like. Braces that mean nothing are only text.
    Prose,
    /// A property, which some other text may show.
    Property,
    /// A reply, a topic or a message, with the placeholders that it may use.
    Template(Vec<String>),
    /// The status line, which is drawn again and again, and so can only show properties.
    Status,
}

impl Usage {
    pub(super) fn action() -> Self {
        Self::Template(ACTION_PLACEHOLDERS.map(str::to_owned).into())
    }
}

/// A text with braces in it.
pub(super) struct BracedText {
    pub text: String,
    pub usage: Usage,
    pub place: Diagnostic,
    /// The room or thing that it is written on.
    pub owner: Option<ThingId>,
}

impl BracedText {
    /// Gives its markup to the state. Returns its first mistake.
    pub(super) fn load(&self, state: &mut State) -> Option<Diagnostic> {
        match &self.usage {
            Usage::Property => {
                state.load_markup(&self.text);
                None
            }
            _ if self.text.len() > LONGEST_MARKUP => {
                let limit = LONGEST_MARKUP >> 10;
                let message = format!("this text is over {limit} KiB, so it can have no markup");
                Some(self.error(message).help("split it, or take out its braces").as_warning())
            }
            Usage::Template(known) => check_template(state, &self.text, known, &self.place),
            Usage::Prose => self.check_prose(state).map(Diagnostic::as_warning),
            Usage::Status => self.check_status(state),
        }
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { id: "unknown-placeholder", message: message.into(), ..self.place.clone() }
    }

    /// Braces that are no markup are allowed, so this finds only what looks like a mistake.
    fn check_prose(&self, state: &mut State) -> Option<Diagnostic> {
        let markup = state.load_markup(&self.text);
        let (mut choices, mut fields) = (0, Vec::new());
        if let Some(markup) = &markup {
            walk(&markup.nodes, &mut |node| match node {
                Node::Choice(..) => choices += 1,
                Node::Field(name) => fields.push(name),
                _ => {}
            });
        }
        if choices < choices_opened(&self.text) {
            return Some(self.error("a choice in this text has no closing brace"));
        }
        for name in fields {
            if let Some(help) = self.help_for_field(state, name) {
                let message = format!("`{{{name}}}` will be shown just as it is written");
                return Some(self.error(message).help(help));
            }
        }
        None
    }

    /// How to mend a field of prose that means nothing, if it looks as though it was meant to.
    fn help_for_field(&self, state: &State, name: &str) -> Option<String> {
        if state.function_fields().contains(name) || is_about_the_action(name) {
            return None;
        }
        if let Some(owner) = self.owner
            && is_a_bare_property(state, name)
            && state.property(owner, name).is_none()
        {
            return Some(format!(
                "give `{}` that property to start with, or name its owner, as in `{{world.{name}}}`",
                state.id(owner)
            ));
        }
        if is_computed(state, name) { None } else { field_help(state, name) }
    }

    fn check_status(&self, state: &mut State) -> Option<Diagnostic> {
        let markup = state.load_markup(&self.text)?;
        let is_a_property = |name: &str| {
            name != PAUSE && !state.function_fields().contains(name) && is_computed(state, name)
        };
        for node in &markup.nodes {
            let help = match node {
                Node::Text(_) | Node::Escaped(_) => continue,
                Node::Field(name) if is_a_property(name) => continue,
                Node::Field(name) => field_help(state, name),
                Node::Styled(..) | Node::Choice(..) => None,
            };
            let help =
                help.as_deref().unwrap_or("write them as `{world.score}` or `{actor.health}`");
            return Some(self.error("the status line can show only properties").help(help));
        }
        None
    }

    /// Whether its braces do more than fill in a template's placeholders.
    pub(super) fn has_markup(&self, state: &State) -> bool {
        let Some(markup) = state.markup(&self.text) else { return false };
        markup.nodes.iter().any(|node| self.is_markup(state, node))
    }

    fn is_markup(&self, state: &State, node: &Node) -> bool {
        let is_prose = self.usage == Usage::Prose;
        match node {
            Node::Text(_) => false,
            Node::Escaped(name) => {
                let owner = self.owner.unwrap_or(ThingId::WORLD);
                is_prose && (names_a_subject(name) || state.is_markup(name, owner, ThingId::PLAYER))
            }
            // In a script's template, such a name is nearly always one of its `values`.
            Node::Field(name) if !is_prose && !name.contains('.') && name != PAUSE => false,
            Node::Field(name) if is_a_bare_property(state, name) => {
                self.owner.is_none_or(|owner| state.property(owner, name).is_some())
                    || state.function_fields().contains(name)
            }
            Node::Field(name) => (is_prose && names_a_subject(name)) || is_computed(state, name),
            Node::Styled(..) | Node::Choice(..) => true,
        }
    }
}

/// `charges`, as against `wand.charges`.
fn is_a_bare_property(state: &State, name: &str) -> bool {
    !name.contains('.') && state.may_be_a_field(name)
}

/// How many times a text has `{random:` or the like, other than with its brace doubled.
fn choices_opened(text: &str) -> usize {
    let count = |braces: &str, word: &str| text.matches(&format!("{braces}{word}")).count();
    CHOOSINGS.iter().map(|(word, _)| count("{", word) - count("{{", word)).sum()
}
