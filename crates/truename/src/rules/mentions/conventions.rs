//! How a game's books show that words are a name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::Site;
use crate::rules::{EntryId, KindId, Rulebook, key};

/// A game's typographic habits, as lists of kinds to try in turn. Kinds that the rulebook lacks are
/// ignored. A list left as `None` is learnt from the text by [`Linker::study`](super::Linker::study).
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// What a name in italics is.
    pub italics: Option<Vec<String>>,
    /// What one word of a longer phrase in italics is, as in *+1 flaming sword*.
    pub within_italics: Vec<String>,
    /// What a name with capitals in mid-sentence is.
    pub capitals: Option<Vec<String>>,
    /// What a name of several words is, with no other sign.
    pub phrases: Option<Vec<String>>,
    /// Kinds whose names need no sign at all.
    pub always: Vec<String>,
    /// For each label, what the items after it are. Nothing is linked after a label with no kinds.
    pub labels: Vec<(String, Vec<String>)>,
    /// For each kind, words that stand beside its names, with `_` for the name and `#` for a
    /// number: `cast _`, `_ check`.
    pub cues: Vec<(String, Vec<String>)>,
    /// Names that are everyday words too, and so need italics, capitals or a label.
    pub everyday: Vec<String>,
    /// Words that are never linked: a name, or a name with the word before or after it.
    pub never: Vec<String>,
    /// Names that are always linked, each with the id of its entry.
    pub force: Vec<(String, String)>,
}

/// The kinds that one sort of evidence points to.
#[derive(Clone, Debug)]
pub(super) enum Suggested {
    InTurn(Vec<KindId>),
    /// With nothing to rank them, a name that is of two of these is ambiguous.
    Among(Vec<KindId>),
}

impl Suggested {
    pub fn kinds(&self) -> &[KindId] {
        let (Self::InTurn(kinds) | Self::Among(kinds)) = self;
        kinds
    }
}

#[derive(Clone, Debug)]
pub(super) struct Cue {
    pub before: Vec<String>,
    pub after: Vec<String>,
}

/// [`Conventions`] in the terms of one rulebook.
#[derive(Clone, Debug)]
pub(super) struct Signs {
    pub any: Suggested,
    pub italics: Suggested,
    pub within_italics: Suggested,
    pub capitals: Suggested,
    pub phrases: Suggested,
    pub always: Suggested,
    pub labels: FxHashMap<String, Suggested>,
    cues: Vec<(KindId, Vec<Cue>)>,
    pub everyday: FxHashSet<String>,
    /// Names that the book capitalises as ordinary terms.
    pub ordinary: FxHashSet<String>,
    pub never: FxHashSet<String>,
    pub force: FxHashMap<String, EntryId>,
}

impl Signs {
    /// Whether any forbidden words hold this name.
    pub fn may_forbid(&self, name: &str) -> bool {
        self.never.iter().any(|words| words.starts_with(name) || words.ends_with(name))
    }

    /// The kinds whose cues stand beside a name.
    pub fn cued(&self, site: &Site) -> impl Iterator<Item = KindId> {
        let fitting = self
            .cues
            .iter()
            .filter(|(kind, cues)| site.may_be(*kind) && cues.iter().any(|cue| site.has_cue(cue)));
        fitting.map(|(kind, _)| *kind)
    }

    pub fn new(book: &Rulebook, conventions: &Conventions) -> Self {
        let taxonomy = book.taxonomy();
        let any = Suggested::Among(taxonomy.kinds().collect());
        let in_turn = |names: &Vec<String>| Suggested::InTurn(taxonomy.find_all(names));
        let or_any =
            |names: &Option<Vec<String>>| names.as_ref().map_or_else(|| any.clone(), in_turn);
        let keys = |names: &[String]| names.iter().map(|name| key(name)).collect();
        let words = |text: &str| text.split_whitespace().map(crate::names::fold).collect();
        let cue = |text: &String| {
            text.split_once('_')
                .map(|(before, after)| Cue { before: words(before), after: words(after) })
        };
        let cues = conventions.cues.iter().filter_map(|(kind, cues)| {
            Some((taxonomy.find(kind)?, cues.iter().filter_map(cue).collect()))
        });
        let forced = |(name, id): &(String, String)| Some((key(name), book.with_id(id)?));
        Self {
            italics: or_any(&conventions.italics),
            within_italics: in_turn(&conventions.within_italics),
            capitals: or_any(&conventions.capitals),
            phrases: or_any(&conventions.phrases),
            always: in_turn(&conventions.always),
            labels: conventions
                .labels
                .iter()
                .map(|(label, kinds)| (key(label), in_turn(kinds)))
                .collect(),
            cues: cues.collect(),
            everyday: keys(&conventions.everyday),
            ordinary: FxHashSet::default(),
            never: keys(&conventions.never),
            force: conventions.force.iter().filter_map(forced).collect(),
            any,
        }
    }
}
