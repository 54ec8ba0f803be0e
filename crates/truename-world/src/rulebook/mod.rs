//! A rulebook in play.
//!
//! Each entry is a thing that is nowhere, with the entry's id. So slots, questions, hooks and saves
//! treat it as they do any other. What a character has of them is on their sheet.
//!
//! To judge a prerequisite line:
//!
//! 1. The book parses it into a tree, which is remembered.
//! 2. The names on the character's sheet are turned back into entries and numbers.
//! 3. The tree is checked against those, which leaves the part that is not met.
//!
//! ```text
//! sheet:  Angling 2
//! > learn long cast
//! To learn Long Cast you still need Angling 3 ranks or Sea Legs.
//! ```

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
/// Nor is a line of more bytes than this, since what is kept here is outside the scripts' own limit.
const LONGEST_REMEMBERED: usize = 1024;

/// A world's rulebook, and the things that stand for its entries.
pub(crate) struct Catalogue {
    pub book: Book,
    graph: Graph,
    /// The number of the first entry's thing.
    first_thing: usize,
    entries: Vec<EntryId>,
    /// Entries by their ids without the publisher and source. `None` where several share one.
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

fn kinds_with_prerequisites(book: &Book) -> Vec<KindId> {
    let rules = book.rules();
    let gated = rules.entries().filter(|&entry| book.prerequisites(entry).is_some());
    let kinds: HashSet<KindId> = gated.map(|entry| rules.entry(entry).kind).collect();
    kinds.into_iter().collect()
}

/// An id without its publisher and source.
fn bare_id(id: &str) -> &str {
    id.split(':').next().unwrap_or(id)
}

fn list_of_texts<'t>(texts: impl IntoIterator<Item = &'t String>) -> Value {
    texts.into_iter().map(|text| Value::from(text.as_str())).collect()
}

impl Catalogue {
    /// Unless told, players can learn the kinds in which some entry has prerequisites.
    pub(crate) fn new(book: Book, learnable: Option<Vec<KindId>>, first_thing: usize) -> Self {
        let rules = book.rules();
        let learnable = learnable.unwrap_or_else(|| kinds_with_prerequisites(&book));
        let (graph, entries) = (book.graph(), rules.entries().collect());
        let mut by_bare_id = HashMap::new();
        for entry in rules.entries() {
            let bare = bare_id(rules.id(entry)).to_owned();
            by_bare_id.entry(bare).and_modify(|only| *only = None).or_insert(Some(entry));
        }
        Self {
            book,
            graph,
            first_thing,
            entries,
            by_bare_id,
            learnable,
            numbers: RefCell::default(),
            lines: RefCell::default(),
        }
    }

    pub(crate) fn thing(&self, entry: EntryId) -> ThingId {
        ThingId::from_index(self.first_thing + entry.index())
    }

    pub(crate) fn entry(&self, thing: ThingId) -> Option<EntryId> {
        self.entries.get(thing.index().checked_sub(self.first_thing)?).copied()
    }

    /// Adds a thing for each entry, and the kinds that the world lacks.
    pub(crate) fn define(
        &self,
        definitions: &mut Vec<(Rc<str>, Definition)>,
        world: &mut Taxonomy,
    ) {
        let rules = self.book.rules();
        for kind in rules.taxonomy().kinds() {
            let kind = rules.taxonomy().get(kind);
            if world.kinds.get(&kind.name).is_none() {
                let parents = kind.is.iter().cloned().collect();
                world.kinds.insert(Kind { parents, ..Kind::new(&kind.name) });
            }
        }
        for &entry in &self.entries {
            definitions.push((rules.id(entry).into(), self.definition(entry)));
        }
    }

    fn definition(&self, id: EntryId) -> Definition {
        let rules = self.book.rules();
        let entry = rules.entry(id);
        let search = rules.search(&Query::new(&entry.name));
        // Where the book's own text would mean another entry by this name, so would a player.
        let is_outranked = match &search.resolution {
            Resolution::Found(meant) => *meant != id,
            Resolution::Ambiguous(rivals) => !rivals.contains(&id),
            Resolution::None => false,
        };
        let mut flags = ENTRY;
        flags.set(OUTRANKED, is_outranked);
        flags.set(LEARNABLE, self.is_learnable(id));

        // Its parent's name, and its source if another has printed it too, tell it from its namesakes.
        let mut adjectives = Vec::new();
        if let Some(parent) = entry.parent {
            adjectives.push(&rules.entry(parent).name);
        }
        let is_reprinted = search.candidates.iter().any(|candidate| {
            let other = rules.entry(candidate.entry);
            other.kind == entry.kind && other.source != entry.source && !other.source.is_empty()
        });
        if is_reprinted && !entry.source.is_empty() {
            adjectives.push(&entry.source);
        }
        let properties = vec![
            ("name".into(), entry.name.as_str().into()),
            ("aliases".into(), list_of_texts(&entry.aliases)),
            ("adjectives".into(), list_of_texts(adjectives)),
            ("kind".into(), rules.kind_name(id).into()),
        ];
        Definition { flags, properties, ..Definition::default() }
    }

    fn is_learnable(&self, id: EntryId) -> bool {
        let rules = self.book.rules();
        let entry = rules.entry(id);
        // A class's feature comes with the class, and a stub is no one thing.
        entry.parent.is_none()
            && rules.members(id).is_empty()
            && self.learnable.iter().any(|&kind| rules.taxonomy().is_a(entry.kind, kind))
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

    /// A prerequisite line, parsed. `None` if it is not one.
    pub(crate) fn tree(&self, line: &str) -> Option<Rc<Tree>> {
        let mut lines = self.lines.borrow_mut();
        if let Some(known) = lines.get(line) {
            return known.clone();
        }
        if lines.len() == MOST_REMEMBERED {
            lines.clear();
        }
        let tree = self.book.parse(line, Origin::default()).ok().flatten().map(Rc::new);
        if line.len() <= LONGEST_REMEMBERED {
            lines.insert(line.to_owned(), tree.clone());
        }
        tree
    }

    /// Why a line could never be judged by the game alone. Empty if it can be.
    fn why_undecidable(&self, tree: &Tree) -> Vec<String> {
        let mut reasons = Vec::new();
        for leaf in tree.leaves() {
            let is_a_number_on_a_sheet = matches!(leaf.target, Resolution::None)
                && leaf.minimum.is_some()
                && self.numbers.borrow().contains(&key(leaf.score.as_ref().unwrap_or(&leaf.name)));
            if leaf.has_proviso {
                reasons.push(format!("only a person could judge `{}`", leaf.wording));
            } else if leaf.target.found().is_none() && !is_a_number_on_a_sheet {
                reasons.push(self.book.why_unresolved(leaf));
            }
        }
        reasons
    }
}
