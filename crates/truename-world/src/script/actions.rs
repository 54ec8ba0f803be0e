//! What a handler can do, besides changing things: speak, call commands, and use menus.

use mlua::{Error, Lua, MultiValue, Table, Value};
use truename::command::{Outcome, World};
use truename::internal::{Article, list_names};
use truename::names::fold;

use super::budget::{BYTES_TOLD_PER_STEP, MESSAGE, PaidText, paid_to_string};
use super::host::{Host, change, define, read, speak};
use super::things::ThingRef;
use super::values::{self, object_for};
use crate::engine::Message;

/// A placeholder that the script gives no value for is reckoned at this many bytes: a long name.
const USUAL_PLACEHOLDER: usize = 64;

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    define(lua, globals, "say", say)?;
    define(lua, globals, "instead", |lua, arguments| conclude(lua, Outcome::Done, arguments))?;
    define(lua, globals, "refuse", |lua, arguments| conclude(lua, Outcome::Refused, arguments))?;
    define(lua, globals, "announce", announce)?;
    define(lua, globals, "tell_others", tell_others)?;
    define(lua, globals, "finish", finish)?;
    define(lua, globals, "list", list)?;
    define(lua, globals, "print", print)?;
    define(lua, globals, "covered", covered)?;
    define(lua, globals, "perform", perform)?;
    define(lua, globals, "arrive", arrive)?;
    define(lua, globals, "open_menu", open_menu)?;
    define(lua, globals, "close_menu", |lua, ()| speak(lua, 0, |turn| turn.close_menu()))?;
    define(lua, &globals.get("math")?, "random", random)
}

fn say(lua: &Lua, (text, values): (Option<String>, Value)) -> mlua::Result<()> {
    let text = text.ok_or_else(|| Error::runtime("`say` was given nothing to say"))?;
    // A second result of `gsub` is no table of values, and no mistake either.
    let (message, length) = with_values(lua, &text, Message::prose(&text), values.as_table())?;
    speak(lua, length, |turn| turn.tell(message))
}

/// Says some text, if there is any, and how the call went.
fn conclude(
    lua: &Lua,
    outcome: Outcome,
    (text, values): (Option<String>, Value),
) -> mlua::Result<()> {
    say(lua, (Some(text.unwrap_or_default()), values))?;
    Host::of(lua)?.conclude(outcome);
    Ok(())
}

fn announce(lua: &Lua, (text, values): (String, Option<Table>)) -> mlua::Result<()> {
    let (message, length) = with_values(lua, &text, Message::template(&text), values.as_ref())?;
    speak(lua, length, |turn| {
        turn.announce(message);
    })
}

fn tell_others(lua: &Lua, (text, values): (String, Option<Table>)) -> mlua::Result<()> {
    let (message, length) = with_values(lua, &text, Message::template(&text), values.as_ref())?;
    speak(lua, length, |turn| turn.tell_others(message))
}

/// A message, and the most bytes that it can come to.
fn with_values(
    lua: &Lua,
    text: &str,
    mut message: Message,
    values: Option<&Table>,
) -> mlua::Result<(Message, usize)> {
    let mut longest = USUAL_PLACEHOLDER;
    for pair in values.into_iter().flat_map(Table::pairs::<PaidText, Value>) {
        let (PaidText(name), value) = pair?;
        message = match name.as_str() {
            "direct" => message.direct([lua.unpack::<ThingRef>(value)?.0]),
            "indirect" => message.indirect(lua.unpack::<ThingRef>(value)?.0),
            _ => {
                let value = paid_to_string(lua, &value)?;
                longest = longest.max(value.len());
                message.value(name.to_lowercase(), value)
            }
        };
    }
    let placeholders = text.matches('{').count();
    Ok((message, placeholders.saturating_mul(longest).saturating_add(text.len())))
}

fn finish(lua: &Lua, text: Option<String>) -> mlua::Result<()> {
    speak(lua, text.as_deref().unwrap_or_default().len(), |turn| {
        if let Some(text) = text {
            turn.tell_to(turn.player(), Message::prose(text));
        }
        turn.end_story();
    })
}

