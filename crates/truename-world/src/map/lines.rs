//! Drawing the exits between two rooms as one curve, with its arrow, its door and its labels.

use maud::{Markup, html};

use super::layout::bearing;
use super::{Point, ROOM_SIZE, printable};
use crate::state::Exit;

/// How far a curve keeps to its exit's direction before it turns toward the other room.
const PULL: f64 = 30.0;
/// The same for an exit that leads back to its own room, and how far its loop spreads to each side.
const LOOP_PULL: f64 = 44.0;
const LOOP_SPREAD: f64 = 26.0;
const DOOR_SIZE: f64 = 10.0;
/// From a room's edge to the middle of a label.
const LABEL_GAP: f64 = 18.0;
/// Beside a room, a label is further off by this for each letter, since its text is centred.
const HALF_A_LETTER: f64 = 2.5;
/// Any further, and it would seem to belong to the next room.
const MOST_LETTERS_ALLOWED_FOR: usize = 12;

/// The exits between two rooms: those from the first, and those from the second.
pub(super) type Link<'s> = [Vec<Exit<'s>>; 2];

pub(super) struct DrawnLink {
    /// Drawn under the rooms.
    pub curve: Markup,
    /// The labels and the door, which are drawn over them.
    pub marks: Markup,
}

/// One end of a line: where it leaves its room, and the way that it sets out.
struct End {
    at: Point,
    heading: Point,
}

impl End {
    /// An exit on the compass leaves by that side or corner. Any other leaves toward where it leads.
    fn new(exits: &[Exit<'_>], room: Point, other: Point) -> Self {
        let (width, height) = ROOM_SIZE;
        if let Some((east, south)) = exits.iter().find_map(|exit| bearing(exit.direction)) {
            let heading = (f64::from(east), f64::from(south));
            let at = (room.0 + heading.0 * width / 2.0, room.1 + heading.1 * height / 2.0);
            return Self { at, heading };
        }
        let toward = if room == other { (1.0, -1.0) } else { (other.0 - room.0, other.1 - room.1) };
        // How many times further off the other room is than this one's edge.
        let scale = (toward.0.abs() / width).max(toward.1.abs() / height) * 2.0;
        let length = toward.0.hypot(toward.1);
        Self {
            at: ((room.0 + toward.0 / scale).round(), (room.1 + toward.1 / scale).round()),
            heading: (toward.0 / length, toward.1 / length),
        }
    }

    fn ahead(&self, distance: f64) -> Point {
        let (x, y) = (self.at.0 + self.heading.0 * distance, self.at.1 + self.heading.1 * distance);
        (x.round(), y.round())
    }
}

/// `one` and `other` are the centres of the two rooms.
pub(super) fn draw(link: &Link<'_>, one: Point, other: Point) -> DrawnLink {
    let ends = [End::new(&link[0], one, other), End::new(&link[1], other, one)];
    let points = if one == other {
        loop_from(&ends[0])
    } else {
        [ends[0].at, ends[0].ahead(PULL), ends[1].ahead(PULL), ends[1].at]
    };
    let [start, first_pull, last_pull, finish] = points.map(|(x, y)| format!("{x} {y}"));
    let exits = || link.iter().flatten();
    // An end that has no exits of its own is where a one-way exit arrives.
    let arrow = |exits: &[Exit<'_>]| if exits.is_empty() { Some("url(#arrow)") } else { None };
    let curve = html! {
        path .way
            .barred[exits().any(|exit| exit.condition.is_some())]
            .other[exits().all(|exit| bearing(exit.direction).is_none())]
            d=(format!("M{start}C{first_pull} {last_pull} {finish}"))
            marker-start=[arrow(&link[0])]
            marker-end=[arrow(&link[1])] {}
    };
    let marks = html! {
        @if exits().any(|exit| exit.door.is_some()) {
            @let (x, y) = halfway(points);
            rect .door x=(x - DOOR_SIZE / 2.0) y=(y - DOOR_SIZE / 2.0) width=(DOOR_SIZE) height=(DOOR_SIZE) {}
        }
        @for (exits, end) in link.iter().zip(&ends) { (label(exits, end)) }
    };
    DrawnLink { curve, marks }
}

/// The control points of a curve that ends where it starts.
fn loop_from(end: &End) -> [Point; 4] {
    let tip = end.ahead(LOOP_PULL);
    let side = (-end.heading.1 * LOOP_SPREAD, end.heading.0 * LOOP_SPREAD);
    [end.at, (tip.0 + side.0, tip.1 + side.1), (tip.0 - side.0, tip.1 - side.1), end.at]
}

/// The middle of a cubic Bézier curve.
fn halfway(points: [Point; 4]) -> Point {
    let middle = |[a, b, c, d]: [f64; 4]| ((a + 3.0 * (b + c) + d) / 8.0).round();
    (middle(points.map(|point| point.0)), middle(points.map(|point| point.1)))
}

/// The words of some exits, but for the one that the line itself shows.
fn label(exits: &[Exit<'_>], end: &End) -> Markup {
    let mut directions: Vec<&str> = exits.iter().map(|exit| exit.direction).collect();
    if let Some(shown) = directions.iter().position(|direction| bearing(direction).is_some()) {
        directions.remove(shown);
    }
    if directions.is_empty() {
        return html! {};
    }
    let words = directions.join(", ");
    let letters = words.len().min(MOST_LETTERS_ALLOWED_FOR) as f64;
    let (x, y) = end.ahead(LABEL_GAP + HALF_A_LETTER * letters * end.heading.0.abs());
    // The labels of a level line go above it at one end and below it at the other, so that they never meet.
    let baseline = if end.heading.1 == 0.0 { 2.0 - 6.0 * end.heading.0 } else { 4.0 };
    html! { text .label x=(x) y=(y + baseline) { (printable(&words)) } }
}
