//! What a command asks of the game as a whole, and asking first if progress would be lost.

use std::path::PathBuf;

use truename::command::{Outcome, clean};
use truename::names::fold;

use super::{Game, HostRequest, LineOutcome, Message, Turn};
use crate::state::ThingId;

/// Something that a command wants done to the game as a whole, once its call is over.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    Save(PathBuf),
    Restore(PathBuf),
    Restart,
    Undo,
    Quit,
    Host(HostRequest),
}

impl Turn<'_> {
    /// Only a command that a player typed can ask, so that no script can reach their files.
    pub(crate) fn request(&mut self, request: Request) -> Outcome {
        if !self.is_typed() {
            return self.refuse("unavailable");
        }
        self.take_no_time();
        self.game.line.request = Some(request);
        Outcome::Done
    }
}

impl Game {
    /// Deals with a line that follows a yes-or-no question. False if it is a new command instead.
    pub(super) fn confirms(&mut self, actor: ThingId, line: &str) -> bool {
        let Some(request) = self.solo.as_mut().and_then(|solo| solo.confirming.take()) else {
            return false;
        };
        match fold(&clean(&line[..line.floor_char_boundary(64)])).trim_end_matches(['.', '!']) {
            "y" | "yes" => drop(self.carry_out(actor, request)),
            "n" | "no" | "" => self.remark("confirm-declined", LineOutcome::Done),
            _ => return false,
        }
        true
    }

    /// Does what a call asked for, or asks first if that would lose something. False if the rest of
    /// the line should be dropped.
    pub(super) fn grant(&mut self, actor: ThingId, request: Request) -> bool {
        let is_over = self.state.sets(actor).any(|set| set == super::ENDED);
        let would_lose = self.saved_at != Some(self.state.mark()) && !is_over;
        let Some(solo) = &mut self.solo else { return self.carry_out(actor, request) };
        let question = match &request {
            Request::Quit if would_lose => Message::new("confirm-quit"),
            Request::Restart if would_lose => Message::new("confirm-restart"),
            Request::Restore(path)
                if would_lose && crate::store::read(path, &self.world_id).is_ok() =>
            {
                Message::new("confirm-restore")
            }
            Request::Save(path)
                if !solo.own_files.contains(path)
                    && crate::store::read(path, &self.world_id).is_ok() =>
            {
                Message::new("confirm-overwrite").value("file", solo.saves.show(path))
            }
            _ => return self.carry_out(actor, request),
        };
        solo.confirming = Some(request);
        self.remark(question, LineOutcome::Asked);
        self.reply.choices = vec!["yes".to_owned(), "no".to_owned()];
        false
    }

    fn carry_out(&mut self, actor: ThingId, request: Request) -> bool {
        match request {
            Request::Quit => {
                self.remark("quit", LineOutcome::Done);
                self.reply.quit = true;
            }
            Request::Save(path) => return self.save_for_the_player(&path),
            Request::Restore(path) => self.restore_for_the_player(&path),
            Request::Restart => {
                self.state.reset();
                self.clock = 0.0;
                self.start_afresh();
                self.solo.iter_mut().for_each(|solo| solo.own_files.clear());
                self.introduce(self.player());
                self.reply.outcome = LineOutcome::Done;
            }
            Request::Undo => return self.undo(),
            Request::Host(request) if self.state.is_served => self.reply.request = Some(request),
            Request::Host(HostRequest::Reload) => self.reload_for_staff(actor),
            Request::Host(_) => self.remark("unavailable", LineOutcome::Refused),
        }
        false
    }
}
