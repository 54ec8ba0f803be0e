//! The web client's messages, which are JSON. `docs/hosting.md` describes them.

use std::io;

use axum::extract::ws::{Message, WebSocket};
use serde::Deserialize;
use serde_json::{Value, json};
use truename_world::{Passage, Style};

use crate::post::Output;
use crate::session::{Heard, Link};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sent {
    Line(String),
    Complete(String),
    Connect { name: String, password: String },
    Create { name: String, password: String },
}

pub struct SocketLink(pub WebSocket);

fn text_event(passage: &Passage) -> Value {
    let mut event = json!({ if passage.is_heading { "heading" } else { "text" }: passage.text });
    if passage.is_speech && !passage.is_heading {
        event["speech"] = true.into();
    }
    if !passage.styles.is_empty() {
        let run = |(text, styles): (&str, Vec<Style>)| json!({ "text": text, "styles": styles.into_iter().map(Style::tag).collect::<Vec<_>>() });
        event["runs"] = passage.runs().into_iter().map(run).collect();
    }
    if passage.pauses {
        event["pause"] = true.into();
    }
    event
}

fn event(output: Output) -> Option<Value> {
    Some(match output {
        Output::ChangePassword { .. } => return None,
        Output::Banner(_) => json!({ "hello": true }),
        Output::Typed(line) => json!({ "typed": line }),
        Output::Text(passage) => text_event(&passage),
        Output::Ask { question, is_secret } => json!({ "ask": question, "secret": is_secret }),
        Output::Entered => json!({ "entered": true }),
        Output::PasswordChanged => json!({ "password_changed": true }),
        Output::Ready { choices, .. } => json!({ "ready": true, "choices": choices }),
        Output::Status(status) => {
            let exits: Vec<String> = status.exits.into_iter().map(|(way, _)| way).collect();
            let room = status.room.map(|(name, _)| name);
            let mut event = json!({ "room": room, "exits": exits, "inventory": status.inventory });
            if !status.line.is_empty() {
                event["status"] = status.line.into();
            }
            event
        }
        Output::Completion { stem, words } => json!({ "stem": stem, "words": words }),
        Output::Close { reason, may_return } => {
            let mut event = json!({ "closed": true, "reconnect": may_return });
            if !reason.is_empty() {
                event["text"] = reason.into();
            }
            event
        }
    })
}

impl Link for SocketLink {
    const WANTS_ECHO: bool = true;

    async fn read(&mut self) -> io::Result<Heard> {
        let message =
            self.0.recv().await.ok_or(io::ErrorKind::UnexpectedEof)?.map_err(io::Error::other)?;
        let sent = match message {
            Message::Text(text) => serde_json::from_str(&text).ok(),
            Message::Binary(_) => None,
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(Heard::Nothing),
        };
        Ok(match sent {
            Some(Sent::Line(line)) => Heard::Line(line),
            Some(Sent::Complete(line)) => Heard::Complete(line),
            Some(Sent::Connect { name, password }) => {
                Heard::Login { name, password, is_new: false }
            }
            Some(Sent::Create { name, password }) => Heard::Login { name, password, is_new: true },
            None => Heard::Refused("Send a line as JSON text: {\"line\": \"look\"}".to_owned()),
        })
    }

    async fn write(&mut self, outputs: Vec<Output>) -> io::Result<()> {
        if outputs.is_empty() {
            return Ok(());
        }
        let events: Value = outputs.into_iter().filter_map(event).collect();
        self.0.send(Message::text(events.to_string())).await.map_err(io::Error::other)
    }

    async fn close(&mut self) {
        self.0.send(Message::Close(None)).await.ok();
    }

    fn wants_status(&self) -> bool {
        true
    }
}
