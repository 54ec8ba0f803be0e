//! Properties of play and of loading.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use truename::command::{Flags, World};
use truename_world::{Game, LineOutcome, Sources, ThingId};

use crate::support::{HALL, Play, hall_with, load};

fn cellar() -> Game {
    let mut game = hall_with(
        "lamp: a lamp @player light switchable; hat: a hat @player wearable worn; bag: a bag @player container openable open; \
         box: a box @hall container openable enterable open; jar: a jar @box container openable transparent; fig: a fig @jar edible; \
         bed: a bed @hall supporter enterable; gem: a gem @bed hidden container open; pin: a pin @gem; ann: Ann @yard person; cap: a cap @ann wearable worn",
    );
    let yard = game.id("yard");
    game.state_mut().set_flags(yard, truename_world::internal::flag_named("dark").unwrap(), true);
    game
}

fn line() -> impl Strategy<Value = String> {
    let pick = |words: &'static str| proptest::sample::select(words.split(',').collect::<Vec<_>>());
    let verb = pick(
        "take,drop,put,open,close,wear,remove,switch,enter,exit,eat,empty,throw,give,x,n,s,look",
    );
    let noun = || pick("lamp,hat,bag,box,jar,fig,bed,gem,pin,ann,cap,all,it,me,here,");
    (verb, noun(), proptest::option::of((pick("in,on,from,to"), noun()))).prop_map(
        |(verb, first, second)| {
            format!(
                "{verb} {first} {}",
                second.map(|(link, noun)| format!("{link} {noun}")).unwrap_or_default()
            )
        },
    )
}

fn snapshot(game: &Game) -> Vec<(Option<ThingId>, Flags)> {
    game.state()
        .all()
        .map(|thing| (game.state().location(thing), game.state().flags(thing)))
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn play_keeps_the_world_whole(lines in proptest::collection::vec(line(), 1..60)) {
        let mut game = cellar();
        let player = game.player();
        for line in &lines {
            let before = snapshot(&game);
            let reply = game.play(player, line);
            prop_assert!(!reply.text().is_empty());
            if reply.outcome != LineOutcome::Done {
                prop_assert_eq!(&before, &snapshot(&game), "{}: {}", line, reply.text());
            }
            let state = game.state();
            let perceived = state.perceived(player);
            prop_assert!(perceived.is_sorted_by(|earlier, later| earlier < later));
            for thing in state.all().skip(1) {
                prop_assert_eq!(state.perceives(player, thing), perceived.contains(&thing), "{}", state.id(thing));
                prop_assert_eq!(state.room_of(thing).is_some(), state.exists(thing));
            }
            prop_assert_eq!(game.inside("gem"), "pin");
        }
    }

    #[test]
    fn a_damaged_file_gets_a_diagnostic_and_never_a_panic(at in 0..400_usize, cut in 0..12_usize, junk in "[\\[\\]{}=\"'.,\n é\\\\a-c0-9]{0,4}") {
        let mut text = format!("{HALL}[kinds.a]\nis = 'b'\n[kinds.b]\n[things.c]\nname = 'a c'\nin = 'hall'\nkind = 'a'\nflags = ['on']\ndescription = {{ on = 'x' }}\nproperties = {{ n = 1 }}");
        load(&text);
        let at = at % text.len();
        text.replace_range(at..(at + cut).min(text.len()), &junk);
        let sources = Sources::from_iter([("world.toml", text)]);
        match Game::load(&sources) {
            Ok(mut loaded) => prop_assert!(!loaded.game.types("look. take all. n").is_empty()),
            Err(errors) => prop_assert!(errors.iter().any(|error| sources.render(error, false).starts_with("error["))),
        }
    }
}
