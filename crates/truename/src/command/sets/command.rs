//! One command: its names, its syntax, and whatever the host runs for it.

use crate::command::grammar::MINOR;
use crate::command::{Sentence, Staff, Syntax};
use crate::names::{collapse_spaces, fold};

/// The lock that [`Command::staff`] puts on a command.
pub const STAFF_LOCK: &str = "staff";

/// What may come straight after a command's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Follow {
    /// A space, a `/` or the end of the command.
    #[default]
    Break,
    /// Only the end of the command.
    Nothing,
    /// Anything, as in `"hello`.
    Anything,
    /// Anything after a name that ends in a symbol, and a break after the others: `"hello` and
    /// `say hello`, but not `sayonara`.
    Symbols,
}

/// The commands that stand in for the session's own replies. They cannot be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SystemCommand {
    /// Runs for an empty line.
    NoInput,
    /// Runs, with the line as its text, when no command is found.
    NoMatch,
    /// Runs, with the line as its text, instead of asking which of several commands is meant.
    Tie,
}

impl SystemCommand {
    /// The key that a command needs to be this one.
    pub const fn key(self) -> &'static str {
        match self {
            Self::NoInput => "__noinput_command",
            Self::NoMatch => "__nomatch_command",
            Self::Tie => "__multimatch_command",
        }
    }
}

/// Commands that the session carries out itself. It turns an exit into a call of `go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Exit,
    Again,
    Oops,
    Explain,
}

/// Something that a player can type. `A` is whatever the host runs for it; a host that matches on
/// [`Call::key`](crate::command::Call::key) needs none.
///
/// ```
/// use truename::command::{Command, Sentence, Slot};
///
/// let offer: Command = Command::new("offer")
///     .aliases(["sacrifice"])
///     .help("Leave something for the gods.")
///     .syntax(Sentence::new().direct(Slot::held()));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Command<A = ()> {
    /// Folded, the key first.
    names: Vec<String>,
    help: String,
    category: String,
    lock: Option<String>,
    syntax: Syntax,
    follow: Follow,
    exact: bool,
    secret: bool,
    secret_aliases: Vec<String>,
    staff: bool,
    passive: bool,
    infers: bool,
    precedence: i32,
    builtin: Option<Builtin>,
    action: Option<A>,
}

impl<A> Command<A> {
    /// A command that takes no objects. The key may have several words.
    pub fn new(key: &str) -> Self {
        Self {
            names: vec![normalise(key)],
            help: String::new(),
            category: String::new(),
            lock: None,
            syntax: Sentence::new().into(),
            follow: Follow::default(),
            exact: false,
            secret: false,
            secret_aliases: Vec::new(),
            staff: false,
            passive: false,
            infers: true,
            precedence: 0,
            builtin: None,
            action: None,
        }
    }

    /// A way out. Typing it calls `go`, whichever is in force, with the key as the direction.
    pub fn exit(direction: &str) -> Self {
        Self::new(direction).builtin(Builtin::Exit)
    }

    /// A command that stands in for one of the session's own replies.
    pub fn system(which: SystemCommand) -> Self {
        Self::new(which.key()).syntax(Syntax::Text)
    }

    /// A command that inherits everything from this one until told otherwise. Under another key it
    /// leaves the aliases behind, since sharing one would make it replace its parent.
    pub fn extend(&self, key: &str) -> Self
    where
        A: Clone,
    {
        let mut child = self.clone();
        let key = normalise(key);
        if key != self.key() {
            child.names = vec![key];
        }
        child
    }

    /// Adds other names.
    pub fn aliases(mut self, aliases: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for alias in aliases {
            let alias = normalise(alias.as_ref());
            if !self.names.contains(&alias) {
                self.names.push(alias);
            }
        }
        self
    }

    /// Drops the aliases that pass a test, so that another command can have them.
    #[doc(hidden)]
    pub fn without_aliases(mut self, is_dropped: impl Fn(&str) -> bool) -> Self {
        let aliases = self.names.split_off(1);
        self.names.extend(aliases.into_iter().filter(|alias| !is_dropped(alias)));
        self
    }

    /// Sets what `help` says about it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Sets the heading under which `help` lists it.
    pub fn category(self, category: impl Into<String>) -> Self {
        Self { category: category.into(), ..self }
    }

    /// Locks it. The host says at each merge whether the actor passes; if not, the command does not
    /// exist for them.
    pub fn lock(self, lock: impl Into<String>) -> Self {
        Self { lock: Some(lock.into()), ..self }
    }

    /// Sets how it reads the rest of its line.
    pub fn syntax(self, syntax: impl Into<Syntax>) -> Self {
        Self { syntax: syntax.into(), ..self }
    }

    /// Sets what may come straight after its name.
    pub fn follow(self, follow: Follow) -> Self {
        Self { follow, ..self }
    }

    /// Keeps it from being abbreviated.
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    /// Says whether it must be typed in full, by a player who has not been told of it. If so, it is
    /// never completed, abbreviated, corrected to or offered, and help should leave it out.
    pub fn secret(self, secret: bool) -> Self {
        Self { secret, ..self }
    }

