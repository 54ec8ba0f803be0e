//! Yielding the calls of one bound command, each checked again and preceded by its needed steps.
//!
//! For each first object in turn:
//!
//! 1. Its call goes on a stack.
//! 2. While the call on top has a need that applies, that step goes on top of it.
//! 3. The call on top is yielded. If a step is refused, the stack is emptied.
//!
//! A need is tested only when its turn comes, so it sees what the steps before it have done. Each
//! is considered once, so a step that does not work cannot be asked for again.
//!
//! ```text
//! with a rock on the floor, and a closed tin
//!
//! put rock in tin  ->  open(tin), take(rock), insert(rock, tin)
//! ```

use std::sync::Arc;

use smallvec::SmallVec;

use crate::command::call::TypedCommand;
use crate::command::scene::{Related, Scene};
use crate::command::{Call, Flags, Object, Outcome, Problem, Slot, World};

/// A step may need a step of its own, but two commands may each need the other, so there is a
/// limit.
const DEEPEST_STEP: usize = 4;

pub(super) struct RunningCommand<Id, A> {
    /// The call, without its first object.
    pattern: Call<Id, A>,
    /// The first objects still to be called, the next one last.
    waiting: SmallVec<[Option<Object<Id>>; 1]>,
    /// A call, then the step that it is waiting for, and so on.
    frames: SmallVec<[Frame<Id, A>; 1]>,
    /// Whether the host has had a chance to change the world since the objects were bound.
    is_stale: bool,
    /// The last call that was yielded, until its outcome is reported.
    unreported: Option<Yielded>,
    /// The best outcome of the typed calls so far.
    best: Outcome,
    /// For the first call.
    read_as: Option<String>,
}

#[derive(Clone, Copy)]
enum Yielded {
    TypedCall,
    NeededStep,
}

struct Frame<Id, A> {
    call: Call<Id, A>,
    /// How many of its needs have been considered.
    considered: usize,
}

