//! The lines that `undo` can take back.

use std::collections::VecDeque;

use truename::internal::clean;

use crate::state::{Mark, State};

const MOST_LINES: usize = 1000;
/// Timers change the world while nobody types, so a count of lines alone would not bound the journal.
const MOST_CHANGES: usize = 250_000;

#[derive(Clone, Debug)]
struct Step {
    typed: String,
    before: Mark,
    /// The seconds that had been played. Or a timer that `undo` brings back would be overdue at once.
    clock: f64,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// Each line that changed something.
    steps: VecDeque<Step>,
    /// The line in progress.
    current: Option<Step>,
}

impl History {
    pub(super) fn begin_line(&mut self, state: &State, typed: &str) {
        let typed = clean(&typed[..typed.floor_char_boundary(200)]);
        self.current = Some(Step { typed, before: state.mark(), clock: state.clock });
    }

    pub(super) fn end_line(&mut self, state: &mut State) {
        self.steps.extend(self.current.take().filter(|step| step.before != state.mark()));
        self.trim(state);
    }

    /// Drops the oldest steps that are past the limits, and the part of the journal that they need.
    pub(super) fn trim(&mut self, state: &mut State) {
        loop {
            state.commit(self.steps.front().map_or(state.mark(), |step| step.before));
            if self.steps.len() <= MOST_LINES && state.uncommitted() <= MOST_CHANGES {
                return;
            }
            self.steps.pop_front();
        }
    }

    /// Takes back this line so far or, if that has changed nothing, the last that did. Returns what
    /// was typed.
    pub(super) fn undo(&mut self, state: &mut State) -> Option<String> {
        let so_far = self.current.clone().filter(|step| step.before != state.mark());
        let Step { typed, before, clock } = so_far.or_else(|| self.steps.pop_back())?;
        state.roll_back(before);
        state.clock = clock;
        if let Some(current) = &mut self.current {
            (current.before, current.clock) = (before, clock);
        }
        Some(typed)
    }
}
