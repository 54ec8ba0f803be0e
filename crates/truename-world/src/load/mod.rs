//! Loading a world's files. One run reports every mistake.
//!
//! 1. `sources` reads the folder, and `documents` parses each file.
//! 2. `outline` gives every room and thing its id, so that files may refer to each other freely.
//! 3. `fields` reads each table, and each thing inherits what its kinds set.
//! 4. `consistency` checks what no one table shows, such as things that hold each other.

mod conditions;
mod consistency;
mod documents;
mod fields;
mod kinds;
mod messages;
mod outline;
mod reader;
mod rulebook;
mod sources;

use std::rc::Rc;

use truename::command::{Flags, Wording};
use truename::names::{Diagnostic, Severity};

pub use sources::Sources;

pub(crate) use conditions::line_faults;
pub(crate) use messages::{placeholders_for, unknown_placeholder};
pub(crate) use reader::suggesting;

use crate::rulebook::Catalogue;
use crate::state::{Definition, PLAYED, ROOM, State, Taxonomy, ThingId, Value, lookup};
use fields::{Fields, Sort};
use outline::Outline;
use reader::Reader;

/// A file's name, and some bytes in it.
pub(crate) type Place = (Rc<str>, std::ops::Range<usize>);

/// What a world's TOML files say.
pub(crate) struct Blueprint {
    pub state: State,
    pub wording: Wording,
    /// Where each thing is declared, in id order.
    pub places: Vec<Place>,
}

/// The blueprint, unless there was an error, and all that there is to say about the files.
pub(crate) fn load(sources: &Sources) -> (Option<Blueprint>, Vec<Diagnostic>) {
    let reader = Reader::default();
    sources.faults().iter().cloned().for_each(|fault| reader.report(fault));
    let files = sources.with_extension("toml");
    let mut is_sound = sources.faults().iter().all(|fault| fault.severity == Severity::Warning);
    let mut documents = Vec::new();
    for &(file, text) in
        files.iter().filter(|(file, _)| sources.faults().iter().all(|fault| fault.file != *file))
    {
        match documents::parse(file, text) {
            Ok(pieces) => documents.extend(pieces),
            Err(errors) => {
                is_sound = false;
                errors.into_iter().for_each(|error| reader.report(error));
            }
        }
    }
    // What a broken file would have declared is unknown, so other reports would be guesses.
    let read =
        is_sound.then(|| build(&reader, &Outline::new(&reader, &documents), sources)).flatten();
    // The parsed files and the folded names are the two large things, so they never coexist.
    drop(documents);

    let mut diagnostics = reader.finish();
    let order =
        |diagnostic: &Diagnostic| files.iter().position(|(file, _)| *file == diagnostic.file);
    diagnostics.sort_by_key(|diagnostic| {
        (order(diagnostic), diagnostic.span.as_ref().map(|span| span.start))
    });
    let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let finish = |Read { definitions, taxonomy, catalogue, wording, places }| {
        let mut state = State::new(definitions, taxonomy);
        state.catalogue = catalogue.map(Rc::new);
        Blueprint { state, wording, places }
    };
    (read.filter(|_| !has_errors).map(finish), diagnostics)
}

/// A blueprint whose things have yet to be made.
struct Read {
    definitions: Vec<(Rc<str>, Definition)>,
    taxonomy: Taxonomy,
    catalogue: Option<Catalogue>,
    wording: Wording,
    places: Vec<Place>,
}

fn build(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> Option<Read> {
    let catalogue = rulebook::open(reader, outline, sources).ok()?;
    let fields = Fields::new(reader, outline, catalogue.as_ref());
    let mut taxonomy = kinds::read(&fields);
    let mut definitions: Vec<(Rc<str>, Definition)> = Vec::with_capacity(outline.declared.len());
    for declared in &outline.declared {
        let mut definition =
            declared.entry.map(|entry| fields.read(entry, declared.sort)).unwrap_or_default();
        taxonomy.inherit(&mut definition);
        definition.flags |= match declared.sort {
            Sort::Room => ROOM,
            Sort::Player => Flags::PERSON | PLAYED,
            _ if lookup(&definition.properties, "key").is_some() => Flags::LOCKABLE,
            _ if definition.flags.contains(Flags::LOCKED) => Flags::LOCKABLE,
            _ => Flags::empty(),
        };
        definition.properties.shrink_to_fit();
        definitions.push((declared.id.into(), definition));
    }

    let world = &mut definitions[ThingId::WORLD.number()].1.properties;
    world.push(("names".into(), fields.names()));
    let start = lookup(world, "start").and_then(Value::thing);
    let player = &mut definitions[ThingId::PLAYER.number()].1;
    player.location = player.location.or(start);
    if lookup(&player.properties, "name").is_none() {
        player.properties.push(("name".into(), "the player".into()));
    }
    let wording = messages::read(reader, &outline.messages);
    let is_whole = consistency::check(reader, outline, &mut definitions);
    fields.check_conditions();
    catalogue.iter().for_each(|catalogue| catalogue.define(&mut definitions, &mut taxonomy));
    is_whole.then(|| Read { definitions, taxonomy, catalogue, wording, places: outline.places() })
}
