//! The methods of things, as in `lamp:move("hall")`.

use mlua::{Error, FromLua, Lua, UserDataMethods, Value};
use truename::command::{Outcome, World, visible_within};

use super::budget::{CHANGE, MESSAGE, PaidText};
use super::host::{Host, change, read, speak};
use super::things::{Handle, ThingRef, list_of};
use crate::engine::{Message, Turn};
use crate::state::{PLACEMENTS, ThingId, when_named};

/// In bytes. Players must type it, and it is stored.
const LONGEST_EXIT_NAME: usize = 100;

/// The thing whose method is called. An id will not do, since that is a dot typed for a colon.
struct Receiver(ThingId);

impl FromLua for Receiver {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        if !value.is_userdata() {
            return Err(Error::runtime("a method needs a colon, as in `thing:move(place)`"));
        }
        Ok(Self(ThingRef::from_lua(value, lua)?.0))
    }
}

pub(super) fn add(methods: &mut impl UserDataMethods<Handle>) {
    methods.add_function("is", is_of_kind);
    methods.add_function("has", |lua, (Receiver(holder), ThingRef(thing))| {
        read(lua, |state| state.is_within(thing, holder))
    });
    methods.add_function("sees", |lua, (Receiver(actor), ThingRef(thing))| {
        read(lua, |state| state.perceives(actor, thing))
    });
    methods.add_function("holds", holds);
    methods.add_function("perceived", |lua, Receiver(actor)| {
        list_of(lua, read(lua, |state| state.perceived(actor))?)
    });
    methods.add_function("has_set", |lua, (Receiver(actor), name): (Receiver, String)| {
        read(lua, |state| state.sets(actor).any(|set| set == name))
    });
    methods.add_function("move", move_to);
    methods.add_function("destroy", destroy);
    methods.add_function("set_exit", set_exit);
    methods.add_function("tell", tell);
    methods.add_function("obey", obey);
    methods.add_function("add_set", |lua, (Receiver(actor), name): (Receiver, String)| {
        change_sets(lua, &name, |turn| turn.add_set(actor, &name))
    });
    methods.add_function("remove_set", |lua, (Receiver(actor), name): (Receiver, String)| {
        change_sets(lua, &name, |turn| turn.remove_set(actor, &name))
    });
    methods.add_function("lend", lend);
}

fn is_of_kind(lua: &Lua, (Receiver(thing), name): (Receiver, String)) -> mlua::Result<bool> {
    read(lua, |state| match state.kind(&name) {
        Some(wanted) => Ok(state.name(thing).kinds().any(|kind| kind == wanted)),
        None => Err(Error::runtime(format!("there is no kind `{name}`"))),
    })?
}

fn holds(lua: &Lua, (Receiver(thing), condition): (Receiver, PaidText)) -> mlua::Result<bool> {
    // It is charged as a change, since the condition may have to be compiled.
    Host::of(lua)?.with_turn(CHANGE, |turn| {
        turn.try_holds(&condition.0, thing, turn.actor()).map_err(Error::runtime)
    })
}

fn move_to(
    lua: &Lua,
    (Receiver(thing), place, word): (Receiver, Option<ThingRef>, Option<String>),
) -> mlua::Result<()> {
    let placement = PLACEMENTS.iter().find(|(name, _)| Some(*name) == word.as_deref());
    if word.is_some() && placement.is_none() {
        return Err(Error::runtime("a thing can be placed `under`, `behind` or as a `part`"));
    }
    let place = place.map(|place| place.0);
    change(lua, |turn| {
        let has_moved = match (place, placement) {
            (Some(holder), Some(&(_, placement))) => {
                !turn.is_room(holder) && turn.place(thing, placement, holder)
            }
            _ => turn.move_to(thing, place),
        };
        if has_moved {
            return Ok(());
        }
        let causes = "it is a room, or it or the place is destroyed, or it would be inside itself, or a player would be nowhere";
        Err(Error::runtime(format!("`{}` cannot be moved there: {causes}", turn.id(thing))))
    })
}

fn destroy(lua: &Lua, Receiver(thing): Receiver) -> mlua::Result<()> {
    if change(lua, |turn| Ok(turn.destroy(thing)))? {
        return Ok(());
    }
    Err(Error::runtime("players, the world and its starting room cannot be destroyed"))
}

fn set_exit(
    lua: &Lua,
    (Receiver(room), direction, to): (Receiver, String, Option<ThingRef>),
) -> mlua::Result<()> {
    let to = to.map(|to| to.0);
    change(lua, |turn| {
        let joins_rooms = turn.is_room(room) && to.is_none_or(|to| turn.is_room(to));
        if !joins_rooms || !(1..=LONGEST_EXIT_NAME).contains(&direction.trim().len()) {
            return Err(Error::runtime(
                "an exit has a short name, and leads from a room to a room",
            ));
        }
        turn.set_exit(room, &direction, to);
        Ok(())
    })
}

/// Tells a player, everyone in a room, or for the world everyone.
fn tell(lua: &Lua, (Receiver(audience), text): (Receiver, String)) -> mlua::Result<()> {
    speak(lua, text.len(), |turn| {
        let mut listeners = match audience {
            ThingId::WORLD => turn.players(),
            room if turn.is_room(room) => visible_within(&**turn, room, ThingId::WORLD),
            listener => vec![listener],
        };
        listeners.retain(|&listener| turn.is_played(listener) && !turn.is_away(listener));
        for listener in listeners {
            turn.tell_to(listener, Message::prose(&text).owned_by(audience));
        }
    })
}

/// True if the line was done.
fn obey(lua: &Lua, (Receiver(character), line): (Receiver, String)) -> mlua::Result<bool> {
    Host::of(lua)?.with_turn(MESSAGE, |turn| {
        Ok(turn.command_without_trial(character, &line, |_| true) == Some(Outcome::Done))
    })
}

fn lend(
    lua: &Lua,
    (Receiver(lender), name, word): (Receiver, String, Option<String>),
) -> mlua::Result<()> {
    let when = word.as_deref().and_then(when_named);
    if word.is_some() && when.is_none() {
        return Err(Error::runtime("a thing lends when held, worn, nearby or inside"));
    }
    change_sets(lua, &name, |turn| turn.lend(lender, &name, when))
}

/// Does something with a set, which some script must have declared.
fn change_sets(lua: &Lua, name: &str, work: impl FnOnce(&mut Turn<'_>)) -> mlua::Result<()> {
    change(lua, |turn| {
        if turn.game.set(name).is_none() {
            return Err(Error::runtime(format!("no script declares a set called `{name}`")));
        }
        work(turn);
        Ok(())
    })
}
