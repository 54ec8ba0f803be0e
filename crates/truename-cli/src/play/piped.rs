//! Playing with plain lines, from a pipe or a file.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::time::Instant;

use truename::internal::{MOST_LINE_BYTES, clean};
use truename_world::{Reply, Solo};

use super::{json, tell_the_author};
use crate::failure::Failure;

pub fn play(solo: &mut Solo, as_json: bool) -> Result<(), Failure> {
    let mut input = BufReader::new(io::stdin().lock());
    let mut output = BufWriter::new(io::stdout().lock());
    let mut reply = solo.opening();
    let mut clock = Instant::now();
    loop {
        tell_the_author(&reply);
        write_reply(&mut output, &reply, as_json)?;
        // A program that waits for each reply must get it before we wait for it.
        if reply.quit || !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        if reply.quit {
            return Ok(());
        }
        let Some(line) = read_line(&mut input)? else { return Ok(()) };
        if !as_json {
            writeln!(output, "\n> {}", clean(&line))?;
        }
        // There is one reply for each line, so what timers said in the meantime goes into this one.
        let overdue = solo.advance(std::mem::replace(&mut clock, Instant::now()).elapsed());
        tell_the_author(&overdue);
        reply = solo.play(&line);
        reply.passages.splice(0..0, overdue.passages);
    }
}

fn write_reply(output: &mut impl Write, reply: &Reply, as_json: bool) -> io::Result<()> {
    if as_json {
        serde_json::to_writer(&mut *output, &json::reply(reply))?;
        writeln!(output)
    } else {
        writeln!(output, "{}", reply.text())
    }
}

/// Keeps only enough of an overlong line for the session to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const KEPT: u64 = (MOST_LINE_BYTES + "\r\n".len()) as u64;
    let mut line = Vec::new();
    if input.take(KEPT).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_some() {
        line.pop_if(|last| *last == b'\r');
    } else {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}
