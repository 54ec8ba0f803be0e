//! `rules`, `learn` and `sheet`.

use std::rc::Rc;

use indexmap::IndexMap;
use truename::command::{Command, CommandSet, Filter, Object, Outcome, Sentence, Slot};
use truename::internal::{capitalise, join_list, key};
use truename::rules::{EntryId, Verdict};
use truename_books::internal::Holding;

use super::{Catalogue, slot};
use crate::engine::{Effect, Message, Turn};
use crate::state::{LEARNABLE, Rulebook};

/// Above the stock verbs, and below a game's own.
const PRIORITY: i32 = -60;
/// More names than this in one list are counted.
const MOST_LISTED: usize = 12;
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

fn some_of(mut names: Vec<String>) -> String {
    if names.len() > MOST_LISTED + 1 {
        let more = names.split_off(MOST_LISTED).len();
        names.push(format!("{more} more"));
    }
    join_list(&names, "and")
}

fn rules(turn: &mut Turn<'_>, catalogue: &Catalogue) -> Outcome {
    turn.take_no_time();
    let (book, rules) = (&catalogue.book, catalogue.book.rules());
    let name = |entry: EntryId| rules.entry(entry).name.clone();
    let Some(entry) = turn.direct().and_then(|thing| catalogue.entry(thing)) else {
        let kinds: indexmap::IndexSet<String> = book
            .entries()
            .map(|entry| book.kind_title(rules.entry(entry).kind).to_lowercase())
            .collect();
        let example = book
            .entries()
            .find(|&entry| book.prerequisites(entry).is_some())
            .or(book.entries().next());
        let message = Message::new("rules")
            .value("book", book.title())
            .value("kinds", some_of(kinds.into_iter().collect()));
        return turn.reply(message.value("example", key(&example.map(name).unwrap_or_default())));
    };
    turn.tell(
        Message::new("rules-title")
            .value("name", name(entry))
            .value("about", book.describe(entry))
            .heading(),
    );
    if let Some(tree) = book.prerequisites(entry) {
        turn.tell(Message::new("rules-requires").value("needs", tree.wording()));
    }
    book.text(entry).into_iter().for_each(|line| turn.tell(Message::verbatim(line)));
    let is_known =
        |entry: &EntryId| !turn.is(catalogue.thing(*entry), truename::command::Flags::HIDDEN);
    let parts =
        catalogue.entries.iter().copied().filter(|&part| rules.entry(part).parent == Some(entry));
    let owners = rules.members(entry).iter().filter_map(|&member| rules.entry(member).parent);
    let lists: [(&str, Vec<EntryId>); 3] = [
        ("rules-parts", parts.filter(is_known).collect()),
        ("rules-versions", owners.filter(is_known).collect()),
        ("rules-leads-to", catalogue.graph.leads_to(entry).into_iter().filter(is_known).collect()),
    ];
    for (id, entries) in lists.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        let label = |other: EntryId| match name(other) {
            own if own == name(entry) => format!("{own} ({})", rules.kind_name(other)),
            own => own,
        };
        turn.tell(
            Message::new(id).value("entries", some_of(entries.into_iter().map(label).collect())),
        );
    }
    Outcome::Done
}

fn learn(turn: &mut Turn<'_>, catalogue: &Catalogue) -> Outcome {
    let (actor, rules) = (turn.actor(), catalogue.book.rules());
    let thing = turn.direct().filter(|&thing| turn.is(thing, LEARNABLE));
    let Some(entry) = thing.and_then(|thing| catalogue.entry(thing)) else {
        return turn.refuse("learn-unfit");
    };
    let typed = turn.call().indirect.as_ref().and_then(Object::text);
    let choice = typed.map(|words| key(&words[..words.floor_char_boundary(LONGEST_CHOICE)]));
    let choice = choice.filter(|choice| !choice.is_empty());
    let sheet = turn.sheet(actor);
    let choices = catalogue.holdings(&sheet).into_iter().filter_map(|holding| match holding {
        Holding::Entry { entry: own, choice, .. } if rules.are_alike(own, entry) => Some(choice),
        _ => None,
    });
    let choices: Vec<Option<String>> = choices.collect();
    if choices.contains(&choice)
        || (choice.is_none() && !choices.is_empty())
        || choices.len() >= MOST_CHOICES
    {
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

/// `Knack (rowing)`, `Brawn 2`
fn label(catalogue: &Catalogue, holding: &Holding) -> String {
    match holding {
        Holding::Number { name, number } => format!("{name} {number}"),
        Holding::Entry { entry, choice, number } => {
            let mut label = catalogue.book.rules().entry(*entry).name.clone();
            label.extend(choice.iter().map(|choice| format!(" ({choice})")));
            label.extend(number.map(|number| format!(" {number}")));
            label
        }
    }
}

fn sheet(turn: &mut Turn<'_>, catalogue: &Catalogue) -> Outcome {
    turn.take_no_time();
    let mut by_kind: IndexMap<Option<String>, Vec<String>> = IndexMap::new();
    for holding in catalogue.holdings(&turn.sheet(turn.actor())) {
        let kind = match holding {
            Holding::Entry { entry, .. } => {
                Some(catalogue.book.kind_title(catalogue.book.rules().entry(entry).kind))
            }
            Holding::Number { .. } => None,
        };
        by_kind.entry(kind).or_default().push(label(catalogue, &holding));
    }
    if by_kind.is_empty() {
        return turn.reply("sheet-empty");
    }
    for (kind, labels) in by_kind {
        let message = kind.map_or(Message::new("sheet-numbers"), |kind| {
            Message::new("sheet").value("kind", capitalise(&kind))
        });
        turn.tell(message.value("entries", labels.join(", ")));
    }
    Outcome::Done
}
