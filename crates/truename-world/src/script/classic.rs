//! The `classic` table: MOO's matcher. Each function is the library's of the same name.

use mlua::{Error, Lua, Table};
use truename::command::{Staff, World, classic};

use super::budget::PaidText;
use super::host::{Host, define, read};
use super::things::{ThingRef, list_of};
use crate::state::ThingId;

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let table = &lua.create_table()?;
    define(lua, table, "pmatch", pmatch)?;
    define(lua, table, "bmatch", bmatch)?;
    define(lua, table, "omatch", omatch)?;
    define(lua, table, "match", r#match)?;
    define(lua, table, "match_all", match_all)?;
    define(lua, table, "adj_match", adj_match)?;
    define(lua, table, "name_match", |lua, (ThingRef(thing), token): (ThingRef, String)| {
        read(lua, |state| classic::name_match(state.name(thing), &token))
    })?;
    define(lua, table, "parse_ordinal", |_, word: String| {
        Ok(classic::parse_ordinal(&word).map(|index| index as f64))
    })?;
    define(lua, table, "strip_articles", |_, text: String| {
        Ok(classic::strip_articles(&text).to_owned())
    })?;
    define(lua, table, "smatch", |_, (target, query, least): (String, String, Option<usize>)| {
        Ok(classic::smatch(&target, &query, least.unwrap_or(0)))
    })?;
    define(lua, table, "prep_match", |_, word: String| Ok(classic::prep_match(&word)))?;
    define(lua, table, "split_on_prep", |_, text: String| {
        let split = classic::split_on_prep(&text);
        Ok((split.before.to_owned(), split.prep, split.after.to_owned()))
    })?;
    lua.globals().set("classic", table)
}

type Found = mlua::Result<Option<ThingRef>>;

fn ids(things: Vec<ThingRef>) -> impl Iterator<Item = ThingId> {
    things.into_iter().map(|thing| thing.0)
}

fn staff(lua: &Lua) -> mlua::Result<Staff> {
    let staff = Host::of(lua)?.with_turn(0, |turn| Ok(turn.call().staff()))?;
    staff.ok_or_else(|| {
        Error::runtime("only a command with `staff = true` can name things by `#number` or `$id`")
    })
}

fn pmatch(lua: &Lua, (input, player, candidates): (String, ThingRef, Vec<ThingRef>)) -> Found {
    read(lua, |state| classic::pmatch(state, &input, player.0, ids(candidates)).map(ThingRef))
}

fn bmatch(lua: &Lua, (input, player, candidates): (String, ThingRef, Vec<ThingRef>)) -> Found {
    let staff = staff(lua)?;
    read(lua, |state| {
        classic::bmatch(state, &input, player.0, ids(candidates), staff).map(ThingRef)
    })
}

fn omatch(lua: &Lua, (input, player): (String, ThingRef)) -> Found {
    let staff = staff(lua)?;
    read(lua, |state| classic::omatch(state, &input, player.0, staff).map(ThingRef))
}

fn r#match(
    lua: &Lua,
    (input, candidates, ordinal): (String, Vec<ThingRef>, Option<usize>),
) -> Found {
    let ordinal = ordinal.unwrap_or(0);
    read(lua, |state| classic::r#match(state, &input, ids(candidates), ordinal).map(ThingRef))
}

fn match_all(lua: &Lua, (input, candidates): (String, Vec<ThingRef>)) -> mlua::Result<Table> {
    list_of(lua, read(lua, |state| classic::match_all(state, &input, ids(candidates)))?)
}

fn adj_match(lua: &Lua, (adjectives, thing): (Vec<PaidText>, ThingRef)) -> mlua::Result<bool> {
    let adjectives: Vec<&str> = adjectives.iter().map(|text| text.0.as_str()).collect();
    read(lua, |state| classic::adj_match(&adjectives, state.name(thing.0)))
}
