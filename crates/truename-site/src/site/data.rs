//! The data behind the search and the previews.
//!
//! A page that is opened from disk may load a script but may not fetch a file, so the data are
//! scripts, each loaded when it is first wanted. `versions.js` is small and is never taken from a
//! cache. It gives the others' fingerprints, so they may be, and no page changes when they do.

use serde_json::{Map, Value, json};
use truename::rules::EntryId;
use truename_books::Page;
use truename_books::internal::{encoded, fingerprint};

use super::Pages;
use crate::addresses::hex_fingerprint;

/// How many files the previews are spread over, so that pointing at one link loads only a small
/// part of the book. `previews.js` has the same number.
const PREVIEW_FILES: u32 = 64;

/// A preview shows so many facts of so many bytes, which leaves it room to say what its entry does.
const MOST_FACTS: usize = 6;
const LONGEST_FACT: usize = 70;

fn script(name: &str, value: &Value) -> Page {
    let bytes = format!("truename.receive({}, {value});\n", json!(name)).into_bytes();
    Page { name: format!("assets/{name}.js"), bytes }
}

impl Pages<'_> {
    pub(super) fn data_files(&self) -> Vec<Page> {
        let mut data = self.previews();
        data.push(("names".to_owned(), self.search_records()));
        let (mut files, mut versions) = (Vec::new(), Map::new());
        for (name, value) in data {
            let file = script(&name, &value);
            versions.insert(name, hex_fingerprint(&file.bytes).into());
            files.push(file);
        }
        files.push(script("versions", &versions.into()));
        files
    }

    /// The name and the data of each file of previews that has any.
    fn previews(&self) -> Vec<(String, Value)> {
        let mut shares = vec![Map::new(); PREVIEW_FILES as usize];
        for &entry in &self.catalogue.entries {
            let page = encoded(self.addresses.page(entry).trim_start_matches("entries/"));
            let number = fingerprint(page.as_bytes()) % PREVIEW_FILES;
            shares[number as usize].insert(page, self.preview(entry));
        }
        let filled = shares.into_iter().enumerate().filter(|(_, share)| !share.is_empty());
        filled.map(|(number, share)| (format!("previews-{number}"), share.into())).collect()
    }

    fn preview(&self, entry: EntryId) -> Value {
        let mut facts = Vec::new();
        if let Some(tree) = self.book.prerequisites(entry) {
            facts.push(json!(["Requires", tree.wording()]));
        }
        let short = self.facts(entry).iter().filter(|fact| fact.text.len() <= LONGEST_FACT);
        facts.extend(short.take(MOST_FACTS).map(|fact| json!([fact.label, fact.text])));
        json!([self.rules.entry(entry).name, self.about(entry), facts, self.summary(entry)])
    }
}
