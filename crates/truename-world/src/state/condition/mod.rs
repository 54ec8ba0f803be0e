//! Conditions: the one language in which files, scripts and slots say "if".
//!
//! 1. `syntax` reads the text into terms joined by `and`, `or` and `not`.
//! 2. `compile` settles what each word means in this world, or says what is wrong with it.
//! 3. `evaluate` asks the state.
//!
//! In `charges > 2 and not (lamp.on or Dodge)`, `charges` is a property of the thing that the
//! condition is written on, `on` is a flag of the lamp, and `Dodge` is an entry on the actor's
//! sheet.
//!
//! Sets, locks and texts name a condition by its text. Each text is compiled once: when the world
//! loads or, if a script puts it together in play, when it is first tested.

mod compile;
mod evaluate;
mod syntax;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use truename::command::{Flags, Test};
use truename::names::Diagnostic;

pub(super) use compile::Relation;

use super::{State, ThingId, Value};
use compile::{Condition, ConditionCompiler, ConditionMistake};
use evaluate::Evaluator;

/// A script may make up conditions without end, so no more than this many are remembered.
const MOST_FROM_PLAY: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Conditions {
    /// The properties that the files declare or a script sets. `None` if that is not known.
    declared: Option<BTreeSet<Rc<str>>>,
    loaded: FxHashMap<Box<str>, Rc<Condition>>,
    from_play: RefCell<HashMap<Box<str>, Rc<Condition>>>,
    /// By the numbers under which slots know them.
    slot_tests: Vec<Rc<Condition>>,
}

impl Conditions {
    fn is_known_to_be_declared(&self, name: &str) -> bool {
        self.declared.as_ref().is_some_and(|declared| declared.contains(name))
    }

    /// They may name made things, whose numbers a restore can change.
    pub(super) fn forget_those_from_play(&mut self) {
        self.from_play.get_mut().clear();
    }
}

impl State {
    /// Has [`load_condition`](Self::load_condition) refuse any property that is neither in the
    /// files nor among these.
    pub(crate) fn declare_properties(&mut self, mut names: BTreeSet<Rc<str>>) {
        for definition in self.definitions() {
            for (key, _) in &definition.properties {
                if !names.contains(key) {
                    names.insert(Rc::clone(key));
                }
            }
        }
        self.conditions.declared = Some(names);
    }

    /// Whether the files have this property on anything, or a script sets it.
    pub(crate) fn is_a_declared_property(&self, name: &str) -> bool {
        self.conditions.declared.as_ref().is_none_or(|declared| declared.contains(name))
    }

    pub(crate) fn declared_properties(&self) -> impl Iterator<Item = &str> {
        let names = self.conditions.declared.iter().flatten().map(AsRef::as_ref);
        names.filter(|name| !super::memos::is_a_memo(name))
    }

    /// Compiles a condition that a file or a script states. Returns its mistakes, as at `place`.
    pub(crate) fn load_condition(&mut self, text: &str, place: &Diagnostic) -> Vec<Diagnostic> {
        if self.conditions.loaded.contains_key(text) {
            return Vec::new();
        }
        match self.compile(text, false, place) {
            Ok(condition) => {
                self.conditions.loaded.insert(text.into(), Rc::new(condition));
                Vec::new()
            }
            Err(mistakes) => mistakes,
        }
    }

    /// The same for one of a slot's tests. Most need only flags, which the parser tests by itself.
    pub(crate) fn load_slot_test(
        &mut self,
        text: &str,
        place: &Diagnostic,
    ) -> Result<Test, Vec<Diagnostic>> {
        let condition = self.compile(text, true, place)?;
        if let Some(filter) = compile::as_filter(&condition) {
            return Ok(Test::Flags(filter));
        }
        self.conditions.slot_tests.push(Rc::new(condition));
        Ok(Test::Host(self.conditions.slot_tests.len() - 1))
    }

    fn compile(
        &self,
        text: &str,
        is_in_slot: bool,
        place: &Diagnostic,
    ) -> Result<Condition, Vec<Diagnostic>> {
        let declared = self.conditions.declared.as_ref();
        let placed =
            |ConditionMistake { message, help }| Diagnostic { message, help, ..place.clone() };
        let compiled = ConditionCompiler { state: self, declared, is_in_slot }.compile(text);
        compiled.map_err(|mistakes| mistakes.into_iter().map(placed).collect())
    }

    /// A text that was not seen at load may name any property, since a script may have made up
    /// both.
    fn compiled(&self, text: &str) -> Result<Rc<Condition>, String> {
        if let Some(known) = self.conditions.loaded.get(text) {
            return Ok(Rc::clone(known));
        }
        let mut from_play = self.conditions.from_play.borrow_mut();
        if let Some(known) = from_play.get(text) {
            return Ok(Rc::clone(known));
        }
        let compiled =
            ConditionCompiler { state: self, declared: None, is_in_slot: false }.compile(text);
        let condition = Rc::new(compiled.map_err(|mistakes| mistakes[0].to_string())?);
        if from_play.len() == MOST_FROM_PLAY {
            from_play.clear();
        }
        from_play.insert(text.into(), Rc::clone(&condition));
        Ok(condition)
    }

    /// Whether a condition such as `open and not lamp.on` holds of `subject`, as `actor` finds it.
    /// Text that is no condition never holds.
    pub fn holds(&self, condition: &str, subject: ThingId, actor: ThingId) -> bool {
        self.try_holds(condition, subject, actor).unwrap_or(false)
    }

    /// The same, or else why the text is no condition.
    pub(crate) fn try_holds(
        &self,
        condition: &str,
        subject: ThingId,
        actor: ThingId,
    ) -> Result<bool, String> {
        let evaluator = Evaluator { state: self, subject, actor, facts: self.thing(subject).flags };
        Ok(evaluator.holds(&*self.compiled(condition)?))
    }

    pub(super) fn passes_slot_test(
        &self,
        test: usize,
        actor: ThingId,
        subject: ThingId,
        facts: Flags,
    ) -> bool {
        let evaluator = Evaluator { state: self, subject, actor, facts };
        self.conditions.slot_tests.get(test).is_none_or(|condition| evaluator.holds(condition))
    }

    /// Text that may vary: either plain text, or a table from conditions to text, in which the
    /// first that holds is used or else `otherwise`.
    pub(crate) fn varying<'v>(
        &self,
        text: &'v Value,
        subject: ThingId,
        actor: ThingId,
    ) -> Option<&'v str> {
        const OTHERWISE: &str = "otherwise";
        let Value::Table(cases) = text else { return text.text() };
        for (condition, case) in cases.iter() {
            if **condition != *OTHERWISE && self.holds(condition, subject, actor) {
                return case.text();
            }
        }
        text.get(OTHERWISE)?.text()
    }

    /// A thing's text of this name, such as its `description`, which may vary with conditions.
    pub fn text(&self, thing: ThingId, key: &str, actor: ThingId) -> Option<&str> {
        self.varying(self.property(thing, key)?, thing, actor).filter(|text| !text.is_empty())
    }
}
