//! What a file's headings look like: which only divide an entry, which head their equals, and
//! which stand in a list.
//!
//! 1. A heading in capitals, or with no text, may be raised above the others of its level.
//! 2. Headings that only divide an entry are skipped: `Benefit`, or any that comes twice in one
//!    place.
//! 3. The headings of one level under one other are *siblings*, and may show themselves to be a
//!    list.
//! 4. A heading that comes often in the file is skipped too, unless it is in such a list.
//!
//! Among `# RACES`, `# Elf`, `# Orc`, `# CLASSES`, `# Bard` and `# Monk`, step 1 makes Elf and Orc
//! the siblings under RACES.

use rustc_hash::FxHashMap;
use truename::internal::key;
use truename::rules::{Role, Taxonomy};

use crate::document::{Document, Purpose};
use crate::load::names::{is_step, plain_name};
use crate::load::plan::Outline;
use crate::load::stated::kind_given_under;
use crate::read::file::File;
use crate::read::titles::{Named, is_activity, known_kind, read_title};

/// Headings that divide an entry or a chapter, and name no rule.
const DIVISIONS: [&str; 22] = [
    "benefit",
    "benefits",
    "contents",
    "credits",
    "description",
    "effect",
    "example",
    "examples",
    "introduction",
    "normal",
    "note",
    "notes",
    "overview",
    "prerequisite",
    "prerequisites",
    "references",
    "requirements",
    "see also",
    "special",
    "summary",
    "table of contents",
    "to do",
];

/// A heading that comes so often in one file divides its entries, as `Actions` does. Two rules may
/// share a name.
const REPEATS: usize = 3;

/// A heading of more words than this is a sentence.
const LONGEST_NAME: usize = 10;

/// A stat block shows itself within so many paragraphs of its heading. Later labels may be a
/// topic's.
const OPENING_PARAGRAPHS: usize = 4;

/// Fewer headings than this may be in the order of the alphabet by chance.
const SHORTEST_LIST: usize = 8;

/// Words in capitals that are no longer than this are an abbreviation, such as `NPC`.
const LONGEST_ABBREVIATION: usize = 3;

/// Some headings of one level, under one other.
#[derive(Clone, Default)]
pub struct Siblings {
    pub count: usize,
    /// How many come after the one before them in the alphabet.
    in_order: usize,
    /// How many are titles of lists or of activities, as `Potions` and `Using Items` are.
    titles: usize,
    /// The known kind that most of their names end in, as in `War Domain`.
    pub ending: Option<String>,
}

impl Siblings {
    /// Whether they are in the order of the alphabet, but for one in five. Books sort `Greater` and
    /// `The` in ways of their own. Two headings are in order half the time, and show nothing.
    pub fn is_sorted(&self) -> bool {
        self.count > 2 && self.in_order * 5 >= (self.count - 1) * 4
    }

    /// Whether they are the parts of a chapter. A list of names has hardly any that read as titles,
    /// so one in six is enough.
    pub fn is_chapter(&self) -> bool {
        self.titles > 1 && self.titles * 6 >= self.count
    }

    pub fn is_list(&self) -> bool {
        self.count >= SHORTEST_LIST && self.is_sorted()
    }
}

/// Each list has an item for each section.
pub struct Shape {
    /// The kind that its title names.
    pub named: Vec<Option<Named>>,
    pub parents: Vec<usize>,
    /// Whether any heading under it may be an entry.
    pub has_parts: Vec<bool>,
    /// The place of its group among `groups`.
    group_of: Vec<usize>,
    groups: Vec<Siblings>,
}

impl Shape {
    /// Also notes in the outline which headings are skipped, and which head their equals.
    pub fn of(file: &File, outline: &mut Outline, declared: &Taxonomy) -> Self {
        let document = &file.document;
        let (mut keys, mut named) = (vec![String::new()], vec![None]);
        for (section, heading) in (1..).zip(&document.headings) {
            let plain = plain_name(document, heading);
            let name = plain.as_deref().unwrap_or(&heading.name);
            keys.push(key(name));
            let given = kind_given_under(file, section).cloned();
            let given = given.map(|kind| Named { kind, is_known: true, qualifier: String::new() });
            named.push(given.or_else(|| read_title(name, declared)));
        }
        raise_dividers(document, &named, outline);
        let parents = outline.parents();
        skip_divisions(document, &keys, &parents, outline);
        let has_parts = vec![false; keys.len()];
        let mut shape = Self { named, parents, has_parts, group_of: vec![0], groups: Vec::new() };
        shape.group(&keys, outline, declared);
        shape.skip_repeats(document, &keys, outline);
        for section in (1..keys.len()).rev() {
            let counts = !outline.skipped[section] || shape.has_parts[section];
            shape.has_parts[shape.parents[section]] |= counts;
        }
        shape
    }

    /// A heading that comes often divides the entries, unless it has its place in a list: the spell
    /// Darkvision is no less a spell for the sense.
    fn skip_repeats(&self, document: &Document, keys: &[String], outline: &mut Outline) {
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for key in keys {
            *counts.entry(key).or_default() += 1;
        }
        for (section, heading) in (1..).zip(&document.headings) {
            let is_repeated = counts[keys[section].as_str()] >= REPEATS && !has_step(&heading.name);
            outline.skipped[section] |= is_repeated && !self.siblings(section).is_list();
        }
    }

