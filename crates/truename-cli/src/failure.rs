//! Why a command stopped, and the exit code for it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use truename::names::Diagnostic;
use truename_world::StoreError;

/// More diagnostics than this would scroll the first out of sight.
const MOST_SHOWN: usize = 200;
const MOST_OF_A_KIND: usize = 10;

pub enum Failure {
    /// The cause has been shown already.
    Reported,
    Message(String),
    /// Reading the input or writing the output failed.
    Stream(io::Error),
}

impl Failure {
    pub fn at(path: &Path, error: &io::Error) -> Self {
        Self::Message(format!("{}: {error}", path.display()))
    }

    /// Whether whoever was reading has all that they wanted.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub fn report(self) -> ExitCode {
        match self {
            _ if self.is_closed_pipe() => {}
            Self::Stream(error) => warn(&format!("error: {error}")),
            Self::Message(message) => warn(&format!("error: {message}")),
            Self::Reported => {}
        }
        ExitCode::FAILURE
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Message(printable(&error.to_string()))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stream(error)
    }
}

/// Writes a line to standard error, in colour only on a terminal. If that is closed, there is
/// nobody left to tell.
pub fn warn(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}

/// Of very many, it shows the first of each kind, so that a common one does not hide the rest.
pub fn show(diagnostics: &[Diagnostic], render: impl Fn(&Diagnostic) -> String) {
    let most_of_a_kind = if diagnostics.len() > MOST_SHOWN { MOST_OF_A_KIND } else { MOST_SHOWN };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for diagnostic in diagnostics {
        let count = counts.entry(diagnostic.id).or_default();
        *count += 1;
        if *count <= most_of_a_kind {
            warn(&format!("{}\n", render(diagnostic)));
        }
    }
    if diagnostics.len() > MOST_SHOWN {
        for (id, count) in counts {
            warn(&format!("{id}: {} shown, of {count}", count.min(most_of_a_kind)));
        }
    }
}

/// Someone's text, without the control characters that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "")
}
