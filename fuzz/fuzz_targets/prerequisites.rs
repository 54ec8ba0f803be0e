//! A prerequisite line, and a character checked against it.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use truename::rules::{Character, Origin, Verdict};
use truename_books::internal::json;
use truename_books::{Book, Files};

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/saltwick-rules");
    Book::load(&Files::read(folder.as_ref())).expect("the sample has no mistakes")
});

fuzz_target!(|line: &str| {
    let Ok(Some(tree)) = BOOK.parse(line, Origin::default()) else { return };
    json::tree(BOOK.rules(), &tree);
    tree.wording();
    // Someone who has nothing can meet only what forbids, or asks for none.
    if Character::default().check(BOOK.rules(), &tree) == Verdict::Met {
        assert!(tree.leaves().iter().any(|leaf| leaf.negated), "{tree}");
    }
});
