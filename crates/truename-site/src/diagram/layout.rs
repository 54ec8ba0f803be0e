//! Where the boxes go, and the way that each edge takes between them.
//!
//! Unless the diagram is a [`tree`], dagre puts the boxes in columns and keeps a lane free for each
//! edge that crosses one. Its own routes cut corners, so ours go straight through a column and
//! curve only in the gaps. A route is its level stretches, drawn here as `=`, and the curves `~` are
//! added when it is drawn:
//!
//! ```text
//! [Ash]=~~~=[Birch]=~~~=[Cedar]
//!      =~~~=========~~~=
//! ```

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::{Diagram, Edge, Node, Shape, tree};

// In pixels, for type of 13.
pub const LINE_HEIGHT: f64 = 16.0;
pub const ROW_GAP: f64 = 10.0;
pub const COLUMN_GAP: f64 = 52.0;
const MARGIN: f64 = 10.0;
const BOX_WIDTH: f64 = 164.0;
const BOX_PADDING: f64 = 14.0;
const JUNCTION_WIDTH: f64 = 72.0;
const JUNCTION_PADDING: f64 = 8.0;
const LANE_GAP: f64 = 8.0;
const ARROW_LENGTH: f64 = 8.0;
/// Positions that differ by less than this are the same but for rounding.
const TOLERANCE: f64 = 1.0;

/// As many letters as fit a box, in the widest of the usual fonts.
const LINE_LENGTH: usize = 20;
/// The same, for a label with many broad letters.
const BROAD_LINE_LENGTH: usize = 12;

pub type Point = (f64, f64);

/// An edge's level stretches in order, each from one point to another.
pub type Route = Vec<(Point, Point)>;

pub struct NodeBox {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    pub lines: Vec<String>,
}

pub struct Layout {
    pub width: f64,
    pub height: f64,
    pub boxes: Vec<NodeBox>,
    /// For each edge.
    pub routes: Vec<Route>,
}

/// A box that is large enough for a node's label, and has no place yet.
fn box_for(node: &Node) -> NodeBox {
    let line_length = if is_broad(&node.label) { BROAD_LINE_LENGTH } else { LINE_LENGTH };
    let lines: Vec<String> =
        textwrap::wrap(&node.label, line_length).into_iter().map(String::from).collect();
    let (width, padding) = match node.shape {
        Shape::Junction => (JUNCTION_WIDTH, JUNCTION_PADDING),
        _ => (BOX_WIDTH, BOX_PADDING),
    };
    let height = lines.len() as f64 * LINE_HEIGHT + padding;
    NodeBox { centre: (0.0, 0.0), width, height, lines }
}

/// Whether over a third of a label's letters are broad ones. The reader's font cannot be measured.
fn is_broad(label: &str) -> bool {
    let broad = label.chars().filter(|letter| letter.is_uppercase() || matches!(letter, 'm' | 'w'));
    broad.count() * 3 > label.chars().count()
}

impl Diagram {
    pub(super) fn layout(&self) -> Layout {
        let mut boxes: Vec<NodeBox> = self.nodes.iter().map(box_for).collect();
        let routes = if tree::place(&mut boxes, &self.edges) {
            self.edges.iter().map(|edge| route(edge, &[], &boxes)).collect()
        } else {
            self.place_in_layers(&mut boxes)
        };
        Layout::framed(boxes, routes)
    }

