//! Starting a game, storing it, and taking it up again under the same files or newer ones.

use std::path::Path;

use truename::command::{Command, CommandSet, SystemCommand, World};
use truename::names::{Diagnostic, Severity, join_list};

use super::sets::Sets;
use super::{ENDED, Effect, Game, LineOutcome, Message, Rules, Trigger, solo};
use crate::load::{self, Place, Sources};
use crate::script::{self, Declarations};
use crate::state::{Snapshot, ThingId, Value};
use crate::store::{self, StoreError, Stored};

/// A game that has loaded, and what its author should know.
#[derive(Debug)]
pub struct Loaded {
    /// The game, at its start.
    pub game: Game,
    /// Things that work, but probably not as meant.
    pub warnings: Vec<Diagnostic>,
    pub(crate) places: Vec<Place>,
    pub(crate) declarations: Declarations,
}

impl Game {
    /// Checks a world's files, runs its scripts and makes a game of it.
    ///
    /// # Errors
    /// Every mistake in the files, in order, if any is an error. [`Sources::render`] shows one.
    pub fn load(sources: &Sources) -> Result<Loaded, Vec<Diagnostic>> {
        let (blueprint, mut diagnostics) = load::load(sources);
        let Some(blueprint) = blueprint else {
            diagnostics.extend(script::check_alone(sources));
            return Err(diagnostics);
        };
        let mut game = Self {
            sources: sources.clone(),
            state: blueprint.state,
            wording: blueprint.wording,
            rules: Rules { sets: Sets::new(), ..Rules::default() },
            ..Self::default()
        };
        game.world_id = game
            .state
            .property(ThingId::WORLD, "id")
            .and_then(Value::text)
            .unwrap_or(game.title())
            .to_owned();
        game.saved_at = Some(game.state.mark());
        let remind = Effect::new(|turn| {
            turn.take_no_time();
            turn.refuse(if turn.game.solo.is_some() { "ended-alone" } else { "ended" })
        });
        let fallbacks = [SystemCommand::NoMatch, SystemCommand::NoInput]
            .map(|which| Command::system(which).runs(remind.clone()));
        game.declare(fallbacks.into_iter().fold(CommandSet::menu(ENDED), CommandSet::with));

        if game.state.catalogue.is_some() {
            game.declare_standing(crate::rulebook::commands(), None);
        }

        let (declarations, found) = script::load(&mut game, sources);
        diagnostics.extend(found);
        if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            return Err(diagnostics);
        }
        Ok(Loaded { game, warnings: diagnostics, places: blueprint.places, declarations })
    }

    /// Writes all that play has changed to a file.
    ///
    /// # Errors
    /// If it cannot be written, or if some file other than a save of this world is there. Whatever
    /// was there is untouched.
    pub fn save(&mut self, path: &Path) -> Result<(), StoreError> {
        store::write(path, &self.stored(self.state.snapshot()))?;
        self.saved_at = Some(self.state.mark());
        Ok(())
    }

    /// Replaces the state with a saved one. Returns the ids in it that the world no longer has.
    ///
    /// # Errors
    /// If the file is damaged, newer than this release or from another world. Neither it nor the
    /// game is changed.
    pub fn restore(&mut self, path: &Path) -> Result<Vec<String>, StoreError> {
        Ok(self.take_up(&store::read(path, &self.world_id)?))
    }

    pub(crate) fn stored(&self, snapshot: Snapshot) -> Stored {
        Stored { world: self.world_id.clone(), clock: self.clock, snapshot }
    }

    pub(crate) fn take_up(&mut self, stored: &Stored) -> Vec<String> {
        let gone = self.state.restore(&stored.snapshot);
        self.clock = stored.clock;
        self.start_afresh();
        self.saved_at = Some(self.state.mark());
        self.with_undeclared_sets(gone)
    }

    /// Reads the world's files again, keeping all that play has changed. Whatever the host declared
    /// must be declared again. Returns the warnings, and the ids that the world no longer has.
    ///
    /// # Errors
    /// The mistakes in the files, as text. The game goes on as it was.
    pub fn reload(&mut self) -> Result<(Vec<String>, Vec<String>), Vec<String>> {
        let sources = self.sources.read_again();
        let render = |diagnostics: &[Diagnostic]| {
            diagnostics.iter().map(|one| sources.render(one, false)).collect()
        };
        let Loaded { game: mut fresh, warnings, .. } =
            Self::load(&sources).map_err(|errors| render(&errors))?;
        let gone = fresh.state.restore(&self.state.snapshot());
        fresh.state.seed = self.state.seed;
        let is_served = self.state.is_served;
        let is_saved = self.saved_at == Some(self.state.mark());
        (self.state, self.wording, self.rules) = (fresh.state, fresh.wording, fresh.rules);
        (self.sources, self.world_id) = (fresh.sources, fresh.world_id);
        if self.solo.is_some() {
            self.rules.sets.add_out_of_world(solo::commands());
        }
        if is_served {
            self.begin_serving();
        }
        self.start_afresh();
        self.saved_at = is_saved.then(|| self.state.mark());
        Ok((render(&warnings), self.with_undeclared_sets(gone)))
    }

    /// Adds the sets that are stored as in force, but that nothing declares.
    fn with_undeclared_sets(&self, mut gone: Vec<String>) -> Vec<String> {
        let holders = self
            .state
            .all()
            .filter(|&thing| thing == ThingId::WORLD || self.state.is_played(thing));
        gone.extend(
            holders
                .flat_map(|holder| self.state.sets(holder))
                .filter(|name| self.set(name).is_none())
                .map(str::to_owned),
        );
        gone
    }

    pub(super) fn reload_for_staff(&mut self, actor: ThingId) {
        let id = self.state.id(actor).to_owned();
        match self.reload() {
            Ok((warnings, gone)) => {
                self.line.reader = self.state.find(&id);
                warnings
                    .into_iter()
                    .for_each(|warning| self.remark(Message::verbatim(warning), LineOutcome::Done));
                self.remark("staff-reload", LineOutcome::Done);
                self.report_gone(&gone);
            }
            Err(errors) => {
                errors
                    .into_iter()
                    .for_each(|error| self.remark(Message::verbatim(error), LineOutcome::Refused));
                self.remark("staff-reload-failed", LineOutcome::Refused);
            }
        }
    }

    pub(super) fn report_gone(&mut self, gone: &[String]) {
        const MOST_NAMED: usize = 12;
        let mut names: Vec<String> =
            gone.iter().take(MOST_NAMED).map(|id| format!("\"{id}\"")).collect();
        names
            .extend((gone.len() > MOST_NAMED).then(|| format!("{} more", gone.len() - MOST_NAMED)));
        if !gone.is_empty() {
            self.remark(
                Message::new("gone").value("things", join_list(&names, "and")),
                LineOutcome::Done,
            );
        }
    }

    /// Says the title and introduction, and looks around. For the first player, the game starts.
    pub(super) fn introduce(&mut self, actor: ThingId) {
        self.tell_intro(actor);
        if actor == self.player() {
            self.happen(actor, None, |turn| turn.fire(&Trigger::Start));
        }
        self.reorient(actor);
        if actor == self.player() {
            self.forget_history();
            self.saved_at = Some(self.state.mark());
        }
    }

    pub(super) fn tell_intro(&mut self, actor: ThingId) {
        let intro = self
            .state
            .text(ThingId::WORLD, "intro", actor)
            .map(|intro| Message::verbatim(format!("{intro}\n")));
        let is_rooms_name = self
            .state
            .location(actor)
            .is_some_and(|room| self.state.name(room).text() == self.title());
        let title = (intro.is_some() || !is_rooms_name)
            .then(|| Message::verbatim(format!("{}\n", self.title())).heading());
        self.happen(actor, None, |turn| {
            title.into_iter().chain(intro).for_each(|message| turn.tell(message))
        });
    }

    /// Shows the actor where they are, or the menu that they are in. It changes nothing.
    pub(super) fn reorient(&mut self, actor: ThingId) {
        let before = self.state.mark();
        if self.commands(actor).get("look").is_some() {
            self.happen(actor, None, |turn| turn.perform("look", None, None));
        }
        self.state.roll_back(before);
        self.line.shows_menu = true;
    }
}
