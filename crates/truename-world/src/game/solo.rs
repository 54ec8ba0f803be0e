//! Playing alone: `save`, `restore`, `undo` and `restart`.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use truename::command::{Command, CommandSet, Syntax, clean};
use truename::names::{fold, join_list};

use super::{Effect, Game, LineOutcome, Message, Request};
use crate::state::Mark;

/// `undo` goes back this many lines.
const MOST_UNDONE: usize = 1000;
const EXTENSION: &str = "save";
/// The name of a save when the player gives none.
const USUAL_NAME: &str = "game";

/// Where a lone player's saves go.
#[derive(Clone, Debug)]
pub struct Saves {
    /// The folder for saves that are given only a name.
    pub folder: PathBuf,
    /// Whether the player may give a path of their own instead.
    pub anywhere: bool,
}

#[derive(Debug)]
pub(super) struct Solo {
    pub saves: Saves,
    /// Each line that changed something, and the moment before it.
    history: VecDeque<(Mark, String)>,
    /// The line in progress, and the moment before it.
    current: Option<(Mark, String)>,
    /// What a "yes" would do.
    pub confirming: Option<Request>,
    /// Files that hold this playthrough, which it may therefore overwrite unasked.
    pub own_files: HashSet<PathBuf>,
}

pub(super) fn commands() -> CommandSet<Effect> {
    let asking = |request: Request| Effect::new(move |turn| turn.request(request.clone()));
    let with_file = |request: fn(PathBuf) -> Request| {
        Effect::new(move |turn| {
            let path = turn.game.solo.as_ref().and_then(|solo| solo.saves.path(turn.call().text()));
            match path {
                Some(path) => turn.request(request(path)),
                None => turn.refuse("save-bad-name"),
            }
        })
    };
    let commands = [
        Command::new("save")
            .syntax(Syntax::Text)
            .runs(with_file(Request::Save))
            .help("Save the game, under a name or at a path if you give one."),
        Command::new("load")
            .runs(with_file(Request::Restore))
            .help("Go back to the usual saved game."),
        Command::new("restore")
            .aliases(["load game"])
            .syntax(Syntax::Text)
            .runs(with_file(Request::Restore))
            .help("Go back to a saved game."),
        Command::new("undo")
            .runs(asking(Request::Undo))
            .help("Take back the last line that changed anything."),
        Command::new("restart")
            .aliases(["start over"])
            .runs(asking(Request::Restart))
            .help("Start again from the beginning."),
    ];
    commands
        .into_iter()
        .map(|command| command.exact().category("The game"))
        .fold(CommandSet::new("saving"), CommandSet::with)
}

impl Saves {
    /// The file that a player means: a path if it has a slash or our extension, and otherwise a name.
    fn path(&self, typed: &str) -> Option<PathBuf> {
        let typed = typed.trim_matches(['"', '\'']);
        if typed.contains(['/', '\\'])
            || Path::new(typed).extension().is_some_and(|own| own == EXTENSION)
        {
            let home =
                typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
            return self.anywhere.then(|| home.unwrap_or_else(|| typed.into()));
        }
        let name = fold(typed.trim_end_matches(['.', '!']))
            .split_whitespace()
            .collect::<Vec<_>>()
            .join("-");
        let is_plain = name.len() <= 100
            && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        is_plain.then(|| {
            self.folder
                .join(format!("{}.{EXTENSION}", if name.is_empty() { USUAL_NAME } else { &name }))
        })
    }

    fn names(&self) -> Vec<String> {
        let paths = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let saves = paths.filter(|path| path.extension().is_some_and(|own| own == EXTENSION));
        let mut names: Vec<String> =
            saves.filter_map(|path| Some(format!("\"{}\"", path.file_stem()?.display()))).collect();
        names.sort();
        names
    }

    /// A file as the player should see it. A confined player never sees a path.
    pub(super) fn show(&self, path: &Path) -> String {
        if self.anywhere {
            path.display().to_string()
        } else {
            path.file_name().unwrap_or_default().display().to_string()
        }
    }
}

