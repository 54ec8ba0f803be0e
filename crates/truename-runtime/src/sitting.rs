//! A game from when its page opens until it closes.

use std::mem;
use std::time::Instant;

use serde_json::{Value, json};
use truename_web::events;
use truename_world::{Game, Reply, Saves, Snapshot, Solo, Sources};

use crate::autosave::{Autosave, Step, calls_for_an_answer};
use crate::shelf::Shelf;
use crate::{Response, Start, save_file};

pub struct Sitting {
    solo: Solo,
    shelf: Shelf,
    autosave: Autosave,
    seed: u64,
    has_stepped: bool,
}

impl Sitting {
    /// Begins a new game, or resumes the autosave's.
    pub fn start(sources: &Sources, start: Start) -> Result<(Self, Response), String> {
        let kept = start.autosave.as_deref().map(Autosave::read).transpose()?;
        let (seed, shelf) = (start.seed.parse().unwrap_or(0), Shelf::default());
        let solo = load(sources, seed, &shelf)?;
        let names = start.saves.keys().cloned().collect();
        let autosave = Autosave::new(seed, None, names);
        let mut sitting = Self { solo, shelf, autosave, seed, has_stepped: false };
        let mut response = Response::default();
        let reply = match kept {
            Some(kept) => sitting.resume(sources, kept, start.replays, &mut response)?,
            None => {
                let opening = sitting.solo.opening();
                tell(&opening, &mut response);
                opening
            }
        };
        for name in sitting.shelf.names() {
            if !start.saves.contains_key(&name) {
                sitting.solo.forget_save(&name);
            }
        }
        sitting.shelf.fill(start.saves);
        response.events.push(sitting.status());
        sitting.prompt(&reply, &mut response);
        Ok((sitting, response))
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
            self.shelf
                .fill(kept.saves.iter().map(|name| (name.clone(), kept.now.clone())).collect());
            if let Some(last) = kept.replay(&mut self.solo) {
                self.autosave = kept;
                return Ok(last);
            }
            self.solo = load(sources, self.seed, &self.shelf)?;
        }
        self.autosave.before = Some(kept.now);
        let reply = self.solo.resume(now).map_err(|fault| fault.to_string())?;
        tell(&reply, response);
        Ok(reply)
    }

    /// Lets some milliseconds pass, and then runs any line.
    pub fn step(&mut self, after: u64, line: Option<String>) -> Response {
        let seed = (!mem::replace(&mut self.has_stepped, true)).then_some(self.seed);
        let (step, began) = (Step { after, line, seed }, Instant::now());
        let (overdue, reply) = step.take(&mut self.solo);
        let took = began.elapsed();

        let mut response = Response::default();
        tell(&overdue, &mut response);
        response.events.extend(step.line.as_deref().map(events::typed));
        reply.iter().for_each(|reply| tell(reply, &mut response));
        // What timers do in silence is kept with the next turn.
        let is_worth_keeping = !response.events.is_empty();
        response.events.push(self.status());

        let is_replaced = reply.as_ref().is_some_and(|reply| reply.renumbered);
        if !self.autosave.add(step, took) || is_replaced {
            let (now, choices) = (self.snapshot(), mem::take(&mut self.autosave.choices));
            self.autosave = Autosave::new(self.seed, Some(&now), self.shelf.names());
            self.autosave.choices = choices;
        }
        if let Some(reply) = reply.or(calls_for_an_answer(&self.solo, &overdue).then_some(overdue))
        {
            self.prompt(&reply, &mut response);
        }
        if is_worth_keeping {
            self.autosave.now = self.snapshot().to_json();
            response.autosave = Some(json!(self.autosave).to_string());
        }
        response.saves = mem::take(&mut self.shelf.0.borrow_mut().written);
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
        let name = self.shelf.add(file_name, &snapshot).map_err(|fault| fault.to_string())?;
        let saves = mem::take(&mut self.shelf.0.borrow_mut().written);
        Ok(Response { result: Some(name), saves, ..Response::default() })
    }

    pub fn forget(&mut self, name: &str) -> Response {
        self.shelf.0.borrow_mut().saves.remove(name);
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

fn load(sources: &Sources, seed: u64, shelf: &Shelf) -> Result<Solo, String> {
    let loaded = Game::load(sources).map_err(|mistakes| {
        let shown: Vec<String> = mistakes.iter().map(|one| one.message.clone()).collect();
        shown.join("; ")
    });
    let mut game = loaded?.game;
    game.set_seed(seed);
    Ok(Solo::new(game, shelf.clone()))
}

fn tell(reply: &Reply, response: &mut Response) {
    response.events.extend(reply.passages.iter().map(events::passage));
    if reply.quit {
        response.events.push(json!({ "quit": true }));
    }
    response.notes.extend_from_slice(&reply.notes);
}
