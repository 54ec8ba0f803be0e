//! `[files."PATTERN"]`: what `rulebook.toml` says of files that say nothing of themselves.
//!
//! A file's rule is made of the rules of all the patterns that fit it, each laid over the last.
//!
//! ```text
//! [files]
//! "*.md" = { kind = "feat", source = "core" }     extra/a.md  ->  kind feat, source more
//! "extra" = { source = "more" }
//! ```

use encoding_rs::Encoding;
use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use truename::internal::nearest;
use truename::names::Diagnostic;

use super::fields::Fact;
use super::file::File;
use super::settings::{Settings, quoting, replace_if_given};

/// What is said of the files that fit one pattern.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FileRule {
    /// The kind of each note or row.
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
    /// Adds what a later rule says, which has the last word.
    fn overlay(&mut self, later: Self) {
        self.headings.extend(later.headings);
        self.columns.extend(later.columns);
        self.sections.extend(later.sections);
        self.skip.extend(later.skip);
        replace_if_given(&mut self.kind, later.kind);
        replace_if_given(&mut self.publisher, later.publisher);
        replace_if_given(&mut self.source, later.source);
        replace_if_given(&mut self.encoding, later.encoding);
        replace_if_given(&mut self.link, later.link);
        replace_if_given(&mut self.ignore, later.ignore);
    }

    /// Whether it says what all of a file's entries are, so that none need be guessed.
    pub fn gives_entries(&self) -> bool {
        self.kind.is_some() || !self.headings.is_empty()
    }

    /// Every kind that it names.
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
pub struct Patterns(Vec<FilePattern>);

#[derive(Debug)]
struct FilePattern {
    written: String,
    glob: GlobMatcher,
    rule: FileRule,
}

impl Patterns {
    /// Compiles the patterns in the settings file `main`, and adds what is wrong to `errors`.
    pub fn new(main: &File, settings: &Settings, errors: &mut Vec<Diagnostic>) -> Self {
        check_encodings(main, settings, errors);
        let mut patterns = Vec::new();
        for (written, rule) in &settings.files {
            check_rule(main, rule, errors);
            match compile(written) {
                Ok(glob) => {
                    patterns.push(FilePattern {
                        written: written.clone(),
                        glob,
                        rule: rule.clone(),
                    });
                }
                Err(cause) => {
                    let error = quoting(main, &[], written, "pattern", cause.kind().to_string());
                    errors.push(error.help("`*` is any part of a name, and `**` any folders"));
                }
            }
        }
        Self(patterns)
    }

    /// All that is said of a file. A later pattern has the last word.
    pub fn rule(&self, name: &str) -> FileRule {
        let mut rule = FileRule::default();
        for pattern in self.0.iter().filter(|pattern| pattern.fits(name)) {
            rule.overlay(pattern.rule.clone());
        }
        rule
    }

    /// The patterns that fit none of these files, and so deserve a warning.
    pub fn idle<'a>(&'a self, names: &'a [String]) -> impl Iterator<Item = &'a str> {
        let idle = self.0.iter().filter(|pattern| pattern.is_idle(names));
        idle.map(|pattern| pattern.written.as_str())
    }
}

impl FilePattern {
    /// Whether it fits a file, or any folder that the file is in.
    fn fits(&self, name: &str) -> bool {
        fits(&self.glob, name)
    }

    fn is_idle(&self, names: &[String]) -> bool {
        if names.iter().any(|name| self.fits(name)) {
            return false;
        }
        // To ignore what is not there does no harm, unless something that is there was meant.
        self.rule.ignore.is_none() || self.is_misspelt(names)
    }

    /// Whether some step of it is nearly, and not quite, the name of a file or a folder.
    fn is_misspelt(&self, names: &[String]) -> bool {
        let known: Vec<&str> = names.iter().flat_map(|name| name.split('/')).collect();
        let mut steps = self.written.split('/').filter(|step| !step.contains('*'));
        steps.any(|step| !known.contains(&step) && nearest(step, known.iter().copied()).is_some())
    }
}

fn compile(pattern: &str) -> Result<GlobMatcher, globset::Error> {
    let pattern = pattern.replace('\\', "/");
    let pattern = pattern.trim_start_matches("./").trim_matches('/');
    // As in a .gitignore, a name with no folder fits at any depth.
    let anywhere = if pattern.contains('/') { "" } else { "**/" };
    let glob = GlobBuilder::new(&format!("{anywhere}{pattern}"))
        .case_insensitive(true)
        .literal_separator(true)
        .build()?;
    Ok(glob.compile_matcher())
}

fn check_encodings(main: &File, settings: &Settings, errors: &mut Vec<Diagnostic>) {
    let labels = settings.files.values().filter_map(|rule| rule.encoding.as_ref());
    for label in labels.chain(&settings.encoding) {
        if Encoding::for_label_no_replacement(label.as_bytes()).is_none() {
            let message = format!("there is no encoding `{label}`");
            let help = "Excel's is `windows-1252` in western Europe and the Americas";
            errors.push(quoting(main, &[], label, "encoding", message).help(help));
        }
    }
}

fn check_rule(main: &File, rule: &FileRule, errors: &mut Vec<Diagnostic>) {
    for level in rule.headings.keys() {
        if heading_level(level).is_none() {
            let message = format!("`{level}` is not a level of heading");
            let help = "write `headings = { 2 = \"feat\" }`, from 1 to 6";
            errors.push(quoting(main, &[], level, "level", message).help(help));
        }
    }
    for field in rule.columns.values() {
        if Fact::called(field).is_none() {
            let message = format!("a column cannot be `{field}`");
            let help = "a column may be: name, kind, prerequisites, text, aka, parent, source, \
                        publisher, plural, hint, modifies, alternate";
            errors.push(quoting(main, &[], field, "column", message).help(help));
        }
    }
}

/// Whether a pattern fits a file, or any folder that the file is in.
pub fn fits(glob: &GlobMatcher, name: &str) -> bool {
    let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
    folders.chain([name]).any(|path| glob.is_match(path))
}
