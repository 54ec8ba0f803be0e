//! Making a game of a world's files. One run reports every mistake.
//!
//! 1. `documents` parses each TOML file.
//! 2. `outline` gives every room and thing its id, so that files may refer to each other freely.
//! 3. `fields` reads each table into the `blueprint`, and each thing inherits what its kinds set.
//! 4. `consistency` checks what no one table shows, such as things that hold each other.
//! 5. The scripts are parsed. Then every property's name is known, and conditions and markup are read.
//! 6. The engine is given the stock verbs, the staff commands and the rulebook's, and the scripts run.
//!
//! A step that finds a mistake reports it and goes on, unless later reports would only be guesses.
//!
//! ```text
//! [things.cup]
//! name = "a cup"
//! in = "hal"        error[unknown-id]: there is no room or thing with the id `hal`
//! colour = 1        error[unknown-key]: a thing has no key `colour`
//! ```

mod about;
mod blueprint;
mod channels;
mod consistency;
mod documents;
mod exits;
mod fields;
mod help;
mod keys;
mod kinds;
mod messages;
mod outline;
mod reader;
mod relations;
mod repairs;
#[cfg_attr(not(feature = "rulebooks"), path = "without_rulebooks.rs")]
mod rulebook;
mod scenery;
mod schema;
mod texts;
#[cfg(not(feature = "scripts"))]
mod without_scripts;

use std::rc::Rc;
use std::time::{Duration, Instant};

use truename::names::{Diagnostic, Diagnostics, Severity};

use crate::engine::{Clock, Game};
#[cfg(feature = "scripts")]
use crate::script::Scripts;
use crate::sources::Sources;
use crate::staff::commands as staff_commands;
use crate::state::State;
use crate::verbs::{stock_sets, walking};

use texts::{BracedText, Usage};
#[cfg(not(feature = "scripts"))]
use without_scripts::Scripts;

pub use schema::schema;

/// A file's name, and some bytes in it.
pub(crate) type Place = (Rc<str>, std::ops::Range<usize>);

/// A command's set, its key, and a diagnostic that points to where a script declared it.
pub(crate) type CommandPlace = (String, String, Diagnostic);

/// A game that has loaded, and what its author should know.
#[derive(Debug)]
pub struct Loaded {
    /// The game, at its start.
    pub game: Game,
    /// Things that work, but probably not as meant.
    pub warnings: Vec<Diagnostic>,
    /// Where each thing is declared, in id order.
    pub(crate) places: Vec<Place>,
    pub(crate) commands: Vec<CommandPlace>,
    /// Where each text is that would be shown as it is written, but for its markup.
    pub(crate) marked_up: Vec<Diagnostic>,
    rulebook: rulebook::WorldRulebook,
}

impl Loaded {
    /// All that the game was loaded from, its rulebook too, for [`Sources::unpack`].
    #[doc(hidden)]
    pub fn pack(&self) -> Vec<u8> {
        self.game.sources.pack(&self.rulebook.pack())
    }
}

impl Game {
    /// Checks a world's files, runs its scripts and makes a game of it.
    ///
    /// # Errors
    /// Every mistake in the files, in order, if any is an error. [`Sources::render`] shows one.
    pub fn load(sources: &Sources) -> Result<Loaded, Diagnostics> {
        let began = Instant::now();
        Self::load_with_clock(sources, move || began.elapsed())
    }

    /// The same as [`load`](Self::load), for a host with a clock of its own, which gives the real time
    /// since any fixed moment. That only stops scripts that run too long: time in the world passes by
    /// [`advance`](Self::advance).
    pub fn load_with_clock(
        sources: &Sources,
        clock: impl Fn() -> Duration + 'static,
    ) -> Result<Loaded, Diagnostics> {
        Ok(load(sources, Rc::new(clock))?)
    }
}

