//! Making things, copying those of the files, and putting those back as they began.

use mlua::{Error, Lua, Table};

use super::budget::{BYTES_STORED_PER_STEP, CHANGE, MESSAGE};
use super::host::{Host, define, read};
use super::things::{ThingRef, list_of, set_field};
use super::values;
use crate::engine::Turn;
use crate::state::{ThingId, Value};

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    define(lua, globals, "make", make)?;
    define(lua, globals, "spawn", spawn)?;
    define(lua, globals, "copies", |lua, ThingRef(original)| {
        list_of(lua, read(lua, |state| state.copies(original).collect())?)
    })?;
    define(lua, globals, "reset", |lua, ThingRef(thing)| {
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
fn spawn(
    lua: &Lua,
    (ThingRef(original), place): (ThingRef, Option<ThingRef>),
) -> mlua::Result<ThingRef> {
    Host::of(lua)?.with_turn_by_the_change(MESSAGE, |turn| {
        let copy =
            turn.spawn(original).ok_or_else(|| not_in_the_files(turn, original, "spawned"))?;
        if let Some(ThingRef(place)) = place
            && !turn.move_to(copy, Some(place))
        {
            let causes = "one is destroyed, or the copy is a room, which takes no place";
            let place = turn.id(place);
            return Err(Error::runtime(format!("the copy cannot be put in `{place}`: {causes}")));
        }
        Ok(ThingRef(copy))
    })
}

/// `make { name = "a trout", kind = "fish", place = call.actor, edible = true }`
fn make(lua: &Lua, fields: Table) -> mlua::Result<ThingRef> {
    let (fields, size) = values::from_lua(lua, mlua::Value::Table(fields))?;
    Host::of(lua)?.with_turn(MESSAGE + size / BYTES_STORED_PER_STEP, |turn| {
        let kinds: Vec<&str> = fields.get("kind").into_iter().flat_map(Value::texts).collect();
        if let Some(unknown) = kinds.iter().find(|kind| turn.kind(kind).is_none()) {
            return Err(Error::runtime(format!("there is no kind `{unknown}`")));
        }
        if fields.get("name").is_none() {
            return Err(Error::runtime("a new thing needs a `name`"));
        }
        // It gets its real name with its other fields, which are checked as they are set.
        let thing = if fields.get("room") == Some(&Value::Bool(true)) {
            turn.make_room("somewhere")
        } else {
            turn.make("something", &kinds)
        };
        for (key, value) in fields.entries() {
            match &**key {
                "kind" | "room" => {}
                "place" => put_in_place(turn, thing, value)?,
                _ => set_field(turn, thing, key, value.clone())?,
            }
        }
        Ok(ThingRef(thing))
    })
}

fn put_in_place(turn: &mut Turn<'_>, thing: ThingId, place: &Value) -> mlua::Result<()> {
    let place = match place.text() {
        Some(id) => turn.find(id).map(|place| turn.own_copy(place, turn.actor())),
        None => place.thing(),
    };
    if place.is_none() || !turn.move_to(thing, place) {
        return Err(Error::runtime("`place` must be a thing or room, or its id"));
    }
    Ok(())
}
