//! What one object of a sentence may be: its scope, its preferences and its needed steps.

use crate::command::{Filter, Flags, Test};
use crate::names::fold;

/// The sort of object that fills a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Things,
    Direction,
    Number,
    Text,
    /// Text that runs to the end of the line, and so ends any chain.
    Line,
}

/// A step that must be done before a verb can act on a thing.
#[derive(Clone, Debug)]
pub(crate) struct NeededStep {
    pub when: Test,
    pub command: String,
}

/// What one object of a sentence may be.
///
/// A slot for things has a *scope*, in ordered parts. Nothing outside it can be bound. Plurals,
/// counts and ordinals work within the first part that has a match, and a bare `all` within the
/// very first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Slot {
    // The builder method that sets a field says what it means.
    pub(crate) takes: Takes,
    pub(crate) parts: Vec<Filter>,
    pub(crate) list: Option<String>,
    pub(crate) inside_other: bool,
    pub(crate) fits: Test,
    pub(crate) preferences: Vec<Test>,
    pub(crate) in_all: Filter,
    pub(crate) needs: Vec<NeededStep>,
    /// Which of the things that fit may be inferred. `None` leaves it to [`Self::inferable`].
    inferred: Option<Filter>,
    pub(crate) inferred_noun: Option<String>,
    pub(crate) optional: bool,
    pub(crate) single: bool,
    pub(crate) whole_names: bool,
}

impl Slot {
    /// What the actor holds or wears.
    pub const HELD: Filter = Filter::is(Flags::HELD);
    /// What is inside something that the actor carries.
    pub const PACKED: Filter = Filter::is(Flags::CARRIED).but_not(Flags::HELD);
    /// What nobody is carrying.
    pub const AROUND: Filter = Filter::not(Flags::CARRIED.union(Flags::BORNE));
    /// What other people have.
    pub const BORNE: Filter = Filter::is(Flags::BORNE);

    fn new(takes: Takes, parts: Vec<Filter>) -> Self {
        Self {
            takes,
            parts,
            list: None,
            inside_other: false,
            fits: Filter::ANYTHING.into(),
            preferences: Vec::new(),
            in_all: Filter::not(Flags::SCENERY.union(Flags::PERSON).union(Flags::SHUT_AWAY)),
            needs: Vec::new(),
            inferred: None,
            inferred_noun: None,
            optional: false,
            single: false,
            whole_names: false,
        }
    }

    /// Things that the actor perceives and that pass one of these filters, which are the parts of
    /// the scope in order.
    pub fn things(parts: impl IntoIterator<Item = Filter>) -> Self {
        Self::new(Takes::Things, parts.into_iter().collect())
    }

    /// Anything that the actor perceives.
    pub fn nearby() -> Self {
        Self::things([Filter::ANYTHING])
    }

    /// What the actor carries, in the hands first.
    pub fn held() -> Self {
        Self::things([Self::HELD, Self::PACKED]).prefer(Self::HELD)
    }

    /// The thing that lent the command.
    pub fn lender() -> Self {
        Self::things([Filter::is(Flags::LENDER)])
    }

    /// The things that [`World::listed`](crate::command::World::listed) gives for this name.
    pub fn listed(list: impl Into<String>) -> Self {
        Self { list: Some(list.into()), in_all: Filter::ANYTHING, ..Self::nearby() }
    }

    /// A compass direction, or the name of an exit in force.
    pub fn direction() -> Self {
        Self::new(Takes::Direction, Vec::new())
    }

    /// A whole number, in digits or words.
    pub fn number() -> Self {
        Self::new(Takes::Number, Vec::new())
    }

    /// Any words, as typed: a topic, or quoted text. Only in quotes can it hold a full stop.
    pub fn text() -> Self {
        Self::new(Takes::Text, Vec::new())
    }

    /// The rest of the line, full stops and all, such as an order to another character.
    pub fn rest_of_line() -> Self {
        Self::new(Takes::Line, Vec::new())
    }

