//! What the search can find: entries, indexes, chapters and headings.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use truename::internal::key;
use truename::names::plurals;
use truename::rules::EntryId;
use truename_books::internal::encoded;

use super::Pages;
use crate::addresses::is_on_site;

/// Among equally close matches the lowest rank is first. A whole entry's is from 11 to 19.
const INDEX_RANK: usize = 5;
const CHAPTER_RANK: usize = 19;
const HEADING_RANK: usize = 40;
/// An entry's rank is this for itself and for each ancestor, and 1 for each kind that it is of. So
/// whole entries come before their parts, and then plain kinds before special.
const RANK_PER_GENERATION: usize = 10;

/// A heading that is used more often than this, as *Actions* is, tells nothing apart.
const MOST_REPEATS: usize = 12;

impl Pages<'_> {
    /// Each is its name, what it is, its address, its rank, its aliases and its odd plurals.
    pub(super) fn search_records(&self) -> Value {
        let entries = self.catalogue.entries.iter().map(|&entry| self.entry_record(entry));
        let mut records: Vec<Value> = entries.collect();
        for &kind in self.catalogue.kinds.keys() {
            let address = encoded(&self.addresses.kind_page(kind));
            records.push(json!([self.book.kind_title(kind), "index", address, INDEX_RANK]));
        }
        for chapter in self.addresses.chapters_with_pages() {
            let about = match self.folder_title(chapter) {
                Some(folder) => format!("chapter, {folder}"),
                None => "chapter".to_owned(),
            };
            let address = self.addresses.of_section(chapter, 0);
            records.push(json!([self.chapter_title(chapter), about, address, CHAPTER_RANK]));
        }
        records.extend(self.heading_records());
        records.into()
    }

    fn entry_record(&self, id: EntryId) -> Value {
        let entry = self.rules.entry(id);
        let rank = RANK_PER_GENERATION * self.rules.ancestry(id).count()
            + self.rules.taxonomy().lineage(entry.kind).len();
        let (about, address) = (self.about(id), encoded(&self.addresses.page(id)));
        let plurals =
            if entry.plurals.is_empty() { odd_plurals(&entry.name) } else { entry.plurals.clone() };
        // A stub's other names are its members', which may be drafts.
        let is_stub = !self.rules.members(id).is_empty();
        if is_stub || (entry.aliases.is_empty() && plurals.is_empty()) {
            return json!([entry.name, about, address, rank]);
        }
        json!([entry.name, about, address, rank, entry.aliases, plurals])
    }

    fn heading_records(&self) -> Vec<Value> {
        let headings = self.plain_headings();
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        for (.., name) in &headings {
            *counts.entry(key(name)).or_default() += 1;
        }
        let mut records = Vec::new();
        for (chapter, section, name) in headings {
            if counts[&key(name)] > MOST_REPEATS {
                continue;
            }
            let page = match self.book.chapters()[chapter].entry_in(section) {
                Some(owner) => self.rules.entry(owner).name.clone(),
                None => self.chapter_title(chapter),
            };
            let address = self.addresses.of_section(chapter, section);
            records.push(json!([name, format!("in {page}"), address, HEADING_RANK]));
        }
        records
    }

    /// The chapter, section and name of each heading that is not the title of a page.
    fn plain_headings(&self) -> Vec<(usize, usize, &str)> {
        let mut headings = Vec::new();
        let chapters = self.book.chapters().iter().enumerate();
        for (place, chapter) in chapters.filter(|(_, chapter)| is_on_site(chapter)) {
            for (section, heading) in (1..).zip(&chapter.document().headings) {
                let owner_place = chapter.entry_in(section).and_then(|one| self.book.place(one));
                let begins_entry = owner_place.is_some_and(|owner| owner.section == section);
                if !begins_entry && !self.addresses.is_page_title(place, section) {
                    headings.push((place, section, heading.name.as_str()));
                }
            }
        }
        headings
    }
}

/// The plurals of a name that the script could not guess: `Dire Wolves`.
fn odd_plurals(name: &str) -> Vec<String> {
    let (start, last) = name.split_at(name.rfind(' ').map_or(0, |at| at + 1));
    let last = last.to_lowercase();
    let is_odd = |plural: &String| !matches!(plural.strip_prefix(&last), Some("" | "s" | "es"));
    plurals::of(&last).into_iter().filter(is_odd).map(|plural| format!("{start}{plural}")).collect()
}
