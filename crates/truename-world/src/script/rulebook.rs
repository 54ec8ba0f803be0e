//! The `rulebook` table, and slots that take entries.

use std::rc::Rc;

use mlua::{Error, Lua, Value};
use truename::command::Slot;
use truename::rules::{Origin, Query, Verdict};
use truename_books::internal::Holding;

use super::actions::add;
use super::budget::CHANGE;
use super::host::Host;
use super::options::Options;
use super::things::{Thing, read};
use crate::rulebook::{self, Catalogue};
use crate::state::Rulebook;
use crate::suggest::suggesting;

/// Steps charged for parsing a name or a line.
const LOOK_UP: usize = 500;

fn catalogue(lua: &Lua) -> mlua::Result<Rc<Catalogue>> {
    Host::of(lua)?.budget.spend(LOOK_UP)?;
    let missing = || Error::runtime("this world has no rulebook; name one under `[world]`");
    lua.app_data_ref::<Rc<Catalogue>>().map(|own| Rc::clone(&own)).ok_or_else(missing)
}

/// An entry, its id or its name. With a number, a name may be that of a number alone.
fn holding(lua: &Lua, what: Value, number: Option<f64>) -> mlua::Result<(Rc<Catalogue>, Holding)> {
    let catalogue = catalogue(lua)?;
    let (book, rules) = (&catalogue.book, catalogue.book.rules());
    let whole = |entry| Holding::Entry { entry, choice: None, number };
    let holding = match what.as_string().map(mlua::LuaString::to_string_lossy) {
        Some(name) => match rules
            .with_id(&name)
            .or_else(|| rules.search(&Query::new(&name)).resolution.found())
        {
            Some(entry) => whole(entry),
            None => book.holding(&name, number, Origin::default()).map_err(Error::runtime)?,
        },
        None => {
            let entry = catalogue.entry(lua.unpack::<Thing>(what)?.0);
            whole(entry.ok_or_else(|| Error::runtime("that thing is no entry of the rulebook"))?)
        }
    };
    Ok((catalogue, holding))
}

/// A number, a rank such as `"expert"`, or nil.
fn amount(lua: &Lua, value: Value) -> mlua::Result<Option<f64>> {
    match (lua.unpack::<Option<f64>>(value.clone()), value.as_string()) {
        (Ok(Some(number)), _) if !number.is_finite() => {
            Err(Error::runtime("a number must be finite"))
        }
        (Err(_), Some(rank)) => {
            catalogue(lua)?.book.rank(&rank.to_string_lossy()).map(Some).map_err(Error::runtime)
        }
        (number, _) => number,
    }
}

/// A character's number for something, if they have it. With `number`, it may be a number alone.
fn number_of(
    lua: &Lua,
    Thing(who): Thing,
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
    add(lua, table, "find", |lua, name: Value| match holding(lua, name, None)? {
        (catalogue, Holding::Entry { entry, .. }) => Ok(Thing(catalogue.thing(entry))),
        (_, Holding::Number { name, .. }) => {
            Err(Error::runtime(format!("no entry is called `{name}`")))
        }
    })?;
    add(lua, table, "has", |lua, (who, what): (Thing, Value)| {
        Ok(number_of(lua, who, what, None)?.is_some())
    })?;
    add(lua, table, "number", |lua, (who, what): (Thing, Value)| {
        Ok(number_of(lua, who, what, Some(0.0))?.unwrap_or(0.0))
    })?;
    add(lua, table, "grant", |lua, (Thing(who), what, number): (Thing, Value, Value)| {
        let (catalogue, holding) = holding(lua, what, amount(lua, number)?)?;
        Host::of(lua)?.with_turn(CHANGE, |turn| {
            turn.grant(who, catalogue.item(&holding));
            Ok(())
        })
    })?;
    add(lua, table, "revoke", |lua, (Thing(who), what): (Thing, Value)| {
        let (catalogue, holding) = holding(lua, what, Some(0.0))?;
        Host::of(lua)?.with_turn(CHANGE, |turn| {
            turn.revoke(who, &catalogue.item(&holding).key);
            Ok(())
        })
    })?;
    add(lua, table, "meets", meets)?;
    table.set_readonly(true);
    lua.globals().set("rulebook", table)
}

/// Whether someone meets a line or an entry's prerequisites and, if not, what they lack.
fn meets(lua: &Lua, (Thing(who), what): (Thing, Value)) -> mlua::Result<(bool, Option<String>)> {
    let catalogue = catalogue(lua)?;
    let tree = match what.as_string().map(mlua::LuaString::to_string_lossy) {
        Some(line) => {
            catalogue.tree(&line).ok_or_else(|| Error::runtime("that is no prerequisite line"))?
        }
        None => {
            let entry = catalogue.entry(lua.unpack::<Thing>(what)?.0);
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
pub(super) fn slot(options: &Options<'_>) -> Option<Slot> {
    let site = options.site;
    let Ok(catalogue) = catalogue(&site.lua) else {
        let fault = site.diagnostic("no-rulebook", "a slot for an entry needs a rulebook");
        site.report(fault.help("name its folder under `[world]`: `rulebook = \"rules\"`"));
        return None;
    };
    let taxonomy = catalogue.book.rules().taxonomy();
    let kind = (options.value("entry") != Value::Boolean(true))
        .then(|| options.required("entry"))
        .flatten();
    if let Some(kind) = kind.as_ref().filter(|kind| taxonomy.find(kind).is_none()) {
        let fault = site.diagnostic("unknown-kind", format!("the rulebook has no kind `{kind}`"));
        site.report(suggesting(
            fault,
            kind,
            taxonomy.kinds().map(|kind| taxonomy.get(kind).name.as_str()),
        ));
    }
    Some(rulebook::slot(kind.as_deref(), options.is("known")))
}
