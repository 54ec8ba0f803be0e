//! What a script can do with the story as a whole: its texts, its scenes and its cast.

use mlua::{Error, Function, Lua, Table, Value};
use truename::command::Outcome;

use super::Handler;
use super::budget::{BYTES_TOLD_PER_STEP, CHANGE, LARGEST_VALUE, PaidText};
use super::host::{self, Host, change, declare_in_game, define};
use super::options::{CallSite, Options, items};
use super::things::ThingRef;

use crate::engine::{Target, Trigger, Turn};
use crate::state::{self, ThingId, memo};
use crate::verbs::walking;

/// A script that has none of these leaves no character walking.
pub(super) const WALKING: [&str; 2] = ["follow", "walk_to"];

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    define(lua, globals, "placeholder", declare_placeholder)?;
    define(lua, globals, "scene", declare_scene)?;
    define(lua, globals, "play_as", |lua, ThingRef(who)| {
        change(lua, |turn| Ok(turn.play_as(who)))
    })?;
    define(lua, globals, "follow", follow)?;
    define(lua, globals, "walk_to", walk_to)
}

fn follow(
    lua: &Lua,
    (ThingRef(follower), leader): (ThingRef, Option<ThingRef>),
) -> mlua::Result<()> {
    let leader = match leader {
        Some(ThingRef(leader)) => state::Value::Thing(leader),
        None => state::Value::Nil,
    };
    change(lua, |turn| {
        check_can_walk(turn, follower)?;
        turn.set_property(follower, memo::FOLLOWS, leader);
        Ok(())
    })
}

fn walk_to(lua: &Lua, (ThingRef(walker), rooms): (ThingRef, Value)) -> mlua::Result<()> {
    let mut stops = Vec::new();
    for room in items(rooms) {
        stops.push(lua.unpack::<ThingRef>(room)?.0);
    }
    Host::of(lua)?.with_turn(CHANGE + stops.len(), |turn| {
        check_can_walk(turn, walker)?;
        if let Some(&other) = stops.iter().find(|&&stop| !turn.is_room(stop)) {
            return Err(Error::runtime(format!("`{}` is not a room", turn.id(other))));
        }
        walking::send(turn, walker, stops);
        Ok(())
    })
}

fn check_can_walk(turn: &Turn<'_>, walker: ThingId) -> mlua::Result<()> {
    if turn.is_played(walker) || turn.is_room(walker) || walker == ThingId::WORLD {
        return Err(Error::runtime(format!("`{}` cannot be made to walk", turn.id(walker))));
    }
    Ok(())
}

/// `placeholder("weather", function(call, thing) return "rain" end)`
fn declare_placeholder(lua: &Lua, (name, function): (PaidText, Function)) -> mlua::Result<()> {
    // This fails once loading is over.
    CallSite::here(lua)?;
    let handler = Handler::new(lua, function);
    let fill = move |turn: &mut Turn<'_>, owner| fill_placeholder(turn, &handler, owner);
    declare_in_game(lua, |game| game.declare_function_field(&name.0, fill))
}

fn fill_placeholder(turn: &mut Turn<'_>, handler: &Handler, owner: ThingId) -> String {
    let mut text = String::new();
    host::run(&handler.lua, turn, &handler.function, |call| {
        let value: Value = handler.function.call((call, ThingRef(owner)))?;
        if !value.is_nil() {
            text = value.to_string()?;
        }
        if text.len() > LARGEST_VALUE {
            return Err(Error::runtime("that text is too long"));
        }
        Host::of(&handler.lua)?.budget.spend(text.len() / BYTES_TOLD_PER_STEP)
    });
    text
}

/// A stretch of the story. The world's property of its name is absent before it, true during it and
/// false after it.
struct Scene {
    name: String,
    starts: Option<String>,
    ends: Option<String>,
    repeats: bool,
    on_start: Option<Handler>,
    each_turn: Option<Handler>,
    on_end: Option<Handler>,
}

impl Scene {
    /// Starts it, ends it or goes on with it, after a turn.
    fn advance(&self, turn: &mut Turn<'_>) -> Option<Outcome> {
        let holds = |condition: &String| turn.holds(condition, turn.actor(), turn.actor());
        let is_playing = turn.property(ThingId::WORLD, &self.name).map(state::Value::is_true);
        let (handler, will_play) = match is_playing {
            Some(true) if self.ends.as_ref().is_some_and(holds) => (&self.on_end, false),
            Some(true) => (&self.each_turn, true),
            Some(false) if !self.repeats => return None,
            _ if self.starts.as_ref().is_none_or(holds) => (&self.on_start, true),
            _ => return None,
        };
        if is_playing != Some(will_play) {
            turn.set_property(ThingId::WORLD, &self.name, will_play);
        }
        handler.as_ref()?.run(turn, Some(ThingId::WORLD))
    }
}

/// `scene("storm", { starts = "bell.on", ends = "not bell.on", on_start = …, each_turn = …, on_end = … })`
fn declare_scene(lua: &Lua, (PaidText(name), table): (PaidText, Table)) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    let keys = ["starts", "ends", "repeats", "on_start", "each_turn", "on_end"];
    let options = Options::new(site, table, "a scene", &keys);
    if state::reserved(&name).is_some() {
        let message = format!("`{name}` has a meaning of its own, so no scene can be called that");
        site.report(site.diagnostic("reserved-property", message));
    }
    let source = format!("the scene {name}");
    let handler = |key| Some(Handler::new(lua, options.function(key)?));
    let scene = Scene {
        name,
        starts: options.condition("starts"),
        ends: options.condition("ends"),
        repeats: options.is("repeats"),
        on_start: handler("on_start"),
        each_turn: handler("each_turn"),
        on_end: handler("on_end"),
    };
    declare_in_game(lua, |game| {
        game.on_from(source, Trigger::Turn, Target::Anything, move |turn, _| scene.advance(turn));
    })
}
