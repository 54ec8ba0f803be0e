//! The web client's messages, which are JSON. `docs/hosting.md` describes them.

use std::io;

use axum::extract::ws::{Message, WebSocket};
use serde::Deserialize;
use serde_json::{Value, json};
use truename_web::events;

use crate::messages::{Client, Output, Refusal};
use crate::session::{Link, Received};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sent {
    Line(String),
    Complete(String),
    Connect(Login),
    Create(Login),
}

#[derive(Deserialize)]
struct Login {
    name: String,
    password: String,
    #[serde(flatten)]
    client: Client,
}

impl Login {
    fn received(self, is_new: bool) -> Received {
        Received::Login { name: self.name, password: self.password, is_new, client: self.client }
    }
}

pub struct SocketLink(pub WebSocket);

fn event(output: Output) -> Option<Value> {
    Some(match output {
        Output::ChangePassword { .. } => return None,
        Output::Banner(_) => json!({ "hello": true }),
        Output::Typed(line) => events::typed(&line),
        Output::Text(passage) => events::passage(&passage),
        Output::Ask { question, is_secret } => json!({ "ask": question, "secret": is_secret }),
        Output::Refused(Refusal { cause, reason }) => json!({ "text": reason, "refused": cause }),
        Output::Entered => json!({ "entered": true }),
        Output::PasswordChanged => json!({ "password_changed": true }),
        Output::Ready { prompt, .. } => events::ready(&prompt.unwrap_or_default()),
        Output::Status { status, counted } => events::status(&status, &counted),
        Output::Completion { stem, words } => events::completion(&stem, &words),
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
    const IS_ON_THE_WEB: bool = true;

    async fn read(&mut self) -> io::Result<Received> {
        let message =
            self.0.recv().await.ok_or(io::ErrorKind::UnexpectedEof)?.map_err(io::Error::other)?;
        let sent = match message {
            Message::Text(text) => serde_json::from_str(&text).ok(),
            Message::Binary(_) => None,
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {
                return Ok(Received::Nothing);
            }
        };
        Ok(match sent {
            Some(Sent::Line(line)) => Received::Line(line),
            Some(Sent::Complete(line)) => Received::Complete(line),
            Some(Sent::Connect(login)) => login.received(false),
            Some(Sent::Create(login)) => login.received(true),
            None => Received::Refused("Send a line as JSON text: {\"line\": \"look\"}".to_owned()),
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
