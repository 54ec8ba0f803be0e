//! The `author`, `version`, `blurb`, `cover` and `ifid` of `[world]`.

use std::path::{Component, Path};

use toml::de::DeValue;
use truename::internal::collapse_spaces;

use super::outline::Outline;
use super::reader::{Entry, Reader};
use crate::engine::About;
use crate::sources::Sources;

/// As the Treaty of Babel has it.
const IFID_LENGTH: std::ops::RangeInclusive<usize> = 8..=63;

pub(super) fn read(reader: &Reader, outline: &Outline<'_>, sources: &Sources) -> About {
    let given = |key, read: &dyn Fn(Entry<'_>) -> Option<String>| {
        outline.world_key(key).and_then(read).unwrap_or_default()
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
    let written = match entry.value.get_ref() {
        DeValue::Integer(number) => number.as_str(),
        DeValue::Float(number) => number.as_str(),
        _ => reader.text(entry)?,
    };
    Some(collapse_spaces(written))
}

/// It will be published, so it must not be able to name any other file on the author's disk.
fn cover(reader: &Reader, entry: Entry<'_>, sources: &Sources) -> Option<String> {
    let path = reader.text(entry)?.replace('\\', "/");
    if leads_outside(&path, sources) {
        let error = entry.at_value("bad-cover", "a cover must be in the world's folder");
        reader.report(error.help("copy it there, and write `cover = \"cover.png\"`"));
        return None;
    }
    // This is only a warning, since play does not need it.
    if !path.is_empty() && sources.on_disk(&path).is_some_and(|file| !file.is_file()) {
        let message = format!("there is no `{path}` in the world's folder");
        reader.report(entry.at_value("bad-cover", message).as_warning());
    }
    Some(path)
}

/// Whether a path leaves the world's folder, by its spelling or by a symbolic link.
fn leads_outside(path: &str, sources: &Sources) -> bool {
    let is_within = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(path).components().all(is_within) {
        return true;
    }
    let real = |path: &str| sources.on_disk(path)?.canonicalize().ok();
    match (real(path), real(".")) {
        (Some(file), Some(folder)) => !file.starts_with(folder),
        _ => false,
    }
}

fn ifid(reader: &Reader, entry: Entry<'_>) -> Option<String> {
    let ifid = reader.text(entry)?.trim().to_ascii_uppercase();
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    if !IFID_LENGTH.contains(&ifid.len()) || !ifid.chars().all(is_allowed) {
        let error = entry.at_value("bad-ifid", "an IFID is 8 to 63 letters, digits and hyphens");
        reader.report(error.help("delete this line, and `truename publish` will suggest one"));
        return None;
    }
    Some(ifid)
}
