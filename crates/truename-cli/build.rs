//! Takes in the runtime that `scripts/build-runtime` has built, if there is one and it is of this engine.

use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "runtime";

fn main() {
    println!("cargo::rerun-if-changed={FOLDER}");
    println!("cargo::rustc-check-cfg=cfg(has_runtime)");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    // It lists the files that the runtime was built from, and is dated when that build began.
    let list = Path::new(FOLDER).join("sources.txt");
    let Ok(sources) = fs::read_to_string(&list) else { return };
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let mut is_current = true;
    for source in sources.lines().map(|line| root.join(line)) {
        println!("cargo::rerun-if-changed={}", source.display());
        is_current &= modified(&source).is_some_and(|time| Some(time) <= modified(&list));
    }
    if is_current {
        println!("cargo::rustc-cfg=has_runtime");
    }
}
