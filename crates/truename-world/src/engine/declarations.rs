//! All that a world's scripts or its host have declared. Loading the files again replaces it.

use std::collections::BTreeMap;
use std::rc::Rc;

use truename::command::{CommandSet, Outcome, When};
use truename::names::Name;

use super::composing::FieldFunction;
use super::hooks::{Hook, Hooks};
use super::sets::Sets;
use super::timers::DeclaredTimer;
use super::{Delay, Effect, Game, Menu, Passage, Target, Trigger, Turn};
use crate::state::ThingId;

pub(super) struct Declarations {
    pub sets: Sets,
    pub hooks: Hooks,
    pub timers: BTreeMap<Rc<str>, Rc<DeclaredTimer>>,
    pub menus: BTreeMap<String, Rc<Menu>>,
    pub help_topics: Rc<[HelpTopic]>,
    /// By the names of the fields that they fill.
    pub functions: BTreeMap<String, FieldFunction>,
    /// If not, a message that is known by its id need not be searched for any.
    pub has_markup_in_wording: bool,
}

/// A page that `help` can show.
pub(crate) struct HelpTopic {
    pub name: Name,
    pub passages: Vec<Passage>,
}

impl Declarations {
    pub(super) fn new(stock: [CommandSet<Effect>; 2]) -> Self {
        Self {
            sets: Sets::new(stock),
            hooks: Hooks::default(),
            timers: BTreeMap::new(),
            menus: BTreeMap::new(),
            help_topics: Rc::default(),
            functions: BTreeMap::new(),
            has_markup_in_wording: false,
        }
    }
}

impl Game {
    /// Makes a command set known by its name, in place of any other of that name.
    /// [`State::add_set`](crate::State::add_set) and [`State::lend`](crate::State::lend) put it in
    /// force. Stock verbs give up any aliases that it uses for other commands.
    pub fn declare(&mut self, set: CommandSet<Effect>) {
        self.declarations.sets.declare(set, None, false);
    }

    /// Declares a set that is in force for every actor of whom `condition`
    /// [holds](crate::State::holds).
    pub fn declare_standing(&mut self, set: CommandSet<Effect>, condition: Option<String>) {
        self.declarations.sets.declare(set, condition, true);
    }

    /// Declares a set that things lend from the start, while `condition` holds of the lender.
    pub fn declare_lent(
        &mut self,
        set: CommandSet<Effect>,
        lenders: &[Target],
        when: When,
        condition: Option<String>,
    ) {
        for lender in lenders {
            match lender {
                Target::Anything => {}
                Target::Thing(thing) => self.state.define_lending(*thing, set.name(), when),
                Target::Kind(kind) => self.state.define_lending_of_kind(kind, set.name(), when),
            }
        }
        self.declarations.sets.declare(set, condition, false);
    }

    /// Declares a set that players have even in a menu, and that other characters never have.
    pub(crate) fn declare_out_of_world(&mut self, set: CommandSet<Effect>) {
        self.declarations.sets.add_out_of_world(set);
    }

    /// Makes a timer known by its name, for [`Turn::start_timer`]. It runs once each time that it
    /// is started.
    pub fn declare_timer(&mut self, name: &str, effect: Effect) {
        self.add_timer(name, DeclaredTimer::new(effect, None, Vec::new()));
    }

    /// Declares a timer that, once started, runs again and again until it is stopped or its subject
    /// is destroyed. One that counts seconds starts by itself for each thing that it is `on`,
    /// including those that are made later.
    pub fn declare_repeating_timer(
        &mut self,
        name: &str,
        period: Delay,
        on: &[Target],
        effect: Effect,
    ) {
        self.add_timer(name, DeclaredTimer::new(effect, Some(period), on.to_vec()));
    }

    fn add_timer(&mut self, name: &str, timer: DeclaredTimer) {
        self.declarations.timers.insert(name.into(), Rc::new(timer));
        self.state.requeue_timers();
    }

    /// Adds a hook. It is given the thing that it is on.
    pub fn on(
        &mut self,
        trigger: Trigger,
        target: Target,
        hook: impl Fn(&mut Turn<'_>, Option<ThingId>) -> Option<Outcome> + 'static,
    ) {
        self.on_from(String::new(), trigger, target, hook);
    }

    /// The same, with where it is written, for the trace.
    pub(crate) fn on_from(
        &mut self,
        source: String,
        trigger: Trigger,
        target: Target,
        run: impl Fn(&mut Turn<'_>, Option<ThingId>) -> Option<Outcome> + 'static,
    ) {
        match (&trigger, &target) {
            (Trigger::Early(key), Target::Thing(thing)) => {
                self.state.add_heeding_thing(*thing, key)
            }
            (Trigger::Early(key), Target::Kind(kind)) => self.state.add_heeding_kind(kind, key),
            _ => {}
        }
        self.declarations.hooks.add(trigger, target, Rc::new(Hook { source, run: Box::new(run) }));
    }

    /// The declared set with this name.
    pub fn set(&self, name: &str) -> Option<&CommandSet<Effect>> {
        self.declarations.sets.get(name)
    }

    /// Every set that could be in force: the stock ones, then those declared.
    pub fn sets(&self) -> impl DoubleEndedIterator<Item = &CommandSet<Effect>> {
        self.declarations.sets.all()
    }

    /// Has each declared command that covers one of these read its line in the same way.
    pub(crate) fn inherit_syntax_from(&mut self, covered: &CommandSet<Effect>) {
        self.declarations.sets.inherit_syntax_from(covered);
    }

    pub(crate) fn clashes_with_exit(&self, word: &str) -> bool {
        self.declarations.sets.clashes_with_exit(word)
    }

    pub(crate) fn declare_help_topics(&mut self, topics: Vec<HelpTopic>) {
        self.declarations.help_topics = topics.into();
    }

    pub(crate) fn help_topics(&self) -> Rc<[HelpTopic]> {
        Rc::clone(&self.declarations.help_topics)
    }

    /// The condition without which a declared set is not in force.
    pub(crate) fn condition_of(&self, set: &str) -> Option<&str> {
        self.declarations.sets.condition(set)
    }

    pub(crate) fn menu_names(&self) -> impl Iterator<Item = &str> {
        self.declarations.menus.keys().map(String::as_str)
    }

    pub(crate) fn declared_timer(&self, name: &str) -> Option<&DeclaredTimer> {
        self.declarations.timers.get(name).map(Rc::as_ref)
    }
}
