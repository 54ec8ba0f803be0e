//! What the search can find: entries, indexes, chapters and headings.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use truename::internal::key;
use truename::names::plurals;
use truename::rules::EntryId;
use truename_books::internal::encoded;

use super::Pages;

/// Among equally close matches the lowest rank is first. A whole entry's is from 11 to 19.
const INDEX_RANK: usize = 5;
const CHAPTER_RANK: usize = 19;
const HEADING_RANK: usize = 40;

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
        for chapter in (0..self.book.chapters().len()).filter(|&own| self.addresses.has_page(own)) {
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

    fn entry_record(&self, entry: EntryId) -> Value {
        let own = self.rules.entry(entry);
        // Whole entries come before their parts, and plain kinds before special.
        let rank =
            10 * self.rules.ancestry(entry).count() + self.rules.taxonomy().lineage(own.kind).len();
        let address = encoded(&self.addresses.page(entry));
        let mut record =
            vec![json!(own.name), json!(self.about(entry)), json!(address), json!(rank)];
        // A stub's other names are its members', which may be drafts.
        if self.rules.members(entry).is_empty() {
            let plurals =
                if own.plurals.is_empty() { odd_plurals(&own.name) } else { own.plurals.clone() };
            if !own.aliases.is_empty() || !plurals.is_empty() {
                record.extend([json!(own.aliases), json!(plurals)]);
            }
        }
        record.into()
    }

    fn heading_records(&self) -> Vec<Value> {
        let mut headings = Vec::new();
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        let chapters = self.book.chapters().iter().enumerate();
        for (place, chapter) in chapters.filter(|(_, own)| own.is_own() && own.is_public()) {
            for (section, heading) in (1..).zip(&chapter.document().headings) {
                let owner = chapter.entry_in(section);
                let start = owner.and_then(|owner| self.book.place(owner)).map(|own| own.section);
                if start != Some(section) && !self.addresses.is_page_title(place, section) {
                    *counts.entry(key(&heading.name)).or_default() += 1;
                    headings.push((place, section, owner, &heading.name));
                }
            }
        }
        headings.retain(|(.., name)| counts[&key(name)] <= MOST_REPEATS);
        let record = |(place, section, owner, name): (usize, usize, Option<EntryId>, _)| {
            let page = owner.map_or_else(
                || self.chapter_title(place),
                |own| self.rules.entry(own).name.clone(),
            );
            json!([
                name,
                format!("in {page}"),
                self.addresses.of_section(place, section),
                HEADING_RANK
            ])
        };
        headings.into_iter().map(record).collect()
    }
}

/// The plurals of a name that the script could not guess: `Dire Wolves`.
fn odd_plurals(name: &str) -> Vec<String> {
    let (start, last) = name.split_at(name.rfind(' ').map_or(0, |at| at + 1));
    let last = last.to_lowercase();
    let is_odd = |plural: &String| !matches!(plural.strip_prefix(&last), Some("" | "s" | "es"));
    plurals::of(&last).into_iter().filter(is_odd).map(|plural| format!("{start}{plural}")).collect()
}
