//! The keys that each sort of table may have. The reader and the editors' schema both go by this.

use self::Shape::{
    Anything, Exits, Number, OneOf, Several, Text, Texts, Truth, TruthOrMore, Words,
};
use self::Sort::{Kind, Player, Room, Thing, World};
use crate::state::all_flag_names;

/// What a table describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    World,
    Player,
    Kind,
    Room,
    Thing,
    /// One line of a `scenery` table.
    Scenery,
}

/// What a key's value is like.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Words,
    /// Words, or a list of them.
    Several,
    OneOf(&'static [&'static str]),
    Truth,
    /// `true`, or else a condition or a list.
    TruthOrMore,
    Number,
    Flags,
    /// Text, or a table from conditions to text.
    Text,
    /// A table of those.
    Texts,
    Exits,
    Anything,
}

pub(super) struct Key {
    pub name: &'static str,
    pub sorts: &'static [Sort],
    pub shape: Shape,
    pub help: &'static str,
}

const fn key(name: &'static str, sorts: &'static [Sort], shape: Shape, help: &'static str) -> Key {
    Key { name, sorts, shape, help }
}

pub(super) const PERSONS: [&str; 3] = ["first", "second", "third"];
pub(super) const TENSES: [&str; 2] = ["present", "past"];

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key("title", &[World], Words, "The game's title."),
    key("id", &[World], Words, "Tells this world's saves from others'."),
    key("author", &[World], Words, "Who wrote it."),
    key("version", &[World], Anything, "Which release this is."),
    key("blurb", &[World], Words, "A few sentences for someone who has yet to play."),
    key("cover", &[World], Words, "A picture in the world's folder, for the published page."),
    key("ifid", &[World], Words, "What catalogues know it by, in every release."),
    key("start", &[World], Words, "The id of the first room."),
    key("intro", &[World], Text, "What is shown at the start."),
    key("status", &[World], Text, "The right-hand side of the status line."),
    key("person", &[World], OneOf(&PERSONS), "How the story speaks of the player."),
    key("tense", &[World], OneOf(&TENSES), "The tense of the story."),
    key("rulebook", &[World], Anything, "The folder of a rulebook."),
    key("repairs", &[World], Anything, "Turns off kinds of repair to what players type."),
    key("channels", &[World], Several, "The channels of a server."),
    key("name", &[Player, Room, Thing], Words, "What it is called. A thing's has its article: \"a key\"."),
    key("is", &[Kind], Several, "The kinds that this is a kind of."),
    key("in", &[Player, Thing], Several, "A room, a thing or \"player\". A backdrop has several rooms, or a kind of room."),
    key("part_of", &[Thing], Words, "The id of the thing that it is a part of."),
    key("under", &[Thing], Words, "The id of the thing that it is hidden under."),
    key("behind", &[Thing], Words, "The id of the thing that it is hidden behind."),
    key("kind", &[Room, Thing], Several, "Its kinds. A kind of room is a region."),
    key("flags", &[Kind, Thing], Shape::Flags, "What is true of it."),
    key("aliases", &[Player, Kind, Room, Thing], Several, "Other nouns that it answers to."),
    key("adjectives", &[Kind, Thing], Several, "Other adjectives that it answers to."),
    key("plural", &[Kind, Thing], Words, "Its plural, if English would get that wrong."),
    key("pronoun", &[Player, Kind, Thing], OneOf(&["it", "he", "she", "they"]), "Its pronoun."),
    key("key", &[Thing], Several, "The ids of the things that lock and unlock it."),
    key("description", &[Player, Kind, Room, Thing], Text, "What is seen on looking at it."),
    key("listing", &[Thing], Text, "Its own sentence in the room's description, until it is taken."),
    key("text", &[Kind, Thing], Text, "What is written on it."),
    key("exits", &[Room], Exits, "From a direction, or any other word, to a room."),
    key("dark", &[Kind, Room], Truth, "The room has no light of its own."),
    key("scenery", &[Kind, Room], Texts, "From words, separated by commas, to a description."),
    key("view", &[Thing], Several, "The rooms that are seen through it."),
    key("topics", &[Kind, Thing], Texts, "From phrases, separated by commas, to an answer."),
    key("obeys", &[Kind, Thing], TruthOrMore, "It carries out any order, or those with these verbs."),
    key("replies", &[World, Kind, Room, Thing], Texts, "From a verb to what is said in place of its effect."),
    key("likely", &[Kind, Thing], TruthOrMore, "While this holds, it wins a tie over which thing is meant."),
    key("unlikely", &[Kind, Thing], TruthOrMore, "While this holds, it loses a tie over which thing is meant."),
    key("capacity", &[Player, Kind, Thing], Number, "How many things it can hold."),
    key("vehicle", &[Kind, Thing], Truth, "Whoever is in it takes it from room to room."),
    key("pushable", &[Kind, Thing], Truth, "It can be pushed from room to room."),
    key("follows", &[Thing], Words, "The id of the character that it follows."),
    key("route", &[Thing], Several, "The rooms that it walks round."),
    key("sheet", &[Player, Kind, Thing], Anything, "What it starts with from the rulebook."),
    key("was", &[Kind, Room, Thing], Several, "Its former ids, so that old saves still find it."),
    key("properties", &[World, Player, Kind, Room, Thing], Anything, "Values of your own, for conditions, texts and scripts."),
];

impl Sort {
    pub(super) fn keys(self) -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(move |key| key.sorts.contains(&self))
    }

    pub(super) fn has(self, name: &str) -> bool {
        KEYS.iter().any(|key| key.name == name && key.sorts.contains(&self))
    }

    pub(super) fn required(self) -> &'static [&'static str] {
        match self {
            Self::World => &["title", "start"],
            Self::Room | Self::Thing => &["name"],
            Self::Player | Self::Kind | Self::Scenery => &[],
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::World => "the world",
            Self::Player => "the player",
            Self::Kind => "a kind",
            Self::Room => "a room",
            Self::Thing => "a thing",
            Self::Scenery => "scenery",
        }
    }
}

/// What `flags` may list. A room is made dark by a key.
pub(super) fn flags_of_things() -> impl Iterator<Item = &'static str> {
    all_flag_names().filter(|name| *name != "dark")
}
