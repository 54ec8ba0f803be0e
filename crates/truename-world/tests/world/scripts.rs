//! Scripts: what they can do, and what the sandbox stops.

use std::time::Duration;

use truename_world::{Game, LineOutcome, SaveFolder, Solo};

use crate::support::{Play, scripted, scripted_sources};

const APOLOGY: &str = "Sorry, something went wrong in this world's scripts. Nothing has changed.";

#[test]
fn a_script_that_fails_is_stopped_and_leaves_the_world_as_it_was() {
    for (body, report) in [
        ("error('boom')", "game.luau:3: boom"),
        ("while true do end", "ran for too long"),
        ("while true do pcall(function() while true do end end) end", "ran for too long"),
        ("pcall(function() while true do end end)", "ran for too long"),
        ("xpcall(function() while true do end end, function() return 1 end)", "ran for too long"),
        ("string.find(string.rep('a', 5000), string.rep('a-', 30) .. 'b')", "ran for too long"),
        (
            "local t = {} while true do t[#t + 1] = string.rep('x', 1e6) .. #t end",
            "too much memory",
        ),
        ("pcall(string.rep, 'x', 5e8)", "too much memory"),
        (
            "local t = table.create(4e5, string.rep('x', 1e6) .. 'a') for i = 1, 4e5, 2 do t[i] = long end table.sort(t)",
            "ran for too long",
        ),
        ("table.move({}, 1, 1e9, 2)", "ran for too long"),
        ("print(table.unpack(table.create(5000, long)))", "ran for too long"),
        ("local t = {} for i = 1, 5000 do t['k' .. i] = long end say('a', t)", "ran for too long"),
        ("classic.adj_match(table.create(5000, long), 'cup')", "ran for too long"),
        (
            "string.find(string.rep('a', 2e7), string.rep('a', 1e6) .. 'b', 1, true)",
            "ran for too long",
        ),
        ("table.insert(crew, call.actor)", "state belongs on things"),
        ("table.insert(seen, call.actor)", "state belongs on things"),
        ("word()", "state belongs on things"),
        ("call.actor:holds('open ' .. 'and')", "a term is missing"),
        ("call.direct.description = { ['open and'] = 'Ajar.' }", "a term is missing"),
        ("spawn(call.actor)", "cannot be spawned"),
        ("reset(make { name = 'a bun' })", "cannot be reset"),
        ("while true do make { name = 'a clone' } end", "ran for too long"),
        ("while true do say('spam') end", "ran for too long"),
        ("local function f() return 1 + f() end f()", "nested too deeply"),
        ("local function f() return 1 + f() end pcall(f)", "nested too deeply"),
        ("pcall(perform, 'insert', call.direct, call.indirect)", "called each other"),
        ("require('../x')", "outside the world's folder"),
        ("pcall(function() os.exit() end) io.open('x')", "nil"),
        ("loadstring('return 1')()", "nil"),
        ("counts.n = 1", "state belongs on things"),
        ("table.insert(listed, 1)", "state belongs on things"),
        ("require('./lib/answer')", "top of a script"),
        ("answer.value = 1", "state belongs on things"),
        ("count()", "state belongs on things"),
        ("_G.x = 1", "state belongs on things"),
        ("string.x = 1", "state belongs on things"),
        ("world.list = { 1 } world.list[2] = 2", "state belongs on things"),
        ("local t = {} t.t = t world.t = t", "may not hold itself"),
        ("world.f = print", "could not be saved"),
        ("call.actor.staff = true", "cannot be set"),
        ("call.direct.move('hall')", "needs a colon"),
        ("call.actor:move(nil)", "cannot be moved"),
        ("thing('bxo')", "did you mean `box`"),
        ("command { key = 'late' }", "top of a script"),
    ] {
        let sources = scripted_sources(&format!(
            "local counts, listed, answer = {{}}, table.create(1), require('./lib/answer') \
             local crew, seen, word, long = players(), thing('player'):perceived(), ('a b'):gmatch('%a'), string.rep('x', 1e6) .. 'b' \
             local count = (function() local n = 0 return function() n += 1 end end)()\n\
             before('insert', function(call) say('Hm.') call.direct.name = 'a mug' make {{ name = 'a crumb', place = 'hall' }}\n{body} end)"
        ));
        // On a busy computer, a real clock could stop a script before its own mistake did.
        let loaded = if report == "ran for too long" {
            Game::load(&sources)
        } else {
            Game::load_with_clock(&sources, || Duration::ZERO)
        };
        let mut game = loaded.unwrap().game;
        let before = game.state().snapshot();
        let reply = game.play(game.player(), "put cup in box. n");
        assert_eq!(
            (reply.text().as_str(), reply.outcome),
            (APOLOGY, LineOutcome::Refused),
            "{body}"
        );
        assert!(reply.notes[0].contains(report), "{body}: {:?}", reply.notes);
        assert!(
            reply.notes[0].contains("game.luau:") || report.contains("each other"),
            "{body}: {:?}",
            reply.notes
        );
        assert_eq!(game.state().snapshot(), before, "{body}");
        assert_eq!(game.types("drop cup"), "You drop the cup.");
    }
}

