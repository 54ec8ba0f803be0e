//! Starting a game, and going on with it under another state or newer files.

use truename::command::World;
use truename::internal::join_list;

use super::{Game, LineOutcome, Message, Reply, Trigger};
use crate::state::{Snapshot, ThingId};

/// An edit may remove thousands of things, so only this many of them are named.
const MOST_NAMED: usize = 12;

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
            self.start_running();
        }
        let actor = if self.change_player_if_asked() { self.player() } else { actor };
        self.look_around_for_the_first_time(actor);
    }

    /// Runs the hooks of something that nobody typed. False if one failed.
    pub(crate) fn run_hooks(&mut self, actor: ThingId, trigger: &Trigger) -> bool {
        if !self.declarations.hooks.has(trigger) {
            return true;
        }
        self.run_event(actor, |turn| turn.fire(trigger)).is_some()
    }

    /// Does what every start, restore and reload needs: starts the timers that start by themselves,
    /// and runs the hooks for [`Trigger::Load`].
    pub(crate) fn start_running(&mut self) {
        // Every thing is gone through here, so the new ones need not be again.
        self.state.take_fresh();
        self.start_timers_on(&self.state.all().collect::<Vec<_>>());
        self.run_hooks(self.player(), &Trigger::Load);
        self.settle();
    }

    /// Says the title, who wrote the game, and the introduction.
    pub(crate) fn tell_intro(&mut self, actor: ThingId) {
        let intro = self.state.text(ThingId::WORLD, "intro", actor).map(str::to_owned);
        let (title, author) = (self.title().to_owned(), self.about.author.clone());
        let room_name = self.state.location(actor).map(|room| self.state.name(room).text());
        // The room's own heading comes next, and would only say it again.
        let would_repeat = intro.is_none() && room_name == Some(&title);
        if !author.is_empty() {
            self.tell_outside_any_call(actor, Message::verbatim(title).heading());
            self.tell_outside_any_call(actor, Message::new("byline").value("author", author));
            self.leave_a_blank_line();
        } else if !would_repeat {
            self.tell_outside_any_call(actor, Message::verbatim(title + "\n").heading());
        }
        if let Some(intro) = intro {
            self.tell_outside_any_call(actor, Message::prose(intro).owned_by(ThingId::WORLD));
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
    /// world no longer has. The caller must then [set it going](Self::start_running).
    pub(crate) fn restore_state(&mut self, snapshot: &Snapshot) -> Vec<String> {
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

    /// Says what [`restore_state`](Self::restore_state) returned, if anything.
    pub(crate) fn report_missing(&mut self, gone: &[String]) {
        if gone.is_empty() {
            return;
        }
        let mut names: Vec<String> =
            gone.iter().take(MOST_NAMED).map(|id| format!("\"{id}\"")).collect();
        if gone.len() > MOST_NAMED {
            names.push(format!("{} more", gone.len() - MOST_NAMED));
        }
        let message = Message::new("gone").value("things", join_list(&names, "and"));
        self.remark(message, LineOutcome::Done);
    }

    /// Goes on under the files that `fresh` was loaded from, as [`restore_state`](Self::restore_state) does.
    pub(crate) fn adopt_files(&mut self, mut fresh: Game) -> Vec<String> {
        let snapshot = self.state.snapshot();
        let whereabouts = self.whereabouts();
        fresh.state.seed = self.state.seed;
        fresh.state.present = std::mem::take(&mut self.state.present);
        (self.sources, self.about, self.state) = (fresh.sources, fresh.about, fresh.state);
        (self.wording, self.declarations) = (fresh.wording, fresh.declarations);
        self.reply.notes.append(&mut fresh.reply.notes);
        let gone = self.restore_state(&snapshot);
        for (player, room) in whereabouts {
            if let Some(player) = self.state.find(&player)
                && !self.is_in_room_called(player, &room)
            {
                self.tell_outside_any_call(player, Message::new("room-gone"));
                self.look_around(player);
            }
        }
        gone
    }

    /// Each player with their room, by ids, since a reload changes the numbers.
    fn whereabouts(&self) -> Vec<(String, String)> {
        let mut whereabouts = Vec::new();
        for player in self.players() {
            if let Some(room) = self.state.room_of(player) {
                whereabouts
                    .push((self.state.id(player).to_owned(), self.state.id(room).to_owned()));
            }
        }
        whereabouts
    }

    /// Whether a player's room has this id, or had it.
    fn is_in_room_called(&self, player: ThingId, id: &str) -> bool {
        let Some(room) = self.state.room_of(player) else { return false };
        self.state.id(room) == id || self.state.former_ids(room).any(|former| former == id)
    }

    /// Puts everything back as the world's files have it.
    pub(crate) fn clear(&mut self) {
        self.state.clear();
        self.forget_numbers();
    }

    /// Takes back every change that has not been committed.
    pub(crate) fn roll_back_uncommitted(&mut self) {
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
