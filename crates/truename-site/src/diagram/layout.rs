//! Where the boxes go, and the way that each edge takes between them.
//!
//! Unless the diagram is a [`tree`], dagre puts the boxes in columns and keeps a lane free for each
//! edge that crosses one. Its own routes cut corners, so ours go straight through a column and
//! curve only in the gaps.

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::{Diagram, Edge, Node, Shape, tree};

pub const LINE_HEIGHT: f64 = 16.0;
pub const ROW_GAP: f64 = 10.0;
pub const COLUMN_GAP: f64 = 52.0;
const MARGIN: f64 = 10.0;
const BOX_WIDTH: f64 = 164.0;
const JUNCTION_WIDTH: f64 = 72.0;
/// As many letters as fit a box, in the widest of the usual fonts.
const LINE_LENGTH: usize = 20;

pub type Point = (f64, f64);

pub struct Placed {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    pub lines: Vec<String>,
}

pub struct Layout {
    pub width: f64,
    pub height: f64,
    pub boxes: Vec<Placed>,
    /// For each edge, its level stretches in order. A curve joins each to the next.
    pub routes: Vec<Vec<(Point, Point)>>,
}

fn sized(node: &Node) -> Placed {
    let capitals =
        node.label.chars().filter(|letter| letter.is_uppercase() || matches!(letter, 'm' | 'w'));
    let is_wide = capitals.count() * 3 > node.label.chars().count();
    let lines =
        textwrap::wrap(&node.label, if is_wide { LINE_LENGTH * 3 / 5 } else { LINE_LENGTH });
    let (width, padding) =
        if node.shape == Shape::Junction { (JUNCTION_WIDTH, 8.0) } else { (BOX_WIDTH, 14.0) };
    let height = lines.len() as f64 * LINE_HEIGHT + padding;
    Placed {
        centre: (0.0, 0.0),
        width,
        height,
        lines: lines.into_iter().map(String::from).collect(),
    }
}

impl Diagram {
    pub(super) fn layout(&self) -> Layout {
        let mut boxes: Vec<Placed> = self.nodes.iter().map(sized).collect();
        let routes = match tree::place(&mut boxes, &self.edges) {
            true => self.edges.iter().map(|edge| route(edge, &[], &boxes)).collect(),
            false => self.place_in_layers(&mut boxes),
        };
        Layout { routes, boxes, width: 0.0, height: 0.0 }.framed()
    }

    /// Gives each box its centre, and returns each edge's route.
    fn place_in_layers(&self, boxes: &mut [Placed]) -> Vec<Vec<(Point, Point)>> {
        let mut graph =
            Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        for (at, Placed { width, height, .. }) in boxes.iter().enumerate() {
            let label = NodeLabel { width: *width, height: *height, ..NodeLabel::default() };
            graph.set_node(name(at), Some(label));
        }
        for edge in &self.edges {
            graph.set_edge(name(edge.from), name(edge.to), Some(EdgeLabel::default()), None);
        }
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: ROW_GAP,
            edgesep: 8.0,
            ranksep: COLUMN_GAP,
            tie_keep_first: true,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));
        for (at, placed) in boxes.iter_mut().enumerate() {
            placed.centre =
                graph.node(&name(at)).and_then(|node| node.x.zip(node.y)).unwrap_or_default();
        }
        let routes = self.edges.iter().map(|edge| {
            let label = graph.edge(&name(edge.from), &name(edge.to), None);
            let points = label.iter().flat_map(|label| &label.points);
            route(edge, &points.map(|point| (point.x, point.y)).collect::<Vec<_>>(), boxes)
        });
        routes.collect()
    }
}

/// Padded, so that names sort as their numbers do.
fn name(node: usize) -> String {
    format!("{node:04}")
}

fn route(edge: &Edge, points: &[Point], boxes: &[Placed]) -> Vec<(Point, Point)> {
    let half_column = |x: f64| {
        let column = boxes.iter().filter(|placed| (placed.centre.0 - x).abs() < 1.0);
        column.map(|placed| placed.width / 2.0).reduce(f64::max)
    };
    let (from, to) = (&boxes[edge.from], &boxes[edge.to]);
    let ((start, top), (end, bottom)) = (from.centre, to.centre);
    // An edge of a cycle runs backwards.
    let way = (end - start).signum();
    let edge_of = |x: f64| way * half_column(x).unwrap_or_default();
    let mut route = vec![((start + way * from.width / 2.0, top), (start + edge_of(start), top))];
    let is_between = |x: f64| (x - start) * way > 1.0 && (end - x) * way > 1.0;
    for &(x, y) in points.iter().filter(|(x, _)| is_between(*x) && half_column(*x).is_some()) {
        route.push(((x - edge_of(x), y), (x + edge_of(x), y)));
    }
    // The last stretch is long enough to hold the arrowhead level.
    route.push(((end - edge_of(end) - way * 8.0, bottom), (end - way * to.width / 2.0, bottom)));
    route
}

impl Layout {
    /// Moves everything to just within the margins, and measures the whole.
    fn framed(mut self) -> Self {
        let corners =
            self.boxes.iter().flat_map(|Placed { centre: (x, y), width, height, .. }| {
                [(x - width / 2.0, y - height / 2.0), (x + width / 2.0, y + height / 2.0)]
            });
        let points: Vec<Point> =
            corners.chain(self.routes.iter().flatten().map(|stretch| stretch.0)).collect();
        let extreme = |pick: fn(f64, f64) -> f64| {
            points
                .iter()
                .copied()
                .reduce(|one, other| (pick(one.0, other.0), pick(one.1, other.1)))
                .unwrap_or_default()
        };
        let ((left, top), (right, bottom)) = (extreme(f64::min), extreme(f64::max));
        let ends = self.routes.iter_mut().flatten().flat_map(|(start, end)| [start, end]);
        for (x, y) in self.boxes.iter_mut().map(|placed| &mut placed.centre).chain(ends) {
            (*x, *y) = ((*x - left + MARGIN).round(), (*y - top + MARGIN).round());
        }
        let (width, height) =
            ((right - left + 2.0 * MARGIN).ceil(), (bottom - top + 2.0 * MARGIN).ceil());
        Self { width, height, ..self }
    }
}
