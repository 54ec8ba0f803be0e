//! What is kept after every turn.
//!
//! A snapshot alone would lose `undo`, what `it` means and any open question. So an autosave also holds
//! an earlier snapshot and the steps that were taken since. To resume, those are played again. If that
//! does not lead to the same state, as it may not in a later version of the game, the last snapshot is
//! taken up instead.
//!
//! After `take lamp` and `drop it`, it holds no earlier snapshot, those two steps, and the state now.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use truename_world::{Reply, Snapshot, Solo};

const FORMAT: u32 = 1;
/// The whole autosave is written after each turn, so it must stay small.
const MOST_STEPS: usize = 1000;
/// Steps that took longer than this in all would delay the start too much.
const LONGEST_REPLAY: Duration = Duration::from_secs(1);

/// Some time that passed, and any line that was then typed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    /// In milliseconds.
    pub after: u64,
    pub line: Option<String>,
    /// Each session brings its own, or every restart in one browser would have the same luck.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Step {
    /// What timers said meanwhile, and the reply to the line.
    pub fn take(&self, solo: &mut Solo) -> (Reply, Option<Reply>) {
        if let Some(seed) = self.seed {
            solo.game_mut().set_seed(seed);
        }
        let overdue = solo.advance(Duration::from_millis(self.after));
        (overdue, self.line.as_ref().map(|line| solo.play(line)))
    }
}

/// Whether what timers have just said asks a question, or ends the story.
pub fn calls_for_an_answer(solo: &Solo, overdue: &Reply) -> bool {
    let game = solo.game();
    !overdue.passages.is_empty() && (!overdue.choices.is_empty() || game.is_over_for(game.player()))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Autosave {
    autosave: u32,
    seed: u64,
    /// The state before the steps, unless that was the opening.
    pub before: Option<String>,
    /// The names of the saves that there were then, since `save` asks before it replaces one.
    pub saves: Vec<String>,
    pub steps: Vec<Step>,
    took: Duration,
    /// The state after the steps.
    pub now: String,
    /// The answers that were last on offer.
    pub choices: Vec<String>,
}

impl Autosave {
    /// One with no steps yet.
    pub fn new(seed: u64, before: Option<&Snapshot>, saves: Vec<String>) -> Self {
        Self {
            autosave: FORMAT,
            seed,
            before: before.map(Snapshot::to_json),
            saves,
            ..Self::default()
        }
    }

    /// The error is for the player.
    pub fn read(text: &str) -> Result<Self, String> {
        let fields: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        if fields["autosave"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err("a newer version of the game wrote it".to_owned());
        }
        serde_json::from_value(fields).map_err(|_| "it is damaged".to_owned())
    }

    /// False if there are now too many steps to replay.
    pub fn add(&mut self, step: Step, took: Duration) -> bool {
        self.steps.push(step);
        self.took = self.took.saturating_add(took);
        self.steps.len() <= MOST_STEPS && self.took <= LONGEST_REPLAY
    }

    /// Plays it again from a game's start. Returns the reply that last awaited an answer, if all came
    /// out as it did before.
    pub fn replay(&self, solo: &mut Solo) -> Option<Reply> {
        let began = Instant::now();
        solo.game_mut().set_seed(self.seed);
        let mut last = match &self.before {
            Some(text) => solo.resume(Snapshot::from_json(text).ok()?).ok()?,
            None => solo.opening(),
        };
        for step in &self.steps {
            last = match step.take(solo) {
                (_, Some(reply)) => reply,
                (overdue, None) if calls_for_an_answer(solo, &overdue) => overdue,
                _ => last,
            };
            // A later version's scripts may be slower.
            if began.elapsed() > 3 * LONGEST_REPLAY {
                return None;
            }
        }
        let is_the_same = solo.game().state().snapshot().to_json() == self.now;
        if is_the_same && last.choices == self.choices { Some(last) } else { None }
    }
}
