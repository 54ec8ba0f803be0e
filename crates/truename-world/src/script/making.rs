//! Making things, copying those of the files, and putting those back as they began.

use mlua::{Error, Lua, Table};

use super::actions::add;
use super::budget::{CHANGE, MESSAGE};
use super::host::Host;
use super::things::{Thing, list_of, read, set_field};
use super::values;
use crate::engine::Turn;
use crate::state::ThingId;

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    add(lua, globals, "make", |lua, fields: Table| make(lua, &fields))?;
    add(lua, globals, "spawn", spawn)?;
    add(lua, globals, "copies", |lua, Thing(original)| {
        list_of(lua, read(lua, |state| state.copies(original).collect())?)
    })?;
    add(lua, globals, "reset", |lua, Thing(thing)| {
        Host::of(lua)?.with_turn_by_the_change(CHANGE, |turn| {
            if turn.reset(thing) { Ok(()) } else { Err(not_in_the_files(turn, thing, "reset")) }
        })
    })
}

fn not_in_the_files(turn: &Turn<'_>, thing: ThingId, done: &str) -> Error {
    let id = turn.id(thing);
    Error::runtime(format!("`{id}` cannot be {done}: only the rooms and things in the files can"))
}

/// `spawn("rat", "cellar")`
fn spawn(lua: &Lua, (Thing(original), place): (Thing, Option<Thing>)) -> mlua::Result<Thing> {
    Host::of(lua)?.with_turn_by_the_change(MESSAGE, |turn| {
        let copy =
            turn.spawn(original).ok_or_else(|| not_in_the_files(turn, original, "spawned"))?;
        if let Some(Thing(place)) = place
            && !turn.move_to(copy, Some(place))
        {
            return Err(Error::runtime(format!("the copy cannot be put in `{}`: one is destroyed, or the copy is a room, which takes no place", turn.id(place))));
        }
        Ok(Thing(copy))
    })
}

/// `make { name = "a trout", kind = "fish", place = call.actor, edible = true }`
fn make(lua: &Lua, fields: &Table) -> mlua::Result<Thing> {
    let (fields, size) = values::from_lua(lua, mlua::Value::Table(fields.clone()))?;
    Host::of(lua)?.with_turn(MESSAGE + size / 16, |turn| {
        let kinds: Vec<&str> =
            fields.get("kind").into_iter().flat_map(crate::state::Value::texts).collect();
        if let Some(unknown) = kinds.iter().find(|kind| turn.kind(kind).is_none()) {
            return Err(Error::runtime(format!("there is no kind `{unknown}`")));
        }
        fields.get("name").ok_or_else(|| Error::runtime("a new thing needs a `name`"))?;
        let thing = if fields.get("room") == Some(&true.into()) {
            turn.make_room("somewhere")
        } else {
            turn.make("something", &kinds)
        };
        for (key, value) in fields.entries() {
            match &**key {
                "kind" | "room" => {}
                "place" => {
                    let named = || Some(turn.own_copy(turn.find(value.text()?)?, turn.actor()));
                    let place = value.thing().or_else(named);
                    if place.is_none() || !turn.move_to(thing, place) {
                        return Err(Error::runtime("`place` must be a thing or room, or its id"));
                    }
                }
                _ => set_field(turn, thing, key, value.clone())?,
            }
        }
        Ok(Thing(thing))
    })
}
