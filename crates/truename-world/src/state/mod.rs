//! Where everything is and what is true of it. This layer knows nothing of commands or scripts.
//!
//! Rooms and actors are things like any other. Each keeps what its file says apart from what play
//! has written, and is read with the second laid over the first, field by field and item by item:
//!
//! ```text
//! defined   exits: north to the yard, east to the shed
//! written   exits: east taken away, down to a cave
//! read      exits: north to the yard, down to a cave
//! ```
//!
//! So this room's `north` still follows its file, and a `snapshot` need hold only the second line.
//! Every change goes through the `journal`, so that it can be taken back, and so that a server can
//! store just what has changed.

mod changes;
mod characters;
mod condition;
mod deleting;
mod destroying;
mod exits;
mod flags;
mod items;
mod journal;
mod lending;
mod making;
mod markup;
mod memos;
mod parser_hints;
mod perception;
mod placing;
mod random;
mod reserved;
mod routes;
mod sheet;
mod sights;
mod snapshot;
mod taxonomy;
mod thing;
mod things;
mod timers;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use truename::command::{Flags, World};
use truename::internal::holders;

pub use exits::Exit;
pub use flags::{flag_named, flag_names};
pub use markup::Style;
pub use snapshot::Snapshot;
pub use thing::ThingId;
pub use value::Value;

pub(crate) use exits::{DefinedExit, direction_key};
pub(crate) use flags::{DARK, ENTRY, LEARNABLE, OUTRANKED, PLAYED, ROOM, all_flag_names};
pub(crate) use journal::Mark;
pub(crate) use lending::{WHENS, when_named, word_for};
pub(crate) use markup::{
    CHOOSINGS, Choosing, LONGEST_MARKUP, MOST_SHOWN_BYTES, Markup, Node, PAUSE, STYLES, walk,
};
pub(crate) use memos::memo;
pub(crate) use placing::{PLACEMENTS, word_for_placement};
pub(crate) use reserved::{Reserved, reserved};
pub(crate) use routes::Leg;
pub(crate) use sheet::{Rulebook, SheetItem, SheetKey};
pub(crate) use snapshot::{
    Changes, List, Overall, Record, StoredItem, StoredTimer, WholeLists, number_in,
};
pub(crate) use taxonomy::Taxonomy;
pub(crate) use thing::{Definition, PRONOUNS, lookup};
pub(crate) use timers::{Timer, TimerNumber, Unit};

use condition::Conditions;
use journal::Journal;
use markup::Markups;
use parser_hints::ParserHints;
use sights::Sights;
use thing::Thing;
use things::Things;
use timers::Timers;

/// How deep things may nest. Walks of what a thing holds are recursive, and the parser's own give
/// up somewhat deeper than this.
pub(crate) const DEEPEST: usize = 100;

/// How the story speaks of the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Person {
    First,
    #[default]
    Second,
    Third,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Voice {
    pub person: Person,
    pub is_past: bool,
}

/// FNV-1a, for a number that must be the same in every release.
pub(crate) fn lasting_hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Everything in a world, as it is now.
#[derive(Clone, Debug)]
pub struct State {
    things: Things,
    taxonomy: Taxonomy,
    /// What the files put in each thing or room.
    defined_contents: FxHashMap<ThingId, Vec<ThingId>>,
    /// What staff mean by `$name`.
    pub(crate) staff_names: Vec<(String, ThingId)>,
    /// The names of the channels that a server has.
    pub(crate) channels: Vec<String>,
    pub(crate) rulebook: Option<Rc<dyn Rulebook>>,
    pub(crate) voice: Voice,
    conditions: Conditions,
    markups: Markups,
    sights: Sights,
    parser_hints: ParserHints,
    /// Whether anything has ever lent a set. If not, no command need look around for lenders.
    may_have_lenders: bool,

    timers: Timers,
    /// Seconds of play. It is not journalled, or the mere passing of time would be a change to undo
    /// and to store.
    pub(crate) clock: f64,
    /// Where the random numbers start.
    pub(crate) seed: u64,
    /// Where they have got to, once one has been drawn.
    random: Option<u64>,
    /// On a server, once `on_start` has run: the names of the timers that it is known to start.
    start_timers: Option<Vec<String>>,
    /// What was stored about things that the world's files no longer have.
    orphans: BTreeMap<String, Record>,
    journal: Journal,

