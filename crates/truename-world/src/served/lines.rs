//! Running a player's line on a server.
//!
//! 1. The line is tidied, and may turn out to be the `yes` that a command is waiting for.
//! 2. `tell ann hello` becomes `page`. In a menu, talk is run by the commands beneath it.
//! 3. The engine runs it, and pauses between commands if others have been told much.
//! 4. Speech is kept from those who ignore the speaker, and what staff did is logged.
//!
//! ```text
//! tell bob hello                 `page`, with the words "bob hello", since Bob is a player
//! tell marrin about the light    the stock verb `tell`, since Marrin is a character who is here
//! ```

use truename::command::{Object, Session, Syntax, World};
use truename::internal::{MOST_LINE_BYTES, is_grammatical};
use truename::names::fold;

use super::Served;
use super::commands::name_and_words;
use super::tidy::tidy;
use crate::engine::{
    COMPANY, Effect, HostRequest, LineOutcome, Message, Reply, Request, without_attributions,
};
use crate::state::ThingId;
use crate::store::{Edit, Note};

/// Staff commands that only show something, and so are not logged.
const ONLY_SHOWING: [&str; 7] =
    ["@examine", "@find", "@sets", "@timers", "@waiting", "@bans", "@log"];

impl Served {
    /// Runs a line as a character's player typed it. If the reply asks to [resume](Self::resume), the
    /// line is not over.
    pub fn play(&mut self, character: ThingId, line: &str) -> Reply {
        if line.len() > MOST_LINE_BYTES {
            // The engine refuses it unread.
            return self.game.play(character, line);
        }
        let mut line = self.without_forged_speech(character, tidy(line));
        if let Some(awaiting) = self.replace_awaiting(character, None) {
            match fold(line.trim_end_matches(['.', '!'])).as_str() {
                "y" | "yes" => line = awaiting,
                "n" | "no" => {
                    self.game.address(character);
                    self.game.remark("confirm-declined", LineOutcome::Done);
                    return self.game.finish_reply();
                }
                _ => {}
            }
        }
        let page = self.as_page(character, &line);
        if self.game.is_in_a_menu(character) && (page.is_some() || self.is_talk(character, &line)) {
            self.game.bypass_menus();
        }
        if let Some(words) = page {
            return self.run(character, |session| {
                session.submit("page", Some(Object::Text(words)), None);
            });
        }
        let line = self.game.state().without_markup(&line);
        self.run(character, |session| session.start(&line))
    }

    /// Goes on with a line that has paused, so that its host can keep other players from a flood.
    pub fn resume(&mut self, character: ThingId) -> Reply {
        self.run(character, |_| {})
    }

    fn run(
        &mut self,
        character: ThingId,
        start: impl FnOnce(&mut Session<ThingId, Effect>),
    ) -> Reply {
        let edits_before = self.company.borrow().community.unsaved.len();
        let mut line = self.game.begin_line(character, start);
        match self.game.run_until_request(&mut line) {
            Some(Request::Confirm(awaiting)) => {
                self.replace_awaiting(character, Some(awaiting));
                self.game.reply.outcome = LineOutcome::Asked;
                self.game.reply.choices = vec!["yes".to_owned(), "no".to_owned()];
            }
            Some(request) => self.game.leave_to_host(request),
            None => {}
        }
        self.game.end_line(line);
        if self.game.reply.script_failed {
            self.take_back_edits(edits_before);
        }
        self.withhold_speech(character);
        let mut reply = self.game.finish_reply();
        self.forget_password(character, &mut reply);
        self.log_staff_actions(character, &mut reply);
        reply
    }

    /// Alters whatever in a line could pass for another's speech, such as `Bob says, "…"`.
    fn without_forged_speech(&self, character: ThingId, line: String) -> String {
        // That takes a comma, or something that looks like one.
        let could_forge = line.contains(',') || !line.is_ascii();
        if !could_forge || self.game.is_staff(character) {
            return line;
        }
        let verb = fold(line.split(' ').next().unwrap_or_default());
        let words_spared = match verb.as_str() {
            // `whisper to bob, "hello"`. Those commands see to what follows the name.
            "page" | "say" | "tell" | "whisper" => 3,
            _ => 1,
        };
        without_attributions(&line, words_spared)
    }

    /// A command that makes an edit ends its line, so these are all of the call that failed.
    fn take_back_edits(&mut self, kept: usize) {
        let undone = self.company.borrow_mut().community.unsaved.split_off(kept);
        if !undone.is_empty() {
            self.read_accounts().ok();
        }
    }

