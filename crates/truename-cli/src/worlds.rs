//! Finding a world's files, and showing what is wrong with them.

use std::path::{Path, PathBuf};

use truename::names::{Diagnostic, fold};
use truename_world::{Game, Loaded, Sources};

use crate::failure::{self, Failure};

/// The world in a folder, or the built-in game.
pub fn sources(path: Option<&Path>) -> Sources {
    path.map_or_else(|| Sources::from_iter(truename_examples::GANNET_LIGHT), Sources::read)
}

pub fn load(sources: &Sources) -> Result<Game, Failure> {
    loaded(sources).map(|loaded| loaded.game)
}

/// It shows any mistakes and warnings.
pub fn loaded(sources: &Sources) -> Result<Loaded, Failure> {
    match Game::load(sources) {
        Ok(loaded) => {
            show(sources, &loaded.warnings);
            Ok(loaded)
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
