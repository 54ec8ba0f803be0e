//! Choosing a diagram's nodes and edges.

use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::names::numbers::spell;
use truename::rules::{EntryId, Leaf, Tree};

use super::implied::{Measure, drop_implied};
use super::{Diagram, Edge, Node, Shape};
use truename_books::Book;

/// Past this many nodes, what the earlier entries need is not followed.
const MOST_EARLIER: usize = 80;
/// So many later entries are looked at, to find which edges among them are implied.
const MOST_CONSIDERED: usize = 300;
/// The later entries are shown a whole step at a time, while they number no more than this.
const MOST_LATER: usize = 30;
/// The first step is always shown, up to this many.
const MOST_NEXT: usize = 70;

type Linker<'a> = &'a dyn Fn(EntryId) -> Option<String>;

pub struct Neighbourhoods<'a> {
    book: &'a Book,
    needed_by: FxHashMap<EntryId, Vec<EntryId>>,
}

struct Gathering<'a> {
    book: &'a Book,
    link: Linker<'a>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Each node's measure, if it is a least number.
    measures: Vec<Option<Measure>>,
    entries: FxHashMap<EntryId, usize>,
    conditions: FxHashMap<String, usize>,
    /// The entries whose own needs are still to be added.
    waiting: Vec<EntryId>,
}

impl<'a> Neighbourhoods<'a> {
    pub fn new(book: &'a Book) -> Self {
        let mut needed_by = book.needed_by();
        needed_by.values_mut().for_each(|needing| needing.retain(|&one| book.is_public(one)));
        Self { book, needed_by }
    }

    /// The entries that ask for one, or for its stub, by name.
    pub fn next(&self, entry: EntryId) -> Vec<EntryId> {
        let rules = self.book.rules();
        let asked = [entry].into_iter().chain(rules.stub(entry));
        let mut next: Vec<EntryId> =
            asked.filter_map(|one| self.needed_by.get(&one)).flatten().copied().collect();
        next.sort_by_key(|&one| (&rules.entry(one).name, one));
        next.dedup();
        next
    }

    pub fn around(&self, focus: EntryId, link: Linker) -> Diagram {
        let mut all = Gathering {
            book: self.book,
            link,
            nodes: Vec::new(),
            edges: Vec::new(),
            measures: Vec::new(),
            entries: FxHashMap::default(),
            conditions: FxHashMap::default(),
            waiting: Vec::new(),
        };
        all.entry(focus);
        all.nodes[0].shape = Shape::Focus;
        all.add_earlier();
        let earlier = all.nodes.len();
        let unseen = self.add_later(&mut all, focus);
        drop_implied(&mut all.edges, &all.measures);
        all.finish(earlier, unseen)
    }

    /// Returns how many of the entries that ask for the focus there was no room for.
    fn add_later(&self, all: &mut Gathering, focus: EntryId) -> usize {
        let (most, mut unseen) = (all.nodes.len() + MOST_CONSIDERED, 0);
        all.waiting = vec![focus];
        let mut done = 0;
        while let Some(&needed) = all.waiting.get(done) {
            for entry in self.next(needed) {
                if all.nodes.len() >= most && !all.entries.contains_key(&entry) {
                    unseen += usize::from(needed == focus);
                    continue;
                }
                let is_optional =
                    self.book.prerequisites(entry).is_some_and(|tree| !self.insists(tree, needed));
                let (from, to) = (all.entries[&needed], all.entry(entry));
                all.join(from, to, is_optional);
            }
            done += 1;
        }
        unseen
    }

    fn insists(&self, tree: &Tree, entry: EntryId) -> bool {
        match tree {
            Tree::Leaf(leaf) => {
                !leaf.negated
                    && leaf
                        .target
                        .found()
                        .is_some_and(|own| self.book.rules().are_alike(own, entry))
            }
            Tree::All(parts) => parts.iter().any(|part| self.insists(part, entry)),
            Tree::Any(_, parts) => parts.iter().all(|part| self.insists(part, entry)),
        }
    }
}

