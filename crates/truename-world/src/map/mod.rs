//! A world's rooms and exits, drawn as SVG. `layout` gives each room its cell.
//!
//! Exits that lead to each other are one line. A line that does not show its own direction is labelled.

mod layout;

use std::collections::BTreeMap;

use maud::{Markup, html};
use truename::command::World;

use crate::engine::Game;
use crate::state::{DARK, Exit, State, ThingId};
use layout::{Cell, bearing};

type Point = (f64, f64);

const ROOM: Point = (124.0, 58.0);
const CELL: Point = (196.0, 116.0);
const MARGIN: f64 = 56.0;
const LETTERS_A_LINE: usize = 15;
const MOST_LINES: usize = 3;
const LINE_HEIGHT: f64 = 15.0;

const STYLE: &str = "text{font:13px system-ui,sans-serif;text-anchor:middle;fill:#26221c}\
    .room rect{fill:#fffdf8;stroke:#6b6254}.start rect{stroke:#1d5c7a;stroke-width:3}\
    .dark rect{fill:#3a3f46}.dark text{fill:#f4f1ea}\
    .way{fill:none;stroke:#6b6254;stroke-width:1.5}.barred{stroke-dasharray:5 4}.other{stroke:#1d5c7a}\
    .label{font-size:11px;fill:#1d5c7a;paint-order:stroke;stroke:#f6f1e5;stroke-width:4}\
    .door{fill:#b07d2b}.note{text-anchor:start;fill:#6b6254;font-size:12px}.title{text-anchor:start;font-size:18px}";

const KEY: &str = "A blue border is the start, a black room is dark, a square is a door, and a broken line has a condition.";

/// The exits between two rooms: those from the first, and those from the second.
type Link<'s> = [Vec<Exit<'s>>; 2];

/// A map of the rooms as they are now, with north at the top, as an SVG document.
pub fn map(game: &Game) -> String {
    let state = game.state();
    let cells: BTreeMap<ThingId, Cell> = layout::lay_out(state).into_iter().collect();
    let least = |part: fn(&Cell) -> i32| cells.values().map(part).min().unwrap_or(0);
    let (left, top) = (least(|cell| cell.0), least(|cell| cell.1));
    let centre = |room: ThingId| {
        let (column, row) = cells[&room];
        let x = MARGIN + ROOM.0 / 2.0 + f64::from(column - left) * CELL.0;
        (x, MARGIN + 20.0 + ROOM.1 / 2.0 + f64::from(row - top) * CELL.1)
    };
    let most =
        |part: fn(Point) -> f64| cells.keys().map(|&room| part(centre(room))).fold(0.0, f64::max);
    let width = (most(|point| point.0) + ROOM.0 / 2.0 + MARGIN).max(680.0);
    let height = most(|point| point.1) + ROOM.1 / 2.0 + MARGIN + 16.0;
    let links = links(state, &cells);
    let lines: Vec<_> =
        links.iter().map(|(&(one, other), link)| line(link, centre(one), centre(other))).collect();
    let drawing = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={"0 0 " (width) " " (height)} role="img" {
            title { "A map of " (printable(game.title())) }
            style { (STYLE) }
            marker #arrow viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto-start-reverse" {
                path d="M0 0L10 5L0 10z" fill="#6b6254" {}
            }
            rect width="100%" height="100%" fill="#f6f1e5" {}
            text .title x="20" y="30" { (printable(game.title())) }
            @for (path, _) in &lines { (path) }
            @for &room in cells.keys() { (room_box(state, room, centre(room))) }
            @for (_, labels) in &lines { (labels) }
            text .note x="20" y=(height - 16.0) { (KEY) }
        }
    };
    drawing.into_string() + "\n"
}

/// XML allows no control characters, even escaped.
fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

