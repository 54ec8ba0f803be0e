//! The lines that `undo` can take back.
//!
//! Each line that changes something leaves a mark in the journal, and `undo` rolls back to the
//! last. So after `take lamp`, `look` and `undo`, it is the taking that is undone.

use std::collections::VecDeque;

use truename::internal::clean;

use crate::state::{Mark, State};

/// The journal is kept for this many lines, so that a long game does not grow without end.
const MOST_LINES: usize = 1000;
/// Timers change the world while nobody types, so a count of lines alone would not bound the
/// journal.
const MOST_CHANGES: usize = 250_000;

/// `undo` quotes this many bytes of a line, and no more are kept.
const LONGEST_QUOTE: usize = 200;

/// The moment before a line.
#[derive(Clone, Debug)]
struct UndoPoint {
    typed: String,
    before: Mark,
    /// The seconds that had been played. Or a timer that `undo` brings back would be overdue at
    /// once.
    clock: f64,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// Each line that changed something.
    points: VecDeque<UndoPoint>,
    /// The line in progress.
    current: Option<UndoPoint>,
}

impl History {
    pub(super) fn begin_line(&mut self, state: &State, typed: &str) {
        let typed = clean(&typed[..typed.floor_char_boundary(LONGEST_QUOTE)]);
        self.current = Some(UndoPoint { typed, before: state.mark(), clock: state.clock });
    }

    pub(super) fn end_line(&mut self, state: &mut State) {
        if let Some(point) = self.current.take()
            && point.before != state.mark()
        {
            self.points.push_back(point);
        }
        self.trim(state);
    }

    /// Drops the oldest points that are past the limits, and the part of the journal that they
    /// need.
    pub(super) fn trim(&mut self, state: &mut State) {
        loop {
            match self.points.front() {
                Some(oldest) => state.commit(oldest.before),
                None => state.commit_all(),
            }
            if self.points.len() <= MOST_LINES && state.uncommitted() <= MOST_CHANGES {
                return;
            }
            self.points.pop_front();
        }
    }

    /// Takes back this line so far or, if that has changed nothing, the last that did. Returns what
    /// was typed.
    pub(super) fn undo(&mut self, state: &mut State) -> Option<String> {
        let UndoPoint { typed, before, clock } = match &self.current {
            Some(current) if current.before != state.mark() => current.clone(),
            _ => self.points.pop_back()?,
        };
        state.roll_back(before);
        state.clock = clock;
        if let Some(current) = &mut self.current {
            (current.before, current.clock) = (before, clock);
        }
        Some(typed)
    }
}
