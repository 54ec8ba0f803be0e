//! Reading a world from a folder. Nothing else in loading touches the disk, but for a rulebook.
//!
//! ```text
//! world.toml, rooms.toml      read: every TOML file at the top
//! game.luau, lib/doors.luau   read: every script, at the top or below it
//! help/magic.md               read: every Markdown file under `help`
//! old.lua                     not run, with a warning
//! old/rooms.toml, notes.md, truename.d.luau, .game.luau    no part of the world
//! ```

use std::path::Path;
use std::{fs, io};

use truename::names::Diagnostic;

use super::{HELP_FOLDER, MAIN_FILE, Sources, has_extension};

/// A larger file is refused unread, since parsing it would take many times its size in memory.
const LARGEST_FILE: u64 = 64 << 20;

/// Scripts are looked for this many folders down, so that some large tree of other files in a
/// world's folder is not searched through.
const DEEPEST_FOLDER: usize = 4;

impl Sources {
    /// Reads a world's folder, or the folder of its `world.toml`. What cannot be read is reported
    /// when the world is loaded.
    pub fn read(path: &Path) -> Self {
        let folder = folder_of(path);
        let mut sources = Self {
            folder: folder.display().to_string(),
            is_on_disk: true,
            #[cfg(feature = "rulebooks")]
            open_rulebook: Some(super::rulebook::on_disk),
            ..Self::default()
        };
        let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        match file_names(listed) {
            Ok(names) => {
                for name in names {
                    sources.read_file(&folder.join(&name), name);
                }
            }
            Err(error) => {
                let message = format!("cannot read this folder: {error}");
                let help = format!("a world is a folder that holds a `{MAIN_FILE}`");
                sources.diagnostics.push(Diagnostic::error("unreadable", "", message).help(help));
            }
        }
        let path = path.to_owned();
        sources.reloaded_by(move || Self::read(&path))
    }

    fn read_file(&mut self, path: &Path, name: String) {
        if has_extension(&name, "lua") {
            let warning =
                Diagnostic::error("not-luau", &name, "this script is not run").as_warning();
            self.diagnostics.push(warning.help("rename it to end in `.luau`"));
            return;
        }
        let bytes = match read_unless_too_large(path) {
            Ok(bytes) => bytes,
            Err(error) => {
                let message = format!("cannot read this file: {error}");
                self.diagnostics.push(Diagnostic::error("unreadable", &name, message));
                return;
            }
        };
        // A byte order mark, if there is one, overrides the encoding.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        // UTF-16 with no mark may be sound UTF-8, but it has zeros in it.
        let signs: &[char] = if is_malformed { &['\u{fffd}', '\0'] } else { &['\0'] };
        if let Some(at) = text.find(signs) {
            let error =
                Diagnostic::error("encoding", &name, "this file is not in UTF-8").at(at..at);
            self.diagnostics.push(error.help("save it again with the encoding set to UTF-8"));
        }
        self.files.push((name, text.into()));
    }
}

fn folder_of(path: &Path) -> &Path {
    let is_main_file = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE));
    match path.parent() {
        Some(folder) if is_main_file => folder,
        _ => path,
    }
}

fn read_unless_too_large(path: &Path) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.len() > LARGEST_FILE {
        let limit = LARGEST_FILE >> 20;
        return Err(io::Error::other(format!("it is over the limit of {limit} MiB")));
    }
    fs::read(path)
}

/// The world's files by their paths from its folder, in order.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let root = folder.canonicalize()?;
    let mut names = Vec::new();
    let mut prefixes = vec![String::new()];
    while let Some(prefix) = prefixes.pop() {
        for entry in fs::read_dir(folder.join(&prefix))? {
            let entry = entry?;
            let own = entry.file_name().to_string_lossy().into_owned();
            // Editors' lock files and macOS's `._` files are no part of the world.
            if own.starts_with(['.', '~']) {
                continue;
            }
            let name = format!("{prefix}{own}");
            if entry.file_type()?.is_dir() {
                if name.matches('/').count() < DEEPEST_FOLDER {
                    prefixes.push(name + "/");
                }
            } else if is_a_worlds_file(&name, &entry.path(), &root)? {
                names.push(name);
            }
        }
        // A folder that is no world, such as a home folder, is not searched.
        if !names.iter().any(|name| name.eq_ignore_ascii_case(MAIN_FILE)) {
            return Ok(Vec::new());
        }
    }
    names.sort();
    Ok(names)
}

/// `name` is the file's path from `root`, which is the real path of the world's folder.
fn is_a_worlds_file(name: &str, path: &Path, root: &Path) -> io::Result<bool> {
    let top_folder = name.split_once('/').map(|(top, _)| top);
    let is_script = has_extension(name, "luau") && !name.ends_with(".d.luau");
    let is_help = has_extension(name, "md")
        && top_folder.is_some_and(|top| top.eq_ignore_ascii_case(HELP_FOLDER));
    if !is_script && !is_help {
        let is_wanted = has_extension(name, "toml") || has_extension(name, "lua");
        return Ok(top_folder.is_none() && is_wanted && path.is_file());
    }
    // Through a link, a world could show its players the text of any file.
    if !path.canonicalize().is_ok_and(|real| real.starts_with(root)) {
        return Err(io::Error::other(format!(
            "`{name}` is a link to nothing, or to a file outside it"
        )));
    }
    Ok(path.is_file())
}
