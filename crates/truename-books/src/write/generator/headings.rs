//! Giving each heading an anchor of our own, and taking truename's attributes out of its braces.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use truename::internal::key;
use truename::rules::Taxonomy;

use crate::anchors::github_anchors;
use crate::document::attributes::is_exemption;
use crate::document::{Attributes, Document, RunOrigin};
use crate::write::splice::Splice;

/// Keeps our anchors apart from the generator's and its theme's.
const ANCHOR_PREFIX: &str = "tn-";

/// What stands before and after an anchor's name.
const TAG_START: &str = "<span id=\"";
const TAG_END: &str = "\"></span>";

/// The keys in braces that only truename reads.
const OWN_KEYS: [&str; 9] =
    ["aka", "plural", "hint", "parent", "modifies", "alternate", "publisher", "source", "target"];

/// The new anchors of one page's headings.
#[derive(Default)]
pub struct Anchors {
    /// By the anchor that GitHub gives each, which is what the page's links use.
    by_old_anchor: FxHashMap<String, String>,
    all: FxHashSet<String>,
}

/// The new anchors of a text's headings, and the splices that write them and tidy the braces.
pub fn prepare(text: &str, document: &Document, kinds: &Taxonomy) -> (Anchors, Vec<Splice>) {
    let (mut anchors, mut splices) = (Anchors::default(), Vec::new());
    let mut counts = FxHashMap::default();
    for (heading, old_anchor) in document.headings.iter().zip(github_anchors(document)) {
        let RunOrigin::Bytes { start, end } = heading.origin else { continue };
        let markup = start as usize..end as usize;
        let anchor = new_anchor(&heading.name, &mut counts);
        let words = start_of_words(text, markup.clone());
        splices.push(Splice { bytes: words..words, text: [TAG_START, &anchor, TAG_END].concat() });
        anchors.all.insert(anchor.clone());
        anchors.by_old_anchor.entry(old_anchor).or_insert(anchor);
        if !heading.braces.is_empty()
            && let Some(offset) = text[markup.clone()].rfind(&heading.braces)
        {
            let braces = markup.start + offset;
            let text = without_own_attributes(&heading.braces, kinds);
            splices.push(Splice { bytes: braces..braces + heading.braces.len(), text });
        }
    }
    (anchors, splices)
}

impl Anchors {
    pub fn replacing(&self, old_anchor: &str) -> Option<&str> {
        self.by_old_anchor.get(old_anchor).map(String::as_str)
    }

    /// The splices that take out of a page the anchors that nothing links to.
    pub fn removals(&self, text: &str, used: &FxHashSet<&str>) -> Vec<Splice> {
        let mut removals = Vec::new();
        for (start, _) in text.match_indices(TAG_START) {
            let rest = &text[start + TAG_START.len()..];
            let (anchor, after) = rest.split_at(rest.find('"').unwrap_or(0));
            if after.starts_with(TAG_END) && self.all.contains(anchor) && !used.contains(anchor) {
                let end = start + TAG_START.len() + anchor.len() + TAG_END.len();
                removals.push(Splice::removal(start..end));
            }
        }
        removals
    }
}

/// It is in ASCII, since MkDocs takes a link to any other anchor for a broken one.
fn new_anchor(name: &str, counts: &mut FxHashMap<String, usize>) -> String {
    let mut stem = format!("{ANCHOR_PREFIX}{}", key(name).replace(' ', "-"));
    stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    let count = counts.entry(stem.clone()).or_default();
    *count += 1;
    if *count == 1 { stem } else { format!("{stem}_{count}") }
}

fn start_of_words(text: &str, heading: Range<usize>) -> usize {
    let markup = text[heading.clone()].trim_start();
    let after_marks = markup.trim_start_matches('#');
    // A heading that is underlined may begin with a `#` of its own.
    let words =
        if after_marks.starts_with([' ', '\t']) { after_marks.trim_start() } else { markup };
    heading.end - words.len()
}

/// Some braces without the attributes that are truename's, or nothing if that is all of them.
pub fn without_own_attributes(braces: &str, kinds: &Taxonomy) -> String {
    let inside = braces.trim().trim_start_matches('{').trim_end_matches('}');
    let Ok(Attributes { mut classes, id, mut pairs }) = Attributes::parse(inside) else {
        return braces.to_owned();
    };
    let count = classes.len() + pairs.len();
    classes.retain(|class| !is_exemption(class) && kinds.find(class).is_none());
    pairs.retain(|(key, _)| !OWN_KEYS.contains(&key.as_str()));
    if classes.len() + pairs.len() == count {
        return braces.to_owned();
    }
    let mut kept = Vec::new();
    kept.extend(id.map(|id| format!("#{id}")));
    kept.extend(classes.iter().map(|class| format!(".{class}")));
    for (key, value) in pairs {
        let quote = if value.contains(char::is_whitespace) { "\"" } else { "" };
        kept.push(format!("{key}={quote}{value}{quote}"));
    }
    if kept.is_empty() { String::new() } else { format!(" {{{}}}", kept.join(" ")) }
}
