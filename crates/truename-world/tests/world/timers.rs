//! Timers that go on through failures, restarts and edits.

use std::time::Duration;

use crate::support::{Play, Server, furnished, scratch, scripted, scripted_sources, solo, sources};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_repeating_timer_runs_until_it_is_stopped() {
    let mut game = solo(scripted(
        "timer('drip', { seconds = 10 }, function() say(`Drip at {clock()}.`) end)
        timer('itch', { turns = 2 }, function() say('Itch.') end)
        command { key = 'leak', run = function() start_timer('drip') start_timer('itch', { turns = 1 }) say('Oh.') end }
        command { key = 'mend', run = function() stop_timer('drip') stop_timer('itch') say('There.') end }",
    ));
    assert_eq!(
        game.types("leak. z. z. z"),
        "Oh.\nTime passes.\nItch.\nTime passes.\nTime passes.\nItch."
    );
    assert_eq!(game.advance(25 * SECOND).text(), "Drip at 10.\nDrip at 20.");
    game.transcript(
        "> leak. @timers
        Oh.
        Timers (2):
        drip for the player (#1, $player): in 5 seconds, and every 10 seconds
        itch for the player (#1, $player): in 1 turn, and every 2 turns
        > mend. @timers
        There.
        No timers are running.",
    );
}

#[test]
fn a_timer_starts_by_itself_for_each_thing_that_it_is_on_and_ends_with_it() {
    let mut game = solo(scripted(
        "timer('ripen', { seconds = 10, on = { 'fruit', 'box' } }, function(_, thing) say(`{thing.id} {clock()}`) end)
        command { key = 'pluck', run = function(call) make { name = 'a plum', kind = 'fruit', place = call.actor } end }
        command { key = 'tidy', run = function() reset('box') end }",
    ));
    game.advance(2 * SECOND);
    game.types("pluck");
    assert_eq!(game.advance(19 * SECOND).text(), "box 10\nfruit#6 12\nbox 20");
    game.types("eat plum. @destroy box");
    assert_eq!((game.advance(19 * SECOND).text().as_str(), game.game().next_timer()), ("", None));
    game.types("tidy");
    assert_eq!(game.advance(10 * SECOND).text(), "box 50");
}

#[test]
fn the_first_firings_of_many_things_are_spread_over_the_period() {
    let rats: String = (0..4)
        .map(|at| format!("rat{at} = {{ name = 'a rat', kind = 'fruit', in = 'yard' }}\n"))
        .collect();
    let script = "timer('a', { seconds = 8, on = 'fruit' }, function() say(`{clock()}`) end)";
    let mut game = solo(crate::support::load_sources(&sources(&(furnished() + &rats), script)));
    assert_eq!(game.advance(10 * SECOND).text(), "2\n4\n6\n8\n10");
}

#[test]
fn a_handler_that_fails_costs_one_firing() {
    let again = "start_timer('bell', { seconds = 10, subject = world })";
    let ring = |at: u32| format!("world:tell(`{{clock()}}`) assert(clock() ~= {at})");
    for (declaration, expected) in [
        (format!("timer('bell', function() {again} {} end)", ring(10)), "20\n30\n"),
        (format!("timer('bell', function() {} {again} end)", ring(20)), "10\n30\n"),
        (format!("timer('bell', {{ seconds = 10 }}, function() {} end)", ring(10)), "20\n30\n"),
    ] {
        let (_folder, path) = scratch();
        let script = format!("{declaration} on_start(function() {again} end)");
        let heard = Server::start(&path, &scripted_sources(&script)).wait(30);
        assert!(heard.starts_with(&format!("{expected}script error")), "{declaration}: {heard}");
    }
}

#[test]
fn a_broken_timer_is_reported_now_and_then_and_works_once_it_is_mended() {
    let (_folder, path) = scratch();
    let script = |body| {
        scripted_sources(&format!(
            "timer('bell', {{ seconds = 1, on = world }}, function() {body} end)"
        ))
    };
    let mut server = Server::start(&path, &script("error('cracked')"));
    let notes: String = (0..50).map(|_| server.wait(1)).collect();
    assert_eq!(notes.matches("cracked").count(), 2, "{notes}");
    assert!(server.types("@timers $world").ends_with("its handler has failed 50 times"));
    drop(server);
    assert_eq!(Server::start(&path, &script("world:tell('Ding.')")).wait(1), "Ding.");
}

#[test]
fn a_timer_waits_for_its_script_and_for_its_subject() {
    let (_folder, path) = scratch();
    let script = "timer('bell', function(_, box) world:tell(box.The) end)
        command { key = 'arm', run = function() start_timer('bell', { seconds = 5, subject = 'box' }) end }";
    Server::start(&path, &scripted_sources(script)).types("arm");

    let mut server = Server::start(&path, &scripted_sources(""));
    assert_eq!(server.wait(60), "the timer \"bell\" is waiting for a script to declare it");
    assert_eq!(server.served.game().next_timer(), None);
    assert!(server.types("@timers").ends_with("waiting for a script to declare it"));
    drop(server);

    let boxless = furnished().replace("box = ", "# ");
    assert_eq!(Server::start(&path, &sources(&boxless, script)).wait(60), "");
    assert_eq!(Server::start(&path, &scripted_sources(script)).wait(1), "The box");
}

#[test]
fn on_start_is_tried_until_it_works_and_a_timer_added_to_it_is_reported() {
    let (_folder, path) = scratch();
    let start = |body: &str| {
        let script = format!(
            "timer('a', print) timer('b', print) on_start(function() world.runs = (world.runs or 0) + 1 start_timer('a', {{ seconds = 1 }}) {body} end)"
        );
        let mut server = Server::start(&path, &scripted_sources(&script));
        server.wait(1);
        (server.types("@examine $world").contains("runs: 1"), server.notes)
    };
    let (has_run, notes) = start("error('oops')");
    assert!(!has_run && notes.matches("oops").count() == 1, "{notes}");
    assert_eq!([start(""), start("")], [(true, String::new()), (true, String::new())]);
    let (has_run, notes) = start("start_timer('b', { seconds = 1 })");
    assert!(
        has_run && notes.starts_with("the timer \"b\" is not running") && notes.contains("on_load")
    );
}

#[test]
fn on_load_runs_at_every_start_restore_and_reload() {
    let script = "on_load(function() world.loads = (world.loads or 0) + 1 end)";
    let mut game = solo(scripted(script));
    for (line, loads) in [("save", 1), ("restore", 2), ("@reload", 3), ("restart", 1)] {
        assert_eq!(game.play(line).choices, [""; 0]);
        assert!(game.types("@examine $world").contains(&format!("loads: {loads}")), "{line}");
    }

    let (_folder, path) = scratch();
    drop(Server::start(&path, &scripted_sources(script)));
    let mut server = Server::start(&path, &scripted_sources(script));
    server.served.reload();
    assert!(server.types("@examine $world").contains("loads: 3"));
}

#[test]
fn each_character_gets_the_turn_timers_that_on_start_gave_the_player() {
    let (_folder, path) = scratch();
    let script = "timer('crack', function(_, cup) say(`{cup.id}`) end)
        on_start(function() start_timer('crack', { turns = 2, subject = 'cup' }) end)";
    Server::start(&path, &scripted_sources(script)).types("z");
    assert_eq!(Server::start(&path, &scripted_sources(script)).types("z"), "Time passes.\ncup#ann");
}

#[test]
fn undo_takes_back_a_turn_of_many_timers() {
    let mut game = solo(scripted(
        "timer('tick', function(_, rat) rat.ticks += 1 start_timer('tick', { turns = 1, subject = rat }) end)
        command { key = 'breed', run = function() for _ = 1, 250 do start_timer('tick', { turns = 1, subject = make { name = 'a rat', ticks = 0 } }) end end }",
    ));
    game.types("breed. z");
    let before = game.world().snapshot();
    game.types("z. z");
    assert!(game.types("@examine #255").contains("ticks: 3"));
    game.types("undo");
    assert_eq!(game.world().snapshot(), before);
}

#[test]
fn what_nobody_has_seen_waits_a_few_seconds_for_its_commit() {
    let (_folder, path) = scratch();
    let script =
        "timer('age', { seconds = 1, on = 'box' }, function(_, box) box.age = clock() end)";
    let mut server = Server::start(&path, &scripted_sources(script));
    let due = [0; 5].map(|_| {
        server.served.game_mut().advance(SECOND);
        server.served.is_commit_due()
    });
    assert_eq!(due, [false, false, false, false, true]);
}

#[test]
fn timers_leave_the_pattern_of_new_characters_alone_and_those_who_are_away() {
    let (_folder, path) = scratch();
    let script = "timer('rot', { seconds = 1, on = 'cup' }, function(_, cup) cup:destroy() end)";
    let mut server = Server::start(&path, &scripted_sources(script));
    server.served.create_character("bob").unwrap();
    server.wait(5);
    server.served.create_character("cy").unwrap();
    assert_eq!(
        ["ann", "bob", "cy"].map(|name| server.inside(&format!("player#{name}"))),
        ["", "cup#bob", "cup#cy"]
    );
}

#[test]
fn a_running_timer_follows_edits_to_its_declaration_and_staff_can_stop_it() {
    let (_folder, path) = scratch();
    let start = |period: &str| {
        let script =
            format!("timer('a', {{ {period} }}, function(_, thing) world:tell(thing.id) end)");
        Server::start(&path, &scripted_sources(&script))
    };
    assert_eq!(start("seconds = 2, on = 'box'").wait(2), "box");
    assert_eq!(start("seconds = 1, on = 'yard'").wait(2), "yard\nyard");
    assert_eq!(start("turns = 2").wait(9), "yard");
    let mut server = start("seconds = 1, on = 'yard'");
    assert_eq!(server.wait(1), "yard");
    assert_eq!(
        (server.types("@timers/stop a"), server.wait(9)),
        ("Timers stopped: 1.".into(), String::new())
    );
}

#[test]
fn timers_that_are_due_together_keep_their_order_when_the_player_becomes_another() {
    let maid = "maid = { name = 'the maid', in = 'hall', flags = ['person'] }";
    let script = "timer('ring', function(_, bell) say(bell.name) end)
        command { key = 'swap', run = function()
            for at = 1, 20 do start_timer('ring', { seconds = 1, subject = make { name = `{at}` } }) end
            play_as('maid')
        end }";
    let mut game = solo(crate::support::load_sources(&sources(&(furnished() + maid), script)));
    game.types("swap");
    let rung: Vec<u32> =
        game.advance(SECOND).text().lines().map(|at| at.parse().unwrap()).collect();
    assert_eq!(rung, Vec::from_iter(1..=20));
}
