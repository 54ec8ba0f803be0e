//! The copies of the pictures and handouts that a book's text shows or links to.
//!
//! Each has its fingerprint in its name, so that a host may cache it for ever.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use maud::html;
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use quick_xml::events::Event;
use rustc_hash::FxHashMap;
use truename::internal::slug;
use truename_books::Page;

use crate::addresses::hex_fingerprint;

const FOLDER: &str = "files/";

/// Enough of a file's name to know it by, and well within any file system's limit.
const LONGEST_STEM: usize = 60;

const UNSAFE_IN_DATA: &AsciiSet =
    &CONTROLS.add(b'%').add(b'#').add(b'"').add(b'<').add(b'>').add(b'&');

/// The bytes of each file that has been used, by its name in the site.
#[derive(Default)]
pub struct Attachments(Mutex<FxHashMap<String, Vec<u8>>>);

impl Attachments {
    /// Adds a file, and returns its name in the site. It fails if it is an SVG that cannot be read.
    pub fn add(&self, path: &Path, bytes: &[u8]) -> Option<String> {
        let stem = slug(&path.file_stem()?.to_string_lossy());
        let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
        let ending = path.extension().and_then(OsStr::to_str).unwrap_or("txt").to_lowercase();
        let name = format!("{FOLDER}{stem}-{}.{ending}", hex_fingerprint(bytes));
        if !self.lock().contains_key(&name) {
            let copy = if ending == "svg" { inert_svg(bytes)? } else { bytes.to_vec() };
            self.lock().insert(name.clone(), copy);
        }
        Some(name)
    }

    pub fn could_hold(name: &str) -> bool {
        name.starts_with(FOLDER)
    }

    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.lock().get(name).cloned()
    }

    pub fn take(&self) -> Vec<Page> {
        self.lock().drain().map(|(name, bytes)| Page { name, bytes }).collect()
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An SVG of our own that shows the author's as an image. Opened by itself, theirs would be a page of
/// the site, and could run a script. In an image, a browser runs nothing and fetches nothing.
fn inert_svg(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => break tag,
            Event::Eof => return None,
            _ => {}
        }
    };
    if root.local_name().as_ref() != "svg" {
        return None;
    }
    let attribute = |name| Some(root.try_get_attribute(name).ok()??.value.into_owned());
    let view = attribute("viewBox").map(|view| view_from_corner(&view));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=[attribute("width")] height=[attribute("height")] viewBox=[view] {
            image width="100%" height="100%" href={ "data:image/svg+xml," (percent_encode(bytes, UNSAFE_IN_DATA).to_string()) } {}
        }
    };
    Some(svg.into_string().into_bytes())
}

/// A `viewBox` of the same size that begins at `0 0`, which is where an image that fills it does.
fn view_from_corner(view: &str) -> String {
    let numbers = view.split([' ', ',']).filter(|number| !number.is_empty());
    let size: Vec<&str> = numbers.skip(2).collect();
    format!("0 0 {}", size.join(" "))
}
