//! What a handler can do, besides changing things: speak, call commands, and use timers and menus.

use std::time::Duration;

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table};
use truename::command::{Outcome, World, classic};
use truename::names::{Article, fold, list_names};

use super::host::Host;
use super::things::{CHANGE, Thing, read, set_field};
use super::values::{self, LARGEST_VALUE, object_for};
use crate::{Delay, Message, Turn};

/// Steps charged for one message, so that a handler can send about a thousand.
const MESSAGE: usize = 1000;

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
    install_time(lua, globals)?;
    install_matcher(lua, globals)?;
    add(lua, globals, "make", |lua, fields: Table| make(lua, &fields))?;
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
        add(lua, globals, name, move |lua, text: Option<String>| {
            let text = text
                .or(outcome.map(|_| String::new()))
                .ok_or_else(|| Error::runtime("`say` was given nothing to say"))?;
            speaking(lua, text.len(), |turn| turn.tell(Message::verbatim(text)))?;
            Host::of(lua).map(|host| outcome.into_iter().for_each(|outcome| host.conclude(outcome)))
        })?;
    }
    add(lua, globals, "announce", |lua, (text, values): (String, Option<Table>)| {
        let (message, length) = template(lua, text, values)?;
        speaking(lua, length, |turn| {
            turn.announce(message);
        })
    })?;
    add(lua, globals, "tell_others", |lua, (text, values): (String, Option<Table>)| {
        let (message, length) = template(lua, text, values)?;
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
            game.note(text);
            Ok(())
        })
    })
}

/// A message, and the most bytes that it can come to.
fn template(lua: &Lua, text: String, values: Option<Table>) -> mlua::Result<(Message, usize)> {
    let (mut longest, placeholders, length) = (0, text.matches('{').count(), text.len());
    let mut message = Message::template(text);
    for pair in values.iter().flat_map(Table::pairs::<String, mlua::Value>) {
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
    add(
        lua,
        globals,
        "perform",
        |lua, (name, direct, indirect): (String, mlua::Value, mlua::Value)| {
            let (name, direct, indirect) =
                (fold(&name), values::from_lua(lua, direct)?.0, values::from_lua(lua, indirect)?.0);
            Host::of(lua)?.with_turn(MESSAGE, |turn| {
            let command = turn.game.sets().rev().filter_map(|set| set.get(&name)).find(|command| command.action().is_some());
            let unknown = || Error::runtime(format!("there is no command `{name}` to perform; to walk, use `perform(\"go\", \"north\")`"));
            let command = command.ok_or_else(unknown)?;
            let (direct, indirect) = (object_for(turn, command, 0, direct)?, object_for(turn, command, 1, indirect)?);
            Ok(turn.perform(&name, direct, indirect) != Outcome::Refused)
        })
        },
    )?;
    add(lua, globals, "arrive", |lua, Thing(place)| {
        Host::of(lua)?.with_turn(MESSAGE, |turn| {
            turn.arrive(place)
                .then_some(())
                .ok_or_else(|| Error::runtime("the actor cannot be there"))
        })
    })?;
    add(lua, globals, "finish", |lua, text: Option<String>| {
        speaking(lua, text.as_ref().map_or(0, String::len), |turn| {
            text.into_iter().for_each(|text| turn.tell_to(turn.player(), Message::verbatim(text)));
            turn.end_story();
        })
    })
}

fn install_time(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    add(lua, globals, "start_timer", |lua, (name, options): (String, Table)| {
        let seconds = options
            .get::<Option<f64>>("seconds")?
            .map(|seconds| Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds >= 0.1));
        let delay = match (options.get::<Option<u32>>("turns")?, seconds) {
            (Some(turns @ 1..), None) => Delay::Turns(turns),
            (None, Some(Some(time))) => Delay::Time(time),
            _ => {
                return Err(Error::runtime(
                    "a timer needs either `turns`, from 1, or `seconds`, from 0.1",
                ));
            }
        };
        let subject = options.get::<Option<Thing>>("subject")?.map(|thing| thing.0);
        Host::of(lua)?.with_turn(MESSAGE, |turn| {
            declared_timer(turn, &name).map(|()| turn.start_timer(&name, delay, subject))
        })
    })?;
    add(lua, globals, "stop_timer", |lua, (name, subject): (String, Option<Thing>)| {
        Host::of(lua)?.with_turn(MESSAGE, |turn| {
            declared_timer(turn, &name)
                .map(|()| turn.stop_timer(&name, subject.map(|thing| thing.0)))
        })
    })
}

fn declared_timer(turn: &Turn<'_>, name: &str) -> mlua::Result<()> {
    turn.game
        .has_timer(name)
        .then_some(())
        .ok_or_else(|| Error::runtime(format!("no script declares a timer called `{name}`")))
}

/// `make { name = "a trout", kind = "fish", place = call.actor, edible = true }`
fn make(lua: &Lua, fields: &Table) -> mlua::Result<Thing> {
    let (fields, size) = values::from_lua(lua, mlua::Value::Table(fields.clone()))?;
    Host::of(lua)?.with_turn(MESSAGE + size / 16, |turn| {
        let kinds: Vec<&str> =
            fields.get("kind").into_iter().flat_map(crate::Value::texts).collect();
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

fn install_matcher(lua: &Lua, globals: &Table) -> mlua::Result<()> {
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
        read(lua, |state| {
            classic::match_all(state, &input, ids(candidates))
                .into_iter()
                .map(Thing)
                .collect::<Vec<_>>()
        })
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
    globals.set("classic", table)
}
