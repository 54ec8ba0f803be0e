//! A world in play: the commands in force, turns, hooks, timers and narration.
//!
//! 1. `sets` gathers the commands in force, and `line` asks the actor's session for the next call.
//! 2. `early` may stop the command before any of its needed steps.
//! 3. `transaction` runs the call between its `hooks`, as a [`Turn`] on the state.
//! 4. What the turn says has its markup worked out by `composing`, and waits in `narration`.
//! 5. When the command is over, `rendering` gives each listener their text, and a turn passes for
//!    `timers`. When the line is, `replying` hands it all over as a [`Reply`].
//!
//! If Ann types `wear hat` with the hat on the floor, the session gives two calls, `take` and then
//! `wear`:
//!
//! ```text
//! Ann reads   (first taking the hat)   You put on the hat.
//! Bob reads   Ann takes the hat.       Ann puts on the hat.
//! ```
//!
//! The engine has no verbs of its own, and does not know whether one person or a server is playing.
//! Those layers declare their commands, set a `Policy`, and carry out any `Request`.

mod about;
mod composing;
mod declarations;
mod early;
mod hooks;
mod journeys;
mod line;
mod menu;
mod message;
mod narration;
mod orders;
mod passage;
mod phrases;
mod placeholders;
mod playing_as;
mod policy;
mod prompt;
mod rendering;
mod reply;
mod replying;
mod sets;
mod speech;
mod starting;
mod status;
mod telling;
mod timers;
mod transaction;
mod turn;
mod view;

use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use truename::command::{
    CommandSet, Commands, Completion, Flags, Object, Outcome, Repairs, Session, Wording,
};
use truename::internal::clean;

pub use about::About;
pub use hooks::{Target, Trigger};
pub use menu::{Menu, MenuOption};
pub use message::Message;
pub use passage::{Passage, Styled};
pub use prompt::Prompt;
pub use reply::{CallRecord, Cause, HostRequest, LineOutcome, Reply};
pub use sets::OUT_OF_WORLD_PRIORITY;
pub use status::Status;
pub use timers::Delay;
pub use turn::Turn;

pub(crate) use declarations::HelpTopic;
pub(crate) use early::works_from_afar;
pub(crate) use phrases::mentions;
pub(crate) use placeholders::{
    ACTION_PLACEHOLDERS, check_template, field_help, is_about_the_action, is_computed,
    names_a_subject, placeholders_for,
};
pub(crate) use policy::{Clock, Policy, Request};
pub(crate) use speech::{COMPANY, SERVERS_KEYS, without_attributions};
pub(crate) use timers::DeclaredTimer;

use crate::sources::Sources;
use crate::state::{PLAYED, State, ThingId, Value};
use declarations::Declarations;

