//! One file of a rulebook: its bytes, its encoding and its document.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use truename::names::Diagnostic;

use super::fields::Fact;
use super::patterns::FileRule;
use crate::document::{Document, Heading, RunOrigin, WordPart};

/// Far more than any rulebook, and little enough that the place of a byte fits in a `u32`.
pub const LARGEST_FILE: u64 = 256 << 20;

/// What a file is, by the end of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Markdown,
    /// CSV or TSV.
    Sheet,
    Workbook,
    Word,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "md" | "markdown" => Some(Self::Markdown),
            "csv" | "tsv" => Some(Self::Sheet),
            "xlsx" | "xlsm" | "xls" => Some(Self::Workbook),
            "docx" | "docm" | "doc" => Some(Self::Word),
            _ => None,
        }
    }

    /// Whether its entries are rows.
    pub fn has_rows(self) -> bool {
        matches!(self, Self::Sheet | Self::Workbook)
    }
}

/// A file of a book, with all that has been read from it.
#[derive(Debug, Default)]
pub struct File {
    /// Its name within its folder, with `/` between the parts.
    pub name: String,
    pub path: PathBuf,
    pub format: Format,
    /// What the settings say of it.
    pub rule: FileRule,
    /// Whether it was read from its path, and not given as text.
    pub is_on_disk: bool,
    /// Whether the book's own site generator is told to leave it out.
    pub is_excluded: bool,
    /// Its decoded text, if it is a text file.
    pub text: String,
    pub document: Document,
    /// What its front matter says that has a meaning here.
    pub facts: Vec<(Fact, String)>,
    /// The pictures and handouts in its book, for a page that gives one's name alone.
    pub attachments: Arc<[PathBuf]>,
    /// Its bytes, if encoding its text would not give them back. Shift JIS has two codes for some
    /// characters.
    pub exact_bytes: Option<Vec<u8>>,
    encoding: Option<&'static Encoding>,
    has_byte_order_mark: bool,
}

impl File {
    /// A file with no text yet.
    pub fn named(name: String, path: PathBuf) -> Self {
        Self { format: Format::of(&path).unwrap_or_default(), name, path, ..Self::default() }
    }

    /// Its bytes, as they are on disk now.
    pub fn bytes(&self) -> Result<Vec<u8>, Box<Diagnostic>> {
        read_bytes(&self.path).map_err(|error| {
            self.error("unreadable", format!("cannot read this file: {error}")).into()
        })
    }

    /// Takes its text from bytes in the encoding of their byte order mark, of `label`, or UTF-8.
    pub fn decode(&mut self, bytes: Vec<u8>, label: Option<&str>) -> Result<(), Box<Diagnostic>> {
        let named = label.and_then(|label| Encoding::for_label(label.as_bytes()));
        let (text, encoding, is_malformed) = named.unwrap_or(UTF_8).decode(&bytes);
        if is_malformed {
            let line = line_number(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            let message = format!("line {line} of this file is not in {}", encoding.name());
            return Err(self.encoding_error(message, "windows-1252"));
        }
        // UTF-16 with no byte order mark passes for UTF-8, with a NUL beside each letter.
        if let Some(at) = text.find('\0') {
            let line = line_number(&text, at);
            let message = format!(
                "line {line} of this file has a NUL character, so it is damaged or is not in {}",
                encoding.name()
            );
            return Err(self.encoding_error(message, "utf-16"));
        }
        self.has_byte_order_mark = Encoding::for_bom(&bytes).is_some();
        self.encoding = Some(encoding);
        // Only Markdown is ever written back.
        if self.format == Format::Markdown {
            let is_unicode = encoding.output_encoding() == UTF_8;
            if !is_unicode && *encoding.encode(&text).0 != *bytes {
                self.exact_bytes = Some(bytes.clone());
            }
        }
        self.text = match text {
            // The bytes are the text, and need not be copied.
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).unwrap_or_default()
            }
            text => text.into_owned(),
        };
        Ok(())
    }

    /// `likely` is the encoding that the file is most likely to be in.
    fn encoding_error(&self, message: String, likely: &str) -> Box<Diagnostic> {
        let mut help = "save it again with the encoding set to UTF-8".to_owned();
        // The settings cannot name their own encoding.
        if Format::of(&self.path).is_some() {
            help += ", or name its own with the `encoding` setting in rulebook.toml:";
            help += &format!("\n[files.{:?}]\nencoding = {likely:?}", self.name);
        }
        self.error("encoding", message).help(help).into()
    }

    /// The values that its front matter gives one fact.
    pub fn values_of(&self, wanted: Fact) -> impl Iterator<Item = &str> {
        self.facts.iter().filter(move |(own, _)| *own == wanted).map(|(_, value)| value.as_str())
    }

    /// Its name without its folders and its ending.
    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name of its linked Markdown.
    pub fn markdown_name(&self) -> String {
        if self.format == Format::Markdown {
            self.name.clone()
        } else {
            format!("{}.md", self.name)
        }
    }

    /// Where something is, to follow the file's name: `:12` or `, under "Dodge"`.
    pub fn place(&self, origin: RunOrigin) -> String {
        match origin {
            RunOrigin::Bytes { start, .. } => {
                format!(":{}", line_number(&self.text, start as usize))
            }
            RunOrigin::Cell { row, .. } if self.format == Format::Sheet => format!(":{row}"),
            RunOrigin::Cell { sheet, row, .. } => format!(", sheet {}, row {row}", sheet + 1),
            RunOrigin::Xml { part: WordPart::Body, offset } => match self.heading_above(offset) {
                Some(heading) => format!(", under \"{}\"", heading.name),
                None => ", at the top".to_owned(),
            },
            RunOrigin::Xml { .. } => ", in a note".to_owned(),
        }
    }

    /// The last heading that begins no later than a byte of a Word file's body.
    fn heading_above(&self, byte: u32) -> Option<&Heading> {
        let mut headings = self.document.headings.iter();
        headings.rfind(|one| matches!(one.origin, RunOrigin::Xml { offset, .. } if offset <= byte))
    }

    /// A warning about one place in it.
    pub fn warning(
        &self,
        id: &'static str,
        message: impl Into<String>,
        at: RunOrigin,
    ) -> Diagnostic {
        let warning = self.error(id, message).as_warning();
        match at {
            RunOrigin::Bytes { start, end } => warning.at(start as usize..end as usize),
            origin => Diagnostic { place: Some(self.place(origin)), ..warning },
        }
    }

    /// New text for it, in the encoding that it came in.
    pub fn encode(&self, text: String) -> Vec<u8> {
        let text = if self.has_byte_order_mark { format!("\u{feff}{text}") } else { text };
        match self.encoding.unwrap_or(UTF_8) {
            // The library only decodes these.
            wide if wide == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            wide if wide == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }

    /// An error about the whole of it.
    pub fn error(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(id, self.path.display().to_string(), message)
    }
}

/// A file's bytes, unless there are too many.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > LARGEST_FILE {
        return Err(io::Error::other(format!(
            "it is over the limit of {} MiB",
            LARGEST_FILE >> 20
        )));
    }
    // The spare byte lets the read find the end without growing the list.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The line, from 1, that a byte is on.
fn line_number(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
}
