//! The commands that only a lone player has. Each only makes a request, which `requests` carries
//! out.

use truename::command::{Command, CommandSet, Outcome, Syntax};
use truename::names::fold;

use crate::engine::{Effect, Request, Turn};

pub(crate) fn commands() -> CommandSet<Effect> {
    let asking = |request: Request| Effect::new(move |turn| turn.request(request.clone()));
    let with_file = |request: fn(String) -> Request| {
        Effect::new(move |turn| turn.request(request(turn.call().text().to_owned())))
    };
    let commands = [
        Command::new("save")
            .syntax(Syntax::Text)
            .runs(with_file(Request::Save))
            .help("Save the game, under a name or at a path if you give one."),
        Command::new("load")
            .runs(with_file(Request::Restore))
            .help("Go back to the usual saved game."),
        Command::new("restore")
            .aliases(["load game"])
            .syntax(Syntax::Text)
            .runs(with_file(Request::Restore))
            .help("Go back to a saved game."),
        Command::new("undo")
            .runs(asking(Request::Undo))
            .help("Take back the last line that changed anything."),
        Command::new("script")
            .aliases(["transcript", "unscript"])
            .syntax(Syntax::Text)
            .runs(Effect::new(script))
            .help("Keep a transcript, until \"script off\". A line that starts with * is a comment in it."),
        Command::new("restart")
            .aliases(["start over"])
            .runs(asking(Request::Restart))
            .help("Start again from the beginning."),
    ];
    commands
        .into_iter()
        .map(|command| command.exact().category("The game"))
        .fold(CommandSet::new("saving"), CommandSet::with)
}

fn script(turn: &mut Turn<'_>) -> Outcome {
    match fold(turn.call().text()).trim_end_matches(['.', '!']) {
        "" => turn.request(Request::Script(turn.call().verb() != "unscript")),
        "on" => turn.request(Request::Script(true)),
        "off" => turn.request(Request::Script(false)),
        _ => {
            turn.take_no_time();
            turn.refuse("script-how")
        }
    }
}