    fn group(&mut self, keys: &[String], outline: &Outline, declared: &Taxonomy) {
        let mut places: FxHashMap<(usize, usize), usize> = FxHashMap::default();
        let (mut members, mut titles) = (Vec::<Vec<&str>>::new(), Vec::<usize>::new());
        for (section, key) in keys.iter().enumerate().skip(1) {
            let place = (self.parents[section], outline.depths[section]);
            let group = *places.entry(place).or_insert(members.len());
            members.resize(members.len().max(group + 1), Vec::new());
            titles.resize(members.len(), 0);
            self.group_of.push(group);
            let is_list = self.named[section].as_ref().is_some_and(|named| named.is_known);
            let is_activity = key.split_once(' ').is_some_and(|(first, _)| is_activity(first));
            titles[group] += usize::from(is_list || is_activity);
            if !outline.skipped[section] {
                members[group].push(key);
            }
        }
        for (names, titles) in members.iter().zip(titles) {
            let in_order = names.windows(2).filter(|pair| pair[0] <= pair[1]).count();
            let ending = common_ending(names, declared);
            self.groups.push(Siblings { count: names.len(), in_order, titles, ending });
        }
    }

    pub fn siblings(&self, section: usize) -> &Siblings {
        &self.groups[self.group_of[section]]
    }
}

/// The known kind that four in five of some names end in. Only the middle name's is tried.
fn common_ending(names: &[&str], declared: &Taxonomy) -> Option<String> {
    let (_, word) = names.get(names.len() / 2)?.rsplit_once(' ')?;
    let alike = names.iter().filter(|name| name.ends_with(word)).count();
    if alike <= 2 || alike * 5 < names.len() * 4 {
        return None;
    }
    known_kind(word, declared).filter(|kind| kind == word)
}

/// Some books give a part the same level as its chapters, and set it in capitals or give it no
/// text.
fn raise_dividers(document: &Document, named: &[Option<Named>], outline: &mut Outline) {
    let is_in_capitals =
        |name: &str| name.len() > LONGEST_ABBREVIATION && !name.contains(char::is_lowercase);
    // For each level, how many headings it has, and how many are in capitals.
    let mut counts: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
    for heading in &document.headings {
        let (all, in_capitals) = counts.entry(heading.level).or_default();
        *all += 1;
        *in_capitals += usize::from(is_in_capitals(&heading.name));
    }
    for (section, heading) in (1..).zip(&document.headings) {
        let (all, in_capitals) = counts[&heading.level];
        // One such heading may be an abbreviation, and over a third are only the book's style.
        let is_part = is_in_capitals(&heading.name) && in_capitals > 1 && in_capitals * 3 <= all;
        let is_bare = document.headings.get(section).is_some_and(|next| {
            next.level == heading.level && next.paragraph == heading.paragraph + 1
        });
        let is_known = |section: usize| named[section].as_ref().is_some_and(|one| one.is_known);
        let heads_list = is_bare && is_known(section) && !is_known(section + 1);
        if outline.plans[section].is_none()
            && (is_part || (heads_list && !heading.name.ends_with(')')))
        {
            outline.depths[section] -= 1;
        }
    }
}

/// Many classes have `Level 5: Extra Attack`, and it is a rule all the same.
fn has_step(name: &str) -> bool {
    name.split_once(": ").is_some_and(|(before, _)| is_step(before))
}

fn skip_divisions(document: &Document, keys: &[String], parents: &[usize], outline: &mut Outline) {
    let mut in_place: FxHashMap<(usize, &str), usize> = FxHashMap::default();
    for (section, key) in keys.iter().enumerate().skip(1) {
        *in_place.entry((parents[section], key)).or_default() += 1;
    }
    for (section, heading) in (1..).zip(&document.headings) {
        let key = keys[section].as_str();
        outline.skipped[section] |= !key.contains(char::is_alphabetic)
            || DIVISIONS.contains(&key)
            || (in_place[&(parents[section], key)] > 1 && !has_step(&heading.name))
            || key == keys[parents[section]]
            || key.split(' ').nth(LONGEST_NAME).is_some()
            || heading.name.ends_with('…')
            || heading.name.ends_with("...");
    }
}

pub fn begins_with_table(document: &Document, section: usize) -> bool {
    let first = document.paragraphs.get(document.headings[section - 1].paragraph + 1);
    first.is_some_and(|paragraph| paragraph.cell.is_some())
}

/// Whether the text under a heading begins as an entry's does: with labelled facts, a table, or a
/// line in italics that says what it is.
pub fn has_stat_block(document: &Document, section: usize) -> bool {
    let later = &document.paragraphs[document.headings[section - 1].paragraph + 1..];
    let own = later.iter().take_while(|paragraph| paragraph.purpose != Purpose::Heading);
    let mut labels = 0;
    for (place, paragraph) in own.take(OPENING_PARAGRAPHS).enumerate() {
        let runs = &document.runs[paragraph.runs.clone()];
        if place == 0 && (paragraph.cell.is_some() || runs.iter().all(|run| run.italic)) {
            return true;
        }
        labels += runs.iter().filter(|run| run.role == Role::Label && !run.italic).count();
    }
    labels > 1
}
