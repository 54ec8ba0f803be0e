//! Telling by its name whether a file is an attachment: a picture, a handout or a licence.
//!
//! `art/map.png` is a picture, `sheet.pdf` a handout and `OGL-1.0a.txt` a licence. `page.html` is
//! none of them, so no link can publish it.

use std::path::Path;

use truename::internal::key;

const PICTURE_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"];

/// What a link may publish. A browser runs none of these as a page.
const HANDOUT_ENDINGS: [&str; 11] =
    ["pdf", "txt", "epub", "zip", "odt", "ods", "mp3", "ogg", "wav", "mp4", "webm"];

/// What a licence's file is called. A version may follow.
const LICENCE_NAMES: [&str; 8] = [
    "license",
    "licence",
    "copying",
    "legal",
    "ogl",
    "open game license",
    "orc license",
    "orc notice",
];

/// Words that may follow a licence's name, besides a version.
const LICENCE_WORDS: [&str; 11] =
    ["information", "cc", "cc0", "by", "sa", "nc", "nd", "mit", "apache", "ogl", "orc"];

/// A licence in plain text, such as `OGL.txt` or `LICENSE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Licence {
    /// Its name within the book's folder, with `/` between the parts.
    pub name: String,
    /// All that it says.
    pub text: String,
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    endings.iter().any(|ending| extension.eq_ignore_ascii_case(ending))
}

pub(crate) fn is_picture(path: &Path) -> bool {
    has_ending(path, &PICTURE_ENDINGS)
}

pub(crate) fn is_attachment(path: &Path) -> bool {
    is_picture(path) || has_ending(path, &HANDOUT_ENDINGS) || is_plain_licence(path)
}

pub(crate) fn is_plain_licence(path: &Path) -> bool {
    (path.extension().is_none() || has_ending(path, &["txt"])) && has_licence_name(path)
}

/// Whether the file of this name is published though nothing links to it. Only a licence at the top
/// of the book is: one further down may be a font's, a library's, or a prop called `legal.txt`.
pub(crate) fn is_own_licence(name: &str) -> bool {
    !name.contains('/') && is_plain_licence(Path::new(name))
}

pub(crate) fn has_licence_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    // In small letters, a notice may be a handout that the players have yet to see.
    if stem == "NOTICE" {
        return true;
    }
    let stem = key(&stem.to_string_lossy());
    let mut suffixes = LICENCE_NAMES.iter().filter_map(|name| stem.strip_prefix(name));
    suffixes.any(|suffix| suffix.split_whitespace().all(may_follow_licence_name))
}

fn may_follow_licence_name(word: &str) -> bool {
    // A part of a version is `v1`, `4` or `0a`, and a date's parts are longer.
    let number = word.strip_prefix('v').unwrap_or(word);
    let is_version = matches!(number.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'a'..=b'z']);
    is_version || LICENCE_WORDS.contains(&word)
}
