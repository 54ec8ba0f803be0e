//! A rulebook in play.
//!
//! Each entry is a thing that is nowhere, with the entry's id. So slots, questions, hooks and saves
//! treat it as they do any other. What a character has of them is on their sheet.

mod commands;
mod sheet;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::rc::Rc;

use truename::command::{Filter, Flags, Slot};
use truename::internal::{Graph, key};
use truename::names::Kind;
use truename::rules::{EntryId, KindId, Origin, Query, Resolution, Tree};
use truename_books::Book;

pub(crate) use self::commands::commands;
use crate::state::{Definition, ENTRY, LEARNABLE, OUTRANKED, State, Taxonomy, ThingId, Value};

/// A script may make up lines without end, so no more than this many are remembered.
const MOST_REMEMBERED: usize = 4096;

/// A world's rulebook, and the things that stand for its entries.
pub(crate) struct Catalogue {
    pub book: Book,
    graph: Graph,
    /// The number of the first entry's thing.
    first: usize,
    entries: Vec<EntryId>,
    /// By its id without the publisher and source, each entry that no other shares that with.
    by_bare_id: HashMap<String, Option<EntryId>>,
    /// The kinds that `learn` gives.
    learnable: Vec<KindId>,
    /// The numbers that belong to no entry, of all the sheets in the world's files.
    numbers: RefCell<HashSet<String>>,
    /// Scripts ask about the same lines again and again, so each is parsed once.
    lines: RefCell<HashMap<String, Option<Rc<Tree>>>>,
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Catalogue").field(&self.book.title()).finish()
    }
}

/// A slot for one entry of a kind, or of any, which with `known` the actor must have.
pub(crate) fn slot(kind: Option<&str>, known: bool) -> Slot {
    let list = format!("{} {}", if known { "known" } else { "entries" }, kind.unwrap_or_default());
    Slot::listed(list).whole_names_first().prefer(Filter::not(OUTRANKED)).single()
}

impl Catalogue {
    /// Unless told, players can learn the kinds in which some entry has prerequisites.
    pub(crate) fn new(book: Book, learnable: Option<Vec<KindId>>, first: usize) -> Self {
        let rules = book.rules();
        let learnable = learnable.unwrap_or_else(|| {
            let gated = rules.entries().filter(|&entry| book.prerequisites(entry).is_some());
            let kinds: HashSet<KindId> = gated.map(|entry| rules.entry(entry).kind).collect();
            kinds.into_iter().collect()
        });
        let (graph, entries) = (book.graph(), rules.entries().collect());
        let mut by_bare_id = HashMap::new();
        for entry in rules.entries() {
            let bare = rules.id(entry).split(':').next().unwrap_or_default().to_owned();
            by_bare_id.entry(bare).and_modify(|only| *only = None).or_insert(Some(entry));
        }
        Self {
            by_bare_id,
            book,
            graph,
            first,
            entries,
            learnable,
            numbers: RefCell::default(),
            lines: RefCell::default(),
        }
    }

    pub(crate) fn thing(&self, entry: EntryId) -> ThingId {
        ThingId::from_index(self.first + entry.index())
    }

    pub(crate) fn entry(&self, thing: ThingId) -> Option<EntryId> {
        self.entries.get(thing.index().checked_sub(self.first)?).copied()
    }

    /// Adds a thing for each entry, and the kinds that the world lacks.
    pub(crate) fn define(
        &self,
        definitions: &mut Vec<(Rc<str>, Definition)>,
        world: &mut Taxonomy,
    ) {
        let (rules, taxonomy) = (self.book.rules(), self.book.rules().taxonomy());
        for kind in taxonomy.kinds().map(|kind| taxonomy.get(kind)) {
            if world.kinds.get(&kind.name).is_none() {
                let parents = kind.is.iter().cloned().collect();
                world.kinds.insert(Kind { parents, ..Kind::new(&kind.name) });
            }
        }
        for &entry in &self.entries {
            let own = rules.entry(entry);
            let search = rules.search(&Query::new(&own.name));
            let is_meant = match search.resolution {
                Resolution::Found(meant) => meant == entry,
                Resolution::Ambiguous(rivals) => rivals.contains(&entry),
                Resolution::None => true,
            };
            // A class's feature comes with the class, and a stub is no one thing.
            let is_whole = own.parent.is_none() && rules.members(entry).is_empty();
            let mut flags = ENTRY;
            flags.set(OUTRANKED, !is_meant);
            flags.set(
                LEARNABLE,
                is_whole && self.learnable.iter().any(|&kind| taxonomy.is_a(own.kind, kind)),
            );
            let parent = own.parent.map(|parent| &rules.entry(parent).name);
            let is_reprinted = search.candidates.iter().any(|other| {
                let twin = rules.entry(other.entry);
                twin.source != own.source && twin.kind == own.kind && !twin.source.is_empty()
            });
            let source = Some(&own.source).filter(|source| is_reprinted && !source.is_empty());
            let details = parent.into_iter().chain(source);
            let texts = |texts: Vec<&String>| {
                texts.into_iter().map(|text| Value::from(text.as_str())).collect()
            };
            let properties = vec![
                ("name".into(), own.name.as_str().into()),
                ("aliases".into(), texts(own.aliases.iter().collect())),
                ("adjectives".into(), texts(details.collect())),
                ("kind".into(), rules.kind_name(entry).into()),
            ];
            definitions.push((
                rules.id(entry).into(),
                Definition { flags, properties, ..Definition::default() },
            ));
        }
    }

    /// The things in a list that [`slot`] names.
    fn things_in(&self, state: &State, actor: ThingId, list: &str) -> Vec<ThingId> {
        let (rules, taxonomy) = (self.book.rules(), self.book.rules().taxonomy());
        let (entries, kind) = match list.split_once(' ') {
            Some(("entries", kind)) => (self.entries.clone(), kind),
            Some(("known", kind)) => (self.held(state, actor), kind),
            _ => return Vec::new(),
        };
        let kind = taxonomy.find(kind);
        let fits = |&entry: &EntryId| {
            !self.book.is_title(entry)
                && kind.is_none_or(|kind| taxonomy.is_a(rules.entry(entry).kind, kind))
        };
        let mut things: Vec<ThingId> =
            entries.into_iter().filter(fits).map(|entry| self.thing(entry)).collect();
        things.sort_unstable();
        things.dedup();
        things.retain(|&thing| !state.is(thing, Flags::HIDDEN));
        things
    }

    pub(crate) fn tree(&self, line: &str) -> Option<Rc<Tree>> {
        let mut lines = self.lines.borrow_mut();
        if let Some(known) = lines.get(line) {
            return known.clone();
        }
        if lines.len() == MOST_REMEMBERED {
            lines.clear();
        }
        let tree = self.book.parse(line, Origin::default()).ok().flatten().map(Rc::new);
        lines.entry(line.to_owned()).insert_entry(tree).get().clone()
    }

    /// Why a line could never be judged by the game alone.
    fn faults_in(&self, tree: &Tree) -> Vec<String> {
        let faults = tree.leaves().into_iter().filter_map(|leaf| match leaf.target {
            _ if leaf.has_proviso => Some(format!("only a person could judge `{}`", leaf.wording)),
            Resolution::Found(_) => None,
            Resolution::None
                if leaf.minimum.is_some()
                    && self
                        .numbers
                        .borrow()
                        .contains(&key(leaf.score.as_ref().unwrap_or(&leaf.name))) =>
            {
                None
            }
            _ => Some(self.book.why_unresolved(leaf)),
        });
        faults.collect()
    }
}
