//! What a script can do with the story as a whole: its texts, its scenes and its cast.

use mlua::{Error, Function, Lua, Table, Value};

use super::Handler;
use super::actions::add;
use super::budget::CHANGE;
use super::host::{self, Host};
use super::options::{Options, Site, items};
use super::things::Thing;
use super::values::LARGEST_VALUE;
use crate::engine::{Target, Trigger, Turn};
use crate::state::{self, ThingId, memo};
use crate::verbs::walking;

/// A script that has none of these leaves no character walking.
pub(super) const WALKING: [&str; 2] = ["follow", "walk_to"];

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    add(lua, globals, "placeholder", declare_placeholder)?;
    add(lua, globals, "scene", declare_scene)?;
    add(lua, globals, "play_as", |lua, Thing(character)| {
        Host::of(lua)?.with_turn(CHANGE, |turn| Ok(turn.play_as(character)))
    })?;
    add(lua, globals, "follow", |lua, (Thing(follower), leader): (Thing, Option<Thing>)| {
        Host::of(lua)?.with_turn(CHANGE, |turn| {
            can_walk(turn, follower)?;
            let leader = leader.map(|Thing(leader)| leader.into());
            turn.set_property(follower, memo::FOLLOWS, leader.unwrap_or(state::Value::Nil));
            Ok(())
        })
    })?;
    add(lua, globals, "walk_to", |lua, (Thing(walker), rooms): (Thing, Value)| {
        let rooms = items(rooms).into_iter().map(|room| Ok(lua.unpack::<Thing>(room)?.0));
        let rooms: Vec<ThingId> = rooms.collect::<mlua::Result<_>>()?;
        Host::of(lua)?.with_turn(CHANGE + rooms.len(), |turn| {
            can_walk(turn, walker)?;
            if let Some(&other) = rooms.iter().find(|&&room| !turn.is_room(room)) {
                return Err(Error::runtime(format!("`{}` is not a room", turn.id(other))));
            }
            walking::send(turn, walker, rooms);
            Ok(())
        })
    })
}

fn can_walk(turn: &Turn<'_>, walker: ThingId) -> mlua::Result<()> {
    if turn.is_played(walker) || turn.is_room(walker) || walker == ThingId::WORLD {
        return Err(Error::runtime(format!("`{}` cannot be made to walk", turn.id(walker))));
    }
    Ok(())
}

/// `placeholder("weather", function(call, thing) return "rain" end)`
fn declare_placeholder(lua: &Lua, (name, function): (String, Function)) -> mlua::Result<()> {
    Site::here(lua)?;
    let handler = Handler::new(lua, function);
    let fill = move |turn: &mut Turn<'_>, owner: ThingId| {
        let mut text = String::new();
        host::run(&handler.lua, turn, &handler.function, |call| {
            text = match handler.function.call((call, Thing(owner)))? {
                Value::Nil => String::new(),
                other => other.to_string()?,
            };
            if text.len() > LARGEST_VALUE {
                return Err(Error::runtime("that text is too long"));
            }
            Host::of(&handler.lua)?.budget.spend(text.len() / 2)
        });
        text
    };
    Host::of(lua)?.with_game(|game| {
        game.declare_function_field(&name, fill);
        Ok(())
    })
}

/// `scene("storm", { starts = "bell.on", ends = "not bell.on", on_start = …, each_turn = …, on_end = … })`
fn declare_scene(lua: &Lua, (name, table): (String, Table)) -> mlua::Result<()> {
    let site = &Site::here(lua)?;
    let keys = ["starts", "ends", "repeats", "on_start", "each_turn", "on_end"];
    let options = Options::new(site, table, "a scene", &keys);
    if state::reserved(&name).is_some() {
        let message = format!("`{name}` has a meaning of its own, so no scene can be called that");
        site.report(site.diagnostic("reserved-property", message));
    }
    let (starts, ends) = (options.condition("starts"), options.condition("ends"));
    let repeats = options.is("repeats");
    let handler = |key| options.function(key).map(|function| Handler::new(lua, function));
    let [on_start, each_turn, on_end] = ["on_start", "each_turn", "on_end"].map(handler);
    let source = format!("the scene {name}");
    // The world's property of its name is absent before it, true during it and false after it.
    let advance = move |turn: &mut Turn<'_>, _| {
        let holds = |condition: &String| turn.holds(condition, turn.actor(), turn.actor());
        let is_playing = turn.property(ThingId::WORLD, &name).map(state::Value::is_true);
        let (handler, will_play) = match is_playing {
            Some(true) if ends.as_ref().is_some_and(holds) => (&on_end, false),
            Some(true) => (&each_turn, true),
            Some(false) if !repeats => return None,
            _ if starts.as_ref().is_none_or(holds) => (&on_start, true),
            _ => return None,
        };
        if is_playing != Some(will_play) {
            turn.set_property(ThingId::WORLD, &name, will_play);
        }
        handler.as_ref()?.run(turn, Some(ThingId::WORLD))
    };
    Host::of(lua)?.with_game(|game| {
        game.on_from(source, Trigger::Turn, Target::Anything, advance);
        Ok(())
    })
}
