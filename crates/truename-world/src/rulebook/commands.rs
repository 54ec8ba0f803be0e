//! The commands that a rulebook brings: `rules`, `learn` and `sheet`.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use truename::command::{Command, CommandSet, Filter, Flags, Object, Outcome, Sentence, Slot};
use truename::internal::{capitalise, join_list, key};
use truename::rules::{EntryId, Verdict};
use truename_books::internal::Holding;

use super::{Catalogue, slot};
use crate::engine::{Effect, Message, Turn};
use crate::state::{LEARNABLE, Rulebook, SheetItem};

/// Above the stock verbs, and below a game's own.
const PRIORITY: i32 = -60;
/// Further names in a list are only counted, since one feat may lead to hundreds.
const MOST_LISTED: usize = 12;
/// In bytes. A choice is a player's own words, and is stored.
const LONGEST_CHOICE: usize = 60;
/// An entry is taken with no more choices than this, so that no player's sheet grows without end.
const MOST_CHOICES: usize = 20;

pub(crate) fn commands(catalogue: &Rc<Catalogue>) -> CommandSet<Effect> {
    let with_book = |run: fn(&mut Turn<'_>, &Catalogue) -> Outcome| {
        let catalogue = Rc::clone(catalogue);
        Effect::new(move |turn| run(turn, &catalogue))
    };
    let learning = Sentence::new()
        .direct(slot(None, false).fits(Filter::is(LEARNABLE)))
        .indirect(["in", "for", "with"], Slot::text().optional());
    let commands = [
        Command::new("rules")
            .aliases(["rule"])
            .syntax(
                Sentence::new()
                    .direct(slot(None, false).optional())
                    .particles(["for", "about", "on"]),
            )
            .help("Look something up in the rulebook.")
            .runs(with_book(rules)),
        Command::new("learn")
            .syntax(learning)
            .help("Learn something from the rulebook, if you meet its prerequisites.")
            .runs(with_book(learn)),
        Command::new("sheet")
            .help("See what you have learnt, and your numbers.")
            .runs(with_book(sheet)),
    ];
    let set = CommandSet::new("rulebook").priority(PRIORITY);
    commands.into_iter().map(|command| command.category("The rules")).fold(set, CommandSet::with)
}

fn short_list(mut names: Vec<String>) -> String {
    // "and 1 more" would be no shorter than the name.
    if names.len() > MOST_LISTED + 1 {
        let more = names.split_off(MOST_LISTED).len();
        names.push(format!("{more} more"));
    }
    join_list(&names, "and")
}

fn rules(turn: &mut Turn<'_>, catalogue: &Catalogue) -> Outcome {
    turn.take_no_time();
    let (book, rules) = (&catalogue.book, catalogue.book.rules());
    let Some(entry) = turn.direct().and_then(|thing| catalogue.entry(thing)) else {
        return turn.reply(introduction(catalogue));
    };
    let title = Message::new("rules-title").value("name", &rules.entry(entry).name);
    turn.tell(title.value("about", book.describe(entry)).heading());
    if let Some(tree) = book.prerequisites(entry) {
        turn.tell(Message::new("rules-requires").value("needs", tree.wording()));
    }
    for line in book.text(entry) {
        turn.tell(Message::verbatim(line));
    }
    for (id, mut others) in related_entries(catalogue, entry) {
        others.retain(|&other| !turn.is(catalogue.thing(other), Flags::HIDDEN));
        if !others.is_empty() {
            let names = others.into_iter().map(|other| name_beside(catalogue, other, entry));
            turn.tell(Message::new(id).value("entries", short_list(names.collect())));
        }
    }
    Outcome::Done
}

/// What `rules` says by itself: the kinds that the book has, and an entry to try.
fn introduction(catalogue: &Catalogue) -> Message {
    let (book, rules) = (&catalogue.book, catalogue.book.rules());
    let kinds: IndexSet<String> = book
        .entries()
        .map(|entry| book.kind_title(rules.entry(entry).kind).to_lowercase())
        .collect();
    let gated = book.entries().find(|&entry| book.prerequisites(entry).is_some());
    let example = gated.or(book.entries().next()).map(|entry| key(&rules.entry(entry).name));
    Message::new("rules")
        .value("book", book.title())
        .value("kinds", short_list(kinds.into_iter().collect()))
        .value("example", example.unwrap_or_default())
}

