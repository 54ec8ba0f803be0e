//! Giving each room a cell of a grid, so that exits point the way that the compass does.
//!
//! Rooms are placed outwards from the start. One that lies north of a placed room goes in the cell above
//! it. If that is taken, the whole map is opened up by a row to make room, which keeps every exit that was
//! straight straight. Rooms that only `up`, `in` or some other word leads to come after, each with all
//! that the compass joins to it, at the nearest place where those fit.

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
type Neighbours<'s> = FxHashMap<ThingId, Vec<(ThingId, Way<'s>)>>;

#[derive(Clone, Copy)]
enum Way<'s> {
    Compass(Cell),
    Other(&'s str),
}

#[derive(Default)]
struct Grid {
    cells: FxHashMap<ThingId, Cell>,
    taken: FxHashSet<Cell>,
    /// In the order in which they were placed.
    rooms: Vec<ThingId>,
}

pub(super) fn lay_out(state: &State) -> FxHashMap<ThingId, Cell> {
    let rooms: Vec<ThingId> = state.all().filter(|&one| state.is_room(one)).collect();
    let neighbours = neighbours(state, &rooms);
    let mut whole = Grid::default();
    let mut followed = 0;
    for first in state.start().into_iter().chain(rooms) {
        if whole.cells.contains_key(&first) {
            continue;
        }
        // Nothing leads here, so it is drawn apart, to the south.
        let bottom = whole.taken.iter().map(|cell| cell.1).max().map_or(0, |row| row + 2);
        let left = whole.taken.iter().map(|cell| cell.0).min().unwrap_or(0);
        whole.add(&Grid::by_the_compass(first, &neighbours), (bottom..).map(|row| (left, row)));
        while let Some(&room) = whole.rooms.get(followed) {
            followed += 1;
            for &(next, way) in neighbours.get(&room).into_iter().flatten() {
                if let Way::Other(word) = way
                    && !whole.cells.contains_key(&next)
                {
                    let (from, south) = (whole.cells[&room], if word == "down" { 1 } else { -1 });
                    let wanted = (1..).flat_map(|distance| ring(from, distance, south));
                    whole.add(&Grid::by_the_compass(next, &neighbours), wanted);
                }
            }
        }
    }
    whole.cells
}

fn neighbours<'s>(state: &'s State, rooms: &[ThingId]) -> Neighbours<'s> {
    let (mut out, mut back) = (Neighbours::default(), Vec::new());
    for &room in rooms {
        for exit in state.exits(room) {
            let Some(to) = exit.to else { continue };
            let (there, home) = match bearing(exit.direction) {
                Some((east, south)) => (Way::Compass((east, south)), Way::Compass((-east, -south))),
                None => (
                    Way::Other(exit.direction),
                    Way::Other(if exit.direction == "up" { "down" } else { "up" }),
                ),
            };
            out.entry(room).or_default().push((to, there));
            back.push((to, (room, home)));
        }
    }
    // A room's own exits have the first say in where its neighbours go.
    back.into_iter().for_each(|(room, neighbour)| out.entry(room).or_default().push(neighbour));
    out
}

impl Grid {
    /// A room, at the origin, and all that the compass joins to it.
    fn by_the_compass(first: ThingId, neighbours: &Neighbours<'_>) -> Self {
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
        let moved = |cell: Cell, to: Cell| (cell.0 - first.0 + to.0, cell.1 - first.1 + to.1);
        // A lone room can go in any gap. More need a clear border, or their exits would cross others.
        let border = i32::from(part.rooms.len() > 1);
        let is_free = |(column, row): Cell| {
            let mut around = (-border..=border)
                .flat_map(|east| (-border..=border).map(move |south| (east, south)));
            around.all(|(east, south)| !self.taken.contains(&(column + east, row + south)))
        };
        let fits = |to: &Cell| part.rooms.iter().all(|room| is_free(moved(part.cells[room], *to)));
        let to = wanted.find(fits).unwrap_or_default();
        part.rooms.iter().for_each(|&room| self.put(room, moved(part.cells[&room], to)));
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
