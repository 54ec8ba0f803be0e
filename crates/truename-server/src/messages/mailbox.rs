//! The output that is waiting for one connection.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use super::Output;

/// A client with more than this waiting for it has stopped reading, and is cut off.
const LONGEST_BACKLOG: usize = 512 << 10;

/// Outputs in order, each with the connection that it is for.
pub type Mail = Vec<(Mailbox, Output)>;

#[derive(Default)]
struct Backlog {
    outputs: Vec<Output>,
    size: usize,
    /// How much there was before the present delivery began.
    unread: usize,
}

#[derive(Default)]
struct Inner {
    backlog: Mutex<Backlog>,
    arrived: Notify,
    overflowed: Notify,
}

#[derive(Clone, Default)]
pub struct Mailbox(Arc<Inner>);

impl Mailbox {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.0.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts a commit's output in its mailboxes. However long it is, it overflows only those that
    /// had not taken what came before.
    pub fn deliver(mail: Mail) {
        for (mailbox, _) in &mail {
            let mut backlog = mailbox.backlog();
            backlog.unread = backlog.size;
        }
        for (mailbox, output) in mail {
            let mut backlog = mailbox.backlog();
            if backlog.unread > LONGEST_BACKLOG {
                backlog.outputs = Vec::new();
                mailbox.0.overflowed.notify_one();
            } else {
                backlog.size += output.size();
                backlog.outputs.push(output);
                mailbox.0.arrived.notify_one();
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
            self.0.arrived.notified().await;
        }
    }

    /// Waits until the client has left too much unread.
    pub async fn overflowed(&self) {
        self.0.overflowed.notified().await;
    }
}