/// One of a call's objects that is a thing.
#[derive(Clone, Copy)]
struct FilledSlot<'c, Id> {
    slot: &'c Slot,
    thing: Id,
    related: Related<Id>,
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
            is_stale: false,
            unreported: None,
            best: Outcome::Refused,
        }
    }

    /// Has even the first call checked, because its objects did not come from the binder.
    pub(super) fn checking_scope(self) -> Self {
        Self { is_stale: true, ..self }
    }

    pub(super) fn report(&mut self, outcome: Outcome) {
        match self.unreported.take() {
            Some(Yielded::NeededStep) if outcome == Outcome::Refused => self.frames.clear(),
            Some(Yielded::TypedCall) => self.best = self.best.max(outcome),
            Some(Yielded::NeededStep) | None => {}
        }
    }

    /// The call that is waiting for its needed steps.
    pub(super) fn awaiting_steps(&self) -> Option<&Call<Id, A>> {
        Some(&self.frames.first()?.call)
    }

    /// Ends that call, with none of its steps taken.
    pub(super) fn forgo_steps(&mut self, outcome: Outcome) {
        self.frames.clear();
        self.unreported = Some(Yielded::TypedCall);
        self.report(outcome);
    }

    pub(super) fn is_over(&self) -> bool {
        self.waiting.is_empty() && self.frames.is_empty()
    }

    /// Whether every call so far came to nothing.
    pub(super) fn has_failed(&self) -> bool {
        self.best == Outcome::Refused
    }

    /// The next call, or why the next first object cannot have one. `None` when there are no more.
    pub(super) fn next<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Option<Result<Call<Id, A>, Problem<Id>>> {
        // A call that the host has not reported counts as done.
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
                self.unreported =
                    Some(if call.implied { Yielded::NeededStep } else { Yielded::TypedCall });
                self.is_stale = true;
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
        if !self.is_stale {
            return Ok(());
        }
        let call = &mut self.frames[0].call;
        if !Arc::ptr_eq(&call.commands.merged, &scene.commands.merged) {
            let Some(entry) = entry_now_in_force(scene, call) else {
                self.waiting.clear();
                return Err(Problem::Unavailable { words: call.key().to_owned() });
            };
            (call.commands, call.entry) = (scene.commands.clone(), entry);
        }
        // A staff command may name anything, anywhere.
        if call.command().is_staff() {
            return Ok(());
        }
        let is_in_place = |object: FilledSlot<'_, Id>| {
            !is_new || scene.world.heeds(object.thing, call.key()) || object.is_in_scope(scene)
        };
        let (direct, indirect) = filled_slots(call);
        let has_lost_direct =
            direct.is_some_and(|object| !scene.can_name(object.slot, object.thing));
        if let Some(mut object) = indirect {
            if has_lost_direct {
                object.related.other = None;
            }
            // Every call has the same second object, so none of them can be made.
            if !scene.can_name(object.slot, object.thing) || !is_in_place(object) {
                self.waiting.clear();
                return Err(Problem::OutOfScope);
            }
        }
        if has_lost_direct || !direct.is_none_or(is_in_place) {
            return Err(Problem::OutOfScope);
        }
        Ok(())
    }

    fn next_call<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
    ) -> Result<Call<Id, A>, Problem<Id>> {
        while self.frames.len() <= DEEPEST_STEP
            && let Some(frame) = self.frames.last_mut()
            && let Some((command, thing)) = frame.next_need(scene)
        {
            let step = match scene.commands.get(&command) {
                Some(step) if !step.command().is_builtin() => step,
                _ => return Err(Problem::StepUnavailable { words: command }),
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
        let frame = self.frames.pop().ok_or(Problem::OutOfScope)?;
        Ok(frame.call)
    }
}

/// The command that now has a call's key, from the same lender if that still lends it. An earlier
/// call may have changed the actor's state.
fn entry_now_in_force<W: World, A>(
    scene: &Scene<'_, W, A>,
    call: &Call<W::Id, A>,
) -> Option<usize> {
    let entries = scene.commands.merged.index().entries_named(call.key());
    let lender = call.in_force().lender();
    let same_lender = entries.iter().find(|&&entry| scene.commands.at(entry).lender() == lender);
    same_lender.or(entries.first()).copied()
}

/// A call's first and second objects, where they are things.
fn filled_slots<Id: Copy, A>(
    call: &Call<Id, A>,
) -> (Option<FilledSlot<'_, Id>>, Option<FilledSlot<'_, Id>>) {
    let (direct, indirect) = call.commands.merged.slots(call.entry);
    let (first, second) = (call.direct_thing(), call.indirect_thing());
    let lender = call.in_force().lender();
    let fill = |slot, thing, other| match (slot, thing) {
        (Some(slot), Some(thing)) => {
            Some(FilledSlot { slot, thing, related: Related { other, lender } })
        }
        _ => None,
    };
    (fill(direct, first, second), fill(indirect, second, first))
}

/// Whether an object was bound only because it heeds the command.
fn is_beyond_scope<W: World, A>(scene: &Scene<'_, W, A>, call: &Call<W::Id, A>) -> bool {
    let (direct, indirect) = filled_slots(call);
    let mut objects = direct.into_iter().chain(indirect);
    objects.any(|object| scene.world.heeds(object.thing, call.key()) && !object.is_in_scope(scene))
}

impl<Id: Copy> FilledSlot<'_, Id> {
    fn is_in_scope<W: World<Id = Id>, A>(self, scene: &Scene<'_, W, A>) -> bool {
        self.slot.has_in_scope(scene.facts(self.thing, self.related), self.related.other.is_some())
    }
}

impl<Id: Copy + Eq, A> Frame<Id, A> {
    /// The next step that the call needs, and the thing to do it to. The second object's come
    /// first, so that nothing is picked up for a chest that will not open.
    fn next_need<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Option<(String, Id)> {
        let (direct, indirect) = filled_slots(&self.call);
        let objects = [indirect, direct].into_iter().flatten();
        if self.call.beyond_scope || objects.clone().all(|object| object.slot.needs.is_empty()) {
            return None;
        }
        let mut needs = SmallVec::<[_; 4]>::new();
        for FilledSlot { slot, thing, related } in objects {
            let facts = scene.facts(thing, related);
            // No step is worth taking towards a call that can never work.
            if !scene.passes(slot.fits, thing, facts) || facts.contains(Flags::IS_OTHER) {
                return None;
            }
            needs.extend(slot.needs.iter().map(|need| (need, thing, facts)));
        }
        while let Some(&(need, thing, facts)) = needs.get(self.considered) {
            self.considered += 1;
            if scene.passes(need.when, thing, facts) {
                return Some((need.command.clone(), thing));
            }
        }
        None
    }
}