#[test]
fn ordinary_errors_can_be_caught_and_passing_state_can_be_kept() {
    let mut game = scripted(
        "local function counter() local n = 0 return function() n += 1 return n end end
        command { key = 'try', run = function()
            local ok, problem = pcall(error, 'no')
            local next, seen = counter(), {}
            next() seen[thing('cup')] = next()
            say(`{ok} {problem} {seen[thing('cup')]}`)
        end }",
    );
    assert_eq!(game.types("try"), "false no 2");
}

#[test]
fn mistakes_in_scripts_are_all_reported_at_load_with_their_lines() {
    for (script, id, line, help) in [
        ("\nlocal x = = 1", "script-syntax", "local x = = 1", ""),
        ("local n = 0\non_start(function() n += 1 end)", "state-in-script", "n", "world.n"),
        ("on_start(function() total = 1 end)", "state-in-script", "total", "world.total"),
        ("\nthing('cup').hot = true", "script", "thing('cup').hot = true", ""),
        ("while true do end", "script", "while true do end", ""),
        ("require('../x')", "script", "require('../x')", ""),
        ("require('./game')", "script", "require('./game')", ""),
        ("command { key = 'a', rnu = print, run = print }", "unknown-key", "command", "`run`"),
        ("command { key = 'a' }", "missing-key", "command", ""),
        (
            "command { key = 'a', run = print, direct = 'hled' }",
            "unknown-value",
            "command",
            "`held`",
        ),
        (
            "command { key = 'a', run = print, direct = 'held', syntax = 'mux' }",
            "contradiction",
            "command",
            "",
        ),
        (
            "command { key = 'a', run = print, lock = 'cpu.hot' }",
            "bad-condition",
            "command",
            "`cup`",
        ),
        ("command { key = 'a', extends = 'lok' }", "unknown-verb", "command", "`look`"),
        (
            "command { key = 'a', run = print }\ncommand { key = 'b', aliases = 'a', run = print }",
            "clashing-commands",
            "command { key = 'b'",
            "covered()",
        ),
        ("timer('a', { second = 1, turns = 1 }, print)", "unknown-key", "timer", "`seconds`"),
        ("timer('a', 60, print)", "wrong-type", "timer", "seconds = 60"),
        ("timer('a', { on = 'cup' }, print)", "missing-key", "timer", ""),
        ("timer('a', { turns = 1, on = 'cup' }, print)", "contradiction", "timer", "each_turn"),
        ("set { name = 'a', merge = 'onion' }", "unknown-value", "set", "`union`"),
        ("set { name = 'a', exceptions = { stokc = 'union' } }", "unknown-set", "set", "`stock`"),
        ("set { name = 'stock' }", "duplicate-id", "set", ""),
        ("before('tkae', print)", "unknown-verb", "before", "`take`"),
        ("after('take', 'friut', print)", "unknown-id", "after", "`fruit`"),
        ("rule('_ up', 'take')", "bad-rule", "rule", ""),
        (
            "menu { name = 'a', options = { { text = 'On', next = 'b' } } }",
            "unknown-menu",
            "menu",
            "",
        ),
        ("message('take', '{thing}')", "unknown-placeholder", "message", ""),
        ("message('tkae', 'Got.')", "unknown-message", "message", "`take`"),
        ("print(“hi”)", "script-syntax", "print", "straight quotes"),
        ("scene('open', {})", "reserved-property", "scene", ""),
        ("timer('a', print)\ntimer('a', error)", "duplicate-id", "timer('a', error)", ""),
        (
            "menu { name = 'a' }\nmenu { name = 'a', leave = false }",
            "duplicate-id",
            "menu { name = 'a', l",
            "",
        ),
        ("before({}, print)", "unknown-verb", "before", "any"),
        ("command { key = 'a', run = print, indirect = 'held' }", "missing-key", "command", ""),
        (
            "command { key = 'a', run = print, direct = { entry = true } }",
            "no-rulebook",
            "command",
            "`[world]`",
        ),
        ("set { name = 'a', adverbs = table.create(5000, ('x'):rep(1e6)) }", "script", "set", ""),
    ] {
        let found = Game::load(&scripted_sources(script)).expect_err(script);
        assert_eq!(
            found.iter().map(|one| (one.id, &*one.file)).collect::<Vec<_>>(),
            [(id, "game.luau")],
            "{found:?}"
        );
        assert!(script[found[0].span.clone().unwrap()].starts_with(line), "{found:?}");
        assert!(found[0].help.as_deref().unwrap_or_default().contains(help), "{found:?}");
    }
    let found = Game::load(&scripted_sources(
        "set { name = 'a', merg = 1 }\nafter('take', 'nothing', print)",
    ))
    .unwrap_err();
    assert_eq!(found.len(), 2);
}

