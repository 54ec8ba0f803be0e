//! Other characters who follow someone, walk a round, or have been sent somewhere.
//!
//! Each moves by its own `go`, so doors, exits' conditions and hooks all apply to it. A follower moves
//! straight after its leader. The others move after each turn:
//!
//! 1. Whoever has been sent somewhere takes a step along the shortest open way there.
//! 2. Whoever has a `route`, and is neither sent nor following, takes a step toward its next stop.
//!
//! ```text
//! route = ["hall", "tower"], with the yard between them, from the hall:
//! yard, tower, yard, hall, yard, ...
//! ```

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
/// Slow enough that a player can read who is here, and type something to them before they go.
const PACE: Duration = Duration::from_secs(10);

/// A world in which nobody walks does without these hooks, and is spared their cost.
pub(crate) fn declare(game: &mut Game, is_scripted: bool) {
    let state = game.state();
    let things_with =
        |memo| state.defined().filter(move |&thing| state.property(thing, memo).is_some());
    let on_rounds: Rc<[ThingId]> = things_with(memo::ROUTE).collect();
    if !is_scripted && on_rounds.is_empty() && things_with(memo::FOLLOWS).next().is_none() {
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
    let riders = vehicle(turn).into_iter().flat_map(|vehicle| turn.contents(vehicle));
    let mut leaders: Vec<ThingId> = riders.filter(|&one| one != leader).chain([leader]).collect();
    while let Some(leader) = leaders.pop() {
        for &follower in &candidates {
            if follows(turn, follower, leader) && turn.room_of(follower) == Some(from) {
                turn.send_toward(follower, direction.to_owned());
                if turn.room_of(follower) == Some(to) {
                    leaders.push(follower);
                }
            }
        }
    }
}

fn follows(turn: &Turn<'_>, follower: ThingId, leader: ThingId) -> bool {
    // On a server, the files' `player` stands for any player.
    let is_leader = |followed| {
        followed == leader || (followed == ThingId::PLAYER && turn.account(leader).is_some())
    };
    turn.things_in(follower, memo::FOLLOWS).any(is_leader) && !turn.is_played(follower)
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
    if let Some(&stop) = stops.first() {
        if !step_toward(turn, walker, stop) {
            return;
        }
        stops.remove(0);
    }
    send(turn, walker, stops);
}

fn walk_the_round(turn: &mut Turn<'_>, walker: ThingId) {
    let stops: Vec<ThingId> = turn.things_in(walker, memo::ROUTE).collect();
    if stops.is_empty() {
        return;
    }
    let stored =
        turn.property(walker, memo::NEXT_STOP).and_then(Value::number).unwrap_or(0.0) as usize;
    let mut next = stored % stops.len();
    // A round that starts where they stand does not start with a rest.
    if stored == 0 && stops.len() > 1 && turn.room_of(walker) == Some(stops[0]) {
        next = 1;
    }
    let has_arrived = step_toward(turn, walker, stops[next]);
    if has_arrived && stops.len() > 1 {
        next += 1;
    }
    if next != stored {
        turn.set_property(walker, memo::NEXT_STOP, next as f64);
    }
}

/// Makes at most one move. True if they are then there. With no way open, they wait.
fn step_toward(turn: &mut Turn<'_>, walker: ThingId, goal: ThingId) -> bool {
    let is_carried = turn.bearer(walker, walker).is_some();
    if is_carried || turn.is_played(walker) {
        return false;
    }
    let Some(here) = turn.room_of(walker) else { return false };
    let route =
        turn.route(here, |room| room == goal, |exit, room| turn.is_passable(exit, room, walker));
    if let Some(leg) = route.into_iter().flatten().next() {
        turn.send_toward(walker, leg.direction);
    }
    turn.room_of(walker) == Some(goal)
}

/// Has a character walk to each of some rooms in turn. With none, they stop.
pub(crate) fn send(turn: &mut Turn<'_>, walker: ThingId, stops: Vec<ThingId>) {
    let mut sent: Vec<ThingId> = turn.things_in(ThingId::WORLD, memo::SENT).collect();
    sent.retain(|&other| other != walker);
    if !stops.is_empty() {
        sent.push(walker);
    }
    turn.set_property(walker, memo::ERRAND, list_or_nil(stops));
    turn.set_property(ThingId::WORLD, memo::SENT, list_or_nil(sent));
}

fn list_or_nil(things: Vec<ThingId>) -> Value {
    if things.is_empty() { Value::Nil } else { things.into_iter().map(Value::Thing).collect() }
}
