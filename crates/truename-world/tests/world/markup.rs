//! Computed text, styles, person and tense.

use truename_world::internal::{check, find_markup};
use truename_world::{Game, Style};

use crate::support::{HALL, Play, load_sources, scratch, serve, solo, sources};

fn sign(description: &str, script: &str) -> Game {
    let sign = format!(
        "[things.sign]\nname = 'a sign'\nin = 'hall'\nproperties = {{ n = 2.5, list = ['a', 'b'] }}\ndescription = '''{description}'''"
    );
    load_sources(&sources(&format!("{HALL}{sign}"), script))
}

#[test]
fn braces_that_are_no_markup_are_shown_as_written() {
    for text in [
        "*** Dear {name}, {{ok}} {a|b} {it} {b} {/i} {red} {} }{ {x.y} **bold** ***",
        "f(x) = {1, 2} and {first",
    ] {
        let mut game =
            sign(text, &format!("command {{ key = 'zap', run = function() say([[{text}]]) end }}"));
        assert_eq!([game.types("x sign"), game.types("zap")], [text, text]);
    }
}

#[test]
fn fields_and_escapes() {
    for (text, shown) in [
        ("{n} {sign.n} {list} {sign.name}", "2.5 2.5 a and b a sign"),
        ("{world.n}", "0"),
        ("{{n}}", "{n}"),
        ("{{b}}x{{/b}}", "{b}x{/b}"),
        ("{Actor} {see|sees} {direct}.", "You see the sign."),
        ("{first: A {cycle: {n}|x}.|B.}", "A 2.5."),
    ] {
        assert_eq!(sign(text, "").types("x sign"), shown, "{text}");
    }
}

#[test]
fn styles_nest_and_reach_a_terminal_as_codes() {
    let mut game = sign("A {b}big {red}red{/red}{/b} é{i}!{/i}", "");
    let passage = game.play(game.player(), "x sign").passages.remove(0);
    let (bold, red) = (Style::Bold, Style::Red);
    let runs = [
        ("A ", vec![]),
        ("big ", vec![bold]),
        ("red", vec![bold, red]),
        (" é", vec![]),
        ("!", vec![Style::Italic]),
    ];
    assert_eq!(passage.runs(), runs);
    assert_eq!(
        passage.for_a_terminal().text,
        "A \x1b[1mbig\x1b[0m \x1b[1;31mred\x1b[0m é\x1b[3m!\x1b[0m"
    );
}

#[test]
fn a_players_words_are_never_markup() {
    let script = r#"
        command { key = "scrawl", syntax = "text", run = function(call)
            thing("sign").description = call.text
            announce("{Actor} wrote " .. call.text)
            say("{b}Done:{/b} {words}", { words = call.text })
        end }"#;
    let mut game = sign("Blank.", script);
    let words = "{red}x{/red} {sign.n} {cycle: a|b}";
    let reply = game.play(game.player(), &format!("scrawl {words}"));
    assert!(reply.passages[0].styles.is_empty() && reply.passages[0].text.contains("{sign.n}"));
    assert_eq!(
        (&*reply.passages[1].text, reply.passages[1].styles.len()),
        (&*format!("Done: {words}"), 1)
    );
    assert_eq!(game.types("x sign"), words);
    assert_eq!(game.types(&format!("say {words}")), format!("You say, \"{words}\""));
}

#[test]
fn alternatives_are_undone_and_saved() {
    let mut game = solo(sign("{first: One.|Two.|Three.}", ""));
    game.types("x sign");
    game.types("save");
    assert_eq!(
        game.types("x sign. undo. x sign. x sign. x sign"),
        "Two.\nUndone: x sign. undo. x sign. x sign. x sign\nTwo.\nThree.\nThree."
    );
    game.types("restore");
    game.types("yes");
    assert_eq!(game.types("x sign"), "Two.");
}

