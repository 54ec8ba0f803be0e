//! A save as a file to download: a snapshot's JSON, with the game's IFID added.

use serde_json::Value;
use truename_world::{Game, Snapshot, StoreFault};

const OF_ANOTHER_GAME: &str = "it is a save of another game";

pub fn write(game: &Game) -> String {
    let mut file: Value =
        serde_json::from_str(&game.state().snapshot().to_json()).unwrap_or_default();
    file["ifid"] = game.about().ifid.as_str().into();
    file.to_string()
}

/// The error is for the player.
pub fn read(game: &Game, text: &str) -> Result<Snapshot, String> {
    if text.starts_with("SQLite format") {
        return Err(
            "it is not from a web page. A terminal's saves load only in a terminal".to_owned()
        );
    }
    let snapshot = Snapshot::from_json(text).and_then(|saved| saved.of_world(game.world_id()));
    let snapshot = snapshot.map_err(|fault| match fault {
        StoreFault::OtherWorld(_) => OF_ANOTHER_GAME.to_owned(),
        fault => fault.to_string(),
    })?;
    // Two authors may well give their worlds the same id.
    let file: Value = serde_json::from_str(text).unwrap_or_default();
    let (theirs, ours) = (file["ifid"].as_str().unwrap_or_default(), &game.about().ifid);
    if !theirs.is_empty() && !ours.is_empty() && theirs != ours {
        return Err(OF_ANOTHER_GAME.to_owned());
    }
    Ok(snapshot)
}