    /// Gives each box its centre, and returns each edge's route.
    fn place_in_layers(&self, boxes: &mut [NodeBox]) -> Vec<Route> {
        let mut graph =
            Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        for (at, NodeBox { width, height, .. }) in boxes.iter().enumerate() {
            let label = NodeLabel { width: *width, height: *height, ..NodeLabel::default() };
            graph.set_node(name(at), Some(label));
        }
        for edge in &self.edges {
            graph.set_edge(name(edge.from), name(edge.to), Some(EdgeLabel::default()), None);
        }
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: ROW_GAP,
            edgesep: LANE_GAP,
            ranksep: COLUMN_GAP,
            tie_keep_first: true,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));
        for (at, node_box) in boxes.iter_mut().enumerate() {
            if let Some(NodeLabel { x: Some(x), y: Some(y), .. }) = graph.node(&name(at)) {
                node_box.centre = (*x, *y);
            }
        }
        let mut routes = Vec::new();
        for edge in &self.edges {
            let mut lane = Vec::new();
            if let Some(label) = graph.edge(&name(edge.from), &name(edge.to), None) {
                lane.extend(label.points.iter().map(|point| (point.x, point.y)));
            }
            routes.push(route(edge, &lane, boxes));
        }
        routes
    }
}

/// Padded, so that names sort as their numbers do.
fn name(node: usize) -> String {
    format!("{node:04}")
}

/// `lane` has the points that dagre kept free for the edge.
fn route(edge: &Edge, lane: &[Point], boxes: &[NodeBox]) -> Route {
    let (from, to) = (&boxes[edge.from], &boxes[edge.to]);
    let ((from_x, from_y), (to_x, to_y)) = (from.centre, to.centre);
    // An edge of a cycle runs backwards.
    let direction = (to_x - from_x).signum();
    let reach = |x: f64| direction * half_width_of_column(boxes, x).unwrap_or_default();
    let start = from_x + direction * from.width / 2.0;
    let mut route = vec![((start, from_y), (from_x + reach(from_x), from_y))];
    for &(x, y) in lane {
        let is_between = (x - from_x) * direction > TOLERANCE && (to_x - x) * direction > TOLERANCE;
        if is_between && half_width_of_column(boxes, x).is_some() {
            route.push(((x - reach(x), y), (x + reach(x), y)));
        }
    }
    // The last stretch is long enough to hold the arrowhead level.
    let arrow_start = to_x - reach(to_x) - direction * ARROW_LENGTH;
    route.push(((arrow_start, to_y), (to_x - direction * to.width / 2.0, to_y)));
    route
}

/// Half the width of the widest box whose centre is at `x`, if any is.
fn half_width_of_column(boxes: &[NodeBox], x: f64) -> Option<f64> {
    let column = boxes.iter().filter(|node_box| (node_box.centre.0 - x).abs() < TOLERANCE);
    column.map(|node_box| node_box.width / 2.0).reduce(f64::max)
}

impl Layout {
    /// Moves everything to just within the margins, and measures the whole.
    fn framed(mut boxes: Vec<NodeBox>, mut routes: Vec<Route>) -> Self {
        let ((left, top), (right, bottom)) = bounds(&boxes, &routes);
        let shift = |(x, y): Point| ((x - left + MARGIN).round(), (y - top + MARGIN).round());
        for node_box in &mut boxes {
            node_box.centre = shift(node_box.centre);
        }
        for (start, end) in routes.iter_mut().flatten() {
            (*start, *end) = (shift(*start), shift(*end));
        }
        let width = (right - left + 2.0 * MARGIN).ceil();
        let height = (bottom - top + 2.0 * MARGIN).ceil();
        Self { width, height, boxes, routes }
    }
}

/// The top left and bottom right corners of all that is drawn. There is always a box.
fn bounds(boxes: &[NodeBox], routes: &[Route]) -> (Point, Point) {
    let mut points: Vec<Point> = routes.iter().flatten().map(|&(start, _)| start).collect();
    for NodeBox { centre: (x, y), width, height, .. } in boxes {
        points.push((x - width / 2.0, y - height / 2.0));
        points.push((x + width / 2.0, y + height / 2.0));
    }
    let (mut least, mut most) = (points[0], points[0]);
    for (x, y) in points {
        least = (least.0.min(x), least.1.min(y));
        most = (most.0.max(x), most.1.max(y));
    }
    (least, most)
}
