//! Reading all of a world's TOML files.

use std::rc::Rc;

use truename::command::{Flags, Repairs, Wording};
use truename::names::{Diagnostic, Severity};

use super::fields::Fields;
use super::keys::Sort;
use super::outline::Outline;
use super::reader::Reader;
use super::rulebook::Book;
use super::texts::Text;
use super::{Place, consistency, documents, kinds, messages, relations};
use crate::engine::About;
use crate::sources::Sources;
use crate::state::{Definition, PLAYED, ROOM, Taxonomy, ThingId, Value, Voice, lookup};

/// What a world's TOML files say.
pub(super) struct Blueprint {
    pub definitions: Vec<(Rc<str>, Definition)>,
    pub about: About,
    pub taxonomy: Taxonomy,
    pub staff_names: Vec<(String, ThingId)>,
    pub book: Book,
    pub wording: Wording,
    pub voice: Voice,
    pub repairs: Repairs,
    pub channels: Vec<String>,
    /// Each with its place. They have yet to be compiled.
    pub conditions: Vec<(String, Diagnostic)>,
    /// Those that have braces. They have yet to be read for markup.
    pub texts: Vec<Text>,
    /// Where each thing is declared, in id order.
    pub places: Vec<Place>,
}

/// The blueprint, unless the mistakes leave too little of one to check further, and those mistakes.
pub(super) fn read(sources: &Sources) -> (Option<Blueprint>, Vec<Diagnostic>) {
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
    let blueprint =
        is_sound.then(|| build(&reader, &Outline::new(&reader, &documents), sources)).flatten();
    (blueprint, reader.finish())
}

fn build(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> Option<Blueprint> {
    let book = Book::open(reader, outline, sources)?;
    let fields = Fields::new(reader, outline, &book);
    let mut taxonomy = kinds::read(&fields);
    let mut definitions: Vec<(Rc<str>, Definition)> = Vec::with_capacity(outline.declared.len());
    for declared in &outline.declared {
        let texts_before = fields.texts.borrow().len();
        let mut definition = match (declared.entry, declared.owner) {
            (Some(line), Some((owner, sort))) => fields.scenery(line, owner, sort == Sort::Kind),
            (Some(table), None) => fields.read(table, declared.sort),
            (None, _) => Definition::default(),
        };
        for text in &mut fields.texts.borrow_mut()[texts_before..] {
            text.owner = Some(ThingId::from_index(definitions.len()));
        }
        taxonomy.inherit(&mut definition);
        definition.flags |= match declared.sort {
            Sort::Room => ROOM,
            Sort::Player => Flags::PERSON | PLAYED,
            _ if lookup(&definition.properties, "key").is_some() => Flags::LOCKABLE,
            _ if definition.flags.contains(Flags::LOCKED) => Flags::LOCKABLE,
            _ => Flags::empty(),
        };
        definition.properties.shrink_to_fit();
        definitions.push((Rc::from(&*declared.id), definition));
    }

    let world = &definitions[ThingId::WORLD.index()].1.properties;
    let start = lookup(world, "start").and_then(Value::thing);
    let player = &mut definitions[ThingId::PLAYER.index()].1;
    player.location = player.location.or(start);
    if lookup(&player.properties, "name").is_none() {
        player.properties.push(("name".into(), "the player".into()));
    }
    relations::settle(&mut definitions, &taxonomy);
    let voice = messages::voice(reader, outline);
    let wording = messages::read(&fields, voice);
    let is_whole = consistency::check(reader, outline, &mut definitions);
    let (staff_names, conditions) = (fields.names(), fields.conditions.take());
    let texts = fields.texts.take();
    book.define(&mut definitions, &mut taxonomy);
    let places = outline.places();
    is_whole.then_some(Blueprint {
        definitions,
        about: super::about::read(reader, outline, sources),
        taxonomy,
        staff_names,
        book,
        wording,
        voice,
        repairs: super::repairs::read(reader, outline),
        channels: super::channels::read(reader, outline),
        conditions,
        texts,
        places,
    })
}
