//! Transcripts: what is typed at a world and what it should answer, as text files.
//!
//! A line that starts with `>` is typed, and the lines after it are the expected reply. Spacing and
//! line breaks in a reply do not matter. A line that starts with `#` is a comment, except for
//! `#! staff`, `#! seed 7` and `#! wait 30`, which lets that many seconds pass.
//!
//! `#! contains WORDS` and `#! lacks WORDS` test the reply that they stand under, which need then not be shown.

use std::time::Duration;

use truename::internal::fold;

use crate::engine::{Game, Reply};
use crate::solo::Solo;
use crate::store::SavesInMemory;

const WIDTH: usize = 80;

/// A transcript that has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replayed {
    /// The transcript with each reply that differed replaced. It equals the original if all matched.
    pub actual: String,
    /// Failures of scripts and of assertions, and directives that made no sense, each with its line's number.
    pub faults: Vec<(usize, String)>,
}

/// Plays a transcript from the start of `game`. Saves are kept only in memory. The
/// opening is compared only if the transcript shows it.
pub fn replay(game: Game, transcript: &str) -> Replayed {
    let mut solo = Solo::new(game, SavesInMemory::default());
    let lines: Vec<&str> = transcript.lines().collect();
    let is_step = |line: &&str| line.starts_with('>') || directive(line, "wait").is_some();
    let mut replayed = Replayed { actual: String::new(), faults: Vec::new() };
    let mut number = 1;
    let mut blocks: Vec<&[&str]> = lines.chunk_by(|_, next| !is_step(next)).collect();
    if lines.first().is_none_or(is_step) {
        blocks.insert(0, &[]);
    }
    for (index, block) in blocks.into_iter().enumerate() {
        let (step, rest) = block.split_at(usize::from(index > 0));
        // Settings in the opening's block must take effect before it.
        let mut settings =
            Some(rest).filter(|_| index == 0).map(|lines| apply_settings(solo.game_mut(), lines));
        let reply = match step.first().map(|line| (line.strip_prefix('>'), directive(line, "wait")))
        {
            None => Ok(solo.opening()),
            Some((Some(typed), _)) => Ok(solo.play(typed)),
            Some((_, seconds)) => seconds
                .and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok())
                .map(|time| solo.advance(time))
                .ok_or("`#! wait` needs a number of seconds"),
        };
        let unknown = settings.get_or_insert_with(|| apply_settings(solo.game_mut(), rest));
        replayed
            .faults
            .extend(unknown.drain(..).map(|(offset, fault)| (number + step.len() + offset, fault)));
        let reply = reply.unwrap_or_else(|fault| Reply {
            notes: vec![fault.to_owned()],
            script_failed: true,
            ..Reply::default()
        });
        replayed.faults.extend(
            reply.notes.iter().filter(|_| reply.script_failed).map(|note| (number, note.clone())),
        );
        let failed = rest.iter().enumerate().filter_map(|(offset, line)| {
            Some((number + step.len() + offset, failed_assertion(line, &reply.text())?))
        });
        replayed.faults.extend(failed);
        let shown = step.iter().map(|line| (*line).to_owned()).chain(reconcile(
            rest,
            &reply.text(),
            index == 0 || rest.iter().any(|line| assertion(line).is_some()),
        ));
        replayed.actual.extend(shown.map(|line| line + "\n"));
        number += block.len();
    }
    if replayed.actual.lines().eq(transcript.lines()) {
        transcript.clone_into(&mut replayed.actual);
    } else if transcript.contains("\r\n") {
        replayed.actual = replayed.actual.replace('\n', "\r\n");
    }
    replayed
}

fn directive<'l>(line: &'l str, name: &str) -> Option<&'l str> {
    Some(line.strip_prefix("#!")?.trim().strip_prefix(name)?.trim())
}

/// The words of a `contains` or a `lacks`, and whether they are wanted.
fn assertion(line: &str) -> Option<(&str, bool)> {
    let words = |name| directive(line, name).filter(|words| !words.is_empty());
    words("contains").map(|words| (words, true)).or_else(|| Some((words("lacks")?, false)))
}

/// Letter case and spacing do not matter.
fn failed_assertion(line: &str, reply: &str) -> Option<String> {
    let (words, is_wanted) = assertion(line)?;
    let plain = |text: &str| fold(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let fault = if is_wanted { "does not contain" } else { "contains" };
    (plain(reply).contains(&plain(words)) != is_wanted)
        .then(|| format!("the reply {fault} `{words}`:\n{reply}"))
}

/// Returns the directives that made no sense, by their offsets.
fn apply_settings(game: &mut Game, lines: &[&str]) -> Vec<(usize, String)> {
    let mut unknown = Vec::new();
    for (offset, line) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("#!")) {
        match (directive(line, "staff"), directive(line, "seed").and_then(|text| text.parse().ok()))
        {
            (Some(""), _) => game.set_staff(game.player(), true),
            (_, Some(seed)) => game.set_seed(seed),
            _ if assertion(line).is_some() => {}
            _ => unknown.push((
                offset,
                format!("`{line}` is not `#! staff`, `#! seed N`, `#! wait SECONDS`, `#! contains WORDS` or `#! lacks WORDS`"),
            )),
        }
    }
    unknown
}

/// The lines as they are if they say `actual`, and otherwise with `actual` in place of their reply.
fn reconcile(lines: &[&str], actual: &str, is_optional: bool) -> Vec<String> {
    let is_reply = |line: &&str| !line.starts_with('#') && !line.trim().is_empty();
    let expected = lines.iter().copied().filter(is_reply).flat_map(str::split_whitespace);
    if expected.eq(actual.split_whitespace()) || (is_optional && !lines.iter().any(is_reply)) {
        return lines.iter().map(|&line| line.to_owned()).collect();
    }
    let start = lines.iter().position(is_reply).unwrap_or(0);
    let end = lines.iter().rposition(is_reply).map_or(0, |last| last + 1);
    let wrapped = actual.lines().flat_map(|line| {
        textwrap::wrap(
            line,
            textwrap::Options::new(WIDTH)
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    });
    // A space keeps a reply from being read as a command or a comment.
    let wrapped = wrapped.map(|line| {
        if line.starts_with(['>', '#']) { format!(" {line}") } else { line.into_owned() }
    });
    let comments = lines[start..end].iter().filter(|line| line.starts_with('#'));
    let owned = |line: &&str| (*line).to_owned();
    lines[..start]
        .iter()
        .map(owned)
        .chain(wrapped)
        .chain(comments.chain(&lines[end..]).map(owned))
        .collect()
}
