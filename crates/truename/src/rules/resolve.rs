//! Resolution: from the candidates for a string to one entry, or to the news that none stands out.
//!
//! 1. Take the entries that are filed under the string, and keep those that fit every hint.
//! 2. Let a stub stand for its members, unless a hint or the citing entry's family picks some.
//! 3. A candidate wins if it alone has the lowest offset, and a kind that takes in all the others'.
//! 4. Otherwise drop the special sorts, and try step 3 on those from the nearest books that have
//!    any.
//! 5. Among reprints, take the earliest and then the nearest file. Anything else is ambiguous.
//!
//! Suppose that *Alertness* is a feat in a core book, a mythic feat in another, and a feat in ours.
//! For `alertness feat`, step 3 leaves the two plain feats. If it is written in our book, step 4
//! picks ours.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::entry::{EntryId, slug};
use super::index::{Candidate, Rulebook, Summary};
use super::passage::Marking;
use super::taxonomy::KindId;
use super::tokens::{key, key_of};
use super::words::{Key, WordCode};

/// No kind's name is looked for over more words than this, so that a long query stays quick.
const LONGEST_KIND: usize = 16;

type CandidateList = SmallVec<[Candidate; 16]>;

/// Where a name is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin<'a> {
    /// The citing entry, which no name resolves to.
    pub entry: Option<EntryId>,
    /// The citing publisher, as a [`slug`].
    pub publisher: &'a str,
    /// The citing source, as a [`slug`].
    pub source: &'a str,
    /// The path of the citing file, with `/` between the parts.
    pub file: &'a str,
}

/// What to [search](Rulebook::search) for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    /// A name, or a whole search string.
    pub name: &'a str,
    /// The kind that the entry must be, or be a sort of.
    pub kind: Option<KindId>,
    /// The entry must fit every one: a kind, qualifier, publisher, source or declared hint.
    pub hints: &'a [String],
    /// Where the name is written.
    pub from: Origin<'a>,
}

impl<'a> Query<'a> {
    /// A search for a name alone.
    pub fn new(name: &'a str) -> Self {
        Self { name, ..Self::default() }
    }
}

/// What a name means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Resolution {
    /// This entry.
    Found(EntryId),
    /// Any of these, in the order of their ids.
    Ambiguous(Vec<EntryId>),
    /// No entry.
    #[default]
    None,
}

impl Resolution {
    /// The entry, if one was found.
    pub fn found(&self) -> Option<EntryId> {
        if let Self::Found(entry) = self { Some(*entry) } else { None }
    }

    /// This, unless it is [`None`](Self::None).
    pub(super) fn unless_none(self) -> Option<Self> {
        match self {
            Self::None => None,
            other => Some(other),
        }
    }
}

/// One way of narrowing the candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// All that are filed under this string, but for the citing entry.
    Lookup(String),
    /// Those that fit this hint.
    Hint(String),
    /// A stub in place of its members, or a member that a hint or the citing family picks.
    Stubs,
    /// Those with the lowest offset, whose kind every other is a sort of.
    Closest,
    /// Those whose kind is not a sort of another's.
    General,
    /// Those from this source.
    Source(String),
    /// Those from this publisher.
    Publisher(String),
    /// The earliest of some reprints.
    Earliest,
    /// Those of one kind and name that are in the nearest file or folder.
    Folder,
}

/// A [`Stage`], and what it left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchStep {
    /// What was done.
    pub stage: Stage,
    /// The candidates that passed.
    pub left: Vec<Candidate>,
}

/// A resolution with its reasons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// The answer.
    pub resolution: Resolution,
    /// Every candidate that fits the hints, closest first.
    #[doc(hidden)]
    pub candidates: Vec<Candidate>,
    /// How the answer was reached.
    #[doc(hidden)]
    pub steps: Vec<SearchStep>,
}

/// Records steps only for those who will read them.
struct Trace(Option<Vec<SearchStep>>);

impl Trace {
    fn note(&mut self, stage: impl FnOnce() -> Stage, left: &[Candidate]) {
        if let Some(steps) = &mut self.0 {
            steps.push(SearchStep { stage: stage(), left: left.to_vec() });
        }
    }
}

