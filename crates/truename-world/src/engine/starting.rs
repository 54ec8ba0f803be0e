//! Starting a game, and going on with it under another state or newer files.

use truename::command::World;
use truename::internal::join_list;

use super::{Game, LineOutcome, Message, Reply, Trigger};
use crate::state::{Snapshot, ThingId, Value};

impl Game {
    /// Starts play: the title, the introduction and the first look around.
    pub fn opening(&mut self, actor: ThingId) -> Reply {
        self.address(actor);
        self.introduce(actor);
        Reply { outcome: LineOutcome::Opening, ..self.finish_reply() }
    }

    /// Says the title and introduction, and looks around. For the first player, the game starts.
    pub(crate) fn introduce(&mut self, actor: ThingId) {
        self.tell_intro(actor);
        if actor == self.player() {
            self.run_hooks(actor, &Trigger::Start);
            self.set_going();
        }
        let actor = if self.recast() { self.player() } else { actor };
        self.look_around_for_the_first_time(actor);
    }

    /// Runs the hooks of something that nobody typed. False if one failed.
    pub(crate) fn run_hooks(&mut self, actor: ThingId, trigger: &Trigger) -> bool {
        !self.declarations.hooks.has(trigger)
            || self.run_event(actor, |turn| turn.fire(trigger)).is_some()
    }

    /// Does what every start, restore and reload needs: starts the timers that start by themselves,
    /// and runs the hooks for [`Trigger::Load`].
    pub(crate) fn set_going(&mut self) {
        self.state.take_fresh();
        self.start_timers_on(&self.state.all().collect::<Vec<_>>());
        self.run_hooks(self.player(), &Trigger::Load);
        self.settle();
    }

    pub(crate) fn tell_intro(&mut self, actor: ThingId) {
        let intro = self
            .state
            .text(ThingId::WORLD, "intro", actor)
            .map(|intro| Message::prose(intro).owned_by(ThingId::WORLD));
        let (has_intro, has_author) = (intro.is_some(), !self.about.author.is_empty());
        let is_rooms_name = self
            .state
            .location(actor)
            .is_some_and(|room| self.state.name(room).text() == self.title());
        let title = match self.about.author.as_str() {
            "" if is_rooms_name && !has_intro => Vec::new(),
            "" => vec![Message::verbatim(format!("{}\n", self.title())).heading()],
            author => vec![
                Message::verbatim(self.title()).heading(),
                Message::new("byline").value("author", author),
            ],
        };
        self.run_event(actor, |turn| title.into_iter().for_each(|message| turn.tell(message)));
        if has_author {
            self.leave_a_blank_line();
        }
        if let Some(intro) = intro {
            self.run_event(actor, |turn| turn.tell(intro));
            self.leave_a_blank_line();
        }
    }

    fn leave_a_blank_line(&mut self) {
        if let Some(last) = self.reply.passages.last_mut() {
            last.text.push('\n');
        }
    }

    /// Shows the actor where they are, or the menu that they are in. It changes nothing.
    pub(crate) fn look_around(&mut self, actor: ThingId) {
        let before = self.state.mark();
        self.look(actor);
        self.state.roll_back(before);
    }

    /// The same, but they remember what they were shown.
    pub(crate) fn look_around_for_the_first_time(&mut self, actor: ThingId) {
        let before = self.state.mark();
        self.look(actor);
        self.state.roll_back_all_but_memories(before, actor);
        self.state.note_visit(actor);
    }

    fn look(&mut self, actor: ThingId) {
        if self.commands(actor).get("look").is_some() {
            self.run_event(actor, |turn| turn.perform("look", None, None));
        }
        self.show_any_menu();
    }

    /// Replaces all that play has changed. Returns the ids, kinds and sets in the snapshot that the
    /// world no longer has. The caller must then [set it going](Self::set_going).
    pub(crate) fn take_up(&mut self, snapshot: &Snapshot) -> Vec<String> {
        let mut gone = self.state.restore(snapshot);
        self.forget_numbers();
        for holder in self.state.characters().chain([ThingId::WORLD]) {
            for name in self.state.sets(holder) {
                if self.set(name).is_none() && !gone.iter().any(|known| known == name) {
                    gone.push(name.to_owned());
                }
            }
        }
        gone
    }

    /// Says what [`take_up`](Self::take_up) returned, if anything.
    pub(crate) fn report_gone(&mut self, gone: &[String]) {
        const MOST_NAMED: usize = 12;
        let mut names: Vec<String> =
            gone.iter().take(MOST_NAMED).map(|id| format!("\"{id}\"")).collect();
        if gone.len() > MOST_NAMED {
            names.push(format!("{} more", gone.len() - MOST_NAMED));
        }
        if !gone.is_empty() {
            let message = Message::new("gone").value("things", join_list(&names, "and"));
            self.remark(message, LineOutcome::Done);
        }
    }

    /// Goes on under the files that `fresh` was loaded from, as [`take_up`](Self::take_up) does.
    pub(crate) fn move_into(&mut self, mut fresh: Game) -> Vec<String> {
        let snapshot = self.state.snapshot();
        let room_of = |player| Some(self.state.id(self.state.room_of(player)?).to_owned());
        let whereabouts: Vec<(String, Option<String>)> = self
            .players()
            .map(|player| (self.state.id(player).to_owned(), room_of(player)))
            .collect();
        fresh.state.seed = self.state.seed;
        fresh.state.present = std::mem::take(&mut self.state.present);
        (self.sources, self.about, self.state) = (fresh.sources, fresh.about, fresh.state);
        (self.wording, self.declarations) = (fresh.wording, fresh.declarations);
        self.reply.notes.append(&mut fresh.reply.notes);
        let gone = self.take_up(&snapshot);
        for (player, room) in whereabouts {
            if let Some(player) = self.state.find(&player)
                && room.is_some_and(|room| !self.is_in(player, &room))
            {
                self.run_event(player, |turn| turn.tell("room-gone"));
                self.look_around(player);
            }
        }
        gone
    }

    /// Whether a player's room has this id, or had it.
    fn is_in(&self, player: ThingId, id: &str) -> bool {
        self.state.room_of(player).is_some_and(|room| {
            let mut former = self.state.property(room, "was").into_iter().flat_map(Value::texts);
            self.state.id(room) == id || former.any(|own| own == id)
        })
    }

    /// Puts everything back as the world's files have it.
    pub(crate) fn clear(&mut self) {
        self.state.clear();
        self.forget_numbers();
    }

    /// Takes back every change that has not been committed.
    pub(crate) fn take_back_all(&mut self) {
        self.state.roll_back_all();
        self.sessions.clear();
    }

    /// Forgets whatever knew things by their numbers in the state that has just been replaced.
    fn forget_numbers(&mut self) {
        self.sessions.clear();
        self.progress.reader = None;
        self.reply.renumbered = true;
    }
}
