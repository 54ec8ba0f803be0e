//! The zip archive, and the relations by which one of its parts finds another.

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{OfficeError, xml};
use crate::read::file::LARGEST_FILE;

/// No more bytes than this are taken from one archive, since a small one can unzip to any size. It
/// is as much as a file that is not zipped may have.
pub const LARGEST_UNZIPPED: u64 = LARGEST_FILE;

/// Begins both an old `.doc` or `.xls`, and the wrapper round a newer file that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// An open archive.
pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be taken.
    allowance: u64,
}

/// What one part refers to.
#[derive(Default)]
pub struct Relations {
    /// The folder of that part, with its last slash.
    folder: String,
    by_id: FxHashMap<String, Relation>,
}

struct Relation {
    /// The end of its type, such as `styles`.
    sort: String,
    target: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, OfficeError> {
        if bytes.starts_with(COMPOUND_FILE) {
            let name: Vec<u8> =
                "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            // A stream's name begins one of the 128-byte records of the file's directory.
            let is_locked = bytes.chunks(128).any(|record| record.starts_with(&name));
            return Err(if is_locked { OfficeError::Password } else { OfficeError::OldFormat });
        }
        Ok(Self { archive: ZipArchive::new(Cursor::new(bytes))?, allowance: LARGEST_UNZIPPED })
    }

    /// The name of the part from which the others are found, if it is there.
    pub fn main_part(&mut self, usual: &str) -> Result<Option<String>, OfficeError> {
        let name = self.relations("")?.part_of_sort("officeDocument").unwrap_or(usual.to_owned());
        if self.archive.index_for_name(&name).is_none() {
            return Ok(None);
        }
        Ok(Some(name))
    }

    /// What a part refers to. With no name, it is what the archive itself does.
    pub fn relations(&mut self, part: &str) -> Result<Relations, OfficeError> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
        let mut by_id = FxHashMap::default();
        xml::visit(&self.text(&format!("{folder}_rels/{name}.rels"))?, 1, |relation| {
            let text = |name| relation.attribute_text(name).unwrap_or_default().into_owned();
            let sort = text("Type").rsplit('/').next().unwrap_or_default().to_owned();
            by_id.insert(text("Id"), Relation { sort, target: text("Target") });
            Ok(())
        })?;
        Ok(Relations { folder: folder.to_owned(), by_id })
    }

    /// The text of the part of some sort, such as `styles`. It is empty if there is none.
    pub fn related_text(
        &mut self,
        relations: &Relations,
        sort: &str,
    ) -> Result<String, OfficeError> {
        match relations.part_of_sort(sort) {
            Some(part) => self.text(&part),
            None => Ok(String::new()),
        }
    }

    /// The text of a part. It is empty if there is no such part.
    pub fn text(&mut self, part: &str) -> Result<String, OfficeError> {
        Ok(match String::from_utf8(self.bytes(part)?) {
            Ok(text) => text,
            // This heeds the byte order mark of UTF-16.
            Err(error) => encoding_rs::UTF_8.decode(error.as_bytes()).0.into_owned(),
        })
    }

    /// The bytes of a part. There are none if there is no such part.
    pub fn bytes(&mut self, part: &str) -> Result<Vec<u8>, OfficeError> {
        let file = match self.archive.by_name(part) {
            Err(ZipError::FileNotFound) => return Ok(Vec::new()),
            file => file?,
        };
        let stated = file.size();
        self.allowance = self.allowance.checked_sub(stated).ok_or(OfficeError::TooBig)?;
        let mut bytes = Vec::with_capacity(stated as usize + 1);
        // One more than is stated, so that the checksum is tested and a false size is seen.
        if let Err(error) = file.take(stated + 1).read_to_end(&mut bytes) {
            return Err(OfficeError::Damaged(format!("{part}: {error}")));
        }
        if bytes.len() as u64 > stated {
            return Err(OfficeError::Damaged(format!("{part}: it is longer than it says")));
        }
        Ok(bytes)
    }

    /// Counts text that is stored once and shown many times against the archive's limit.
    pub fn charge(&mut self, bytes: usize) -> Result<(), OfficeError> {
        self.allowance = self.allowance.checked_sub(bytes as u64).ok_or(OfficeError::TooBig)?;
        Ok(())
    }
}

impl Relations {
    /// What an id refers to, as written.
    pub fn target(&self, id: &str) -> Option<&str> {
        Some(&self.by_id.get(id)?.target)
    }

    /// The name of the part that an id refers to.
    pub fn part(&self, id: &str) -> Option<String> {
        Some(self.resolve(self.target(id)?))
    }

    /// The names of the parts of some sort, such as `header`, in order.
    pub fn parts_of_sort(&self, sort: &str) -> Vec<String> {
        let fitting = self.by_id.values().filter(|relation| relation.sort == sort);
        let mut names: Vec<String> =
            fitting.map(|relation| self.resolve(&relation.target)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The name of the part of a sort of which there should be only one.
    pub fn part_of_sort(&self, sort: &str) -> Option<String> {
        self.parts_of_sort(sort).into_iter().next()
    }

    /// The name in the archive of a target, which may be relative to the folder.
    fn resolve(&self, target: &str) -> String {
        let folder = if target.starts_with('/') { "" } else { &self.folder };
        let mut steps = Vec::new();
        for step in folder.split('/').chain(target.split('/')) {
            match step {
                "" | "." => {}
                ".." => drop(steps.pop()),
                _ => steps.push(step),
            }
        }
        steps.join("/")
    }
}
