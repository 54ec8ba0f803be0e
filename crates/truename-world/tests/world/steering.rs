//! Secret commands, likelihood, early hooks and the trace.

use crate::support::{HALL, Play, load_sources, scripted, sources};

const SECRETS: &str = "
    command { key = 'xyzzy', secret = true, run = function() say('Poof.') end }
    command { key = 'vanish', secret = 'plugh', run = function() say('Gone.') end }
    rule('wave _ twice', 'xyzzy')";

#[test]
fn a_secret_is_named_by_nothing_but_the_player() {
    let mut game = scripted(SECRETS);
    for line in [
        "help",
        "help all",
        "help xyzz",
        "help vanish",
        "help plug",
        "help wave",
        "xyzzx",
        "xyz",
        "xy zzy",
        "plug h",
        "plugg",
        "plu",
    ] {
        let reply = game.types(line);
        assert!(
            !["xyzzy", "plugh", "Poof", "Gone"].iter().any(|word| reply.contains(word)),
            "{line}: {reply}"
        );
    }
    assert!(game.types("help xyzzy").starts_with("There is no command"));
    let player = game.player();
    assert!(game.complete(player, "xy").words.is_empty());
    assert_eq!(game.complete(player, "plug").words, ["plug"]);
    assert_eq!(
        ["xyzzy", "please plugh", "vanihs"].map(|line| game.types(line)),
        ["Poof.", "Gone.", "(vanish)\nGone."]
    );
}

#[test]
fn likelihood_settles_only_what_would_be_asked() {
    let things = "[things]
        red = { name = 'a red key', in = 'hall', unlikely = 'not world.late' }
        blue = { name = 'a blue key', in = 'hall' }";
    let script = "after('wait', function() world.late = true end)";
    load_sources(&sources(&format!("{HALL}{things}"), script)).transcript(
        "> take key. take key. drop keys
        You take the blue key.
        You take the red key.
        You drop the red key and the blue key.
        > z. take key
        Time passes.
        Which do you mean, the red key or the blue key?",
    );
}

#[test]
fn an_early_hook_runs_once_before_any_step_and_cannot_widen_a_scope_for_the_verb() {
    let things = "[things]
        bag = { name = 'a bag', in = 'player', flags = ['container', 'open'] }
        egg = { name = 'an egg', in = 'bag' }
        rock = { name = 'a rock', in = 'hall' }
        moss = { name = 'some moss', in = 'hall' }";
    let script = "early('drop', { 'egg', 'rock' }, function(_, it) say(`Mind {it.the}.`) end)";
    let mut game = load_sources(&sources(&format!("{HALL}{things}"), script));
    game.transcript(
        "> drop egg
        Mind the egg.
        (first taking the egg)
        You drop the egg.
        > drop rock
        Mind the rock.
        You aren't holding the rock.
        > drop moss
        You have no \"moss\".
        > drop all
        You drop the bag.",
    );
}

#[test]
fn an_early_hook_is_taken_back_if_it_or_the_command_fails() {
    for script in [
        "early('drop', function() world.n = 1 error('oops') end)",
        "early('drop', function() world.n = 1 say('Early.') end) before('drop', function() error('oops') end)",
    ] {
        let mut game = scripted(script);
        let before = game.state().snapshot();
        assert!(game.types("drop cup").starts_with("Sorry"));
        assert_eq!(game.state().snapshot(), before);
    }
}

#[test]
fn the_trace_says_which_hooks_ran_and_which_refused() {
    let mut game = scripted(
        "before('drop', 'cup', function() end)\nbefore('drop', function() refuse('No.') end)",
    );
    assert!(game.play(game.player(), "drop cup").notes.is_empty());
    game.set_tracing(true);
    let notes = game.play(game.player(), "drop cup").notes;
    assert_eq!(
        notes,
        ["trace: before drop on cup (game.luau:1) ran", "trace: before drop (game.luau:2) refused"]
    );
}

#[test]
fn a_second_object_is_found_after_free_text() {
    let script = "command { key = 'etch', direct = 'text', prepositions = 'on', indirect = 'nearby', \
                  run = function(call) say(`{call.direct}/{call.indirect}`) end }";
    let mut game = scripted(script);
    assert_eq!(game.types("etch hello on box"), "hello/a box");
    assert_eq!(game.types("etch hello"), "What do you want to etch hello on?");
}
