//! A game from when its page opens until it closes.

use std::mem;
use std::time::Instant;

use serde_json::{Value, json};
use truename_web::events;
use truename_world::{Game, Reply, Saves, Snapshot, Solo, Sources};

use crate::autosave::{Autosave, Step, calls_for_an_answer};
use crate::named_saves::NamedSaves;
use crate::{Response, Start, save_file};

pub struct Session {
    solo: Solo,
    saves: NamedSaves,
    autosave: Autosave,
    seed: u64,
    has_stepped: bool,
}

impl Session {
    /// Begins a new game, or resumes the autosave's.
    pub fn start(sources: &Sources, start: Start) -> Result<(Self, Response), String> {
        let kept = start.autosave.as_deref().map(Autosave::read).transpose()?;
        let (seed, saves) = (start.seed.parse().unwrap_or(0), NamedSaves::default());
        let solo = load(sources, seed, &saves)?;
        let names = start.saves.keys().cloned().collect();
        let autosave = Autosave::new(seed, None, names);
        let mut session = Self { solo, saves, autosave, seed, has_stepped: false };
        let mut response = Response::default();
        let reply = match kept {
            Some(kept) => session.resume(sources, kept, start.replays, &mut response)?,
            None => {
                let opening = session.solo.opening();
                tell(&opening, &mut response);
                opening
            }
        };
        for name in session.saves.names() {
            if !start.saves.contains_key(&name) {
                session.solo.forget_save(&name);
            }
        }
        session.saves.fill(start.saves);
        response.events.push(session.status());
        session.prompt(&reply, &mut response);
        Ok((session, response))
    }

    /// Returns the reply that awaits an answer. It is told only if the player has not seen it.
    fn resume(
        &mut self,
        sources: &Sources,
        kept: Autosave,
        replays: bool,
        response: &mut Response,
    ) -> Result<Reply, String> {
        let now = Snapshot::from_json(&kept.now).map_err(|fault| fault.to_string())?;
        if replays && !kept.steps.is_empty() {
            // The steps must not write to the real saves.
            self.saves
                .fill(kept.saves.iter().map(|name| (name.clone(), kept.now.clone())).collect());
            if let Some(last) = kept.replay(&mut self.solo) {
                self.autosave = kept;
                return Ok(last);
            }
            self.solo = load(sources, self.seed, &self.saves)?;
        }
        self.autosave.before = Some(kept.now);
        let reply = self.solo.resume(now).map_err(|fault| fault.to_string())?;
        tell(&reply, response);
        Ok(reply)
    }

    /// Lets some milliseconds pass, and then runs any line.
    pub fn step(&mut self, after: u64, line: Option<String>) -> Response {
        let seed = if self.has_stepped { None } else { Some(self.seed) };
        self.has_stepped = true;
        let (step, began) = (Step { after, line, seed }, Instant::now());
        let (overdue, reply) = step.take(&mut self.solo);
        let took = began.elapsed();

        let mut response = Response::default();
        tell(&overdue, &mut response);
        response.events.extend(step.line.as_deref().map(events::typed));
        if let Some(reply) = &reply {
            tell(reply, &mut response);
        }
        // What timers do in silence is kept with the next turn.
        let is_worth_keeping = !response.events.is_empty();
        response.events.push(self.status());

        // After `restore` or `restart`, the steps so far lead to a game that is gone.
        let is_replaced = reply.as_ref().is_some_and(|reply| reply.renumbered);
        if !self.autosave.add(step, took) || is_replaced {
            let (now, choices) = (self.snapshot(), mem::take(&mut self.autosave.choices));
            self.autosave = Autosave::new(self.seed, Some(&now), self.saves.names());
            self.autosave.choices = choices;
        }
        if let Some(reply) = reply {
            self.prompt(&reply, &mut response);
        } else if calls_for_an_answer(&self.solo, &overdue) {
            self.prompt(&overdue, &mut response);
        }
        if is_worth_keeping {
            self.autosave.now = self.snapshot().to_json();
            response.autosave = Some(json!(self.autosave).to_string());
        }
        response.saves = self.saves.take_written();
        response
    }

    pub fn complete(&mut self, line: &str) -> Response {
        let completion = self.solo.complete(line);
        let event = events::completion(&line[..completion.start], &completion.words);
        Response { events: vec![event], ..Response::default() }
    }

    pub fn export(&self) -> Response {
        Response { result: Some(save_file::write(self.solo.game())), ..Response::default() }
    }

    pub fn import(&mut self, file_name: &str, text: &str) -> Result<Response, String> {
        let snapshot = save_file::read(self.solo.game(), text)?;
        let name = self.saves.add(file_name, &snapshot).map_err(|fault| fault.to_string())?;
        let saves = self.saves.take_written();
        Ok(Response { result: Some(name), saves, ..Response::default() })
    }

    pub fn forget(&mut self, name: &str) -> Response {
        self.saves.remove(name);
        self.solo.forget_save(name);
        Response::default()
    }

    /// In milliseconds.
    pub fn next_timer(&self) -> Option<f64> {
        self.solo.game().next_timer().map(|due| due.as_secs_f64() * 1000.0)
    }

    fn snapshot(&self) -> Snapshot {
        self.solo.game().state().snapshot()
    }

    fn status(&self) -> Value {
        let game = self.solo.game();
        events::status(&game.status(game.player()), &game.counted_inventory(game.player()))
    }

    fn prompt(&mut self, reply: &Reply, response: &mut Response) {
        let game = self.solo.game();
        let mut prompt = game.prompt(game.player(), reply);
        if game.is_over_for(game.player()) && prompt.choices.is_empty() {
            prompt.choices = vec!["undo".to_owned(), "restart".to_owned()];
        }
        response.events.push(events::ready(&prompt));
        self.autosave.choices.clone_from(&reply.choices);
    }
}

fn load(sources: &Sources, seed: u64, saves: &NamedSaves) -> Result<Solo, String> {
    let mut game = Game::load(sources).map_err(|mistakes| mistakes.to_string())?.game;
    game.set_seed(seed);
    Ok(Solo::new(game, saves.clone()))
}

fn tell(reply: &Reply, response: &mut Response) {
    response.events.extend(reply.passages.iter().map(events::passage));
    if reply.quit {
        response.events.push(json!({ "quit": true }));
    }
    response.notes.extend_from_slice(&reply.notes);
}
