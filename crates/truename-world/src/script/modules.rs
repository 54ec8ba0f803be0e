//! Running each script once, whether it is at the top of the folder or is required by another.

use mlua::chunk::ChunkMode;
use mlua::{Error, Lua, Value};

use super::host::{self, Host};

/// `require("./lib/name")`: a script in the world's folder, relative to the one that asks.
pub(super) fn require(lua: &Lua, path: &str) -> mlua::Result<Value> {
    let (caller, _) = host::position(lua).unwrap_or_default();
    let Some(file) = resolve(&caller, path) else {
        return Err(Error::runtime(format!("`{path}` is outside the world's folder")));
    };
    if Host::of(lua)?.loading.borrow().is_none() {
        return Err(Error::runtime("`require` belongs at the top of a script, not in a handler"));
    }
    run_module(lua, &file)
}

/// The file that a path in the script `caller` names. `None` if that is outside the world's folder.
fn resolve(caller: &str, path: &str) -> Option<String> {
    // A root, one of Luau's aliases, a home folder or a drive.
    if path.starts_with(['/', '\\', '@', '~']) || path.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = caller.split('/').collect();
    parts.pop();
    for part in path.trim_end_matches(".luau").split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            name => parts.push(name),
        }
    }
    Some(format!("{}.luau", parts.join("/")))
}

/// Runs a script, unless it has been run, and returns its result.
pub(super) fn run_module(lua: &Lua, file: &str) -> mlua::Result<Value> {
    let host = Host::of(lua)?;
    match host.with_loading(|loading| loading.modules.get(file).cloned())? {
        Some(Some(result)) => return Ok(result),
        Some(None) => {
            return Err(Error::runtime(format!("`{file}` requires itself, directly or not")));
        }
        None => {}
    }
    let source =
        host.with_loading(|loading| Some(loading.scripts.get(file)?.instrumented.clone()))?;
    let Some(source) = source else {
        return Err(Error::runtime(format!("there is no working script `{file}`")));
    };
    host.with_loading(|loading| loading.modules.insert(file.to_owned(), None))?;
    let chunk = lua.load(source).set_name(format!("={file}")).set_mode(ChunkMode::Text);
    let result = chunk.call::<Value>(());
    // One that failed counts as nil, so that its error is reported only once.
    let value = result.clone().unwrap_or_default();
    host.with_loading(|loading| loading.modules.insert(file.to_owned(), Some(value)))?;
    result
}
