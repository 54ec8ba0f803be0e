//! Yielding the calls of one bound command, each checked again and preceded by its needed steps.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::command::call::TypedCommand;
use crate::command::scene::{Related, Scene};
use crate::command::sets::slots;
use crate::command::{Call, Flags, Object, Outcome, Problem, Slot, World};

/// A step may need a step of its own, but not without end.
const DEEPEST_STEP: usize = 4;

pub(super) struct RunningCommand<Id, A> {
    /// The call, without its first object.
    pattern: Call<Id, A>,
    /// The first objects still to be called, the next one last.
    waiting: SmallVec<[Option<Object<Id>>; 1]>,
    /// A call, then the step that it is waiting for, and so on.
    frames: SmallVec<[Frame<Id, A>; 1]>,
    /// Whether the host has had a chance to change the world since the objects were bound.
    stale: bool,
    /// Whether the last call yielded was a needed step, until its outcome is reported.
    unreported: Option<bool>,
    best: Outcome,
    /// For the first call.
    read_as: Option<String>,
}

struct Frame<Id, A> {
    call: Call<Id, A>,
    /// How many of its needs have been considered.
    considered: usize,
}

impl<Id: Copy + Eq, A> RunningCommand<Id, A> {
    pub(super) fn new(mut pattern: Call<Id, A>, direct: SmallVec<[Object<Id>; 1]>) -> Self {
        let mut waiting: SmallVec<_> = direct.into_iter().rev().map(Some).collect();
        if waiting.is_empty() {
            waiting.push(None);
        }
        Self {
            read_as: pattern.read_as.take(),
            pattern,
            waiting,
            frames: SmallVec::new(),
            stale: false,
            unreported: None,
            best: Outcome::Refused,
        }
    }

    /// Has even the first call checked, because its objects did not come from the binder.
    pub(super) fn checking_scope(self) -> Self {
        Self { stale: true, ..self }
    }

    pub(super) fn report(&mut self, outcome: Outcome) {
        match self.unreported.take() {
            Some(true) if outcome == Outcome::Refused => self.frames.clear(),
            Some(false) => self.best = self.best.max(outcome),
            _ => {}
        }
    }

    /// The call that is waiting for its needed steps.
    pub(super) fn awaiting_steps(&self) -> Option<&Call<Id, A>> {
        self.frames.first().map(|frame| &frame.call)
    }

    /// Ends that call, with none of its steps taken.
    pub(super) fn forgo_steps(&mut self, outcome: Outcome) {
        self.frames.clear();
        self.unreported = Some(false);
        self.report(outcome);
    }

    pub(super) fn is_over(&self) -> bool {
        self.waiting.is_empty() && self.frames.is_empty()
    }

    /// Whether every call so far came to nothing.
    pub(super) fn failed(&self) -> bool {
        self.best == Outcome::Refused
    }

    pub(super) fn next<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Option<Result<Call<Id, A>, Problem<Id>>> {
        self.report(Outcome::Done);
        let is_new = self.frames.is_empty();
        if is_new {
            let mut call = Call { direct: self.waiting.pop()?, ..self.pattern.clone() };
            call.beyond_scope = is_beyond_scope(scene, &call);
            self.frames.push(Frame { call, considered: 0 });
        }
        let mut next = self.check(scene, is_new).and_then(|()| self.next_call(scene));
        match &mut next {
            Ok(call) => {
                call.read_as = self.read_as.take();
                (self.unreported, self.stale) = (Some(call.implied), true);
            }
            Err(_) => self.frames.clear(),
        }
        Some(next)
    }

