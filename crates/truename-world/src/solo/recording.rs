//! `script on`, and the comments that a tester writes in a transcript.

use truename::internal::clean;

use super::Solo;
use crate::engine::{LineOutcome, Message, Reply};
use crate::store::StoreFault;

impl Solo {
    pub(super) fn set_recording(&mut self, is_wanted: bool) {
        let (message, outcome) = match (is_wanted, self.is_recording) {
            (false, false) => (Message::new("script-not-on"), LineOutcome::Refused),
            (false, true) => (Message::new("script-off"), LineOutcome::Done),
            (true, _) => match self.saves.add_to_transcript("") {
                Ok(file) => (Message::new("script-on").value("file", file), LineOutcome::Done),
                Err(cause) => (not_kept(&cause), LineOutcome::Refused),
            },
        };
        self.is_recording = is_wanted && outcome == LineOutcome::Done;
        self.game.remark(message, outcome);
    }

    /// `*lamp` mends a slip, so with no space it is a comment only while one can be kept. A world's
    /// own command comes first.
    pub(super) fn is_a_comment(&mut self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('*') else { return false };
        let is_set_apart = rest.starts_with(' ') && rest.split_whitespace().nth(1).is_some();
        (self.is_recording || is_set_apart)
            && self.game.commands(self.game.player()).identify(line).is_none()
    }

    /// Adds a reply, and the line that it answers, to the transcript if one is being kept.
    pub(super) fn record(&mut self, typed: Option<&str>, reply: &mut Reply) {
        if !self.is_recording || (typed.is_none() && reply.passages.is_empty()) {
            return;
        }
        let typed = match typed {
            Some(line) => format!("> {}\n", clean(line)),
            None => String::new(),
        };
        if let Err(cause) = self.saves.add_to_transcript(&format!("{typed}{}\n\n", reply.text())) {
            self.is_recording = false;
            self.game.remark(not_kept(&cause), LineOutcome::Refused);
            reply.passages.extend(self.game.finish_reply().passages);
        }
    }
}

fn not_kept(cause: &StoreFault) -> Message {
    Message::new("script-not-kept").value("reason", cause.to_string())
}
