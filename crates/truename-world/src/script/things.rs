//! Things, as scripts see them: flags and properties are fields.

use mlua::{
    AnyUserData, Error, FromLua, IntoLua, Lua, MetaMethod, Table, UserData, UserDataMethods,
};
use truename::command::{Outcome, World};
use truename::internal::{capitalise, nearest};

use super::budget::CHANGE;
use super::host::Host;
use super::values;
use crate::engine::{Game, Message, Turn};
use crate::state::{
    PLACEMENTS, PRONOUNS, Reserved, State, ThingId, Value, flag_named, memo, reserved, when_named,
    word_for_placement,
};

const HANDLES: &str = "things";

/// A thing, on its way to or from a script. A script may also give its id.
#[derive(Clone, Copy)]
pub(super) struct Thing(pub ThingId);

/// There is one for each thing at a time, so that `==` and table keys work.
struct Handle(ThingId);

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let handles = lua.create_table()?;
    handles.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
    lua.set_named_registry_value(HANDLES, handles)?;
    lua.globals().set("world", Thing(ThingId::WORLD))?;
    let players = |lua: &Lua, ()| list_of(lua, read(lua, State::players)?);
    lua.globals().set("players", lua.create_function(players)?)?;
    lua.globals().set("thing", lua.create_function(|_, thing: Thing| Ok(thing))?)
}

impl IntoLua for Thing {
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

impl FromLua for Thing {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        match value {
            mlua::Value::UserData(handle) => Self::checked(lua, &handle),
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

/// The thing whose method is called. An id will not do, since that is a dot typed for a colon.
struct Receiver(ThingId);

impl FromLua for Receiver {
    fn from_lua(value: mlua::Value, lua: &Lua) -> mlua::Result<Self> {
        let handle = value
            .as_userdata()
            .ok_or_else(|| Error::runtime("a method needs a colon, as in `thing:move(place)`"))?;
        Thing::checked(lua, handle).map(|thing| Self(thing.0))
    }
}

impl Thing {
    fn checked(lua: &Lua, handle: &AnyUserData) -> mlua::Result<Self> {
        let thing = handle.borrow::<Handle>()?.0;
        Self::meant(lua, thing)
    }

