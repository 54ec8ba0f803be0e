//! What passes between the connections and the thread that owns the world.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, oneshot};
use truename_world::internal::Prompt;
use truename_world::{Passage, Status};

/// A client with more than this waiting for it has stopped reading, and is cut off.
const LONGEST_BACKLOG: usize = 512 << 10;

/// Tells one connection from every other that the server has had.
pub type ConnectionId = u64;

/// An answer, or what to tell the player instead.
pub type Answer<T, E = String> = oneshot::Sender<Result<T, E>>;

/// A connection has at most one of these unanswered, so their queue is bounded and takes turns.
pub enum Input {
    LookUp {
        name: String,
        answer: Answer<Option<KnownAccount>>,
    },
    /// Asks whether a new character could have a name.
    Vet {
        name: String,
        address: IpAddr,
        answer: Answer<(), Refusal>,
    },
    Enter {
        entrant: Entrant,
        answer: Answer<(), Refusal>,
    },
    Line {
        id: ConnectionId,
        text: String,
        wants_status: bool,
    },
    Complete {
        id: ConnectionId,
        text: String,
    },
    SetPassword {
        id: ConnectionId,
        hash: String,
        answer: Answer<()>,
    },
    Leave {
        id: ConnectionId,
    },
    Stop,
}

/// Why someone was not let in, in words for them and as a cause for their client.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub cause: RefusalCause,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RefusalCause {
    /// A new character cannot have that name.
    Name,
    /// A new character cannot have that password.
    Password,
    /// The name and the password are not an account's.
    Mismatch,
    Banned,
    /// The character is being played from another client.
    Elsewhere,
    /// The same login may work later.
    Busy,
}

impl RefusalCause {
    pub fn because(self, reason: impl Into<String>) -> Refusal {
        Refusal { cause: self, reason: reason.into() }
    }
}

/// What has no other cause is the server's own trouble.
impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        RefusalCause::Busy.because(reason)
    }
}

/// What a client that logs in again by itself says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Client {
    /// The same for all of its connections.
    pub tab: String,
    /// Whether it would rather be refused than throw another client out.
    pub polite: bool,
}

pub struct KnownAccount {
    /// Of its password.
    pub hash: String,
    pub last_address: Option<IpAddr>,
}

/// Someone whose password has been checked or, for a new character, hashed.
pub struct Entrant {
    pub id: ConnectionId,
    pub name: String,
    pub address: IpAddr,
    pub hash: String,
    pub is_new: bool,
    pub client: Client,
    pub wants_status: bool,
    pub is_on_the_web: bool,
    pub mailbox: Mailbox,
}

#[derive(Clone)]
pub enum Output {
    /// How to log in, for a client that has no form for it.
    Banner(Vec<Passage>),
    /// The line that is being answered, now that it is known to hold no password.
    Typed(String),
    Text(Passage),
    /// A prompt other than the usual one.
    Ask {
        question: &'static str,
        is_secret: bool,
    },
    Refused(Refusal),
    Entered,
    /// For the session, not its client: the last line was `@password`.
    ChangePassword {
        arguments: String,
    },
    PasswordChanged,
    /// The last input has been dealt with. The next is read only after `rest`.
    Ready {
        /// Only for a client that has buttons.
        prompt: Option<Box<Prompt>>,
        rest: Duration,
    },
    Status {
        status: Box<Status>,
        /// Its inventory with like things counted, for a client that shows that.
        counted: Vec<String>,
    },
    /// The words that can follow `stem`, which is the line without the word being typed.
    Completion {
        stem: String,
        words: Vec<String>,
    },
    Close {
        /// It may be empty.
        reason: String,
        may_return: bool,
    },
}

impl Output {
    pub const READY: Self = Self::Ready { prompt: None, rest: Duration::ZERO };

    pub fn text(text: &str) -> Self {
        Self::Text(Passage::plain(text))
    }

    fn size(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(passage) => passage.text.len(),
                Self::Status { status, counted } => {
                    size_of::<Status>()
                        + status.inventory.iter().chain(counted).map(String::len).sum::<usize>()
                }
                _ => 0,
            }
    }
}

#[derive(Default)]
struct Backlog {
    outputs: Vec<Output>,
    size: usize,
    /// How much there was before the present delivery began.
    unread: usize,
}

/// The output that is waiting for one connection.
#[derive(Clone, Default)]
pub struct Mailbox(Arc<(Mutex<Backlog>, Notify, Notify)>);

impl Mailbox {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts a commit's output in its mailboxes. However long it is, it overflows only those that
    /// had not taken what came before.
    pub fn deliver(mail: Vec<(Self, Output)>) {
        for (mailbox, _) in &mail {
            let mut backlog = mailbox.backlog();
            backlog.unread = backlog.size;
        }
        for (mailbox, output) in mail {
            let (mut backlog, (_, arrived, overflowed)) = (mailbox.backlog(), &*mailbox.0);
            if backlog.unread > LONGEST_BACKLOG {
                backlog.outputs = Vec::new();
                overflowed.notify_one();
            } else {
                backlog.size += output.size();
                backlog.outputs.push(output);
                arrived.notify_one();
            }
        }
    }

    /// Waits for output, and takes all of it. Nothing is lost if this is cancelled.
    pub async fn take(&self) -> Vec<Output> {
        loop {
            let outputs = std::mem::take(&mut *self.backlog()).outputs;
            if !outputs.is_empty() {
                return outputs;
            }
            self.0.1.notified().await;
        }
    }

    pub async fn overflowed(&self) {
        self.0.2.notified().await;
    }
}
