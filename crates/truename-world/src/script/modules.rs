//! Running each script once, whether it is at the top of the folder or is required by another.

use mlua::{Lua, Value};

use super::host::{self, Host};

/// `require("./lib/name")`: a script in the world's folder, relative to the one that asks.
pub(super) fn require(lua: &Lua, path: &str) -> mlua::Result<Value> {
    let caller = host::position(lua).map(|(file, _)| file).unwrap_or_default();
    let mut parts: Vec<&str> = caller.split('/').collect();
    parts.pop();
    let outside = || mlua::Error::runtime(format!("`{path}` is outside the world's folder"));
    if path.starts_with(['/', '\\', '@', '~']) || path.contains(':') {
        return Err(outside());
    }
    for part in path.trim_end_matches(".luau").split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            name => parts.push(name),
        }
    }
    if Host::of(lua)?.loading.borrow().is_none() {
        return Err(mlua::Error::runtime(
            "`require` belongs at the top of a script, not in a handler",
        ));
    }
    run_module(lua, &format!("{}.luau", parts.join("/")))
}

pub(super) fn run_module(lua: &Lua, file: &str) -> mlua::Result<Value> {
    let host = Host::of(lua)?;
    match host.with_loading(|loading| loading.modules.get(file).cloned())? {
        Some(Some(result)) => return Ok(result),
        Some(None) => {
            return Err(mlua::Error::runtime(format!("`{file}` requires itself, directly or not")));
        }
        None => {}
    }
    let source = host
        .with_loading(|loading| loading.scripts.get(file).map(|(_, prepared)| prepared.clone()))?;
    let source = source
        .ok_or_else(|| mlua::Error::runtime(format!("there is no working script `{file}`")))?;
    host.with_loading(|loading| loading.modules.insert(file.to_owned(), None))?;
    let result = lua
        .load(source)
        .set_name(format!("={file}"))
        .set_mode(mlua::chunk::ChunkMode::Text)
        .call::<Value>(());
    host.with_loading(|loading| {
        loading.modules.insert(file.to_owned(), Some(result.clone().unwrap_or_default()))
    })?;
    result
}