    /// On a server, `player` and what the player starts with mean the actor's own.
    fn meant(lua: &Lua, thing: ThingId) -> mlua::Result<Self> {
        let actor = Host::of(lua)?.actor();
        read(lua, |state| Self(actor.map_or(thing, |actor| state.own_copy(thing, actor))))
    }
}

/// A new list for a script. If the world is still loading, it is frozen when that ends.
pub(super) fn list_of(lua: &Lua, things: Vec<ThingId>) -> mlua::Result<Table> {
    let host = Host::of(lua)?;
    host.budget.spend(things.len())?;
    let list = lua.create_sequence_from(things.into_iter().map(Thing))?;
    if let Some(loading) = host.loading.borrow_mut().as_mut() {
        loading.lists.push(list.clone());
    }
    Ok(list)
}

pub(super) fn unknown_id(state: &State, id: &str) -> Error {
    let near = nearest(id, state.all().map(|thing| state.id(thing)))
        .map(|near| format!("; did you mean `{near}`?"));
    Error::runtime(format!(
        "there is no room or thing with the id `{id}`{}",
        near.unwrap_or_default()
    ))
}

pub(super) fn read<T>(lua: &Lua, look: impl FnOnce(&State) -> T) -> mlua::Result<T> {
    Host::of(lua)?.with_game(|game| Ok(look(game.state())))
}

fn change<T>(lua: &Lua, work: impl FnOnce(&mut Turn<'_>) -> mlua::Result<T>) -> mlua::Result<T> {
    Host::of(lua)?.with_turn(CHANGE, work)
}

fn field(game: &Game, thing: ThingId, key: &str, actor: Option<ThingId>) -> Value {
    let state = game.state();
    let optional = |thing: Option<ThingId>| thing.map_or(Value::Nil, Value::Thing);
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
            word_for_placement(state.placement(thing)).map_or(Value::Nil, Value::from)
        }
        _ => flag_named(key).map_or_else(
            || state.property(thing, key).cloned().unwrap_or_default(),
            |flag| state.is(thing, flag).into(),
        ),
    }
}

pub(super) fn set_field(
    turn: &mut Turn<'_>,
    thing: ThingId,
    key: &str,
    value: Value,
) -> mlua::Result<()> {
    let needs = |what: &str| Err(Error::runtime(format!("`{key}` must be {what}")));
    match (key, flag_named(key), &value) {
        (_, Some(flag), Value::Bool(on)) => turn.set_flags(thing, flag, *on),
        (_, Some(_), _) => return needs("true or false"),
        ("location", ..) => return needs("changed with `thing:move(place)`"),
        ("exits", ..) => return needs("changed with `room:set_exit(direction, room)`"),
        _ if matches!(reserved(key), Some(Reserved::Field | Reserved::InScripts)) => {
            return Err(Error::runtime(format!(
                "`{key}` cannot be set; give the property another name"
            )));
        }
        ("name", ..) if value.text().is_none_or(|text| text.trim().is_empty()) => {
            return needs("some words");
        }
        ("pronoun", ..) if !PRONOUNS.iter().any(|(word, _)| Some(*word) == value.text()) => {
            return needs("it, he, she or they");
        }
        ("name" | "aliases" | "adjectives" | "plural", ..)
            if value.texts().map(str::len).sum::<usize>() > 1000 =>
        {
            return needs("at most 1,000 bytes");
        }
        ("description" | "listing", ..) => {
            let conditions = value.entries().iter().filter(|(own, _)| &**own != "otherwise");
            for (condition, _) in conditions {
                turn.try_holds(condition, thing, turn.actor()).map_err(Error::runtime)?;
            }
            turn.set_property(thing, key, value);
            // A listing that is set afresh is meant to be shown, wherever the thing has been.
            if key == "listing" && !turn.shows_listing(thing) {
                turn.set_property(thing, memo::KEEPS_LISTING, true);
            }
        }
        _ => turn.set_property(thing, key, value),
    }
    Ok(())
}

/// The name of a set that some script has declared.
fn declared_set(turn: &Turn<'_>, name: &str) -> mlua::Result<()> {
    turn.game
        .set(name)
        .map(drop)
        .ok_or_else(|| Error::runtime(format!("no script declares a set called `{name}`")))
}

impl UserData for Handle {
    fn add_fields<F: mlua::UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "Thing");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_function(
            MetaMethod::Index,
            |lua, (Thing(thing), key): (Thing, mlua::BorrowedStr)| {
                let host = Host::of(lua)?;
                let value = host.with_game(|game| Ok(field(game, thing, &key, host.actor())))?;
                host.budget.spend(value.items().len() + value.entries().len())?;
                values::to_lua(lua, &value)
            },
        );
        methods.add_meta_function(
            MetaMethod::NewIndex,
            |lua, (Thing(thing), key, value): (Thing, String, mlua::Value)| {
                let (value, size) = values::from_lua(lua, value)?;
                Host::of(lua)?.with_turn(CHANGE + (size + key.len()) / 16, |turn| {
                    set_field(turn, thing, &key, value)
                })
            },
        );
        methods.add_meta_function(MetaMethod::Eq, |_, (Thing(one), Thing(other))| Ok(one == other));
        methods.add_meta_function(MetaMethod::ToString, |lua, Thing(thing)| {
            read(lua, |state| state.name(thing).text().to_owned())
        });
        methods.add_meta_function(
            MetaMethod::Concat,
            |_, (left, right): (mlua::Value, mlua::Value)| {
                Ok(left.to_string()? + &right.to_string()?)
            },
        );
        add_questions(methods);
        add_changes(methods);
    }
}

fn add_questions(methods: &mut impl UserDataMethods<Handle>) {
    methods.add_function("is", |lua, (Receiver(thing), name): (Receiver, String)| {
        let answer = read(lua, |state| {
            state.kind(&name).map(|kind| state.name(thing).kinds().any(|own| own == kind))
        })?;
        answer.ok_or_else(|| Error::runtime(format!("there is no kind `{name}`")))
    });
    methods.add_function("has", |lua, (Receiver(holder), Thing(thing))| {
        read(lua, |state| state.is_within(thing, holder))
    });
    methods.add_function("sees", |lua, (Receiver(actor), Thing(thing))| {
        read(lua, |state| state.perceives(actor, thing))
    });
    methods.add_function("holds", |lua, (Receiver(thing), condition): (Receiver, String)| {
        change(lua, |turn| turn.try_holds(&condition, thing, turn.actor()).map_err(Error::runtime))
    });
    methods.add_function("perceived", |lua, Receiver(actor)| {
        list_of(lua, read(lua, |state| state.perceived(actor))?)
    });
    methods.add_function("has_set", |lua, (Receiver(actor), name): (Receiver, String)| {
        read(lua, |state| state.sets(actor).any(|own| own == name))
    });
}

