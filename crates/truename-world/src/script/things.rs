//! Things, as scripts see them: flags and properties are fields.

use mlua::{Error, FromLua, IntoLua, Lua, MetaMethod, Table, UserData, UserDataMethods};
use truename::command::World;
use truename::internal::{capitalise, nearest};

use super::budget::{BYTES_STORED_PER_STEP, CHANGE};
use super::host::{Host, read};
use super::{methods, values};
use crate::engine::{Game, Turn};
use crate::state::{
    PRONOUNS, Reserved, State, ThingId, Value, flag_named, memo, reserved, word_for_placement,
};

/// The interpreter keeps each thing's [`Handle`] under this name, for as long as a script has it.
const HANDLES: &str = "things";

/// In bytes, for a name or for all of a thing's aliases. Every word of them is folded and searched.
const LONGEST_NAMES: usize = 1000;

/// A thing, on its way to or from a script. A script may also give its id.
#[derive(Clone, Copy)]
pub(super) struct ThingRef(pub ThingId);

/// There is one for each thing at a time, so that `==` and table keys work.
pub(super) struct Handle(ThingId);

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let handles = lua.create_table()?;
    handles.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
    lua.set_named_registry_value(HANDLES, handles)?;
    lua.globals().set("world", ThingRef(ThingId::WORLD))?;
    let players = |lua: &Lua, ()| list_of(lua, read(lua, State::players)?);
    lua.globals().set("players", lua.create_function(players)?)?;
    lua.globals().set("thing", lua.create_function(|_, thing: ThingRef| Ok(thing))?)
}

impl IntoLua for ThingRef {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        let key = self.0.number() as f64;
        let handles: Table = lua.named_registry_value(HANDLES)?;
        if let known @ mlua::Value::UserData(_) = handles.raw_get(key)? {
            return Ok(known);
        }
        let handle = lua.create_userdata(Handle(self.0))?;
        handles.raw_set(key, &handle)?;
        handle.into_lua(lua)
    }
}

impl FromLua for ThingRef {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        match value {
            mlua::Value::UserData(handle) => {
                let thing = handle.borrow::<Handle>()?.0;
                Self::meant(lua, thing)
            }
            mlua::Value::String(id) => {
                let id = id.to_str()?;
                let thing = read(lua, |state| {
                    state.find_even_if_forgotten(&id).ok_or_else(|| unknown_id(state, &id))
                })??;
                Self::meant(lua, thing)
            }
            other => Err(Error::runtime(format!(
                "expected a thing or its id, not {}",
                other.type_name()
            ))),
        }
    }
}

impl ThingRef {
    /// On a server, `player` and what the player starts with mean the actor's own.
    fn meant(lua: &Lua, thing: ThingId) -> mlua::Result<Self> {
        match Host::of(lua)?.actor() {
            Some(actor) => read(lua, |state| Self(state.own_copy(thing, actor))),
            None => Ok(Self(thing)),
        }
    }
}

/// A new list for a script. If the world is still loading, it is frozen when that ends.
pub(super) fn list_of(lua: &Lua, things: Vec<ThingId>) -> mlua::Result<Table> {
    let host = Host::of(lua)?;
    host.budget.spend(things.len())?;
    let list = lua.create_sequence_from(things.into_iter().map(ThingRef))?;
    if let Some(loading) = host.loading.borrow_mut().as_mut() {
        loading.lists.push(list.clone());
    }
    Ok(list)
}

pub(super) fn unknown_id(state: &State, id: &str) -> Error {
    let mut message = format!("there is no room or thing with the id `{id}`");
    if let Some(near) = nearest(id, state.all().map(|thing| state.id(thing))) {
        message += &format!("; did you mean `{near}`?");
    }
    Error::runtime(message)
}

fn field(game: &Game, thing: ThingId, key: &str, actor: Option<ThingId>) -> Value {
    let state = game.state();
    let optional = |thing: Option<ThingId>| thing.map(Value::Thing).unwrap_or_default();
    match key {
        "id" => state.id(thing).into(),
        "name" => state.name(thing).text().into(),
        "the" => state.name(thing).definite().as_str().into(),
        "The" => capitalise(&state.name(thing).definite()).as_str().into(),
        "location" => optional(state.location(thing)),
        "room" => optional(state.room_of(thing)),
        "contents" => state.contents(thing).map(Value::Thing).collect(),
        "exists" => state.exists(thing).into(),
        "played" => state.is_played(thing).into(),
        "staff" => game.is_staff(thing).into(),
        "lit" => state.has_light(thing).into(),
        "exits" => Value::Table(
            state
                .exits(thing)
                .filter_map(|exit| Some((exit.direction.into(), exit.to?.into())))
                .collect(),
        ),
        // A world may have properties of these names, and then it means those.
        "visited" if !state.is_a_declared_property(key) => {
            state.has_visited(actor.unwrap_or(game.player()), thing).into()
        }
        "placement" if !state.is_a_declared_property(key) => {
            word_for_placement(state.placement(thing)).map(Value::from).unwrap_or_default()
        }
        _ => match flag_named(key) {
            Some(flag) => state.is(thing, flag).into(),
            None => state.property(thing, key).cloned().unwrap_or_default(),
        },
    }
}

