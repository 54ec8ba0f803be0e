//! Transcripts: what is typed at a world and what it should answer, as text files.
//!
//! A line that starts with `>` is typed, and the lines after it are the expected reply. Spacing and
//! line breaks in a reply do not matter. A line that starts with `#` is a comment, and one that starts
//! with `#!` is a [`Directive`].
//!
//! 1. The file is cut into blocks: the opening, and then one for each `>` or `#! wait`.
//! 2. Each block is played, and its assertions are tested on the reply.
//! 3. The block is copied out as it was if it shows that reply, and otherwise with the reply put in.
//!
//! So the copy is both the test's verdict and the updated file.
//!
//! ```text
//! given           copied out
//! # Tidy up.      # Tidy up.
//! > take cup      > take cup
//! Taken.          You take the cup.
//! ```

use std::time::Duration;

use truename::names::fold;

use crate::engine::{Game, Reply};
use crate::solo::Solo;
use crate::store::SavesInMemory;

/// A reply that is put in is wrapped to fit a terminal, where its diff will be read.
const WIDTH: usize = 80;

/// A transcript that has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replayed {
    /// The transcript with each reply that differed replaced. It equals the original if all matched.
    pub actual: String,
    /// Failures of scripts and of assertions, and directives that made no sense, each with its line's number.
    pub faults: Vec<(usize, String)>,
}

/// A line that starts with `#!`.
enum Directive<'l> {
    /// `#! staff`
    Staff,
    /// `#! seed 7`
    Seed(u64),
    /// `#! wait 30`, with the text of its seconds. It starts a block, as a typed line does.
    Wait(&'l str),
    /// `#! contains WORDS` or `#! lacks WORDS`. The reply that it stands under need then not be shown.
    Assertion {
        words: &'l str,
        is_wanted: bool,
    },
    Unknown,
}

impl<'l> Directive<'l> {
    fn parse(line: &'l str) -> Option<Self> {
        let text = line.strip_prefix("#!")?.trim();
        let name_ends = text.find(|letter: char| !letter.is_ascii_alphabetic());
        let (name, rest) = text.split_at(name_ends.unwrap_or(text.len()));
        Some(match (name, rest.trim()) {
            ("staff", "") => Self::Staff,
            ("seed", number) => number.parse().map(Self::Seed).unwrap_or(Self::Unknown),
            ("wait", seconds) => Self::Wait(seconds),
            // `#! lacks: key` would look for ": key", and so would pass whatever the reply.
            ("contains" | "lacks", words) if rest.starts_with(char::is_whitespace) => {
                Self::Assertion { words, is_wanted: name == "contains" }
            }
            _ => Self::Unknown,
        })
    }
}

/// Plays a transcript from the start of `game`. Saves are kept only in memory. The
/// opening is compared only if the transcript shows it.
pub fn replay(game: Game, transcript: &str) -> Replayed {
    let lines: Vec<&str> = transcript.lines().collect();
    let solo = Solo::new(game, SavesInMemory::default());
    let mut run = Replay { solo, copied: Vec::new(), faults: Vec::new() };

    let opening_ends = lines.iter().position(|line| starts_a_block(line)).unwrap_or(lines.len());
    let (opening, steps) = lines.split_at(opening_ends);
    run.play_opening(opening);
    let mut number = opening.len() + 1;
    for block in steps.chunk_by(|_, next| !starts_a_block(next)) {
        run.play_block(number, block[0], &block[1..]);
        number += block.len();
    }

    if run.copied == lines {
        return Replayed { actual: transcript.to_owned(), faults: run.faults };
    }
    let ending = if transcript.contains("\r\n") { "\r\n" } else { "\n" };
    Replayed { actual: run.copied.join(ending) + ending, faults: run.faults }
}

fn starts_a_block(line: &str) -> bool {
    line.starts_with('>') || matches!(Directive::parse(line), Some(Directive::Wait(_)))
}

/// A transcript that is being played. Each `number` is that of the first of the lines given with it.
struct Replay {
    solo: Solo,
    copied: Vec<String>,
    faults: Vec<(usize, String)>,
}

