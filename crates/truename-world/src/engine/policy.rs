//! Where solo and served play differ: what they tell the engine, and what it hands to them.

use std::rc::Rc;
use std::time::Duration;

use truename::command::{Command, CommandSet, Outcome, SystemCommand};

use super::{Effect, Game, HostRequest, Turn};
use crate::state::ThingId;

/// The name of the set that is in force once the story is over.
const ENDED: &str = "the end";

/// The real time since any fixed moment. It only limits work; the world's own time is its state's.
pub(crate) type Clock = Rc<dyn Fn() -> Duration>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    /// Whether some higher layer commits the journal. If not, it is dropped after each reply.
    pub keeps_journal: bool,
    /// No more of a line's calls are begun after this long.
    pub longest_line: Option<Duration>,
    /// No more timers are begun after this long. The rest wait for the next `advance`.
    pub longest_advance: Option<Duration>,
    /// A line pauses between commands once it has told any other player more bytes than this.
    pub most_told_at_once: Option<usize>,
    /// Whether `explain` shows the names of sets only to staff.
    pub hides_sets: bool,
    /// The id of the message that says that the story is over, unless it can never be.
    pub ending: Option<&'static str>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            keeps_journal: false,
            longest_line: None,
            longest_advance: None,
            most_told_at_once: None,
            hides_sets: false,
            ending: Some("ended"),
        }
    }
}

/// Something that a command wants done to the game as a whole, once its call is over.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// With the name that was typed.
    Save(String),
    Restore(String),
    Restart,
    Undo,
    /// Start or stop keeping a transcript.
    Script(bool),
    Quit,
    /// On a server: ask whether they are sure, and if so run this line.
    Confirm(String),
    Host(HostRequest),
}

/// A menu with no options, which answers every line by saying that the story is over.
pub(super) fn ending_set() -> CommandSet<Effect> {
    let remind = Effect::new(|turn| {
        turn.take_no_time();
        turn.refuse(turn.game.policy.ending.unwrap_or("ended"))
    });
    let fallbacks = [SystemCommand::NoMatch, SystemCommand::NoInput]
        .map(|which| Command::system(which).runs(remind.clone()));
    fallbacks.into_iter().fold(CommandSet::menu(ENDED), CommandSet::with)
}

impl Game {
    /// When work that may take so long, and that starts now, must stop.
    pub(super) fn deadline_in(&self, longest: Option<Duration>) -> Option<Duration> {
        longest.map(|longest| (self.clock)() + longest)
    }

    pub(super) fn is_past(&self, deadline: Option<Duration>) -> bool {
        deadline.is_some_and(|deadline| (self.clock)() > deadline)
    }

    /// Whether the story has ended for a player.
    #[doc(hidden)]
    pub fn is_over_for(&self, player: ThingId) -> bool {
        self.state.sets(player).any(|set| set == ENDED)
    }
}

impl Turn<'_> {
    /// Only a command that a player typed can ask, so that no script can reach their files.
    pub(crate) fn request(&mut self, request: Request) -> Outcome {
        if !self.is_typed() {
            return self.refuse("unavailable");
        }
        self.take_no_time();
        self.game.progress.request = Some(request);
        Outcome::Done
    }

    /// Ends the actor's play, after asking if that would lose progress.
    pub fn quit(&mut self) -> Outcome {
        self.request(Request::Quit)
    }

    /// Ends the story for the actor, who can then only undo, restore, restart or quit. On a server,
    /// where none of those would help, play goes on.
    pub fn end_story(&mut self) {
        let Some(message) = self.game.policy.ending else { return };
        let player = self.player();
        self.add_set(player, ENDED);
        self.game.progress.takes_time = false;
        self.tell_to(player, message);
    }
}
