//! What cannot be settled until every script has run. So one script may name what a later one declares.

use std::collections::HashSet;

use truename::command::{Command, CommandSet};
use truename::names::Diagnostic;

use super::hooks::VerbHook;
use super::misspellings::{Suggestions, command_names};
use crate::engine::{Effect, Game};

/// The set that holds the commands declared outside any set.
pub(super) const GAME_SET: &str = "game";
/// Above the stock verbs, and below any set that a script declares without a priority.
const GAME_PRIORITY: i32 = -50;

#[derive(Default)]
pub(super) struct Pending {
    /// The commands outside any set, and their rules.
    pub game_set: Option<CommandSet<Effect>>,
    /// Every command so far, for `extends`.
    pub commands: Vec<Command<Effect>>,
    pub hooks: Vec<VerbHook>,
    /// Names that some script must declare, each with the error if none does.
    pub wanted: Vec<(Wanted, String, Diagnostic)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Command,
    Set,
    Menu,
}

impl Pending {
    /// The last command that was declared with this name.
    pub(super) fn command(&self, name: &str) -> Option<&Command<Effect>> {
        self.commands.iter().rev().find(|command| command.names().iter().any(|own| own == name))
    }

    pub(super) fn take_game_set(&mut self) -> CommandSet<Effect> {
        self.game_set.take().unwrap_or_else(|| CommandSet::new(GAME_SET).priority(GAME_PRIORITY))
    }

    /// Gives it all to the game. Returns an error for each name that was wanted and never declared.
    pub(super) fn finish(self, game: &mut Game) -> Vec<Diagnostic> {
        if let Some(set) = self.game_set {
            game.declare_standing(set, None);
        }
        for hook in self.hooks {
            hook.add_to(game);
        }
        let (mut errors, mut suggestions) = (Vec::new(), Suggestions::default());
        for sort in [Wanted::Command, Wanted::Set, Wanted::Menu] {
            let known: Vec<&str> = match sort {
                Wanted::Command => command_names(game).collect(),
                // Each room's exits become a set only in play.
                Wanted::Set => game.sets().map(CommandSet::name).chain(["exits"]).collect(),
                Wanted::Menu => game.menu_names().collect(),
            };
            let lookup: HashSet<&str> = known.iter().copied().collect();
            for (wanted, name, error) in &self.wanted {
                if *wanted == sort && !lookup.contains(name.as_str()) {
                    errors.push(suggestions.add(error.clone(), name, known.iter().copied()));
                }
            }
        }
        errors
    }
}
