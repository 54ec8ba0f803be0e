//! Finding what loads, but cannot be what the author meant.
//!
//! 1. The world is loaded, which finds its errors and some warnings.
//! 2. Exits are followed from the start, and from each room that a script names, to find those left over.
//! 3. Things are grouped by their words, to find those that a player could not tell apart.
//! 4. Each script's command, and each exit, is compared with the commands that could be in force with it.
//!
//! ```text
//! cup = { name = "a cup", in = "hall" }
//! big = { name = "a big cup", in = "yard" }
//!
//! every word for `cup` also fits `big`, so naming it draws a question wherever both are
//! ```

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;
use truename::command::stock::MINOR;
use truename::command::{Command, CommandSet, Flags, Merge, World};
use truename::names::Diagnostic;

use crate::engine::{Effect, Game, OUT_OF_WORLD_PRIORITY};
use crate::load::Loaded;
use crate::solo;
use crate::sources::Sources;
use crate::state::{State, ThingId, Value};

/// A name is compared with no more others than this, or a world of many like names would take a time that
/// grew as the square of their number.
const MOST_COMPARED: usize = 200;

/// What comes before the name of a room that a script only watches, and does not lead to.
const HOOKS: [&str; 6] = ["after", "before", "each_turn", "early", "lent_by", "on_enter"];

/// Everything that loading reports and, if the world loads, these warnings as well: rooms that
/// cannot be reached, things that no words can tell from something different, and commands that
/// clash.
pub fn check(sources: &Sources) -> Vec<Diagnostic> {
    let mut loaded = match Game::load(sources) {
        Ok(loaded) => loaded,
        Err(diagnostics) => return diagnostics.into(),
    };
    // So that `save` and its fellows are there to be clashed with.
    loaded.game.declare_out_of_world(solo::commands());
    let mut diagnostics = loaded.warnings.clone();
    diagnostics.extend(unreachable_rooms(&loaded, sources));
    diagnostics.extend(indistinguishable_things(&loaded));
    diagnostics.extend(clashing_commands(&loaded));
    diagnostics.extend(clashing_exits(&loaded));
    diagnostics
}

/// A warning for each description, and each text that a script says, whose braces are read as markup. It
/// finds nothing in a world that does not load.
pub fn find_markup(sources: &Sources) -> Vec<Diagnostic> {
    let places = Game::load(sources).map(|loaded| loaded.marked_up).unwrap_or_default();
    let warning = |place| {
        Diagnostic { id: "markup", message: "braces in this text are markup".to_owned(), ..place }
            .help("to show them as they are, double them: `{{colour}}`")
            .as_warning()
    };
    places.into_iter().map(warning).collect()
}

fn warning(loaded: &Loaded, thing: ThingId, id: &'static str, message: String) -> Diagnostic {
    let (file, span) = &loaded.places[thing.index()];
    Diagnostic::error(id, &**file, message).at(span.clone()).as_warning()
}

/// A room whose id a script has in quotes is taken to be reached by that script.
fn unreachable_rooms(loaded: &Loaded, sources: &Sources) -> Vec<Diagnostic> {
    let state = loaded.game.state();
    let mut frontier: Vec<ThingId> =
        state.start().into_iter().chain(state.room_of(loaded.game.player())).collect();
    for (_, script) in sources.with_extension("luau") {
        let texts = script.lines().flat_map(|line| without_hook(line).split(['"', '\'']));
        frontier.extend(texts.filter_map(|text| state.find(text)));
    }
    let mut reached: HashSet<ThingId> = frontier.iter().copied().collect();
    while let Some(room) = frontier.pop() {
        for next in state.exits(room).filter_map(|exit| exit.to) {
            if reached.insert(next) {
                frontier.push(next);
            }
        }
    }
    let unreached = state.all().filter(|room| state.is_room(*room) && !reached.contains(room));
    let report = |room| {
        let message = format!("no way leads from the start to the room `{}`", state.id(room));
        warning(loaded, room, "unreachable-room", message)
            .help("give a room that can be reached an exit to it; exits are one-way")
    };
    unreached.map(report).collect()
}

/// The part of a script's line that could lead somewhere: none of a comment, and of a hook its handler.
fn without_hook(line: &str) -> &str {
    let line = line.trim_start();
    let first_word = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
    if line.starts_with("--") {
        ""
    } else if first_word.is_some_and(|word| HOOKS.contains(&word)) {
        line.split_once("function").unwrap_or_default().1
    } else {
        line
    }
}

/// The words of a name, each with whether it is a noun.
type NameWords<'s> = BTreeSet<(&'s str, bool)>;

/// The things that players name, grouped by their words.
struct Namesakes<'s> {
    groups: IndexMap<NameWords<'s>, Vec<ThingId>>,
    /// For each word, the places in `groups` of those that have it.
    by_word: HashMap<(&'s str, bool), Vec<usize>>,
}

impl<'s> Namesakes<'s> {
    fn new(state: &'s State) -> Self {
        let mut groups: IndexMap<NameWords<'_>, Vec<ThingId>> = IndexMap::new();
        for thing in state.all() {
            let is_ordinary = thing != ThingId::WORLD
                && !state.is_room(thing)
                && !state.is_played(thing)
                && !state.is_entry(thing);
            if is_ordinary {
                groups.entry(state.name(thing).words().collect()).or_default().push(thing);
            }
        }
        let mut by_word: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, words) in groups.keys().enumerate() {
            for &word in words {
                by_word.entry(word).or_default().push(index);
            }
        }
        Self { groups, by_word }
    }

    /// The things that have all of these words, and more.
    fn with_more_words(&self, words: &NameWords<'s>) -> impl Iterator<Item = ThingId> {
        // Any such thing has the rarest of them.
        let rarest = words.iter().map(|word| &self.by_word[word]).min_by_key(|groups| groups.len());
        let candidates = rarest.into_iter().flatten().take(MOST_COMPARED);
        candidates
            .filter_map(|&index| self.groups.get_index(index))
            .filter(|(others, _)| others.len() > words.len() && others.is_superset(words))
            .flat_map(|(_, things)| things.iter().copied())
    }
}

