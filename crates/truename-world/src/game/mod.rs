//! A world in play: sessions, the commands in force, and running a line from start to reply.

mod line;
mod message;
mod narration;
mod reply;
mod sets;
mod turn;

use std::collections::HashMap;
use std::rc::Rc;

use truename::command::{
    CommandSet, Commands, Completion, Flags, Object, Outcome, Session, When, Wording, World,
};
use truename::names::Diagnostic;

pub use message::Message;
pub use reply::{CallRecord, LineOutcome, Passage, Reply};
pub use turn::Turn;

use crate::load::{self, Sources};
use crate::state::{PLAYED, State, ThingId, Value};
use narration::Narration;
use sets::Sets;

/// What runs for a command. The stock verbs are effects like any other.
#[derive(Clone)]
pub struct Effect(Rc<dyn Fn(&mut Turn<'_>) -> Outcome>);

impl Effect {
    /// An effect from a function.
    pub fn new(run: impl Fn(&mut Turn<'_>) -> Outcome + 'static) -> Self {
        Self(Rc::new(run))
    }
}

impl std::fmt::Debug for Effect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Effect")
    }
}

/// A call in a world.
pub type Call = truename::command::Call<ThingId, Effect>;

/// A game that has loaded, and what its author should know.
#[derive(Debug)]
pub struct Loaded {
    /// The game, at its start.
    pub game: Game,
    /// Things that work, but probably not as meant.
    pub warnings: Vec<Diagnostic>,
}

/// A world in play, by any number of actors.
#[derive(Debug)]
pub struct Game {
    state: State,
    wording: Wording,
    sets: Sets,
    sessions: HashMap<ThingId, Session<ThingId, Effect>>,
    narration: Narration,
    /// What the line in progress has done so far.
    reply: Reply,
}

impl Game {
    /// Checks a world's files and starts a game of it.
    ///
    /// # Errors
    /// Every mistake in the files, in order, if any is an error. [`Sources::render`] shows one.
    pub fn load(sources: &Sources) -> Result<Loaded, Vec<Diagnostic>> {
        let (blueprint, warnings) = load::load(sources);
        let Some(blueprint) = blueprint else { return Err(warnings) };
        let game = Self {
            state: blueprint.state,
            wording: blueprint.wording,
            sets: Sets::new(),
            sessions: HashMap::new(),
            narration: Narration::default(),
            reply: Reply::default(),
        };
        Ok(Loaded { game, warnings })
    }

    /// The world's title.
    pub fn title(&self) -> &str {
        self.state.property(ThingId::WORLD, "title").and_then(Value::text).unwrap_or_default()
    }

    /// The character that the world's files call `player`.
    pub fn player(&self) -> ThingId {
        ThingId::PLAYER
    }

    /// Adds another played character, empty-handed, in the starting room.
    pub fn join(&mut self, name: &str) -> ThingId {
        let actor = self.state.make("player", &truename::command::clean(name));
        self.state.set_flags(actor, Flags::PERSON | PLAYED, true);
        self.state
            .move_to(actor, self.state.property(ThingId::WORLD, "start").and_then(Value::thing));
        actor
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

    /// Makes a command set known by its name, in place of any other of that name.
    /// [`State::add_set`] and [`State::lend`] put it in force.
    pub fn declare(&mut self, set: CommandSet<Effect>) {
        self.sets.declare(set);
    }

    /// Declares a set and has a thing or room lend it.
    pub fn declare_lent(&mut self, lender: ThingId, when: When, set: CommandSet<Effect>) {
        self.state.lend(lender, set.name(), Some(when));
        self.declare(set);
    }

    /// The commands in force for an actor now.
    pub fn commands(&mut self, actor: ThingId) -> Commands<ThingId, Effect> {
        self.sets.in_force(&self.state, actor)
    }

    /// The title, the introduction and the first look around.
    pub fn opening(&mut self, actor: ThingId) -> Reply {
        let mut reply = self.submit(actor, "look", None, None);
        let intro = self
            .state
            .text(ThingId::WORLD, "intro", actor)
            .map(|intro| Passage::plain(&format!("{intro}\n")));
        let title = (self
            .state
            .location(actor)
            .is_none_or(|room| self.state.name(room).text() != self.title())
            || intro.is_some())
        .then(|| Passage::heading(&format!("{}\n", self.title())));
        reply.passages.splice(0..0, title.into_iter().chain(intro));
        Reply { outcome: LineOutcome::Opening, calls: Vec::new(), ..reply }
    }

    /// Runs a line as `actor` typed it.
    pub fn play(&mut self, actor: ThingId, line: &str) -> Reply {
        self.converse(actor, |session| session.start(line))
    }

    /// Runs a command whose objects are already chosen, under the same locks and scope.
    pub fn submit(
        &mut self,
        actor: ThingId,
        key: &str,
        direct: Option<Object<ThingId>>,
        indirect: Option<Object<ThingId>>,
    ) -> Reply {
        self.converse(actor, |session| session.submit(key, direct, indirect))
    }

    /// The words that can finish or follow `line`, which is the text up to the cursor.
    pub fn complete(&mut self, actor: ThingId, line: &str) -> Completion {
        let commands = self.commands(actor);
        self.sessions.entry(actor).or_insert_with(|| Session::new(actor)).complete(
            &self.state,
            &commands,
            line,
        )
    }
}
