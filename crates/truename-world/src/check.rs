//! Finding what loads, but cannot be what the author meant.

use std::collections::{BTreeSet, HashMap, HashSet};

use truename::command::{CommandSet, Flags, Merge, World};
use truename::internal::MINOR;
use truename::names::Diagnostic;

use crate::engine::{Effect, Game, OUT_OF_WORLD_PRIORITY};
use crate::load::Loaded;
use crate::solo;
use crate::sources::Sources;
use crate::state::{State, ThingId, Value};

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
    let scripts = sources.with_extension("luau");
    // A hook on a room does not lead to it.
    let lines = scripts.iter().flat_map(|(_, text)| text.lines());
    let lines = lines.filter(|line| {
        !["on_enter", "before", "after", "each_turn", "lent_by", "--"]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    });
    let quoted = lines.flat_map(|line| line.split(['"', '\''])).filter_map(|text| state.find(text));
    let mut frontier: Vec<ThingId> =
        quoted.chain(state.start()).chain(state.room_of(loaded.game.player())).collect();
    let mut reached: HashSet<ThingId> = frontier.iter().copied().collect();
    while let Some(room) = frontier.pop() {
        frontier.extend(
            state.exits(room).filter_map(|exit| exit.to).filter(|&next| reached.insert(next)),
        );
    }
    let unreached = state.all().filter(|room| state.is_room(*room) && !reached.contains(room));
    let report = |room| {
        let message = format!("no way leads from the start to the room `{}`", state.id(room));
        warning(loaded, room, "unreachable-room", message)
            .help("give a room that can be reached an exit to it; exits are one-way")
    };
    unreached.map(report).collect()
}

type Words<'s> = BTreeSet<(&'s str, bool)>;

fn indistinguishable_things(loaded: &Loaded) -> Vec<Diagnostic> {
    /// A word that more kinds of thing share than this is not searched through.
    const MOST_COMPARED: usize = 200;
    let state = loaded.game.state();
    let keys: HashSet<ThingId> = state
        .all()
        .filter_map(|thing| state.property(thing, "key"))
        .flat_map(Value::items)
        .filter_map(Value::thing)
        .collect();
    let things = state.all().filter(|&thing| {
        !state.is_room(thing)
            && thing != ThingId::WORLD
            && !state.is_played(thing)
            && !state.is_entry(thing)
    });
    let mut alike: indexmap::IndexMap<Words<'_>, Vec<ThingId>> = indexmap::IndexMap::new();
    things.for_each(|thing| {
        alike.entry(state.name(thing).words().collect()).or_default().push(thing)
    });
    let mut by_word: HashMap<(&str, bool), Vec<usize>> = HashMap::new();
    for (index, words) in alike.keys().enumerate() {
        words.iter().for_each(|word| by_word.entry(*word).or_default().push(index));
    }

    let mut found = Vec::new();
    for (words, group) in &alike {
        let first = group[0];
        let differs = |&other: &ThingId| {
            can_meet(state, first, other)
                && (keys.contains(&first) != keys.contains(&other) || differ(state, first, other))
        };
        if let Some(other) = group.iter().copied().find(differs) {
            let message = format!(
                "no words tell `{}` from `{}`, but they differ, and players get whichever comes first",
                state.id(other),
                state.id(first)
            );
            found.push(
                warning(loaded, other, "indistinguishable", message)
                    .help("give each an adjective of its own"),
            );
        }
        let rarest = words.iter().map(|word| &by_word[word]).min_by_key(|groups| groups.len());
        let wider = rarest
            .into_iter()
            .flatten()
            .take(MOST_COMPARED)
            .filter_map(|&index| alike.get_index(index));
        let mut wider =
            wider.filter(|(others, _)| others.len() > words.len() && others.is_superset(words));
        if let Some(other) = wider.find_map(|(_, others)| {
            others.iter().copied().find(|&other| can_meet(state, first, other))
        }) {
            let message = format!(
                "every word for `{}` also fits `{}`, so naming it draws a question wherever both are",
                state.id(first),
                state.id(other)
            );
            found.push(
                warning(loaded, first, "indistinguishable", message)
                    .help(format!("give `{}` an adjective of its own", state.id(first))),
            );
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
        let Some((set, command)) = game.set(set).and_then(|set| Some((set, set.get(key)?))) else {
            continue;
        };
        let can_coexist = |other: &&CommandSet<Effect>| {
            other.merging().1 == Merge::Union && set.merging().1 == Merge::Union
        };
        let earlier = game.sets().take_while(|other| other.name() != set.name());
        for other in earlier.filter(can_coexist) {
            let is_above = other.merging().0 == OUT_OF_WORLD_PRIORITY
                && set.merging().0 < OUT_OF_WORLD_PRIORITY;
            let shared = command.names().iter().find_map(|name| {
                Some((
                    name,
                    other.get(name).filter(|rival| {
                        is_above || (rival.key() != key && rival.category_name() != MINOR)
                    })?,
                ))
            });
            if let Some((name, rival)) = shared {
                let message = format!(
                    "`{key}` in the set `{}` and `{}` in the set `{}` are both called `{name}`, so one hides the other",
                    set.name(),
                    rival.key(),
                    other.name()
                );
                let help = if is_above {
                    format!(
                        "to cover it, use a set whose priority is above {OUT_OF_WORLD_PRIORITY}"
                    )
                } else {
                    "give them one key if one is meant to cover the other, or drop the shared name"
                        .to_owned()
                };
                found.push(
                    Diagnostic { id: "clashing-commands", message, ..place.clone() }
                        .help(help)
                        .as_warning(),
                );
            }
        }
    }
    found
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
