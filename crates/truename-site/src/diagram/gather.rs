//! Choosing a diagram's nodes and edges. The entry that it is about is the *focus*, and is node 0.
//!
//! 1. The *earlier* nodes are added breadth first, from the focus's prerequisites and theirs.
//! 2. So are the *later* ones, from the entries that ask for the focus and those that ask for them.
//! 3. The [implied](super::implied) edges are dropped.
//! 4. The later nodes are kept a whole step at a time while they fit, and the earlier ones if they
//!    still lead to something that is kept.
//!
//! Birch needs Ash and Wits 13, Ash needs Wits 15, and Cedar needs Ash and Birch. For Birch:
//!
//! ```text
//! Wits 15 -> Ash -> Birch -> Cedar
//! ```

use std::collections::hash_map::Entry as MapEntry;

use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::names::numbers::spell;
use truename::rules::{EntryId, Leaf, Tree};
use truename_books::Book;

use super::implied::{Minimum, drop_implied};
use super::{Diagram, Edge, Node, Shape};

const FOCUS: usize = 0;

/// Past this many nodes, what the earlier entries need is not followed. Nobody could read more, and
/// the layout's cost grows faster than the diagram does.
const MOST_EARLIER: usize = 80;
/// So many later entries are looked at, to find which edges among them are implied.
const MOST_CONSIDERED: usize = 300;
/// The later entries are shown a whole step at a time, while they number no more than this. Part of
/// a step would look like all of it.
const MOST_LATER: usize = 30;
/// The first step is always shown, up to this many boxes. So is any one list of requirements.
const MOST_IN_A_COLUMN: usize = 70;

/// Where an entry's node links to, if anywhere.
type LinkFinder<'a> = &'a dyn Fn(EntryId) -> Option<String>;

/// What is needed to draw the diagram of any of a book's entries.
pub struct Neighbourhoods<'a> {
    book: &'a Book,
    /// For each entry, the public ones that ask for it or for its stub, by name.
    needed_by: FxHashMap<EntryId, Vec<EntryId>>,
}

struct DiagramBuilder<'a> {
    book: &'a Book,
    link: LinkFinder<'a>,
    nodes: Vec<Node>,
    /// For each node, the least number that it asks for, if it is one.
    minimums: Vec<Option<Minimum>>,
    edges: Vec<Edge>,
    /// The place of each edge, by its ends.
    edge_places: FxHashMap<(usize, usize), usize>,
    entry_nodes: FxHashMap<EntryId, usize>,
    /// By their folded words.
    condition_nodes: FxHashMap<String, usize>,
    /// The entries that have been reached, in the order in which they are to be followed.
    queue: Vec<EntryId>,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(book: &'a Book) -> Self {
        let rules = book.rules();
        let mut needed_by: FxHashMap<EntryId, Vec<EntryId>> = FxHashMap::default();
        for (needed, mut needing) in book.needed_by() {
            needing.retain(|&entry| book.is_public(entry));
            for &entry in [needed].iter().chain(rules.members(needed)) {
                needed_by.entry(entry).or_default().extend(&needing);
            }
        }
        for needing in needed_by.values_mut() {
            needing.sort_by_key(|&entry| (&rules.entry(entry).name, entry));
            needing.dedup();
        }
        Self { book, needed_by }
    }

    /// The entries that ask for one, or for its stub, by name.
    pub fn needing(&self, entry: EntryId) -> &[EntryId] {
        self.needed_by.get(&entry).map_or(&[], Vec::as_slice)
    }

    pub fn around(&self, focus: EntryId, link: LinkFinder) -> Diagram {
        let mut builder = DiagramBuilder::new(self.book, link, focus);
        builder.add_earlier();
        let first_later = builder.nodes.len();
        let is_cut_short = self.add_later(&mut builder, focus);
        drop_implied(&mut builder.edges, &builder.minimums);
        builder.finish(first_later, is_cut_short)
    }

    /// Returns whether there was no room for some of the entries that ask for the focus itself.
    fn add_later(&self, builder: &mut DiagramBuilder, focus: EntryId) -> bool {
        let most_nodes = builder.nodes.len() + MOST_CONSIDERED;
        let mut is_cut_short = false;
        builder.queue = vec![focus];
        let mut followed = 0;
        while let Some(&needed) = builder.queue.get(followed) {
            let from = builder.entry_nodes[&needed];
            for &entry in self.needing(needed) {
                if builder.nodes.len() >= most_nodes && !builder.entry_nodes.contains_key(&entry) {
                    is_cut_short |= needed == focus;
                    continue;
                }
                let tree = self.book.prerequisites(entry);
                let is_optional = tree.is_some_and(|tree| !self.always_needs(tree, needed));
                let to = builder.entry_node(entry);
                builder.add_edge(from, to, is_optional);
            }
            followed += 1;
        }
        is_cut_short
    }

    /// Whether every way of meeting a tree takes an entry.
    fn always_needs(&self, tree: &Tree, entry: EntryId) -> bool {
        match tree {
            Tree::Leaf(leaf) => match leaf.target.found() {
                Some(target) => !leaf.negated && self.book.rules().are_alike(target, entry),
                None => false,
            },
            Tree::All(parts) => parts.iter().any(|part| self.always_needs(part, entry)),
            Tree::Any(_, parts) => parts.iter().all(|part| self.always_needs(part, entry)),
        }
    }
}

