//! A game with its own things, and truename for its parser.

use truename::command::{Session, Step, Wording, World, stock};
use truename::names::Name;

/// Each thing's name, and what it is in.
struct Game(Vec<(Name, Option<usize>)>);

impl World for Game {
    type Id = usize;
    fn name(&self, thing: usize) -> &Name {
        &self.0[thing].0
    }
    fn location(&self, thing: usize) -> Option<usize> {
        self.0[thing].1
    }
    fn contents(&self, holder: usize) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&thing| self.0[thing].1 == Some(holder))
    }
}

fn main() {
    let mut game = Game(vec![("Hall".into(), None)]);
    game.0.extend(["you", "a red key", "a lamp", "a red key"].map(|name| (name.into(), Some(0))));
    let (player, commands) = (1, stock::commands());
    let mut session = Session::new(player);
    session.start("take all but the 2nd red key");
    while let Some(step) = session.step(&game, &commands) {
        match step {
            Step::Call(call) if call.key() == "take" => {
                let thing = call.direct_thing().expect("take has an object");
                game.0[thing].1 = Some(player);
                println!("You take {}.", game.name(thing).definite());
            }
            Step::Question(asked) => println!("{}", Wording::english().question(&game, &asked)),
            Step::Problem(problem) => println!("{}", Wording::english().problem(&game, &problem)),
            _ => println!("You can't do that here."),
        }
    }
    assert_eq!(game.contents(player).collect::<Vec<_>>(), [2, 3]);
}
