//! Playing alone: a game with `save`, `restore`, `undo` and `restart`.
//!
//! 1. A line that is a tester's comment, or that answers "Are you sure?", goes no further.
//! 2. Any other is run by the engine, as one step of the `history`.
//! 3. When one of the `commands` makes a request, the line pauses while `requests` deals with it.
//! 4. If a transcript is being kept, `recording` adds the line and its reply.
//!
//! `take rake. restart` takes the rake, and then asks before losing that. A `yes` restarts.

mod commands;
mod history;
mod recording;
mod requests;

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use truename::command::{Completion, Object, Session};
use truename::internal::clean;
use truename::names::fold;

pub(crate) use commands::commands;

use crate::engine::{Effect, Game, LineOutcome, Policy, Reply, Request};
use crate::state::{Mark, Snapshot, ThingId};
use crate::store::{Saves, StoreFault};
use history::History;

/// A [`Game`] with one player, who can save, restore, undo and restart. Before any of those would
/// lose progress, it asks.
///
/// ```
/// use truename_world::{Game, SavesInMemory, Solo, Sources};
///
/// let sources = Sources::from_iter([(
///     "world.toml",
///     r#"
///     world = { title = "Shed", start = "shed" }
///     rooms.shed = { name = "Shed" }
///     things.rake = { name = "a rake", in = "shed" }
///     "#,
/// )]);
/// let game = Game::load(&sources).expect("the world has no mistakes").game;
/// let mut solo = Solo::new(game, SavesInMemory::default());
/// solo.opening();
/// solo.play("take rake");
/// assert_eq!(solo.play("undo").text(), "Undone: take rake");
/// ```
pub struct Solo {
    game: Game,
    saves: Box<dyn Saves>,
    history: History,
    /// The moment at which there was last no progress to lose.
    saved_at: Option<Mark>,
    /// What a "yes" would do.
    confirming: Option<Request>,
    /// The saves that hold this playthrough, which it may therefore overwrite unasked.
    own_saves: HashSet<String>,
    /// Whether a transcript is being kept.
    is_recording: bool,
}

impl fmt::Debug for Solo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solo").field("game", &self.game).finish_non_exhaustive()
    }
}

impl Solo {
    /// Gives a game's [player](Game::player) the commands for playing alone.
    pub fn new(mut game: Game, saves: impl Saves + 'static) -> Self {
        game.policy = Policy { keeps_journal: true, ending: Some("ended-alone"), ..game.policy };
        game.declare_out_of_world(commands());
        Self {
            saved_at: Some(game.state().mark()),
            game,
            saves: Box::new(saves),
            history: History::default(),
            confirming: None,
            own_saves: HashSet::new(),
            is_recording: false,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to be changed between lines.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Starts play: the title, the introduction and the first look around.
    pub fn opening(&mut self) -> Reply {
        let reply = self.game.opening(self.game.player());
        self.begin_history();
        reply
    }

    /// Starts play where it was left off, in place of the [opening](Self::opening). The snapshot
    /// may be from an earlier version of the world.
    ///
    /// # Errors
    /// If it is another world's. The game is then unchanged.
    #[doc(hidden)]
    pub fn resume(&mut self, snapshot: Snapshot) -> Result<Reply, StoreFault> {
        let gone = self.game.restore_state(&snapshot.of_world(self.game.world_id())?);
        self.game.report_missing(&gone);
        self.game.start_running();
        self.game.show_surroundings(self.game.player());
        self.begin_history();
        // The player has no save of it, and so should be asked before it is lost.
        (self.saved_at, self.confirming) = (None, None);
        self.own_saves.clear();
        Ok(Reply { outcome: LineOutcome::Opening, ..self.game.finish_reply() })
    }

    /// Tells it that the host has deleted a save, so that it asks before losing what that held.
    #[doc(hidden)]
    pub fn forget_save(&mut self, name: &str) {
        if self.own_saves.remove(name) {
            self.saved_at = None;
        }
    }

    /// Runs a line as the player typed it.
    pub fn play(&mut self, line: &str) -> Reply {
        let mut reply = self.answer(line);
        self.record(Some(line), &mut reply);
        reply
    }

    fn answer(&mut self, line: &str) -> Reply {
        if self.is_a_comment(line) {
            let is_kept = self.is_recording || self.saves.keeps_every_turn();
            let id = if is_kept { "comment" } else { "comment-not-kept" };
            self.game.remark(id, LineOutcome::Done);
            return self.game.finish_reply();
        }
        // Any line but an answer drops the question, and is run as usual.
        if let Some(request) = self.confirming.take()
            && let Some(is_sure) = yes_or_no(line)
        {
            if is_sure {
                self.carry_out(request);
            } else {
                self.game.remark("confirm-declined", LineOutcome::Done);
            }
        } else {
            let line = self.game.state().without_markup(line);
            self.run_line(&line, |session| session.start(&line));
        }
        self.game.finish_reply()
    }

    /// Runs a command whose objects are already chosen, as [`Game::submit`] does.
    pub fn submit(
        &mut self,
        key: &str,
        direct: Option<Object<ThingId>>,
        indirect: Option<Object<ThingId>>,
    ) -> Reply {
        self.confirming = None;
        self.run_line(key, |session| session.submit(key, direct, indirect));
        self.game.finish_reply()
    }

    /// The words that can finish or follow `line`, which is the text up to the cursor.
    pub fn complete(&mut self, line: &str) -> Completion {
        self.game.complete(self.game.player(), line)
    }

    /// Lets real time pass, and runs the timers that fall due.
    pub fn advance(&mut self, elapsed: Duration) -> Reply {
        let mut reply = self.game.advance(elapsed);
        self.record(None, &mut reply);
        self.history.trim(self.game.state_mut());
        reply
    }

    /// Runs one line's worth of play, as one step for `undo`.
    fn run_line(&mut self, typed: &str, start: impl FnOnce(&mut Session<ThingId, Effect>)) {
        self.history.begin_line(self.game.state(), typed);
        let mut line = self.game.begin_line(self.game.player(), start);
        while let Some(request) = self.game.run_until_request(&mut line) {
            if !self.grant(request) {
                break;
            }
        }
        self.game.end_line(line);
        self.history.end_line(self.game.state_mut());
    }

    /// Makes this the moment that `undo` cannot go back past, with nothing yet to lose.
    fn begin_history(&mut self) {
        self.history = History::default();
        self.game.state_mut().commit_all();
        self.saved_at = Some(self.game.state().mark());
    }
}

/// `None` if the line is neither. An empty line is a no, since that loses nothing.
fn yes_or_no(line: &str) -> Option<bool> {
    /// No answer is longer, and a line may be of any length.
    const LONGEST: usize = 64;
    let word = fold(&clean(&line[..line.floor_char_boundary(LONGEST)]));
    match word.trim_end_matches(['.', '!']) {
        "y" | "yes" => Some(true),
        "n" | "no" | "" => Some(false),
        _ => None,
    }
}
