//! Declaring menus.

use mlua::{Lua, Table, Value};
use truename::command::Outcome;

use super::host::{declare_in_game, define};
use super::options::{CallSite, Options, items};
use super::pending::Wanted;
use crate::engine::{Effect, Menu, MenuOption};

const LEAVING_KEYS: [&str; 3] = ["leave", "bye", "goodbye"];

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    define(lua, &lua.globals(), "menu", declare)
}

fn declare(lua: &Lua, table: Table) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    let menu = Options::new(site, table, "a menu", &["name", "prompt", "options", "leave"]);
    let Some(name) = menu.required("name") else { return Ok(()) };
    let prompt = site.text_or_handler("`prompt`", menu.value("prompt"));
    let mut options = Vec::new();
    for value in items(menu.value("options")) {
        if let Some(table) = site.convert("an option", value) {
            options.push(read_option(site, table)?);
        }
    }
    let can_be_left = menu.value("leave") != Value::Boolean(false);
    let leaving_text = if can_be_left { menu.get::<String>("leave") } else { None };
    declare_in_game(lua, |game| {
        if game.menu_names().any(|other| other == name) {
            let message = format!("the menu `{name}` is declared twice");
            return site.report(site.diagnostic("duplicate-id", message));
        }
        if can_be_left {
            let text =
                leaving_text.unwrap_or_else(|| game.wording_mut().fill("menu-leave", |_| None));
            options.push(leaving_option(text, &options));
        }
        game.declare_menu(&name, Menu { prompt, options });
    })
}

fn read_option(site: &CallSite, table: Table) -> mlua::Result<MenuOption> {
    let keys = ["text", "keys", "condition", "reply", "run", "next", "close"];
    let option = Options::new(site, table, "an option", &keys);
    let steps = ["reply", "run"].map(|key| site.text_or_handler(key, option.value(key)));
    let next = option.get::<String>("next");
    if let Some(next) = &next {
        site.want(Wanted::Menu, next)?;
    }
    let closes = option.is("close") || next.is_some();
    let effect = Effect::new(move |turn| {
        // First, so that a menu which its handler opens is not the one to be closed.
        if closes {
            turn.close_menu();
        }
        let worst = steps.iter().flatten().map(|step| step.run(turn)).min();
        if let Some(next) = &next {
            turn.open_menu(next);
        }
        worst.unwrap_or(Outcome::Done)
    });
    Ok(MenuOption {
        text: option.required("text").unwrap_or_default(),
        keys: option.texts("keys"),
        condition: option.condition("condition"),
        effect,
    })
}

/// It has whichever of the usual keys the `others` do not.
fn leaving_option(text: String, others: &[MenuOption]) -> MenuOption {
    let mut keys = Vec::from(LEAVING_KEYS.map(str::to_owned));
    keys.retain(|key| others.iter().all(|option| !option.keys.contains(key)));
    let effect = Effect::new(|turn| {
        turn.close_menu();
        turn.reply("menu-left")
    });
    MenuOption { text, keys, condition: None, effect }
}