impl Gathering<'_> {
    fn add(&mut self, label: String, shape: Shape, entry: Option<EntryId>) -> usize {
        self.nodes.push(Node { label, shape, link: entry.and_then(self.link) });
        self.measures.push(None);
        self.nodes.len() - 1
    }

    fn join(&mut self, from: usize, to: usize, is_optional: bool) {
        match self.edges.iter_mut().find(|edge| (edge.from, edge.to) == (from, to)) {
            Some(edge) => edge.is_optional &= is_optional,
            None => self.edges.extend((from != to).then_some(Edge { from, to, is_optional })),
        }
    }

    fn entry(&mut self, entry: EntryId) -> usize {
        if let Some(&node) = self.entries.get(&entry) {
            return node;
        }
        let node = self.add(self.book.rules().entry(entry).name.clone(), Shape::Entry, Some(entry));
        self.entries.insert(entry, node);
        self.waiting.push(entry);
        node
    }

    fn add_earlier(&mut self) {
        let mut done = 0;
        while let Some(&entry) = self.waiting.get(done) {
            let (book, node) = (self.book, self.entries[&entry]);
            // A draft's needs are its own text.
            match book.prerequisites(entry).filter(|_| node == 0 || book.is_public(entry)) {
                Some(_) if self.nodes.len() >= MOST_EARLIER => {
                    let more = self.add("and more".to_owned(), Shape::More, Some(entry));
                    self.join(more, node, false);
                }
                Some(Tree::All(parts)) => self.add_parts(parts, node, false),
                Some(tree) => self.add_parts(std::slice::from_ref(tree), node, false),
                None => {}
            }
            done += 1;
        }
    }

    fn add_parts(&mut self, parts: &[Tree], to: usize, is_optional: bool) {
        for (at, part) in parts.iter().enumerate() {
            let mut junction = |label: String, parts, are_options| {
                let node = self.add(label, Shape::Junction, None);
                self.add_parts(parts, node, are_options);
                node
            };
            let from = match part {
                _ if at == MOST_NEXT => {
                    self.add(format!("and {} more", parts.len() - at), Shape::More, None)
                }
                _ if at > MOST_NEXT => break,
                Tree::All(parts) => junction("all of".to_owned(), parts, false),
                Tree::Any(count, parts) => junction(format!("{} of", spell(*count)), parts, true),
                Tree::Leaf(leaf) => self.leaf(leaf),
            };
            self.join(from, to, is_optional);
        }
    }

    fn leaf(&mut self, leaf: &Leaf) -> usize {
        let target = leaf.target.found();
        let is_qualified = leaf.minimum.is_some() || leaf.choice.is_some() || leaf.has_proviso;
        if let Some(entry) = target.filter(|_| !is_qualified && !leaf.negated) {
            return self.entry(entry);
        }
        let words = key(&leaf.wording);
        if let Some(&node) = self.conditions.get(&words) {
            return node;
        }
        let node = self.add(leaf.wording.clone(), Shape::Condition, target);
        self.conditions.insert(words, node);
        self.measures[node] =
            leaf.minimum.filter(|_| !leaf.negated && !leaf.has_proviso).map(|least| {
                let name = target.map_or_else(
                    || key(&leaf.name),
                    |entry| self.book.rules().id(entry).to_owned(),
                );
                Measure { of: (name, leaf.choice.as_deref().map(key)), least }
            });
        // `Weapon Focus (axe)` needs all that Weapon Focus does.
        if let Some(entry) =
            target.filter(|&entry| !leaf.negated && self.book.prerequisites(entry).is_some())
        {
            let from = self.entry(entry);
            self.join(from, node, false);
        }
        node
    }

    /// Keeps the earlier nodes that still lead to the focus, and as many steps after it as fit.
    fn finish(mut self, earlier: usize, unseen: usize) -> Diagram {
        let mut is_kept = vec![false; self.nodes.len()];
        is_kept[0] = true;
        let step = |is_kept: &[bool], edges: &[Edge], forwards: bool| {
            let ends = edges
                .iter()
                .map(|edge| if forwards { (edge.from, edge.to) } else { (edge.to, edge.from) });
            let mut next: Vec<usize> = ends
                .filter(|&(near, far)| {
                    is_kept[near] && !is_kept[far] && (far >= earlier) == forwards
                })
                .map(|(_, far)| far)
                .collect();
            next.sort_unstable();
            next.dedup();
            next
        };
        let mut next = step(&is_kept, &self.edges, true);
        let hidden = unseen + next.len().saturating_sub(MOST_NEXT);
        next.truncate(MOST_NEXT);
        let mut shown = 0;
        while !next.is_empty() && (shown == 0 || shown + next.len() <= MOST_LATER) {
            shown += next.len();
            next.iter().for_each(|&node| is_kept[node] = true);
            next = step(&is_kept, &self.edges, true);
        }
        next = vec![0];
        while !next.is_empty() {
            next = step(&is_kept, &self.edges, false);
            next.iter().for_each(|&node| is_kept[node] = true);
        }
        if hidden > 0 {
            let words =
                if unseen > 0 { "and many more".to_owned() } else { format!("and {hidden} more") };
            let more = self.add(words, Shape::More, None);
            self.join(0, more, false);
            is_kept.push(true);
        }
        self.tell_namesakes_apart(&is_kept);
        let place = |node: usize| is_kept[..node].iter().filter(|&&is_kept| is_kept).count();
        let edges = self.edges.iter().filter(|edge| is_kept[edge.from] && is_kept[edge.to]);
        Diagram {
            title: self.nodes[0].label.clone(),
            edges: edges
                .map(|edge| Edge { from: place(edge.from), to: place(edge.to), ..*edge })
                .collect(),
            nodes: self
                .nodes
                .into_iter()
                .zip(&is_kept)
                .filter(|(_, is_kept)| **is_kept)
                .map(|(node, _)| node)
                .collect(),
        }
    }

    /// The first entry of a name keeps it bare, and the rest add their kind or their source.
    fn tell_namesakes_apart(&mut self, is_kept: &[bool]) {
        let rules = self.book.rules();
        let mut shown: Vec<(usize, EntryId)> = self
            .entries
            .iter()
            .map(|(&entry, &node)| (node, entry))
            .filter(|(node, _)| is_kept[*node])
            .collect();
        shown.sort_by_key(|&(node, entry)| {
            (rules.taxonomy().lineage(rules.entry(entry).kind).len(), node)
        });
        let mut first: FxHashMap<&str, EntryId> = FxHashMap::default();
        for (node, entry) in shown {
            let own = rules.entry(entry);
            let namesake = *first.entry(&own.name).or_insert(entry);
            let detail = match own.parent {
                _ if namesake == entry => continue,
                _ if rules.entry(namesake).kind != own.kind || own.source.is_empty() => {
                    rules.kind_name(entry)
                }
                Some(parent) => &rules.entry(parent).name,
                None => &own.source,
            };
            self.nodes[node].label = format!("{} ({detail})", own.name);
        }
    }
}
