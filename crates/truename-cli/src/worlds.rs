//! Finding a world's files, and showing what is wrong with them.

use std::path::{Path, PathBuf};

use truename::names::{Diagnostic, fold};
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
        "tide.luau",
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

/// This world's place in one part of the user's data folder. A world's id is its author's text, so
/// only its letters and digits are used.
pub fn data_path(game: &Game, part: &str) -> PathBuf {
    let id = fold(game.world_id());
    let words = id.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    dirs::data_dir().unwrap_or_default().join("truename").join(part).join(name)
}
