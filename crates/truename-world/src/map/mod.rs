//! A world's rooms and exits, drawn as SVG.
//!
//! 1. `layout` gives each room a cell of a grid.
//! 2. All the exits between two rooms become one line, which `lines` draws. It is labelled only with the
//!    words that it does not show by its own direction.
//! 3. The rooms are drawn over the lines, and the labels over the rooms.
//!
//! ```text
//! hall: north = "yard"         The yard is above the hall, with one line between them.
//! yard: down = "hall"          That is labelled "down" at the yard's end.
//! ```

mod layout;
mod lines;

use std::collections::BTreeMap;

use maud::{Markup, html};
use truename::command::World;

use crate::engine::Game;
use crate::state::{DARK, State, ThingId};
use layout::Cell;
use lines::{DrawnLink, Link};

type Point = (f64, f64);

// Sizes are in pixels.
const ROOM_SIZE: Point = (124.0, 58.0);
/// A room, and the gap beside it for lines and their labels.
const CELL_SIZE: Point = (196.0, 116.0);
/// Enough for a loop on an outermost room.
const MARGIN: f64 = 56.0;
const TITLE_HEIGHT: f64 = 20.0;
const KEY_HEIGHT: f64 = 16.0;
/// The width of the key.
const NARROWEST: f64 = 680.0;
/// This many letters, on this many lines, are what fit in a room.
const LETTERS_A_LINE: usize = 15;
const MOST_LINES: usize = 3;
const LINE_HEIGHT: f64 = 15.0;
/// How far below the middle of a line of text its baseline is.
const BASELINE: f64 = 4.5;

const STYLE: &str = "text{font:13px system-ui,sans-serif;text-anchor:middle;fill:#26221c}\
    .room rect{fill:#fffdf8;stroke:#6b6254}.start rect{stroke:#1d5c7a;stroke-width:3}\
    .dark rect{fill:#3a3f46}.dark text{fill:#f4f1ea}\
    .way{fill:none;stroke:#6b6254;stroke-width:1.5}.barred{stroke-dasharray:5 4}.other{stroke:#1d5c7a}\
    .label{font-size:11px;fill:#1d5c7a;paint-order:stroke;stroke:#f6f1e5;stroke-width:4}\
    .door{fill:#b07d2b}.note{text-anchor:start;fill:#6b6254;font-size:12px}.title{text-anchor:start;font-size:18px}";

const KEY: &str = "A blue border is the start, a black room is dark, a square is a door, and a broken line has a condition.";

/// A map of the rooms as they are now, with north at the top, as an SVG document.
pub fn map(game: &Game) -> String {
    let state = game.state();
    let centres = centres(state);
    let right = centres.values().map(|centre| centre.0).fold(0.0, f64::max);
    let bottom = centres.values().map(|centre| centre.1).fold(0.0, f64::max);
    let width = (right + ROOM_SIZE.0 / 2.0 + MARGIN).max(NARROWEST);
    let height = bottom + ROOM_SIZE.1 / 2.0 + MARGIN + KEY_HEIGHT;
    let lines: Vec<DrawnLink> = links(state, &centres)
        .iter()
        .map(|((one, other), link)| lines::draw(link, centres[one], centres[other]))
        .collect();
    let drawing = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={"0 0 " (width) " " (height)} role="img" {
            title { "A map of " (printable(game.title())) }
            style { (STYLE) }
            marker #arrow viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto-start-reverse" {
                path d="M0 0L10 5L0 10z" fill="#6b6254" {}
            }
            rect width="100%" height="100%" fill="#f6f1e5" {}
            text .title x="20" y="30" { (printable(game.title())) }
            @for line in &lines { (line.curve) }
            @for (&room, &centre) in &centres { (room_box(state, room, centre)) }
            @for line in &lines { (line.marks) }
            text .note x="20" y=(height - KEY_HEIGHT) { (KEY) }
        }
    };
    drawing.into_string() + "\n"
}

/// Where in the drawing the middle of each room is.
fn centres(state: &State) -> BTreeMap<ThingId, Point> {
    let cells = layout::lay_out(state);
    let left = cells.values().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.values().map(|cell| cell.1).min().unwrap_or(0);
    let centre = |(column, row): Cell| {
        let x = MARGIN + ROOM_SIZE.0 / 2.0 + f64::from(column - left) * CELL_SIZE.0;
        let y = MARGIN + TITLE_HEIGHT + ROOM_SIZE.1 / 2.0 + f64::from(row - top) * CELL_SIZE.1;
        (x, y)
    };
    cells.into_iter().map(|(room, cell)| (room, centre(cell))).collect()
}

/// XML allows no control characters, even escaped.
fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// The exits between each pair of rooms, by the pair in id order.
fn links<'s>(
    state: &'s State,
    rooms: &BTreeMap<ThingId, Point>,
) -> BTreeMap<(ThingId, ThingId), Link<'s>> {
    let mut links: BTreeMap<_, Link<'_>> = BTreeMap::new();
    for &room in rooms.keys() {
        for exit in state.exits(room) {
            let Some(to) = exit.to.filter(|to| rooms.contains_key(to)) else { continue };
            let (pair, side) = if room <= to { ((room, to), 0) } else { ((to, room), 1) };
            links.entry(pair).or_default()[side].push(exit);
        }
    }
    links
}

fn room_box(state: &State, room: ThingId, (x, y): Point) -> Markup {
    let name = printable(state.name(room).text());
    let mut lines = textwrap::wrap(&name, LETTERS_A_LINE);
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1].to_mut().push('…');
    }
    let first = y + BASELINE - LINE_HEIGHT * (lines.len() as f64 - 1.0) / 2.0;
    html! {
        g .room .start[state.start() == Some(room)] .dark[state.is(room, DARK)] {
            title { (name) " (" (printable(state.id(room))) ")" }
            rect x=(x - ROOM_SIZE.0 / 2.0) y=(y - ROOM_SIZE.1 / 2.0) width=(ROOM_SIZE.0) height=(ROOM_SIZE.1) rx="6" {}
            @for (line, index) in lines.iter().zip(0_u8..) {
                text x=(x) y=(first + LINE_HEIGHT * f64::from(index)) { (line) }
            }
        }
    }
}
