//! Reading, linking and writing a rulebook as JSON. Set `RULEBOOK` to a folder to time it too.

use std::fmt::Write;
use std::path::Path;
use std::{env, io};

use divan::Bencher;
use truename_books::internal::json;
use truename_books::{Book, Files};

fn main() {
    divan::main();
}

fn link(files: &Files) {
    let book = Book::load(files).expect("the book should load");
    json::entries(&book.link(), false, io::sink()).expect("a sink takes everything");
}

/// A made-up name that differs for every number.
fn name(number: usize) -> String {
    let letters =
        number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
    format!("Keen Z{letters}")
}

/// About 700 bytes an entry, and 200 entries a file.
fn generated(entries: usize) -> Files {
    let pages = (0..entries / 200).map(|page| {
        let mut text = String::new();
        for number in page * 200..(page + 1) * 200 {
            let (own, other) = (name(number), name(number / 2));
            let filler = "When the wind turns, roll again and keep the better of the two results. ".repeat(8);
            writeln!(text, "## {own} {{.feat}}\n\n**Prerequisites:** Str 13, {other}.\n\n{filler}It stacks with {other}.\n")
                .expect("a string takes everything");
        }
        (format!("{page}.md"), text)
    });
    pages.chain([("rulebook.toml".to_owned(), "preset = 'pathfinder'".to_owned())]).collect()
}

#[divan::bench(args = [14_000, 140_000], sample_count = 5)]
fn entries(bencher: Bencher, count: usize) {
    let files = generated(count);
    bencher.bench_local(|| link(&files));
}

#[divan::bench(sample_count = 10, ignore = env::var_os("RULEBOOK").is_none())]
fn folder(bencher: Bencher) {
    let path = env::var_os("RULEBOOK").unwrap_or_default();
    bencher.bench_local(|| link(&Files::read(Path::new(&path))));
}