/// What runs for a command. The stock verbs are effects like any other.
#[derive(Clone)]
pub struct Effect(Rc<dyn Fn(&mut Turn<'_>) -> Outcome>);

impl Effect {
    /// An effect from a function.
    pub fn new(run: impl Fn(&mut Turn<'_>) -> Outcome + 'static) -> Self {
        Self(Rc::new(run))
    }

    /// Runs it.
    pub fn run(&self, turn: &mut Turn<'_>) -> Outcome {
        self.0(turn)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Effect")
    }
}

/// A call in a world.
pub type Call = truename::command::Call<ThingId, Effect>;

/// A world in play, by any number of actors. [`Solo`](crate::Solo) adds `undo` and saves to it.
pub struct Game {
    /// The files that it was loaded from.
    pub(crate) sources: Sources,
    pub(crate) about: About,
    pub(crate) clock: Clock,
    pub(crate) policy: Policy,
    pub(crate) repairs: Repairs,
    /// Whether each hook that runs is noted in the reply.
    is_tracing: bool,
    state: State,
    wording: Wording,
    declarations: Declarations,
    /// The ids of the characters who may use staff commands. It is no part of the state, so no save
    /// and no script can grant it.
    staff: HashSet<String>,
    /// Boxed, since a session is large and a table has many empty places.
    sessions: FxHashMap<ThingId, Box<Session<ThingId, Effect>>>,
    narration: narration::Narration,
    progress: transaction::Progress,
    /// What the line in progress has done so far.
    pub(crate) reply: Reply,
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").field("world_id", &self.world_id()).finish_non_exhaustive()
    }
}

impl Game {
    /// A game with no commands but those in `stock`, which holds the verbs and then movement.
    pub(crate) fn new(
        sources: Sources,
        clock: Clock,
        state: State,
        wording: Wording,
        stock: [CommandSet<Effect>; 2],
    ) -> Self {
        let mut game = Self {
            sources,
            about: About::default(),
            clock,
            policy: Policy::default(),
            repairs: Repairs::default(),
            is_tracing: false,
            state,
            wording,
            declarations: Declarations::new(stock),
            staff: HashSet::new(),
            sessions: FxHashMap::default(),
            narration: narration::Narration::default(),
            progress: transaction::Progress::default(),
            reply: Reply::default(),
        };
        game.declare(policy::ending_set());
        game
    }

    /// The world's title.
    pub fn title(&self) -> &str {
        self.state.property(ThingId::WORLD, "title").and_then(Value::text).unwrap_or_default()
    }

    /// What tells this world's saves from another's: its `id`, or else its title.
    pub fn world_id(&self) -> &str {
        self.state.world_id()
    }

    /// The character that the world's files call `player`, unless they have [become
    /// another](Turn::play_as).
    pub fn player(&self) -> ThingId {
        self.state.lone_player()
    }

    /// The characters who are being played now.
    pub fn players(&self) -> impl Iterator<Item = ThingId> + use<> {
        self.state.players().into_iter()
    }

    /// Adds another played character, empty-handed, in the starting room.
    pub fn join(&mut self, name: &str) -> ThingId {
        let actor = self.state.make(&clean(name), &[]);
        self.state.set_flags(actor, Flags::PERSON | PLAYED, true);
        // The start cannot be destroyed, and a new thing can go in any room.
        let _ = self.state.move_to(actor, self.state.start());
        actor
    }

    /// Grants or withdraws the staff commands.
    pub fn set_staff(&mut self, actor: ThingId, is_staff: bool) {
        let id = self.state.id(actor);
        if is_staff {
            self.staff.insert(id.to_owned());
        } else {
            self.staff.remove(id);
        }
    }

    /// A lone player who has become another character is still staff if they were.
    pub(crate) fn is_staff(&self, actor: ThingId) -> bool {
        let is_listed = |character| self.staff.contains(self.state.id(character));
        is_listed(actor) || (actor == self.player() && is_listed(ThingId::PLAYER))
    }

    /// Sets where the random numbers start, unless some have been drawn already.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.seed = seed;
    }

    /// Sets which repairs are made to what players type, in place of those that the world's files
    /// allow.
    pub fn set_repairs(&mut self, repairs: Repairs) {
        self.repairs = repairs;
    }

    /// Sets whether a reply's [notes](Reply::notes) say which hooks ran, and what came of each.
    #[doc(hidden)]
    pub fn set_tracing(&mut self, is_tracing: bool) {
        self.is_tracing = is_tracing;
    }

    /// Everything in the world.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Everything in the world, to be changed between lines.
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    /// Every sentence that the game says, to be overridden.
    pub fn wording_mut(&mut self) -> &mut Wording {
        &mut self.wording
    }

    /// The commands in force for an actor now.
    pub fn commands(&mut self, actor: ThingId) -> Commands<ThingId, Effect> {
        if self.progress.is_under_menus && actor == self.reader() {
            return self.commands_under_menus(actor);
        }
        let is_staff = self.is_staff(actor);
        self.declarations.sets.in_force(&self.state, actor, is_staff, |_| true)
    }

    /// Those that would be in force if the actor had no menu open.
    pub(crate) fn commands_under_menus(&mut self, actor: ThingId) -> Commands<ThingId, Effect> {
        let is_staff = self.is_staff(actor);
        self.declarations.sets.in_force(&self.state, actor, is_staff, |set| !menu::is_a_menu(set))
    }

    /// Runs a line as `actor` typed it.
    pub fn play(&mut self, actor: ThingId, line: &str) -> Reply {
        let line = self.state.without_markup(line);
        self.run_line(actor, |session| session.start(&line))
    }

    /// Runs a command whose objects are already chosen, under the same locks and scope.
    pub fn submit(
        &mut self,
        actor: ThingId,
        key: &str,
        direct: Option<Object<ThingId>>,
        indirect: Option<Object<ThingId>>,
    ) -> Reply {
        self.run_line(actor, |session| session.submit(key, direct, indirect))
    }

    /// The words that can finish or follow `line`, which is the text up to the cursor.
    pub fn complete(&mut self, actor: ThingId, line: &str) -> Completion {
        let commands = self.commands(actor);
        let session = self.sessions.entry(actor).or_insert_with(|| Box::new(Session::new(actor)));
        session.complete(&self.state, &commands, line)
    }

    /// Forgets an actor's pronouns, and any question that they were asked.
    pub(crate) fn end_session(&mut self, actor: ThingId) {
        self.sessions.remove(&actor);
    }
}
