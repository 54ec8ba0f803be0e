//! Having a character carry out a line, as `parrot, go north` and a script's `obey` do.
//!
//! The line is read by a session of its own, with the character's scope and commands. It is read
//! once as a trial, so that a line with a forbidden command anywhere in it does nothing at all.

use truename::command::{Outcome, Repairs, Session, Step};

use super::{Effect, Turn};
use crate::state::ThingId;

/// On a server, the rest of an order is dropped once it has given rise to this many messages. An
/// order is one command, so it cannot pause for other players as a chain does.
const MOST_TOLD_BY_AN_ORDER: usize = 64;

impl Turn<'_> {
    /// Has a character carry out a line as if they had typed it, with their own scope and commands.
    /// It stops at the first command whose key is not `permitted`. `None` if the line was not
    /// understood, or needed a question.
    pub fn command(
        &mut self,
        character: ThingId,
        line: &str,
        permitted: impl Fn(&str) -> bool,
    ) -> Option<Outcome> {
        let commands = self.game.commands(character);
        let explanation = session_without_repairs(character).explain(&**self, &commands, line);
        if !explanation.keys().all(&permitted) {
            return Some(Outcome::Refused);
        }
        self.command_without_trial(character, line, permitted)
    }

    /// The same, but with no trial of the whole line first, which doubles the work.
    pub(crate) fn command_without_trial(
        &mut self,
        character: ThingId,
        line: &str,
        permitted: impl Fn(&str) -> bool,
    ) -> Option<Outcome> {
        let mut session = session_without_repairs(character);
        session.start(line);
        let (mut best, mut steps_began) = (None, None);
        let can_flood = self.game.policy.most_told_at_once.is_some() && self.is_typed();
        let most_told = self.told_so_far() + MOST_TOLD_BY_AN_ORDER;
        while !self.has_failed() {
            let has_more = session.is_between_commands() && session.has_more_commands();
            if can_flood && has_more && self.told_so_far() > most_told {
                self.tell("line-too-slow");
                break;
            }
            let commands = self.game.commands(character);
            let Some(Step::Call(call)) = session.step(&**self, &commands) else { break };
            if !call.is_implied() && !permitted(call.key()) {
                return best.max(Some(Outcome::Refused));
            }
            let (outcome, is_step) =
                self.game.run_next(&mut session, &call, self.depth + 1, &mut steps_began);
            self.game.progress.ordered_about = call.direct_thing();
            // A needed step that works is not yet the order carried out.
            best = best.max(Some(if is_step { Outcome::Refused } else { outcome }));
        }
        best
    }
}

/// An order is speech, or a script's own words, so it is carried out just as it was given.
fn session_without_repairs(character: ThingId) -> Session<ThingId, Effect> {
    let mut session = Session::new(character);
    session.set_repairs(Repairs::empty());
    session
}