#[test]
fn a_script_that_cannot_be_read_as_a_whole_says_why() {
    for (script, cause) in [
        ("-".repeat((1 << 20) + 1), "1 MiB"),
        ("-- a\rprint(1)\r".to_owned(), "carriage return"),
        ("local a: { b\0 c".to_owned(), "NUL"),
        ("print(1)\0print(2)".to_owned(), "NUL"),
        ("local a: { b \u{b} } = {}".to_owned(), r"unexpected character \u{b}"),
        ("local a: { b\u{c}} = {}".to_owned(), r"unexpected character \u{c}"),
    ] {
        let found = Game::load(&scripted_sources(&script)).unwrap_err();
        assert!(found[0].id == "script-syntax" && found[0].message.contains(cause), "{found:?}");
    }
}

#[test]
fn a_warning_in_one_declaration_hides_no_error_in_another() {
    let script = "set { name = 'a', no_exits = 1 }\nbefore('tkae', print)";
    let found = Game::load(&scripted_sources(script)).unwrap_err();
    assert_eq!(found.iter().map(|one| one.id).collect::<Vec<_>>(), ["wrong-type", "unknown-verb"]);
}

#[test]
fn commands_extend_lock_and_cover() {
    scripted(
        "command { key = 'take', run = function() say('Mine!') covered() end }
        command { key = 'pinch', extends = 'drop', lock = 'sly' }
        command { key = 'study', run = function(call) call.actor.sly = true say('You learn a trick.') end }
        command { key = 'pose', aliases = ':', glued = true, syntax = 'text', run = function(call) announce('{Actor} {words}', { words = call.text }) end }
        command { key = '(unknown)', run = function(call) refuse(`No {call.text}.`) end }",
    )
    .transcript(
        "> :grin {actor}
        You grin {actor}
        > zzz
        No zzz.
        > study. pinch cup. pick it up. x it
        You learn a trick.
        You drop the cup.
        Mine!
        You take the cup.
        You see nothing special about the cup.",
    );
}

