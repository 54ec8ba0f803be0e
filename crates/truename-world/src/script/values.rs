//! Carrying values between scripts and the game.

use std::rc::Rc;

use mlua::{Error, IntoLua, Lua, Table};
use truename::command::{Command, Object, Syntax};

use super::budget::LARGEST_VALUE;
use super::things::{ThingRef, unknown_id};
use crate::engine::{Call, Effect, Turn};
use crate::state::{ThingId, Value, direction_key};

/// This is also what stops a table that holds itself.
const DEEPEST_VALUE: usize = 16;

/// A property's value for a script. Tables are frozen, since changing one would change nothing.
pub(super) fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    let table = match value {
        Value::Nil => return Ok(mlua::Nil),
        Value::Bool(truth) => return truth.into_lua(lua),
        Value::Number(number) => return number.into_lua(lua),
        Value::Text(text) => return (**text).into_lua(lua),
        Value::Thing(thing) => return ThingRef(*thing).into_lua(lua),
        Value::List(items) => {
            let items = items.iter().map(|item| to_lua(lua, item));
            lua.create_sequence_from(items.collect::<mlua::Result<Vec<_>>>()?)?
        }
        Value::Table(entries) => {
            let entries = entries.iter().map(|(key, value)| Ok((&**key, to_lua(lua, value)?)));
            lua.create_table_from(entries.collect::<mlua::Result<Vec<_>>>()?)?
        }
    };
    table.set_readonly(true);
    table.into_lua(lua)
}

/// A script's value as a property, and roughly how many bytes it takes.
pub(super) fn from_lua(lua: &Lua, value: mlua::Value) -> mlua::Result<(Value, usize)> {
    let mut size = 0;
    let value = convert(lua, value, 0, &mut size)?;
    Ok((value, size))
}

fn convert(lua: &Lua, value: mlua::Value, depth: usize, size: &mut usize) -> mlua::Result<Value> {
    *size += size_of::<Value>();
    if let Some(text) = value.as_string() {
        *size += text.as_bytes().len();
    }
    if depth > DEEPEST_VALUE || *size > LARGEST_VALUE {
        return Err(Error::runtime(format!(
            "a property may be at most {DEEPEST_VALUE} tables deep and {} MiB, and may not hold itself",
            LARGEST_VALUE >> 20
        )));
    }
    Ok(match value {
        mlua::Value::Nil => Value::Nil,
        mlua::Value::Boolean(truth) => Value::Bool(truth),
        mlua::Value::Integer(number) => Value::Number(number as f64),
        mlua::Value::Number(number) if number.is_finite() => Value::Number(number),
        mlua::Value::String(text) => Value::from(&*text.to_str()?),
        mlua::Value::UserData(_) => Value::Thing(lua.unpack::<ThingRef>(value)?.0),
        mlua::Value::Table(table) => convert_table(lua, &table, depth, size)?,
        other => {
            let sort = if other.is_number() {
                "an infinite or undefined number"
            } else {
                other.type_name()
            };
            return Err(Error::runtime(format!(
                "a property cannot hold {sort}, since it could not be saved"
            )));
        }
    })
}

fn convert_table(lua: &Lua, table: &Table, depth: usize, size: &mut usize) -> mlua::Result<Value> {
    let mut entries: Vec<(Rc<str>, Value)> = Vec::new();
    let mut other_keys = 0;
    for pair in table.pairs::<mlua::Value, mlua::Value>() {
        let (key, value) = pair?;
        if let Some(key) = key.as_string() {
            *size += key.as_bytes().len();
            entries.push((key.to_str()?.as_ref().into(), convert(lua, value, depth + 1, size)?));
        } else {
            other_keys += 1;
        }
    }
    if entries.is_empty() && other_keys == table.sequence_values::<mlua::Value>().count() {
        return table.sequence_values().map(|item| convert(lua, item?, depth + 1, size)).collect();
    }
    if other_keys > 0 {
        return Err(Error::runtime(
            "a table in a property must be a list, or have only text for keys",
        ));
    }
    // Luau keeps no order, and no result may depend on the one that it happens to give.
    entries.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(Value::Table(entries.into()))
}

fn object_to_lua(lua: &Lua, object: &Object<ThingId>) -> mlua::Result<mlua::Value> {
    match object {
        Object::Thing(thing) => ThingRef(*thing).into_lua(lua),
        Object::Direction(text) | Object::Text(text) => text.as_str().into_lua(lua),
        Object::Number(number) => (*number as f64).into_lua(lua),
    }
}

/// A script's value as the `index`th object of a command, in the sort that its slot takes.
pub(super) fn object_for(
    turn: &Turn<'_>,
    command: &Command<Effect>,
    index: usize,
    value: Value,
) -> mlua::Result<Option<Object<ThingId>>> {
    let slot = match command.reads() {
        Syntax::Sentence(sentence) => sentence.slots()[index],
        _ => None,
    };
    Ok(Some(match (value, slot) {
        (Value::Nil, _) => return Ok(None),
        (Value::Thing(thing), _) => Object::Thing(thing),
        (Value::Text(id), Some(slot)) if slot.takes_things() => {
            let thing = turn.find(&id).ok_or_else(|| unknown_id(turn, &id))?;
            Object::Thing(turn.own_copy(thing, turn.actor()))
        }
        (Value::Text(text), Some(slot)) if slot.takes_direction() => {
            Object::Direction(direction_key(&text))
        }
        (Value::Text(text), _) => Object::Text(text.to_string()),
        (Value::Number(number), _) => Object::Number(number as i64),
        _ => return Err(Error::runtime("an object must be a thing, some text or a number")),
    }))
}

/// What a handler is told of its call.
pub(super) fn call_table(lua: &Lua, call: &Call) -> mlua::Result<Table> {
    let table = lua.create_table_with_capacity(0, 8)?;
    table.raw_set("actor", ThingRef(call.actor))?;
    table.raw_set("key", call.key())?;
    table.raw_set("verb", call.verb())?;
    table.raw_set("text", call.text())?;
    table.raw_set("adverbs", call.adverbs())?;
    if let Some(direct) = &call.direct {
        table.raw_set("direct", object_to_lua(lua, direct)?)?;
    }
    if let Some(indirect) = &call.indirect {
        table.raw_set("indirect", object_to_lua(lua, indirect)?)?;
    }
    if let Some(lender) = call.in_force().lender() {
        table.raw_set("lender", ThingRef(lender))?;
    }
    if call.is_implied() {
        table.raw_set("implied", true)?;
    }
    if let Some(split) = call.split() {
        table.raw_set("dobj", split.dobj.as_str())?;
        table.raw_set("prep", split.prep)?;
        table.raw_set("iobj", split.iobj.as_str())?;
    }
    if let Some(mux) = call.mux() {
        let switches = mux.switches.iter().map(|switch| (switch.as_str(), true));
        table.raw_set("switches", lua.create_table_from(switches)?)?;
        table.raw_set("args", mux.args.as_str())?;
        table.raw_set("lhs", mux.lhs.as_str())?;
        table.raw_set("rhs", mux.rhs.as_deref())?;
        table.raw_set("lhs_list", mux.lhs_list())?;
        table.raw_set("rhs_list", mux.rhs_list())?;
    }
    Ok(table)
}