impl<'a> DiagramBuilder<'a> {
    fn new(book: &'a Book, link: LinkFinder<'a>, focus: EntryId) -> Self {
        let mut builder = Self {
            book,
            link,
            nodes: Vec::new(),
            minimums: Vec::new(),
            edges: Vec::new(),
            edge_places: FxHashMap::default(),
            entry_nodes: FxHashMap::default(),
            condition_nodes: FxHashMap::default(),
            queue: Vec::new(),
        };
        builder.entry_node(focus);
        builder.nodes[FOCUS].shape = Shape::Focus;
        builder
    }

    fn add_node(&mut self, label: String, shape: Shape, entry: Option<EntryId>) -> usize {
        self.nodes.push(Node { label, shape, link: entry.and_then(self.link) });
        self.minimums.push(None);
        self.nodes.len() - 1
    }

    /// What is both a must and an option is a must.
    fn add_edge(&mut self, from: usize, to: usize, is_optional: bool) {
        if from == to {
            return;
        }
        match self.edge_places.entry((from, to)) {
            MapEntry::Occupied(place) => self.edges[*place.get()].is_optional &= is_optional,
            MapEntry::Vacant(place) => {
                place.insert(self.edges.len());
                self.edges.push(Edge { from, to, is_optional });
            }
        }
    }

    /// An entry's node. If that is new, the entry joins the queue.
    fn entry_node(&mut self, entry: EntryId) -> usize {
        if let Some(&node) = self.entry_nodes.get(&entry) {
            return node;
        }
        let name = self.book.rules().entry(entry).name.clone();
        let node = self.add_node(name, Shape::Entry, Some(entry));
        self.entry_nodes.insert(entry, node);
        self.queue.push(entry);
        node
    }

    fn add_earlier(&mut self) {
        let mut followed = 0;
        while let Some(&entry) = self.queue.get(followed) {
            let node = self.entry_nodes[&entry];
            match self.book.prerequisites(entry) {
                None => {}
                Some(_) if self.nodes.len() >= MOST_EARLIER => {
                    let more = self.add_node("and more".to_owned(), Shape::More, Some(entry));
                    self.add_edge(more, node, false);
                }
                Some(Tree::All(parts)) => self.add_requirements(parts, node, false),
                Some(tree) => self.add_requirements(std::slice::from_ref(tree), node, false),
            }
            followed += 1;
        }
    }

    fn add_requirements(&mut self, parts: &[Tree], to: usize, are_options: bool) {
        for part in parts.iter().take(MOST_IN_A_COLUMN) {
            let from = match part {
                Tree::All(parts) => self.junction_node("all of".to_owned(), parts, false),
                Tree::Any(count, parts) => {
                    self.junction_node(format!("{} of", spell(*count)), parts, true)
                }
                Tree::Leaf(leaf) => self.leaf_node(leaf),
            };
            self.add_edge(from, to, are_options);
        }
        if parts.len() > MOST_IN_A_COLUMN {
            let label = format!("and {} more", parts.len() - MOST_IN_A_COLUMN);
            let more = self.add_node(label, Shape::More, None);
            self.add_edge(more, to, are_options);
        }
    }

    fn junction_node(&mut self, label: String, parts: &[Tree], are_options: bool) -> usize {
        let node = self.add_node(label, Shape::Junction, None);
        self.add_requirements(parts, node, are_options);
        node
    }

    fn leaf_node(&mut self, leaf: &Leaf) -> usize {
        // A draft is shown only in the words that ask for it: its name and its needs are its text.
        let target = leaf.target.found().filter(|&entry| self.book.is_public(entry));
        let is_qualified = leaf.minimum.is_some() || leaf.choice.is_some() || leaf.has_proviso;
        match target {
            Some(entry) if !is_qualified && !leaf.negated => self.entry_node(entry),
            _ => self.condition_node(leaf, target),
        }
    }

    fn condition_node(&mut self, leaf: &Leaf, target: Option<EntryId>) -> usize {
        let words = key(&leaf.wording);
        if let Some(&node) = self.condition_nodes.get(&words) {
            return node;
        }
        let node = self.add_node(leaf.wording.clone(), Shape::Condition, target);
        self.condition_nodes.insert(words, node);
        self.minimums[node] = self.minimum_of(leaf, target);
        // `Weapon Focus (axe)` needs all that Weapon Focus does.
        if let Some(entry) = target
            && !leaf.negated
            && self.book.prerequisites(entry).is_some()
        {
            let from = self.entry_node(entry);
            self.add_edge(from, node, false);
        }
        node
    }

