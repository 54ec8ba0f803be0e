//! A spreadsheet as text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_books::Files;
use truename_fuzz::books::{OTHERS, link};

fuzz_target!(|text: &str| link(&Files::from_iter([("others.md", OTHERS), ("feats.csv", text)])));
