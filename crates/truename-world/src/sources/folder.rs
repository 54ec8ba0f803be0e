//! Reading a world from a folder. Nothing else in loading touches the disk, but for a rulebook.

use std::path::Path;
use std::{fs, io};

use truename::names::Diagnostic;

use super::{HELP_FOLDER, MAIN_FILE, Sources, has_extension};

/// A larger file is refused unread.
const LARGEST_FILE: u64 = 64 << 20;

/// Scripts are looked for this many folders down.
const DEEPEST_FOLDER: usize = 4;

impl Sources {
    /// Reads a world's folder, or the folder of its `world.toml`. What cannot be read is reported
    /// when the world is loaded.
    pub fn read(path: &Path) -> Self {
        let is_main_file =
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE));
        let folder = path.parent().filter(|_| is_main_file).unwrap_or(path);
        let mut sources = Self {
            folder: folder.display().to_string(),
            is_on_disk: true,
            #[cfg(feature = "rulebooks")]
            open_rulebook: Some(super::rulebook::on_disk),
            ..Self::default()
        };
        let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        match file_names(listed) {
            Ok(names) => names.iter().for_each(|name| sources.read_file(&folder.join(name), name)),
            Err(error) => {
                let fault = Diagnostic::error(
                    "unreadable",
                    "",
                    format!("cannot read this folder: {error}"),
                );
                sources
                    .faults
                    .push(fault.help(format!("a world is a folder that holds a `{MAIN_FILE}`")));
            }
        }
        let path = path.to_owned();
        sources.reloaded_by(move || Self::read(&path))
    }

    fn read_file(&mut self, path: &Path, name: &str) {
        let fault = |id, message: String| Diagnostic::error(id, name, message);
        if has_extension(name, "lua") {
            return self.faults.push(
                fault("not-luau", "this script is not run".to_owned())
                    .help("rename it to end in `.luau`")
                    .as_warning(),
            );
        }
        let bytes = fs::metadata(path).and_then(|file| match file.len() {
            ..=LARGEST_FILE => fs::read(path),
            _ => {
                Err(io::Error::other(format!("it is over the limit of {} MiB", LARGEST_FILE >> 20)))
            }
        });
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(error) => {
                return self
                    .faults
                    .push(fault("unreadable", format!("cannot read this file: {error}")));
            }
        };
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if let Some(at) =
            text.find(['\u{fffd}', '\0']).filter(|&at| malformed || text[at..].starts_with('\0'))
        {
            let fault = fault("encoding", "this file is not in UTF-8".to_owned()).at(at..at);
            self.faults.push(fault.help("save it again with the encoding set to UTF-8"));
        }
        self.files.push((name.to_owned(), text.into()));
    }
}

/// The TOML files in `folder`, the scripts in it and below it, and its help topics.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let root = folder.canonicalize()?;
    let mut names = Vec::new();
    let mut prefixes = vec![String::new()];
    while let Some(prefix) = prefixes.pop() {
        for entry in fs::read_dir(folder.join(&prefix))? {
            let entry = entry?;
            let own = entry.file_name().to_string_lossy().into_owned();
            let name = format!("{prefix}{own}");
            let is_script = has_extension(&own, "luau") && !own.ends_with(".d.luau");
            let top = prefix.split('/').next().unwrap_or_default();
            let is_help = top.eq_ignore_ascii_case(HELP_FOLDER) && has_extension(&own, "md");
            // Editors' lock files and macOS's `._` files are no part of the world.
            if own.starts_with(['.', '~']) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                prefixes.extend(
                    (name.matches('/').count() < DEEPEST_FOLDER).then(|| format!("{name}/")),
                );
            } else if (is_script || is_help)
                && !entry.path().canonicalize().is_ok_and(|real| real.starts_with(&root))
            {
                return Err(io::Error::other(format!(
                    "`{name}` is a link to nothing, or to a file outside it"
                )));
            } else if (is_script
                || is_help
                || (prefix.is_empty()
                    && ["toml", "lua"].iter().any(|sort| has_extension(&own, sort))))
                && entry.path().is_file()
            {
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