#[test]
fn a_stock_alias_keeps_its_meaning_where_a_script_does_not_use_it() {
    let mut game = scripted(
        "set { name = 'pupil', lent_by = 'yard', when = 'inside', commands = { { key = 'study', run = function() say('Cramming.') end } } }",
    );
    assert_eq!(game.types("study cup"), "You see nothing special about the cup.");
    assert!(
        game.types("n. study. x cup")
            .ends_with("Cramming.\nYou see nothing special about the cup.")
    );
}

#[test]
fn a_thing_made_of_a_kind_has_its_flags_hooks_and_sets() {
    scripted(
        "set { name = 'fruit', lent_by = 'fruit', when = 'held', commands = { { key = 'juggle', run = function(call) say(call.lender.The) end } } }
        after('eat', 'fruit', function(_, fruit) say(`{fruit.exists}`) end)
        command { key = 'pluck', run = function(call) make { name = 'a plum', kind = 'fruit', place = call.actor } say(list(call.actor.contents)) end }",
    )
    .transcript("> pluck. juggle. eat fruit\na cup and a plum\nThe plum\nYou eat the plum.\nfalse");
}

#[test]
fn timers_count_turns_or_seconds_and_a_broken_one_fails_once() {
    let mut game = scripted(
        "timer('ding', function() say('Ding.') end)
        timer('broken', function() world.broken = true error('oops') end)
        command { key = 'arm', direct = 'number', run = function(call) start_timer('ding', { turns = call.direct }) say('Armed.') end }
        command { key = 'fuse', run = function() start_timer('ding', { seconds = 10 }) start_timer('broken', { turns = 1 }) end }
        command { key = 'defuse', run = function() stop_timer('ding') say('Safe.') end }",
    );
    game.transcript("> arm 2. z\nArmed.\nTime passes.\n> xyzzy\nI don't know the verb \"xyzzy\".\n> z. z\nTime passes.\nDing.\nTime passes.");
    game.transcript("> arm 1. defuse. z\nArmed.\nSafe.\nTime passes.");
    assert_eq!(game.types("fuse. z. z"), format!("Time passes.\n{APOLOGY}\nTime passes."));
    assert_eq!(game.advance(Duration::from_secs(9)).text(), "");
    assert_eq!(game.next_timer(), Some(Duration::from_secs(1)));
    assert_eq!(game.advance(Duration::from_secs(60)).text(), "Ding.");
    assert_eq!(game.next_timer(), None);
}

#[test]
fn menus_nest_and_never_trap_the_player() {
    scripted(
        "menu { name = 'outer', options = { { text = 'Deeper.', run = function() open_menu('inner') end }, { text = 'Void.', next = 'void' } }, leave = false }
        menu { name = 'inner', prompt = 'Inner.', options = {} }
        menu { name = 'void', prompt = 'Nothing here.', options = { { text = 'Never.', condition = 'not exists' } }, leave = false }
        command { key = 'menu', run = function() open_menu('outer') end }",
    )
    .transcript(
        "> menu. deeper
        Inner.
        1. Leave.
        > bye
        You leave it at that.
        1. Deeper.
        2. Void.
        > 2
        Nothing here.
        > drop cup
        You drop the cup.",
    );
}

#[test]
fn an_order_runs_in_the_other_characters_scope() {
    scripted(
        "command { key = 'summon', run = function()
            make { name = 'an imp', person = true, obeys = { 'take', 'open', 'go' }, place = 'hall' }
            make { name = 'a pin', place = 'box' }
            say('Poof.')
        end }",
    )
    .transcript(
        "> summon. imp, open box and take pin
        Poof.
        The imp opens the box.
        The imp takes the pin from the box.
        > x it
        You see nothing special about the pin.
        > imp, take cup
        The imp can't or won't.
        > imp, drop pin
        The imp can't or won't.
        > imp, quit
        The imp can't or won't.
        > imp, take unicorn
        The imp doesn't understand.
        > tell imp to go north
        The imp goes north.",
    );
}

