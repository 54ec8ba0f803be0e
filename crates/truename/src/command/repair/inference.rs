//! Supplying an object that was left out, if only one makes sense.
//!
//! 1. After `back`, it is where the first object was taken from.
//! 2. After a dangling `in` or `on`, it is what the last command was about, if that will do.
//! 3. Otherwise it is the only thing in scope that suits the slot, and that the slot lets be
//!    inferred.
//!
//! The thing's name is then written into the command, which is read again and said aloud.
//!
//! ```text
//! unlock  ->  unlock the chest  ->  unlock the chest with the bone key
//! ```

use super::Repairs;
use super::cost::Cost;
use super::draft::as_read;
use super::stuck::Stuck;
use crate::command::bind::{Pin, Pinned};
use crate::command::interpret::{Edit, Input, Interpretation, Understood, interpret};
use crate::command::scene::{Related, Scene};
use crate::command::sentence::{Gap, Meaning};
use crate::command::{Flags, Object, Slot, World};
use crate::names::Pronoun;
use crate::names::english::{self, Function};

/// The command with the object that it lacks, and how that reads.
pub(crate) fn infer<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    input: &Input<W::Id>,
    understood: &Understood<W::Id>,
) -> Option<(Input<W::Id>, Understood<W::Id>)> {
    let Meaning::Missing(gap) = &understood.reading.meaning else { return None };
    if !allowed.contains(Repairs::UNASKED) || understood.reading.rank.is_unfit {
        return None;
    }
    if allowed.contains(Repairs::SLIPS)
        && let Some(spaced) = with_space_for_dot(input, understood.reading.end)
        && let Some(read) = read_aloud(scene, spaced)
    {
        return Some(read);
    }
    let command = scene.command(gap.entry);
    let is_unobvious = |thing: W::Id| scene.world.flags(thing).contains(Flags::UNOBVIOUS);
    if !allowed.contains(Repairs::INFERENCE)
        || !command.may_infer()
        || !is_only_unfinished(scene, input, gap)
        || gap.other.is_some_and(is_unobvious)
    {
        return None;
    }
    let (direct, indirect) = scene.commands.merged.slots(gap.entry);
    let slot = if gap.is_direct { direct? } else { indirect? };
    if !slot.takes_things() {
        return None;
    }
    let thing = if gap.has_particle(english::BACK) && !gap.is_direct {
        origin(scene, gap)?
    } else {
        // `put the coin` could always mean the floor, and `give all` is too much to guess about.
        if gap.is_place() || gap.before.len() > 1 {
            return None;
        }
        just_handled(scene, slot, gap).or_else(|| only_sensible(scene, slot, gap))?
    };
    if is_unobvious(thing) {
        return None;
    }
    read_aloud(scene, filled(scene, input, gap, thing))
}

/// Whether the words can only be a command that lacks an object, and not some other turn of phrase.
fn is_only_unfinished<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    gap: &Gap<W::Id>,
) -> bool {
    if !gap.is_direct {
        // `leave the lamp on` is not `on the desk`.
        let ends_in_on = gap.link_typed && gap.links.iter().any(|link| link == "on");
        return !ends_in_on || gap.has_particle(english::BACK);
    }
    // `unlock with the key` has an object that only a first could go with. `hit on Ann` has not.
    let (_, indirect) = scene.commands.merged.slots(gap.entry);
    let is_other_sentence = gap.other.is_some() && indirect.is_some_and(|slot| slot.optional);
    // `shut up` closes nothing. And one guess is not built on another: `waer` is not `wear the
    // hat`.
    !is_other_sentence && !gap.has_particle("up") && input.read_as.is_none()
}

/// `talk to her`, when nobody has been mentioned and only one here is a she.
pub(super) fn name_the_only_one<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (world, at) = (stuck.scene.world, stuck.blamed);
    let Some(Function::Pronoun(pronoun @ (Pronoun::He | Pronoun::She))) = stuck.function(at) else {
        return;
    };
    // In `her hat` it only says whose.
    if pronoun == Pronoun::She && stuck.is_content_word(at + 1) {
        return;
    }
    let mut people = stuck.scene.perceived().to_vec();
    people.retain(|&thing| world.name(thing).pronoun() == pronoun);
    if let [person] = people[..]
        && !world.flags(person).contains(Flags::UNOBVIOUS)
    {
        stuck.propose_name(at..at + 1, person, Cost::REWORDING);
    }
}

/// `go.up` is a phone's `go up`, since `go` is no command by itself.
fn with_space_for_dot<Id: Clone>(input: &Input<Id>, end: usize) -> Option<Input<Id>> {
    let next = input.text[end..].strip_prefix('.')?;
    if !next.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(input.edited(&Edit::new(end..end + 1, " ")))
}