fn add_changes(methods: &mut impl UserDataMethods<Handle>) {
    methods.add_function("move", |lua, (Receiver(thing), place, how): (Receiver, Option<Thing>, Option<String>)| {
        let named = |word: String| {
            let found = PLACEMENTS.iter().find(|(own, _)| *own == word).map(|(_, placement)| *placement);
            found.ok_or_else(|| Error::runtime("a thing can be placed `under`, `behind` or as a `part`"))
        };
        let placement = how.map(named).transpose()?;
        change(lua, |turn| {
            let has_moved = match (place, placement) {
                (Some(Thing(holder)), Some(placement)) => !turn.is_room(holder) && turn.place(thing, placement, holder),
                _ => turn.move_to(thing, place.map(|place| place.0)),
            };
            if has_moved {
                return Ok(());
            }
            let causes = "it is a room, or it or the place is destroyed, or it would be inside itself, or a player would be nowhere";
            Err(Error::runtime(format!("`{}` cannot be moved there: {causes}", turn.id(thing))))
        })
    });
    methods.add_function("destroy", |lua, Receiver(thing)| {
        change(lua, |turn| {
            turn.destroy(thing).then_some(()).ok_or_else(|| {
                Error::runtime("players, the world and its starting room cannot be destroyed")
            })
        })
    });
    methods.add_function(
        "set_exit",
        |lua, (Receiver(room), direction, to): (Receiver, String, Option<Thing>)| {
            change(lua, |turn| {
                if !turn.is_room(room)
                    || to.is_some_and(|to| !turn.is_room(to.0))
                    || !(1..=100).contains(&direction.trim().len())
                {
                    return Err(Error::runtime(
                        "an exit has a short name, and leads from a room to a room",
                    ));
                }
                turn.set_exit(room, &direction, to.map(|to| to.0));
                Ok(())
            })
        },
    );
    methods.add_function("tell", |lua, (Receiver(listener), text): (Receiver, String)| {
        super::actions::speaking(lua, text.len(), |turn| {
            let mut listeners = match listener {
                ThingId::WORLD => turn.players(),
                room if turn.is_room(room) => {
                    truename::command::visible_within(&**turn, room, ThingId::WORLD)
                }
                one => vec![one],
            };
            listeners.retain(|&one| turn.is_played(one) && !turn.is_away(one));
            listeners
                .into_iter()
                .for_each(|one| turn.tell_to(one, Message::prose(&text).owned_by(listener)));
        })
    });
    methods.add_function("obey", |lua, (Receiver(character), line): (Receiver, String)| {
        Host::of(lua)?.with_turn(20 * CHANGE, |turn| {
            Ok(turn.command_unrehearsed(character, &line, |_| true) == Some(Outcome::Done))
        })
    });
    methods.add_function("add_set", |lua, (Receiver(actor), name): (Receiver, String)| {
        change(lua, |turn| declared_set(turn, &name).map(|()| turn.add_set(actor, &name)))
    });
    methods.add_function("remove_set", |lua, (Receiver(actor), name): (Receiver, String)| {
        change(lua, |turn| declared_set(turn, &name).map(|()| turn.remove_set(actor, &name)))
    });
    methods.add_function(
        "lend",
        |lua, (Receiver(lender), name, word): (Receiver, String, Option<String>)| {
            let when = word.map(|word| {
                when_named(&word).ok_or_else(|| {
                    Error::runtime("a thing lends when held, worn, nearby or inside")
                })
            });
            let when = when.transpose()?;
            change(lua, |turn| declared_set(turn, &name).map(|()| turn.lend(lender, &name, when)))
        },
    );
}
