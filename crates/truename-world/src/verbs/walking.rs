//! Other characters who follow someone, walk a round, or have been sent somewhere.
//!
//! Each moves by its own `go`, so doors, exits' conditions and hooks all apply to it.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use truename::command::{Outcome, World, visible_within};
use truename::internal::GO;

use super::moving::vehicle;
use crate::engine::{Delay, Effect, Game, Target, Trigger, Turn};
use crate::state::{ThingId, Value, memo};

/// On a server, where no one player's turns can be the measure, they move by this timer.
const TIMER: &str = "walking characters";
const PACE: Duration = Duration::from_secs(10);

/// A world in which nobody walks does without these hooks, and is spared their cost.
pub(crate) fn declare(game: &mut Game, is_scripted: bool) {
    let state = game.state();
    let with = |memo| state.defined().filter(move |&thing| state.property(thing, memo).is_some());
    let on_rounds: Rc<[ThingId]> = with(memo::ROUTE).collect();
    if !is_scripted && on_rounds.is_empty() && with(memo::FOLLOWS).next().is_none() {
        return;
    }
    // A follower's own followers are brought by the same call, or a long line of them would nest too deep.
    let is_bringing = Cell::new(false);
    game.on(Trigger::After(GO.to_owned()), Target::Anything, move |turn, _| {
        if !is_bringing.replace(true) {
            bring_followers(turn);
            is_bringing.set(false);
        }
        None
    });
    let walkers = Rc::clone(&on_rounds);
    game.on(Trigger::Turn, Target::Anything, move |turn, _| {
        if !turn.is_served {
            move_all(turn, &walkers);
        }
        None
    });
    let effect = Effect::new(move |turn| {
        move_all(turn, &on_rounds);
        Outcome::Done
    });
    game.declare_repeating_timer(TIMER, Delay::Time(PACE), &[], effect);
    game.on(Trigger::Load, Target::Anything, |turn, _| {
        if turn.is_served && !turn.has_timer(TIMER, Some(ThingId::WORLD)) {
            turn.start_timer(TIMER, Delay::Time(PACE), Some(ThingId::WORLD));
        }
        None
    });
}

fn bring_followers(turn: &mut Turn<'_>) {
    let leader = turn.actor();
    let (Some(from), Some(to)) = (turn.came_from(leader), turn.room_of(leader)) else { return };
    let direction = turn.call().direct.as_ref().and_then(|way| way.text()).unwrap_or_default();
    // `go out` may only have got them out of a chair.
    if !turn.exits(from).any(|exit| exit.direction == direction && exit.to == Some(to)) {
        return;
    }
    let candidates = visible_within(&**turn, from, leader);
    // Whoever rode along has left too.
    let riders = vehicle(turn).into_iter().flat_map(|own| turn.contents(own));
    let mut leaders: Vec<ThingId> = riders.filter(|&one| one != leader).chain([leader]).collect();
    while let Some(leader) = leaders.pop() {
        // On a server, the files' `player` stands for any player.
        let is_leader = |turn: &Turn<'_>, one| {
            one == leader || (one == ThingId::PLAYER && turn.account(leader).is_some())
        };
        for &follower in &candidates {
            let follows = turn.things_in(follower, memo::FOLLOWS).any(|one| is_leader(turn, one));
            if follows && !turn.is_played(follower) && turn.room_of(follower) == Some(from) {
                turn.send_toward(follower, direction.to_owned());
                leaders.extend((turn.room_of(follower) == Some(to)).then_some(follower));
            }
        }
    }
}

fn move_all(turn: &mut Turn<'_>, on_rounds: &[ThingId]) {
    let sent: Vec<ThingId> = turn.things_in(ThingId::WORLD, memo::SENT).collect();
    for &walker in &sent {
        run_errand(turn, walker);
    }
    let copies = on_rounds.iter().flat_map(|&original| turn.copies(original));
    let walkers: Vec<ThingId> = on_rounds.iter().copied().chain(copies).collect();
    for walker in walkers {
        if !sent.contains(&walker) && turn.things_in(walker, memo::FOLLOWS).next().is_none() {
            walk_the_round(turn, walker);
        }
    }
}

fn run_errand(turn: &mut Turn<'_>, walker: ThingId) {
    let mut stops: Vec<ThingId> = turn.things_in(walker, memo::ERRAND).collect();
    match stops.first() {
        Some(&stop) if step_toward(turn, walker, stop) => drop(stops.remove(0)),
        Some(_) => return,
        None => {}
    }
    send(turn, walker, stops);
}

fn walk_the_round(turn: &mut Turn<'_>, walker: ThingId) {
    let stops: Vec<ThingId> = turn.things_in(walker, memo::ROUTE).collect();
    let kept =
        turn.property(walker, memo::NEXT_STOP).and_then(Value::number).unwrap_or(0.0) as usize;
    let mut next = kept.checked_rem(stops.len()).unwrap_or(0);
    // A round that starts where they stand does not start with a rest.
    if kept == 0 && stops.len() > 1 && turn.room_of(walker) == Some(stops[0]) {
        next = 1;
    }
    if stops.get(next).is_some_and(|&stop| step_toward(turn, walker, stop)) && stops.len() > 1 {
        next += 1;
    }
    if next != kept {
        turn.set_property(walker, memo::NEXT_STOP, next as f64);
    }
}

/// Makes at most one move. True if they are then there. With no way open, they wait.
fn step_toward(turn: &mut Turn<'_>, walker: ThingId, goal: ThingId) -> bool {
    let is_free = !turn.is_played(walker) && turn.bearer(walker, walker).is_none();
    let Some(here) = turn.room_of(walker).filter(|_| is_free) else { return false };
    let route =
        turn.route(here, |room| room == goal, |exit, room| turn.is_passable(exit, room, walker));
    if let Some(leg) = route.into_iter().flatten().next() {
        turn.send_toward(walker, leg.direction);
    }
    turn.room_of(walker) == Some(goal)
}

/// Has a character walk to each of some rooms in turn. With none, they stop.
pub(crate) fn send(turn: &mut Turn<'_>, walker: ThingId, stops: Vec<ThingId>) {
    let list = |things: Vec<ThingId>| match things.is_empty() {
        true => Value::Nil,
        false => things.into_iter().map(Value::Thing).collect(),
    };
    let mut sent: Vec<ThingId> = turn.things_in(ThingId::WORLD, memo::SENT).collect();
    sent.retain(|&one| one != walker);
    sent.extend((!stops.is_empty()).then_some(walker));
    turn.set_property(walker, memo::ERRAND, list(stops));
    turn.set_property(ThingId::WORLD, memo::SENT, list(sent));
}
