//! `truename rules review`

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::builder::styling::{AnsiColor, Style};
use truename::internal::key;
use truename_books::Files;
use truename_books::review::{Certainty, LinkGroup, NameGroup, Review, Spot, Unmentioned};

use super::counted;
use crate::failure::Failure;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const SETTING: Style = AnsiColor::Cyan.on_default();

/// How much of each list is shown.
#[derive(Clone, Copy)]
struct Limits {
    link_groups: usize,
    name_groups: usize,
    /// Of each group's places and candidates, and each kind's entries.
    examples: usize,
}

/// A few screens, which is as much as anyone will check at one sitting.
const BRIEF: Limits = Limits { link_groups: 20, name_groups: 10, examples: 3 };
const WHOLE: Limits =
    Limits { link_groups: usize::MAX, name_groups: usize::MAX, examples: usize::MAX };

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename rules review my-rules
  truename rules review my-rules \"sea legs\"    every use of one name
  truename rules review my-book.docx --json > review.json")]
pub struct ReviewOptions {
    /// The rulebook's folder, or one Markdown file, Word file or spreadsheet
    book: PathBuf,
    /// Show only these words, and every place where they are
    name: Option<String>,
    /// Show every group and every place, and not just the first few
    #[arg(long)]
    all: bool,
    /// Print everything as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &ReviewOptions) -> Result<(), Failure> {
    let book = super::load(&Files::read(&options.book))?;
    let mut review = book.link().review();
    if let Some(name) = &options.name {
        keep_only(&mut review, &key(name));
    }
    if options.json {
        let mut out = BufWriter::new(io::stdout().lock());
        serde_json::to_writer(&mut out, &review).map_err(io::Error::from)?;
        writeln!(out)?;
        return Ok(out.flush()?);
    }
    let limits = if options.all || options.name.is_some() { WHOLE } else { BRIEF };
    let mut report = Report { out: BufWriter::new(anstream::stdout().lock()), limits };
    report.print(&review)?;
    Ok(report.out.flush()?)
}

fn keep_only(review: &mut Review, name: &str) {
    review.links.retain(|group| key(&group.words) == name);
    review.ambiguous.retain(|group| key(&group.words) == name);
    review.unlinked.retain(|group| key(&group.words) == name);
    review.unmentioned.retain(|entry| key(&entry.name) == name);
}

/// A book's text, without its line breaks or the other control characters that a terminal would act on.
fn on_one_line(words: &str) -> String {
    words.replace(char::is_control, "")
}

struct Report<W> {
    out: W,
    limits: Limits,
}

impl<W: Write> Report<W> {
    fn print(&mut self, review: &Review) -> io::Result<()> {
        self.links(&review.links)?;
        self.names("Ambiguous, so not linked", &review.ambiguous)?;
        self.names("Left unlinked, with no sign of being a name", &review.unlinked)?;
        self.unmentioned(&review.unmentioned)?;
        let (file, header) = (on_one_line(&review.settings_file), &review.settings_header);
        writeln!(self.out, "\nTo overrule a group, put its line in {file}, under:")?;
        header.lines().try_for_each(|line| writeln!(self.out, "  {SETTING}{line}{SETTING:#}"))
    }

    fn links(&mut self, groups: &[LinkGroup]) -> io::Result<()> {
        let count = |certainty| -> usize {
            let matching = groups.iter().filter(|group| group.certainty == certainty);
            matching.map(|group| group.places.len()).sum()
        };
        let [doubtful, likely, sure] =
            [Certainty::Doubtful, Certainty::Likely, Certainty::Sure].map(count);
        let title = format!("Links to add: {}", doubtful + likely + sure);
        writeln!(
            self.out,
            "{BOLD}{title}{BOLD:#} ({doubtful} doubtful, {likely} likely, {sure} sure)"
        )?;
        for group in groups.iter().take(self.limits.link_groups) {
            self.link_group(group)?;
        }
        self.count_the_rest(groups.len(), self.limits.link_groups)
    }

