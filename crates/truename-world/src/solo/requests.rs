//! Carrying out what a command asks of the game as a whole, and asking first if that would lose
//! something.

use truename::internal::join_list;

use super::{Solo, commands};
use crate::engine::{HostRequest, LineOutcome, Message, Request};
use crate::load;
use crate::state::Snapshot;
use crate::store::StoreFault;

impl Solo {
    /// False if the rest of the line should be dropped.
    pub(super) fn grant(&mut self, request: Request) -> bool {
        let Some(question) = self.question_before(&request) else { return self.carry_out(request) };
        self.confirming = Some(request);
        self.game.remark(question, LineOutcome::Asked);
        self.game.reply.choices = vec!["yes".to_owned(), "no".to_owned()];
        false
    }

    fn question_before(&self, request: &Request) -> Option<Message> {
        let would_lose = !self.is_saved() && !self.game.is_over_for(self.game.player());
        match request {
            Request::Quit if would_lose && !self.saves.keeps_every_turn() => {
                Some(Message::new("confirm-quit"))
            }
            Request::Restart if would_lose => Some(Message::new("confirm-restart")),
            Request::Restore(typed) if would_lose && self.readable_save(typed).is_some() => {
                Some(Message::new("confirm-restore"))
            }
            Request::Save(typed) => match self.readable_save(typed) {
                Some(name) if !self.own_saves.contains(&name) => {
                    Some(self.message_about("confirm-overwrite", &name))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The save that the player means, if it is there and can be read. Any other needs no question,
    /// since it will be neither restored nor lost.
    fn readable_save(&self, typed: &str) -> Option<String> {
        self.saves.locate(typed).filter(|name| matches!(self.read(name), Ok(Some(_))))
    }

    fn is_saved(&self) -> bool {
        self.saved_at == Some(self.game.state().mark())
    }

    /// False if the rest of the line should be dropped.
    pub(super) fn carry_out(&mut self, request: Request) -> bool {
        match request {
            Request::Save(typed) => return self.locate(&typed).is_some_and(|name| self.save(name)),
            Request::Restore(typed) => {
                if let Some(name) = self.locate(&typed) {
                    self.restore(name);
                }
            }
            Request::Undo => return self.undo(),
            Request::Script(is_wanted) => self.set_recording(is_wanted),
            Request::Restart => self.restart(),
            Request::Quit => self.game.grant_quit(),
            Request::Host(HostRequest::Reload) => self.reload(),
            Request::Host(_) | Request::Confirm(_) => {
                self.game.remark("unavailable", LineOutcome::Refused)
            }
        }
        false
    }

    /// The save that the player means. If there can be none, they are told.
    fn locate(&mut self, typed: &str) -> Option<String> {
        let name = self.saves.locate(typed);
        if name.is_none() {
            self.game.remark("save-bad-name", LineOutcome::Refused);
        }
        name
    }

    fn read(&self, name: &str) -> Result<Option<Snapshot>, StoreFault> {
        let Some(saved) = self.saves.read(name)? else { return Ok(None) };
        Ok(Some(saved.of_world(self.game.world_id())?))
    }

    fn message_about(&self, id: &'static str, name: &str) -> Message {
        Message::new(id).value("file", self.saves.show(name))
    }

    fn save(&mut self, name: String) -> bool {
        // Only a save of this world that this release can read is ever written over.
        let snapshot = self.game.state().snapshot();
        if let Err(cause) = self.read(&name).and_then(|_| self.saves.write(&name, &snapshot)) {
            let message =
                self.message_about("save-failed", &name).value("reason", cause.to_string());
            self.game.remark(message, LineOutcome::Refused);
            return false;
        }
        self.game.remark(self.message_about("save", &name), LineOutcome::Done);
        self.saved_at = Some(self.game.state().mark());
        self.own_saves.insert(name);
        true
    }

    fn restore(&mut self, name: String) {
        let refusal = match self.read(&name) {
            Ok(Some(snapshot)) => {
                let gone = self.game.restore_state(&snapshot);
                self.game.remark(self.message_about("restore", &name), LineOutcome::Done);
                self.game.report_missing(&gone);
                self.game.start_running();
                self.game.look_around(self.game.player());
                self.own_saves = [name].into();
                return self.begin_history();
            }
            Ok(None) => {
                let quoted = |name: &String| format!("\"{}\"", name.trim_end_matches(".save"));
                let names: Vec<String> = self.saves.names().iter().map(quoted).collect();
                let id = if names.is_empty() { "restore-none" } else { "restore-others" };
                self.message_about(id, &name).value("names", join_list(&names, "and"))
            }
            Err(cause) => {
                self.message_about("restore-failed", &name).value("reason", cause.to_string())
            }
        };
        self.game.remark(refusal, LineOutcome::Refused);
    }

    fn undo(&mut self) -> bool {
        let Some(typed) = self.history.undo(self.game.state_mut()) else {
            self.game.remark("undo-nothing", LineOutcome::Refused);
            return false;
        };
        self.game.address(self.game.player());
        let now = self.game.state().mark();
        // Later changes could bring the journal to that length again, without being what was saved.
        if self.saved_at.is_some_and(|saved| saved > now) {
            self.saved_at = None;
        }
        self.game.remark(Message::new("undo").value("line", typed), LineOutcome::Done);
        self.game.show_any_menu();
        true
    }

    fn restart(&mut self) {
        self.game.clear();
        self.own_saves.clear();
        self.game.introduce(self.game.player());
        self.game.reply.outcome = LineOutcome::Done;
        self.begin_history();
    }

    fn reload(&mut self) {
        let (mut fresh, warnings) = match load::again(&self.game) {
            Ok(loaded) => loaded,
            Err(errors) => {
                self.game.remark_each(errors, LineOutcome::Refused);
                return self.game.remark("staff-reload-failed", LineOutcome::Refused);
            }
        };
        let was_saved = self.is_saved();
        fresh.declare_out_of_world(commands());
        let gone = self.game.adopt_files(fresh);
        self.game.remark_each(warnings, LineOutcome::Done);
        self.game.remark("staff-reload", LineOutcome::Done);
        self.game.report_missing(&gone);
        self.game.start_running();
        self.begin_history();
        if !was_saved {
            self.saved_at = None;
        }
    }
}