    /// Whether a server is hosting it, so that the files' player is only a pattern for others.
    pub(crate) is_served: bool,
    /// On a server, the connected characters by their folded names.
    pub(crate) present: BTreeMap<String, ThingId>,
    /// Every thing that has been a player, to spare a search of the world.
    once_played: BTreeSet<ThingId>,
    /// What has been made or reset, and what destroyed, since the engine last asked.
    fresh: Vec<ThingId>,
    destroyed: Vec<ThingId>,
}

impl State {
    /// The definitions must be in id order, and must not hold each other in a ring.
    pub(crate) fn new(definitions: Vec<(Rc<str>, Definition)>, taxonomy: Taxonomy) -> Self {
        let things = Things::new(definitions, &taxonomy.kinds);
        let mut defined_contents = FxHashMap::default();
        for thing in things.all() {
            if !things.get(thing).contents.is_empty() {
                defined_contents.insert(thing, things.get(thing).contents.clone());
            }
        }
        let mut state = Self {
            things,
            taxonomy,
            defined_contents,
            staff_names: Vec::new(),
            channels: Vec::new(),
            rulebook: None,
            voice: Voice::default(),
            conditions: Conditions::default(),
            markups: Markups::default(),
            sights: Sights::default(),
            parser_hints: ParserHints::default(),
            may_have_lenders: false,
            timers: Timers::default(),
            clock: 0.0,
            seed: 0,
            random: None,
            start_timers: None,
            orphans: BTreeMap::new(),
            journal: Journal::default(),
            is_served: false,
            present: BTreeMap::new(),
            once_played: BTreeSet::from([ThingId::PLAYER]),
            fresh: Vec::new(),
            destroyed: Vec::new(),
        };
        state.sights = Sights::of(&state);
        state.parser_hints = ParserHints::of(&state);
        state
    }

    #[inline]
    fn thing(&self, thing: ThingId) -> &Thing {
        self.things.get(thing)
    }

    /// What tells this world's saves from another's: its `id`, or else its title.
    pub(crate) fn world_id(&self) -> &str {
        let properties = &self.thing(ThingId::WORLD).defined.properties;
        let id = lookup(properties, "id").or_else(|| lookup(properties, "title"));
        id.and_then(Value::text).unwrap_or_default()
    }

    /// Seconds of play so far. They stand still while a server is stopped.
    pub fn clock(&self) -> f64 {
        self.clock
    }

    /// Every thing, room and entry, in listing order. Those from the world's files are among them
    /// even when destroyed.
    pub fn all(&self) -> impl Iterator<Item = ThingId> + use<> {
        self.things.all()
    }

    /// Those of the world's files alone.
    pub(crate) fn defined(&self) -> impl Iterator<Item = ThingId> + use<> {
        self.things.defined()
    }

    /// What the files say of each thing, and then of each kind.
    fn definitions(&self) -> impl Iterator<Item = &Definition> {
        let things = self.defined().map(|thing| &*self.thing(thing).defined);
        things.chain(self.taxonomy.settings.values())
    }

    /// The thing with this id in the world's files.
    pub fn find(&self, id: &str) -> Option<ThingId> {
        self.things.find(id)
    }

    /// The same, but the id of a made thing that has been forgotten finds one that does not exist.
    pub(crate) fn find_even_if_forgotten(&self, id: &str) -> Option<ThingId> {
        self.find(id).or_else(|| self.things.forgotten_by(number_in(id)?))
    }

    /// The thing's id in the world's files.
    pub fn id(&self, thing: ThingId) -> &str {
        &self.thing(thing).id
    }

    /// The ids that a thing's file says that it `was`.
    pub(crate) fn former_ids(&self, thing: ThingId) -> impl Iterator<Item = &str> {
        self.property(thing, "was").into_iter().flat_map(Value::texts)
    }

    /// The room in which players start.
    pub fn start(&self) -> Option<ThingId> {
        self.property(ThingId::WORLD, "start").and_then(Value::thing)
    }

    /// Whether an id is still that of a thing. One that was made, and then undone or destroyed, is
    /// not. It can still be asked about, and reads as a thing that does not [exist](Self::exists).
    pub fn contains(&self, thing: ThingId) -> bool {
        self.things.contains(thing)
    }

