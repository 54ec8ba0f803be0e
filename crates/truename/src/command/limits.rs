//! The most that one line may hold. A line past a limit is refused before any of it runs.
//!
//! They are far above what anyone types, and are there so that no line can hold up a server.

/// Bytes in a line, as it was sent. A command that `oops` or an answer lengthens is held to it too.
pub const MOST_LINE_BYTES: usize = 8 * 1024;

/// Words in a line, not counting the free text of a command such as `say`.
pub const MOST_WORDS: usize = 200;

/// Commands chained in a line.
pub const MOST_COMMANDS: usize = 50;