fn links<'s>(
    state: &'s State,
    cells: &BTreeMap<ThingId, Cell>,
) -> BTreeMap<(ThingId, ThingId), Link<'s>> {
    let mut links: BTreeMap<_, Link<'_>> = BTreeMap::new();
    for &room in cells.keys() {
        for exit in state.exits(room) {
            if let Some(to) = exit.to.filter(|to| cells.contains_key(to)) {
                links.entry((room.min(to), room.max(to))).or_default()[usize::from(to < room)]
                    .push(exit);
            }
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
    let first = y + 4.5 - LINE_HEIGHT * (lines.len() as f64 - 1.0) / 2.0;
    html! {
        g .room .start[state.start() == Some(room)] .dark[state.is(room, DARK)] {
            title { (name) " (" (printable(state.id(room))) ")" }
            rect x=(x - ROOM.0 / 2.0) y=(y - ROOM.1 / 2.0) width=(ROOM.0) height=(ROOM.1) rx="6" {}
            @for (line, index) in lines.iter().zip(0_u8..) {
                text x=(x) y=(first + LINE_HEIGHT * f64::from(index)) { (line) }
            }
        }
    }
}

/// One end of a line: where it leaves its room, and the way that it sets out.
struct End {
    at: Point,
    heading: Point,
}

/// An exit on the compass leaves by that side or corner. Any other leaves toward where it leads.
fn end(exits: &[Exit<'_>], room: Point, other: Point) -> End {
    if let Some((east, south)) = exits.iter().find_map(|exit| bearing(exit.direction)) {
        let heading = (f64::from(east), f64::from(south));
        return End {
            at: (room.0 + heading.0 * ROOM.0 / 2.0, room.1 + heading.1 * ROOM.1 / 2.0),
            heading,
        };
    }
    let toward = if room == other { (1.0, -1.0) } else { (other.0 - room.0, other.1 - room.1) };
    let reach = (toward.0.abs() / ROOM.0).max(toward.1.abs() / ROOM.1) * 2.0;
    let length = toward.0.hypot(toward.1);
    End {
        at: ((room.0 + toward.0 / reach).round(), (room.1 + toward.1 / reach).round()),
        heading: (toward.0 / length, toward.1 / length),
    }
}

/// The line between two rooms, and then what is drawn over the rooms: its labels and its door.
fn line(link: &Link<'_>, one: Point, other: Point) -> (Markup, Markup) {
    const PULL: f64 = 30.0;
    let ends = [end(&link[0], one, other), end(&link[1], other, one)];
    let out = |end: &End, far: f64| {
        ((end.at.0 + end.heading.0 * far).round(), (end.at.1 + end.heading.1 * far).round())
    };
    let (start, finish) = (ends[0].at, if one == other { ends[0].at } else { ends[1].at });
    let (pull, last_pull) = match one == other {
        // An exit that leads back to its own room is a loop.
        true => {
            let (tip, (east, south)) = (out(&ends[0], 44.0), ends[0].heading);
            (
                (tip.0 - south * 26.0, tip.1 + east * 26.0),
                (tip.0 + south * 26.0, tip.1 - east * 26.0),
            )
        }
        false => (out(&ends[0], PULL), out(&ends[1], PULL)),
    };
    let exits = || link.iter().flatten();
    let path = html! {
        path .way
            .barred[exits().any(|exit| exit.condition.is_some())]
            .other[exits().all(|exit| bearing(exit.direction).is_none())]
            d=(format!("M{} {}C{} {} {} {} {} {}", start.0, start.1, pull.0, pull.1, last_pull.0, last_pull.1, finish.0, finish.1))
            marker-start=[link[0].is_empty().then_some("url(#arrow)")]
            marker-end=[link[1].is_empty().then_some("url(#arrow)")] {}
    };
    let halfway = |part: fn(Point) -> f64| {
        ((part(start) + 3.0 * (part(pull) + part(last_pull)) + part(finish)) / 8.0).round()
    };
    let marks = html! {
        @if exits().any(|exit| exit.door.is_some()) {
            rect .door x=(halfway(|point| point.0) - 5.0) y=(halfway(|point| point.1) - 5.0) width="10" height="10" {}
        }
        @for (exits, end) in link.iter().zip(&ends) {
            @let words = label(exits);
            @if !words.is_empty() {
                @let (x, y) = out(end, 18.0 + 2.5 * words.len().min(12) as f64 * end.heading.0.abs());
                text .label x=(x) y=(y + if end.heading.1 == 0.0 { -6.0 * end.heading.0 + 2.0 } else { 4.0 }) { (printable(&words)) }
            }
        }
    };
    (path, marks)
}

/// The words of some exits, but for the one that the line itself shows.
fn label(exits: &[Exit<'_>]) -> String {
    let shown = exits.iter().position(|exit| bearing(exit.direction).is_some());
    let others = exits.iter().enumerate().filter(|(index, _)| Some(*index) != shown);
    others.map(|(_, exit)| exit.direction).collect::<Vec<_>>().join(", ")
}
