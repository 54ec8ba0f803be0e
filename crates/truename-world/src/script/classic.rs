//! The `classic` table: MOO's matcher.

use mlua::{Error, Lua};
use truename::command::{World, classic};

use super::actions::add;
use super::host::Host;
use super::things::{Thing, list_of, read};

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let table = &lua.create_table()?;
    let ids = |things: Vec<Thing>| things.into_iter().map(|thing| thing.0);
    let staff = |lua: &Lua| {
        Host::of(lua)?.with_turn(0, |turn| {
            turn.call().staff().ok_or_else(|| {
                Error::runtime(
                    "only a command with `staff = true` can name things by `#number` or `$id`",
                )
            })
        })
    };
    add(
        lua,
        table,
        "pmatch",
        move |lua, (input, Thing(player), candidates): (String, Thing, Vec<Thing>)| {
            read(lua, |state| classic::pmatch(state, &input, player, ids(candidates)).map(Thing))
        },
    )?;
    add(
        lua,
        table,
        "bmatch",
        move |lua, (input, Thing(player), candidates): (String, Thing, Vec<Thing>)| {
            let staff = staff(lua)?;
            read(lua, |state| {
                classic::bmatch(state, &input, player, ids(candidates), staff).map(Thing)
            })
        },
    )?;
    add(lua, table, "omatch", move |lua, (input, Thing(player)): (String, Thing)| {
        let staff = staff(lua)?;
        read(lua, |state| classic::omatch(state, &input, player, staff).map(Thing))
    })?;
    add(
        lua,
        table,
        "match",
        move |lua, (input, candidates, ordinal): (String, Vec<Thing>, Option<usize>)| {
            read(lua, |state| {
                classic::r#match(state, &input, ids(candidates), ordinal.unwrap_or(0)).map(Thing)
            })
        },
    )?;
    add(lua, table, "match_all", move |lua, (input, candidates): (String, Vec<Thing>)| {
        list_of(lua, read(lua, |state| classic::match_all(state, &input, ids(candidates)))?)
    })?;
    add(lua, table, "name_match", |lua, (Thing(thing), token): (Thing, String)| {
        read(lua, |state| classic::name_match(state.name(thing), &token))
    })?;
    add(lua, table, "adj_match", |lua, (adjectives, Thing(thing)): (Vec<String>, Thing)| {
        read(lua, |state| {
            classic::adj_match(
                &adjectives.iter().map(String::as_str).collect::<Vec<_>>(),
                state.name(thing),
            )
        })
    })?;
    add(lua, table, "parse_ordinal", |_, word: String| {
        Ok(classic::parse_ordinal(&word).map(|index| index as f64))
    })?;
    add(lua, table, "strip_articles", |_, text: String| {
        Ok(classic::strip_articles(&text).to_owned())
    })?;
    add(lua, table, "smatch", |_, (target, query, least): (String, String, Option<usize>)| {
        Ok(classic::smatch(&target, &query, least.unwrap_or(0)))
    })?;
    add(lua, table, "prep_match", |_, word: String| Ok(classic::prep_match(&word)))?;
    add(lua, table, "split_on_prep", |_, text: String| {
        let split = classic::split_on_prep(&text);
        Ok((split.before.to_owned(), split.prep, split.after.to_owned()))
    })?;
    lua.globals().set("classic", table)
}