/// Reads the input, if the verb suits it, and marks it to be said aloud.
fn read_aloud<W: World, A>(
    scene: &Scene<'_, W, A>,
    mut input: Input<W::Id>,
) -> Option<(Input<W::Id>, Understood<W::Id>)> {
    let Ok(Interpretation::Command(understood)) = scene.untraced(|| interpret(scene, &input))
    else {
        return None;
    };
    if understood.reading.rank.is_unfit {
        return None;
    }
    input.read_as = Some(as_read(&input.text[understood.start..understood.reading.end]));
    Some((input, understood))
}

/// The one place that all the first objects were taken from, if it is still to hand.
fn origin<W: World, A>(scene: &Scene<'_, W, A>, gap: &Gap<W::Id>) -> Option<W::Id> {
    let mut things = gap.before.iter().filter_map(Object::thing);
    let origin = scene.pronouns.origin(things.next()?)?;
    let is_to_hand = scene.here() == Some(origin) || scene.perceived().contains(&origin);
    let is_shared = things.all(|thing| scene.pronouns.origin(thing) == Some(origin));
    if is_to_hand && is_shared { Some(origin) } else { None }
}

/// In `open the stove and put the log inside`, the place is what the last command was about.
fn just_handled<W: World, A>(
    scene: &Scene<'_, W, A>,
    slot: &Slot,
    gap: &Gap<W::Id>,
) -> Option<W::Id> {
    let &[thing] = scene.pronouns.latest() else { return None };
    let is_place = gap.link_typed && slot.fits.requires(Flags::CONTAINER | Flags::SUPPORTER);
    let will_do = is_place && scene.perceived().contains(&thing) && suits(scene, slot, gap, thing);
    if will_do { Some(thing) } else { None }
}

/// The only thing that makes sense in the gap. Things that are alike count as one.
fn only_sensible<W: World, A>(
    scene: &Scene<'_, W, A>,
    slot: &Slot,
    gap: &Gap<W::Id>,
) -> Option<W::Id> {
    let world = scene.world;
    let passes = |thing: W::Id| slot.inferable().passes(scene.facts(thing, related(scene, gap)));
    let mut things = scene.perceived().to_vec();
    things.retain(|&thing| suits(scene, slot, gap, thing));
    match &slot.inferred_noun {
        // A key on the floor is a rival to the one in hand, though it is never inferred itself.
        Some(noun) => things.retain(|&thing| world.name(thing).has_noun(noun)),
        None => things.retain(|&thing| passes(thing)),
    }
    let first = things.iter().copied().find(|&thing| passes(thing))?;
    let are_alike = things.iter().all(|&thing| world.name(thing).is_like(world.name(first)));
    if are_alike { Some(first) } else { None }
}

fn related<W: World, A>(scene: &Scene<'_, W, A>, gap: &Gap<W::Id>) -> Related<W::Id> {
    Related { other: gap.other, lender: scene.commands.at(gap.entry).lender() }
}

fn suits<W: World, A>(
    scene: &Scene<'_, W, A>,
    slot: &Slot,
    gap: &Gap<W::Id>,
    thing: W::Id,
) -> bool {
    let facts = scene.facts(thing, related(scene, gap));
    // Nobody means to put a thing where it is already.
    let holds_other = gap.other.is_some_and(|other| scene.world.location(other) == Some(thing));
    slot.list.is_none()
        && !holds_other
        && !facts.intersects(Flags::IS_OTHER | Flags::SHUT_AWAY)
        && slot.has_in_scope(facts, gap.other.is_some())
        && scene.passes(slot.fits, thing, facts)
}

/// The command with a thing's name in its gap.
fn filled<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    gap: &Gap<W::Id>,
    thing: W::Id,
) -> Input<W::Id> {
    let name = scene.world.name(thing);
    let is_floor = scene.outermost() == Some(thing);
    let link = if gap.link_typed && !gap.is_direct {
        None
    } else if gap.is_place() {
        Some(english::link_for(scene.world.flags(thing).contains(Flags::CONTAINER)))
    } else {
        gap.links.first().map(String::as_str)
    };
    let noun = if is_floor { english::FLOOR.to_owned() } else { name.definite() };
    let words = match link {
        Some(link) => format!(" {link} {noun}"),
        None => format!(" {noun}"),
    };
    let at = input.text[..gap.at].trim_end().len();
    let mut filled = input.edited(&Edit::new(at..at, words.as_str()));
    // By likeness, so that `again` can go on to the next of several.
    let (likenesses, pinned) = (vec![name.likeness()], Pinned::These(vec![thing]));
    filled.pins.push(Pin { at: at + words.len() - 1, likenesses, pinned });
    filled
}
