//! What can be true of a thing, and tests of it.

bitflags::bitflags! {
    /// What is true of a thing. The host supplies the first group through
    /// [`World::flags`](super::World::flags); the binder works out the second for each command.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u64 {
        /// Things can be in it. Unless it is also [`OPEN`](Self::OPEN), they are shut in.
        const CONTAINER = 1;
        /// Things can be on it.
        const SUPPORTER = 1 << 1;
        /// It can be opened and closed.
        const OPENABLE = 1 << 2;
        /// It is open.
        const OPEN = 1 << 3;
        /// It has a lock that some key fits.
        const LOCKABLE = 1 << 4;
        /// It is locked.
        const LOCKED = 1 << 5;
        /// What is shut in it can be seen.
        const TRANSPARENT = 1 << 6;
        /// It can be worn.
        const WEARABLE = 1 << 7;
        /// Its holder is wearing it.
        const WORN = 1 << 8;
        /// It can be eaten.
        const EDIBLE = 1 << 9;
        /// It cannot be moved.
        const FIXED = 1 << 10;
        /// It is part of the background: fixed, and left out of lists.
        const SCENERY = 1 << 11;
        /// It is someone.
        const PERSON = 1 << 12;
        /// It can be switched on and off.
        const SWITCHABLE = 1 << 13;
        /// It is switched on.
        const ON = 1 << 14;
        /// It gives light, unless it is switchable and off.
        const LIGHT = 1 << 15;
        /// Nobody can perceive it, or what it holds.
        const HIDDEN = 1 << 16;
        /// Someone can get in or on it.
        const ENTERABLE = 1 << 17;
        /// It can be drunk.
        const DRINKABLE = 1 << 18;
        /// It stands in a way out of a room.
        const DOOR = 1 << 19;
        /// It is being destroyed, so only staff commands can name it.
        const VANISHING = 1 << 20;
        /// It is never inferred, nor is anything inferred for it: the player must think of it.
        const UNOBVIOUS = 1 << 21;
        /// It can be seen but not reached, nor can what it holds.
        const DISTANT = 1 << 22;

        /// It is giving light now.
        const SHINING = 1 << 23;
        /// The actor holds or wears it.
        const HELD = 1 << 24;
        /// The actor has it, perhaps inside something else.
        const CARRIED = 1 << 25;
        /// Another person has it.
        const BORNE = 1 << 26;
        /// The actor cannot reach it: it is distant, or a closed container stands between them.
        const SHUT_AWAY = 1 << 27;
        /// It is the command's other object.
        const IS_OTHER = 1 << 28;
        /// It is directly in or on the command's other object.
        const IN_OTHER = 1 << 29;
        /// It is somewhere inside the command's other object.
        const WITHIN_OTHER = 1 << 30;
        /// It lent the command.
        const LENDER = 1 << 31;
    }
}

impl Flags {
    /// One of 32 flags that a game may give meanings of its own. `index` wraps at 32.
    pub const fn custom(index: u32) -> Self {
        Self::from_bits_retain(1 << (32 + index % 32))
    }

    /// Whether it is a container that is not open.
    pub const fn is_shut(self) -> bool {
        self.contains(Self::CONTAINER) && !self.contains(Self::OPEN)
    }

    /// Whether it is a light that is on, or that has no switch.
    pub const fn shines(self) -> bool {
        self.contains(Self::LIGHT) && (self.contains(Self::ON) || !self.contains(Self::SWITCHABLE))
    }

    /// Whether it hides what is in it.
    pub const fn is_opaque(self) -> bool {
        self.is_shut() && !self.contains(Self::TRANSPARENT)
    }
}

/// A test of a thing's [`Flags`]. Scopes, preferences and needed steps are all made of these.
///
/// ```
/// use truename::command::{Filter, Flags};
///
/// let shut = Filter::is(Flags::OPENABLE).but_not(Flags::OPEN);
/// assert!(shut.passes(Flags::OPENABLE | Flags::FIXED));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    all: Flags,
    any: Flags,
    none: Flags,
}

impl Filter {
    /// Passes every thing.
    pub const ANYTHING: Self = Self::is(Flags::empty());

    /// Passes no thing.
    pub const NOTHING: Self = Self::is(Flags::HIDDEN).but_not(Flags::HIDDEN);

    /// Passes a thing with all of these flags.
    pub const fn is(all: Flags) -> Self {
        Self { all, any: Flags::empty(), none: Flags::empty() }
    }

    /// Passes a thing with at least one of these flags.
    pub const fn any_of(any: Flags) -> Self {
        Self { any, ..Self::ANYTHING }
    }

    /// Passes a thing with none of these flags.
    pub const fn not(none: Flags) -> Self {
        Self::ANYTHING.but_not(none)
    }

    /// Also turns away a thing with any of these flags.
    pub const fn but_not(self, none: Flags) -> Self {
        Self { none: self.none.union(none), ..self }
    }

    /// Whether a thing with these flags passes.
    pub const fn passes(self, flags: Flags) -> bool {
        flags.contains(self.all)
            && !flags.intersects(self.none)
            && (self.any.is_empty() || flags.intersects(self.any))
    }

    /// Whether any of these flags is one that a thing must have to pass.
    pub(crate) const fn requires(self, flags: Flags) -> bool {
        self.all.intersects(flags)
    }
}

/// What a [`Slot`](super::Slot) may ask of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// That its flags pass a filter.
    Flags(Filter),
    /// What flags cannot say, such as that a wand has charges left. The number is the host's own,
    /// and is handed to [`World::passes`](super::World::passes).
    Host(usize),
}

impl Test {
    pub(crate) const fn requires(self, flags: Flags) -> bool {
        matches!(self, Self::Flags(filter) if filter.requires(flags))
    }
}

impl From<Filter> for Test {
    fn from(filter: Filter) -> Self {
        Self::Flags(filter)
    }
}
