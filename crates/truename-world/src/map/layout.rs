//! Giving each room a cell of a grid, so that exits point the way that the compass does.
//!
//! 1. Rooms are placed outwards from the start. One that lies north of a placed room goes in the cell
//!    above it.
//! 2. If that is taken, the whole grid is opened up by a row to make room. Every exit that was straight
//!    stays so.
//! 3. A room that only `up`, `in` or some other word leads to comes after, with all that the compass joins
//!    to it, at the nearest place where those fit.
//! 4. A room that is joined to none of those starts again, to the south.
//!
//! ```text
//! A: north to B, east to C.      B - D
//! B: east to D.                  |   E        D was in E's cell, so the row that
//! C: north to E.                 A - C        B and D share moved north.
//! ```

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::state::{State, ThingId};

/// A column and a row. Rows count southwards.
pub(super) type Cell = (i32, i32);

const COMPASS: [(&str, Cell); 8] = [
    ("north", (0, -1)),
    ("south", (0, 1)),
    ("east", (1, 0)),
    ("west", (-1, 0)),
    ("northeast", (1, -1)),
    ("northwest", (-1, -1)),
    ("southeast", (1, 1)),
    ("southwest", (-1, 1)),
];

pub(super) fn bearing(direction: &str) -> Option<Cell> {
    COMPASS.iter().find(|(own, _)| *own == direction).map(|(_, step)| *step)
}

/// By room, each room that an exit joins it to in either direction, and the way that it lies.
type Neighbours = FxHashMap<ThingId, Vec<(ThingId, Way)>>;

#[derive(Clone, Copy)]
enum Way {
    Compass(Cell),
    /// Up, or by any word that is no direction.
    Above,
    Below,
}

#[derive(Default)]
struct Grid {
    cells: FxHashMap<ThingId, Cell>,
    taken: FxHashSet<Cell>,
    /// In the order in which they were placed.
    rooms: Vec<ThingId>,
}

pub(super) fn lay_out(state: &State) -> FxHashMap<ThingId, Cell> {
    let rooms: Vec<ThingId> = state.all().filter(|&thing| state.is_room(thing)).collect();
    let neighbours = neighbours(state, &rooms);
    let mut whole = Grid::default();
    // Where the next part goes that nothing leads to: at the left, and a clear row below the rest.
    let (mut left, mut below) = (0, 0);
    let mut followed = 0;
    for first in state.start().into_iter().chain(rooms) {
        if whole.cells.contains_key(&first) {
            continue;
        }
        whole.add(&Grid::by_the_compass(first, &neighbours), (below..).map(|row| (left, row)));
        while let Some(&room) = whole.rooms.get(followed) {
            followed += 1;
            whole.add_off_the_compass(room, &neighbours);
            let (column, row) = whole.cells[&room];
            (left, below) = (left.min(column), below.max(row + 2));
        }
    }
    whole.cells
}

fn neighbours(state: &State, rooms: &[ThingId]) -> Neighbours {
    let (mut neighbours, mut ways_back) = (Neighbours::default(), Vec::new());
    for &room in rooms {
        for exit in state.exits(room) {
            let Some(to) = exit.to else { continue };
            let (there, back) = match bearing(exit.direction) {
                Some((east, south)) => (Way::Compass((east, south)), Way::Compass((-east, -south))),
                None if exit.direction == "up" => (Way::Above, Way::Below),
                None if exit.direction == "down" => (Way::Below, Way::Above),
                None => (Way::Above, Way::Above),
            };
            neighbours.entry(room).or_default().push((to, there));
            ways_back.push((to, (room, back)));
        }
    }
    // A room's own exits have the first say in where its neighbours go.
    for (room, neighbour) in ways_back {
        neighbours.entry(room).or_default().push(neighbour);
    }
    neighbours
}

impl Grid {
    /// A room, at the origin, and all that the compass joins to it.
    fn by_the_compass(first: ThingId, neighbours: &Neighbours) -> Self {
        let mut grid = Self::default();
        grid.put(first, (0, 0));
        let mut frontier = VecDeque::from([first]);
        while let Some(room) = frontier.pop_front() {
            for &(next, way) in neighbours.get(&room).into_iter().flatten() {
                if let Way::Compass(step) = way
                    && !grid.cells.contains_key(&next)
                {
                    let from = grid.cells[&room];
                    let wanted = (from.0 + step.0, from.1 + step.1);
                    if grid.taken.contains(&wanted) {
                        grid.open_up(from, step);
                    }
                    grid.put(next, wanted);
                    frontier.push_back(next);
                }
            }
        }
        grid
    }

    /// Adds what a room's other exits lead to, as near to it as that fits.
    fn add_off_the_compass(&mut self, room: ThingId, neighbours: &Neighbours) {
        let from = self.cells[&room];
        for &(next, way) in neighbours.get(&room).into_iter().flatten() {
            let side = match way {
                Way::Compass(_) => continue,
                Way::Above => -1,
                Way::Below => 1,
            };
            if !self.cells.contains_key(&next) {
                let wanted = (1..).flat_map(|distance| ring(from, distance, side));
                self.add(&Self::by_the_compass(next, neighbours), wanted);
            }
        }
    }

    fn put(&mut self, room: ThingId, cell: Cell) {
        self.cells.insert(room, cell);
        self.taken.insert(cell);
        self.rooms.push(room);
    }

    /// Moves all that lies beyond `from` one step further off.
    fn open_up(&mut self, from: Cell, step: Cell) {
        for cell in self.cells.values_mut() {
            match step {
                (0, south) if (cell.1 - from.1).signum() == south => cell.1 += south,
                (east @ (-1 | 1), _) if (cell.0 - from.0).signum() == east => cell.0 += east,
                _ => {}
            }
        }
        self.taken = self.cells.values().copied().collect();
    }

    /// Adds another grid, with its first room in the first of the `wanted` cells that leaves each a place.
    fn add(&mut self, part: &Self, mut wanted: impl Iterator<Item = Cell>) {
        let first = part.cells[&part.rooms[0]];
        let moved = |room: &ThingId, to: Cell| {
            let cell = part.cells[room];
            (cell.0 - first.0 + to.0, cell.1 - first.1 + to.1)
        };
        // A lone room can go in any gap. More need a clear border, or their exits would cross others.
        let border = i32::from(part.rooms.len() > 1);
        let fits = |&to: &Cell| part.rooms.iter().all(|room| self.is_free(moved(room, to), border));
        let to = wanted.find(fits).unwrap_or_default();
        for room in &part.rooms {
            self.put(*room, moved(room, to));
        }
    }

    /// Whether a cell is free, and all those within `border` of it.
    fn is_free(&self, (column, row): Cell, border: i32) -> bool {
        for east in -border..=border {
            for south in -border..=border {
                if self.taken.contains(&(column + east, row + south)) {
                    return false;
                }
            }
        }
        true
    }
}

/// The cells at one distance from a centre, those to one side first, and of those the corners, which the
/// compass uses least. `side` is 1 for the south.
fn ring(centre: Cell, distance: i32, side: i32) -> Vec<Cell> {
    let along = -distance..=distance;
    let sides = along.flat_map(|step| {
        [(step, -distance), (step, distance), (-distance, step), (distance, step)]
    });
    let mut steps: Vec<Cell> = sides.collect();
    steps.sort_by_key(|&(east, south)| {
        (south.signum() != side, east.abs() != south.abs(), -east, south)
    });
    steps.into_iter().map(|(east, south)| (centre.0 + east, centre.1 + south)).collect()
}
