//! A world in play: sessions, the commands in force, and running a line from start to reply.

mod hooks;
mod lifecycle;
mod line;
mod menu;
mod message;
mod narration;
mod reply;
mod requests;
mod served;
mod sets;
mod solo;
mod timers;
mod turn;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::rc::Rc;

use truename::command::{
    CommandSet, Commands, Completion, Flags, Object, Outcome, Session, When, Wording, clean,
};

pub use hooks::{Target, Trigger};
pub use lifecycle::Loaded;
pub use menu::{Menu, MenuOption};
pub use message::Message;
pub use reply::{CallRecord, HostRequest, LineOutcome, Passage, Reply};
pub use served::{NameFault, Status};
pub use sets::OUT_OF_WORLD_PRIORITY;
pub use solo::Saves;
pub use timers::Delay;
pub use turn::Turn;

pub(crate) use requests::Request;

use crate::load::Sources;
use crate::state::{Mark, PLAYED, State, ThingId, Value};

/// The name of the set that is in force once the story is over.
const ENDED: &str = "the end";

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

/// All that a world's scripts or its host have declared. Loading the files again replaces it.
#[derive(Default)]
struct Rules {
    sets: sets::Sets,
    hooks: hooks::Hooks,
    timers: HashMap<String, Effect>,
    menus: BTreeMap<String, Rc<Menu>>,
}

/// A world in play, by any number of actors. The default is a world with nothing in it, not even a
/// player, and is good only for swapping with.
#[derive(Default)]
pub struct Game {
    sources: Sources,
    world_id: String,
    state: State,
    wording: Wording,
    rules: Rules,
    /// Seconds of play.
    clock: f64,
    /// The ids of the characters who may use staff commands. It is no part of the state, so no save
    /// and no script can grant it.
    staff: HashSet<String>,
    /// The moment at which there was last no progress to lose.
    saved_at: Option<Mark>,
    solo: Option<solo::Solo>,
    /// On a server, the connected characters by their folded names.
    pub(crate) present: BTreeMap<String, ThingId>,
    sessions: HashMap<ThingId, Session<ThingId, Effect>>,
    narration: narration::Narration,
    line: line::Line,
    /// What the line in progress has done so far.
    reply: Reply,
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").field("world_id", &self.world_id).finish_non_exhaustive()
    }
}

impl Game {
    /// The world's title.
    pub fn title(&self) -> &str {
        self.state.property(ThingId::WORLD, "title").and_then(Value::text).unwrap_or_default()
    }

    /// What tells this world's saves from another's: its `id`, or else its title.
    pub fn world_id(&self) -> &str {
        &self.world_id
    }

    /// The character that the world's files call `player`.
    pub fn player(&self) -> ThingId {
        ThingId::PLAYER
    }

    /// Adds another played character, empty-handed, in the starting room.
    pub fn join(&mut self, name: &str) -> ThingId {
        let actor = self.state.make(&clean(name), &[]);
        self.state.set_flags(actor, Flags::PERSON | PLAYED, true);
        self.state.move_to(actor, self.state.start());
        actor
    }

    /// Grants or withdraws the staff commands.
    pub fn set_staff(&mut self, actor: ThingId, is_staff: bool) {
        let id = self.state.id(actor);
        if is_staff {
            self.staff.insert(id.to_owned())
        } else {
            self.staff.remove(id)
        };
    }

    /// Sets where the random numbers start, unless some have been drawn already.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.seed = seed;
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
    /// [`State::add_set`] and [`State::lend`] put it in force. Stock verbs give up any aliases that
    /// it uses for other commands.
    pub fn declare(&mut self, set: CommandSet<Effect>) {
        self.rules.sets.declare(set, None, false);
    }

    /// Declares a set that is in force for every actor of whom `condition` [holds](State::holds).
    pub fn declare_standing(&mut self, set: CommandSet<Effect>, condition: Option<String>) {
        self.rules.sets.declare(set, condition, true);
    }

    /// Declares a set that things lend from the start, while `condition` holds of the lender.
    pub fn declare_lent(
        &mut self,
        set: CommandSet<Effect>,
        lenders: &[Target],
        when: When,
        condition: Option<String>,
    ) {
        lenders.iter().for_each(|lender| self.state.define_lending(lender, set.name(), when));
        self.rules.sets.declare(set, condition, false);
    }

    /// Makes a timer known by its name, for [`Turn::start_timer`].
    pub fn declare_timer(&mut self, name: &str, effect: Effect) {
        self.rules.timers.insert(name.to_owned(), effect);
    }

    /// Adds a hook. It is given the thing that it is on.
    pub fn on(
        &mut self,
        trigger: Trigger,
        target: Target,
        hook: impl Fn(&mut Turn<'_>, Option<ThingId>) -> Option<Outcome> + 'static,
    ) {
        self.rules.hooks.add(trigger, target, Rc::new(hook));
    }

    /// The declared set with this name.
    pub fn set(&self, name: &str) -> Option<&CommandSet<Effect>> {
        self.rules.sets.get(name)
    }

    /// Every set that could be in force: the stock ones, then those declared.
    pub fn sets(&self) -> impl DoubleEndedIterator<Item = &CommandSet<Effect>> {
        self.rules.sets.all()
    }

    pub(crate) fn condition_of(&self, set: &str) -> Option<&str> {
        self.rules.sets.condition(set)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.line.fault.is_some()
    }

    pub(crate) fn note(&mut self, note: String) {
        self.reply.notes.push(note);
    }

    pub(crate) fn menu_names(&self) -> impl Iterator<Item = &str> {
        self.rules.menus.keys().map(String::as_str)
    }

    pub(crate) fn has_timer(&self, name: &str) -> bool {
        self.rules.timers.contains_key(name)
    }

    /// The commands in force for an actor now.
    pub fn commands(&mut self, actor: ThingId) -> Commands<ThingId, Effect> {
        let is_staff = self.staff.contains(self.state.id(actor));
        self.rules.sets.in_force(&self.state, actor, is_staff)
    }

    /// Starts play: the title, the introduction and the first look around.
    pub fn opening(&mut self, actor: ThingId) -> Reply {
        self.line.reader = Some(actor);
        self.introduce(actor);
        Reply { outcome: LineOutcome::Opening, ..self.finish_reply() }
    }

    /// Runs a line as `actor` typed it.
    pub fn play(&mut self, actor: ThingId, line: &str) -> Reply {
        self.line.reader = Some(actor);
        let paging = self.as_page(actor, line);
        let line = paging.as_deref().unwrap_or(line);
        if !self.confirms(actor, line) {
            self.undoably(line, |game| game.converse(actor, |session| session.start(line)));
        }
        self.finish_reply()
    }

    /// Runs a command whose objects are already chosen, under the same locks and scope.
    pub fn submit(
        &mut self,
        actor: ThingId,
        key: &str,
        direct: Option<Object<ThingId>>,
        indirect: Option<Object<ThingId>>,
    ) -> Reply {
        self.line.reader = Some(actor);
        self.solo.iter_mut().for_each(|solo| solo.confirming = None);
        self.undoably(key, |game| {
            game.converse(actor, |session| session.submit(key, direct, indirect))
        });
        self.finish_reply()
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
