//! What the runs of one paragraph are for: marked spans, labels and prerequisite lines.

use std::ops::Range;

use truename::rules::{Marking, Role, Run, key};

use super::attributes::{Attributes, is_exemption};

/// No label is longer than this many bytes.
const LONGEST_LABEL: usize = 40;

/// Splits the run that holds byte `at`, and returns the place of the first run from there on.
fn cut(runs: &mut Vec<Run>, at: usize) -> usize {
    let place = runs.partition_point(|run| run.span.end <= at);
    match runs.get_mut(place).filter(|run| run.span.start < at) {
        Some(run) => {
            let tail = Run { span: at..run.span.end, after_markup: false, ..run.clone() };
            run.span.end = at;
            runs.insert(place + 1, tail);
            place + 1
        }
        None => place,
    }
}

/// Gives each `[Bane]{.spell}` its role, and takes its brackets and braces for markup.
pub fn mark_spans(text: &str, runs: Vec<Run>, markup: &mut Vec<Range<usize>>) -> Vec<Run> {
    if !runs.iter().any(|run| text[run.span.clone()].contains("]{")) {
        return runs;
    }
    let mut done = Vec::new();
    // The runs since the last marked span, so that the work stays in step with the length.
    let mut open: Vec<Run> = Vec::new();
    for mut run in runs {
        while let Some((braces, attributes)) = next_braces(text, &run) {
            open.push(Run { span: run.span.start..braces.start, ..run.clone() });
            let bracket = open
                .iter()
                .rev()
                .filter(|run| run.role != Role::Opaque)
                .find_map(|run| Some(run.span.start + text[run.span.clone()].rfind('[')?));
            if let Some(bracket) = bracket {
                let (from, to) = (cut(&mut open, bracket), cut(&mut open, bracket + 1));
                open.drain(from..to);
                markup.extend([bracket..bracket + 1, braces.clone()]);
                let role = role(&attributes);
                open[from..].iter_mut().for_each(|run| run.role = role.clone());
                open[from..].iter_mut().take(1).for_each(|run| run.after_markup = true);
            }
            done.append(&mut open);
            (run.span.start, run.after_markup) = (braces.end, true);
        }
        open.push(run);
    }
    done.append(&mut open);
    done
}

/// The first `]{…}` in a run that holds attributes.
fn next_braces(text: &str, run: &Run) -> Option<(Range<usize>, Attributes)> {
    let own = Some(&text[run.span.clone()]).filter(|_| run.role != Role::Opaque)?;
    own.match_indices("]{").find_map(|(at, _)| {
        let rest = &own[at + 2..];
        let inside = &rest[..rest.find(['{', '}']).filter(|&end| rest[end..].starts_with('}'))?];
        let start = run.span.start + at;
        Some((start..start + inside.len() + 3, Attributes::parse(inside).ok()?))
    })
}

fn role(attributes: &Attributes) -> Role {
    if attributes.classes.iter().any(|class| is_exemption(class)) {
        return Role::Opaque;
    }
    let marking = Marking {
        kind: attributes.classes.first().cloned(),
        hints: attributes.all("hint"),
        id: attributes.last("target"),
    };
    Role::Marked(Box::new(marking))
}

/// A paragraph's parts: each with its runs and, if it is a prerequisite line, its bytes.
pub fn split_prerequisites(
    text: &str,
    mut runs: Vec<Run>,
    end: usize,
    labels: &[String],
) -> Vec<(Vec<Run>, Option<Range<usize>>)> {
    let Some((label, after)) =
        (0..runs.len()).find_map(|at| Some((at, label_end(text, &runs, at, labels)?)))
    else {
        return vec![(runs, None)];
    };
    let place = cut(&mut runs, after);
    let mut line = runs.split_off(place);
    runs.truncate(label);
    let next_label =
        (1..line.len()).find(|&at| line[at].role == Role::Label || is_hard_break(text, &line[at]));
    let rest = line.split_off(next_label.unwrap_or(line.len()));
    let end = rest.first().and(line.last()).map_or(end, |last| last.span.end);
    // The label's closing markup and colon come before the first space.
    let gap = text[after..end.max(after)].trim_start_matches(['*', '_']);
    let start = end.max(after) - gap.strip_prefix(':').unwrap_or(gap).len();
    let place = cut(&mut line, start);
    line.drain(..place);
    vec![(runs, None), (line, Some(start..end.max(start))), (rest, None)]
}

pub fn ends_line(text: &str, run: &Run) -> bool {
    text[run.span.clone()].ends_with(['\n', '\r'])
}

fn is_hard_break(text: &str, run: &Run) -> bool {
    run.role == Role::Opaque && ends_line(text, run)
}

/// Where a prerequisite label that begins at this run ends. It is bold, or has a colon and begins
/// a line.
fn label_end(text: &str, runs: &[Run], at: usize, labels: &[String]) -> Option<usize> {
    let run = &runs[at];
    let own = &text[run.span.clone()];
    let begins_line = at == 0 || ends_line(text, &runs[at - 1]);
    let length = match run.role {
        Role::Label => own.find(':').map_or(own.len(), |colon| colon + 1),
        Role::Prose if begins_line => {
            match own.bytes().take(LONGEST_LABEL).position(|byte| byte == b':') {
                Some(colon) => colon + 1,
                None => Some(own.len()).filter(|_| run.italic)?,
            }
        }
        _ => return None,
    };
    (length <= LONGEST_LABEL && labels.contains(&key(&own[..length])))
        .then_some(run.span.start + length)
}
