//! A diagram as SVG. Its colours are attributes, which a page's style sheet can overrule.

use maud::{Markup, html};

use super::layout::{LINE_HEIGHT, Layout, NodeBox, Point};
use super::{Diagram, Node, Shape};

const INK: &str = "#26221c";
const LINE: &str = "#857b6c";
const ACCENT: &str = "#8a2f22";
const PAPER: &str = "#fffdf8";

/// How far below a line's middle its letters stand.
const BASELINE_DROP: f64 = 4.5;

/// The widest diagram that is still legible when it shrinks to fit a wide page.
const WIDEST_TO_SHRINK: f64 = 1300.0;

impl Diagram {
    /// It as an SVG image, whose nodes are links.
    pub fn svg(&self) -> String {
        self.markup(&self.layout()).into_string() + "\n"
    }

    /// It for a page, in a frame that scrolls and that opens with the entry in view.
    pub(crate) fn figure(&self) -> Markup {
        let layout = self.layout();
        let (x, y) = layout.boxes[0].centre;
        html! {
            .canvas .fits[layout.width <= WIDEST_TO_SHRINK] tabindex="0" {
                (self.markup(&layout))
                // A style sheet can scroll only to an element of HTML. The empty picture pushes one
                // to the entry, since the site's policy allows no style in a page.
                .here aria-hidden="true" { svg width=(x) height=(y) {} span {} }
            }
        }
    }

    fn markup(&self, layout: &Layout) -> Markup {
        let (width, height) = (layout.width, layout.height);
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="group"
                aria-label={ "What " (legible(&self.title)) " needs and leads to" }
                font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle" {
                defs {
                    marker #arrow viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8"
                        markerUnits="userSpaceOnUse" orient="auto" {
                        path d="M0 .5L8 4L0 7.5z" fill=(LINE) {}
                    }
                }
                rect .paper width=(width) height=(height) fill=(PAPER) {}
                g .edges fill="none" stroke=(LINE) stroke-width="1.3" {
                    @for (edge, route) in self.edges.iter().zip(&layout.routes) {
                        path d=(path(route)) marker-end="url(#arrow)"
                            stroke-dasharray=[edge.is_optional.then_some("5 4")] {}
                    }
                }
                @for (node, node_box) in self.nodes.iter().zip(&layout.boxes) {
                    @match &node.link {
                        Some(link) => a href=(link) { (shape(node, node_box)) },
                        None => (shape(node, node_box)),
                    }
                }
            }
        }
    }
}

fn shape(node: &Node, NodeBox { centre: (x, y), width, height, lines }: &NodeBox) -> Markup {
    let (class, fill, stroke, ink, corner) = match node.shape {
        Shape::Focus => ("focus", ACCENT, ACCENT, "#fff", 5.0),
        Shape::Entry => ("entry", "#fff", LINE, INK, 5.0),
        Shape::Condition => ("condition", "#f1ebdd", "none", INK, 5.0),
        Shape::Junction => ("junction", PAPER, ACCENT, ACCENT, height / 2.0),
        Shape::More => ("more", PAPER, "none", INK, 0.0),
    };
    let first_line = y - (lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0 + BASELINE_DROP;
    html! {
        g class=(class) {
            rect x=(x - width / 2.0) y=(y - height / 2.0) width=(width) height=(height) rx=(corner)
                fill=(fill) stroke=(stroke) {}
            text fill=(ink) font-style=[matches!(node.shape, Shape::Junction | Shape::More).then_some("italic")] {
                @for (at, line) in lines.iter().enumerate() {
                    @if at > 0 { " " }
                    tspan x=(x) y=(first_line + at as f64 * LINE_HEIGHT) { (legible(line)) }
                }
            }
        }
    }
}

/// A route's level stretches, with a curve from each to the next.
fn path(route: &[(Point, Point)]) -> String {
    let mut path = String::new();
    let mut last_end: Option<Point> = None;
    for &((x, y), end) in route {
        if let Some((from_x, from_y)) = last_end {
            let middle = (from_x + x) / 2.0;
            path += &format!("C{middle} {from_y} {middle} {y} {x} {y}");
        } else {
            path += &format!("M{x} {y}");
        }
        path += &format!("H{}", end.0);
        last_end = Some(end);
    }
    path
}

/// Without the characters that XML forbids or that a terminal would act on.
pub(super) fn legible(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "",
    )
}
