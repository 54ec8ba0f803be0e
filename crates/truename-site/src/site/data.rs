//! The data behind the search and the previews.
//!
//! A page that is opened from disk may load a script but may not fetch a file, so the data are
//! scripts, each loaded when it is first wanted. `versions.js` is small and is never taken from a
//! cache. It gives the others' fingerprints, so they may be, and no page changes when they do.

use serde_json::{Map, Value, json};
use truename::rules::EntryId;
use truename_books::Page;
use truename_books::internal::encoded;

use super::Pages;
use crate::addresses::fingerprint;

/// How many files the previews are spread over. `previews.js` has the same number.
const PREVIEW_FILES: u32 = 64;

/// A preview shows so many short facts.
const MOST_FACTS: usize = 6;
const LONGEST_FACT: usize = 70;

fn script(name: &str, value: &Value) -> Page {
    let bytes = format!("truename.receive({}, {value});\n", json!(name)).into_bytes();
    Page { name: format!("assets/{name}.js"), bytes }
}

impl Pages<'_> {
    pub(super) fn data_files(&self) -> Vec<Page> {
        let mut previews = vec![Map::new(); PREVIEW_FILES as usize];
        for &entry in &self.catalogue.entries {
            let page = encoded(self.addresses.page(entry).trim_start_matches("entries/"));
            let file = fingerprint(page.as_bytes()) % PREVIEW_FILES;
            previews[file as usize].insert(page, self.preview(entry));
        }
        let previews = previews.into_iter().enumerate().filter(|(_, part)| !part.is_empty());
        let previews = previews.map(|(at, part)| (format!("previews-{at}"), Value::from(part)));
        let (mut files, mut versions) = (Vec::new(), Map::new());
        for (name, value) in previews.chain([("names".to_owned(), self.search_records())]) {
            let file = script(&name, &value);
            versions.insert(name, format!("{:08x}", fingerprint(&file.bytes)).into());
            files.push(file);
        }
        files.push(script("versions", &versions.into()));
        files
    }

    fn preview(&self, entry: EntryId) -> Value {
        let needs =
            self.book.prerequisites(entry).map(|tree| ["Requires".to_owned(), tree.wording()]);
        let facts = self.facts(entry).iter().filter(|fact| fact.text.len() <= LONGEST_FACT);
        let facts = facts.take(MOST_FACTS).map(|fact| [fact.label.clone(), fact.text.clone()]);
        let facts: Vec<[String; 2]> = needs.into_iter().chain(facts).collect();
        json!([self.rules.entry(entry).name, self.about(entry), facts, self.summary(entry)])
    }
}
