//! The zip archive that a Word file is, and the ways in which it may be unreadable.

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;
use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::{self, DEEPEST_ELEMENT, Element};
use crate::read::file::LARGEST_FILE;

/// Begins both an old `.doc` and the wrapper round a `.docx` that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub enum Fault {
    OldFormat,
    Password,
    TooBig,
    TooDeep,
    Damaged(String),
}

impl Fault {
    /// An id, the cause and the cure.
    pub fn explain(self) -> (&'static str, String, &'static str) {
        match self {
            Self::OldFormat => (
                "old-word",
                "this is a Word file of the old `.doc` kind".to_owned(),
                "open it in Word or LibreOffice, and save it as `.docx`",
            ),
            Self::Password => (
                "password",
                "this Word file is protected by a password".to_owned(),
                "open it, and save a copy with no password",
            ),
            Self::TooBig => (
                "too-big",
                format!("this Word file unzips to over the limit of {} MiB", LARGEST_FILE >> 20),
                "split it into several files",
            ),
            Self::TooDeep => (
                "too-deep",
                format!("this Word file is nested over the limit of {DEEPEST_ELEMENT} deep"),
                "take its tables out of one another",
            ),
            Self::Damaged(cause) => (
                "damaged",
                format!("this Word file is damaged, or is not one: {cause}"),
                "open it in Word or LibreOffice, and save it again as `.docx`",
            ),
        }
    }
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::Password,
            error => Self::Damaged(error.to_string()),
        }
    }
}

/// What a part refers to, by the id of the reference: the end of its type, and its target.
pub type Relations = FxHashMap<String, (String, String)>;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unzipped.
    allowance: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        if bytes.starts_with(COMPOUND_FILE) {
            let name: Vec<u8> =
                "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            // A stream's name begins one of the 128-byte records of the file's directory.
            let is_locked = bytes.chunks(128).any(|record| record.starts_with(&name));
            return Err(if is_locked { Fault::Password } else { Fault::OldFormat });
        }
        Ok(Self { archive: ZipArchive::new(Cursor::new(bytes))?, allowance: LARGEST_FILE })
    }

    /// The name of the part that holds the text.
    pub fn main_part(&mut self) -> Result<String, Fault> {
        let main = self.related("", "officeDocument")?;
        let name = main.unwrap_or_else(|| "word/document.xml".to_owned());
        let is_there = self.archive.index_for_name(&name).is_some() && !name.starts_with("xl/");
        if is_there { Ok(name) } else { Err(Fault::Damaged("it holds no document".to_owned())) }
    }

    pub fn relations(&mut self, part: &str) -> Result<Relations, Fault> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
        let mut relations = Relations::default();
        self.visit(&format!("{folder}_rels/{name}.rels"), 1, |relation| {
            let text = |name| relation.attribute(name).unwrap_or_default();
            let sort = text("Type").rsplit('/').next().unwrap_or_default();
            relations.insert(text("Id").to_owned(), (sort.to_owned(), text("Target").to_owned()));
        })?;
        Ok(relations)
    }

    /// The name of the part of some sort, such as `styles`, that `part` refers to.
    pub fn related(&mut self, part: &str, sort: &str) -> Result<Option<String>, Fault> {
        let folder = &part[..part.rfind('/').map_or(0, |at| at + 1)];
        let targets = self.relations(part)?.into_values().filter(|(own, _)| own == sort);
        Ok(targets.map(|(_, target)| target).min().map(|target| match target.strip_prefix('/') {
            Some(whole) => whole.to_owned(),
            None => format!("{folder}{target}"),
        }))
    }

    /// Visits each element at one depth of a part, if there is such a part.
    pub fn visit(
        &mut self,
        part: &str,
        depth: usize,
        visit: impl FnMut(Element),
    ) -> Result<(), Fault> {
        let file = match self.archive.by_name(part) {
            Err(ZipError::FileNotFound) => return Ok(()),
            file => file?,
        };
        let stated = file.size();
        self.allowance = self.allowance.checked_sub(stated).ok_or(Fault::TooBig)?;
        let damaged = |cause: &dyn std::fmt::Display| Fault::Damaged(format!("{part}: {cause}"));
        let mut bytes = Vec::new();
        // One more than is stated, so that the checksum is tested and a false size is seen.
        file.take(stated + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        if bytes.len() as u64 > stated {
            return Err(damaged(&"it is longer than it says"));
        }
        xml::visit(&encoding_rs::UTF_8.decode(&bytes).0, depth, visit)
    }
}