fn indistinguishable_things(loaded: &Loaded) -> Vec<Diagnostic> {
    let state = loaded.game.state();
    let keys: HashSet<ThingId> = state
        .all()
        .filter_map(|thing| state.property(thing, "key"))
        .flat_map(Value::items)
        .filter_map(Value::thing)
        .collect();
    let namesakes = Namesakes::new(state);
    let mut found = Vec::new();
    for (words, group) in &namesakes.groups {
        let first = group[0];
        let id = state.id(first);
        let is_a_false_twin = |&other: &ThingId| {
            can_meet(state, first, other)
                && (keys.contains(&first) != keys.contains(&other) || differ(state, first, other))
        };
        if let Some(twin) = group.iter().copied().find(is_a_false_twin) {
            let message = format!(
                "no words tell `{}` from `{id}`, but they differ, and players get whichever comes first",
                state.id(twin),
            );
            let warning = warning(loaded, twin, "indistinguishable", message);
            found.push(warning.help("give each an adjective of its own"));
        }
        let mut wider = namesakes.with_more_words(words);
        if let Some(other) = wider.find(|&other| can_meet(state, first, other)) {
            let message = format!(
                "every word for `{id}` also fits `{}`, so naming it draws a question wherever both are",
                state.id(other)
            );
            let warning = warning(loaded, first, "indistinguishable", message);
            found.push(warning.help(format!("give `{id}` an adjective of its own")));
        }
    }
    found
}

fn can_meet(state: &State, one: ThingId, other: ThingId) -> bool {
    let stays = |thing| {
        state.flags(thing).intersects(Flags::FIXED | Flags::SCENERY | Flags::DOOR | Flags::PERSON)
    };
    !stays(one) || !stays(other) || state.room_of(one) == state.room_of(other)
}

/// Whether two things differ in more than their place and their passing state.
fn differ(state: &State, one: ThingId, other: ThingId) -> bool {
    let lasting =
        |thing| state.flags(thing) - (Flags::OPEN | Flags::ON | Flags::WORN | Flags::HIDDEN);
    let mut keys = state.property_names(one).into_iter().chain(state.property_names(other));
    let is_naming =
        |key: &str| matches!(key, "name" | "aliases" | "adjectives" | "kind" | "listing" | "was");
    lasting(one) != lasting(other)
        || state.sheet(one) != state.sheet(other)
        || !state.lent_by(one).eq(state.lent_by(other))
        || keys.any(|key| !is_naming(key) && state.property(one, key) != state.property(other, key))
}

/// Commands that share a name but not a key, so that one hides the other, aliases and all.
fn clashing_commands(loaded: &Loaded) -> Vec<Diagnostic> {
    let game = &loaded.game;
    let mut found = Vec::new();
    for (set, key, place) in &loaded.commands {
        let Some(set) = game.set(set) else { continue };
        let Some(command) = set.get(key) else { continue };
        for earlier in game.sets().take_while(|other| other.name() != set.name()) {
            found.extend(clash(command, set, earlier, place));
        }
    }
    found
}

/// A warning at `place`, if a command of one set clashes with any of another.
fn clash(
    command: &Command<Effect>,
    set: &CommandSet<Effect>,
    other: &CommandSet<Effect>,
    place: &Diagnostic,
) -> Option<Diagnostic> {
    let ((priority, merge), (other_priority, other_merge)) = (set.merging(), other.merging());
    // Any other merge is there to hide commands.
    if merge != Merge::Union || other_merge != Merge::Union {
        return None;
    }
    let is_hidden = other_priority == OUT_OF_WORLD_PRIORITY && priority < OUT_OF_WORLD_PRIORITY;
    for name in command.names() {
        let Some(rival) = other.get(name) else { continue };
        // To cover a command by its key is usual, and so is to take a name from a verb that does nothing.
        let is_meant = rival.key() == command.key() || rival.category_name() == MINOR;
        if is_meant && !is_hidden {
            continue;
        }
        let message = format!(
            "`{}` in the set `{}` and `{}` in the set `{}` are both called `{name}`, so one hides the other",
            command.key(),
            set.name(),
            rival.key(),
            other.name()
        );
        let help = if is_hidden {
            format!("to cover it, use a set whose priority is above {OUT_OF_WORLD_PRIORITY}")
        } else {
            "give them one key if one is meant to cover the other, or drop the shared name"
                .to_owned()
        };
        let warning = Diagnostic { id: "clashing-commands", message, ..place.clone() };
        return Some(warning.help(help).as_warning());
    }
    None
}

/// Exits whose word is also a command that needs nothing more, or that a script's command hides.
fn clashing_exits(loaded: &Loaded) -> Vec<Diagnostic> {
    let (game, state) = (&loaded.game, loaded.game.state());
    let mut verdicts: HashMap<&str, bool> = HashMap::new();
    let mut found = Vec::new();
    for room in state.all().filter(|&thing| state.is_room(thing)) {
        for word in state.exits(room).map(|exit| exit.direction) {
            if *verdicts.entry(word).or_insert_with(|| game.clashes_with_exit(word)) {
                let message =
                    format!("the exit `{word}` of `{}` has the name of a command", state.id(room));
                found.push(
                    warning(loaded, room, "clashing-commands", message)
                        .help("give the exit another word"),
                );
            }
        }
    }
    found
}
