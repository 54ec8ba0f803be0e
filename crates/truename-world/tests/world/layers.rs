//! The crate's layers, as `docs/architecture.md` draws them.

use std::fs;
use std::path::{Path, PathBuf};

/// From the lowest. A module may use those of earlier rows, and no others.
const LAYERS: [&[&str]; 8] = [
    &["sources", "suggest"],
    &["state"],
    &["engine", "store"],
    &["verbs", "rulebook", "staff"],
    &["script"],
    &["load", "saving"],
    &["solo", "served"],
    &["check", "map", "transcript"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

/// The ways in which a file reaches outside its module, to where it may not. `path` is from `src`.
fn faults(path: &Path, text: &str) -> Vec<String> {
    let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
    let own = layer(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
    let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
    let mut faults = Vec::new();
    // A link in a comment may point anywhere. A file's own tests come last, and are a module deeper.
    let code = text.split("#[cfg(test)]").next().unwrap().lines();
    for line in code.filter(|line| !line.trim_start().starts_with("//")) {
        for rest in line.split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
            // What the crate's root exports could be from any layer, so it is refused too.
            if used != Some(module) && used.and_then(layer).is_none_or(|other| other >= own) {
                faults.push(format!("{}: {}", path.display(), line.trim()));
            }
        }
        if line.contains(&"super::".repeat(depth)) {
            faults.push(format!("{}: {}", path.display(), line.trim()));
        }
    }
    faults
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        (path.strip_prefix(&root).unwrap().to_owned(), fs::read_to_string(&path).unwrap())
    };
    files_in(&root).into_iter().filter(|path| *path != root.join("lib.rs")).map(read).collect()
}

#[test]
fn no_layer_imports_from_one_beside_or_above_it() {
    let sources = sources();
    let found: Vec<String> = sources.iter().flat_map(|(path, text)| faults(path, text)).collect();
    assert!(sources.len() > 50 && found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_way_of_reaching_upward_would_be_caught() {
    for (path, line) in [
        ("state/thing.rs", "use crate::engine::Game;"),
        ("store/json.rs", "use crate::engine::Game;"),
        ("engine/line.rs", "let set = crate::verbs::stock_sets();"),
        ("engine/line.rs", "use crate::Solo;"),
        ("engine/line.rs", "use crate::{state, solo};"),
        ("engine/line.rs", "use super::super::solo;"),
        ("engine/mod.rs", "use super::solo;"),
    ] {
        assert_eq!(faults(Path::new(path), line).len(), 1, "{line}");
    }
}

#[test]
fn the_crate_starts_no_thread_and_asks_the_system_only_where_a_host_can_do_without() {
    for (path, text) in sources() {
        let may_use_files =
            path.starts_with("store/sqlite") || path == Path::new("sources/folder.rs");
        assert!(!text.contains("thread::"), "{}", path.display());
        assert!(may_use_files || !text.contains("fs::"), "{}", path.display());
        assert!(
            path == Path::new("load/mod.rs") || !text.contains("Instant"),
            "{}",
            path.display()
        );
    }
}
