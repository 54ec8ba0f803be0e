//! Showing replies on a terminal: wrapping, styles, paging, pauses and the status line.
//!
//! The status line is part of the prompt, and is taken away once a line has been entered. One that
//! was fixed to the top of the window would cost the player their scrollback.

use std::io::{self, Write};

use console::{Key, Term, measure_text_width, truncate_str};
use truename_world::{Game, Reply};

use super::tell_the_author;

/// Longer lines are tiring to read, however wide the window.
const WIDEST: usize = 100;
const NARROWEST: usize = 20;
/// A page leaves room for the line that was typed, the status line and the prompt.
const ROWS_KEPT: usize = 3;
const PROMPT: &str = "> ";

/// The window's columns and rows.
fn size() -> (usize, usize) {
    terminal_size::terminal_size().map_or((80, 24), |(wide, high)| (wide.0.into(), high.0.into()))
}

/// A terminal that cannot move its cursor gets no status line and no paging.
fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The text, without its codes if the user wants no colour.
fn as_wanted(text: &str) -> String {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).to_string(),
        _ => text.to_owned(),
    }
}

/// Each line of a reply, and whether it is followed by a pause.
fn lines(reply: &Reply) -> Vec<(String, bool)> {
    let mut lines: Vec<(String, bool)> = Vec::new();
    for passage in &reply.passages {
        if passage.is_heading && lines.last().is_some_and(|(line, _)| !line.is_empty()) {
            lines.push((String::new(), false));
        }
        let wrapped = passage.for_a_terminal().wrapped(size().0.clamp(NARROWEST, WIDEST));
        lines.extend(wrapped.iter().map(|line| (as_wanted(line), false)));
        if let Some((_, pauses)) = lines.last_mut() {
            *pauses = passage.pauses;
        }
    }
    lines
}

/// A whole reply, with a blank line after it, for when it comes while a line is being typed.
pub fn laid_out(reply: &Reply) -> String {
    lines(reply).into_iter().map(|(line, _)| line + "\n").collect::<String>() + "\n"
}

/// Writes a reply a page at a time, with a blank line after it.
pub fn show(reply: &Reply) -> io::Result<()> {
    tell_the_author(reply);
    let page = size().1.saturating_sub(ROWS_KEPT).max(ROWS_KEPT);
    let (mut output, mut unread, mut may_wait) = (io::stdout().lock(), 0, !is_dumb());
    for (line, pauses) in lines(reply) {
        if may_wait && unread >= page {
            (may_wait, unread) = (wait_for_key("[More]")?, 0);
        }
        writeln!(output, "{line}")?;
        unread += 1;
        if may_wait && pauses {
            (may_wait, unread) = (wait_for_key("[Press a key]")?, 0);
        }
    }
    writeln!(output)
}

/// False if the player wants the rest at once.
fn wait_for_key(notice: &str) -> io::Result<bool> {
    let terminal = Term::stdout();
    // A style that the page ended in the middle of goes on afterwards, so this sets none.
    terminal.write_str(notice)?;
    let key = terminal.read_key_raw();
    terminal.clear_line()?;
    Ok(!matches!(key, Err(_) | Ok(Key::Escape | Key::CtrlC | Key::Char('q'))))
}

/// The status line, and under it the place to type.
pub fn prompt(game: &Game) -> String {
    if is_dumb() {
        return PROMPT.to_owned();
    }
    let status = game.status(game.player());
    let room =
        status.room.map_or("Darkness".to_owned(), |(name, _)| crate::failure::printable(&name));
    // The last column is left free, since some terminals wrap on reaching it.
    let width = size().0.min(WIDEST + 1).saturating_sub(3);
    // The room keeps at least a third of the line.
    let right = truncate_str(&status.line, width * 2 / 3, "…");
    let left = truncate_str(&room, width.saturating_sub(measure_text_width(&right) + 1), "…");
    let gap =
        " ".repeat(width.saturating_sub(measure_text_width(&left) + measure_text_width(&right)));
    as_wanted(&format!("\x1b[7m {left}{gap}{right} \x1b[0m\n{PROMPT}"))
}

/// Deletes the status line from above what has just been entered, if anything was.
pub fn remove_status_line(typed: Option<&str>) -> io::Result<()> {
    // After an interruption, there is no knowing how much had been typed.
    let Some(typed) = typed else { return Ok(()) };
    let (columns, window_rows) = size();
    let entered = format!("{PROMPT}{typed}");
    let rows: usize =
        entered.split('\n').map(|line| measure_text_width(line) / columns.max(1) + 1).sum();
    if is_dumb() || rows + 1 >= window_rows {
        return Ok(());
    }
    let mut output = io::stdout();
    // Up to the status line, delete it, and down again.
    write!(output, "\x1b[{}A\x1b[M\x1b[{rows}B", rows + 1)?;
    output.flush()
}