#[test]
fn a_random_choice_never_repeats_and_reaches_each() {
    let mut game = sign("{random: a|b|c}", "");
    let seen: Vec<String> = (0..30).map(|_| game.types("x sign")).collect();
    assert!(seen.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(["a", "b", "c"].iter().all(|one| seen.iter().any(|own| own == one)));
}

#[test]
fn each_player_has_their_own_first_time_over_a_restart_and_others_get_the_styles() {
    let (_folder, path) = scratch();
    let things = "[things.sign]\nname = 'a sign'\nin = 'hall'\ndescription = '{first: New.|Old.}'\n\
                  [messages]\ntake = '{Actor} {b}{grab|grabs}{/b} {direct}.'";
    let mut table = serve(&path, things, "");
    let ann = table.enter("ann");
    assert_eq!(table.types(ann, "x sign"), "New.");
    drop(table);
    let mut table = serve(&path, things, "");
    let (ann, bob) = (table.enter("ann"), table.enter("bob"));
    assert_eq!([table.types(ann, "x sign"), table.types(bob, "x sign")], ["Old.", "New."]);
    let reply = table.0.play(ann, "take sign");
    assert_eq!(
        (&*reply.heard[0].1, &reply.causes[0].styles[..]),
        ("Ann grabs the sign.", &[(4..9, Style::Bold)][..])
    );
}

#[test]
fn a_function_that_fails_or_names_itself_harms_nothing() {
    let script = "placeholder('bad', function() error('oops') end) placeholder('deep', function() return '{deep}{deep}' end)";
    let mut game = sign("{bad}", script);
    assert!(game.play(game.player(), "x sign").script_failed);
    assert_eq!(sign("{deep}", script).types("x sign"), "{deep}".repeat(32));
}

#[test]
fn a_pause_ends_a_passage() {
    let mut game = sign("One. {pause} Two.{pause}", "");
    let passages = game.play(game.player(), "x sign").passages;
    let shown: Vec<_> = passages.iter().map(|one| (&*one.text, one.pauses)).collect();
    assert_eq!(shown, [("One.", true), ("Two.", true)]);
}

#[test]
fn every_person_and_tense() {
    for (voice, expected) in [
        (
            "person = 'first'",
            "I take the hat.|I am carrying a hat.|I am not wearing the hat.|I jump, and land where I was.|Attacking the hat would get me nowhere.|There is no \"cow\" here.",
        ),
        (
            "person = 'first'\ntense = 'past'",
            "I took the hat.|I was carrying a hat.|I wasn't wearing the hat.|I jumped, and landed where I was.|Attacking the hat would get me nowhere.|There was no \"cow\" here.",
        ),
        (
            "tense = 'past'",
            "You took the hat.|You were carrying a hat.|You weren't wearing the hat.|You jumped, and landed where you were.|Attacking the hat would get you nowhere.|There was no \"cow\" here.",
        ),
        (
            "person = 'third'",
            "The player takes the hat.|The player is carrying a hat.|The player isn't wearing the hat.|The player jumps, and lands where they were.|Attacking the hat would get them nowhere.|There is no \"cow\" here.",
        ),
    ] {
        let world = HALL.replace("[world]", &format!("[world]\n{voice}"));
        let hat = "[things.hat]\nname = 'a hat'\nin = 'hall'\nflags = ['wearable']";
        let mut game = load_sources(&sources(&format!("{world}{hat}"), ""));
        let replies = ["take hat", "i", "take off hat", "jump", "hit hat", "x cow"]
            .map(|line| game.types(line));
        assert_eq!(replies.join("|"), expected);
    }
}

#[test]
fn check_finds_slips_in_markup_and_can_point_at_all_of_it() {
    let world = |text: &str| {
        let thing = "[things.wand]\nname = 'a wand'\nin = 'hall'\nproperties.charges = 1";
        sources(
            &format!("{HALL}{thing}\n{text}"),
            "on_start(function() say('{b}Hi{/b}') announce('{Actor} came.') end)",
        )
    };
    for (text, help) in [
        ("description = '{chrages}'", "did you mean `charges`?"),
        ("description = '{b}Open'", "a style needs both `{b}` and `{/b}`"),
        ("description = '{randon: a|b}'", "did you mean `{random: …}`?"),
        ("description = '{wnad.charges}'", "did you mean the id `wand`?"),
        ("description = '{puase}'", "did you mean `pause`?"),
        ("description = '{first So it is.}'", "did you mean `{first: …}`, with a colon?"),
        ("description = '{actor.nope}'", "nothing has or sets the property `nope`"),
        ("replies.rub = '{chrages}'", "did you mean `charges`?"),
    ] {
        let helps: Vec<_> = check(&world(text)).into_iter().filter_map(|one| one.help).collect();
        assert_eq!(helps, [help], "{text}");
    }
    assert_eq!(find_markup(&world("description = '{charges}'\ntext = '{name}'")).len(), 2);
}

#[test]
fn a_player_who_copies_one_of_the_worlds_texts_gets_nothing_from_it() {
    let script = r#"
        command { key = "peek", staff = true, run = function() say("{sign.n}") end }
        command { key = "scrawl", syntax = "text", run = function(call) thing("sign").description = call.text:lower() end }"#;
    let mut game = sign("Blank.", script);
    game.types("scrawl {SIGN.n}");
    assert_eq!(game.types("x sign"), "｛sign.n｝");
}

#[test]
fn a_template_keeps_its_spacing_and_its_second_verb_agrees() {
    let script = r#"command { key = "la", run = function() announce("  {Actor} {sing|sings}:  {v} ", { v = " la" }) end }"#;
    let mut game = sign("Blank.", script);
    assert_eq!(game.types("la"), "  You sing:   la ");
    assert_eq!(game.types("count sign"), "You count the sign, and learn nothing new.");
}

#[test]
fn a_style_goes_on_after_a_pause() {
    let mut game = sign("{b}One.{pause} Two.{/b} Three.", "");
    let passages = game.play(game.player(), "x sign").passages;
    assert_eq!(passages[0].runs(), [("One.", vec![Style::Bold])]);
    assert_eq!(passages[1].runs(), [("Two.", vec![Style::Bold]), (" Three.", vec![])]);
}

#[test]
fn numbers_are_shown_without_a_tail_and_whole_ones_exactly() {
    for (number, shown) in
        [(0.1 + 0.2, "0.3"), (-1e-9, "0"), (9_007_199_254_740_991.0, "9007199254740991")]
    {
        let mut game = sign("{n}", "");
        let sign = game.id("sign");
        game.state_mut().set_property(sign, "n", number);
        assert_eq!(game.types("x sign"), shown);
    }
    let mut game = sign("{n}", "on_start(function() thing('sign').n = 1e305 end)");
    game.opening(game.player());
    assert_eq!(game.types("x sign").parse(), Ok(1e305));
}

#[test]
fn a_text_that_repeats_a_large_property_is_cut_short_and_the_author_is_told() {
    let large = "x".repeat(600_000);
    let status = HALL.replace("[world]", "[world]\nstatus = '{sign.n}{sign.n}{sign.n}'");
    let thing = "[things.sign]\nname = 'a sign'\nin = 'hall'\ndescription = '{n}{n}{n}'";
    let mut game =
        load_sources(&sources(&format!("{status}{thing}\nproperties.n = '{large}'"), ""));
    let reply = game.play(game.player(), "x sign");
    assert_eq!(reply.text().trim_start_matches('x'), "{n}");
    assert!(reply.notes[0].contains("1 MiB"), "{:?}", reply.notes);
    assert_eq!(game.status(game.player()).line.trim_start_matches('x'), "{sign.n}");
}

#[test]
fn a_template_cannot_repeat_a_long_name_without_end() {
    let (name, reply) = ("x".repeat(100_000), "{Direct}".repeat(1000));
    let thing = format!(
        "[things.sign]\nname = '{name}'\naliases = ['sign']\nin = 'hall'\nreplies.rub = '{reply}'"
    );
    let text = load_sources(&sources(&format!("{HALL}{thing}"), "")).types("rub sign");
    assert!(text.len() < 17 << 20 && text.ends_with("{Direct}"), "{}", text.len());
}

#[test]
fn a_thing_answers_to_a_description_that_it_was_given_in_play() {
    let mut game = crate::support::hall_with("cup: a cup");
    let cup = game.id("cup");
    game.state_mut().set_property(cup, "description", "A dented cup.");
    assert!(game.types("take dented cup").ends_with("You take the cup."));
}
