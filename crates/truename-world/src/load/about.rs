//! The `author`, `version`, `blurb`, `cover` and `ifid` of `[world]`.

use std::path::{Component, Path};

use truename::internal::collapse_spaces;

use super::outline::Outline;
use super::reader::{Entry, Reader};
use crate::engine::About;
use crate::sources::Sources;
use crate::state::ThingId;

/// As the Treaty of Babel has it.
const IFID_LENGTH: std::ops::RangeInclusive<usize> = 8..=63;

pub(super) fn read(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> About {
    let Some(world) = outline.declared[ThingId::WORLD.index()].entry else {
        return About::default();
    };
    let given = |key, read: &dyn Fn(Entry<'_>) -> Option<String>| {
        world.get(key).and_then(read).unwrap_or_default()
    };
    About {
        author: given("author", &|entry| reader.text(entry).map(collapse_spaces)),
        version: given("version", &|entry| version(reader, entry)),
        blurb: given("blurb", &|entry| reader.prose(entry)),
        cover: given("cover", &|entry| cover(reader, entry, sources)),
        ifid: given("ifid", &|entry| ifid(reader, entry)),
    }
}

/// A number is taken as it was written, so that `1.10` is not `1.1`.
fn version(reader: &Reader, entry: Entry<'_>) -> Option<String> {
    let value = entry.value.get_ref();
    let whole = value.as_integer().map(|number| number.as_str());
    let number = whole.or(value.as_float().map(|number| number.as_str()));
    number.or_else(|| reader.text(entry)).map(collapse_spaces)
}

fn cover(reader: &Reader, entry: Entry<'_>, sources: &Sources) -> Option<String> {
    let path = reader.text(entry)?.replace('\\', "/");
    let is_within = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let real = |path: &str| sources.on_disk(path)?.canonicalize().ok();
    let is_linked_out =
        real(&path).zip(real(".")).is_some_and(|(file, folder)| !file.starts_with(folder));
    if is_linked_out || !Path::new(&path).components().all(is_within) {
        let fault = entry.at_value("bad-cover", "a cover must be in the world's folder");
        reader.report(fault.help("copy it there, and write `cover = \"cover.png\"`"));
        return None;
    }
    // Play does not need it.
    if !path.is_empty() && sources.on_disk(&path).is_some_and(|file| !file.is_file()) {
        let message = format!("there is no `{path}` in the world's folder");
        reader.report(entry.at_value("bad-cover", message).as_warning());
    }
    Some(path)
}

fn ifid(reader: &Reader, entry: Entry<'_>) -> Option<String> {
    let ifid = reader.text(entry)?.trim().to_ascii_uppercase();
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    if !IFID_LENGTH.contains(&ifid.len()) || !ifid.chars().all(is_allowed) {
        let fault = entry.at_value("bad-ifid", "an IFID is 8 to 63 letters, digits and hyphens");
        reader.report(fault.help("delete this line, and `truename publish` will suggest one"));
        return None;
    }
    Some(ifid)
}
