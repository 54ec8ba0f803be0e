//! Menus: command sets that replace all others while they are open.
//!
//! A menu's set has a command for each number, one for each option's keys, and stand-ins for the
//! parser's "no such command" and "nothing typed". With the options `Buy a rope.` and `Leave.`,
//! both `1` and `rope` choose the first, and `dance` is refused. To open a menu is to give the
//! actor its set, so the open menus are saved and undone as any given set is.

use std::rc::Rc;

use truename::command::{Command, CommandSet, Outcome, SystemCommand};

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
        self.options.iter().filter(|option| option.is_offered(turn)).collect()
    }

    /// The offered option that some loose words mean, if just one does.
    fn option_meant<'m>(&'m self, turn: &Turn<'_>, typed: &str) -> Option<&'m MenuOption> {
        let mut meant = self.offered(turn);
        meant.retain(|option| option.answers_to(typed));
        match meant[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

impl MenuOption {
    fn is_offered(&self, turn: &Turn<'_>) -> bool {
        let actor = turn.actor();
        self.condition.as_ref().is_none_or(|condition| turn.holds(condition, actor, actor))
    }

    /// Whether its text has all that was typed, or what was typed has one of its keys.
    fn answers_to(&self, typed: &str) -> bool {
        mentions(&self.text, typed).is_some()
            || self.keys.iter().any(|key| mentions(typed, key).is_some())
    }

    /// The command for its keys, if it has any.
    fn command(&self) -> Option<Command<Effect>> {
        let (key, aliases) = self.keys.split_first()?;
        let effect = self.effect.clone();
        let command = Command::new(key)
            .aliases(aliases)
            .runs(Effect::new(move |turn| choose(turn, Some(&effect))));
        Some(match &self.condition {
            Some(condition) => command.lock(condition),
            None => command,
        })
    }
}

pub(super) fn is_a_menu(set: &str) -> bool {
    set.starts_with(PREFIX)
}

/// An option as a menu lists it.
pub(super) fn option_line(number: usize, text: &str) -> String {
    format!("  {number}. {text}")
}

fn set_name(menu: &str) -> String {
    format!("{PREFIX}{menu}")
}

fn set_for(name: &str, menu: &Rc<Menu>) -> CommandSet<Effect> {
    let mut set = CommandSet::menu(set_name(name));
    for (index, option) in menu.options.iter().enumerate() {
        // Numbers go by what is offered at the time, and not by what was declared.
        let menu = Rc::clone(menu);
        let by_number = Effect::new(move |turn| {
            let option = menu.offered(turn).get(index).copied();
            choose(turn, option.map(|option| &option.effect))
        });
        set = set.with(Command::new(&(index + 1).to_string()).runs(by_number));
        if let Some(command) = option.command() {
            set = set.with(command);
        }
    }
    let menu = Rc::clone(menu);
    let by_words = Effect::new(move |turn| {
        let option = menu.option_meant(turn, turn.call().text());
        choose(turn, option.map(|option| &option.effect))
    });
    set.with(Command::system(SystemCommand::NoMatch).runs(by_words))
        .with(Command::system(SystemCommand::NoInput).runs(Effect::new(|turn| choose(turn, None))))
}

/// Runs an option's effect, or says that there is no such option. An empty line only shows the
/// menu.
fn choose(turn: &mut Turn<'_>, effect: Option<&Effect>) -> Outcome {
    turn.take_no_time();
    let call = turn.call();
    let outcome = match effect {
        Some(effect) => effect.run(turn),
        None if call.text().is_empty() && call.command().is_system() => Outcome::Done,
        None => turn.refuse("menu-unknown"),
    };
    turn.game.show_any_menu();
    outcome
}

impl Game {
    pub(crate) fn is_in_a_menu(&self, actor: ThingId) -> bool {
        self.state.sets(actor).any(is_a_menu)
    }

    /// Has the first command of the next line run as if no menu were open. The menu is shown after
    /// it.
    pub(crate) fn bypass_menus(&mut self) {
        (self.progress.is_under_menus, self.progress.shows_menu) = (true, true);
    }

    /// Shows an actor who has been away where they are and, if they are in a menu, what it last
    /// asked. It changes nothing.
    pub(crate) fn show_surroundings(&mut self, actor: ThingId) {
        if !self.is_in_a_menu(actor) {
            return self.look_around(actor);
        }
        self.progress.is_under_menus = true;
        self.look_around(actor);
        self.progress.is_under_menus = false;
        let before = self.state.mark();
        self.run_event(actor, |turn| {
            if let Some(menu) = turn.topmost_menu()
                && let Some(prompt) = &menu.prompt
            {
                prompt.run(turn);
            }
        });
        self.state.roll_back(before);
    }

    /// Makes a menu known by its name, for [`Turn::open_menu`].
    #[doc(hidden)]
    pub fn declare_menu(&mut self, name: &str, menu: Menu) {
        let menu = Rc::new(menu);
        self.declare(set_for(name, &menu));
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
        self.add_set(actor, &set_name(name));
        if let Some(prompt) = &menu.prompt {
            prompt.run(self);
        }
        self.game.show_any_menu();
        true
    }

    /// Closes the actor's topmost menu.
    #[doc(hidden)]
    pub fn close_menu(&mut self) {
        let actor = self.actor();
        if let Some(set) = self.topmost_menu_name().map(set_name) {
            self.remove_set(actor, &set);
        }
    }

    /// A save may have a menu open that no script declares any more, and that is passed over.
    fn topmost_menu_name(&self) -> Option<&str> {
        let names = self.sets(self.actor()).filter_map(|set| set.strip_prefix(PREFIX));
        names.filter(|name| self.game.declarations.menus.contains_key(*name)).last()
    }

    fn topmost_menu(&self) -> Option<Rc<Menu>> {
        self.game.declarations.menus.get(self.topmost_menu_name()?).cloned()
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
