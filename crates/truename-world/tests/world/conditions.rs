//! The condition language, wherever it is written.

use truename_world::Game;
use truename_world::internal::check;

use crate::support::{HALL, Play, load, load_sources, sources};

const THINGS: &str = "[things]
wand = { name = 'an oak wand', in = 'hall', properties = { charges = 3, most = 5, colour = 'dark red', wound = true } }
stick = { name = 'an ash wand', in = 'hall', properties = { charges = 0 } }
box = { name = 'a box', in = 'hall', flags = ['container', 'openable', 'open'] }\n";

fn world() -> String {
    format!("{HALL}{THINGS}")
}

#[test]
fn comparisons_and_brackets() {
    let mut game = load(&world());
    let (wand, player) = (game.id("wand"), game.player());
    game.state_mut().set_property(wand, "owner", player);
    for (condition, expected) in [
        ("charges > 2", true),
        ("charges>3", false),
        ("charges >= 3 and charges <= 3 and charges == 3.0", true),
        ("2 < charges and charges < most and charges > -1", true),
        ("charges != stick.charges and not charges ~= 3", true),
        ("colour == \"dark red\" and colour != 'red'", true),
        ("colour > 2 or colour == 2", false),
        (
            "box.charges == 0 and box.wound == false and box.colour == nil and box.colour != 'red'",
            true,
        ),
        ("wound == true and owner == actor and owner != box", true),
        ("held and wound or box.open", true),
        ("held and (wound or box.open)", false),
        ("not (held or (not wound))", true),
        ("not not wound", true),
        ("charges >", false),
    ] {
        assert_eq!(game.state().holds(condition, wand, player), expected, "{condition}");
    }
}

#[test]
fn a_mistake_is_reported_alike_wherever_it_is_written() {
    let deep = format!("{}open{}", "(".repeat(5000), ")".repeat(5000));
    for (condition, message, help) in [
        ("box.opne", "`opne` is neither a flag nor a property", "`open`"),
        ("wuond", "`wuond` is neither", "`wound`"),
        ("chrages > 2", "`chrages` is neither", "`charges`"),
        ("bxo.open", "no room or thing with the id `bxo`", "`box`"),
        ("colour == red", "`red` is neither", "\"red\""),
        ("colour = \"red\"", "`==`", ""),
        ("colour == “red”", "straight quotes", ""),
        ("colour > \"red\"", "compares only numbers", "`==`"),
        ("open == true", "not a property", "`not open`"),
        ("!wound", "are written `not`", ""),
        ("actor.location == box", "`location` is neither", "`entered`"),
        ("(open or wound", "never closed", ""),
        ("open wound", "no `and` or `or`", ""),
        ("meets(\"Dodge\")", "needs a rulebook", ""),
        (&deep, "nested", ""),
    ] {
        for (toml, script) in [
            (
                format!(
                    "[rooms.loft]\nname = 'Loft'\nexits.up = {{ to = 'hall', if = '{condition}' }}"
                ),
                String::new(),
            ),
            (
                format!("pot = {{ name = 'a pot', description = {{ '{condition}' = 'Hm.' }} }}"),
                String::new(),
            ),
            (String::new(), format!("command {{ key = 'a', lock = '{condition}', run = print }}")),
            (String::new(), format!("set {{ name = 'a', condition = '{condition}' }}")),
            (
                String::new(),
                format!(
                    "menu {{ name = 'a', options = {{ {{ text = 'A', condition = '{condition}' }} }} }}"
                ),
            ),
            (
                String::new(),
                format!(
                    "command {{ key = 'a', direct = {{ fits = '{condition}' }}, run = print }}"
                ),
            ),
            (
                String::new(),
                format!(
                    "on_start(function() world.description = {{ ['{condition}'] = 'A.', otherwise = 'B.' }} end)"
                ),
            ),
            (
                String::new(),
                format!("on_start(function() say(`{{world:holds('{condition}')}}`) end)"),
            ),
        ] {
            let found = check(&sources(&format!("{}{toml}", world()), &script));
            let [only] = &found[..] else { panic!("{toml}{script}: {found:?}") };
            assert!(
                only.id == "bad-condition"
                    && only.span.is_some()
                    && only.message.contains(message)
                    && only.help.as_deref().unwrap_or_default().contains(help),
                "{toml}{script}: {only:?}"
            );
        }
    }
}

#[test]
fn a_property_that_a_script_sets_needs_no_declaration() {
    let toml = format!(
        "{}pot = {{ name = 'a pot', description = {{ 'hot and lid and age > 1' = 'Hm.' }} }}",
        world()
    );
    let script = "on_start(function() local pot = make { name = 'a pan', lid = true } pot.hot = true pot['age'] += 1 end)";
    assert!(Game::load(&sources(&toml, script)).is_ok());
    assert_eq!(Game::load(&sources(&toml, "")).unwrap_err().len(), 3);
}

#[test]
fn a_slot_may_ask_anything_that_a_condition_can() {
    let script = "command { key = 'zap', direct = { fits = 'charges > 0', first = { take = 'not held and (wound or open)' } },
            run = function(call) call.direct.charges -= 3 say(call.direct.The) end }
        command { key = 'charge', direct = { prefer = 'charges < 0 or colour == \"dark red\"' }, run = function(call) say(call.direct.The) end }";
    load_sources(&sources(&world(), script)).transcript(
        "> charge wand
        The oak wand
        > zap wand
        (first taking the oak wand)
        The oak wand
        > zap all
        There is nothing to do that with.",
    );
}

#[test]
fn a_door_is_here_on_both_sides() {
    let room = |id: &str, to: &str| {
        format!(
            "rooms.{id} = {{ name = 'Room', description = {{ 'gate.here' = 'Here.', otherwise = 'Not.' }}, exits = {{ {to} }} }}\n"
        )
    };
    let rooms = [
        room("a", "north = { to = 'b', door = 'gate' }"),
        room("b", "south = { to = 'a', door = 'gate' }, north = 'c'"),
        room("c", ""),
    ];
    let mut game = load(&format!(
        "world = {{ title = 'T', start = 'a' }}\nthings.gate.name = 'a gate'\n{}",
        rooms.concat()
    ));
    assert_eq!(
        ["look", "n", "n"].map(|line| game.types(line).contains("Here.")),
        [true, true, false]
    );
}

#[test]
fn what_a_script_gives_to_its_own_functions_is_not_checked() {
    let script = "function reset(what) end local bag = {} function bag:holds(what) end
        on_start(function() reset('puzzle') bag:holds('a thing') end)";
    assert_eq!(check(&sources(&world(), script)), []);
}

#[test]
fn a_condition_may_be_64_kib_long() {
    let errors = |terms: usize| {
        let condition = vec!["open"; terms].join(" or ");
        let pot = format!("pot = {{ name = 'a pot', description = {{ '{condition}' = 'Hm.' }} }}");
        let found = check(&sources(&(world() + &pot), ""));
        found.into_iter().map(|one| (one.id, one.message)).collect::<Vec<_>>()
    };
    assert_eq!(errors(8192), []);
    let message = "this is not a condition: it is longer than 64 KiB";
    assert_eq!(errors(8193), [("bad-condition", message.to_owned())]);
}
