//! What a line gave rise to.

use truename::command::Object;

use super::{Passage, Styled};
use crate::state::ThingId;

/// How a line ended: the outcome of its last command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineOutcome {
    /// There was no line; this is the start of the game.
    Opening,
    /// It was carried out.
    #[default]
    Done,
    /// It was understood, but nothing came of it.
    Refused,
    /// A question awaits an answer.
    Asked,
    /// No command has that name.
    UnknownVerb,
    /// The verb is known, but the rest was not understood.
    NotUnderstood,
}

impl LineOutcome {
    /// Its name in JSON: `unknown_verb`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Done => "done",
            Self::Refused => "refused",
            Self::Asked => "asked",
            Self::UnknownVerb => "unknown_verb",
            Self::NotUnderstood => "not_understood",
        }
    }
}

/// One call that a line made. Things are given by their ids in the world's files, which outlast an
/// `undo` or a `restore` later in the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallRecord {
    /// The command's key.
    pub command: String,
    /// Its first object.
    pub direct: Option<Object<String>>,
    /// Its second object.
    pub indirect: Option<Object<String>>,
    /// Whether it was a needed step, which the player did not type.
    pub implied: bool,
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HostRequest {
    /// Read the world's files again.
    Reload,
    /// Disconnect this character's player.
    Boot(ThingId),
    /// Disconnect this character's player, and then delete them.
    Delete(ThingId),
    /// Disconnect any player who is now banned.
    ReviewPlayers,
    /// Change the password of the actor's player. The line must not be shown or kept.
    ChangePassword {
        /// What followed the command: the old and new passwords, or nothing if they are to be
        /// asked.
        arguments: String,
    },
    /// Go on with the line, once other players have had time to read.
    Resume,
}

/// Why and how a player was told something by a line that was not their own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// Who typed the line, or started the timer.
    pub player: ThingId,
    /// Whether the text may hold words that they wrote.
    pub is_speech: bool,
    /// The text's emphasis and colours.
    #[doc(hidden)]
    pub styles: Vec<Styled>,
}

/// The result of one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// What the actor is told.
    pub passages: Vec<Passage>,
    /// How it ended.
    pub outcome: LineOutcome,
    /// The calls that it made, in order.
    #[doc(hidden)]
    pub calls: Vec<CallRecord>,
    /// The answers on offer, if a question asks which.
    pub choices: Vec<String>,
    /// The command that `yes` would run, if one was offered.
    pub offer: Option<String>,
    /// What other players are told, in order.
    pub heard: Vec<(ThingId, String)>,
    /// For each of those, why.
    #[doc(hidden)]
    pub causes: Vec<Cause>,
    /// The staff commands that it carried out, as they were typed.
    #[doc(hidden)]
    pub staff_actions: Vec<String>,
    /// For the author: what scripts printed, and why any of them failed.
    pub notes: Vec<String>,
    /// Whether a script failed.
    pub script_failed: bool,
    /// Whether the game was restored, restarted or reloaded. If so, every [`ThingId`] but the
    /// player's must be [found](crate::State::find) again.
    #[doc(hidden)]
    pub renumbered: bool,
    /// Whether the actor has stopped playing.
    pub quit: bool,
    /// What the line asked the host to do.
    #[doc(hidden)]
    pub request: Option<HostRequest>,
}

impl Reply {
    /// The passages as one text.
    pub fn text(&self) -> String {
        self.passages.iter().map(|passage| passage.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}