    /// The kind with this name, as the world's files spell it.
    pub fn kind(&self, name: &str) -> Option<&str> {
        self.taxonomy.kinds.get(name).map(|kind| kind.name.as_str())
    }

    /// The names of all the kinds, in alphabetical order.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.taxonomy.settings.keys().map(String::as_str)
    }

    /// Whether a thing is of a kind, as [`kind`](Self::kind) spells it.
    pub(crate) fn is_of_kind(&self, thing: ThingId, kind: &str) -> bool {
        self.name(thing).kinds().any(|own| own == kind)
    }

    /// The names of all the thing's properties, in alphabetical order.
    pub fn property_names(&self, thing: ThingId) -> Vec<&str> {
        let own = self.thing(thing);
        let names =
            own.defined.properties.iter().map(|(key, _)| key).chain(own.written.properties.keys());
        let names: BTreeSet<&str> = names.map(AsRef::as_ref).collect();
        names
            .into_iter()
            .filter(|key| !memos::is_a_memo(key) && self.property(thing, key).is_some())
            .collect()
    }

    /// Whether the thing has all of these flags.
    pub fn is(&self, thing: ThingId, flags: Flags) -> bool {
        self.flags(thing).contains(flags)
    }

    /// Whether it is a room.
    pub fn is_room(&self, thing: ThingId) -> bool {
        self.is(thing, ROOM)
    }

    /// Whether it stands for an entry of the world's rulebook. Its id is then the entry's.
    pub fn is_entry(&self, thing: ThingId) -> bool {
        self.is(thing, ENTRY)
    }

    /// Whether someone plays it.
    pub fn is_played(&self, thing: ThingId) -> bool {
        self.is(thing, PLAYED)
    }

    /// Whether it has not been destroyed.
    pub fn exists(&self, thing: ThingId) -> bool {
        !self.is(thing, Flags::VANISHING)
    }

    /// Whether play has ever moved it.
    pub fn has_moved(&self, thing: ThingId) -> bool {
        self.thing(thing).written.location
    }

    /// The room that an actor last walked in from.
    pub(crate) fn came_from(&self, actor: ThingId) -> Option<ThingId> {
        self.thing(actor).written.came_from
    }

    /// Whether `thing` is in `holder`, however deeply.
    pub fn is_within(&self, thing: ThingId, holder: ThingId) -> bool {
        holders(self, thing).any(|own| own == holder)
    }

    /// The room that a thing is in, or is.
    pub fn room_of(&self, thing: ThingId) -> Option<ThingId> {
        let outermost = self.outermost(thing);
        if self.is_room(outermost) { Some(outermost) } else { None }
    }

    /// The last of a thing's holders or, if it is nowhere, the thing itself.
    fn outermost(&self, thing: ThingId) -> ThingId {
        holders(self, thing).last().unwrap_or(thing)
    }

    /// One of the thing's properties, such as `description`.
    pub fn property(&self, thing: ThingId, key: &str) -> Option<&Value> {
        self.thing(thing).property(key).filter(|value| !matches!(value, Value::Nil))
    }

    /// The thing in a property that only play sets. It is quicker than
    /// [`property`](Self::property).
    pub(crate) fn written_thing(&self, thing: ThingId, key: &str) -> Option<ThingId> {
        self.thing(thing).written.properties.get(key)?.thing()
    }

    /// Whether it stands for something that was stored, and that the world's files no longer have.
    pub(crate) fn is_missing(&self, thing: ThingId) -> bool {
        self.things.is_missing(thing)
    }

    /// The things that are waiting for a room or container to come back. It is missing from the
    /// files, or was destroyed before an edit put them in it.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = ThingId> {
        let destroyed = self.all().filter(|&thing| !self.exists(thing));
        self.things.missing().chain(destroyed).flat_map(|holder| self.contents(holder))
    }

    /// Whether it is missing from the files, or is in something that is.
    pub(crate) fn is_missing_or_waiting(&self, thing: ThingId) -> bool {
        self.is_missing(self.outermost(thing))
    }

    /// Whether it is in a room, and not with a character who is away. The world and a rulebook's
    /// entries are never anywhere, and always count.
    pub(crate) fn is_in_play(&self, thing: ThingId) -> bool {
        let is_away = holders(self, thing).chain([thing]).any(|one| self.is_away(one));
        thing == ThingId::WORLD
            || self.is_entry(thing)
            || (self.room_of(thing).is_some() && !is_away)
    }
}