#[test]
fn a_script_cannot_reach_files_or_staff_commands() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = scripted(
        "command { key = 'trick', syntax = 'text', run = function(call)
            perform('save') call.actor:obey('save stolen') call.actor:obey('@destroy box') call.actor:obey('quit')
        end }",
    );
    game.set_staff(game.player(), true);
    let mut game = Solo::new(game, SaveFolder { folder: folder.path().to_owned(), anywhere: true });
    assert!(!game.play("trick stolen").quit);
    assert_eq!(
        (std::fs::read_dir(folder.path()).unwrap().count(), game.inside("hall").as_str()),
        (0, "box")
    );
}

#[test]
fn random_numbers_follow_the_seed() {
    let rolls = |seed| {
        let mut game = scripted(
            "command { key = 'dice', run = function() say(`{math.random(1000)} {math.random(-3, -3)} {math.random() < 1}`) end }",
        );
        game.set_seed(seed);
        game.types("dice. dice")
    };
    assert_eq!(rolls(0), "884 -3 true\n971 -3 true");
    assert_ne!(rolls(1), rolls(0));
}

#[test]
fn perform_takes_ids_and_false_stops_a_command() {
    scripted(
        "command { key = 'tidy', run = function() perform('open', 'box') perform('insert', 'cup', 'box') say('In: ' .. thing('cup')) end }
        before('close', function() return false end)",
    )
    .transcript("> tidy. close box\nYou open the box.\nYou put the cup in the box.\nIn: a cup\nYou can't do that just now.");
}

#[test]
fn a_hook_on_any_verb_spares_the_commands_about_the_game() {
    let mut game = scripted(
        "before('*', 'hall', function(call) if call.key ~= 'go' and call.key ~= 'find' then refuse('Hush.') end end)",
    );
    assert_eq!(
        ["z", "drop cup", "quit"].map(|line| game.types(line)),
        ["Hush.", "Hush.", "Goodbye."]
    );
    assert!(game.types("go to the yard. z").ends_with("Time passes."));
}

#[test]
fn steps_that_an_effect_takes_for_itself_are_taken_back_too() {
    scripted("before('drop', function() refuse('No.') end) command { key = 'hat', run = function() thing('cup').wearable = true end }")
        .transcript("> hat. wear cup. throw it\nYou put on the cup.\nNo.\n> put it on the floor\nNo.\n> take it off. put it back on\nYou take off the cup.\nYou put on the cup.");
}

#[test]
fn names_that_would_fail_only_in_play_are_warned_of_at_load() {
    let script = "function later() end on_start(function(call) later() sya(call) print(thing(\"bxo\"), thing(\"box\")) start_timer('nope') end)";
    let warnings = Game::load(&scripted_sources(script)).unwrap().warnings;
    assert_eq!(
        warnings.iter().map(|one| one.help.as_deref().unwrap_or(&one.message)).collect::<Vec<_>>(),
        ["did you mean `say`?", "did you mean `box`?", "there is no timer called `nope`"]
    );
}

#[test]
fn a_refusal_that_changes_something_keeps_its_needed_steps() {
    let mut game = scripted(
        "before('insert', function(call) call.direct:destroy(); refuse('It burns up.') end)",
    );
    assert!(game.types("drop cup. put cup in box").ends_with("It burns up."));
    assert!(!game.state().exists(game.id("cup")));
}

#[test]
fn otherwise_is_the_last_resort_in_text_that_a_script_sets() {
    let mut game = scripted(
        "before('wait', function() thing('box').description = { transparent = 'Clear.', otherwise = 'Dull.' }; thing('box').transparent = true end)",
    );
    assert!(game.types("z. x box").contains("Clear."));
}

#[test]
fn a_table_passed_on_its_own_line_is_frozen_too() {
    let mut game = scripted(
        "local function same(it) return it end\nlocal count = same -- a call\n{ so_far = 0 }
        command { key = 'tally', run = function() count.so_far += 1 end }",
    );
    assert!(game.play(game.player(), "tally").script_failed);
}

#[test]
fn a_statement_may_start_with_a_bracket_after_a_table() {
    let script = "local seen = {} -- a comment\n(function() message('wait', 'Hm.') end)()";
    assert_eq!(scripted(script).types("z"), "Hm.");
}