/// The lists that follow an entry's text, each with its message's id.
fn related_entries(catalogue: &Catalogue, entry: EntryId) -> [(&'static str, Vec<EntryId>); 3] {
    let rules = catalogue.book.rules();
    let parts =
        catalogue.entries.iter().copied().filter(|&part| rules.entry(part).parent == Some(entry));
    let owners = rules.members(entry).iter().filter_map(|&member| rules.entry(member).parent);
    [
        ("rules-parts", parts.collect()),
        ("rules-versions", owners.collect()),
        ("rules-leads-to", catalogue.graph.leads_to(entry).into_iter().collect()),
    ]
}

/// An entry's name, with its kind if `shown` has the same name.
fn name_beside(catalogue: &Catalogue, entry: EntryId, shown: EntryId) -> String {
    let rules = catalogue.book.rules();
    let name = &rules.entry(entry).name;
    if *name == rules.entry(shown).name {
        format!("{name} ({})", rules.kind_name(entry))
    } else {
        name.clone()
    }
}

fn learn(turn: &mut Turn<'_>, catalogue: &Catalogue) -> Outcome {
    let thing = turn.direct().filter(|&thing| turn.is(thing, LEARNABLE));
    let Some(entry) = thing.and_then(|thing| catalogue.entry(thing)) else {
        return turn.refuse("learn-unfit");
    };
    let (actor, choice) = (turn.actor(), typed_choice(turn));
    let sheet = turn.sheet(actor);
    let taken = choices_taken(catalogue, &sheet, entry);
    let is_taken = if choice.is_some() { taken.contains(&choice) } else { !taken.is_empty() };
    if is_taken || taken.len() >= MOST_CHOICES {
        return turn.already("learn-already");
    }
    match catalogue.book.prerequisites(entry).map(|tree| catalogue.check(&sheet, tree)) {
        Some(Verdict::Unmet(missing)) => {
            turn.refuse(Message::new("learn-missing").value("needs", missing.wording()))
        }
        Some(Verdict::Unknown(open)) => {
            turn.refuse(Message::new("learn-unknown").value("needs", open.wording()))
        }
        Some(Verdict::Met) | None => {
            let holding = Holding::Entry { entry, choice, number: None };
            turn.grant(actor, catalogue.item(&holding));
            turn.announce(Message::new("learn-done").value("entry", label(catalogue, &holding)))
        }
    }
}

/// The `rowing` of `learn knack in rowing`.
fn typed_choice(turn: &Turn<'_>) -> Option<String> {
    let words = turn.call().indirect.as_ref().and_then(Object::text)?;
    let choice = key(&words[..words.floor_char_boundary(LONGEST_CHOICE)]);
    if choice.is_empty() { None } else { Some(choice) }
}

/// For each time that a sheet has an entry, the choice that it was taken with.
fn choices_taken(
    catalogue: &Catalogue,
    sheet: &[SheetItem],
    wanted: EntryId,
) -> Vec<Option<String>> {
    let mut choices = Vec::new();
    for holding in catalogue.holdings(sheet) {
        if let Holding::Entry { entry, choice, .. } = holding
            && catalogue.book.rules().are_alike(entry, wanted)
        {
            choices.push(choice);
        }
    }
    choices
}

/// `Knack (rowing)`, `Brawn 2`
fn label(catalogue: &Catalogue, holding: &Holding) -> String {
    match holding {
        Holding::Number { name, number } => format!("{name} {number}"),
        Holding::Entry { entry, choice, number } => {
            let mut label = catalogue.book.rules().entry(*entry).name.clone();
            if let Some(choice) = choice {
                label += &format!(" ({choice})");
            }
            if let Some(number) = number {
                label += &format!(" {number}");
            }
            label
        }
    }
}

fn sheet(turn: &mut Turn<'_>, catalogue: &Catalogue) -> Outcome {
    turn.take_no_time();
    let book = &catalogue.book;
    // Numbers that belong to no entry have no kind.
    let mut by_kind: IndexMap<Option<String>, Vec<String>> = IndexMap::new();
    for holding in catalogue.holdings(&turn.sheet(turn.actor())) {
        let kind = match holding {
            Holding::Entry { entry, .. } => Some(book.kind_title(book.rules().entry(entry).kind)),
            Holding::Number { .. } => None,
        };
        by_kind.entry(kind).or_default().push(label(catalogue, &holding));
    }
    if by_kind.is_empty() {
        return turn.reply("sheet-empty");
    }
    for (kind, labels) in by_kind {
        let message = match kind {
            Some(kind) => Message::new("sheet").value("kind", capitalise(&kind)),
            None => Message::new("sheet-numbers"),
        };
        turn.tell(message.value("entries", labels.join(", ")));
    }
    Outcome::Done
}
