//! Playing on a terminal, with line editing, history and completion.
//!
//! The line editor has a thread of its own, so that the game can speak while a line is being typed.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{
    CompletionType, Config, Context, Editor, ExternalPrinter, Helper, highlight, hint, validate,
};
use truename::command::Completion;
use truename_world::Solo;

use super::screen::{self, show};
use crate::failure::Failure;

/// What the editor's thread wants of the game.
enum Request {
    Line(rustyline::Result<String>),
    Complete(String, Sender<Completion>),
}

struct Completions(Sender<Request>);

pub fn play(solo: &mut Solo) -> Result<(), Failure> {
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))
        .map_err(unreadable)?;
    let (requester, requests) = mpsc::channel();
    editor.set_helper(Some(Completions(requester.clone())));
    // A terminal that cannot be interrupted gets its messages with the next reply.
    let mut printer = editor.create_external_printer().ok();
    let (prompter, prompts) = mpsc::channel::<String>();
    let reader = std::thread::spawn(move || {
        for prompt in prompts {
            if requester.send(Request::Line(editor.readline(&prompt))).is_err() {
                break;
            }
        }
    });
    let result = play_lines(solo, &prompter, &requests, &mut printer);
    drop(prompter);
    reader.join().ok();
    result
}

fn play_lines(
    solo: &mut Solo,
    prompter: &Sender<String>,
    requests: &Receiver<Request>,
    printer: &mut Option<impl ExternalPrinter>,
) -> Result<(), Failure> {
    let mut reply = solo.opening();
    show(&reply)?;
    let mut clock = Instant::now();
    let mut is_leaving = false;
    while !reply.quit && prompter.send(screen::prompt(solo.game())).is_ok() {
        let line = wait_for_line(solo, requests, printer, &mut clock);
        screen::remove_status_line(line.as_deref().ok())?;
        let text = match line {
            Ok(text) => text,
            // The first Ctrl-C or Ctrl-D is a `quit`, which may ask. The second leaves at once.
            Err(ReadlineError::Eof | ReadlineError::Interrupted) if is_leaving => break,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                reply = solo.submit("quit", None, None);
                is_leaving = true;
                show(&reply)?;
                continue;
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(io::stdout(), "That line was not in UTF-8, so nothing was done.\n")?;
                continue;
            }
            Err(error) => return Err(unreadable(error)),
        };
        is_leaving = false;
        let overdue = solo.advance(std::mem::replace(&mut clock, Instant::now()).elapsed());
        if !overdue.passages.is_empty() {
            show(&overdue)?;
        }
        // A paste may hold several lines.
        for line in text.trim_end().split(['\n', '\r']) {
            reply = solo.play(line);
            show(&reply)?;
            if reply.quit {
                break;
            }
        }
    }
    Ok(())
}

/// Answers completions and runs timers until a line is finished.
fn wait_for_line(
    solo: &mut Solo,
    requests: &Receiver<Request>,
    printer: &mut Option<impl ExternalPrinter>,
    clock: &mut Instant,
) -> rustyline::Result<String> {
    loop {
        let due = match solo.game().next_timer() {
            Some(due) if printer.is_some() => due.saturating_sub(clock.elapsed()),
            _ => Duration::MAX,
        };
        match requests.recv_timeout(due) {
            Ok(Request::Line(line)) => return line,
            Ok(Request::Complete(line, answer)) => drop(answer.send(solo.complete(&line))),
            Err(RecvTimeoutError::Disconnected) => return Err(ReadlineError::Eof),
            Err(RecvTimeoutError::Timeout) => {
                let reply = solo.advance(std::mem::replace(clock, Instant::now()).elapsed());
                let notes = reply.notes.iter().map(|note| crate::failure::printable(note) + "\n");
                let text: String = notes.chain([screen::laid_out(&reply)]).collect();
                if !text.trim().is_empty()
                    && let Some(printer) = printer
                {
                    // If the editor has gone, its last line is already on its way.
                    printer.print(text).ok();
                }
            }
        }
    }
}

fn unreadable(error: ReadlineError) -> Failure {
    Failure::Message(format!("cannot read from the terminal: {error}"))
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (answerer, answer) = mpsc::channel();
        self.0.send(Request::Complete(line[..cursor].to_owned(), answerer)).ok();
        let completion = answer.recv().unwrap_or_default();
        let pair = |word: String| Pair { replacement: format!("{word} "), display: word };
        Ok((completion.start, completion.words.into_iter().map(pair).collect()))
    }
}

impl hint::Hinter for Completions {
    type Hint = String;
}

impl highlight::Highlighter for Completions {}

impl validate::Validator for Completions {}

impl Helper for Completions {}
