//! `[files."PATTERN"]`: what `rulebook.toml` says of files that say nothing of themselves.

use encoding_rs::Encoding;
use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use truename::internal::nearest;
use truename::names::Diagnostic;

use super::fields::Field;
use super::file::File;
use super::settings::{Settings, quoting};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FileRule {
    pub kind: Option<String>,
    /// The kind that each level of heading is.
    pub headings: IndexMap<String, String>,
    /// The kind of the entries under each title.
    pub sections: IndexMap<String, String>,
    /// Headings that are no entries.
    pub skip: Vec<String>,
    /// Whether links may be added.
    pub link: Option<bool>,
    pub publisher: Option<String>,
    pub source: Option<String>,
    pub encoding: Option<String>,
    /// What each column of a spreadsheet holds, by its name.
    pub columns: IndexMap<String, String>,
    pub ignore: Option<bool>,
}

impl FileRule {
    fn under(mut self, over: &Self) -> Self {
        let over = over.clone();
        self.headings.extend(over.headings);
        self.columns.extend(over.columns);
        self.sections.extend(over.sections);
        self.skip.extend(over.skip);
        Self {
            kind: over.kind.or(self.kind),
            publisher: over.publisher.or(self.publisher),
            source: over.source.or(self.source),
            encoding: over.encoding.or(self.encoding),
            link: over.link.or(self.link),
            ignore: over.ignore.or(self.ignore),
            ..self
        }
    }

    /// Whether it says what all of a file's entries are, so that none need be guessed.
    pub fn gives_entries(&self) -> bool {
        self.kind.is_some() || !self.headings.is_empty()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &String> {
        self.kind.iter().chain(self.headings.values()).chain(self.sections.values())
    }
}

/// The number in `2` or `h2`.
pub fn heading_level(name: &str) -> Option<usize> {
    name.trim_start_matches(['h', 'H']).parse().ok().filter(|level| (1..=6).contains(level))
}

/// A book's rules for its files, in the order written.
#[derive(Debug, Default)]
pub struct Patterns(Vec<(String, GlobMatcher, FileRule)>);

impl Patterns {
    pub fn new(main: &File, settings: &Settings, faults: &mut Vec<Diagnostic>) -> Self {
        let mut fault = |value: &str, id, message: String, help: &str| {
            faults.push(quoting(main, &[], value, id, message).help(help));
        };
        let encodings = settings.files.values().filter_map(|rule| rule.encoding.as_ref());
        for label in encodings.chain(&settings.encoding) {
            if Encoding::for_label_no_replacement(label.as_bytes()).is_none() {
                let help = "Excel's is `windows-1252` in western Europe and the Americas";
                fault(label, "encoding", format!("there is no encoding `{label}`"), help);
            }
        }
        let mut patterns = Vec::new();
        for (pattern, rule) in &settings.files {
            for level in rule.headings.keys().filter(|level| heading_level(level).is_none()) {
                let message = format!("`{level}` is not a level of heading");
                fault(level, "level", message, "write `headings = { 2 = \"feat\" }`, from 1 to 6");
            }
            for field in rule.columns.values().filter(|field| Field::called(field).is_none()) {
                let help = "a column may be: name, kind, prerequisites, text, aka, parent, source, publisher, plural, hint, modifies, alternate";
                fault(field, "column", format!("a column cannot be `{field}`"), help);
            }
            let bare = pattern.replace('\\', "/");
            let bare = bare.trim_start_matches("./").trim_matches('/');
            // As in a .gitignore, a name fits at any depth, and a folder stands for all in it.
            let anywhere = if bare.contains('/') { "" } else { "**/" };
            let glob = GlobBuilder::new(&format!("{anywhere}{bare}"))
                .case_insensitive(true)
                .literal_separator(true)
                .build();
            match glob {
                Ok(glob) => patterns.push((pattern.clone(), glob.compile_matcher(), rule.clone())),
                Err(error) => {
                    let help = "`*` is any part of a name, and `**` any folders";
                    fault(pattern, "pattern", error.kind().to_string(), help);
                }
            }
        }
        Self(patterns)
    }

    /// All that is said of a file. A later pattern has the last word.
    pub fn rule(&self, name: &str) -> FileRule {
        let fitting = self.0.iter().filter(|(_, glob, _)| fits(glob, name));
        fitting.fold(FileRule::default(), |rule, (.., over)| rule.under(over))
    }

    /// The patterns that fit none of these files. One that ignores what is not there does no harm,
    /// unless it is a slip for something that is.
    pub fn idle<'a>(&'a self, names: &'a [String]) -> impl Iterator<Item = &'a str> {
        let is_slip = |pattern: &str| {
            let parts = || names.iter().flat_map(|name| name.split('/'));
            let mut own = pattern.split('/').filter(|part| !part.contains('*'));
            own.any(|own| !parts().any(|part| part == own) && nearest(own, parts()).is_some())
        };
        let idle = self.0.iter().filter(move |(pattern, glob, rule)| {
            !names.iter().any(|name| fits(glob, name))
                && (rule.ignore.is_none() || is_slip(pattern))
        });
        idle.map(|(pattern, ..)| pattern.as_str())
    }
}

fn fits(glob: &GlobMatcher, name: &str) -> bool {
    let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
    folders.chain([name]).any(|path| glob.is_match(path))
}
