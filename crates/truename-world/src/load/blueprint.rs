//! Reading all of a world's TOML files into plain data, which borrows nothing from them.

use std::rc::Rc;

use truename::command::{Flags, Repairs, Wording};
use truename::names::Diagnostic;

use super::fields::Fields;
use super::keys::Sort;
use super::outline::{Outline, OutlineItem};
use super::reader::Reader;
use super::rulebook::WorldRulebook;
use super::texts::BracedText;
use super::{Place, about, channels, consistency, documents, kinds, messages, relations, repairs};
use crate::engine::About;
use crate::sources::Sources;
use crate::state::{Definition, PLAYED, ROOM, Taxonomy, ThingId, Value, Voice, lookup};

/// What a world's TOML files say.
pub(super) struct Blueprint {
    pub definitions: Vec<(Rc<str>, Definition)>,
    pub about: About,
    pub taxonomy: Taxonomy,
    pub staff_names: Vec<(String, ThingId)>,
    pub rulebook: WorldRulebook,
    pub wording: Wording,
    pub voice: Voice,
    pub repairs: Repairs,
    pub channels: Vec<String>,
    /// Each with its place. They have yet to be compiled.
    pub conditions: Vec<(String, Diagnostic)>,
    /// Those that have braces. They have yet to be read for markup.
    pub texts: Vec<BracedText>,
    /// Where each thing is declared, in id order.
    pub places: Vec<Place>,
}

/// The blueprint, unless the mistakes leave too little of one to check further, and those mistakes.
pub(super) fn read(sources: &Sources) -> (Option<Blueprint>, Vec<Diagnostic>) {
    let reader = Reader::default();
    let unread = sources.faults();
    for diagnostic in unread {
        reader.report(diagnostic.clone());
    }
    let mut documents = Vec::new();
    for (file, text) in sources.with_extension("toml") {
        if unread.iter().all(|diagnostic| diagnostic.file != file) {
            documents.extend(documents::parse(&reader, file, text));
        }
    }
    // What a broken file would have declared is unknown, so other reports would be guesses.
    if reader.has_errors() {
        return (None, reader.finish());
    }
    let blueprint = build(&reader, &Outline::new(&reader, &documents), sources);
    (blueprint, reader.finish())
}

fn build(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> Option<Blueprint> {
    let rulebook = WorldRulebook::open(reader, outline, sources)?;
    let fields = Fields::new(reader, outline, &rulebook);
    let mut taxonomy = kinds::read(&fields);
    let mut definitions: Vec<(Rc<str>, Definition)> = Vec::with_capacity(outline.items.len());
    for (index, item) in outline.items.iter().enumerate() {
        let definition = define(&fields, &taxonomy, ThingId::from_index(index), item);
        definitions.push((Rc::from(&*item.id), definition));
    }
    complete_the_player(&mut definitions);
    relations::settle(&mut definitions, &taxonomy);
    consistency::check(reader, outline, &definitions);
    rulebook.define(&mut definitions, &mut taxonomy);

    let voice = messages::voice(reader, outline);
    let blueprint = Blueprint {
        about: about::read(reader, outline, sources),
        staff_names: fields.staff_names(),
        wording: messages::read(&fields, voice),
        repairs: repairs::read(reader, outline),
        channels: channels::read(reader, outline),
        places: outline.places(),
        // These two come after all that can add to them.
        conditions: fields.conditions.take(),
        texts: fields.texts.take(),
        definitions,
        taxonomy,
        rulebook,
        voice,
    };
    if consistency::is_a_tree(reader, outline, &blueprint.definitions) {
        Some(blueprint)
    } else {
        None
    }
}

/// What the files say of one room or thing, with what it inherits from its kinds.
fn define(
    fields: &Fields<'_, '_>,
    taxonomy: &Taxonomy,
    thing: ThingId,
    item: &OutlineItem<'_>,
) -> Definition {
    let texts_before = fields.texts.borrow().len();
    let mut definition = match (item.entry, item.owner) {
        (Some(line), Some((owner, sort))) => fields.scenery(line, owner, sort),
        (Some(table), None) => fields.read(table, item.sort),
        (None, _) => Definition::default(),
    };
    for text in &mut fields.texts.borrow_mut()[texts_before..] {
        text.owner = Some(thing);
    }
    taxonomy.inherit(&mut definition);
    let has_a_lock =
        lookup(&definition.properties, "key").is_some() || definition.flags.contains(Flags::LOCKED);
    definition.flags |= match item.sort {
        Sort::Room => ROOM,
        Sort::Player => Flags::PERSON | PLAYED,
        _ if has_a_lock => Flags::LOCKABLE,
        _ => Flags::empty(),
    };
    definition.properties.shrink_to_fit();
    definition
}

/// Gives the player the place and the name that the files may leave out.
fn complete_the_player(definitions: &mut [(Rc<str>, Definition)]) {
    let (_, world) = &definitions[ThingId::WORLD.index()];
    let start = lookup(&world.properties, "start").and_then(Value::thing);
    let (_, player) = &mut definitions[ThingId::PLAYER.index()];
    player.location = player.location.or(start);
    if lookup(&player.properties, "name").is_none() {
        player.properties.push(("name".into(), "the player".into()));
    }
}
