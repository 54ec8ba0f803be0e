//! Menus: command sets that replace all others while they are open.

use std::rc::Rc;

use truename::command::{Command, CommandSet, Outcome, SystemCommand};

use super::prompt::option_line;
use super::{Effect, Game, Message, Turn, mentions};
use crate::state::ThingId;

/// Sets a menu's set apart from others among an actor's.
const PREFIX: &str = "menu ";

/// Numbered options, of which the player must choose one.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// What is said above the options when it opens.
    pub prompt: Option<Effect>,
    /// The options, in order.
    pub options: Vec<MenuOption>,
}

/// One option of a [`Menu`].
#[derive(Clone, Debug)]
pub struct MenuOption {
    /// What the list shows.
    pub text: String,
    /// Words that choose it, as its number does.
    pub keys: Vec<String>,
    /// A condition on the actor, without which it is not offered.
    pub condition: Option<String>,
    /// What it does. Unless it closes the menu or opens another, the options are shown again.
    pub effect: Effect,
}

impl Menu {
    fn offered<'m>(&'m self, turn: &Turn<'_>) -> Vec<&'m MenuOption> {
        let holds = |condition: &String| turn.holds(condition, turn.actor(), turn.actor());
        self.options.iter().filter(|option| option.condition.as_ref().is_none_or(holds)).collect()
    }
}

pub(super) fn is_a_menu(set: &str) -> bool {
    set.starts_with(PREFIX)
}

impl Game {
    pub(crate) fn is_in_a_menu(&self, actor: ThingId) -> bool {
        self.state.sets(actor).any(is_a_menu)
    }

    /// Has the first command of the next line run as if no menu were open. The menu is shown after it.
    pub(crate) fn reach_under_menus(&mut self) {
        (self.progress.is_under_menus, self.progress.shows_menu) = (true, true);
    }

    /// Shows an actor who has been away where they are and, if they are in a menu, what it last
    /// asked. It changes nothing.
    pub(crate) fn reorient(&mut self, actor: ThingId) {
        if !self.is_in_a_menu(actor) {
            return self.look_around(actor);
        }
        self.progress.is_under_menus = true;
        self.look_around(actor);
        self.progress.is_under_menus = false;
        let before = self.state.mark();
        self.run_event(actor, |turn| {
            if let Some(prompt) = turn.topmost_menu().and_then(|menu| menu.prompt.clone()) {
                prompt.run(turn);
            }
        });
        self.state.roll_back(before);
    }

    /// Makes a menu known by its name, for [`Turn::open_menu`].
    #[doc(hidden)]
    pub fn declare_menu(&mut self, name: &str, menu: Menu) {
        let menu = Rc::new(menu);
        let choosing = |pick: Box<dyn Fn(&Turn<'_>) -> Option<Effect>>| {
            Effect::new(move |turn| {
                turn.take_no_time();
                let outcome = match pick(turn) {
                    Some(effect) => effect.0(turn),
                    None if turn.call().text().is_empty() && turn.call().command().is_system() => {
                        Outcome::Done
                    }
                    None => turn.refuse("menu-unknown"),
                };
                turn.game.progress.shows_menu = true;
                outcome
            })
        };
        let mut set = CommandSet::menu(format!("{PREFIX}{name}"));
        for (index, option) in menu.options.iter().enumerate() {
            let numbered = Rc::clone(&menu);
            let by_number = move |turn: &Turn<'_>| {
                numbered.offered(turn).get(index).map(|option| option.effect.clone())
            };
            set = set
                .with(Command::new(&(index + 1).to_string()).runs(choosing(Box::new(by_number))));
            if let Some((key, aliases)) = option.keys.split_first() {
                let effect = option.effect.clone();
                let command = Command::new(key)
                    .aliases(aliases)
                    .runs(choosing(Box::new(move |_| Some(effect.clone()))));
                set = set.with(option.condition.iter().fold(command, Command::lock));
            }
        }
        let worded = Rc::clone(&menu);
        let by_words = move |turn: &Turn<'_>| {
            let offered = worded.offered(turn);
            let typed = turn.call().text();
            let is_meant = |option: &&&MenuOption| {
                mentions(&option.text, typed).is_some()
                    || option.keys.iter().any(|key| mentions(typed, key).is_some())
            };
            let [only] = offered.iter().filter(is_meant).collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(only.effect.clone())
        };
        set = set.with(Command::system(SystemCommand::NoMatch).runs(choosing(Box::new(by_words))));
        self.declare(
            set.with(Command::system(SystemCommand::NoInput).runs(choosing(Box::new(|_| None)))),
        );
        self.declarations.menus.insert(name.to_owned(), menu);
    }
}

impl Turn<'_> {
    /// Opens a [declared](Game::declare_menu) menu for the actor, over any that is open. Returns
    /// false if there is none of that name.
    #[doc(hidden)]
    pub fn open_menu(&mut self, name: &str) -> bool {
        let Some(menu) = self.game.declarations.menus.get(name).cloned() else { return false };
        let actor = self.actor();
        self.add_set(actor, &format!("{PREFIX}{name}"));
        menu.prompt.iter().for_each(|prompt| {
            prompt.0(self);
        });
        self.game.progress.shows_menu = true;
        true
    }

    /// Closes the actor's topmost menu.
    #[doc(hidden)]
    pub fn close_menu(&mut self) {
        let actor = self.actor();
        if let Some(set) = self.open_menu_name().map(|name| format!("{PREFIX}{name}")) {
            self.remove_set(actor, &set);
        }
    }

    fn open_menu_name(&self) -> Option<&str> {
        let names = self.sets(self.actor()).filter_map(|set| set.strip_prefix(PREFIX));
        names.filter(|name| self.game.declarations.menus.contains_key(*name)).last()
    }

    fn topmost_menu(&self) -> Option<Rc<Menu>> {
        self.game.declarations.menus.get(self.open_menu_name()?).cloned()
    }

    /// Lists the options of the open menu, and returns them. One with none to offer closes, so that
    /// nobody is trapped.
    pub(super) fn show_menu(&mut self) -> Vec<String> {
        while let Some(menu) = self.topmost_menu() {
            let texts: Vec<String> =
                menu.offered(self).iter().map(|option| option.text.clone()).collect();
            for (text, number) in texts.iter().zip(1..) {
                self.tell(Message::verbatim(option_line(number, text)));
            }
            if !texts.is_empty() {
                return texts;
            }
            self.close_menu();
        }
        Vec::new()
    }
}