    /// Sets the line that a player's `yes` would run, and returns the one that it would have run before.
    fn replace_awaiting(&self, character: ThingId, line: Option<String>) -> Option<String> {
        let mut company = self.company.borrow_mut();
        let connection = company.connections.get_mut(self.game.state().account(character)?)?;
        std::mem::replace(&mut connection.awaiting_yes, line)
    }

    /// The words for `page`, if a line that starts with `tell` is a message to a player.
    fn as_page(&mut self, actor: ThingId, line: &str) -> Option<String> {
        let (verb, rest) = line.split_once(' ')?;
        if !verb.eq_ignore_ascii_case("tell") || !self.is_for_a_player(actor, rest) {
            return None;
        }
        // A world may have removed either, or its own `page` may be some other verb altogether.
        let commands = self.game.commands_under_menus(actor);
        commands.get("tell")?;
        match commands.get("page")?.command().reads() {
            Syntax::Sentence(_) => None,
            _ => Some(rest.to_owned()),
        }
    }

    /// Whether what follows `tell` is for a player, and not for one of the world's characters.
    fn is_for_a_player(&self, actor: ThingId, text: &str) -> bool {
        let state = self.game.state();
        let (name, words) = name_and_words(text);
        let (name, words) = (fold(name), fold(words));
        let has_topic = words.starts_with("about ");
        let names_something_here = state.perceived(actor).into_iter().any(|thing| {
            !state.is_played(thing)
                && state.name(thing).words().any(|(word, _)| word.starts_with(&name))
        });
        if state.character(&name).is_some() {
            return !(has_topic && names_something_here);
        }
        // It is most likely a player's name, mistyped.
        let could_be_a_name = !is_grammatical(&name) && !words.is_empty();
        could_be_a_name && !has_topic && !names_something_here && !self.game.is_in_a_menu(actor)
    }

    /// Whether a line starts with one of the commands that work in a menu, and is no key of the menu's.
    fn is_talk(&mut self, actor: ThingId, line: &str) -> bool {
        if self.game.commands(actor).identify(line).is_some() {
            return false;
        }
        let beneath = self.game.commands_under_menus(actor);
        let Some(found) = beneath.identify(line) else { return false };
        // A world's own command may be covering the server's.
        let mut covering =
            std::iter::successors(found.commands.first().copied(), |one| one.covered());
        covering.any(|one| match one.command().key() {
            // `who are you` is more likely an option of the menu.
            "who" => found.rest == line.len(),
            "say" | "help" => true,
            _ => one.command().category_name() == COMPANY,
        })
    }

    /// Keeps a line's speech from those who may not hear it, and reminds a speaker who is muted.
    fn withhold_speech(&mut self, speaker: ThingId) {
        if !self.game.reply.causes.iter().any(|cause| cause.is_speech) {
            return;
        }
        let company = self.company.borrow();
        let heard = std::mem::take(&mut self.game.reply.heard);
        let causes = std::mem::take(&mut self.game.reply.causes);
        (self.game.reply.heard, self.game.reply.causes) = std::iter::zip(heard, causes)
            .filter(|((listener, _), cause)| {
                !cause.is_speech || company.can_hear(&self.game, *listener, speaker)
            })
            .unzip();
        if let Some(mute) = company.mute_of(&self.game, speaker) {
            let message = Message::new("muted").value("terms", mute.terms());
            self.game.remark(message, self.game.reply.outcome);
        }
    }

    /// However a line came to mean `@password`, by an abbreviation, a misspelling or a chain, its words must
    /// not be shown, or kept for `again`.
    fn forget_password(&mut self, character: ThingId, reply: &mut Reply) {
        if reply.offer.take_if(|offer| offer.contains("@password")).is_some() {
            reply.request = Some(HostRequest::ChangePassword { arguments: String::new() });
        }
        if matches!(reply.request, Some(HostRequest::ChangePassword { .. })) {
            reply.passages.retain(|passage| !passage.text.contains("@password"));
            self.game.end_session(character);
        }
    }

    fn log_staff_actions(&self, character: ThingId, reply: &mut Reply) {
        reply.staff_actions.retain(|action| {
            let key = action.split([' ', '/']).next().unwrap_or_default();
            // With a switch, `@timers` stops them.
            !ONLY_SHOWING.contains(&key) || action.starts_with("@timers/")
        });
        let account = self.game.state().account(character).unwrap_or_default();
        for action in &reply.staff_actions {
            self.company.borrow_mut().community.edit(Edit::Log(Note::new(account, action)));
        }
    }
}
