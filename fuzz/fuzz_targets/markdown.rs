//! A Markdown file, with its front matter, HTML and other programs' syntax: as a chapter and as a note.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_books::Files;
use truename_fuzz::books::{OTHERS, link};

fuzz_target!(|text: &str| {
    // One added letter turns a chapter into a note of a vault.
    let (marker, name) =
        if text.len().is_multiple_of(2) { ("a", "a.md") } else { (".obsidian/a", "Feats/a.md") };
    link(&Files::from_iter([(marker, ""), ("others.md", OTHERS), (name, text)]));
});
