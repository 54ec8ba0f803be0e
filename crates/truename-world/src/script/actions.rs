//! What a handler can do, besides changing things: speak, call commands, and use menus.

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table};
use truename::command::{CommandSet, Outcome, World};
use truename::internal::{Article, fold, list_names};

use super::budget::{CHANGE, MESSAGE};
use super::host::Host;
use super::things::{Thing, read};
use super::values::{self, LARGEST_VALUE, object_for};
use crate::engine::{Effect, Message, Turn};

pub(super) fn add<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    table: &Table,
    name: &str,
    function: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    table.set(name, lua.create_function(function)?)
}

pub(super) fn speaking(
    lua: &Lua,
    length: usize,
    speak: impl FnOnce(&mut Turn<'_>),
) -> mlua::Result<()> {
    if length > LARGEST_VALUE {
        return Err(Error::runtime("that message is too long"));
    }
    Host::of(lua)?.with_turn(MESSAGE + length / 2, |turn| {
        speak(turn);
        Ok(())
    })
}

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    install_speech(lua, globals)?;
    install_calls(lua, globals)?;
    add(lua, globals, "open_menu", |lua, name: String| {
        Host::of(lua)?.with_turn(MESSAGE, |turn| {
            turn.open_menu(&name)
                .then_some(())
                .ok_or_else(|| Error::runtime(format!("no script declares a menu called `{name}`")))
        })
    })?;
    add(lua, globals, "close_menu", |lua, ()| speaking(lua, 0, |turn| turn.close_menu()))?;
    add(lua, &globals.get("math")?, "random", random)
}

fn install_speech(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    for (name, outcome) in
        [("say", None), ("instead", Some(Outcome::Done)), ("refuse", Some(Outcome::Refused))]
    {
        add(lua, globals, name, move |lua, (text, values): (Option<String>, mlua::Value)| {
            let text = text
                .or(outcome.map(|_| String::new()))
                .ok_or_else(|| Error::runtime("`say` was given nothing to say"))?;
            // A second result of `gsub` is no table of values.
            let (message, length) =
                with_values(lua, &text, Message::prose(&text), values.as_table())?;
            speaking(lua, length, |turn| turn.tell(message))?;
            Host::of(lua).map(|host| outcome.into_iter().for_each(|outcome| host.conclude(outcome)))
        })?;
    }
    add(lua, globals, "announce", |lua, (text, values): (String, Option<Table>)| {
        let (message, length) = with_values(lua, &text, Message::template(&text), values.as_ref())?;
        speaking(lua, length, |turn| {
            turn.announce(message);
        })
    })?;
    add(lua, globals, "tell_others", |lua, (text, values): (String, Option<Table>)| {
        let (message, length) = with_values(lua, &text, Message::template(&text), values.as_ref())?;
        speaking(lua, length, |turn| turn.tell_others(message))
    })?;
    add(lua, globals, "list", |lua, things: Vec<Thing>| {
        read(lua, |state| {
            list_names(things.iter().map(|thing| (state.name(thing.0), Article::Indefinite, "")))
        })
    })?;
    add(lua, globals, "print", |lua, values: MultiValue| {
        let text =
            values.iter().map(mlua::Value::to_string).collect::<mlua::Result<Vec<_>>>()?.join(" ");
        let host = Host::of(lua)?;
        host.budget.spend(MESSAGE + text.len() / 2)?;
        host.with_game(|game| {
            game.reply.notes.push(text);
            Ok(())
        })
    })
}

/// A message, and the most bytes that it can come to.
fn with_values(
    lua: &Lua,
    text: &str,
    mut message: Message,
    values: Option<&Table>,
) -> mlua::Result<(Message, usize)> {
    let (mut longest, placeholders, length) = (0, text.matches('{').count(), text.len());
    for pair in values.into_iter().flat_map(Table::pairs::<String, mlua::Value>) {
        let (name, value) = pair?;
        message = match name.as_str() {
            "direct" => message.direct([lua.unpack::<Thing>(value)?.0]),
            "indirect" => message.indirect(lua.unpack::<Thing>(value)?.0),
            _ => {
                let text = value.to_string()?;
                longest = longest.max(text.len());
                message.value(name.to_lowercase(), text)
            }
        };
    }
    Ok((message, length + placeholders.saturating_mul(longest.max(64))))
}

fn install_calls(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    add(lua, globals, "covered", |lua, (direct, indirect): (mlua::Value, mlua::Value)| {
        let (direct, indirect) =
            (values::from_lua(lua, direct)?.0, values::from_lua(lua, indirect)?.0);
        let host = Host::of(lua)?;
        let outcome = host.with_turn(MESSAGE, |turn| {
            let call = turn.call();
            let direct = object_for(turn, call.command(), 0, direct)?.or(call.direct.clone());
            let indirect = object_for(turn, call.command(), 1, indirect)?.or(call.indirect.clone());
            Ok(turn.covered_with(direct, indirect))
        })?;
        host.conclude(outcome);
        Ok(outcome != Outcome::Refused)
    })?;
    add(lua, globals, "perform", perform)?;
    add(lua, globals, "arrive", |lua, Thing(place)| {
        Host::of(lua)?.with_turn(MESSAGE, |turn| {
            turn.arrive(place)
                .then_some(())
                .ok_or_else(|| Error::runtime("the actor cannot be there"))
        })
    })?;
    add(lua, globals, "finish", |lua, text: Option<String>| {
        speaking(lua, text.as_ref().map_or(0, String::len), |turn| {
            text.into_iter().for_each(|text| turn.tell_to(turn.player(), Message::prose(text)));
            turn.end_story();
        })
    })
}

fn perform(
    lua: &Lua,
    (name, direct, indirect): (String, mlua::Value, mlua::Value),
) -> mlua::Result<bool> {
    let name = fold(&name);
    let (direct, indirect) = (values::from_lua(lua, direct)?.0, values::from_lua(lua, indirect)?.0);
    let unknown = || {
        let hint = "to walk, use `perform(\"go\", \"north\")`";
        Error::runtime(format!("there is no command `{name}` to perform; {hint}"))
    };
    Host::of(lua)?.with_turn(MESSAGE, |turn| {
        let runnable =
            |set: &&CommandSet<Effect>| set.get(&name).is_some_and(|own| own.action().is_some());
        let command = turn
            .game
            .sets()
            .rev()
            .find(runnable)
            .and_then(|set| set.get(&name))
            .ok_or_else(unknown)?;
        let direct = object_for(turn, command, 0, direct)?;
        let indirect = object_for(turn, command, 1, indirect)?;
        Ok(turn.perform(&name, direct, indirect) != Outcome::Refused)
    })
}

/// `math.random`, from the world's own generator.
fn random(lua: &Lua, bounds: (Option<i32>, Option<i32>)) -> mlua::Result<f64> {
    const WHOLE: u64 = 1 << 53;
    Host::of(lua)?.with_turn(CHANGE, |turn| {
        let (low, high) = match bounds {
            (Some(low), Some(high)) => (low, high),
            (Some(high), None) => (1, high),
            _ => return Ok(turn.random_below(WHOLE) as f64 / WHOLE as f64),
        };
        if low > high {
            return Err(Error::runtime("there is no number in that range"));
        }
        Ok(f64::from(low) + turn.random_below(u64::from(high.abs_diff(low)) + 1) as f64)
    })
}