impl Game {
    /// Gives the player `save`, `restore`, `undo` and `restart`.
    pub fn play_alone(&mut self, saves: Saves) {
        self.rules.sets.add_out_of_world(commands());
        self.solo = Some(Solo {
            saves,
            history: VecDeque::new(),
            current: None,
            confirming: None,
            own_files: HashSet::new(),
        });
    }

    /// Runs one line's worth of play, as one step for `undo`.
    pub(super) fn undoably(&mut self, line: &str, play: impl FnOnce(&mut Self)) {
        let mark = self.state.mark();
        if let Some(solo) = &mut self.solo {
            solo.current = Some((mark, clean(&line[..line.floor_char_boundary(200)])));
        }
        play(self);
        let Some(solo) = &mut self.solo else { return };
        if let Some(line) = solo.current.take().filter(|(mark, _)| *mark != self.state.mark()) {
            solo.history.push_back(line);
            if solo.history.len() > MOST_UNDONE {
                solo.history.pop_front();
                self.state.commit(solo.history[0].0);
            }
        }
    }

    pub(super) fn save_for_the_player(&mut self, path: &Path) -> bool {
        let saved = self.save(path);
        let Some(solo) = &mut self.solo else { return false };
        let file = solo.saves.show(path);
        match &saved {
            Ok(()) => {
                solo.own_files.insert(path.to_owned());
                self.remark(Message::new("save").value("file", file), LineOutcome::Done);
            }
            Err(error) => self.remark(
                Message::new("save-failed")
                    .value("file", file)
                    .value("reason", error.cause.to_string()),
                LineOutcome::Refused,
            ),
        }
        saved.is_ok()
    }

    pub(super) fn restore_for_the_player(&mut self, path: &Path) {
        let restored = self.restore(path);
        let Some(solo) = &mut self.solo else { return };
        let file = solo.saves.show(path);
        match restored {
            Ok(gone) => {
                solo.own_files = HashSet::from([path.to_owned()]);
                self.remark(Message::new("restore").value("file", file), LineOutcome::Done);
                self.report_gone(&gone);
                self.reorient(self.player());
            }
            Err(_) if !path.exists() => {
                let names = solo.saves.names();
                let id = if names.is_empty() { "restore-none" } else { "restore-others" };
                self.remark(
                    Message::new(id).value("file", file).value("names", join_list(&names, "and")),
                    LineOutcome::Refused,
                );
            }
            Err(error) => self.remark(
                Message::new("restore-failed")
                    .value("file", file)
                    .value("reason", error.cause.to_string()),
                LineOutcome::Refused,
            ),
        }
    }

    /// Takes back this line so far or, if that has changed nothing, the last that did.
    pub(super) fn undo(&mut self) -> bool {
        let Some(solo) = &mut self.solo else { return false };
        let so_far = solo.current.clone().filter(|(mark, _)| *mark != self.state.mark());
        let Some((mark, line)) = so_far.or_else(|| solo.history.pop_back()) else {
            self.remark("undo-nothing", LineOutcome::Refused);
            return false;
        };
        self.state.roll_back(mark);
        solo.current.iter_mut().for_each(|current| current.0 = mark);
        self.saved_at.take_if(|saved| *saved > mark);
        self.remark(Message::new("undo").value("line", line), LineOutcome::Done);
        self.line.shows_menu = true;
        true
    }

    /// Forgets what belonged to the state that has just been replaced.
    pub(super) fn start_afresh(&mut self) {
        self.sessions.clear();
        self.line.reader = None;
        self.reply.renumbered = true;
        self.forget_history();
    }

    pub(super) fn forget_history(&mut self) {
        self.state.commit(self.state.mark());
        if let Some(solo) = &mut self.solo {
            (solo.current, solo.confirming) = (None, None);
            solo.history.clear();
        }
    }
}
