//! Flags by the names that world files use, and the few that only this crate sets.

use std::sync::LazyLock;

use truename::command::Flags;

/// The custom flags below this one are a host's to use, and are saved. The rest are this crate's.
const FREE_FOR_HOSTS: u32 = 26;

/// It is a room.
pub(crate) const ROOM: Flags = Flags::custom(31);
/// A room with no light of its own.
pub(crate) const DARK: Flags = Flags::custom(30);
/// Someone plays it, and so is told what happens.
pub(crate) const PLAYED: Flags = Flags::custom(29);

/// It stands for an entry of the world's rulebook.
pub(crate) const ENTRY: Flags = Flags::custom(28);
/// An entry whose bare name means some other entry.
pub(crate) const OUTRANKED: Flags = Flags::custom(27);
/// An entry that `learn` can give.
pub(crate) const LEARNABLE: Flags = Flags::custom(26);

const NAMED: [(&str, Flags); 21] = [
    ("container", Flags::CONTAINER),
    ("supporter", Flags::SUPPORTER),
    ("enterable", Flags::ENTERABLE),
    ("openable", Flags::OPENABLE),
    ("open", Flags::OPEN),
    ("locked", Flags::LOCKED),
    ("transparent", Flags::TRANSPARENT),
    ("wearable", Flags::WEARABLE),
    ("worn", Flags::WORN),
    ("edible", Flags::EDIBLE),
    ("drinkable", Flags::DRINKABLE),
    ("fixed", Flags::FIXED),
    ("scenery", Flags::SCENERY),
    ("person", Flags::PERSON),
    ("switchable", Flags::SWITCHABLE),
    ("on", Flags::ON),
    ("light", Flags::LIGHT),
    ("hidden", Flags::HIDDEN),
    ("unobvious", Flags::UNOBVIOUS),
    ("distant", Flags::DISTANT),
    ("dark", DARK),
];

/// Flags that play can set but that world files do not name.
const UNNAMED: [(&str, Flags); 5] = [
    ("room", ROOM),
    ("played", PLAYED),
    ("destroyed", Flags::VANISHING),
    ("lockable", Flags::LOCKABLE),
    ("door", Flags::DOOR),
];

/// Every flag that a save can hold, by the name under which it does.
pub(super) fn stored_flags() -> impl Iterator<Item = (&'static str, Flags)> {
    static CUSTOM: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..FREE_FOR_HOSTS).map(|index| format!("custom-{index}")).collect());
    let custom = CUSTOM.iter().map(String::as_str).zip((0..).map(Flags::custom));
    NAMED.into_iter().chain(UNNAMED).chain(custom)
}

/// The flag that world files call `name`, in any letter case.
pub fn flag_named(name: &str) -> Option<Flags> {
    NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, flag)| *flag)
}

/// The names of those of `flags` that world files can set.
pub fn flag_names(flags: Flags) -> impl Iterator<Item = &'static str> {
    NAMED.into_iter().filter(move |(_, flag)| flags.contains(*flag)).map(|(name, _)| name)
}

pub(crate) fn all_flag_names() -> impl Iterator<Item = &'static str> {
    NAMED.into_iter().map(|(name, _)| name)
}