impl Rulebook {
    /// Finds the entry that a name means, and says how.
    pub fn search(&self, query: &Query) -> Search {
        let mut trace = Trace(Some(Vec::new()));
        let resolution = self.look_up(&key(query.name), query, &mut trace);
        let mut steps = trace.0.unwrap_or_default();
        for step in &mut steps {
            step.left.sort_by_key(|candidate| (candidate.offset, self.id(candidate.entry)));
        }
        let fitting =
            steps.iter().rfind(|step| matches!(step.stage, Stage::Lookup(_) | Stage::Hint(_)));
        let candidates = fitting.map(|step| step.left.clone()).unwrap_or_default();
        Search { resolution, candidates, steps }
    }

    /// Where an entry's own text is written.
    pub fn origin(&self, entry: EntryId) -> Origin<'_> {
        let own = self.entry(entry);
        let (publisher, source, file) = (&own.publisher, &own.source, &own.file);
        Origin { entry: Some(entry), publisher, source, file }
    }

    pub(super) fn resolve(
        &self,
        key: &str,
        kind: Option<KindId>,
        hints: &[String],
        from: Origin,
    ) -> Resolution {
        self.look_up(key, &Query { name: key, kind, hints, from }, &mut Trace(None))
    }

    /// Resolves a name as one kind, or a sort of it.
    pub(super) fn resolve_as(
        &self,
        name: Key,
        kind: KindId,
        hints: &[String],
        from: Origin,
    ) -> Resolution {
        self.settle(self.candidates_of_kind(name, kind, from), hints, from, &mut Trace(None))
    }

    /// Resolves a bare name among the entries whose kind passes a test.
    pub(super) fn resolve_among(
        &self,
        name: Key,
        is_wanted: impl Fn(KindId) -> bool,
        from: Origin,
    ) -> Resolution {
        let named = self.named(name).filter(|one| is_wanted(self.summary(one.entry).kind));
        let mut candidates = distinct(named, from);
        if candidates.iter().all(|one| self.is_topic(one.entry)) {
            return self.nearest_topic(candidates, from);
        }
        self.prefer_rules(&mut candidates);
        self.prefer_whole_entries(&mut candidates, from);
        self.settle(candidates, &[], from, &mut Trace(None))
    }

    /// A part of some other entry is seldom cited by its bare name outside its own family.
    fn prefer_whole_entries(&self, candidates: &mut CandidateList, from: Origin) {
        let is_whole = |one: &Candidate| {
            let own = self.summary(one.entry);
            own.parent.is_none() && !own.is_stub
        };
        if candidates.len() > 1 && candidates.iter().any(is_whole) {
            let all: Vec<EntryId> = candidates.iter().map(|one| one.entry).collect();
            let family = self.in_family(&all, from);
            candidates.retain(|one| is_whole(one) || family.contains(&one.entry));
        }
    }

    /// A topic gives way to a rule of the same name.
    fn prefer_rules(&self, candidates: &mut CandidateList) {
        if candidates.iter().any(|one| !self.is_topic(one.entry)) {
            candidates.retain(|one| !self.is_topic(one.entry));
        }
    }

    /// Topics are told apart by where they are, whatever their kinds.
    fn nearest_topic(&self, mut topics: CandidateList, from: Origin) -> Resolution {
        let rule_around = |entry| self.ancestry(entry).find(|&one| !self.is_topic(one));
        let citing_rule = from.entry.and_then(rule_around);
        // A heading within a spell or a monster means nothing outside it.
        topics.retain(|topic| {
            let rule = rule_around(topic.entry);
            rule.is_none() || rule == citing_rule
        });
        keep_best(&mut topics, |topic| {
            let own = self.entry(topic.entry);
            (shared_parts(&own.file, from.file), Reverse((topic.offset, own.rank)))
        });
        self.conclude(&topics, &topics)
    }

    pub(super) fn resolve_marked(&self, key: &str, marking: &Marking, from: Origin) -> Resolution {
        if let Some(id) = &marking.id {
            return self.with_id(id).map_or(Resolution::None, Resolution::Found);
        }
        let mut kind = None;
        if let Some(name) = &marking.kind {
            kind = self.taxonomy.find(name);
            if kind.is_none() {
                return Resolution::None;
            }
        }
        self.resolve(key, kind, &marking.hints, from)
    }

    fn look_up(&self, name: &str, query: &Query, trace: &mut Trace) -> Resolution {
        let candidates = match query.kind {
            Some(kind) => self.candidates_of_kind(Key::of(name), kind, query.from),
            None => self.candidates_of_any_kind(name, query),
        };
        let string = || match query.kind {
            Some(kind) => format!("{name} {}", key(&self.taxonomy.get(kind).name)),
            None => name.to_owned(),
        };
        trace.note(|| Stage::Lookup(string()), &candidates);
        self.settle(candidates, query.hints, query.from, trace)
    }

    fn candidates_of_kind(&self, name: Key, kind: KindId, from: Origin) -> CandidateList {
        distinct(self.with_kind(name, self.taxonomy.keys(kind)[0]), from)
    }

    /// Those for a string that may be a bare name, or may end in the name of a kind.
    fn candidates_of_any_kind(&self, string: &str, query: &Query) -> CandidateList {
        let spaces = string.rmatch_indices(' ').take(LONGEST_KIND);
        let with_kinds = spaces
            .flat_map(|(at, _)| self.with_kind(Key::of(&string[..at]), Key::of(&string[at..])));
        let mut candidates = distinct(with_kinds.chain(self.named(Key::of(string))), query.from);
        // A hint may ask for the topic.
        if query.hints.is_empty() {
            self.prefer_rules(&mut candidates);
        }
        candidates
    }

    fn settle(
        &self,
        mut candidates: CandidateList,
        hints: &[String],
        from: Origin,
        trace: &mut Trace,
    ) -> Resolution {
        for hint in hints {
            candidates.retain(|one| self.passes(one.entry, |entry| self.fits_hint(entry, hint)));
            trace.note(|| Stage::Hint(hint.clone()), &candidates);
        }
        if self.choose_stubs(&mut candidates, hints, from) {
            trace.note(|| Stage::Stubs, &candidates);
        }
        if candidates.is_empty() {
            return Resolution::None;
        }
        let mut closest = self.closest(&candidates, trace);
        if let [only] = closest[..] {
            return Resolution::Found(only.entry);
        }
        self.drop_special_sorts(&mut candidates);
        trace.note(|| Stage::General, &candidates);
        closest = self.closest(&self.nearest_books(&candidates, from, trace), trace);
        if closest.len() > 1
            && closest.iter().all(|one| self.are_alike(one.entry, closest[0].entry))
        {
            self.choose_reprint(&mut closest, from, trace);
        }
        self.conclude(&closest, &candidates)
    }

    /// Drops each candidate whose kind is a sort of another's, as a mythic feat is beside a feat.
    fn drop_special_sorts(&self, candidates: &mut CandidateList) {
        let mut kinds: SmallVec<[KindId; 8]> =
            candidates.iter().map(|one| self.summary(one.entry).kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        candidates.retain(|one| {
            let above = &self.taxonomy.lineage(self.summary(one.entry).kind)[1..];
            !above.iter().any(|ancestor| kinds.contains(ancestor))
        });
    }

    /// The one candidate that is left, or else all that were in the running.
    fn conclude(&self, left: &[Candidate], all: &[Candidate]) -> Resolution {
        match (left, all) {
            ([only], _) => Resolution::Found(only.entry),
            (_, []) => Resolution::None,
            _ => {
                let mut entries: Vec<EntryId> = all.iter().map(|one| one.entry).collect();
                entries.sort_by_key(|&entry| self.id(entry));
                Resolution::Ambiguous(entries)
            }
        }
    }

    /// A stub passes a test if any of its members does.
    fn passes(&self, entry: EntryId, test: impl Fn(EntryId) -> bool) -> bool {
        if self.summary(entry).is_stub {
            self.members(entry).iter().any(|&member| test(member))
        } else {
            test(entry)
        }
    }

    fn fits_hint(&self, entry: EntryId, hint: &str) -> bool {
        let entry = self.entry(entry);
        let (code, hint) = (slug(hint), key_of(hint));
        let is_hint = |text: &String| key_of(text) == hint;
        let fits_kind = |&kind: &KindId| {
            self.taxonomy.keys(kind).contains(&hint)
                || self.taxonomy.get(kind).hints.iter().any(is_hint)
        };
        code == entry.publisher
            || code == entry.source
            || entry.parent.is_some_and(|parent| self.summary(parent).key == hint)
            || entry.hints.iter().chain(&entry.alternate).chain(&entry.modifies).any(is_hint)
            || self.taxonomy.lineage(entry.kind).iter().any(fits_kind)
    }

    /// Keeps either a stub or some of its members, never both. Says whether there was a stub.
    fn choose_stubs(&self, candidates: &mut CandidateList, hints: &[String], from: Origin) -> bool {
        let all = candidates.iter().map(|candidate| candidate.entry);
        let stubs: SmallVec<[EntryId; 2]> =
            all.filter(|&entry| self.summary(entry).is_stub).collect();
        for &stub in &stubs {
            let is_member = |entry: EntryId| self.summary(entry).stub == Some(stub);
            let all = candidates.iter().map(|candidate| candidate.entry);
            let members: Vec<EntryId> = all.filter(|&one| is_member(one)).collect();
            let picked = if self.do_hints_pick(&members, stub, hints) {
                members.clone()
            } else {
                self.in_family(&members, from)
            };
            let keeps_stub = picked.is_empty() && !members.is_empty();
            candidates.retain(|one| {
                if one.entry == stub {
                    keeps_stub
                } else {
                    !is_member(one.entry) || picked.binary_search(&one.entry).is_ok()
                }
            });
        }
        !stubs.is_empty()
    }

    /// Whether the members of a stub that fit some hints are all of one parent, and were singled
    /// out: either other members do not fit, or a hint names that parent.
    fn do_hints_pick(&self, fitting: &[EntryId], stub: EntryId, hints: &[String]) -> bool {
        if hints.is_empty() {
            return false;
        }
        let parent_of = |member: EntryId| Some(self.summary(self.summary(member).parent?).key);
        let parent = fitting.first().and_then(|&first| parent_of(first));
        fitting.iter().all(|&member| parent_of(member) == parent)
            && (fitting.len() < self.members(stub).len()
                || hints.iter().any(|hint| Some(key_of(hint)) == parent))
    }

    /// Whether this is a name of any entry that [`Self::in_family`] could give.
    pub(super) fn is_family_name(&self, name: Key, from: Origin) -> bool {
        self.citing_family(from).any(|relative| {
            let Summary { key, modifies, .. } = *self.summary(relative);
            self.parts.contains(&(name, key))
                || modifies.is_some_and(|key| self.parts.contains(&(name, key)))
        })
    }

    /// Those of `entries` that are children of the citing entry, or else of its nearest ancestor
    /// that has any, or else of what one of those modifies.
    pub(super) fn in_family(&self, entries: &[EntryId], from: Origin) -> Vec<EntryId> {
        for relative in self.citing_family(from) {
            let children = self.children_among(entries, |parent| parent == relative);
            if !children.is_empty() {
                return children;
            }
        }
        for relative in self.citing_family(from) {
            let Some(modified) = self.summary(relative).modifies else { continue };
            let children =
                self.children_among(entries, |parent| self.summary(parent).key == modified);
            if !children.is_empty() {
                return children;
            }
        }
        Vec::new()
    }

    /// The citing entry, its parent, and so on up.
    pub(super) fn citing_family(&self, from: Origin) -> impl Iterator<Item = EntryId> + use<'_> {
        std::iter::successors(from.entry, |&child| self.summary(child).parent)
    }

    fn children_among(
        &self,
        entries: &[EntryId],
        is_parent: impl Fn(EntryId) -> bool,
    ) -> Vec<EntryId> {
        let is_child = |entry: &EntryId| self.summary(*entry).parent.is_some_and(&is_parent);
        entries.iter().copied().filter(is_child).collect()
    }

    /// The candidates that have both the lowest offset and the kind that takes in all the others'.
    fn closest(&self, candidates: &[Candidate], trace: &mut Trace) -> CandidateList {
        let kind = |candidate: &Candidate| self.summary(candidate.entry).kind;
        let lowest = candidates.iter().map(|candidate| candidate.offset).min();
        let top = candidates.iter().map(kind).min_by_key(|&kind| self.taxonomy.lineage(kind).len());
        let mut closest = CandidateList::new();
        if let Some(top) = top
            && candidates.iter().all(|one| self.taxonomy.is_a(kind(one), top))
        {
            let is_closest = |one: &&Candidate| Some(one.offset) == lowest && kind(one) == top;
            closest.extend(candidates.iter().filter(is_closest).copied());
        }
        trace.note(|| Stage::Closest, &closest);
        closest
    }

    /// The candidates from the citing source, or else its publisher, or else the first preferred
    /// publisher that has any. A clash in a near book is never settled by a farther one.
    fn nearest_books(
        &self,
        candidates: &CandidateList,
        from: Origin,
        trace: &mut Trace,
    ) -> CandidateList {
        let own = [(from.publisher, Some(from.source)), (from.publisher, None)];
        let preferred = self.preferences.prefer.iter().map(|publisher| (publisher.as_str(), None));
        for (publisher, source) in own.into_iter().chain(preferred) {
            if publisher.is_empty() || source == Some("") {
                continue;
            }
            let (publisher_code, source_code) = (WordCode::of(publisher), source.map(WordCode::of));
            let is_near = |entry: EntryId| {
                let own = self.summary(entry);
                own.publisher == publisher_code && source_code.is_none_or(|code| own.source == code)
            };
            let near: CandidateList =
                candidates.iter().copied().filter(|one| self.passes(one.entry, is_near)).collect();
            let stage = || match source {
                Some(source) => Stage::Source(format!("{publisher}!{source}")),
                None => Stage::Publisher(publisher.to_owned()),
            };
            trace.note(stage, &near);
            if !near.is_empty() {
                return near;
            }
        }
        candidates.clone()
    }

    /// Of entries with one kind and name, keeps the earliest printed, and then the nearest.
    fn choose_reprint(&self, reprints: &mut CandidateList, from: Origin, trace: &mut Trace) {
        keep_best(reprints, |reprint| {
            let source = &self.entry(reprint.entry).source;
            let place = self.preferences.sources.iter().position(|listed| listed == source);
            Reverse(place.unwrap_or(usize::MAX))
        });
        trace.note(|| Stage::Earliest, reprints);
        if reprints.len() > 1 && !from.file.is_empty() {
            keep_best(reprints, |reprint| {
                let own = self.entry(reprint.entry);
                (shared_parts(&own.file, from.file), Reverse(own.rank))
            });
            trace.note(|| Stage::Folder, reprints);
        }
    }
}

/// Keeps the candidates with the highest score.
fn keep_best<S: Ord>(candidates: &mut CandidateList, score: impl Fn(&Candidate) -> S) {
    let best = candidates.iter().map(&score).max();
    candidates.retain(|candidate| Some(score(candidate)) == best);
}

/// How many folders two paths begin with alike, and one more if they are the same file.
pub(super) fn shared_parts(path: &str, other: &str) -> usize {
    path.split('/').zip(other.split('/')).take_while(|(part, other)| part == other).count()
}

/// Each entry once and in order, at its lowest offset, and never the citing one.
fn distinct(all: impl Iterator<Item = Candidate>, from: Origin) -> CandidateList {
    let mut candidates = CandidateList::new();
    for candidate in all {
        if Some(candidate.entry) != from.entry {
            candidates.push(candidate);
        }
    }
    candidates.sort_unstable_by_key(|one| (one.entry, one.offset));
    candidates.dedup_by_key(|one| one.entry);
    candidates
}