    /// When the sentence has its other object, narrows the scope to what is inside that.
    pub fn inside_other(self) -> Self {
        Self { inside_other: true, ..self }
    }

    /// Says which things the verb can ever apply to. They outrank others, and alone are in `all`.
    /// Others still bind, with no needed steps, so that the command can say why not.
    pub fn fits(self, fits: impl Into<Test>) -> Self {
        Self { fits: fits.into(), ..self }
    }

    /// Breaks a tie in favour of things that pass. Earlier preferences count for more.
    pub fn prefer(mut self, preference: impl Into<Test>) -> Self {
        self.preferences.push(preference.into());
        self
    }

    /// Leaves things with any of these flags out of a bare `all`, as scenery and people are.
    pub fn all_leaves_out(self, flags: Flags) -> Self {
        Self { in_all: self.in_all.but_not(flags), ..self }
    }

    /// Declares a needed step: when the thing passes `when`, `command` is called on it first.
    pub fn first(mut self, command: &str, when: impl Into<Test>) -> Self {
        self.needs.push(NeededStep { when: when.into(), command: fold(command) });
        self
    }

    /// Says which things make sense if the object is left out. If just one in scope fits and
    /// passes, it is used, aloud. By default that is any thing, in a slot that says what
    /// [`fits`](Self::fits).
    pub fn inferred(self, filter: Filter) -> Self {
        Self { inferred: Some(filter), ..self }
    }

    /// Infers only a thing with this noun, and only if the actor perceives no other: `unlock` never
    /// guesses at a hairpin, or among keys.
    pub fn inferred_if_called(self, noun: &str) -> Self {
        Self { inferred_noun: Some(fold(noun)), ..self }
    }

    /// Lets the object be left out, where otherwise the player would be asked for it.
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// Refuses lists and `all`, and reads a plural as a choice. A second object is always so.
    pub fn single(self) -> Self {
        Self { single: true, ..self }
    }

    /// Lets a name that is typed in full beat the longer ones that hold it, as titles do: `calm
    /// water` is then never Greater Calm Water.
    pub fn whole_names_first(self) -> Self {
        Self { whole_names: true, ..self }
    }

    /// Whether it is filled by things.
    #[doc(hidden)]
    pub fn takes_things(&self) -> bool {
        self.takes == Takes::Things
    }

    /// Whether it is filled by a direction.
    #[doc(hidden)]
    pub fn takes_direction(&self) -> bool {
        self.takes == Takes::Direction
    }

    /// The parts of the scope, given whether the sentence has its other object.
    pub(crate) fn scope(&self, has_other: bool) -> &[Filter] {
        const INSIDE: [Filter; 2] = [Filter::is(Flags::IN_OTHER), Filter::is(Flags::WITHIN_OTHER)];
        if self.inside_other && has_other { &INSIDE } else { &self.parts }
    }

    /// Whether a thing with these facts is in any part of that scope.
    pub(crate) fn has_in_scope(&self, facts: Flags, has_other: bool) -> bool {
        self.scope(has_other).iter().any(|part| part.passes(facts))
    }

    /// Whether it is filled by free text.
    pub(crate) fn takes_text(&self) -> bool {
        matches!(self.takes, Takes::Text | Takes::Line)
    }

    /// Whether only a person can suit it.
    pub(crate) fn wants_person(&self) -> bool {
        self.fits.requires(Flags::PERSON)
    }

    /// What a thing that fits must pass to be inferred.
    pub(crate) fn inferable(&self) -> Filter {
        let says_what_fits = self.fits != Filter::ANYTHING.into() && self.list.is_none();
        match self.inferred {
            Some(filter) => filter,
            None if says_what_fits => Filter::ANYTHING,
            None => Filter::NOTHING,
        }
    }

    /// Whether the scope holds only what the actor carries.
    pub(crate) fn is_carried_only(&self) -> bool {
        self.parts.iter().all(|part| part.requires(Flags::HELD | Flags::CARRIED))
    }
}
