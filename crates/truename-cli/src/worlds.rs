//! Finding a world's files, and showing what is wrong with them.

use std::path::Path;

use truename::names::Diagnostic;
use truename_world::{Game, Sources};

use crate::failure::{Failure, warn};

/// More diagnostics than this would scroll the first out of sight.
const MOST_SHOWN: usize = 200;

/// The world in a folder, or the built-in game.
pub fn sources(path: Option<&Path>) -> Sources {
    let built_in = || {
        Sources::from_iter([("world.toml", include_str!("../../../examples/boathouse/world.toml"))])
    };
    path.map_or_else(built_in, Sources::read)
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

fn show(sources: &Sources, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics.iter().take(MOST_SHOWN) {
        warn(&format!("{}\n", sources.render(diagnostic, true)));
    }
    if diagnostics.len() > MOST_SHOWN {
        warn(&format!("and {} more", diagnostics.len() - MOST_SHOWN));
    }
}
