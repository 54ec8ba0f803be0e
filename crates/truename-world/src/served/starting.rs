//! Taking a game up from its database, and going on with it under newer files.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::company::SharedCompany;
use super::{Served, commands};
use crate::engine::{Game, LineOutcome, Policy, Reply, Trigger};
use crate::load;
use crate::store::{Database, StoreError};

const POLICY: Policy = Policy {
    keeps_journal: true,
    // Everyone else is waiting meanwhile.
    longest_line: Some(Duration::from_millis(250)),
    longest_advance: Some(Duration::from_millis(10)),
    // In bytes. A pause lets the host keep one player's chain of commands from flooding the others.
    most_told_at_once: Some(1 << 10),
    hides_sets: true,
    ending: None,
};

impl Served {
    /// Opens or makes a database, and takes a freshly loaded game up from it. Also returns what the
    /// operator should know, such as the ids that the world no longer has and what scripts printed.
    ///
    /// # Errors
    /// If another server has the file, or it is no sound database of this world. It is untouched.
    pub fn open(mut game: Game, path: &Path) -> Result<(Self, Vec<String>), StoreError> {
        let company = SharedCompany::default();
        let start_timers = prepare(&mut game, &company);
        let mut notes = Vec::new();
        let (mut database, stored) = Database::open(path, game.state(), &mut notes)
            .map_err(|cause| StoreError { path: path.to_owned(), cause })?;
        let gone = game.restore_state(&stored);
        database.is_outdated = game.state().snapshot() != stored;
        drop(stored);

        let mut served = Self { committed_at: game.state().clock(), game, database, company };
        served.read_accounts()?;
        let reply = served.run_opening_hooks(&gone, start_timers);
        notes.extend(reply.passages.into_iter().map(|passage| passage.text).chain(reply.notes));
        served.write(None)?;
        Ok((served, notes))
    }

    /// Reads the world's files again, keeping all that play has changed. Commit first. Whatever the
    /// host declared must be declared again, and every [`ThingId`](crate::ThingId) found again.
    ///
    /// The reply's passages are for whoever asked. If the files have mistakes, it lists them and is
    /// refused, and the game goes on as it was.
    pub fn reload(&mut self) -> Reply {
        let (mut fresh, warnings) = match load::again(&self.game) {
            Ok(loaded) => loaded,
            Err(errors) => {
                self.game.remark_each(errors, LineOutcome::Refused);
                self.game.remark("staff-reload-failed", LineOutcome::Refused);
                return self.game.finish_reply();
            }
        };
        let start_timers = prepare(&mut fresh, &self.company);
        let gone = self.game.adopt_files(fresh);
        // Until the next commit, the file holds the same game under the old ids.
        self.database.is_outdated = true;
        self.game.remark_each(warnings, LineOutcome::Done);
        self.game.remark("staff-reload", LineOutcome::Done);
        self.run_opening_hooks(&gone, start_timers)
    }

    /// Runs `on_start` if it has never run, and then what runs at every start.
    fn run_opening_hooks(&mut self, gone: &[String], start_timers: BTreeSet<String>) -> Reply {
        let game = &mut self.game;
        game.report_missing(gone);
        // What the hooks say to the files' player, who is only a pattern, is for nobody.
        let for_the_operator = std::mem::take(&mut game.reply.passages);
        let has_started = game.state().timers_of_on_start().is_some();
        if !has_started && game.run_hooks(game.player(), &Trigger::Start) {
            game.state_mut().set_timers_of_on_start(start_timers.iter().cloned().collect());
        }
        game.start_running();
        if has_started {
            report_unstarted(game, start_timers);
        }
        Reply { passages: for_the_operator, ..game.finish_reply() }
    }
}

/// Makes a freshly loaded game a server's. Returns the timers that its `on_start` starts, which are
/// found by running that and taking it back.
fn prepare(game: &mut Game, company: &SharedCompany) -> BTreeSet<String> {
    game.policy = POLICY;
    game.state_mut().is_served = true;
    commands::declare(game, company);

    let (before, reply) = (game.state().mark(), std::mem::take(&mut game.reply));
    game.run_hooks(game.player(), &Trigger::Start);
    let names = game.state().timers().map(|(_, timer)| timer.name.to_string()).collect();
    game.finish_reply();
    game.state_mut().roll_back(before);
    game.reply = reply;
    names
}

/// Tells the author, once, of each timer that `on_start` has gained since it ran.
fn report_unstarted(game: &mut Game, start_timers: BTreeSet<String>) {
    let mut known = game.state().timers_of_on_start().unwrap_or_default().to_vec();
    let gained: Vec<String> =
        start_timers.into_iter().filter(|name| !known.contains(name)).collect();
    for name in &gained {
        if game.state().timers().all(|(_, timer)| *timer.name != **name) {
            game.reply.notes.push(format!(
                "the timer \"{name}\" is not running: `on_start` starts it, but ran only when this database was made; if it should be, start it in `on_load`"
            ));
        }
    }
    if !gained.is_empty() {
        known.extend(gained);
        game.state_mut().set_timers_of_on_start(known);
    }
}