    fn link_group(&mut self, group: &LinkGroup) -> io::Result<()> {
        let (words, target) = (on_one_line(&group.words), on_one_line(&group.target));
        let (certainty, style) = match group.certainty {
            Certainty::Doubtful => ("doubtful", AnsiColor::Yellow.on_default()),
            Certainty::Likely => ("likely", Style::new()),
            Certainty::Sure => ("sure", AnsiColor::Green.on_default()),
        };
        let (count, reason) = (counted(group.places.len(), "link"), group.reason.describe());
        writeln!(self.out, "\n{BOLD}{words}{BOLD:#} -> {target}")?;
        writeln!(self.out, "  {count}, {style}{certainty}{style:#}: {reason}")?;
        self.places(&group.places)?;
        let Some(line) = &group.setting else {
            return writeln!(self.out, "  To unlink it, change the mark.");
        };
        if group.also_removes == 0 {
            return self.setting(line);
        }
        let others = counted(group.also_removes, "other link");
        self.setting(&format!("{line}  # removes {others} too"))
    }

    fn names(&mut self, title: &str, groups: &[NameGroup]) -> io::Result<()> {
        if !groups.is_empty() {
            writeln!(self.out, "\n{BOLD}{title}: {}{BOLD:#}", counted(groups.len(), "name"))?;
        }
        for group in groups.iter().take(self.limits.name_groups) {
            self.name_group(group)?;
        }
        self.count_the_rest(groups.len(), self.limits.name_groups)
    }

    fn name_group(&mut self, group: &NameGroup) -> io::Result<()> {
        let (words, count) = (on_one_line(&group.words), counted(group.places.len(), "place"));
        writeln!(self.out, "\n{BOLD}{words}{BOLD:#}, in {count}")?;
        self.places(&group.places)?;
        for candidate in group.candidates.iter().take(self.limits.examples) {
            self.setting(&candidate.setting)?;
        }
        if group.candidates.len() > self.limits.examples {
            writeln!(self.out, "  or {} more", group.candidates.len() - self.limits.examples)?;
        }
        Ok(())
    }

    fn unmentioned(&mut self, entries: &[Unmentioned]) -> io::Result<()> {
        if !entries.is_empty() {
            writeln!(
                self.out,
                "\n{BOLD}Entries that nothing mentions: {}{BOLD:#}\n",
                entries.len()
            )?;
        }
        let mut by_kind: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for entry in entries {
            by_kind.entry(&entry.kind).or_default().push(&entry.name);
        }
        for (kind, names) in by_kind {
            let shown = &names[..names.len().min(self.limits.examples)];
            let more = if shown.len() < names.len() { "; …" } else { "" };
            let (kind, count) = (on_one_line(kind), names.len());
            writeln!(self.out, "  {kind} ({count}): {}{more}", on_one_line(&shown.join("; ")))?;
        }
        Ok(())
    }

    fn places(&mut self, places: &[Spot]) -> io::Result<()> {
        for spot in places.iter().take(self.limits.examples) {
            let place = match (spot.line, &spot.heading) {
                (Some(line), _) => format!("{}:{line}", spot.file),
                (None, Some(heading)) => format!("{}, under \"{heading}\"", spot.file),
                (None, None) => spot.file.clone(),
            };
            let [place, before, words, after] =
                [&place, &spot.before, &spot.words, &spot.after].map(|part| on_one_line(part));
            writeln!(self.out, "  {DIM}{place}:{DIM:#} {before}{BOLD}[{words}]{BOLD:#}{after}")?;
        }
        Ok(())
    }

    fn setting(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.out, "  {SETTING}{}{SETTING:#}", on_one_line(line))
    }

    fn count_the_rest(&mut self, groups: usize, shown: usize) -> io::Result<()> {
        match groups.saturating_sub(shown) {
            0 => Ok(()),
            more => writeln!(self.out, "\n--all shows {}.", counted(more, "more group")),
        }
    }
}