    /// Adds other names that are [secret](Self::secret), though the command is not.
    pub fn secret_aliases(mut self, aliases: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let aliases: Vec<String> = aliases.into_iter().map(|one| normalise(one.as_ref())).collect();
        self.secret_aliases.extend_from_slice(&aliases);
        self.aliases(aliases)
    }

    /// Says whether it changes nothing, as `examine` does. If so, it may guess more boldly: `x pot`
    /// can be the potato.
    pub fn passive(self, passive: bool) -> Self {
        Self { passive, ..self }
    }

    /// Says whether an object that is left out may be inferred. If not, it is always asked for.
    pub fn infers(self, infers: bool) -> Self {
        Self { infers, ..self }
    }

    /// Makes it a staff command: exact, able to use `#12` and `$name`, and behind [`STAFF_LOCK`] as
    /// well as any lock of its own.
    pub fn staff(self) -> Self {
        Self { staff: true, ..self.exact() }
    }

    /// Sets its rank among the commands that an abbreviation begins. The highest wins, and equals
    /// are offered. The default is 0, and an alias ranks one below its key.
    pub fn precedence(self, precedence: i32) -> Self {
        Self { precedence, ..self }
    }

    /// Sets what the host runs for it.
    pub fn runs(self, action: A) -> Self {
        Self { action: Some(action), builtin: None, ..self }
    }

    pub(crate) fn builtin(self, builtin: Builtin) -> Self {
        Self { builtin: Some(builtin), ..self }
    }
}

impl<A> Command<A> {
    /// Its main name, folded.
    pub fn key(&self) -> &str {
        &self.names[0]
    }

    /// Its key, then its aliases, folded.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What `help` says about it.
    pub fn help_text(&self) -> &str {
        &self.help
    }

    /// The heading under which `help` lists it.
    pub fn category_name(&self) -> &str {
        &self.category
    }

    /// How it reads the rest of its line.
    pub fn reads(&self) -> &Syntax {
        &self.syntax
    }

    /// What the host runs for it.
    pub fn action(&self) -> Option<&A> {
        self.action.as_ref()
    }

    /// Whether it is a way out.
    pub fn is_exit(&self) -> bool {
        self.builtin == Some(Builtin::Exit)
    }

    /// Whether the session carries it out, so that the host never sees a call of it.
    #[doc(hidden)]
    pub fn is_builtin(&self) -> bool {
        self.builtin.is_some()
    }

    /// Whether it is a [`SystemCommand`].
    pub fn is_system(&self) -> bool {
        self.key().starts_with("__")
    }

    /// Whether it is a staff command.
    pub fn is_staff(&self) -> bool {
        self.staff
    }

    /// Whether this folded name of it is [secret](Self::secret).
    pub fn is_secret(&self, name: &str) -> bool {
        self.secret || self.secret_aliases.iter().any(|own| own == name)
    }

    /// Whether it is [passive](Self::passive).
    pub fn is_passive(&self) -> bool {
        self.passive
    }

    pub(crate) fn may_infer(&self) -> bool {
        self.infers && !self.staff
    }

    /// Whether the two share a name.
    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        self.names.iter().any(|name| other.names.contains(name))
    }

    pub(crate) fn sentence(&self) -> Option<&Sentence> {
        match &self.syntax {
            Syntax::Sentence(sentence) => Some(sentence),
            _ => None,
        }
    }

    pub(crate) fn as_builtin(&self) -> Option<Builtin> {
        self.builtin
    }

    /// Whether it must be typed in full. Nothing is guessed about such a command.
    pub(crate) fn is_exact(&self) -> bool {
        self.exact || self.is_system()
    }

    /// Its rank for abbreviations, unless it is never abbreviated.
    pub(crate) fn abbreviation_rank(&self) -> Option<i32> {
        if self.is_exact() { None } else { Some(self.precedence) }
    }

    /// Whether it is a stock verb that parses, but that the game has given no effect of its own.
    pub(crate) fn is_minor(&self) -> bool {
        self.category == MINOR
    }

    /// Whether the command itself is secret, and not just an alias of it.
    pub(crate) fn has_secret_key(&self) -> bool {
        self.is_secret(self.key())
    }

    pub(crate) fn staff_permission(&self) -> Option<Staff> {
        if self.staff { Some(Staff::granted()) } else { None }
    }

    pub(super) fn locks(&self) -> impl Iterator<Item = &str> {
        let staff_lock = if self.staff { Some(STAFF_LOCK) } else { None };
        staff_lock.into_iter().chain(self.lock.as_deref())
    }

    /// What may follow one of its names. It is never [`Follow::Symbols`].
    pub(super) fn follow_for(&self, name: &str) -> Follow {
        match self.follow {
            Follow::Symbols if name.ends_with(char::is_alphanumeric) => Follow::Break,
            Follow::Symbols => Follow::Anything,
            other => other,
        }
    }
}

fn normalise(name: &str) -> String {
    collapse_spaces(&fold(name))
}