    fn minimum_of(&self, leaf: &Leaf, target: Option<EntryId>) -> Option<Minimum> {
        let least = leaf.minimum?;
        if leaf.negated || leaf.has_proviso {
            return None;
        }
        let name = match target {
            Some(entry) => self.book.rules().id(entry).to_owned(),
            None => key(&leaf.name),
        };
        Some(Minimum { name, choice: leaf.choice.as_deref().map(key), least })
    }

    /// The nodes from `first_later` on come after the focus.
    fn finish(mut self, first_later: usize, is_cut_short: bool) -> Diagram {
        let mut is_kept = vec![false; self.nodes.len()];
        is_kept[FOCUS] = true;
        let left_out = self.keep_later(&mut is_kept, first_later);
        self.keep_earlier(&mut is_kept, first_later);
        if is_cut_short || left_out > 0 {
            let count = if is_cut_short { "many".to_owned() } else { left_out.to_string() };
            let more = self.add_node(format!("and {count} more"), Shape::More, None);
            self.edges.push(Edge { from: FOCUS, to: more, is_optional: false });
            is_kept.push(true);
        }
        self.tell_namesakes_apart(&is_kept);
        self.into_diagram(&is_kept)
    }

    /// Keeps as many steps after the focus as fit, and returns how many of the first step did not.
    fn keep_later(&self, is_kept: &mut [bool], first_later: usize) -> usize {
        let mut step = self.next_step(is_kept, first_later);
        let left_out = step.len().saturating_sub(MOST_IN_A_COLUMN);
        step.truncate(MOST_IN_A_COLUMN);
        let mut kept_count = 0;
        while !step.is_empty() && (kept_count == 0 || kept_count + step.len() <= MOST_LATER) {
            kept_count += step.len();
            for node in step {
                is_kept[node] = true;
            }
            step = self.next_step(is_kept, first_later);
        }
        left_out
    }

    /// The later nodes that are not kept, and that need one which is.
    fn next_step(&self, is_kept: &[bool], first_later: usize) -> Vec<usize> {
        let mut step = Vec::new();
        for &Edge { from, to, .. } in &self.edges {
            if is_kept[from] && !is_kept[to] && to >= first_later {
                step.push(to);
            }
        }
        step.sort_unstable();
        step.dedup();
        step
    }

    /// Keeps each earlier node that leads to one which is kept.
    fn keep_earlier(&self, is_kept: &mut [bool], first_later: usize) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for &Edge { from, to, .. } in &self.edges {
                if is_kept[to] && !is_kept[from] && from < first_later {
                    is_kept[from] = true;
                    has_grown = true;
                }
            }
        }
    }

    /// Of the entries with one name, that of the plainest kind keeps it bare.
    fn tell_namesakes_apart(&mut self, is_kept: &[bool]) {
        let rules = self.book.rules();
        let mut shown: Vec<(EntryId, usize)> = self.entry_nodes.drain().collect();
        shown.retain(|&(_, node)| is_kept[node]);
        shown.sort_by_key(|&(entry, node)| {
            (rules.taxonomy().lineage(rules.entry(entry).kind).len(), node)
        });
        let mut first_by_name: FxHashMap<&str, EntryId> = FxHashMap::default();
        for (entry, node) in shown {
            let name = &rules.entry(entry).name;
            let first = *first_by_name.entry(name).or_insert(entry);
            if first != entry {
                self.nodes[node].label =
                    format!("{name} ({})", difference(self.book, entry, first));
            }
        }
    }

    fn into_diagram(self, is_kept: &[bool]) -> Diagram {
        let title = self.nodes[FOCUS].label.clone();
        let (mut nodes, mut new_places) = (Vec::new(), Vec::new());
        for (node, &is_kept) in self.nodes.into_iter().zip(is_kept) {
            new_places.push(nodes.len());
            if is_kept {
                nodes.push(node);
            }
        }
        let mut edges = self.edges;
        edges.retain(|edge| is_kept[edge.from] && is_kept[edge.to]);
        for edge in &mut edges {
            (edge.from, edge.to) = (new_places[edge.from], new_places[edge.to]);
        }
        Diagram { title, nodes, edges }
    }
}

/// What tells an entry from its namesake: its kind, its parent or its source.
fn difference(book: &Book, id: EntryId, namesake: EntryId) -> &str {
    let rules = book.rules();
    let entry = rules.entry(id);
    if rules.entry(namesake).kind != entry.kind || entry.source.is_empty() {
        return rules.kind_name(id);
    }
    match entry.parent {
        Some(parent) if book.is_public(parent) => &rules.entry(parent).name,
        _ => &entry.source,
    }
}
