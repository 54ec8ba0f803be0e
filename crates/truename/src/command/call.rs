//! A call: one command to run, with its objects bound.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::syntax::Arguments;
use super::{Command, Commands, InForce, MuxArguments, SplitArguments, Staff};

/// What fills a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Object<Id> {
    /// A thing, which was in the slot's scope.
    Thing(Id),
    /// The key of an exit, or the full name of a compass direction.
    Direction(String),
    /// A whole number.
    Number(i64),
    /// Words as they were typed, without enclosing quotes.
    Text(String),
}

impl<Id: Copy> Object<Id> {
    /// The thing, if it is one.
    pub fn thing(&self) -> Option<Id> {
        match self {
            Self::Thing(thing) => Some(*thing),
            _ => None,
        }
    }

    /// The direction or text, if it is either.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Direction(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// It did nothing. If every call of a command is refused, the rest of the line is dropped.
    Refused,
    /// What it would bring about was so already. The line goes on.
    AlreadySo,
    /// It was carried out.
    Done,
}

/// What was typed, which all the calls of one command share.
#[derive(Debug, Default)]
pub(crate) struct TypedCommand {
    pub verb: String,
    pub text: String,
    pub modifiers: Vec<String>,
    pub adverbs: Vec<String>,
    pub arguments: Arguments,
    pub plural: bool,
}

impl TypedCommand {
    /// For a call that nobody typed.
    pub(crate) fn only_verb(verb: &str) -> Self {
        Self { verb: verb.to_owned(), ..Self::default() }
    }
}

/// One command for the host to run. A plural gives one call for each thing.
pub struct Call<Id, A = ()> {
    /// Who is acting.
    pub actor: Id,
    /// The first object.
    pub direct: Option<Object<Id>>,
    /// The second object.
    pub indirect: Option<Object<Id>>,
    pub(crate) commands: Commands<Id, A>,
    pub(crate) entry: usize,
    pub(crate) typed: Arc<TypedCommand>,
    pub(crate) implied: bool,
    pub(crate) beyond_scope: bool,
    pub(crate) read_as: Option<String>,
}

impl<Id: Copy, A> Call<Id, A> {
    /// The command, with its set and lender.
    pub fn in_force(&self) -> InForce<'_, Id, A> {
        self.commands.at(self.entry)
    }

    /// The command.
    pub fn command(&self) -> &Command<A> {
        self.in_force().command()
    }

    /// The command's key, whichever name or rule led to it.
    pub fn key(&self) -> &str {
        self.command().key()
    }

    /// The first object, if it is a thing.
    pub fn direct_thing(&self) -> Option<Id> {
        self.direct.as_ref()?.thing()
    }

    /// The second object, if it is a thing.
    pub fn indirect_thing(&self) -> Option<Id> {
        self.indirect.as_ref()?.thing()
    }

    /// The name that the player used, folded.
    pub fn verb(&self) -> &str {
        &self.typed.verb
    }

    /// What the player typed after the name.
    pub fn text(&self) -> &str {
        &self.typed.text
    }

    /// The sentence's particles and preposition, in their declared spellings.
    pub fn modifiers(&self) -> &[String] {
        &self.typed.modifiers
    }

    /// The adverbs that no rule used, folded: `very quietly`.
    pub fn adverbs(&self) -> &[String] {
        &self.typed.adverbs
    }

    /// Whether the first object was named by a list, a plural or `all`, even if that came to one.
    pub fn is_plural(&self) -> bool {
        self.typed.plural
    }

    /// The arguments of a [split](super::Syntax::Split) command.
    pub fn split(&self) -> Option<&SplitArguments> {
        match &self.typed.arguments {
            Arguments::Split(split) => Some(split),
            _ => None,
        }
    }

    /// The arguments of a [MUX](super::Syntax::Mux) command.
    pub fn mux(&self) -> Option<&MuxArguments> {
        match &self.typed.arguments {
            Arguments::Mux(mux) => Some(mux),
            _ => None,
        }
    }

    /// What the command's [own parser](super::Syntax::custom) returned.
    pub fn parsed<T: Any>(&self) -> Option<&T> {
        match &self.typed.arguments {
            Arguments::Custom(parsed) => parsed.downcast_ref(),
            _ => None,
        }
    }

    /// Whether this is a needed step that the player did not type. Say so aloud. If it is refused,
    /// the call that needed it is not made.
    pub fn is_implied(&self) -> bool {
        self.implied
    }

    /// Whether an object is outside its slot's scope, and was bound only because it
    /// [heeds](super::World::heeds) the command. The command's usual effect should not run.
    pub fn is_beyond_scope(&self) -> bool {
        self.beyond_scope
    }

    /// The command as it was read, if that is not quite as it was typed. Only its first call has
    /// this. Say it aloud before running that: [`Wording::read_as`](super::Wording::read_as) has
    /// the words.
    pub fn read_as(&self) -> Option<&str> {
        self.read_as.as_deref()
    }

    /// Permission to use `#12` and `$name`, if this is a staff command.
    pub fn staff(&self) -> Option<Staff> {
        self.command().staff_permission()
    }

    /// The same call, to the command that this one covers. A state uses it to add to a command
    /// without knowing which other states have done the same.
    pub fn covered(&self) -> Option<Self> {
        Some(Self { entry: self.in_force().covered()?.entry, ..self.clone() })
    }

    /// A call by the same actor to one of `commands`, as when `enter door` becomes `go north`. The
    /// host vouches for the objects: neither scope nor needed steps are considered.
    pub fn redirect(
        &self,
        commands: &Commands<Id, A>,
        key: &str,
        direct: Option<Object<Id>>,
        indirect: Option<Object<Id>>,
    ) -> Option<Self> {
        let entry = commands.get(key).filter(|found| !found.command().is_builtin())?.entry;
        Some(Self {
            direct,
            indirect,
            commands: commands.clone(),
            entry,
            implied: false,
            beyond_scope: false,
            read_as: None,
            ..self.clone()
        })
    }

    /// The same call, marked as a needed step.
    #[doc(hidden)]
    pub fn into_implied(self) -> Self {
        Self { implied: true, ..self }
    }

    /// All the commands that were in force when the call was made.
    pub fn commands(&self) -> &Commands<Id, A> {
        &self.commands
    }
}

impl<Id: Copy, A> InForce<'_, Id, A> {
    /// A call of this command with no objects, that nobody typed.
    pub fn call(self, actor: Id) -> Call<Id, A> {
        let typed = Arc::new(TypedCommand::only_verb(self.command().key()));
        Call {
            actor,
            direct: None,
            indirect: None,
            commands: self.commands.clone(),
            entry: self.entry,
            typed,
            implied: false,
            beyond_scope: false,
            read_as: None,
        }
    }
}

// A derived `Clone` would ask that `A` be `Clone` too.
impl<Id: Clone, A> Clone for Call<Id, A> {
    fn clone(&self) -> Self {
        Self {
            actor: self.actor.clone(),
            direct: self.direct.clone(),
            indirect: self.indirect.clone(),
            commands: self.commands.clone(),
            entry: self.entry,
            typed: Arc::clone(&self.typed),
            implied: self.implied,
            beyond_scope: self.beyond_scope,
            read_as: self.read_as.clone(),
        }
    }
}

impl<Id: Copy + fmt::Debug, A> fmt::Debug for Call<Id, A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut call = formatter.debug_tuple(self.key());
        for object in self.direct.iter().chain(&self.indirect) {
            call.field(object);
        }
        call.finish()
    }
}
