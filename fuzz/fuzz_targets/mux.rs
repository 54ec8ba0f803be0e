//! `verb/switch left, list = right, list`, and the other syntaxes that are not sentences.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename::command::{
    Command, CommandSet, Commands, Holder, Mux, Session, Stack, Step, Syntax, World,
};
use truename::names::Name;

struct Void(Name);

impl World for Void {
    type Id = ();

    fn name(&self, (): ()) -> &Name {
        &self.0
    }

    fn location(&self, (): ()) -> Option<()> {
        None
    }

    fn contents(&self, (): ()) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }
}

fn commands() -> Commands<(), ()> {
    let set = CommandSet::new("set")
        .with(Command::new("a").syntax(Mux::new()))
        .with(
            Command::new("b")
                .syntax(Mux::new().switches(["quiet", "quick"]).separators(["=", " to "])),
        )
        .with(Command::new("c").syntax(Syntax::Split))
        .shared();
    let mut stack = Stack::new();
    stack.push(&set, Holder::Actor);
    stack.merge(|_| true)
}

thread_local! {
    static GAME: (Void, Commands<(), ()>) = (Void("you".into()), commands());
}

fuzz_target!(|arguments: &str| GAME.with(|(world, commands)| {
    for verb in ["a", "b", "c "] {
        let mut session = Session::new(());
        session.start(&format!("{verb}{arguments}"));
        while let Some(step) = session.step(world, commands) {
            if let Step::Call(call) = step
                && let Some(mux) = call.mux()
            {
                assert!(mux.args.contains(&mux.lhs));
                assert!(
                    mux.lhs_list()
                        .iter()
                        .chain(&mux.rhs_list())
                        .all(|item| mux.args.contains(item))
                );
            }
        }
    }
}));
