//! One file of a rulebook, as Markdown.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use truename::names::Diagnostic;

use super::compose::Composed;
use super::patterns::FileRule;

pub const LARGEST_FILE: u64 = 256 << 20;

/// What a file is, by the end of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Markdown,
    Sheet,
    Word,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "md" | "markdown" => Some(Self::Markdown),
            "csv" | "tsv" => Some(Self::Sheet),
            "docx" | "docm" | "doc" => Some(Self::Word),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct File {
    /// Its name within its folder, with `/` between the parts.
    pub name: String,
    pub path: PathBuf,
    pub format: Format,
    pub rule: FileRule,
    pub is_on_disk: bool,
    pub text: String,
    /// Those in its book, for a page that shows one by its name alone.
    pub pictures: Arc<[PathBuf]>,
    /// The text as it is read, where that differs.
    readable: Option<String>,
    /// For a converted file, where stretches of the text came from.
    landmarks: Vec<(usize, String)>,
    encoding: Option<&'static Encoding>,
    has_byte_order_mark: bool,
}

impl File {
    /// A file with no text yet.
    pub fn named(name: String, path: PathBuf) -> Self {
        Self { format: Format::of(&path).unwrap_or_default(), name, path, ..Self::default() }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let bytes = fs::metadata(&self.path).and_then(|file| match file.len() {
            ..=LARGEST_FILE => fs::read(&self.path),
            _ => {
                Err(io::Error::other(format!("it is over the limit of {} MiB", LARGEST_FILE >> 20)))
            }
        });
        bytes.map_err(|error| self.error("unreadable", format!("cannot read this file: {error}")))
    }

    /// Takes its text from bytes in the encoding of their byte order mark, of `label`, or UTF-8.
    pub fn decode(&mut self, bytes: &[u8], label: Option<&str>) -> Result<(), Diagnostic> {
        let named = label.and_then(|label| Encoding::for_label(label.as_bytes()));
        let (text, encoding, malformed) = named.unwrap_or(UTF_8).decode(bytes);
        if let Some(at) = text.find(if malformed { '\u{fffd}' } else { '\0' }) {
            let message = format!(
                "line {} of this file is not in {}",
                line_number(&text, at),
                encoding.name()
            );
            let mut help = "save it again with the encoding set to UTF-8".to_owned();
            if Format::of(&self.path).is_some() {
                help += &format!(
                    ", or name its own with the `encoding` setting in rulebook.toml:\n[files.{:?}]\nencoding = \"windows-1252\"",
                    self.name
                );
            }
            return Err(self.error("encoding", message).help(help));
        }
        self.has_byte_order_mark = Encoding::for_bom(bytes).is_some();
        // The Markdown parser does not take a lone carriage return for the end of every line.
        self.readable =
            (!text.contains('\n') && text.contains('\r')).then(|| text.replace('\r', "\n"));
        (self.text, self.encoding) = (text.into_owned(), Some(encoding));
        Ok(())
    }

    pub fn convert_to(&mut self, markdown: Composed) {
        (self.text, self.landmarks) = markdown.finish();
        (self.encoding, self.has_byte_order_mark, self.readable) = (None, false, None);
    }

    /// Hides Obsidian's `%%comments%%`, which its authors expect no reader to see.
    pub fn hide_comments(&mut self) {
        let parts: Vec<&str> = self.readable().split("%%").collect();
        let mut text = parts[0].to_owned();
        for pair in parts[1..].chunks(2) {
            let begins_line = text.is_empty() || text.ends_with('\n');
            let after = pair.get(1).copied();
            if after.is_none() && !begins_line {
                text.extend(["%%", pair[0]]);
                break;
            }
            let blank = |byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' };
            text.extend("  ".chars().chain(pair[0].bytes().map(blank)));
            text.extend(after.map(|_| "  "));
            // Spaces before the rest of a line would make code of it.
            let line = text.rfind('\n').map_or(0, |at| at + 1);
            let goes_on = after
                .and_then(|rest| rest.lines().next())
                .is_some_and(|rest| !rest.trim().is_empty());
            if goes_on && text[line..].starts_with("  ") && text[line..].trim().is_empty() {
                text.replace_range(line..line + 2, "\u{a0}");
            }
            text.extend(after);
        }
        if parts.len() > 1 {
            self.readable = Some(text);
        }
    }

    /// The text that is read and shown. Each byte is where it is in the whole text.
    pub fn readable(&self) -> &str {
        self.readable.as_ref().unwrap_or(&self.text)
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

    /// Where a byte is, to follow the file's name: `:12` or `, under "Dodge"`.
    pub fn place(&self, at: usize) -> String {
        if self.format == Format::Markdown {
            return format!(":{}", line_number(self.readable(), at));
        }
        let passed = &self.landmarks[..self.landmarks.partition_point(|(start, _)| *start <= at)];
        passed.last().map(|(_, place)| place.clone()).unwrap_or_default()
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

    pub fn error(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(id, self.path.display().to_string(), message)
    }
}

/// The line, from 1, that a byte is on.
fn line_number(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}
