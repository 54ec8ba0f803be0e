//! The engine as a published page runs it: one game, which answers requests in JSON.
//!
//! | Request | Does |
//! | --- | --- |
//! | `{"start": {"seed", "saves", "autosave", "replays"}}` | Loads the world, and begins or resumes. |
//! | `{"line": {"text", "after"}}`, `{"wait": {"after"}}` | Lets `after` milliseconds pass, and runs any line. |
//! | `{"complete": "take ru"}` | Completes a line. |
//! | `"export"`, `{"import": {"name", "text"}}` | Makes a save file; adds one to the saves. |
//! | `{"forget": "name"}` | Deletes a save. |
//!
//! Each gets a [`Response`]. The runtime stores nothing itself: it hands the page what is to be kept.

mod autosave;
mod named_saves;
mod save_file;
mod session;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use truename_world::Sources;

use crate::session::Session;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Start(Start),
    Line { text: String, after: u64 },
    Wait { after: u64 },
    Complete(String),
    Export,
    Import { name: String, text: String },
    Forget(String),
}

#[derive(Deserialize)]
struct Start {
    /// In digits, since JavaScript's numbers have too few.
    seed: String,
    saves: BTreeMap<String, String>,
    autosave: Option<String>,
    /// False if replaying the autosave's steps has already been too much for the browser.
    replays: bool,
}

/// What came of a request.
#[derive(Debug, Default, Serialize)]
pub struct Response {
    /// What to show, as `truename_web::events` has it.
    pub events: Vec<Value>,
    /// What to keep, so that play can resume here.
    pub autosave: Option<String>,
    /// The saves that were written, by their names.
    pub saves: BTreeMap<String, String>,
    /// In how many milliseconds a timer falls due.
    pub next_timer: Option<f64>,
    /// The text of an exported save, or the name of an imported one.
    pub result: Option<String>,
    /// Why the request failed. Nothing has changed.
    pub refusal: Option<String>,
    /// For the author: what scripts printed, and why any failed.
    pub notes: Vec<String>,
}

/// A page's game.
#[derive(Default)]
pub struct Runtime {
    world: Vec<u8>,
    /// Once it has started.
    session: Option<Session>,
}

impl Runtime {
    /// For a world that [`Loaded::pack`](truename_world::Loaded::pack) has packed.
    pub fn new(world: Vec<u8>) -> Self {
        Self { world, session: None }
    }

    /// The response to a request, both as JSON.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|error| error.to_string());
        let mut response = match request.and_then(|request| self.carry_out(request)) {
            Ok(response) => response,
            Err(reason) => Response { refusal: Some(reason), ..Response::default() },
        };
        response.next_timer = self.session.as_ref().and_then(Session::next_timer);
        json!(response).to_string()
    }

    fn carry_out(&mut self, request: Request) -> Result<Response, String> {
        match (request, &mut self.session) {
            (Request::Start(start), _) => {
                let sources = Sources::unpack(&self.world).ok_or("its world is damaged")?;
                let (session, response) = Session::start(&sources, start)?;
                self.session = Some(session);
                Ok(response)
            }
            (_, None) => Err("the game has not started".to_owned()),
            (Request::Line { text, after }, Some(session)) => Ok(session.step(after, Some(text))),
            (Request::Wait { after }, Some(session)) => Ok(session.step(after, None)),
            (Request::Complete(line), Some(session)) => Ok(session.complete(&line)),
            (Request::Export, Some(session)) => Ok(session.export()),
            (Request::Import { name, text }, Some(session)) => session.import(&name, &text),
            (Request::Forget(name), Some(session)) => Ok(session.forget(&name)),
        }
    }
}
