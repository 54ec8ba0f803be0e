//! Playing on a terminal, with line editing, history and completion.

use std::cell::RefCell;
use std::io::{self, Write};

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, highlight, hint, validate};
use truename_world::{Game, Reply};

use crate::failure::Failure;

/// Longer lines are tiring to read, however wide the window.
const WIDEST: usize = 100;

struct Completions<'g>(&'g RefCell<&'g mut Game>);

pub fn play(game: &mut Game) -> Result<(), Failure> {
    let player = game.player();
    let mut reply = game.opening(player);
    let game = RefCell::new(game);
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor =
        Editor::with_history(config.clone(), MemHistory::with_config(&config)).map_err(broken)?;
    editor.set_helper(Some(Completions(&game)));
    // A paste may hold several lines.
    let mut waiting: Vec<String> = Vec::new();
    loop {
        show(&reply)?;
        while waiting.is_empty() && !reply.quit {
            match editor.readline("> ") {
                Ok(text) => {
                    waiting = text.trim_end().split(['\n', '\r']).rev().map(str::to_owned).collect()
                }
                Err(ReadlineError::Interrupted) => {
                    writeln!(io::stdout(), "Type \"quit\" or press Ctrl-D to stop.\n")?
                }
                Err(ReadlineError::Eof) => return Ok(()),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    writeln!(io::stdout(), "That line was not in UTF-8, so nothing was done.\n")?;
                }
                Err(error) => return Err(broken(error)),
            }
        }
        let Some(line) = waiting.pop().filter(|_| !reply.quit) else { return Ok(()) };
        reply = game.borrow_mut().play(player, &line);
    }
}

fn broken(error: ReadlineError) -> Failure {
    Failure::Message(format!("cannot read from the terminal: {error}"))
}

fn show(reply: &Reply) -> io::Result<()> {
    let columns = terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0));
    let mut output = anstream::stdout().lock();
    for passage in &reply.passages {
        let (bold, plain) = if passage.is_heading { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
        for line in passage.text.split('\n') {
            let indent = &line[..line.len() - line.trim_start().len()];
            let hanging = if indent.is_empty() { String::new() } else { format!("{indent}    ") };
            let options =
                textwrap::Options::new(columns.clamp(20, WIDEST)).subsequent_indent(&hanging);
            writeln!(output, "{bold}{}{plain}", textwrap::fill(line, options))?;
        }
    }
    writeln!(output)
}

impl Completer for Completions<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let mut game = self.0.borrow_mut();
        let player = game.player();
        let completion = game.complete(player, &line[..cursor]);
        let pair = |word: String| Pair { replacement: format!("{word} "), display: word };
        Ok((completion.start, completion.words.into_iter().map(pair).collect()))
    }
}

impl hint::Hinter for Completions<'_> {
    type Hint = String;
}

impl highlight::Highlighter for Completions<'_> {}

impl validate::Validator for Completions<'_> {}

impl Helper for Completions<'_> {}
