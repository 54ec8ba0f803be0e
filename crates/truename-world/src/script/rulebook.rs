//! The `rulebook` table, and slots that take entries.

use std::rc::Rc;

use mlua::{Error, Lua, Value};
use truename::command::Slot;
use truename::rules::{Origin, Query, Verdict};
use truename_books::internal::Holding;

use super::host::{Host, change, define, read};
use super::options::Options;
use super::things::ThingRef;
use crate::rulebook::{self, Catalogue};
use crate::state::Rulebook;
use crate::suggest::suggesting;

/// Steps charged for parsing a name or a line, which is far slower than one step of a script.
const LOOK_UP: usize = 500;

fn catalogue(lua: &Lua) -> mlua::Result<Rc<Catalogue>> {
    Host::of(lua)?.budget.spend(LOOK_UP)?;
    match lua.app_data_ref::<Rc<Catalogue>>() {
        Some(catalogue) => Ok(Rc::clone(&catalogue)),
        None => Err(Error::runtime("this world has no rulebook; name one under `[world]`")),
    }
}

/// An entry, its id or its name. With a number, a name may be that of a number alone.
fn holding(lua: &Lua, what: Value, number: Option<f64>) -> mlua::Result<(Rc<Catalogue>, Holding)> {
    let catalogue = catalogue(lua)?;
    let Some(name) = what.as_string().map(mlua::LuaString::to_string_lossy) else {
        let entry = catalogue.entry(lua.unpack::<ThingRef>(what)?.0);
        let entry =
            entry.ok_or_else(|| Error::runtime("that thing is no entry of the rulebook"))?;
        return Ok((catalogue, Holding::Entry { entry, choice: None, number }));
    };
    let (book, rules) = (&catalogue.book, catalogue.book.rules());
    let entry =
        rules.with_id(&name).or_else(|| rules.search(&Query::new(&name)).resolution.found());
    let holding = match entry {
        Some(entry) => Holding::Entry { entry, choice: None, number },
        // It may have a choice in it, as `Knack (rowing)` does.
        None => book.holding(&name, number, Origin::default()).map_err(Error::runtime)?,
    };
    Ok((catalogue, holding))
}

/// A number, a rank such as `"expert"`, or nil.
fn amount(lua: &Lua, value: Value) -> mlua::Result<Option<f64>> {
    let number = lua.unpack::<Option<f64>>(value.clone());
    if number.is_err()
        && let Some(rank) = value.as_string()
    {
        return catalogue(lua)?
            .book
            .rank(&rank.to_string_lossy())
            .map(Some)
            .map_err(Error::runtime);
    }
    match number? {
        Some(number) if !number.is_finite() => Err(Error::runtime("a number must be finite")),
        number => Ok(number),
    }
}

/// A character's number for something, if they have it. With `number`, it may be a number alone.
fn number_of(
    lua: &Lua,
    ThingRef(who): ThingRef,
    what: Value,
    number: Option<f64>,
) -> mlua::Result<Option<f64>> {
    let (catalogue, wanted) = holding(lua, what, number)?;
    read(lua, |state| state.number(who, &catalogue.item(&wanted).key))
}

pub(super) fn install(lua: &Lua, catalogue: Option<Rc<Catalogue>>) -> mlua::Result<()> {
    if let Some(catalogue) = catalogue {
        lua.set_app_data(catalogue);
    }
    let table = &lua.create_table()?;
    define(lua, table, "find", |lua, name: Value| match holding(lua, name, None)? {
        (catalogue, Holding::Entry { entry, .. }) => Ok(ThingRef(catalogue.thing(entry))),
        (_, Holding::Number { name, .. }) => {
            Err(Error::runtime(format!("no entry is called `{name}`")))
        }
    })?;
    define(lua, table, "has", |lua, (who, what): (ThingRef, Value)| {
        Ok(number_of(lua, who, what, None)?.is_some())
    })?;
    define(lua, table, "number", |lua, (who, what): (ThingRef, Value)| {
        Ok(number_of(lua, who, what, Some(0.0))?.unwrap_or(0.0))
    })?;
    define(lua, table, "grant", |lua, (ThingRef(who), what, number): (ThingRef, Value, Value)| {
        let (catalogue, holding) = holding(lua, what, amount(lua, number)?)?;
        change(lua, |turn| {
            turn.grant(who, catalogue.item(&holding));
            Ok(())
        })
    })?;
    define(lua, table, "revoke", |lua, (ThingRef(who), what): (ThingRef, Value)| {
        let (catalogue, holding) = holding(lua, what, Some(0.0))?;
        change(lua, |turn| {
            turn.revoke(who, &catalogue.item(&holding).key);
            Ok(())
        })
    })?;
    define(lua, table, "meets", meets)?;
    table.set_readonly(true);
    lua.globals().set("rulebook", table)
}

/// Whether someone meets a line or an entry's prerequisites and, if not, what they lack.
fn meets(
    lua: &Lua,
    (ThingRef(who), what): (ThingRef, Value),
) -> mlua::Result<(bool, Option<String>)> {
    let catalogue = catalogue(lua)?;
    let tree = match what.as_string().map(mlua::LuaString::to_string_lossy) {
        Some(line) => {
            catalogue.tree(&line).ok_or_else(|| Error::runtime("that is no prerequisite line"))?
        }
        None => {
            let entry = catalogue.entry(lua.unpack::<ThingRef>(what)?.0);
            let Some(tree) = entry.and_then(|entry| catalogue.book.prerequisites(entry)) else {
                return Ok((entry.is_some(), None));
            };
            Rc::new(tree.clone())
        }
    };
    Ok(match read(lua, |state| catalogue.check(&state.sheet(who), &tree))? {
        Verdict::Met => (true, None),
        Verdict::Unmet(rest) | Verdict::Unknown(rest) => (false, Some(rest.wording())),
    })
}

/// The slot that `{ entry = "spell" }` or `{ entry = true }` declares.
pub(super) fn entry_slot(options: &Options<'_>) -> Option<Slot> {
    let site = options.site;
    let Ok(catalogue) = catalogue(&site.lua) else {
        let error = site.diagnostic("no-rulebook", "a slot for an entry needs a rulebook");
        site.report(error.help("name its folder under `[world]`: `rulebook = \"rules\"`"));
        return None;
    };
    let kind = match options.value("entry") {
        Value::Boolean(true) => None,
        _ => options.required("entry"),
    };
    let taxonomy = catalogue.book.rules().taxonomy();
    if let Some(kind) = &kind
        && taxonomy.find(kind).is_none()
    {
        let error = site.diagnostic("unknown-kind", format!("the rulebook has no kind `{kind}`"));
        let known = taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str());
        site.report(suggesting(error, kind, known));
    }
    Some(rulebook::slot(kind.as_deref(), options.is("known")))
}
