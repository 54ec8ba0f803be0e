//! Making a game of a world's files. One run reports every mistake.
//!
//! 1. `documents` parses each TOML file.
//! 2. `outline` gives every room and thing its id, so that files may refer to each other freely.
//! 3. `fields` reads each table into the `blueprint`, and each thing inherits what its kinds set.
//! 4. `consistency` checks what no one table shows, such as things that hold each other.
//! 5. The scripts are parsed. Then every property's name is known, and conditions and markup are read.
//! 6. The engine is given the stock verbs, the staff commands and the rulebook's, and the scripts run.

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
use blueprint::Blueprint;
use texts::{Text, Use};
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
    book: rulebook::Book,
}

impl Loaded {
    /// All that the game was loaded from, its rulebook too, for [`Sources::unpack`].
    #[doc(hidden)]
    pub fn pack(&self) -> Vec<u8> {
        self.game.sources.pack(&self.book.pack())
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
    let render =
        |found: Vec<Diagnostic>| found.iter().map(|one| sources.render(one, false)).collect();
    let loaded = load(&sources, Rc::clone(&game.clock)).map_err(render)?;
    Ok((loaded.game, render(loaded.warnings)))
}

fn load(sources: &Sources, clock: Clock) -> Result<Loaded, Vec<Diagnostic>> {
    let (blueprint, mut diagnostics) = blueprint::read(sources);
    let scripts = Scripts::prepare(sources);
    let Some(Blueprint {
        definitions,
        about,
        taxonomy,
        staff_names,
        book,
        wording,
        voice,
        repairs,
        channels,
        conditions,
        mut texts,
        places,
    }) = blueprint
    else {
        return Err([in_order(diagnostics, sources), scripts.into_mistakes()].concat());
    };
    // The parsed files have been dropped by now. They and the folded names are the two large things.
    let mut state = State::new(definitions, taxonomy);
    state.staff_names = staff_names;
    state.channels = channels;
    state.voice = voice;
    state.declare_function_fields(scripts.function_fields());
    book.lend_to(&mut state);
    if let Some(names) = scripts.property_names() {
        state.declare_properties(names);
    }
    for (text, place) in conditions {
        diagnostics.extend(state.load_condition(&text, &place));
    }
    diagnostics.extend(texts.iter().filter_map(|text| texts::load(&mut state, text)));
    texts.retain(|text| text.usage == Use::Prose);
    for (text, place, is_a_template) in scripts.load_markup(&mut state) {
        let usage = if is_a_template { Use::action() } else { Use::Prose };
        let text = Text { text, usage, place, owner: None };
        diagnostics.extend((!is_a_template).then(|| texts::load(&mut state, &text)).flatten());
        texts.push(text);
    }
    texts.retain(|text| texts::has_markup(&state, text));
    let marked_up = texts.into_iter().map(|text| text.place).collect();
    let mut diagnostics = in_order(diagnostics, sources);
    if has_errors(&diagnostics) {
        return Err([diagnostics, scripts.into_mistakes()].concat());
    }

    let mut game = Game::new(sources.clone(), clock, state, wording, stock_sets());
    game.about = about;
    game.set_repairs(repairs);
    game.declare_help_topics(help::read(sources));
    game.declare_out_of_world(staff_commands());
    book.declare_commands(&mut game);
    walking::declare(&mut game, scripts.moves_characters());
    #[cfg(all(feature = "scripts", feature = "rulebooks"))]
    let scripts = scripts.with_rulebook(book.catalogue.clone());
    let (commands, found) = scripts.run(&mut game);
    game.note_markup_in_wording();
    diagnostics.extend(found);
    if has_errors(&diagnostics) {
        return Err(diagnostics);
    }
    Ok(Loaded { game, warnings: diagnostics, places, commands, marked_up, book })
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