impl Replay {
    fn play_opening(&mut self, lines: &[&str]) {
        // Here alone, settings take effect before the reply that they stand with.
        self.apply_settings(1, lines);
        let reply = self.solo.opening();
        self.report_script_failure(1, &reply);
        self.test_assertions(1, lines, &reply.text());
        self.copy_out(lines, &reply.text(), true);
    }

    fn play_block(&mut self, number: usize, step: &str, lines: &[&str]) {
        let reply = match Directive::parse(step) {
            Some(Directive::Wait(seconds)) => self.wait(number, seconds),
            _ => self.solo.play(&step[1..]),
        };
        self.report_script_failure(number, &reply);
        self.apply_settings(number + 1, lines);
        let has_assertions = self.test_assertions(number + 1, lines, &reply.text());
        self.copied.push(step.to_owned());
        self.copy_out(lines, &reply.text(), has_assertions);
    }

    fn wait(&mut self, number: usize, seconds: &str) -> Reply {
        if let Ok(seconds) = seconds.parse()
            && let Ok(time) = Duration::try_from_secs_f64(seconds)
        {
            return self.solo.advance(time);
        }
        self.faults.push((number, "`#! wait` needs a number of seconds".to_owned()));
        Reply::default()
    }

    fn report_script_failure(&mut self, number: usize, reply: &Reply) {
        if reply.script_failed {
            self.faults.extend(reply.notes.iter().map(|note| (number, note.clone())));
        }
    }

    fn apply_settings(&mut self, number: usize, lines: &[&str]) {
        const KNOWN: &str =
            "`#! staff`, `#! seed N`, `#! wait SECONDS`, `#! contains WORDS` or `#! lacks WORDS`";
        let game = self.solo.game_mut();
        for (number, line) in (number..).zip(lines) {
            match Directive::parse(line) {
                Some(Directive::Staff) => game.set_staff(game.player(), true),
                Some(Directive::Seed(seed)) => game.set_seed(seed),
                Some(Directive::Unknown) => {
                    self.faults.push((number, format!("`{line}` is not {KNOWN}")));
                }
                Some(Directive::Wait(_) | Directive::Assertion { .. }) | None => {}
            }
        }
    }

    /// False if there are none.
    fn test_assertions(&mut self, number: usize, lines: &[&str], reply: &str) -> bool {
        let plain = |text: &str| fold(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let mut has_any = false;
        for (number, line) in (number..).zip(lines) {
            let Some(Directive::Assertion { words, is_wanted }) = Directive::parse(line) else {
                continue;
            };
            has_any = true;
            if plain(reply).contains(&plain(words)) != is_wanted {
                let verb = if is_wanted { "does not contain" } else { "contains" };
                self.faults.push((number, format!("the reply {verb} `{words}`:\n{reply}")));
            }
        }
        has_any
    }

    /// Copies the lines as they are if they say `reply`, and otherwise with that in place of theirs.
    fn copy_out(&mut self, lines: &[&str], reply: &str, may_be_left_out: bool) {
        let is_reply = |line: &&str| !line.starts_with('#') && !line.trim().is_empty();
        let expected = lines.iter().copied().filter(is_reply).flat_map(str::split_whitespace);
        let is_left_out = may_be_left_out && !lines.iter().any(is_reply);
        if is_left_out || expected.eq(reply.split_whitespace()) {
            self.copied.extend(lines.iter().map(ToString::to_string));
            return;
        }
        let start = lines.iter().position(is_reply).unwrap_or(0);
        let end = match lines.iter().rposition(is_reply) {
            Some(last) => last + 1,
            None => 0,
        };
        let comments = lines[start..end].iter().filter(|line| line.starts_with('#'));
        self.copied.extend(lines[..start].iter().map(ToString::to_string));
        self.copied.extend(wrap(reply));
        self.copied.extend(comments.chain(&lines[end..]).map(ToString::to_string));
    }
}

/// A reply as lines of a transcript. No word is split, since it would be read back as two.
fn wrap(reply: &str) -> Vec<String> {
    let options = textwrap::Options::new(WIDTH)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines = Vec::new();
    for line in reply.lines().flat_map(|line| textwrap::wrap(line, &options)) {
        // A space keeps a reply from being read as a command or a comment.
        let guard = if line.starts_with(['>', '#']) { " " } else { "" };
        lines.push(format!("{guard}{line}"));
    }
    lines
}
