//! The files that go with a book and are no chapters: its pictures, handouts and licences.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use percent_encoding::percent_decode_str;
use truename::internal::key;

use crate::chapter::Chapter;
use crate::document::Picture;
use crate::read::file::{File, read_bytes};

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

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

pub(crate) fn is_picture(path: &Path) -> bool {
    ends_in(path, &PICTURE_ENDINGS)
}

pub(crate) fn is_attachment(path: &Path) -> bool {
    is_picture(path) || ends_in(path, &HANDOUT_ENDINGS) || is_plain_licence(path)
}

pub(crate) fn is_plain_licence(path: &Path) -> bool {
    (path.extension().is_none() || ends_in(path, &["txt"])) && is_called_licence(path)
}

/// Whether the file of this name is one of the book's own licences. Those of a site generator's
/// libraries are not, nor is anything among its drafts.
pub(crate) fn is_own_licence(name: &str) -> bool {
    let mut folders = name.split('/').rev().skip(1);
    is_plain_licence(name.as_ref()) && !folders.any(|own| own.starts_with('_') || own == "vendor")
}

fn is_called_licence(path: &Path) -> bool {
    let stem = key(&path.file_stem().unwrap_or_default().to_string_lossy());
    // A part of a version is `v1`, `4` or `0a`, and a date's parts are longer.
    let is_detail = |word: &str| {
        let number = word.strip_prefix('v').unwrap_or(word);
        LICENCE_WORDS.contains(&word)
            || matches!(number.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'a'..=b'z'])
    };
    let mut rests = LICENCE_NAMES.iter().filter_map(|name| stem.strip_prefix(name));
    // In small letters, a notice may be a handout that the players have yet to see.
    rests.any(|rest| rest.split_whitespace().all(is_detail))
        || path.file_stem().is_some_and(|own| own == "NOTICE")
}

impl Licence {
    /// Reads one, unless it is a link, which could lead to a file that is ignored or elsewhere.
    pub(crate) fn read(file: &File) -> Result<Self, String> {
        if file.path.is_symlink() {
            return Err("it is a link to another file".to_owned());
        }
        let real = within_book(file, &file.path).ok_or("it is not a file in the book's folder")?;
        let bytes = read_bytes(&real).map_err(|error| error.to_string())?;
        // Old licences are often in Windows' encoding, in which any bytes can be read.
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        let text = if is_malformed { WINDOWS_1252.decode(&bytes).0 } else { text };
        Ok(Self { name: file.name.clone(), text: text.into_owned() })
    }
}

/// The bytes of one of a file's attachments.
fn read(file: &File, path: &Path) -> Option<Vec<u8>> {
    let real = within_book(file, path)?;
    // A link may lead to a file that is ignored.
    let is_itself =
        |own: &PathBuf| !own.is_symlink() && own.canonicalize().is_ok_and(|own| own == real);
    if path.is_symlink() && !file.attachments.iter().any(is_itself) {
        return None;
    }
    read_bytes(&real).ok()
}

fn book_folder(file: &File) -> Option<&Path> {
    file.path.ancestors().nth(file.name.split('/').count())
}

/// Where a path really leads, if that is a file in the book that `file` is of, and is not hidden.
fn within_book(file: &File, path: &Path) -> Option<PathBuf> {
    let root = book_folder(file)?;
    let (root, real) = (root.join(".").canonicalize().ok()?, path.canonicalize().ok()?);
    (is_plain_descent(real.strip_prefix(root).ok()?) && real.is_file()).then_some(real)
}

/// Whether a relative path leads only down, and through nothing hidden.
fn is_plain_descent(path: &Path) -> bool {
    path.components().all(|part| match part {
        Component::Normal(name) => !name.to_string_lossy().starts_with('.'),
        part => part == Component::CurDir,
    })
}

/// The path in an address, without what may follow it: `map.svg#north`, `sheet.pdf?page=2`.
fn path_in(address: &str) -> PathBuf {
    let path = address.split(['#', '?']).next().unwrap_or(address);
    percent_decode_str(path).decode_utf8_lossy().trim_start_matches('/').into()
}

/// The attachments that a file names, as paths from its own folder. A book of one file has no
/// others, since its folder may hold anything.
pub(crate) fn named_by(file: &File) -> impl Iterator<Item = PathBuf> {
    let pictures = file.document.pictures.iter().map(|picture| &picture.address);
    let addresses = pictures.chain(file.document.links.iter().map(|link| &link.address));
    let paths = addresses.map(|address| path_in(address));
    let paths = paths.filter(|path| is_attachment(path) && is_plain_descent(path));
    paths.map(|path| path.components().filter(|part| *part != Component::CurDir).collect())
}

impl Chapter {
    /// Whether it is a licence or a legal notice, by its name.
    pub fn is_licence(&self) -> bool {
        is_called_licence(&self.file.path)
    }

    /// A picture's file name and bytes, if its file holds it or it is an
    /// [attachment](Self::attachment).
    pub fn picture<'a>(&self, picture: &'a Picture) -> Option<(PathBuf, Cow<'a, [u8]>)> {
        let (name, bytes) = match &picture.bytes {
            Some(bytes) => (PathBuf::from(&picture.address), bytes.into()),
            None => self.attachment(&picture.address).map(|(name, bytes)| (name, bytes.into()))?,
        };
        is_picture(&name).then_some((name, bytes))
    }

    /// The path and bytes of the picture or handout at an address. It is found by its path from this
    /// file or, as in Obsidian, by its name alone. It must be among the book's own, so that no text
    /// can publish a file from elsewhere, or from a folder that is ignored.
    pub fn attachment(&self, address: &str) -> Option<(PathBuf, Vec<u8>)> {
        let (file, wanted) = (&self.file, path_in(address));
        if address.contains("://") || !file.is_on_disk || !is_attachment(&wanted) {
            return None;
        }
        let mut named =
            file.attachments.iter().filter(|path| path.file_name() == wanted.file_name());
        let path = match file.path.with_file_name(&wanted).canonicalize() {
            Ok(beside) => named.find(|path| path.canonicalize().is_ok_and(|own| own == beside)),
            Err(_) => named
                .filter(|path| path.ends_with(&wanted))
                .min_by_key(|path| path.components().count()),
        }?;
        Some((path.clone(), read(file, path)?))
    }

    /// The bytes of the picture or handout that has this name within the book's folder.
    pub(crate) fn attachment_named(&self, name: &str) -> Option<Vec<u8>> {
        let path = book_folder(&self.file)?.join(name);
        read(&self.file, self.file.attachments.iter().find(|own| **own == path)?)
    }
}