pub(super) fn set_field(
    turn: &mut Turn<'_>,
    thing: ThingId,
    key: &str,
    value: Value,
) -> mlua::Result<()> {
    if let Some(flag) = flag_named(key) {
        let Value::Bool(is_on) = value else { return Err(must_be(key, "true or false")) };
        turn.set_flags(thing, flag, is_on);
        return Ok(());
    }
    check_property(key, &value)?;
    if matches!(key, "description" | "listing") {
        // Trying its conditions now makes a mistake in one this script's, and not some later look's.
        for (condition, _) in value.entries() {
            if &**condition != "otherwise" {
                turn.try_holds(condition, thing, turn.actor()).map_err(Error::runtime)?;
            }
        }
    }
    turn.set_property(thing, key, value);
    // A listing that is set afresh is meant to be shown, wherever the thing has been.
    if key == "listing" && !turn.shows_listing(thing) {
        turn.set_property(thing, memo::KEEPS_LISTING, true);
    }
    Ok(())
}

fn check_property(key: &str, value: &Value) -> mlua::Result<()> {
    match key {
        "location" => Err(must_be(key, "changed with `thing:move(place)`")),
        "exits" => Err(must_be(key, "changed with `room:set_exit(direction, room)`")),
        _ if matches!(reserved(key), Some(Reserved::Field | Reserved::InScripts)) => {
            Err(Error::runtime(format!("`{key}` cannot be set; give the property another name")))
        }
        "name" if value.text().is_none_or(|text| text.trim().is_empty()) => {
            Err(must_be(key, "some words"))
        }
        "pronoun" if !PRONOUNS.iter().any(|(word, _)| Some(*word) == value.text()) => {
            Err(must_be(key, "it, he, she or they"))
        }
        "name" | "aliases" | "adjectives" | "plural"
            if value.texts().map(str::len).sum::<usize>() > LONGEST_NAMES =>
        {
            Err(must_be(key, "at most 1,000 bytes"))
        }
        _ => Ok(()),
    }
}

fn must_be(key: &str, what: &str) -> Error {
    Error::runtime(format!("`{key}` must be {what}"))
}

/// `thing.key`
fn index(
    lua: &Lua,
    (ThingRef(thing), key): (ThingRef, mlua::BorrowedStr),
) -> mlua::Result<mlua::Value> {
    let host = Host::of(lua)?;
    let value = host.with_game(|game| Ok(field(game, thing, &key, host.actor())))?;
    host.budget.spend(value.items().len() + value.entries().len())?;
    values::to_lua(lua, &value)
}

/// `thing.key = value`
fn assign(
    lua: &Lua,
    (ThingRef(thing), key, value): (ThingRef, String, mlua::Value),
) -> mlua::Result<()> {
    let (value, size) = values::from_lua(lua, value)?;
    let cost = CHANGE + (size + key.len()) / BYTES_STORED_PER_STEP;
    Host::of(lua)?.with_turn(cost, |turn| set_field(turn, thing, &key, value))
}

/// `"You see " .. thing`
fn concatenate(_: &Lua, (left, right): (mlua::Value, mlua::Value)) -> mlua::Result<String> {
    Ok(left.to_string()? + &right.to_string()?)
}

impl UserData for Handle {
    fn add_fields<F: mlua::UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "Thing");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_function(MetaMethod::Index, index);
        methods.add_meta_function(MetaMethod::NewIndex, assign);
        methods.add_meta_function(MetaMethod::Concat, concatenate);
        methods.add_meta_function(MetaMethod::Eq, |_, (ThingRef(one), ThingRef(other))| {
            Ok(one == other)
        });
        methods.add_meta_function(MetaMethod::ToString, |lua, ThingRef(thing)| {
            read(lua, |state| state.name(thing).text().to_owned())
        });
        methods::add(methods);
    }
}