fn list(lua: &Lua, things: Vec<ThingRef>) -> mlua::Result<String> {
    let bytes = read(lua, |state| {
        things.iter().map(|thing| state.name(thing.0).text().len()).fold(0, usize::saturating_add)
    })?;
    Host::of(lua)?.budget.spend_on_copying(bytes)?;
    read(lua, |state| {
        list_names(things.iter().map(|thing| (state.name(thing.0), Article::Indefinite, "")))
    })
}

fn print(lua: &Lua, values: MultiValue) -> mlua::Result<()> {
    let texts = values.iter().map(|value| paid_to_string(lua, value));
    let text = texts.collect::<mlua::Result<Vec<_>>>()?.join(" ");
    let host = Host::of(lua)?;
    host.budget.spend(MESSAGE + text.len() / BYTES_TOLD_PER_STEP)?;
    host.with_game(|game| {
        game.reply.notes.push(text);
        Ok(())
    })
}

/// False if the covered command was refused.
fn covered(lua: &Lua, (direct, indirect): (Value, Value)) -> mlua::Result<bool> {
    let (direct, indirect) = (values::from_lua(lua, direct)?.0, values::from_lua(lua, indirect)?.0);
    let host = Host::of(lua)?;
    let outcome = host.with_turn(MESSAGE, |turn| {
        let call = turn.call();
        let direct = object_for(turn, call.command(), 0, direct)?.or(call.direct.clone());
        let indirect = object_for(turn, call.command(), 1, indirect)?.or(call.indirect.clone());
        Ok(turn.covered_with(direct, indirect))
    })?;
    host.conclude(outcome);
    Ok(outcome != Outcome::Refused)
}

/// False if the command was refused.
fn perform(lua: &Lua, (name, direct, indirect): (String, Value, Value)) -> mlua::Result<bool> {
    let name = fold(&name);
    let (direct, indirect) = (values::from_lua(lua, direct)?.0, values::from_lua(lua, indirect)?.0);
    Host::of(lua)?.with_turn(MESSAGE, |turn| {
        let sets = turn.game.sets().rev();
        // One that is in a set only to be removed has no action.
        let found =
            sets.filter_map(|set| set.get(&name)).find(|command| command.action().is_some());
        let Some(command) = found else {
            let hint = "to walk, use `perform(\"go\", \"north\")`";
            return Err(Error::runtime(format!("there is no command `{name}` to perform; {hint}")));
        };
        let direct = object_for(turn, command, 0, direct)?;
        let indirect = object_for(turn, command, 1, indirect)?;
        Ok(turn.perform(&name, direct, indirect) != Outcome::Refused)
    })
}

fn arrive(lua: &Lua, ThingRef(place): ThingRef) -> mlua::Result<()> {
    if Host::of(lua)?.with_turn(MESSAGE, |turn| Ok(turn.arrive(place)))? {
        return Ok(());
    }
    Err(Error::runtime("the actor cannot be there"))
}

fn open_menu(lua: &Lua, name: String) -> mlua::Result<()> {
    if Host::of(lua)?.with_turn(MESSAGE, |turn| Ok(turn.open_menu(&name)))? {
        return Ok(());
    }
    Err(Error::runtime(format!("no script declares a menu called `{name}`")))
}

/// `math.random`, from the world's own generator.
fn random(lua: &Lua, bounds: (Option<i32>, Option<i32>)) -> mlua::Result<f64> {
    /// As many steps between 0 and 1 as a float can tell apart.
    const FRACTIONS: u64 = 1 << f64::MANTISSA_DIGITS;
    change(lua, |turn| {
        let (low, high) = match bounds {
            (Some(low), Some(high)) => (low, high),
            (Some(high), None) => (1, high),
            _ => return Ok(turn.random_below(FRACTIONS) as f64 / FRACTIONS as f64),
        };
        if low > high {
            return Err(Error::runtime("there is no number in that range"));
        }
        Ok(f64::from(low) + turn.random_below(u64::from(high.abs_diff(low)) + 1) as f64)
    })
}
