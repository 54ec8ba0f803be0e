//! Finding a world's files, and showing what is wrong with them.

use std::path::Path;

use truename::names::Diagnostic;
use truename_world::{Game, Sources};

use crate::failure::{self, Failure};

macro_rules! built_in {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../../../examples/gannet-light/", $file)))),*]
    };
}

/// The world in a folder, or the built-in game.
pub fn sources(path: Option<&Path>) -> Sources {
    let files = built_in![
        "beacon.luau",
        "boat.luau",
        "clock.luau",
        "dark.luau",
        "dizzy.luau",
        "fishing.luau",
        "hints.luau",
        "keeper.luau",
        "lore.luau",
        "shop.luau",
        "things.toml",
        "world.toml",
        "../saltwick-rules/rulebook.toml",
        "../saltwick-rules/deep-water.md",
        "../saltwick-rules/harbour-book.md",
        "../saltwick-rules/wreckers.md"
    ];
    path.map_or_else(|| Sources::from_iter(files), Sources::read)
}

pub fn load(sources: &Sources) -> Result<Game, Failure> {
    match Game::load(sources) {
        Ok(loaded) => {
            show(sources, &loaded.warnings);
            Ok(loaded.game)
        }
        Err(diagnostics) => {
            show(sources, &diagnostics);
            Err(Failure::Reported)
        }
    }
}

pub fn show(sources: &Sources, diagnostics: &[Diagnostic]) {
    failure::show(diagnostics, |diagnostic| sources.render(diagnostic, true));
}
