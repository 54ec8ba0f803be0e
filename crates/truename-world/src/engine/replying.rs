//! Writing the [`Reply`] to the line in progress, and handing it over.

use super::transaction::Progress;
use super::view::View;
use super::{Cause, Game, LineOutcome, Message, Reply};
use crate::state::ThingId;

impl Game {
    /// Says whose reply is being written, if it is not the first player's.
    pub(crate) fn address(&mut self, reader: ThingId) {
        self.progress.reader = Some(reader);
    }

    pub(super) fn reader(&self) -> ThingId {
        self.progress.reader.unwrap_or_else(|| self.player())
    }

    /// Says something that is no part of any call, and sets how the line ends.
    pub(crate) fn remark(&mut self, message: impl Into<Message>, outcome: LineOutcome) {
        self.tell_so_far();
        let reader = self.reader();
        let message = message.into();
        if self.markup_of(&message).is_some() {
            self.tell_outside_any_call(reader, message);
        } else {
            let view = View { state: &self.state, actor: reader, observer: reader, unseen: &[] };
            self.reply.passages.push(message.render(&self.wording, &view));
        }
        self.reply.outcome = outcome;
    }

    pub(crate) fn remark_each(&mut self, texts: Vec<String>, outcome: LineOutcome) {
        for text in texts {
            self.remark(Message::verbatim(text), outcome);
        }
    }

    /// Tells any one player something that is no part of any call.
    pub(super) fn tell_outside_any_call(&mut self, player: ThingId, message: Message) {
        self.run_event(player, |turn| turn.tell(message));
    }

    /// Tells the author, unless this reply already does.
    pub(super) fn add_note_once(&mut self, note: String) {
        if !self.reply.notes.contains(&note) {
            self.reply.notes.push(note);
        }
    }

    /// Moves the events that are waiting into the reply, after which they cannot be unsaid.
    pub(super) fn tell_so_far(&mut self) {
        let reader = self.reader();
        let player = match &self.progress.firing {
            Some(firing) => firing.timer.actor,
            None => reader,
        };
        let cause = Cause { player, is_speech: self.progress.is_speech, styles: Vec::new() };
        self.narration.flush(&self.state, &self.wording, reader, &cause, &mut self.reply);
    }

    /// Has the reply end with the reader's menu, if one is open.
    pub(crate) fn show_any_menu(&mut self) {
        self.progress.shows_menu = true;
    }

    /// Starts the timers of what has been made, and frees what has been destroyed. It must come
    /// after the telling, which needs the names of the dead.
    pub(crate) fn settle(&mut self) {
        let fresh = self.state.take_fresh();
        self.start_timers_on(&fresh);
        self.state.forget_destroyed();
    }

    /// Shows any menu that awaits a choice, and hands over all that has been said.
    pub(crate) fn finish_reply(&mut self) -> Reply {
        if self.change_player_if_asked() {
            self.look_around_for_the_first_time(self.player());
        }
        if self.progress.shows_menu && !self.reply.quit {
            let options =
                self.run_event(self.reader(), |turn| turn.show_menu()).unwrap_or_default();
            if !options.is_empty() {
                (self.reply.outcome, self.reply.choices) = (LineOutcome::Asked, options);
            }
        }
        self.tell_so_far();
        self.settle();
        self.progress = Progress::default();
        if !self.policy.keeps_journal {
            self.state.commit_all();
        }
        std::mem::take(&mut self.reply)
    }
}
