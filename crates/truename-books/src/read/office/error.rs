//! The ways in which a Word file or a workbook may be unreadable, and what to say of each.

use zip::result::ZipError;

use super::package::LARGEST_UNZIPPED;
use super::xml::DEEPEST_ELEMENT;
use crate::read::unreadable::Unreadable;

pub enum OfficeError {
    OldFormat,
    Password,
    /// It unzips to too many bytes.
    TooBig,
    /// It has more of something than this, such as `250000 rows`.
    TooMany(String),
    TooDeep,
    /// With the cause.
    Damaged(String),
}

/// The program whose file it is.
#[derive(Clone, Copy)]
pub enum Program {
    Word,
    Excel,
}

impl OfficeError {
    pub fn explain(self, program: Program) -> Unreadable {
        let (name, old_id, old_ending) = match program {
            Program::Word => ("Word", "old-word", ".doc"),
            Program::Excel => ("Excel", "old-excel", ".xls"),
        };
        let (id, message, help) = match self {
            Self::OldFormat => (
                old_id,
                format!("this {name} file is of the old `{old_ending}` kind"),
                format!("open it in {name} or LibreOffice, and save it as `{old_ending}x`"),
            ),
            Self::Password => (
                "password",
                format!("this {name} file is protected by a password"),
                "open it, and save a copy with no password".to_owned(),
            ),
            Self::TooBig => (
                "too-big",
                format!(
                    "this {name} file unpacks to over the limit of {} MiB",
                    LARGEST_UNZIPPED >> 20
                ),
                "split it into several files".to_owned(),
            ),
            Self::TooMany(limit) => (
                "too-big",
                format!("this {name} file has over the limit of {limit}"),
                "split it into several files".to_owned(),
            ),
            Self::TooDeep => (
                "too-deep",
                format!("this {name} file is nested over the limit of {DEEPEST_ELEMENT} deep"),
                "take its tables out of one another".to_owned(),
            ),
            Self::Damaged(cause) => (
                "damaged",
                format!("this {name} file is damaged, or is not one: {cause}"),
                format!("open it in {name} or LibreOffice, and save it again as `{old_ending}x`"),
            ),
        };
        Unreadable { id, message, help }
    }
}

impl From<ZipError> for OfficeError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::Password,
            error => Self::Damaged(error.to_string()),
        }
    }
}

impl From<quick_xml::Error> for OfficeError {
    fn from(error: quick_xml::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