/// A fresh game from the files of this one as they are now, and its warnings; or else the mistakes.
pub(crate) fn again(game: &Game) -> Result<(Game, Vec<String>), Vec<String>> {
    let sources = game.sources.read_again();
    let render = |diagnostics: Vec<Diagnostic>| {
        diagnostics.iter().map(|diagnostic| sources.render(diagnostic, false)).collect()
    };
    let loaded = load(&sources, Rc::clone(&game.clock)).map_err(render)?;
    Ok((loaded.game, render(loaded.warnings)))
}

fn load(sources: &Sources, clock: Clock) -> Result<Loaded, Vec<Diagnostic>> {
    let (blueprint, mut diagnostics) = blueprint::read(sources);
    let scripts = Scripts::prepare(sources);
    let Some(blueprint) = blueprint else {
        return Err([in_order(diagnostics, sources), scripts.into_diagnostics()].concat());
    };

    // The parsed files have been dropped by now. They and the folded names are the two large things.
    let mut state = State::new(blueprint.definitions, blueprint.taxonomy);
    state.staff_names = blueprint.staff_names;
    state.channels = blueprint.channels;
    state.voice = blueprint.voice;
    state.declare_function_fields(scripts.function_fields());
    let rulebook = blueprint.rulebook;
    rulebook.lend_to(&mut state);
    if let Some(names) = scripts.property_names() {
        state.declare_properties(names);
    }
    for (text, place) in blueprint.conditions {
        diagnostics.extend(state.load_condition(&text, &place));
    }
    let marked_up = load_texts(&mut state, blueprint.texts, &scripts, &mut diagnostics);
    let mut diagnostics = in_order(diagnostics, sources);
    if has_errors(&diagnostics) {
        return Err([diagnostics, scripts.into_diagnostics()].concat());
    }

    let mut game = Game::new(sources.clone(), clock, state, blueprint.wording, stock_sets());
    game.about = blueprint.about;
    game.set_repairs(blueprint.repairs);
    game.declare_help_topics(help::read(sources));
    game.declare_out_of_world(staff_commands());
    rulebook.declare_commands(&mut game);
    walking::declare(&mut game, scripts.moves_characters());
    #[cfg(all(feature = "scripts", feature = "rulebooks"))]
    let scripts = scripts.with_rulebook(rulebook.catalogue.clone());
    let (commands, of_scripts) = scripts.run(&mut game);
    game.note_markup_in_wording();
    diagnostics.extend(of_scripts);
    if has_errors(&diagnostics) {
        return Err(diagnostics);
    }
    let places = blueprint.places;
    Ok(Loaded { game, warnings: diagnostics, places, commands, marked_up, rulebook })
}

/// Reads the markup of the files' texts and the scripts'. Returns [`Loaded::marked_up`].
fn load_texts(
    state: &mut State,
    mut texts: Vec<BracedText>,
    scripts: &Scripts,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    // A script that could not be read may be what gives a description's braces their meaning.
    let are_scripts_read = scripts.property_names().is_some();
    for text in &texts {
        if are_scripts_read || text.usage != Usage::Prose {
            diagnostics.extend(text.load(state));
        }
    }
    texts.retain(|text| text.usage == Usage::Prose);
    for (text, place, is_a_template) in scripts.load_markup(state) {
        let usage = if is_a_template { Usage::action() } else { Usage::Prose };
        let text = BracedText { text, usage, place, owner: None };
        // A script's template cannot be checked, since the script may give it any values.
        if !is_a_template {
            diagnostics.extend(text.load(state));
        }
        texts.push(text);
    }
    texts.into_iter().filter(|text| text.has_markup(state)).map(|text| text.place).collect()
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// Sorts what was found in the TOML files by file, and then by place.
fn in_order(mut diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    let files = sources.with_extension("toml");
    diagnostics.sort_by_cached_key(|diagnostic| {
        let file = files.iter().position(|(file, _)| *file == diagnostic.file);
        (file, diagnostic.span.as_ref().map(|span| span.start))
    });
    diagnostics
}