#[test]
fn a_hosts_own_flags_are_saved() {
    let (folder, flag) = (tempfile::tempdir().unwrap(), truename::command::Flags::custom(0));
    let (mut game, mut later, path) = (scripted(""), scripted(""), folder.path().join("a.save"));
    let cup = game.id("cup");
    game.state_mut().set_flags(cup, flag, true);
    game.save(&path).unwrap();
    later.restore(&path).unwrap();
    assert!(later.state().is(cup, flag) && !later.state().is_room(cup));
}

#[test]
fn a_command_may_take_an_alias_of_a_stock_verb_that_another_covers() {
    let go = "{ key = 'go', run = function() say('Going.') covered() end }";
    let travel = "{ key = 'travel', run = function() say('Off we go.') end }";
    let in_a_set = |name, command| {
        format!("set {{ name = '{name}', condition = 'exists', commands = {{ {command} }} }}")
    };
    for script in [
        format!("command {go} command {travel}"),
        format!("command {travel} command {go}"),
        format!("{} command {travel}", in_a_set("a", go)),
        format!("{} {}", in_a_set("a", travel), in_a_set("b", go)),
    ] {
        let mut game = scripted(&script);
        assert_eq!(game.types("travel"), "Off we go.", "{script}");
        assert!(game.types("walk north").starts_with("Going.\nYard"), "{script}");
    }
}

#[test]
fn beneath_a_stand_in_for_one_of_the_parsers_replies_is_that_reply() {
    let script = "for _, key in { '(unknown)', '(empty)' } do command { key = key, run = function() covered() end } end";
    let (mut plain, mut covering) = (scripted(""), scripted(script));
    for line in
        ["lok", "x box. tkae it. lok", "cook box", "wail", "yes", "", "xyzzy. look", "oops wait"]
    {
        let [plain, covering] =
            [&mut plain, &mut covering].map(|game| game.play(game.player(), line));
        assert_eq!((covering.text(), covering.outcome), (plain.text(), plain.outcome));
    }
}

#[test]
fn the_engine_keeps_nothing_of_its_own_among_an_authors_properties() {
    scripted(
        "timer('a', print) set { name = 'a' }
        command { key = 'try', run = function(call)
            for _, name in { 'luck', 'timers', 'sets', 'lends', 'names', 'came_from' } do
                world[name], call.actor[name] = 3, 3
            end
            math.random() call.actor:add_set('a') world:lend('a', 'held') start_timer('a', { turns = 9 }) arrive('yard')
            say(`{world.luck} {call.actor.timers} {call.actor.sets} {world.lends} {call.actor.came_from}`)
        end }",
    )
    .transcript("> try. go back\nYard\nExits: south.\n3 3 3 3 3\nHall\nYou can see a box (closed) here.\nExits: north.");
}

#[test]
fn ordinary_sorting_and_searching_are_as_they_were() {
    let script = "command { key = 'try', run = function()
        local words, numbers = ('b,c,a'):split(','), table.create(60000, 1)
        table.sort(words) table.sort(numbers) table.move(words, 1, 2, 4)
        say(`{table.concat(words)} {('hello'):find('l', 1, true)}`)
        table.sort(words, function(one, other) return one > other end)
        say(table.concat(words))
    end }";
    assert_eq!(scripted(script).types("try"), "abcab 3\ncbbaa");
}

#[test]
fn the_hosts_clock_is_the_one_that_stops_a_script() {
    let sources = scripted_sources(
        "command { key = 'spin', run = function() for _ = 1, 1e5 do end say('Done.') end }",
    );
    let (now, tick) = (std::cell::Cell::new(Duration::ZERO), Duration::from_micros(100));
    let mut game =
        Game::load_with_clock(&sources, move || now.replace(now.get() + tick)).unwrap().game;
    assert_eq!(game.types("spin"), APOLOGY);
    assert_eq!(
        Game::load_with_clock(&sources, || Duration::ZERO).unwrap().game.types("spin"),
        "Done."
    );
}