    /// Checks the typed call against the world and the commands as they now are. Once its steps
    /// have begun to move things, its objects need only be perceived.
    fn check<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        is_new: bool,
    ) -> Result<(), Problem<Id>> {
        if !self.stale {
            return Ok(());
        }
        let call = &mut self.frames[0].call;
        if !Arc::ptr_eq(&call.commands.merged, &scene.commands.merged) {
            let entries = scene.commands.merged.index().entries_named(call.key());
            let same_lender =
                |&entry: &usize| scene.commands.at(entry).lender() == call.in_force().lender();
            let Some(entry) =
                entries.iter().copied().find(same_lender).or(entries.first().copied())
            else {
                self.waiting.clear();
                return Err(Problem::Unavailable { words: call.key().to_owned() });
            };
            (call.commands, call.entry) = (scene.commands.clone(), entry);
        }
        let in_scope =
            |slot: Option<&Slot>, thing: Option<Id>, other: Option<Id>| match (slot, thing) {
                (Some(slot), Some(thing)) if !call.command().is_staff() => {
                    let facts =
                        || scene.facts(thing, Related { other, lender: call.in_force().lender() });
                    scene.can_name(slot, thing)
                        && (!is_new
                            || scene.world.heeds(thing, call.key())
                            || slot.scope(other.is_some()).iter().any(|part| part.passes(facts())))
                }
                _ => true,
            };
        let (direct, indirect) = slots(&call.commands.merged, call.entry);
        let first = call
            .direct_thing()
            .filter(|&thing| direct.is_some_and(|slot| scene.can_name(slot, thing)));
        if !in_scope(indirect, call.indirect_thing(), first) {
            self.waiting.clear();
            return Err(Problem::OutOfScope);
        }
        if in_scope(direct, call.direct_thing(), call.indirect_thing()) {
            Ok(())
        } else {
            Err(Problem::OutOfScope)
        }
    }

    fn next_call<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Result<Call<Id, A>, Problem<Id>> {
        while self.frames.len() <= DEEPEST_STEP
            && let Some(frame) = self.frames.last_mut()
            && let Some((command, thing)) = frame.next_need(scene)
        {
            let Some(step) =
                scene.commands.get(&command).filter(|step| !step.command().is_builtin())
            else {
                return Err(Problem::StepUnavailable { words: command });
            };
            let call = Call {
                actor: scene.actor,
                direct: Some(Object::Thing(thing)),
                indirect: None,
                commands: scene.commands.clone(),
                entry: step.entry,
                typed: Arc::new(TypedCommand { verb: command, ..TypedCommand::default() }),
                implied: true,
                beyond_scope: false,
                read_as: None,
            };
            self.frames.push(Frame { call, considered: 0 });
        }
        self.frames.pop().map(|frame| frame.call).ok_or(Problem::OutOfScope)
    }
}

fn is_beyond_scope<W: World, A>(scene: &Scene<'_, W, A>, call: &Call<W::Id, A>) -> bool {
    let (first, second) = (call.direct_thing(), call.indirect_thing());
    [(0, first, second), (1, second, first)].into_iter().any(|(index, thing, other)| {
        let Some(thing) = thing.filter(|&thing| scene.world.heeds(thing, call.key())) else {
            return false;
        };
        let (direct, indirect) = slots(&call.commands.merged, call.entry);
        let facts = scene.facts(thing, Related { other, lender: call.in_force().lender() });
        [direct, indirect][index]
            .is_some_and(|slot| !slot.scope(other.is_some()).iter().any(|part| part.passes(facts)))
    })
}

impl<Id: Copy + Eq, A> Frame<Id, A> {
    /// The next step that the call needs, and the thing to do it to. The second object's come
    /// first, so that nothing is picked up for a chest that will not open.
    fn next_need<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Option<(String, Id)> {
        let call = Some(&self.call).filter(|call| !call.beyond_scope)?;
        let (direct, indirect) = slots(&call.commands.merged, call.entry);
        let (first, second) = (call.direct_thing(), call.indirect_thing());
        let objects: SmallVec<[(&Slot, Id, Flags); 2]> =
            [(indirect, second, first), (direct, first, second)]
                .into_iter()
                .filter_map(|(slot, thing, other)| {
                    let facts =
                        scene.facts(thing?, Related { other, lender: call.in_force().lender() });
                    Some((slot?, thing?, facts))
                })
                .collect();
        // No step is worth taking towards a call that can never work.
        if objects.iter().any(|&(slot, thing, facts)| {
            !scene.passes(slot.fits, thing, facts) || facts.contains(Flags::IS_OTHER)
        }) {
            return None;
        }
        let needs = objects.iter().flat_map(|&(slot, thing, facts)| {
            slot.needs.iter().map(move |need| (need, thing, facts))
        });
        let mut unconsidered = needs.enumerate().skip(self.considered);
        let (index, (need, thing, _)) = unconsidered
            .find(|&(_, (need, thing, facts))| scene.passes(need.when, thing, facts))?;
        self.considered = index + 1;
        Some((need.command.clone(), thing))
    }
}
