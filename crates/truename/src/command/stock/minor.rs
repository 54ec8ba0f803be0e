//! Verbs that players try and that a game may give an effect. They parse and bind like any other.

use super::{MINOR, named};
use crate::command::{Command, Filter, Flags, Sentence, Slot};

/// What may follow the verb.
#[derive(Clone, Copy)]
enum Objects {
    Nothing,
    Thing,
    MaybeThing,
    MaybePerson,
    Words,
    MaybeWords,
    /// A thing, and perhaps a second after one of these prepositions.
    ThingAnd(&'static str),
    /// The same, where the first may be left out too.
    MaybeThingAnd(&'static str),
    /// A thing, and perhaps words after one of these prepositions.
    ThingAndWords(&'static str),
    /// Words, and perhaps a thing after one of these prepositions.
    WordsAnd(&'static str),
    /// Someone or something, and perhaps a second after one of these prepositions.
    FoeAnd(&'static str),
    /// A thing, and perhaps a direction.
    ThingToward,
    /// A direction, and perhaps what to go in.
    Toward,
}

use Objects::{
    FoeAnd, MaybePerson, MaybeThing, MaybeThingAnd, MaybeWords, Nothing, Thing, ThingAnd,
    ThingAndWords, ThingToward, Toward, Words, WordsAnd,
};

/// Names, objects and particles. The names are parted by commas, and other words by spaces.
#[rustfmt::skip]
const VERBS: &[(&str, Objects, &str)] = &[
    // The senses
    ("listen, hear", MaybeThing, "to at"),
    ("smell, sniff", MaybeThing, ""),
    ("taste, lick", Thing, ""),
    ("touch, feel, stroke, pat, pet, poke, prod, tap, tickle, pinch, scratch, probe",
        MaybeThingAnd("with"), "around"),
    ("look under", Thing, ""),
    ("look behind", Thing, ""),
    ("consult", ThingAndWords("about on for"), ""),
    ("count", Thing, ""),
    ("weigh, measure", ThingAnd("with on"), ""),
    ("find, seek, locate, visit", Words, ""),
    // Force
    ("attack, hit, fight, kill, punch, strike, slap, stab, murder, thump, assail, beat, slay",
        FoeAnd("with on"), "at"),
    ("kick", Thing, ""),
    ("break, smash, destroy, crack, wreck, shatter, crush, blast",
        ThingAnd("with on"), "open down"),
    ("shoot, fire, zap", ThingAnd("with at"), "at"),
    ("cut, slice, chop, prune, carve, clip, saw, trim", ThingAnd("with"), "up down open"),
    ("tear, rip, peel", ThingAnd("from off"), "up open off"),
    ("burn, melt, heat, cook, boil", ThingAnd("with over in on"), "up down"),
    ("pry, prise, prize, force, lever, jemmy", ThingAnd("with"), "open up"),
    ("pick", ThingAnd("with"), ""),
    ("bite, chew, gnaw", Thing, "on"),
    ("dig, drill", MaybeThingAnd("with"), "in up"),
    ("bury, plant", ThingAnd("in under with"), ""),
    // Handling
    ("use, operate, apply, wield", ThingAnd("on with in to"), ""),
    ("push, press, shove, click, nudge", ThingToward, "on in down over"),
    ("pull, drag, tug, yank, haul", ThingToward, "on at up down"),
    ("move, shift, slide, roll", ThingToward, "aside away over"),
    ("lift, raise, hoist", Thing, ""),
    ("lower", ThingAnd("in to"), ""),
    ("turn, rotate, twist, spin, screw, unscrew", ThingAndWords("to"), "over around left right"),
    ("set, adjust, tune, dial", ThingAndWords("to at"), ""),
    ("wind", ThingAnd("with"), "up"),
    ("shake, rattle, rock, jiggle", Thing, ""),
    ("squeeze, squash", Thing, ""),
    ("rub, clean, wipe, polish, wash, scrub, dust, sweep, shine, brush, oil",
        ThingAnd("with on in"), "off up"),
    ("tie, attach, fasten, connect, join, link, bind, hook, tape, plug",
        ThingAnd("to in with on around"), "up in"),
    ("untie, detach, unfasten, disconnect, unplug, free, release, loosen", ThingAnd("from"), ""),
    ("fix, repair, mend", ThingAnd("with"), ""),
    ("fill, refill", ThingAnd("with from at"), "up"),
    ("cover, wrap", ThingAnd("with in"), "up"),
    ("fold, bend", Thing, "up"),
    ("unfold, unroll, extend, spread", ThingAnd("on over"), "out"),
    ("hang", ThingAnd("from"), "up"),
    ("mix, stir, combine", ThingAnd("with in"), ""),
    ("dip, soak, wet, water, spray, squirt, splash", ThingAnd("in with on at"), ""),
    ("inflate, pump", ThingAnd("with"), "up"),
    ("blow", ThingAnd("at"), "on in"),
    ("ring", ThingAnd("with"), ""),
    ("knock", MaybeThingAnd("with"), "on at over"),
    ("play", MaybeThingAnd("with on"), "with"),
    ("point, aim", ThingAnd("at to"), "at to"),
    ("wave", MaybeThingAnd("at to"), "at to"),
    ("swing", ThingAnd("at"), "on from"),
    ("catch", ThingAnd("with"), ""),
    ("reach", Thing, "for in under"),
    ("start, launch", Thing, "up"),
    ("stop, halt", MaybeThing, ""),
    ("smoke", Thing, ""),
    ("flush", Thing, ""),
    ("erase", ThingAnd("with"), ""),
    ("photograph, record, scan", ThingAnd("with"), ""),
    ("make, build, craft", Words, ""),
    ("write, type, draw, paint, note, sign", WordsAnd("on in with"), "down"),
    // Trade and learning
    ("buy, purchase, rent, hire", WordsAnd("from with"), ""),
    ("sell, trade, barter, swap", ThingAnd("to with for"), ""),
    ("haggle, bargain", MaybePerson, "with"),
    ("learn, memorize, memorise, research", Words, "about"),
    ("cast", WordsAnd("on at"), ""),
    ("think, remember, recall, ponder, consider, concentrate, focus, dream",
        MaybeWords, "about of on"),
    // The body
    ("climb, scale, clamber", Thing, "up down over"),
    ("jump, hop, skip, leap", MaybeThing, "over across up down"),
    ("swim, dive, bathe, wade", MaybeThing, "in across"),
    ("fly", MaybeThing, ""),
    ("drive, row, paddle, steer, sail, ride", MaybeThingAnd("to with"), ""),
    ("drive toward", Toward, ""),
    ("sit, kneel, crouch, lean", MaybeThing, "down at against"),
    ("lie", MaybeThing, "down"),
    ("stand, rise", Nothing, ""),
    ("hide, duck, dodge", MaybeThingAnd("under behind"), "in under behind"),
    ("follow, chase, approach", Thing, ""),
    ("sleep, nap, rest, doze", MaybeThing, "in on"),
    ("wake, awake, awaken, rouse", MaybeThing, "up"),
    ("dress, undress, change", MaybeThing, ""),
    ("heal, cure", MaybeThingAnd("with"), ""),
    ("breathe, spit, cough, sneeze, yawn", Nothing, ""),
    ("fish", MaybeThingAnd("with"), "in with"),
    ("dance", MaybePerson, "with"),
    ("sing, hum, whistle, chant", MaybeWords, ""),
    ("pray, meditate", MaybeThing, "to at"),
    // Company
    ("greet, hello, hi, hail", MaybePerson, ""),
    ("thank", MaybePerson, ""),
    ("kiss, hug, embrace", Thing, ""),
    ("smile, laugh, nod, bow, shrug, clap, wink", MaybePerson, "at to"),
    ("cry, weep, sob, sigh", Nothing, ""),
    ("shout, yell, scream, call", MaybeWords, ""),
    ("answer, reply, respond", WordsAnd("to"), ""),
    ("yes, y", Nothing, ""),
    ("no", Nothing, ""),
    ("sorry, apologise, apologize", MaybePerson, "to"),
    ("curse, swear, damn, drat, bother", MaybeWords, ""),
    // About the game
    ("about, credits, version, author, info", Nothing, ""),
    ("score, status, stats, diagnose", Nothing, ""),
    ("hint, hints, topics", MaybeWords, "about for"),
    ("verbose, brief, superbrief", Nothing, ""),
    ("time", Nothing, ""),
    ("map", Nothing, ""),
];

pub(super) fn commands<A>() -> impl Iterator<Item = Command<A>> {
    VERBS.iter().map(|&(names, takes, particles)| {
        let sentence = sentence(takes).particles(particles.split_whitespace());
        let command = named(names).category(MINOR).precedence(-1).syntax(sentence);
        // These change nothing, whatever effect a game gives them.
        let is_passive = matches!(
            command.key(),
            "listen" | "smell" | "look under" | "look behind" | "count" | "greet"
        );
        command.passive(is_passive)
    })
}

fn sentence(takes: Objects) -> Sentence {
    let on = |slot| Sentence::new().direct(slot);
    let thing = Slot::nearby;
    // A second object is usually a tool.
    let second = || thing().prefer(Slot::HELD).optional();
    match takes {
        Nothing => Sentence::new(),
        Thing => on(thing()),
        MaybeThing => on(thing().optional()),
        MaybePerson => on(thing().prefer(Filter::is(Flags::PERSON)).optional()),
        Words => on(Slot::text()),
        MaybeWords => on(Slot::text().optional()),
        ThingAnd(links) => on(thing()).indirect(links.split(' '), second()),
        MaybeThingAnd(links) => on(thing().optional()).indirect(links.split(' '), second()),
        ThingAndWords(links) => on(thing()).indirect(links.split(' '), Slot::text().optional()),
        WordsAnd(links) => on(Slot::text()).indirect(links.split(' '), second()),
        FoeAnd(links) => {
            let person = Filter::is(Flags::PERSON);
            on(thing().prefer(person).inferred(person)).indirect(links.split(' '), second())
        }
        Toward => on(Slot::direction()).indirect(["in"], thing().optional()),
        ThingToward => on(thing()).indirect(["to"], Slot::direction().optional()),
    }
}
